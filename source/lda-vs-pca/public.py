"""The form of each answer. Students get this file."""

from autograder import expect
from autograder.expect import Name, form, public, that, visible

ROUTES = ("lda", "pca", "raw")
TRAINING = (1078, 9)
TEST = (719, 9)
NAMES = {
    "lda": Name("LDA", "lda", "discriminant"),
    "pca": Name("PCA", "pca", "principal"),
    "raw": Name("the raw pixels", "raw", "pixel", "full", "original", "64", "none", "no reduction"),
}
ROUTE = Name("the route", "route", "method", "feature", "projection", "representation", "model", "input")
ACCURACY = Name("the accuracy", "acc*", "score", "correct*", units=expect.FRACTION)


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
    """`fig_accuracy` is a bar chart with a labelled accuracy axis."""
    figure = form.figure(fig_accuracy, labelled=False)
    count = 0
    labels = []
    for panel in figure.panels:
        for series in panel.series:
            if series.kind == "bars":
                count += len(series.xy)
                labels.append(panel.axes_of(series)[1].label)
    that(count >= 3, f"The figure has {count} of 3 bars.", "Draw one per route with `ax.bar` or `ax.barh`.")
    that(any(labels), "The accuracy axis has no label.", "Say what the bars show.")
    return figure


@visible("figure", points=1, follows=["accuracies"])
def bars_show_accuracies(fig_accuracy, accuracies):
    """Each bar shows your accuracy for the route that it is named after."""
    expect.named_bars(fig_accuracy, {NAMES[route]: accuracies[route] for route in ROUTES}, ROUTE, ACCURACY)


@public("ranking")
def ranking(ranking):
    """`ranking` names each route once."""
    return form.ranking(ranking, ROUTES)
