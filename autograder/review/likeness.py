"""Putting like answers next to each other. The order is all that it decides."""

from collections import defaultdict
from collections.abc import Mapping

from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

from autograder.review.aliases import alias

LETTERS_COMPARED = 3000
WORD_OR_SYMBOL = r"\w+|[^\w\s]"


def in_order_of_likeness(texts: Mapping[str, str]) -> list[str]:
    """The students, by their answers' texts. The same texts are always together, and empty ones come last.

    Where the text does not decide, the order is shuffled, so that no name is always marked first.
    """
    students_by_text = defaultdict(list)
    for student in sorted(texts, key=alias):
        words = texts[student][:LETTERS_COMPARED].casefold().split()
        students_by_text[tuple(words)].append(student)
    without_text = students_by_text.pop((), [])
    groups = list(students_by_text.values())
    order = []
    for index in _clustered([" ".join(words) for words in students_by_text]):
        order += groups[index]
    return order + without_text


def _clustered(texts: list[str]) -> list[int]:
    """The leaves of an average-linkage tree, by the cosine of TF-IDF vectors of words and pairs of words."""
    if len(texts) < 2:
        return list(range(len(texts)))
    vectorizer = TfidfVectorizer(token_pattern=WORD_OR_SYMBOL, ngram_range=(1, 2), sublinear_tf=True)
    distances = cosine_distances(vectorizer.fit_transform(texts))
    tree = linkage(squareform(distances, checks=False), "average")
    return leaves_list(tree).tolist()
