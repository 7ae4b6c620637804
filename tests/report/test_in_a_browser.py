"""The pages on a phone, on paper, and inside a notebook."""

import json
import shutil

import pytest

from autograder.gradebook import open_gradebook
from autograder.platforms.feedback_files import as_notebook
from autograder.records import CellProblem
from autograder.report import publish
from tests.gradebook.classroom import NEW_YORK, check, hand_in, make_course, make_result, mark

pytestmark = pytest.mark.slow

LONG = "W" * 90
FORMULA = " + ".join(f"x_{{{n}}}^2" for n in range(40))
TABLE = f"{'| heading ' * 14}|\n{'|---' * 14}|\n{'| 1234567 ' * 14}|"
COMMENT = "x**2 + y**2, not `x`\n- 1 for units\n  <b>$a$ and $b$"
FEEDBACK = "feedback/s0/tank.html"
PAGES = (FEEDBACK, "feedback/s0/hw.grade.html", "report.html")
# As Jupyter does, it colours code and tables by its own theme.
HOST = """<!doctype html><style>
body { color: INK; background: PAPER; }
.output :is(pre, code, table, h1, tbody tr) { color: INK; background: PAPER; }
</style><p id="host">Jupyter's own</p><div class="output">OUTPUT</div>"""
LEAST_CONTRAST = """() => {
  const light = colour => {
    const [r, g, b] = colour.match(/[\\d.]+/g).map(part => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = element => {
    const colour = element ? getComputedStyle(element).backgroundColor : "rgb(255, 255, 255)";
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("p, h1, h2, td, pre, code, span")].map(element => {
    const ratio = light(getComputedStyle(element).color) / light(behind(element));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    mistake = check("wrong", name=LONG, problem=f"`{LONG}` is off.", hint=LONG, recognised=True)
    error = CellProblem(cell=1, kind="error", message=LONG, source_line=LONG)
    result = make_result(answer=f"$${FORMULA}$$\n\nSo ${FORMULA}$.\n\n{TABLE}", problems=(error,))
    right = result.questions[0].model_copy(update={"cells": (1,), "own_values": {"flow": "1234.5"}})
    wrong = right.model_copy(update={"name": "q2", "checks": (mistake,), "own_values": {"rate": LONG}})
    result = result.model_copy(update={"questions": (right, wrong)})
    with open_gradebook(folder / "out", make_course(folder / "course", NEW_YORK), create=True) as book:
        for student in (LONG, *(f"s{number}" for number in range(14))):
            hand_in(book, student, result, file=LONG, time="2027-03-14 12:00")
        mark(book, "s0", [0], comment=COMMENT)
        publish(book)
    return folder / "out"


@pytest.fixture(scope="module")
def page():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("There is no chromium.")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def show(page, file, width, media="screen", scheme="light"):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(media=media, color_scheme=scheme)
    page.goto(file.as_uri())


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(("width", "media"), [(320, "screen"), (700, "print")])
def test_nothing_is_wider_than_a_phone_or_the_paper(page, out, name, width, media):
    show(page, out / name, width, media, "dark")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(LEAST_CONTRAST) > 4.5


@pytest.mark.parametrize(("name", "folded"), [(FEEDBACK, "flow = 1234.5"), ("report.html", "s13")])
def test_what_is_folded_opens_and_is_printed(page, out, name, folded):
    show(page, out / name, 700)
    first = page.locator(".folded").first
    assert not first.is_visible()
    page.locator("summary").first.click()
    assert folded in first.inner_text()
    assert first.is_visible()
    show(page, out / name, 700, "print")
    assert all(each.is_visible() for each in page.locator(".folded").all())


def test_a_markers_comment_is_shown_as_typed(page, out):
    show(page, out / FEEDBACK, 700)
    assert page.locator(".as-typed").inner_text() == COMMENT


@pytest.mark.parametrize(
    ("system", "ink", "paper"), [("dark", "black", "white"), ("light", "white", "black")]
)
def test_a_feedback_notebook_is_legible_where_the_themes_differ(page, out, system, ink, paper):
    notebook = json.loads(as_notebook({name: (out / name).read_bytes() for name in PAGES[:2]}))
    output = notebook["cells"][0]["outputs"][0]["data"]["text/html"]
    host = out.parent / "host.html"
    host.write_text(HOST.replace("INK", ink).replace("PAPER", paper).replace("OUTPUT", output))
    show(page, host, 700, scheme=system)
    assert page.evaluate(LEAST_CONTRAST) > 4.5
    assert page.evaluate("getComputedStyle(document.body).margin") == "8px"
