"""Public checks for `grader.check("kernel")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "kernel"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="kernel_matrix", success_message="The form is right. The value is marked after you hand in.")
def kernel_matrix(env):
    check_form(forms, "kernel_matrix", env)


@test_case(name="centre_kernel", success_message="The form is right. The value is marked after you hand in.")
def centre_kernel(env):
    check_form(forms, "centre_kernel", env)
