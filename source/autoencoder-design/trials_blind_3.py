"""Model-written answers to autoencoder-design, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "wide lopsided design",
        answers={
            "design": r"""
        encoder_widths = [20, 64, 4, 3]
        decoder_widths = [3, 20, 20]
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "count by building the arrays",
        answers={
            "parameter_count": r"""
        def parameter_count(widths):
            return np.sum([np.empty((b, a + 1)).size for a, b in zip(widths, widths[1:])])
        """,
        },
        exhaustive=True,
    ),
    Trial(
        "biases counted on the input side",
        answers={
            "parameter_count": r"""
        def parameter_count(widths):
            return int(np.dot(widths[:-1], widths[1:]) + sum(widths[:-1]))
        """,
        },
        loses=("parameter_count",),
        hint="The biases are counted on each layer's inputs",
        exhaustive=True,
    ),
    Trial(
        "recursive count and a geometric design",
        answers={
            "design": r"""
        encoder_widths = np.geomspace(20, 3, 4).round().astype(int).tolist()
        decoder_widths = list(reversed(encoder_widths))
        """,
            "parameter_count": r"""
        def parameter_count(widths):
            return 0 if len(widths) < 2 else (widths[0] + 1) * widths[1] + parameter_count(widths[1:])
        """,
        },
        exhaustive=True,
    ),
]
