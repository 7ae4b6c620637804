"""The class that the tests of `review` mark."""

from autograder.review.aliases import alias

FIRST, SECOND, THIRD = STUDENTS = sorted(["ana-a", "ben-b", "cy-c"], key=alias)
HOSTILE = (
    "**Bold** and $\\frac{a}{b}$ <script>window.ran=1</script> <img src=x onerror=window.ran=1> "
    "[link](javascript:window.ran=1) ![picture](/picture.png) $\\text{<img src=x onerror=window.ran=1>}$ "
    "$\\href{javascript:window.ran=1}{x}$"
)


def address(student):
    return f"student/{alias(student)}/tank/why"
