"""Designs as players write them, and what they are told when one cannot be read."""

import re

import pytest

import warwright as ww
from tests.games.arcana.helpers import hero, soldier


def read(**keys):
    return [row[-1] for row in ww.show(soldier(**keys)).tables[1].rows]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("6 / 3 - Str (2)", "6/3 Str(2)"),
        ("6/3 \u2013 STR 2", "6/3 Str(2)"),
        ("1 / 3 - Str( 2) First Strike, Magical", "1/3 Str(2), first strike, magical"),
        ("Claw : 1 / 3 - Str(1) d3 Wnds", "Claw: 1/3 Str(1), d3 wounds"),
        ("1 / 3 - Eldritch, D3 Wounds", "1/3 eldritch, d3 wounds"),
        ("Wnds / 3 Eldritch", "Wounds/3 eldritch"),
        ("Melee: 1/3 Str(0)", "1/3 Str(0)"),
        ("1/2 Str(weak)", "1/2 weak"),
        ("2/4 halberd", "Polearm: 2/4 Str(1), long weapon"),
        ("2/4 Str(3) halberd", "Polearm: 2/4 Str(3), long weapon"),
    ],
)
def test_a_melee_attack(written, meant):
    assert read(melee=written) == [meant]
    assert read(melee=meant) == [meant]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("12\u201d 1/3 Str(2), natural, 4d3 hits", '12" 1/3 Str(2), natural, 4d3 hits'),
        ("2/2 weak, 10.5 inches, Shot(2)", '10.5" 2/2 weak, shots(2)'),
        ("Longbow", 'Longbow: 27" 1/3 Str(1)'),
        ("1/4 heavy crossbow, 3 shots", 'Heavy crossbow: 24" 1/4 Str(2), reload, shots(3)'),
    ],
)
def test_a_missile_attack(written, meant):
    assert read(melee=[], missile=written) == [meant]


@pytest.mark.parametrize("armour", ["3 fixed", "3 \u2013 Fixed", "Fixed 3", "3F"])
def test_fixed_armour(armour):
    assert (
        "3 fixed" in ww.show(soldier(Armour=armour, Morale="10 \u2013 Berserk")).tables[0].rows[0]
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"melee": "1/3 Str(1), lanse"}, 'cannot be read at "lanse". Did you mean "Lance"?'),
        ({"melee": "Str(1)"}, "has no dice/skill"),
        ({"melee": "1/3 Str(1) or"}, 'cannot be read at "or"'),
        ({"melee": "1/3 Str(1), 2/3 Str(0)"}, "gives its dice twice"),
        ({"melee": "1/3 Str(1), eldritch"}, "is eldritch, and so has no strength"),
        ({"melee": "500/3 Str(1)"}, "cannot have dice 500"),
        ({"melee": "1/3 Str(1), 40d3 hits"}, "cannot have 40d3 hits"),
        ({"melee": "1/3 Str(1), d1 hits"}, "has a die of 1 sides"),
        ({"melee": "longbow"}, "names a missile weapon. List it under missile."),
        ({"melee": "spear, polearm"}, "names two weapons"),
        ({"melee": '12" 1/3 Str(1)'}, "List it under missile."),
        ({"missile": "1/3 Str(1)"}, "has no range"),
        ({"Armour": "thick"}, 'Write 3, or "3 fixed".'),
        ({"Morale": "8 brave"}, '"8 fearless"'),
        ({"base": 3}, "Write 1, 2, 4 or 9"),
        ({"role": "hero"}, "Write troop, character"),
        ({"lore": "Icy"}, "Write Metal, Ice"),
        ({"mount": "Nightmaer"}, 'Did you mean "Nightmare"?'),
        ({"rules": "feersome 2"}, 'Did you mean "fearsome 2"'),
        ({"rules": "fearsome d3"}, "is out of range"),
        ({"line": "A, +1 to wound"}, "means nothing in Armies of Arcana"),
        ({"line": "A, re-roll hit 1s"}, "means nothing in Armies of Arcana"),
        ({"line": "A, hit 6: 2 hits"}, 'Write "hit 1:".'),
        ({"line": "A, mount: +1 attack"}, 'unknown prefix "mount"'),
        ({"line": "A, round 1: spear"}, "cannot take a prefix"),
        ({"line": "9 A, skirmish, 6 wide"}, "has two formations"),
        ({"line": "9 A, column, 6 wide"}, "has two formations"),
    ],
)
def test_what_cannot_be_read(keys, message):
    with pytest.raises(ww.InputError, match=re.escape(message)):
        ww.cost(soldier(**keys))


def test_a_character_has_no_formation_and_a_swordsman_no_shot():
    with pytest.raises(ww.InputError, match="no formation of its own"):
        ww.cost(soldier("5 A", hero("Hero, skirmish")))
    with pytest.raises(ww.InputError, match="has no missile attack"):
        ww.odds(soldier(), soldier(), missile=True)
