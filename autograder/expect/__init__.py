"""The vocabulary that checks are written in.

It needs numpy alone (and pandas for tables), and imports nothing else of the engine: handouts carry a copy.
In the examples, `answer(x)` stands for what a public check receives when the student's answer is `x`.
"""

from . import form
from .checks import hidden, public, truth, visible
from .embeddings import class_purity, embedding, every_row, neighbours, neighbours_kept, same_layout
from .figures.bars import bars, named_bars
from .figures.curves import OR_PERCENT, curve, curves, shows_curve
from .figures.maps import maps, sweep
from .figures.names import FRACTION, PERCENTAGE, Name, Unit
from .figures.scales import axis_unit
from .figures.scatters import panels_showing, scatter
from .figures.sweeps import has_curve
from .outcomes import Mistake, Wrong, avoid, compare, raises, share, that
from .tables import same_table, table
from .tensors import tensor
from .values import array, choice, number, same_array, same_distances, same_number, same_subspace, subspace

__all__ = [
    "form", "hidden", "public", "truth", "visible",
    "Mistake", "Wrong", "avoid", "compare", "raises", "share", "that",
    "array", "choice", "number", "same_array", "same_number", "same_distances", "same_subspace", "subspace",
    "same_table", "table", "tensor",
    "class_purity", "embedding", "every_row", "neighbours", "neighbours_kept", "same_layout",
    "FRACTION", "OR_PERCENT", "PERCENTAGE", "Name", "Unit", "axis_unit",
    "bars", "curve", "curves", "has_curve", "maps", "named_bars", "panels_showing", "scatter", "shows_curve",
    "sweep",
]  # fmt: skip
