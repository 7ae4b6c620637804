"""A student's figure as a PNG. For a light exercise this is most of the work, so it is drawn only once."""

import io
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.backends.backend_agg import FigureCanvasAgg

DPI, WIDEST = 80, 900
MARGIN_INCHES = 0.1


def draw(figure: Any) -> bytes:
    """The figure is left as it was, since later cells may go on with it."""
    dpi = figure.dpi
    engine = figure.get_layout_engine()
    try:
        return _draw(figure)
    finally:
        figure.set_dpi(dpi)
        if engine:
            figure.set_layout_engine(engine)


def _draw(figure: Any) -> bytes:
    figure.set_dpi(min(DPI, WIDEST / max(figure.get_size_inches())))
    canvas = FigureCanvasAgg(figure)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        # Saving would run any engine again, even the one called "none".
        with plt.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
            figure.set_layout_engine(None)
    # As in Jupyter, a legend outside the figure's edge still shows, but a stray label is not chased.
    page = figure.bbox_inches
    shown = page.intersection(figure.get_tightbbox(canvas.get_renderer()), page.expanded(2, 2))
    buffer = io.BytesIO()
    canvas.print_figure(
        buffer,
        format="png",
        dpi=figure.dpi,
        bbox_inches=shown.padded(MARGIN_INCHES),
        metadata={"Software": None},
        pil_kwargs={"compress_level": 3},
    )
    return buffer.getvalue()


def warm_up() -> None:
    """Load the fonts, parsers and modules that a first figure would."""
    figure, ax = plt.subplots(figsize=(3, 2), layout="constrained")
    figure.colorbar(ax.scatter([1, 2], [1, 2], c=[0, 1], cmap="tab10", label=r"$\gamma$"))
    ax.bar(1, 1)
    ax.legend()
    ax.set_title("Title", weight="bold")
    draw(figure)
    plt.close(figure)
