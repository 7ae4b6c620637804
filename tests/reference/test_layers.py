import numpy as np
from sklearn.neural_network import MLPRegressor

from reference.layers import parameter_count


def test_the_count_is_that_of_a_real_network():
    X = np.eye(20)
    network = MLPRegressor(hidden_layer_sizes=(12, 6, 3, 6, 12)).partial_fit(X, X)
    real = sum(array.size for array in (*network.coefs_, *network.intercepts_))
    assert parameter_count([20, 12, 6, 3, 6, 12, 20]) == real == 719
