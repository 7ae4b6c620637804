import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from reference import autoencoders

PARTS = autoencoders.split_digits(*load_digits(return_X_y=True))


def test_no_image_is_in_two_parts():
    parts = [set(map(bytes, PARTS[name])) for name in ("train", "validation", "unseen", "blends")]
    assert [len(part) for part in parts] == [1100, 300, 397, 387]
    assert len(set.union(*parts)) == sum(map(len, parts))


@pytest.mark.parametrize("size", [2, 8])
def test_pca_agrees_with_scikit_learn(size):
    train, unseen = PARTS["train"], PARTS["unseen"]
    pca = PCA(size, svd_solver="full").fit(train)
    expected = pca.inverse_transform(pca.transform(unseen))
    assert autoencoders.pca_rebuilt(train, unseen, size) == pytest.approx(expected, abs=1e-9)
