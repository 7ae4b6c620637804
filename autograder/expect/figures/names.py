"""What a label names. Words are held against a student only where they clearly name another thing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from .numerals import covered_by_number, readable

DENIES_ONE = r"(?:not?|non|un|without|before|w/o|neither)[ -]?"
DENIES_TWO = r"(?:not?|without|before|w/o|neither) [\w-]{1,20}(?: n?or |/)"
DENIAL = rf"(?P<denial>{DENIES_ONE}|{DENIES_TWO})?"
"""As in "unscaled", or in "no PCA or LDA"."""


class Name:
    """A thing that a figure shows: what messages call it, then the words or numbers that a label may use.

    A word matches in any letter case and in the plural. With a last `*` it matches any ending.

    >>> RATE = Name("the rate constant", "k", "rate*")
    >>> CONVERSION = Name("the conversion", "conver*", "X", units=expect.FRACTION)
    """

    def __init__(self, called: str, *words: str | float, units: Sequence["Unit"] = ()) -> None:
        self.called = called
        self.words = tuple(word for word in words if isinstance(word, str))
        self.numbers = tuple(float(word) for word in words if not isinstance(word, str))
        self.units = tuple(units)

    def __str__(self) -> str:
        return self.called


class Unit(Name):
    """A unit that an axis may be in. What is drawn is multiplied by `factor` before it is compared.

    >>> ENERGY = Name("the energy", "E", units=[Unit("J/mol", 1, "J"), Unit("kJ/mol", 1000, "kJ")])
    """

    def __init__(self, called: str, factor: float, *words: str) -> None:
        super().__init__(called, *words)
        self.factor = factor


FRACTION = (Unit("fractions", 1, "fraction"), Unit("percentages", 0.01, "%", "percent*", "per cent"))
"""The units of a fraction."""
PERCENTAGE = (Unit("percentages", 1, "%", "percent*", "per cent"), Unit("fractions", 100, "fraction"))


def mentions(text: str, name: Name) -> bool:
    """A name that has numbers is mentioned only with one of them."""
    text = readable(text)
    if name.numbers:
        return any(covered_by_number(text, number) for number in name.numbers)
    return bool(_covered(text, name, ()))


def named_instead(text: str, name: Name, names: Iterable[Name]) -> Name | None:
    """Another name that accounts for all of the text that this one does, and for more of it."""
    text = readable(text)
    names = list(names)
    own = _covered(text, name, names)
    for other in names:
        if other is not name and _covered(text, other, names) > own:
            return other
    return None


def first_that_names(texts: Iterable[str], names: Sequence[Name]) -> str | None:
    for text in texts:
        if any(_covered(readable(text), name, names) for name in names):
            return text
    return None


def _covered(text: str, name: Name, names: Iterable[Name]) -> set[int]:
    """The places in the text that speak for the name. A denial, as in "unscaled", speaks for all others."""
    places: set[int] = set()
    for match in _matches(text, name):
        if not match["denial"]:
            places.update(range(*match.span()))
    for number in name.numbers:
        places |= covered_by_number(text, number)
    for other in names:
        for match in _matches(text, other):
            if match["denial"] and other is not name:
                places.update(range(*match.span()))
    return places


def _matches(text: str, name: Name) -> Iterator[re.Match[str]]:
    for word in name.words:
        yield from _pattern(word).finditer(text)


@lru_cache(maxsize=1000)
def _pattern(word: str) -> re.Pattern[str]:
    stem = re.escape(readable(word.removesuffix("*"))).replace(r"\ ", "[ -]?")
    if not word[0].isalnum():
        # A sign after a number, as in "90% line", belongs to that number.
        return re.compile(rf"(?<!\d)(?<!\d ){DENIAL}{stem}")
    ending = r"[^\W\d]*" if word.endswith("*") else r"(?:e?s)?(?![^\W\d])"
    return re.compile(rf"(?<![^\W\d]){DENIAL}{stem}{ending}")
