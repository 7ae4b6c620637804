"""Maps of a data set, each in a panel that says which it is."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..outcomes import Mistake, Wrong, avoid
from ..values import Array
from .curves import TRANSPOSED
from .drawings import Figure, Panel
from .names import Name, mentions, named_instead
from .numerals import readable
from .scales import LABELS_SWAPPED
from .scatters import ONE_COLOUR, THE_VERY_ARRAY, Sighting, sightings

MISTITLED = Mistake(
    "A map is drawn under the title of another.", "Take titles and points from the same dict."
)
ORDINALS = {"first": "1", "1st": "1", "second": "2", "2nd": "2"}
MOST_TEXTS = 12


def maps(
    figure: Figure, points: Mapping[Name, Array], classes: ArrayLike | None = None, upright: bool = False
) -> None:
    """Each map is drawn, coloured by class, on axes that are not labelled the wrong way round.

    Where there are several, each one's panel names it. `upright` asks for its first column across the page.

    >>> fig, (left, right) = plt.subplots(1, 2)
    >>> low, high = np.random.default_rng(0).normal(size=(2, 9, 2))
    >>> _ = left.scatter(*low.T), left.set_title("k = 5"), right.scatter(*high.T), right.set_title("k = 50")
    >>> by_name = {Name("the map for k = 5", 5): low, Name("the map for k = 50", 50): high}
    >>> expect.maps(form.figure(answer(fig), labelled=False), by_name)
    """
    unnamed = []
    for name, own_points in points.items():
        found = _drawings(figure, name, list(points), own_points, classes, or_mirrored=True)
        found = [(panel, seen) for panel, seen in found if _labels_fit(panel, seen)]
        avoid(LABELS_SWAPPED, when=not found)
        avoid(TRANSPOSED, when=upright and all(seen.is_transposed for _, seen in found))
        captions = [_caption(panel) for panel, _ in found]
        if not any(mentions(text, name) for text in [*captions, *figure.texts, *_settings_in(figure.legend)]):
            unnamed.append((name, any(panel.title for panel, _ in found)))
    if len(points) > 1:
        _require_names(unnamed)


def sweep(figure: Figure, embeddings: Mapping[float, Array], classes: ArrayLike, name: str) -> None:
    """Each embedding is drawn, coloured by class, and not under the title of another. `maps` asks more.

    >>> fig, ax = plt.subplots()
    >>> points = np.random.default_rng(0).normal(size=(4, 2))
    >>> _ = ax.scatter(*points.T, c=[0, 0, 1, 1]), ax.set_title("k = 5")
    >>> expect.sweep(form.sweep_figure(answer(fig), [5], "k"), {5: points}, [0, 0, 1, 1], "k")
    """
    names = [Name(f"your embedding for {name} = {setting:g}", setting) for setting in embeddings]
    for own_name, points in zip(names, embeddings.values()):
        _drawings(figure, own_name, names, points, classes, or_mirrored=False)


def panel_names(panel: Panel, name: Name) -> bool:
    return mentions(_caption(panel), name)


def _drawings(
    figure: Figure, name: Name, names: list[Name], points: Array, classes: ArrayLike | None, or_mirrored: bool
) -> list[tuple[Panel, Sighting]]:
    """Where the map is drawn in its classes' colours, and not under another's name."""
    misnaming = [panel for panel in figure.panels if named_instead(_caption(panel), name, names)]
    fitting = [panel for panel in figure.panels if panel not in misnaming]
    found = list(_sighted(fitting, points, or_mirrored))
    if not found:
        avoid(MISTITLED, when=any(_sighted(misnaming, points, or_mirrored)))
        raise Wrong(f"No panel shows {name}.", THE_VERY_ARRAY)
    # Nothing says which rows a subsample holds, so its colours cannot be judged.
    if classes is not None and np.size(classes) == len(points):
        found = [(panel, seen) for panel, seen in found if seen.tells_apart(classes)]
        avoid(ONE_COLOUR, when=not found)
    return found


def _sighted(panels: list[Panel], points: Array, or_mirrored: bool) -> Iterator[tuple[Panel, Sighting]]:
    """Mirror images are looked for last, since a symmetric map is its own."""
    is_found = False
    for mirrored, panel in product(sorted({False, or_mirrored}), panels):
        if mirrored and is_found:
            return
        for seen in sightings(panel, points, mirrored):
            is_found = is_found or not mirrored
            yield panel, seen


def _require_names(unnamed: list[tuple[Name, bool]]) -> None:
    """Each is paired with whether it has a title. One title in words that we do not know is the last left."""
    for name, has_title in unnamed:
        if len(unnamed) > 1 or name.numbers or not has_title:
            problem = f"No title says which panel shows {name}."
            raise Wrong(problem, "Name it in that panel's title, with `ax.set_title`.")


def _caption(panel: Panel) -> str:
    """Its title, and whatever else may stand in for one."""
    labels = [series.label for series in panel.series[:MOST_TEXTS]]
    others = [panel.legend_title, panel.xlabel, panel.ylabel, *panel.texts[:MOST_TEXTS], *labels]
    return " | ".join([panel.title, *_settings_in(others)])


def _settings_in(texts: list[str] | tuple[str, ...]) -> list[str]:
    """A lone digit is a class."""
    return [text for text in dict.fromkeys(texts) if not re.fullmatch(r"[0-9]?(\.0)?", text.strip())]


def _labels_fit(panel: Panel, seen: Sighting) -> bool:
    across = _numbered(panel.across.label)
    up = _numbered(panel.up.label)
    if not across or not up or across[0] != up[0] or across[1] == up[1]:
        return True
    return (across[1] > up[1]) == seen.is_transposed


def _numbered(label: str) -> tuple[str, str] | None:
    """For "PC 2 (31%)", the word and the number."""
    text = readable(label).partition("(")[0]
    for word, digit in ORDINALS.items():
        text = text.replace(word, digit)
    digits = re.findall(r"[0-9]+", text)
    if len(digits) != 1:
        return None
    return "".join(text.replace(digits[0], "").split()), digits[0]
