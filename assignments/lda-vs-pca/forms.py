"""The form of each answer. Students get this file."""

from expect import form, public, that

ROUTES = ("lda", "pca", "raw")
TRAINING, TEST = (1078, 9), (719, 9)
WORDS_FOR = {
    "lda": ("lda", "discriminant"),
    "pca": ("pca", "principal"),
    "raw": ("raw", "pixel", "full", "original", "64", "none", "no reduction"),
}


@public("lda")
def X_tr_lda(X_tr_lda):
    """`X_tr_lda` has 9 components for each training image."""
    return form.array(X_tr_lda, TRAINING)


@public("lda")
def X_te_lda(X_te_lda):
    """`X_te_lda` has 9 components for each test image."""
    return form.array(X_te_lda, TEST)


@public("pca")
def X_tr_pca(X_tr_pca):
    """`X_tr_pca` has 9 components for each training image."""
    return form.array(X_tr_pca, TRAINING)


@public("pca")
def X_te_pca(X_te_pca):
    """`X_te_pca` has 9 components for each test image."""
    return form.array(X_te_pca, TEST)


@public("accuracy")
def accuracies(accuracies):
    """`accuracies` has a fraction for each of "lda", "pca" and "raw"."""
    entries = form.mapping(accuracies, ROUTES)
    return {route: form.fraction(value, f"The entry for {route!r}") for route, value in entries.items()}


@public("figure")
def fig_accuracy(fig_accuracy):
    """`fig_accuracy` is a bar chart with named bars and a labelled accuracy axis."""
    figure = form.figure(fig_accuracy, labelled=False)
    bars = [series for series in figure.series if series.kind == "bars"]
    count = sum(len(series.xy) for series in bars)
    that(count >= 3, f"The figure has {count} of 3 bars.", "Draw one per route with `ax.bar` or `ax.barh`.")
    that(figure.x_labelled or figure.y_labelled, "The accuracy axis has no label.", "Say what the bars show.")
    names = [name for series in bars for name in (series.label, *series.names)]
    texts = [text for panel in figure.panels for text in panel.texts]
    words = " ".join([*names, *texts, *figure.legend]).casefold()
    named = all(any(word in words for word in WORDS_FOR[route]) for route in ("lda", "pca"))
    that(named, "The bars do not say which is LDA and which is PCA.", "Pass the names with the values.")
    return figure


@public("ranking")
def ranking(ranking):
    """`ranking` names each route once."""
    return form.ranking(ranking, ROUTES)
