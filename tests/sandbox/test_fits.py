"""Remembered fits must be invisible. Each notebook raises what it saw, and the error carries it out."""

import uuid

import pytest

from autograder.course.settings import Limits
from autograder.judge import fit_store
from autograder.judge.supervisor import Cage
from tests.support import default_course, grade_each, solution, toy_course

pytestmark = pytest.mark.slow

PRELUDE = """import hashlib, pickle, umap
from sklearn import config_context
from sklearn.manifold import TSNE
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

def state(value):
    if hasattr(value, "get_params"):
        return state(vars(value))
    if isinstance(value, dict):
        return sorted((key, state(item)) for key, item in value.items() if "time" not in key)
    if hasattr(value, "toarray"):
        return state(value.toarray())
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.flags.writeable, value.tolist()
    return getattr(value, "__name__", None) or repr(value).partition(" at 0x")[0]

def report(*values):
    raise ValueError(hashlib.sha256(repr([*map(state, values), np.random.rand()]).encode()).hexdigest())

X = np.random.default_rng({seed}).random((60, 4))
y = np.arange(60) % 2
"""
TSNE = "TSNE(perplexity=5, max_iter=250, random_state=1)"
REMEMBERED = {
    "t-SNE": f"t = {TSNE}\nZ = t.fit_transform(X)\nreport(t, Z, Z is t.embedding_)",
    "UMAP": "u = umap.UMAP(random_state=1, n_epochs=20)\nreport(u.fit(X) is u, u, u.transform(X[:9] + 0.1))",
    "MDS": "from sklearn.manifold import MDS\nm = MDS(random_state=1)\nreport(m.fit_transform(X), m)",
    "PHATE": "import phate\np = phate.PHATE(random_state=1, verbose=0)\n"
    "report(p.fit_transform(X), p, p.transform(X[:9] + 0.1))",
    "search": "np.random.seed(7)\ng = GridSearchCV(SVC(), {'C': np.array([1., 2.])}, cv=2).fit(X, y)\n"
    "report(g, g.predict(X))",
}
AS_WRITTEN = {
    "unseeded": "report(TSNE(perplexity=5, max_iter=250, init='random').fit_transform(X))",
    "subclass": f"class TSNE(TSNE): pass\nreport({TSNE}.fit_transform(X))",
    "patched class": f"TSNE._fit = lambda self, X: X\nreport({TSNE}.fit_transform(X))",
    "patched instance": f"t = {TSNE}\nt._fit = lambda X: X\nreport(t.fit_transform(X))",
    "callable": f"report({TSNE}.set_params(metric=lambda a, b: abs(a - b).sum()).fit_transform(X))",
    "other output": f"with config_context(transform_output='pandas'): report(type({TSNE}.fit_transform(X)))",
    "random search": "report(GridSearchCV(SVC(), {'probability': [True]}, cv=2).fit(X, y).predict_proba(X))",
    "bad setting": f"{TSNE}.set_params(perplexity=500).fit_transform(X)",
}
VANDAL = f"t = {TSNE}\nt.fit_transform(X)[:] = t.embedding_[:] = X[:] = 0\nTSNE.fit_transform = None"


def fitting_course(folder, settings=""):
    rules = "".join(
        f'"{name}" = {{ needs = {list(rule.needs)}, unless = {list(rule.unless)}, '
        f"nested_only = {str(rule.nested_only).lower()} }}\n"
        for name, rule in default_course().settings.remember.items()
    )
    warm_up = "import phate, umap, sklearn.manifold, sklearn.svm, sklearn.model_selection"
    return toy_course(folder, f"[remember]\n{rules}[exercises.averages]\nwarm_up = '{warm_up}'\n{settings}")


def notebooks(course, codes):
    # Data that no earlier run has fitted, so that the first to ask is sure to miss.
    prelude = PRELUDE.format(seed=uuid.uuid4().int)
    return {name: solution("averages", course, {"largest": prelude + code}) for name, code in codes.items()}


def seen(result):
    return [problem.message for problem in result.problems]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    course = fitting_course(tmp_path_factory.mktemp("fits"))
    twins = {(name, twin): code for name, code in REMEMBERED.items() for twin in "ab"}
    made = notebooks(course, {"vandal": VANDAL, "vandal's twin": VANDAL} | twins | AS_WRITTEN)
    return grade_each("averages", made, course, jobs=2), grade_each(
        "averages", made, course, remember_fits=False
    )


@pytest.mark.parametrize("name", REMEMBERED)
def test_a_hit_and_a_miss_leave_the_state_of_a_fresh_fit(runs, name):
    remembered, fresh = runs
    assert seen(remembered[name, "a"]) == seen(remembered[name, "b"]) == seen(fresh[name, "a"])
    assert seen(fresh[name, "a"])[0].startswith("ValueError")
    assert remembered[name, "a"].usage.fits_remembered + remembered[name, "b"].usage.fits_remembered >= 1


def test_a_fit_that_two_ask_for_at_once_is_done_once(runs):
    assert sorted(runs[0][name].usage.fits_remembered for name in ("vandal", "vandal's twin")) == [0, 1]


@pytest.mark.parametrize("name", AS_WRITTEN)
def test_what_might_differ_runs_as_written(runs, name):
    remembered, fresh = runs
    assert seen(remembered[name]) == seen(fresh[name])
    assert seen(fresh[name])[0].startswith("ValueError")
    assert remembered[name].usage.fits_remembered == 0


def test_a_hit_costs_the_time_of_the_fit(tmp_path):
    course = fitting_course(tmp_path, "limits = { cell_seconds = 1.5 }")
    code = "for _ in range(60): TSNE(perplexity=5, max_iter=3000, random_state=1).fit_transform(X)"
    result = grade_each("averages", notebooks(course, {"a": code}), course)["a"]
    assert result.usage.fits_remembered
    assert [problem.kind for problem in result.problems] == ["timed-out"]


def test_a_fit_that_fails_is_charged_too(tmp_path):
    course = fitting_course(tmp_path, "limits = { cell_seconds = 1.5 }")
    code = "X = np.random.rand(1500, 4)\nTSNE(random_state=1, max_iter=10**6, min_grad_norm=0).fit(X)"
    result = grade_each("averages", notebooks(course, {"a": code}), course)["a"]
    assert [problem.kind for problem in result.problems] == ["timed-out"]
    assert result.usage.cell_seconds < 2.5  # It is not then tried for as long again.


def test_a_damaged_fit_is_done_again(tmp_path, monkeypatch):
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path / "cache"))
    course = fitting_course(tmp_path / "course")
    made = notebooks(course, {"a": f"largest = 9 + 0 * {TSNE}.fit_transform(X).sum()"})
    assert grade_each("averages", made, course)["a"].score == 15
    [path] = (tmp_path / "cache/fits").iterdir()
    path.write_bytes(path.read_bytes()[:-100])
    result = grade_each("averages", made, course)["a"]
    assert (result.score, result.usage.fits_remembered) == (15, 0)


def test_a_state_larger_than_an_answer_is_remembered(tmp_path):
    course = fitting_course(tmp_path, "limits = { answer_mb = 1 }")
    code = "from sklearn.manifold import MDS\n" + "MDS(max_iter=2, random_state=1).fit(X.repeat(9, 0))\n" * 2
    assert grade_each("averages", notebooks(course, {"a": code}), course)["a"].usage.fits_remembered == 1


def test_the_store_drops_the_least_recently_used(tmp_path, monkeypatch):
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path))
    monkeypatch.setattr(fit_store, "STORE_MB", 2.5)
    store = fit_store.FitStore(Cage(None, Limits(), True, (), None), {}, "versions")
    monkeypatch.setattr(store, "_fit", lambda request: (bytes(1 << 20), 1.0))
    hits = []
    for request in (b"a", b"b", b"a", b"c", b"a", b"b"):
        store(request)
        hits.append(store.remembered)
    assert hits == [0, 0, 1, 1, 2, 2]
    assert len(list((tmp_path / "fits").iterdir())) == 2
