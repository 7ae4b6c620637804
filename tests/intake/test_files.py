"""Notebooks and archives, well formed and not."""

import io
import json
import stat
import tracemalloc
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.exercise import stamp
from autograder.course.master import read_master
from autograder.files import zip_files
from autograder.intake import archives, entries, notebooks
from autograder.intake.exercises import Recognised, recognise
from tests.intake.samples import COURSE, document, read, read_class, rows, work
from tests.support import code_cell, default_course

fuzz = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def archive(*members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as file:
        for name, content in members:
            file.writestr(name, content)
    return buffer.getvalue()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def nested(depth):
    return zip_files({"hw.ipynb": work(by="ada")} if depth == 1 else {"inner.zip": nested(depth - 1)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_however_a_notebook_is_saved_its_cells_are_the_same(encoding):
    cells = [
        {"cell_type": "code", "source": ["σ = 1\r\n", "# 🎉"], "id": "a", "outputs": [{"text": "x"}]},
        {"cell_type": "markdown", "source": "one\rtwo", "id": "a", "metadata": None},
        {"cell_type": ["odd"], "source": None},
        7,
    ]
    data = json.dumps({"cells": cells, "metadata": []}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    parsed = notebooks.parse_notebook(data.encode(encoding)).cells
    assert [(c.kind, c.source) for c in parsed] == [
        ("code", "σ = 1\n# 🎉"),
        ("markdown", "one\ntwo"),
        ("raw", ""),
    ]


AREAS, SUMS = stamp("maths", "areas"), stamp("maths", "big-sums")
FROM_SUMS = {"course": "maths", "exercise": "big-sums"}


@pytest.mark.parametrize(
    ("content", "name", "exercise", "others"),
    [
        (document("x = 1", SUMS), "areas", "big-sums", ()),
        (document(dimred=FROM_SUMS), "areas", "big-sums", ()),
        (document(AREAS, dimred={"course": "old", "exercise": "big-sums"}), "hw", "areas", ()),
        (document(AREAS, "total = 1", "mean = 2", "figure = 3"), "big-sums", "areas", ()),
        (document(stamp("old", "areas"), AREAS, "'\ud83d'"), "hw", "areas", ()),
        (document(AREAS, SUMS, dimred=FROM_SUMS), "areas", "big-sums", ("areas",)),
        (document(SUMS, AREAS), "areas", "areas", ("big-sums",)),
        (document(AREAS, SUMS), "hw", None, ("areas", "big-sums")),
        (document("def total(x): pass", "figure, ax = 1, 2"), "hw", "big-sums", ()),
        (document("circle = 1; square = 1; total = 1; mean = 1"), "Areas (2)", "areas", ()),
        (document("total = 1; mean = 1"), "areas", "big-sums", ()),
        (document("circle = 1; square = 1; total = 1; mean = 1"), "hw", None, ("areas", "big-sums")),
    ],
)
def test_the_stamp_says_which_exercise_and_only_without_one_anything_else(content, name, exercise, others):
    assert recognise(notebooks.parse_notebook(content), (name,), COURSE) == Recognised(exercise, others)


def test_names_that_fit_two_exercises_equally_are_not_guessed_at(tmp_path):
    twins = replace(COURSE, exercises=dict.fromkeys(("one", "two"), COURSE.exercises["areas"]))
    (tmp_path / "ada.ipynb").write_bytes(document("circle = 1; square = 1"))
    assert [file.state for file in read(tmp_path, course=twins)] == [("which-exercise",)] * 2


@pytest.mark.slow
def test_no_solution_of_the_course_is_taken_for_another_exercise():
    course = default_course()
    for slug in course.exercises:
        cells = [
            code_cell(cell.source) for cell in read_master(course.folder(slug)).cells if cell.kind == "code"
        ]
        code = notebooks.parse_notebook(json.dumps({"cells": cells}).encode())
        assert recognise(code, ("hw",), course) == Recognised(slug)


BAD = {
    "empty-file": [b"", b"\xef\xbb\xbf \n"],
    "broken-json": [work()[:40], b'{"cells":' + b"[" * 100_000],
    "not-a-notebook": [b"%PDF-1.7\xff", b"<!DOCTYPE html>", b"[]", b'{"cells": 1}', zip_files({"a": b""})],
    "unknown-exercise": [document("print(1)"), document(stamp("maths", "dropped"))],
    "other-course": [work(course="physics"), document(dimred={"course": "physics", "exercise": "x"})],
    "too-large": [document(*[""] * 5001), document("x" * (2**21 + 1)), b'{"a": [' + b"[]," * 3_000_000],
}


@pytest.mark.parametrize("status", BAD)
def test_a_file_that_is_no_notebook_says_why(tmp_path, status):
    found = read_class(tmp_path, {f"{i}/Areas (2).ipynb": content for i, content in enumerate(BAD[status])})
    assert [(s.exercise, s.status, s.notebook) for s in found] == [("areas", status, None)] * len(BAD[status])
    assert all(submission.refusal.detail.endswith(".") for submission in found)


REFUSED = {
    "parent": archive(("hw.ipynb", work()), ("../x", b"")),
    "hidden parent": archive(("hw.ipynb", work()), ("a\\..\\..\\.x", b"")),
    "absolute": archive(("/hw.ipynb", work())),
    "drive": archive(("C:\\hw.ipynb", work())),
    "link up": archive(("hw.ipynb", work()), (link("a/b"), "../../bo")),
    "absolute link": archive((link("hw.ipynb"), "/marker")),
    "count": archive(("hw.ipynb", work()), *((f".git/{index}", b"") for index in range(5000))),
    "size": archive(("hw.ipynb", work()), ("data", bytes(3 * 2**20))),
    "nested size": archive(("a.zip", archive(("x", bytes(2**20)))), ("y", bytes(2**20))),
    "depth": nested(4),
    "deep folders": archive(("areas/" * 5000 + "hw.ipynb", work())),
    "unbounded method": archive(("hw.ipynb", work()), compression=zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_archive_is_refused_alone(tmp_path, monkeypatch, case):
    monkeypatch.setattr(archives, "MAX_UNPACKED_MB", 2)
    files = {"ada.zip": nested(3), "bo.zip": archive(("a.ipynb", work(by="bo")), (link("a/b"), "../a.ipynb"))}
    found = read_class(tmp_path, files | {"eve.zip": REFUSED[case]})
    assert rows(found) == [("ada", "areas", "ada"), ("bo", "areas", "bo"), ("eve", "", "archive-refused")]
    assert rows(read(tmp_path / "eve.zip")) == [("eve", "", "archive-refused")]


def test_a_bad_path_in_a_zipped_class_refuses_its_owner_alone(tmp_path):
    members = [(f"{name}/hw.ipynb", work(by=name)) for name in ("ada", "eve")]
    (tmp_path / "all.zip").write_bytes(archive(*members, ("eve/../ada/a.ipynb", work())))
    assert rows(read(tmp_path / "all.zip")) == [("ada", "areas", "ada"), ("eve", "", "archive-refused")]


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "ada.ipynb").open("wb") as file:
        file.truncate(entries.MAX_FILE_MB * 2**20 + 1)
    assert rows(read(tmp_path)) == [("ada", "", "too-large")]


def test_commas_in_printed_output_are_not_values(monkeypatch):
    monkeypatch.setattr(notebooks, "MAX_VALUES", 100)
    assert notebooks.parse_notebook(document('"[1, 2]\\" {' * 500)).cells


def test_memory_does_not_grow_with_the_class(tmp_path):
    heavy = work()[:-1] + b', "outputs": "' + b"x" * 2**20 + b'"}'
    files = {f"{index}/hw.ipynb": heavy for index in range(20)} | {
        f"0/{i}.ipynb": heavy[:-1] for i in range(20)
    }
    read_class(tmp_path, files)
    tracemalloc.start()
    found = read(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(found) == 20 and peak < 8 * 2**20


def assert_only_eve_is_affected(folder, name, content):
    found = read_class(folder, {"ada.ipynb": work(by="ada"), name: content})
    assert rows(found[:1]) == [("ada", "areas", "ada")]
    assert {submission.student for submission in found[1:]} == {"eve"}
    for submission in found:
        assert bool(submission.refusal) == (submission.notebook is None)


KEYS = st.sampled_from(["cells", "cell_type", "source", "metadata", "dimred", "course", "exercise"])
WORDS = st.sampled_from(["code", "maths", "areas", stamp("maths", "areas"), "\udc00", "\0"]) | st.text()
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda values: st.lists(values, max_size=4) | st.dictionaries(KEYS, values, max_size=4),
    max_leaves=8,
)
CELLS = st.lists(JSON | st.fixed_dictionaries({"cell_type": WORDS | JSON, "source": JSON}), max_size=3)
EDITS = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 4), st.binary(max_size=4)), max_size=4)


def edited(content, edits):
    data = bytearray(content)
    for position, length, replacement in edits:
        start = position % len(data)
        data[start : start + length] = replacement.ljust(length, b"\xff")
    return bytes(data)


@fuzz
@given(cells=CELLS, metadata=JSON, edits=EDITS)
def test_any_notebook_gets_a_result(tmp_path_factory, cells, metadata, edits):
    content = edited(json.dumps({"cells": cells, "metadata": metadata}).encode(), edits)
    assert_only_eve_is_affected(tmp_path_factory.getbasetemp() / "notebooks", "eve.ipynb", content)


@settings(fuzz, max_examples=400)
@given(
    names=st.lists(st.text("a/\\.é\0", max_size=5).map(lambda n: f"{n}.ipynb") | st.text("a/.", min_size=1)),
    edits=EDITS,
)
def test_any_archive_gets_a_result(tmp_path_factory, names, edits):
    members = {name.partition("\0")[0] or "a": work() for name in names[:3]} | {"é.zip": nested(1)}
    content = edited(archive(*members.items(), (link("l"), "a")), edits)
    assert_only_eve_is_affected(tmp_path_factory.getbasetemp() / "archives", "eve.zip", content)
