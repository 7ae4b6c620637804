"""The homeworks that an output folder holds. Each gets a class report, and a grade page for each student."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.course import Course
from autograder.gradebook import Gradebook
from autograder.gradebook.attempts import Attempt, exercises_handed_in
from autograder.gradebook.exports import Exported, last_exports
from autograder.gradebook.students import Student


@dataclass(frozen=True)
class Homework:
    """An assignment, an exercise that is in none, or whatever else an export totalled."""

    name: str
    title: str
    slugs: tuple[str, ...]
    exported: Exported | None = None

    @property
    def auto_only(self) -> bool:
        return self.exported is not None and self.exported.auto_only

    @property
    def page_name(self) -> str:
        """No exercise's page can have it, as no slug has a dot."""
        return f"{self._in_file_names}.grade.html"

    @property
    def report_name(self) -> str:
        return f"report-{self._in_file_names}.html"

    def page_of(self, student: Student) -> str:
        return f"feedback/{student.folder}/{self.page_name}"

    def concerns(self, attempt: Attempt) -> bool:
        return attempt.exercise in self.slugs or attempt.came_for(self.slugs)

    @property
    def _in_file_names(self) -> str:
        return re.sub(r"[^\w .+-]", "-", self.name)


def homework_named(course: Course, names: Sequence[str], exported: Exported | None = None) -> Homework:
    """`names` are of assignments and exercises."""
    titles = []
    for name in names:
        named = course.exercises.get(name) or course.settings.assignments[name]
        titles.append(named.title or name)
    name = "+".join(names) if len(names) < 4 else f"{names[0]}+others"
    return Homework(name, "; ".join(titles), tuple(course.select(names)), exported)


def homeworks_in(book: Gradebook) -> list[Homework]:
    """Those that were exported, the latest first, and then the assignments of all other work."""
    course = book.course
    known = course.groups()
    found: dict[str, Homework] = {}
    for exported in reversed(last_exports(book)):
        names = [course.current_slug(name) for name in exported.names]
        if all(name in known for name in names):
            homework = homework_named(course, names, exported)
            found.setdefault(homework.name, homework)
    handed_in = exercises_handed_in(book)
    for slug in course.exercises:
        if slug in handed_in and not homework_with(slug, list(found.values())):
            homework = homework_named(course, [course.assignment_name(slug) or slug])
            found.setdefault(homework.name, homework)
    return list(found.values())


def homework_with(slug: str | None, homeworks: Sequence[Homework]) -> Homework | None:
    return next((homework for homework in homeworks if slug in homework.slugs), None)
