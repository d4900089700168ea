"""Random legal Ninth Age armies: library units and random designs, living and dead, and guns."""

from tests.battles.regiments import battle_of, legal_army
from tests.games.t9a import machines, wizards
from tests.games.t9a.helpers import soldier
from tests.games.t9a.referee import check_rules
from tests.support import made
from warwright.library.library import Library

DEAD = {
    "Skeletons": (20, 40, ["", ", spear"]),
    "Zombies": (20, 50, [""]),
    "Ghouls": (15, 25, [""]),
    "Barrow Guard": (15, 25, [", shield", ", great weapon"]),
    "Barrow Knights": (5, 10, [""]),
    "Ghasts": (3, 6, [""]),
}
LIVING = {
    "State Infantry": (20, 35, ["", ", spear"]),
    "State Marksmen": (12, 20, [", handgun", ", crossbow"]),
    "Imperial Guard": (15, 25, [", shield", ", great weapon"]),
    "Electoral Cavalry": (8, 12, [""]),
}
RULES = ["Terror", "Horror", "Light Troops", "Vanguard", "Ghost Step", "Swiftstride", "Stubborn"]
RULES += ["Fearless", "Feigned Flight", "Bow", "Regeneration 5+", "Dying Blow", "Stomp Attack (D3)"]
RULES += ["Fly", "Fly", "Scout", "Ambush", "Frenzy", "Skirmisher", "Random Movement (3D6)", "Rage"]
RULES += ["Breath Attack", "Crush Attack", "Chariot", "Supernal", "Unbreakable", "Swift Reform"]
RULES += ["Towering Presence", "Insignificant", "Scoring", "Strider", "Engineer", "Hold the Line"]
RULES += ["Special Ambush (Open Terrain)", "Special Ambush (Forest)", "Sweeping Attack (D6)"]
RULES += ["Vampiric (3+)", "Unholy Appetite", "Dust to Dust", "Dust to Dust", "Hierophant"]
RULES += ["Potion of Strength", "Potion of Swiftness", "Banner of Speed", "while steady: +1 Str"]
PHRASES = ["attackers: -1 AP", "with 2+ proper ranks: +2 Agi", "in a forest: ward 5+"]
PHRASES += ["while outnumbered: stubborn", "with 1+ HP lost: +1 attack", "in a duel: +1 to hit"]
PHRASES += ["enemies in contact: maximised break tests", "re-roll failed charge rolls"]
PHRASES += ["one attack: hit 2+: Multiple Wounds (D3)", "friends within 12: +1 to rally tests"]
PHRASES += ["enemies in contact: loses Horror", "near the general: +2 to pursuit rolls"]
PHRASES += ["one use: whole unit: +1 to its unit's combat score", "is never surrounded"]
PHRASES += ["with a character: +1 supporting rank", "against Str 1-3: halves multiple wounds"]
PHRASES += ["deals D3 hits to its slayer", "deals D6 hits as it falls", "never flees from a charge"]
PHRASES += ["deals 1 hits for each HP lost in melee", "enemies in contact: in support: -1 Agi"]
ITEMS = ["Destiny's Call", "Hero's Heart", "Potion of Swiftness", "Ghostly Guard", "Aether Icon"]
BEASTS = ["4 Great Bats", "3 Barrow Chariots", "Corpse Giant"]
SCENARIOS = ["Spoils of War", "Narrow Front", "Border Clash", "Grudge Match", "Hold the Ground"]
SCENARIOS += ["Breakthrough", "Secure Target", "Capture the Flags"]
SECOND_EDITION = {"settings": {"misfires": True, "partial-hits": True, "duels": True}}
GUNS = [machines.CANNON, machines.MORTAR, machines.ROCKETS, machines.VOLLEY_GUN, machines.FLAME]


def _machine(random, number):
    weapons = {"Shot": random.choice(GUNS)} | random.choice([{}, {"Grape": machines.GRAPESHOT}])
    return machines.machine(f"Engine{'ab'[number]}", **weapons)


def _design(random, number):
    height = random.choice([1, 1, 2, 3, 5])
    models = {1: random.randint(5, 20), 2: random.randint(5, 8), 3: random.randint(2, 4), 5: 1}
    stats = soldier().design.record["stats"] | {"Height": height, "HP": max(1, height - 1)}
    stats |= {key: random.randint(4, 9) for key in ("Cha", "Mob", "Dis")}
    keys = {"rules": random.sample(RULES, 3), "points": 200, "category": "Special"}
    if random.random() < 0.3:
        keys["category"], models[height] = "Character", 1
        keys["rules"] += ["Hidden"] * (height == 1)
    keys["rules"] += [*random.sample(PHRASES, 2), "striking back: shots have strength 4"]
    keys["rules"] += ["Fly"] * ("Sweeping Attack (D6)" in keys["rules"])
    return made("t9a", f"Levy{'abc'[number]}", models=models[height], stats=stats, **keys)


def _draft(random):
    dead = random.random() < 0.5
    lines = []
    for name in random.choices(list(DEAD if dead else LIVING), k=random.randint(4, 7)):
        least, most, options = (DEAD | LIVING)[name]
        command = random.choice(["", ", standard", ", standard, musician", ", 7 wide"])
        lines.append(f"{random.randint(least, most)} {name}{random.choice(options)}{command}")
    leaders = ["Marshal, general", "Marshal, battle standard"]
    if dead:
        leaders = [f"Necromancer, general{random.choice(['', ', gates', ', gates, master'])}"]
        leaders[0] += random.choice(["", ", raises units past their starting size"])
        leaders += ["Barrow King, battle standard"]
    for index, leader in enumerate(leaders):
        line = leader + random.choice(["", "", ", steed"])
        line += f", {random.choice(ITEMS)}" * (random.random() < 0.3)
        if random.random() < 0.7:
            lines[index] += f", with ({line})"
        else:
            lines.append(line)
    lines += ["8 Dire Wolves"] * (dead and random.random() < 0.5)
    lines += random.sample(BEASTS, random.randint(0, 2)) if dead else []
    own = [_design(random, number) for number in range(random.randint(0, 3))]
    own += [_machine(random, number) for number in range(random.randint(0, 2))]
    own += wizards.random_wizards(random)
    return [*Library("t9a").units(lines), *own]


def random_army(random):
    return legal_army("Sonnstahl Muster", lambda: _draft(random))


def random_battle(seed):
    house = SECOND_EDITION if seed % 2 else None
    return check_rules(wizards.check_magic(battle_of(random_army, seed, SCENARIOS, house=house)))
