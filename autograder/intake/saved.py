"""What a notebook's file holds besides its text: signs that cells ran, and pictures that were pasted in."""

import base64
import posixpath
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

PICTURE_KINDS = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}
LINK = re.compile(r"""(?:(?<=\]\()|(?<=src=["']))(?!data:|https?:)[^)"'\n]{1,300}(?=[)"'])""")
MOST_PICTURES = 20
"""In one cell."""


def joined(text: Any) -> str:
    """A notebook keeps a text whole, or as a list of lines."""
    lines = text if isinstance(text, list) else [text]
    return "".join(line for line in lines if isinstance(line, str))


def ran_cleanly(cell: dict[str, Any], source: str) -> bool:
    """Whether the saved notebook shows that the cell ran for the student, and without an error."""
    saved = cell.get("outputs")
    outputs = [each for each in saved if isinstance(each, dict)] if isinstance(saved, list) else []
    if any(each.get("output_type") == "error" for each in outputs):
        return False
    if source.startswith("grader.check("):  # otter reports a failure as an ordinary result.
        return "All test cases passed" in str(outputs)
    match cell.get("metadata"):
        case {"executionInfo": {"status": status}}:  # Colab forgets the counts of earlier sessions.
            return status == "ok"
    return bool(cell.get("execution_count") or outputs)


def with_attachments(cell: dict[str, Any], source: str) -> str:
    """The text with each pasted picture written into it, as Colab has them."""

    attachments = cell.get("attachments")
    if not isinstance(attachments, dict):
        return source

    def attachment(link: str) -> str | None:
        bundle = attachments.get(link.removeprefix("attachment:"))
        if not isinstance(bundle, dict):
            return None
        for kind in PICTURE_KINDS.values():
            if encoded := "".join(joined(bundle.get(f"image/{kind}")).split()):
                return _data_address(kind, encoded)
        return None

    return _with_pictures(source, attachment)


def with_picture_files(source: str, read: Callable[[str], bytes | None]) -> str:
    """The same for pictures that it links to. `read` gives a file by its path from the notebook."""

    def picture_file(link: str) -> str | None:
        kind = PICTURE_KINDS.get(link.rpartition(".")[2].lower())
        content = read(posixpath.normpath(link)) if kind else None
        return _data_address(str(kind), base64.b64encode(content).decode()) if content else None

    return _with_pictures(source, picture_file)


def _with_pictures(source: str, find: Callable[[str], str | None]) -> str:
    seen = set()

    def replace(link: re.Match[str]) -> str:
        # Each only once, so that the text cannot outgrow the files.
        if link[0] in seen:
            return link[0]
        seen.add(link[0])
        return find(unquote(link[0])) or link[0]

    return LINK.sub(replace, source, count=MOST_PICTURES)


def _data_address(kind: str, encoded: str) -> str:
    return f"data:image/{kind};base64,{encoded}"
