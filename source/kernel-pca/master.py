# %% [markdown]
# # Kernel PCA from scratch
#
# Two operating regimes can curl round each other so that no straight axis parts them. Kernel PCA gets round
# that by working with the *similarity* of every pair of samples in place of the covariance of every pair of
# features. By the end you will be able to:
#
# - build a kernel matrix, centre it, and turn its eigenvectors into scores;
# - map scores back to the original space, and say how good that way back is.
#
# The data are the chapter's two moons, and rows are samples. Your functions will also be tried on other
# points, so let them use only their arguments.

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons

X_m, y_m = make_moons(n_samples=100, noise=0.04, random_state=0)

# %% [markdown] question="kernel" reading="Kernel PCA"
# ## 1. A centred kernel matrix
#
# The radial basis function (RBF) kernel is 1 for identical points, and fades to 0 as they part:
#
# $$K_{ij} = \exp\left(-\gamma\,\|x_i - x_j\|^2\right).$$
#
# Write `kernel_matrix(X, gamma)`, which returns $K$ for the rows of `X`. `cdist` may help.
#
# Each $K_{ij}$ is the dot product of two points in a feature space that we never build. PCA needs those
# points centred, and that can be done on $K$ itself: from each entry, subtract the mean of its row and the
# mean of its column, then add the mean of the whole matrix. Write `centre_kernel(K)`, which returns the
# result.


# %%
def kernel_matrix(X, gamma):
    # BEGIN SOLUTION
    return np.exp(-gamma * cdist(X, X, "sqeuclidean"))
    # END SOLUTION


def centre_kernel(K):
    # BEGIN SOLUTION
    return K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
    # END SOLUTION


# %% [markdown] question="scores" reading="Kernel PCA"
# ## 2. Scores
#
# An eigenvector of the centred matrix has one entry per *sample*, so there is nothing left to project.
# The scores on component $j$ are $\sqrt{\lambda_j}\,u_j$, where $\lambda_j$ is the $j$-th largest eigenvalue
# and $u_j$ is its unit eigenvector. Either sign will do.
#
# Write `kernel_scores(K_centred, k)`, which returns the first `k` components as columns. Then set `Z_m` to
# the first two components of the moons for $\gamma = 10$. You can compare it with scikit-learn's `KernelPCA`.


# %%
def kernel_scores(K_centred, k):
    # BEGIN SOLUTION
    values, vectors = np.linalg.eigh(K_centred)
    leading = np.argsort(values)[::-1][:k]
    return vectors[:, leading] * np.sqrt(values[leading])
    # END SOLUTION


Z_m = kernel_scores(centre_kernel(kernel_matrix(X_m, 10)), 2)  # SOLUTION

# %% [markdown] question="figure" reading="Kernel PCA"
# ## 3. The moons, pulled apart
#
# Draw `Z_m` as a scatter plot, coloured by `y_m`. Label both axes, and keep the figure as `fig_scores`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(4.5, 4))
ax.scatter(Z_m[:, 0], Z_m[:, 1], c=y_m, cmap="coolwarm", s=18)
ax.set(xlabel="Kernel component 1", ylabel="Kernel component 2")
# END SOLUTION
fig_scores = fig  # SOLUTION

# %% [markdown] question="preimage" reading="Kernel PCA"
# ## 4. The way back
#
# Linear PCA goes back along its axes. Kernel PCA has no axes in the original space, so `inverse_transform`
# *learns* a way back, by ridge regression from the scores to the original points. With $K_Z$ the kernel
# matrix of the **scores**, not centred, and $I$ the identity matrix, the estimate or *pre-image* is
#
# $$\hat{X} = K_Z\,(K_Z + \alpha I)^{-1} X.$$
#
# Write `preimage(K_Z, X, alpha)`, which returns $\hat{X}$.
#
# Then build $K_Z$ from `Z_m`, again with $\gamma = 10$. Set `preimage_errors` to a list with the mean of
# $(\hat{X} - X)^2$, over both coordinates of all the moons' points, for each value in `alphas`.

# %%
alphas = [1, 0.1, 0.01, 0.001]


# %%
def preimage(K_Z, X, alpha):
    # BEGIN SOLUTION
    return K_Z @ np.linalg.solve(K_Z + alpha * np.eye(len(K_Z)), X)
    # END SOLUTION


# BEGIN SOLUTION NO PROMPT
estimates = [preimage(kernel_matrix(Z_m, 10), X_m, alpha) for alpha in alphas]
# END SOLUTION
preimage_errors = [np.mean((estimate - X_m) ** 2) for estimate in estimates]  # SOLUTION

# %% [markdown]
# Here are the moons beside your pre-images, at scikit-learn's default of $\alpha = 1$ and at the smallest.

# %%
if preimage_errors is not ... and Z_m is not ...:
    plt.figure(figsize=(6, 4))
    plt.plot(*X_m.T, "o", color="lightgrey", label="Original")
    for ridge in (1, 0.001):
        X_back = preimage(kernel_matrix(Z_m, 10), X_m, ridge)
        plt.plot(*np.real(X_back).T, ".", label=f"alpha = {ridge}")
    plt.legend()
    plt.show()

# %% [markdown] question="conclusion" reading="Kernel PCA"
# ## 5. Is it invertible?
#
# Linear PCA with two components would return these points exactly. Going by your errors, set
# `smallest_alpha_is` to the word that describes the pre-image at the smallest `alpha`:
#
# - `"exact"`: its error is under 1e-6;
# - `"closer"`: it is not exact, but its error is lower than at `alpha = 1`;
# - `"no closer"`: neither of those.

# %%
smallest_alpha_is = "closer"  # SOLUTION

# %% [markdown] written="why-approximate"
# ## 6. Two numbers in, two numbers out
#
# The moons have two coordinates, and you kept two components. In two or three sentences, explain why that
# loses nothing in linear PCA, and why the same argument does not hold for kernel PCA.
