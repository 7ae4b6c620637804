# %% [markdown]
# # Choosing a method
#
# Before a map goes into a soft sensor or onto an operator's screen, four questions matter more than how it
# looks.
#
# | Property | Here it means |
# |---|---|
# | supervised | it cannot be fitted without labels |
# | linear | each coordinate is a weighted sum of the inputs, plus a constant |
# | projectable | the fitted model places new rows on its map, with no new fit |
# | invertible | the fitted model turns map positions back into inputs, at least roughly |
#
# You will answer all four **by experiment** for eight methods, and then pick a method for four jobs. What a
# library can do may differ from a textbook's table, the chapter's included. Go by what you find.
#
# The data are scikit-learn's chemical analyses of wines from three cultivars: 13 standardised measurements
# each. `X_train` and `y_train` hold 133 wines. The 45 in `X_new` arrive later.

# %%
import matplotlib.pyplot as plt
import numpy as np
import phate
import umap
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.manifold import MDS, TSNE, Isomap

wines, cultivar = load_wine(return_X_y=True)
later = np.arange(len(wines)) % 4 == 0
wines = (wines - wines[~later].mean(axis=0)) / wines[~later].std(axis=0)
X_train, y_train, X_new = wines[~later], cultivar[~later], wines[later]


def make_models(seed=0):
    """The eight methods by name, not yet fitted. Each makes a map with two coordinates."""
    return {
        "PCA": PCA(n_components=2),
        "LDA": LinearDiscriminantAnalysis(n_components=2),
        "kernel PCA": KernelPCA(2, kernel="rbf", gamma=0.05, alpha=0.1, fit_inverse_transform=True),
        "MDS": MDS(n_init=1, random_state=seed),
        "Isomap": Isomap(n_neighbors=10),
        "t-SNE": TSNE(random_state=seed),
        "UMAP": umap.UMAP(random_state=seed),
        "PHATE": phate.PHATE(random_state=seed, verbose=0),
    }


# %% [markdown] question="misfit" reading="Considerations"
# ## 1. A test for linearity
#
# If a map $Z$ is linear in $X$, then least squares can reproduce it exactly. Write `linear_misfit(X, Z)`. It
# fits $\hat Z = XW + b$ by least squares, with an intercept $b$, and returns the share of the map's variance
# that is left over, with sums over all rows and all columns of $Z$:
#
# $$\frac{\sum_{i,j} (Z_{ij} - \hat Z_{ij})^2}{\sum_{i,j} (Z_{ij} - \bar Z_j)^2}$$
#
# $\bar Z_j$ is the mean of column $j$. Your function will be tried on data that are not centred.


# %%
def linear_misfit(X, Z):
    # BEGIN SOLUTION
    design = np.column_stack([X, np.ones(len(X))])
    weights = np.linalg.lstsq(design, Z, rcond=None)[0]
    return np.sum((Z - design @ weights) ** 2) / np.sum((Z - Z.mean(axis=0)) ** 2)
    # END SOLUTION


# %% [markdown] question="fit" reading="Comparison: Manifold Learning vs. PCA"
# ## 2. Fit all eight
#
# Call `make_models()` once, and keep the models for the next question. Try to fit each to `X_train` **without
# labels**. Pass `y_train` only to a model that raises an error without it, and note which do. Some others
# would quietly use labels if they got them. Warnings from the libraries do no harm here.
#
# - Make `maps`, a dict from each name to its 133 x 2 map of `X_train`.
# - Make `misfits`, a dict from each name to the `linear_misfit` of that map.

# %%
# BEGIN SOLUTION NO PROMPT
models, fitted, needs_labels = make_models(), {}, []
for name, model in models.items():
    try:
        fitted[name] = model.fit_transform(X_train)
    except (TypeError, ValueError):
        fitted[name] = model.fit_transform(X_train, y_train)
        needs_labels.append(name)
# END SOLUTION
maps = fitted  # SOLUTION
misfits = {name: linear_misfit(X_train, Z) for name, Z in maps.items()}  # SOLUTION
misfits

# %% [markdown] question="new-rows" reading="Considerations"
# ## 3. There and back again
#
# Now the new wines arrive. Try `transform` and `inverse_transform` on each fitted model, and fit nothing
# again.
#
# - Make `new_maps`, a dict from name to the 45 x 2 positions of `X_new`, for just the models that can place
#   them.
# - Make `rebuilt`, a dict from name to the 45 x 13 measurements recovered from those positions, for just the
#   models that can do that too.

# %%
# BEGIN SOLUTION NO PROMPT
can_place = [name for name, model in models.items() if hasattr(model, "transform")]
can_return = [name for name in can_place if hasattr(models[name], "inverse_transform")]
# END SOLUTION
new_maps = {name: models[name].transform(X_new) for name in can_place}  # SOLUTION
rebuilt = {name: models[name].inverse_transform(new_maps[name]) for name in can_return}  # SOLUTION

# %% [markdown] question="figure" reading="Considerations"
# ## 4. How far from linear?
#
# Make `fig_misfit`, a bar chart of your eight `misfits`, with each bar named and both axes labelled.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(6, 3.5))
ax.bar_label(ax.barh(list(misfits), list(misfits.values())), fmt="%.3f", padding=3)
ax.set(xlabel="Share of the map's variance that no linear fit explains", ylabel="Method")
ax.margins(x=0.15)
# END SOLUTION
fig_misfit = fig  # SOLUTION

# %% [markdown] question="table" reading="Comparison: Manifold Learning vs. PCA"
# ## 5. Your comparison table
#
# Make `table`, a dict from each of `"supervised"`, `"linear"`, `"projectable"` and `"invertible"` to the list
# of the names that have that property, as defined at the top. A misfit under $10^{-6}$ is only rounding.

# %%
# BEGIN SOLUTION NO PROMPT
findings = {
    "supervised": needs_labels,
    "linear": [name for name in misfits if misfits[name] < 1e-6],
    "projectable": list(new_maps),
    "invertible": list(rebuilt),
}
# END SOLUTION
table = findings  # SOLUTION
table

# %% [markdown] question="jobs" reading="Comparison: Manifold Learning vs. PCA"
# ## 6. Four jobs
#
# Set each name to the one method, of the eight, that suits the job best.
#
# - `for_monitoring`: a column's 40 sensors, with no labels. Each new reading must be compressed and rebuilt,
#   and the safety review wants every score to be a fixed weighted sum of the sensors.
# - `for_suppliers`: resin lots, each labelled with one of four suppliers. You want the weighted sums of the
#   assays that best tell the suppliers apart, to apply to future lots.
# - `for_archive`: a million unlabelled spectra in curved clusters, far too many for a table of all pairs. New
#   spectra must be placed on the map, and a point picked on the map turned back into a rough spectrum.
# - `for_pathways`: noisy compositions from a reaction network. You want one picture of how its continuous
#   pathways branch.

# %%
for_monitoring = "PCA"  # SOLUTION
for_suppliers = "LDA"  # SOLUTION
for_archive = "UMAP"  # SOLUTION
for_pathways = "PHATE"  # SOLUTION

# %% [markdown] written="new-states"
# ## 7. Trust, but how far?
#
# Your table differs from the chapter's for one method. In three or four sentences: which, and how could a
# method that learns no formula still place a new row? If a plant moved into a state unlike any in the
# training data, why might such a map hide that, and what would you monitor to catch it?
