"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, visible

SETTINGS = ((5, 40), (5, 2), (60, 40))
METHODS = ("PCA", "UMAP", "PHATE")
POINTS = np.array([[0.0, 0.0], [1.0, 0.3], [1.8, 1.1], [2.2, 2.4], [3.7, 2.9]])
WALK = np.array([[0.5, 0.3, 0.2], [0.1, 0.6, 0.3], [0.2, 0.1, 0.7]])


def square(rows, *_):
    return len(rows), len(rows)


@public("operator")
def diffusion_operator(diffusion_operator):
    """`diffusion_operator(X, knn, decay)` returns a square array, with a row for each point."""
    return form.array_function(diffusion_operator, square, example=(POINTS, 2, 4))


@public("potential")
def potential_distances(potential_distances):
    """`potential_distances(P, t)` returns an array of the same shape as `P`."""
    return form.array_function(potential_distances, square, example=(WALK, 2))


@public("sweep")
def phate_maps(phate_maps):
    """`phate_maps` holds a 400 x 2 map for each pair of settings."""
    maps = form.mapping(phate_maps, SETTINGS)
    return {pair: form.array(points, (400, 2), f"The {pair} map") for pair, points in maps.items()}


@public("rivals")
def X_pca(X_pca):
    """`X_pca` is a 400 x 2 map."""
    return form.array(X_pca, (400, 2))


@public("rivals")
def X_umap(X_umap):
    """`X_umap` is a 400 x 2 map."""
    return form.array(X_umap, (400, 2))


@public("figure")
def fig_paths(fig_paths):
    """`fig_paths` has five panels, labelled axes and a key to the colours."""
    return form.figure(fig_paths, panels=5, key=True)


@visible("figure", points=1)
def figure_shows_maps(fig_paths, phate_maps, X_pca, X_umap, given):
    """The figure shows each of your maps under its name, coloured by leg."""
    maps = {Name(f"your PHATE map for {pair}", "phate", *pair): points for pair, points in phate_maps.items()}
    maps[Name("your PCA map", "pca", "principal")] = X_pca
    maps[Name("your UMAP map", "umap")] = X_umap
    expect.maps(fig_paths, maps, given["leg"])


@public("conclusion")
def most_mixed(most_mixed):
    """`most_mixed` is one of the three methods."""
    return form.choice(most_mixed, METHODS)


@public("conclusion")
def most_torn(most_torn):
    """`most_torn` is one of the three methods."""
    return form.choice(most_torn, METHODS)


@public("conclusion")
def lower_decay(lower_decay):
    """`lower_decay` is one of the options."""
    return form.choice(lower_decay, ("raises it", "lowers it", "no change"))
