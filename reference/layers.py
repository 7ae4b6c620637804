"""The size of a network of dense layers."""

from collections.abc import Sequence
from itertools import pairwise


def weight_count(widths: Sequence[int]) -> int:
    return sum(inputs * outputs for inputs, outputs in pairwise(widths))


def parameter_count(widths: Sequence[int]) -> int:
    return weight_count(widths) + sum(widths[1:])
