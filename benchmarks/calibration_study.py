"""What `calibration.py` measures: right and wrong answers to a question, and the thresholds between them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autograder import expect

Answer = Any


@dataclass(frozen=True)
class Threshold:
    name: str
    measure: Callable[[Answer], float]
    right_is_above: bool
    stops: tuple[str, ...]
    """The kinds of wrong answer that it is there for."""


@dataclass(frozen=True)
class Study:
    title: str
    judge: Callable[[Answer], None]
    right: list[Answer]
    wrong: dict[str, tuple[expect.Mistake | None, list[Answer]]]
    thresholds: list[Threshold]
