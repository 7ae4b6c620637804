"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Mistake, Name, form, public, that

SAMPLES = np.random.default_rng(0).normal(size=(30, 6)) * [6, 5, 4, 3, 2, 1]
THRESHOLD = 0.9
MOST_AS_A_FRACTION = 5
"""Stacked curves of fractions pass 1."""

COUNT = Name("the count", "k", "n", "number", "count", "component", "pc", "dimension", "mode")
SHARE = Name("the share", "varia*", "var", "share", "cumul*", "explain*", "retain*", "R", "fraction")
DIGITS = Name("the digits", "digit", "mnist", "image", "pixel", "handwrit*", "raw", "original")
PROCESS_WORDS = ("process", "plant", "sensor", "distill*", "dow")
LOGGED = Name("the process data as logged", *PROCESS_WORDS, "raw", "logged", "original")
SCALED = Name("the standardised process data", *PROCESS_WORDS, "standard*", "scal*", "normali*", "z scor*")
CURVES = (DIGITS, LOGGED, SCALED)

NOT_CUMULATIVE = Mistake("The curves show each component's own share.", "Add the shares up with `np.cumsum`.")
FROM_ZERO = Mistake(
    "The curves start counting at 0, as the chapter's do.",
    "Put the first component's share at 1, or the count that you read off will be one too low.",
)


def count(value, what="It"):
    hint = "It should be a count. A fitted `PCA` keeps that in `n_components_`, with a last underscore."
    that(not 0 < form.number(value, what) < 1, f"{what} is a share, not a whole number.", hint)
    return form.integer(value, what, low=0)


@public("components_needed")
def components_needed(components_needed):
    """`components_needed(X, threshold)` returns a whole number."""
    return form.function(components_needed, returns=count, example=(SAMPLES, 0.9))


@public("digits")
def k_digits(k_digits):
    """`k_digits` is a whole number."""
    return count(k_digits)


@public("process")
def k_process(k_process):
    """`k_process` is a whole number."""
    return count(k_process)


@public("scaled")
def k_process_scaled(k_process_scaled):
    """`k_process_scaled` is a whole number."""
    return count(k_process_scaled)


@public("figure")
def fig_scree(fig_scree, k_digits=None, k_process=None, k_process_scaled=None):
    """`fig_scree` has labelled axes and at least two named curves, which rise from a count of 1."""
    figure = form.figure(fig_scree)
    curves = form.curves(figure, CURVES, COUNT, SHARE)
    that(len(curves) > 1, "The figure has fewer than two curves.", "Plot both data sets.")
    hint = "Give each a `label=` and call `ax.legend()`, or give each panel a title."
    that(figure.names_its_curves, "Nothing says which curve is which.", hint)
    rising = [curve for curve in curves if is_rising(curve)]
    for curve in rising:
        factor = 0.01 if curve.xy[:, 1].max() > MOST_AS_A_FRACTION else 1
        expect.axis_unit(curve.panel.up, factor, expect.FRACTION)
    with form.still_usable(figure):
        expect.avoid(NOT_CUMULATIVE, when=not rising)
        avoid_swapped_names(rising, {DIGITS: k_digits, LOGGED: k_process, SCALED: k_process_scaled})
        expect.avoid(FROM_ZERO, when=counts_from_zero(figure))
    return figure


@public("more_compressible")
def more_compressible(more_compressible):
    """`more_compressible` is "digits" or "process"."""
    return form.choice(more_compressible, ["digits", "process"])


def is_rising(curve):
    shares = curve.xy[curve.xy[:, 0].argsort(), 1]
    return shares[-1] > shares[0] >= 0 and (np.diff(shares) > -1e-6).all()


def count_drawn(xy):
    """Where a curve first reaches the threshold, if it does."""
    shares = xy[xy[:, 0].argsort(), 1]
    shares = shares[shares > 0]
    if shares.max(initial=0) > MOST_AS_A_FRACTION:
        shares = shares / 100
    if not len(shares) or shares[-1] < THRESHOLD or (np.diff(shares) < -1e-6).any():
        return None
    return int(np.argmax(shares >= THRESHOLD)) + 1


def avoid_swapped_names(curves, own_counts):
    """By the student's own counts, a curve is one data set's, and it is called another's."""
    # Where counts and curves disagree, a match between two of them is chance.
    drawn = {count_drawn(curve.xy) for curve in curves} - {None}
    if None in own_counts.values() or not drawn <= set(own_counts.values()):
        return
    for curve in curves:
        count = count_drawn(curve.xy)
        owners = [name for name, own in own_counts.items() if count and own == count]
        others = [other for other in curves if set(owners) & set(other.names)]
        is_shown_rightly = any(count_drawn(other.xy) == count for other in others)
        if owners and not is_shown_rightly:
            expect.avoid(mislabelled(owners[0], curve.names[0]), when=True)


def mislabelled(name, other):
    return Mistake(f"The curve of {name} is labelled as {other}.", "Check which name goes with which curve.")


def counts_from_zero(figure):
    """Whether a rising curve has a share at a count of 0."""
    for panel in figure.panels:
        for series in panel.runs:
            labelled = panel.axes_of(series)[0].as_labelled(series.xy[:, 0])
            counts = series.xy[:, 0] if labelled is None else labelled
            first = counts.argmin()
            is_curve = series.kind != "guide" and len(counts) > 2 and np.ptp(series.xy[:, 1]) > 0
            if is_curve and counts[first] < 0.5 and series.xy[first, 1] > 0:
                return True
    return False
