"""Forms, for public checks: each takes a plain value and returns it in one standard form.

They accept every reasonable way to hold an answer, and say nothing of whether it is right.
`what` names the value in messages.
"""

from ..remarks import note
from .choices import choice, choices, ranking
from .containers import embeddings, mapping, sequence, still_usable
from .figures import curves, figure, sweep_figure
from .functions import array_function, function, model
from .numbers import array, fraction, integer, number, shaped
from .tables import series, table

__all__ = [
    "array", "fraction", "integer", "number", "shaped",
    "choice", "choices", "ranking",
    "embeddings", "mapping", "sequence", "series", "table",
    "array_function", "function", "model",
    "curves", "figure", "sweep_figure",
    "note", "still_usable",
]  # fmt: skip
