"""One student's feedback pages as a single file, of whichever kind a platform will label it."""

import html
import io
import json
import re
import textwrap
import warnings
from collections.abc import Callable
from html.parser import HTMLParser

from autograder.files import Files, zip_files

HEAD = re.compile(r".*?<body>", re.S)
STYLE = re.compile(r"<style>(.*?)</style>", re.S)
BODY = re.compile(r"<body>(.*)</body>", re.S)
BLOCKS = ("p", "div", "li", "tr", "pre", "h1", "h2", "h3", "section", "summary", "br")
PDF_COLUMNS = 92
PDF_ROWS = 62
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def as_notebook(pages: Files) -> bytes:
    """Jupyter puts the output into its own page, so neither's styles may reach the other."""
    style = STYLE.findall(_first(pages))[0].replace(":root", "&")
    scoped = f"#dimred-feedback {{ * {{ all: revert; }} {style} }}"
    fragment = (
        f'<style>{scoped}</style><div id="dimred-feedback" class="mathjax_ignore">{_bodies(pages)}</div>'
    )
    output = {"output_type": "display_data", "data": {"text/html": fragment}, "metadata": {}}
    cell: dict[str, object] = {
        "cell_type": "code",
        "source": "# Your feedback is below. Running this cell would clear it.",
        "execution_count": None,
        "metadata": {},
        "outputs": [output],
    }
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # Or Jupyter asks for one.
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": [cell]}).encode()


def as_page(pages: Files) -> bytes:
    return f"{HEAD.findall(_first(pages))[0]}{_bodies(pages)}</body></html>".encode()


def as_pdf(pages: Files) -> bytes:
    """The words alone."""
    from matplotlib import rc_context  # Slow to import, and few students hand in only a PDF.
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    rows = []
    for line in _lines(pages):
        rows += textwrap.wrap(line, PDF_COLUMNS) or [""]
    buffer = io.BytesIO()
    selectable_text = rc_context({"pdf.fonttype": 42})
    missing_glyphs = warnings.catch_warnings(action="ignore")  # A letter that the font lacks becomes a box.
    with selectable_text, missing_glyphs, PdfPages(buffer, metadata={"CreationDate": None}) as document:
        for start in range(0, len(rows), PDF_ROWS):
            sheet = Figure(figsize=(8.27, 11))
            text = "\n".join(rows[start : start + PDF_ROWS])
            sheet.text(0.08, 0.95, text, family="DejaVu Sans Mono", size=9, va="top", parse_math=False)
            document.savefig(sheet)
    return buffer.getvalue()


def as_word_document(pages: Files) -> bytes:
    """The words alone, in the three parts that a .docx cannot do without."""
    body = []
    for line in _lines(pages):
        body.append(f'<w:p><w:r><w:t xml:space="preserve">{html.escape(line)}</w:t></w:r></w:p>')
    parts = {
        "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{"".join(body)}</w:body></w:document>',
        "[Content_Types].xml": (
            f'<Types xmlns="{PACKAGE}/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            '<Override PartName="/word/document.xml" '
            'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>'
            "</Types>"
        ),
        "_rels/.rels": (
            f'<Relationships xmlns="{PACKAGE}/relationships">'
            '<Relationship Id="r1" Target="word/document.xml" '
            'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>'
            "</Relationships>"
        ),
    }
    return zip_files({name: text.encode() for name, text in parts.items()})


def as_text(pages: Files) -> bytes:
    return "\n".join([*_lines(pages), ""]).encode()


KINDS: dict[str, Callable[[Files], bytes]] = {
    ".ipynb": as_notebook,
    ".zip": zip_files,
    ".html": as_page,
    ".htm": as_page,
    ".pdf": as_pdf,
    ".docx": as_word_document,
}
"""By a file's ending, those that show the most first. Any other gets `as_text`."""


def _first(pages: Files) -> str:
    return next(iter(pages.values())).decode()


def _bodies(pages: Files) -> str:
    return "".join(BODY.findall(page.decode())[0] for page in pages.values())


def _lines(pages: Files) -> list[str]:
    reader = _TextReader()
    reader.feed(_bodies(pages))
    reader.close()
    return reader.lines


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._keeps_lines = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in BLOCKS:
            self._end_line()
            self._keeps_lines = tag == "pre" or dict(attrs).get("class") == "typed"
        if tag in ("main", "section") and self.lines:
            self.lines.append("")

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self._end_line()
        elif tag in ("td", "th"):
            self._words.append(" ")

    def handle_data(self, data: str) -> None:
        self._words.append(NOT_IN_XML.sub(" ", data))

    def _end_line(self) -> None:
        text = "".join(self._words)
        if self._keeps_lines:
            self.lines += text.splitlines()
        elif text.strip():
            self.lines.append(" ".join(text.split()))
        self._words = []
        self._keeps_lines = False
