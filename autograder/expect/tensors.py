"""Arguments that reach a student's function as PyTorch tensors. Only the student's process imports torch."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .plain import Special

TENSOR = Special("tensor")
"""Its data is the values, as an array."""


def tensor(values: ArrayLike) -> Special:
    """An argument for a function that is written with torch. It arrives as a tensor in single precision.

    >>> expect.tensor([[1, 2, 3]]).data.shape
    (1, 3)
    """
    return Special(TENSOR.kind, np.array(values, np.float32))


def as_torch(value: Special) -> Any:
    import torch

    return torch.tensor(value.data)
