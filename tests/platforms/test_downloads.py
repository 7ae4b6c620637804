"""Platforms' downloads, built from their documented layouts. None came from a live platform."""

from datetime import UTC, datetime

import pytest

from autograder.errors import UserError
from autograder.files import under, write_files, zip_files
from tests.intake.samples import author, downloads, read, read_all, read_class, rows, save_zip, work

DOWNLOADS = downloads(work(by="ada"), work(by="bo"))
EXPECTED = {
    "canvas": [("quillada_4021", None, False), ("núñezbo_4022", None, True)],
    "moodle": [("Ada Quill_7312", None, None), ("Bo Núñez_7313", None, None)],
    "blackboard": [
        ("a_quill", datetime(2026, 3, 2, 21, 14, 5), None),
        ("00123", datetime(2026, 3, 3, 9), None),
    ],
    "brightspace": [
        ("Ada Quill_51234", datetime(2026, 3, 2, 21, 14), None),
        ("Bo Núñez_51235", datetime(2026, 3, 3, 0, 5), None),
    ],
    "gradescope": [
        ("aquill@example.edu", datetime(2026, 3, 3, 5, 14, 5, 123456, UTC), None),
        ("bo@example.edu", datetime(2026, 3, 3, 9, tzinfo=UTC), None),
    ],
    "nbgrader": [
        ("aquill", datetime(2026, 3, 3, 2, 14, 5, tzinfo=UTC), None),
        ("00123", datetime(2026, 3, 3, 9, tzinfo=UTC), None),
    ],
}


@pytest.mark.parametrize("platform", DOWNLOADS)
@pytest.mark.parametrize("form", ["zip", "unpacked", "zip in a folder"])
def test_a_download_is_recognised_as_it_comes(tmp_path, platform, form):
    if form.startswith("zip"):
        path = save_zip(tmp_path / "download.zip", DOWNLOADS[platform])
    else:
        write_files(path := tmp_path / "download", DOWNLOADS[platform])
    found = sorted(read(tmp_path if form.endswith("folder") else path), key=author)
    assert [(s.student, s.origin.time, s.origin.late) for s in found] == EXPECTED[platform]
    assert [(author(s), s.origin.platform) for s in found] == [("ada", platform), ("bo", platform)]


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_one_students_bad_zip_is_refused_alone(tmp_path, platform):
    good, bad = zip_files({"hw.ipynb": work(by="ada")}), zip_files({"../hw.ipynb": work()})
    found = read(save_zip(tmp_path / "download.zip", downloads(good, bad, "hw.zip")[platform]))
    (ada, *_), (bo, *_) = EXPECTED[platform]
    assert rows(found) == sorted([(ada, "areas", "ada"), (bo, "", "archive-refused")])


@pytest.mark.parametrize(
    ("name", "student", "late"),
    [
        ("quillada_late_4021_880017_01_02_hw-1.ipynb", "quillada_4021", True),
        ("team_otter3_4021_880017_hw.ipynb", "team_otter3_4021", False),
        ("शर्माराम_LATE_4023_880017_hw.ipynb", "शर्माराम_4023", True),
        ("ใจดีสมชาย_4024_880017_hw.ipynb", "ใจดีสมชาย_4024", False),
        ("anon_x7KpQ_880017_hw.ipynb", "anon_x7KpQ", False),
        ("LATE_anon_x7KpQ_880017_hw.ipynb", "anon_x7KpQ", True),
        ("anon_48213_880017_12_hw.ipynb", "anon_48213", False),
        ("late_4021_880017_hw.ipynb", "4021", True),
        ("4021_880017_12_hw.ipynb", "4021", False),
        ("quillada_2026_880017_hw.ipynb", "quillada_2026", False),
        ("quillada_4021_text.html", "quillada_4021", False),
        ("hw01_2026_11_12T21_14_05_123456.ipynb", "hw01_2026_11_12T21_14_05_123456", None),
        ("ada_2026_11_12_final.ipynb", "ada_2026_11_12_final", None),
        ("20261112_1230_ada.ipynb", "20261112_1230_ada", None),
        ("Participant_7312_assignsubmission_file_/hw.ipynb", "Participant_7312", None),
        ("Default group_assignsubmission_file/hw.ipynb", "Default group", None),
        ("HW 1_aquill3_attempt_2026-03-02-21-14-05_my_hw.ipynb", "aquill3", None),
        ("5-9 - 900100 - Ada Quill-Ray - Mar 2, 2026 1014 AM - hw.ipynb", "Ada Quill-Ray_5", None),
    ],
)
def test_file_names(tmp_path, name, student, late):
    assert [(s.student, s.origin.late) for s in read_class(tmp_path, {name: work()})] == [(student, late)]


def test_names_that_only_look_like_canvas_stay_plain(tmp_path):
    names = ["ada_77_101_hw.ipynb", "bo_77_102_hw.ipynb", "cy/lab_1_23_x.ipynb", "di/lab_1_23_x.ipynb"]
    found = read_class(tmp_path, dict.fromkeys(names, work()))
    assert [submission.student for submission in found] == ["ada_77_101_hw", "bo_77_102_hw", "cy", "di"]


@pytest.mark.parametrize("platform", DOWNLOADS)
@pytest.mark.parametrize("zipped", [True, False])
def test_names_inside_a_students_own_folder_or_zip_are_never_asked(tmp_path, platform, zipped):
    own = {"eve.zip": zip_files(DOWNLOADS[platform])} if zipped else under("eve", DOWNLOADS[platform])
    found = read_class(tmp_path, own | {"ada.ipynb": work(by="the real Ada")})
    assert [(s.student, author(s), s.state) for s in found if s.student != "eve"] == [
        ("ada", "the real Ada", "counts")
    ]


@pytest.mark.parametrize("platform", ["canvas", "moodle", "blackboard", "brightspace"])
@pytest.mark.parametrize("other", ["canvas", "moodle", "blackboard", "brightspace"])
def test_a_file_named_like_another_platforms_is_still_its_senders(tmp_path, platform, other):
    name = next(iter(DOWNLOADS[other])).replace("/", "_")
    files = {path: data for path, data in DOWNLOADS[platform].items() if b"# bo" not in data}
    files |= {path: data for path, data in downloads(b"", work(by="bo"), name)[platform].items() if data}
    assert [s.student for s in sorted(read_class(tmp_path, files), key=author)] == [
        key for key, *_ in EXPECTED[platform]
    ]


def test_one_students_timestamp_does_not_make_a_class_nbgraders(tmp_path):
    files = {"eve/hw/timestamp.txt": b"2026-03-02 21:14", "eve/hw/a.ipynb": work(), "ada/a.ipynb": work()}
    assert [s.origin.platform for s in read_class(tmp_path, files)] == [None, None]


@pytest.mark.parametrize("suffix", ["-1", "-0f8fad5b-d9cb-469f-a165-70867728950e"])
def test_canvas_modules_reach_their_owner_under_their_own_name(tmp_path, suffix):
    found = read_class(tmp_path, DOWNLOADS["canvas"] | {f"quillada_4021_880019_helpers{suffix}.py": b"x"})
    assert {author(s): s.notebook.modules for s in found} == {"ada": {"helpers.py": "x"}, "bo": {}}


def test_each_attempt_is_kept_even_without_a_file(tmp_path):
    more = {
        "HW_1_a_quill_attempt_2026-03-04-08-00-00_hw.ipynb": work(by="again", answered=1),
        "HW_1_a_quill_attempt_2026-03-05-08-00-00.txt": b"Name: Ada Quill (a_quill)",
    }
    write_files(tmp_path, DOWNLOADS["blackboard"] | more)
    found = [s for s in read_all(tmp_path) if s.student == "a_quill"]
    assert {s.origin.time.day: s.status or author(s) for s in found} == {
        2: "ada",
        4: "again",
        5: "no-notebook",
    }


def test_each_member_of_a_gradescope_group_gets_the_work(tmp_path):
    metadata = b"submission_1:\n  :submitters:\n  - {':name': A, ':sid': 007}\n  - {':email': b@example.edu}"
    found = read_class(tmp_path, {"submission_metadata.yml": metadata, "submission_1/x.ipynb": work(by="us")})
    assert rows(found) == [("007", "areas", "us"), ("b@example.edu", "areas", "us")]
    with pytest.raises(UserError, match="not as Gradescope writes it"):
        read_class(tmp_path, {"submission_metadata.yml": b"[a"})


def test_a_students_own_file_cannot_break_the_reading_of_a_class(tmp_path):
    files = {"eve/submission_metadata.yml": b"[" * 100_000 + b"]" * 100_000, "eve/hw.ipynb": work(by="eve")}
    assert rows(read_class(tmp_path, files)) == [("eve", "areas", "eve")]


def test_an_nbgrader_course_folder_gives_only_what_was_submitted(tmp_path):
    files = DOWNLOADS["nbgrader"] | {"source/hw1/hw.ipynb": work(), "gradebook.db": b""}
    assert rows(read_class(tmp_path, files)) == [("00123", "areas", "bo"), ("aquill", "areas", "ada")]


@pytest.mark.parametrize("day", ["2 moons 2026", "March 2026", "03.02.2026"])
def test_a_time_that_cannot_be_read_is_left_unknown(tmp_path, day):
    [found] = read_class(tmp_path, {f"5-9 - Ada Quill - {day} 2114 - hw.ipynb": work()})
    assert (found.student, found.origin.time, found.origin.unread_time) == (
        "Ada Quill_5",
        None,
        f"{day} 21:14",
    )


@pytest.mark.parametrize("day", ["2 mars 2026", "2 mrt. 2026", "2 de marzo de 2026", "2. März 2026"])
def test_a_day_is_read_in_the_platforms_language(tmp_path, day):
    [found] = read_class(tmp_path, {f"5-9 - Ada Quill - {day} 2114 - hw.ipynb": work()})
    assert found.origin.time == datetime(2026, 3, 2, 21, 14)
