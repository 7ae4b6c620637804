import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import FLOWS

UNSEEN = np.array([13.25, 71.5, 40.125, 8.0])
MEDIAN = Mistake("It returns the median.", "Add the values up, and divide by their number.")


@hidden("total", points=1)
def total_is_right(total):
    """`total` is the sum of the flows."""
    expect.number(total, sum(FLOWS))


@hidden("mean", points=2)
def mean_of_new_values(mean):
    """`mean` is right for values that you have not seen."""
    expect.number(mean(UNSEEN), UNSEEN.mean(), mistakes=[(np.median(UNSEEN), MEDIAN)])


@hidden("figure", points=4)
def figure_shows_flows(fig_flows):
    """The figure shows the flows."""
    expect.scatter(fig_flows, np.column_stack([range(len(FLOWS)), FLOWS]))


@hidden("largest", points=8)
def largest_is_right(largest):
    """`largest` is the largest flow."""
    expect.number(largest, max(FLOWS))
