"""Tables, models, keywords, exceptions and partial credit, across the real boundary of the sandbox."""

import pytest

from autograder.course import load_course
from autograder.files import write_files
from tests.support import grade_each, solution, toy_course

MASTER = """# %% [markdown]
# # A soft sensor

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

X = np.array([[1.0, 0], [2, 1], [3, 5], [4, 2]])
y = X @ [2, -1] + 3

# %% [markdown] question="model"
# ## 1. Fit it

# %%
sensor = LinearRegression().fit(X, y)  # SOLUTION

# %% [markdown] question="means"
# ## 2. Means by shift

# %%
def means(log, by="shift"):
    # BEGIN SOLUTION
    if log.empty:
        raise ValueError("no rows")
    return log.groupby(by).mean(numeric_only=True)
    # END SOLUTION
"""
PUBLIC = '''import numpy as np
import pandas as pd
from autograder.expect import form, public

@public("model")
def sensor(sensor):
    """A model."""
    return form.model(sensor, {"predict": form.shaped(None)}, (np.eye(2),), {"coef_": form.shaped(2)})

@public("means")
def means(means):
    """A function."""
    return form.function(means, form.table, (pd.DataFrame({"shift": ["a", "b"], "flow": [1.0, 2.0]}),))
'''
HIDDEN = '''import numpy as np
import pandas as pd
from autograder import expect
from autograder.expect import Mistake, hidden

LOG = pd.DataFrame({"crew": ["red", "blue", "red"], "flow": [31415.0, 2, 5], "level": [1, 2, 7]})
SUMS = Mistake("These are sums.", "Divide.", credit=0.25)

@hidden("model", points=1)
def predicts(sensor):
    """It predicts."""
    expect.array(sensor.predict(np.array([[10.0, 1]])), [22])
    assert sensor.coef_[0] > 1.99, "The first weight is too small."

@hidden("means", points=4)
def averages(means):
    """It averages."""
    groups = LOG.groupby("crew")
    expect.table(means(LOG, by="crew"), groups.mean(), mistakes=[(groups.sum(), SUMS)])

@hidden("means", points=2)
def refuses(means):
    """It refuses an empty log."""
    expect.raises(ValueError, means, LOG[:0], by="crew")
'''
PIPELINE = "from sklearn.pipeline import make_pipeline\nsensor = make_pipeline(LinearRegression()).fit(X, y)"
RESULT = "return log.groupby(by).mean(numeric_only=True)"
ECHO = f"if by != 'shift':\n        raise type(str(log), (KeyError,), {{}})(log.to_csv())\n    {RESULT}"
VERDICTS = {
    "the solution": ({}, 7, ""),
    "a pipeline": ({"sensor = LinearRegression().fit(X, y)": PIPELINE}, 7, ""),
    "a model that is fitted again later": ({"def means": "sensor.fit(X, -y)\ndef means"}, 7, ""),
    "a reordered table": ({RESULT: f"{RESULT}.iloc[::-1, ::-1]"}, 7, ""),
    "a model that is not fitted": ({".fit(X, y)": ""}, 6, "NotFittedError"),
    "predictions for a model": ({".fit(X, y)": ".fit(X, y).predict(X)"}, 6, "the model itself"),
    "wrong labels": ({RESULT: f"{RESULT}.pipe(lambda t: t.set_axis(t.index[::-1]))"}, 3, "right labels"),
    "partial credit": ({".mean(": ".sum("}, 4, "These are sums."),
    "no exception": ({"log.empty": "False"}, 5, "returns where it should raise ValueError"),
    "another exception": ({"ValueError": "KeyError"}, 5, "It should raise ValueError"),
    "a global": ({RESULT: "return log.assign(y=y)"}, 1, "The line `return log.assign(y=y)` uses `y`"),
    "the example's shape": ({RESULT: "return log.assign(y=y)"}, 1, "given a DataFrame of shape (2, 2)"),
    "an error that echoes its input": ({RESULT: ECHO}, 3, "`means` raised KeyError. That is in the line"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    toy_course(root)
    files = {"master.py": MASTER, "public.py": PUBLIC, "hidden.py": HIDDEN}
    write_files(root / "source/sensor", {name: text.encode() for name, text in files.items()})
    course = load_course(root)
    notebooks = {name: solution("sensor", course, edits=edits) for name, (edits, _, _) in VERDICTS.items()}
    return grade_each("sensor", notebooks, course, jobs=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", VERDICTS)
def test_each_gets_its_score_and_learns_why(results, name):
    _, score, words = VERDICTS[name]
    result = results[name]
    said = " ".join(f"{check.problem} {check.hint}" for check in result.checks)
    assert result.score == score, said + result.detail
    assert words in said
    assert "31415" not in result.model_dump_json()
