"""What a written answer scores, given its mark and today's rubric."""

from enum import StrEnum

from autograder.course.exercise import WrittenQuestion
from autograder.course.settings import RubricItem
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
        if state is State.MARKED and rubric_changed(question.points, mark, rubric):
            mark = mark.model_copy(update={"points": score, "before_deductions": None})
        mark = mark.model_copy(update={"items": today})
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
    """Comments alone are no mark, even if one of them is given points later: nobody chose that score."""
    if mark.points is not None or mark.before_deductions is not None:
        return True
    return any(then.points and item_id not in rubric.removed for item_id, then in mark.items.items())


def _score(question: WrittenQuestion, mark: Mark, rubric: Rubric) -> float | None:
    """None where `rubric.toml` has changed so that only a marker can say."""
    out_of = mark.out_of or question.points
    points = points_given(mark, rubric, out_of)
    if not rubric_changed(question.points, mark, rubric):
        return points
    if round(points - out_of, 6) == 0:
        return question.points
    if mark.points == 0:
        return 0
    return None


def points_given(mark: Mark, rubric: Rubric, out_of: float) -> float:
    """What is earned, up to the maximum, less the deductions."""
    if mark.points is not None:
        return min(mark.points, out_of)
    worths = [worth(item_id, then, rubric) for item_id, then in mark.items.items()]
    earned = mark.before_deductions
    if earned is None:
        earned = sum(points for points in worths if points > 0)
    deducted = sum(-points for points in worths if points < 0)
    return max(min(earned, out_of) - deducted, 0)


def worth(item_id: str, then: RubricItem, rubric: Rubric) -> float:
    """Of an item that was ticked. A marker's edit of it is meant for everyone who has it."""
    edit = rubric.edits.get(item_id)
    if not edit:
        return then.points
    return 0 if edit.removed else edit.points


def rubric_changed(question_points: float, mark: Mark, rubric: Rubric) -> bool:
    """Whether `rubric.toml` now gives other points for something that the mark rests on."""
    if mark.out_of and mark.out_of != question_points:
        return True
    if mark.points is not None:
        return False
    for item_id, then in mark.items.items():
        today = rubric.in_file.get(item_id)
        if item_id not in rubric.edits and then.points != (today.points if today else 0):
            return True
    return False
