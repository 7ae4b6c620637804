from autograder.expect import public
from autograder.expect.answers import Answers
from autograder.expect.kernel import Namespace


def answer(value):
    """What a public check receives when the student's answer is this value."""

    @public("question")
    def f(f):
        return f

    return Answers([f], Namespace({"f": value}, ())).usable(["f"])["f"]
