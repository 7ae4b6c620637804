"""Public checks for `grader.check("conclusion")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "conclusion"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="most_mixed", success_message="The form is right. The value is marked after you hand in.")
def most_mixed(env):
    check_form(forms, "most_mixed", env)


@test_case(name="most_torn", success_message="The form is right. The value is marked after you hand in.")
def most_torn(env):
    check_form(forms, "most_torn", env)


@test_case(name="lower_decay", success_message="The form is right. The value is marked after you hand in.")
def lower_decay(env):
    check_form(forms, "lower_decay", env)
