# %% [markdown]
# # Robust PCA
#
# A cosmic ray that strikes a Raman detector leaves one reading far too high. PCA minimises *squared* error,
# so a few such spikes can pull its axes away from the chemistry. Robust PCA splits a table $M$ into two
# parts, $M = L + S$: a low-rank part $L$ for the signal, and a sparse part $S$, mostly zeros, for the spikes.
# By the end you will be able to:
#
# - make a matrix sparse by shrinking its entries, and low in rank by shrinking its singular values;
# - combine the two into robust PCA, and find out how many spikes it can stand.
#
# The spectra here are simulated: 60 mixtures of three species, at 40 wavelengths. Their signals add, so the
# table `clean` has rank 3. `spiked[p]` is a copy with a little noise, and spikes on about `p` percent of its
# readings. Your functions will also be tried on other matrices, so let them use only their arguments.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.decomposition import PCA

percentages = [2, 5, 10, 20, 30, 40]
clean = np.loadtxt("data/clean.csv", delimiter=",")
spiked = {p: np.loadtxt(f"data/spiked-{p}.csv", delimiter=",") for p in percentages}

plt.figure(figsize=(6, 3))
plt.plot(spiked[5][:6].T)
plt.gca().set(xlabel="Wavelength number", ylabel="Intensity", title="Six simulated spectra, 5% spiked")
plt.show()

# %% [markdown] question="shrinking" reading="Other PCA Variants"
# ## 1. Two ways to shrink
#
# *Soft thresholding* moves a number towards zero by $\tau$, and stops when it gets there:
#
# $$\operatorname{shrink}(x, \tau) = \operatorname{sign}(x)\,\max(|x| - \tau,\ 0).$$
#
# - Write `shrink(M, tau)`, which does this to every entry of an array. Small entries vanish, so the result
#   is sparse.
# - Write `shrink_rank(M, tau)`. It takes the singular value decomposition $M = U \Sigma V^T$, shrinks the
#   singular values by `tau`, and multiplies the three back together. Small singular values vanish, so the
#   rank falls. Do not centre `M`. See `np.linalg.svd` and its option `full_matrices`.


# %%
def shrink(M, tau):
    # BEGIN SOLUTION
    return np.sign(M) * np.maximum(np.abs(M) - tau, 0)
    # END SOLUTION


def shrink_rank(M, tau):
    # BEGIN SOLUTION
    U, sigma, Vt = np.linalg.svd(M, full_matrices=False)
    return U @ np.diag(shrink(sigma, tau)) @ Vt
    # END SOLUTION


# %% [markdown] question="pursuit" reading="Other PCA Variants"
# ## 2. Taking turns
#
# *Principal component pursuit* (Candès, Li, Ma and Wright, 2011) improves $L$ and $S$ in turn. A third
# matrix, $Y$, adds up whatever the two have failed to explain, and pushes them to explain it. One round is
# these three updates, each using the newest values:
#
# 1. $L$ becomes `shrink_rank` of $M - S + Y/\mu$, with threshold $1/\mu$.
# 2. $S$ becomes `shrink` of $M - L + Y/\mu$, with threshold $\lambda/\mu$.
# 3. $Y$ grows by $\mu\,(M - L - S)$.
#
# Write `pursuit_step(M, S, Y, lam, mu)`, which does one round and returns `L, S, Y`.


# %%
def pursuit_step(M, S, Y, lam, mu):
    # BEGIN SOLUTION
    L = shrink_rank(M - S + Y / mu, 1 / mu)
    S = shrink(M - L + Y / mu, lam / mu)
    return L, S, Y + mu * (M - L - S)
    # END SOLUTION


# %% [markdown] question="errors" reading="Other PCA Variants"
# ## 3. Against ordinary PCA
#
# `robust_pca` below repeats your step with the usual settings. It is never told the rank.
#
# For each `p` in `percentages`, estimate the clean spectra from `spiked[p]` in two ways: by reconstructing
# it from its first 3 ordinary principal components, mean included, and as the `L` of `robust_pca`. Set
# `errors_pca` and `errors_robust` to lists of the relative errors, as fractions:
#
# $$\frac{\|\text{estimate} - \text{clean}\|_F}{\|\text{clean}\|_F}.$$
#
# `np.linalg.norm` of a matrix gives this Frobenius norm.


# %%
def robust_pca(M):
    """The low-rank part and the sparse part of M."""
    lam = 1 / np.sqrt(max(M.shape))
    mu = 1 / (4 * np.abs(M).mean())
    S, Y = np.zeros(M.shape), np.zeros(M.shape)
    for _ in range(40):
        L, S, Y = pursuit_step(M, S, Y, lam, mu)
    return L, S


# %%
# BEGIN SOLUTION NO PROMPT
def ordinary_estimate(M):
    model = PCA(n_components=3)
    return model.inverse_transform(model.fit_transform(M))


def relative_error(estimate):
    return np.linalg.norm(estimate - clean) / np.linalg.norm(clean)


# END SOLUTION
errors_pca = [relative_error(ordinary_estimate(spiked[p])) for p in percentages]  # SOLUTION
errors_robust = [relative_error(robust_pca(spiked[p])[0]) for p in percentages]  # SOLUTION

# %% [markdown] question="figure" reading="Other PCA Variants"
# ## 4. Error against spikes
#
# Plot both lists against `percentages`, with labelled axes and a legend. A logarithmic vertical axis helps.
# Keep the figure as `fig_errors`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.semilogy(percentages, errors_pca, "o-", label="Ordinary PCA")
ax.semilogy(percentages, errors_robust, "s-", label="Robust PCA")
ax.set(xlabel="Readings spiked (%)", ylabel="Relative error")
ax.legend()
# END SOLUTION
fig_errors = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Other PCA Variants"
# ## 5. How much can it stand?
#
# Set `most_spikes` to the largest value in `percentages` at which your robust error is under 0.02, or to 0
# if there is none.

# %%
most_spikes = max((p for p, error in zip(percentages, errors_robust) if error < 0.02), default=0)  # SOLUTION

# %% [markdown] written="limits"
# ## 6. What it cannot remove
#
# In two or three sentences, explain why robust PCA fails once spikes are common. Would it move a sloping
# baseline, present in every spectrum, into `S`? Say why.
