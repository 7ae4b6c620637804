"""Learning platforms: reading their downloads and rosters, and writing their grades and feedback."""

from autograder.platforms.downloads import find_uploads
from autograder.platforms.interface import Platform, Upload
from autograder.platforms.known import PLATFORMS, platform_named, read_roster

__all__ = ["PLATFORMS", "Platform", "Upload", "find_uploads", "platform_named", "read_roster"]
