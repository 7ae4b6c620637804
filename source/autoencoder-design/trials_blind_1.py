"""Model-written answers to autoencoder-design, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "widens past the input, lopsided halves",
        answers={
            "design": """
        encoder_widths = [20, 128, 64, 16, 4, 3]
        decoder_widths = [3, 4, 20]
    """
        },
        exhaustive=True,
    ),
    Trial(
        "geometric taper of numpy integers",
        answers={
            "design": """
        encoder_widths = list(np.rint(np.geomspace(20, 3, 4)).astype(int))
        decoder_widths = list(reversed(encoder_widths))
    """
        },
        exhaustive=True,
    ),
    Trial(
        "hidden layers as wide as the input, sliced from one list",
        answers={
            "design": """
        layers = [20, 20, 3, 20, 20, 20]
        neck = layers.index(min(layers))
        encoder_widths, decoder_widths = layers[:neck + 1], layers[neck:]
    """
        },
        exhaustive=True,
    ),
    Trial(
        "halving goes down to a second layer of three",
        answers={
            "design": """
        encoder_widths = [20, 12, 6, 3, 3]
        decoder_widths = [3, 6, 12, 20]
    """
        },
        loses=("design",),
        hint="A hidden layer is as narrow as the latent one",
        exhaustive=True,
    ),
    Trial(
        "decoder leaves out the latent layer",
        answers={
            "design": """
        encoder_widths = [20, 14, 7, 3]
        decoder_widths = encoder_widths[-2::-1]
    """
        },
        loses=("design",),
        hint="It runs from 7 to 20, and should run from 3 to 20. List every layer of this",
        exhaustive=True,
    ),
    Trial(
        "recursive count",
        answers={
            "parameter_count": """
        def parameter_count(widths):
            first, *rest = widths
            return (first + 1) * rest[0] + parameter_count(rest) if rest else 0
    """
        },
        exhaustive=True,
    ),
    Trial(
        "count as a float dot product",
        answers={
            "parameter_count": """
        def parameter_count(widths):
            w = np.asarray(widths, dtype=float)
            return w[1:] @ (w[:-1] + 1)
    """
        },
        exhaustive=True,
    ),
    Trial(
        "allocates the arrays, and pops from a copy of the list",
        answers={
            "parameter_count": """
        def parameter_count(widths):
            left, arrays = widths[:], []
            while len(left) > 1:
                out = left.pop()
                arrays += [np.empty((out, left[-1])), np.empty(out)]
            print(len(arrays) // 2, "dense layers")
            return sum(a.size for a in arrays)
    """,
            "linear": """
        linear_network_learns = ["identity", "manifold", "pca", "nothing"][2]
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "biases for the hidden layers only",
        answers={
            "parameter_count": """
        def parameter_count(widths):
            return int(np.dot(widths[:-1], widths[1:])) + sum(widths[1:-1])
    """
        },
        loses=("parameter_count",),
        hint="The last layer is given no biases",
        exhaustive=True,
    ),
    Trial(
        "good design, but depth thought to curve the map",
        answers={
            "design": """
        encoder_widths = [20, 6, 11, 3]
        decoder_widths = [3, 32, 20]
    """,
            "linear": """
        linear_network_learns = "manifold"
    """,
        },
        loses=("linear",),
        hint="Depth alone does not let a network bend",
        exhaustive=True,
    ),
]
