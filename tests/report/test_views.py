import re
from dataclasses import replace

import pytest

from autograder.gradebook import decide
from autograder.records import CellProblem, Result
from autograder.report import publish, publishing
from tests.gradebook.classroom import check, hand_in, hand_in_unreadable, make_course, make_result, mark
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
        CellProblem(cell=7, kind="error", line=2, source_line="y = x", message="NameError: x"),
        CellProblem(cell=9, kind="timed-out", message="Too slow."),
    )
    checks = (check(), check("wrong", name="again", problem="`flow` is doubled.", hint="Count once."))
    hand_in(book, "ana", make_result(checks=checks, problems=problems, figures={"flow": b"png"}))
    html = page(book)
    order = ["Cell 7, line 2", "y = x", "Cell 9", "<code>flow</code> is doubled.", "Count once.", "Balances"]
    assert sorted(order, key=html.index) == order
    assert re.findall(r'(?:src|href)="([^"]*)', html) == ["data:image/png;base64,cG5n"]
    assert "Not marked yet" in html
    assert "Mass is conserved" not in html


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
    hand_in(book, "ana")
    publish(book)
    assert [path.name for path in book.folder.glob("feedback/ana/*")] == ["tank.html"]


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
    assert len(pages) == 3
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
    publish(book)
    rendered, real = [], publishing.feedback_page
    monkeypatch.setattr(
        publishing, "feedback_page", lambda b, g: rendered.append(g.student.key) or real(b, g)
    )
    mark(book, "ana", [0])
    (book.folder / "feedback/cy/tank.html").unlink()
    publish(book)
    assert rendered == ["ana", "cy"]


def test_a_new_late_policy_reaches_the_pages(book):
    hand_in(book, "ana", time="2027-03-13 12:00")
    assert "1 day late" in page(book)
    assert "late" not in page(replace(book, course=make_course(book.course.root)))


@pytest.mark.parametrize(("wrong", "flagged"), [(9, True), (4, False)])
def test_the_class_report_names_mistakes_and_flags_a_check_that_nearly_all_fail(book, wrong, flagged):
    mistake = check("wrong", name="again", problem="You forgot the recycle.", recognised=True)
    for n in range(10):
        hand_in(book, f"s{n}", make_result(checks=(check(), mistake) if n < wrong else None))
    hand_in(book, "ours", Result(exercise="tank", status="grader-error"))
    overview = publish(book)
    text = " ".join(re.sub("<[^>]+>", " ", (book.folder / "report.html").read_text()).split())
    assert f"You forgot the recycle. tank · The flow · Balances {wrong} of 10" in text
    assert ("Nearly everyone fails this check" in text) == flagged
    assert f" {100 - 10 * wrong}% {wrong} 0" in text
    assert overview.exercises["tank"].histogram == [0] * 5 + [wrong] + [0] * 4 + [10 - wrong]
    assert "No time in the download, so counted as on time" in text
