"""One written answer: finding the next, showing it, and saving its mark."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import FiniteFloat

from autograder.gradebook import decide, places
from autograder.gradebook.decisions import Mark
from autograder.gradebook.grades import Grade, find_answer
from autograder.gradebook.history import Conflict, Subject
from autograder.gradebook.marks import State, Written, answer_digest
from autograder.gradebook.record import load_record
from autograder.gradebook.results import figures_of
from autograder.gradebook.rubrics import Rubrics, read_rubrics, rubric_edits
from autograder.gradebook.standing import standing_of
from autograder.gradebook.students import ClassList
from autograder.review.aliases import alias
from autograder.review.blueprint import pages
from autograder.review.context import Form, book, marker, memory, record_by_alias
from autograder.review.differences import answer_as_marked, with_changes_marked


class MarkForm(Form):
    """`text` is the comment."""

    items: tuple[str, ...] = ()
    before_deductions: FiniteFloat | None = None
    rubric_version: int = 0
    """The latest edit of the rubric that the page shows."""


@pages.get("/next/<slug>/<question>")
def step(slug: str, question: str) -> ResponseReturnValue:
    """`way` is `back`, `on`, or by default to the next that is unmarked and open with nobody else."""
    way = request.args.get("way")
    queue = memory().queues.of(book(), slug, question)
    current = {alias(key): key for key in queue.order}.get(request.args.get("after", ""))
    if way in ("back", "on"):
        student = queue.neighbour(current, backwards=way == "back")
    else:
        student = _take_next(slug, question, current)
    if not student:
        return redirect(url_for(".home"))
    return redirect(url_for(".answer", who=alias(student), slug=slug, question=question))


@pages.get("/student/<who>/<slug>/<question>")
def answer(who: str, slug: str, question: str) -> str:
    class_list = ClassList(book())
    record = record_by_alias(who, class_list)
    item_versions = _item_versions(slug, question)  # Read first, so that they are never newer than the page.
    rubrics = read_rubrics(book())
    grade, written = decide.written_answer(record, rubrics, slug, question)
    subject = Subject(_author(grade), slug, question)
    places.open_answer(book(), marker(), subject)
    earlier = None
    if written.mark and written.state is State.ANSWER_CHANGED:
        earlier = answer_as_marked(book(), record, slug, question, written.mark)
    return render_template(
        "answer.html",
        grade=grade,
        written=written,
        author=subject.student,
        about=answer_digest(written.answer),
        entry=record.decisions.entry(Mark, slug, question),
        given=_as_form(written.mark),
        earlier=earlier,
        changes=with_changes_marked(earlier.text, written.answer.text) if earlier else None,
        previous=_previous(class_list, rubrics, subject),
        as_form=_as_form,
        rubric=rubrics[slug, question],
        rubric_version=max(item_versions.values(), default=0),
        item_versions=item_versions,
        figures=figures_of(book(), grade.result_number),
        queue=memory().queues.of(book(), slug, question),
        company=_company(subject),
    )


@pages.post("/student/<who>/<slug>/<question>")
def mark(who: str, slug: str, question: str) -> ResponseReturnValue:
    form = MarkForm.model_validate(request.get_json())
    class_list = ClassList(book())
    with book().writing():
        record = record_by_alias(who, class_list)
        rubrics = read_rubrics(book())
        grade, written = decide.written_answer(record, rubrics, slug, question)
        if form.about != answer_digest(written.answer):
            raise Conflict("The student changed this answer while you had it open.")
        item_versions = _item_versions(slug, question)
        if any(item_versions.get(item_id, 0) > form.rubric_version for item_id in form.items):
            raise Conflict("An item that you ticked was changed while you had this open.")
        entry = record.decisions.entry(Mark, slug, question)
        if entry and entry.id != form.version:
            theirs = _as_form(written.mark)
            return {"who": entry.who, "version": entry.id, "score": written.score, "mark": theirs}, 409
        version = decide.mark(
            book(),
            Subject(record.student.key, slug, question),
            form.about,
            items=form.items,
            points=form.points,
            before_deductions=form.before_deductions,
            comment=form.text,
            who=marker().name,
        )
        _, written = decide.written_answer(record_by_alias(who, class_list), rubrics, slug, question)
        if written.state is State.MARKED:
            places.note_marked(book(), marker(), Subject(_author(grade), slug, question))
    return {"version": version, "score": written.score}


@pages.post("/open/<who>/<slug>/<question>")
def keep_open(who: str, slug: str, question: str) -> dict[str, object]:
    """An open page calls this every few seconds, with the alias of the answer's author."""
    keys = {alias(key): key for key in record_by_alias(who).keys}
    subject = Subject(keys[who], slug, question)
    places.open_answer(book(), marker(), subject)
    rubric_version = max(_item_versions(slug, question).values(), default=0)
    return {"company": _company(subject), "rubric_version": rubric_version}


def _take_next(slug: str, question: str, current: str | None) -> str | None:
    """In one transaction, so that two markers who ask at once get two answers."""
    with book().writing():
        queue = memory().queues.of(book(), slug, question)
        taken = {each.student for each in _others_at(slug, question)}
        student = queue.next_to_mark(current, taken)
        if student:
            places.open_answer(book(), marker(), Subject(student, slug, question))
    return student


def _author(grade: Grade) -> str:
    """The key that the answer is known by in the queue: for a group's, that of whoever handed it in."""
    return grade.attempt.student if grade.attempt else grade.student.key


def _others_at(slug: str | None, question: str | None) -> list[places.OpenAnswer]:
    everywhere = places.open_with_others(book(), marker())
    return [each for each in everywhere if (each.exercise, each.question) == (slug, question)]


def _company(subject: Subject) -> dict[str, list[str]]:
    """The names of the other markers at this very answer, and at the question's other answers."""
    company: dict[str, list[str]] = {"here": [], "elsewhere": []}
    for other in _others_at(subject.exercise, subject.part):
        where = "here" if other.student == subject.student else "elsewhere"
        company[where].append(other.name or "Another marker")
    return company


def _previous(class_list: ClassList, rubrics: Rubrics, subject: Subject) -> Written | None:
    """The last other answer to the question that this marker marked, if its mark still counts."""
    student, slug, question = map(str, subject)
    key = places.last_marked(book(), marker(), slug, question)
    if key == student or key not in class_list.students:
        return None
    record = load_record(book(), class_list, class_list.students[key])
    found = find_answer(standing_of(record), rubrics, slug, question)
    if not found:
        return None
    _, written = found
    return written if written.state is State.MARKED else None


def _item_versions(slug: str, question: str) -> dict[str, int]:
    """Of the items that markers have added or edited, by id."""
    versions = {}
    for entry in rubric_edits(book()).newest.values():
        name, _, item_id = str(entry.part).rpartition("/")
        if (entry.exercise, name) == (slug, question):
            versions[item_id] = entry.id
    return versions


def _as_form(mark: Mark | None) -> dict[str, object]:
    """As the page would send it."""
    form = MarkForm()
    if mark:
        form = MarkForm(
            items=tuple(mark.items),
            points=mark.points,
            before_deductions=mark.before_deductions,
            text=mark.comment,
        )
    return form.model_dump(include={"items", "points", "before_deductions", "text"})
