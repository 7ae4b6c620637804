"""Each public function has a docstring with an example, and the example holds."""

import doctest

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from autograder import expect
from autograder.expect import form
from tests.expect.support import answer

PUBLIC = {f"expect.{name}": getattr(expect, name) for name in expect.__all__}
PUBLIC |= {f"form.{name}": getattr(form, name) for name in form.__all__}
NAMES = vars(expect) | {"expect": expect, "answer": answer, "np": np, "pd": pd, "plt": plt}


@pytest.mark.parametrize("name", [name for name, value in PUBLIC.items() if callable(value)])
def test_the_example_holds(name):
    (example,) = doctest.DocTestFinder(recurse=False).find(PUBLIC[name], globs=NAMES)
    failed, tried = doctest.DocTestRunner().run(example)
    plt.close("all")
    assert tried
    assert not failed
