import csv
import io

import openpyxl
import pytest

from autograder.errors import UserError
from autograder.files import write_files
from autograder.platforms import platform_named, read_roster
from autograder.platforms.matching import Matcher
from autograder.records import Origin
from tests.intake.samples import SHEETS, author, downloads, read, work

PLAIN = """\
Name,Student ID,Email
"Quill, Ada",900100200,aquill@example.edu
Bo Núñez,00123,bo@example.edu
Cy =Lee,900100300,cy@example.edu
"""


def roster(folder, text, encoding="utf-8"):
    (folder / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(folder / "roster.csv")


def resaved(text, separator=",", above="", pad=""):
    header, *body = csv.reader(io.StringIO(text.lstrip("\ufeff")))
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows(
        [[pad + title + pad for title in header], [], *body, [""] * 3]
    )
    return above + saved.getvalue()


def described(found):
    columns = platform_named(found.platform).grade_columns(found)
    return found.platform, columns, [(person.name, person.ids, person.cells) for person in found.people]


def match(found, student, origin=None):
    return Matcher(platform_named(found.platform), found.people).match(student, origin or Origin())


@pytest.mark.parametrize("platform", [*SHEETS, "roster"])
@pytest.mark.parametrize(
    ("encoding", "style"),
    [
        ("utf-8-sig", {"separator": ";", "pad": " "}),
        ("utf-16", {"separator": "\t"}),
        ("utf-8", {"above": "Name, of course; spring\n\nsep=,\n"}),
    ],
)
def test_however_it_was_saved_it_is_the_same_roster(tmp_path, platform, encoding, style):
    text = SHEETS.get(platform, PLAIN)
    clean = roster(tmp_path, text)
    assert (clean.platform, len(clean.people)) == (platform, 3)
    assert described(roster(tmp_path, resaved(text, **style), encoding)) == described(clean)


def test_typed_spaces_and_ids_once_read_as_numbers(tmp_path):
    [ada] = roster(tmp_path, 'ID, Name\n4021.0, "Quill, Ada"\n---\nTotal,\n').people
    assert (ada.ids, ada.cells) == ({"id": "4021"}, ["4021", "Quill, Ada"])


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["Spring"],
        [],
        ["Surname", "First name", "ID"],
        ["Quill", "Ada", 900],
        ["Núñez", "Bo", "00123"],
    ]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    labels = [person.label for person in read_roster(tmp_path / "class.xlsx").people]
    assert labels == ["Ada Quill (900)", "Bo Núñez (00123)"]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("", "utf-8", "needs a header row"),
        ("Ada Quill,900\n", "utf-8", "needs a header row"),
        ("Name,ID\n,\n", "utf-8", "lists no students"),
        ("Name,ID\nQuill, Ada,900\n", "utf-8", "'Quill' has more cells"),
        ("Name,ID\nAda,9.001E+08\n", "utf-8", "rounded an id"),
        ('Name,ID\n"Ada,900\nBo,901\n', "utf-8", "quotation mark"),
        (PLAIN, "cp1252", "save it again as CSV UTF-8"),
    ],
)
def test_a_bad_roster_says_what_is_wrong(tmp_path, text, encoding, message):
    with pytest.raises(UserError, match=message):
        roster(tmp_path, text, encoding)


@pytest.mark.parametrize(
    ("platform", "text"), [*SHEETS.items(), *((platform, PLAIN) for platform in downloads(b"", b""))]
)
def test_each_download_joins_its_export_and_a_plain_roster(tmp_path, platform, text):
    write_files(tmp_path / "in", downloads(work(by="Ada"), work(by="Bo"))[platform])
    found = read(tmp_path / "in")
    people = [match(roster(tmp_path, text), each.student, each.origin).person for each in found]
    assert [author(each) in person.name for each, person in zip(found, people)] == [True, True]


@pytest.mark.parametrize(
    "name", ["00123", "123", "BO", "Bo@Example.edu", "bo_nunez", "Nu\u0301n\u0303ez, Bo"]
)
def test_a_folder_may_be_named_by_any_id_or_the_full_name(tmp_path, name):
    assert match(roster(tmp_path, PLAIN), name).person.name == "Bo Núñez"


def test_it_never_guesses_between_two_students(tmp_path):
    found = roster(tmp_path, "name,id\nSam Li,1\nSam Li,2\nAda Quill,3\nBo Ray,4\n")
    assert [match(found, name).trouble for name in ("Sam Li", "3", "Ada Quill", "Bo")] == [
        "could be Sam Li (1) or Sam Li (2)",
        None,
        None,
        "matches nobody on the roster",
    ]


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        (SHEETS["canvas"], Origin(platform="canvas", name="quillada", ids={"id": "5000"})),
        (SHEETS["blackboard"], Origin(platform="blackboard", name="Ada Quill", ids={"username": "aq2"})),
        (SHEETS["blackboard"], Origin(platform="blackboard", ids={"username": "900100200"})),
        (SHEETS["moodle"], Origin(platform="moodle", name="Team A", ids={"id": "7312"})),
        (SHEETS["canvas"], Origin(platform="gradescope", ids={"number": "4021"})),
        (PLAIN, Origin(platform="gradescope", name="Ada Quill", ids={"email": "aquill@example.org"})),
    ],
)
def test_somebody_with_another_id_is_somebody_else(tmp_path, text, origin):
    assert match(roster(tmp_path, text), "other", origin).people == ()


def test_a_moodle_team_matches_its_members_and_not_its_number(tmp_path):
    text = "Identifier,Group,Last modified (grade)\n"
    text += "Participant 55,B,-\nParticipant 6,A_1,-\nParticipant 7,A_1,-\n"
    team = match(roster(tmp_path, text), "team", Origin(platform="moodle", name="A 1", ids={"id": "55"}))
    assert [person.ids["id"] for person in team.people] == ["6", "7"]
