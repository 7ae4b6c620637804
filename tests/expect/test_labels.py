"""A label counts against a figure only where it clearly names another thing."""

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from matplotlib.transforms import offset_copy

from autograder import expect
from autograder.expect import Name, Wrong, form
from autograder.expect.figures.names import mentions, named_instead
from autograder.expect.plain import plain
from autograder.expect.remarks import listening

RAW = Name("raw", "process", "raw")
SCALED = Name("scaled", "process", "standard*", "scal*")
PCA = Name("PCA", "pca")
ROBUST = Name("robust PCA", "robust", "robust pca")
SPIKES = Name("the spikes", "spik*", units=expect.PERCENTAGE)
ERROR = Name("the error", "error", units=expect.FRACTION)
X = np.array([2, 5, 10, 20, 40])
HIGH = np.array([0.3123, 0.4277, 0.5561, 0.7319, 0.9142])
LOW = np.array([0.0031, 0.0044, 0.0178, 0.1346, 0.4813])


@pytest.mark.parametrize(
    ("label", "name", "other"),
    [
        ("Raw process data, standardised", SCALED, None),
        ("Process", SCALED, None),
        ("Series 2", SCALED, None),
        ("Process (unscaled)", RAW, None),
        ("Non-robust PCA", PCA, None),
        (r"$\mathrm{Robust\,PCA}$", ROBUST, None),
        ("Process, not standardised", SCALED, RAW),
        ("process_scaled", RAW, SCALED),
        ("Robust PCA", PCA, ROBUST),
        ("PCA", ROBUST, PCA),
    ],
)
def test_what_a_label_names_instead(label, name, other):
    assert named_instead(label, name, [RAW, SCALED] if name in (RAW, SCALED) else [PCA, ROBUST]) is other


@pytest.mark.parametrize(
    ("title", "number"),
    [
        *(("γ = 1e-01", 0.1), ("g=.1", 0.1), ("gamma 0,1", 0.1), ("γ = 10⁻¹", 0.1), ("γ = 1/10", 0.1)),
        *((r"$\gamma = 10^{-1}$", 0.1), ("log10(γ) = −1", 0.1), (r"$3.2\times10^{2}$", 316.2)),
        *(("γ = 1,000", 1000), ("γ = 18", 17.78), ("(5,40)", 40)),
    ],
)
def test_ways_to_write_a_setting(title, number):
    assert mentions(title, Name("it", number))
    assert not mentions(title, Name("it", 7 * number))


@pytest.mark.parametrize("title", ["Plot 1", "PC1 vs PC2", "Component 1", "class 1", "2-D map"])
def test_a_number_that_counts_is_no_setting(title):
    assert not mentions(title, Name("it", 1, 2))


def judged(draw):
    figure = Figure()
    ax = figure.subplots()
    ax.set(xlabel="Readings spiked", ylabel="Error")
    draw(ax)
    expect.curves(form.figure(plain(figure)), X, {PCA: HIGH, ROBUST: LOW}, SPIKES, ERROR)


def both(ax, x=X, change=lambda y: y, labels=("PCA", "Robust PCA")):
    return [ax.plot(x, change(y), label=label) for y, label in zip((HIGH, LOW), labels)]


def long_table(names):
    return pd.DataFrame({"x": [*X, *X], "y": [*HIGH, *LOW], "method": np.repeat(names, len(X))})


def written_beside(ax, names):
    both(ax, labels=(None, None))
    for name, y in zip(names, (HIGH, LOW)):
        ax.text(X[-1], y[-1], name)


NAMED = {
    "labels": lambda ax, names: (both(ax, labels=names), ax.legend()),
    "a list for the legend": lambda ax, names: (both(ax, labels=(None, None)), ax.legend(names)),
    "seaborn lines": lambda ax, names: sns.lineplot(long_table(names), x="x", y="y", hue="method", ax=ax),
    "seaborn markers": lambda ax, names: sns.scatterplot(
        long_table(names), x="x", y="y", hue="method", ax=ax
    ),
    "seaborn bars": lambda ax, names: sns.barplot(long_table(names), x="x", y="y", hue="method", ax=ax),
    "text beside them": written_beside,
    "twin axes": lambda ax, names: [
        (each.plot(X, y), each.set_ylabel(name))
        for each, y, name in zip((ax, ax.twinx()), (HIGH, LOW), names)
    ],
}


@pytest.mark.parametrize("style", NAMED)
def test_ways_to_name_a_curve(style):
    judged(lambda ax: NAMED[style](ax, ["PCA", "Robust PCA"]))
    judged(lambda ax: NAMED[style](ax, ["Erste", "Zweite"]))
    with pytest.raises(Wrong, match="labelled as"):
        judged(lambda ax: NAMED[style](ax, ["Robust PCA", "PCA"]))


RIGHT = {
    "bars in two calls": lambda ax: (ax.plot(X, HIGH), ax.bar(X[:4], LOW[:4]), ax.bar(X[4:], LOW[4:])),
    "markers in two calls": lambda ax: (
        ax.plot(X, HIGH),
        ax.scatter(X[:2], LOW[:2]),
        ax.scatter(X[2:], LOW[2:]),
    ),
    "logarithms by hand": lambda ax: (both(ax, change=np.log10), ax.set_ylabel(r"$\log_{10}$ error")),
    "a percent formatter": lambda ax: (
        both(ax, x=X / 100),
        ax.xaxis.set_major_formatter(PercentFormatter(1)),
        ax.set_xlabel("Spiked (%)"),
    ),
    "two decimals": lambda ax: both(ax, change=lambda y: y.round(2)),
    "percentages": lambda ax: (both(ax, change=lambda y: 100 * y), ax.set_ylabel("Error (%)")),
    "a label that names both": lambda ax: (both(ax), ax.set(xlabel="Gross errors", ylabel="Distance")),
    "sideways bars": lambda ax: (
        pd.DataFrame({"PCA": HIGH, "robust": LOW}, X).plot.barh(ax=ax),
        ax.set(xlabel="Error", ylabel="Spiked"),
    ),
}
WRONG = {
    "labels of the two axes are swapped": lambda ax: (both(ax), ax.set(xlabel="Error", ylabel="Spikes")),
    "is in fractions, not in percentages": lambda ax: (both(ax), ax.set_ylabel("Error (%)")),
    "does not say so": lambda ax: both(ax, change=np.log10),
    "starts counting at 0": lambda ax: both(ax, x=range(5)),
    "wrong way round": lambda ax: (ax.plot(HIGH, X), ax.plot(LOW, X)),
    "No curve shows PCA": lambda ax: both(ax, change=lambda y: y.round(1)),
}


@pytest.mark.parametrize("style", RIGHT)
def test_right_curves_however_drawn(style):
    judged(RIGHT[style])


@pytest.mark.parametrize("words", WRONG)
def test_wrong_curves_learn_why(words):
    with pytest.raises(Wrong, match=words):
        judged(WRONG[words])


MAPS = dict(zip((0.1, 1, 10), np.random.default_rng(0).normal(size=(3, 40, 2))))
CLASSES = np.arange(40) % 2


def judged_maps(draw):
    figure = Figure()
    for ax, (gamma, points) in zip(figure.subplots(1, 3), MAPS.items()):
        ax.set(title=f"γ = {gamma}", xlabel="PC 1", ylabel="PC 2")
        draw(ax, points)
    by_name = {Name(f"gamma {gamma}", gamma): points for gamma, points in MAPS.items()}
    expect.maps(form.figure(plain(figure), panels=3), by_name, CLASSES)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, Z: ax.scatter(*(Z * [-1, 1]).T, c=CLASSES),
        lambda ax, Z: ax.scatter(*Z.round(2).T, c=CLASSES),
        lambda ax, Z: [ax.text(x, y, str(label)) for (x, y), label in zip(Z, CLASSES)],
        lambda ax, Z: (ax.scatter(*Z.T[::-1], c=CLASSES), ax.set(xlabel="PC 2", ylabel="PC 1")),
    ],
    ids=["mirrored", "rounded", "drawn as text", "turned, and so labelled"],
)
def test_right_maps_however_drawn(draw):
    judged_maps(draw)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"title": "Plot 1"}, "No title says"),
        ({"title": "PC1 vs PC2"}, "No title says"),
        ({"title": "γ = 10"}, "title of another"),
        ({"xlabel": "Second component", "ylabel": "First component"}, "swapped"),
    ],
)
def test_wrong_maps_learn_why(change, words):
    with pytest.raises(Wrong, match=words):
        judged_maps(lambda ax, Z: (ax.scatter(*Z.T, c=CLASSES), ax.set(**change)))


def test_drawing_through_pyplot_in_a_loop_over_axes_is_named():
    with pytest.raises(Wrong, match="1 of its 3 panels.*`ax.scatter`"):
        judged_maps(lambda ax, Z: ax.figure.axes[-1].scatter(*Z.T, c=CLASSES))


@pytest.mark.parametrize(
    ("shown", "words"), [(2 * MAPS[1], "rescaled"), (MAPS[1][:, ::-1], "wrong way round")]
)
def test_a_scatter_whose_axes_and_scale_matter(shown, words):
    figure = Figure()
    figure.subplots().scatter(*shown.T)
    drawn = form.figure(plain(figure), labelled=False)
    expect.scatter(drawn, MAPS[1])
    expect.scatter(drawn, shown, to_scale=True)
    with pytest.raises(Wrong, match=words):
        expect.scatter(drawn, MAPS[1], to_scale=True)


def test_the_student_is_told_how_each_curve_was_read():
    figure = Figure()
    both(figure.subplots(), labels=("Mine", "robust"))
    with listening() as remarks:
        form.curves(form.figure(plain(figure), labelled=False), [PCA, ROBUST], SPIKES, ERROR)
    (said,) = remarks.notes
    assert "read as 2 curves" in said
    assert "“Mine”, 5 points from 0.312 to 0.914: no word says which it is" in said
    assert "“robust”, 5 points from 0.0031 to 0.481: taken for robust PCA." in said


def charted(draw_limit):
    fig = Figure()
    top, bottom = fig.subplots(2)
    top.plot(X, HIGH)
    bottom.plot(X, LOW)
    draw_limit(top, bottom)
    return form.figure(plain(fig), labelled=False)


@pytest.mark.parametrize(
    "draw_limit",
    [
        lambda top, bottom: top.axhline(0.6543),
        lambda top, bottom: top.axline((0, 0.6543), slope=0),
        lambda top, bottom: top.axline((0, 0.6543), (1, 0.6543)),
        lambda top, bottom: top.hlines(0.654, 0, 40),
        lambda top, bottom: top.plot(X, np.full(len(X), 0.6543), "--"),
    ],
)
def test_a_limit_is_any_level_line_in_the_panel_of_its_curve(draw_limit):
    expect.curves(charted(draw_limit), X, {PCA: HIGH, ROBUST: LOW}, limits={PCA: 0.6543})


@pytest.mark.parametrize(
    "draw_limit",
    [
        lambda top, bottom: None,
        lambda top, bottom: top.axhline(0.7),
        lambda top, bottom: top.axvline(0.6543),
        lambda top, bottom: top.axline((0, 0.6543), slope=0.01),
        lambda top, bottom: bottom.axhline(0.6543),
    ],
)
def test_a_limit_that_is_missing_or_misplaced(draw_limit):
    with pytest.raises(Wrong, match="No line marks the limit of PCA"):
        expect.curves(charted(draw_limit), X, {PCA: HIGH, ROBUST: LOW}, limits={PCA: 0.6543})


@pytest.mark.parametrize("call", ["plot", "scatter", "bar"])
def test_the_legend_counts_where_it_contradicts_the_labels(call):
    ax = Figure().subplots()
    getattr(ax, call)(X, HIGH, label="PCA")
    getattr(ax, call)(X, LOW, label="Robust")
    ax.legend(["PCA", "Robust"])
    expect.curves(form.figure(plain(ax), labelled=False), X, {PCA: HIGH, ROBUST: LOW})
    ax.legend(["Robust", "PCA"])
    with pytest.raises(Wrong, match="labelled as"):
        expect.curves(form.figure(plain(ax), labelled=False), X, {PCA: HIGH, ROBUST: LOW})


def test_a_curve_that_is_nudged_aside_is_still_a_curve():
    ax = Figure().subplots()
    ax.plot(X, HIGH, "o-", transform=offset_copy(ax.transData, ax.figure, x=0.05))
    expect.curves(form.figure(plain(ax), labelled=False), X, {PCA: HIGH})
