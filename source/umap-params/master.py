# %% [markdown]
# # Tuning UMAP, and placing new points
#
# A map of past batches is most useful if tomorrow's batch can be put on it: does it land among the good
# ones, or next to those that went off specification? t-SNE cannot do that without drawing a new map. UMAP
# can, and it is quicker too. Its picture depends on two settings, though, and you should know what each of
# them does.
#
# **Goals**
#
# - Compare UMAP maps across `n_neighbors` and `min_dist`, and tell the effects of the two apart.
# - Place unseen points on a map that has already been fitted.
#
# **How UMAP works.** It first links each point to its `n_neighbors` nearest, which turns the data into a
# network. It then lays that network out on a plane: linked points attract each other, and the rest repel.
# `min_dist` belongs to the second stage only. It is the distance below which linked points gain nothing by
# coming closer.
#
# The data are the 1,797 digits of 8 x 8 pixels that the chapter calls "MNIST", with the chapter's 80/20
# split. The first import and the first fit can take a minute while UMAP compiles itself.

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import umap
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

# UMAP remarks at every fit that a seed limits it to one core, and that its defaults may change one day.
warnings.filterwarnings("ignore", message="n_jobs value|compatibility_layout")

X_mnist, y_mnist = load_digits(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X_mnist, y_mnist, test_size=0.2, random_state=42)

# These give each digit one colour, centred on its tick of the colour bar.
digit_colours = {"cmap": "tab10", "vmin": -0.5, "vmax": 9.5}

# %% [markdown] question="embeddings" reading="UMAP"
# ## 1. Three maps
#
# Fit `umap.UMAP` to all of `X_mnist`, with its rows in their given order, once for each of these settings:
#
# | `n_neighbors` | `min_dist` |
# |---|---|
# | 5 | 0.01 |
# | 15 | 0.1 |
# | 50 | 0.5 |
#
# Collect the results in a dict `umap_embeddings`, from each tuple `(n_neighbors, min_dist)` to its 1797 x 2
# array. Set `random_state=42` so that you can repeat your work, and leave the other settings alone.
#
# **Do not show UMAP the labels**, here or further down. It accepts them, and then pulls the digits apart
# because it was told to, which says nothing about the images.


# %%
# BEGIN SOLUTION NO PROMPT
def embed(n_neighbors, min_dist):
    return umap.UMAP(n_neighbors=n_neighbors, min_dist=min_dist, random_state=42).fit_transform(X_mnist)


settings = [(5, 0.01), (15, 0.1), (50, 0.5)]
# END SOLUTION
umap_embeddings = {setting: embed(*setting) for setting in settings}  # SOLUTION

# %% [markdown] question="figure" reading="UMAP"
# ## 2. Side by side
#
# Draw your three maps as three panels of one figure, `fig_umap`. Colour the points by digit, and give each
# panel a title that states its settings. A colour bar or legend will help you to see which digits stay close.
#
# Start with `fig_umap, axes = plt.subplots(1, 3)`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, axes = plt.subplots(1, 3, figsize=(12, 3.8))
fig.subplots_adjust(left=0.06, right=0.91, bottom=0.14)
for ax, ((n_neighbors, min_dist), points) in zip(axes, umap_embeddings.items()):
    dots = ax.scatter(*points.T, c=y_mnist, s=6, linewidths=0, **digit_colours)
    ax.set(title=f"n_neighbors = {n_neighbors}, min_dist = {min_dist}", xlabel="UMAP 1")
axes[0].set_ylabel("UMAP 2")
fig.colorbar(dots, cax=fig.add_axes((0.93, 0.14, 0.012, 0.74)), ticks=range(10), label="Digit")
# END SOLUTION
fig_umap = fig  # SOLUTION

# %% [markdown] question="effects" reading="UMAP"
# ## 3. Which setting does what?
#
# Both settings grew from each panel to the next, so the figure alone cannot say which one caused what. As
# with any experiment, vary one factor at a time: try a fit or two of your own, under other names. Then
# choose from:
#
# | Option | Raising this setting, with the other held fixed, mainly... |
# |---|---|
# | `"tighter"` | packs the points of each cluster more tightly, without changing which points are linked |
# | `"looser"` | spreads out the points of each cluster, without changing which points are linked |
# | `"local"` | favours fine detail, so that the map breaks into more small islands |
# | `"global"` | favours broad structure, so that small islands join up and fine detail is lost |
#
# Set `n_neighbors_effect` and `min_dist_effect` to one option each.

# %%
n_neighbors_effect = "global"  # SOLUTION
min_dist_effect = "looser"  # SOLUTION

# %% [markdown] question="new-points" reading="UMAP"
# ## 4. Place images that the map has never seen
#
# Fit a new UMAP, with `n_neighbors=15`, `min_dist=0.1` and a seed, to `X_train` alone. Set `X_train_umap`
# to the map of the training images. Then set `X_test_umap` to the places of the test images **on that same
# map**, which must not move to make room for them.

# %%
# BEGIN SOLUTION NO PROMPT
reducer = umap.UMAP(n_neighbors=15, min_dist=0.1, random_state=42)
# END SOLUTION
X_train_umap = reducer.fit_transform(X_train)  # SOLUTION
X_test_umap = reducer.transform(X_test)  # SOLUTION

# %% [markdown]
# ### Where did they land?
#
# This cell draws the test images as outlined dots over a pale copy of the training map. Nearly every dot
# should sit on the island of its own colour.

# %%
if X_train_umap is not ... and X_test_umap is not ...:
    plt.figure(figsize=(6.5, 5))
    plt.scatter(*np.asarray(X_train_umap).T[:2], c=y_train, s=70, alpha=0.08, linewidths=0, **digit_colours)
    plt.scatter(*np.asarray(X_test_umap).T[:2], c=y_test, s=16, edgecolors="k", lw=0.4, **digit_colours)
    plt.colorbar(ticks=range(10), label="Digit")
    plt.gca().set(xlabel="UMAP 1", ylabel="UMAP 2", title="Test images on the training map")
    plt.show()

# %% [markdown] written="monitoring"
# ## 5. A map for the control room
#
# In three or four sentences: how did your maps change as `n_neighbors` grew? Then answer a colleague who
# wants to monitor a reactor by fitting a fresh UMAP to each day's data, and raising an alarm when the
# points appear at different coordinates from yesterday's. What goes wrong, and what would you do in its
# place?
