"""What the numbers along an axis stand for, and whether its label says so."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..outcomes import Mistake, avoid
from ..values import Array
from .drawings import Axis, Panel, Series
from .names import Name, Unit, mentions, named_instead

LOGARITHM = Name("a logarithm", "log*", "ln", "lg", "order of magnitude", "orders of magnitude", "decade")
BASES = (10, math.e, 2)
COARSEST_ROUNDING = 0.05
"""As a share of the largest value. Beyond it, a curve has lost its shape."""
LABELS_SWAPPED = Mistake(
    "The labels of the two axes are swapped.",
    "`set_xlabel` names what runs across the page, and `set_ylabel` what runs up it.",
)


@dataclass(frozen=True)
class Scale:
    """One way to read an axis."""

    unit: Unit
    by_ticks: bool = False
    base: float | None = None
    """Where the student took logarithms by hand."""

    def read(self, axis: Axis, drawn: Array) -> Array:
        values = axis.as_labelled(drawn) if self.by_ticks else drawn
        if values is None:
            return np.full(len(drawn), np.nan)
        if self.base:
            values = self.base ** values.clip(-200, 200)
        return values * self.unit.factor

    def rounding(self, drawn: Array) -> float:
        """How far the student's own rounding may have moved what is drawn."""
        return 0 if self.base else rounding_of(drawn) * self.unit.factor


def units_of(quantity: Name | None, factors: Sequence[float]) -> Sequence[Unit]:
    if quantity and quantity.units:
        return quantity.units
    return [Unit("its own units", factor) for factor in factors]


def scales(axis: Axis, units: Sequence[Unit], words: str = "") -> Iterator[Scale]:
    """`words` are any others that may say that logarithms are drawn."""
    for unit in units:
        if axis.ticks:
            yield Scale(unit, by_ticks=True)
        yield Scale(unit)
        if axis.ticks or mentions(axis.label, LOGARITHM) or mentions(words, LOGARITHM):
            yield from (Scale(unit, base=base) for base in BASES)


def rounding_of(values: Array) -> float:
    """Half of the last decimal place, if all were rounded to one."""
    largest = np.abs(values).max(initial=0)
    for step in (1, 0.1, 0.01, 0.001):
        in_steps = values / step
        if step <= COARSEST_ROUNDING * largest and np.allclose(in_steps, in_steps.round(), rtol=0, atol=1e-4):
            return 0.5001 * step
    return 0


def axis_unit(axis: Axis, factor: float, units: Sequence[Unit]) -> None:
    """An axis that is in the unit with this factor is not labelled as being in another.

    >>> fig, ax = plt.subplots()
    >>> _ = ax.plot([1, 2], [50, 80]), ax.set(xlabel="Stage", ylabel="Conversion (%)")
    >>> expect.axis_unit(form.figure(answer(fig)).panels[0].up, 0.01, expect.FRACTION)
    """
    # Ticks with a wording of their own, such as "50%", say the unit for themselves.
    if axis.ticks:
        return
    unit = next(unit for unit in units if unit.factor == factor)
    other = named_instead(axis.label, unit, units)
    problem = f"The axis labelled “{axis.label[:80]}” is in {unit}, not in {other}."
    avoid(Mistake(problem, "Convert the values, or change the label."), when=other)


def avoid_swapped_labels(panel: Panel, series: Series, across: Name | None, up: Name | None) -> None:
    if not across or not up:
        return
    positions, values = panel.axes_of(series)
    avoid(LABELS_SWAPPED, when=_is_swapped(positions.label, across, values.label, up))
    avoid(LABELS_SWAPPED, when=_is_swapped(values.label, up, positions.label, across))


def _is_swapped(label: str, quantity: Name, other_label: str, other: Name) -> bool:
    """One odd label may be our failure to know a word, so the second has to bear it out."""
    if not named_instead(label, quantity, [quantity, other]):
        return False
    return not other_label or mentions(other_label, quantity)
