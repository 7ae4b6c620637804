"""The words that close a batch."""

from collections.abc import Iterator
from pathlib import Path

from autograder.batch import Summary
from autograder.report.overview import NO_TIME
from autograder.report.tables import number

MOST_LINES = 20


def describe(summary: Summary, out: Path) -> Iterator[str]:
    overview = summary.overview
    total, students = len(overview.scores), len({student for student, _ in overview.scores})
    graded = total - len(overview.unscored)
    yield f"Students: {students}. Graded: {graded} of {total}. Notebooks run: {summary.ran}."
    width = max(map(len, overview.exercises), default=0)
    for slug in filter(overview.exercises.__contains__, overview.course.exercises):
        tally = overview.exercises[slug]
        yield f"  {slug:{width}}  {len(tally.scores):4} graded, mean {tally.mean:.1f} of {tally.maximum:g}"
    changed = [
        f"{student}, {slug}: {number(old) or 'no score'} -> {number(new) or 'no score'}"
        for (student, slug), (old, new) in summary.changed.items()
    ]
    for heading, lines in {"Changed scores": changed, **summary.roster}.items():
        yield from _listed(heading, lines, len(lines))
    yield from _listed(
        "No score", [f"{key[0]}: {status}, {why}" for key, (status, why) in overview.unscored.items()]
    )
    for note, keys in overview.notes.items():
        if note == NO_TIME:
            yield from ("", f"{note}: {len(keys)} notebooks.")
        else:
            yield from _listed(note, [", ".join(key) for key in keys], 5)
    suspects = (c for tally in overview.exercises.values() for c in tally.checks.values() if c.suspect)
    yield from _listed("Checks that nearly everyone fails", [each.check.label for each in suspects])
    yield ""
    yield f"Grades:        {out / 'grades.csv'}"
    yield f"Feedback:      {out / 'feedback'}"
    yield f"Class report:  {out / 'report.html'}"
    if pending := sum(tally.pending.total() for tally in overview.exercises.values()):
        yield f"Written answers to mark: {pending}. Run: dimred review {out}"


def _listed(heading: str, lines: list[str], most: int = MOST_LINES) -> Iterator[str]:
    if lines:
        yield from ("", f"{heading} ({len(lines)}):", *(f"  {line}" for line in lines[:most]))
    if len(lines) > most:
        yield f"  and {len(lines) - most} more, in the class report"
