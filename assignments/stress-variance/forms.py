"""The form of each answer. Students get this file."""

import numpy as np

from expect import form, public, that

POINTS = np.array([[0.0, 0.0], [3.0, 1.0], [1.0, 2.0], [4.0, 5.0]])
LEAST_DEGREES, LEAST_ANGLES = 50, 5
MOST_RADIANS = 13


@public("projected_variance")
def projected_variance(projected_variance):
    """`projected_variance(points, direction)` returns one number."""
    return form.function(projected_variance, returns=form.number, example=(POINTS, np.array([2.0, 1.0])))


@public("variances")
def var_x(var_x):
    """`var_x` is one number."""
    return form.number(var_x)


@public("variances")
def var_y(var_y):
    """`var_y` is one number."""
    return form.number(var_y)


@public("stress")
def stress(stress):
    """`stress(X_reduced, X)` returns one number."""
    return form.function(stress, returns=form.number, example=(POINTS[:, :1], POINTS))


@public("stresses")
def stress_x(stress_x):
    """`stress_x` is one number."""
    return _not_a_percentage(form.number(stress_x))


@public("stresses")
def stress_y(stress_y):
    """`stress_y` is one number."""
    return _not_a_percentage(form.number(stress_y))


@public("better_axis")
def better_axis(better_axis):
    """`better_axis` is "x" or "y"."""
    return form.choice(better_axis, ["x", "y"])


@public("figure")
def fig_angle(fig_angle):
    """`fig_angle` has two named curves over a range of angles."""
    figure = form.figure(fig_angle, labelled=False)
    that(figure.x_labelled, "The angle axis has no label.", "Use `ax.set_xlabel`.")
    sweeps = [(panel, xy) for panel in figure.panels for xy in panel.curves if _is_sweep(xy[:, 0])]
    that(
        sweeps,
        "No curve covers a range of angles.",
        "Plot against angles from 0 to 180 degrees, in small steps.",
    )
    wrapped = any(panel.polar and np.ptp(xy[:, 0]) > MOST_RADIANS for panel, xy in sweeps)
    that(
        not wrapped, "A curve winds many times round the polar axes.", "Polar axes take radians, not degrees."
    )
    that(len(figure.series) > 1, "The figure has only one curve.", "Plot both the variance and the stress.")
    named = sum(bool(panel.ylabel or panel.title) for panel in figure.panels) > 1
    that(
        named or figure.has_key or any(len(panel.texts) > 1 for panel in figure.panels),
        "Nothing says which curve is which.",
        "Give each a `label=` and call `ax.legend()`, or label each one's own vertical axis.",
    )
    return figure


def _not_a_percentage(value):
    that(value < 10, f"It is {value:g}, far too large for a stress.", "Give a fraction, not a percentage.")
    return value


def _is_sweep(angles):
    span = np.ptp(angles)
    wide = span >= LEAST_DEGREES or np.radians(LEAST_DEGREES) <= span <= MOST_RADIANS
    return wide and len(set(angles)) >= LEAST_ANGLES
