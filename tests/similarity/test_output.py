"""The table and the page."""

import shutil
import threading

import pytest
from werkzeug.serving import make_server

from autograder.review import create_app
from autograder.similarity import page as page_module
from tests.support import default_course, rows

HOSTILE = "</pre><script>document.title = 'run'</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"


def test_the_table_has_each_flagged_pair_once_strongest_first(room, sheet):
    prose_only = [*sheet.writers[9][:-1], sheet.writers[0][-1]]
    room.hand_in(room.honest() | {"ada": prose_only, "bo": sheet.writers[5]})
    room.flagged()
    table = rows(room.out / "similarity.csv")
    assert list(table[0]) == ["exercise", "student", "other", "score", "evidence"]
    assert [(row["student"], row["other"]) for row in table] == [("bo", "s5"), ("ada", "s0")]
    assert 1 > float(table[0]["score"]) > float(table[1]["score"]) >= 0.5


def test_names_stay_text_in_a_spreadsheet(room, sheet):
    room.hand_in({"=1+1": sheet.writers[9], '@Núñez, "Bo"': sheet.writers[9]})
    assert list(room.flagged()) == [("'=1+1", '\'@Núñez, "Bo"')]


def test_unreadable_files_and_broken_code_stop_nothing(room, sheet):
    junk = [
        "def f(:\n\t'''never closed",
        "%%time\n!ls )))",
        "x = 1e999 + 0x_ + 1__ + ٣ + '\\",
        "\0" + "(" * 9999,
    ]
    broken = [f"{cell}\n{junk[number % len(junk)]}" for number, cell in enumerate(sheet.writers[9])]
    room.hand_in({"ada": sheet.writers[9], "bo": broken})
    room.take_in({"cy/hw.ipynb": b"{", "di/hw.ipynb": b"", "ed/hw.pdf": b"%PDF-1.4"})
    assert list(room.flagged()) == [("ada", "bo")]


def test_a_class_without_a_notebook_gets_an_empty_table(room):
    room.take_in({"cy/hw.ipynb": b"{", "di/hw.ipynb": b""})
    assert room.flagged() == {}
    assert "No notebook has been handed in yet." in room.page()


def test_a_leaked_solution_does_not_crowd_classmates_off_the_page(room, sheet, monkeypatch):
    monkeypatch.setattr(page_module, "MOST_PAIRS", 2)
    leak = {f"c{number}": sheet.solution for number in range(5)}
    room.hand_in(room.honest() | leak | {"ada": [*sheet.writers[9][:-1], sheet.writers[0][-1]]})
    assert len(room.flagged()) == 6
    assert "<bdi>ada</bdi> and <bdi>s0</bdi>" in room.page()
    assert "has 3 more" in room.page()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_review_leads_to_each_pair_side_by_side(room, sheet):
    playwright = pytest.importorskip("playwright.sync_api")
    answers = [*sheet.writers[9][:-1], f"{sheet.writers[9][-1]} {HOSTILE} {'x' * 300}"]
    room.hand_in(room.honest() | {"<b>ada": answers, "bo": answers})
    room.flagged()
    server = make_server("127.0.0.1", 0, create_app(room.out, default_course(), "token"), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        with playwright.sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/token/")
            page.get_by_role("link", name="Similar work").click()
            page.get_by_role("link", name="<b>ada and bo").click()
            left, right = (side.bounding_box() for side in page.locator(":target .sides > div").all()[:2])
            assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
            assert page.locator(":target pre.code mark").count() > 0
            assert page.inner_text("body").count(HOSTILE) == 2
            assert page.locator("script, img").count() == 0
            assert "no verdict" in page.inner_text("body")
            page.set_viewport_size({"width": 375, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
    finally:
        server.shutdown()
