import re
from dataclasses import replace
from urllib.parse import unquote

import pytest

from autograder.gradebook import decide
from autograder.gradebook.rosters import take_roster
from autograder.platforms import read_roster
from autograder.records import CellProblem, Result
from autograder.report import publish
from tests.gradebook.classroom import check, hand_in, make_course, make_result, mark
from tests.report.reading import read

MISTAKE = check("wrong", name="again", problem="You forgot the recycle.", hint="Add it.", recognised=True)
ALL_WRONG = (check("wrong"), MISTAKE)


@pytest.mark.parametrize(("wrong", "flagged"), [(9, True), (4, False)])
def test_it_names_mistakes_and_flags_a_check_that_nearly_all_fail(book, wrong, flagged):
    for n in range(10):
        hand_in(book, f"s{n}", make_result(checks=(check(), MISTAKE) if n < wrong else None))
    hand_in(book, "ours", Result(exercise="tank", status="grader-error"))
    text = read(book, "report.html")
    who = "; ".join(f"s{n}" for n in range(wrong))
    assert (
        f"You forgot the recycle. {wrong} of 10 Their hint: Add it. tank · The flow · Balances {who} The"
        in text
    )
    assert ("Nearly everyone fails this check" in text) == flagged
    assert f" {10 - wrong} 0 {wrong} 0 0" in text
    assert publish(book).exercises["tank"].histogram == [0] * 5 + [wrong] + [0] * 4 + [10 - wrong]
    assert "No time in the download, so counted as on time" in text


def test_each_student_is_in_one_column_and_follow_through_is_not_right(book):
    outcomes = [check(), check(follows=("flow",)), check("wrong", credit=0.5), check("timed-out")]
    outcomes += [check("blocked")] * 3 + [check("not-attempted")] * 4
    for number, outcome in enumerate(outcomes):
        hand_in(book, f"s{number}", make_result(checks=(outcome,)))
    mark(book, "s0", [1])
    text = read(book, "report.html")
    assert "Right Follow-through Wrong Blocked Not tried Check right. 1 1 2 3 4" in text
    assert "Students, of 1 Names the balance 0 Gives the units 1" in text


@pytest.mark.parametrize("ran_cleanly", [(), (3,)], ids=["graded", "held"])
def test_an_error_that_everyone_shares_comes_first(book, ran_cleanly):
    for number in range(10):
        message = f"FileNotFoundError: /home/s{number}/flows.csv"
        error = CellProblem(cell=3, kind="error", message=message, cost_points=True, witness=3)
        result = make_result(checks=(check("blocked", 8),), problems=(error,))
        hand_in(book, f"s{number}", result, ran_cleanly=ran_cleanly)
    text = read(book, "report.html")
    assert (
        "Errors that students share 10 of 10 students in tank Cell 3 raised an error. FileNotFoundError"
        in text
    )
    assert text.index("Errors that students share") < text.index("Who needs help")
    assert "It cost points for 10 of them." in text
    assert "Nobody failed" not in text


def test_who_needs_help_is_named_with_links_that_work(book, tmp_path):
    hand_in(book, "fine")
    hand_in(book, "fine", make_result("pipe"))
    hand_in(book, "low #1", make_result(checks=ALL_WRONG))
    hand_in(book, "low #1", make_result("pipe"))
    hand_in(book, "lowest", make_result(checks=ALL_WRONG))
    hand_in(book, "stray")
    hand_in(book, "stray", make_result("pipe"))
    roster = tmp_path / "roster.csv"
    roster.write_text("ID\nfine\nlow #1\nlowest\nabsent\nill\n")
    keys = take_roster(book, read_roster(roster))
    decide.excuse(book, list(keys.values())[-1], "hw", "Ill")
    text = read(book, "report.html")
    assert re.search(r"Handed in nothing: 1 student absent.* may be theirs. stray Under 60%", text)
    assert "2 students lowest Low in tank. Not found: pipe. 0% low #1 Low in tank. 50%" in text
    links = re.findall(r'href="([^"]*)"', (book.folder / "report.html").read_text())
    assert "feedback/lowest/hw.grade.html" in links
    assert all(link.startswith("feedback/") and (book.folder / unquote(link)).is_file() for link in links)


def test_each_assignment_has_a_report_and_the_latest_is_the_first_page(book):
    make_course(book.course.root)
    second = '[assignments.second]\ntitle = "Second"\nexercises = ["pipe"]'
    book = replace(book, course=make_course(book.course.root, second, slugs=("tank",)))
    hand_in(book, "ana", make_result(checks=ALL_WRONG))
    hand_in(book, "ben", make_result("pipe"))
    (book.folder / "similarity.html").touch()
    first = read(book, "report-hw.html")
    latest = read(book, "report.html")
    assert latest == read(book, "report-second.html")
    assert ("recycle" in first, "recycle" in latest) == (True, False)
    assert "Handed in nothing: 1 student ana" in latest
    linked = [path.name for path in book.folder.rglob("*.html") if "similarity" in path.read_text()]
    assert sorted(linked) == ["report-hw.html", "report-second.html", "report.html"]
