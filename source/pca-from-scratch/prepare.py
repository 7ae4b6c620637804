from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits

from reference import distances, pca

KS = (2, 5, 10, 15, 20)


def prepare():
    X = load_digits().data
    scores, original = pca.scores(X, max(KS)), pdist(X)
    return {
        "X": X,
        "scores": scores,
        "uncentred_scores": X @ pca.axes(X, max(KS)),
        "stresses": [distances.mismatch(pdist(scores[:, :k]), original) for k in KS],
        "swapped_stresses": [distances.mismatch(original, pdist(scores[:, :k])) for k in KS],
        "short_stresses": [distances.mismatch(pdist(scores[:, : k - 1]), original) for k in KS],
    }
