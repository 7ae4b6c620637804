"""Whose work each file of a platform's download is. Each platform is told by its file names."""

import os.path
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from itertools import accumulate

from autograder.errors import UserError
from autograder.intake.entries import MAX_DEPTH, Entry, Unreadable, by_first_name, inside
from autograder.records import Origin

CANVAS = re.compile(
    r"(?:(?P<name>(?!\d+_)(?:(?!_\d+_)[^\WA-Z])*?)_)??(?P<late>(?:LATE|late)_)?"
    r"(?!20\d\d_\d\d?_|(?<!_)20\d{6}_)"  # A date is not a pair of ids.
    r"(?:anon_(?P<anonymous>[A-Za-z0-9]{5})|(?P<id>[1-9]\d*))_"
    r"(?:(?P<serial>[1-9]\d{1,19})_(?P<file>.+)|(?:text|link)\.html)"
)
MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
BLACKBOARD = re.compile(r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<number>\S*\d\S*) - )?(?P<name>.+?) - "
    r"(?P<day>[^-]*\d{4}),? (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(?P<half>\s?[AaPp]\.?[Mm]\.?)?"
    r"(?: ?- (?P<file>.+))?"
)
GRADESCOPE_METADATA = "submission_metadata.yml"

Groups = dict[str, list[Entry]]


@dataclass(frozen=True)
class Upload:
    """Files that one person handed in together."""

    person: str
    """What tells people apart: a platform's id, or a place on disk."""
    student: str
    """What to call them, unless somebody else has that name."""
    origin: Origin
    entries: list[Entry]
    source: str = ""
    """The folder or download that they came in."""


def platform_uploads(entries: list[Entry]) -> tuple[list[Upload], Groups]:
    """What a platform named, and by first name whatever else lies there."""
    groups = by_first_name(entries)
    if GRADESCOPE_METADATA in groups:
        return list(_gradescope(groups)), groups
    uploads = [upload for read in (_moodle, _blackboard, _brightspace, _canvas) for upload in read(groups)]
    if uploads:
        groups.pop("index.html", None)  # Brightspace's table of contents
    elif any(entry.path[2:] == ("timestamp.txt",) for entry in entries):
        uploads = list(_nbgrader(groups))
    return uploads, groups


def _matches(pattern: re.Pattern[str], groups: Groups) -> list[re.Match[str]]:
    return [match for name in groups if (match := pattern.fullmatch(name))]


def _take(match: re.Match[str], groups: Groups) -> list[Entry]:
    """A folder's content, or a file under the name that the student gave it."""
    group = groups.pop(match.string)
    return inside(group) or [entry.at(match["file"] or "") for entry in group]


def _canvas(groups: Groups) -> Iterator[Upload]:
    matches = [match for match in _matches(CANVAS, groups) if len(groups[match.string][0].path) == 1]
    people = {(match["id"] or match["anonymous"], match["name"]) for match in matches}
    if len(dict(people)) < len(people):  # One number under two names is no user id.
        return
    for match in matches:
        name, user = match["name"] or "", match["id"] or f"anon_{match['anonymous']}"
        if late := name == "late" or bool(match["late"]):
            name = name if match["late"] else ""
        ids = {"id": user} | ({"upload": match.string} if match["file"] else {})
        serial = int(match["serial"]) if match["file"] else None
        origin = Origin(platform="canvas", name=name, ids=ids, late=late, serial=serial)
        # Canvas numbers a file name that it has seen before, which would break `import helpers`.
        files = [entry.at(re.sub(r"-\d+\.py$", ".py", entry.name)) for entry in _take(match, groups)]
        yield Upload(f"canvas:{user}", f"{name}_{user}".lstrip("_"), origin, files)


def _moodle(groups: Groups) -> Iterator[Upload]:
    for match in _matches(MOODLE, groups):
        name, number = match["name"], match["id"]
        origin = Origin(platform="moodle", name=name, ids={"id": number} if number else {})
        student = f"{name}_{number}" if number else name
        # The number alone is nobody's: a team's may be a participant's in another assignment.
        yield Upload(f"moodle:{student}", student, origin, _take(match, groups))


def _blackboard(groups: Groups) -> Iterator[Upload]:
    matches = _matches(BLACKBOARD, groups)
    # Titles and usernames may both hold `_`. An attempt's receipt says where one ends.
    receipts = {}
    for match in matches:
        named = not match["file"] and re.search(r": *(.*) \((.+)\)", _text(groups[match.string][0])[:500])
        if named and match["head"].endswith(f"_{named[2]}"):
            receipts[match["head"]] = named[1], named[2]
    title = os.path.commonprefix([match["head"] for match in matches]).rpartition("_")[0]
    for match in matches:
        head = match["head"]
        name, username = receipts.get(head, ("", head.removeprefix(f"{title}_")))
        time = _time("{}-{}-{} {}:{}:{}".format(*match["time"].split("-")))
        origin = Origin(platform="blackboard", name=name, ids={"username": username}, time=time)
        yield Upload(f"blackboard:{username}", username, origin, _take(match, groups))


def _brightspace(groups: Groups) -> Iterator[Upload]:
    for match in _matches(BRIGHTSPACE, groups):
        day = _spelled_day(match["day"])
        clock = f"{match['hour']}:{match['minute']}{match['half'] or ''}"
        ids = {"upload": match.string} | ({"number": match["number"]} if match["number"] else {})
        time = _time(f"{day} {clock}") if day else None
        origin = Origin(platform="brightspace", name=match["name"], ids=ids, time=time)
        student = f"{match['name']}_{match['id']}"
        yield Upload(f"brightspace:{match['id']}", student, origin, _take(match, groups))


def _gradescope(groups: Groups) -> Iterator[Upload]:
    import yaml

    metadata = groups.pop(GRADESCOPE_METADATA)[0]
    # The base loader keeps every value as text, so that the id 00123 stays 00123.
    text, loader = _text(metadata), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    steps = (
        isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        for event in yaml.parse(text, loader)
    )
    try:
        if any(depth > MAX_DEPTH for depth in accumulate(steps)):
            raise ValueError  # Loading it would overflow the C stack.
        records = yaml.load(text, loader)
        for folder, record in records.items():
            for submitter in record.get(":submitters") or ():
                name, email, number = (submitter.get(key, "") for key in (":name", ":email", ":sid"))
                ids = {key: value for key, value in (("email", email), ("number", number)) if value}
                time = _time(record.get(":created_at", ""))
                origin = Origin(platform="gradescope", name=name, ids=ids, time=time)
                student = email.lower() or number or f"{name}_{folder}"
                files = inside(groups.get(folder, [])) or [Entry(("",), folder)]
                yield Upload(f"gradescope:{student}", student, origin, files)
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise UserError(f"{metadata.shown} is not as Gradescope writes it: export it again.") from None
    for folder, record in records.items():
        if record.get(":submitters"):
            groups.pop(folder, None)


def _nbgrader(groups: Groups) -> Iterator[Upload]:
    for student in list(groups):
        for files in by_first_name(inside(groups[student])).values():
            written = [_text(entry) for entry in files if entry.path[1:] == ("timestamp.txt",)]
            time = _time(written[0]) if written else None
            time = time and time.replace(tzinfo=time.tzinfo or UTC)
            origin = Origin(platform="nbgrader", ids={"username": student}, time=time)
            groups.pop(student, None)
            yield Upload(f"nbgrader:{student}", student, origin, files)


def _text(entry: Entry) -> str:
    try:
        return entry.read().decode("utf-8-sig", errors="replace")
    except Unreadable:
        return ""


@cache
def _spelled_day(text: str) -> date | None:
    """In any language. A day written in numbers alone could be either way round."""
    import dateparser

    if len(text) > 40 or not re.search(r"[^\W\d]", text):
        return None
    day = dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
    return day.date() if day else None


def _time(text: str) -> datetime | None:
    from dateutil import parser, tz

    # nbgrader ends a time with the name of its zone.
    clock, zone, *_ = *re.split(r" ([A-Z][a-z]+/[\w/+-]+|[A-Z]{3,5})$", text[:100].strip()), ""
    zone_info = tz.gettz(zone) if zone else None
    if not re.search(r"\d{4}.* \d\d?:\d\d|\dT\d", clock) or (zone and not zone_info):
        return None  # The parser would fill in the gaps from today's date.
    try:
        time = parser.parse(clock)
        time = time.replace(tzinfo=zone_info) if zone else time
        return time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, OverflowError):
        return None
