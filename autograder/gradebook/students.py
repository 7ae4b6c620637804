"""Who is in the gradebook: the keys that work came under, the people on the roster, and their groups."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from autograder.errors import UserError
from autograder.files import digest
from autograder.gradebook.attempts import count_change
from autograder.gradebook.database import Gradebook
from autograder.gradebook.decisions import Membership
from autograder.gradebook.history import entries, entries_of_kind
from autograder.records import Origin

RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)?(\..*)?", re.I)


@dataclass(frozen=True)
class Student:
    key: str
    """As in `grades.csv`."""
    folder: str
    """Where their feedback goes."""
    name: str
    """The roster's, or else the platform's, or else their key."""
    person: str
    """The key of their row from a roster, or else their own. Keys with the same person share one record."""
    listed: int | None
    """For a row from a roster: its place on the latest, or 0 if it was only on an earlier one."""

    @property
    def label(self) -> str:
        """For messages: their real name, and the key that commands take."""
        if self.name in self.key:
            return self.key
        return f"{self.name} ({self.key})"


class ClassList:
    def __init__(self, book: Gradebook, around: str | None = None) -> None:
        """With `around`, it need hold only those who bear on that key's record."""
        self._folder = book.folder
        alone = _keys_if_in_no_group(book, around) if around else []
        self.students = {student.key: student for student in alone or _students(book)}
        self._by_person: dict[str, list[Student]] = defaultdict(list)
        for student in self.students.values():
            self._by_person[student.person].append(student)
        self._groups: dict[str, dict[str, str]] = defaultdict(dict)
        """By person and exercise."""
        self._members: dict[tuple[str, str], set[str]] = defaultdict(set)
        """By exercise and group."""
        if not alone:
            self._read_groups(book)

    def student(self, key: str) -> Student:
        if key not in self.students:
            table = self._folder / "grades.csv"
            raise UserError(f"There is no student {key!r}: use the first column of {table}.")
        return self.students[key]

    def keys_of(self, student: Student) -> list[Student]:
        """One person under each of their keys. The first that they handed in under leads."""
        return self._by_person[student.person]

    def people(self) -> list[Student]:
        """Each person once, under their leading key."""
        return sorted((keys[0] for keys in self._by_person.values()), key=lambda student: student.key)

    @cached_property
    def on_roster(self) -> list[Student]:
        """The rows of the latest roster, in its order."""
        listed = [student for student in self.students.values() if student.listed]
        return sorted(listed, key=lambda student: student.listed or 0)

    def is_on_roster(self, student: Student) -> bool:
        return bool(self.students[student.person].listed)

    def is_team(self, student: Student) -> bool:
        """Whether the key is no person's, but that under which a team hands in."""
        return student.key in self.groups_of(student).values() and not self.is_on_roster(student)

    def groups_of(self, student: Student) -> dict[str, str]:
        """By exercise."""
        return self._groups.get(student.person, {})

    def partners(self, student: Student) -> dict[Student, set[str]]:
        """The keys of the others in their groups, each with the exercises that they share."""
        shared: dict[Student, set[str]] = defaultdict(set)
        for slug, group in self.groups_of(student).items():
            for person in sorted(self._members[slug, group] - {student.person}):
                for partner in self._by_person[person]:
                    shared[partner].add(slug)
        return shared

    def _read_groups(self, book: Gradebook) -> None:
        newest = {}
        for entry in entries_of_kind(book, Membership):
            assert entry.student and entry.exercise
            newest[self.students[entry.student].person, entry.exercise] = entry.value
        for (person, slug), value in newest.items():
            if value:
                group = Membership.model_validate_json(value).group
                self._groups[person][slug] = group
                self._members[slug, group].add(person)


class Registry:
    """Gives each upload its student's key. It must be used within one transaction."""

    def __init__(self, book: Gradebook) -> None:
        self._book = book
        self._accounts = dict(book.rows("SELECT account, student FROM accounts"))
        self._origins = origins(book)
        self._spellings = {key.casefold(): key for key in reversed(self._origins)}

    def key_for(self, name: str, account: str | None, origin: Origin) -> str:
        """An account keeps its key through a change of name. A plain name is one student, in any case."""
        key = re.sub(r"[/\\\x00-\x1f]|^\.*$", "_", unicodedata.normalize("NFC", name))
        if account is None:
            key = self._spellings.setdefault(key.casefold(), key)
        elif account in self._accounts:
            key = self._accounts[account]
        else:
            self._accounts[account] = key
            self._spellings.setdefault(key.casefold(), key)
            self._book.rows("INSERT INTO accounts VALUES (?, ?)", account, key)
        identity = origin.identity
        if key not in self._origins or (account and identity != self._origins[key]):
            self._origins[key] = identity
            save_student(self._book, key, identity)
        return key


def origins(book: Gradebook) -> dict[str, Origin]:
    """Who the platform or the roster says that each key is."""
    rows = book.rows("SELECT student, origin FROM students ORDER BY rowid")
    return {key: Origin.model_validate_json(text) for key, text in rows}


def folder_of(book: Gradebook, key: str) -> str:
    folder = book.value("SELECT folder FROM students WHERE student=?", key)
    if not folder:
        raise UserError(f"There is no student {key!r}: invite them first.")
    return folder


def save_student(book: Gradebook, key: str, origin: Origin) -> None:
    """A new one gets a folder name that is safe, and theirs alone even where letter case is ignored."""
    for folder in _folder_names(key):
        book.rows(
            "INSERT OR IGNORE INTO students VALUES (?, ?, ?, NULL, '', NULL, NULL)",
            key,
            folder,
            folder.casefold(),
        )
    text = origin.model_dump_json(exclude_defaults=True)
    book.rows("UPDATE students SET name=coalesce(?, name), origin=? WHERE student=?", origin.name, text, key)
    count_change(book)


def _folder_names(key: str) -> list[str]:
    safe = re.sub(r"[^\w .,'@()+=-]", "_", unicodedata.normalize("NFC", key))[:50].strip(". ")
    marked = f"{safe.replace('.', '_')}~{digest(key)[:8]}"
    if safe != key or RESERVED_ON_WINDOWS.fullmatch(safe):
        return [marked]
    return [safe, marked]


def _keys_if_in_no_group(book: Gradebook, key: str) -> list[Student]:
    person = book.value("SELECT coalesce(person, student) FROM students WHERE student=?", key)
    keys = _students(book, "WHERE own.student=? OR own.person=?", person, person)
    for student in keys:
        if any(entry.kind == Membership.__name__ for entry in entries(book, student.key)):
            return []
    return keys


def _students(book: Gradebook, where: str = "", *values: object) -> list[Student]:
    rows = book.rows(
        "SELECT own.student, own.folder, coalesce(listing.name, own.name, own.student), "
        "coalesce(own.person, own.student), own.listed "
        "FROM students AS own LEFT JOIN students AS listing ON listing.student = own.person "
        f"{where} ORDER BY own.listed IS NOT NULL, own.rowid",
        *values,
    )
    return [Student(*row) for row in rows]
