"""What a written answer scores, given its mark and today's rubric."""

from enum import StrEnum

from autograder.course.exercise import WrittenQuestion
from autograder.files import digest
from autograder.gradebook.decisions import Mark
from autograder.gradebook.rubrics import Rubric
from autograder.records import Record, WrittenAnswer


class State(StrEnum):
    MARKED = "marked"
    PENDING = "pending"
    ANSWER_CHANGED = "changed"
    RUBRIC_CHANGED = "rubric-changed"
    NOT_ATTEMPTED = "not-attempted"
    NO_POINTS = "no-points"


class Written(Record):
    question: WrittenQuestion
    answer: WrittenAnswer
    state: State
    score: float | None
    mark: Mark | None
    """With its items as they read today. After a change it is the earlier mark, which no longer counts."""

    @property
    def to_mark_again(self) -> bool:
        return self.state in (State.ANSWER_CHANGED, State.RUBRIC_CHANGED)


def answer_digest(answer: WrittenAnswer) -> str:
    return digest(*answer.text.split(), *answer.pictures)


def score_written(
    question: WrittenQuestion, answer: WrittenAnswer, notebook: str | None, mark: Mark | None, rubric: Rubric
) -> Written:
    """`notebook` is the content of the notebook that counts."""
    state, score = _state_and_score(question, answer, notebook, mark, rubric)
    if mark:
        today = {item_id: rubric.items[item_id] for item_id in mark.items if item_id in rubric.items}
        carried_over = state is State.MARKED and _rubric_changed(question, mark, rubric)
        mark = mark.model_copy(update={"items": today, "points": score if carried_over else mark.points})
    return Written(question=question, answer=answer, state=state, score=score, mark=mark)


def _state_and_score(
    question: WrittenQuestion, answer: WrittenAnswer, notebook: str | None, mark: Mark | None, rubric: Rubric
) -> tuple[State, float | None]:
    if not question.points:
        return State.NO_POINTS, 0
    if mark and not _is_for(mark, answer, notebook):
        return State.ANSWER_CHANGED, None
    if mark and _gives_a_score(mark, rubric):
        score = _score(question, mark, rubric)
        return State.RUBRIC_CHANGED if score is None else State.MARKED, score
    if answer.state == "not-attempted":
        return State.NOT_ATTEMPTED, 0
    return State.PENDING, None


def _is_for(mark: Mark, answer: WrittenAnswer, notebook: str | None) -> bool:
    if mark.notebook and mark.notebook == notebook:
        return True
    return mark.answer == answer_digest(answer)


def _gives_a_score(mark: Mark, rubric: Rubric) -> bool:
    """Comments alone, typed or ticked, must not turn into a zero."""
    if mark.points is not None:
        return True
    return any(item.points or rubric.edited.get(item_id, item).points for item_id, item in mark.items.items())


def _score(question: WrittenQuestion, mark: Mark, rubric: Rubric) -> float | None:
    """None where `rubric.toml` has changed so that only a marker can say."""
    out_of = mark.out_of or question.points
    points = mark.points
    if points is None:  # A marker's edit of an item is meant for everyone who has it.
        points = sum(rubric.edited.get(item_id, item).points for item_id, item in mark.items.items())
    points = min(max(points, 0), out_of)
    if not _rubric_changed(question, mark, rubric):
        return points
    if round(points - out_of, 6) == 0:
        return question.points
    if mark.points == 0:
        return 0
    return None


def _rubric_changed(question: WrittenQuestion, mark: Mark, rubric: Rubric) -> bool:
    if mark.out_of and mark.out_of != question.points:
        return True
    if mark.points is not None:
        return False
    for item_id, then in mark.items.items():
        today = rubric.in_file.get(item_id)
        if item_id not in rubric.edited and then.points != (today.points if today else 0):
            return True
    return False
