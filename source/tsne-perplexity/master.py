# %% [markdown]
# # What perplexity does to a t-SNE map
#
# Draw a year of plant data as a t-SNE map, and it may fall into islands that look like operating regimes.
# Before you name them in a report, you should know which features of such a map come from the data and which
# from a setting. The way to learn that is on data whose true groups are known.
#
# **Goals**
#
# - Run t-SNE at several perplexities, with everything else held fixed.
# - Compare the maps by eye and by a score.
# - Say what a t-SNE map can and cannot tell you.
#
# **How t-SNE works.** Each point shares out its attention among the others, most of it to the closest. The
# *perplexity* is, roughly, the number of neighbours that get a real share. t-SNE then moves points about on a
# plane, step by step, until the shares there resemble the original ones. Parting two neighbours is penalised
# heavily, while misplacing two distant points costs almost nothing.
#
# The data are the 1,797 digits of 8 x 8 pixels that the chapter calls "MNIST". As is usual before t-SNE, PCA
# first trims them to 30 components, `X_pca_pre`. For comparison, here is the map that PCA alone gives.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

X_mnist, y_mnist = load_digits(return_X_y=True)
X_pca_pre = PCA(n_components=30).fit_transform(X_mnist)

# These give each digit one colour, centred on its tick of the colour bar.
digit_colours = {"cmap": "tab10", "vmin": -0.5, "vmax": 9.5}

plt.figure(figsize=(5, 4))
plt.scatter(X_pca_pre[:, 0], X_pca_pre[:, 1], c=y_mnist, s=5, **digit_colours)
plt.colorbar(ticks=range(10), label="Digit")
plt.gca().set(xlabel="Component 1", ylabel="Component 2", title="PCA: the digits overlap")
plt.show()

# %% [markdown] question="embeddings" reading="t-SNE"
# ## 1. Three maps
#
# Run `TSNE` on all of `X_pca_pre`, with its rows in their given order, at perplexities 5, 30 and 100. Collect
# the results in a dict `tsne_embeddings`, from each perplexity to its 1797 x 2 array.
#
# Change nothing else between the runs. The chapter uses `init="random"`, `learning_rate=200.0` and
# `random_state=42`; another seed, or scikit-learn's defaults for the first two, will do as well. Let each
# run go on until its map has settled: the default of 1,000 iterations is ample, 500 will do, and 300 are too
# few. Together they take up to a minute, so keep the plotting out of this cell.
#
# If you work from the chapter's older edition, note that its `n_iter` is now called `max_iter`.


# %%
# BEGIN SOLUTION NO PROMPT
def embed(perplexity):
    tsne = TSNE(perplexity=perplexity, init="random", learning_rate=200.0, random_state=42)
    return tsne.fit_transform(X_pca_pre)


# END SOLUTION
tsne_embeddings = {perplexity: embed(perplexity) for perplexity in (5, 30, 100)}  # SOLUTION

# %% [markdown] question="figure" reading="t-SNE"
# ## 2. Side by side
#
# Draw your three maps as three panels of one figure, `fig_perplexity`. Colour the points by digit, and give
# each panel a title that states its perplexity. A colour bar or legend will help you to see which digits
# break into pieces. Leave the tick numbers on, and compare them between the panels.
#
# Start with `fig_perplexity, axes = plt.subplots(1, 3)`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, axes = plt.subplots(1, 3, figsize=(12, 3.8))
fig.subplots_adjust(left=0.06, right=0.91, bottom=0.14)
for ax, (perplexity, points) in zip(axes, tsne_embeddings.items()):
    dots = ax.scatter(*points.T, c=y_mnist, s=6, linewidths=0, **digit_colours)
    ax.set(title=f"Perplexity {perplexity}", xlabel="t-SNE 1")
axes[0].set_ylabel("t-SNE 2")
fig.colorbar(dots, cax=fig.add_axes((0.93, 0.14, 0.012, 0.74)), ticks=range(10), label="Digit")
# END SOLUTION
fig_perplexity = fig  # SOLUTION

# %% [markdown] question="clearest" reading="t-SNE"
# ## 3. Which is clearest?
#
# Eyes are easily led, so put a number on it. For one point, let $a$ be its mean distance to the other points
# of its own digit, and $b$ its mean distance to those of the nearest other digit. Its *silhouette* is
#
# $$s = \frac{b - a}{\max(a, b)},$$
#
# which is near 1 inside a tight, isolated cluster, and near 0 on a border. `silhouette_score(points, labels)`
# averages it over the points.
#
# Score each of your maps against `y_mnist`, and set `clearest_perplexity` to the perplexity that separates
# the digits best. If another scores within 0.07 of your best, that one counts too.

# %%
# BEGIN SOLUTION NO PROMPT
silhouettes = {key: silhouette_score(points, y_mnist) for key, points in tsne_embeddings.items()}
print({key: round(float(score), 2) for key, score in silhouettes.items()})
# END SOLUTION
clearest_perplexity = max(silhouettes, key=silhouettes.get)  # SOLUTION

# %% [markdown] written="reading-a-map"
# ## 4. Reading a map with care
#
# In three or four sentences: how do the size and separation of the clusters change as the perplexity grows?
# Then answer a colleague who has made one t-SNE map of reactor data, and says: "These two islands are twice
# as far apart as those two, so those regimes are twice as different."
