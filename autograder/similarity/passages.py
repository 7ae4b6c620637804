"""What is an author's own in a work: all but the handout."""

from collections import Counter
from dataclasses import dataclass

from autograder.course.bindings import bound_names
from autograder.course.exercise import BOILERPLATE, DEADLINE, Exercise
from autograder.records import Cell
from autograder.similarity.fragments import Fragment, Kind, fragments_of, imported_names
from autograder.similarity.works import PlacedCell, Role, Work


@dataclass(frozen=True, eq=False)
class Passage:
    """The fragments of one kind in one cell. A copy is looked for a passage at a time."""

    placed: PlacedCell
    kind: Kind
    fragments: frozenset[str]


class Handout:
    """Tells what students were given from what they wrote."""

    def __init__(self, exercise: Exercise, cells: list[Cell], works: list[Work]) -> None:
        self._imported = imported_names(exercise)
        always_given = Cell(kind="markdown", source="\n".join(BOILERPLATE))
        self._cells = {always_given, *cells, *_reworded_cells(exercise, works)}
        self._given: set[str] = set()
        for cell in self._cells:
            for fragments in self.fragments(cell).values():
                self._given.update(fragment.text for fragment in fragments)

    def fragments(self, cell: Cell) -> dict[Kind, list[Fragment]]:
        return fragments_of(cell, self._imported)

    def own_passages(self, work: Work) -> list[Passage]:
        """A fragment that comes twice is evidence only once."""
        passages = []
        seen: set[str] = set()
        for placed in work.cells:
            if placed.cell in self._cells:
                continue
            for kind, fragments in self.fragments(_without_deadline(placed.cell)).items():
                own = frozenset(fragment.text for fragment in fragments) - self._given - seen
                if own:
                    passages.append(Passage(placed, kind, own))
                    seen |= own
        return passages


def _without_deadline(cell: Cell) -> Cell:
    """Release adds that line, and the date may have been moved since."""
    if not DEADLINE.search(cell.source):
        return cell
    lines = [line for line in cell.source.splitlines() if not DEADLINE.match(line)]
    return Cell(kind=cell.kind, source="\n".join(lines))


def _reworded_cells(exercise: Exercise, works: list[Work]) -> list[Cell]:
    """The handout's cells as they were before an edit: most of the class has them, and they answer nothing."""
    students = [work for work in works if work.role is Role.STUDENT]
    holders: Counter[Cell] = Counter()
    for work in students:
        holders.update({placed.cell for placed in work.cells})
    most = max(1, len(students) / 2)
    given_lines = {*exercise.prose, *exercise.given_code, *BOILERPLATE}
    reworded = []
    for cell, count in holders.items():
        if count <= most or bound_names([cell.source], exercise.answers):
            continue
        is_prompt = cell.kind == "markdown" and cell.source.startswith(("# ", "## "))
        if is_prompt or not given_lines.isdisjoint(map(str.strip, cell.source.splitlines())):
            reworded.append(cell)
    return reworded
