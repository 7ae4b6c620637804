"""The form of each answer. Students get this file."""

from autograder.expect import form, public, that

MEASUREMENTS = 20
LATENT = 3


@public("design")
def encoder_widths(encoder_widths):
    """`encoder_widths` is a list of whole numbers that runs from 20 to 3."""
    return _widths(encoder_widths, MEASUREMENTS, LATENT)


@public("design")
def decoder_widths(decoder_widths):
    """`decoder_widths` is a list of whole numbers that runs from 3 to 20."""
    return _widths(decoder_widths, LATENT, MEASUREMENTS)


@public("parameter_count")
def parameter_count(parameter_count):
    """`parameter_count(widths)` returns a whole number."""
    return form.function(parameter_count, returns=form.integer, example=([8, 5, 2],))


@public("linear")
def linear_network_learns(linear_network_learns):
    """`linear_network_learns` is one of the four options."""
    return form.choice(linear_network_learns, ["identity", "manifold", "pca", "nothing"])


def _widths(value, first, last):
    widths = [form.integer(width, "A width", low=1) for width in form.array(value, [None])]
    that(len(widths) > 1, "It has only one width.", "List every layer of this half, both ends included.")
    with form.still_usable(widths):
        that(
            (widths[0], widths[-1]) == (first, last),
            f"It runs from {widths[0]} to {widths[-1]}, and should run from {first} to {last}.",
            "List every layer of this half, both ends included.",
        )
    return widths
