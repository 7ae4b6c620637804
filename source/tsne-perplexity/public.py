"""The form of each answer. Students get this file."""

from autograder.expect import form, public

PERPLEXITIES = (5, 30, 100)


@public("embeddings")
def tsne_embeddings(tsne_embeddings):
    """`tsne_embeddings` has a 1797 x 2 array for each of 5, 30 and 100."""
    return form.embeddings(tsne_embeddings, PERPLEXITIES, rows=1797)


@public("figure")
def fig_perplexity(fig_perplexity):
    """`fig_perplexity` has three panels, each titled with its perplexity."""
    return form.sweep_figure(fig_perplexity, PERPLEXITIES, "perplexity")


@public("clearest")
def clearest_perplexity(clearest_perplexity):
    """`clearest_perplexity` is one of 5, 30 and 100."""
    return form.choice(clearest_perplexity, PERPLEXITIES)
