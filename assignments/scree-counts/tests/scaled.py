"""Public checks for `grader.check("scaled")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "scaled"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="k_process_scaled", success_message="The form is right. The value is marked after you hand in.")
def k_process_scaled(env):
    check_form(forms, "k_process_scaled", env)
