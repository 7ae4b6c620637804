"""Draws an autoencoder from the widths of its layers."""

import matplotlib.pyplot as plt
import numpy as np

MOST_DOTS = 32


def sketch(encoder_widths, decoder_widths):
    """One column of dots per layer. Halves that do not meet are drawn apart."""
    encoder, decoder = [int(w) for w in encoder_widths], [int(w) for w in decoder_widths]
    join = len(encoder) - (encoder[-1] == decoder[0])
    figure, ax = plt.subplots(figsize=(7, 4))
    for name, widths, start, colour in [("Encoder", encoder, 0, "C0"), ("Decoder", decoder, join, "C1")]:
        places = start + np.arange(len(widths))
        dots = np.minimum(widths, MOST_DOTS)
        ax.fill_between(places, -dots / 2, dots / 2, color=colour, alpha=0.2, linewidth=0, label=name)
        for place, width, count in zip(places, widths, dots):
            ax.plot([place] * count, np.arange(count) - (count - 1) / 2, "o", color="0.25", markersize=4)
            ax.text(
                place, count / 2 + 0.5, width if width == count else f"{width} (not all drawn)", ha="center"
            )
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False)
    ax.set_axis_off()
    return figure
