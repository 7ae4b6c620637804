"""The PCA oracles, against the figures known for the digits and against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_digits, load_wine, make_moons
from sklearn.decomposition import PCA, IncrementalPCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from reference import distances, kernel_pca, pca, robust, streams, supervised

DIGITS = load_digits().data


def assert_same_up_to_sign(actual, expected):
    assert_allclose(actual * np.sign(np.sum(actual * expected, axis=0)), expected, atol=1e-7)


def test_the_digits_have_rank_61():
    assert np.sum(pca.variances(DIGITS) > 1e-10) == 61


def test_stress_with_two_components_and_with_the_chapters_order_of_arguments():
    reduced, original = pdist(pca.scores(DIGITS, 2)), pdist(DIGITS)
    assert round(distances.mismatch(reduced, original), 4) == 0.5405
    assert round(distances.mismatch(original, reduced), 3) == 1.012


def test_reconstruction_error_with_the_mean_and_without():
    assert round(pca.squared_error(pca.reconstruct(DIGITS, 10), DIGITS), 1) == 4.9
    assert round(pca.squared_error(pca.reconstruct_without_mean(DIGITS, 10), DIGITS), 1) == 18.7


def test_the_covariance_axes_do_not_give_the_closest_matrix_of_uncentred_data():
    closest, chapters = pca.truncate(DIGITS, 10), pca.reconstruct_without_mean(DIGITS, 10)
    assert np.linalg.matrix_rank(closest) == np.linalg.matrix_rank(chapters) == 10
    assert pca.squared_error(closest, DIGITS) < pca.squared_error(chapters, DIGITS)


def test_streaming_the_digits_retains_almost_as_much_variance():
    axes, variance = streams.incremental_pca(streams.batches(DIGITS, 200), 20)
    assert (round(variance, 3), round(pca.retained(DIGITS, 20), 3)) == (0.890, 0.894)
    shares = streams.shares(pca.axes(DIGITS, 20).T, axes)
    assert shares[:18].min() > 0.97 and shares[18:].max() < 0.5


def test_incremental_pca_agrees_with_scikit_learn():
    batches, model = streams.batches(pca.sample(0, 107, 12), 25), IncrementalPCA(4)
    for batch in batches:
        model.partial_fit(batch)
    axes, variance = streams.incremental_pca(batches, 4)
    assert_same_up_to_sign(axes.T, model.components_.T)
    assert variance == pytest.approx(model.explained_variance_ratio_.sum())


def test_kernel_scores_and_preimage_agree_with_scikit_learn():
    X, _ = make_moons(n_samples=100, noise=0.04, random_state=0)
    model = KernelPCA(2, kernel="rbf", gamma=10, alpha=0.1, fit_inverse_transform=True)
    theirs, ours = (
        model.fit_transform(X),
        kernel_pca.scores(kernel_pca.double_centre(kernel_pca.rbf(X, 10)), 2),
    )
    assert_same_up_to_sign(ours, theirs)
    assert_allclose(kernel_pca.preimage(kernel_pca.rbf(ours, 10), X, 0.1), model.inverse_transform(theirs))


def test_three_classes_have_the_two_discriminants_that_scikit_learn_finds():
    X, y = load_wine(return_X_y=True)
    within, between = supervised.scatter_matrices(X, y)
    ours, theirs = supervised.discriminants(within, between), LinearDiscriminantAnalysis().fit(X, y).scalings_
    assert np.sum(np.diag(ours.T @ between @ ours) > 1e-6) == 2
    assert_same_up_to_sign(*(axes / np.linalg.norm(axes, axis=0) for axes in (ours[:, :2], theirs)))


@pytest.mark.parametrize("k", [1, 3, 8])
def test_both_regressions_agree_with_scikit_learn(k):
    train, test = np.split(load_wine().data, [130])
    models = {"pls": PLSRegression(k), "pcr": make_pipeline(StandardScaler(), PCA(k), LinearRegression())}
    for method, model in models.items():
        ours = supervised.predict_standardised(method, train[:, 1:], train[:, 0], test[:, 1:], k)
        assert_allclose(ours, model.fit(train[:, 1:], train[:, 0]).predict(test[:, 1:]))


def test_robust_pca_recovers_the_spectra_until_spikes_are_common():
    clean, spiked = robust.simulate_spectra([2, 20, 30])
    few, many, too_many = (robust.relative_error(robust.low_rank_part(M), clean) for M in spiked)
    assert max(few, many) < 0.01 and too_many > 0.05
    assert robust.relative_error(pca.reconstruct(spiked[0], 3), clean) > 0.5
