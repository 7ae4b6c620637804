"""Feeding the grading servers that courses already have, from the same kits as `dimred grade`."""

from autograder.course import Course
from autograder.course.kit import Kit
from autograder.files import Files, under
from autograder.hosts.bundle import autograder_zip, engine_files
from autograder.hosts.nbgrader_course import course_files


def staff_files(
    course: Course, kits: dict[str, Kit], handouts: dict[str, Files], solutions: dict[str, bytes]
) -> Files:
    """An otter zip for each exercise and each whole assignment, and an nbgrader course of them all."""
    engine = engine_files()
    groups = {name: assignment.exercises for name, assignment in course.settings.assignments.items()}
    groups |= {slug: (slug,) for slug in kits}
    zips = {
        f"{name}.zip": autograder_zip(course, engine, [kits[slug] for slug in slugs], solutions)
        for name, slugs in groups.items()
        if slugs and set(slugs) <= set(kits)
    }
    return under("otter", zips) | under("nbgrader", course_files(course, engine, kits, handouts, solutions))
