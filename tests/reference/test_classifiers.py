import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import SVC

from autograder import expect
from reference.classifiers import C_VALUES, GAMMAS, discriminant, is_projection, principal, svc_scores

X_tr, X_te, y_tr, y_te = train_test_split(*load_digits(return_X_y=True), test_size=0.4, random_state=0)
X, y = np.vstack([X_tr, X_te]), np.concatenate([y_tr, y_te])


def test_projections_agree_with_scikit_learn():
    lda = LinearDiscriminantAnalysis().fit(X_tr, y_tr)
    assert expect.same_array(principal(X_tr, X), PCA(9).fit(X_tr).transform(X), ["sign"])
    assert expect.same_array(discriminant(X_tr, y_tr, X), lda.transform(X), ["sign"])
    assert round(lda.score(X_te, y_te), 4) == 0.9485


@pytest.mark.slow
@pytest.mark.parametrize(
    ("features", "accuracy"),
    [
        pytest.param(lambda: X, 0.9903, id="raw"),
        pytest.param(lambda: principal(X_tr, X), 0.9736, id="PCA"),
        pytest.param(lambda: discriminant(X_tr, y_tr, X), 0.9652, id="LDA"),
        pytest.param(lambda: principal(X, X), 0.9777, id="PCA of all the data"),
        pytest.param(lambda: discriminant(X, y, X), 0.9680, id="LDA of all the data"),
    ],
)
@pytest.mark.exhaustive
def test_accuracies(features, accuracy):
    assert round(svc_scores(features(), y, len(X_tr))["test"], 4) == accuracy


def test_shared_kernels_give_what_the_grid_search_gives():
    points, count = principal(X_tr, X)[:400], 150
    train, test = (points[:count], y[:count]), (points[count:], y[count:400])
    search = GridSearchCV(SVC(), {"C": C_VALUES, "gamma": GAMMAS}, cv=3).fit(*train)
    peeked = GridSearchCV(SVC(), search.param_grid, cv=3).fit(*test).best_params_
    assert svc_scores(points, y, count) == pytest.approx(
        {
            "test": search.score(*test),
            "training": search.score(*train),
            "cross-validation": search.best_score_,
            "untuned": SVC().fit(*train).score(*test),
            "tuned on test": SVC(**peeked).fit(*train).score(*test),
        }
    )


def test_only_distinct_linear_functions_of_the_data_are_a_projection():
    points = principal(X, X)
    assert is_projection(points * 1e-3 + 7, X)
    assert not is_projection(points[:, [0, 0]], X)
    assert not is_projection(np.eye(10)[y, :9], X)
    assert not is_projection(0 * points, X)
