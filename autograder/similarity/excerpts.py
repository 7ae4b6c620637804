"""A cell's text in pieces, with what two works share marked."""

import re
from typing import NamedTuple

from autograder.records import Cell
from autograder.similarity.fragments import fragments_of

LONGEST_UNMARKED = 1200
LONGEST = 20_000
LEFT_OUT = "\n[…]\n"


class Piece(NamedTuple):
    text: str
    marked: bool


def excerpt_of(cell: Cell, shared: frozenset[str], imported: frozenset[str]) -> list[Piece]:
    is_marked = bytearray(len(cell.source))
    for fragments in fragments_of(cell, imported).values():
        for text, start, end in fragments:
            if text in shared:
                is_marked[start:end] = b"\1" * (end - start)
    pieces = []
    room = LONGEST
    for stretch in re.finditer(rb"(\x01+)|\x00+", is_marked):
        text = cell.source[stretch.start() : stretch.end()]
        marked = bool(stretch[1])
        if not marked and len(text) > LONGEST_UNMARKED:
            text = text[: LONGEST_UNMARKED // 2] + LEFT_OUT + text[-LONGEST_UNMARKED // 2 :]
        pieces.append(Piece(text[:room], marked))
        room -= len(text)
        if room < 0:
            return [*pieces, Piece(LEFT_OUT, marked=False)]
    return pieces
