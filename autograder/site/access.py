"""Who may use each route. One that is missing from the table is closed to everybody."""

from enum import Enum

from autograder.gradebook.keys import Holder, Role


class Open(Enum):
    """To whom. None is somebody who has not signed in."""

    ANYBODY = (None, *Role)
    STUDENTS = (Role.STUDENT,)
    STAFF = (Role.MARKER, Role.INSTRUCTOR)
    INSTRUCTORS = (Role.INSTRUCTOR,)


ROUTES = {
    "static": Open.ANYBODY,
    "review.static": Open.ANYBODY,
    "entrance.front": Open.ANYBODY,
    "entrance.sign_in_page": Open.ANYBODY,
    "entrance.sign_in": Open.ANYBODY,
    "entrance.sign_out": Open.ANYBODY,
    # Each of these reads only the record of whoever asks.
    "students.home": Open.STUDENTS,
    "students.homework": Open.STUDENTS,
    "students.handout": Open.STUDENTS,
    "students.attempt": Open.STUDENTS,
    "students.feedback": Open.STUDENTS,
    "students.grade": Open.STUDENTS,
    "students.ask": Open.STUDENTS,
    "hand_ins.by_form": Open.STUDENTS,
    "hand_ins.receipt": Open.STUDENTS,
    "hand_ins.by_api": Open.STUDENTS,
    "hand_ins.progress": Open.STUDENTS,
    # Markers mark.
    "review.alive": Open.STAFF,
    "review.home": Open.STAFF,
    "review.step": Open.STAFF,
    "review.answer": Open.STAFF,
    "review.mark": Open.STAFF,
    "review.keep_open": Open.STAFF,
    "review.item": Open.STAFF,
    "review.student": Open.STAFF,
    "review.report": Open.STAFF,
    "review.feedback": Open.STAFF,
    "review.similarity": Open.STAFF,
    "staff.homeworks": Open.STAFF,
    "staff.homework": Open.STAFF,
    "staff.second_looks": Open.STAFF,
    "staff.reply": Open.STAFF,
    # Instructors decide.
    "review.settle": Open.INSTRUCTORS,
    "review.mend": Open.INSTRUCTORS,
    "review.override": Open.INSTRUCTORS,
    "review.dismiss": Open.INSTRUCTORS,
    "review.restore": Open.INSTRUCTORS,
    "staff.extend": Open.INSTRUCTORS,
    "staff.give_back": Open.INSTRUCTORS,
    "staff.export": Open.INSTRUCTORS,
    "staff.exported_file": Open.INSTRUCTORS,
}


def may_use(holder: Holder | None, endpoint: str) -> bool:
    role = holder.role if holder else None
    return endpoint in ROUTES and role in ROUTES[endpoint].value
