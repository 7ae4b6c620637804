"""The vocabulary that checks are written in.

It needs numpy alone and imports nothing else of the engine, since every handout carries a copy.
"""

from . import form
from .checks import hidden, public
from .drawings import Figure, Panel, Series
from .embeddings import embedding, neighbours, neighbours_kept, same_layout
from .figures import OR_PERCENT, bars, curve, has_curve, panels_showing, scatter
from .outcomes import Mistake, Wrong, avoid, compare, that
from .spaces import same_distances, same_subspace, subspace
from .values import array, choice, number, same_array, same_number

__all__ = [
    "form", "hidden", "public", "Mistake", "Wrong", "avoid", "compare", "that",
    "array", "choice", "number", "same_array", "same_number", "same_distances", "same_subspace", "subspace",
    "embedding", "neighbours", "neighbours_kept", "same_layout",
    "Figure", "Panel", "Series", "OR_PERCENT", "bars", "curve", "has_curve", "panels_showing", "scatter",
]  # fmt: skip
