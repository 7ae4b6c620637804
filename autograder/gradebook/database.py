"""An open gradebook. Only this package runs SQL on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.course import Course

FILE_NAME = "gradebook.sqlite"
VERSION = 3


@dataclass(frozen=True)
class Gradebook:
    folder: Path
    course: Course
    db: sqlite3.Connection

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the block's changes or none, with nobody else's in between. Blocks may be nested."""
        if self.db.in_transaction:
            yield
            return
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def rows(self, query: str, *values: object) -> list[Any]:
        return self.db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first cell of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def file(self, name: str) -> Path:
        """Names are UTF-8 on disk, whatever the locale."""
        return self.folder / os.fsdecode(name.encode())


def create_tables(book: Gradebook) -> None:
    """Those that are missing. Statement by statement, since a script would end the transaction."""
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    for statement in schema.split(";\n"):
        book.rows(statement)
    book.rows(f"PRAGMA user_version = {VERSION}")
