# %% [markdown]
# # Kernel PCA: choosing gamma
#
# Good and bad batches seldom lie on either side of a straight line: an operating window bends, since a
# higher temperature can make up for a shorter residence time only so far. PCA just turns the axes, so it
# cannot straighten such a boundary. Kernel PCA can, if its one setting suits the data.
#
# By the end you will be able to
#
# - run kernel PCA over a wide range of the kernel's width;
# - recognise, in a picture and in a score, a kernel that is too wide or too narrow.
#
# Kernel PCA works from the similarity of each pair of points. With the radial basis function (RBF) kernel
# that is
#
# $$K_{ij} = \exp\left(-\gamma \lVert \mathbf{x}_i - \mathbf{x}_j \rVert^2\right)$$
#
# so two points count as alike when they are closer than about $1/\sqrt{\gamma}$. The data are the chapter's
# two moons: 100 points in `X_m`, with their classes in `y_m`. As you look at them, compare that reach with
# the gap between the moons, and with the gap between neighbours on one moon.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import make_moons
from sklearn.decomposition import KernelPCA
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

X_m, y_m = make_moons(n_samples=100, random_state=0, noise=0.04)

_, picture = plt.subplots(figsize=(4.5, 3))
picture.scatter(*X_m.T, c=y_m, cmap="coolwarm", s=18)
picture.set(xlabel="Feature 1", ylabel="Feature 2", aspect="equal")
plt.show()

# %% [markdown]
# To put a number on how well an embedding parts the moons, `linear_accuracy` fits a straight boundary to
# it, and returns the share of points on the right side. Guessing would score about 0.5. The moons as they
# stand set the score to beat.


# %%
def linear_accuracy(embedding):
    scaled = StandardScaler().fit_transform(embedding)
    return LogisticRegression().fit(scaled, y_m).score(scaled, y_m)


linear_accuracy(X_m)

# %% [markdown] question="sweep" reading="Kernel PCA"
# ## 1. Sweep gamma
#
# Choose at least five values of $\gamma$ (and at most 60). The smallest must be 0.5 or less, the largest
# 200 or more, and no value may be more than ten times the next smaller one.
#
# For each, reduce `X_m`, as it is, to two components with `KernelPCA` and the RBF kernel. Collect the
# results in `kpca_embeddings`, a dict from each $\gamma$ to its 100 x 2 array, with the rows in the order
# of `X_m`.

# %%
# BEGIN SOLUTION
embeddings = {}
for gamma in (0.1, 1, 10, 100, 1000):
    embeddings[gamma] = KernelPCA(n_components=2, kernel="rbf", gamma=gamma).fit_transform(X_m)
# END SOLUTION
kpca_embeddings = embeddings  # SOLUTION

# %% [markdown] question="figure" reading="Kernel PCA"
# ## 2. Look at them
#
# Make one figure, `fig_gamma`, with a scatter plot for each of your embeddings: first component across and
# second up, coloured by class. Put each panel's value of $\gamma$ in its title. Axis labels will help your
# reader too. To keep a figure, start with `fig, axes = plt.subplots(rows, columns)`, and assign `fig` to
# `fig_gamma` at the end.

# %%
# BEGIN SOLUTION
fig, axes = plt.subplots(1, len(kpca_embeddings), figsize=(12, 2.6))
for ax, (gamma, Z) in zip(axes, kpca_embeddings.items()):
    ax.scatter(Z[:, 0], Z[:, 1], c=y_m, cmap="coolwarm", s=14)
    ax.set(title=f"γ = {gamma:g}", xlabel="Component 1", xticks=[0], yticks=[0])
axes[0].set_ylabel("Component 2")
# END SOLUTION
fig_gamma = fig  # SOLUTION

# %% [markdown] question="best" reading="Kernel PCA"
# ## 3. The best gamma
#
# Score each embedding with `linear_accuracy`, and set `best_gamma` to the key of the one that separates the
# classes best. Any key within 0.03 of your best score will do.

# %%
# BEGIN SOLUTION
scores = {gamma: linear_accuracy(Z) for gamma, Z in kpca_embeddings.items()}
print(scores)
# END SOLUTION
best_gamma = max(scores, key=scores.get)  # SOLUTION

# %% [markdown] question="overfit" reading="Kernel PCA"
# ## 4. Too narrow a kernel
#
# A kernel **overfits** when it describes single points in place of the shape that they make together. Set
# `overfit_gamma` to one of your keys at which this has happened: one that is larger than the best, and
# scores under 0.75.

# %%
overfit_gamma = min(g for g in scores if g > best_gamma and scores[g] < 0.75)  # SOLUTION

# %% [markdown] written="both_ends"
# ## 5. Why both ends fail
#
# In three or four sentences, describe your embeddings at the smallest and at the largest $\gamma$. Explain
# each by what the similarities $K_{ij}$ look like there.
