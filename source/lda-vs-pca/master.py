# %% [markdown]
# # LDA or PCA in front of a classifier?
#
# A spectrometer on a pipeline reports hundreds of absorbances, and the question is only which grade of
# product is flowing. Before training a classifier you would compress each spectrum to a few numbers.
# PCA chooses them without seeing the grades. Linear discriminant analysis (LDA) uses the grades as well.
# Does that make it the better choice? Here you will settle the matter for one data set by measuring it.
#
# **Goals**
#
# - Fit a projection on training data, and apply it to data that it has never seen.
# - Tune a classifier by cross-validation, and score it on a test set.
# - Compare three routes fairly, and report what you find.
#
# The data are handwritten digits. The chapter calls them "MNIST", and we keep its variable names, but they
# are scikit-learn's smaller set: 1,797 images of 8 x 8 pixels, one image to a row. The split and the grid
# of classifier settings below are the chapter's. Leave them as they are.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import SVC

X_mnist, y_mnist = load_digits(return_X_y=True)
X_tr, X_te, y_tr, y_te = train_test_split(X_mnist, y_mnist, test_size=0.4, random_state=0)
params = {"C": np.logspace(-1, 1, 8), "gamma": np.logspace(-4, -1, 8)}
print(f"{len(X_tr)} training images and {len(X_te)} test images, of {X_tr.shape[1]} pixels each")

# %% [markdown] question="lda" reading="LDA as a Feature Extractor"
# ## 1. Project with the labels
#
# LDA looks for directions in which the class centroids lie far apart, compared with the scatter inside each
# class. Ten centroids span at most nine directions, so nine components are all that LDA can offer here.
#
# The test images stand in for next month's samples. They must have no say in any fit, and a projection is a
# fit too: **learn it from the training set alone, then apply that same projection to both sets.**
#
# Use `LinearDiscriminantAnalysis` with 9 components to make `X_tr_lda` and `X_te_lda`, one row per image.
# Throughout this notebook, use **no scaling, whitening or shrinkage**, before or after a projection: all
# pixels are in the same unit, and the grid in `params` was chosen for the data as they are.

# %%
# BEGIN SOLUTION NO PROMPT
lda = LinearDiscriminantAnalysis(n_components=9).fit(X_tr, y_tr)
# END SOLUTION
X_tr_lda = lda.transform(X_tr)  # SOLUTION
X_te_lda = lda.transform(X_te)  # SOLUTION

# %% [markdown] question="pca" reading="scikit-learn PCA"
# ## 2. Project without the labels
#
# PCA keeps the directions of greatest variance, whether or not they tell one digit from another.
# Give it the same allowance of 9 components, and follow the same rules, to make `X_tr_pca` and `X_te_pca`.

# %%
# BEGIN SOLUTION NO PROMPT
pca = PCA(n_components=9).fit(X_tr)
# END SOLUTION
X_tr_pca = pca.transform(X_tr)  # SOLUTION
X_te_pca = pca.transform(X_te)  # SOLUTION

# %% [markdown]
# ### Have a look
#
# This cell draws the test images on the first two of each method's nine axes. Before you go on, make a
# prediction: which set of features will give the more accurate classifier?

# %%
if X_te_lda is not ... and X_te_pca is not ...:
    _, views = plt.subplots(1, 2, figsize=(9, 4), layout="constrained")
    for view, method, projected in zip(views, ["LDA", "PCA"], [X_te_lda, X_te_pca]):
        dots = view.scatter(*np.asarray(projected).T[:2], c=y_te, cmap="tab10", vmin=-0.5, vmax=9.5, s=8)
        view.set(title=method, xlabel="Component 1", ylabel="Component 2")
    plt.colorbar(dots, ax=views, ticks=range(10), label="Digit")
    plt.show()

# %% [markdown] question="accuracy" reading="LDA as a Feature Extractor"
# ## 3. Tune, then test
#
# A support vector classifier, `SVC`, draws curved boundaries between the classes. `gamma` sets how sharply
# they may bend, and `C` how much a misplaced training point costs. The best values depend on the features,
# so a fair comparison tunes each route separately.
#
# For each of three routes (the LDA features, the PCA features, and the 64 raw pixels):
#
# 1. Fit `GridSearchCV(SVC(), params, cv=3)` to the training features.
# 2. Find the accuracy of the tuned classifier on the **test** features.
#
# Collect the results in a dict `accuracies` with the keys `"lda"`, `"pca"` and `"raw"`. Give fractions
# between 0 and 1, and keep at least three decimals. Each search fits 192 models, so allow it some seconds.

# %%
# BEGIN SOLUTION NO PROMPT
routes = {"lda": (X_tr_lda, X_te_lda), "pca": (X_tr_pca, X_te_pca), "raw": (X_tr, X_te)}


def tuned_accuracy(train, test):
    search = GridSearchCV(SVC(), params, cv=3).fit(train, y_tr)
    return search.score(test, y_te)


# END SOLUTION
accuracies = {name: tuned_accuracy(*features) for name, features in routes.items()}  # SOLUTION
accuracies

# %% [markdown] question="figure" reading="LDA as a Feature Extractor"
# ## 4. Show the comparison
#
# Draw your three accuracies as a bar chart, and name the figure `fig_accuracy`. Name each bar (LDA, PCA,
# raw), and label the accuracy axis. The bars will look much alike, so it helps to print the values on them
# with `ax.bar_label`.
#
# Start with `fig_accuracy, ax = plt.subplots()`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(6, 2.6), layout="constrained")
names = ["LDA, 9 features", "PCA, 9 features", "Raw, 64 pixels"]
bars = ax.barh(names, [accuracies[route] for route in ("lda", "pca", "raw")], color=["C0", "C1", "C7"])
ax.bar_label(bars, fmt="%.3f", padding=-40, color="white", weight="bold")
ax.set(xlabel="Accuracy on the test images", xlim=(0, 1), title="A tuned SVC on three sets of features")
ax.invert_yaxis()
# END SOLUTION
fig_accuracy = fig  # SOLUTION

# %% [markdown] question="ranking" reading="Supervised Dimensionality Reduction: LDA"
# ## 5. Rank the routes
#
# Set `ranking` to a list of the three keys of `accuracies`, from the most accurate to the least, as you
# measured them.

# %%
ranking = sorted(accuracies, key=accuracies.get, reverse=True)  # SOLUTION

# %% [markdown] written="explain-ranking"
# ## 6. Was your prediction right?
#
# In three or four sentences: LDA saw the labels and PCA did not, so why does that not guarantee LDA the
# better features for *this* classifier? Then turn the gap between your LDA and PCA accuracies into a number
# of test images, and say how far you would trust their order on another split.
