"""Public checks for `grader.check("bottlenecks")`. They look at form only."""

from otter.test_files import ExceptionTestFile, test_case

import forms
from expect.kernel import check_form

OK_FORMAT = False
name = "bottlenecks"

# otter would open each message with a line number of this file, which is easily taken for one of yours.
ExceptionTestFile._generate_error_message = lambda self, error, context=0: str(error) or repr(error)


@test_case(name="encode_2", success_message="The form is right. The value is marked after you hand in.")
def encode_2(env):
    check_form(forms, "encode_2", env)


@test_case(name="decode_2", success_message="The form is right. The value is marked after you hand in.")
def decode_2(env):
    check_form(forms, "decode_2", env)


@test_case(name="encode_8", success_message="The form is right. The value is marked after you hand in.")
def encode_8(env):
    check_form(forms, "encode_8", env)


@test_case(name="decode_8", success_message="The form is right. The value is marked after you hand in.")
def decode_8(env):
    check_form(forms, "decode_8", env)
