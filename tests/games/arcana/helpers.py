"""Plain Arcana units whose odds can be worked out in the head."""

from fractions import Fraction

from tests.support import made

STATS = {"Move": 5, "Wounds": 1, "Armour": 0, "Magic": 0, "Morale": 7}
SURE = "auto-hit, no save"


def soldier(line="Soldier", *joined, melee="1/3 Str(0)", **keys):
    """It hits on 3 or less, and has no armour. Keys with a capital are its stats."""
    stats = {key: keys.pop(key) for key in list(keys) if key[0].isupper()}
    return made("arcana", line, *joined, stats=STATS | stats, melee=melee, **keys)


def dummy(line="Dummy", *joined, **keys):
    """A soldier that makes no attacks."""
    return soldier(line, *joined, melee=[], **keys)


def hero(line="Hero", **keys):
    return soldier(line, role="character", **keys)


def killer(wounds, line="Killer", **keys):
    """A lone model that does just so many wounds a round, and that nobody can harm much."""
    return soldier(f"{line}, {SURE}", melee=f"{wounds}/3 Str(0)", **{"Wounds": 9} | keys)


def two_d6(number):
    """The chance of `number` or less."""
    return Fraction(sum(a + b <= number for a in range(1, 7) for b in range(1, 7)), 36)
