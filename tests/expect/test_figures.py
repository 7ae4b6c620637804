"""A figure is judged the same however it was drawn."""

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from autograder import expect
from autograder.expect import Wrong, form
from autograder.expect.plain import plain

POINTS = np.random.default_rng(0).normal(size=(60, 2))
CLASSES = np.arange(60) % 3
TABLE = pd.DataFrame({"a": POINTS[:, 0], "b": POINTS[:, 1], "kind": CLASSES})
X = np.arange(1, 7)
Y = 1 / X
SCORES = {"lda": 0.9652, "pca": 0.9736, "raw": 0.1234}


def drawn(draw, **demands):
    figure = Figure()
    draw(figure.subplots())
    return form.figure(plain(figure), **{"labelled": False, **demands})


def each_class(call):
    return lambda ax: [call(ax, *POINTS[np.equal(CLASSES, k)].T, k) for k in range(3)]


SCATTERS = {
    "numbers": lambda ax: ax.scatter(*POINTS.T, c=CLASSES, alpha=0.4),
    "names": lambda ax: ax.scatter(*POINTS.T, color=np.array(["r", "g", "b"])[CLASSES]),
    "axes swapped": lambda ax: ax.scatter(*POINTS.T[::-1], c=CLASSES),
    "with centres": lambda ax: (ax.scatter(*POINTS.T, c=CLASSES), ax.plot([9, 8], [9, 7], "kx")),
    "scatter per class": each_class(lambda ax, x, y, k: ax.scatter(x, y)),
    "plot per class": each_class(lambda ax, x, y, k: ax.plot(x, y, ".")),
    "hollow": each_class(lambda ax, x, y, k: ax.scatter(x, y, facecolors="none", edgecolors=f"C{k}")),
    "hollow plot": each_class(lambda ax, x, y, k: ax.plot(x, y, "o", mfc="none")),
    "markers alone": each_class(lambda ax, x, y, k: ax.scatter(x, y, c="k", marker="^v<"[k])),
    "point by point": lambda ax: [ax.scatter(*xy, color=f"C{k}") for xy, k in zip(POINTS, CLASSES)],
    "pandas": lambda ax: TABLE.plot.scatter("a", "b", c="kind", cmap="viridis", ax=ax),
    "seaborn": lambda ax: sns.scatterplot(TABLE, x="a", y="b", hue="kind", style="kind", ax=ax),
}


@pytest.mark.parametrize("style", SCATTERS)
def test_scatter_styles(style):
    figure = drawn(SCATTERS[style])
    expect.scatter(figure, POINTS, CLASSES)
    with pytest.raises(Wrong, match="coloured by class"):
        expect.scatter(figure, POINTS, np.sort(CLASSES))
    with pytest.raises(Wrong, match="No panel"):
        expect.scatter(figure, POINTS**3, CLASSES)


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.scatter(*POINTS.T),
        lambda ax: [ax.scatter(*POINTS.T, c="k") for _ in range(2)],
        lambda ax: ax.scatter(*POINTS.T, c=np.arange(60)),
        lambda ax: ax.scatter(*POINTS[:50].T, c=CLASSES[:50]),
        lambda ax: ax.scatter(*POINTS.T, c=CLASSES, visible=False),
        lambda ax: ax.plot(*POINTS.T),
    ],
)
def test_what_is_no_scatter_by_class(draw):
    with pytest.raises(Wrong):
        expect.scatter(drawn(draw), POINTS, CLASSES)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.permutations(range(60)), st.floats(1e-6, 1e6), st.floats(-5, 5))
def test_a_scatter_in_any_order_and_at_any_scale(order, scale, shift):
    figure = drawn(lambda ax: ax.scatter(*(scale * (POINTS[order] + shift)).T, c=CLASSES[order]))
    expect.scatter(figure, POINTS, CLASSES)


CURVES = {
    "line": lambda ax: ax.plot(X, Y),
    "backwards, in percent": lambda ax: ax.plot(X[::-1], 100 * Y[::-1], "o-"),
    "logarithmic": lambda ax: ax.loglog(X, Y),
    "one logarithmic axis": lambda ax: ax.semilogx(X, Y),
    "filled": lambda ax: ax.fill_between(X, Y),
    "filled from a floor": lambda ax: ax.fill_between(X, 0.1, Y),
    "filled steps before": lambda ax: ax.fill_between(X, Y, step="pre"),
    "filled steps after": lambda ax: ax.fill_between(X, Y, step="post"),
    "filled steps around": lambda ax: ax.fill_between(X, Y, step="mid"),
    "second of a stack": lambda ax: ax.stackplot(X, X**2, Y),
    "pandas area": lambda ax: pd.DataFrame({"other": X**2, "y": Y}, X).plot.area(ax=ax),
    "the shorter of two areas": lambda ax: pd.DataFrame(
        {"y": pd.Series(Y, X), "other": pd.Series(3.0, range(1, 10))}
    ).plot.area(ax=ax, stacked=False),
    "steps": lambda ax: ax.step(X, Y),
    "stairs": lambda ax: ax.stairs(Y, np.arange(1, 8)),
    "centred stairs": lambda ax: ax.stairs(Y, np.arange(0.5, 7), fill=True),
    "stems": lambda ax: ax.stem(X, Y),
    "error bars": lambda ax: ax.errorbar(X, Y, 0.1),
    "bars": lambda ax: ax.bar(X, Y),
    "twin": lambda ax: ax.twinx().scatter(X, Y),
    "point by point": lambda ax: [ax.plot(x, y, "o") for x, y in zip(X, Y)],
    "categories": lambda ax: ax.plot([f"k = {x}" for x in X], Y),
    "pandas": lambda ax: pd.Series(Y, X).plot(ax=ax),
    "pandas bars": lambda ax: pd.Series(Y, X).plot.bar(ax=ax),
    "grouped bars": lambda ax: pd.DataFrame({"y": Y, "other": X}, X).plot.bar(ax=ax),
    "seaborn": lambda ax: sns.lineplot(x=X, y=Y, ax=ax),
    "seaborn points": lambda ax: sns.pointplot(x=X, y=Y, ax=ax),
}


@pytest.mark.parametrize("style", CURVES)
def test_curve_styles(style):
    figure = drawn(CURVES[style])
    expect.curve(figure, X, Y, "the values", expect.OR_PERCENT)
    for x, y in ((X + 2, Y), (X, Y + 0.01), (np.r_[X, 7], np.r_[Y, 1 / 7])):
        with pytest.raises(Wrong, match="No curve"):
            expect.curve(figure, x, y, "the values", expect.OR_PERCENT)


@pytest.mark.parametrize("x", [[1, 2, 5, 10, 20, 64], np.geomspace(1e-3, 1e3, 300)], ids=["few", "many"])
def test_unevenly_spaced_categories_and_long_curves(x):
    y = np.log(x)
    assert expect.shows_curve(drawn(lambda ax: ax.plot([str(k) for k in x] if len(x) < 9 else x, y)), x, y)


def test_filled_steps_around_unevenly_spaced_points():
    assert expect.shows_curve(drawn(lambda ax: ax.fill_between(X**2, Y, step="mid")), X**2, Y)


def test_a_threshold_line_is_no_curve():
    figure = drawn(lambda ax: (ax.axhline(0.9), ax.axvline(3), ax.hlines(0.9, 0, 5)))
    assert [series.kind for series in figure.series] == ["guide"] * 3
    assert not figure.panels[0].curves


def test_shading_under_a_line_is_no_second_curve():
    assert len(drawn(lambda ax: (ax.plot(X, Y), ax.fill_between(X, Y))).series) == 1


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.hexbin(*POINTS.T),
        lambda ax: ax.violinplot(POINTS),
        lambda ax: ax.quiver(X, Y, X, Y),
        lambda ax: ax.broken_barh([(1, 2)], (0, 1)),
        lambda ax: ax.fill_between(X, Y + 1, where=X % 2 == 0),
        lambda ax: ax.fill_between([], []),
        lambda ax: ax.fill_between([1, 1], [2, 3]),
        lambda ax: ax.fill_betweenx(X, Y),
        lambda ax: ax.tripcolor(*POINTS.T, CLASSES),
    ],
)
def test_other_filled_shapes_do_no_harm(draw):
    assert expect.shows_curve(drawn(lambda ax: (draw(ax), ax.plot(X, Y))), X, Y)


BARS = {
    "bar": lambda ax: ax.bar(list(SCORES), SCORES.values()),
    "sideways, in percent": lambda ax: ax.barh(list(SCORES), [100 * v for v in SCORES.values()]),
    "rounded": lambda ax: ax.bar(range(3), np.round(list(SCORES.values()), 3), tick_label=list(SCORES)),
    "by legend": lambda ax: [
        ax.bar(n, v, label=f"{k.upper()} + SVC") for n, (k, v) in enumerate(SCORES.items())
    ],
    "pandas": lambda ax: pd.Series(SCORES).sort_values().plot.barh(ax=ax),
    "pandas columns": lambda ax: pd.DataFrame([SCORES]).plot.bar(ax=ax),
    "seaborn": lambda ax: sns.barplot(x=list(SCORES), y=list(SCORES.values()), hue=list(SCORES), ax=ax),
}


@pytest.mark.parametrize("style", BARS)
def test_bar_styles(style):
    figure = drawn(BARS[style])
    expect.bars(figure, SCORES)
    with pytest.raises(Wrong, match="No bar shows"):
        expect.bars(figure, SCORES | {"lda": SCORES["pca"], "pca": SCORES["lda"]})


@pytest.mark.parametrize(
    "label",
    [
        lambda ax: ax.set(xlabel="x", ylabel="y"),
        lambda ax: (ax.figure.supxlabel("x"), ax.figure.supylabel("y")),
        lambda ax: (ax.figure.text(0.5, 0.02, "x"), ax.figure.text(0.02, 0.5, "y", rotation="vertical")),
    ],
)
def test_ways_to_label(label):
    assert drawn(lambda ax: (ax.plot(X, Y), label(ax)), labelled=True).panels


@pytest.mark.parametrize(
    ("demands", "words"),
    [({"labelled": True}, "no label"), ({"key": True}, "colours mean"), ({"panels": 2}, "1 of 2 panels")],
)
def test_what_a_figure_lacks_is_named(demands, words):
    with pytest.raises(Wrong, match=words):
        drawn(lambda ax: (ax.plot(X, Y), ax.figure.suptitle("A title")), **demands)


def test_a_colour_bar_is_a_key_and_no_panel():
    assert len(drawn(lambda ax: ax.figure.colorbar(SCATTERS["numbers"](ax)), key=True).panels) == 1


def test_whatever_stands_for_a_figure():
    figure = Figure()
    part = figure.subfigures(2)[0]
    axes = part.subplots(1, 2)
    lines = axes[0].plot(X, Y)
    for holder in (figure, part, axes, axes[1], (figure, axes), lines):
        assert expect.shows_curve(form.figure(plain(holder), labelled=False), X, Y)
