# %% [markdown]
# # Maps made from distances
#
# PCA can only cast a flat shadow of the data. Yet a process with two degrees of freedom and nonlinear
# balances traces a *curved* surface through the space of its measurements, and a shadow folds such a surface
# onto itself. The methods here start from the distances between points, and look for a map that honours them.
#
# You will
#
# - fit multidimensional scaling (MDS) to distances, and then to nothing but their order;
# - measure distance along a surface in place of straight through space;
# - unroll a sheet in four ways, and find what each one keeps.

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import pdist, squareform
from scipy.stats import spearmanr
from sklearn.datasets import load_digits
from sklearn.linear_model import LinearRegression
from sklearn.manifold import MDS, Isomap, LocallyLinearEmbedding, SpectralEmbedding, smacof
from sklearn.neighbors import kneighbors_graph

X_mnist, y_mnist = load_digits(return_X_y=True)


def stress(X_reduced, X):
    """0 when every distance between rows of X is the same in X_reduced."""
    return np.linalg.norm(pdist(X) - pdist(X_reduced)) / np.linalg.norm(pdist(X))


# %% [markdown] question="metric" reading="Multi-Dimensional Scaling (MDS)"
# ## 1. Metric MDS
#
# Metric MDS moves the points of a map, step by step, until the stress stops falling. `X_mnist` holds what the
# chapter calls MNIST: scikit-learn's 1797 digits of 8 x 8 pixels. Their first two principal components have
# a stress of 0.54. How much better can a flat map be?
#
# - Set `X_mds` to a two-dimensional metric MDS map of all of `X_mnist`, unscaled. Use `MDS` with `n_init=1`,
#   `max_iter=100` and `random_state=0`. It takes a few seconds, and may warn that a default is going to
#   change.
# - Set `stress_mds` to the stress of that map, by the function above.

# %%
X_mds = MDS(n_components=2, n_init=1, max_iter=100, random_state=0).fit_transform(X_mnist)  # SOLUTION
stress_mds = stress(X_mds, X_mnist)  # SOLUTION
stress_mds

# %% [markdown] question="non-metric" reading="Multi-Dimensional Scaling (MDS)"
# ## 2. Non-metric MDS
#
# An odour panel sniffs 30 solvent blends in pairs, and scores each pair for how different the two smell.
# A higher score does mean "more different", but 10 need not be twice as different as 5. *Non-metric* MDS
# trusts only the order: a pair with a higher score should lie farther apart on the map.
#
# Write `map_from_ranks(D)`. It takes a symmetric $n \times n$ table of such scores, and returns an
# $n \times 2$ map made by non-metric MDS. `smacof`, the routine inside `MDS`, takes such a table as it is:
# read about its arguments `metric`, `init` and `n_init`. A random start can get badly stuck, above all in
# older versions of scikit-learn. So make a metric map first, as the best of four starts, and begin from that.
# Pass `eps=1e-6` too, or older versions stop too soon.
#
# Your function will be tried on other panels' tables. On those, as on the simulated `panel` below, the
# `rank_agreement` should be above 0.99.


# %%
def map_from_ranks(D):
    # BEGIN SOLUTION
    start, _ = smacof(D, n_init=4, random_state=0)
    positions, _ = smacof(D, metric=False, init=start, n_init=1, eps=1e-6)
    return positions
    # END SOLUTION


# %%
def rank_agreement(positions, D):
    """1 when the map puts all pairs in the same order as the table does."""
    return spearmanr(pdist(positions), squareform(D, checks=False))[0]


panel = np.loadtxt("data/panel.csv", delimiter=",")
blends = map_from_ranks(panel)
if blends is not None and blends is not ...:
    print(f"Rank agreement: {rank_agreement(blends, panel):.3f}")

# %% [markdown]
# ## A rolled sheet
#
# Picture 700 marks on the membrane of a spiral-wound module. `X_roll` holds their simulated positions in
# space. `flat` holds where they would be with the sheet laid out on a table, which no method is told, and
# `band` cuts the sheet's length into six stripes for colouring.

# %%
sheet = np.loadtxt("data/sheet.csv", delimiter=",", skiprows=1)
X_roll, flat, band = sheet[:, :3], sheet[:, 3:5], sheet[:, 5].astype(int)

_, (end_on, laid_out) = plt.subplots(1, 2, figsize=(9, 2.8), width_ratios=[1, 3])
end_on.scatter(X_roll[:, 0], X_roll[:, 2], c=band, s=6)
end_on.set(title="The roll, end on", aspect="equal")
laid_out.scatter(flat[:, 0], flat[:, 1], c=band, s=6)
laid_out.set(title="The sheet, laid out", aspect="equal")
plt.show()

# %% [markdown] question="geodesic" reading="Manifold Learning"
# ## 3. Distance along the sheet
#
# Marks on neighbouring turns are close in space, and far apart for anything that must stay on the sheet.
# Short hops can be trusted, though, and a long *geodesic* distance is a sum of short hops.
#
# Write `geodesic_distances(X, n_neighbors)`, which returns an $n \times n$ array:
#
# 1. Link each row of `X` to its `n_neighbors` nearest *other* rows. A link is as long as the Euclidean
#    distance between its ends, and can be walked both ways, even if only one end chose the other.
# 2. Entry $(i, j)$ is the length of the shortest path from row $i$ to row $j$ over those links.
#
# You may assume that a path always exists. `kneighbors_graph` and `shortest_path` will help, but read what
# their defaults do.


# %%
def geodesic_distances(X, n_neighbors):
    # BEGIN SOLUTION
    links = kneighbors_graph(X, n_neighbors, mode="distance")
    return shortest_path(links, directed=False)
    # END SOLUTION


# %% [markdown] question="unroll" reading="Manifold Learning"
# ## 4. Four ways to unroll it
#
# All four start from such a graph of neighbours, and each tries to keep something else. LLE stands for
# locally linear embedding, and LTSA for local tangent space alignment.
#
# | Key | Class | What it tries to keep |
# |---|---|---|
# | `"isomap"` | `Isomap` | all the geodesic distances |
# | `"lle"` | `LocallyLinearEmbedding` | the weights that rebuild each point from its neighbours |
# | `"ltsa"` | the same, with `method="ltsa"` | each neighbourhood's flat patch |
# | `"spectral"` | `SpectralEmbedding` | linked points close together |
#
# Make `roll_maps`, a dict from these keys to each method's 700 x 2 map of `X_roll`. Give every one
# `n_neighbors=12`. Give LLE and LTSA `eigen_solver="dense"` too, since the default solver sometimes stops at
# a singular matrix. Leave the other settings alone.

# %%
# BEGIN SOLUTION NO PROMPT
unrollers = {
    "isomap": Isomap(n_neighbors=12),
    "lle": LocallyLinearEmbedding(n_neighbors=12, eigen_solver="dense"),
    "ltsa": LocallyLinearEmbedding(n_neighbors=12, method="ltsa", eigen_solver="dense"),
    "spectral": SpectralEmbedding(n_neighbors=12, random_state=0),
}
# END SOLUTION
roll_maps = {name: model.fit_transform(X_roll) for name, model in unrollers.items()}  # SOLUTION

# %% [markdown] question="figure" reading="Visualization and Model Performance"
# ## 5. Look at the maps
#
# Make `fig_roll`, with one panel for each of your four maps. Colour the points by `band`, name each panel's
# method, label the axes, and add a legend or a colour bar.

# %%
# BEGIN SOLUTION NO PROMPT
fig, axes = plt.subplots(2, 2, figsize=(8, 6), gridspec_kw={"hspace": 0.45, "wspace": 0.5})
for ax, (name, points) in zip(axes.flat, roll_maps.items()):
    dots = ax.scatter(points[:, 0], points[:, 1], c=band, s=6)
    ax.set(title=name, xlabel="Coordinate 1", ylabel="Coordinate 2")
fig.colorbar(dots, ax=axes, label="Band along the sheet")
# END SOLUTION
fig_roll = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Manifold Learning"
# ## 6. What does each map keep?
#
# The next cell scores your maps against the true sheet. *Width recovered* is the $R^2$ of a linear fit that
# predicts a mark's position across the sheet from the map. *Stress* is against `flat`, with the map
# enlarged or shrunk to fit as well as it can.
#
# - Set `true_to_scale` to the key of the map on which a ruler would best measure distances along the sheet.
# - Set `loses_width` to the key of the map that says least about where a mark lies across the sheet.

# %%
if roll_maps is not ...:
    for key, Y in roll_maps.items():
        width = LinearRegression().fit(Y, flat[:, 1]).score(Y, flat[:, 1])
        zoom = pdist(Y) @ pdist(flat) / (pdist(Y) @ pdist(Y))
        print(f"{key:>9}: width recovered {width:.2f}, stress {stress(zoom * np.asarray(Y), flat):.2f}")

# %%
true_to_scale = "isomap"  # SOLUTION
loses_width = "spectral"  # SOLUTION

# %% [markdown] written="short-cuts"
# ## 7. Short cuts
#
# In three or four sentences: why would metric MDS on `X_roll` fail to unroll the sheet, however long it ran?
# And what would go wrong with Isomap if `n_neighbors` were 100?
