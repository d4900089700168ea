"""War machines with the Empire's profiles of the 2nd edition, and a flamethrower."""

from tests.games.t9a.helpers import PART, STATS
from tests.support import made

CANNON = [
    *("Cannon Artillery Weapon", "range 72", "shots have strength 4", "area 5 deep"),
    *("direct hit: shots have strength 10", "direct hit: +10 AP"),
    "direct hit: Multiple Wounds (D3+1)",
]
MORTAR = [
    *("Catapult Artillery Weapon", "range 48", "minimum range 12"),
    *("shots have strength 3", "+1 AP", "area 6 wide", "area 6 deep"),
    *("direct hit: shots have strength 6", "direct hit: +3 AP", "direct hit: Multiple Wounds (D3)"),
]
ROCKETS = [
    *("Catapult Artillery Weapon", "range 48", "minimum range 15", "+2 attacks"),
    *("shots have strength 5", "+3 AP", "Multiple Wounds (D3)", "every misfire is a malfunction"),
]
VOLLEY_GUN = [
    *("Volley Gun Artillery Weapon", "range 24", "shots have strength 5", "+3 AP"),
    *("+3D6-1 attacks", "2 times the shots"),
]
GRAPESHOT = [
    *("Volley Gun Artillery Weapon", "range 12", "shots have strength 4", "+4 AP"),
    "+2D6-1 attacks",
]
FLAME = [
    *("Flamethrower Artillery Weapon", "range 24", "shots have strength 4", "+1 AP"),
    *("at short range: shots have strength 5", "at short range: +1 AP"),
    "at short range: Multiple Wounds (D3)",
]
MISFIRES = {"settings": {"misfires": True}}


def machine(line="Gun", **weapons):
    stats = STATS | PART | {"Height": 2, "HP": 5, "Def": 1, "Res": 4, "Att": 3}
    keys = {"category": "Special", "points": 200, "base": 60, "rules": ["War Machine"]}
    return made("t9a", line, stats=stats, weapons=weapons, **keys)
