import re
import shutil
import subprocess

import pytest

from autograder.gradebook.history import entries
from autograder.gradebook.marks import answer_digest
from autograder.report.markdown import to_html
from autograder.review import create_app
from autograder.review.queue import alias
from tests.gradebook.classroom import causes, grade_of, hand_in, hand_in_unreadable, make_result, mark
from tests.support import DIMRED, rows

FIRST, SECOND, THIRD = STUDENTS = sorted(["ana-a", "ben-b", "cy-c"], key=alias)
HOSTILE = (
    "**Bold** and $\\frac{a}{b}$ <script>window.ran=1</script> <img src=x onerror=window.ran=1> "
    "[link](javascript:window.ran=1) ![picture](/picture.png) $\\text{<img src=x onerror=window.ran=1>}$ "
    "$\\href{javascript:window.ran=1}{x}$"
)


@pytest.fixture
def client(book):
    for student in STUDENTS:
        hand_in(book, student, make_result(answer=HOSTILE), file=f"{student}.ipynb")
    return create_app(book.folder, book.course, "token").test_client()


def address(student):
    return f"student/{alias(student)}/tank/why"


def test_only_our_own_pages_get_in(client, book):
    body = {"version": 0, "about": answer_digest(make_result(answer=HOSTILE).written[0]), "points": 2}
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
    [({"points": 3}, 400), ({"points": "x"}, 400), ({"items": ["x"]}, 409), ({"about": "old"}, 409)],
)
def test_a_mark_that_cannot_be_right_is_refused(client, book, change, code):
    body = {"version": 0, "about": answer_digest(make_result(answer=HOSTILE).written[0]), **change}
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


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def server(client, book):
    command = [DIMRED, "review", book.folder, "--course", book.course.root, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()


def press(page, key, then):
    page.keyboard.press(key)
    page.wait_for_url(f"**/{then}")


@pytest.mark.slow
def test_marking_a_class_by_keyboard(browser, server, book):
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.fill("#marker", "Zoë")
    page.keyboard.press("Escape")
    press(page, "Enter", address(FIRST))
    assert page.inner_text("#answer strong") == "Bold"
    assert page.locator("#answer math mfrac").count() == 1
    assert "<script>" in page.inner_text("#answer")
    assert page.locator("#answer :is(script, img, [href^=javascript])").count() == 0
    assert page.evaluate("window.ran") is None
    page.keyboard.type("1cGive 2 units.")
    press(page, "Control+Enter", address(SECOND))
    page.keyboard.type("12")
    press(page, "Enter", address(THIRD))
    page.keyboard.press("a")
    page.locator("#add input:focus").fill("See the worked example")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-key='3']")
    page.wait_for_load_state()
    page.keyboard.type("03")
    press(page, "ArrowLeft", address(SECOND))
    page.click(".item summary")
    page.fill(".item [name=points]", "0.5")
    page.keyboard.press("Enter")
    page.wait_for_selector("#score:text-is('1.5')")
    server.terminate()
    assert server.wait() == 0
    scores = {row["student"]: row["written_score"] for row in rows(book.folder / "grades.csv")}
    assert scores == {FIRST: "0.5", SECOND: "1.5", THIRD: "0"}
    assert "Give 2 units." in (book.folder / f"feedback/{FIRST}/tank.html").read_text()
    assert "See the worked example" in (book.folder / f"feedback/{THIRD}/tank.html").read_text()
    assert {entry.who for entry in entries(book)} == {"Zoë"}
    assert all(url.startswith(server.url) for url in asked)


@pytest.mark.slow
def test_the_second_of_two_markers_is_told_and_keeps_their_words(browser, server, book):
    one, two = browser.new_page(), browser.new_page()
    for page in (one, two):
        page.goto(server.url + address(FIRST))
    one.keyboard.press("f")
    one.wait_for_selector("#saved:text('✓ Saved')")
    two.keyboard.type("0cMy view.")
    two.keyboard.press("Control+Enter")
    two.wait_for_selector("#trouble:text('changed this while you had it open')")
    assert two.input_value("#comment") == "My view."
    assert grade_of(book, FIRST).written_score == 2


@pytest.mark.slow
def test_deciding_and_overriding_in_the_browser(browser, server, book):
    mark(book, FIRST, [0])
    hand_in(book, FIRST, make_result(answer="Reworded."))
    hand_in_unreadable(book, FIRST)
    page = browser.new_page()
    page.goto(server.url)
    page.click(".alert a")
    page.click(".alert button:text('Dismiss')")
    page.wait_for_selector(".alert", state="detached")
    page.wait_for_load_state()
    page.click("text=Override this question")
    page.fill("td [name=text]", "Copied from the handout")
    page.fill("td [name=points]", "3")
    page.keyboard.press("Enter")
    page.wait_for_selector("text=3 / 8")
    page.goto(server.url + address(FIRST))
    page.keyboard.press("y")
    page.wait_for_selector("#score:text-is('1')")
    assert (grade_of(book, FIRST).total, grade_of(book, FIRST, None)) == (4, None)


@pytest.mark.slow
def test_settling_holds_in_the_browser(browser, server, book):
    hand_in(book, FIRST, make_result(answer="From elsewhere."), source="elsewhere", file="other.ipynb")
    for student in (SECOND, THIRD):
        hand_in(book, student, make_result(answer="Late."), late=True, file="late.ipynb")
    page = browser.new_page()
    page.goto(server.url)

    def settle(student, button, time=None):
        hold = page.locator(".hold", has_text=student)
        if time:
            hold.locator("input").fill(time)
        with page.expect_navigation():
            hold.get_by_role("button", name=button, exact=True).click()

    assert "8 of 8 automatic points if on time, less 10% a day" in page.inner_text("#holds")
    settle(FIRST, "Accept")
    settle(SECOND, "Accept", "2027-03-14T12:00")
    settle(THIRD, "Accept as on time")
    assert page.locator("#holds").count() == 0
    assert [causes(book, student) for student in STUDENTS] == [[], [], []]
    counting = [(grade_of(book, each).attempt.file, grade_of(book, each).late_percent) for each in STUDENTS]
    assert counting == [("other.ipynb", 0), ("late.ipynb", 20), ("late.ipynb", 0)]
