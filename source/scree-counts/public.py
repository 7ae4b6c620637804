"""The form of each answer. Students get this file."""

import numpy as np

from autograder.expect import form, public, that

SAMPLES = np.random.default_rng(0).normal(size=(30, 6)) * [6, 5, 4, 3, 2, 1]


@public("components_needed")
def components_needed(components_needed):
    """`components_needed(X, threshold)` returns a whole number."""
    return form.function(components_needed, returns=form.integer, example=(SAMPLES, 0.9))


@public("digits")
def k_digits(k_digits):
    """`k_digits` is a whole number."""
    return form.integer(k_digits, low=0)


@public("process")
def k_process(k_process):
    """`k_process` is a whole number."""
    return form.integer(k_process, low=0)


@public("scaled")
def k_process_scaled(k_process_scaled):
    """`k_process_scaled` is a whole number."""
    return form.integer(k_process_scaled, low=0)


@public("figure")
def fig_scree(fig_scree):
    """`fig_scree` has labelled axes and at least two named curves."""
    figure = form.figure(fig_scree)
    curves = [xy for panel in figure.panels for xy in panel.curves if len(xy) >= 3]
    that(
        len(curves) > 1, "The figure has fewer than two curves.", "Plot both the digits and the process data."
    )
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
