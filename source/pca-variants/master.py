# %% [markdown]
# # Supervised variants of PCA: LDA and PLS
#
# PCA looks for the directions in which the inputs vary most. Those need not be the ones that tell product
# grades apart, or that predict an impurity. Two variants look at the target while they choose directions:
# linear discriminant analysis (LDA) for classes, and partial least squares (PLS) for a number.
# By the end you will be able to:
#
# - find LDA's directions from two scatter matrices, and say how many there can be;
# - build a soft sensor with PLS and with principal component regression, and compare them fairly.
#
# Rows are samples. Your functions will also be tried on other data, so let them use only their arguments.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy.linalg
from sklearn.cross_decomposition import PLSRegression
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# %% [markdown] question="scatter" reading="Supervised Dimensionality Reduction: LDA"
# ## 1. Scatter within and between classes
#
# Class $c$ has $n_c$ rows with mean $\mu_c$, and $\mu$ is the mean of all the rows. Then
#
# $$S_W = \sum_c \sum_{i \in c} (x_i - \mu_c)(x_i - \mu_c)^T, \qquad
# S_B = \sum_c n_c\,(\mu_c - \mu)(\mu_c - \mu)^T.$$
#
# $S_W$ measures the spread within the classes, and $S_B$ the spread between their centres. Write
# `scatter_matrices(X, y)`, which returns `within, between`. The labels `y` can be any whole numbers, and the
# classes can differ in size.


# %%
def scatter_matrices(X, y):
    # BEGIN SOLUTION
    centres = np.zeros(X.shape)
    for label in np.unique(y):
        centres[y == label] = X[y == label].mean(axis=0)
    inside, apart = X - centres, centres - X.mean(axis=0)
    return inside.T @ inside, apart.T @ apart
    # END SOLUTION


# %% [markdown] question="discriminants" reading="Supervised Dimensionality Reduction: LDA"
# ## 2. Discriminant directions
#
# A good direction $w$ has a large ratio $w^T S_B\,w \,/\, w^T S_W\,w$. The best are the eigenvectors of
# $S_W^{-1} S_B$ with the largest eigenvalues. That matrix is not symmetric, so either use `np.linalg.eig`,
# or see what the second argument of `scipy.linalg.eigh` does.
#
# - Write `lda_axes(within, between, k)`, which returns the best `k` directions as **columns**, best first.
#   Their signs and lengths do not matter.
# - Only as many eigenvalues as the rank of $S_B$ can be above zero. Write
#   `max_directions(n_classes, n_features)`, which returns the most useful directions that LDA can find.
#   It should hold for many classes with few features too.


# %%
def lda_axes(within, between, k):
    # BEGIN SOLUTION
    return scipy.linalg.eigh(between, within)[1][:, ::-1][:, :k]
    # END SOLUTION


def max_directions(n_classes, n_features):
    # BEGIN SOLUTION
    return min(n_classes - 1, n_features)
    # END SOLUTION


# %% [markdown]
# Once both steps work, this cell tries them on 13 chemical measurements of wines from three cultivars.

# %%
X_wine, y_wine = load_wine(return_X_y=True)
wine_scatter = scatter_matrices(X_wine, y_wine)
wine_axes = lda_axes(*wine_scatter, 2) if isinstance(wine_scatter, tuple) else None
if isinstance(wine_axes, np.ndarray):
    plt.figure(figsize=(4.5, 3.5))
    plt.scatter(*np.real(X_wine @ wine_axes).T[:2], c=y_wine, s=12)
    plt.gca().set(xlabel="First discriminant", ylabel="Second discriminant", title="Wines by cultivar")
    plt.show()

# %% [markdown] question="regression" reading="Other PCA Variants"
# ## 3. Two soft sensors
#
# A *soft sensor* estimates a slow laboratory measurement from readings that arrive all the time. With many
# correlated inputs, it helps to regress on a few scores. Principal component regression (PCR) takes its
# scores from PCA. PLS picks each direction for the covariance of its scores with the target.
#
# Write two functions that each return one prediction per row of `X_test`. Both standardise the inputs with
# the means and standard deviations of the **training** rows, and learn nothing from the test rows.
#
# - `pcr_predict(X_train, y_train, X_test, k)`: PCA with `k` components, then least squares with an intercept.
# - `pls_predict(X_train, y_train, X_test, k)`: `PLSRegression` with `k` components. By default it does the
#   standardising for you.


# %%
def pcr_predict(X_train, y_train, X_test, k):
    # BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), PCA(n_components=k), LinearRegression())
    return model.fit(X_train, y_train).predict(X_test)
    # END SOLUTION


def pls_predict(X_train, y_train, X_test, k):
    # BEGIN SOLUTION
    return PLSRegression(n_components=k).fit(X_train, y_train).predict(X_test)
    # END SOLUTION


# %% [markdown] question="process" reading="Other PCA Variants"
# ## 4. Predicting an impurity
#
# Each row holds 40 readings from a distillation train, and the impurity of its product. We keep the
# complete rows, train on the first three quarters, and test on the rest, as a soft sensor must predict the
# future from the past.
#
# Set `r2_pcr` and `r2_pls` to lists with each method's $R^2$ on the **test** rows, for each `k` in `ks`.
# Use `r2_score`. A negative value means that the model does worse than a constant could.

# %%
print(Path("data/origin.txt").read_text(encoding="utf-8"))
table = pd.read_csv("data/process.csv").dropna().to_numpy()
split = len(table) * 3 // 4
X_train, y_train = table[:split, :-1], table[:split, -1]
X_test, y_test = table[split:, :-1], table[split:, -1]
ks = [1, 2, 3, 4, 6, 8, 10, 12]

# %%
r2_pcr = [r2_score(y_test, pcr_predict(X_train, y_train, X_test, k)) for k in ks]  # SOLUTION
r2_pls = [r2_score(y_test, pls_predict(X_train, y_train, X_test, k)) for k in ks]  # SOLUTION

# %% [markdown] question="figure" reading="Other PCA Variants"
# ## 5. Side by side
#
# Plot both lists against `ks`, with labelled axes and a legend. Keep the figure as `fig_r2`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(5, 3.5))
ax.plot(ks, r2_pcr, "o-", label="PCR")
ax.plot(ks, r2_pls, "s-", label="PLS")
ax.set(xlabel="Components", ylabel="R² on the test rows")
ax.legend()
# END SOLUTION
fig_r2 = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Other PCA Variants"
# ## 6. The leaner model
#
# Call a model good if its $R^2$ is within 0.05 of the highest in your two lists. Which method gives a good
# model with fewer components? Set `leaner_method` to `"pcr"`, `"pls"` or `"tie"`.

# %%
# BEGIN SOLUTION NO PROMPT
good = max(*r2_pcr, *r2_pls) - 0.05
pcr_needs, pls_needs = (np.argmax(np.append(r2, 1) >= good) for r2 in (r2_pcr, r2_pls))
# END SOLUTION
leaner_method = "tie" if pcr_needs == pls_needs else "pls" if pls_needs < pcr_needs else "pcr"  # SOLUTION

# %% [markdown] written="variance-and-relevance"
# ## 7. Variance and relevance
#
# In two or three sentences, explain why PCR can need more components than PLS for the same accuracy. Why
# would fitting PLS to all the rows before splitting be a worse mistake than doing so with PCA?
