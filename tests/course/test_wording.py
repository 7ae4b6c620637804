"""Rewording or dropping a question after hand-in never turns our words into the student's."""

import zipfile

import pytest

from autograder.course import init_course, load_course
from autograder.course.exercise import PLACEHOLDER
from autograder.course.kit import source_fingerprint
from autograder.course.wording import WORDING_FILE, record_handout
from autograder.files import write_file, zip_files
from autograder.intake.notebooks import as_notebook
from autograder.judge.written import written_answers
from autograder.release.notebooks import build_notebooks
from tests.support import ROOT, default_course, toy_course

OUTLIERS = """# %% [markdown] written="outliers"
# ## 5. Outliers
#
# Why does one large reading move the mean?
"""
UNITS = '\n# %% [markdown] written="units"\n# ## 6. Units\n#\n# What unit does the total have?\n'
ANSWERS = {"outliers": "It enters the sum.", "units": "That of a flow."}
# The text to replace in the master, and the questions that it then has.
EDITS = {
    "prompt reworded": ({"Why does one large reading move": "How do outliers shift"}, ["outliers", "units"]),
    "retitled": ({"5. Outliers": "5. Odd readings", "6. Units": "6. Dimensions"}, ["outliers", "units"]),
    "all reworded": ({"5. Outliers": "5. Odd", "Why does one": "How can a"}, ["outliers", "units"]),
    "task reworded": ({"Set `total` to the sum of the flows.": "Add up the flows."}, ["outliers", "units"]),
    "first dropped": ({OUTLIERS: "", "6. Units": "5. Units"}, ["units"]),
    "last dropped": ({UNITS: ""}, ["outliers"]),
}


def write_rubric(folder, names):
    entries = [f'[written.{name}]\npoints = 1\nanswer = "So."\nitems = []\n' for name in names]
    (folder / "rubric.toml").write_text("".join(entries))


def hand_out(root, recorded):
    """Either as release does, or as version 0.1.0 did, which left only the handout."""
    folder = toy_course(root).folder("averages")
    (folder / "master.py").write_text((folder / "master.py").read_text() + UNITS)
    write_rubric(folder, ANSWERS)
    course = load_course(root)
    handout, _ = build_notebooks(course, "averages")
    if recorded:
        record_handout(folder, root / "elsewhere", course.exercises["averages"], handout)
    else:
        write_file(root / "assignments/averages/averages.zip", zip_files({"averages.ipynb": handout}))
    return handout.decode()


def edited(root, replacements, names):
    master = root / "source/averages/master.py"
    for old, new in replacements.items():
        assert old in master.read_text()
        master.write_text(master.read_text().replace(old, new))
    write_rubric(master.parent, names)
    return load_course(root).exercises["averages"]


def answered(handout):
    for words in ANSWERS.values():
        handout = handout.replace(PLACEHOLDER, words, 1)
    return handout


def found(exercise, notebook):
    answers = written_answers(exercise, as_notebook(notebook.encode()))
    return {answer.question: (answer.state, answer.text) for answer in answers}


@pytest.mark.parametrize("recorded", [True, False], ids=["recorded", "as in 0.1.0"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_earlier_handout_gives_just_the_students_words(tmp_path, edit, recorded):
    replacements, names = EDITS[edit]
    handout = hand_out(tmp_path, recorded)
    exercise = edited(tmp_path, replacements, names)
    assert found(exercise, answered(handout)) == {name: ("answered", ANSWERS[name]) for name in names}
    assert found(exercise, handout) == dict.fromkeys(names, ("not-attempted", ""))


def test_the_answer_to_a_dropped_question_is_not_taken_for_that_of_a_new_one(tmp_path):
    handout = hand_out(tmp_path, recorded=True)
    other = '\n# %% [markdown] written="noise"\n# ## 6. Noise\n#\n# Name a source of noise.\n'
    exercise = edited(tmp_path, {UNITS: other}, ["outliers", "noise"])
    assert found(exercise, answered(handout))["noise"][0] == "not-located"


def test_a_handout_of_the_first_release_is_remembered_when_a_new_one_replaces_it(tmp_path):
    old = hand_out(tmp_path, recorded=False)
    exercise = edited(tmp_path, *EDITS["all reworded"])
    new, _ = build_notebooks(load_course(tmp_path), "averages")
    record_handout(tmp_path / "source/averages", tmp_path / "assignments", exercise, new)
    write_file(tmp_path / "assignments/averages/averages.zip", zip_files({"averages.ipynb": new}))
    exercise = load_course(tmp_path).exercises["averages"]
    for handout in (old, new.decode()):
        assert found(exercise, answered(handout))["outliers"] == ("answered", ANSWERS["outliers"])


def test_the_record_alone_calls_for_no_regrade_and_stays_out_of_a_copy(tmp_path):
    hand_out(tmp_path / "course", recorded=True)
    course = load_course(tmp_path / "course")
    copy = init_course(tmp_path / "copy", course)
    assert not (copy.folder("averages") / WORDING_FILE).exists()
    assert source_fingerprint(copy, "averages") == source_fingerprint(course, "averages")


def test_our_own_course_knows_its_handouts_of_the_first_release():
    with zipfile.ZipFile(ROOT / "tests/release/course-v1.zip") as course:
        inner = course.open("assignments/stress-variance/stress-variance.zip")
        handout = zipfile.ZipFile(inner).read("stress-variance.ipynb").decode()
    exercise = default_course().exercises["stress-variance"]
    assert found(exercise, handout) == {"what_stress_sees": ("not-attempted", "")}
