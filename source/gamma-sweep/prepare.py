from sklearn.datasets import make_moons


def prepare():
    X, y = make_moons(n_samples=100, random_state=0, noise=0.04)
    return {"X": X, "y": y, "given": {"moon": y}}
