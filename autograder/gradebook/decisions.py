"""The kinds of thing that a person can decide. The history stores each under its class's name."""

from datetime import datetime

from autograder.course.settings import RubricItem
from autograder.records import Record


class Mark(Record):
    answer: str
    """A digest of the answer that was marked. The mark holds for that answer only."""
    notebook: str | None = None
    """Its notebook's content, whose answer is the same even where a reworded handout reads it otherwise."""
    items: dict[str, RubricItem] = {}
    """The ticked items, as they were then."""
    points: float | None = None
    """Replaces the sum of the items."""
    before_deductions: float | None = None
    """Replaces the sum of the items that earn points. The ticked deductions come off it."""
    out_of: float | None = None
    """What the question was worth then."""
    comment: str | None = None


class RubricEdit(Record):
    """A marker's new item, or their change to one."""

    text: str
    points: float
    removed: bool = False
    original: RubricItem | None = None
    """The item in `rubric.toml` that was changed. The edit lapses when that is changed in turn."""


class Override(Record):
    notebook: str | None
    """The content of the notebook that was looked at, if there was one. The override holds for that only."""
    points: float
    reason: str


class Extension(Record):
    until: datetime
    reason: str | None = None


class HandInTime(Record):
    """When a piece of work was handed in. Without a time, how many days late it counts."""

    time: datetime | None = None
    days_late: int | None = None
    reason: str | None = None


class Acceptance(Record):
    """That a file counts, as if it had come now."""

    file: str
    causes: tuple[str, ...] = ()
    """The doubts that were settled. Another can still hold the file."""
    after: int
    """The student's latest hand-in at the time."""
    reason: str | None = None


class Dismissal(Record):
    file: str
    after: int = 0
    with_other_homework: bool = False
    """Whether it is set aside only where it came with another homework, and not with its own."""
    reason: str | None = None


class Edit(Record):
    cell: int
    line: int
    old: str
    new: str


class Mend(Record):
    """Lines of a notebook that staff changed, so that it runs here as it ran for the student."""

    edits: tuple[Edit, ...]
    notebook: str
    """The digest of the notebook with all of these edits."""
    reason: str | None = None


class Excuse(Record):
    reason: str


class SlipDays(Record):
    """One student's budget for the term, in place of the course's."""

    days: int
    reason: str | None = None


class Membership(Record):
    group: str


class Return(Record):
    """That the class may see its marks and feedback on an exercise."""


class SecondLook(Record):
    """A student's request that one question be looked at again."""

    text: str


class Reply(Record):
    """What staff answered to a `SecondLook`."""

    text: str


ABOUT_THE_WORK = (Mark, Override, Extension, HandInTime, Acceptance, Dismissal, Mend)
"""What holds for a whole group, whichever member it was decided for."""
