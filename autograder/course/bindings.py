"""Which names a piece of notebook code gives a value, read from text that need not parse."""

import re


def binds(source: str, name: str) -> bool:
    word = re.escape(name)
    # Every repeat is bounded, so that the time taken grows only in step with the text.
    other, gap = r"\w{1,80}+[ )\]]{0,9}+,", r"[ \t(\[*]{0,80}+"
    after = r"[\w ,\t()\[\]*]{0,200}+(?::[^=\n]{0,80}+)?"
    targets = rf"(?:^|;){gap}(?:{other}{gap}){{0,20}}{word}\b(?![(\[]){after}=(?!=)"
    return name in source and bool(re.search(rf"\b(?:def|class|as) +{word}\b|{targets}", source, re.M))


def leaves_blank(source: str, name: str) -> bool:
    """Whether the handout's `name = ...`, or a function body of just `...`, still stands."""
    return bool(_blank(name).search(source))


def attempts(source: str, name: str) -> bool:
    """Whether the code gives the name a value, even with the handout's blank left above it."""
    return name in source and binds(_blank(name).sub("", source), name)


def _blank(name: str) -> re.Pattern[str]:
    word = re.escape(name)
    variable = rf"^{word} *= *\.\.\."
    function = rf'^def {word}\(.*\n(?:[ \t]+"""(?:(?!""")[\s\S])*"""\n)?[ \t]+\.\.\.[ \t]*(?:\n(?![ \t])|\Z)'
    return re.compile(f"{variable}|{function}", re.M)
