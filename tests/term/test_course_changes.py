"""The course is edited after grading has begun, and is taught again."""

import pytest

from autograder.course import load_course
from autograder.release import release
from tests.support import run
from tests.term.term import FIRST

pytestmark = pytest.mark.slow
FOLDER = f"source/{FIRST}"


def test_an_export_is_refused_until_a_mended_prepare_has_been_regraded(term):
    term.save(f"{FOLDER}/prepare.py", "def prepare():\n    return {'largest': -5.0}\n")
    term.edit(f"{FOLDER}/hidden.py", "largest_is_right(largest)", "largest_is_right(largest, facts)")
    term.edit(f"{FOLDER}/hidden.py", "max(FLOWS)", "facts['largest']")
    term.grade(term.save("class", {"ana.ipynb": term.notebook()}))
    assert term.export("hw1", "Name\nana\n") == {"ana": "7"}
    term.save(
        f"{FOLDER}/prepare.py",
        "from reference import FLOWS\ndef prepare():\n    return {'largest': max(FLOWS)}\n",
    )
    for command in ("export", "totals"):
        assert "run `dimred grade --out out` first" in term.refusal(command)
    term.grade()
    assert term.export("hw1", "Name\nana\n") == {"ana": "15"}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (f"{FOLDER}/handout/data/flows.csv", "\n", "\n1\n"),
        (f"{FOLDER}/hidden.py", "points=8", "points=9"),
        ("reference/__init__.py", "FLOWS", "EXTRA = 1\nFLOWS"),
        ("source/course.toml", "[assignments.hw1]", "[limits]\ncell_seconds = 5\n[assignments.hw1]"),
    ],
)
def test_whatever_a_regrade_would_run_again_stops_an_export(term, path, old, new):
    term.grade(term.save("class", {"ana.ipynb": term.notebook()}))
    term.edit(path, old, new)
    assert "edited after grading" in term.refusal("export")
    assert "Notebooks run: 1." in term.grade()


def test_a_check_counts_towards_the_maximum_however_it_is_marked(term):
    check = '\n\n@expect.hidden("total", points=5)\ndef unseen(total):\n    """Unseen."""\n'
    term.edit(f"{FOLDER}/hidden.py", "max(FLOWS))\n", f"max(FLOWS))\n{check}")
    term.grade(term.save("class", {"ana.ipynb": term.notebook()}))
    assert (term.column("auto_score"), term.column("auto_max")) == ({"ana": "20"}, {"ana": "20"})


def test_full_marks_stay_full_and_other_marks_go_back_to_a_marker(term):
    term.grade(term.save("class", {f"{name}.ipynb": term.notebook(written=name) for name in ("ana", "ben")}))
    term.mark("ana", ticks=[0])
    term.mark("ben", points=1)
    term.edit(f"{FOLDER}/rubric.toml", "points = 2\n", "points = 4\n")
    term.edit(f"{FOLDER}/rubric.toml", "Says that", "Explains that")
    assert "Rubric changed after the answer was marked, so mark it again (1):\n  ben" in term.grade()
    assert term.column("written_score") == {"ana": "4", "ben": ""}
    page = (term.root / f"out/feedback/ana/{FIRST}.html").read_text()
    assert (page.count("Explains that every"), page.count("Says that every")) == (1, 0)
    assert "still to mark: 1" in term.refusal("export")


def cut(path, first, before):
    text = path.read_text()
    start = text.index(first)
    path.write_text(text[:start] + text[text.index(before, start + 1) :])


def test_marks_outlast_a_reworded_prompt_and_dropped_questions(term):
    release([FIRST], load_course(term.root))
    term.grade(
        term.save("class", {"ana.ipynb": term.notebook(written="So."), "ben.ipynb": term.notebook(14)})
    )
    term.mark("ana", points=1)
    term.edit(f"{FOLDER}/master.py", "5. Outliers", "4. Odd readings")
    term.edit(f"{FOLDER}/master.py", "Why does one large reading move", "How do outliers shift")
    cut(term.root / FOLDER / "master.py", '# %% [markdown] question="total"', "# %% [markdown]")
    cut(term.root / FOLDER / "public.py", '@public("total")', "@public")
    cut(term.root / FOLDER / "hidden.py", '@hidden("total"', "@hidden")
    release([FIRST], load_course(term.root))
    term.grade()
    assert term.column("auto_score") == term.column("auto_max") == {"ana": "14", "ben": "14"}
    assert term.column("written_score") == {"ana": "1", "ben": "0"}

    master = term.root / FOLDER / "master.py"
    master.write_text(master.read_text().partition("# %% [markdown] written")[0])
    (term.root / FOLDER / "rubric.toml").unlink()
    term.grade()
    assert term.export("hw1", "Name\nana\nben\n") == {"ana": "14", "ben": "14"}


def test_a_renamed_exercise_is_refused_until_its_marks_are_carried_over(term):
    term.save("later", {"ben.ipynb": term.notebook(7)})
    term.grade(term.save("class", {"ana.ipynb": term.notebook(14, written="So.")}))
    term.mark("ana", points=2)
    (term.root / FOLDER).rename(term.root / "source/means")
    term.configure(f'["{FIRST}"]', '["means"]')
    for command in ("grade", "export"):
        assert f'`{FIRST} = "NEW-NAME"` under `[renamed]`' in term.refusal(command)
    term.configure("[assignments.hw1]", f'[renamed]\n{FIRST} = "means"\n\n[assignments.hw1]')
    term.grade("class", "later")
    assert (term.column("total", "means"), term.held()) == ({"ana": "16", "ben": "7"}, [])


def test_a_dropped_exercise_counts_for_nothing_once_that_is_said(term):
    term.grade(
        term.save(
            "class/ana", {"a.ipynb": term.notebook(), "b.ipynb": term.notebook(7, "spreads")}
        ).partition("/")[0]
    )
    (term.root / FOLDER / "master.py").unlink()
    term.configure(f'["{FIRST}"]', "[]")
    term.configure("title =", f'dropped = ["{FIRST}"]\ntitle =')
    term.grade("class")
    assert (term.column(), term.column(slug="spreads"), term.held()) == ({}, {"ana": "7"}, [])


def test_next_years_copy_has_no_dates(term):
    term.configure("due =", "# Friday night\ncloses = 2027-03-14T23:59:00\ndue =")
    assert "hw1 were left out: set `due` again, and with it `late_percent_per_day = 10`" in run(
        "init", "next", "--course", "."
    )
    assignments = load_course(term.root / "next").settings.assignments.values()
    assert [(each.due, each.closes, each.title) for each in assignments] == [
        (None, None, "Homework 1"),
        (None, None, "Homework 2"),
    ]
    assert "# Friday night" in (term.root / "next/source/course.toml").read_text()


def test_release_points_out_a_deadline_that_has_passed(term):
    term.configure("2027-03-12", "2020-03-12")
    term.configure("2027-03-26", "2999-03-26")
    said = run("release")
    assert ("The deadline of hw1, 2020-03-12 23:59, has passed" in said, "hw2" in said) == (True, False)
