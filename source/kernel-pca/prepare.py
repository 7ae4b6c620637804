from sklearn.datasets import make_moons

from reference import kernel_pca, pca

ALPHAS = (1, 0.1, 0.01, 0.001)


def prepare():
    X, y = make_moons(n_samples=100, noise=0.04, random_state=0)
    K = kernel_pca.rbf(X, 10)
    Z = kernel_pca.scores(kernel_pca.double_centre(K), 2)

    def errors(kernel):
        return [pca.squared_error(kernel_pca.preimage(kernel, X, alpha), X) for alpha in ALPHAS]

    return {
        "X": X,
        "given": {"moon": y},
        "Z": Z,
        "Z_uncentred": kernel_pca.scores(K, 2),
        "Z_linear": pca.scores(X, 2),
        "errors": errors(kernel_pca.rbf(Z, 10)),
        "errors_from_points": errors(K),
        "errors_centred": errors(kernel_pca.double_centre(kernel_pca.rbf(Z, 10))),
    }
