"""The right features and those of each known mistake, training rows first, with what each set scores."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import train_test_split

from reference.classifiers import discriminant, principal, standardised, svc_scores


def prepare():
    X_tr, X_te, y_tr, y_te = train_test_split(*load_digits(return_X_y=True), test_size=0.4, random_state=0)
    X, y, training = np.vstack([X_tr, X_te]), np.concatenate([y_tr, y_te]), len(X_tr)
    lda, pca, scaled = discriminant(X_tr, y_tr, X), principal(X_tr, X), standardised(X_tr, X)
    shrunk = LinearDiscriminantAnalysis(solver="eigen", shrinkage="auto").fit(X_tr, y_tr)
    features = {
        "lda": {
            "right": lda,
            "all data": discriminant(X, y, X),
            "whitened": standardised(lda[:training], lda),
            "shrunk": shrunk.transform(X),
        },
        "pca": {
            "right": pca,
            "all data": principal(X, X),
            "whitened": standardised(pca[:training], pca),
            "standardised": principal(scaled[:training], scaled),
        },
        "raw": {"right": X, "standardised": scaled},
    }
    return {
        "pixels": X,
        "labels": y,
        "features": features,
        "refitted": {"lda": discriminant(X_te, y_te, X_te), "pca": principal(X_te, X_te)},
        "scores": {
            route: {name: svc_scores(points, y, training) for name, points in variants.items()}
            for route, variants in features.items()
        },
        "lda as classifier": LinearDiscriminantAnalysis().fit(X_tr, y_tr).score(X_te, y_te),
    }
