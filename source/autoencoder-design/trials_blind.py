"""Model-written answers to autoencoder-design, from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "design": "encoder_widths = [20, 10, 3]\ndecoder_widths = [3, 10, 20]",
    "parameter_count": """
        def parameter_count(widths):
            total = 0
            before = widths.pop(0)
            while len(widths) > 0:
                after = widths.pop(0)
                total = total + before * after + after
                before = after
            print('total is', total)
            return total
    """,
    "linear": "linear_network_learns = 'PCA'",
}

CHAPTER = {
    "design": """
        input_dim, latent_dim = 20, 3
        encoder_widths = [input_dim, 32, 16, latent_dim]
        decoder_widths = encoder_widths[::-1]
    """,
    "parameter_count": """
        def parameter_count(widths):
            total = 0
            for i in range(len(widths) - 1):
                total += np.zeros((widths[i + 1], widths[i])).size + widths[i + 1]
            return total
    """,
    "linear": "linear_network_learns = 'pca'",
}

PANDAS = CHAPTER | {
    "design": """
        import pandas as pd
        layers = pd.Series([20, 12, 6, 3, 4, 20])
        encoder_widths = layers.loc[:3].tolist()
        decoder_widths = layers.loc[3:].tolist()
    """,
    "parameter_count": """
        def parameter_count(widths):
            w = pd.Series(widths)
            return ((w.shift() + 1) * w).sum()
    """,
}

EXPERT = CHAPTER | {
    "design": """
        encoder_widths = np.geomspace(20, 3, 4).round().astype(int)
        decoder_widths = (3, 64, 64, 20)
    """,
    "parameter_count": "parameter_count = lambda widths: np.add(widths[:-1], 1) @ widths[1:]",
}

TRIALS = [
    Trial("blind: pops the list empty", BEGINNER, exhaustive=True),
    Trial("blind: the chapter's widths, wider than the input", CHAPTER, exhaustive=True),
    Trial("blind: a shifted Series", PANDAS, exhaustive=True),
    Trial("blind: an array, a tuple and a lambda", EXPERT, exhaustive=True),
    Trial(
        "blind: a bias for each input",
        CHAPTER
        | {"parameter_count": CHAPTER["parameter_count"].replace("size + widths[i + 1]", "size + widths[i]")},
        loses=("parameter_count",),
        hint="counted on each layer's inputs",
        exhaustive=True,
    ),
    Trial(
        "blind: the decoder leaves out the latent layer",
        CHAPTER | {"design": "encoder_widths = [20, 12, 6, 3]\ndecoder_widths = [6, 12, 20]"},
        loses=("design",),
        hint="halves do not meet",
        exhaustive=True,
    ),
    Trial(
        "blind: returns inside the loop, and expects a curved surface",
        CHAPTER
        | {
            "parameter_count": CHAPTER["parameter_count"].replace("return", "    return"),
            "linear": "linear_network_learns = 'manifold'",
        },
        loses=("parameter_count", "linear"),
        hint="Only the first layer",
        exhaustive=True,
    ),
]
