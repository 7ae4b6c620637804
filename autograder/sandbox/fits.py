"""Remembered fits, as the child sees them: handing a fit to a clean process, and taking the state back.

Pickles only ever travel from a process that has run no student code into a student's.
"""

import contextlib
import functools
import io
import pickle
import pkgutil
import sys
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from autograder import wire
from autograder.expect.plain import Special

METHODS = ("fit", "fit_transform")
MOST_DRAWS = 1 << 16
Rules = dict[str, dict[str, Any]]
Ask = Callable[[bytes], bytes | None]


class RunAsWritten(Exception):
    """The fit is not one that is sure to come out the same elsewhere."""


def remember(rules: Rules, ask: Ask) -> None:
    """Route the fits of the listed classes through `ask`, where their library is loaded."""
    classes = {pkgutil.resolve_name(name): name for name in rules if name.rpartition(".")[0] in sys.modules}
    if classes:
        _Interceptor(classes, rules, ask).install()


class _Interceptor:
    def __init__(self, classes: dict[Any, str], rules: Rules, ask: Ask) -> None:
        self.classes, self.rules, self.ask = classes, rules, ask
        self.fitting = False

    def install(self) -> None:
        for cls, name in self.classes.items():
            for method in METHODS:
                if hasattr(cls, method) and not self.rules[name]["nested_only"]:
                    setattr(cls, method, self._wrap(method, getattr(cls, method)))
        self.pristine = {cls: _definition(cls) for cls in self.classes}
        self.config = _library_config()

    def _wrap(self, method: str, original: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(original)
        def fit(estimator: Any, *arguments: Any, **keywords: Any) -> Any:
            if self.fitting or threading.current_thread() is not threading.main_thread():
                return original(estimator, *arguments, **keywords)
            self.fitting = True
            try:
                stored = self._stored(estimator, method, arguments, keywords)
                return _restore(estimator, stored) if stored else original(estimator, *arguments, **keywords)
            finally:
                self.fitting = False

        return fit

    def _stored(self, estimator: Any, method: str, arguments: Any, keywords: Any) -> bytes | None:
        try:
            if _library_config() != self.config:
                raise RunAsWritten
            request = wire.encode((self._describe(estimator), method, arguments, keywords))
        except (RunAsWritten, TypeError, AttributeError):
            return None
        return self.ask(request)

    def _describe(self, estimator: Any) -> Special:
        cls = type(estimator)
        if cls not in self.classes:
            raise RunAsWritten
        now = _definition(cls)
        parameters = estimator.get_params(deep=False)
        patched = now.keys() != self.pristine[cls].keys() or any(
            now[key] is not value for key, value in self.pristine[cls].items()
        )
        # Attributes beyond a new estimator's come from an earlier fit or from the student.
        if patched or vars(estimator).keys() != vars(cls(**parameters)).keys():
            raise RunAsWritten
        nested = {key: self._describe(value) for key, value in parameters.items() if hasattr(value, "fit")}
        return Special(self.classes[cls], parameters | nested)


def _definition(cls: Any) -> dict[Any, Any]:
    """The functions that a student could replace to change what the class does."""
    owners = (*cls.__mro__, sys.modules[cls.__module__])
    return {
        (owner, name): value
        for owner in owners
        for name, value in vars(owner).items()
        if callable(value) or hasattr(type(value), "__get__")
    }


def _library_config() -> Any:
    return sys.modules["sklearn"].get_config() if "sklearn" in sys.modules else None


def _restore(estimator: Any, stored: bytes) -> Any:
    state, returns_itself, result, draws = pickle.loads(stored)
    vars(estimator).update(state)
    _draw(np.random, draws)
    return estimator if returns_itself else result


def _draw(generator: Any, count: int) -> Any:
    return generator.randint(0, 1 << 32, size=count, dtype=np.uint32)


def perform(request: bytes, rules: Rules) -> bytes:
    """Do the fit. The request is a student's, so only listed classes and methods are honoured."""
    description, method, arguments, keywords = wire.decode(request)
    if method not in METHODS:
        raise RunAsWritten
    estimator = _build(description, rules, {})
    before = dict(vars(estimator))
    np.random.seed(0)
    result = getattr(estimator, method)(*arguments, **keywords)
    # A fit may draw from numpy's global generator and not depend on it. The child repeats the draws.
    stream = _draw(np.random.RandomState(0), MOST_DRAWS).tobytes()
    draws = stream.index(_draw(np.random, 4).tobytes()) // 4
    state = {key: value for key, value in vars(estimator).items() if before.get(key, before) is not value}
    buffer = io.BytesIO()
    _Pickler(buffer).dump((state, result is estimator, None if result is estimator else result, draws))
    return buffer.getvalue()


def _build(description: Special, rules: Rules, searched: dict[str, Any]) -> Any:
    rule, parameters = rules[description.kind], description.data
    # A search may set the very parameters that the rule is about.
    if any(name in searched for name in (*rule["needs"], *rule["unless"])):
        raise RunAsWritten
    if any(parameters[name] is None for name in rule["needs"]):
        raise RunAsWritten
    if any(parameters.get(name) in (True,) for name in rule["unless"]):
        raise RunAsWritten
    values = (item for value in parameters.values() for item in (value if type(value) is list else [value]))
    grid = {key: None for value in values if isinstance(value, dict) for key in value}
    nested = {key: _build(value, rules, grid) for key, value in parameters.items() if type(value) is Special}
    return pkgutil.resolve_name(description.kind)(**parameters | nested)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Compiled functions go by name: numba would pickle their code, and the child compile it anew."""
        if not isinstance(value, type) and hasattr(type(value), "recompile"):
            name = f"{value.__module__}:{value.__qualname__}"
            with contextlib.suppress(AttributeError, ValueError):
                if pkgutil.resolve_name(name) is value:
                    return pkgutil.resolve_name, (name,)
        return NotImplemented
