"""Copying the tables of version 1 into today's, within one transaction."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from autograder.course.kit import checks_code, source_fingerprint
from autograder.course.settings import RubricItem
from autograder.files import digest, digest_files
from autograder.gradebook.attempts import (
    Attempt,
    add_hand_in,
    homework_with,
    note_export,
    read_notebook,
)
from autograder.gradebook.database import FILE_NAME, Gradebook, create_tables
from autograder.gradebook.decisions import RubricEdit
from autograder.gradebook.history import Subject
from autograder.gradebook.migration.totals import decide, keep_totals
from autograder.gradebook.migration.version_1 import OldAttempt, oldest_first
from autograder.gradebook.rubrics import keep_ids, read_rubrics, rubric_edits
from autograder.intake.exercises import questions_attempted
from autograder.intake.notebooks import Parsed
from autograder.records import Origin, Refusal

COPY_NAME = "gradebook-version-1.sqlite"
CHANGED_TABLES = ("students", "attempts", "kits", "history", "reported")


def copy_tables(book: Gradebook) -> None:
    _keep_a_copy(book)
    old = {table: book.rows(f"SELECT * FROM {table}") for table in CHANGED_TABLES}
    meta = dict(book.rows("SELECT key, value FROM meta"))
    for table in CHANGED_TABLES:
        book.rows(f"DROP TABLE {table}")
    book.rows("DELETE FROM meta WHERE key != 'course'")
    create_tables(book)
    people = json.loads(meta.get("people", "{}"))
    attempts = _copy_attempts(book, [OldAttempt.from_row(row) for row in old["attempts"]], people)
    _copy_students(book, old["students"], attempts, people)
    _copy_history(book, old["history"], attempts)
    _copy_kits(book, old["kits"], meta)
    for student, slug, what, score in old["reported"]:
        book.rows("INSERT INTO reported VALUES (?, ?, ?, ?)", student, slug or None, what, score)
    _note_exports(book)
    keep_totals(book, attempts, old["history"])


def _keep_a_copy(book: Gradebook) -> None:
    partial = book.folder / f".{COPY_NAME}.partial"
    with (
        closing(sqlite3.connect(book.folder / FILE_NAME)) as original,
        closing(sqlite3.connect(partial)) as copy,
    ):
        original.backup(copy)
    partial.replace(book.folder / COPY_NAME)


def _copy_attempts(
    book: Gradebook, old: list[OldAttempt], people: dict[str, str]
) -> dict[OldAttempt, Attempt]:
    course = book.course
    by_subject: dict[tuple[str, str | None], list[OldAttempt]] = defaultdict(list)
    by_source: dict[str, set[str]] = defaultdict(set)
    for attempt in old:
        by_subject[attempt.student, attempt.exercise].append(attempt)
        if attempt.exercise:
            by_source[attempt.source].add(course.current_slug(attempt.exercise))
    runs: dict[tuple[int, int, str], list[OldAttempt]] = defaultdict(list)
    for (student, slug), group in by_subject.items():
        assignment = course.assignment_of(course.current_slug(slug or "none"))
        place = (0, 0)
        for attempt in oldest_first(group, assignment):
            # Files of one run stay together, as far as the order of each exercise's attempts allows.
            place = max((attempt.last_run, 0), (place[0], place[1] + 1))
            runs[*place, student].append(attempt)
    folders = _folders_by_digest(people)
    new = {}
    for _, run in sorted(runs.items()):
        for attempt in run:
            source = folders.get(attempt.source, attempt.source)
            new[attempt] = _convert(book, attempt, source, homework_with(course, by_source[attempt.source]))
        add_hand_in(book, [new[attempt] for attempt in run])
    return new


def _folders_by_digest(people: dict[str, str]) -> dict[str, str]:
    """Version 1 kept only a digest of each class folder, but the whole path of each student in it."""
    folders = {}
    for place in map(Path, people):
        if place.is_absolute():
            folders[digest(bytes(place.parent), "")] = str(place.parent)
            folders.setdefault(digest(bytes(place), ""), str(place.parent))
    return folders


def _convert(book: Gradebook, old: OldAttempt, source: str, homework: tuple[str, ...] | None) -> Attempt:
    origin = Origin(**old.origin)
    if not origin.platform:
        origin = origin.model_copy(update={"name": None})
    attempt = Attempt(
        student=old.student,
        exercise=old.exercise,
        file=old.submission["file"],
        source=source,
        origin=origin,
        beside_work=old.spare,
        resubmitted=True,  # Version 1 had settled whose it is.
        expected=homework if origin.platform and not old.exercise else None,
    )
    if not old.digest:
        refusal = Refusal(status=old.submission["status"], detail=old.submission.get("detail", ""))
        return attempt.model_copy(update={"refusal": refusal}).with_key()
    notebook = read_notebook(book, old.digest)
    exercise = book.course.exercises.get(book.course.current_slug(str(old.exercise)))
    attempted = questions_attempted(Parsed(notebook.cells, (), None), exercise) if exercise else 0
    read = {"digest": old.digest, "content": notebook.content, "attempted": attempted}
    return attempt.model_copy(update=read).with_key()


def _copy_students(
    book: Gradebook, rows: list[Any], attempts: dict[OldAttempt, Attempt], people: dict[str, str]
) -> None:
    known: dict[str, Origin] = {}
    for attempt in attempts.values():
        if attempt.origin.platform:
            known[attempt.student] = attempt.origin.identity
    for key, folder, folded, name in rows:
        origin = known.get(key, Origin())
        row = (key, folder, folded, name or origin.name, origin.model_dump_json(exclude_defaults=True))
        book.rows("INSERT INTO students VALUES (?, ?, ?, ?, ?, NULL, NULL)", *row)
    for account, key in people.items():
        if not Path(account).is_absolute():
            book.rows("INSERT INTO accounts VALUES (?, ?)", account, key)


def _copy_history(book: Gradebook, rows: list[Any], attempts: dict[OldAttempt, Attempt]) -> None:
    keys = {old.key: new.key for old, new in attempts.items()}
    contents = {old.digest: new.content for old, new in attempts.items()}
    rubrics = read_rubrics(book)
    orphans = {}
    for number, time, who, kind, student, slug, part, text in rows:
        value = json.loads(text or "{}")
        question, _, item_id = part.partition("/")
        rubric = rubrics.get((book.course.current_slug(slug), question))
        in_file = rubric.in_file if rubric else {}
        if value.get("notebook") is not None:
            value["notebook"] = contents.get(value["notebook"], value["notebook"] or None)
        if kind == "Dismissal":
            part = keys.get(part, part)
        if kind == "RubricItem":
            kind = RubricEdit.__name__
            value["original"] = in_file[item_id].model_dump() if item_id in in_file else None
        if kind == "Mark" and text and rubric:
            value["out_of"] = _worth(book, slug, question)
            for item_id, item in value.get("items", {}).items():
                if item_id not in in_file:
                    orphans[book.course.current_slug(slug), f"{question}/{item_id}"] = RubricItem(**item)
                elif in_file[item_id].points:
                    item["points"] = in_file[item_id].points  # Version 1 went by today's.
        row = (
            number,
            time,
            who,
            kind,
            student or None,
            slug or None,
            part or None,
            text and json.dumps(value),
        )
        book.rows("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
    for (slug, question), rubric in rubrics.items():
        keep_ids(book, slug, question, rubric)
    _keep_items(book, orphans)


def _worth(book: Gradebook, slug: str, question: str) -> float:
    written = book.course.exercises[book.course.current_slug(slug)].written
    return next(each.points for each in written if each.name == question)


def _keep_items(book: Gradebook, items: dict[tuple[str, str], RubricItem]) -> None:
    """Version 1 went on counting a ticked item that had left `rubric.toml`."""
    edits = rubric_edits(book)
    for (slug, part), item in items.items():
        if not edits.entry(RubricEdit, slug, part):
            decide(book, Subject(None, slug, part), RubricEdit(text=item.text, points=item.points))


def _copy_kits(book: Gradebook, rows: list[Any], meta: dict[str, str]) -> None:
    """Version 1 watched the checks alone. If those are unchanged, its results stand until the next batch."""
    course = book.course
    for slug, fingerprint in rows:
        sources = None
        if slug in course.exercises and not course.exercises[slug].fault:
            checks = digest_files(checks_code(course, slug))
            if meta.get(f"checks/{slug}", checks) == checks:
                sources = source_fingerprint(course, slug)
        book.rows("INSERT INTO kits VALUES (?, ?, ?)", slug, fingerprint, sources)


def _note_exports(book: Gradebook) -> None:
    groups = book.course.groups()
    for folder in book.folder.glob("export/*"):
        for name in folder.name.split("+"):
            note_export(book, groups.get(name, ()))
