"""Public checks for `grader.check("components_needed")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "components_needed"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="components_needed", success_message="The form is right. The value is marked after you hand in.")
def components_needed(env):
    check_form(forms, "components_needed", env)
