"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, that, visible

METHODS = ("PCA", "LDA", "kernel PCA", "MDS", "Isomap", "t-SNE", "UMAP", "PHATE")
PROPERTIES = ("supervised", "linear", "projectable", "invertible")
POINTS = np.array([[0.0, 1.0], [1.0, 3.0], [2.0, 2.0], [4.0, 7.0], [5.0, 3.0], [7.0, 4.0]])
ROUNDING = 1e-6
NAMES = {
    "PCA": Name("PCA", "pca", "principal"),
    "LDA": Name("LDA", "lda", "discriminant"),
    "kernel PCA": Name("kernel PCA", "kernel", "kernel pca", "kernel principal", "k pca", "rbf pca"),
    "MDS": Name("MDS", "mds", "scaling"),
    "Isomap": Name("Isomap", "iso*"),
    "t-SNE": Name("t-SNE", "t sne", "sne"),
    "UMAP": Name("UMAP", "umap"),
    "PHATE": Name("PHATE", "phate"),
}
METHOD = Name("the method", "method", "model", "technique", "algorithm", "name")
MISFIT = Name(
    "the misfit", "misfit", "varia*", "share", "residual", "error", "nonlinear*", units=expect.FRACTION
)


def arrays(by_method, shape):
    that(by_method, "The dict is empty.", "Add an entry for each method that can do this.")
    named = {form.choice(key, METHODS, "One key"): value for key, value in by_method.items()}
    return {name: form.array(value, shape, f"The {name!r} entry") for name, value in named.items()}


@public("misfit")
def linear_misfit(linear_misfit):
    """`linear_misfit(X, Z)` returns one number."""
    return form.function(linear_misfit, returns=form.number, example=(POINTS, POINTS**2))


@public("fit")
def maps(maps):
    """`maps` holds a 133 x 2 map for each method."""
    return arrays(form.mapping(maps, METHODS), (133, 2))


@public("fit")
def misfits(misfits):
    """`misfits` holds a number for each method."""
    numbers = form.mapping(misfits, METHODS)
    return {name: form.number(value, f"The {name!r} misfit") for name, value in numbers.items()}


@public("new-rows")
def new_maps(new_maps):
    """`new_maps` holds a 45 x 2 array for some of the methods."""
    return arrays(form.mapping(new_maps), (45, 2))


@public("new-rows")
def rebuilt(rebuilt):
    """`rebuilt` holds a 45 x 13 array for some of the methods."""
    return arrays(form.mapping(rebuilt), (45, 13))


@public("figure")
def fig_misfit(fig_misfit):
    """`fig_misfit` is a bar chart with labelled axes."""
    figure = form.figure(fig_misfit)
    has_bars = any(series.kind == "bars" for series in figure.series)
    that(has_bars, "The figure has no bars.", "Draw them with `ax.bar` or `ax.barh`.")
    return figure


@visible("figure", points=1)
def figure_shows_misfits(fig_misfit, misfits):
    """The figure has a named bar for each of your misfits."""
    # A bar of rounding error cannot be seen, so it may be drawn as zero.
    heights = {NAMES[name]: value if abs(value) > ROUNDING else None for name, value in misfits.items()}
    expect.named_bars(fig_misfit, heights, METHOD, MISFIT)


@public("table")
def table(table):
    """`table` holds a list of methods for each property."""
    lists = form.mapping(table, PROPERTIES)
    return {key: form.choices(names, METHODS, f"The {key!r} entry") for key, names in lists.items()}


@public("jobs")
def for_monitoring(for_monitoring):
    """`for_monitoring` is one of the methods."""
    return form.choice(for_monitoring, METHODS)


@public("jobs")
def for_suppliers(for_suppliers):
    """`for_suppliers` is one of the methods."""
    return form.choice(for_suppliers, METHODS)


@public("jobs")
def for_archive(for_archive):
    """`for_archive` is one of the methods."""
    return form.choice(for_archive, METHODS)


@public("jobs")
def for_pathways(for_pathways):
    """`for_pathways` is one of the methods."""
    return form.choice(for_pathways, METHODS)
