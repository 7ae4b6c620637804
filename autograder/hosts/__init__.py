"""What runs inside otter, Gradescope and nbgrader, on the kits that release made for them."""

from pathlib import Path

from autograder.course.kit import Kit


def read_kit(folder: Path, slug: str) -> Kit:
    return Kit.model_validate_json((folder / "kits" / f"{slug}.json").read_bytes())
