"""From a notebook that has run to its result: which reading of each answer counts, and what is to blame."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from autograder.course.kit import Kit
from autograder.expect.calls import Use
from autograder.expect.checks import Check
from autograder.expect.outcomes import Failure
from autograder.judge.checks import Judged, judge_answers
from autograder.judge.choices import resting_on_choices
from autograder.judge.own_values import describe_value
from autograder.judge.problems import FIX_HINT
from autograder.judge.sections import answer_cells, check_cells
from autograder.judge.session import Reading, Session
from autograder.records import CellProblem, CheckResult, Notebook, Outcome, Preview, QuestionResult, Result
from autograder.sandbox.protocol import Place

MOST_NOTES = 5
"""Of one kind."""
NO_LIBRARYS_DOING = ("SyntaxError", "IndentationError", "TabError", "NameError", "UnboundLocalError")


@dataclass(frozen=True)
class Verdict:
    result: Result
    lost_to_an_error: bool
    """Whether an error cost points that other versions of the libraries might not raise."""
    preview: Preview
    out_of_form_by_an_error: bool
    """Whether such an error made a public check fail."""


@dataclass(frozen=True)
class Readings:
    """A `Source` for the checks: these answers as at their own question, and the rest as at the end."""

    session: Session
    early: frozenset[str] = frozenset()

    def reading(self, name: str) -> Reading:
        return self.session.at_its_question[name] if name in self.early else self.session.at_the_end[name]

    def value(self, name: str) -> Any:
        value = self.reading(name).value
        if isinstance(value, Failure):
            raise value
        return value

    def use(self, use: Use) -> Any:
        return self.session.use(use, early=use.name in self.early)


def reach_verdict(kit: Kit, notebook: Notebook, checks: list[Check], session: Session) -> Verdict:
    # Before any hidden input, on which a function could crash and have the cells run again.
    session.problems.look_for_callers(kit.exercise.given_code, right_functions=())
    cell_problems = session.problems.first_of_each_cell()
    by_form = _readings_in_best_form(kit, checks, session)
    readings, judged = _best_readings(kit, checks, session, lambda each: each.score)
    shown, shown_judged = by_form or (readings, judged)
    preview = _preview(kit, shown, shown_judged, cell_problems)
    session.problems.look_for_callers(kit.exercise.given_code, _right_answers(judged.questions))
    blame = _Blame(checks, readings, notebook, judged.questions)
    questions = tuple(map(blame.explain, judged.questions))
    questions = resting_on_choices(questions, checks, shown_judged.choices | judged.choices)
    problems = session.problems.listed(blame.costly)
    result = Result(
        exercise=kit.exercise.slug,
        questions=_with_own_work(questions, kit, notebook, readings),
        problems=problems,
        notes=_notes(session, readings),
        figures=_figures(kit, readings),
        usage=session.usage(),
    )
    errors = [each.message for each in problems if each.cost_points and each.kind == "error"]
    errors += blame.errors_on_hidden_inputs
    form_errors = _errors_behind_forms(preview, shown)
    return Verdict(result, _may_be_a_librarys(errors), preview, _may_be_a_librarys(form_errors))


def _may_be_a_librarys(errors: list[str]) -> bool:
    return any(not message.startswith(NO_LIBRARYS_DOING) for message in errors)


def _readings_in_best_form(kit: Kit, checks: list[Check], session: Session) -> tuple[Readings, Judged] | None:
    """By the public checks alone, before any hidden one runs. None where each answer has one reading."""
    if not any(map(session.held_another_value, kit.exercise.answers)):
        return None
    public = [check for check in checks if not check.hidden]
    return _best_readings(kit, public, session, lambda each: each.passed)


def _preview(kit: Kit, readings: Readings, judged: Judged, problems: tuple[CellProblem, ...]) -> Preview:
    return Preview(
        checks=judged.as_the_student_sees,
        problems=problems,
        notes=_notes(readings.session, readings),
        figures=dict(_figures(kit, readings)),
    )


def _errors_behind_forms(preview: Preview, readings: Readings) -> list[str]:
    session = readings.session
    errors = []
    for check in preview.checks:
        if check.outcome is Outcome.PASSED:
            continue
        causes = [session.problems[place] for place in readings.reading(check.name).causes]
        errors += [cause.message for cause in causes if cause.kind == "error"]
        if check.name in session.errors_on_examples:
            errors.append(session.errors_on_examples[check.name])
    return errors


def _figures(kit: Kit, readings: Readings) -> dict[str, bytes]:
    pictures = {name: readings.reading(name).picture for name in kit.exercise.answers}
    return {name: picture for name, picture in pictures.items() if picture}


def _best_readings(
    kit: Kit, checks: list[Check], session: Session, merit: Callable[[Judged], float]
) -> tuple[Readings, Judged]:
    """An answer is what its name holds at the end, unless it scores more as it was at its own question."""
    best = Readings(session)
    judged = judge_answers(kit, checks, best)
    # A choice that stands at the end is final, or two guesses could both be tried.
    names = [name for name in kit.exercise.answers if name not in judged.choices]
    changed = [name for name in names if not judged.is_flawless and session.held_another_value(name)]
    choices = set(judged.choices)
    # All at once, since answers depend on each other, and then each the other way.
    for switched in [changed, *([name] for name in changed if len(changed) > 1)] if changed else ():
        other = Readings(session, best.early.symmetric_difference(switched))
        other_judged = judge_answers(kit, checks, other)
        choices |= other_judged.choices
        if (merit(other_judged), -len(other.early)) > (merit(judged), -len(best.early)):
            best, judged = other, other_judged
    return best, replace(judged, choices=choices)


def _right_answers(questions: tuple[QuestionResult, ...]) -> set[str]:
    names: set[str] = set()
    for question in questions:
        if all(check.outcome is Outcome.PASSED and not check.follows for check in question.checks):
            names.update(check.name for check in question.checks if not check.hidden)
    return names


def _with_own_work(
    questions: tuple[QuestionResult, ...], kit: Kit, notebook: Notebook, readings: Readings
) -> tuple[QuestionResult, ...]:
    """Every reading was taken before any function was called, so none can hold a hidden input."""
    cells = answer_cells(kit.exercise, notebook)
    shown = []
    for question, asked in zip(questions, kit.exercise.questions, strict=True):
        values = {}
        for name in asked.answers:
            if text := describe_value(readings.reading(name).value):
                values[name] = text
        shown.append(question.model_copy(update={"cells": cells[question.name], "own_values": values}))
    return tuple(shown)


class _Blame:
    """Ties each lost check to the failed statements that its answers depend on."""

    def __init__(
        self,
        checks: list[Check],
        readings: Readings,
        notebook: Notebook,
        questions: tuple[QuestionResult, ...],
    ) -> None:
        self._checks = {(check.name, check.hidden): check for check in checks}
        self._readings = readings
        self._session = readings.session
        self._notebook = notebook
        self._out_of_form: set[str] = set()
        for question in questions:
            public = [check for check in question.checks if not check.hidden]
            self._out_of_form |= {check.name for check in public if check.outcome is not Outcome.PASSED}
        self.costly: dict[Place, list[str]] = {}
        """The questions in which each failure cost points."""
        self.errors_on_hidden_inputs: list[str] = []

    def explain(self, question: QuestionResult) -> QuestionResult:
        checks = tuple(self._explain(check, question.name) for check in question.checks)
        return question.model_copy(update={"checks": checks})

    def _explain(self, check: CheckResult, question: str) -> CheckResult:
        if check.outcome is Outcome.PASSED:
            return check
        behind_values = []
        for name in self._answers_behind(check):
            causes = self._readings.reading(name).causes
            if check.points:
                for place in causes or self._error_in_call(name):
                    self.costly.setdefault(place, []).append(question)
            if causes and name not in self._session.errors_in_calls:
                behind_values.append((name, self._session.problems[causes[0]]))
        if not behind_values or check.outcome is not Outcome.WRONG:
            return check
        name, cause = behind_values[0]
        line = f", line {cause.line}" if cause.line else ""
        problem = f"`{name}` depends on cell {cause.cell}{line}, which failed. {check.problem}"
        return check.model_copy(
            update={"problem": problem, "hint": f"{FIX_HINT} {check.hint}", "recognised": False}
        )

    def _answers_behind(self, check: CheckResult) -> list[str]:
        found: list[str] = []
        pending = self._checks[check.name, check.hidden].needs
        while pending:
            name = pending.pop(0)
            if name not in found and (name, False) in self._checks:
                found.append(name)
                pending += self._checks[name, False].needs
        return found

    def _error_in_call(self, name: str) -> list[Place]:
        if name not in self._session.errors_in_calls:
            return []
        call = self._session.errors_in_calls[name]
        if not call.place or name not in self._out_of_form:
            if call.kind == "error":
                self.errors_on_hidden_inputs.append(call.message)
            return []
        # The student's own `grader.check` made the very same call.
        witnesses = check_cells(self._notebook).get(self._checks[name, False].question, [None])
        return [self._session.problems.add_call(call.place, call.kind, call.message, witnesses[-1])]


def _notes(session: Session, readings: Readings) -> tuple[str, ...]:
    notes = []
    for number, name in list(session.second_tries.items())[:MOST_NOTES]:
        notes.append(
            f"Cell {number} uses `{name}` before it is defined, so it was run again afterwards. "
            "Restart the kernel and run all cells to find such things."
        )
    for name in sorted(readings.early):
        notes.append(f"`{name}` was changed after its question, so it was marked as it stood there.")
    for path, name in session.survey.paths[:MOST_NOTES]:
        notes.append(f"`{path[:200]}` is not on the grader, so the handout's `{name[:200]}` was read.")
    return tuple(notes)
