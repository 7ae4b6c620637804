"""Whose work a file is comes from the platform's id or the entry's name, and nowhere else."""

import json
import resource

import pytest

from autograder.files import zip_files
from tests.intake.samples import SHEETS, downloads
from tests.support import rows, run
from tests.term.term import CANVAS_SHEET, FIRST

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("platform", [*downloads(b"", b""), "folder"])
def test_a_clean_class_has_no_hold(term, platform):
    ada, bo = term.notebook(), term.notebook(7)
    files = downloads(ada, bo).get(platform, {"ada/hw.ipynb": ada, "bo.ipynb": bo})
    files = {name.replace("_LATE", ""): content for name, content in files.items()}
    sheet = SHEETS.get(platform, "Name\nAda Quill\n").replace('2 March 2026"', '2 March 2026, 9:14 PM"')
    said = term.grade(term.save("download.zip", files), "--roster", term.save("sheet.csv", sheet))
    assert ("Held" in said, "Passed over" in said, term.held()) == (False, False, [])
    assert sorted(term.column().values()) == ["15", "7"]


def test_a_section_is_never_silently_one_student(term):
    files = {
        "ana/a.ipynb": term.notebook(),
        "b/bo/a.ipynb": term.notebook(3),
        "b/cy/a.ipynb": term.notebook(7),
    }
    term.grade(term.save("class", files))
    assert (term.column(), term.held()) == ({"ana": "15", "b": ""}, [("b", "several-students")] * 2)
    term.do("dismiss", "b")
    term.grade("class", "class/b")
    assert (term.column(), term.held()) == ({"ana": "15", "bo": "3", "cy": "7"}, [])


def test_a_file_is_its_folders_whatever_its_name(term):
    term.grade(term.save("drop", {"ana/hw.ipynb": term.notebook()}))
    files = {
        "eve/ana_assignsubmission_file_x.ipynb": term.notebook(4),
        "mal.zip": zip_files({"ana_assignsubmission_file_x.ipynb": term.notebook(5)}),
    }
    term.grade(term.save("drop", files))
    assert (term.column(), term.held()) == ({"ana": "15", "eve": "4", "mal": "5"}, [])


@pytest.mark.parametrize("zipped", [False, True])
def test_numbers_in_a_students_file_names_are_no_ids(term, zipped):
    own = {"hw_1_2027_stress.ipynb": term.notebook(), "hw_2_2027_auto.ipynb": term.notebook(slug="spreads")}
    for student in ("ana", "ben"):
        term.save(f"class/{student}{'.zip' * zipped}", own)
    term.grade("class")
    assert term.column() == term.column(slug="spreads") == {"ana": "15", "ben": "15"}


def test_a_grade_stays_when_its_file_is_taken_out_of_the_drop_folder(term):
    term.grade(term.save("drop", {"ana/hw.ipynb": term.notebook()}))
    (term.root / "drop/ana/hw.ipynb").unlink()
    term.grade("drop")
    assert (term.export("hw1", "Name\nana\n"), term.held()) == ({"ana": "15"}, [])


def test_work_from_another_folder_is_held_unless_it_is_said_to_be_resubmitted(term):
    term.grade(
        term.save("a", {"sam.ipynb": term.notebook()}), term.save("b", {"Sam.ipynb": term.notebook(3)})
    )
    assert (term.column(), term.held()) == ({"sam": "15"}, [("sam", "other-folder")])
    term.grade("b", "--resubmitted")
    assert (term.column(), term.held()) == ({"sam": "3"}, [])


def test_canvas_names_in_any_script_and_renamed_modules_are_as_any_other(term):
    notebook = term.notebook(14, extra=["from helpers import add\ntotal = add(flows)"])
    files = {
        "शर्माराम_LATE_4023_101_hw.ipynb": notebook,
        "शर्माराम_LATE_4023_102_helpers-0f8fad5b-d9cb-469f-a165-70867728950e.py": b"add = sum",
    }
    term.grade(term.save("hw1.zip", files))
    term.do("accept", "4023", "--on-time")
    sheet = CANVAS_SHEET + '"शर्मा, राम",4023,905,ram,A,,\n'
    assert list(term.export("hw1", sheet, "--auto-only").values()) == ["0", "0", "0", "0", "15"]


def test_a_canvas_group_is_marked_once_and_credited_to_each_partner(term):
    files = {
        "teamotter_41_100_hw.ipynb": term.notebook(written="So."),
        "leecy_43_101_hw.ipynb": term.notebook(7),
    }
    term.grade(term.save("hw1.zip", files))
    assert term.export("hw1", CANVAS_SHEET, "--auto-only") == {"Quill, Ada": "15", "Lee, Cy": "7"}
    assert "may be a group: see `dimred groups`" in term.said
    groups = (
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"Quill, Ada",41,901,aquill,A,Team Otter,5,\n"Núñez, Bo",42,902,bo,A,Team Otter,5,\n'
        '"Lee, Cy",43,903,cy,A,,,\n'
    )
    misspelt = term.save("groups.csv", "Name,Group\nAda Quill,1\nBo Nunes,1\n")
    assert "Bo Nunes: this is nobody" in term.refusal("groups", "hw1", misspelt)
    term.do("groups", "hw1", term.save("groups.csv", groups))
    assert "still to mark: 1." in term.refusal("export", "--assignment", "hw1")
    term.mark("teamotter_41", points=2)
    assert list(term.export("hw1", CANVAS_SHEET).values()) == ["15", "15", "6.18", "0"]

    term.grade(term.save("more.zip", {"núñezbo_42_102_hw.ipynb": term.notebook(3)}), "--assignment", "hw1")
    assert term.held() == [("núñezbo_42", "other-name")]
    assert list(term.export("hw1", CANVAS_SHEET)) == ["Lee, Cy", "Roy, Di"]


def test_a_notebook_too_large_to_parse_is_refused_alone_under_a_memory_cap(term):
    bomb = json.dumps(json.loads(term.notebook()) | {"numbers": "HERE"}).encode()
    bomb = bomb.replace(b'"HERE"', b"[" + b"0," * 50_000_000 + b"0]")
    term.save("class", {"ana.ipynb": term.notebook(), "eve.zip": zip_files({f"{FIRST}.ipynb": bomb})})
    assert (term.root / "class/eve.zip").stat().st_size < 110_000

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, resource.RLIM_INFINITY))

    run("grade", "class", "--out", "out", "--jobs", 1, preexec_fn=cap)
    assert [(row["status"], row["auto_score"]) for row in rows(term.root / "out/grades.csv")] == [
        ("graded", "15"),
        ("too-large", ""),
    ]
