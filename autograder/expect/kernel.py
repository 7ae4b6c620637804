"""Running checks in the student's own kernel, for `grader.check`."""

import copy
import inspect
import linecache
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from .answers import Answers
from .calls import Use, kinds_of, perform, raised, standard_kind
from .checks import checks_in, visible_checks_of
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

    def use(self, use: Use) -> Any:
        try:
            return perform(self.names, copy.deepcopy(use.request))
        except (Exception, SystemExit) as error:
            kinds = kinds_of(error)
            message = standard_kind(kinds) if use.is_unseen else describe_error(error)
            raise raised(use, kinds, message, _last_own_line(error)) from None


def check_form(forms: ModuleType, answer: str, names: Mapping[str, Any]) -> None:
    """The answer's public check, and the visible checks that take it first."""
    checks = checks_in(vars(forms))
    source = Namespace(names, tuple(check.name for check in checks))
    answers = Answers(checks, source, provided_in(Path(inspect.getfile(forms)).parent))
    answers.run(getattr(forms, answer))
    for check in visible_checks_of(answer, checks):
        answers.run(check)


def _last_own_line(error: BaseException) -> str | None:
    line = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == "__main__":
            line = linecache.getline(frame.f_code.co_filename, number).strip()[:200]
    return line
