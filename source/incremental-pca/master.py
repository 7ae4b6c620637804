# %% [markdown]
# # PCA on a stream
#
# Ten years of readings from a plant's historian will not fit in a laptop's memory, and tomorrow there will
# be more. The way out is to read one batch of rows at a time, update a small summary, and let the batch go.
# By the end you will be able to:
#
# - keep an exact mean and covariance while seeing each row only once;
# - fit scikit-learn's `IncrementalPCA` to a stream;
# - measure how close its variance and its subspace come to those of full PCA.
#
# The stream is played by the chapter's "MNIST", which is really scikit-learn's smaller set of 8 x 8
# handwritten digits. Rows are samples. Your functions will also be tried on other streams, so let them use
# only their arguments.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA, IncrementalPCA

X_mnist = load_digits().data

# %% [markdown] question="batches" reading="Incremental PCA"
# ## 1. Batches
#
# Write `make_batches(X, size)`. It returns a **list** of arrays: the first `size` rows, the next `size`
# rows, and so on. The last batch holds whatever is left, however short. No batch is empty.


# %%
def make_batches(X, size):
    # BEGIN SOLUTION
    return [X[start : start + size] for start in range(0, len(X), size)]
    # END SOLUTION


# %% [markdown] question="summary" reading="Incremental PCA"
# ## 2. A running summary
#
# Three things sum up the rows seen so far: their count $n$, their mean $\mu$, and their *scatter matrix*
# $S = \sum_i (x_i - \mu)(x_i - \mu)^T$, which is $n - 1$ times their covariance. A batch arrives with $m$
# rows, mean $\mu_b$, and scatter $S_b$ about that mean. With $\delta = \mu_b - \mu$,
#
# $$\mu_{new} = \mu + \frac{m}{n + m}\,\delta, \qquad
# S_{new} = S + S_b + \frac{n\,m}{n + m}\,\delta\,\delta^T.$$
#
# Write `update_mean(count, mean, batch)`, which returns $\mu_{new}$, and
# `update_scatter(count, mean, scatter, batch)`, which returns $S_{new}$. In both, `count`, `mean` and
# `scatter` describe the rows **before** the batch, and are all zeros at the start. A batch may be a single
# row. Your functions will be handed one batch at a time, so there is no going back to earlier rows.


# %%
def update_mean(count, mean, batch):
    # BEGIN SOLUTION
    return (count * mean + batch.sum(axis=0)) / (count + len(batch))
    # END SOLUTION


def update_scatter(count, mean, scatter, batch):
    # BEGIN SOLUTION
    deviations = batch - batch.mean(axis=0)
    delta = batch.mean(axis=0) - mean
    weight = count * len(batch) / (count + len(batch))
    return scatter + deviations.T @ deviations + weight * np.outer(delta, delta)
    # END SOLUTION


# %% [markdown] question="stream" reading="Incremental PCA"
# ## 3. Incremental PCA
#
# That summary is exact, but for a spectrum with 50,000 wavelengths the scatter matrix alone takes 20 GB.
# `IncrementalPCA` remembers only the leading `k` axes and their variances, and drops the rest after
# every batch.
#
# Write `fit_stream(batches, k)`. It makes one `IncrementalPCA` with `k` components, and gives each batch in
# the list to its `partial_fit`, once and in order. Every batch has at least `k` rows. Return two things: the
# model's `components_` (one axis per **row**), and the total of its `explained_variance_ratio_`.


# %%
def fit_stream(batches, k):
    # BEGIN SOLUTION
    model = IncrementalPCA(n_components=k)
    for batch in batches:
        model.partial_fit(batch)
    return model.components_, model.explained_variance_ratio_.sum()
    # END SOLUTION


# %% [markdown] question="comparison" reading="Incremental PCA"
# ## 4. Against full PCA
#
# Fit 20 components to the digits twice: as a stream in batches of 200, and all at once with `PCA`. Set
# `variance_stream` and `variance_full` to the fraction of the variance that each reports, unrounded.
#
# Equal variance need not mean equal directions. Take an axis $v$ of full PCA, and the streamed axes
# $w_1, \dots, w_{20}$. The share of $v$ that lies in the streamed subspace is
#
# $$\sum_{j=1}^{20} (v \cdot w_j)^2,$$
#
# which is 1 if the stream kept that direction and 0 if it lost it. Set `shares` to the share of each of the
# 20 axes of full PCA, in order.

# %%
# BEGIN SOLUTION NO PROMPT
streamed_axes, streamed_total = fit_stream(make_batches(X_mnist, 200), 20)
full = PCA(n_components=20).fit(X_mnist)
# END SOLUTION
variance_stream = streamed_total  # SOLUTION
variance_full = full.explained_variance_ratio_.sum()  # SOLUTION
shares = np.sum((full.components_ @ streamed_axes.T) ** 2, axis=1)  # SOLUTION

# %% [markdown] question="figure" reading="Incremental PCA"
# ## 5. Which axes survive?
#
# Plot `shares` against the number of the axis, from 1 to 20. Label both axes of the plot, and keep the
# figure as `fig_shares`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.plot(range(1, 21), shares, "o-")
ax.set(xlabel="Axis of full PCA", ylabel="Share in the streamed subspace")
ax.set(xticks=[1, 5, 10, 15, 20], ylim=(0, 1.05))
# END SOLUTION
fig_shares = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Incremental PCA"
# ## 6. How many can you trust?
#
# Set `axes_recovered` to the number of axes with a share of at least 0.9, by your results.

# %%
axes_recovered = np.sum(shares >= 0.9)  # SOLUTION

# %% [markdown] written="lost-axes"
# ## 7. What the stream loses
#
# In two or three sentences: why can the two fits retain almost the same variance and still disagree on some
# axes? What would you change if you needed all 20 axes from a single pass?
