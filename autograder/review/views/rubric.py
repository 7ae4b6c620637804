"""Adding, changing and removing rubric items. What that does to marks is shown before it is done."""

import uuid
from collections import Counter

from flask import request

from autograder.gradebook.rubric_editing import ScoreChange, edit_rubric, effects_of_edit
from autograder.report.wording import plural
from autograder.report.wording import points as as_points
from autograder.review.blueprint import pages
from autograder.review.context import Form, book, marker


class ItemForm(Form):
    removed: bool = False
    agreed: list[str] = []
    """The effects that the marker was shown, and said yes to."""


@pages.post("/item/<slug>/<question>")
@pages.post("/item/<slug>/<question>/<item_id>")
def item(slug: str, question: str, item_id: str | None = None) -> dict[str, object]:
    form = ItemForm.model_validate(request.get_json())
    text = form.text or ""
    points = form.points or 0
    if item_id:
        effects = _in_words(effects_of_edit(book(), slug, question, item_id, text, points, form.removed))
        if effects and effects != form.agreed:
            return {"effects": effects}
    item_id = item_id or uuid.uuid4().hex[:8]
    edit_rubric(book(), slug, question, item_id, text, points, marker().name, form.version, form.removed)
    return {}


def _in_words(changes: list[ScoreChange]) -> list[str]:
    counts = Counter(map(_outcome, changes))
    return [f"{plural(count, 'answer')} with this item will {what}." for what, count in counts.most_common()]


def _outcome(change: ScoreChange) -> str:
    if change.after is None:
        return "stay unmarked" if change.before is None else "go back to be marked again"
    if change.before is None:
        return f"count as marked, with {as_points(change.after)}"
    if round(change.after - change.before, 6) == 0:
        return "keep the same score"
    return f"go from {as_points(change.before)} to {as_points(change.after)}"
