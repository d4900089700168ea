"""The unit line: [COUNT] NAME[, OPTION]..."""

from __future__ import annotations

import re
from typing import NamedTuple

from warwright.core.errors import quoted, refuse, too_big

MOST_MODELS = 1000
MOST_CHARACTERS = 4
LONGEST_LINE = 2000

_MARKS = ",&#:()[]"
_COUNT = re.compile(r"(-?\d+)(?: ?[x\u00d7] |[x\u00d7]| )(\S.*)", re.IGNORECASE)
_JOINED = re.compile(r"(?:with|led by|joined by) ?\((.*)\)", re.IGNORECASE)


class UnitLine(NamedTuple):
    text: str
    models: int | None
    name: str
    options: tuple[str, ...]
    joined: tuple[UnitLine, ...]


def split(text: str, mark: str = ",") -> list[str]:
    """Split at `mark`, except inside brackets."""
    pieces = [""]
    depth = 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if depth < 0:
            break
        if letter == mark and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += letter
    if depth:
        cause = "a bracket is never closed" if depth > 0 else "a bracket closes that never opened"
        raise refuse(quoted(text), cause, "Pair each ( with a ).")
    return [piece.strip() for piece in pieces]


def without_marks(name: str, also: str = "") -> str:
    """A name without the marks that a unit line would split it at, or any in `also`."""
    for mark in _MARKS + also:
        name = name.replace(mark, " ")
    return " ".join(name.split())


def parse_lines(text: str) -> list[UnitLine]:
    """The units of a line: several if & joins them."""
    if len(text) > LONGEST_LINE:
        raise too_big(quoted(text), f"a unit line may have {LONGEST_LINE} characters at most")
    return [_parse(piece, joining=False) for piece in split(" ".join(text.split()), "&")]


def _parse(text: str, *, joining: bool) -> UnitLine:
    head, *rest = split(text)
    counted = _COUNT.fullmatch(head)
    count, name = (int(counted[1]), counted[2]) if counted else (None, head)
    if not name or name.isdigit():
        fix = 'Write a count, a name and any options, as in "5 Barrow Knights, standard".'
        raise refuse(quoted(text), "no unit is named", fix)
    if count is not None and count < 1:
        raise refuse(quoted(text), "a unit needs at least 1 model", "Raise the count.")
    if count is not None and count > MOST_MODELS:
        cause = f"{count} models is past the limit of {MOST_MODELS} in a unit"
        raise too_big(quoted(text), cause, "Lower the count.")
    options, joined = parse_options(rest, text)
    if joining and joined:
        fix = "Give the unit one with (...) for each character."
        raise refuse(quoted(text), "nobody can join a model that has joined a unit", fix)
    return UnitLine(text, count, name, options, joined)


def parse_options(pieces: list[str], text: str) -> tuple[tuple[str, ...], tuple[UnitLine, ...]]:
    """Tell the characters that join a unit from its other options."""
    options: list[str] = []
    joined: list[UnitLine] = []
    for piece in filter(None, pieces):
        if match := _JOINED.fullmatch(piece):
            joined += [_parse(one, joining=True) for one in split(match[1], "&")]
        else:
            options.append(piece)
    if len(joined) > MOST_CHARACTERS:
        raise too_big(quoted(text), f"at most {MOST_CHARACTERS} characters may join a unit")
    return tuple(options), tuple(joined)
