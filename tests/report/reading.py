"""A page as its reader sees it."""

import html
import re

from autograder.report import publish


def text_of(file):
    body = file.read_text(encoding="utf-8").partition("</style>")[2]
    body = re.sub(r"</?(?:a|b|i|code)\b[^>]*>", "", body)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", body)).split())


def read(book, name):
    publish(book)
    return text_of(book.folder / name)
