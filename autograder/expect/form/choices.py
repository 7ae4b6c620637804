"""Answers that are picked from a few options."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ..outcomes import Wrong, that
from ..plain import SET
from ..remarks import note_choice
from .containers import sequence
from .values import describe, is_option

T = TypeVar("T")


def choice(value: Any, options: Iterable[T], what: str = "It") -> T:
    """One of the options: words in any letter case, numbers in any type, tuples part by part.

    >>> form.choice(" pfr", ["CSTR", "PFR"])
    'PFR'
    """
    options = list(options)
    note_choice()
    for option in options:
        if is_option(value, option):
            return option
    hint = f"Use one of {', '.join(map(repr, options))}"
    if isinstance(options[0], str) and not isinstance(value, str):
        hint += ", in quotes"
    raise Wrong(f"{what} is {describe(value)}.", f"{hint}.")


def choices(value: Any, options: Iterable[T], what: str = "It") -> set[T]:
    """Any number of the options, in any order.

    >>> form.choices(["pfr"], ["CSTR", "PFR", "batch"])
    {'PFR'}
    """
    options = list(options)
    note_choice()
    if SET.describes(value):
        value = value.data
    elif isinstance(value, str):
        value = [value]
    return {choice(item, options, "One entry") for item in sequence(value, what)}


def ranking(value: Any, options: Iterable[T], what: str = "It") -> list[T]:
    """Each option once, in the student's order.

    >>> form.ranking(("pfr", "cstr"), ["CSTR", "PFR"])
    ['PFR', 'CSTR']
    """
    options = list(options)
    order = [choice(item, options, "One entry") for item in sequence(value, what)]
    complete = len(order) == len(set(order)) == len(options)
    that(complete, f"{what} does not name each option once.", f"Put all of {options} in order.")
    return order
