"""A verdict of `dimred try` as lines of text."""

from autograder.records import GRADED, Outcome, Result
from autograder.trials.trial import lost_questions
from autograder.trials.trying import Tried

INDENT = " " * 6


def describe(tried: Tried) -> list[str]:
    mark = "FAIL" if tried.faults else "ok"
    heading = f"{mark:<4}  {tried.name}"
    details = []
    if tried.result and tried.result.status == GRADED:
        points = sum(question.points for question in tried.result.questions)
        heading += f": {tried.result.score:g} of {points:g}"
    if tried.result and tried.trial:
        lost = lost_questions(tried.result)
        if lost and tried.result.status == GRADED:
            heading += f", loses {', '.join(lost)}"
        details += _feedback(tried.result)
    details += [f"! {fault}" for fault in tried.faults]
    return [heading, *(INDENT + line for line in "\n".join(details).splitlines())]


def summarise(verdicts: list[Tried], trial_count: int) -> str:
    trials = [tried for tried in verdicts if tried.trial]
    if len(trials) < trial_count:
        return "the trials are run only once the solution earns every point."
    as_listed = sum(not tried.faults for tried in trials)
    return f"{as_listed} of {trial_count} trials got their listed verdict."


def _feedback(result: Result) -> list[str]:
    """What the student would be told."""
    lines = [problem.summary for problem in result.problems]
    for check in result.checks:
        if check.follow_through:
            lines.append(f"{check.name}: {check.follow_through}")
        elif check.outcome not in (Outcome.PASSED, Outcome.GRADER_ERROR):
            lines.append(f"{check.name}: {check.problem} {check.hint}".strip())
    return lines
