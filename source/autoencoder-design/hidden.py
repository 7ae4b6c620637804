from public import LATENT, MEASUREMENTS

from autograder import expect
from autograder.expect import Mistake, hidden
from reference import layers
from reference.layers import weight_count

CHAINS = [[7, 4], [30, 11, 5], [13, 40, 9, 2, 17], [6, 6, 6, 1], [512, 300, 64, 10]]

NO_BIASES = Mistake("The biases are not counted.", "Each layer has a vector `b` as well as a matrix `W`.")
BIASES_ON_INPUTS = Mistake(
    "The biases are counted on each layer's inputs.", "`b` is added to `W @ x`. How long is that?"
)
INPUT_BIASES = Mistake(
    "The input layer is given biases.",
    "The first width is only the data coming in: nothing is computed there.",
)
ONE_BIAS = Mistake("Each layer is given a single bias.", "`b` is a vector. How long must it be?")
NO_LAST_BIASES = Mistake("The last layer is given no biases.", "It is a dense layer like the others.")
UNITS = Mistake("It counts units, not parameters.", "Each unit has a weight for every unit before it.")
NO_LAST_LAYER = Mistake(
    "The last layer is left out.", "A list of n widths has n - 1 layers: check where your loop stops."
)
FIRST_LAYER = Mistake("Only the first layer is counted.", "Add up all the layers before you `return`.")
MIRRORED = Mistake("It adds a mirror image of the layers.", "Count only the chain that `widths` lists.")
WRONG_INPUT = Mistake("The input is not 20 wide.", "The encoder's first width is the number of measurements.")
WRONG_OUTPUT = Mistake(
    "The output is not 20 wide.", "Training compares the output with the input, entry by entry."
)
BACKWARDS = Mistake(
    "The decoder is listed backwards.", "List its layers in the order in which the data pass."
)
APART = Mistake(
    "The halves do not meet.", "The decoder starts from the very layer at which the encoder ends."
)
WRONG_LATENT = Mistake(
    "The latent layer is not 3 wide.", "It is the encoder's last layer, and the decoder's first."
)

BIAS_SLIPS = {
    NO_BIASES: weight_count,
    BIASES_ON_INPUTS: lambda widths: weight_count(widths) + sum(widths[:-1]),
    INPUT_BIASES: lambda widths: weight_count(widths) + sum(widths),
    ONE_BIAS: lambda widths: weight_count(widths) + len(widths) - 1,
    NO_LAST_BIASES: lambda widths: weight_count(widths) + sum(widths[1:-1]),
}
OTHER_SLIPS = {
    UNITS: sum,
    NO_LAST_LAYER: lambda widths: layers.parameter_count(widths[:-1]),
    FIRST_LAYER: lambda widths: layers.parameter_count(widths[:2]),
    MIRRORED: lambda widths: layers.parameter_count(widths + widths[-2::-1]),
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


def is_backwards(decoder_widths):
    return (decoder_widths[0], decoder_widths[-1]) == (MEASUREMENTS, LATENT)


@hidden("design", points=1)
def ends_match_the_measurements(encoder_widths, decoder_widths):
    """The network takes in the 20 measurements, and gives 20 back."""
    expect.avoid(WRONG_INPUT, when=encoder_widths[0] != MEASUREMENTS)
    expect.avoid(WRONG_OUTPUT, when=decoder_widths[-1] != MEASUREMENTS and not is_backwards(decoder_widths))


@hidden("design", points=1)
def halves_meet_at_the_latent_layer(encoder_widths, decoder_widths):
    """The halves meet at a latent layer of 3."""
    expect.avoid(BACKWARDS, when=is_backwards(decoder_widths))
    expect.avoid(APART, when=encoder_widths[-1] != decoder_widths[0])
    expect.avoid(WRONG_LATENT, when=encoder_widths[-1] != LATENT)


@hidden("design", points=1)
def each_half_has_a_hidden_layer(encoder_widths, decoder_widths):
    """Each half has a hidden layer."""
    for half, widths in (("encoder", encoder_widths), ("decoder", decoder_widths)):
        # A list may leave out one of its ends, which the other checks look at.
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


def counts(function):
    return [function(widths) for widths in CHAINS]


def expect_counts(function, right, slips, problem):
    expect.choice(
        counts(function),
        [counts(count) for count in right],
        mistakes=[(counts(count), mistake) for mistake, count in slips.items()],
        problem=problem,
        hint="Write out the shapes of `W` and `b` for each layer of `[8, 5, 2]`, and compare.",
    )


@hidden("parameter_count", points=2)
def weights_of_new_networks(parameter_count):
    """`parameter_count` counts the weights of networks that you have not seen."""
    right = [layers.parameter_count, *BIAS_SLIPS.values()]
    expect_counts(parameter_count, right, OTHER_SLIPS, "It does not count one weight for each connection.")


@hidden("parameter_count", points=3)
def parameters_of_new_networks(parameter_count):
    """`parameter_count` gives the exact total of weights and biases."""
    expect_counts(parameter_count, [layers.parameter_count], BIAS_SLIPS, "The total is not right.")


@hidden("linear", points=1)
def linear_network_is_understood(linear_network_learns):
    """`linear_network_learns` is what a network without activations can learn."""
    for option, mistake in LINEAR_SLIPS.items():
        expect.avoid(mistake, when=linear_network_learns == option)
