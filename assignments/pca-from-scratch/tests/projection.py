"""Public checks for `grader.check("projection")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "projection"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="project", success_message="The form is right. The value is marked after you hand in.")
def project(env):
    check_form(forms, "project", env)


@test_case(name="retained_variance", success_message="The form is right. The value is marked after you hand in.")
def retained_variance(env):
    check_form(forms, "retained_variance", env)


@test_case(name="X_scores", success_message="The form is right. The value is marked after you hand in.")
def X_scores(env):
    check_form(forms, "X_scores", env)
