"""Finding work that is more alike than chance explains. It changes no grade, and gives no verdict."""

from autograder.similarity.comparing import Comparison, find_similar
from autograder.similarity.pairs import Pair

__all__ = ["Comparison", "Pair", "find_similar"]
