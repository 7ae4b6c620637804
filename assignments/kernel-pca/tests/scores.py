"""Public checks for `grader.check("scores")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "scores"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="kernel_scores", success_message="The form is right. The value is marked after you hand in.")
def kernel_scores(env):
    check_form(forms, "kernel_scores", env)


@test_case(name="Z_m", success_message="The form is right. The value is marked after you hand in.")
def Z_m(env):
    check_form(forms, "Z_m", env)
