import math

import numpy as np

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import scree

THRESHOLD = 0.9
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
NOT_CUMULATIVE = Mistake("The curves show each component's own share.", "Add the shares up with `np.cumsum`.")
FROM_ZERO = Mistake(
    "The curves start counting at 0, as the chapter's do.",
    "Put the first component's share at 1, or the count that you read off will be one too low.",
)
MISLABELLED = Mistake("The digits' curve is labelled as process data.", "Check which name goes with which.")
SCALINGS_SWAPPED = Mistake(
    "The standardised process data are labelled as unscaled.", "Check which name goes with which curve."
)
MORE_COMPONENTS = Mistake(
    "That data set needs more components, not fewer.", "Compare `k_digits` with `k_process_scaled`."
)


def _unseen(seed, rows, columns):
    """Correlated columns, off centre, in scrambled order of size."""
    random = np.random.default_rng(seed)
    factors = random.normal(size=(rows, columns)) * 0.8 ** np.arange(columns)
    return factors @ random.normal(size=(columns, columns)) * random.uniform(0.3, 3, columns) + 20


def _counts(curves, threshold=THRESHOLD):
    """The right count, and each slip's."""
    counts = {slip: scree.count(curve, threshold) for slip, curve in curves.items()}
    by_one = {"off by one": counts["right"] - 1, "one too many": counts["right"] + 1}
    return {**counts, **by_one, "95%": scree.count(curves["right"], 0.95)}


CASES = [
    (_unseen(1, 80, 12), 0.9),
    (_unseen(2, 60, 25), 0.99),
    (_unseen(3, 50, 8), 0.25),
    (_unseen(4, 70, 20), 0.8),
    (_unseen(5, 90, 30), 0.997),
]
CASE_COUNTS = [_counts(scree.retained_by_method(X), threshold) for X, threshold in CASES]
AT_FIXED_THRESHOLD = [scree.count(scree.retained(X), THRESHOLD) for X, _ in CASES]


@hidden("components_needed", points=3)
def counts_for_new_data(components_needed):
    """`components_needed` is right for data and thresholds that you have not seen."""
    counts = {slip: [case[slip] for case in CASE_COUNTS] for slip in CASE_COUNTS[0]}
    right = counts.pop("right")
    counts.pop("95%")
    expect.choice(
        [components_needed(*case) for case in CASES],
        [right],
        mistakes=[(AT_FIXED_THRESHOLD, FIXED_THRESHOLD), *((counts[slip], SLIPS[slip]) for slip in counts)],
        problem="It does not return the smallest number of components that reaches the threshold.",
        hint="Print the cumulative shares for a small array, largest component first, and count by hand.",
    )


def _slips_behind(facts, name, count):
    """The slips that give this count, unless it is right."""
    counts = _counts(facts["curves"][name])
    return [slip for slip in counts if count == counts[slip] != counts["right"]]


def _expect_count(facts, name, answers, function, hint):
    """`answers` holds the student's counts, in the notebook's order."""
    count, names = answers[name], list(answers)
    if count == _counts(facts["curves"][name])["right"]:
        return
    slips = {other: _slips_behind(facts, other, answers[other]) for other in names}
    charged = {slip for earlier in names[: names.index(name)] for slip in slips[earlier]}
    if charged & set(slips[name]):
        return

    def own():
        # Nothing follows from a function that ignores its input.
        works = function and len({function(*case) for case in CASES}) > 2
        return function(facts["data"][name], THRESHOLD) if works else None

    # Small counts fit several slips. The likeliest is the one that explains the other counts too.
    likeliest = sorted(slips[name], key=lambda slip: -sum(slip in others for others in slips.values()))
    expect.number(
        count,
        _counts(facts["curves"][name])["right"],
        own=own,
        mistakes=[(count, SLIPS[slip]) for slip in likeliest],
        problem="That is not the number of components that keeps 90% of the variance.",
        hint=hint,
    )


def _answers(*counts):
    return dict(zip(("k_digits", "k_process", "k_process_scaled"), counts))


@hidden("digits", points=1)
def digits_count(k_digits, facts, components_needed=None):
    """`k_digits` is the count for the digits."""
    _expect_count(facts, "k_digits", _answers(k_digits), components_needed, "Use all of `X_mnist`, as it is.")


@hidden("process", points=1)
def process_count(k_process, facts, k_digits=None, k_process_scaled=None, components_needed=None):
    """`k_process` is the count for the complete rows, unscaled."""
    answers = _answers(k_digits, k_process, k_process_scaled)
    _expect_count(
        facts, "k_process", answers, components_needed, "Drop rows with gaps, and keep all columns."
    )


@hidden("scaled", points=1)
def scaled_count(k_process_scaled, facts, k_digits=None, k_process=None, components_needed=None):
    """`k_process_scaled` is the count for the complete rows, standardised."""
    answers = _answers(k_digits, k_process, k_process_scaled)
    hint = "Drop rows with gaps, then standardise each column, not each row."
    _expect_count(facts, "k_process_scaled", answers, components_needed, hint)


def _shows(figure, shares, starts=(1, 0)):
    """Whether a curve follows these shares, with the first of them at one of the `starts`."""
    padded = dict(enumerate([0, *shares]))

    def follows(start):
        def share(at):
            # Grouped bars stand a little to one side of their count.
            return float(padded.get(round(at) + 1 - start, math.nan))

        return expect.has_curve(figure, share, span=1.5, y_units=expect.OR_PERCENT)

    return any(map(follows, starts))


def _counts_drawn(figure):
    """The count that can be read off each rising curve that passes the threshold."""
    curves = [xy[xy[:, 1] > 0, 1] for panel in figure.panels for xy in panel.curves if len(xy) >= 3]
    rising = [y * unit for y in curves for unit in expect.OR_PERCENT if (np.diff(y) > -1e-6).all()]
    return {scree.count(y, THRESHOLD) for y in rising if THRESHOLD <= y.max(initial=0) < 1.001}


def _expect_curve(figure, facts, answers, what):
    """A right curve for one of these counts, or the curve behind a wrong count, which was charged there."""
    curves = facts["curves"]
    fair = [
        curves[name][slip]
        for name in answers
        for slip in ("right", *_slips_behind(facts, name, answers[name]))
        if slip in curves[name]
    ]
    slips = [
        ([curve], SLIPS[slip]) for name in answers for slip, curve in curves[name].items() if slip != "right"
    ]
    slips += [([np.diff(curve, prepend=0) for curve in fair], NOT_CUMULATIVE)]
    expect.compare(
        lambda options: any(_shows(figure, shares) for shares in options),
        fair,
        slips,
        f"No curve shows the share of variance kept for {what}.",
        "Plot the running total of the variances, divided by the sum of all of them, against the count.",
    )


@hidden("figure", points=1.25)
def figure_shows_digits(fig_scree, facts, k_digits=None):
    """The figure shows the cumulative share of variance for the digits."""
    _expect_curve(fig_scree, facts, {"k_digits": k_digits}, "the digits")
    right, rest = facts["curves"]["k_digits"]["right"], fig_scree.without("process", unless="digit|mnist")
    expect.avoid(MISLABELLED, when=not _shows(rest, right) and _shows(fig_scree, right))


@hidden("figure", points=1.25)
def figure_shows_process(fig_scree, facts, k_process=None, k_process_scaled=None):
    """The figure shows the cumulative share of variance for the process data."""
    answers = {"k_process": k_process, "k_process_scaled": k_process_scaled}
    counts = {name: count for name, count in answers.items() if count is not None}
    if all(count == _counts(facts["curves"][name])["right"] for name, count in counts.items()):
        _expect_curve(fig_scree, facts, answers, "the complete rows of the process data")
        # These slips may leave both counts as they were, and show only in a curve.
        for curves in (facts["curves"][name] for name in answers):
            if not _shows(fig_scree, curves["right"]):
                for slip in sorted(curves.keys() & {"zero-filled", "mean-filled", "min-max"}):
                    expect.avoid(SLIPS[slip], when=_shows(fig_scree, curves[slip]))
    # However the data were filled or scaled, a wrong count has paid for it.
    elif not _counts_drawn(fig_scree) & set(counts.values()):
        _expect_curve(fig_scree, facts, answers, "the complete rows of the process data")
    scaled = facts["curves"]["k_process_scaled"]["right"]
    rest = fig_scree.without(r"\b(un|no[nt].?)(scal|standard)|\braw\b|as logged", unless=r" vs| and ")
    expect.avoid(SCALINGS_SWAPPED, when=not _shows(rest, scaled) and _shows(fig_scree, scaled))


@hidden("figure", points=0.5)
def figure_counts_from_one(fig_scree, facts, k_digits=None):
    """The figure puts the first component at 1."""
    curves = [curve for slips in facts["curves"].values() for curve in slips.values()]
    curves += [np.diff(slips["right"], prepend=0) for slips in facts["curves"].values()]
    if any(_shows(fig_scree, curve, starts=[1]) for curve in curves):
        return
    from_zero = any(_shows(fig_scree, curve, starts=[0]) for curve in curves)
    expect.that(from_zero, "No curve is a scree plot of these data.", "Mend the curves first.")
    expect.avoid(FROM_ZERO, when="off by one" not in _slips_behind(facts, "k_digits", k_digits))


@hidden("more_compressible", points=1)
def fewer_components_win(more_compressible, facts, k_digits=None, k_process_scaled=None):
    """`more_compressible` is the data set that needs fewer components."""
    truth = [_counts(facts["curves"][name])["right"] for name in ("k_digits", "k_process_scaled")]
    fits = [
        digits <= process if more_compressible == "digits" else process <= digits
        for digits, process in (truth, (k_digits, k_process_scaled))
        if None not in (digits, process)
    ]
    expect.avoid(MORE_COMPONENTS, when=not any(fits))
