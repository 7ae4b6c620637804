from public import LATENT, MEASUREMENTS

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import layers
from reference.layers import weight_count

CHAINS = [[7, 4], [30, 11, 5], [13, 40, 9, 2, 17], [6, 6, 6, 1], [512, 300, 64, 10]]

BIAS_SLIPS = {
    Mistake(
        "The biases are not counted.", "Each layer has a vector `b` as well as a matrix `W`."
    ): weight_count,
    Mistake(
        "The biases are counted on each layer's inputs.", "`b` is added to `W @ x`. How long is that?"
    ): lambda widths: weight_count(widths) + sum(widths[:-1]),
    Mistake(
        "The input layer is given biases.",
        "The first width is only the data coming in: nothing is computed there.",
    ): lambda widths: weight_count(widths) + sum(widths),
    Mistake("Each layer is given a single bias.", "`b` is a vector. How long must it be?"): lambda widths: (
        weight_count(widths) + len(widths) - 1
    ),
    Mistake("The last layer is given no biases.", "It is a dense layer like the others."): lambda widths: (
        weight_count(widths) + sum(widths[1:-1])
    ),
}
OTHER_SLIPS = {
    Mistake("It counts units, not parameters.", "Each unit has a weight for every unit before it."): sum,
    Mistake(
        "The last layer is left out.", "A list of n widths has n - 1 layers: check where your loop stops."
    ): lambda widths: layers.parameter_count(widths[:-1]),
    Mistake(
        "Only the first layer is counted.", "Add up all the layers before you `return`."
    ): lambda widths: layers.parameter_count(widths[:2]),
    Mistake(
        "It adds a mirror image of the layers.", "Count only the chain that `widths` lists."
    ): lambda widths: layers.parameter_count(widths + widths[-2::-1]),
}
LINEAR_SLIPS = {
    "identity": Mistake(
        "No number of parameters gets every input through the latent layer.",
        "How many independent directions can pass through three numbers?",
    ),
    "manifold": Mistake(
        "Depth alone does not let a network bend.",
        "Multiply out two layers in a row. What kind of map is left?",
    ),
    "nothing": Mistake(
        "A network without activations can still be trained.",
        "Its error still depends on its weights. Which map of its kind has the least squared error?",
    ),
}


@hidden("design", points=1)
def ends_match_the_measurements(encoder_widths, decoder_widths):
    """The network takes in the 20 measurements, and gives 20 back."""
    expect.avoid(
        Mistake("The input is not 20 wide.", "The encoder's first width is the number of measurements."),
        when=encoder_widths[0] != MEASUREMENTS,
    )
    expect.avoid(
        Mistake("The output is not 20 wide.", "Training compares the output with the input, entry by entry."),
        when=decoder_widths[-1] != MEASUREMENTS and not _is_backwards(decoder_widths),
    )


def _is_backwards(decoder_widths):
    return (decoder_widths[0], decoder_widths[-1]) == (MEASUREMENTS, LATENT)


@hidden("design", points=1)
def halves_meet_at_the_latent_layer(encoder_widths, decoder_widths):
    """The halves meet at a latent layer of 3."""
    expect.avoid(
        Mistake("The decoder is listed backwards.", "List its layers in the order in which the data pass."),
        when=_is_backwards(decoder_widths),
    )
    expect.avoid(
        Mistake(
            "The halves do not meet.", "The decoder starts from the very layer at which the encoder ends."
        ),
        when=encoder_widths[-1] != decoder_widths[0],
    )
    expect.avoid(
        Mistake(
            "The latent layer is not 3 wide.", "It is the encoder's last layer, and the decoder's first."
        ),
        when=encoder_widths[-1] != LATENT,
    )


@hidden("design", points=1)
def each_half_has_a_hidden_layer(encoder_widths, decoder_widths):
    """Each half has a hidden layer."""
    for half, widths in (("encoder", encoder_widths), ("decoder", decoder_widths)):
        # A list that leaves out one of its ends has been charged for that.
        hidden_layers = widths[1:-1] or set(widths) - {MEASUREMENTS, LATENT}
        mistake = Mistake(f"The {half} has no hidden layer.", "Put at least one width between its two ends.")
        expect.avoid(mistake, when=not hidden_layers)


@hidden("design", points=1)
def latent_layer_is_narrowest(encoder_widths, decoder_widths):
    """The latent layer is the only narrowest point."""
    narrowest = min([MEASUREMENTS, *encoder_widths[1:-1], *decoder_widths[1:-1]])
    hint = "What one layer loses, the next cannot win back, so the narrowest sets the compression."
    expect.avoid(Mistake("A hidden layer is narrower than the latent one.", hint), when=narrowest < LATENT)
    expect.avoid(Mistake("A hidden layer is as narrow as the latent one.", hint), when=narrowest == LATENT)


def _counts(function):
    return [function(widths) for widths in CHAINS]


def _expect_counts(function, right, slips, problem):
    expect.choice(
        _counts(function),
        [_counts(count) for count in right],
        mistakes=[(_counts(count), mistake) for mistake, count in slips.items()],
        problem=problem,
        hint="Write out the shapes of `W` and `b` for each layer of `[8, 5, 2]`, and compare.",
    )


@hidden("parameter_count", points=2)
def weights_of_new_networks(parameter_count):
    """`parameter_count` counts the weights of networks that you have not seen."""
    right = [layers.parameter_count, *BIAS_SLIPS.values()]
    _expect_counts(parameter_count, right, OTHER_SLIPS, "It does not count one weight for each connection.")


@hidden("parameter_count", points=3)
def parameters_of_new_networks(parameter_count):
    """`parameter_count` gives the exact total of weights and biases."""
    _expect_counts(parameter_count, [layers.parameter_count], BIAS_SLIPS, "The total is not right.")


@hidden("linear", points=1)
def linear_network_is_understood(linear_network_learns):
    """`linear_network_learns` is what a network without activations can learn."""
    for option, mistake in LINEAR_SLIPS.items():
        expect.avoid(mistake, when=linear_network_learns == option)
