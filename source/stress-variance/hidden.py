import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import distances

SWAPPED = Mistake(
    "The sum is divided by the reduced distances.", "Which distances belong in the denominator?"
)


@hidden("stress", points=3)
def stress_on_new_points(stress):
    """`stress` is right for points that you have not seen."""
    X = np.random.default_rng(1).normal(size=(12, 5))
    swapped = distances.stress(X, X[:, :2])
    expect.number(stress(X[:, :2], X), distances.stress(X[:, :2], X), mistakes=[(swapped, SWAPPED)])


@hidden("stress", points=1)
def stress_on_x(stress_x):
    """`stress_x` is the stress of the projection onto the x-axis."""
    expect.number(stress_x, distances.stress(distances.TRIANGLE[:, :1], distances.TRIANGLE))


@hidden("figure", points=1)
def figure_shows_corners(fig_angle):
    """The figure shows the corners."""
    expect.scatter(fig_angle, distances.TRIANGLE)
