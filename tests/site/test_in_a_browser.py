"""A homework from invitation to export: the real commands, two students and two markers, in Chromium."""

import csv
import io
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from autograder.course.kit import build_kits
from autograder.files import write_files
from autograder.release.drafts import draft_exercise
from autograder.release.handouts import Released, assignment_zips, handout_files
from tests.site.course import notebook, site_course, write_roster
from tests.support import DIMRED, rows, run_in_process

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=window.ran=1><script>window.ran=1</script>"
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "timezone_id": "Asia/Tokyo"}
THRIFTY = ["--disable-gpu", "--disable-site-isolation-trials", "--disable-smooth-scrolling"]
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def release_unproved(course, slug):
    """The zip that `dimred release` writes, without the seconds that its proof takes."""
    draft = draft_exercise(course, build_kits(course, [slug])[slug])
    released = Released(draft.kit, handout_files(course, draft.kit, draft.handout), draft.solution, None)
    write_files(course.root / "assignments", assignment_zips(course, {slug: released}))


@contextmanager
def served(folder, course, log):
    command = [DIMRED, "serve", folder, "--port", "0", "--jobs", "1", "--course", course.root]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
        assert server.wait(120) == 0


@pytest.fixture
def open_link():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=120_000)
    errors = []
    with playwright.sync_playwright() as driver, ExitStack() as stack:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=THRIFTY)

        def open_page(link, **device):
            context = stack.enter_context(browser.new_context(**device))
            context.set_default_timeout(120_000)
            context.on("weberror", lambda error: errors.append(error.error))
            page = context.new_page()
            page.on("filechooser", lambda _: None)  # Listening takes a moment to begin.
            page.goto(link)
            expect(page.get_by_role("button", name="Sign out")).to_be_visible()
            assert "#" not in page.url
            return page

        yield open_page
    assert not errors


def look(page, name):
    """Every page fits its screen, and holds no element that a student wrote."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert not page.locator("img[src=x], main script").count() and not page.evaluate("window.ran"), name
    if folder := os.environ.get("DIMRED_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab does not reach {target}")


def follow(page, target):
    """By the keyboard."""
    tab_to(page, target)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def click(page, target):
    with page.expect_navigation():
        target.click()


def test_a_homework_from_invitation_to_export(tmp_path, open_link):
    course = site_course(tmp_path / "course")
    release_unproved(course, "averages")
    out = tmp_path / "out"
    roster = write_roster(tmp_path / "roster.csv", "Ana Núñez", "Ben Bell", "Cy Cole")
    links = {}
    for who in (["--roster", roster], ["--staff", "Mo Marker"], ["--staff", "Ida Okafor", "--instructor"]):
        table = run_in_process("invite", out, *who, "--course", course.root)
        links |= {row["name"].split()[0]: row["link"] for row in csv.DictReader(io.StringIO(table))}

    with (tmp_path / "log").open("w") as log, served(out, course, log) as address:
        links = {name: link.replace("http://127.0.0.1:8000", address) for name, link in links.items()}
        ana, ben = open_link(links["Ana"]), open_link(links["Ben"], **PHONE)
        ana_mends_her_notebook_by_keyboard(ana, course)
        ben_drops_markup_on_a_phone(ben, course)
        mo, ida = open_link(links["Mo"], color_scheme="dark"), open_link(links["Ida"])
        two_markers_mark(mo, ida)
        ida_extends_and_returns(ida)
        ben_asks_for_a_second_look(ben, mo)
        ana.goto(address)
        expect(ana.get_by_text("Returned: 17 / 17")).to_be_visible()
        look(ana, "home-returned")
        exported = ida_exports(ida, roster)
        follow(ana, ana.get_by_role("button", name="Sign out"))
        look(ana, "signed-out")

    # Cy has handed in nothing, but still has time.
    assert [list(row.values())[-1] for row in rows(exported)] == ["17", "13", ""]
    assert {row["name"]: row["total"] for row in rows(out / "grades.csv")} == {
        "Ana Núñez": "17",
        "Ben Bell": "13",
    }
    history = run_in_process("history", out, "--course", course.root)
    assert "Mo Marker  for" in history and "Ida Okafor  for everyone: Returned" in history
    logged = (tmp_path / "log").read_text()
    assert "Traceback" not in logged and not any(link.partition("#")[2] in logged for link in links.values())


def ana_mends_her_notebook_by_keyboard(page, course):
    def hand_in(content):
        tab_to(page, page.locator("#file"))
        with page.expect_file_chooser() as chooser:
            page.keyboard.press("Space")
        chooser.value.set_files({"name": "averages.ipynb", "mimeType": "text/plain", "buffer": content})
        follow(page, page.get_by_role("button", name="Hand in", exact=True))
        expect(page.get_by_text("is safely stored")).to_be_visible()

    look(page, "home")
    follow(page, page.get_by_role("link", name="Homework 1"))
    tab_to(page, page.get_by_role("link", name="Download the handout"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.path().read_bytes() == (course.root / "assignments/hw1.zip").read_bytes()
    hand_in(notebook(course, "averages", ran=True, largest="largest = peak_flow"))
    look(page, "waiting")
    expect(page.get_by_text("It ran for you, and fails here")).to_be_visible()
    expect(page.get_by_alt_text("Your figure fig_flows")).to_be_visible()
    look(page, "failed")
    hand_in(notebook(course, "averages", written="Every reading is in the sum."))
    expect(page.get_by_text("Every cell ran")).to_be_visible()
    follow(page, page.get_by_role("link", name="All your attempts"))
    expect(page.locator(".fate")).to_have_text(["Counts", "Replaced by later work"])
    look(page, "attempts")


def ben_drops_markup_on_a_phone(page, course):
    expect(page.locator("time").first).to_have_text("Fri, Mar 13, 2099, 12:59 PM GMT+9")
    expect(page.get_by_text("Slip days: 2 of 2 left")).to_be_visible()
    look(page, "phone-home")
    median = f"# {MARKUP}\nmean = np.median\nraise ValueError({MARKUP!r})"
    content = notebook(course, "averages", written=f"It is large. {MARKUP}", mean=median)
    page.evaluate(DROP, ["<img src=x onerror=window.ran=1>.ipynb", content.decode()])
    expect(page.get_by_text("1 cell failed")).to_be_visible()
    assert "median." not in page.content()
    look(page, "phone-result")


def two_markers_mark(*pages):
    for page in pages:
        page.reload()
        click(page, page.get_by_role("link", name="Mark", exact=True))
    names = [page.locator("#student").inner_text() for page in pages]
    assert sorted(names) == ["Ana Núñez", "Ben Bell"]
    for page, name in zip(pages, names):
        page.wait_for_load_state()
        page.keyboard.press("1" if name == "Ana Núñez" else "0")
        expect(page.locator("#score")).to_have_text("2" if name == "Ana Núñez" else "0")
        look(page, f"marking-{name[:3]}")
        click(page, page.locator("#student"))
        look(page, f"staff-student-{name[:3]}")


def ida_extends_and_returns(page):
    click(page, page.get_by_role("link", name="Assignments"))
    look(page, "staff-assignments")
    click(page, page.get_by_role("link", name="Homework 1"))
    expect(page.locator("#absent li")).to_have_text(["Cy Cole"])
    page.get_by_label("Student").select_option(label="Cy Cole (cy@example.edu)")
    page.get_by_label("until").fill("2099-03-20T12:00")
    click(page, page.get_by_role("button", name="Extend"))
    expect(page.locator("#extensions")).to_contain_text("20 Mar 2099, 12:00")
    page.get_by_text("Return it", exact=True).click()
    look(page, "staff-assignment")
    click(page, page.get_by_role("button", name="Return it to the whole class"))
    expect(page.locator("#return h2")).to_have_text("Returned")


def ben_asks_for_a_second_look(page, marker):
    click(page, page.get_by_role("link", name="All your attempts"))
    follow(page, page.get_by_role("link", name="Read your feedback"))
    expect(page.get_by_text("It returns the median.")).to_be_visible()
    look(page, "phone-feedback")
    follow(page, page.get_by_role("link", name="Back to the homework"))
    tab_to(page, page.get_by_text("Ask for a second look"))
    for key in ("Enter", "Tab", "End", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(f"Is size not enough? {MARKUP}")
    follow(page, page.get_by_role("button", name="Ask"))
    click(marker, marker.get_by_role("link", name="Second looks"))
    expect(marker.locator(".second-look")).to_contain_text(f"Is size not enough? {MARKUP}")
    marker.get_by_label("Your answer").fill("It does not say why.")
    look(marker, "staff-second-looks")
    click(marker, marker.get_by_role("button", name="Answer"))
    for path in ("", "report.html"):
        marker.goto(f"{marker.url.partition('/staff/')[0]}/staff/{path}")
        look(marker, f"staff-{path.partition('.')[0] or 'home'}")
    page.reload()
    expect(page.get_by_text("Mo Marker answered")).to_be_visible()
    look(page, "phone-returned")


def ida_exports(page, roster):
    page.locator("[name=roster]").set_input_files(roster)
    click(page, page.get_by_role("button", name="Export", exact=True))
    look(page, "staff-exported")
    with page.expect_download() as download:
        page.get_by_role("link", name="roster-grades.csv").click()
    download.value.save_as(roster.with_name("filled.csv"))
    return roster.with_name("filled.csv")
