"""The numbers in a label, in each way that people write them."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

LONGEST_LABEL = 300
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉−–", "0123456789--")
DECIMAL = r"(?:[0-9]{1,12}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})"
START = r"(?<![0-9.])"
PLAIN = re.compile(rf"{START}({DECIMAL})(?:e([-+]?[0-9]{{1,2}}))?")
POWER = re.compile(
    rf"{START}(?:({DECIMAL}) *[×x*·] *)?(10|2) *(?:\^|\*\*) *\(?([-+]?[0-9]{{1,2}}(?:\.[0-9]+)?)"
)
THOUSANDS = re.compile(rf"{START}[0-9]{{1,3}}(?:[, ][0-9]{{3}}){{1,3}}(?![0-9])")
DECIMAL_COMMA = re.compile(rf"{START}[0-9]{{1,9}},[0-9]{{1,2}}(?![0-9])")
ZERO_COMMA = re.compile(rf"{START}0,[0-9]{{1,9}}(?![0-9.])")
RATIO = re.compile(rf"{START}1 */ *([1-9][0-9]{{0,9}})")
EXPONENT = re.compile(r"log[^=:]{0,12}[=:] *([-+]?[0-9]{1,2}(?:\.[0-9]+)?)")
COUNTERS = re.compile(
    r"(?:plot|panel|fig|figure|run|map|embedding|case)\.? ?#?[0-9](?![0-9.])"
    r"|(?:class|cluster|group|label|digit|moon|band|leg|grade) ?#?[0-9](?![0-9.])"
    r"|(?:pc|pca|component|comp|coordinate|dim|dimension|axis|umap|sne|phate|\bz|\bx)[ .-]?[012](?![0-9.])"
    r"|\b[23]-?d\b|(?<=log) ?(?:10|2)"
)
"""Numbers that count panels, classes or axes, and so state no setting."""


@dataclass(frozen=True)
class Numeral:
    places: range
    low: float
    high: float
    """Whatever lies between the two would be written so."""


@lru_cache(maxsize=1000)
def readable(text: str) -> str:
    """In lower case, and without the marks of matplotlib's formulas."""
    text = text[:LONGEST_LABEL].translate(SUBSCRIPTS)
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: f"^{raised[0].translate(SUPERSCRIPTS)}", text)
    text = re.sub(r"\\(?:times|cdot)", "×", text)
    text = re.sub(r"\\(?:math[a-z]+|text[a-z]*|operatorname|[,;!])|[${}]", "", text)
    text = re.sub(r"[\\_\s]+", " ", text)
    return text.strip().casefold()


def covered_by_number(text: str, number: float) -> set[int]:
    """The places in readable text where this number is written, however coarsely rounded."""
    places: set[int] = set()
    for numeral in _numerals(text):
        if numeral.low <= number <= numeral.high:
            places.update(numeral.places)
    return places


def numbers_in(*texts: str) -> list[float]:
    """Those in plain figures."""
    return [float(number) for number in re.findall(r"[0-9]{1,9}(?:\.[0-9]+)?", " ".join(texts))]


@lru_cache(maxsize=1000)
def _numerals(text: str) -> tuple[Numeral, ...]:
    settings = COUNTERS.sub(lambda counter: " " * len(counter[0]), text)
    compound = list(_compound(settings))
    # The parts of "10^-1" are no numbers of their own. Those of "(5,40)" may well be.
    parts = set().union(*(numeral.places for numeral in compound))
    simple = [numeral for numeral in _simple(settings) if numeral.places.start not in parts]
    return (*compound, *simple)


def _simple(text: str) -> Iterator[Numeral]:
    for match in PLAIN.finditer(text):
        yield _rounded(match, match[1], 10.0 ** int(match[2] or 0))
    for match in THOUSANDS.finditer(text):
        yield _rounded(match, re.sub("[, ]", "", match[0]))
    for match in DECIMAL_COMMA.finditer(text):
        yield _rounded(match, match[0].replace(",", "."))


def _compound(text: str) -> Iterator[Numeral]:
    for match in ZERO_COMMA.finditer(text):
        yield _rounded(match, match[0].replace(",", "."))
    for match in RATIO.finditer(text):
        yield _rounded(match, f"{1 / float(match[1]):.6f}")
    for match in EXPONENT.finditer(text):
        yield _power(match, 10, match[1])
    for match in POWER.finditer(text):
        if match[1]:
            yield _rounded(match, match[1], math.pow(int(match[2]), float(match[3])))
        else:
            yield _power(match, int(match[2]), match[3])


def _rounded(match: re.Match[str], digits: str, scale: float = 1) -> Numeral:
    slack = _half_of_last_place(digits) + 1e-6 * float(digits)
    return Numeral(range(*match.span()), (float(digits) - slack) * scale, (float(digits) + slack) * scale)


def _power(match: re.Match[str], base: int, exponent: str) -> Numeral:
    slack = min(_half_of_last_place(exponent), 0.05) + 1e-9
    return Numeral(range(*match.span()), base ** (float(exponent) - slack), base ** (float(exponent) + slack))


def _half_of_last_place(digits: str) -> float:
    decimals = len(digits.partition(".")[2])
    return 0.5 * 10.0**-decimals
