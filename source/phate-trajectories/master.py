# %% [markdown]
# # Following a plant through its grade transitions
#
# A polymer plant starts up, reaches its base grade, and is then steered to one of three other grades. Its
# historian holds no tidy clusters: the states lie along *paths* that meet at a branch point, and the states
# in between are the ones that make off-specification product. A useful map keeps each path whole, and keeps
# different paths apart.
#
# You will
#
# - build the two ideas behind PHATE: a random walk over the data, and a distance between walks;
# - see what `knn` and `decay` do;
# - compare PHATE with PCA and UMAP on the same paths.
#
# `X_plant` holds 400 simulated snapshots of 30 standardised sensors, in random order. `leg` says which path
# each one is on: 0 is the start-up, and 1 to 3 are the transitions. Use it only to colour and to score.

# %%
import matplotlib.pyplot as plt
import numpy as np
import phate
import umap
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA

plant = np.loadtxt("data/plant-simulated.csv", delimiter=",", skiprows=1)
X_plant, leg = plant[:, 1:], plant[:, 0].astype(int)

# %% [markdown] question="operator" reading="PHATE"
# ## 1. A random walk over the data
#
# Imagine a tracer that hops from snapshot to snapshot, and prefers short hops. Write
# `diffusion_operator(X, knn, decay)`, which returns the $n \times n$ array $P$ of its chances:
#
# 1. Let $d_{ij}$ be the Euclidean distance between rows $i$ and $j$. The bandwidth $\sigma_i$ is the distance
#    from row $i$ to its `knn`-th nearest *other* row, so it adapts to how crowded the data are there.
# 2. The affinity is $A_{ij} = \exp\left[-(d_{ij} / \sigma_i)^{\mathrm{decay}}\right]$, for $j = i$ too.
# 3. Make it symmetric: $K = (A + A^T) / 2$.
# 4. Divide each row of $K$ by its sum. Now $P_{ij}$ is the chance of a hop from $i$ to $j$.


# %%
def diffusion_operator(X, knn, decay):
    # BEGIN SOLUTION
    distances = cdist(X, X)
    bandwidths = np.sort(distances, axis=1)[:, [knn]]
    affinity = np.exp(-((distances / bandwidths) ** decay))
    kernel = (affinity + affinity.T) / 2
    return kernel / kernel.sum(axis=1, keepdims=True)
    # END SOLUTION


# %% [markdown] question="potential" reading="PHATE"
# ## 2. A distance between walks
#
# Row $i$ of the matrix power $P^t$ says where a tracer released at $i$ is likely to be after $t$ hops. Two
# snapshots are alike if their tracers spread alike, and that averages away sensor noise. A logarithm lets the
# faint, far edge of each plume count too, much as a chemical potential does for a dilute species.
#
# Write `potential_distances(P, t)`. With $U = -\ln(P^t + 10^{-7})$, where the sum and the logarithm are taken
# entry by entry, it returns the $n \times n$ array of Euclidean distances between the rows of $U$.


# %%
def potential_distances(P, t):
    # BEGIN SOLUTION
    potential = -np.log(np.linalg.matrix_power(P, t) + 1e-7)
    return cdist(potential, potential)
    # END SOLUTION


# %% [markdown] question="sweep" reading="PHATE"
# ## 3. PHATE, three ways
#
# PHATE is those two steps, followed by metric MDS on the potential distances. Now let the library do it.
#
# Make `phate_maps`, a dict from the `(knn, decay)` pairs `(5, 40)`, `(5, 2)` and `(60, 40)` to the 400 x 2
# map that `phate.PHATE` makes of `X_plant` with those settings. Fix `t=60` for all three, so that only the
# kernel changes, and pass `random_state=0` and `verbose=0`. A note that MDS may not have converged does no
# harm.


# %%
# BEGIN SOLUTION NO PROMPT
def phate_map(knn, decay, t=60, seed=0, **more):
    model = phate.PHATE(n_components=2, knn=knn, decay=decay, t=t, random_state=seed, verbose=0, **more)
    return model.fit_transform(X_plant)


# END SOLUTION
phate_maps = {pair: phate_map(*pair) for pair in [(5, 40), (5, 2), (60, 40)]}  # SOLUTION

# %% [markdown] question="rivals" reading="UMAP"
# ## 4. Two rivals
#
# Set `X_pca` to the first two principal component scores of `X_plant`, and `X_umap` to its two-dimensional
# UMAP map with `n_neighbors=15`, `min_dist=0.1` and `random_state=0`.

# %%
X_pca = PCA(n_components=2).fit_transform(X_plant)  # SOLUTION
X_umap = umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=0).fit_transform(X_plant)  # SOLUTION

# %% [markdown] question="figure" reading="PHATE"
# ## 5. Look at the paths
#
# Make `fig_paths`, with one panel for each of your five maps. Colour the points by `leg`, name each panel's
# method and settings, label the axes, and add a legend or a colour bar.

# %%
# BEGIN SOLUTION NO PROMPT
shown = {f"PHATE, knn={knn}, decay={decay}": points for (knn, decay), points in phate_maps.items()}
shown |= {"PCA": X_pca, "UMAP": X_umap}
fig = plt.figure(figsize=(10, 6))
fig.subplots_adjust(hspace=0.3)
for place, (title, points) in enumerate(shown.items(), start=1):
    ax = fig.add_subplot(2, 3, place, title=title, xticks=[], yticks=[])
    dots = ax.scatter(points[:, 0], points[:, 1], c=leg, s=8)
    ax.set(xlabel="Coordinate 1", ylabel="Coordinate 2")
legs = ["Start-up", "To grade 1", "To grade 2", "To grade 3"]
fig.legend(dots.legend_elements()[0], legs, loc="center", bbox_to_anchor=(0.79, 0.28))
# END SOLUTION
fig_paths = fig  # SOLUTION

# %% [markdown] question="conclusion" reading="Comparison: Manifold Learning vs. PCA"
# ## 6. Two ways to spoil a path
#
# A map can lay different paths over each other, or it can tear one path apart. The next cell measures both.
# Compare `"PCA"`, `"UMAP"` and `"PHATE"`, by which we mean your `(5, 40)` map.
#
# - Set `most_mixed` to the one that most confuses the legs with each other.
# - Set `most_torn` to the one that opens the widest gap in what was really a continuous run.
# - Set `lower_decay` to what a lower `decay` does to the chance of a hop *well beyond* the bandwidth:
#   `"raises it"`, `"lowers it"` or `"no change"`.


# %%
def mixing(Y):
    """The share of each point's five nearest neighbours on the map that belong to another leg."""
    nearest = np.argsort(cdist(Y, Y), axis=1)[:, 1:6]
    return np.mean(leg[nearest] != leg[:, None])


def widest_gap(Y):
    """The longest link in the shortest network that joins all points, as a share of that network."""
    network = minimum_spanning_tree(cdist(Y, Y))
    return network.max() / network.sum()


if all(answer is not ... for answer in (X_pca, X_umap, phate_maps)):
    for method, Y in {"PCA": X_pca, "UMAP": X_umap, **phate_maps}.items():
        print(f"{method!s:>9}: mixing {mixing(Y):.3f}, widest gap {widest_gap(Y):.3f}")

# %%
most_mixed = "PCA"  # SOLUTION
most_torn = "UMAP"  # SOLUTION
lower_decay = "raises it"  # SOLUTION

# %% [markdown] written="control-room"
# ## 7. For the control room
#
# Operators want one map that shows how far each transition has gone. In three or four sentences: which of
# your five would you give them, and what false impression might one of the others leave? What did raising
# `knn` to 60 do to the paths, and why?
