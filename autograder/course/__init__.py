"""A course folder: its settings and its exercises."""

from autograder.course.copying import init_course
from autograder.course.folder import DEFAULT_COURSE, ENGINE, Course, engine_digest, load_course

__all__ = ["DEFAULT_COURSE", "ENGINE", "Course", "engine_digest", "init_course", "load_course"]
