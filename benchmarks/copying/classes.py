"""Simulated classes: model-written independent answers, with copies planted among them."""

import json
import random
import re
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from autograder.course import Course
from autograder.course.exercise import PLACEHOLDER
from autograder.intake.notebooks import as_notebook
from autograder.records import Notebook
from autograder.release.notebooks import build_notebooks
from benchmarks.copying.disguises import (
    Answers,
    Disguise,
    pad,
    reformat,
    rename,
    reorder,
    reword,
    split_up,
)

SOLUTION = "solution"
Pair = frozenset[str]


@dataclass(frozen=True)
class Plant:
    """One way of copying. What is not taken is the copier's own."""

    name: str
    takes: str
    """`all`, `code`, `question` (the longest answer in code) or `prose`."""
    disguises: tuple[Disguise, ...] = ()
    copiers: int = 1
    from_solution: bool = False


USUAL = (rename, reformat, reorder)
PLANTS = (
    Plant("Everything, unchanged", "all"),
    Plant("Everything, disguised, padded and reworded", "all", (*USUAL, pad, reword)),
    Plant("The code, disguised and padded", "code", (*USUAL, pad)),
    Plant("The code, disguised, with statements split", "code", (split_up, *USUAL)),
    Plant("One question, unchanged", "question"),
    Plant("One question, disguised and padded", "question", (*USUAL, pad)),
    Plant("The prose, unchanged", "prose"),
    Plant("The prose, reworded", "prose", (reword,)),
    Plant("A ring of five, disguised, padded and reworded", "all", (*USUAL, pad, reword), copiers=4),
    Plant("The solution, with its markers", "all", from_solution=True),
    Plant("The solution's code, disguised and padded", "code", (*USUAL, pad), from_solution=True),
)


@dataclass
class SimulatedClass:
    answers: dict[str, Answers]
    copies: set[Pair] = field(default_factory=set)
    """Each copier with their source."""
    ring: set[str] = field(default_factory=set)
    """The source and its copiers: no two of them are an honest pair."""

    @property
    def honest_pairs(self) -> set[Pair]:
        pairs = map(frozenset, combinations([*self.answers, SOLUTION], 2))
        return {pair for pair in pairs if not pair <= self.ring}


class Sheet:
    """An exercise's handout, to fill in."""

    def __init__(self, course: Course, slug: str) -> None:
        self.slug = slug
        self.exercise = course.exercises[slug]
        self.blank, solution = map(_with_joined_sources, build_notebooks(course, slug))
        given = [cell["source"] for cell in self.blank["cells"]]
        solved = [cell["source"] for cell in solution["cells"]]
        to_replace = {PLACEHOLDER, *(source for source in given if source not in solved)}
        self.places = [index for index, source in enumerate(given) if source in to_replace]
        self.solution = [source for source in solved if source not in given]
        self.fixed_names = set(self.exercise.answers)
        text = (Path(__file__).parent / "answers" / f"{slug}.txt").read_text(encoding="utf-8")
        self.writers = [part.strip().split("\n---\n") for part in re.split(r"(?m)^===$", text)[1:]]

    def filled(self, answers: Answers) -> dict:
        cells = list(self.blank["cells"])
        for index, source in zip(self.places, answers, strict=True):
            cells[index] = cells[index] | {"source": source}
        return self.blank | {"cells": cells}

    def notebook(self, answers: Answers) -> Notebook:
        return as_notebook(json.dumps(self.filled(answers)).encode())


def planted_class(sheet: Sheet, plant: Plant, turn: int, size: int | None = None) -> SimulatedClass:
    """Writer number `turn` is copied, by the next ones. `size` leaves out some of the rest."""
    chance = random.Random(f"{sheet.slug} {plant.name} {turn}")
    writers = sheet.writers[turn:] + sheet.writers[:turn]
    answers = {f"s{number}": each for number, each in enumerate(writers[:size])}
    source = SOLUTION if plant.from_solution else "s0"
    simulated = SimulatedClass(answers, ring={source})
    original = sheet.solution if plant.from_solution else writers[0]
    for copier in list(answers)[1 : 1 + plant.copiers]:
        answers[copier] = copy_of(sheet, plant, original, answers[copier], chance)
        simulated.copies.add(frozenset((source, copier)))
        simulated.ring.add(copier)
    return simulated


def copy_of(sheet: Sheet, plant: Plant, original: Answers, own: Answers, chance: random.Random) -> Answers:
    disguised = original
    for disguise in plant.disguises:
        disguised = disguise(disguised, chance, sheet.fixed_names)
    prose = len(original) - 1
    longest = max(range(prose), key=lambda index: len(original[index]))
    taken = {"all": range(prose + 1), "code": range(prose), "question": [longest], "prose": [prose]}
    return [disguised[index] if index in taken[plant.takes] else own[index] for index in range(prose + 1)]


def recombined_class(sheet: Sheet, size: int) -> dict[str, Answers]:
    """For timing only: each answer is a random writer's under new names, so nobody's work is their own."""
    chance = random.Random(sheet.slug)
    students = {}
    for number in range(size):
        answers = [chance.choice(sheet.writers)[index] for index in range(len(sheet.places))]
        students[f"s{number}"] = reword(rename(answers, chance, sheet.fixed_names), chance, sheet.fixed_names)
    return students


def _with_joined_sources(ipynb: bytes) -> dict:
    notebook = json.loads(ipynb)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook
