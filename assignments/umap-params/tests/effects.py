"""Public checks for `grader.check("effects")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "effects"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="n_neighbors_effect", success_message="The form is right. The value is marked after you hand in.")
def n_neighbors_effect(env):
    check_form(forms, "n_neighbors_effect", env)


@test_case(name="min_dist_effect", success_message="The form is right. The value is marked after you hand in.")
def min_dist_effect(env):
    check_form(forms, "min_dist_effect", env)
