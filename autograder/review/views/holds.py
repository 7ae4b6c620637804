"""Settling a hold, from the first page or the student's."""

from flask import request

from autograder import batch
from autograder.gradebook import settling
from autograder.gradebook.decisions import HandInTime
from autograder.gradebook.history import Conflict
from autograder.gradebook.settling import ON_TIME
from autograder.gradebook.standing import standing_of
from autograder.platforms.times import typed_time
from autograder.review.blueprint import pages
from autograder.review.context import Form, book, marker, memory, record_by_alias


@pages.post("/holds/<who>/<any(accept, 'on-time', dismiss):action>")
def settle(who: str, action: str) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    record = record_by_alias(who)
    choice = form.file_for(request.args.get("slug"))
    if not choice.holds(standing_of(record)):
        raise Conflict("That file is no longer held.")
    if action == "dismiss":
        settling.dismiss_held(book(), record.student.key, choice, who=marker().name)
    elif action == "on-time":
        settling.accept(book(), record.student.key, choice, ON_TIME, who=marker().name)
    else:
        time = HandInTime(time=typed_time(form.text)) if form.text else None
        settling.accept(book(), record.student.key, choice, time, who=marker().name)
    return {}


@pages.post("/mend/<who>/<slug>/<int:cell>/<int:line>")
def mend(who: str, slug: str, cell: int, line: int) -> dict[str, object]:
    form = Form.model_validate(request.get_json())
    key = record_by_alias(who).student.key
    settling.mend(book(), key, form.file_for(slug), form.text or "", cell, line, who=marker().name)
    if regrade := memory().regrade:
        regrade()
    else:
        batch.grade([], book().folder, book().course)
    return {}
