"""The list of platforms. A new one is a module beside this, and a line here."""

from pathlib import Path

from autograder.platforms.blackboard import Blackboard
from autograder.platforms.brightspace import Brightspace
from autograder.platforms.canvas import Canvas
from autograder.platforms.gradescope import Gradescope
from autograder.platforms.interface import Platform
from autograder.platforms.moodle import Moodle
from autograder.platforms.nbgrader import Nbgrader
from autograder.platforms.plain import Plain
from autograder.platforms.roster import Roster
from autograder.platforms.tables import read_table

# Where two fit a download equally well, the first is taken, so the loosest file names come last.
PLATFORMS = (Gradescope(), Brightspace(), Blackboard(), Canvas(), Moodle(), Nbgrader())
PLAIN = Plain()


def platform_named(name: str | None) -> Platform:
    for platform in PLATFORMS:
        if platform.name == name:
            return platform
    return PLAIN


def read_roster(path: Path | str) -> Roster:
    """A platform's gradebook export, or any other list of students."""
    table = read_table(Path(path))
    for platform in PLATFORMS:
        if platform.exported(table):
            return platform.read_roster(table)
    return PLAIN.read_roster(table)
