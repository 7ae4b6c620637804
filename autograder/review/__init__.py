"""Staff's pages for marking and deciding, and `dimred review`, which serves them on this machine."""

from autograder.review.local import create_app, serve
from autograder.review.mounting import mount

__all__ = ["create_app", "mount", "serve"]
