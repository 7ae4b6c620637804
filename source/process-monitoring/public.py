"""The form of each answer. Students get this file."""

import numpy as np

from autograder import expect
from autograder.expect import Name, form, public, that, visible

COMPONENTS = [f"PC{number}" for number in range(1, 11)]
SENSOR_COUNT = 40
NORMAL_HOURS = 600
HOURS = range(120)
READINGS = np.array([[2.0, 0, 1], [-1, 3, 0], [1, -2, 2], [0, 1, -3], [3, 1, 1]])
DIRECTIONS = np.array([[2, 2], [2, -1], [1, -2]]) / 3

HOUR = Name("the hour", "hour", "h", "time", "sample", "observation", "index")
T2_WORDS = ("T2", "T^2", "T squared", "hotelling*")
SPE_WORDS = ("SPE", "Q", "prediction", "residual", "error")
T2 = Name("T²", *T2_WORDS)
SPE = Name("the SPE", *SPE_WORDS)
STATISTIC = Name("the statistic", "statistic", *T2_WORDS, *SPE_WORDS)


def of_numbers(table):
    form.array(table.to_numpy().tolist(), table.shape)
    return table.astype(float)


def sensor(value, sensors, what="It"):
    """Its whole name, or just the tag before the colon."""
    if isinstance(value, (list, tuple)) and len(value) == 1:
        value = value[0]
    by_tag = {tag_of(name): name for name in sensors}
    is_known = isinstance(value, str) and tag_of(value) in by_tag
    that(is_known, f"{what} is not the name of a sensor.", "Give the name as it stands in `sensors`.")
    return by_tag[tag_of(value)]


def tag_of(name):
    return name.partition(":")[0].strip().lower()


@public("model")
def Z_normal(Z_normal):
    """`Z_normal` has a number for each reading in `normal`."""
    return form.array(Z_normal, (NORMAL_HOURS, SENSOR_COUNT))


@public("model")
def Z_recent(Z_recent):
    """`Z_recent` has a number for each reading in `recent`."""
    return form.array(Z_recent, (len(HOURS), SENSOR_COUNT))


@public("model")
def monitor(monitor):
    """`monitor` is a fitted PCA with 10 components."""
    attributes = {
        "components_": form.shaped(len(COMPONENTS), SENSOR_COUNT),
        "explained_variance_": form.shaped(len(COMPONENTS)),
    }
    return form.model(monitor, attributes=attributes)


@public("loadings")
def loadings(loadings, given):
    """`loadings` is a DataFrame with a row for each sensor and a column for each component."""
    return of_numbers(form.table(loadings, given["sensors"], COMPONENTS))


@public("loadings")
def pc2_sensors(pc2_sensors, given):
    """`pc2_sensors` names five sensors."""
    names = {sensor(item, given["sensors"], "One entry") for item in form.sequence(pc2_sensors)}
    that(len(names) == 5, f"It should name five sensors, and names {len(names)}.", "List each one once.")
    return names


@public("statistics")
def t_squared(t_squared):
    """`t_squared(Z, P, variances)` returns one number for each row of `Z`."""
    example = (READINGS, DIRECTIONS, np.array([3.0, 2.0]))
    return form.array_function(t_squared, lambda Z, P, variances: (len(Z),), example)


@public("statistics")
def squared_errors(squared_errors):
    """`squared_errors(Z, P)` returns an array of the same shape as `Z`."""
    return form.array_function(squared_errors, lambda Z, P: Z.shape, (READINGS, DIRECTIONS))


@public("limits")
def t2_limit(t2_limit):
    """`t2_limit` is one number."""
    return form.number(t2_limit)


@public("limits")
def spe_limit(spe_limit):
    """`spe_limit` is one number."""
    return form.number(spe_limit)


@public("detection")
def chart(chart):
    """`chart` is a DataFrame with a row for each hour, and the columns "T2" and "SPE"."""
    return of_numbers(form.table(chart, HOURS, ["T2", "SPE"]))


@public("detection")
def fault_hour(fault_hour):
    """`fault_hour` is an hour of `recent`, or `None`."""
    if fault_hour is None:
        return None
    return form.integer(fault_hour, low=HOURS[0], high=HOURS[-1])


@public("figure")
def fig_chart(fig_chart):
    """`fig_chart` is a figure with labelled axes."""
    return form.figure(fig_chart)


@visible("figure", points=1, follows=["chart", "t2_limit", "spe_limit"])
def figure_shows_statistics_and_limits(fig_chart, chart, t2_limit, spe_limit):
    """The figure shows both columns of your `chart` against the hour, each with your limit."""
    heights = {T2: chart["T2"], SPE: chart["SPE"]}
    expect.curves(fig_chart, HOURS, heights, HOUR, STATISTIC, limits={T2: t2_limit, SPE: spe_limit})


@public("diagnosis")
def contributions(contributions, given):
    """`contributions` is a Series with a number for each sensor."""
    return of_numbers(form.series(contributions, given["sensors"]))


@public("diagnosis")
def faulty_sensor(faulty_sensor, given):
    """`faulty_sensor` names one sensor."""
    return sensor(faulty_sensor, given["sensors"])
