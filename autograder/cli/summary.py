"""The words that close a batch."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from autograder.batch import Summary
from autograder.files import number
from autograder.gradebook.holds import PassedOver
from autograder.report.overview import NO_TIME, Overview

MOST_LINES = 20
NO_NEWS = (PassedOver.REPLACED, PassedOver.SAME_WORK, PassedOver.SET_ASIDE)
IN_THE_REPORT = "in the class report"


def describe(summary: Summary, out: Path) -> Iterator[str]:
    overview = summary.overview
    folder = shlex.quote(str(out))
    yield from _scores(overview, summary.ran)
    yield from _listed("Changed scores", _changed(summary), most=len(summary.changed))
    for heading, lines in summary.roster.items():
        yield from _listed(heading, lines, most=len(lines))
    yield from _listed("Held, and changing no grade until you decide", _held(overview))
    yield from _listed("No score", _without_score(overview))
    yield from _listed("Passed over", _passed_over(summary), rest="in files.csv")
    for note, keys in overview.notes.items():
        if note == NO_TIME:
            yield from ("", f"{note}: {len(keys)} notebooks.")
        else:
            yield from _listed(note, list(map(overview.name, keys)), most=5)
    yield from _listed("Checks that nearly everyone fails", _suspect_checks(overview))
    yield ""
    yield f"Grades:        {out / 'grades.csv'}"
    yield f"Feedback:      {out / 'feedback'}"
    yield f"Class report:  {out / 'report.html'}"
    if overview.holds:
        yield f"Holds to settle: {len(overview.holds)}. Run: dimred held {folder}"
    if pending := sum(tally.pending.total() for tally in overview.exercises.values()):
        yield f"Written answers to mark: {pending}. Run: dimred review {folder}"


def _scores(overview: Overview, ran: int) -> Iterator[str]:
    people = {overview.students[key].person for key, _ in overview.scores}
    total = len(overview.scores)
    graded = total - len(overview.unscored)
    yield f"Students: {len(people)}. Graded: {graded} of {total}. Notebooks run: {ran}."
    width = max(map(len, overview.exercises), default=0)
    for slug in overview.course.exercises:
        if tally := overview.exercises.get(slug):
            mean = f"mean {tally.mean:.1f} of {tally.maximum:g}"
            yield f"  {slug:{width}}  {len(tally.scores):4} graded, {mean}"


def _changed(summary: Summary) -> list[str]:
    lines = []
    for key, scores in summary.changed.items():
        old, new = (number(score) or "no score" for score in scores)
        lines.append(f"{summary.overview.name(key)}: {old} -> {new}")
    return lines


def _held(overview: Overview) -> list[str]:
    lines = []
    for each in overview.holds:
        causes = [each.hold.explanation, *(failure.summary for failure in each.failures[:1])]
        lines.append(f"{each.student.label}: {each.hold.attempt.file}. {' '.join(causes)}")
    return lines


def _without_score(overview: Overview) -> list[str]:
    unscored = overview.unheld_without_score()
    return [f"{overview.students[key[0]].label}: {status}, {why}" for key, (status, why) in unscored.items()]


def _passed_over(summary: Summary) -> list[str]:
    """Of the files that this batch read. An untouched handout is no news either."""
    lines = []
    for attempt, why in summary.overview.passed_over:
        if attempt.id > summary.known_before and why not in NO_NEWS and not attempt.blank:
            lines.append(f"{summary.overview.students[attempt.student].label}: {attempt.file}: {why}")
    return lines


def _suspect_checks(overview: Overview) -> list[str]:
    labels = []
    for tally in overview.exercises.values():
        labels += [each.check.label for each in tally.checks.values() if each.suspect]
    return labels


def _listed(
    heading: str, lines: list[str], most: int = MOST_LINES, rest: str = IN_THE_REPORT
) -> Iterator[str]:
    if lines:
        yield from ("", f"{heading} ({len(lines)}):")
        yield from (f"  {line}" for line in lines[:most])
    if len(lines) > most:
        yield f"  and {len(lines) - most} more, {rest}"
