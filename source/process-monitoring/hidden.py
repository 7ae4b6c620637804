import numpy as np
import pandas as pd
from public import COMPONENTS, NORMAL_HOURS, SENSOR_COUNT

from autograder import expect
from autograder.expect import Mistake, hidden, truth
from reference import monitoring, pca
from reference.monitoring import DAY, PERCENTILE, RUN, first_run, standardise

# Off centre, as after a fault, so that it shows if a function learns anything from these rows.
UNSEEN = pca.sample(21, 30, 7) + 1.5
DIRECTIONS = np.linalg.qr(np.random.RandomState(21).normal(size=(7, 3)))[0]
VARIANCES = np.array([6.0, 2.5, 0.4])
CONVENTIONS = 6e-3
"""Dividing by n for n - 1 moves a statistic by 0.17%, and can be done twice, before any rounding."""
LOADING_TIE = 1e-3

UNSCALED = Mistake("The readings are not standardised.", "Otherwise the sensors with large units take over.")
OWN_SCALE = Mistake(
    "`recent` is standardised by its own means and spreads.",
    "That hides part of a fault. Use those of `normal`: `transform`, not `fit_transform`.",
)
LEAK = Mistake(
    "The recent hours helped to fit the scaling or the model.",
    "Then the fault is learnt as normal. Fit to the normal hours only.",
)
MIN_MAX = Mistake("The sensors are scaled by their range.", "Divide each by its standard deviation.")
BY_VARIANCE = Mistake("The sensors are divided by their variance.", "Divide each by its standard deviation.")
RESHAPED = Mistake("`components_` was reshaped, which scrambles it.", "Transpose it with `.T`.")
STRETCHED = Mistake(
    "The loadings are multiplied by the spreads of the scores.",
    "Some books do that, but here each column has length 1.",
)
SIGNED = Mistake("The loadings were ranked with their signs.", "Rank their absolute values, largest first.")
OTHER_COMPONENT = Mistake("Those are the sensors of another component.", "PC2 is at position 1.")
UNWEIGHTED = Mistake("The scores are not divided by their variances.", "Divide each square before you add.")
WRONG_POWER = Mistake(
    "The squared scores are divided by the wrong power of `variances`.",
    "They are variances already, so take neither their root nor their square.",
)
RELEARNT = Mistake(
    "Means or variances are taken from the rows of `Z`.",
    "Those may be faulty. Use `Z` as it is, and only the model that you are given.",
)
ROOT = Mistake("A square is missing, or a root was taken.", "Both statistics are sums of squares.")
AVERAGED = Mistake("A statistic is a mean of its terms, and should be their sum.", "Use `.sum(axis=1)`.")
UNSUMMED = Mistake("That is a percentile of single terms.", "Add up each hour's squared errors first.")
REBUILT = Mistake("These are the squares of the rebuilt readings.", "Subtract those from `Z` first.")
DIFFERENCE_OF_SQUARES = Mistake("The squares were taken before subtracting.", "Square the difference.")
OTHER_PERCENTILE = Mistake("That is another percentile.", "The limit is the 99th.")
AS_FRACTION = Mistake("That is the 0.99th percentile.", "`np.percentile` takes 99, and `np.quantile` 0.99.")
FROM_RECENT = Mistake(
    "The limit comes from the recent hours.", "A fault would raise its own limit. Use the normal hours."
)
RAW = Mistake("Your functions were given the raw readings.", "They take the standardised ones.")
NOT_VARIANCES = Mistake(
    "The scores are divided by shares of variance, or by singular values.",
    "Use `explained_variance_`, with no `ratio` in its name.",
)
MISALIGNED = Mistake(
    "The SPE is zero in every hour.",
    "pandas subtracts by label, and sums the NaNs of a mismatch to zero. Pass numpy arrays.",
)
THREE_SIGMA = Mistake("That is the mean plus three standard deviations.", "Use the 99th percentile.")
EXCHANGED = Mistake("T² and the SPE have changed places.", "Check which name goes with which values.")
LONE_ALARM = Mistake("That alarm does not last.", "Look for the first three in a row.")
END_OF_RUN = Mistake(
    "That is the last of the three hours.", "`rolling` labels a window by its end. Give the first."
)
FROM_ONE = Mistake("That is one hour late.", "The hours are numbered from 0, as the index of `chart` is.")
BOTH_NEEDED = Mistake(
    "That is the result if both statistics must be over their limits.", "Either one is an alarm."
)
EVERY_HOUR = Mistake("The mean is over all the recent hours.", "Use only the last 24.")
SUMMED = Mistake("The contributions are summed over the hours.", "Take their mean.")
READINGS_ALONE = Mistake(
    "These are the squared readings, not the squared errors.",
    "A sensor can be far from its mean for good reason. Use `squared_errors`.",
)


@truth
def true_answers(facts, given):
    Z_normal = standardise(facts["normal"], facts["normal"])
    Z_recent = standardise(facts["recent"], facts["normal"])
    model = monitoring.fit(Z_normal)
    P = model.components_.T
    t2_limit, spe_limit = np.percentile(monitoring.statistics(Z_normal, model), PERCENTILE, axis=0)
    errors = monitoring.squared_errors(Z_recent[-DAY:], P)
    return {
        "Z_normal": Z_normal,
        "Z_recent": Z_recent,
        "monitor": model,
        "loadings": pd.DataFrame(P, given["sensors"], COMPONENTS),
        "t_squared": monitoring.t_squared,
        "squared_errors": monitoring.squared_errors,
        "t2_limit": t2_limit,
        "spe_limit": spe_limit,
        "chart": pd.DataFrame(monitoring.statistics(Z_recent, model), columns=["T2", "SPE"]),
        "contributions": pd.Series(errors.mean(axis=0), given["sensors"]),
    }


def for_either_p(check, monitor, loadings):
    """A student whose table is wrong may have gone on with it, or with their model."""
    try:
        check(monitor.components_.T)
    except expect.Wrong as with_model:
        try:
            check(loadings.to_numpy())
        except expect.Wrong as with_table:
            raise (with_model if with_model.recognised else with_table) from None


def lookalikes(variances):
    """The other lists that a fitted PCA keeps: its shares of variance, and its singular values."""
    return [variances / SENSOR_COUNT, np.sqrt(np.abs(variances) * (NORMAL_HOURS - 1))]


def expect_varied(values, name):
    """Nothing follows from a filler."""
    is_varied = np.ptp(values.to_numpy()) > 0
    expect.that(is_varied, f"`{name}` has one value throughout.", "Work that out first.")


def expect_limit(limit, normal, recent, more_mistakes):
    """`normal` and `recent` are the statistic's values in those hours."""

    def at(values, percent):
        # Sorting by hand finds the hour on one side of the percentile.
        return [np.percentile(values, percent, method=method) for method in ("linear", "lower", "higher")]

    def is_among(options):
        return any(expect.same_number(limit, each, CONVENTIONS * abs(each)) for each in options)

    expect.compare(
        is_among,
        at(normal, PERCENTILE),
        [
            (at(normal, PERCENTILE / 100), AS_FRACTION),
            *((at(normal, percent), OTHER_PERCENTILE) for percent in (1, 90, 95, 97.5, 99.9, 100)),
            (at(recent, PERCENTILE), FROM_RECENT),
            ([normal.mean() + 3 * normal.std()], THREE_SIGMA),
            *((at(values, PERCENTILE), mistake) for values, mistake in more_mistakes),
        ],
        "That is not the 99th percentile of the statistic in normal operation.",
        "Work out one value for each row of `Z_normal`. Six of the 600 should be above the limit.",
    )


@hidden("model", points=1)
def readings_on_the_normal_scale(Z_normal, Z_recent, facts):
    """`Z_normal` and `Z_recent` are standardised by the normal hours."""
    normal = facts["normal"]
    every = np.vstack([normal, facts["recent"]])
    centred = every - normal.mean(axis=0)
    right = standardise(every, normal)
    apart = np.vstack([right[: len(normal)], standardise(facts["recent"], facts["recent"])])
    expect.array(
        np.vstack([Z_normal, Z_recent]),
        right,
        within=1e-3,
        mistakes=[
            (apart, OWN_SCALE),
            (standardise(every, every), LEAK),
            (every, UNSCALED),
            (centred, UNSCALED),
            (centred / normal.var(axis=0), BY_VARIANCE),
            ((every - normal.min(axis=0)) / np.ptp(normal, axis=0), MIN_MAX),
        ],
        problem="The readings are not standardised by the normal hours.",
        hint="From each column subtract its mean in `normal`, then divide by its standard deviation there.",
    )


@hidden("model", points=0.75, follows=["Z_normal", "Z_recent"])
def model_of_normal_operation(monitor, Z_normal, Z_recent, facts):
    """`monitor` is a PCA of the standardised normal hours."""

    def directions(Z):
        return monitoring.fit(Z).components_.T

    expect.array(
        monitor.components_.T,
        directions(Z_normal),
        up_to=["sign"],
        within=5e-3,
        mistakes=[
            (directions(facts["normal"]), UNSCALED),
            (directions(Z_recent), LEAK),
            (directions(np.vstack([Z_normal, Z_recent])), LEAK),
        ],
        problem="Its components are not those of the standardised normal hours.",
        hint="Fit it once, to all of `Z_normal`. A later `fit` or `fit_transform` starts it afresh.",
    )


@hidden("loadings", points=0.75, follows=["monitor"])
def loadings_of_the_model(loadings, monitor):
    """`loadings` holds each sensor's loading on each component."""
    P = monitor.components_.T
    expect.array(
        loadings.to_numpy(),
        P,
        up_to=["sign"],
        within=5e-3,
        mistakes=[
            (P * np.sqrt(np.abs(monitor.explained_variance_)), STRETCHED),
            (monitor.components_.reshape(P.shape), RESHAPED),
        ],
        problem="The table does not have your model's loadings under the right labels.",
        hint="Its column for PC1 is the first row of `components_`, in the order of `sensors`.",
    )


@hidden("loadings", points=0.5, follows=["loadings"])
def sensors_of_the_second_component(pc2_sensors, loadings):
    """`pc2_sensors` names the five sensors that weigh most in PC2."""

    def are_largest(weights):
        chosen = weights.index.isin(pc2_sensors)
        return weights[chosen].min() >= weights[~chosen].max() - LOADING_TIE

    second = loadings["PC2"]
    expect_varied(second, "loadings")
    expect.compare(
        are_largest,
        second.abs(),
        [
            *((weights, SIGNED) for weights in (second, -second, -second.abs())),
            *((loadings[name].abs(), OTHER_COMPONENT) for name in ("PC1", "PC3")),
        ],
        "Those are not the five largest loadings on PC2.",
        "Sort that column by absolute value, and read off the labels.",
    )


@hidden("statistics", points=1.25)
def t_squared_of_new_hours(t_squared):
    """`t_squared` is right for a model and readings that you have not seen."""

    def by(variances, Z=UNSEEN):
        return monitoring.t_squared(Z, DIRECTIONS, variances)

    right = by(VARIANCES)
    scores = UNSEEN @ DIRECTIONS
    expect.array(
        t_squared(UNSEEN, DIRECTIONS, VARIANCES),
        right,
        mistakes=[
            (by(1), UNWEIGHTED),
            *((by(VARIANCES**power), WRONG_POWER) for power in (0.5, 2, -1)),
            *((by(scores.var(axis=0, ddof=ddof)), RELEARNT) for ddof in (0, 1)),
            (by(VARIANCES, pca.centre(UNSEEN)), RELEARNT),
            (np.sqrt(right), ROOT),
            (scores @ (1 / VARIANCES), ROOT),
            (right / len(VARIANCES), AVERAGED),
        ],
        problem="These are not the values of T².",
        hint="Square the scores `Z @ P`, divide each column by its variance, and add along each row.",
    )


@hidden("statistics", points=1.25)
def errors_of_new_hours(squared_errors):
    """`squared_errors` is right for a model and readings that you have not seen."""
    right = monitoring.squared_errors(UNSEEN, DIRECTIONS)
    rebuilt = UNSEEN @ DIRECTIONS @ DIRECTIONS.T
    expect.array(
        squared_errors(UNSEEN, DIRECTIONS),
        right,
        mistakes=[
            *((errors, ROOT) for errors in (np.sqrt(right), UNSEEN - rebuilt, rebuilt - UNSEEN)),
            (rebuilt**2, REBUILT),
            (UNSEEN**2 - rebuilt**2, DIFFERENCE_OF_SQUARES),
            (monitoring.squared_errors(pca.centre(UNSEEN), DIRECTIONS), RELEARNT),
        ],
        problem="These are not the squared errors.",
        hint="Go from readings to scores with `P`, and back with its transpose. Then subtract, and square.",
    )


MODEL = ["Z_normal", "Z_recent", "monitor", "loadings"]


@hidden("limits", points=0.5, follows=[*MODEL, "t_squared"])
def limit_of_t_squared(t2_limit, Z_normal, Z_recent, monitor, loadings, t_squared, facts):
    """`t2_limit` is the 99th percentile of T² in normal operation."""
    variances = monitor.explained_variance_

    def check(P):
        mistakes = [
            *((t_squared(Z_normal, P, others), NOT_VARIANCES) for others in lookalikes(variances)),
            (t_squared(facts["normal"], P, variances), RAW),
            (monitoring.squared_errors(Z_normal, P).sum(axis=1), EXCHANGED),
        ]
        expect_limit(t2_limit, t_squared(Z_normal, P, variances), t_squared(Z_recent, P, variances), mistakes)

    for_either_p(check, monitor, loadings)


@hidden("limits", points=0.5, follows=[*MODEL, "squared_errors", "t2_limit"])
def limit_of_the_spe(spe_limit, Z_normal, Z_recent, monitor, loadings, squared_errors, facts):
    """`spe_limit` is the 99th percentile of the SPE in normal operation."""

    def check(P):
        errors = squared_errors(Z_normal, P)
        recent = squared_errors(Z_recent, P).sum(axis=1)
        mistakes = [
            (errors.mean(axis=1), AVERAGED),
            (errors, UNSUMMED),
            (np.zeros(1), MISALIGNED),
            (squared_errors(facts["normal"], P).sum(axis=1), RAW),
            (monitoring.t_squared(Z_normal, P, monitor.explained_variance_), EXCHANGED),
        ]
        expect_limit(spe_limit, errors.sum(axis=1), recent, mistakes)

    for_either_p(check, monitor, loadings)


@hidden("detection", points=0.75, follows=[*MODEL, "t_squared", "squared_errors", "t2_limit", "spe_limit"])
def statistics_of_the_recent_hours(chart, Z_recent, monitor, loadings, t_squared, squared_errors, facts):
    """`chart` holds T² and the SPE for each recent hour."""
    variances = monitor.explained_variance_

    def table(Z, P, variances):
        return pd.DataFrame({"T2": t_squared(Z, P, variances), "SPE": squared_errors(Z, P).sum(axis=1)})

    def check(P):
        right = table(Z_recent, P, variances)
        expect.table(
            chart,
            right,
            within=1e-3,
            mistakes=[
                *((table(Z_recent, P, others), NOT_VARIANCES) for others in lookalikes(variances)),
                (table(facts["recent"], P, variances), RAW),
                (right.assign(SPE=right["SPE"] / SENSOR_COUNT), AVERAGED),
                (right.assign(SPE=0.0), MISALIGNED),
                (right.set_axis(["SPE", "T2"], axis=1), EXCHANGED),
            ],
            problem="The table does not hold both statistics of the recent hours.",
            hint="Give your functions `Z_recent`, with the loadings and variances of normal operation.",
        )

    for_either_p(check, monitor, loadings)


@hidden("detection", points=0.75, follows=["chart", "t2_limit", "spe_limit"])
def start_of_the_first_lasting_alarm(fault_hour, chart, t2_limit, spe_limit):
    """`fault_hour` is the first of the first three alarms in a row."""
    expect_varied(chart, "chart")
    over = chart.to_numpy() > [t2_limit, spe_limit]
    alarms = over.any(axis=1)
    start = first_run(alarms)
    mistakes = [(first_run(over.all(axis=1)), BOTH_NEEDED)]
    if start is not None:
        mistakes += [(start + RUN - 1, END_OF_RUN), (start + 1, FROM_ONE)]
    mistakes += [(hour, LONE_ALARM) for hour in np.flatnonzero(alarms[:start])]
    expect.choice(
        fault_hour,
        [start],
        mistakes=mistakes,
        problem="That is not where the first three alarms in a row begin.",
        hint="Print the hours in which either statistic is above its limit.",
    )


@hidden("diagnosis", points=0.5, follows=[*MODEL, "squared_errors", "chart"])
def contributions_of_the_last_day(contributions, Z_recent, monitor, loadings, squared_errors, facts):
    """`contributions` holds each sensor's mean squared error over the last day."""

    def check(P):
        errors = squared_errors(Z_recent, P)
        expect.array(
            contributions.to_numpy(),
            errors[-DAY:].mean(axis=0),
            within=1e-3,
            mistakes=[
                (errors.mean(axis=0), EVERY_HOUR),
                (errors[-DAY:].sum(axis=0), SUMMED),
                (np.mean(Z_recent[-DAY:] ** 2, axis=0), READINGS_ALONE),
                (squared_errors(facts["recent"][-DAY:], P).mean(axis=0), RAW),
            ],
            problem="These are not the sensors' mean contributions over the last day.",
            hint="Take the last 24 rows of the squared errors of `Z_recent`, and average each column.",
        )

    for_either_p(check, monitor, loadings)


@hidden("diagnosis", points=0.5, follows=["contributions"])
def sensor_that_contributes_most(faulty_sensor, contributions):
    """`faulty_sensor` is the sensor with the largest contribution."""
    expect_varied(contributions, "contributions")
    expect.choice(
        faulty_sensor,
        contributions.idxmax(),
        problem="That sensor does not contribute most.",
        hint="`idxmax` gives the label of the largest value in a Series.",
    )
