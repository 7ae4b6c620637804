"""Public checks for `grader.check("metric")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "metric"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="X_mds", success_message="The form is right. The value is marked after you hand in.")
def X_mds(env):
    check_form(forms, "X_mds", env)


@test_case(name="stress_mds", success_message="The form is right. The value is marked after you hand in.")
def stress_mds(env):
    check_form(forms, "stress_mds", env)
