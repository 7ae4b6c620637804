"""Which checks could tell a student whether a choice among a few options is right."""

from autograder.expect.checks import Check
from autograder.records import QuestionResult


def resting_on_choices(
    questions: tuple[QuestionResult, ...], checks: list[Check], choices: set[str]
) -> tuple[QuestionResult, ...]:
    """The questions, with `rests_on_a_choice` set on those checks."""
    names = _telling_checks(checks, choices)
    flagged = []
    for question in questions:
        results = []
        for result in question.checks:
            rests = result.hidden and result.name in names
            results.append(result.model_copy(update={"rests_on_a_choice": rests}))
        flagged.append(question.model_copy(update={"checks": tuple(results)}))
    return tuple(flagged)


def _telling_checks(checks: list[Check], choices: set[str]) -> set[str]:
    question_of = {check.name: check.question for check in checks if not check.hidden}
    judged_with_a_choice = set(choices)
    telling = set()
    for check in checks:
        if not check.hidden:
            continue
        takes_a_choice = not choices.isdisjoint(check.parameters)
        # Follow-through is given by what earlier checks found, so it passes their verdict on.
        if takes_a_choice or not judged_with_a_choice.isdisjoint(check.follows):
            telling.add(check.name)
            judged_with_a_choice |= {name for name in check.needs if question_of.get(name) == check.question}
    return telling
