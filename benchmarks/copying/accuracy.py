"""How many planted copies are found, and how many honest pairs are flagged, by us and by copydetect."""

from dataclasses import dataclass

from autograder.course import Course
from autograder.records import Result
from autograder.similarity.comparing import compare_works
from autograder.similarity.works import Role, Work, placed_cells
from benchmarks.copying.classes import PLANTS, Pair, Sheet, SimulatedClass, planted_class
from benchmarks.copying.disguises import Answers
from tests.support import grade_each

ALL = "All copies"


@dataclass(frozen=True)
class Trial:
    sheet: Sheet
    plant: str
    simulated: SimulatedClass
    flagged: set[Pair]


class Bench:
    """One exercise. Its writers' notebooks are graded, so that mistakes which they share count against them.

    Copies are too many to run, so none is found by its mistakes, as it may be in a real class.
    """

    def __init__(self, course: Course, slug: str) -> None:
        self.course = course
        self.sheet = Sheet(course, slug)
        notebooks = {tuple(answers): self.sheet.filled(answers) for answers in self.sheet.writers}
        self.results: dict[tuple[str, ...], Result] = grade_each(slug, notebooks, course, jobs=1)

    def trials(self, size: int | None) -> list[Trial]:
        """A class for each way of copying each writer."""
        trials = []
        for plant in PLANTS:
            if size and plant.copiers >= size:
                continue
            for turn in range(len(self.sheet.writers)):
                simulated = planted_class(self.sheet, plant, turn, size)
                trials.append(Trial(self.sheet, plant.name, simulated, self._flagged(simulated)))
        return trials

    def _flagged(self, simulated: SimulatedClass) -> set[Pair]:
        works = [self._work(student, answers) for student, answers in simulated.answers.items()]
        pairs = compare_works(self.course, self.sheet.exercise, works)
        return {frozenset((pair.student.key, pair.other.key)) for pair in pairs}

    def _work(self, student: str, answers: Answers) -> Work:
        result = self.results.get(tuple(answers))
        cells = placed_cells(self.sheet.exercise, self.sheet.notebook(answers), "hw.ipynb", result)
        return Work(Role.STUDENT, student, student, list(cells))


def report(trials: list[Trial]) -> None:
    from benchmarks.copying.peer import best_flags, case_of  # It needs the `benchmark` extra.

    plants = []
    found = []
    copies = []
    honest = []
    wrong = 0
    for trial in trials:
        for pair in trial.simulated.copies:
            plants.append(trial.plant)
            found.append(pair in trial.flagged)
            copies.append(case_of(trial.sheet, trial.simulated, pair))
        honest_pairs = trial.simulated.honest_pairs
        honest += [case_of(trial.sheet, trial.simulated, pair) for pair in honest_pairs]
        wrong += len(honest_pairs & trial.flagged)
    columns = {
        "Ours": (found, wrong),
        "copydetect, as few false": best_flags(copies, honest, wrong),
        "copydetect, 1% false": best_flags(copies, honest, len(honest) // 100),
    }
    print(f"| Copied | Pairs | {' | '.join(columns)} |")
    for name in [*dict.fromkeys(plants), ALL]:
        rows = [row for row, plant in enumerate(plants) if name in (plant, ALL)]
        shares = [f"{sum(hits[row] for row in rows) / len(rows):.1%}" for hits, _ in columns.values()]
        print(f"| {name} | {len(rows)} | {' | '.join(shares)} |")
    shares = [f"{count / len(honest):.2%}" for _, count in columns.values()]
    print(f"| Honest pairs flagged | {len(honest)} | {' | '.join(shares)} |")
