# %% [markdown]
# # Scree plots: how many components are enough?
#
# The temperatures, flows and pressures of a distillation train do not move independently. Raise the feed,
# and a dozen sensors answer together. Principal component analysis (PCA) finds how many separate movements
# hide behind them, which is how many an operator or a model must really watch.
#
# By the end you will be able to
#
# - count the components that keep a given share of the variance;
# - see how gaps and units change that count;
# - draw a scree plot, and compare two data sets with it.
#
# There are two data sets. `X_mnist` holds 1,797 handwritten digits, one per row. As in the chapter, "MNIST"
# means scikit-learn's small 8 x 8 digits, so there are 64 columns. `process` is a DataFrame of hourly
# readings from 40 sensors on a distillation train, with NaN where a reading is missing. The cell that loads
# them prints where those readings come from.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

X_mnist = load_digits().data
process = pd.read_csv("data/process.csv")

print(Path("data/origin.txt").read_text(encoding="utf-8"))
print(f"{len(process)} rows, of which {process.isna().any(axis=1).sum()} have a gap. Some of the sensors:")
process.agg(["mean", "std"]).T.iloc[::4].round(2)

# %% [markdown] question="components_needed" reading="Scree Plot"
# ## 1. Counting components
#
# PCA centres the columns, then finds perpendicular directions in order of the variance along them. Those
# variances, $\lambda_1 \ge \lambda_2 \ge \dots$, are the eigenvalues of the covariance matrix. The first
# $k$ components keep the share
#
# $$R(k) = \frac{\lambda_1 + \dots + \lambda_k}{\lambda_1 + \dots + \lambda_n}$$
#
# Write `components_needed(X, threshold)`, which returns the smallest $k$ with $R(k) \ge$ `threshold`. `X`
# is a 2-D numpy array with one sample per row and no gaps, and `threshold` is a fraction such as 0.9. The
# function must not rescale the columns: that is the caller's decision. Use numpy or scikit-learn, as you
# like. It will be graded on data and thresholds that you have not seen.


# %%
def components_needed(X, threshold):
    # BEGIN SOLUTION
    retained = np.cumsum(PCA().fit(X).explained_variance_ratio_)
    return int(np.argmax(retained >= threshold)) + 1
    # END SOLUTION


# %% [markdown] question="digits" reading="Scree Plot"
# ## 2. The digits
#
# Set `k_digits` to the number of components that keep 90% of the variance of `X_mnist`. All its pixels
# share one unit, so leave them unscaled.

# %%
k_digits = components_needed(X_mnist, 0.9)  # SOLUTION
k_digits

# %% [markdown] question="process" reading="Scree Plot"
# ## 3. The process, as logged
#
# PCA cannot take a gap, and a missing temperature is not a temperature of zero. Keep only the rows of
# `process` in which all 40 readings are present. Set `k_process` to the number of components that keep 90%
# of their variance, in the units in which they were logged.

# %%
# BEGIN SOLUTION
X_process = process.dropna().to_numpy()
# END SOLUTION
k_process = components_needed(X_process, 0.9)  # SOLUTION
k_process

# %% [markdown] question="scaled" reading="The Covariance Matrix"
# ## 4. The process, standardised
#
# Look again at the standard deviations in the table above: they are in different units, and far apart.
# **Standardise** the complete rows, so that each column has mean 0 and standard deviation 1. Set
# `k_process_scaled` to the number of components that now keep 90%.

# %%
# BEGIN SOLUTION
X_scaled = StandardScaler().fit_transform(X_process)
# END SOLUTION
k_process_scaled = components_needed(X_scaled, 0.9)  # SOLUTION
k_process_scaled

# %% [markdown] question="figure" reading="Scree Plot"
# ## 5. The scree plot
#
# Plot the cumulative share $R(k)$ against $k$, as a fraction or a percentage. To keep a figure, start with
# `fig, ax = plt.subplots()`, and assign `fig` to `fig_scree` at the end.
#
# - Draw one curve for the digits and at least one for the process data. The plot says most with both the
#   unscaled and the standardised process data on it, and a line at 90%.
# - The horizontal axis is a count: the share of the first component belongs at $k = 1$. You may stop before
#   the last one.
# - Label both axes, and name the curves with a legend, or give each its own titled panel.

# %%
# BEGIN SOLUTION
fig, ax = plt.subplots(figsize=(6, 3.8))
for name, data, style in [
    ("Process, as logged", X_process, ":"),
    ("Process, standardised", X_scaled, "--"),
    ("Digits", X_mnist, "-"),
]:
    shares = np.cumsum(PCA().fit(data).explained_variance_ratio_)
    ax.plot(np.arange(1, len(shares) + 1), shares, style, label=name)
ax.axhline(0.9, color="grey", linewidth=0.8, label="90%")
ax.set(xlabel="Number of components", ylabel="Share of variance kept", ylim=(0, 1.03))
ax.legend()
# END SOLUTION
fig_scree = fig  # SOLUTION

# %% [markdown] question="more_compressible" reading="Scree Plot"
# ## 6. Which compresses further?
#
# Compare the digits with the standardised process data, at 90%. Set `more_compressible` to `"digits"` or
# `"process"`.

# %%
more_compressible = "process" if k_process_scaled < k_digits else "digits"  # SOLUTION

# %% [markdown] written="units"
# ## 7. Which count would you report?
#
# A colleague sees `k_process` and concludes that the plant has only that many independent movements. In two
# or three sentences, explain why standardising changes the count, and which count better describes the
# plant.
