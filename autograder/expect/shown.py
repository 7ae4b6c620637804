"""What `grader.check` shows under a cell."""

import html
import re
from dataclasses import dataclass
from typing import Any

IN_GOOD_FORM = "In good form. Its values are marked after you hand in."


@dataclass(frozen=True, repr=False)
class Checked:
    """otter's result in our words: its own HTML takes a message's angle brackets for tags."""

    result: Any
    notes: list[str]

    @property
    def passed_all(self) -> bool:
        return bool(self.result.passed_all)

    def summary(self) -> str:
        return "\n".join([self.result.summary(), *self.notes])

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        paragraphs = []
        for case in self.result.test_case_results:
            if case.passed:
                paragraphs.append(f"✅ `{case.test_case.name}`: {IN_GOOD_FORM}")
            else:
                # The first line is otter's own word that it failed.
                message = case.message.partition("\n")[2]
                paragraphs.append(f"❌ `{case.test_case.name}`: {message}")
        return "".join(map(_paragraph, [*paragraphs, *self.notes]))


def _paragraph(text: str) -> str:
    marked = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text))
    # A dollar sign in a student's label must not start a formula.
    return f'<p class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">{marked}</p>'
