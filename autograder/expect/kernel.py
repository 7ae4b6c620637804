"""Running public checks in the student's own kernel, for `grader.check`."""

import copy
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from .checks import Answers, checks_in
from .outcomes import Wrong
from .plain import describe_error, plain, similar_name, undefined
from .provided import provided_in


@dataclass(frozen=True)
class Namespace:
    names: Mapping[str, Any]
    answers: tuple[str, ...]

    def value(self, name: str) -> Any:
        if name not in self.names:
            raise undefined(name, similar_name(name, set(self.names) - set(self.answers)))
        try:
            return plain(self.names[name])
        except Exception as error:
            raise Wrong(f"`{name}` cannot be read: {describe_error(error)}", "Print it to see why.") from None

    def call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        try:
            return plain(self.names[name](*copy.deepcopy(arguments)))
        except Exception as error:
            raise raised(name, describe_error(error)) from None


def raised(name: str, error: str) -> Wrong:
    return Wrong(f"`{name}` raised {error}", "Call it yourself on a small example, and read the traceback.")


def check_form(forms: ModuleType, answer: str, names: Mapping[str, Any]) -> None:
    checks = checks_in(vars(forms))
    source = Namespace(names, tuple(check.name for check in checks))
    provided = provided_in(Path(inspect.getfile(forms)).parent)
    Answers(checks, source, provided).run(getattr(forms, answer))
