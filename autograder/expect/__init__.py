"""The vocabulary that checks are written in.

It needs numpy alone and imports nothing else of the engine, since every handout carries a copy.
"""

from . import form
from .checks import hidden, public
from .drawings import Figure, Panel, Series
from .figures import bars, scatter
from .outcomes import Mistake, Wrong, avoid, that
from .spaces import same_distances, same_subspace, subspace
from .values import array, choice, number, same_array, same_number

__all__ = [
    "Figure",
    "Mistake",
    "Panel",
    "Series",
    "Wrong",
    "array",
    "avoid",
    "bars",
    "choice",
    "form",
    "hidden",
    "number",
    "public",
    "same_array",
    "same_distances",
    "same_number",
    "same_subspace",
    "scatter",
    "subspace",
    "that",
]
