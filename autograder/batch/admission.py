"""Taking downloads into the gradebook, with what the command and the platforms say of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from autograder.course import Course
from autograder.errors import UserError
from autograder.gradebook import Gradebook
from autograder.gradebook.arrivals import record_hand_in
from autograder.gradebook.attempts import Attempt, add_notebook, exported_exercises, homework_with
from autograder.gradebook.enrolment import enrol, link_to_latest_roster
from autograder.gradebook.record import load_record
from autograder.gradebook.rosters import take_roster
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList, Registry
from autograder.gradebook.view_state import changes
from autograder.intake import read_hand_in
from autograder.platforms import Upload, find_uploads, platform_named
from autograder.platforms.downloads import Download
from autograder.platforms.roster import Roster
from autograder.records import Origin

HandIn = list[Attempt]


@dataclass(frozen=True)
class Told:
    """What whoever gave the command says of the files."""

    assignment: Sequence[str] = ()
    resubmitted: bool = False
    roster: Roster | None = None


def admit(book: Gradebook, paths: Iterable[Path], told: Told, skip: Iterable[Path] = ()) -> None:
    admit_downloads(book, find_uploads(paths, book.course, skip), told)


def admit_downloads(book: Gradebook, downloads: list[Download], told: Told) -> set[str]:
    """Files are read first, and recorded all at once: a refusal records nothing, and markers hardly wait.

    Returns the keys of the students whose files these are.
    """
    named = tuple(book.course.select(told.assignment)) if told.assignment else None
    read = [_read_download(book, download) for download in downloads]
    with book.writing():
        changes_before = changes(book)
        registry = Registry(book)
        keyed = [_with_students(registry, hand_ins) for hand_ins in read]
        if told.roster:
            enrol(book, told.roster)
        elif changes(book) != changes_before:  # Somebody is new, or has another name.
            link_to_latest_roster(book)
        homework: set[str] = set()
        for download, hand_ins in zip(downloads, keyed):
            expected = named or _only_homework(book, download, hand_ins)
            _record(book, hand_ins, expected, told)
            homework.update(expected or _exercises_in(hand_ins))
        if told.roster:
            take_roster(book, told.roster, named or homework or None)
    return {hand_in[0].student for hand_in in chain.from_iterable(keyed)}


def _read_download(book: Gradebook, download: Download) -> list[tuple[Upload, HandIn]]:
    together: dict[object, list[Upload]] = {}
    for upload in download.uploads:
        who = upload.account or upload.student.casefold()
        together.setdefault(
            (who, upload.origin.time, upload.origin.unread_time, upload.origin.late), []
        ).append(upload)
    return [(uploads[0], _read_hand_in(book, download, uploads)) for uploads in together.values()]


def _read_hand_in(book: Gradebook, download: Download, uploads: list[Upload]) -> HandIn:
    """Notebooks are stored at once, so that a class is never in memory."""
    entries = []
    origins: dict[str, Origin] = {}
    for upload in uploads:
        entries += upload.entries
        origins |= {entry.shown: upload.origin for entry in upload.entries}
    submissions = read_hand_in(entries, book.course, from_folder=uploads[0].account is None)
    files = []
    with book.writing():
        for submission in submissions:
            facts = submission.facts
            origin = _origin_of(facts.file, origins)
            file = Attempt(**dict(facts), student=uploads[0].student, source=download.source, origin=origin)
            if notebook := submission.notebook:
                stored_under = notebook.digest
                file = file.model_copy(update={"digest": stored_under, "content": notebook.content})
                add_notebook(book, stored_under, notebook)
            files.append(file)
    return files


def _origin_of(file: str, origins: dict[str, Origin]) -> Origin:
    """That of the file itself, or of the zip that it lay in."""
    while file not in origins:
        file = file.rpartition("/")[0]
    return origins[file]


def _with_students(registry: Registry, hand_ins: list[tuple[Upload, HandIn]]) -> list[HandIn]:
    keyed: dict[object, HandIn] = {}
    for upload, files in hand_ins:
        key = registry.key_for(upload.student, upload.account, upload.origin)
        own = [file.model_copy(update={"student": key}).with_key() for file in files]
        # Two spellings of one plain name are one hand-in.
        keyed.setdefault(id(upload) if upload.account else key, []).extend(own)
    return list(keyed.values())


def _record(book: Gradebook, hand_ins: list[HandIn], expected: tuple[str, ...] | None, told: Told) -> None:
    exported = set() if told.assignment else exported_exercises(book)
    for hand_in in hand_ins:
        files = []
        for file in hand_in:
            facts = {
                "expected": expected,
                "resubmitted": told.resubmitted,
                "after_export": file.exercise in exported,
            }
            files.append(file.model_copy(update=facts))
        record_hand_in(book, files, told=bool(told.assignment))


def _only_homework(book: Gradebook, download: Download, hand_ins: list[HandIn]) -> tuple[str, ...] | None:
    """The exercises that a platform's download is for, where it leaves no doubt. Otherwise it is refused."""
    platform = next((upload.origin.platform for upload in download.uploads if upload.account), None)
    if not platform or not platform_named(platform).one_download_per_homework:
        return None
    course = book.course
    slugs = _exercises_in(hand_ins)
    if len(_deadlines(course, slugs)) > 1:
        slugs, any_new = _without_earlier_work(book, hand_ins)
        if len(_deadlines(course, slugs)) > 1:
            if any_new:
                raise UserError(_which_assignment(course, download, slugs))
            return None
    return homework_with(course, slugs)


def _exercises_in(hand_ins: list[HandIn]) -> set[str]:
    slugs = set()
    for hand_in in hand_ins:
        slugs |= {file.exercise for file in hand_in if file.exercise and _is_work(file)}
    return slugs


def _without_earlier_work(book: Gradebook, hand_ins: list[HandIn]) -> tuple[set[str], bool]:
    """The exercises in a download, but for work that only comes again; and whether anything in it is new."""
    class_list = ClassList(book)
    slugs = set()
    any_new = False
    for hand_in in hand_ins:
        record = load_record(book, class_list, class_list.student(hand_in[0].student))
        seen = {attempt.key for attempt in record.attempts}
        first_keys = {attempt.work: attempt.key for attempt in standing_of(record).in_play()}
        for file in filter(_is_work, hand_in):
            comes_again = first_keys.get(file.work, file.key) != file.key
            if file.exercise and not comes_again:
                slugs.add(file.exercise)
                any_new = any_new or file.key not in seen
    return slugs, any_new


def _is_work(file: Attempt) -> bool:
    return file.attempted > 0 and not file.exercise_unclear


def _deadlines(course: Course, slugs: Iterable[str]) -> set[object]:
    """Having none is a deadline too, but an exercise of no assignment may come with any."""
    assignments = [course.assignment_of(slug) for slug in slugs if course.assignment_name(slug)]
    return {each.due and each.local(each.due) for each in assignments}


def _which_assignment(course: Course, download: Download, slugs: set[str]) -> str:
    names = {course.assignment_name(slug) for slug in slugs}
    choices = [f"--assignment {name}" for name in course.settings.assignments if name in names]
    return (
        f"{download.place.name} holds work with different deadlines. Say which homework it was downloaded "
        f"from, with {' or '.join(choices)}. Anything else in it is then held."
    )
