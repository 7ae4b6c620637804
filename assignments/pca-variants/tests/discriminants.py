"""Public checks for `grader.check("discriminants")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "discriminants"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="lda_axes", success_message="The form is right. The value is marked after you hand in.")
def lda_axes(env):
    check_form(forms, "lda_axes", env)


@test_case(name="max_directions", success_message="The form is right. The value is marked after you hand in.")
def max_directions(env):
    check_form(forms, "max_directions", env)
