"""Each platform's grade import, made from the instructor's own export."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from autograder.errors import UserError
from autograder.intake.roster import Person, Roster, plain
from autograder.report.tables import as_text, csv_file, number

GRADE_HEADERS = {
    "canvas": r"(?P<title>.+) \((?P<id>\d+)\)",
    "moodle": r"(?P<title>Grade)",
    "blackboard": (
        r"(?P<title>.+?) ?\[[^]:]+: ?(?P<maximum>[\d.,]+)"
        r"(?: (?!Text|Letter|Percent|Complete)\w+)?\] ?\| ?(?P<id>\d+)"
    ),
    "brightspace": r"(?P<title>.+) Points Grade(?: <.*?MaxPoints:(?P<maximum>[\d.,]+).*>)?",
}
KEYS = {
    "canvas": ("id",),
    "moodle": ("id",),
    "blackboard": ("username",),
    "brightspace": ("number", "username"),
}


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: float | None
    names: frozenset[str]


def find_column(roster: Roster, wanted: str | None, likely: Iterable[str]) -> Column:
    """The column that `wanted` names; by default the only one, or the one titled as in `likely`."""
    if not roster.columns.keys() & set(KEYS[roster.platform]):
        raise UserError(f"{roster.path} has no ids that {roster.platform.title()} can import by.")
    columns = [column for index in range(len(roster.header)) if (column := _column(roster, index, wanted))]
    names = {plain(wanted)} if wanted else set(map(plain, likely))
    chosen = [column for column in columns if column.names & names] or ([] if wanted else columns)
    if len(chosen) == 1:
        return chosen[0]
    choices = "; ".join(roster.header[column.index] for column in columns)
    if not choices:
        advice = "name it with --column" if roster.platform == "moodle" else "add one, then export it again"
        raise UserError(f"{roster.path} has no grade column that takes points: {advice}.")
    raise UserError(f"Say which column of {roster.path} to fill, with --column. There are: {choices}")


def _column(roster: Roster, index: int, wanted: str | None) -> Column | None:
    header = roster.header[index]
    match = re.fullmatch(GRADE_HEADERS[roster.platform], header, re.I)
    parts = match.groupdict(default="") if match else {}
    if roster.platform == "moodle" and (match or (wanted and plain(wanted) == plain(header))):
        # In any language, the maximum stands beside the grade.
        at = next((i for i, title in enumerate(roster.header) if plain(title) == "maximumgrade"), index + 1)
        parts = {"title": header, "maximum": "".join(roster.people[0].cells[at : at + 1])}
    elif roster.platform == "canvas":
        parts = (
            parts | {"maximum": roster.points[index]} if parts and "read" not in roster.points[index] else {}
        )
    if not parts:
        return None
    names = frozenset(plain(name) for name in (header, parts["title"], parts.get("id", "")) if name)
    return Column(index, parts["title"], _points(parts["maximum"].strip()), names)


def _points(text: str) -> float | None:
    """A number in any locale. `1,000` could be one or a thousand, so it is neither."""
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[,.\s]\d{3})+(?=[.,]))(?:[.,](\d\d?|\d{4,}))?", text)
    return float(re.sub(r"\D", "", match[1]) + "." + (match[2] or "0")) if match else None


def with_new_column(roster: Roster, title: str) -> tuple[Roster, Column]:
    people = tuple(replace(person, cells=[*person.cells, ""]) for person in roster.people)
    widened = replace(roster, header=[*roster.header, title], people=people)
    return widened, Column(len(roster.header), title, None, frozenset())


def import_file(roster: Roster, column: Column, scores: Mapping[Person, float]) -> bytes:
    """A platform gets only these people and this column, since it takes an empty cell as an erasure."""
    people = [person for person in roster.people if person in scores or not roster.platform]
    table = [[title, *(person.cells[i] for person in people)] for i, title in enumerate(roster.header)]
    grades = table[column.index]
    grades[1:] = (number(round(scores[person], 2)) if person in scores else "" for person in people)
    fields = {field: table[index] for field, index in roster.columns.items()}
    if roster.platform == "canvas":
        # Canvas reads these by position and exact title, and an SIS id only with a login after it.
        given = {plain(title): cells for title, *cells in table}
        sis = ["SIS User ID", "SIS Login ID"] if {"sisuserid", "sisloginid"} <= given.keys() else []
        ids = [[title, *given[plain(title)]] for title in ("ID", *sis, "Section")]
        table = [["Student", *(person.name for person in people)], *ids, grades]
    elif roster.platform == "moodle":
        # Escaping a comment would rewrite it in Moodle, while leaving its column out keeps it.
        table = [cells for cells in table if cells in fields.values() or cells == [*map(as_text, cells)]]
    elif roster.platform == "blackboard":
        table = [
            *(fields[each] for each in ("last", "first", "username", "number") if each in fields),
            grades,
        ]
    elif roster.platform == "brightspace":
        ids = [fields[each] for each in KEYS["brightspace"] if each in fields]
        table = [*ids, grades, ["End-of-Line Indicator", *"#" * len(people)]]
    return csv_file(zip(*table), quote_all=roster.platform == "blackboard")
