"""Handing in and hearing back, by the page's form or by the API."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from autograder.batch import Progress
from autograder.records import CheckResult
from autograder.report.wording import plural
from autograder.review.context import book
from autograder.site.context import holder, own_work, site
from autograder.site.disclosure import Shown, show, tries_at
from autograder.site.own_work import OwnWork
from autograder.site.views.students import students_page

pages = Blueprint("hand_ins", __name__)
Json = dict[str, object]


@pages.post("/hand-ins")
def by_form() -> ResponseReturnValue:
    return redirect(url_for(".receipt", receipt=_receive()), 303)


@pages.get("/hand-ins/<receipt>")
def receipt(receipt: str) -> str:
    found = _own_progress(receipt)
    own = own_work()
    notebooks = _notebooks(own, found)
    slugs = [shown.attempt.exercise for shown in notebooks if shown.attempt.exercise]
    return students_page(
        "site/receipt.html",
        own,
        receipt=receipt,
        progress=found,
        in_words=_in_words(found),
        notebooks=notebooks if found.state == "done" else [],
        clocks=book().course.assignment_of(slugs[0] if slugs else "none"),
    )


@pages.post("/api/hand-ins")
def by_api() -> ResponseReturnValue:
    receipt = _receive()
    return {"id": receipt}, 202, {"Location": url_for(".progress", receipt=receipt)}


@pages.get("/api/hand-ins/<receipt>")
def progress(receipt: str) -> Json:
    """`exercise` and `score` are those of its notebook. Of several, `notebooks` has each one's."""
    found = _own_progress(receipt)
    exercises = {attempt.exercise for attempt in found.attempts if attempt.exercise}
    answer: Json = {
        "id": receipt,
        "state": found.state,
        "place": found.place,
        "message": _in_words(found),
        "time": found.time.isoformat(),
        "exercise": exercises.pop() if len(exercises) == 1 else None,
        "score": None,
        "left_out": found.left_out,
        "notebooks": [],
    }
    if found.state == "done":
        own = own_work()
        notebooks = _notebooks(own, found)
        answer["notebooks"] = [_as_json(own, shown) for shown in notebooks]
        readable = [shown for shown in notebooks if not shown.attempt.refusal]
        answer["score"] = readable[0].score if len(readable) == 1 else None
    return answer


def _receive() -> str:
    uploads = request.files.getlist("file")
    if len(uploads) != 1 or not uploads[0].filename:
        abort(400, "Send one notebook or zip, in the field `file`.")
    own = own_work()
    name, content = uploads[0].filename, uploads[0].read()
    return site().queue.hand_in(holder().name, name, content, own.now, why_shut=own.why_shut).id


def _own_progress(receipt: str) -> Progress:
    """Another's receipt is answered just as one that was never given."""
    found = site().queue.progress(receipt)
    if not found or found.student != holder().name:
        abort(404, "You have no such receipt.")
    return found


def _notebooks(own: OwnWork, found: Progress) -> list[Shown]:
    """Without the blank copy in a handout's zip, where real work came beside it."""
    numbers = {attempt.id for attempt in found.attempts}
    attempts = [each for each in own.record.attempts if each.id in numbers]
    worked = {each.exercise for each in attempts if each.attempted}
    kept = [each for each in attempts if not (each.blank and each.exercise in worked)]
    return [show(own, attempt) for attempt in kept if attempt.exercise in own.standing.exercises]


def _in_words(found: Progress) -> str:
    if found.state == "done":
        return "Done."
    if found.state == "running":
        return "The grader is running it now."
    ahead = (found.place or 1) - 1
    return f"Waiting in the queue, behind {plural(ahead, 'other')}." if ahead else "It is next in the queue."


def _as_json(own: OwnWork, shown: Shown) -> Json:
    attempt = shown.attempt
    tries = tries_at(own, attempt.exercise) if attempt.exercise else None
    notebook: Json = {
        "file": attempt.file,
        "exercise": attempt.exercise,
        "status": shown.state,
        "detail": attempt.refusal.detail if attempt.refusal else None,
        "counts": own.counts(attempt),
        "score": shown.score,
        "out_of": shown.out_of,
        "unjudged": shown.unjudged,
        "tries_left": tries.allowed - tries.used if tries else None,
        "marks": [_check(check) for question in shown.marks for check in question.checks],
    }
    if shown.run:
        errors = {cell.number: cell.problem.summary for cell in shown.run.cells if cell.problem}
        notebook["cells"] = [
            {"cell": each.number, "error": errors.get(each.number)} for each in shown.run.cells
        ]
        notebook["checks"] = [_check(check) for check in shown.run.checks]
        notebook["written"] = shown.run.written
        notebook["figures"] = list(shown.run.figures)
        notebook["notes"] = shown.run.notes
    return notebook


def _check(check: CheckResult) -> Json:
    return check.model_dump(include={"label", "outcome", "problem", "hint", "points"}) | {
        "score": check.score
    }
