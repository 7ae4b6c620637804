import re
from dataclasses import replace

import pytest

from autograder.files import write_file
from autograder.gradebook import decide
from autograder.hosts.submission import describe_check
from autograder.records import CellProblem
from autograder.report import page_files, publish
from tests.gradebook.classroom import (
    NEW_YORK,
    RUBRIC,
    check,
    hand_in,
    hand_in_unreadable,
    make_course,
    make_result,
    mark,
)
from tests.report.reading import read
from tests.support import rows

SCRIPT = "<script>alert(1)</script>"


def page(book, name="ana/tank"):
    publish(book)
    return (book.folder / f"feedback/{name}.html").read_text().partition("</style>")[2]


def test_the_tables(book):
    hand_in(book, "ana", make_result(checks=(check(), check("timed-out", name="again"))))
    hand_in_unreadable(book, "ben")
    publish(book)
    lines = (book.folder / "grades.csv").read_text().splitlines()
    assert [line.split(",")[:5] for line in lines] == [
        ["student", "exercise", "status", "auto_score", "auto_max"],
        ["ana", "tank", "graded", "4", "8"],
        ["ben", "", "empty-file", "", ""],
    ]
    assert (book.folder / "questions.csv").read_text().splitlines()[1:] == [
        "ana,tank,q1,auto,timed-out,4,8",
        "ana,tank,why,written,pending,,2",
    ]


def test_feedback_leads_with_the_first_error_and_says_what_to_try(book):
    problems = (
        CellProblem(cell=7, kind="error", line=2, source_line="y = x", message="NameError", cost_points=True),
        CellProblem(cell=3, kind="timed-out", message="Too slow."),
    )
    checks = (check(), check("wrong", name="again", problem="`flow` is doubled.", hint="Count once."))
    hand_in(book, "ana", make_result(checks=checks, problems=problems, figures={"flow": b"png"}))
    html = page(book)
    order = ["Cell 7, line 2", "y = x", "<code>flow</code> is doubled.", "Count once.", "Balances", "Cell 3"]
    assert sorted(order, key=html.index) == order
    assert re.findall(r'(?:src|href)="([^"]*)', html) == ["data:image/png;base64,cG5n"]
    assert "Not marked yet" in html
    assert "Mass is conserved" not in html
    assert "Names the balance" not in html


def test_a_hidden_check_in_the_words_of_a_public_one_says_them_once_and_shows_its_points(book):
    words = {"problem": "The axis has no label.", "hint": "Label it."}
    checks = (check("wrong", 0, "flow", **words), check(), check("wrong", name="labels", **words))
    hand_in(book, "ana", make_result(checks=checks))
    text = read(book, "feedback/ana/tank.html")
    assert text.count("The axis has no label.") == 1
    assert "Not met: Check labels. 0 / 4" in text


def test_follow_through_and_partial_credit_are_no_plain_tick_or_cross(book):
    followed = check(follows=("flow",))
    partly = check("wrong", name="again", credit=0.5, problem="Half of it.")
    hand_in(book, "ana", make_result(checks=(followed, partly)))
    text = read(book, "feedback/ana/tank.html")
    assert "Follow-through: Check right. 4 / 4 This is right for your own flow." in text
    assert "Partly right: Check again. 2 / 4 Half of it." in text
    assert "✓" not in text
    assert describe_check(followed).startswith(
        "Follow-through (4/4): Check right.\n    This is right for your"
    )
    assert describe_check(partly) == "Partly right (2/4): Check again.\n    Half of it."
    assert describe_check(check()) == "Passed (4/4): Check right."


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ticks": [0]}, ["Missed: Gives the units"]),
        ({"points": 0}, ["Missed: Names the balance", "Missed: Gives the units"]),
        ({"points": 1.5}, ["Looked for: Names the balance", "Looked for: Gives the units"]),
        ({"points": 2}, []),
        ({"ticks": [0, 1]}, []),
        ({"comment": "No mark yet."}, []),
    ],
)
def test_lost_written_points_name_the_rubric_items(book, given, expected):
    hand_in(book, "ana")
    mark(book, "ana", **given)
    text = read(book, "feedback/ana/tank.html")
    assert re.findall(r"(?:Missed|Looked for): \w+ the \w+", text) == expected


def test_a_reworded_rubric_item_reaches_those_who_missed_it(book):
    hand_in(book, "ana")
    mark(book, "ana", [0])
    publish(book)
    reworded = make_course(book.course.root, NEW_YORK, RUBRIC.replace("Gives the units", "States the units"))
    assert "Missed: States the units" in read(replace(book, course=reworded), "feedback/ana/tank.html")


def test_a_failed_public_check_speaks_once_for_the_points_it_blocks(book):
    blocked = [
        check("blocked", name=name, problem="This needs `flow` first. It is a list.")
        for name in ("right", "again")
    ]
    hand_in(book, "ana", make_result(checks=(check("wrong", 0, "flow", problem="It is a list."), *blocked)))
    html = page(book)
    assert html.count("It is a list.") == 1
    assert html.count("Could not be checked") == 2


def test_a_grader_error_tells_the_student_nothing_of_its_cause(book):
    checks = (check("grader-error", problem="expected 42.17"),)
    hand_in(book, "ana", make_result(checks=checks, status="grader-error", detail="hidden.py: 42.17"))
    assert "not your doing" in page(book)
    assert "42.17" not in page(book)
    decide.override(book, decide.Subject("ana", "tank"), 8, "Our fault")
    assert "Our fault" in page(book)
    assert "42.17" not in page(book)


def test_an_unreadable_file_has_a_page_until_it_is_replaced(book):
    hand_in_unreadable(book, "ana")
    assert "It is empty." in page(book, "ana/unreadable-file")
    assert "empty-file" not in page(book, "ana/unreadable-file")
    hand_in(book, "ana")
    publish(book)
    assert {path.name for path in book.folder.glob("feedback/ana/*")} == {"hw.grade.html", "tank.html"}


def test_users_text_stays_text(book):
    checks = (check("wrong", problem=f"`{SCRIPT}`", recognised=True),)
    problems = (CellProblem(cell=1, kind="error", message=SCRIPT, source_line=SCRIPT),)
    hand_in(
        book, SCRIPT, make_result(checks=checks, problems=problems, answer=SCRIPT), file=SCRIPT, late=False
    )
    mark(book, SCRIPT, points=1, comment=SCRIPT)
    hand_in_unreadable(book, "=SUM(A1)", file=f"@{SCRIPT}")
    publish(book)
    pages = [path.read_text() for path in book.folder.rglob("*.html")]
    assert len(pages) == 6
    assert all("<script" not in html and "&lt;script&gt;" in html for html in pages)
    row = rows(book.folder / "grades.csv")[1]
    assert (row["student"], row["file"]) == ("'=SUM(A1)", f"'@{SCRIPT}")


def test_every_student_has_a_safe_folder_of_their_own(book):
    plain = ["ana", "García, José", "00123"]
    names = [*plain, "Ana", "..", "../x", "a:b", "a?b", "CON", "ana.", "Garci\u0301a, José", "𝒳" * 300]
    for name in names:
        hand_in(book, name)
    publish(book)
    folders = [path.parent.name for path in book.folder.glob("feedback/*/tank.html")]
    assert len({folder.casefold() for folder in folders}) == len(names)
    assert set(folders) & set(names) == set(plain)


def test_only_changed_or_deleted_pages_are_rendered(book, monkeypatch):
    for student in ("ana", "ben", "cy"):
        hand_in(book, student)
    hand_in(book, "ana", make_result("pipe"))
    publish(book)
    written = []
    monkeypatch.setattr(
        page_files, "write_file", lambda file, page: written.append(file) or write_file(file, page)
    )
    publish(book)
    assert written == []
    mark(book, "ana", [0])
    (book.folder / "feedback/cy/tank.html").unlink()
    publish(book)
    assert [file.relative_to(book.folder).as_posix() for file in written] == [
        "feedback/ana/tank.html",
        "feedback/ana/hw.grade.html",
        "feedback/cy/tank.html",
        "report-hw.html",
    ]


def test_a_new_late_policy_reaches_the_pages(book):
    hand_in(book, "ana", time="2027-03-13 12:00")
    assert "1 day late" in page(book)
    assert "late" not in page(replace(book, course=make_course(book.course.root)))
