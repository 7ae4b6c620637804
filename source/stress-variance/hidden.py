import math

import numpy as np
from public import LEAST_ANGLES, LEAST_DEGREES

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import distances
from reference.distances import TRIANGLE, direction_at, mismatch, pairwise, project

_random = np.random.default_rng(11)
CLOUDS = [_random.normal(3, [2.5, 0.8], size=(count, 2)) for count in (5, 8, 11)]
VARIANCE_CASES = list(zip(CLOUDS, np.array([[3.0, 4.0], [-0.2, 0.1], [0.0, 2.0]])))
_wide = _random.normal(1, 2, size=(9, 5))
STRESS_CASES = [
    (CLOUDS[0][:, :1], CLOUDS[0]),
    (_wide[:, :2], _wide),
    # An embedding can stretch distances as well as shrink them.
    (_random.normal(0, 4, size=(9, 3)), _wide),
]
SHADOWS = [(TRIANGLE[:, [axis]], TRIANGLE) for axis in (0, 1)]

VARIANCE_SLIPS = {
    Mistake(
        "The direction's length changes the result.", "Divide the direction by its length before you project."
    ): lambda points, v, ddof: (points @ v).var(ddof=ddof),
    Mistake(
        "The direction is divided by its squared length.", "A vector's length is the root of `v @ v`."
    ): lambda points, v, ddof: (points @ v / (v @ v)).var(ddof=ddof),
    Mistake(
        "That is a standard deviation.", "Variance is the mean squared deviation, with no root."
    ): lambda points, v, ddof: project(points, v).std(ddof=ddof),
    Mistake(
        "The positions are not centred.", "Variance is measured about the mean, which is not always zero."
    ): lambda points, v, ddof: (project(points, v) ** 2).sum() / (len(points) - ddof),
    Mistake(
        "The squared deviations are summed, not averaged.", "Divide by the number of points."
    ): lambda points, v, ddof: project(points, v).var() * len(points),
}
STRESS_SLIPS = {
    Mistake(
        "The stress is divided by the reduced distances, not the original ones.",
        "Check the denominator, and the order of the arguments: the chapter's stress curve swaps them.",
    ): lambda reduced, X: distances.stress(X, reduced),
    Mistake(
        "The square root is missing from the stress.", "Take the root of the whole fraction."
    ): lambda reduced, X: distances.stress(reduced, X) ** 2,
    Mistake(
        "The stress compares squared distances.", "Subtract the plain distances, and square the difference."
    ): lambda reduced, X: mismatch(pairwise(reduced) ** 2, pairwise(X) ** 2),
    Mistake(
        "The stress has no denominator.", "Divide by the sum of the squared original distances."
    ): lambda reduced, X: np.linalg.norm(pairwise(reduced) - pairwise(X)),
}
AXES_SWAPPED = Mistake("The values for x and y are swapped.", "Column 0 of `tri` is x, and column 1 is y.")
ROWS = Mistake(
    "Those are the variances of two rows.", "A row is one corner. An axis is a column: `tri[:, 0]`."
)
HIGHER_STRESS = Mistake(
    "That axis has the higher stress.", "Stress measures distortion. Is more of it better?"
)
DEGREES_AS_RADIANS = Mistake(
    "The angles went into `cos` and `sin` as degrees.", "Convert them with `np.radians` first."
)
MISLABELLED = Mistake("The stress is labelled as the variance.", "Check which name goes with which curve.")
FROM_Y = Mistake("The angle is measured from the y-axis.", "The cosine is the direction's x part.")


def _on(cases, function, *more):
    return np.array([function(*case, *more) for case in cases])


def _working(function, cases):
    """The student's function, unless it ignores its input: nothing follows from one that does."""
    return function if function and len(set(_on(cases, function))) == len(cases) else None


def _expect_variances(actual, cases, problem, hint, own=None):
    if not expect.same_array(actual, _on(cases, distances.projected_variance, 1)):
        right = _on(cases, distances.projected_variance)
        slips = [(_on(cases, slip, ddof), name) for name, slip in VARIANCE_SLIPS.items() for ddof in (0, 1)]
        expect.compare(lambda value: expect.same_array(actual, value), right, slips, problem, hint, own)


def _stress_slips(cases):
    return [(_on(cases, slip), name) for name, slip in STRESS_SLIPS.items()]


@hidden("projected_variance", points=2)
def variance_of_new_points(projected_variance):
    """`projected_variance` is right for points and directions that you have not seen."""
    _expect_variances(
        _on(VARIANCE_CASES, projected_variance),
        VARIANCE_CASES,
        problem="It does not return the variance of the positions along the direction.",
        hint="Find one position per point, then their variance. Use the arguments, not `tri`.",
    )


@hidden("variances", points=1)
def variances_of_triangle(var_x, var_y, projected_variance=None):
    """`var_x` and `var_y` are the triangle's variances along the axes."""
    rows = (TRIANGLE[:2].var(axis=1, ddof=ddof) for ddof in (0, 1))
    expect.avoid(ROWS, when=any(expect.same_array([var_x, var_y], pair) for pair in rows))
    cases = [(TRIANGLE, axis) for axis in np.eye(2)]
    _expect_variances(
        [var_x, var_y],
        cases,
        problem="They are not the variances of `tri` along the two axes.",
        hint="Take the variance of each column of `tri`, and compare. Divide both by the same count.",
        own=lambda: _working(projected_variance, VARIANCE_CASES) and _on(cases, projected_variance),
    )


@hidden("stress", points=2)
def stress_of_new_points(stress):
    """`stress` is right for points that you have not seen."""
    expect.array(
        _on(STRESS_CASES, stress),
        _on(STRESS_CASES, distances.stress),
        mistakes=_stress_slips(STRESS_CASES),
        problem="It does not return the stress.",
        hint="Follow the formula term by term. Either array may have any number of columns.",
    )


@hidden("stresses", points=2)
def stresses_of_triangle(stress_x, stress_y, stress=None):
    """`stress_x` and `stress_y` are the stresses of the two projections."""
    right = _on(SHADOWS, distances.stress)
    expect.compare(
        lambda pair: expect.same_array([stress_x, stress_y], pair),
        right,
        mistakes=[(right[::-1], AXES_SWAPPED), *_stress_slips(SHADOWS)],
        problem="They are not the stresses of projecting `tri` onto the two axes.",
        hint="The reduced data are one column of `tri`, and the original data are all of it.",
        own=lambda: _working(stress, STRESS_CASES) and _on(SHADOWS, stress),
    )


@hidden("better_axis", points=1)
def axis_has_lower_stress(better_axis, stress_x=None, stress_y=None):
    """`better_axis` is the axis that distorts the triangle less."""
    pairs = [_on(SHADOWS, distances.stress), (stress_x, stress_y)]
    fits = [x <= y if better_axis == "x" else y <= x for x, y in pairs if None not in (x, y)]
    expect.avoid(HIGHER_STRESS, when=not any(fits))


def _has_curve(figure, at_angle):
    def height(degrees):
        # Degrees that are taken for radians would otherwise fit, as a sweep of dozens of turns.
        return float(at_angle(degrees)) if abs(degrees) < 750 else math.nan

    units = (1, 180 / math.pi, 180)
    return expect.has_curve(
        figure, height, points=LEAST_ANGLES, span=LEAST_DEGREES, within=5e-4, x_units=units
    )


@hidden("figure", points=0.5)
def figure_shows_variance(fig_angle, var_x=None, projected_variance=None):
    """The figure shows the projected variance against the angle."""
    levels = [series.xy[:, 1] for series in fig_angle.series if series.kind == "guide"]

    def shows(variance):
        flat = any(expect.same_array(level, np.full(2, variance(0))) for level in levels)
        return flat or _has_curve(fig_angle, variance)

    def along(function, *more):
        return function and (lambda at: function(TRIANGLE, direction_at(at), *more))

    if shows(along(distances.projected_variance, 1)):
        return
    slips = [(along(slip, ddof), name) for name, slip in VARIANCE_SLIPS.items() for ddof in (0, 1)]
    # A slip that `var_x` shows has been charged there.
    if var_x and any(expect.same_number(var_x, slip(0)) and shows(slip) for slip, _ in slips):
        return
    expect.compare(
        shows,
        along(distances.projected_variance),
        slips,
        "No curve shows the projected variance of `tri`.",
        "Work it out for the direction at each angle, and plot it against that angle.",
        lambda: along(_working(projected_variance, VARIANCE_CASES)),
    )


@hidden("figure", points=1.5)
def figure_shows_stress(fig_angle, stress_x=None, stress=None):
    """The figure shows the stress against the angle."""

    def along(function):
        return function and (lambda at: function(project(TRIANGLE, direction_at(at)), TRIANGLE))

    right = along(distances.stress)
    slips = [(along(slip), name) for name, slip in STRESS_SLIPS.items()]
    slips.append((lambda at: right(90 - at), FROM_Y))
    # A slip that `stress_x` shows has been charged there.
    if stress_x and any(expect.same_number(stress_x, f(0)) and _has_curve(fig_angle, f) for f, _ in slips):
        return
    expect.compare(
        lambda curve: _has_curve(fig_angle, curve),
        right,
        [*slips, (lambda at: right(math.degrees(at)), DEGREES_AS_RADIANS)],
        "No curve shows the stress of projecting `tri`.",
        "Project onto the direction at each angle, and plot that projection's stress against the angle.",
        lambda: along(_working(stress, STRESS_CASES)),
    )
    rest = fig_angle.without("var", unless="stress")
    expect.avoid(MISLABELLED, when=not _has_curve(rest, right) and _has_curve(fig_angle, right))
