"""Cutting a cell into fragments that survive renaming, reformatting and reordering.

Code is read as tokens and never parsed, so a cell with a syntax error or a magic is read like any other.
"""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from autograder.course.exercise import Exercise
from autograder.records import Cell

TOKENS_IN_A_FRAGMENT = 4
WORDS_IN_A_FRAGMENT = 3
LONGEST_LABEL = 80
"""A longer string is read as prose."""
ANY_NAME = "name"
ANY_STRING = "string"
KEYWORDS = frozenset(keyword.kwlist)
BUILT_INS = frozenset(dir(builtins))
TOKEN = re.compile(
    r"""
      (?P<remark>   \#[^\n]* | [rRfF]?(?P<quotes>\"\"\"|''')(?s:.*?)(?:(?P=quotes)|\Z) )
    | [rRbBfFuU]{0,2} (?P<string> "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? )
    | (?P<number>   (?:\d[\d_]*+\.?\d*+ | \.\d++)(?:[eE][-+]?\d++)? )
    | \.\s*+ (?P<attribute> [^\W\d]\w*+ )
    | (?P<name>     \w++ ) (?= [ ]*+ (?: (?P<called>\() | (?P<assigned>=(?!=)) ) | )
    | (?P<opening>  [(\[{] )
    | (?P<closing>  [)\]}] )
    | (?P<ending>   [\n;:] )
    | (?P<ignored>  \\\n | , )
    | (?P<operator> [-+*/@<>=!]=|\*\*|//|\.\.\.|\S )
    """,
    re.X,
)
# A pasted picture is no words. Chinese and Japanese have no spaces, so there each sign is one.
WORD = re.compile(r"(?P<picture>base64,[A-Za-z0-9+/=]+)|[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


class Kind(Enum):
    """Each can be disguised without the others, so each is weighed by itself."""

    CODE = "code"
    NAMES = "names and labels"
    WORDING = "wording"


class Fragment(NamedTuple):
    text: str
    """In standard form."""
    start: int
    end: int


def imported_names(exercise: Exercise) -> frozenset[str]:
    """Unlike a name that a student chose, these say what a call does."""
    return frozenset(name.rpartition(".")[2] for name in exercise.imports)


def fragments_of(cell: Cell, imported: frozenset[str]) -> dict[Kind, list[Fragment]]:
    if cell.kind != "code":
        return {Kind.WORDING: _runs(list(_words(cell.source, 0, len(cell.source))), WORDS_IN_A_FRAGMENT)}
    reader = _CodeReader(imported)
    for token in TOKEN.finditer(cell.source):
        reader.read(token)
    reader.end_statement()
    return {
        Kind.CODE: reader.code,
        Kind.NAMES: reader.names,
        Kind.WORDING: _runs(reader.words, WORDS_IN_A_FRAGMENT),
    }


class _CodeReader:
    """No fragment spans two statements, so their order does not matter."""

    def __init__(self, imported: frozenset[str]) -> None:
        self.code: list[Fragment] = []
        self.names: list[Fragment] = []
        self.words: list[Fragment] = []
        self._functions = BUILT_INS | imported
        self._statement: list[Fragment] = []
        self._depth = 0

    def read(self, token: re.Match[str]) -> None:
        if token["name"]:
            self._read_name(token)
        elif token["operator"]:
            self._add(token[0], token)
        elif token["attribute"]:
            self._add(f".{token['attribute']}", token)
        elif token["opening"] or token["closing"]:
            self._read_bracket(token)
        elif token["ending"] and not self._depth:
            self.end_statement()
        elif token[0] == ":":
            self._add(":", token)
        elif token["number"]:
            self._add(str(float(token[0].replace("_", ""))), token)
        elif token["string"]:
            self._read_string(token)
        elif token["remark"]:
            self.words += _words(token.string, *token.span())

    def end_statement(self) -> None:
        statement = self._statement
        self._statement = []
        # Imports are the same for all who use a library, and a lone name only shows its value.
        if len(statement) < 2 or statement[0].text in ("import", "from"):
            return
        self.code += _runs(statement, min(TOKENS_IN_A_FRAGMENT, len(statement)))

    def _read_name(self, token: re.Match[str]) -> None:
        name = token["name"]
        is_known_function = token["called"] and name in self._functions
        is_argument = token["assigned"] and self._depth
        if name in KEYWORDS or is_known_function or is_argument:
            self._add(name, token)
        else:
            self._add(ANY_NAME, token)
            self.names.append(Fragment(f"`{name}`", *token.span()))

    def _read_bracket(self, token: re.Match[str]) -> None:
        if token["opening"]:
            self._depth += 1
        elif self._depth:
            self._depth -= 1
        # Formatters add and remove round ones.
        if token[0] not in "()":
            self._add(token[0], token)

    def _read_string(self, token: re.Match[str]) -> None:
        self._add(ANY_STRING, token)
        text = token["string"].strip("\"'")
        if len(text) > LONGEST_LABEL:
            self.words += _words(token.string, *token.span())
        else:
            self.names.append(Fragment(f'"{text}"', *token.span()))

    def _add(self, text: str, token: re.Match[str]) -> None:
        self._statement.append(Fragment(text, *token.span()))


def _words(text: str, start: int, end: int) -> Iterator[Fragment]:
    for word in WORD.finditer(text, start, end):
        if not word["picture"]:
            yield Fragment(unicodedata.normalize("NFKC", word[0]).casefold(), *word.span())


def _runs(parts: list[Fragment], length: int) -> list[Fragment]:
    texts = [part.text for part in parts]
    runs = []
    for first, last in enumerate(range(length - 1, len(parts))):
        runs.append(Fragment(" ".join(texts[first : last + 1]), parts[first].start, parts[last].end))
    return runs
