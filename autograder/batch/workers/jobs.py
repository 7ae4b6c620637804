"""One notebook to grade, and what a place that grades it provides."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from autograder.course.kit import Kit
from autograder.records import Notebook, Options, Result

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    kit: Kit
    notebook: Notebook


class Workers(Protocol):
    def width(self) -> int:
        """How many notebooks they can run at once just now. It raises if that will never be any again."""

    def grade(self, job: Job) -> Result:
        """Raises if the worker is lost. Several threads may call it at once."""

    def close(self) -> None:
        """Ends whatever is running, too."""


def grade_here(job: Job, options: Options) -> Result:
    from autograder.judge import grade_notebook

    return grade_notebook(job.kit, job.notebook, options)


def long_work_first(work: Iterable[T], kit_of: Callable[[T], Kit]) -> list[T]:
    """One notebook of each heavy exercise leads, so that no worker waits for a fit that another has begun."""

    def seconds(each: T) -> float:
        return kit_of(each).limits.notebook_seconds

    def slug(each: T) -> str:
        return kit_of(each).exercise.slug

    longest = sorted(work, key=lambda each: (-seconds(each), slug(each)))
    leaders: dict[str, T] = {}
    for each in longest:
        if seconds(each) > seconds(longest[-1]):
            leaders.setdefault(slug(each), each)
    return sorted(longest, key=lambda each: leaders.get(slug(each)) is not each)
