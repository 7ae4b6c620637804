"""The form of each answer. Students get this file."""

import math

import numpy as np

from autograder import expect
from autograder.expect import Mistake, Name, Unit, form, public, that

POINTS = np.array([[0.0, 0.0], [3.0, 1.0], [1.0, 2.0], [4.0, 5.0]])
TRIANGLE = np.array([[0, 1], [-np.sqrt(3) / 2, -0.5], [np.sqrt(3) / 2, -0.5]])
LEAST_DEGREES = 50
LEAST_ANGLES = 5
MOST_RADIANS = 13
MOST_DEGREES = 750

DEGREES = Unit("degrees", 1, "deg", "degree", "°", "circ")
RADIANS = Unit("radians", 180 / math.pi, "rad", "radian")
HALF_TURNS = Unit("multiples of π", 180, "π", "pi")
ANGLE = Name("the angle", "angle", "theta", "θ", "direction", "degree", "radian")
SCORE = Name("the score", "var", "variance", "stress", "score", "value", "metric")
VARIANCE = Name("the variance", "var", "variance", "spread", "σ", "sigma")
STRESS = Name("the stress", "stress", "distortion")
CURVES = (VARIANCE, STRESS)

MISLABELLED = Mistake("The stress is labelled as the variance.", "Check which name goes with which curve.")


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
    return one_stress(stress_x)


@public("stresses")
def stress_y(stress_y):
    """`stress_y` is one number."""
    return one_stress(stress_y)


@public("better_axis")
def better_axis(better_axis):
    """`better_axis` is "x" or "y"."""
    return form.choice(better_axis, ["x", "y"])


@public("figure")
def fig_angle(fig_angle, stress=None):
    """`fig_angle` has two named curves over a range of angles."""
    figure = form.figure(fig_angle, labelled=False)
    that(figure.x_labelled, "The angle axis has no label.", "Use `ax.set_xlabel`.")
    form.curves(figure, CURVES, ANGLE, SCORE)
    sweeps = [panel for panel in figure.panels if is_sweep(angles_in(panel))]
    hint = "Plot against angles from 0 to 180 degrees, in small steps."
    that(sweeps, "No curve covers a range of angles.", hint)
    for panel in sweeps:
        check_angle_unit(panel)
    that(len(figure.series) > 1, "The figure has only one curve.", "Plot both the variance and the stress.")
    hint = "Give each a `label=` and call `ax.legend()`, or label each one's own vertical axis."
    that(figure.names_its_curves, "Nothing says which curve is which.", hint)
    if stress:
        with form.still_usable(figure):
            avoid_mislabelled_stress(figure, stress)
    return figure


def one_stress(value):
    number = form.number(value)
    that(number < 10, f"It is {number:g}, far too large for a stress.", "Give a fraction, not a percentage.")
    return number


def angles_in(panel):
    angles = set()
    for series in panel.runs:
        angles.update(series.xy[:, 0])
    return sorted(angles)


def is_sweep(angles):
    if len(angles) < LEAST_ANGLES:
        return False
    span = np.ptp(angles)
    return span >= LEAST_DEGREES or np.radians(LEAST_DEGREES) <= span <= MOST_RADIANS


def check_angle_unit(panel):
    unit = DEGREES if np.ptp(angles_in(panel)) > MOST_RADIANS else RADIANS
    if panel.polar:
        hint = "Polar axes take radians, not degrees."
        that(unit is RADIANS, "A curve winds many times round the polar axes.", hint)
    else:
        expect.axis_unit(panel.across, unit.factor, [DEGREES, RADIANS])


def shows(figure, at_angle):
    """Whether a curve follows this function of the angle in radians."""

    def height(degrees):
        # Degrees that are taken for radians would otherwise fit, as a sweep of dozens of turns.
        if abs(degrees) > MOST_DEGREES:
            return math.nan
        return float(at_angle(math.radians(degrees)))

    x_units = [unit.factor for unit in (DEGREES, RADIANS, HALF_TURNS)]
    extent = {"points": LEAST_ANGLES, "span": LEAST_DEGREES}
    return expect.has_curve(figure, height, within=5e-4, x_units=x_units, y_units=expect.OR_PERCENT, **extent)


def direction_at(angle):
    return np.array([math.cos(angle), math.sin(angle)])


def stress_by_angle(stress):
    return lambda angle: stress(TRIANGLE @ direction_at(angle)[:, None], TRIANGLE)


def avoid_mislabelled_stress(figure, stress):
    curve = stress_by_angle(stress)
    if shows(figure.taken_for(VARIANCE, CURVES), curve):
        expect.avoid(MISLABELLED, when=not shows(figure.taken_for(STRESS, CURVES), curve))
