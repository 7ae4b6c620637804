"""Who is who, and which attempt counts, over several commands. No notebook is run."""

import pytest

from autograder.batch import admission
from autograder.files import under, write_files, zip_files
from autograder.gradebook import decide, open_gradebook, settling
from autograder.gradebook.history import Subject
from autograder.gradebook.settling import Choice
from tests.gradebook.classroom import totals
from tests.intake.samples import COURSE, author, files_in, save_zip, work

MOODLE = "Ada_7_assignsubmission_file/hw.ipynb"


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path / "out", COURSE, create=True) as opened:
        yield opened


def admit(book, *paths, **told):
    admission.admit(book, paths, admission.Told(**told))


def counted(book):
    """How each student's notebook that counts is signed."""
    return {file.student: author(file) for file in files_in(book) if file.state == "counts"}


def held(book):
    return [(file.student, *file.state) for file in files_in(book) if isinstance(file.state, tuple)]


@pytest.mark.parametrize("first", ["a", "a.zip"])
@pytest.mark.parametrize("second", [work(by="other"), work(answered=0), work()[:-9]])
def test_a_second_section_cannot_replace_a_namesakes_work(book, tmp_path, first, second):
    section = {f"{name}.ipynb": work(by=name) for name in ("sam", "ada")}
    write_files(tmp_path, {"a.zip": zip_files(section)} | under("a", section))
    write_files(tmp_path / "b", {"Sam.ipynb": second, "cy.ipynb": work(by="cy")})
    for folders in ([first], ["b"], [first, "b"], ["b", first]):
        admit(book, *(tmp_path / folder for folder in folders))
    assert counted(book) == {"sam": "sam", "ada": "ada", "cy": "cy"}
    assert [hold[:2] for hold in held(book)] == [("sam", "other-folder")]


def test_a_namesakes_hold_outlasts_the_others_later_work(book, tmp_path):
    write_files(tmp_path, {"a/sam.ipynb": work(by="first"), "b/sam.ipynb": work(by="namesake")})
    admit(book, tmp_path / "a", tmp_path / "b")
    write_files(tmp_path, {"a/sam.ipynb": work(by="again")})
    admit(book, tmp_path / "a")
    assert (counted(book), held(book)) == ({"sam": "again"}, [("sam", "other-folder")])
    decide.dismiss(book, "sam", "areas")
    (tmp_path / "b/sam.ipynb").rename(tmp_path / "b/sam (b).ipynb")
    admit(book, tmp_path / "b")
    assert (counted(book), held(book)) == ({"sam": "again", "sam (b)": "namesake"}, [])


@pytest.mark.parametrize("asked_first", [True, False])
def test_a_resubmission_in_a_new_folder_keeps_its_name_and_stays_ahead(book, tmp_path, asked_first):
    write_files(tmp_path / "a", {f"{name}.ipynb": work(by="early") for name in ("sam", "ada")})
    write_files(tmp_path / "late", {f"{name}.ipynb": work(by="late") for name in ("Sam", "cy")})
    admit(book, tmp_path / "a")
    if asked_first:
        admit(book, tmp_path / "late")
    admit(book, tmp_path / "late", resubmitted=True)
    for folders in (["late"], ["a"], ["late", "a"]):
        admit(book, *(tmp_path / folder for folder in folders))
        assert (counted(book), held(book)) == ({"sam": "late", "ada": "early", "cy": "late"}, [])


def test_a_class_folder_that_is_moved_goes_on_as_it_was(book, tmp_path):
    write_files(tmp_path, {"a/sam.ipynb": work(by="first")})
    admit(book, tmp_path / "a")
    (tmp_path / "a").rename(tmp_path / "b")
    admit(book, tmp_path / "b")
    write_files(tmp_path, {"b/sam.ipynb": work(by="again")})
    admit(book, tmp_path / "b")
    assert (counted(book), held(book)) == ({"sam": "again"}, [])


def test_in_one_folder_a_file_may_change_its_form_and_be_put_back(book, tmp_path):
    for path, by in [("sam.ipynb", "first"), ("sam/hw.ipynb", "again"), ("sam/hw.ipynb", "first")]:
        (tmp_path / "drop/sam.ipynb").unlink(missing_ok=True)
        write_files(tmp_path / "drop", {path: work(by=by)})
        admit(book, tmp_path / "drop")
        assert (counted(book), held(book)) == ({"sam": by}, [])


@pytest.mark.parametrize("removed", [["hw.ipynb"], ["helpers.py"], ["hw.ipynb", "helpers.py", "old.ipynb"]])
@pytest.mark.parametrize("left", [{}, {"notes.txt": b"", "data/x.csv": b""}])
def test_taking_files_out_of_a_folder_changes_nothing(book, tmp_path, removed, left):
    files = {"hw.ipynb": work(by="graded"), "helpers.py": b"x = 1", "old.ipynb": work(answered=1)}
    write_files(tmp_path / "drop/sam", files | left)
    admit(book, tmp_path / "drop")
    for name in removed:
        (tmp_path / "drop/sam" / name).unlink()
    admit(book, tmp_path / "drop")
    [counting] = [file for file in files_in(book) if file.state == "counts"]
    assert (author(counting), list(counting.notebook.modules), held(book)) == ("graded", ["helpers.py"], [])


@pytest.mark.parametrize("commands", [["12"], ["21"], ["1", "2"], ["2", "1"], ["1", "2", "1"], ["."]])
def test_the_newer_canvas_upload_counts_in_whatever_order_it_is_read(book, tmp_path, commands):
    save_zip(tmp_path / "in/1.zip", {"ada_41_99_a.ipynb": work(by="old"), "bo_42_98_a.ipynb": work(by="bo")})
    newer = {"ada_41_100_b.ipynb": work(by="new", answered=2), "bo_42_98_a.ipynb": work(by="bo")}
    save_zip(tmp_path / "in/2.zip", newer)
    for command in commands:
        admit(book, *(tmp_path / "in" / ("" if name == "." else f"{name}.zip") for name in command))
    assert (counted(book), held(book)) == ({"ada_41": "new", "bo_42": "bo"}, [])


@pytest.mark.parametrize("commands", [["12"], ["1", "2"], ["1", "2", "1"], ["1", "21"], ["12", "1"]])
def test_reading_an_old_moodle_download_again_does_not_undo_a_newer_one(book, tmp_path, commands):
    for name, notebook in {"1": work(by="old"), "2": work(by="new", answered=2)}.items():
        save_zip(tmp_path / f"{name}.zip", {MOODLE: notebook})
    for command in commands:
        admit(book, *(tmp_path / f"{name}.zip" for name in command))
    assert (counted(book), held(book)) == ({"Ada_7": "new"}, [])


def test_a_student_whose_name_changes_on_the_platform_keeps_their_row(book, tmp_path):
    admit(book, save_zip(tmp_path / "1.zip", {"quillada_4021_880017_hw.ipynb": work(by="old")}))
    admit(book, save_zip(tmp_path / "2.zip", {"rayada_LATE_4021_880099_hw-1.ipynb": work(by="new")}))
    assert counted(book) == {"quillada_4021": "new"}


def test_a_class_sorted_by_exercise_has_each_student_once(book, tmp_path):
    write_files(tmp_path / "in", {f"{slug}/sam.ipynb": work(slug) for slug in COURSE.exercises})
    admit(book, tmp_path / "in")
    assert [(file.student, file.state) for file in files_in(book)] == [("sam", "counts")] * 2


def test_a_moodle_team_is_not_the_participant_with_its_number(book, tmp_path):
    for name in ("Ada", "Otters"):
        admit(
            book, save_zip(tmp_path / "hw.zip", {f"{name}_55_assignsubmission_file/a.ipynb": work(by=name)})
        )
    assert counted(book) == {"Ada_55": "Ada", "Otters_55": "Otters"}


def test_the_browsers_second_download_is_the_newer_and_a_dismissal_follows_its_file(book, tmp_path):
    for name in ("hw", "hw (1)"):
        files = {MOODLE: work(by=name), "Bo_8_assignsubmission_file/hw.ipynb": work(by="bo")}
        save_zip(tmp_path / f"in/{name}.zip", files)
    admit(book, tmp_path / "in")
    assert counted(book)["Ada_7"] == "hw (1)"
    decide.dismiss(book, "Ada_7", "areas", "Sent by accident")
    admit(book, (tmp_path / "in/hw (1).zip").rename(tmp_path / "moved.zip"))
    assert (counted(book)["Ada_7"], held(book)) == ("hw", [])


@pytest.mark.parametrize(
    ("beside", "holds"), [({"b.ipynb": work("big-sums")}, []), ({}, [("ada_41", "blank")])]
)
def test_a_blank_handout_replaces_nothing(book, tmp_path, beside, holds):
    admit(book, save_zip(tmp_path / "1.zip", {"ada_41_99_a.ipynb": work(by="done")}))
    folder = zip_files({"a.ipynb": work(by="blank", answered=0)} | beside)
    admit(book, save_zip(tmp_path / "2.zip", {"ada_41_100_all.zip": folder}))
    assert (files_in(book)[0].state, held(book)) == ("counts", holds)


@pytest.mark.parametrize("damaged", [work()[:-9], b""])
def test_the_handouts_own_zip_does_not_stand_in_for_a_damaged_notebook(book, tmp_path, damaged):
    files = {"mine.ipynb": damaged, "areas.zip": zip_files({"areas.ipynb": work(answered=0)})}
    write_files(tmp_path / "in/ada", files)
    admit(book, tmp_path / "in")
    assert held(book) == [("ada", "unreadable")]
    assert "mine.ipynb is held" in totals(book, ["areas"])[0].undecided[0]


def test_the_next_homework_does_not_turn_an_unreadable_file_into_a_zero(book, tmp_path):
    for files in ({"ada_41_99_hw.pdf": b"%PDF"}, {"ada_41_100_hw.ipynb": work("big-sums")}):
        admit(book, save_zip(tmp_path / "hw.zip", files))
    assert "ada_41_99_hw.pdf is held" in totals(book, ["areas"])[0].undecided[0]
    decide.override(book, Subject("ada_41", "areas"), 2, "Marked from the PDF")
    assert [(each.score, each.undecided) for each in totals(book, ["areas"])] == [(2, [])]


@pytest.mark.parametrize(
    ("commands", "counts", "holds"),
    [
        (["a", "m", "b"], "mail", []),
        (["am"], "mail", []),
        (["a", "am"], "mail", []),
        (["a", "m", "c"], "new", []),
        (["a", "b", "c", "a"], "new", []),
        (["a", "c", "b"], "new", [("Ada_7", "came-again")]),
    ],
)
def test_only_a_new_upload_replaces_newer_work(book, tmp_path, commands, counts, holds):
    write_files(tmp_path, {"mail/Ada_7.ipynb": work(by="mail")})
    paths = {"m": tmp_path / "mail/Ada_7.ipynb"}
    for name, by in {"a": "old", "b": "old", "c": "new"}.items():
        paths[name] = save_zip(tmp_path / f"{name}.zip", {MOODLE: work(by=by)})
    for command in commands:
        admit(book, *(paths[name] for name in command))
    assert (counted(book), held(book)) == ({"Ada_7": counts}, holds)


def test_a_person_can_choose_any_file_until_the_student_hands_in_again(book, tmp_path):
    write_files(tmp_path / "in/ada", {"a.ipynb": work(by="more"), "b.ipynb": work(by="less", answered=1)})
    admit(book, tmp_path / "in")
    for name, by in [("b", "less"), ("a", "more"), ("b", "less")]:
        settling.accept(book, "ada", Choice(file=f"{name}.ipynb"))
        admit(book, tmp_path / "in")
        assert counted(book) == {"ada": by}
    write_files(tmp_path / "in/ada", {"a.ipynb": work(by="again")})
    admit(book, tmp_path / "in")
    assert counted(book) == {"ada": "again"}


def test_the_same_dismissal_twice_sets_aside_one_file(book, tmp_path):
    for by in ("first", "second", "third"):
        write_files(tmp_path / "in", {"ada.ipynb": work(by=by)})
        admit(book, tmp_path / "in")
    for reason, by in [("A slip", "second"), ("A slip", "second"), ("Another", "first")]:
        decide.dismiss(book, "ada", "areas", reason)
        assert counted(book) == {"ada": by}
