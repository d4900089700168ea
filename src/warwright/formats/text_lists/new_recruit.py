"""New Recruit's Ninth Age text: "270 - 30 Skeletons, Spear", and then a bare total."""

from __future__ import annotations

from warwright.core.armies.imported import Roster, TextLine
from warwright.formats.text_lists.builder import EntryBuilder, RosterBuilder
from warwright.formats.text_lists.lines import POINTS, amount, pattern, pieces

_UNIT = pattern(rf"{POINTS} ?- ?(?:(\d{{1,4}})(?: ?x)? )?(['\"]?[^\W\d_].*)")
_TOTAL = pattern(rf"(?:total(?: points)? ?:? ?)?{POINTS}")
_PLAYER = pattern(r".*\) ?- ?(\D+)")
_FACTION = pattern(r"[^\W\d_]+(?:[ '&-]+[^\W\d_]+){0,4}")


def read(lines: list[TextLine]) -> Roster | None:
    units = [n for n, line in enumerate(lines) if _UNIT.fullmatch(line.text)]
    if not units:
        return None
    # Chat above the list may look like a unit, so the player's line is the surer start.
    start = next((n for n in units if n and _PLAYER.fullmatch(lines[n - 1].text)), units[0])
    builder = RosterBuilder(faction=_faction(lines[start - 1].text) if start else "")
    builder.unread += [lines[n] for n in units if n < start]
    if start and not builder.faction:
        builder.unread.append(lines[start - 1])
    for line in lines[start:]:
        if builder.total is not None:
            builder.unread.append(line)
        elif found := _UNIT.fullmatch(line.text):
            name, *options = pieces(found[3])
            models = int(found[2] or 1)
            builder.entries.append(
                EntryBuilder(name, line.place, amount(found[1]), models, options=options)
            )
        elif found := _TOTAL.fullmatch(line.text):
            builder.total = amount(found[1])
        else:
            builder.unread.append(line)
    if len(builder.entries) < 2 and builder.total is None:
        return None  # One such line could be in any text.
    return builder.roster("The Ninth Age", "New Recruit text", None)


def _faction(text: str) -> str:
    player = _PLAYER.fullmatch(text)
    name = player[1] if player else text.rpartition(" - ")[2]
    return name if _FACTION.fullmatch(name) else ""
