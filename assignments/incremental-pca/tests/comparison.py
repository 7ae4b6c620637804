"""Public checks for `grader.check("comparison")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "comparison"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="variance_stream", success_message="The form is right. The value is marked after you hand in.")
def variance_stream(env):
    check_form(forms, "variance_stream", env)


@test_case(name="variance_full", success_message="The form is right. The value is marked after you hand in.")
def variance_full(env):
    check_form(forms, "variance_full", env)


@test_case(name="shares", success_message="The form is right. The value is marked after you hand in.")
def shares(env):
    check_form(forms, "shares", env)
