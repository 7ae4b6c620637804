"""Public checks for `grader.check("jobs")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "jobs"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="for_monitoring", success_message="The form is right. The value is marked after you hand in.")
def for_monitoring(env):
    check_form(forms, "for_monitoring", env)


@test_case(name="for_suppliers", success_message="The form is right. The value is marked after you hand in.")
def for_suppliers(env):
    check_form(forms, "for_suppliers", env)


@test_case(name="for_archive", success_message="The form is right. The value is marked after you hand in.")
def for_archive(env):
    check_form(forms, "for_archive", env)


@test_case(name="for_pathways", success_message="The form is right. The value is marked after you hand in.")
def for_pathways(env):
    check_form(forms, "for_pathways", env)
