"""An assignment: exercises that are released, due and totalled together."""

import math
from datetime import UTC, datetime, timedelta
from typing import Literal, Self
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator, model_validator

from autograder.records import Record


def parse_time(value: object) -> datetime:
    """Only ISO dates, as 03/04 is two different days, and never a bare date, which has two midnights."""
    try:
        if ":" in str(value):
            return datetime.fromisoformat(str(value).strip())
    except ValueError:
        pass
    raise ValueError(f"write {str(value)!r} as a date and a time of day, like 2027-03-12 23:59:00")


class Assignment(Record):
    title: str = ""
    exercises: tuple[str, ...]
    opens: datetime | None = None
    due: datetime | None = None
    closes: datetime | None = None
    timezone: ZoneInfo | None = None
    grace_minutes: float = Field(default=0, ge=0, le=1e6, strict=True)
    late_percent_per_day: float = Field(default=0, ge=0, le=100, strict=True)
    counts: Literal["latest", "latest-on-time"] = "latest"
    feedback: Literal["runs", "hints"] = "runs"
    """What the site shows before the return."""
    tries: int = Field(default=3, ge=1, strict=True)
    """How many notebooks of each exercise get hints."""

    @field_validator("opens", "due", "closes", mode="before")
    @classmethod
    def _read_time(cls, value: object) -> datetime | None:
        return None if value is None else parse_time(value)

    @model_validator(mode="after")
    def _check_deadline(self) -> Self:
        if self.due and not self.timezone:
            raise ValueError('a deadline needs a time zone, like timezone = "America/New_York"')
        if self.late_percent_per_day and not self.due:
            raise ValueError("late_percent_per_day needs a due time")
        if self.closes and not self.due:
            raise ValueError("closes needs a due time")
        if self.closes and self.due and self.local(self.closes) < self.local(self.due):
            raise ValueError("closes is before due")
        if self.opens and not self.timezone:
            raise ValueError('opens needs a time zone, like timezone = "America/New_York"')
        if self.opens and self.due and self.local(self.due) < self.local(self.opens):
            raise ValueError("opens is after due")
        for time in filter(None, (self.opens, self.due, self.closes)):
            local = self.local(time)
            if local.utcoffset() != local.replace(fold=1 - local.fold).utcoffset():
                raise ValueError(f"the clocks change at {local:%H:%M} that night: choose another hour")
        return self

    @model_validator(mode="after")
    def _check_tries(self) -> Self:
        if self.feedback != "hints" and "tries" in self.model_fields_set:
            raise ValueError('tries needs feedback = "hints"')
        return self

    @property
    def sets_terms(self) -> bool:
        """Whether it does more than group exercises, and so must be the only one that does for each."""
        return bool(self.due or self.opens or self.feedback == "hints")

    def has_opened(self, time: datetime) -> bool:
        return not self.opens or self.local(self.opens).timestamp() <= time.timestamp()

    @property
    def is_past(self) -> bool:
        return self.days_late(datetime.now(UTC)) > 0

    def local(self, time: datetime) -> datetime:
        """The time on the course's clocks. One that has no zone is taken to be on them already."""
        zone = self.timezone or UTC
        return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)

    def days_late(self, time: datetime, extension: datetime | None = None) -> int:
        """Days begun since the deadline. A day ends at the same time of day, even when the clocks change."""
        if not self.due:
            return 0
        due = self._last_moment(self.due, extension)
        handed_in = self.local(time).replace(microsecond=0)
        if handed_in.timestamp() <= due.timestamp() + 60 * self.grace_minutes:
            return 0
        return max(1, math.ceil((handed_in - due) / timedelta(days=1)))

    def closed(self, time: datetime, extension: datetime | None = None) -> bool:
        """Whether work handed in at this time is past the cut-off. Work that is on time never is."""
        if not self.closes or not self.days_late(time, extension):
            return False
        handed_in = self.local(time).replace(microsecond=0)
        return handed_in.timestamp() > self._last_moment(self.closes, extension).timestamp()

    def _last_moment(self, deadline: datetime, extension: datetime | None) -> datetime:
        last = max(self.local(deadline), self.local(extension or deadline))
        return last if last.second else last.replace(second=59)  # "Due 23:59" includes that minute.


NO_ASSIGNMENT = Assignment(exercises=())
