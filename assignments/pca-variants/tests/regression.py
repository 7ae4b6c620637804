"""Public checks for `grader.check("regression")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "regression"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="pcr_predict", success_message="The form is right. The value is marked after you hand in.")
def pcr_predict(env):
    check_form(forms, "pcr_predict", env)


@test_case(name="pls_predict", success_message="The form is right. The value is marked after you hand in.")
def pls_predict(env):
    check_form(forms, "pls_predict", env)
