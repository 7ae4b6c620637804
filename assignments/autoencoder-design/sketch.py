"""Draws an autoencoder from the widths of its layers."""

import matplotlib.pyplot as plt
import numpy as np

MOST_DOTS = 32


def sketch(encoder_widths, decoder_widths):
    """One column of dots per layer. Halves that do not meet are drawn apart."""
    encoder = [int(width) for width in encoder_widths]
    decoder = [int(width) for width in decoder_widths]
    join = len(encoder) - (encoder[-1] == decoder[0])
    figure, ax = plt.subplots(figsize=(max(7, 0.5 * (join + len(decoder))), 4))
    for name, widths, start, colour in [("Encoder", encoder, 0, "C0"), ("Decoder", decoder, join, "C1")]:
        places = start + np.arange(len(widths))
        dots = np.minimum(widths, MOST_DOTS)
        ax.fill_between(places, -dots / 2, dots / 2, color=colour, alpha=0.2, linewidth=0, label=name)
        for place, width, count in zip(places, widths, dots):
            ax.plot([place] * count, np.arange(count) - (count - 1) / 2, "o", color="0.25", markersize=4)
            ax.text(place, count / 2 + 0.5, width, ha="center")
    note = f"At most {MOST_DOTS} units of a layer are drawn" if max(encoder + decoder) > MOST_DOTS else None
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False, title=note)
    ax.set_axis_off()
    return figure
