import math

import numpy as np
from public import (
    CURVES,
    DIGITS,
    FROM_ZERO,
    LOGGED,
    NOT_CUMULATIVE,
    SCALED,
    THRESHOLD,
    count_drawn,
    counts_from_zero,
    mislabelled,
)

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import scree

FILLINGS = ("zero-filled", "mean-filled")
SLIPS = {
    "off by one": Mistake(
        "The count is one too low.",
        "Positions in an array start at 0, and so do the chapter's scree plots. A count starts at 1.",
    ),
    "uncentred": Mistake("The columns were not centred.", "Subtract each column's mean before the SVD."),
    "singular values": Mistake(
        "Singular values were added up in place of variances.",
        "A component's variance goes with their square.",
    ),
    "standardised": Mistake("The columns were standardised.", "Here the data should keep their own units."),
    "ascending": Mistake(
        "The smallest components were counted first.", "Sort the eigenvalues, largest first."
    ),
    "columns": Mistake(
        "The variances of the columns were used, not those of the components.",
        "Use the eigenvalues of the covariance matrix, not its diagonal.",
    ),
    "zero-filled": Mistake(
        "The gaps were filled with zero.", "That invents huge swings. Drop the rows that have a gap."
    ),
    "mean-filled": Mistake("The gaps were filled in.", "Drop the rows that have a gap."),
    "unscaled": Mistake("The columns were not standardised.", "Divide each by its standard deviation."),
    "min-max": Mistake("The columns were scaled by their range.", "Divide each by its standard deviation."),
    "one too many": Mistake(
        "The count is one too high.", "Stop at the first component that reaches the threshold."
    ),
    "95%": Mistake("That is the count for 95%.", "The threshold here is 90%."),
}
FIXED_THRESHOLD = Mistake("It ignores `threshold`.", "Compare with the argument, not with a fixed number.")
MORE_COMPONENTS = Mistake(
    "That data set needs more components, not fewer.", "Compare `k_digits` with `k_process_scaled`."
)


def unseen(seed, rows, columns):
    """Correlated columns, off centre, in scrambled order of size."""
    random = np.random.default_rng(seed)
    factors = random.normal(size=(rows, columns)) * 0.8 ** np.arange(columns)
    return factors @ random.normal(size=(columns, columns)) * random.uniform(0.3, 3, columns) + 20


def counts_of(curves, threshold=THRESHOLD):
    """The right count, and each slip's."""
    counts = {slip: scree.count(curve, threshold) for slip, curve in curves.items()}
    return counts | {"off by one": counts["right"] - 1, "one too many": counts["right"] + 1}


CASES = [
    (unseen(1, 80, 12), 0.9),
    (unseen(2, 60, 25), 0.99),
    (unseen(3, 50, 8), 0.25),
    (unseen(4, 70, 20), 0.8),
    (unseen(5, 90, 30), 0.997),
]
CASE_COUNTS = [counts_of(scree.retained_by_method(X), threshold) for X, threshold in CASES]
AT_FIXED_THRESHOLD = [scree.count(scree.retained(X), THRESHOLD) for X, _ in CASES]


@truth
def true_answers(facts):
    counts = {name: counts_of(curves)["right"] for name, curves in facts["curves"].items()}
    return counts | {"components_needed": scree.components_needed}


@hidden("components_needed", points=3)
def counts_for_new_data(components_needed):
    """`components_needed` is right for data and thresholds that you have not seen."""
    mistakes = [(AT_FIXED_THRESHOLD, FIXED_THRESHOLD)]
    for slip in CASE_COUNTS[0]:
        if slip != "right":
            mistakes.append(([counts[slip] for counts in CASE_COUNTS], SLIPS[slip]))
    expect.choice(
        [components_needed(*case) for case in CASES],
        [[counts["right"] for counts in CASE_COUNTS]],
        mistakes=mistakes,
        problem="It does not return the smallest number of components that reaches the threshold.",
        hint="Print the cumulative shares for a small array, largest component first, and count by hand.",
    )


def slip_counts(name, facts):
    counts = counts_of(facts["curves"][name])
    counts["95%"] = scree.count(facts["curves"][name]["right"], 0.95)
    return {slip: count for slip, count in counts.items() if count != counts["right"]}


def expect_count(name, count, components_needed, facts, hint, likeliest=()):
    slips = slip_counts(name, facts)
    in_order = sorted(slips, key=lambda slip: slip not in likeliest)
    expect.number(
        count,
        components_needed(facts["data"][name], THRESHOLD),
        mistakes=[(slips[slip], SLIPS[slip]) for slip in in_order],
        problem="That is not the number of components that keeps 90% of the variance.",
        hint=hint,
    )


def avoid_slips_in_figure(figure, name, slips, facts):
    """These slips may leave a count as it was, and show only in its curve."""
    curves = facts["curves"][name]
    if not shows(figure, curves["right"]):
        for slip in slips:
            expect.avoid(SLIPS[slip], when=shows(figure, curves[slip]))


@hidden("digits", points=1, follows=["components_needed"])
def digits_count(k_digits, components_needed, facts):
    """`k_digits` is the count for the digits."""
    expect_count("k_digits", k_digits, components_needed, facts, "Use all of `X_mnist`, as it is.")


@hidden("process", points=1, follows=["components_needed", "k_digits"])
def process_count(k_process, components_needed, facts, k_process_scaled=None, fig_scree=None):
    """`k_process` is the count for the complete rows, unscaled."""
    if fig_scree and not shows(fig_scree, facts["curves"]["k_process"]["right"]):
        avoid_slips_in_figure(fig_scree, "k_process", FILLINGS, facts)
        avoid_slips_in_figure(fig_scree, "k_process_scaled", FILLINGS, facts)
    # A small count fits several slips. The likeliest is one that explains the next count too.
    later = slip_counts("k_process_scaled", facts)
    likeliest = [slip for slip in later if later[slip] == k_process_scaled]
    hint = "Drop rows with gaps, and keep all columns."
    expect_count("k_process", k_process, components_needed, facts, hint, likeliest)


@hidden("scaled", points=1, follows=["components_needed", "k_digits", "k_process"])
def scaled_count(k_process_scaled, components_needed, facts, fig_scree=None):
    """`k_process_scaled` is the count for the complete rows, standardised."""
    if fig_scree:
        avoid_slips_in_figure(fig_scree, "k_process_scaled", [*FILLINGS, "min-max"], facts)
    hint = "Drop rows with gaps, then standardise each column, not each row."
    expect_count("k_process_scaled", k_process_scaled, components_needed, facts, hint)


def shows(figure, shares):
    """Whether a curve follows these shares. Another check asks where it puts the first."""
    by_count = dict(enumerate([0, *shares]))

    def starts_at(start):
        def share(at):
            # Grouped bars stand a little to one side of their count.
            return float(by_count.get(round(at) + 1 - start, math.nan))

        return expect.has_curve(figure, share, span=1.5, y_units=expect.OR_PERCENT)

    return starts_at(1) or starts_at(0)


def expect_curve(figure, names, facts, what):
    """A right curve for one of these counts."""
    right = [facts["curves"][name]["right"] for name in names]
    mistakes = [([np.diff(shares, prepend=0) for shares in right], NOT_CUMULATIVE)]
    for name in names:
        curves = facts["curves"][name]
        mistakes += [([curves[slip]], SLIPS[slip]) for slip in curves if slip != "right"]
    expect.compare(
        lambda options: any(shows(figure, shares) for shares in options),
        right,
        mistakes,
        f"No curve shows the share of variance kept for {what}.",
        "Plot the running total of the variances, divided by the sum of all of them, against the count.",
    )


def avoid_other_name(figure, name, shares, names):
    if shows(figure.taken_for(name, names), shares):
        return
    for other in names:
        expect.avoid(mislabelled(name, other), when=shows(figure.taken_for(other, names), shares))


@hidden("figure", points=1.25, follows=["components_needed", "k_digits"])
def figure_shows_digits(fig_scree, facts):
    """The figure shows the cumulative share of variance for the digits."""
    expect_curve(fig_scree, ["k_digits"], facts, "the digits")
    avoid_other_name(fig_scree, DIGITS, facts["curves"]["k_digits"]["right"], CURVES)


@hidden("figure", points=1.25, follows=["components_needed", "k_process", "k_process_scaled"])
def figure_shows_process(fig_scree, k_process, k_process_scaled, facts):
    """The figure shows the cumulative share of variance for the process data."""
    counts = {"k_process": k_process, "k_process_scaled": k_process_scaled}
    drawn = [count_drawn(series.xy) for series in fig_scree.series]
    # The data behind a wrong count are not known, so any curve that gives that count will do.
    for name, count in counts.items():
        if count != counts_of(facts["curves"][name])["right"] and count in drawn:
            return
    expect_curve(fig_scree, list(counts), facts, "the complete rows of the process data")
    avoid_other_name(fig_scree, SCALED, facts["curves"]["k_process_scaled"]["right"], [LOGGED, SCALED])
    avoid_other_name(fig_scree, LOGGED, facts["curves"]["k_process"]["right"], [LOGGED, SCALED])


@hidden("figure", points=0.5, follows=["components_needed", "k_digits"])
def figure_counts_from_one(fig_scree):
    """The figure puts the first component at 1."""
    expect.choice(
        counts_from_zero(fig_scree), [False], mistakes=[(True, FROM_ZERO), (True, SLIPS["off by one"])]
    )


@hidden("more_compressible", points=1, follows=["k_digits", "k_process_scaled"])
def fewer_components_win(more_compressible, k_digits, k_process_scaled):
    """`more_compressible` is the data set that needs fewer components."""
    counts = {"digits": k_digits, "process": k_process_scaled}
    expect.avoid(MORE_COMPONENTS, when=counts[more_compressible] > min(counts.values()))
