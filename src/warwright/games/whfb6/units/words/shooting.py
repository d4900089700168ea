"""The phrases of shooting."""

from __future__ import annotations

from warwright.combat import words as shared
from warwright.combat.words import BATTLE, ODDS
from warwright.core.rules.phrases import Prefix, Word

WORDS = (
    Word("range", "range 24", ODDS),
    Word("shot strength", "shots have strength 4", ODDS),
    Word("shots", "+D3 shots", ODDS),
    Word("multiple shots", "2 shots", ODDS),
    Word("single shot", "single shot", ODDS),
    Word("steady aim", "no penalty for range or moving", ODDS),
    Word("move or fire", "move or fire", ODDS),
    Word("moved", "has moved"),
    *shared.RANGE_AND_COVER,
    Word("large", "large target"),
    Word("second shot", "fires its second shot", ODDS),
    Word("cannot shoot", "cannot shoot", ODDS),
    # How a gun's hits are found. `units/guns.py` reads these.
    Word("ball", "fires a bouncing ball", ODDS),
    Word("template", "lobs a 3 inch template", ODDS),
    Word("dive", "lobs for D6 hits", ODDS),
    Word("flame", "fires a jet of flame", ODDS),
    Word("bolt", "pierces ranks", ODDS),
    Word("artillery dice", "3 artillery dice of hits|1 artillery die of hits", ODDS),
    Word("crank", "cranks 2 dice of hits|cranks 1 die of hits", ODDS),
    Word("breath", "breathes at strength 4", ODDS),
    Word("minimum range", "minimum range 12", ODDS),
    Word("halved", "half hits at long range", ODDS),
    Word("re-roll scatter", "re-roll the scatter die", ODDS),
    Word("re-roll misfires", "re-roll misfires", ODDS),
    Word("re-roll bounce", "re-roll a ball that sticks", ODDS),
    Word("fires on", "fires only on 4+", ODDS),
    Word("never hit by scatter", "scatter never hits", ODDS),
    Word("misfire kills", "a jam kills a crewman", BATTLE),
    Word("misfire ploughs", "a misfire may plough 3D6 inches", ODDS),
    Word("panics", "a casualty causes panic", BATTLE),
    Word("war machine", "counts as a war machine", ODDS),
)
PREFIXES = (
    Prefix("far", "at long range"),
    Prefix("hit roll", "needing 7+ to hit"),
    Prefix("centre", "under the centre"),
    Prefix("grapeshot", "as grapeshot"),
    Prefix("volley", "as a volley"),
    Prefix("breath", "with its breath"),
)
