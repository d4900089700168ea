"""Lists with one line to an entry and then a bare total: New Recruit's, and those typed by hand."""

from __future__ import annotations

import re

from warwright.core.armies.imported import Roster, TextLine
from warwright.formats.text_lists.builder import EntryBuilder, RosterBuilder
from warwright.formats.text_lists.lines import NUMBER, POINTS, amount, pattern, pieces

_PRICE = rf"(?P<points>{NUMBER}) ?(?:pts?\.?|points?)?"
_COUNT = r"(?:(?P<models>\d{1,4})(?: ?x)? )?"
_POINTS_FIRST = pattern(rf"{_PRICE} ?- ?{_COUNT}(?P<entry>['\"]?[^\W\d_].*)")
_POINTS_LAST = pattern(
    rf"(?!total\b){_COUNT}(?P<entry>['\"]?[^\W\d_].*?)(?: - ?|- | ?[:=] ?| ?[(\[]){_PRICE}[)\]]?"
)
_TOTAL = pattern(rf"(?:total(?: points)? ?[-:=]? ?)?{POINTS}(?: ?/ ?{POINTS})?")
_PLAYER = pattern(r".*\) ?- ?(\D+)")
_FACTION = pattern(r"[^\W\d_]+(?:[ '&-]+[^\W\d_]+){0,4}")


def read_new_recruit(lines: list[TextLine]) -> Roster | None:
    """New Recruit's Ninth Age text: "270 - 30 Skeletons, Spear"."""
    builder = _read(lines, _POINTS_FIRST)
    if len(builder.entries) < 2 and builder.total is None:
        return None  # One such line could be in any text.
    return builder.roster("The Ninth Age", "New Recruit text", None)


def read_typed(lines: list[TextLine]) -> Roster | None:
    """A list with the price last, as in "30x Skeletons, Spear - 270". It names no game."""
    builder = _read(lines, _POINTS_LAST)
    # Many texts have a few lines that end in a number.
    if len(builder.entries) < 2 or (builder.total is None and len(builder.unread) > len(lines) / 2):
        return None
    return builder.roster("", "typed list", None)


def _read(lines: list[TextLine], entry: re.Pattern[str]) -> RosterBuilder:
    units = [n for n, line in enumerate(lines) if entry.fullmatch(line.text)]
    if not units:
        return RosterBuilder()
    # Chat above the list may look like a unit, so the player's line is the surer start.
    players = [n - 1 for n in units if n and _PLAYER.fullmatch(lines[n - 1].text)]
    start = players[0] + 1 if players else units[0]
    end = players[1] if len(players) > 1 else len(lines)
    builder = RosterBuilder(faction=_faction(lines[start - 1].text) if start else "")
    builder.unread += [lines[n] for n in units if n < start]
    if start and not builder.faction:
        builder.unread.append(lines[start - 1])
    for line in lines[start:end]:
        if builder.total is not None:
            builder.unread.append(line)
        elif found := entry.fullmatch(line.text):
            name, *options = pieces(found["entry"])
            points, models = amount(found["points"]), int(found["models"] or 1)
            builder.entries.append(EntryBuilder(name, line.place, points, models, options=options))
        elif found := _TOTAL.fullmatch(line.text):
            builder.total = amount(found[1])
            builder.limit = int(amount(found[2])) if found[2] else None
        else:
            builder.unread.append(line)
    builder.unread += lines[end:]
    return builder


def _faction(text: str) -> str:
    player = _PLAYER.fullmatch(text)
    name = player[1] if player else text.rpartition(" - ")[2]
    return name if _FACTION.fullmatch(name) else ""
