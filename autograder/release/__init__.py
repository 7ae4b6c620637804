"""Making handouts and staff files from the course, once they are shown to be sound."""

from autograder.release.releasing import Release, build_release, release, staff_files

__all__ = ["Release", "build_release", "release", "staff_files"]
