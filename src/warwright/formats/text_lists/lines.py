"""Pasted text as clean, numbered lines, and the small grammar that every layout shares."""

from __future__ import annotations

import re
from fractions import Fraction

from warwright.core.armies.imported import TextLine
from warwright.core.errors import too_big
from warwright.core.names import plain

MOST_LINES = 5000
LONGEST_LINE = 4000
MOST_CHARACTERS = 500_000

NUMBER = r"(?:\d{1,3}[,.' ]\d{3}(?!\d)|\d{1,6})(?:[.,]\d{1,2})?"
"""Points as any country writes them. A mark before three digits groups thousands."""
POINTS = rf"({NUMBER}) ?(?:pts?\.?|points?)?"
BULLET = re.compile(r"^(?:[-*+] ?|\d{1,3}[.)] )(?=\S)")
"""What a word processor or a forum puts before each line of a list."""

_ONE_LIST = "Paste one list, and nothing else."
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_BULLETS = str.maketrans(
    dict.fromkeys("\u2022\u2023\u2043\u25e6\u25aa\u25cf\u25cb\u25a0\u00b7\uf0b7", "-")
)
_RULED = re.compile(r"[-=_~`*#+. ]*|```\w+|\[/?(?:code|spoiler|quote)\]", re.IGNORECASE)
_CREDIT = re.compile(r"(?:(?:in)?valid ?: ?)?(?:created|exported|generated) with ", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),\d{3}(?!\d)")
_DECIMALS = re.compile(r"(.*)[.,](\d{1,2})")


def numbered_lines(text: str, place: str) -> list[TextLine]:
    """Every line as it is written."""
    if len(text) > MOST_CHARACTERS:
        cause = f"is past the limit of {MOST_CHARACTERS:,} characters for a list"
        raise too_big(place, cause, _ONE_LIST)
    written = re.split("\r\n?|[\n\u2028]", text)
    if len(written) > MOST_LINES:
        raise too_big(place, f"is past the limit of {MOST_LINES:,} lines for a list", _ONE_LIST)
    return [TextLine(f"{place}, line {number}", line) for number, line in enumerate(written, 1)]


def lines_of(text: str, place: str) -> list[TextLine]:
    """The lines that say something. Indentation is dropped, as forums and chats drop it too."""
    lines = []
    for at, line in numbered_lines(text, place):
        if len(line) > LONGEST_LINE:
            cause = f"is past the limit of {LONGEST_LINE:,} characters for a line"
            raise too_big(at, cause, _ONE_LIST)
        clean = plain(line.translate(_INVISIBLE).translate(_BULLETS)).lstrip("> ")
        if not _RULED.fullmatch(clean):
            lines.append(TextLine(at, clean))
    return lines


def pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


def is_credit(text: str) -> bool:
    """Whether this is the line with which a builder signs its lists."""
    return bool(_CREDIT.match(text))


def amount(text: str) -> Fraction:
    """The value of what `NUMBER` matched."""
    parts = _DECIMALS.fullmatch(text)
    whole, decimals = parts.groups() if parts else (text, "")
    return Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))


def pieces(text: str) -> list[str]:
    """Split at commas outside brackets. A bracket that is never closed runs to the end."""
    found, depth, start = [], 0, 0
    for at, letter in enumerate(text):
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter == "," and not depth and not _THOUSANDS.match(text, at):
            found.append(text[start:at])
            start = at + 1
    return [piece.strip() for piece in (*found, text[start:]) if piece.strip()]


def labelled(text: str) -> tuple[str, str]:
    """The two halves of "- Label: value". Without a label, the first is empty."""
    text = text.lstrip("- ")
    label, colon, value = text.partition(":")
    if not colon or "(" in label or "[" in label or value.startswith("//"):
        return "", text
    return label.strip(), value.strip()


def numbered(name: str, seen: dict[str, int]) -> str:
    """A battalion's name, with a number after it if the list has had one of that name before."""
    count = seen[name.casefold()] = seen.get(name.casefold(), 0) + 1
    return name if count == 1 else f"{name} {count}"
