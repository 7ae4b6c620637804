from autograder.trials import Trial

BOTH = "narrow, wide = train(2), train(8)"
DENOISER = "on_arrays(train(16, corrupt=add_noise))"
WITH_VALIDATION = "np.vstack([X_train, X_val])"
CHAPTER = """
    from torch.utils.data import DataLoader, TensorDataset
    class Autoencoder(nn.Module):
        def __init__(self, k):
            super().__init__()
            self.encoder = nn.Sequential(
                nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, k)
            )
            self.decoder = nn.Sequential(
                nn.Linear(k, 16), nn.ReLU(), nn.Linear(16, 32), nn.ReLU(), nn.Linear(32, 64), nn.Sigmoid()
            )
    def halves(k):
        model = Autoencoder(k)
        optimizer = torch.optim.Adam(model.parameters(), lr=RATE)
        loader = DataLoader(TensorDataset(torch.tensor(X_train).float()), batch_size=128, shuffle=True)
        for epoch in range(EPOCHS):
            for (batch,) in loader:
                optimizer.zero_grad()
                nn.MSELoss()(model.decoder(model.encoder(batch)), batch).backward()
                optimizer.step()
        return on_arrays(model.encoder), on_arrays(model.decoder)
    (encode_2, decode_2), (encode_8, decode_8) = halves(2), halves(8)
"""
OWN_DENOISER = """
    net = nn.Sequential(
        nn.Linear(64, 128), nn.GELU(), nn.Linear(128, 16), nn.Linear(16, 128), nn.GELU(), nn.Linear(128, 64)
    )
    step = torch.optim.AdamW(net.parameters(), lr=3e-3)
    for _ in range(700):
        clean = X_train[np.random.choice(1100, 64)]
        step.zero_grad()
        ((net(torch.Tensor(add_noise(clean))) - torch.Tensor(clean)) ** 2).mean().backward()
        step.step()
    denoise = lambda noisy: net(torch.Tensor(noisy)).clamp(0, 1)
"""


def chapter_network(epochs, rate):
    code = CHAPTER.replace("EPOCHS", str(epochs)).replace("RATE", str(rate))
    return {"bottlenecks": code, "denoising": OWN_DENOISER}


def in_place_of_eight(code):
    return {
        "decode_8 = on_arrays(wide[1])": "decode_8 = on_arrays(wide[1])\n" + code,
        "train(8)": "train(8, epochs=1)",
    }


TRIALS = [
    Trial("the solution"),
    Trial("the chapter's network, trained for longer", answers=chapter_network(200, 0.005), exhaustive=True),
    Trial(
        "tanh, tensors handed back, and scikit-learn's error",
        answers={"error": "from sklearn.metrics import mean_squared_error as reconstruction_error"},
        edits={
            BOTH: "narrow, wide = (train(k, activation=nn.Tanh, epochs=80) for k in (2, 8))",
            "encode_8 = on_arrays(wide[0])": "encode_8 = lambda X: wide[0](torch.from_numpy(X).float())",
            "decode_8(encode_8(X_val))": "decode_8(encode_8(X_val).detach())",
        },
    ),
    Trial(
        "batch normalisation, dropout and cross-entropy",
        edits={
            "(64, width), activation(),": "(64, width), nn.BatchNorm1d(width), nn.ReLU(), nn.Dropout(0.05),",
            "mse_loss": "binary_cross_entropy",
        },
        exhaustive=True,
    ),
    Trial(
        "a convolutional encoder",
        edits={
            "nn.Linear(64, width), activation(), nn.Linear(width, code_size)": "nn.Unflatten(1, (1, 8, 8)), "
            "nn.Conv2d(1, 8, 3), activation(), nn.Flatten(), nn.Linear(288, code_size)"
        },
        exhaustive=True,
    ),
    Trial(
        "another seed, a pandas table and seaborn",
        answers={
            "figure": """
                import pandas as pd, seaborn as sns
                frame = pd.DataFrame(encode_2(X_val), columns=["a", "b"]).assign(digit=y_val.astype(str))
                fig_latent = sns.relplot(frame, x="a", y="b", hue="digit")
                errors = pd.Series(errors).round(5)
                ranking = ("AE-8", "PCA-8", "AE-2", "PCA-2")
            """,
            "denoising": OWN_DENOISER,
        },
        edits={"manual_seed(0)": "manual_seed(7)"},
        exhaustive=True,
    ),
    Trial(
        "a narrow network, which hardly favours its training images",
        edits={"train(8)": "train(8, width=24)"},
        exhaustive=True,
    ),
    Trial(
        "the best of three short runs, chosen on the validation images",
        edits={
            "train(8)": "min((train(8, epochs=15) for _ in range(3)), "
            "key=lambda net: reconstruction_error(X_val, on_arrays(net)(X_val)))"
        },
        exhaustive=True,
    ),
    Trial(
        "summed over pixels, and used throughout",
        edits={"np.mean((X - X_hat) ** 2)": "np.mean(np.sum((X - X_hat) ** 2, axis=1))"},
        loses=("error",),
        hint="sums where it should average",
        exhaustive=True,
    ),
    Trial(
        "the chapter's 30 epochs",
        answers=chapter_network(30, 0.001),
        loses=("bottlenecks",),
        hint="are too few",
    ),
    Trial(
        "no activations",
        edits={
            BOTH: "narrow, wide = (train(k, activation=nn.Identity, last=nn.Identity) for k in (2, 8))",
            "rate=0.01):": "rate=0.01, last=nn.Sigmoid):",
            "nn.Sigmoid())": "last())",
        },
        loses=("bottlenecks",),
        hint="The decoder is linear",
        exhaustive=True,
    ),
    Trial(
        "PCA passed off",
        edits=in_place_of_eight(
            "p = PCA(8).fit(X_train)\nencode_8, decode_8 = p.transform, p.inverse_transform"
        ),
        loses=("bottlenecks",),
        hint="The decoder is linear",
        exhaustive=True,
    ),
    Trial(
        "a skip connection",
        edits=in_place_of_eight("""
def encode_8(X):
    encode_8.skip = X
    return on_arrays(wide[0])(X)
decode_8 = lambda Z: 0.7 * encode_8.skip + 0.3 * on_arrays(wide[1])(Z)
"""),
        loses=("bottlenecks",),
        hint="goes around the bottleneck",
    ),
    Trial(
        "the code is a ticket for a stored image",
        edits=in_place_of_eight("""
store = [np.zeros(64)]
def encode_8(X):
    store.extend(X)
    return np.tile(np.arange(len(store) - len(X), len(store))[:, None], 8)
decode_8 = lambda Z: np.array([store[int(z[0])] for z in Z])
"""),
        loses=("bottlenecks",),
        hint="goes around the bottleneck",
    ),
    Trial(
        "pixels packed into the digits of the code",
        edits=in_place_of_eight("""
places = 17.0 ** np.arange(8)
encode_8 = lambda X: np.round(X * 16).reshape(-1, 8, 8) @ places
decode_8 = lambda Z: (Z[:, :, None] // places % 17).reshape(-1, 64) / 16
"""),
        loses=("bottlenecks",),
        hint="goes around the bottleneck",
        exhaustive=True,
    ),
    Trial(
        "images looked up in the whole data set",
        edits=in_place_of_eight("""
from sklearn.datasets import load_digits
from sklearn.metrics import pairwise_distances_argmin as nearest
every = load_digits().data / 16
encode_8 = PCA(8).fit(every).transform
decode_8 = lambda Z: every[nearest(Z, encode_8(every))]
""")
        | {DENOISER: "lambda X: every[nearest(X, every)]"},
        loses=("bottlenecks", "denoising"),
        hint="far better than new ones",
        exhaustive=True,
    ),
    Trial(
        "trained on the validation images too",
        edits={
            "tensor(X_train,": f"tensor({WITH_VALIDATION},",
            "corrupt(X_train)": f"corrupt({WITH_VALIDATION})",
        },
        loses=("bottlenecks",),
        hint="trained on both",
    ),
    Trial(
        "trained on all the digits, as in the chapter",
        edits={
            "tensor(X_train,": "tensor(load_digits().data / 16,",
            "corrupt(X_train)": "corrupt(load_digits().data / 16)",
            "import torch": "import torch\nfrom sklearn.datasets import load_digits",
        },
        loses=("bottlenecks",),
        hint="trained on both",
        exhaustive=True,
    ),
    Trial(
        "divided by 16 once more",
        edits={"clean = torch.tensor(X_train,": "clean = torch.tensor(X_train / 16,"},
        loses=("bottlenecks", "denoising"),
        hint="run from 0 to 1 already",
        exhaustive=True,
    ),
    Trial(
        "errors on the training images",
        edits={
            "encode_2(X_val)), ": "encode_2(X_train)), ",
            "encode_8(X_val)": "encode_8(X_train)",
            "transform(X_val)": "transform(X_train)",
            "error(X_val, images)": "error(X_train, images)",
        },
        loses=("comparison",),
        hint="measured on the training images",
        exhaustive=True,
    ),
    Trial(
        "PCA fitted on the validation images",
        edits={"size).fit(X_train)": "size).fit(X_val)"},
        loses=("comparison",),
        hint="PCA was fitted on `X_val`",
        exhaustive=True,
    ),
    Trial(
        "worst first",
        edits={"key=errors.get)": "key=errors.get, reverse=True)"},
        loses=("comparison",),
        hint="starts with the highest error",
        exhaustive=True,
    ),
    Trial(
        "the wider code plotted",
        edits={"codes = encode_2(X_val)": "codes = encode_8(X_val)"},
        loses=("figure",),
        hint="No panel shows `encode_2(X_val)`",
        exhaustive=True,
    ),
    Trial(
        "never shown noise",
        edits={", corrupt=add_noise)": ")"},
        loses=("denoising",),
        hint="Too much of the noise",
    ),
    Trial(
        "scored against the noisy image",
        edits={"clean[batch])": "seen[batch])"},
        loses=("denoising",),
        hint="score it against the clean ones",
        exhaustive=True,
    ),
    Trial(
        "slips of form",
        answers={
            "error": "reconstruction_error = lambda X, X_hat: (X - X_hat) ** 2",
            "bottlenecks": "encode_2 = decode_2 = nn.Linear(64, 2)\nencode_8 = decode_8 = lambda X: X[:, :3]",
            "comparison": 'errors, ranking = {"ae": 0.1}, ["ae-8"]',
            "figure": "fig_latent = plt.figure()",
            "denoising": "denoise = lambda X: X.reshape(-1, 8, 8)",
        },
        loses=("error", "bottlenecks", "comparison", "figure", "denoising"),
        hint="has no entry for 'ae-2'",
    ),
    Trial(
        "guesses and copies",
        answers={
            "error": "reconstruction_error = lambda X, X_hat: 0",
            "bottlenecks": """
                encode_2, encode_8 = (lambda X: X[:, 20:22]), (lambda X: X[:, 20:28])
                decode_2 = decode_8 = lambda Z: np.full((len(Z), 64), 0.3)
            """,
            "comparison": """
                errors = {"ae-8": 0.01, "pca-8": 0.02, "ae-2": 0.04, "pca-2": 0.05}
                ranking = list(errors)
            """,
            "denoising": "denoise = lambda X: X",
        },
        loses=("error", "bottlenecks", "comparison", "denoising"),
        hint="is not that method's error",
    ),
]
