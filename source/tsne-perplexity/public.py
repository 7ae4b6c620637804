"""The form of each answer. Students get this file."""

from autograder import expect
from autograder.expect import Name, form, public, visible

PERPLEXITIES = (5, 30, 100)


@public("embeddings")
def tsne_embeddings(tsne_embeddings):
    """`tsne_embeddings` has a 1797 x 2 array for each of 5, 30 and 100."""
    return form.embeddings(tsne_embeddings, PERPLEXITIES, rows=1797)


@public("figure")
def fig_perplexity(fig_perplexity):
    """`fig_perplexity` has three panels."""
    return form.figure(fig_perplexity, panels=3, labelled=False)


@visible("figure", points=2)
def panels_show_maps(fig_perplexity, tsne_embeddings, given):
    """Each of your maps is drawn under its own perplexity, coloured by digit."""
    maps = {Name(f"your map for perplexity {key}", key): points for key, points in tsne_embeddings.items()}
    expect.maps(fig_perplexity, maps, given["digit"])


@public("clearest")
def clearest_perplexity(clearest_perplexity):
    """`clearest_perplexity` is one of 5, 30 and 100."""
    return form.choice(clearest_perplexity, PERPLEXITIES)
