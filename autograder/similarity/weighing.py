"""How much it says that one work's passages are found in another.

A passage's weight is a log-likelihood ratio: of a disguised copy, which keeps most fragments, against
independent work, which has each as often as the rest of the class does.
"""

from collections import defaultdict
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from autograder.similarity.fragments import Kind
from autograder.similarity.passages import Passage
from autograder.similarity.works import PlacedCell, Role, Work


class Odds(NamedTuple):
    kept: float
    """How often a fragment survives copying."""
    usual: float
    """How often independent work is taken to have it, until the class shows otherwise."""
    least: float
    most: float
    """Bounds on that, so that neither a huge class nor a huge ring decides alone."""


ODDS = {
    Kind.CODE: Odds(kept=0.85, usual=0.3, least=0.03, most=0.6),
    Kind.NAMES: Odds(kept=0.85, usual=0.3, least=0.03, most=0.6),
    Kind.WORDING: Odds(kept=0.6, usual=0.05, least=0.02, most=0.15),
}
FLAGGED_FROM = 15.0
"""The weight at which a pair is shown."""
SOLUTION_DISCOUNT = 3.0
"""The handout leads everyone towards the solution, so likeness to it is divided by this."""
SUPPOSED_CLASS = 10
"""For how many students `usual` counts."""
RING = 5
"""Up to this many works may share a passage before it begins to count as commonplace."""
SAME_PASSAGE = 0.6
SAME_WORK = 0.75
"""Shares of what an exact copy would have."""
LONG_CODE = 50
"""In fragments. Less may be the same in many honest works."""
RARE_MISTAKE = 0.25
"""A mistake is rare if at most this share of the class, or a ring, makes it."""
MISTAKE_FACTOR = 2.5
"""Like code weighs this much more where both works have the same rare mistake."""


class Scales:
    """Knows how many works hold each fragment and each mistake. Just one of the works is the solution."""

    def __init__(self, passages: dict[Work, list[Passage]]) -> None:
        self.works = list(passages)
        [solution] = [work for work in self.works if work.role is Role.SOLUTION]
        self.all_passages = passages
        self.passages = _without_the_solution(passages, solution)
        self._numbers: dict[str, int] = {}
        self._holds = self._table_of_holders(passages)
        self._votes = self._count_votes()
        self._holders = self._holds @ self._votes
        self._class_size = self._votes.sum() - 1
        self._makers = _makers_of_mistakes(self.works)
        self._marked = np.array([work.has_solution_marks for work in self.works])

    def weigh(self, work: Work) -> NDArray[np.float64]:
        """A row for each of its passages, and a column for each work that may hold them."""
        passages = self.passages[work]
        if not passages:
            return np.zeros((0, len(self.works)))
        table, exact = self._likeness(passages)
        table /= _crowding(table, exact, self._votes)[:, None]
        for row, passage in enumerate(passages):
            if passage.kind is Kind.CODE:
                table[row, self._with_a_rare_mistake_of(passage)] *= MISTAKE_FACTOR
        if work.role is Role.SOLUTION:
            table /= SOLUTION_DISCOUNT
            self._weigh_marks(table)
        return table

    def shared_mistakes(self, placed: PlacedCell, other: Work) -> list[str]:
        """The rare ones in a cell that the other work has too."""
        column = self.works.index(other)
        return [mistake for mistake in self._rare_mistakes(placed) if column in self._makers[mistake]]

    def _table_of_holders(self, passages: dict[Work, list[Passage]]) -> csr_array:
        rows = []
        columns = []
        for column, own in enumerate(passages.values()):
            for passage in own:
                rows += [self._numbers.setdefault(text, len(self._numbers)) for text in passage.fragments]
                columns += [column] * len(passage.fragments)
        return csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(self._numbers), len(passages)))

    def _count_votes(self) -> NDArray[np.float64]:
        """Works with the same long code count as one pair, or a wide leak would make itself commonplace."""
        numbers: set[int] = set()
        for passage in chain.from_iterable(self.all_passages.values()):
            if passage.kind is Kind.CODE:
                numbers.update(self._numbers[text] for text in passage.fragments)
        code = self._holds[np.fromiter(numbers, dtype=int)]
        shared = (code.T @ code).toarray()
        lengths = shared.diagonal()
        needed = np.maximum(SAME_WORK * np.maximum.outer(lengths, lengths), LONG_CODE)
        twins = (shared >= needed).sum(axis=1)
        return 2 / np.maximum(twins, 2)

    def _likeness(self, passages: list[Passage]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each passage's weight in each work, and in an exact copy."""
        numbers: list[int] = []
        for passage in passages:
            numbers += sorted(self._numbers[text] for text in passage.fragments)
        # From here on, each array has an entry for each fragment.
        row = np.repeat(range(len(passages)), [len(passage.fragments) for passage in passages])
        kept, usual, least, most = np.array([ODDS[passage.kind] for passage in passages])[row].T
        holders_outside_the_pair = np.maximum(self._holders[numbers] - 2, 0)
        works_outside_the_pair = max(self._class_size - 2, 0)
        holders = holders_outside_the_pair + usual * SUPPOSED_CLASS
        chance = np.clip(holders / (works_outside_the_pair + SUPPOSED_CLASS), least, most)
        if_found = np.log(kept / chance)
        if_missing = np.log((1 - kept) / (1 - chance))
        gains = csr_array((if_found - if_missing, (row, numbers)), shape=(len(passages), len(self._numbers)))
        table = (gains @ self._holds).toarray() + np.bincount(row, if_missing)[:, None]
        exact = np.bincount(row, if_found).astype(float)
        return np.maximum(table, 0), exact

    def _rare_mistakes(self, placed: PlacedCell) -> list[str]:
        most = max(RING, RARE_MISTAKE * self._class_size)
        return sorted(mistake for mistake in placed.mistakes if len(self._makers[mistake]) <= most)

    def _with_a_rare_mistake_of(self, passage: Passage) -> list[int]:
        columns: set[int] = set()
        for mistake in self._rare_mistakes(passage.placed):
            columns |= self._makers[mistake]
        return list(columns)

    def _weigh_marks(self, table: NDArray[np.float64]) -> None:
        """No handout has the solution's markers, so beside them any likeness to it is enough."""
        totals = table.sum(axis=0)
        marked = self._marked & (totals > 0)
        table[:, marked] *= 1 + FLAGGED_FROM / totals[marked]


def _without_the_solution(passages: dict[Work, list[Passage]], solution: Work) -> dict[Work, list[Passage]]:
    """What two students share with the solution says nothing of the two."""
    right = frozenset().union(*(passage.fragments for passage in passages[solution]))
    rest: dict[Work, list[Passage]] = {}
    for work, own in passages.items():
        rest[work] = []
        for passage in own:
            fragments = passage.fragments if work is solution else passage.fragments - right
            if fragments:
                rest[work].append(Passage(passage.placed, passage.kind, fragments))
    return rest


def _crowding(
    table: NDArray[np.float64], exact: NDArray[np.float64], votes: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each passage, what to divide by because many works have it that are otherwise unlike this one."""
    is_unlike = table.sum(axis=0) < SAME_WORK * exact.sum()
    has_passage = table >= SAME_PASSAGE * exact[:, None]
    crowd = (has_passage & is_unlike) @ votes
    return np.maximum(1, crowd / RING) ** 2


def _makers_of_mistakes(works: list[Work]) -> dict[str, set[int]]:
    makers = defaultdict(set)
    for column, work in enumerate(works):
        for placed in work.cells:
            for mistake in placed.mistakes:
                makers[mistake].add(column)
    return makers
