"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, that, visible

METHODS = ("isomap", "lle", "ltsa", "spectral")
POINTS = np.array([[0.0, 0.0], [1.0, 0.2], [2.1, 0.9], [2.6, 2.2], [2.4, 3.7], [1.2, 4.9]])
TABLE = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)
NAMES = {
    "isomap": Name("your Isomap map", "iso*"),
    "lle": Name("your LLE map", "lle", "locally linear"),
    "ltsa": Name("your LTSA map", "ltsa", "tangent", "lle", "locally linear"),
    "spectral": Name("your spectral map", "spectr*", "laplac*", "eigenmap"),
}


@public("metric")
def X_mds(X_mds):
    """`X_mds` has two coordinates for each digit."""
    return form.array(X_mds, (1797, 2))


@public("metric")
def stress_mds(stress_mds):
    """`stress_mds` is one number."""
    number = form.number(stress_mds, low=0)
    hint = "Use the `stress` function. `MDS.stress_` is a sum of squares that has not been normalised."
    that(number < 10, f"It is {number:g}, far too large for a stress.", hint)
    return number


@public("non-metric")
def map_from_ranks(map_from_ranks):
    """`map_from_ranks(D)` returns two coordinates for each row of the table."""
    return form.array_function(map_from_ranks, lambda D: (len(D), 2), example=(TABLE,))


@public("geodesic")
def geodesic_distances(geodesic_distances):
    """`geodesic_distances(X, n_neighbors)` returns a square array, with a row for each point."""
    return form.array_function(geodesic_distances, lambda X, _: (len(X), len(X)), example=(POINTS, 4))


@public("unroll")
def roll_maps(roll_maps):
    """`roll_maps` holds a 700 x 2 map for each method."""
    maps = form.mapping(roll_maps, METHODS)
    return {name: form.array(points, (700, 2), f"The {name!r} map") for name, points in maps.items()}


@public("figure")
def fig_roll(fig_roll):
    """`fig_roll` has four panels, labelled axes and a key to the colours."""
    return form.figure(fig_roll, panels=4, key=True)


@visible("figure", points=1, follows=["roll_maps"])
def figure_shows_maps(fig_roll, roll_maps, given):
    """The figure shows each of your maps under its name, coloured by band."""
    expect.maps(fig_roll, {NAMES[key]: points for key, points in roll_maps.items()}, given["band"])


@public("conclusion")
def true_to_scale(true_to_scale):
    """`true_to_scale` is one of the keys."""
    return form.choice(true_to_scale, METHODS)


@public("conclusion")
def loses_width(loses_width):
    """`loses_width` is one of the keys."""
    return form.choice(loses_width, METHODS)
