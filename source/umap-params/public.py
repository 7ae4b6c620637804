"""The form of each answer. Students get this file."""

from autograder import expect
from autograder.expect import Name, form, public, visible

SETTINGS = ((5, 0.01), (15, 0.1), (50, 0.5))
EFFECTS = ("tighter", "looser", "local", "global")


@public("embeddings")
def umap_embeddings(umap_embeddings):
    """`umap_embeddings` has a 1797 x 2 array for each `(n_neighbors, min_dist)`."""
    return form.embeddings(umap_embeddings, SETTINGS, rows=1797)


@public("figure")
def fig_umap(fig_umap):
    """`fig_umap` has three panels."""
    return form.figure(fig_umap, panels=3, labelled=False)


@visible("figure", points=1.5)
def panels_show_maps(fig_umap, umap_embeddings, given):
    """Each of your maps is drawn under its own settings, coloured by digit."""
    maps = {Name(f"your map for {pair}", *pair): points for pair, points in umap_embeddings.items()}
    expect.maps(fig_umap, maps, given["digit"])


@public("effects")
def n_neighbors_effect(n_neighbors_effect):
    """`n_neighbors_effect` is one of the options."""
    return form.choice(n_neighbors_effect, EFFECTS)


@public("effects")
def min_dist_effect(min_dist_effect):
    """`min_dist_effect` is one of the options."""
    return form.choice(min_dist_effect, EFFECTS)


@public("new-points")
def X_train_umap(X_train_umap):
    """`X_train_umap` has two coordinates for each training image."""
    return form.array(X_train_umap, (1437, 2))


@public("new-points")
def X_test_umap(X_test_umap):
    """`X_test_umap` has two coordinates for each test image."""
    return form.array(X_test_umap, (360, 2))
