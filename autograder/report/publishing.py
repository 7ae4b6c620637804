"""Bringing every view in the output folder up to date."""

from collections.abc import Iterable, Mapping
from functools import partial
from urllib.parse import quote

from filelock import FileLock

from autograder.files import write_file
from autograder.gradebook import Gradebook
from autograder.gradebook.grades import Grade, grades_of
from autograder.gradebook.record import StudentRecord, load_record
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.students import ClassList, Student
from autograder.gradebook.totals import Total, add_up
from autograder.report.class_report import ClassReport
from autograder.report.grade_page import grade_page, has_grade_page
from autograder.report.homework import Homework, homework_with, homeworks_in
from autograder.report.ledger import ledger_of
from autograder.report.overview import Overview
from autograder.report.page_files import PageFiles, clear_leftovers
from autograder.report.pages import render, render_feedback
from autograder.report.tables import Tables

REPORT = "report.html"
SIMILARITY = "similarity.html"


def publish(book: Gradebook) -> Overview:
    """Write the tables, students' pages and class reports, one student at a time."""
    with FileLock(book.folder / ".publish.lock"):
        clear_leftovers(book)
        class_list = ClassList(book)
        publisher = _Publisher(book, class_list, PageFiles(book))
        for student in class_list.people():
            publisher.add(load_record(book, class_list, student))
        return publisher.finish()


def publish_students(book: Gradebook, keys: Iterable[str]) -> Overview:
    """Write these students' own pages, and nothing of the class. The overview is of them alone."""
    with FileLock(book.folder / ".publish.lock"):
        class_list = ClassList(book)
        students = [class_list.student(key) for key in sorted(keys)]
        files = PageFiles(book, [f"feedback/{student.folder}" for student in students])
        publisher = _Publisher(book, class_list, files)
        for student in students:
            publisher.add(load_record(book, class_list, student))
        files.finish()
        return publisher.overview


class _Publisher:
    def __init__(self, book: Gradebook, class_list: ClassList, files: PageFiles) -> None:
        self._book = book
        self._course = book.course
        self._rubrics = read_rubrics(book)
        self._homeworks = homeworks_in(book)
        self._tables = Tables()
        self._files = files
        overview = Overview(book.course, self._rubrics)
        for homework in self._homeworks:
            overview.reports.append(ClassReport(homework, class_list, overview.exercises, overview.errors))
        self.overview = overview
        self._settings = {slug: self._settings_of(slug) for slug in (*book.course.exercises, None)}

    def add(self, record: StudentRecord) -> None:
        standing = standing_of(record)
        grades = grades_of(standing, self._rubrics)
        self.overview.add_files(standing)
        self._tables.add_files(standing)
        for grade in grades.values():
            self.overview.add_grade(grade)
            self._tables.add_grade(grade)
            self._write_feedback(grade)
        for report in self.overview.reports:
            homework = report.homework
            total = add_up(standing, grades, homework.slugs, homework.auto_only)
            report.add(total)
            if has_grade_page(record, total, homework):
                self._write_grade_page(standing, grades, total, homework)

    def finish(self) -> Overview:
        reports = self.overview.reports
        reports.sort(key=lambda report: report.latest_attempt, reverse=True)
        pages = [self._report_page([report]) for report in reports]
        for report, page in zip(reports, pages):
            self._files.write(report.homework.report_name, page, partial(str, page))
        self._files.finish()
        self._tables.write(self._book.folder)
        latest = pages[0] if pages else self._report_page([])
        write_file(self._book.folder / REPORT, latest.encode())
        return self.overview

    def _settings_of(self, slug: str | None) -> str:
        """All that an exercise's pages take from elsewhere than its grades."""
        homework = homework_with(slug, self._homeworks)
        if not slug or not homework:
            return "none"
        rubrics = [rubric.items for (exercise, _), rubric in self._rubrics.items() if exercise == slug]
        terms = homework.name, homework.title, homework.slugs, homework.auto_only
        return repr((terms, rubrics, self._course.assignment_of(slug)))

    def _write_feedback(self, grade: Grade) -> None:
        facts = self._settings[grade.exercise] + grade.model_dump_json(exclude={"result"})
        homework = homework_with(grade.exercise, self._homeworks)
        self._files.write(
            grade.page, facts, partial(render_feedback, self._book, grade, homework, self._rubrics)
        )

    def _write_grade_page(
        self, standing: Standing, grades: Mapping[str | None, Grade], total: Total, homework: Homework
    ) -> None:
        slugs = [slug for slug in homework.slugs if slug in grades]
        ledgers = {slug: ledger_of(grades[slug], self._course, homework.auto_only) for slug in slugs}
        page = grade_page(standing, total, ledgers, homework)
        rendering = partial(render, "grade.html", course=self._course.settings.title, page=page)
        self._files.write(homework.page_of(total.student), repr(page), rendering)

    def _report_page(self, shown: list[ClassReport]) -> str:
        beside = {report.homework.report_name: report.homework.title for report in self.overview.reports}
        if self._book.file(SIMILARITY).exists():
            beside[SIMILARITY] = "Similar notebooks"
        return render(
            REPORT, overview=self.overview, shown=shown, hidden=False, beside=beside, link=self._link
        )

    def _link(self, student: Student, page: str) -> str | None:
        """Relative, so that the folder can be moved. None where they have no such page."""
        path = f"feedback/{student.folder}/{page}"
        return quote(path) if path in self._files else None
