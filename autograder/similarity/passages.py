"""What is an author's own in a work: all but the handout."""

from collections.abc import Iterable
from dataclasses import dataclass

from autograder.course.exercise import BOILERPLATE, DEADLINE, Exercise
from autograder.course.wording import POINTS
from autograder.records import Cell
from autograder.similarity.fragments import Fragment, Kind, fragments_of, imported_names
from autograder.similarity.works import PlacedCell, Work


@dataclass(frozen=True, eq=False)
class Passage:
    """The fragments of one kind in one cell. A copy is looked for a passage at a time."""

    placed: PlacedCell
    kind: Kind
    fragments: frozenset[str]


class Handout:
    """Tells what students were given, today or before a rewording, from what they wrote."""

    def __init__(self, exercise: Exercise, cells: Iterable[Cell]) -> None:
        self._imported = imported_names(exercise)
        self._lines = {*exercise.prose, *exercise.given_code, *BOILERPLATE}
        self._cells = set(cells)
        self._fragments: set[str] = set()
        for cell in self._cells:
            for fragments in fragments_of(cell, self._imported).values():
                self._fragments.update(fragment.text for fragment in fragments)

    def own_passages(self, work: Work) -> list[Passage]:
        """A fragment that comes twice is evidence only once."""
        passages = []
        seen: set[str] = set()
        for placed in work.cells:
            if placed.cell in self._cells:
                continue
            for kind, fragments in self._own_fragments(placed.cell).items():
                new = frozenset(fragment.text for fragment in fragments) - seen
                if new:
                    passages.append(Passage(placed, kind, new))
                    seen |= new
        return passages

    def _own_fragments(self, cell: Cell) -> dict[Kind, list[Fragment]]:
        on_a_given_line = bytearray()
        for line in cell.source.splitlines(keepends=True):
            on_a_given_line += bytes([self._was_given(line.strip())]) * len(line)

        def is_own(fragment: Fragment) -> bool:
            return fragment.text not in self._fragments and not on_a_given_line[fragment.start]

        by_kind = fragments_of(cell, self._imported)
        return {kind: list(filter(is_own, fragments)) for kind, fragments in by_kind.items()}

    def _was_given(self, line: str) -> bool:
        # Release adds the points and the deadline, and either may have changed since.
        return POINTS.sub(r"\1", line) in self._lines or bool(DEADLINE.match(line))
