"""Who may enter the site: their keys, and the sessions opened with those. Only hashes are stored."""

import hashlib
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from autograder.gradebook.database import Gradebook

SESSION_LASTS = timedelta(days=30)
MOST_SESSIONS = 20
"""Of one key. A further one ends the oldest."""


class Role(StrEnum):
    STUDENT = "student"
    MARKER = "marker"
    INSTRUCTOR = "instructor"


@dataclass(frozen=True)
class Holder:
    name: str
    """A student's key in the gradebook, or the name that a member of staff signs marks with."""
    role: Role

    @property
    def is_student(self) -> bool:
        return self.role is Role.STUDENT


def holders(book: Gradebook) -> list[Holder]:
    return _holders(book, "ORDER BY rowid")


def issue_key(book: Gradebook, holder: Holder) -> str:
    """A new key, which ends any that they had. This is the only time that it can be read."""
    key = _secret()
    with book.writing():
        revoke_key(book, holder)
        row = (_hashed(key), holder.name, holder.is_student, holder.role)
        book.rows("INSERT INTO site_keys VALUES (?, ?, ?, ?)", *row)
    return key


def revoke_key(book: Gradebook, holder: Holder) -> None:
    """Its sessions go with it."""
    book.rows("DELETE FROM site_keys WHERE holder=? AND is_student=?", holder.name, holder.is_student)


def set_staff_role(book: Gradebook, holder: Holder) -> None:
    book.rows("UPDATE site_keys SET role=? WHERE holder=? AND NOT is_student", holder.role, holder.name)


def holder_of_key(book: Gradebook, key: str) -> Holder | None:
    found = _holders(book, "WHERE hash=?", _hashed(key))
    return found[0] if found else None


def open_session(book: Gradebook, key: str) -> str:
    token = _secret()
    ends = time.time() + SESSION_LASTS.total_seconds()
    with book.writing():
        book.rows("INSERT INTO site_sessions VALUES (?, ?, ?)", _hashed(token), _hashed(key), ends)
        oldest = "SELECT hash FROM site_sessions WHERE key=? ORDER BY ends DESC LIMIT -1 OFFSET ?"
        book.rows(f"DELETE FROM site_sessions WHERE hash IN ({oldest})", _hashed(key), MOST_SESSIONS)
    return token


def holder_of_session(book: Gradebook, token: str) -> Holder | None:
    key = "SELECT key FROM site_sessions WHERE hash=? AND ends>?"
    found = _holders(book, f"WHERE hash=({key})", _hashed(token), time.time())
    return found[0] if found else None


def close_session(book: Gradebook, token: str) -> None:
    book.rows("DELETE FROM site_sessions WHERE hash=?", _hashed(token))


def cookie_secret(book: Gradebook) -> str:
    """Signs cookies, so that they outlast a restart. It lets nobody in: a session needs its token."""
    query = "SELECT value FROM meta WHERE key='cookie-secret'"
    if not book.value(query):
        book.rows("INSERT OR IGNORE INTO meta VALUES ('cookie-secret', ?)", _secret())
    return book.value(query)


def _holders(book: Gradebook, clause: str, *values: object) -> list[Holder]:
    rows = book.rows(f"SELECT holder, role FROM site_keys {clause}", *values)
    return [Holder(name, Role(role)) for name, role in rows]


def _secret() -> str:
    """In hexadecimal, as a spreadsheet would take a leading dash for a formula."""
    return secrets.token_hex(24)


def _hashed(secret: str) -> str:
    """192 random bits need no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
