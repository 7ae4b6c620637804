import math
from functools import partial

import numpy as np
from public import avoid_mislabelled_stress, direction_at, shows, stress_by_angle

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import distances
from reference.distances import TRIANGLE, mismatch, pairwise, project

RANDOM = np.random.default_rng(11)
CLOUDS = [RANDOM.normal(3, [2.5, 0.8], size=(count, 2)) for count in (5, 8, 11)]
VARIANCE_CASES = list(zip(CLOUDS, np.array([[3.0, 4.0], [-0.2, 0.1], [0.0, 2.0]])))
WIDE = RANDOM.normal(1, 2, size=(9, 5))
STRESS_CASES = [
    (CLOUDS[0][:, :1], CLOUDS[0]),
    (WIDE[:, :2], WIDE),
    # An embedding can stretch distances as well as shrink them.
    (RANDOM.normal(0, 4, size=(9, 3)), WIDE),
]
AXES = [(TRIANGLE, axis) for axis in np.eye(2)]
SHADOWS = [(TRIANGLE[:, [axis]], TRIANGLE) for axis in (0, 1)]

NOT_UNIT = Mistake(
    "The direction's length changes the result.", "Divide the direction by its length before you project."
)
SQUARED_LENGTH = Mistake(
    "The direction is divided by its squared length.", "A vector's length is the root of `v @ v`."
)
DEVIATION = Mistake("That is a standard deviation.", "Variance is the mean squared deviation, with no root.")
NOT_CENTRED = Mistake(
    "The positions are not centred.", "Variance is measured about the mean, which is not always zero."
)
SUMMED = Mistake("The squared deviations are summed, not averaged.", "Divide by the number of points.")
BY_REDUCED = Mistake(
    "The stress is divided by the reduced distances, not the original ones.",
    "Check the denominator, and the order of the arguments: the chapter's stress curve swaps them.",
)
NO_ROOT = Mistake("The square root is missing from the stress.", "Take the root of the whole fraction.")
OF_SQUARES = Mistake(
    "The stress compares squared distances.", "Subtract the plain distances, and square the difference."
)
NO_DENOMINATOR = Mistake(
    "The stress has no denominator.", "Divide by the sum of the squared original distances."
)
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
FROM_Y = Mistake("The angle is measured from the y-axis.", "The cosine is the direction's x part.")

VARIANCE_SLIPS = {
    NOT_UNIT: lambda points, v, ddof: (points @ v).var(ddof=ddof),
    SQUARED_LENGTH: lambda points, v, ddof: (points @ v / (v @ v)).var(ddof=ddof),
    DEVIATION: lambda points, v, ddof: project(points, v).std(ddof=ddof),
    NOT_CENTRED: lambda points, v, ddof: (project(points, v) ** 2).sum() / (len(points) - ddof),
    SUMMED: lambda points, v, ddof: project(points, v).var() * len(points),
}
STRESS_SLIPS = {
    BY_REDUCED: lambda reduced, X: distances.stress(X, reduced),
    NO_ROOT: lambda reduced, X: distances.stress(reduced, X) ** 2,
    OF_SQUARES: lambda reduced, X: mismatch(pairwise(reduced) ** 2, pairwise(X) ** 2),
    NO_DENOMINATOR: lambda reduced, X: np.linalg.norm(pairwise(reduced) - pairwise(X)),
}


@truth
def true_answers():
    stress_x, stress_y = results(distances.stress, SHADOWS)
    return {
        "projected_variance": distances.projected_variance,
        "stress": distances.stress,
        "stress_x": stress_x,
        "stress_y": stress_y,
    }


def results(function, cases):
    return np.array([function(*case) for case in cases])


def stress_slips(cases):
    return [(results(slip, cases), mistake) for mistake, slip in STRESS_SLIPS.items()]


def expect_variance(is_from, variance, problem, hint):
    """`is_from` says whether the answer comes from some function. Dividing by n - 1 is right too."""
    if is_from(partial(distances.projected_variance, ddof=1)):
        return
    slips = []
    for mistake, slip in VARIANCE_SLIPS.items():
        slips += [(partial(slip, ddof=ddof), mistake) for ddof in (0, 1)]
    expect.compare(is_from, variance, slips, problem, hint)


@hidden("projected_variance", points=2)
def variance_of_new_points(projected_variance):
    """`projected_variance` is right for points and directions that you have not seen."""
    actual = results(projected_variance, VARIANCE_CASES)
    expect_variance(
        lambda function: expect.same_array(actual, results(function, VARIANCE_CASES)),
        distances.projected_variance,
        problem="It does not return the variance of the positions along the direction.",
        hint="Find one position per point, then their variance. Use the arguments, not `tri`.",
    )


@hidden("variances", points=1, follows=["projected_variance"])
def variances_of_triangle(var_x, var_y, projected_variance):
    """`var_x` and `var_y` are the triangle's variances along the axes."""
    for ddof in (0, 1):
        expect.avoid(ROWS, when=expect.same_array([var_x, var_y], TRIANGLE[:2].var(axis=1, ddof=ddof)))
    expect_variance(
        lambda function: expect.same_array([var_x, var_y], results(function, AXES)),
        projected_variance,
        problem="They are not the variances of `tri` along the two axes.",
        hint="Take the variance of each column of `tri`, and compare. Divide both by the same count.",
    )


@hidden("stress", points=2)
def stress_of_new_points(stress):
    """`stress` is right for points that you have not seen."""
    expect.array(
        results(stress, STRESS_CASES),
        results(distances.stress, STRESS_CASES),
        mistakes=stress_slips(STRESS_CASES),
        problem="It does not return the stress.",
        hint="Follow the formula term by term. Either array may have any number of columns.",
    )


@hidden("stresses", points=2, follows=["stress"])
def stresses_of_triangle(stress_x, stress_y, stress):
    """`stress_x` and `stress_y` are the stresses of the two projections."""
    right = results(stress, SHADOWS)
    expect.array(
        [stress_x, stress_y],
        right,
        mistakes=[(right[::-1], AXES_SWAPPED), *stress_slips(SHADOWS)],
        problem="They are not the stresses of projecting `tri` onto the two axes.",
        hint="The reduced data are one column of `tri`, and the original data are all of it.",
    )


@hidden("better_axis", points=1, follows=["stress_x", "stress_y"])
def axis_has_lower_stress(better_axis, stress_x, stress_y):
    """`better_axis` is the axis that distorts the triangle less."""
    stresses = {"x": stress_x, "y": stress_y}
    expect.avoid(HIGHER_STRESS, when=stresses[better_axis] > min(stress_x, stress_y))


@hidden("figure", points=0.5, follows=["projected_variance", "var_x"])
def figure_shows_variance(fig_angle, projected_variance):
    """The figure shows the projected variance against the angle."""
    levels = [series.xy[:, 1] for series in fig_angle.series if series.kind == "guide"]

    def is_from(function):
        along_x = np.full(2, function(*AXES[0]))
        if any(expect.same_array(level, along_x) for level in levels):
            return True
        return shows(fig_angle, lambda angle: function(TRIANGLE, direction_at(angle)))

    expect_variance(
        is_from,
        projected_variance,
        problem="No curve shows the projected variance of `tri`.",
        hint="Work it out for the direction at each angle, and plot it against that angle.",
    )


@hidden("figure", points=1.5, follows=["stress", "stress_x"])
def figure_shows_stress(fig_angle, stress):
    """The figure shows the stress against the angle."""
    right = stress_by_angle(stress)
    slips = [(stress_by_angle(slip), mistake) for mistake, slip in STRESS_SLIPS.items()]
    slips.append((lambda angle: right(math.pi / 2 - angle), FROM_Y))
    slips.append((lambda angle: right(math.degrees(angle)), DEGREES_AS_RADIANS))
    expect.compare(
        lambda curve: shows(fig_angle, curve),
        right,
        slips,
        problem="No curve shows the stress of projecting `tri`.",
        hint="Project onto the direction at each angle, and plot that projection's stress against the angle.",
    )
    avoid_mislabelled_stress(fig_angle, stress)
