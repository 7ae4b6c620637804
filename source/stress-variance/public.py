"""The form of each answer. Students get this file."""

import numpy as np

from autograder.expect import form, public

POINTS = np.array([[0.0, 0.0], [3.0, 1.0], [1.0, 2.0], [4.0, 5.0]])


@public("stress")
def stress(stress):
    """`stress(X_reduced, X)` returns one number."""
    return form.function(stress, returns=form.number, example=(POINTS[:, :1], POINTS))


@public("stress")
def stress_x(stress_x):
    """`stress_x` is one number."""
    return form.number(stress_x, low=0)


@public("figure")
def fig_angle(fig_angle):
    """`fig_angle` is a figure with labelled axes."""
    return form.figure(fig_angle)
