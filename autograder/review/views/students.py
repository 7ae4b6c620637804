"""One student's page: their totals, files and history, overriding, and setting a file aside."""

from collections.abc import Mapping
from functools import partial

from flask import render_template, request

from autograder.gradebook import decide, settling
from autograder.gradebook.attempts import read_notebook
from autograder.gradebook.choices import open_holds
from autograder.gradebook.decisions import Override
from autograder.gradebook.grades import Grade, grades_of
from autograder.gradebook.history import Conflict, Entry, Subject
from autograder.gradebook.holds import PassedOver
from autograder.gradebook.record import StudentRecord
from autograder.gradebook.rubrics import read_rubrics
from autograder.gradebook.standing import Standing, standing_of
from autograder.gradebook.totals import Total, add_up, points_kept
from autograder.report.grade_page import has_grade_page
from autograder.report.history_words import in_words, local_time, on_the_clocks
from autograder.report.homework import Homework, homeworks_in
from autograder.review.blueprint import pages
from autograder.review.context import Form, book, marker, record_by_alias


@pages.get("/student/<who>")
def student(who: str) -> str:
    record = record_by_alias(who)
    standing = standing_of(record)
    rubrics = read_rubrics(book())
    grades = grades_of(standing, rubrics)
    passed_over = list(standing.passed_over())
    set_aside = {(each.exercise, each.work): each for each, why in passed_over if why is PassedOver.SET_ASIDE}
    return render_template(
        "student.html",
        student=record.student,
        totals=_totals(standing, grades),
        kept=partial(points_kept, auto_only=False),
        grades=grades,
        lapsed=_lapsed_overrides(record, grades),
        version=partial(record.decisions.version, Override),
        holds=open_holds(standing, rubrics),
        set_aside=set_aside.values(),
        passed_over=[(each, why) for each, why in passed_over if why is not PassedOver.SET_ASIDE],
        notebook=partial(read_notebook, book()),
        history=record.history,
        in_words=in_words,
        local_time=local_time,
        on_the_clocks=on_the_clocks,
    )


@pages.post("/override/<who>/<slug>")
def override(who: str, slug: str) -> dict[str, object]:
    """Without points, it is taken back."""
    form = Form.model_validate(request.get_json())
    with book().writing():
        record = record_by_alias(who)
        grade = grades_of(standing_of(record), read_rubrics(book()), [slug]).get(slug)
        notebook = grade.notebook if grade else None
        if form.about != notebook:
            raise Conflict("Another file has come to count while you had this open.")
        student = grade.student if grade else record.student
        subject = Subject(student.key, slug, request.args.get("question"))
        decide.override(book(), subject, form.points, form.text, marker().name, form.version)
    return {}


@pages.post("/dismiss/<who>")
def dismiss(who: str) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    key = record_by_alias(who).student.key
    choice = form.file_for(request.args.get("slug"))
    if not settling.dismiss(book(), key, choice, form.text, marker().name):
        raise Conflict("That file was set aside already.")
    return {}


@pages.post("/restore/<who>")
def restore(who: str) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    key = record_by_alias(who).student.key
    choice = form.file_for(request.args.get("slug"))
    if not settling.restore(book(), key, choice, marker().name):
        raise Conflict("That file is no longer set aside.")
    return {}


def _totals(standing: Standing, grades: Mapping[str | None, Grade]) -> list[tuple[Homework, Total]]:
    """Those of the student's own grade pages."""
    totals = []
    for homework in homeworks_in(book()):
        total = add_up(standing, grades, homework.slugs, homework.auto_only)
        if has_grade_page(standing.record, total, homework):
            totals.append((homework, total))
    return totals


def _lapsed_overrides(
    record: StudentRecord, grades: Mapping[str | None, Grade]
) -> list[tuple[Entry, Override]]:
    """Those that were made for another notebook than the one that now counts."""
    lapsed = []
    for entry in record.decisions.newest.values():
        if entry.kind != Override.__name__ or entry.exercise not in record.course.exercises:
            continue
        made = record.decisions.get(Override, entry.exercise, entry.part)
        grade = grades.get(entry.exercise)
        notebook = grade.notebook if grade else None
        if made and made.notebook != notebook:
            lapsed.append((entry, made))
    return lapsed
