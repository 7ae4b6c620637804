"""Using a student's function or fitted model, with only plain data passing either way."""

import builtins
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .outcomes import NotAttempted, Raised
from .plain import BLANK, FUNCTION, Special, plain
from .tables import packed, unpacked
from .tensors import TENSOR


@dataclass(frozen=True)
class Use:
    name: str
    member: str | None = None
    """A method or attribute of the answer, in place of the answer itself."""
    arguments: tuple[Any, ...] | None = None
    """None reads it, and anything else calls it."""
    keywords: dict[str, Any] = field(default_factory=dict)
    is_unseen: bool = False
    """Whether the arguments are a hidden check's, and so must reach no message."""

    @property
    def title(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name

    @property
    def request(self) -> tuple[Any, ...]:
        """As plain data, for `perform`."""
        return self.name, self.member, packed(self.arguments), packed(self.keywords)


@dataclass(frozen=True)
class Handle:
    """Stands for a function or other object in the student's process, or for one of its members."""

    answer: str
    what: Special
    use: Callable[[Use], Any]
    member: str | None = None

    @property
    def name(self) -> str:
        return Use(self.answer, self.member).title

    @property
    def is_callable(self) -> bool:
        return self.member is not None or FUNCTION.describes(self.what)

    @property
    def outside_data(self) -> tuple[str, str] | None:
        """An array that the function takes from the notebook, and the line that does so."""
        match self.what.data:
            case (str(name), str(line)):
                return name[:80], line[:200]
        return None

    def method(self, name: str) -> "Handle":
        return replace(self, member=name)

    def attribute(self, name: str) -> Any:
        return self.use(Use(self.answer, name))

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        result = self.use(Use(self.answer, self.member, arguments, keywords))
        if BLANK.describes(result):
            raise NotAttempted(f"`{self.name}` still returns `...`.", "Replace that with your own code.")
        return result


def perform(names: Mapping[str, Any], request: Sequence[Any]) -> Any:
    """Runs beside the student's code."""
    name, member, arguments, keywords = request
    target = names[name]
    if member is not None:
        target = getattr(_owner_of(member, target), member)
    if arguments is None:
        return plain(target)
    return plain(target(*unpacked(arguments), **unpacked(keywords)))


def kinds_of(error: BaseException) -> list[str]:
    return [kind.__name__ for kind in type(error).__mro__]


def raised(use: Use, kinds: Sequence[str], message: str, line: str | None) -> Raised:
    """The failure for an exception in the student's code. `line` is the last of theirs that it passed."""
    one_line = " ".join(message.split())
    sentences = [f"`{use.title}` raised {one_line.rstrip('.')}."]
    if line:
        sentences.append(f"That is in the line `{line}`.")
    if use.arguments is None:
        hint = "Hand in the model itself, after it has been fitted."
    else:
        sentences.append(describe_arguments(use.arguments, use.keywords))
        hint = "Call it yourself on a small example like that, and read the traceback."
    failure = Raised(" ".join(sentences), hint)
    failure.kinds = kinds
    return failure


def standard_kind(kinds: Sequence[str]) -> str:
    """All that is said of an error on a hidden input, which its text or a class's name could spell out."""
    for kind in kinds:
        if isinstance(getattr(builtins, kind, None), type):
            return kind
    return "Exception"


def describe_arguments(arguments: Sequence[Any], keywords: Mapping[str, Any]) -> str:
    """Their kinds and shapes, and none of their contents."""
    parts = [_outline(argument) for argument in arguments]
    parts += [f"{_outline(argument)} as `{name}`" for name, argument in keywords.items()]
    if len(parts) > 1:
        return f"It was given {', '.join(parts[:-1])} and {parts[-1]}."
    return f"It was given {parts[0] if parts else 'no arguments'}."


def _outline(argument: Any) -> str:
    if isinstance(argument, np.ndarray):
        return f"an array of shape {argument.shape}"
    if TENSOR.describes(argument):
        return f"a tensor of shape {argument.data.shape}"
    if hasattr(argument, "iloc"):
        return f"a {type(argument).__name__} of shape {argument.shape}"
    if isinstance(argument, (list, tuple, dict)):
        return f"a {type(argument).__name__} of {len(argument)}"
    if isinstance(argument, (int, float, np.number)):
        return "a number"
    return f"a {type(argument).__name__}"


def _owner_of(member: str, model: Any) -> Any:
    """A search answers through its best model, and a pipeline through its last step."""
    if hasattr(model, member):
        return model
    if hasattr(model, "best_estimator_"):
        return _owner_of(member, model.best_estimator_)
    if hasattr(model, "steps"):
        return _owner_of(member, model.steps[-1][1])
    return model
