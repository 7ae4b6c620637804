"""The form of each answer. Students get this file."""

import numpy as np

from autograder.expect import form, public, that

SAMPLES = np.random.default_rng(0).normal(size=(30, 6)) * [6, 5, 4, 3, 2, 1]


def _count(value, what="It"):
    hint = "It should be a count. A fitted `PCA` keeps that in `n_components_`, with a last underscore."
    that(not 0 < form.number(value, what) < 1, f"{what} is a share, not a whole number.", hint)
    return form.integer(value, what, low=0)


@public("components_needed")
def components_needed(components_needed):
    """`components_needed(X, threshold)` returns a whole number."""
    return form.function(components_needed, returns=_count, example=(SAMPLES, 0.9))


@public("digits")
def k_digits(k_digits):
    """`k_digits` is a whole number."""
    return _count(k_digits)


@public("process")
def k_process(k_process):
    """`k_process` is a whole number."""
    return _count(k_process)


@public("scaled")
def k_process_scaled(k_process_scaled):
    """`k_process_scaled` is a whole number."""
    return _count(k_process_scaled)


@public("figure")
def fig_scree(fig_scree):
    """`fig_scree` has labelled axes and at least two named curves."""
    figure = form.figure(fig_scree)
    curves = [xy for panel in figure.panels for xy in panel.curves if len(xy) >= 3]
    that(len(curves) > 1, "The figure has fewer than two curves.", "Plot both data sets.")
    titled = sum(bool(panel.title) for panel in figure.panels) > 1
    that(
        titled or figure.has_key or any(len(panel.texts) > 1 for panel in figure.panels),
        "Nothing says which curve is which.",
        "Give each a `label=` and call `ax.legend()`, or give each panel a title.",
    )
    return figure


@public("more_compressible")
def more_compressible(more_compressible):
    """`more_compressible` is "digits" or "process"."""
    return form.choice(more_compressible, ["digits", "process"])
