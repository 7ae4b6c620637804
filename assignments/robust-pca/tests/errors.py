"""Public checks for `grader.check("errors")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "errors"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="errors_pca", success_message="The form is right. The value is marked after you hand in.")
def errors_pca(env):
    check_form(forms, "errors_pca", env)


@test_case(name="errors_robust", success_message="The form is right. The value is marked after you hand in.")
def errors_robust(env):
    check_form(forms, "errors_robust", env)
