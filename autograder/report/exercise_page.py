"""What the feedback on one exercise says under each question, and what it leads with."""

from dataclasses import dataclass

from autograder.course.settings import RubricItem
from autograder.gradebook.grades import Grade
from autograder.gradebook.marks import State, Written
from autograder.gradebook.rubrics import Rubric
from autograder.records import CellProblem, CheckResult, Notebook, Outcome, QuestionResult

MOST_LINES = 120
"""Of one cell."""
LONGEST_LINE = 300


@dataclass(frozen=True)
class Loss:
    """The first question that was tried and lost points, with the error behind that, if there is one."""

    question: QuestionResult
    error: CellProblem | None


@dataclass(frozen=True)
class ShownLine:
    number: int
    text: str
    failed: bool


@dataclass(frozen=True)
class ShownCell:
    number: int
    lines: list[ShownLine]
    more_lines: int


@dataclass(frozen=True)
class Unticked:
    """The items of a rubric that would have earned the points that were lost."""

    items: list[RubricItem]
    missed: bool
    """False where the marker typed the points, so that nothing says which of them were met."""


def problems_of(grade: Grade) -> list[CellProblem]:
    if not grade.result or not grade.questions:
        return []
    return [problem.to_fix for problem in grade.result.problems]


def errors_behind(question: QuestionResult, grade: Grade) -> list[CellProblem]:
    """Those that cost points here first. A result from an earlier version does not say where they did."""
    lost = [each.name for each in grade.questions if each.score < each.points]
    errors = []
    for problem in problems_of(grade):
        if problem.cost_points and question.name in (problem.questions or lost)[:1]:
            errors.append(problem)
    return errors


def lost_points(grade: Grade, question: QuestionResult) -> bool:
    if grade.whole_override and grade.auto == grade.auto_max:
        return False
    return round(question.points - grade.question_score(question), 6) > 0


def first_loss(grade: Grade) -> Loss | None:
    """In the notebook's order, since a wrong answer is the usual cause of a later error."""
    for question in grade.questions:
        failed = [check for check in question.checks if check.outcome is not Outcome.PASSED]
        if not failed or not lost_points(grade, question):
            continue
        if errors := errors_behind(question, grade):
            return Loss(question, errors[0])
        if any(check.outcome in (Outcome.WRONG, Outcome.TIMED_OUT) for check in failed):
            return Loss(question, None)
    return None


def is_untouched(grade: Grade) -> bool:
    if not grade.result or not grade.questions or problems_of(grade):
        return False
    return all(check.outcome in (Outcome.NOT_ATTEMPTED, Outcome.BLOCKED) for check in grade.result.checks)


def checks_to_list(question: QuestionResult, grade: Grade) -> list[CheckResult]:
    """A failed public check speaks once, however many others it holds up."""
    assert grade.result
    listed = []
    said = set()
    for check in question.checks:
        if check.outcome is Outcome.PASSED and not check.points:
            continue
        problem, hint = _own_words(check, question, grade.result.checks)
        if (problem, hint) in said:
            listed.append(check.model_copy(update={"problem": "", "hint": ""}))
        else:
            listed.append(check.model_copy(update={"problem": problem, "hint": hint}))
        said.add((problem, hint))
    return listed


def cells_to_show(question: QuestionResult, grade: Grade, notebook: Notebook) -> list[ShownCell]:
    failed = {(problem.cell, problem.line) for problem in problems_of(grade)}
    cells = []
    for number in question.cells:
        source = notebook.cells[number - 1].source.rstrip().split("\n")
        lines = []
        for line, text in enumerate(source[:MOST_LINES], 1):
            shown = text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}..."
            lines.append(ShownLine(line, shown, failed=(number, line) in failed))
        cells.append(ShownCell(number, lines, more_lines=len(source) - len(lines)))
    return cells


def unticked(written: Written, rubric: Rubric) -> Unticked | None:
    """Only once a person has marked it, as the items tell what a right answer says."""
    if not written.mark or written.score is None or written.state is not State.MARKED:
        return None
    ticked = [item.points for item in written.mark.items.values()]
    earned = sum(points for points in ticked if points > 0)
    deducted = sum(-points for points in ticked if points < 0)
    if max(earned, written.score + deducted) >= written.question.points:
        return None
    items = []
    # An item that a marker added is another way to earn the points, and nothing that was asked for.
    for item_id, item in rubric.items.items():
        if item_id in rubric.in_file and item.points > 0 and item_id not in written.mark.items:
            items.append(item)
    return Unticked(items, missed=round(written.score - max(0, earned - deducted), 6) <= 0)


def _own_words(
    check: CheckResult, question: QuestionResult, every_check: list[CheckResult]
) -> tuple[str, str]:
    """The problem and the hint, without what a public check says for itself."""
    # The same words from a check that ran for itself are its own finding.
    if not check.hidden or check.outcome is Outcome.WRONG:
        return check.problem, check.hint
    causes = [each for each in every_check if _is_cause(each, check)]
    if not causes:
        return check.problem, check.hint
    if any(cause in question.checks for cause in causes):
        return "", ""
    return check.problem.removesuffix(causes[0].problem).strip() or check.problem, ""


def _is_cause(public: CheckResult, held_up: CheckResult) -> bool:
    if public.hidden or not public.problem or public.outcome is Outcome.BLOCKED:
        return False
    names_it = held_up.problem.startswith(f"This needs `{public.name}` first.")
    return names_it or held_up.problem.endswith(public.problem)
