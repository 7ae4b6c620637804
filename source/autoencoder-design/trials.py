from autograder.trials import Trial

PAIRS = "for a, b in zip(w, w[1:])"


def design(name, encoder, decoder, hint=""):
    code = f"encoder_widths = {encoder}\ndecoder_widths = {decoder}"
    return Trial(name, {"design": code}, loses=("design",) if hint else (), hint=hint)


def count(name, result, hint=""):
    code = f"def parameter_count(w):\n    return {result}"
    return Trial(name, {"parameter_count": code}, loses=("parameter_count",) if hint else (), hint=hint)


def choice(option, hint=""):
    code = f"linear_network_learns = {option!r}"
    return Trial(f"chooses {option!r}", {"linear": code}, loses=("linear",) if hint else (), hint=hint)


RIGHT = [
    design("one hidden layer each", [20, 10, 3], "encoder_widths[::-1]"),
    design("lopsided", [20, 16, 12, 8, 4, 3], [3, 9, 20]),
    design("wider than the input at first", [20, 128, 32, 3], [3, 64, 20]),
    design("hidden layers as wide as the input", [20, 20, 3], [3, 20, 20]),
    design("narrows, then widens again", [20, 4, 10, 3], [3, 10, 4, 20]),
    design("tuples", (20, 8, 3), (3, 8, 20)),
    design("arrays of floats", "np.geomspace(20, 3, 4).round()", "np.flip(encoder_widths)"),
    design("pandas", "__import__('pandas').Series([20, 7, 3])", "list(reversed(encoder_widths.tolist()))"),
    count("dot product", "np.dot(np.add(w[:-1], 1), w[1:])"),
    count(
        "sizes of real arrays, as a float", f"float(sum(np.zeros((b, a)).size + np.zeros(b).size {PAIRS}))"
    ),
    count("recursion", "0 if len(w) < 2 else (w[0] + 1) * w[1] + parameter_count(w[1:])"),
    count("uses up its list", "sum((w.pop(0) + 1) * w[0] for _ in range(len(w) - 1))"),
    choice(" PCA"),
]

WRONG = [
    design("a layer narrower than the latent one", [20, 8, 2, 3], [3, 2, 8, 20], "narrower than"),
    design("a second layer of three", [20, 8, 3], [3, 3, 20], "as narrow as"),
    design("output too narrow", [20, 8, 3], [3, 8, 16], "output is not 20"),
    design("input left out", [12, 6, 3], [3, 6, 12, 20], "input is not 20"),
    design("halves do not meet", [20, 8, 3], [4, 8, 20], "do not meet"),
    design("latent layer of two", [20, 8, 2], [2, 8, 20], "not 3 wide"),
    design("decoder backwards", [20, 8, 3], [20, 8, 3], "backwards"),
    design("no hidden layer", [20, 3], [3, 20], "encoder has no hidden"),
    design("no hidden layer in the decoder", [20, 9, 3], [3, 20], "decoder has no hidden"),
    design("half a unit", [20, 7.5, 3], [3, 7.5, 20], "not a whole number"),
    count("no biases", f"sum(a * b {PAIRS})", "biases are not counted"),
    count("biases on the inputs", f"sum(a * b + a {PAIRS})", "on each layer's inputs"),
    count("biases for the input layer", f"sum(a * b {PAIRS}) + sum(w)", "input layer is given"),
    count("one bias per layer", f"sum(a * b + 1 {PAIRS})", "single bias"),
    count("units", "sum(w)", "counts units"),
    count("stops early", "sum((w[i] + 1) * w[i + 1] for i in range(len(w) - 2))", "last layer is left out"),
    count("adds a decoder", f"sum(2 * a * b + a + b {PAIRS})", "mirror image"),
    count("a count per layer", f"[a * b + b {PAIRS}]", "holds 2 numbers"),
    choice("identity", "through the latent layer"),
    choice("manifold", "Depth alone"),
    choice("nothing", "can still be trained"),
    choice("a subspace", "Use one of"),
    Trial(
        "guesses and copies",
        {
            "design": "encoder_widths, decoder_widths = [64, 32, 16, 2], [2, 16, 32, 64]",
            "parameter_count": "def parameter_count(widths):\n    return 719",
        },
        loses=("design", "parameter_count"),
        hint="input is not 20",
    ),
]
TRIALS = RIGHT + WRONG
