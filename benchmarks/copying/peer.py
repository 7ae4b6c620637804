"""copydetect at its best: its settings are chosen afterwards, on the very classes that it is scored on."""

import io
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from copydetect import CodeFingerprint, compare_files

from benchmarks.copying.classes import SOLUTION, Pair, Sheet, SimulatedClass

RUN_LENGTHS = (10, 15, 25, 40)
"""Its noise threshold, in characters. The default is 25."""
MEASURES = ("overlap", "larger share", "smaller share")


class Texts(NamedTuple):
    first: str
    second: str
    handout: str
    is_code: bool


class Case(NamedTuple):
    """It drops comments, so prose is given to it as text files of their own."""

    code: Texts
    prose: Texts


def case_of(sheet: Sheet, simulated: SimulatedClass, pair: Pair) -> Case:
    answers = simulated.answers | {SOLUTION: sheet.solution}
    first, second = (answers[student] for student in sorted(pair))
    given = {"code": [], "markdown": []}
    for cell in sheet.blank["cells"]:
        given[cell["cell_type"]].append(cell["source"])
    code = Texts("\n".join(first[:-1]), "\n".join(second[:-1]), "\n".join(given["code"]), is_code=True)
    return Case(code, Texts(first[-1], second[-1], "\n".join(given["markdown"]), is_code=False))


def best_flags(copies: list[Case], honest: list[Case], most_flagged: int) -> tuple[np.ndarray, int]:
    """The copies that it finds and the count of honest pairs that it flags, at its best within that bound."""
    cases = [*copies, *honest]
    code = _ways_to_flag([case.code for case in cases], len(copies), most_flagged)
    prose = _ways_to_flag([case.prose for case in cases], len(copies), most_flagged)
    best = (np.zeros(len(copies), dtype=bool), 0)
    for by_code, by_prose in product(code, prose):
        flags = by_code | by_prose
        found = flags[: len(copies)]
        wrong = int(flags[len(copies) :].sum())
        if wrong <= most_flagged and (found.sum(), -wrong) > (best[0].sum(), -best[1]):
            best = (found, wrong)
    return best


def _ways_to_flag(texts: list[Texts], copies: int, most_flagged: int) -> list[np.ndarray]:
    ways = []
    for length in RUN_LENGTHS:
        for scores in np.array([_scores(each, length) for each in texts]).T:
            highest_honest = np.sort(scores[copies:])[::-1][: most_flagged + 1]
            ways += [scores > threshold for threshold in np.unique(highest_honest)]
    return ways


@cache
def _scores(texts: Texts, length: int) -> tuple[float, float, float]:
    """One for each of `MEASURES`."""
    first, second = (_fingerprint(text, texts.handout, texts.is_code, length) for text in texts[:2])
    overlap, shares, _ = compare_files(first, second)
    return overlap, max(shares), min(shares)


@cache
def _fingerprint(text: str, handout: str | None, is_code: bool, length: int) -> CodeFingerprint:
    given = list(_fingerprint(handout, None, is_code, length).hashes) if handout else []
    return CodeFingerprint("answers.py", length, 1, np.array(given), filter=is_code, fp=io.StringIO(text))
