# %% [markdown]
# # PCA from scratch
#
# A plant with forty sensors does not have forty things going on. Temperatures along a column rise together,
# and flows follow the feed. Principal component analysis (PCA) finds the few directions in which a table
# really varies, and it takes only a few lines of numpy. By the end you will be able to:
#
# - build a covariance matrix, and read its eigenvalues and eigenvectors as variances and directions;
# - project data onto the leading directions, and say how much variance is left;
# - use stress to decide how many components keep the distances between points.
#
# The data are the chapter's "MNIST", which is really scikit-learn's smaller set of 8 x 8 handwritten digits.
# In every table here, a row is a sample and a column is a feature. Your functions will also be tried on
# tables of other sizes, so let them use only their arguments.

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import pdist
from sklearn.datasets import load_digits

X_mnist, y_mnist = load_digits(return_X_y=True)

# %% [markdown] question="covariance" reading="The Covariance Matrix"
# ## 1. Covariance
#
# Subtract from each column of a table its own mean, and call the result $X_c$. For $n$ rows, the
# covariance matrix is
#
# $$C = \frac{X_c^T X_c}{n - 1}.$$
#
# Its diagonal holds each feature's variance. The other entries say how two features move together.
# Write `covariance(X)`, which returns $C$. Try it from the formula, then compare it with
# `np.cov(X, rowvar=False)`.


# %%
def covariance(X):
    # BEGIN SOLUTION
    deviations = X - X.mean(axis=0)
    return deviations.T @ deviations / (len(X) - 1)
    # END SOLUTION


# %% [markdown] question="axes" reading="Eigendecomposition"
# ## 2. Principal axes and rank
#
# Each eigenvector of $C$ is a principal axis, and its eigenvalue is the variance of the data along it.
# `np.linalg.eigh` finds them for a symmetric matrix, though not in the order that PCA wants.
#
# Write `principal_axes(C)`, which returns two arrays, `variances, axes`:
#
# - `variances` holds all the eigenvalues, largest first;
# - **column** `i` of `axes` is the unit eigenvector that belongs to `variances[i]`. Either sign will do.
#
# Then set `rank` to the rank of the digits' covariance matrix: the number of directions in which the
# images vary at all. Some real variances are small, so stay in double precision for this, and bear in mind
# that a computed zero may come out as 1e-16.


# %%
def principal_axes(C):
    # BEGIN SOLUTION
    values, vectors = np.linalg.eigh(C)
    return values[::-1], vectors[:, ::-1]
    # END SOLUTION


rank = np.linalg.matrix_rank(covariance(X_mnist))  # SOLUTION

# %% [markdown] question="projection" reading="Dimensionality Reduction as Low-Rank Approximation"
# ## 3. Keeping k components
#
# So far you have only turned the coordinate system. The reduction comes from dropping the later axes.
#
# - Write `project(X, axes, k)`. It centres the columns of `X`, and returns each row's coordinates, or
#   *scores*, along the first `k` columns of `axes`.
# - Write `retained_variance(variances, k)`. Given all the variances, largest first, it returns the
#   fraction of their total that the first `k` hold.
# - Use your functions to set `X_scores` to the scores of the digits on their first 20 axes (1797 x 20).


# %%
def project(X, axes, k):
    # BEGIN SOLUTION
    return (X - X.mean(axis=0)) @ axes[:, :k]
    # END SOLUTION


def retained_variance(variances, k):
    # BEGIN SOLUTION
    return np.sum(variances[:k]) / np.sum(variances)
    # END SOLUTION


# BEGIN SOLUTION NO PROMPT
digit_variances, digit_axes = principal_axes(covariance(X_mnist))
# END SOLUTION
X_scores = project(X_mnist, digit_axes, 20)  # SOLUTION

# %% [markdown]
# Nobody told PCA which digit is which. See how far two numbers per image tell them apart anyway.

# %%
if X_scores is not ...:
    plt.figure(figsize=(5, 4))
    plt.scatter(*np.real(X_scores).T[:2], c=y_mnist, cmap="tab10", vmin=-0.5, vmax=9.5, s=6)
    plt.gca().set(xlabel="First score", ylabel="Second score")
    plt.colorbar(label="Digit")
    plt.show()

# %% [markdown] question="stress" reading="Stress vs. Number of Components"
# ## 4. What happens to distances
#
# Stress is the error in the distances between all pairs of rows, relative to the size of the *original*
# distances. Zero means that every distance survived. The function is given.
#
# Set `stresses` to a list with the stress of the digits' first `k` scores, for each `k` in `ks`.

# %%
ks = [2, 5, 10, 15, 20]


def stress(X_reduced, X):
    before = pdist(X)
    return np.linalg.norm(before - pdist(X_reduced)) / np.linalg.norm(before)


# %%
stresses = [stress(X_scores[:, :k], X_mnist) for k in ks]  # SOLUTION

# %% [markdown] question="figure" reading="Stress vs. Number of Components"
# ## 5. The stress curve
#
# Plot `stresses` against `ks`, label both axes, and keep the figure as `fig_stress`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.plot(ks, stresses, "o-")
ax.axhline(0.1, color="grey", linestyle="--")
ax.set(xlabel="Components kept", ylabel="Stress", xticks=ks, ylim=(0, None))
# END SOLUTION
fig_stress = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Stress vs. Number of Components"
# ## 6. How many are enough?
#
# A search for similar images needs a stress under 0.1. Set `k_enough` to the smallest value in `ks` that
# achieves it by your results, or to the largest if none does.

# %%
k_enough = next((k for k, value in zip(ks, stresses) if value < 0.1), ks[-1])  # SOLUTION

# %% [markdown] written="zero-stress"
# ## 7. Nothing lost
#
# How many components would bring the stress of the digits down to exactly zero, and why is that fewer than
# 64? Look at `X_mnist.std(axis=0)`. In two or three sentences, explain, and name something in a plant's
# sensor data that would lower the rank too.
