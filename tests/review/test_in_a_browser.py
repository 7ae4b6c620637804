"""Marking as markers do it, in Chromium. Each `visit` is another browser, with cookies of its own."""

import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
from werkzeug.serving import make_server

from autograder.gradebook import decide
from autograder.gradebook.history import Subject, entries
from autograder.review import create_app
from autograder.review.aliases import alias
from tests.gradebook.classroom import causes, grade_of, hand_in, hand_in_unreadable, make_result, mark
from tests.review.answers import FIRST, SECOND, STUDENTS, THIRD, address

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.slow
AS_TYPED = "- 1 for units: x**2 + y**2 <b>'&\""


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=20_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def serving(app, port=0):
    server = make_server("127.0.0.1", port, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        thread.join()


@pytest.fixture
def server(app):
    with serving(app) as running:
        running.url = f"http://127.0.0.1:{running.server_port}/token/"
        yield running


@pytest.fixture
def visit(browser, server):
    errors = []
    with ExitStack() as browsers:

        def open_page(path="", name=None):
            context = browsers.enter_context(browser.new_context())
            context.on("weberror", lambda error: errors.append(error.error))
            if name:
                context.add_cookies([{"name": "marker", "value": name, "domain": "127.0.0.1", "path": "/"}])
            page = context.new_page()
            page.goto(server.url + path)
            return page

        yield open_page
    assert not errors


def press(page, key, then):
    with page.expect_navigation(url=f"**/{then}"):
        page.keyboard.press(key)


def click_and_reload(page, selector):
    with page.expect_navigation():
        page.click(selector)


def type_and_see(page, keys, score):
    page.keyboard.type(keys)
    expect(page.locator("#saved")).to_have_text("✓ Saved")
    expect(page.locator("#score")).to_have_text(score)


def look_again(page):
    """A page asks the server for news every few seconds, and when its window comes to the front."""
    page.evaluate("dispatchEvent(new Event('focus'))")


def written(book, student):
    return grade_of(book, student).written[0]


def test_marking_a_class_by_keyboard(visit, server, book):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.fill("#marker", "Zoë")
    page.keyboard.press("Escape")
    press(page, "Enter", address(FIRST))
    assert page.inner_text("#answer strong") == "Bold"
    assert page.locator("#answer math mfrac").count() == 1
    assert "<script>" in page.inner_text("#answer")
    assert page.locator("#answer :is(script, img, [href^=javascript])").count() == 0
    assert page.evaluate("window.ran") is None
    page.keyboard.type(f"1c{AS_TYPED}")
    press(page, "Control+Enter", address(SECOND))
    assert AS_TYPED in page.inner_text("#previous")
    assert written(book, SECOND).score is None
    type_and_see(page, "r", "1")
    assert written(book, SECOND).mark.comment == AS_TYPED
    type_and_see(page, "2", "2")
    press(page, "Enter", address(THIRD))
    page.keyboard.press("a")
    page.keyboard.press("Escape")
    page.keyboard.type("aFig. 2 of 10")
    press(page, "Enter", address(THIRD))
    assert written(book, THIRD).mark is None
    page.keyboard.type("cMy own.")
    page.keyboard.press("Escape")
    type_and_see(page, "r", "2")
    type_and_see(page, "03", "0")
    press(page, "ArrowLeft", address(SECOND))
    assert [written(book, student).score for student in STUDENTS] == [1, 2, 0]
    third = written(book, THIRD).mark
    assert ([item.text for item in third.items.values()], third.comment) == (["Fig. 2 of 10"], "My own.")
    click_and_reload(page, "#student")
    assert page.inner_text(".comment") == AS_TYPED
    assert AS_TYPED in page.inner_text("#history")
    click_and_reload(page, "text=Feedback page")
    assert "for units" in page.inner_text("main")
    assert {entry.who for entry in entries(book)} == {"Zoë"}
    assert all(url.startswith(server.url) for url in asked)


def test_points_and_deductions_by_keyboard(visit, book):
    decide.edit_rubric(book, "tank", "why", "sign", "Wrong sign", -0.5)
    mark(book, FIRST, points=2)
    page = visit(address(FIRST))
    type_and_see(page, "p0", "0")
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("Not saved. Points:")
    page.keyboard.press("Escape")
    type_and_see(page, "f3", "1.5")
    page.reload()
    type_and_see(page, "3", "2")
    type_and_see(page, "31", "0.5")


def test_keys_pressed_while_the_next_answer_loads_change_nothing(visit, book):
    page, held = visit(address(FIRST)), []
    # The browser's own loop presses them, as Playwright would wait for the navigation.
    page.evaluate(
        """addEventListener("beforeunload", () => {
            for (const key of ["0", "1"])
                document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
            sessionStorage.after = document.querySelector("#points").value;
        })"""
    )
    page.route(f"**/{address(FIRST)}", lambda route: held.append(route), times=1)
    with page.expect_request(f"**/{address(FIRST)}"):
        page.keyboard.press("f")
    page.keyboard.press("Enter")
    page.keyboard.type("01")
    with page.expect_navigation(url=f"**/{address(SECOND)}"):
        held[0].continue_()
    assert page.evaluate("sessionStorage.after") == "2"
    assert [(entry.student, written(book, FIRST).score) for entry in entries(book)] == [(FIRST, 2)]


def test_a_change_to_an_item_says_first_what_it_will_do(visit, book):
    decide.edit_rubric(book, "tank", "why", "note", "No units", 0)
    mark(book, FIRST, [2])
    mark(book, SECOND, [0, 2])
    page = visit(address(SECOND))
    item = ".item:has([value=note])"
    page.click(f"{item} summary")
    page.fill(f"{item} [type=number]", "-0.5")
    page.keyboard.press("Enter")
    expect(page.locator(".effects p")).to_have_text(
        ["1 answer with this item will go from 1 to 0.5.", "1 answer with this item will stay unmarked."]
    )
    assert written(book, SECOND).score == 1
    click_and_reload(page, "text=Yes, do it")
    assert [written(book, student).score for student in STUDENTS] == [None, 0.5, None]
    page.click(f"{item} summary")
    page.click(f"{item} >> text=Remove for everyone")
    expect(page.locator(".effects")).to_contain_text("go from 0.5 to 1")
    click_and_reload(page, "text=Yes, do it")
    assert (page.locator(item).count(), page.inner_text("#score")) == (0, "1")
    page.click("text=Removed items")
    page.click("text=Put back")
    click_and_reload(page, "text=Yes, do it")
    assert page.inner_text("#score") == "0.5"


def test_two_markers_get_their_own_answers_and_lose_no_words(visit, server, book):
    one = visit("next/tank/why", "Ann")
    two = visit("next/tank/why", "Bo")
    assert (one.url, two.url) == (server.url + address(FIRST), server.url + address(THIRD))
    two.keyboard.press("f")
    press(two, "Enter", address(SECOND))
    two.keyboard.press("f")
    press(two, "Enter", "token/")
    assert two.inner_text(".open") == "Ann has an answer open."
    click_and_reload(two, ".open a")
    assert two.inner_text("#here") == "This answer is also open with: Ann."
    look_again(one)
    expect(one.locator("#here")).to_have_text("This answer is also open with: Bo.")

    type_and_see(one, "1cAnn's view.", "1")
    two.keyboard.type("0cBo's")
    two.keyboard.press("Control+Enter")
    expect(two.locator("#conflict")).to_contain_text("Ann marked this while you had it open: 1 / 2.")
    expect(two.locator("#comment")).to_be_focused()
    two.keyboard.type(" view.")
    two.keyboard.press("Escape")
    assert written(book, FIRST).mark.comment == "Ann's view."
    type_and_see(two, "t", "1")
    assert written(book, FIRST).mark.comment == "Ann's view.\nBo's view."

    one.keyboard.press("Escape")
    one.keyboard.press("f")
    expect(one.locator("#their-comment")).to_contain_text("Bo's view.")
    type_and_see(one, "m", "2")
    press(one, "Enter", "token/")
    assert [entry.who for entry in entries(book, FIRST)][-2:] == ["Bo", "Ann"]


def test_typed_text_outlasts_a_changed_answer(visit, book):
    mark(book, FIRST, [0])
    page = visit(address(FIRST))
    hand_in(book, FIRST, make_result(answer="Reworded."))
    page.keyboard.type("aHalf an item")
    page.keyboard.press("Escape")
    page.keyboard.type("fcKeep me.")
    expect(page.locator("#trouble")).to_contain_text("changed this answer")
    click_and_reload(page, "#reload")
    assert (page.inner_text("#changes ins"), page.input_value("#comment")) == ("Reworded.", "Keep me.")
    assert page.input_value("#add [name=text]") == "Half an item"
    assert written(book, FIRST).score is None
    type_and_see(page, "y", "1")
    assert written(book, FIRST).mark.comment == "Keep me."


@pytest.mark.parametrize("same_port", [True, False])
def test_a_page_left_open_across_a_restart_says_so_and_hands_over_its_text(visit, server, book, same_port):
    page = visit(address(FIRST))
    server.shutdown()
    server.server_close()
    with serving(create_app(book.folder, book.course, "new"), server.server_port * same_port) as again:
        page.keyboard.type("1cTyped meanwhile.")
        page.keyboard.press("Control+Enter")
        expect(page.locator("#restarted" if same_port else "#stopped")).to_be_visible()
        expect(page.locator("#comment")).to_be_focused()
        page.fill("#address", f"http://127.0.0.1:{again.server_port}/new/")
        with page.context.expect_page() as opened:
            page.keyboard.press("Enter")
        expect(opened.value.locator("#restored")).to_be_visible()
        type_and_see(opened.value, "y", "1")
    assert written(book, FIRST).mark.comment == "Typed meanwhile."


def test_a_students_page_totals_overrides_and_undoes(visit, book):
    hand_in(book, "dee", time="2027-03-13 12:00")
    mark(book, "dee", [0, 1])
    page = visit(f"student/{alias('dee')}")

    def totals():
        return page.inner_text("#tank .total"), page.inner_text("#totals .number")

    assert totals() == ("9 / 10", "9 / 20")
    page.click("text=Override this question")
    page.keyboard.type("Copied from the handout")
    page.keyboard.press("Tab")
    page.keyboard.type("3")
    press(page, "Enter", alias("dee"))
    assert totals() == ("4.5 / 10", "4.5 / 20")
    click_and_reload(page, ".overridden button")
    assert totals() == ("9 / 10", "9 / 20")

    decide.override(book, Subject("dee", "tank"), 6, "Read by eye")
    hand_in(book, "dee", make_result(answer="Again."), time="2027-03-13 13:00")
    page.reload()
    assert "Read by eye" in page.inner_text(".lapsed")
    assert totals() == ("7.2 / 10 so far", "7.2 / 20 so far")
    page.click("text=Set this file aside")
    page.keyboard.type("A slip")
    press(page, "Enter", alias("dee"))
    assert (totals()[0], page.locator(".lapsed").count()) == ("7.2 / 10", 0)
    click_and_reload(page, "#set-aside button")
    click_and_reload(page, "text=Apply it to this notebook")
    assert (totals()[0], page.locator(".lapsed").count()) == ("5.4 / 10 so far", 0)


def test_an_unreadable_file_is_dismissed_from_the_students_page(visit, book):
    hand_in_unreadable(book, FIRST)
    page = visit()
    click_and_reload(page, ".alert a")
    click_and_reload(page, ".alert button:text('Dismiss')")
    assert (page.locator(".alert").count(), grade_of(book, FIRST, None)) == (0, None)


def test_settling_holds_in_the_browser(visit, book):
    hand_in(book, FIRST, make_result(answer="From elsewhere."), source="elsewhere", file="other.ipynb")
    for student in (SECOND, THIRD):
        hand_in(book, student, make_result(answer="Late."), late=True, file="late.ipynb")
    page = visit()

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
