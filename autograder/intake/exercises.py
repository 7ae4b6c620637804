"""Which exercise a notebook is, and how much of it has been attempted."""

import re
from dataclasses import dataclass

from autograder.course import Course
from autograder.course.bindings import attempted_names, bound_names
from autograder.course.exercise import PLACEHOLDER, Exercise
from autograder.course.wording import filled_lines
from autograder.intake.entries import Unreadable
from autograder.intake.notebooks import Parsed


@dataclass(frozen=True)
class Recognised:
    exercise: str | None
    """The exercise that the notebook is, unless that is in doubt."""
    others: tuple[str, ...] = ()
    """Exercises that only a person can say that it is."""


def recognise(notebook: Parsed, path: tuple[str, ...], course: Course) -> Recognised:
    """By the handout's stamp. Only without one: by the file's name, its headings, then its answers' names."""
    named = exercise_named(path, course)
    if notebook.stamps or notebook.metadata_stamp:
        return _by_stamp(notebook, named, course)
    # Editors and copy-and-paste can lose the first cell.
    bound = _bound_answers(notebook, course)
    if named and bound[named]:
        return Recognised(named)
    headings = {source.partition("\n")[0].strip("# ") for source in notebook.sources("markdown")}
    titled = [slug for slug in bound if bound[slug] and course.exercises[slug].title in headings]
    candidates = titled or _with_names_of_their_own(bound)
    if not candidates:
        raise _unknown_exercise()
    if len(candidates) == 1:
        return Recognised(candidates[0])
    return Recognised(None, tuple(candidates))


def exercise_named(path: tuple[str, ...], course: Course) -> str | None:
    """The exercise whose slug stands in the file's name, or else in that of the nearest folder."""
    for part in reversed(path):
        words = _dashed(part)
        slugs = [slug for slug in course.exercises if _dashed(slug) in words]
        if slugs:
            return max(slugs, key=len)
    return None


def questions_attempted(notebook: Parsed, exercise: Exercise) -> int:
    # The handout may define an answer itself, as a way for the checks to reach the student's model.
    given = set(exercise.given_code)
    own_cells = [cell for cell in notebook.sources("code") if not given.issuperset(filled_lines([cell]))]
    attempted = attempted_names(own_cells, exercise.answers)
    coded = sum(not attempted.isdisjoint(question.answers) for question in exercise.questions)
    prose = "\n".join(notebook.sources("markdown"))
    asked = sum(title in prose for title in exercise.prompts_among(prose))
    return coded + max(0, asked - prose.count(PLACEHOLDER))


def _by_stamp(notebook: Parsed, named: str | None, course: Course) -> Recognised:
    own = notebook.metadata_stamp
    stamps = [own] if own and not notebook.stamps else list(notebook.stamps)
    ours = [course.current_slug(stamp.exercise) for stamp in stamps if stamp.course == course.settings.id]
    if not ours:
        detail = "This notebook is another course's handout: copy your answers into this course's."
        raise Unreadable("other-course", detail, stamps[0].exercise)
    slugs = [slug for slug in course.exercises if slug in ours]
    if not slugs:
        raise _unknown_exercise()
    if len(slugs) == 1:
        return Recognised(slugs[0])
    # Another handout's first cell was pasted in. Metadata and file names do not come along with cells.
    for slug in (own and course.current_slug(own.exercise), named):
        if slug in slugs:
            return Recognised(slug, tuple(other for other in slugs if other != slug))
    return Recognised(None, tuple(slugs))


def _bound_answers(notebook: Parsed, course: Course) -> dict[str, set[str]]:
    """By exercise."""
    answers = {slug: set(exercise.answers) for slug, exercise in course.exercises.items()}
    bound = bound_names(notebook.sources("code"), set().union(*answers.values()))
    return {slug: names & bound for slug, names in answers.items()}


def _with_names_of_their_own(bound: dict[str, set[str]]) -> list[str]:
    """One name is chance, and names that another exercise explains as well are no sign."""
    found = []
    for slug, names in bound.items():
        if len(names) > 1 and not any(names < others for others in bound.values()):
            found.append(slug)
    return found


def _dashed(name: str) -> str:
    return re.sub(r"[_ ]", "-", name.lower())


def _unknown_exercise() -> Unreadable:
    detail = "This notebook matches no exercise of the course: work in the handout and hand that in."
    return Unreadable("unknown-exercise", detail)
