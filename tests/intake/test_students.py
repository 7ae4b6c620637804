"""Who is a student, and which of their files counts."""

import os
from pathlib import Path

import pytest

from autograder.course.exercise import stamp
from autograder.files import write_files, zip_files
from autograder.intake import read_hand_in
from autograder.platforms import find_uploads
from tests.intake.samples import (
    ANSWERS,
    COURSE,
    author,
    document,
    read,
    read_all,
    read_class,
    rows,
    save_zip,
    work,
)

CLASS = {
    "ada/deep/Homework (2).IPYNB": work(by="ada"),
    "ada/sums.ipynb.json": work("big-sums", by="ada"),
    "bo.ipynb": work(by="bo"),
    "bo.pdf": b"%PDF",
    "cy.zip": zip_files({"x/a.ipynb": work(by="cy"), "x/b.ipynb": work("big-sums", by="cy")}),
    "di.docx": b"PK",
    "eli/notes.txt": b"sorry",
    "fay.ipynb.part": b"{",
    "roster.csv": b"name",
    "README.md": b"",
    ".DS_Store": b"",
}
CLASS_ROWS = [
    ("ada", "areas", "ada"),
    ("ada", "big-sums", "ada"),
    ("bo", "areas", "bo"),
    ("cy", "areas", "cy"),
    ("cy", "big-sums", "cy"),
    ("di", "", "no-notebook"),
    ("eli", "", "no-notebook"),
]


def test_sub_folders_and_loose_files_are_students(tmp_path):
    assert rows(read_class(tmp_path, CLASS)) == CLASS_ROWS


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_a_zipped_class_is_a_class(tmp_path, wrapper):
    path = save_zip(tmp_path / "all.zip", {wrapper + name: data for name, data in CLASS.items()})
    assert rows(read(path)) == CLASS_ROWS


@pytest.mark.parametrize("name", ["hw.ipynb", "Homework/hw.ipynb", "areas/areas.ipynb"])
def test_a_zip_of_one_notebook_is_one_student(tmp_path, name):
    path = save_zip(tmp_path / "ada.zip", {name: work(by="ada"), "__MACOSX/._hw.ipynb": b"\0"})
    assert rows(read(path)) == [("ada", "areas", "ada")]


def test_a_file_named_for_its_exercise_belongs_to_its_folder(tmp_path):
    files = {"areas.ipynb": work(by="ada"), "big-sums.ipynb": work("big-sums", "ada"), "tests/q1.py": b""}
    write_files(tmp_path / "ada", files | {"helpers.py": b"x = 1", "data/x.csv": b""})
    for paths in ([tmp_path / "ada"], (tmp_path / "ada").glob("*.ipynb")):
        found = read(*paths)
        assert rows(found) == [("ada", "areas", "ada"), ("ada", "big-sums", "ada")]
        assert found[0].notebook.modules == {"helpers.py": "x = 1"}


def test_a_class_sorted_by_exercise_is_not_one_student(tmp_path):
    files = {"areas/ada.ipynb": work(by="ada"), "areas/bo.ipynb": work(by="bo")}
    assert rows(read_class(tmp_path, files)) == [("ada", "areas", "ada"), ("bo", "areas", "bo")]


def test_a_plain_name_is_one_student_however_it_is_spelt(tmp_path):
    names = ["a/sam/x.ipynb", "a/Sam/x.ipynb", "a/sam.ipynb", "a/sam.IPYNB", "b/sam.ipynb"]
    names += ["b/zoe\u0308.ipynb", "b/zo\xeb.ipynb"]
    write_files(tmp_path, {name: work(by=name) for name in names})
    found = read(tmp_path / "a", tmp_path / "b")
    assert sorted(map(author, found)) == sorted(names)
    assert {submission.student for submission in found} == {"Sam", "zo\xeb"}
    assert "counts" not in {submission.state for submission in found}


@pytest.mark.parametrize(
    ("names", "held"),
    [
        (["bo/a.ipynb", "cy/b.ipynb"], True),
        (["in/bo/a.ipynb", "in/cy/deep/b.ipynb"], True),
        (["a.ipynb", "old/b.ipynb"], False),
        (["hw/a.ipynb", "hw/b.ipynb"], False),
        (["areas/a.ipynb", "Big Sums/b.ipynb"], False),
    ],
)
def test_a_folder_that_may_be_a_section_is_never_silently_one_student(tmp_path, names, held):
    found = read_class(tmp_path / "class", {f"x/{name}": work(slug) for name, slug in zip(names, ANSWERS)})
    assert [file.state for file in found] == [("several-students",) if held else "counts"] * 2


def test_a_damaged_notebook_is_a_sign_of_a_second_student_too(tmp_path):
    found = read_class(tmp_path, {"section/lu/areas.ipynb": work(), "section/mo/areas.ipynb": work()[:-9]})
    assert [file.state[0] for file in found] == ["several-students"] * 2


def test_another_spelling_of_the_folder_changes_nothing(tmp_path, monkeypatch):
    expected = read_class(tmp_path / "class", CLASS | {"areas.ipynb": work()})
    (tmp_path / "link").symlink_to("class")
    monkeypatch.chdir(tmp_path / "class")
    assert read(Path()) == read(Path("../link"), Path("ada/..")) == expected


def test_the_file_that_attempts_most_counts_and_every_other_is_listed(tmp_path):
    files = {f"ada/{name}.ipynb": work(answered=count) for name, count in zip("abcd", (0, 2, 2, 1))}
    files["ada/.ipynb_checkpoints/b-checkpoint.ipynb"] = work()
    write_files(tmp_path, files | {"ada/notes.txt": b"", "ada/data/x.csv": b"", "ada/forms.py": b""})
    assert {file.file: file.state for file in read_all(tmp_path)} == {
        "ada/a.ipynb": "another file attempts more",
        "ada/b.ipynb": "counts",
        "ada/c.ipynb": "another file attempts as much, with the same score",
        "ada/d.ipynb": "another file attempts more",
        "ada/notes.txt": "no notebook of the course, beside work that is",
    }


def test_an_answer_typed_under_the_handouts_blank_is_an_attempt(tmp_path):
    [found] = read_class(
        tmp_path, {"ada.ipynb": document(stamp("maths", "areas"), "circle = ...\ncircle = 1")}
    )
    assert found.attempted == 1


@pytest.mark.parametrize(
    ("name", "content", "row"),
    [
        ("Untitled.ipynb", document("print(1)"), None),
        ("report.pdf", b"%PDF", None),
        ("areas.pdf", b"%PDF", None),
        ("areas (1).ipynb", b"", None),
        ("copy.ipynb", work()[:-9], None),
        ("second.ipynb", b"", ("", "empty-file")),
        ("second.ipynb", work("big-sums")[:-9], ("big-sums", "broken-json")),
        ("Big_Sums.pdf", b"%PDF", ("big-sums", "no-notebook")),
        ("more.zip", b"PK", ("", "broken-archive")),
    ],
)
def test_a_stray_file_gets_a_row_only_if_it_may_be_another_exercise(tmp_path, name, content, row):
    found = read_class(tmp_path, {"ada/hw.ipynb": work(by="ada"), f"ada/{name}": content})
    assert rows(found) == sorted([("ada", "areas", "ada"), *([("ada", *row)] if row else [])])


def test_modules_are_the_students_own(tmp_path):
    names = ["ada/hw/helpers.py", "ada/hw/lib/a.py", "ada/hw/tests/q1.py", "ada/hw/expect/a.py", "ada/old.py"]
    files = dict.fromkeys([*names, "cy.py", "helpers.py"], b"\xef\xbb\xbfx = 1")
    files |= dict.fromkeys(["ada/hw/hw.ipynb", "bo.ipynb", "areas.ipynb"], work())
    found = read_class(tmp_path / "class", files) + read(tmp_path / "class/areas.ipynb")
    assert [(s.student, s.notebook.modules) for s in found if s.notebook] == [
        ("ada", {"helpers.py": "x = 1", "lib/a.py": "x = 1"}),
        ("bo", {}),
        ("class", {}),
        ("class", {}),
    ]


def test_links_pipes_and_odd_names_harm_nobody(tmp_path):
    write_files(tmp_path, {"ada/hw.ipynb": work(by="ada"), "ada/a.py": b"x", "bo/hw.ipynb": work(by="bo")})
    write_files(tmp_path, {os.fsdecode(b"caf\xe9.ipynb"): work(by="cafe")})
    for folder in ("eve", "pipe", "empty"):
        (tmp_path / folder).mkdir()
    (tmp_path / "eve/hw.ipynb").symlink_to("../ada/hw.ipynb")
    (tmp_path / "bo/a.py").symlink_to("../ada/a.py")
    (tmp_path / "bo/loop").symlink_to("..")
    (tmp_path / "mal").symlink_to("ada")
    os.mkfifo(tmp_path / "pipe/hw.ipynb")
    os.mkfifo(tmp_path / "bo/b.py")
    found = read(tmp_path)
    assert rows(found) == [
        ("ada", "areas", "ada"),
        ("bo", "areas", "bo"),
        ("caf\ufffd", "areas", "cafe"),
        ("empty", "", "no-notebook"),
        ("eve", "", "unreadable-file"),
        ("mal", "", "no-notebook"),
        ("pipe", "", "unreadable-file"),
    ]
    assert found[1].notebook.modules == {}


def test_files_are_read_as_they_are_needed_and_may_have_gone(tmp_path):
    write_files(tmp_path, {"ada.ipynb": work(by="ada"), "bo.ipynb": work(by="bo")})
    [download] = find_uploads([tmp_path], COURSE)
    (tmp_path / "bo.ipynb").unlink()
    ada, bo = (read_hand_in(upload.entries, COURSE)[0] for upload in download.uploads)
    assert (author(ada), bo.facts.refusal.status) == ("ada", "unreadable-file")


def test_skipped_files_and_folders_are_not_read(tmp_path):
    write_files(tmp_path, {"ada.ipynb": work(by="ada"), "runs/out/grades.csv": b""})
    assert rows(read(tmp_path, skip=[tmp_path / "runs/out"])) == [("ada", "areas", "ada")]
    write_files(tmp_path, {"bo/growing.ipynb": b"{"})
    assert read(tmp_path, skip=[tmp_path / name for name in ("runs", "ada.ipynb", "bo/growing.ipynb")]) == []
