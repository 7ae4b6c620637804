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
    word = re.escape(name)
    variable = rf"^{word} *= *\.\.\."
    function = rf'^def {word}\(.*\n(?:[ \t]+"""(?:(?!""")[\s\S])*"""\n)?[ \t]+\.\.\.[ \t]*(?:\n(?![ \t])|\Z)'
    return bool(re.search(f"{variable}|{function}", source, re.M))


def attempts(source: str, name: str) -> bool:
    return binds(source, name) and not leaves_blank(source, name)
