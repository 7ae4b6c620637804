"""Model-written answers to autoencoder-design, from the handout alone."""

from autograder.trials import Trial

TRIALS = [
    Trial(
        "parameters counted from augmented matrices",
        answers={
            "parameter_count": r"""
        def parameter_count(widths):
            return np.dot(np.add(widths[:-1], 1), widths[1:])
    """
        },
        exhaustive=True,
    ),
    Trial(
        "recursive count and the linear option",
        answers={
            "parameter_count": r"""
        def parameter_count(widths):
            first, *rest = widths
            return (first + 1) * rest[0] + parameter_count(rest) if rest else 0
    """,
            "linear": r"""
        linear_network_learns = "PCA".lower()
    """,
        },
        exhaustive=True,
    ),
    Trial(
        "a bias for the input layer too",
        answers={
            "parameter_count": r"""
        def parameter_count(widths):
            return sum(a * b for a, b in zip(widths, widths[1:])) + sum(widths)
    """
        },
        loses=("parameter_count",),
        hint="The input layer is given biases",
        exhaustive=True,
    ),
    Trial(
        "overcomplete, lopsided design",
        answers={
            "design": r"""
        encoder_widths = [20, *(2 ** p for p in range(6, 1, -1)), 3]
        decoder_widths = [encoder_widths[-1], 4, 20]
    """
        },
        exhaustive=True,
    ),
]
