"""The phrases of shots and war machines."""

from __future__ import annotations

import re

from warwright.combat import words as shared
from warwright.combat.words import BATTLE, FIGHT, ODDS
from warwright.core.errors import quoted, refuse
from warwright.core.rules.phrases import Prefix, Word

SWEEPING = "sweeping"
"""A fact that is true only of the hits of a Sweeping Attack."""

_AREA = re.compile(r"area attack ?\(? ?([1-9]\d?) ?[x*\N{MULTIPLICATION SIGN}] ?([1-9]\d?) ?\)?")

WORDS = (
    *shared.RANGE_AND_COVER,
    Word("range", "range 24", ODDS),
    Word("shot strength", "shots have strength 4", ODDS),
    Word("moved", "has moved", ODDS),
    Word("unwieldy", "-1 to hit after moving", ODDS),
    Word("quick to fire", "quick to fire", ODDS),
    Word("accurate", "accurate", ODDS),
    Word("minimum range", "minimum range 12", ODDS),
    Word("move or fire", "cannot shoot after moving", ODDS),
    Word("artillery", "aims as artillery", ODDS),
    Word("area width", "area 4 wide", ODDS),
    Word("area depth", "area 5 deep", ODDS),
    Word("shot multiplier", "2 times the shots", ODDS),
    Word("flamethrower", "throws flame", ODDS),
    Word("misfires", "misfires on a one", ODDS),
    Word("volley gun", "misfires on two sixes", ODDS),
    Word("emplacement", "is emplaced", FIGHT),
    Word("war machine", "counts as a war machine", ODDS),
    Word("engineered", "aims with an engineer", ODDS),
    Word("partial hits", "may score a partial hit", ODDS),
    Word("volley fire", "one more rank shoots unless it moved", ODDS),
    Word("skirmisher", "stands in skirmish order"),
    Word("breath", "breathes once a game", ODDS),
    Word("unit sweeps", "sweeps for 2D6 hits", BATTLE),
    Word("model sweeps", "each model sweeps for D3 hits", BATTLE),
    Word("sweeps ranks", "sweeps D3 more for each further rank", BATTLE),
    Word("sweeps once", "sweeps once a game", BATTLE),
    Word("stands and shoots", "shoots at chargers", BATTLE),
    Word("misfire roll", "+4 to misfire rolls", BATTLE),
    Word("malfunctions", "every misfire is a malfunction", BATTLE),
)

PREFIXES: tuple[Prefix, ...] = (
    Prefix("direct hit", "direct hit"),
    Prefix("breath", "breath"),
    Prefix(SWEEPING, "sweeping"),
    Prefix("short range", "at short range"),
)


def spelt_out(text: str, place: str) -> list[str]:
    """The phrases for the rulebook's Area Attack (XxY).

    Its Direct Hit (...) is refused: its values replace the weapon's, and AP in a phrase adds up.
    """
    written = text.lower()
    if area := _AREA.fullmatch(written):
        return [f"area {area[1]} wide", f"area {area[2]} deep"]
    if re.match(r"area attack(?:$| ?[(\d])", written):
        fix = 'Give its width and then its depth, as in "Area Attack (1x5)".'
        raise refuse(place, f"{quoted(text)} has no area", fix)
    if re.match(r"direct hit(?:$| ?\()", written):
        fix = (
            'Write "direct hit: shots have strength 10", "direct hit: Multiple Wounds (D3)" and, '
            'for the AP that it has more than the other hits, "direct hit: +3 AP".'
        )
        raise refuse(place, f"{quoted(text)} needs a phrase for each value", fix)
    return []
