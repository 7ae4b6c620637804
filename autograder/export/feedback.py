"""The zips in which feedback goes back to a platform."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from autograder.files import Files, zip_files
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import Attempt
from autograder.gradebook.grades import Grade
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.students import Student
from autograder.platforms import platform_named
from autograder.records import Origin
from autograder.report.homework import Homework


@dataclass(frozen=True)
class Parcel:
    """One student's feedback on one homework."""

    student: Student
    uploads: list[Origin]
    """Of the files in their latest hand-in."""
    pages: dict[str, str]
    """Where each lies in the output folder, by the name that it goes back under. The grade page is first."""

    @property
    def platform(self) -> str:
        return str(self.uploads[0].platform)


def parcel_for(
    record: StudentRecord, student: Student, grades: Mapping[str | None, Grade], homework: Homework
) -> Parcel | None:
    """For anyone who uploaded anything, whether or not it could be read, or counts."""
    uploads = _latest_uploads(record, homework)
    if not uploads:
        return None
    pages = {homework.page_name: homework.page_of(student)}
    for slug, grade in grades.items():
        pages[f"{slug}-feedback.html"] = grade.page
    return Parcel(student, uploads, pages)


def feedback_zips(book: Gradebook, parcels: Iterable[Parcel], notes: list[str]) -> Files:
    """Whoever cannot be reached through their platform's zip is named in `notes`."""
    by_platform: dict[str, Files] = {}
    unreached = []
    for parcel in parcels:
        platform = platform_named(parcel.platform)
        if not platform.takes_feedback:
            continue
        pages = {name: book.file(path).read_bytes() for name, path in parcel.pages.items()}
        if files := platform.write_feedback(parcel.uploads, pages):
            by_platform.setdefault(platform.name, {}).update(files)
        else:
            unreached.append(parcel.student.label)
    if unreached:
        folder = book.folder / "feedback"
        notes.append(
            f"The zip cannot reach these, so send their pages from {folder}: {'; '.join(unreached)}."
        )
    return {f"{name}-feedback.zip": zip_files(files) for name, files in by_platform.items()}


def _latest_uploads(record: StudentRecord, homework: Homework) -> list[Origin]:
    """A platform takes feedback only on its latest attempt, whichever one counts here."""
    uploads = []
    for attempt in record.attempts:
        if attempt.student in record.keys and attempt.origin.platform and attempt.came_for(homework.slugs):
            uploads.append(attempt)
    if not uploads:
        return []
    latest = max(uploads, key=_recency)
    return [each.origin for each in uploads if each.hand_in == latest.hand_in]


def _recency(attempt: Attempt) -> tuple[int, float, int]:
    """By the platform's word first, since an old download can be graded after a new one."""
    origin = attempt.origin
    return origin.serial or 0, origin.time.timestamp() if origin.time else 0, attempt.hand_in
