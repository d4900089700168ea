"""Random armies that declare their own abilities, and a referee for the rules that they call on."""

from contextlib import suppress
from math import dist

from tests.battles import referee
from tests.games.aos3.library_traits import stand_in, tables
from warwright.core.errors import InputError
from warwright.core.fields import Fields
from warwright.games.aos3.importing.prose.traits import library
from warwright.games.aos3.units.abilities import EVENTS, PHASES, read_abilities
from warwright.library.games import sample_armies
from warwright.library.house import open_book

HELPS = [
    "+1 to hit", "ward 5+", "+3 move", "strikes first", "fights when slain", "heals D3 wounds",
    "returns D3 slain models", "teleports", "moves D6 inches", "makes a normal move",
    "shoots after running", "counts as 3 models", "is unseen beyond 12 inches", "move becomes 12",
    "gains 1 command point", "against HERO: +1 damage", "fights again",
    "within 6 of an objective: +1 to save", "retreats", "fights", "shoots", "fights from 6 inches",
    "heals the wounds it causes up to 6", "issues a free command each turn",
    "returns 1 mortal wound on a save of 6", "re-roll battleshock", "-1 damage taken",
    "issues the same command 3 times", "outnumbered: +1 attack", "charges at least 6",
    "save becomes 3+", "against the wounded: to wound becomes 2+",
    "fights a second time with strike-last", "doubles its attacks", "only wounded on 4+",
    "only hit on 5+", "save improves by 1", "damage taken is at most 1", "half as many models flee",
    "attackers re-roll successful hits", "attackers cannot re-roll wounds", "shoots without sight",
    "returns 1 mortal wound on a hit roll of 1", "suffers 1 mortal wound on a hit roll of 1",
    "on a roll of 5+: 1 mortal wound for each melee wound it takes", "escapes death on 3+",
    "takes at most 3 wounds each phase", "takes at most 5 wounds each turn",
    "re-roll 1 save roll each phase", "re-roll 1 hit roll each turn",
    "against Damage 2+: +1 to save",
    "suffers D3 mortal wounds as it ends", "heals 1 wound for each model it slew",
    "enemy models within 1: -1 to hit", "against those within 3 of another enemy: +1 to hit",
    "within 9 of 2+ enemy: +1 attack", "after taking wounds: +1 damage", "in cover: ward 4+",
    "after the loss of enemy HERO: +1 attack", "below full strength: +1 to wound",
    "each model that would flee stays on 4+", "no models flee on a roll of 1",
    "hit 6: mortal wounds equal to damage as well", "shoots chargers without the penalty",
    "within 6 of enemy 5+ MODELS or CHARGING: +1 attack",
    "in enemy territory: +1 to save", "D3 mortal wounds for each of its models",
]  # fmt: skip
HARMS = [
    "inflicts D3 mortal wounds", "on a roll of 5+: inflicts 1 mortal wound for each enemy model",
    "drains D3 wounds", "-1 to hit", "strikes last", "cannot use commands", "cannot retreat",
    "halves its move", "halves its charge rolls", "cannot charge", "cannot move", "has no ward",
    "slays on a die reaching wounds", "cannot pile in", "cannot receive commands",
    "D3 more models flee", "inflicts 2D6 mortal wounds less bravery",
    "inflicts 2D6 mortal wounds less move", "on a casting roll of 8+: -1 to wound",
    "save worsens by 1", "cannot be healed", "cannot cast spells", "cannot unbind spells",
    "cannot chant prayers", "cannot rampage", "re-rolls successful saves", "makes no attacks",
    "on a roll of 5+: -1 to save", "user: on a roll of 1: inflicts D3 mortal wounds",
    "user: heals 1 wound", "-1 damage to a minimum of 1", "user: +1 to wound",
]  # fmt: skip
KEYS = [
    {"most_dice": 4}, {"roll": 4, "roll_bonuses": {"charging": 1, "against the wounded": 2}},
    {"roll": 3, "rolls_once": True}, {"dice": "2D6", "reaches": 7}, {"dice": "D6", "beats": "save"},
    {"stacks": 3, "until": "end of the battle"}, {"until": "your next charge phase"},
    {"needs": ["hit by it"]}, {"needs": ["attacked by it"]}, {"needs": ["unless in cover"]},
    {"times": "models that passed across"}, {"requires": ["after slaying HERO"]},
]  # fmt: skip
WEAPON_RULES = [
    ["gains damage on 5+ for each wound of the target", "damage is at most 4"],
    ["gains an attack for each enemy model within 3 inches"],
    ["2D6 mortal wounds less bravery for each attack"],
    ["on a roll of 5+: 1 mortal wound for each enemy model in range for each attack"],
]
EDGES = ("start of your", "end of your", "start of any", "end of any")
MOMENTS = [*EVENTS, *(f"{edge} {phase} phase" for edge in EDGES for phase in PHASES)]
PLACES = [{}, {"within": 7, "of": "edge"}, {"within": 12, "of": "HERO", "from_enemies": 3}]


def _ability(random, name):
    """One that is not refused, as an effect would be that is over before it could matter."""
    while True:
        keys = _any_ability(random, name)
        with suppress(InputError):
            read_abilities(Fields({"abilities": [keys]}, name), open_book("aos3", None))
            return keys


def _any_ability(random, name):
    target = random.choice(["self", "friend", "all other friends", "enemy", "all enemies"])
    keys = {"name": name, "target": target}
    keys["effects"] = random.sample(HARMS if "enem" in target else HELPS, random.randint(1, 2))
    if target != "self":
        keys["range"] = random.choice([3, 12, 18])
    if target in ("friend", "enemy") and random.random() < 0.3:
        keys["targets"] = "D3"
    if "teleports" in keys["effects"]:
        keys["set_up"] = random.choice(PLACES)
    keys |= random.choice(KEYS) if random.random() < 0.4 else {}
    if any(each.startswith("user: ") for each in keys["effects"]):
        keys["optional_target"] = random.random() < 0.5
    keys["kind"] = kind = random.choice(["ability", "ability", "command", "spell", "prayer"])
    if kind in ("spell", "prayer"):
        if target in ("friend", "enemy") and "targets" not in keys and random.random() < 0.3:
            keys["more_targets"] = {"on a casting roll of 6+": "D3"}
        return keys | {"casting_value": 4}
    moments = [when for when in MOMENTS if target != "self" or "slain" not in when]
    return keys | {"when": random.choice(moments), "once_per": random.choice(["turn", "battle"])}


def _with_a_rare_weapon(random, design):
    rules, stats = random.choice(WEAPON_RULES), {"Range": random.choice([2, 8]), "Attacks": 1}
    if not rules[0].endswith("for each attack"):
        stats |= {"Hit": 4, "Wound": 4, "Damage": 1}
    return design | {
        "weapons": [*design["weapons"], {"name": "Oddity", "stats": stats, "rules": rules}]
    }


def _after_its_blows(random):
    keys = {
        "name": "Sting",
        "when": ["after it fights", "after it shoots"],
        "target": "all enemies",
    }
    keys |= {"needs": [random.choice(["hit by it", "wounded by it"])], "by_weapons": ["Oddity"]}
    return keys | {"effects": ["inflicts 1 mortal wound"]}


def random_court(random):
    """The keys of the Ember Court, with more abilities for each of its designs."""
    keys = next(
        each for each in sample_armies().values() if each["name"] == "Pyre of the Ember Court"
    )
    designs = []
    for design in keys["designs"]:
        more = [_ability(random, f"{design['name']} {n}") for n in range(random.randint(1, 3))]
        if design["name"] == "Kiln Guard" and random.random() < 0.5:
            arrival = {"when": "end of your movement phase", "set_up": random.choice(PLACES)}
            more.append({"name": "Tunnels", "effects": ["arrives from reserve"], **arrival})
        if random.random() < 0.3:
            urge = {"when": "after it issues All-out Attack", "target": "friend"}
            more.append({"name": "Urge", "effects": ["+1 to wound"], **urge})
        changed = dict(design)
        if random.random() < 0.3:
            changed, more = _with_a_rare_weapon(random, design), [*more, _after_its_blows(random)]
        if design.get("models", 1) > 1 and random.random() < 0.5:
            changed["champion"] = ["+1 attack", "its champion has 2 more wounds"]
        designs.append(changed | {"abilities": [*design.get("abilities", ()), *more]})
    summoned = {"name": "Wheel", "kind": random.choice(["endless spell", "invocation"])}
    summoned |= {"casting_value": 4, "set_up": 9, "moves": random.choice([0, "2D6"]), "range": 6}
    summoned |= {"target": "all units", "effects": ["inflicts 1 mortal wound", "-1 to hit"]}
    return keys | {
        "designs": designs,
        "abilities": [*keys["abilities"], summoned],
        "units": [*keys["units"], {"name": "Wheel", "points": 10, "role": "Endless spell"}],
    }


def with_library_traits(random, keys):
    """The same army with a faction's battle traits, and the keywords that some of them ask for."""
    faction, traits = random.choice(list(library().items()))
    kinds = ("battle trait", "command", "heroic action", "rampage")
    entries = [e for e in traits.entries.values() if e.get("kind", kinds[0]) in kinds]
    asked = sorted({w for e in entries for w in e.get("for", "").split(" or ")} - {"", "HERO"})
    asked = [word.removesuffix(" HERO").title() for word in asked if "WIZARD" not in word]

    def joined(design):
        more = [faction, *(word for word in asked if word != "Monster" and random.random() < 0.6)]
        return design | {"keywords": list(dict.fromkeys([*design.get("keywords", ()), *more]))}

    return keys | {
        "designs": list(map(joined, keys["designs"])),
        "abilities": [*keys["abilities"], *tables(faction, *map(stand_in, entries))],
    }


def check_set_ups(log):
    """Nobody is set up within 3" of an enemy or arrives after round 3, and keeps hold 15."""
    units = {}
    for event in log["events"]:
        units |= {unit["id"]: unit for unit in event.get("units", ())}
        here = [unit for unit in units.values() if not unit.get("gone")]
        if event["kind"] in ("deploy", "vanish", "garrison") and event["turn"]:
            unit = units[event["unit"]]
            enemies = [other for other in here if other["side"] != unit["side"]]
            assert all(referee.gap(unit, e) > 3 - referee.ROUNDING for e in enemies), event["text"]
            assert "from reserve" not in event["text"] or event["turn"] < 4
        inside = [unit for unit in here if "garrison" in unit["states"]]
        for unit in inside if event.get("units") else ():
            fellows = [u for u in inside if dist(u["bases"][0][:2], unit["bases"][0][:2]) < 0.1]
            assert sum(len(each["bases"]) for each in fellows) <= 15, event["text"]
            assert len({each["side"] for each in fellows}) == 1, event["text"]
