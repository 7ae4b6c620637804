"""Copying all that cannot be made again, while a server goes on."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.errors import UserError
from autograder.files import write_durably
from autograder.gradebook.database import FILE_NAME, Gradebook
from autograder.gradebook.receipts import all_receipts


def back_up(book: Gradebook, destination: Path) -> list[str]:
    """Make a new output folder, whole or not at all. Returns the handed-in files that were missing."""
    if destination.exists():
        raise UserError(f"{destination} is there already: name a new folder, so that nothing is replaced.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".partial", ".", destination.parent) as partial:
        folder = Path(partial, "copy")
        folder.mkdir(mode=0o700)
        try:
            with closing(sqlite3.connect(folder / FILE_NAME)) as db:
                book.db.backup(db)
                missing = _copy_files(book, Gradebook(folder, book.course, db))
        except sqlite3.DatabaseError as error:
            raise UserError(f"No back-up was made in {destination}: {error}.") from error
        shutil.move(folder, destination)
    return missing


def _copy_files(book: Gradebook, copy: Gradebook) -> list[str]:
    """Each was on the disk before its receipt, and never changes."""
    missing = []
    for receipt in all_receipts(copy):
        name = str(receipt.kept_as)
        if book.file(name).is_file():
            write_durably(copy.file(name), book.file(name).read_bytes())
        else:
            missing.append(name)
    return missing
