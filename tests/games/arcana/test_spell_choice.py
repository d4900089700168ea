"""The tactician, with its whole lore on offer, casts each spell where it is the best one."""

from dataclasses import replace

import pytest

from tests.battles.stage import NORTH, SOUTH, Puppet, events, stand
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import SPELLS, cast, caster_of, wizard
from warwright.combat.state import Side
from warwright.games.arcana.ai.magic import MagicEvaluator
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.library.library import Library
from warwright.tabletop.abilities.ability import ActiveAbility, Use
from warwright.tabletop.ai.tactician import Tactician

# The spell, the power in hand, the turn, our unit, theirs, the inches between them, and how else
# things stand. With no unit of ours, the wizard stands in its place. "led" puts the wizard in our
# unit, "twice" sets out a second pair, and a spell that is named there is already in play.
SCENES = [
    ("Magnetic Vice", 1, 3, "3 Moss Trolls", "Ashen Regent", 3),
    ("Molten Spray", 1, 3, "18 Oathbound Pikes", "Hatchling Dragon", 0),
    ("Summon Metal Golem", 3, 3, "16 Carrion Kites", "40 Woad Ravers", 5),
    ("Corrosion", 1, 3, "20 March Spears", "6 Banneret Lancers", 0),
    ("Dull-blade", 2, 7, "16 Carrion Kites", "12 Briar Runners", 3),
    ("Steel Shards", 3, 3, "Fire Drake", "16 Glade Stalkers", 16),
    ("Quicksilver", 2, 3, "Hatchling Dragon", "Tusker Chariot", 0),
    ("Magnetic Pull", 2, 3, "20 March Swords", "18 Oathbound Pikes", 0),
    ("Bronze Flesh", 3, 7, "8 Carrion Kites", "40 Fenland Bows", 26),
    ("Burning Iron", 3, 3, "20 March Swords", "40 Urn Sentinels", 8),
    ("Molten Tide", 3, 3, "Brazier Engine", "Ice Drake", 8),
    ("Freeze Water", 1, 3, "30 Cinder Thralls", "10 Fenland Bows", 3, "in deep water"),
    ("Numbing Cold", 1, 7, "Fae Dragon", "Tusker Chariot", 0, "led"),
    ("Frost Shards", 1, 3, "", "6 Banneret Lancers", 0),
    ("Summon Winter Wolf", 4, 3, "40 Antler Warriors", "Tusker Chariot", 3),
    ("Insulate", 1, 8, "Elder Dragon", "Earth Drake", 11),
    ("Frost Blades", 3, 3, "Sky Drake", "Ice Drake", 26, "twice"),
    ("Fields of Ice", 2, 3, "Margrave", "40 March Swords", 8, "twice"),
    ("Avalanche", 3, 3, "Ashen Regent", "18 Oathbound Pikes", 0),
    ("Ice Bolt", 3, 3, "40 Oathbound Pikes", "Earth Drake", 11),
    ("Frost Bite", 3, 3, "20 Antler Warriors", "10 Fenland Bows", 0),
    ("Blizzard", 4, 8, "40 Antler Warriors", "18 Oathbound Pikes", 3),
    ("Deep Freeze", 3, 3, "Young Dragon", "40 March Spears", 3),
    ("Summon Shadow", 3, 3, "", "8 Carrion Kites", 5),
    ("Seeds of Doubt", 2, 3, "", "40 Oathbound Pikes", 8, "Unending Nightmare"),
    ("Haunt", 1, 3, "", "40 Oathbound Pikes", 22, "behind a hill"),
    ("Shadow Skin", 2, 3, "Earth Drake", "Young Dragon", 0),
    ("Sillian's Subreptions", 2, 6, "40 Fenland Bows", "40 Fenland Bows", 8),
    ("Veil of Dread", 2, 8, "", "40 Oathbound Pikes", 0, "Unending Nightmare"),
    ("Cloak of Shadows", 3, 7, "", "10 Fenland Bows", 26),
    ("Summon Nightmare", 2, 7, "5 Pyre Riders", "Wall Scorpion", 0),
    ("Illusory Chasm", 2, 3, "40 Fenland Bows", "40 Urn Sentinels", 8),
    ("Unending Nightmare", 3, 3, "", "40 Powder Wardens", 0),
    ("Friend to Foe", 3, 8, "10 Soot Arbalesters", "40 Antler Warriors", 5),
    ("Tempting Mirage", 3, 3, "15 Urn Sentinels", "10 Soot Arbalesters", 8, "twice"),
    ("Call Beastmen", 4, 3, "18 Oathbound Pikes", "20 March Swords", 3),
    ("Tame", 1, 8, "8 Pale Mourners", "Fire Drake", 0, "led"),
    ("Scorpion Form", 1, 8, "5 Pyre Riders", "Ashen Regent", 0, "led"),
    ("Thunderous Charge", 3, 8, "6 Banneret Lancers", "Ashen Regent", 0),
    ("Wolf's Hunger", 2, 3, "20 March Swords", "40 Urn Sentinels", 0, "led"),
    ("Murder of Crows", 4, 3, "18 Oathbound Pikes", "8 Glade Stalkers", 3),
    ("Call Manticore", 4, 3, "Adult Dragon", "40 Antler Warriors", 26),
    ("Griffon Aspect", 3, 3, "40 Fenland Bows", "Young Dragon", 0),
    ("Betrayal", 3, 7, "6 Banneret Lancers", "12 Banneret Lancers", 0),
    ("Life Leach", 1, 3, "", "40 March Spears", 0, "mauled"),
    ("Touch of Agony", 1, 3, "Brazier Engine", "Ashen Regent", 0, "led"),
    ("Dark Fire", 3, 3, "", "8 Pale Mourners", 0),
    ("Death Spasm", 3, 3, "40 Powder Wardens", "Fire Drake", 0),
    ("Blood Lust", 3, 3, "Tusker Chariot", "40 Fenland Bows", 22),
    ("Sacrificial Flame", 2, 8, "40 March Spears", "Young Dragon", 16),
    ("Life Harvester", 3, 3, "Fae Dragon", "20 March Spears", 3, "led", "mauled"),
    ("Spear of Darkness", 3, 7, "40 Antler Warriors", "12 Banneret Lancers", 0, "led"),
    ("Soul Blade", 3, 7, "40 Cinder Thralls", "Fire Drake", 0),
    ("Soul Eater", 3, 3, "Fire Drake", "40 Urn Sentinels", 0),
    ("Summon Ravenous Horror", 3, 3, "40 Cinder Thralls", "20 March Swords", 22),
    ("Hammer of Judgement", 1, 8, "40 Antler Warriors", "Oakfather", 0, "led"),
    ("Embolden", 1, 3, "12 Woad Ravers", "20 March Swords", 0, "led"),
    ("Devine Blessing", 1, 3, "Elder Wyrm", "40 Soot Arbalesters", 0),
    ("Fervour", 1, 3, "20 March Swords", "Fire Drake", 0),
    ("Smite", 4, 3, "40 Soot Arbalesters", "Brazier Engine", 11, "led"),
    ("Rebirth", 3, 3, "16 Glade Stalkers", "40 March Swords", 0, "mauled"),
    ("Holy Strength", 4, 3, "12 Woad Ravers", "Oriental Dragon", 0),
    ("Litany of Courage", 4, 7, "16 Carrion Kites", "Ashen Regent", 22, "twice"),
    ("Divine Fury", 4, 3, "5 Pyre Riders", "12 Banneret Lancers", 0),
    ("Shield of the Faithful", 3, 3, "40 Briar Runners", "40 Soot Arbalesters", 16),
]  # fmt: skip

TERRAIN = {"in deep water": ("deep water", 0), "behind a hill": ("hill", -5)}


def set_scene(spell, power, turn, ours, theirs, inches, *how):
    mage = wizard(spell, melee="2/3 Str(1)", Armour=1, Magic=3, Morale=8)
    a = [(mage, 30, 10)]
    if ours and "led" in how:
        a = [(replace(Library("arcana").units([ours])[0], joined=(mage,)), 30, 10)]
    elif ours:
        a = [(ours, 30, 10), (mage, 20, 10)]
    terrain = [
        {"kind": kind, "x": 30, "y": 22 + inches + ahead, "diameter": 4 if ahead else 8}
        for name, (kind, ahead) in TERRAIN.items()
        if name in how
    ]
    b = [(theirs, 30, 40)]
    twice = bool(ours) and "twice" in how
    a, b = a + [(ours, 60, 10)] * twice, b + [(theirs, 60, 40)] * twice
    battle, *_ = scene(a, b, terrain=terrain, players=("tactician", "tactician"), turn=turn)
    friends, foes = battle.own(Side.A), battle.own(Side.B)
    front, home = friends[0], battle.home_of(caster_of(battle))
    half = max(unit.shape.extent(1, 0) for unit in (front, foes[0])) + 2
    for x, friend, foe in zip((30, 30 - 2 * half), (front, friends[-1]), foes, strict=False):
        stand(battle, friend, x, 20 - friend.shape.extent(0, 1), NORTH)
        stand(battle, foe, x, 20 + inches + foe.shape.extent(0, -1), SOUTH)
        if not inches:
            battle.engage(friend, "front", foe, "front")
            friend.rounds = foe.rounds = int("locked" in how)
    if home is not front:
        stand(battle, home, 30 - half, 19.5)
    for name in [name for name in how if name in SPELLS]:
        in_play = SPELLS[name]
        on = {"self": home, "friend": front}.get(in_play.target, foes[0])
        member = caster_of(battle) if in_play.target == "self" else None
        use = Use(in_play, home, caster_of(battle), cost=in_play.cost)
        battle.magic.put_in_play(ActiveAbility(use, on, member))
    if "mauled" in how:
        for member in front.members:
            battle.wound(member, member.wounds // 2, None)
        battle.remove_casualties()
        front.new_turn()
    caster_of(battle).power = power - 1
    return battle


def chosen(*row):
    battle = set_scene(*row)
    magic_phase(battle)
    return [event["text"] for event in events(battle, "cast")]


@pytest.mark.parametrize("row", SCENES, ids=lambda row: row[0])
def test_the_tactician_casts(row):
    (text,) = chosen(*row)
    assert f"casts {row[0]}" in text


def test_every_spell_has_a_scene():
    assert sorted(row[0] for row in SCENES) == sorted(SPELLS)
    assert len(SCENES) == 65


@pytest.mark.parametrize("inches", [0, 5])
def test_it_does_not_break_up_steady_spearmen_for_fervour(inches):
    casts = chosen("Fervour", 1, 3, "20 March Spears", "20 March Swords", inches, "led")
    assert not any("Fervour" in text for text in casts)


def test_it_saves_for_a_dearer_spell_until_the_last_turn():
    def casts(turn):
        return chosen("Molten Spray", 1, turn, "", "12 Banneret Lancers", 5)

    assert casts(3) == []
    assert len(casts(8)) == 1


def test_it_summons_a_band_and_not_one_creature_at_a_time():
    def casts(power):
        return chosen("Summon Shadow", power, 2, "", "20 March Swords", 26)

    assert casts(1) == []
    assert "Summon Shadow, with 3 power" in casts(3)[0]


def test_with_power_to_spare_it_counters_a_deadly_spell_and_dispels_a_lasting_one():
    def opposed(spell, power):
        b = [("12 Banneret Lancers", 30, 18), (wizard("Smite"), 50, 30)]
        battle, _, foe, rival = scene([(wizard(spell), 30, 10)], b, players=(Puppet(), "tactician"))
        if SPELLS[spell].is_persistent:
            cast(battle, spell, foe, caster=6, opposing_wizard=1)
            rival.members[0].power = power
            magic_phase(battle)
        else:
            rival.members[0].power = power
            cast(battle, spell, foe)
        return " ".join(event["text"] for event in events(battle, "counter"))

    assert "counter" in opposed("Divine Fury", 8)
    # One point against three wins only one roll in six, and is better kept.
    assert not opposed("Divine Fury", 1)
    assert "dispel" in opposed("Frost Bite", 8)


def test_a_player_seated_in_mid_battle_dispels_a_spell_that_it_did_not_see_cast():
    b = [("12 Banneret Lancers", 30, 18), (wizard("Smite"), 50, 30)]
    battle, _, foe, rival = scene([(wizard("Frost Bite"), 30, 10)], b)
    cast(battle, "Frost Bite", foe)
    evaluator = MagicEvaluator(battle, MagicEvaluator.new_forecasts(battle.prepared))
    battle.players[Side.B] = Tactician(evaluator, Side.B)
    rival.members[0].power, battle.turn = 5, 8
    magic_phase(battle)
    assert "dispel" in events(battle, "counter")[-1]["text"]
