"""Spells that deal each model one wound at most, and those that change one attack."""

from fractions import Fraction

import pytest

import warwright as ww
from tests.battles.stage import load_dice
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.wizards import blessed, cast, facing, fighting, melee, next_turn, touching
from tests.support import assert_pmf, exactly, proves
from warwright.dice.rolls import repeat, score
from warwright.games.arcana.battle.phases.morale import regenerate


@pytest.mark.parametrize("spell", ["Burning Iron", "Life Leach"])
def test_unhurt_models_of_two_wounds_all_live(spell):
    found = ww.odds(spell, "6 Banneret Lancers")
    assert (found.slain.mean, found.destroyed) == (0, 0)
    assert found.lost.mean == exactly(found.damage.mean)
    assert found.lost.mean > 1


@proves("pooled-spell-wounds")
def test_only_a_model_on_its_last_wound_can_die():
    found = ww.odds("Burning Iron", dummy("3 B, 1 wound lost", hero(Armour=6), Wounds=2, Armour=3))
    assert_pmf(found.slain, {1: "1/2", 2: "1/2"})
    assert found.lost.mean == exactly(1 + Fraction(3, 2))
    assert_pmf(ww.odds("Life Leach", dummy("5 B, 1 wound lost", Wounds=2)).slain, {1: 1})


def burnt(wounds=2, faces=1, **keys):
    battle, _, foe = facing("Burning Iron", dummy("6 Foes", Wounds=wounds, Armour=5, **keys))
    cast(battle, "Burning Iron", foe, Burning_Iron=faces)
    return battle, foe, foe.members[0]


def test_burning_iron_leaves_each_model_wounded_in_a_battle():
    battle, foe, troops = burnt(faces=[1, 1, 1, 1, 6, 6])
    assert (troops.models, troops.wounds, foe.lost) == (6, 8, 4)
    # Four blows of any weight kill the four wounded models, and a fifth hurts the next.
    assert battle.strike(troops, repeat(4, score(2)), None) == 4
    assert battle.strike(troops, score(1), None) == 1
    assert (troops.models, troops.wounds) == (2, 3)


def test_a_second_burning_kills_those_whom_the_first_wounded():
    battle, foe, troops = burnt(faces=[1, 1, 1, 6, 6, 6])
    next_turn(battle)
    cast(battle, "Burning Iron", foe, Burning_Iron=[1, 1, 6, 1, 6, 6])
    assert (troops.by_model(), troops.slain) == ([1, 1, 2, 2], 2)


def test_wounds_with_no_save_take_the_wounded_first():
    battle, _, troops = burnt(wounds=3)
    battle.wound(troops, 5, None)
    assert troops.by_model() == [1, 2, 2, 2]


def test_each_wounded_model_regenerates_its_own_wound():
    battle, _, troops = burnt(wounds=3, rules=["regeneration"])
    load_dice(battle, regeneration=[1, 1, 1, 1, 6, 6])
    regenerate(battle)
    assert troops.by_model() == [2, 2, 3, 3, 3, 3]


def test_burnt_models_all_fight_on():
    theirs = soldier("5 Theirs", Wounds=2, Armour=5)
    battle, _, _, foe = fighting("Burning Iron", dummy("10 Ours"), theirs)
    foe.members[0].wounds = 10
    battle.wound_each(foe.members[0], score(1), 5, None)
    assert melee(battle)[1] == 5


def test_life_leach_wounds_each_model_in_contact_once_in_a_battle():
    battle, _, foe = touching("Life Leach", dummy("5 Foes", Wounds=2))
    cast(battle, "Life Leach", foe)
    assert foe.members[0].by_model() == [1, 1, 1, 2, 2]


def test_frost_blades_changes_one_die_of_a_dragon():
    # Seven dice meet fixed armour 4. The eighth is Magical at strength 3, and does 1 + D3 wounds.
    expected = 7 * Fraction(1, 2) * Fraction(2, 6) + Fraction(1, 2) * Fraction(5, 6) * 3
    assert ww.odds("Adult Dragon, Frost Blades", "Elder Wyrm").damage.mean == exactly(expected)


@pytest.mark.parametrize(
    ("line", "melee", "wounds"),
    [
        ("A", ["3/3", "2/3"], 5 + 2),
        ("A, +1 attack", "1/3", 2 + 2),
        ("A, -1 attack", "1/3", 0),
        ("A, 1 wound lost", "Wounds/3", 3 + 2),
        ("2 A", "2/3", 2 * (2 + 2)),
    ],
)
def test_frost_blades_adds_one_d3_for_each_model(line, melee, wounds):
    attacker = soldier(f"{line}, Frost Blades, auto-hit", melee=melee, Wounds=4)
    assert ww.odds(attacker, dummy(Wounds=30)).damage.mean == exactly(wounds)


def test_frost_blades_changes_one_die_in_a_battle():
    ours, theirs = soldier("10 Ours", melee="3/3"), dummy("10 Theirs", Wounds=50)
    assert blessed("Frost Blades", ours, theirs, damage=2) == [0, 5 * (3 + 2)]


@pytest.mark.parametrize(
    ("attack", "spells", "save"),
    [
        ("Str(1), lance", "Dull-blade", 4),
        ("Str(1)", "Dull-blade, Wolf's Hunger", 4),
        ("Str(1), lance", "Dull-blade, Quicksilver", 0),
    ],
)
def test_a_dulled_attack_is_weak_whatever_would_strengthen_it(attack, spells, save):
    lancer = soldier(f"A, {spells}, auto-hit", melee=f"1/3 {attack}")
    found = ww.odds(lancer, dummy(Armour=3), charge=True)
    assert found.damage.mean == exactly(Fraction(6 - save, 6))


def test_a_dulled_lance_is_weak_in_a_battle():
    ours, theirs = dummy("10 Ours", Armour=3), soldier("10 Theirs", melee="1/3 Str(1), lance")
    assert blessed("Dull-blade", ours, theirs, on_foe=True, save=4) == [0, 0]
