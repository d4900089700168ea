"""Plain Warhammer units whose odds and prices can be worked out in the head."""

from fractions import Fraction as F

import warwright as ww
from tests.support import made

MAN = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
RAT = MAN | {"M": 6, "BS": 0, "Ld": 3}
HORSE = MAN | {"M": 8, "BS": 0, "Ld": 5}
KILLER = "auto-hit, auto-wound"


def table(usual, **keys):
    """A design's keys, of which those that name a stat change `usual`."""
    stats = {stat: keys.pop(stat, value) for stat, value in usual.items()}
    return {"stats": stats, **keys}


def soldier(line="Soldier", *joined, **keys):
    """3 points. Against another, it hits on 4+ and wounds on 4+, and has no armour."""
    return made("whfb6", line, *joined, **table(MAN, **keys))


def dummy(line="Dummy", *joined, **keys):
    """A soldier that makes no attacks."""
    return soldier(line, *joined, A=0, **keys)


def beast(line="Beast", *joined, **keys):
    """4 points."""
    return made("whfb6", line, *joined, kind="beast", **table(RAT, **keys))


def horse(**keys):
    """A steed's table: 7 points."""
    return table(HORSE, **keys)


def steed(**keys):
    return made("whfb6", "Mount", kind="steed", **horse(**keys))


def herd(line="Herd", *joined, beasts=None, masters=None, **keys):
    """Packs of six beasts at 4 points and a master at 3."""
    tables = {"beast": table(RAT, **beasts or {}), "master": table(MAN, **masters or {})}
    return made("whfb6", line, *joined, kind="herd", **tables, **keys)


def price(unit, **how):
    return ww.cost(unit, **how).units[0]


def passing(number):
    """The chance of `number` or less on 2D6."""
    return F(sum(a + b <= number for a in range(1, 7) for b in range(1, 7)), 36)
