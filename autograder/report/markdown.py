"""Markdown and mathematics, rendered here: the page needs no network, and runs nothing of a student's."""

import re
from contextlib import suppress
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

LONGEST = 20_000
MATHML = "math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover"
TAGS = (nh3.ALLOWED_TAGS - {"img"}) | {*MATHML.split(), "mstyle", "mtable", "mtr", "mtd"}
ATTRIBUTES = {"a": {"href"}, "ol": {"start"}, "*": {"display", "mathvariant", "stretchy", "accent"}}


def _mathml(latex: str, options: dict[str, Any]) -> str:
    if not re.search(r"\\(def|(re)?new)", latex):  # Macros can expand without end.
        with suppress(Exception):  # The converter has no one exception for LaTeX that it cannot read.
            return convert(latex, display="block" if options["display_mode"] else "inline")
    return f"<code>{escape(latex)}</code>"


_PARSER = MarkdownIt("js-default").disable("image")
_PARSER.use(dollarmath_plugin, double_inline=True, renderer=_mathml)
_PARSER.use(amsmath_plugin, renderer=lambda latex: _mathml(latex, {"display_mode": True}))


def to_html(text: str) -> Markup:
    if len(text) > LONGEST:
        return Markup("<pre>{}</pre>").format(text)
    return Markup(nh3.clean(_PARSER.render(text), tags=TAGS, attributes=ATTRIBUTES))
