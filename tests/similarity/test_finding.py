"""Which pairs are flagged, and which are not."""

import json
import random

import pytest

from autograder.course import load_course
from autograder.course.exercise import PLACEHOLDER
from autograder.gradebook import open_gradebook
from autograder.gradebook.importing import import_groups
from autograder.release import release
from autograder.similarity.pairs import MOST_PARTNERS
from benchmarks.copying.disguises import pad, reformat, rename, reorder, reword
from tests.similarity.simulated import SLUG, flagged, take_in
from tests.support import code_cell, default_course, handout, solution, toy_course


def disguised(sheet, answers, *disguises):
    for disguise in disguises:
        answers = disguise(answers, random.Random(0), sheet.fixed_names)
    return answers


def without_prose(answers):
    return [*answers[:-1], PLACEHOLDER]


@pytest.mark.parametrize("count", [1, 2, 18])
def test_independent_work_is_not_flagged(room, count):
    room.hand_in(room.honest(count))
    assert room.flagged() == {}
    assert "No pair is flagged." in room.page()


def test_blank_handouts_and_the_same_short_right_answer_are_no_pairs(room):
    blank = ["".join(room.sheet.blank["cells"][index]["source"]) for index in room.sheet.places]
    short = [room.sheet.writers[0][0], *blank[1:-1], "Yes, it is the same."]
    room.hand_in(room.honest() | {"ada": blank, "bo": blank, "cy": short, "di": short})
    assert room.flagged() == {}


def test_the_solution_with_its_markers_is_flagged(room):
    room.take_in({"ada/hw.ipynb": json.dumps(solution(SLUG)).encode()})
    [row] = room.flagged().values()
    assert (row["exercise"], row["student"], row["other"]) == (SLUG, "ada", "solution")
    assert "Has the solution's markers." in row["evidence"]


def test_one_answer_with_the_markers_is_enough(room):
    own = room.sheet.writers[9]
    room.hand_in(room.honest() | {"ada": [room.sheet.solution[0], *own[1:]]})
    assert list(room.flagged()) == [("ada", "solution")]


@pytest.mark.parametrize("copiers", [1, 2, 30])
def test_each_who_has_the_disguised_solution_is_paired_with_it(room, sheet, copiers):
    copy = without_prose(disguised(sheet, sheet.solution, rename, reformat, reorder))
    assert "SOLUTION" not in "".join(copy)
    students = {f"c{number}": copy for number in range(copiers)}
    room.hand_in(room.honest() | students)
    pairs = room.flagged()
    assert {student for student, other in pairs if other == "solution"} == set(students)
    assert {student for pair in pairs for student in pair} == {*students, "solution"}


@pytest.mark.parametrize(
    "disguises",
    [[rename], [reformat], [reorder], [pad], [rename, reformat, reorder, pad]],
    ids=lambda disguises: "+".join(each.__name__ for each in disguises),
)
def test_disguised_code_is_found(room, sheet, disguises):
    source = [f"# Step {number}, as I see it\n{cell}" for number, cell in enumerate(sheet.writers[9])]
    copy = disguised(sheet, source, *disguises)
    assert copy != source
    room.hand_in(room.honest() | {"ada": without_prose(source), "bo": without_prose(copy)})
    found = room.flagged()
    assert list(found) == [("ada", "bo")]
    assert found["ada", "bo"]["evidence"].startswith('Like code in "')


def test_code_is_found_in_other_cells_and_in_a_module(room, sheet):
    source = without_prose(sheet.writers[9])
    backwards = [*reversed(source[:-1]), PLACEHOLDER]
    module = "\n".join(sheet.writers[10][:-1]).encode()
    importing = room.ipynb(["from mine import *"] * (len(source) - 1) + [PLACEHOLDER])
    room.hand_in(room.honest() | {"ada": source, "bo": backwards, "cy": sheet.writers[10]})
    room.take_in({"di/hw.ipynb": importing, "di/mine.py": module})
    assert set(room.flagged()) == {("ada", "bo"), ("cy", "di")}


@pytest.mark.parametrize("disguises", [[], [reword]], ids=["unchanged", "reworded"])
def test_prose_alone_is_found(room, sheet, disguises):
    prose = disguised(sheet, sheet.writers[0], *disguises)[-1]
    room.hand_in(room.honest() | {"ada": [*sheet.writers[9][:-1], prose]})
    found = room.flagged()
    assert list(found) == [("ada", "s0")]
    assert f'Like wording in "{sheet.exercise.written[0].title}"' in found["ada", "s0"]["evidence"]


def test_what_is_rare_in_the_class_weighs_more(room, sheet):
    prose = sheet.writers[17][-1]
    for out, sharers in (("out", 2), ("common", 14)):
        students = room.honest(17)
        for student in list(students)[:sharers]:
            students[student] = [*students[student][:-1], prose]
        room.hand_in(students, out)
    rare = room.flagged()["s0", "s1"]
    common = flagged(room.root / "common", default_course()).get(("s0", "s1"), {"score": 0})
    assert float(rare["score"]) > 0.8
    assert float(common["score"]) < 0.6


def test_a_large_ring_is_flagged_without_listing_every_pair(room, sheet):
    ring = {f"c{number}": sheet.writers[9] for number in range(40)}
    room.hand_in(room.honest() | ring)
    pairs = room.flagged()
    assert {student for pair in pairs for student in pair} == set(ring)
    assert len(pairs) <= MOST_PARTNERS * len(ring)


def test_a_students_own_attempts_are_no_pair(room, sheet):
    answers = sheet.writers[9]
    room.take_in({"ada/a.ipynb": room.ipynb(answers), "ada/b.ipynb": room.ipynb(without_prose(answers))})
    assert room.flagged() == {}


def test_group_partners_are_no_pair_but_their_copier_is(room, sheet):
    shared = sheet.writers[9]
    room.hand_in(room.honest() | {"ada": shared, "bo": disguised(sheet, shared, rename), "cy": shared})
    assert len(room.flagged()) == 3
    groups = room.root / "groups.csv"
    groups.write_text("ID,Group\nada,Blue\nbo,Blue\ncy,Red\n")
    with open_gradebook(room.out, default_course()) as book:
        import_groups(book, "chapter", groups)
    [((partner, other), row)] = room.flagged().items()
    assert partner in ("ada", "bo") and other == "cy"
    assert "for a group: ada, bo." in row["evidence"]


def test_a_gradescope_group_is_no_pair_but_its_copier_is(room, sheet):
    metadata = (
        "submission_1:\n  :submitters:\n  - {':email': a@example.edu}\n  - {':email': b@example.edu}\n"
        "submission_2:\n  :submitters:\n  - {':email': c@example.edu}\n"
    )
    notebooks = {f"submission_{number}/hw.ipynb": room.ipynb(sheet.writers[9]) for number in (1, 2)}
    room.take_in({"submission_metadata.yml": metadata.encode(), **notebooks})
    found = room.flagged()
    assert list(found) == [("a@example.edu", "c@example.edu")]
    assert "group: a@example.edu, b@example.edu." in found["a@example.edu", "c@example.edu"]["evidence"]


@pytest.mark.slow
def test_a_handout_that_was_reworded_since_is_no_evidence(tmp_path):
    master = toy_course(tmp_path).folder("averages") / "master.py"
    today = master.read_text()
    prompt = (
        "Picture a gauge that sticks at its top reading for one whole night, and then say in your own words"
    )
    code = "spare = sorted({round(flow, 1) for flow in flows if flow > 0}, key=abs, reverse=True)[:3]"
    master.write_text(
        today.replace("Why does", f"{prompt}\n# why").replace("skiprows=1)", f"skiprows=1)\n{code}")
    )
    earlier = load_course(tmp_path)
    release(["averages"], earlier, tmp_path / "assignments", tmp_path / "staff")
    notebook = handout("averages", earlier)
    master.write_text(today)
    course = load_course(tmp_path)
    files = {}
    for student, answer in (("ada", "total = sum(flows)"), ("bo", "total = flows.sum()")):
        files[f"{student}.ipynb"] = json.dumps(
            notebook | {"cells": [*notebook["cells"], code_cell(answer)]}
        ).encode()
    assert prompt.encode() in files["ada.ipynb"] and code.encode() in files["ada.ipynb"]
    take_in(course, tmp_path / "inbox", files, tmp_path / "out")
    assert flagged(tmp_path / "out", course) == {}
