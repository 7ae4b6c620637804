"""The pairs that are flagged in one exercise, each with its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from autograder.similarity.fragments import Kind
from autograder.similarity.passages import Passage
from autograder.similarity.weighing import FLAGGED_FROM, Scales
from autograder.similarity.works import PlacedCell, Role, Work

MOST_PARTNERS = 10
"""A work brings only its strongest pairs, or 200 students with one source would make 19,900."""
WORTH_SHOWING = 0.5
"""The least weight for a passage to be shown."""
WORTH_A_CELL = 0.2
"""The least share of a match for a further cell to be shown with it."""


@dataclass(frozen=True)
class Match:
    """Cells of the two works that are alike."""

    title: str
    kinds: list[Kind]
    fragments: frozenset[str]
    mistakes: list[str]
    student_cells: list[PlacedCell]
    other_cells: list[PlacedCell]


@dataclass(frozen=True)
class Pair:
    exercise: str
    student: Work
    other: Work
    """A classmate's, an earlier student's, or the solution."""
    score: float
    """From 0.5, the least that is flagged, towards 1. It ranks pairs, and is no probability."""
    matches: list[Match]

    @property
    def remarks(self) -> list[str]:
        remarks = []
        if self.other.role is Role.SOLUTION and self.student.has_solution_marks:
            remarks.append("Has the solution's markers.")
        if self.other.role is Role.EARLIER_STUDENT and self.other.key.endswith(f"/{self.student.key}"):
            remarks.append("The same name in both terms: it may be their own earlier work.")
        for work in (self.student, self.other):
            if len(work.authors) > 1:
                remarks.append(f"{work.key} handed in for a group: {', '.join(work.authors)}.")
        return remarks

    @property
    def evidence(self) -> str:
        sentences = []
        for kind in Kind:
            titles = dict.fromkeys(f'"{match.title}"' for match in self.matches if kind in match.kinds)
            if titles:
                sentences.append(f"Like {kind.value} in {', '.join(titles)}.")
        for match in self.matches:
            if match.mistakes:
                sentences.append(f'Same mistake in "{match.title}": {match.mistakes[0].rstrip(".")}.')
        return " ".join([*dict.fromkeys(sentences), *self.remarks])


class _Finding(NamedTuple):
    """These passages of `source` are in `holder`. That says nothing of who had them first."""

    source: Work
    holder: Work
    weight: float
    passages: list[Passage]


def flagged_pairs(slug: str, scales: Scales) -> list[Pair]:
    # Padding hides a copy from one direction only, so each pair is weighed from both.
    strongest: dict[frozenset[Work], _Finding] = {}
    for finding in _findings(scales):
        both = frozenset((finding.source, finding.holder))
        if both not in strongest or finding.weight > strongest[both].weight:
            strongest[both] = finding
    return [_pair(slug, scales, finding) for finding in strongest.values()]


def _findings(scales: Scales) -> Iterator[_Finding]:
    is_student = np.array([work.role is Role.STUDENT for work in scales.works])
    is_anybody = np.array([work.role is not Role.SOLUTION for work in scales.works])
    for column, source in enumerate(scales.works):
        table = scales.weigh(source)
        totals = table.sum(axis=0)
        totals *= is_anybody if source.role is Role.STUDENT else is_student
        totals[column] = 0
        flagged = sorted(np.flatnonzero(totals >= FLAGGED_FROM), key=lambda other: -totals[other])
        if source.role is not Role.SOLUTION:
            flagged = flagged[:MOST_PARTNERS]
        for other in flagged:
            weights = table[:, other]
            rows = np.flatnonzero(weights >= min(WORTH_SHOWING, weights.max()))
            passages = [scales.passages[source][row] for row in rows]
            yield _Finding(source, scales.works[other], float(totals[other]), passages)


def _pair(slug: str, scales: Scales, finding: _Finding) -> Pair:
    both = (finding.source, finding.holder)
    student, other = sorted(both, key=lambda work: (work.role is not Role.STUDENT, work.key))
    by_cell: dict[PlacedCell, list[Passage]] = defaultdict(list)
    for passage in finding.passages:
        by_cell[passage.placed].append(passage)
    holders_passages = scales.all_passages[finding.holder]
    matches = []
    for placed, passages in by_cell.items():
        fragments = frozenset().union(*(passage.fragments for passage in passages))
        opposite = _cells_with(fragments, holders_passages)
        cells = {finding.source: [placed], finding.holder: opposite}
        match = Match(
            title=placed.heading or opposite[0].heading or placed.place,
            kinds=[passage.kind for passage in passages],
            fragments=fragments & _fragments_in(opposite, holders_passages),
            mistakes=scales.shared_mistakes(placed, finding.holder),
            student_cells=cells[student],
            other_cells=cells[other],
        )
        matches.append(match)
    score = finding.weight / (finding.weight + FLAGGED_FROM)
    return Pair(slug, student, other, score, matches)


def _cells_with(fragments: frozenset[str], passages: list[Passage]) -> list[PlacedCell]:
    counts: Counter[PlacedCell] = Counter()
    for passage in passages:
        counts[passage.placed] += len(fragments & passage.fragments)
    enough = WORTH_A_CELL * max(counts.values())
    return [placed for placed, count in counts.items() if count >= enough]


def _fragments_in(cells: list[PlacedCell], passages: list[Passage]) -> frozenset[str]:
    return frozenset().union(*(passage.fragments for passage in passages if passage.placed in cells))
