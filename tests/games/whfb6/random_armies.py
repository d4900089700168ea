"""Random legal Warhammer armies of designed creatures, with all that a design can buy."""

import warwright as ww
from tests.battles.regiments import battle_of, legal_army
from tests.games.whfb6.helpers import beast, herd, horse, soldier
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
    return legal_army("Empire Levy", lambda: _draft(random))


def random_battle(seed):
    return battle_of(random_army, seed, ["Pitched Battle"])
