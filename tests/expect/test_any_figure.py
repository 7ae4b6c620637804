"""Whatever else is on a figure, its curve is still read."""

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredText
from matplotlib.patches import Circle, Patch
from matplotlib.ticker import FuncFormatter
from mpl_toolkits.axes_grid1 import make_axes_locatable
from mpl_toolkits.axes_grid1.inset_locator import inset_axes

from autograder import expect
from autograder.expect import Wrong, form
from autograder.expect.figures import artists
from autograder.expect.kernel import Namespace
from tests.expect.support import answer

X = np.arange(1, 7)
Y = 1 / X
GRID = np.outer(X, Y)
DAYS = pd.date_range("2027-01-01", periods=6)


def beside(ax, **options):
    return ax.figure.add_subplot(1, 3, 3, **options)


EXTRAS = {
    "second x axis": lambda ax: ax.secondary_xaxis("top", functions=(np.degrees, np.radians)),
    "second y axis": lambda ax: ax.secondary_yaxis("right").set_ylabel("Also"),
    "inset": lambda ax: ax.indicate_inset_zoom(ax.inset_axes([0.5, 0.5, 0.3, 0.3])),
    "located inset": lambda ax: inset_axes(ax, "30%", "30%").plot(X),
    "divided axes": lambda ax: make_axes_locatable(ax).append_axes("top", 0.5).hist(Y),
    "3D": lambda ax: beside(ax, projection="3d").scatter(X, Y, X, c=X),
    "3D lines": lambda ax: beside(ax, projection="3d").plot(X, Y, X),
    "3D surface": lambda ax: beside(ax, projection="3d").plot_surface(GRID, GRID.T, GRID),
    "3D bars": lambda ax: beside(ax, projection="3d").bar3d(X, Y, 0, 1, 1, X),
    "polar bars": lambda ax: beside(ax, polar=True).bar(X, Y),
    "image": lambda ax: ax.figure.colorbar(beside(ax).imshow(GRID)),
    "heat map": lambda ax: sns.heatmap(GRID, annot=True, ax=beside(ax)),
    "contours": lambda ax: ax.clabel(ax.contour(GRID)),
    "filled contours": lambda ax: ax.contourf(GRID),
    "hexagons": lambda ax: ax.hexbin(X, Y, gridsize=3),
    "arrows": lambda ax: (ax.quiver(X, Y, X, Y), ax.arrow(1, 1, 1, 1)),
    "pie": lambda ax: beside(ax).pie(X, labels=list("abcdef")),
    "boxes": lambda ax: beside(ax).boxplot(GRID),
    "violins": lambda ax: beside(ax).violinplot(GRID),
    "events": lambda ax: ax.eventplot(X),
    "broken bars": lambda ax: ax.broken_barh([(1, 2)], (0, 1)),
    "density": lambda ax: sns.kdeplot(Y, fill=True, ax=beside(ax)),
    "rug": lambda ax: sns.rugplot(X, ax=ax),
    "regression": lambda ax: sns.regplot(x=X, y=Y, ax=ax, ci=None),
    "strip": lambda ax: sns.stripplot(x=list("aabbcc"), y=Y, ax=beside(ax)),
    "table": lambda ax: ax.table([["a", "b"]]),
    "spans": lambda ax: (ax.axvspan(1, 2), ax.axhspan(0, 1), ax.axline((0, 0), slope=1)),
    "shapes": lambda ax: (ax.add_patch(Circle((1, 1))), ax.fill(X, Y)),
    "anchored text": lambda ax: ax.add_artist(AnchoredText("a", "center")),
    "dates": lambda ax: beside(ax).plot(DAYS, Y)[0].axes.text(DAYS[1], 1, "a"),
    "pandas dates": lambda ax: pd.Series(Y, DAYS).plot(ax=beside(ax)),
    "nothing plotted": lambda ax: (ax.plot([], []), ax.scatter([], []), ax.bar([], []), ax.vlines([], 0, 1)),
    "nothing filled": lambda ax: (ax.fill_between([], []), ax.fill_between(X, Y, where=X == 2)),
    "unseen markers": lambda ax: ax.scatter(X, Y, facecolors="none", edgecolors="none"),
    "unseen line": lambda ax: ax.plot(X, Y, "o", color="none"),
    "missing colours": lambda ax: ax.scatter(X, Y, c=[np.nan, *X[1:]]),
    "missing values": lambda ax: (ax.plot(X, Y * np.nan), ax.bar(X, Y * np.nan), ax.text(2, 0.5, "a")),
    "error bars": lambda ax: (ax.errorbar(X, Y, 0.1, 0.1, capsize=2, label="a"), ax.legend()),
    "stems": lambda ax: (ax.stem(X, Y, label="a"), ax.legend()),
    "own legend": lambda ax: ax.legend([Patch(), (Line2D([], []), Patch())], ["a", "b"]),
    "hatched legend": lambda ax: ax.legend([Patch(fill=False, hatch="/")], ["a"]),
    "notes at arrays": lambda ax: ax.annotate("a", (X[:1].item(), np.float32(1)), xytext=(5, 5)),
    "notes in mixed units": lambda ax: ax.annotate("a", (2, 0.5), xycoords=("data", "axes fraction")),
    "notes on an artist": lambda ax: ax.annotate("a", (1, 1), xycoords=ax.text(1, 1, "b")),
    "notes at categories": lambda ax: beside(ax).bar(["a"], 1)[0].axes.text("a", 1, "b"),
    "no ticks": lambda ax: ax.axis("off"),
    "subfigures": lambda ax: ax.figure.subfigures(1, 2)[1].subfigures(2)[0].subplots().plot(X),
}


def with_a_curve():
    ax = Figure().subplots()
    ax.plot(X, Y)
    return ax


@pytest.mark.parametrize("extra", EXTRAS)
def test_a_curve_is_found_beside_anything(extra):
    ax = with_a_curve()
    EXTRAS[extra](ax)
    assert expect.shows_curve(form.figure(answer(ax), labelled=False), X, Y)


def test_a_figure_that_only_we_cannot_read_is_our_fault(monkeypatch):
    monkeypatch.setattr(artists, "series_in", lambda ax: 1 / 0)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        form.figure(answer(with_a_curve()))


def test_a_figure_that_cannot_be_drawn_is_wrong():
    ax = with_a_curve()
    ax.xaxis.set_major_formatter(FuncFormatter(lambda place, _: 1 / 0))
    with pytest.raises(Wrong, match="ZeroDivisionError"):
        Namespace({"figure": ax}, ()).value("figure")
