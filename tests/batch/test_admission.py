"""Who is who, and which attempt counts, over several commands."""

import pytest

from autograder.batch.admission import admit
from autograder.errors import UserError
from autograder.export.standings import standings
from autograder.files import under, write_files, zip_files
from autograder.gradebook import decide, open_gradebook
from autograder.gradebook.grades import all_grades
from autograder.gradebook.history import Subject
from tests.intake.samples import COURSE, document, save_zip, work
from tests.support import default_course, handout, save, solution

STAMP = "# Course maths, exercise areas"
SAM = ["radius = 2", "circle = 3.14 * radius**2", "square = radius**2"]
OTHER_SAM = ["r = 2", "circle = math.pi * r * r", "square = r * r"]


@pytest.fixture
def book(tmp_path):
    with open_gradebook(tmp_path / "out", COURSE, create=True) as opened:
        yield opened


def signed(lines, by):
    return document(STAMP, *lines, f"# {by}")


def counted(book):
    """How each student's notebook that counts is signed."""
    return {each.student.key: book.notebook(each.digest).cells[-1].source[2:] for each in all_grades(book)}


def test_a_namesake_who_arrives_later_cannot_take_the_name(book, tmp_path):
    write_files(tmp_path, {"a/sam.ipynb": work(by="second"), "b/sam.ipynb": work(by="first")})
    for folders in ("b", "ab", "a"):
        admit(book, [tmp_path / folder for folder in folders])
    assert counted(book) == {"sam": "first", "sam (a)": "second"}


@pytest.mark.parametrize("first", ["a", "a.zip"])
def test_a_second_section_cannot_replace_a_namesakes_work(book, tmp_path, first):
    section = {f"{name}.ipynb": work(by=name) for name in ("sam", "ada", "bo")}
    write_files(tmp_path, {"a.zip": zip_files(section)} | under("a", section))
    write_files(tmp_path / "b", {f"{name}.ipynb": work(by="other") for name in ("Sam", "cy", "di")})
    admit(book, [tmp_path / first])
    with pytest.raises(UserError, match="sam was graded before"):
        admit(book, [tmp_path / "b"])
    assert set(counted(book)) == {"sam", "ada", "bo"}
    admit(book, [tmp_path / first, tmp_path / "b"])
    assert counted(book).items() > {("sam", "sam"), ("Sam (b)", "other")}


@pytest.mark.parametrize("second", [signed(OTHER_SAM, "other"), work(answered=0), work()[:-9]])
@pytest.mark.parametrize("first_is_gone", [False, True])
def test_other_work_under_a_known_name_needs_a_persons_word(book, tmp_path, second, first_is_gone):
    write_files(tmp_path, {"a/sam.ipynb": signed(SAM, "sam"), "b/sam.ipynb": second})
    admit(book, [tmp_path / "a"])
    if first_is_gone:
        (tmp_path / "a/sam.ipynb").unlink()
    with pytest.raises(UserError, match="--resubmitted"):
        admit(book, [tmp_path / "b"])
    assert counted(book) == {"sam": "sam"}
    admit(book, [tmp_path / "b"], resubmitted=True)
    assert len(book.attempts("sam")) == 2


@pytest.mark.parametrize("late", [["Sam"], ["sam", "cy"], ["sam", "ada", "bo", "cy", "di", "ed", "flo"]])
def test_a_resubmission_in_a_new_folder_keeps_its_name_and_stays_ahead(book, tmp_path, late):
    write_files(tmp_path / "a", {f"{name}.ipynb": signed(SAM, "early") for name in ("sam", "ada", "bo")})
    write_files(tmp_path / "late", {f"{name}.ipynb": signed([*SAM, "figure = 1"], "late") for name in late})
    expected = dict.fromkeys(("ada", "bo"), "early") | {name.lower(): "late" for name in late}
    admit(book, [tmp_path / "a"])
    for folders in (["late"], ["a"], ["late", "a"]):
        admit(book, [tmp_path / folder for folder in folders])
        assert counted(book) == expected


def test_a_drop_folder_never_stops_for_a_file_that_changes_its_form(book, tmp_path):
    write_files(tmp_path, {"drop/sam.ipynb": signed(SAM, "first")})
    admit(book, [tmp_path / "drop"])
    (tmp_path / "drop/sam.ipynb").unlink()
    write_files(tmp_path, {"drop/sam/hw.ipynb": signed(OTHER_SAM, "again")})
    admit(book, [tmp_path / "drop"], ask=False)
    assert counted(book) == {"sam": "again"}


def test_the_handouts_own_lines_are_no_sign_of_one_student(tmp_path):
    course = default_course()
    for slug in course.exercises:
        blank, solved = (
            save(make(slug), tmp_path / make.__name__ / "sam.ipynb") for make in (handout, solution)
        )
        with open_gradebook(tmp_path / slug / "undone", course, create=True) as book:
            admit(book, [solved])
            with pytest.raises(UserError, match="namesake"):
                admit(book, [blank])
        with open_gradebook(tmp_path / slug / "done", course, create=True) as book:
            admit(book, [blank])
            admit(book, [solved])
            assert len(book.attempts("sam")) == 2


@pytest.mark.parametrize("commands", [["12"], ["21"], ["1", "2"], ["2", "1"], ["1", "2", "1"], ["."]])
def test_the_newer_canvas_upload_counts_in_whatever_order_it_is_read(book, tmp_path, commands):
    save_zip(tmp_path / "in/1.zip", {"ada_41_99_a.ipynb": work(by="old"), "bo_42_98_a.ipynb": work(by="bo")})
    newer = {"ada_41_100_b.ipynb": work(by="new", answered=2), "bo_42_98_a.ipynb": work(by="bo")}
    save_zip(tmp_path / "in/2.zip", newer)
    for command in commands:
        admit(book, [tmp_path / "in" / ("" if name == "." else f"{name}.zip") for name in command])
    assert counted(book) == {"ada_41": "new", "bo_42": "bo"}


@pytest.mark.parametrize("commands", [["12"], ["1", "2"], ["1", "2", "1"], ["1", "21"], ["12", "1"]])
def test_reading_an_old_moodle_download_again_does_not_undo_a_newer_one(book, tmp_path, commands):
    for name, notebook in {"1": work(by="old"), "2": work(by="new", answered=2)}.items():
        save_zip(tmp_path / f"{name}.zip", {"Ada_7_assignsubmission_file/hw.ipynb": notebook})
    for command in commands:
        admit(book, [tmp_path / f"{name}.zip" for name in command])
    assert counted(book) == {"Ada_7": "new"}


def test_a_student_whose_name_changes_on_the_platform_keeps_their_row(book, tmp_path):
    admit(book, [save_zip(tmp_path / "1.zip", {"quillada_4021_880017_hw.ipynb": work(by="old")})])
    admit(book, [save_zip(tmp_path / "2.zip", {"rayada_LATE_4021_880099_hw-1.ipynb": work(by="new")})])
    assert counted(book) == {"quillada_4021": "new"}


def test_a_second_section_saved_over_the_first_is_noticed(book, tmp_path):
    first, second = ({f"{name}.ipynb": work() for name in ("sam", *others)} for others in ("abc", "def"))
    admit(book, [save_zip(tmp_path / "s.zip", first)])
    with pytest.raises(UserError, match="namesake"):
        admit(book, [save_zip(tmp_path / "s.zip", second)])


@pytest.mark.parametrize(
    ("path", "owner"),
    [("new/sam (a)", "sam"), ("new/sam (b)", "sam (b)"), ("hw2/a/sam", "sam"), ("hw2/b/sam", "sam (b)")],
)
def test_new_work_is_never_guessed_to_be_that_of_one_of_two_namesakes(book, tmp_path, path, owner):
    write_files(tmp_path, {f"{folder}/sam.ipynb": work() for folder in ("a", "b", "late")})
    admit(book, [tmp_path / "a", tmp_path / "b"])
    with pytest.raises(UserError, match=r"rename this one sam \(a\) or sam \(b\)\."):
        admit(book, [tmp_path / "late"], resubmitted=True)
    write_files(tmp_path, {f"{path}.ipynb": work("big-sums")})
    admit(book, [(tmp_path / path).parent])
    assert [each.student.key for each in all_grades(book, ["big-sums"])] == [owner]


def test_a_resubmission_can_be_named_beside_the_first_folder(book, tmp_path):
    write_files(tmp_path, {"a/sam.ipynb": work(by="old"), "late/sam.ipynb": work(by="new")})
    admit(book, [tmp_path / "a"])
    admit(book, [tmp_path / "a", tmp_path / "late"], resubmitted=True)
    assert counted(book) == {"sam": "new"}


def test_a_class_sorted_by_exercise_has_each_student_once(book, tmp_path):
    write_files(tmp_path / "in", {f"{slug}/sam.ipynb": work(slug) for slug in COURSE.exercises})
    admit(book, [tmp_path / "in"])
    assert [each.student.key for each in all_grades(book)] == ["sam", "sam"]


def test_a_moodle_team_is_not_the_participant_with_its_number(book, tmp_path):
    for name in ("Ada", "Otters"):
        admit(
            book, [save_zip(tmp_path / "hw.zip", {f"{name}_55_assignsubmission_file/a.ipynb": work(by=name)})]
        )
    assert counted(book) == {"Ada_55": "Ada", "Otters_55": "Otters"}


def test_the_browsers_second_download_is_the_newer_and_a_dismissal_follows_its_file(book, tmp_path):
    for name in ("hw", "hw (1)"):
        save_zip(tmp_path / f"in/{name}.zip", {"Ada_7_assignsubmission_file/hw.ipynb": work(by=name)})
    admit(book, [tmp_path / "in"])
    assert counted(book) == {"Ada_7": "hw (1)"}
    decide.dismiss(book, "Ada_7", "areas", "Sent by accident")
    admit(book, [tmp_path / "in/hw (1).zip"])
    assert counted(book) == {"Ada_7": "hw"}


@pytest.mark.parametrize(("beside", "counts"), [({"b.ipynb": work("big-sums")}, "done"), ({}, "blank")])
def test_a_blank_handout_that_comes_with_the_next_homework_replaces_nothing(book, tmp_path, beside, counts):
    admit(book, [save_zip(tmp_path / "1.zip", {"ada_41_99_a.ipynb": work(by="done")})])
    folder = zip_files({"a.ipynb": work(by="blank", answered=0)} | beside)
    admit(book, [save_zip(tmp_path / "2.zip", {"ada_41_100_all.zip": folder})])
    assert book.notebook(next(all_grades(book)).digest).cells[-1].source == f"# {counts}"


def test_the_handouts_own_zip_does_not_stand_in_for_a_damaged_notebook(book, tmp_path):
    files = {"areas.ipynb": work()[:-9], "areas.zip": zip_files({"areas.ipynb": work(answered=0)})}
    write_files(tmp_path / "in/ada", files)
    admit(book, [tmp_path / "in"])
    assert [(each.exercise, each.status) for each in all_grades(book)] == [("areas", "broken-json")]


def test_the_next_homework_does_not_turn_an_unreadable_file_into_a_zero(book, tmp_path):
    for files in ({"ada_41_99_hw.pdf": b"%PDF"}, {"ada_41_100_hw.ipynb": work("big-sums")}):
        admit(book, [save_zip(tmp_path / "hw.zip", files)])
    assert [each.undecided for each in standings(book, ["areas"])] == [("ada_41_99_hw.pdf: no-notebook",)]
    decide.override(book, Subject("ada_41", "areas"), 2, "Marked from the PDF")
    assert [(each.auto, each.undecided) for each in standings(book, ["areas"])] == [(2, ())]
    assert decide.dismiss(book, "ada_41", "", "Not homework") == "ada_41_99_hw.pdf"


def test_namesakes_are_told_by_the_nearest_folder_that_differs(book, tmp_path):
    for homework, slug in {"hw1": "areas", "hw2": "big-sums"}.items():
        write_files(tmp_path / homework, {f"{part}/in/sam.ipynb": work(slug, by=part) for part in "AB"})
        admit(book, [tmp_path / homework / part / "in" for part in "AB"])
    signed_by = [(g.student.key, book.notebook(g.digest).cells[-1].source) for g in all_grades(book)]
    assert signed_by == [("sam", "# A")] * 2 + [("sam (B)", "# B")] * 2


def test_a_browsers_copy_of_a_file_is_no_namesake(book, tmp_path):
    write_files(tmp_path, {"1/sam.ipynb": work(), "1/sam (1).ipynb": work(), "2/sam.ipynb": work("big-sums")})
    admit(book, [tmp_path / "1"])
    admit(book, [tmp_path / "2"])
    assert len(book.attempts("sam")) == 2


@pytest.mark.parametrize(
    ("commands", "counts"),
    [
        (["a", "m", "b"], "mail"),
        (["am"], "mail"),
        (["a", "am"], "mail"),
        (["a", "b", "c", "a"], "new"),
        (["a", "c", "b"], "old"),
    ],
)
def test_only_a_new_upload_replaces_newer_work(book, tmp_path, commands, counts):
    write_files(tmp_path, {"mail/Ada_7.ipynb": work(by="mail")})
    paths = {"m": tmp_path / "mail/Ada_7.ipynb"}
    for name, by in {"a": "old", "b": "old", "c": "new"}.items():
        paths[name] = save_zip(
            tmp_path / f"{name}.zip", {"Ada_7_assignsubmission_file/hw.ipynb": work(by=by)}
        )
    for command in commands:
        admit(book, [paths[name] for name in command])
    assert counted(book) == {"Ada_7": counts}
