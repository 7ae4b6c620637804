"""A hold: a file that changes no grade until a person decides. A new kind of doubt is one more `Cause`."""

from dataclasses import dataclass
from enum import StrEnum

from autograder.gradebook.attempts import Attempt


class Cause(StrEnum):
    UNREADABLE = "unreadable"
    SEVERAL_STUDENTS = "several-students"
    OTHER_FOLDER = "other-folder"
    OTHER_NAME = "other-name"
    OTHER_ASSIGNMENT = "other-assignment"
    EXPORTED = "exported"
    WHICH_EXERCISE = "which-exercise"
    TIE = "tie"
    BLANK = "blank"
    CAME_AGAIN = "came-again"
    DRAFT = "draft"
    OUT_OF_DATE = "out-of-date"
    NO_TIME = "no-time"
    RAN_THERE = "ran-there"


EXPLANATIONS = {
    Cause.UNREADABLE: "It cannot be graded.",
    Cause.SEVERAL_STUDENTS: (
        "Its folder may hold several students' work. If so, grade that folder as a class and dismiss this."
    ),
    Cause.OTHER_FOLDER: (
        "It would replace work from another folder. If it is a namesake's, dismiss it, rename it and regrade."
    ),
    Cause.OTHER_NAME: "It would replace work that came under another name, such as a partner's.",
    Cause.OTHER_ASSIGNMENT: "It came with another assignment.",
    Cause.EXPORTED: "It is new work on an exercise whose grades were exported already.",
    Cause.WHICH_EXERCISE: "It could as well be another exercise.",
    Cause.TIE: "Another file attempts as much, and has another score or written answer.",
    Cause.BLANK: "It is the untouched handout, and would replace work.",
    Cause.CAME_AGAIN: "It is earlier work again: the download is old, or the student went back to it.",
    Cause.DRAFT: "The platform has it as a draft, which was not submitted.",
    Cause.OUT_OF_DATE: "The platform has a later hand-in. Download again, and accept it if it is the same.",
    Cause.NO_TIME: "It may be late, and the download does not say by how much.",
    Cause.RAN_THERE: "It loses points to a line that fails here, though its cell ran for the student.",
}
MAY_NOT_BELONG = frozenset(
    {
        Cause.SEVERAL_STUDENTS,
        Cause.OTHER_FOLDER,
        Cause.OTHER_NAME,
        Cause.OTHER_ASSIGNMENT,
        Cause.WHICH_EXERCISE,
    }
)
"""Doubts on whether it is this student's work on this exercise at all. Later work does not settle those."""


@dataclass(frozen=True)
class Hold:
    attempt: Attempt
    causes: tuple[Cause, ...]

    @property
    def may_not_belong(self) -> bool:
        return not MAY_NOT_BELONG.isdisjoint(self.causes)

    @property
    def explanation(self) -> str:
        sentences = [EXPLANATIONS[cause] for cause in self.causes]
        if self.attempt.refusal:
            sentences.append(self.attempt.refusal.detail)
        return " ".join(sentences)


class PassedOver(StrEnum):
    """Why a file that is in no doubt does not count."""

    SET_ASIDE = "set aside by staff"
    REPLACED = "replaced by later work"
    SAME_WORK = "the same as work that came before"
    ATTEMPTS_LESS = "another file attempts more"
    SAME_SCORE = "another file attempts as much, with the same score"
    BLANK = "an untouched handout that came along with other work"
    OTHER_EXERCISE = "the exercise has a notebook of its own"
    LATE = "late, and earlier work was on time"
    CLOSED = "came after the assignment closed"
    NOT_HOMEWORK = "no notebook of the course, beside work that is"
    NOTHING_MISSING = "cannot be graded, but no exercise is missing"
