from sklearn.datasets import load_digits

from reference import pca, streams


def prepare():
    X = load_digits().data
    streamed, variance = streams.incremental_pca(streams.batches(X, 200), 20)
    return {
        "X": X,
        "exact": pca.axes(X, 20).T,
        "streamed": streamed,
        "variance_stream": variance,
        "variance_full": pca.retained(X, 20),
    }
