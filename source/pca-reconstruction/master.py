# %% [markdown]
# # Reconstruction and denoising with PCA
#
# PCA runs in both directions. From a few scores you can rebuild an approximate image, spectrum or set of
# sensor readings, and what gets left behind is often mostly noise. By the end you will be able to:
#
# - rebuild data from `k` components, and measure what was lost;
# - tell that reconstruction from the closest matrix of rank `k`;
# - choose `k` to remove noise, and make an image that nobody wrote.
#
# The data are the chapter's "MNIST", which is really scikit-learn's smaller set of 8 x 8 handwritten digits.
# Rows are samples. Use numpy or scikit-learn as you like. Your functions will also be tried on tables of
# other sizes, so let them use only their arguments.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits

X_mnist, y_mnist = load_digits(return_X_y=True)


def show_images(images):
    """Draw the rows side by side as 8 x 8 pictures."""
    plt.figure(figsize=(6, 1.5))
    plt.imshow(np.hstack(np.real(images).reshape(-1, 8, 8)), cmap="binary", vmin=0, vmax=16)
    plt.axis("off")
    plt.show()


# %% [markdown] question="reconstruction" reading="Reconstruction"
# ## 1. There and back
#
# Let $\bar{x}$ be the mean row of $X$, and let the columns of $V$ be its first $k$ principal axes. Scores
# measure how far a row lies *from the mean* along each axis, so the way there and the way back are
#
# $$Z = (X - \bar{x})\,V, \qquad \hat{X} = Z\,V^T + \bar{x}.$$
#
# Write `reconstruct(X, k)`, which finds the axes of `X` and returns $\hat{X}$. Then set `error_10` to the
# mean of $(\hat{X} - X)^2$, over all pixels of all the digits, for $k = 10$.


# %%
def reconstruct(X, k):
    # BEGIN SOLUTION
    mean = X.mean(axis=0)
    V = np.linalg.eigh(np.cov(X.T))[1][:, ::-1][:, :k]
    return (X - mean) @ V @ V.T + mean
    # END SOLUTION


error_10 = np.mean((reconstruct(X_mnist, 10) - X_mnist) ** 2)  # SOLUTION

# %% [markdown] question="low-rank" reading="Dimensionality Reduction as Low-Rank Approximation"
# ## 2. The closest matrix of rank k
#
# The Frobenius norm is the length of a matrix, taken as one long vector:
# $\|M\|_F = \sqrt{\sum_{i,j} M_{ij}^2}$. Of all matrices $A$ with rank at most $k$, the one with the
# smallest $\|X - A\|_F$ comes from the singular value decomposition $X = U \Sigma W^T$, by keeping the $k$
# largest singular values and setting the others to zero. Nothing is centred here. PCA is this same
# approximation, applied to $X - \bar{x}$.
#
# Write `frobenius(M)`, and `best_rank_k(X, k)`, which returns $A$. See `np.linalg.svd`.


# %%
def frobenius(M):
    # BEGIN SOLUTION
    return np.sqrt(np.sum(M**2))
    # END SOLUTION


def best_rank_k(X, k):
    # BEGIN SOLUTION
    U, sigma, Wt = np.linalg.svd(X, full_matrices=False)
    return U[:, :k] @ np.diag(sigma[:k]) @ Wt[:k]
    # END SOLUTION


# %% [markdown] question="average" reading="Reconstruction"
# ## 3. An eight that nobody wrote
#
# Any point among the scores can be sent back, whether or not an image ever landed on it. Fit 10 components
# to **all** the digits, average the scores of the eights, and send that point back. Set `average_eight` to
# its 64 pixels. Since the way back is linear, you can just as well average after going back.

# %%
average_eight = reconstruct(X_mnist, 10)[y_mnist == 8].mean(axis=0)  # SOLUTION

# %%
if average_eight is not ...:
    show_images(average_eight)

# %% [markdown] question="denoising" reading="Reconstruction"
# ## 4. Removing noise
#
# `X_noisy` is the digits as a poor camera would see them, with simulated noise in every pixel. For each `k`
# in `ks`, reconstruct `X_noisy` from its own first `k` components, and find the mean squared error per pixel
# against the **clean** images, `X_mnist`. Do not clip the pixels. Set `denoising_errors` to the list of
# those errors. `show_images` will let you see what each `k` does.

# %%
X_noisy = X_mnist + np.random.RandomState(0).normal(0, 4, X_mnist.shape)
ks = [2, 5, 10, 15, 20, 30, 40, 64]
show_images(X_noisy[:8])

# %%
denoising_errors = [np.mean((reconstruct(X_noisy, k) - X_mnist) ** 2) for k in ks]  # SOLUTION

# %% [markdown] question="figure" reading="Reconstruction"
# ## 5. Error against k
#
# Plot `denoising_errors` against `ks`, label both axes, and keep the figure as `fig_denoising`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.plot(ks, denoising_errors, "o-")
ax.set(xlabel="Components kept", ylabel="Squared error per pixel", ylim=(0, None))
# END SOLUTION
fig_denoising = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Reconstruction"
# ## 6. The best filter
#
# Set `best_k` to the value in `ks` that cleans the images best, by your results.

# %%
best_k = ks[np.argmin(denoising_errors)]  # SOLUTION

# %% [markdown] written="too-few-too-many"
# ## 7. Too few and too many
#
# In two or three sentences, explain what goes wrong with denoising when `k` is too small, and what goes
# wrong when it is too large.
