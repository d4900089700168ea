"""Plain Age of Sigmar units whose odds can be worked out in the head."""

import numpy as np

from tests.support import made, melee_of
from warwright.combat.exact.fight import solve

STATS = {"Move": 5, "Wounds": 1, "Save": "-", "Bravery": 20}
WEAPON = {"Range": 1, "Attacks": 1, "Hit": 4, "Wound": 4, "Rend": 0, "Damage": 1}
OSSIARCH = ("Death", "Ossiarch Bonereapers")


def warrior(line="Warrior", *joined, keywords=(), **stats):
    """It hits on 4+ and wounds on 4+, has no save, and never flees."""
    weapon = {key: stats.pop(key, usual) for key, usual in WEAPON.items()}
    weapons = [{"name": "Club", "stats": weapon}]
    keys = {"base": 25, "keywords": list(keywords), "stats": STATS | stats, "weapons": weapons}
    return made("aos3", line, *joined, **keys)


def dummy(line="Dummy", *joined, **stats):
    """A warrior that makes no attacks."""
    return warrior(line, *joined, Attacks=0, **stats)


def slayer(damage, options="", **stats):
    """A warrior whose one attack always hits and wounds."""
    return warrior(f"Slayer, auto-hit, auto-wound, {options}", Damage=damage, **stats)


def wounds_left(a, b, rounds=1, charge="a", house=None):
    """The mean wounds that each side has left, which `fight` only reports as models."""
    ended = solve(melee_of(a, b, "aos3", charge, house=house), rounds).ended.sum(axis=0)
    return [float(ended.sum(axis=1 - side) @ np.arange(ended.shape[side])) for side in (0, 1)]
