"""Functions and fitted models, whose every result is put in a form."""

from collections.abc import Callable, Mapping
from itertools import permutations
from types import SimpleNamespace
from typing import Any, TypeVar

from ..calls import Handle, describe_arguments
from ..outcomes import BadCall, Wrong
from .numbers import array, number
from .values import describe, refusal

T = TypeVar("T")
Form = Callable[..., Any]
MOST_RESULTS_TO_REORDER = 5


def function(
    value: Any, returns: Callable[..., T], example: tuple[Any, ...], keywords: Mapping[str, Any] = {}
) -> Callable[..., T]:
    """A function whose every result is put in the form `returns`. It is tried on the example.

    >>> rate = answer(lambda c, order=1: 2 * c**order)
    >>> form.function(rate, returns=form.number, example=(1.0,), keywords={"order": 2})(3, order=2)
    18.0
    """

    def call(*arguments: Any, **keywords: Any) -> T:
        return _result_in_form(value, returns, arguments, keywords)

    call(*example, **keywords)
    return call


def array_function(
    value: Any, shape: Callable[..., Any], example: tuple[Any, ...], keywords: Mapping[str, Any] = {}
) -> Callable[..., Any]:
    """A function whose result has the shape that `shape` gives for the same arguments.

    The shape `()` is one number, and a list of shapes stands for several results: `return values, vectors`.

    >>> centre = answer(lambda X: X - X.mean(axis=0))
    >>> form.array_function(centre, lambda X: X.shape, example=(np.eye(3),))(np.eye(2)).shape
    (2, 2)
    """

    def call(*arguments: Any, **keywords: Any) -> Any:
        wanted = shape(*arguments, **keywords)
        return _result_in_form(value, lambda result, what: _shaped(result, wanted, what), arguments, keywords)

    call(*example, **keywords)
    return call


def model(
    value: Any,
    methods: Mapping[str, Form] = {},
    example: tuple[Any, ...] = (),
    attributes: Mapping[str, Form] = {},
) -> Any:
    """A fitted model with these methods and attributes, each in its form. Methods are tried on the example.

    The model stays with the student. A pipeline's last step, or a search's best model, gives its attributes.

    >>> from sklearn.linear_model import LinearRegression
    >>> fitted = answer(LinearRegression().fit([[0], [1]], [1, 3]))
    >>> line = form.model(fitted, {"predict": form.shaped(None)}, ([[2]],), {"intercept_": form.number})
    >>> line.predict([[5]]).round().tolist(), round(line.intercept_)
    ([11.0], 1)
    """
    if not isinstance(value, Handle):
        hint = "Hand in the model itself, and not what one of its methods returns."
        raise Wrong(f"It is {describe(value)}, and should be a fitted model.", hint)
    members = {}
    for name, returns in methods.items():
        members[name] = function(value.method(name), returns, example)
    for name, form in attributes.items():
        members[name] = form(value.attribute(name), what=f"`{value.name}.{name}`")
    return SimpleNamespace(**members)


def _result_in_form(value: Any, form: Form, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if not isinstance(value, Handle) or not value.is_callable:
        hint = "Define it with `def`. If you did, a later cell has reused its name: rename that variable."
        raise Wrong(f"It is {describe(value)}, and should be a function.", hint)
    result = value(*arguments, **keywords)
    if result is None:
        raise BadCall(f"`{value.name}` returns nothing.", "End it with `return`, not `print`.")
    try:
        return form(result, what=f"The result of `{value.name}`")
    except Wrong as failure:
        problem = f"{failure.problem} {describe_arguments(arguments, keywords)}"
        raise BadCall(problem, failure.hint) from None


def _shaped(result: Any, wanted: Any, what: str) -> Any:
    if not isinstance(wanted, list):
        return array(result, wanted, what) if wanted else number(result, what)
    if not isinstance(result, (tuple, list)) or len(result) != len(wanted):
        raise refusal(result, what, f"{len(wanted)} things with commas between them")
    if not _all_fit(result, wanted) and _fit_in_another_order(result, wanted):
        raise Wrong(f"{what} has its parts in the wrong order.", "Return them as the task lists them.")
    return _each_shaped(result, wanted, what)


def _each_shaped(results: Any, shapes: list[Any], what: str) -> list[Any]:
    parts = []
    for place, (result, shape) in enumerate(zip(results, shapes), 1):
        parts.append(_shaped(result, shape, f"{what} in place {place}"))
    return parts


def _all_fit(results: Any, shapes: list[Any]) -> bool:
    try:
        _each_shaped(results, shapes, "It")
    except Wrong:
        return False
    return True


def _fit_in_another_order(results: Any, shapes: list[Any]) -> bool:
    if len(shapes) > MOST_RESULTS_TO_REORDER:
        return False
    return any(_all_fit(reordered, shapes) for reordered in permutations(results))
