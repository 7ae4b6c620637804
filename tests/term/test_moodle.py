"""Moodle's worksheets have the times, drafts and teams, in the teacher's language. All are simulated."""

import csv
import io

import pytest

from tests.support import rows
from tests.term.term import SECOND

pytestmark = pytest.mark.slow

LANGUAGES = {
    "english": {
        "header": "Identifier|Full name|Email address|Status|Group|Grade|Maximum grade|Grade can be changed|"
        "Last modified (submission)|Last modified (grade)|Feedback comments",
        "word": "Participant ",
        "day": "Friday, {} March 2027, 1:59 AM",
        "states": ("Submitted for grading - 3 days 2 hours late", "Draft (not submitted)", "No submission"),
        "maximum": "15.00",
    },
    "german": {
        "header": "ID|Vollständiger Name|E-Mail-Adresse|Status|Gruppe|Bewertung|Bestwertung|"
        "Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback",
        "word": "Teilnehmer/in",
        "day": "Freitag, {}. März 2027, 01:59",
        "states": ("Zur Bewertung abgegeben - Bewertet", "Entwurf (nicht abgegeben)", "Keine Abgabe"),
        "maximum": "15,00",
    },
    "japanese": {
        "header": "ID|フルネーム|メールアドレス|ステータス|グループ|評点|最大評点|評定可能|"
        "最終更新日時 (提出)|最終更新日時 (評定)|フィードバックコメント",
        "word": "参加者",
        "day": "2027年 03月 {}日(金曜日) 01:59",
        "states": ("評定のために提出済み", "下書き (未提出)", "提出なし"),
        "maximum": "15.00",
    },
}
SUBMITTED, DRAFT, NOTHING = range(3)


def worksheet(people, language="english", graded=False, maximum=None):
    """Each person is a number, a name, a state, the day of March on which they handed in, and a team."""
    words = LANGUAGES[language]
    table = [words["header"].split("|")]
    for number, name, state, day, team in people:
        submitted = words["day"].format(day) if day else "-"
        grade, when = (words["maximum"], words["day"].format(20)) if graded else ("", "-")
        about = [f"{words['word']}{number}", name, f"{name[:2].lower()}@example.edu", words["states"][state]]
        table.append(
            [*about, team, grade, maximum or words["maximum"], "Yes", submitted, when, "=A <b>b</b>"]
        )
    if not people[0][-1]:
        table = [row[:4] + row[5:] for row in table]
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue()


def download(term, name, notebooks):
    return term.save(name, {f"{who}_assignsubmission_file/hw.ipynb": each for who, each in notebooks.items()})


CLASS = [(71, "Ada Quill", SUBMITTED, 12, None), (72, "Bo Núñez", SUBMITTED, 16, None)]
CLASS += [(73, "Cy Lee", DRAFT, 11, None), (74, "Di Roy", NOTHING, None, None)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("graded", [False, True])
def test_the_worksheets_times_are_used_and_a_draft_is_held(term, language, graded):
    """A worksheet that is fully graded has no dash, and comes only at the export."""
    sheet = worksheet(CLASS[: 3 if graded else 4], language, graded)
    zipped = download(
        term, "hw1.zip", {f"{name}_{number}": term.notebook() for number, name, *_ in CLASS[:3]}
    )
    term.grade(zipped, *([] if graded else ["--roster", term.save("sheet.csv", sheet)]))
    grades = term.export("hw1", sheet, "--auto-only")
    assert list(grades.values()) == ["15", "9", "0"][: 2 if graded else 3]
    assert term.held() == [("Cy Lee_73", "draft")]
    header = sheet.splitlines()[0].split(",")
    assert list(term.imported[0]) == [header[0], header[4], header[8]]
    assert "Upload the grades before the feedback zip" in term.said


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_member_gets_their_teams_grade(term, language):
    people = [(71, "Ada Quill", SUBMITTED, 12, "Team A"), (72, "Bo Núñez", SUBMITTED, 12, "Team A")]
    people += [(73, "Cy Lee", SUBMITTED, 13, "Team B"), (74, "Di Roy", NOTHING, None, "Team C")]
    term.grade(download(term, "hw1.zip", {"Team A_73": term.notebook(), "Team B_80": term.notebook(10)}))
    assert list(term.export("hw1", worksheet(people, language), "--auto-only").values()) == [
        "15",
        "15",
        "9",
        "0",
    ]
    term.do("totals", "--auto-only")
    assert [(row["name"], row["hw1"]) for row in rows(term.root / "out/export/term-totals.csv")] == [
        ("Ada Quill", "15"),
        ("Bo Núñez", "15"),
        ("Cy Lee", "9"),
        ("Di Roy", "0"),
    ]


@pytest.mark.parametrize("language", ["english", "german"])
def test_a_scale_is_refused_by_name(term, language):
    term.grade(download(term, "hw1.zip", {"Ada Quill_71": term.notebook()}))
    sheet = worksheet(CLASS, language, maximum="Poor\nGood").replace("Maximum grade", "Scale")
    refusal = term.refusal("export", "--roster", term.save("sheet.csv", sheet))
    assert "grades by a scale (Poor, Good)" in refusal


def test_a_worksheet_that_is_newer_or_older_than_the_download_gives_no_wrong_time(term):
    early, late = (worksheet([(71, "Ada Quill", SUBMITTED, day, None)]) for day in (12, 14))
    term.grade(
        download(term, "1.zip", {"Ada Quill_71": term.notebook(6)}), "--roster", term.save("1.csv", early)
    )
    assert (term.export("hw1", late), term.held()) == ({}, [("Ada Quill_71", "out-of-date")])
    term.grade(
        download(term, "2.zip", {"Ada Quill_71": term.notebook()}), "--assignment", "hw1", "--roster", "1.csv"
    )
    assert term.export("hw1", late, "--auto-only") == term.export("hw1", early, "--auto-only")
    assert (term.column("total"), term.held()) == ({"Ada Quill_71": "12"}, [])


def test_a_draft_that_was_set_aside_counts_once_it_is_submitted(term):
    draft, submitted = (
        worksheet([(71, "Ada Quill", *hand_in, None)]) for hand_in in [(DRAFT, 11), (SUBMITTED, 13)]
    )
    term.grade(
        download(term, "1.zip", {"Ada Quill_71": term.notebook()}), "--roster", term.save("1.csv", draft)
    )
    term.do("dismiss", "Ada Quill")
    assert term.export("hw1", submitted, "--auto-only") == {"Participant 71": "13.5"}


def test_a_student_is_one_person_though_each_homework_numbers_them_afresh(term):
    term.configure("title =", "slip_days = 3\ntitle =")
    first = worksheet([(71, "Ada Quill", SUBMITTED, 14, None)])
    second = worksheet([(95, "Ada Quill", SUBMITTED, 28, None)])
    term.grade(
        download(term, "1.zip", {"Ada Quill_71": term.notebook()}), "--roster", term.save("1.csv", first)
    )
    term.grade(download(term, "2.zip", {"Ada Quill_95": term.notebook(slug=SECOND)}))
    assert term.export("hw2", second, "--auto-only") == {"Participant 95": "13.5"}
    assert "Is it this assignment's export?" in term.refusal(
        "export", "--assignment", "hw2", "--roster", "1.csv"
    )
    term.do("totals", "--auto-only")
    [row] = rows(term.root / "out/export/term-totals.csv")
    assert (row["hw1"], row["hw2"], row["slip_days_used"]) == ("15", "13.5", "3")


def test_work_that_is_newer_than_the_worksheet_is_not_taken_to_be_on_time(term):
    old = term.save("1.csv", worksheet([CLASS[0], CLASS[3]]))
    term.grade(download(term, "1.zip", {"Ada Quill_71": term.notebook(6)}), "--roster", old)
    term.grade(
        download(term, "2.zip", dict.fromkeys(["Ada Quill_71", "Di Roy_74"], term.notebook())),
        "--roster",
        old,
    )
    assert term.held() == [("Ada Quill_71", "no-time"), ("Di Roy_74", "no-time")]
    fresh = worksheet([(71, "Ada Quill", SUBMITTED, 14, None), (74, "Di Roy", SUBMITTED, 13, None)])
    assert list(term.export("hw1", fresh, "--auto-only").values()) == ["12", "13.5"]


def test_teams_whose_names_differ_only_in_punctuation_are_told_apart(term):
    people = [(71, "Ada Quill", SUBMITTED, 12, "Team 1.1"), (72, "Bo Núñez", SUBMITTED, 12, "Team 11")]
    term.grade(download(term, "hw1.zip", {"Team 1.1_5": term.notebook(3), "Team 11_6": term.notebook()}))
    assert list(term.export("hw1", worksheet(people), "--auto-only").values()) == ["3", "15"]


def test_an_extension_that_moodle_granted_holds(term):
    granted = "Extension granted until: Saturday, 20 March 2027, 11:59 PM"
    sheet = worksheet(CLASS[1:2]).replace(
        "Submitted for grading - 3 days 2 hours late", f'"Submitted - {granted}"'
    )
    term.grade(download(term, "hw1.zip", {"Bo Núñez_72": term.notebook()}))
    assert term.export("hw1", sheet, "--auto-only") == {"Participant 72": "15"}
