"""The pages and their requests, without a browser."""

import os
import pty
import re
import subprocess
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urljoin

import pytest
from flask import Flask, g

from autograder.export import export
from autograder.gradebook import decide, places
from autograder.gradebook.history import entries
from autograder.gradebook.marks import answer_digest
from autograder.gradebook.places import Marker
from autograder.gradebook.results import set_kit
from autograder.report import publish
from autograder.report.markdown import to_html
from autograder.review import create_app, mount, publisher
from autograder.review.aliases import alias
from autograder.review.likeness import in_order_of_likeness
from autograder.review.queue import Queue
from tests.gradebook.classroom import (
    RUBRIC,
    check,
    hand_in,
    hand_in_unreadable,
    make_course,
    make_result,
    mark,
)
from tests.review.answers import FIRST, HOSTILE, SECOND, STUDENTS, THIRD, address
from tests.support import DIMRED, rows

FULL_MARKS = {"version": 0, "about": answer_digest(make_result(answer=HOSTILE).written[0]), "points": 2}


@pytest.fixture
def client(app):
    return app.test_client()


def test_only_our_own_pages_get_in(client, book):
    body = FULL_MARKS
    url = f"/token/{address(FIRST)}"
    assert (
        client.get("/").status_code == client.post(f"/guess/{address(FIRST)}", json=body).status_code == 404
    )
    assert client.get(url, headers={"Host": "rebound.example"}).status_code == 403
    assert client.post(url, json=body, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert client.post(url, data=body).status_code == 415
    assert not entries(book)
    assert client.post(url, json=body).json["score"] == 2


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"points": 3}, 400),
        ({"before_deductions": 3}, 400),
        ({"points": "x"}, 400),
        ({"items": ["x"]}, 409),
        ({"about": "old"}, 409),
    ],
)
def test_a_mark_that_cannot_be_right_is_refused(client, book, change, code):
    body = FULL_MARKS | change
    assert client.post(f"/token/{address(FIRST)}", json=body).status_code == code
    assert not entries(book)


def test_the_next_answer_follows_other_markers_and_new_batches(client, book):
    def after(student):
        return client.get(f"/token/next/tank/why?after={alias(student)}").location

    assert after(FIRST).endswith(address(SECOND))
    mark(book, SECOND, points=1)
    assert after(FIRST).endswith(address(THIRD))
    assert after(THIRD).endswith(address(FIRST))
    mark(book, THIRD, points=1)
    assert after(FIRST) == "/token/"
    hand_in(book, SECOND, make_result(answer="Second thoughts."))
    assert after(FIRST).endswith(address(SECOND))


def test_the_next_answer_follows_an_edit_of_the_rubric_file(client, book):
    for student in STUDENTS:
        mark(book, student, points=1)
    assert client.get("/token/next/tank/why").location == "/token/"
    make_course(book.course.root, rubric=RUBRIC.replace("points = 2", "points = 4"))
    assert "3 to mark" in client.get("/token/").text
    assert client.get("/token/next/tank/why").location.endswith(address(FIRST))


def test_hidden_names_are_not_in_the_page(client, book):
    hand_in_unreadable(book, FIRST, file=f"{FIRST}.pdf")
    urls = ["/token/", "/token/report", f"/token/{address(FIRST)}"]
    assert all(FIRST in client.get(url).text for url in urls)
    client.set_cookie("hide", "1")
    assert not any(FIRST in client.get(url).text for url in urls)


@pytest.mark.parametrize(
    "text", ["$\\frac{$", "$\\def\\a{\\a\\a}\\a$", "$" + "{" * 5000 + "$", "x" * 30_000, "a <b and c> d"]
)
def test_what_cannot_be_rendered_is_still_shown(text):
    assert text.strip("$") in to_html(text).striptags()


def test_an_equation_environment_needs_no_dollars():
    assert "<mtable>" in to_html("\\begin{align}x &= 1\\end{align}")


def test_like_answers_come_together():
    ideas = [
        "variance is the same in every direction but stress compares pairs",
        "two corners land on one spot so their distance is lost",
        "the first component keeps most of the information",
        "応力は対ごとの距離を比べる",
    ]
    random = Random(0)
    texts = {"blank": " ", "dash": "-"}
    for number in range(40):
        opening = random.choice(["I think", "Because", "We see that", "Clearly"])
        texts[f"{number % 4} {number}"] = f"{opening} {ideas[number % 4]} ({number})."
    order = in_order_of_likeness(texts)
    kinds = [student.split()[0] for student in order]
    assert (sorted(order), order[-1]) == (sorted(texts), "blank")
    assert sum(one != other for one, other in zip(kinds, kinds[1:])) == len(set(kinds)) - 1
    assert in_order_of_likeness({"a": ""}) == ["a"]


@pytest.mark.parametrize("speeds", [(1, 1), (1, 5), (3, 1, 2)])
def test_markers_share_out_the_answers_in_stretches(speeds):
    order = [f"{number:03}" for number in range(150)]
    queue = Queue(order, dict.fromkeys(order, ""), set(order))
    open_with = dict.fromkeys(range(len(speeds)))
    turns = [marker for marker, speed in enumerate(speeds) for _ in range(speed)]
    jumps = 0
    for marker in turns * 150:
        current = open_with[marker]
        if current:
            queue.to_mark.remove(current)  # Fails if another marker was given it too.
        taken = {each for each in open_with.values() if each and each != current}
        open_with[marker] = given = queue.next_to_mark(current, taken)
        jumps += bool(current and given and int(given) != int(current) + 1)
    assert not queue.to_mark
    assert jumps <= 10


def test_markers_who_ask_at_once_get_different_answers_even_from_two_servers(app, book):
    apps = [app, app, create_app(book.folder, book.course, "token")]
    together = threading.Barrier(3)

    def ask(each):
        together.wait()
        return each.test_client().get("/token/next/tank/why").location

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(ask, apps)) == {f"/token/{address(student)}" for student in STUDENTS}
    assert app.test_client().get("/token/next/tank/why").location == "/token/"


def test_an_answer_is_free_again_when_its_marker_leaves_or_falls_silent(app, book):
    mark(book, SECOND, points=1)
    mark(book, THIRD, points=1)
    one, two = app.test_client(), app.test_client()

    def gets_it(client):
        return client.get("/token/next/tank/why").location.endswith(address(FIRST))

    assert (gets_it(one), gets_it(two), gets_it(one)) == (True, False, True)
    one.get("/token/")
    assert (gets_it(two), gets_it(one)) == (True, False)
    book.rows("UPDATE places SET seen = seen - ?", places.LAPSES_AFTER - 10)
    two.post(f"/token/open/{alias(FIRST)}/tank/why", json={})
    book.rows("UPDATE places SET seen = seen - ?", places.LAPSES_AFTER - 10)
    assert not gets_it(one)
    book.rows("UPDATE places SET seen = seen - 11")
    assert gets_it(one)


def test_a_groups_answer_is_open_whichever_member_it_was_opened_under(app, book):
    hand_in_unreadable(book, "partner", "pipe")
    decide.set_groups(book, ["tank"], {FIRST: "pair", "partner": "pair"})
    app.test_client().get(f"/token/{address('partner')}")
    assert [each.student for each in places.open_with_others(book, Marker("other", None))] == [FIRST]


def test_an_item_that_changed_unseen_cannot_be_ticked(client, book):
    seen = decide.edit_rubric(book, "tank", "why", "note", "See the notes", 0)
    decide.edit_rubric(book, "tank", "why", "note", "See the notes", -1)
    body = FULL_MARKS | {"points": None, "items": ["note"], "rubric_version": seen}
    assert client.post(f"/token/{address(FIRST)}", json=body).status_code == 409


def test_a_changed_answer_shows_what_changed_even_after_a_regrade(client, book):
    hand_in(book, FIRST, make_result(answer="It rises, as a <b> shows."))
    mark(book, FIRST, [0])
    set_kit(book, "tank", "earlier checks", "sources")
    book.rows("UPDATE results SET fingerprint = 'earlier checks'")
    hand_in(book, FIRST, make_result(answer="It <falls>, as a <b> shows."))
    page = client.get(f"/token/{address(FIRST)}").text
    assert "It <del>rises,</del> <ins>&lt;falls&gt;, </ins>as a &lt;b&gt; shows." in page


def test_the_reports_links_lead_to_current_feedback_and_nothing_else(client, book):
    hand_in(book, "Zoë Ng")
    client.get("/token/report")
    mark(book, "Zoë Ng", points=1, comment="Just now.")
    for report in ("/token/report", "/token/report.html"):
        assert "Just now." in client.get(urljoin(report, "feedback/Zoë Ng/tank.html")).text
    for path in ("feedback/../report.html", "feedback/%2e%2e/gradebook.sqlite", "gradebook.sqlite"):
        assert client.get(f"/token/{path}").status_code == 404


def test_a_students_page_has_the_total_that_was_exported_and_shows_follow_through(client, book):
    hand_in(book, "dee", make_result(checks=(check(points=8, follows=("flow",)),)))
    export(book.folder, book.course, assignment=["hw"], auto_only=True)
    page = client.get(f"/token/student/{alias('dee')}").text
    assert "<b>8 / 16</b>" in page
    assert "right for your own <code>flow</code>" in page
    [link] = re.findall(r'href="([^"]*)">Grade page', page)
    assert "out of 16 points" in client.get(link).text


def test_similar_work_is_served_or_says_how_to_make_it(client, book):
    assert 'href="/token/similarity.html"' in client.get("/token/").text
    assert f"dimred similar {book.folder}" in client.get("/token/similarity.html").text
    (book.folder / "similarity.html").write_text(f"<p>{FIRST} and {SECOND}</p>")
    assert client.get("/token/similarity.html").text == f"<p>{FIRST} and {SECOND}</p>"
    client.set_cookie("hide", "1")
    assert FIRST not in client.get("/token/similarity.html").text


def test_another_application_says_who_the_marker_is(app, book):
    site = Flask("site")
    mount(site, "/staff")

    @site.before_request
    def sign_in():
        g.book = book
        g.marker = Marker("7", "True Name")

    client = site.test_client()
    client.set_cookie("marker", "Typed")
    page = client.get(f"/staff/{address(FIRST)}").text
    assert "True Name" in page and 'id="marker"' not in page
    client.post(f"/staff/{address(FIRST)}", json=FULL_MARKS)
    assert [entry.who for entry in entries(book)] == ["True Name"]


def written_scores(book):
    return {row["student"]: row["written_score"] for row in rows(book.folder / "grades.csv")}


def test_the_files_catch_up_when_marking_pauses(app, book, monkeypatch):
    published = threading.Event()

    def publish_and_say_so(opened):
        publish(opened)
        published.set()

    monkeypatch.setattr(publisher, "SECONDS_BETWEEN_LOOKS", 0.01)
    monkeypatch.setattr(publisher, "publish", publish_and_say_so)
    mark(book, FIRST, points=2)
    with publisher.Publisher().in_every_pause(book.folder, book.course.root):
        assert published.wait(60)
    assert written_scores(book)[FIRST] == "2"


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["close the terminal", "terminate"])
def test_the_files_are_current_when_the_command_ends(app, book, ending):
    terminal, inside = pty.openpty()
    command = [DIMRED, "review", book.folder, "--course", book.course.root, "--no-browser"]
    # `setsid --ctty` makes the terminal its own, so that closing it hangs up as a window would.
    command = ["env", "--default-signal=HUP", "setsid", "--ctty", *command]
    with (
        os.fdopen(terminal) as screen,
        subprocess.Popen(command, stdin=inside, stdout=inside, stderr=inside) as server,
    ):
        os.close(inside)
        try:
            url = next(line.split()[-1] for line in screen if line.startswith("Mark at"))
            urllib.request.urlopen(url).close()
            mark(book, FIRST, points=2)
            if ending == "terminate":
                server.terminate()
                assert server.wait(60) == 0
            else:
                screen.close()
                server.wait(60)
        finally:
            server.kill()
    assert written_scores(book)[FIRST] == "2"
