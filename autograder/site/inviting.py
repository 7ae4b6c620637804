"""Giving students and staff their keys, and taking them away."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from autograder.errors import UserError
from autograder.files import csv_file
from autograder.gradebook import Gradebook
from autograder.gradebook.finding import Directory
from autograder.gradebook.keys import Holder, Role, holders, issue_key, revoke_key, set_staff_role
from autograder.gradebook.rosters import take_roster
from autograder.gradebook.students import ClassList, origins
from autograder.platforms import read_roster

DEFAULT_URL = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Invitation:
    student: str | None
    """Their key in the gradebook. None for staff."""
    name: str
    email: str | None
    key: str

    def link(self, url: str = DEFAULT_URL) -> str:
        """A browser sends nothing after the `#`, so the key reaches no server's log, a proxy's included."""
        return f"{checked_url(url)}/sign-in#{self.key}"


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
    except ValueError as error:
        raise UserError(f"{url!r} is no address: {error}.") from None
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/") or parts.query:
        raise UserError(f"Give the site's address with no path, like https://homework.example.edu: {url!r}.")
    return f"{parts.scheme}://{parts.netloc}"


def as_table(invitations: Iterable[Invitation], url: str = DEFAULT_URL) -> bytes:
    rows = [(each.student, each.name, each.email, each.key, each.link(url)) for each in invitations]
    return csv_file([("student", "name", "email", "key", "link"), *rows])


def invite_students(book: Gradebook, roster: Path | str) -> list[Invitation]:
    """Take the roster as the latest, and make a key for each student on it who has none."""
    people = read_roster(roster)
    with book.writing():
        keys = take_roster(book, people)
        invited = set(holders(book))
        new = [Holder(keys[person], Role.STUDENT) for person in people.people]
        return _invite(book, [holder for holder in new if holder not in invited])


def invite_staff(book: Gradebook, name: str, role: Role | None = None) -> list[Invitation]:
    """A new member is a marker unless `role` says otherwise. One who has a key keeps it, in the new role."""
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise UserError("Give the name that their marks are to carry.")
    with book.writing():
        known = staff_called(book, name)
        if not known:
            return _invite(book, [Holder(name, role or Role.MARKER)])
        set_staff_role(book, Holder(known[0].name, role or known[0].role))
    return []


def renew(book: Gradebook, who: str) -> list[Invitation]:
    """A new key for a student or a member of staff. Their old one stops working."""
    with book.writing():
        return _invite(book, [_find(book, who)])


def revoke(book: Gradebook, who: str) -> Holder:
    with book.writing():
        holder = _find(book, who)
        revoke_key(book, holder)
    return holder


def off_the_roster(book: Gradebook) -> list[str]:
    """Students who have a key, and are not on the latest roster."""
    listed = {student.key for student in ClassList(book).on_roster}
    return [holder.name for holder in holders(book) if holder.is_student and holder.name not in listed]


def _invite(book: Gradebook, new: list[Holder]) -> list[Invitation]:
    known = origins(book)
    students = ClassList(book).students
    invitations = []
    for holder in new:
        key = issue_key(book, holder)
        if holder.is_student:
            email = known[holder.name].ids.get("email")
            invitations.append(Invitation(holder.name, students[holder.name].name, email, key))
        else:
            invitations.append(Invitation(None, holder.name, None, key))
    return invitations


def staff_called(book: Gradebook, name: str) -> list[Holder]:
    staff = [holder for holder in holders(book) if not holder.is_student]
    return [holder for holder in staff if holder.name.casefold().split() == name.casefold().split()]


def _find(book: Gradebook, who: str) -> Holder:
    directory = Directory(book)
    staff = staff_called(book, who.removeprefix("staff:"))
    people = [] if who.startswith("staff:") else [student.person for student in directory.called(who)]
    enrolled = [key for key in people if directory.class_list.students[key].listed is not None]
    found = [*staff, *(Holder(key, Role.STUDENT) for key in enrolled)]
    if not found:
        raise UserError(f"{who!r} is nobody on the staff, or on a roster.")
    if len(found) > 1:
        names = [each.name if each.is_student else f"staff:{each.name}" for each in found]
        raise UserError(f"{who} could be {' or '.join(names)}: give one of these.")
    return found[0]
