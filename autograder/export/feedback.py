"""The zip of feedback pages that a platform hands back to its students."""

import json
from collections.abc import Iterable

from autograder.export.standings import Standing
from autograder.files import Files, under, zip_files
from autograder.intake.platforms import BRIGHTSPACE, CANVAS


def feedback_files(standings: Iterable[Standing]) -> dict[str, Files]:
    """By platform, for those that take feedback in bulk."""
    by_platform: dict[str, Files] = {}
    for standing in standings:
        if files := _files(standing):
            by_platform.setdefault(standing.origin.platform, {}).update(files)
    return by_platform


def _files(standing: Standing) -> Files:
    origin, upload = standing.origin, standing.origin.ids.get("upload", "")
    pages = {f"{path.stem}-feedback.html": path.read_bytes() for path in standing.pages.values()}
    if origin.platform == "moodle" and "id" in origin.ids:
        return under(f"{origin.name.replace('_', ' ')}_{origin.ids['id']}_assignsubmission_file_", pages)
    if origin.platform == "brightspace" and (match := BRIGHTSPACE.fullmatch(upload)):
        prefix = upload.removesuffix(match["file"]) if match["file"] else f"{upload}/"
        return {prefix + name: page for name, page in pages.items()}
    if origin.platform == "canvas" and (match := CANVAS.fullmatch(upload)):
        # Canvas shows the file under the name of the student's upload, so it must open as that kind.
        prefix = upload.removesuffix(match["file"])
        if upload.lower().endswith(".ipynb"):
            return {f"{prefix}feedback.ipynb": _as_notebook(pages.values())}
        if upload.lower().endswith(".zip"):
            return {f"{prefix}feedback.zip": zip_files(pages)}
        return {prefix + name: page for name, page in pages.items()}
    return {}


def _as_notebook(pages: Iterable[bytes]) -> bytes:
    cells: list[dict[str, object]] = [
        {
            "cell_type": "code",
            "source": "# Your feedback is below. Running this cell would clear it.",
            "execution_count": None,
            "metadata": {},
            "outputs": [
                {"output_type": "display_data", "data": {"text/html": page.decode()}, "metadata": {}}
            ],
        }
        for page in pages
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # Or Jupyter asks for one.
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}).encode()
