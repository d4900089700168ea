"""Random legal Warhammer armies of designed creatures, with all that a design can buy."""

import warwright as ww
from tests.battles.regiments import battle_of, legal_army, listed_army
from tests.games.whfb6 import magic_referee
from tests.games.whfb6.designs import random_designs
from tests.games.whfb6.helpers import beast, herd, horse, soldier
from tests.games.whfb6.machines import random_machines
from tests.games.whfb6.random_troops import troop_types
from tests.games.whfb6.random_wizards import magic_users
from tests.support import with_options
from warwright.library.library import Library

NATURES = ["warm-blooded"] * 4 + ["cold-blooded", "daemonic", "undead"]
HABITATS = ["plains"] * 4 + ["rocky", "woods", "water", "air", "fiery"]
TYPES = {
    "medium infantry": ["spear", "halberd", "shield", "flail", "additional hand weapon"],
    "light infantry": ["skirmish", "skirmish, bow", "short bow", "throwing stars"],
    "missile infantry": ["bow", "crossbow", "longbow, skirmish"],
    "raving mad nutters": ["flail", "shield"],
    "fast cavalry": ["spear", "bow"],
    "medium cavalry": ["spear", "shield"],
}
BEASTLY = ["Fear", "Frenzy", "Fast cavalry", "Horns", "Skirmish", "Stupidity", "Unruly"]
ARMY_RULES = ["Animosity", "Animosity", "Terror", "Scouts", "Ethereal", "Quell Animosity"]
ARMY_RULES += [
    *("Dwarf traits", "Slayer", "Giant attacks", "Cursed Book", "Knight's Vow", "Peasant's Duty"),
    *("never pursues", "always pursues", "pursues with 1 die", "ignores panic", "+1 wound"),
    *("Prays for the Blessing", "Lance formation", "Raiders", "Prayers of Sigmar"),
    *("once a battle: +1 attack", "against 2+ ranks: +1 attack", "enemies re-roll hits"),
    *("ignores its first wound", "+D6 to charge", "+1 spare die to pursue", "flees with 1 die"),
    *("D3 special attacks", "with a character: Stubborn", "ignores difficult ground"),
    *("for panic tests: passes leadership tests", "enemies within 6: for break tests: -1 Ld"),
    *("against flaming attacks: ward 3+", "against infantry: is hit only on 5+", "causes no panic"),
    *("passes its first leadership test", "cannot be shot as it charges", "+D3 to flee"),
    *("enemies in contact: tests on the highest two of three dice", "rank bonus up to 4"),
    *("in a challenge: +1 attack", "never flees from a charge", "gives no bonus for outnumbering"),
]
GREENSKINS = [
    "20 Night Goblins, 3 Fanatics, 2 Netters",
    "25 Night Goblins, 1 Fanatics",
    "12 Arrer Boyz",
]
BOOK = ["Skeletons", "Dire Wolves", "Black Knights", "Knights", "Goblins", "Flesh Hounds"]


def _kind(random):
    return {"nature": random.choice(NATURES), "habitat": random.choice(HABITATS)}


def _humanoids(random, *joined):
    kind = random.choice(list(TYPES))
    riders = "cavalry" in kind
    keys = _kind(random) | {"type": kind, "Ld": random.randint(6, 9)}
    keys |= {"steed": horse(Ld=3)} if riders else {}
    keys["rules"] = random.sample(["Fear", "Stupidity", "Scaly skin"], random.random() < 0.3)
    models = random.randint(5, 10) if riders else random.randint(10, 28)
    options = random.choice(TYPES[kind]) + random.choice(["", ", full command"])
    return soldier(f"{models} Folk, {options}", *joined, **keys)


def _beasts(random, *joined):
    move = random.choice([5, 6, 8, 9, "2D6", "3D6"])
    keys = _kind(random) | {"M": move, "rules": random.sample(BEASTLY, random.randint(0, 2))}
    if random.random() < 0.5:
        return beast(f"{random.randint(5, 16)} Beasts", **keys)
    masters = {"nature": keys["nature"], "habitat": keys["habitat"], "equipment": ["whip"]}
    return herd(f"Herd, {random.randint(1, 4)} packs", *joined, beasts=keys, masters=masters)


def _with_army_rules(random, unit):
    """These have no price, so they are added to a list that is legal without them."""
    if random.random() < 0.6 or unit.design.id or unit.count is None:
        return unit
    return with_options(unit, random.choice(ARMY_RULES))


def _army_book_units(random):
    lines = random.sample(GREENSKINS, random.randint(0, 2))
    if random.random() < 0.3:
        lines += ["20 Swordsmen", "8 Halberdiers, detachment", "6 Crossbowmen, detachment"]
    return Library("whfb6").units(lines)


def _legal(make, *how):
    while not ww.cost(unit := make(*how)).legal:
        pass
    return unit


def _draft(random):
    general = soldier("Chief", kind="hero", Ld=9)
    units = [_legal(random.choice([_humanoids, _humanoids, _beasts]), random, general)]
    units += [general] * (not units[0].joined)
    units += Library("whfb6").units(["Captain, battle standard"] * (random.random() < 0.5))
    units += [_legal(_humanoids, random) for _ in range(random.randint(3, 5))]
    units += [_legal(_beasts, random) for _ in range(random.randint(1, 3))]
    return units + Library("whfb6").units(random.sample(BOOK, random.randint(0, 1)))


def random_army(random):
    legal = legal_army("Empire Levy", lambda: _draft(random))._army
    units = [_with_army_rules(random, pick.unit) for pick in legal.picks]
    for more in (_army_book_units, troop_types, random_machines, magic_users, random_designs):
        units += more(random)
    return listed_army("Empire Levy", *units)


def random_battle(seed):
    log = battle_of(random_army, seed, ["Pitched Battle"])
    magic_referee.check(log)
    return log
