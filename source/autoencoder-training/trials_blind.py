"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "error": """
        def reconstruction_error(X, X_hat):
            total = 0
            for i in range(len(X)):
                total += sum((X[i] - X_hat[i]) ** 2)
            return total / X.size
    """,
    "bottlenecks": """
        def train(k, damage=None):
            encoder = nn.Sequential(nn.Linear(64, 100), nn.ReLU(), nn.Linear(100, k))
            decoder = nn.Sequential(nn.Linear(k, 100), nn.ReLU(), nn.Linear(100, 64), nn.Sigmoid())
            model = nn.Sequential(encoder, decoder)
            optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
            target = torch.tensor(X_train).float()
            for epoch in range(60):
                inputs = torch.tensor(damage(X_train)).float() if damage else target
                for i in range(0, 1100, 100):
                    optimizer.zero_grad()
                    nn.MSELoss()(model(inputs[i : i + 100]), target[i : i + 100]).backward()
                    optimizer.step()
            return on_arrays(encoder), on_arrays(decoder)
        encode_2, decode_2 = train(2)
        encode_8, decode_8 = train(8)
    """,
    "comparison": """
        errors = {}
        errors["ae-2"] = reconstruction_error(X_val, decode_2(encode_2(X_val)))
        errors["ae-8"] = reconstruction_error(X_val, decode_8(encode_8(X_val)))
        for k in [2, 8]:
            pca = PCA(k).fit(X_train)
            errors["pca-" + str(k)] = reconstruction_error(X_val, pca.inverse_transform(pca.transform(X_val)))
        ranking = sorted(errors, key=errors.get)
    """,
    "figure": """
        fig_latent = plt.figure()
        Z = encode_2(X_val)
        plt.scatter(Z[:, 0], Z[:, 1], c=y_val)
        plt.colorbar()
        plt.xlabel("z1")
        plt.ylabel("z2")
    """,
    "denoising": """
        e, d = train(16, add_noise)
        def denoise(X):
            return d(e(X))
    """,
}

EXPERT = {
    "error": """
        from sklearn.metrics import mean_squared_error as reconstruction_error
    """,
    "bottlenecks": """
        torch.manual_seed(123)
        def fit(k, damage=lambda X: X):
            net = nn.Sequential(
                nn.Sequential(nn.Linear(64, 128), nn.BatchNorm1d(128), nn.GELU(), nn.Linear(128, k)),
                nn.Sequential(
                    nn.Linear(k, 128), nn.GELU(), nn.Dropout(0.02), nn.Linear(128, 64), nn.Sigmoid()
                ),
            )
            opt = torch.optim.AdamW(net.parameters())
            schedule = torch.optim.lr_scheduler.OneCycleLR(opt, 0.02, total_steps=660)
            for _ in range(60):
                for rows in np.split(np.random.permutation(X_train), 11):
                    opt.zero_grad()
                    nn.BCELoss()(net(torch.Tensor(damage(rows))), torch.Tensor(rows)).backward()
                    opt.step()
                    schedule.step()
            return net
        encode_2, decode_2 = map(on_arrays, fit(2))
        encode_8, decode_8 = map(on_arrays, fit(8))
    """,
    "comparison": """
        import pandas as pd
        pairs = {"ae-2": (encode_2, decode_2), "ae-8": (encode_8, decode_8)}
        pairs |= {f"pca-{k}": ((p := PCA(k).fit(X_train)).transform, p.inverse_transform) for k in (2, 8)}
        errors = pd.Series({k: reconstruction_error(X_val, d(e(X_val))) for k, (e, d) in pairs.items()})
        ranking = errors.sort_values().index
    """,
    "figure": """
        import seaborn as sns
        df = pd.DataFrame(encode_2(X_val), columns=["z1", "z2"]).assign(digit=y_val.astype(str))
        fig_latent = sns.scatterplot(df, x="z1", y="z2", hue="digit", style="digit").figure
    """,
    "denoising": """
        denoise = on_arrays(fit(16, add_noise))
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: trains the denoiser without noise",
        answers=BEGINNER | {"denoising": BEGINNER["denoising"].replace("train(16, add_noise)", "train(16)")},
        loses=("denoising",),
        hint="Feed the network noisy images",
        exhaustive=True,
    ),
]
