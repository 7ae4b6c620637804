"""The vocabulary that checks are written in.

It needs numpy alone and imports nothing else of the engine, since every handout carries a copy.
"""

from . import form
from .checks import hidden, public
from .embeddings import class_purity, embedding, every_row, neighbours, neighbours_kept, same_layout
from .figures import OR_PERCENT, bars, curve, has_curve, panels_showing, scatter, shows_curve, sweep
from .outcomes import Mistake, Wrong, avoid, compare, that
from .values import array, choice, number, same_array, same_distances, same_number, same_subspace, subspace

__all__ = [
    "form", "hidden", "public", "Mistake", "Wrong", "avoid", "compare", "that",
    "array", "choice", "number", "same_array", "same_number", "same_distances", "same_subspace", "subspace",
    "class_purity", "embedding", "every_row", "neighbours", "neighbours_kept", "same_layout",
    "OR_PERCENT", "bars", "curve", "has_curve", "panels_showing", "scatter", "shows_curve", "sweep",
]  # fmt: skip
