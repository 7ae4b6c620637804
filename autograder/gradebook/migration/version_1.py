"""How version 1 stored attempts and graded them. The migration needs it to keep every total."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from autograder.course.assignments import Assignment


@dataclass(frozen=True, eq=False)
class OldAttempt:
    key: str
    student: str
    submission: dict[str, Any]
    digest: str
    source: str
    first_run: int
    last_run: int

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> "OldAttempt":
        key, student, text, *rest = row
        return cls(key, student, json.loads(text), *rest)

    @property
    def exercise(self) -> str | None:
        return self.submission["exercise"] or None

    @property
    def origin(self) -> dict[str, Any]:
        return self.submission.get("origin", {})

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.origin["time"]) if "time" in self.origin else None

    @property
    def spare(self) -> bool:
        """An untouched handout that came along with other work."""
        return self.submission.get("spare", False)


@dataclass(frozen=True)
class OldRules:
    """For one student's attempts at one exercise, without those that were set aside."""

    attempts: list[OldAttempt]
    assignment: Assignment
    extension: datetime | None

    def counting(self) -> OldAttempt:
        group = [attempt for attempt in self.attempts if not attempt.spare] or self.attempts
        if self.assignment.counts == "latest-on-time":
            group = [attempt for attempt in group if not self.days_late(attempt)] or group
        return latest(group, self.assignment)

    def days_late(self, attempt: OldAttempt) -> int:
        if not self.assignment.due:
            return 0
        others = [each for each in self.attempts if not each.spare]
        copies = [each for each in others if attempt.digest and each.digest == attempt.digest]
        return min(self._own_days_late(each, others) for each in (attempt, *copies))

    def _own_days_late(self, attempt: OldAttempt, others: list[OldAttempt]) -> int:
        if attempt.time:
            return self.assignment.days_late(attempt.time, self.extension)
        flagged = attempt.origin.get("late")
        if flagged is None:
            earlier = [each for each in others if each.first_run < attempt.first_run]
            return max((self._own_days_late(each, []) for each in earlier), default=0)
        extended = self.extension and self.assignment.days_late(self.extension)
        return int(flagged and not self.assignment.grace_minutes and not extended)


def latest(attempts: list[OldAttempt], assignment: Assignment) -> OldAttempt:
    def order(attempt: OldAttempt) -> tuple[float, int, bool, int]:
        moment = (
            assignment.local(attempt.time).timestamp() if attempt.time else attempt.origin.get("serial", 0)
        )
        return moment, attempt.last_run, bool(attempt.origin.get("late")), attempt.first_run

    comparable: dict[tuple[bool, bool], list[OldAttempt]] = {}
    for attempt in sorted(attempts, key=lambda attempt: (attempt.submission["file"], attempt.key)):
        comparable.setdefault((bool(attempt.time), "serial" in attempt.origin), []).append(attempt)
    newest_of_each = [max(group, key=order) for group in comparable.values()]
    return max(newest_of_each, key=lambda attempt: attempt.first_run)


def oldest_first(attempts: list[OldAttempt], assignment: Assignment) -> list[OldAttempt]:
    """One student's attempts at one exercise, each after those that it replaced."""
    left = attempts.copy()
    ordered: list[OldAttempt] = []
    while left:
        ordered.insert(0, latest(left, assignment))
        left.remove(ordered[0])
    return ordered
