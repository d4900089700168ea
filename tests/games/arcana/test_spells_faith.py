"""The Faith lore on the table."""

import pytest

from tests.battles.stage import NORTH
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    blessed,
    cast,
    facing,
    harm,
    lost,
    melee,
    next_turn,
    offered,
    saves_up_to,
    touching,
    wizard,
)
from tests.support import proves
from warwright.games.arcana.battle.phases.morale import morale_needed, take_test
from warwright.games.arcana.battle.phases.movement import ArcanaMove


@proves("hammer-of-judgement")
def test_the_hammer_does_a_wound_for_each_point_of_a_failed_test():
    mage = wizard("Hammer of Judgement", rules=["spellcaster", "fearsome 2"])
    for faces, wounds in (([3, 3], 0), ([5, 4], 3)):
        battle, _, foe = touching("Hammer of Judgement", hero(Wounds=5, Morale=8, Armour=5), mage)
        cast(battle, "Hammer of Judgement", foe, Morale=faces, save=1)
        assert lost(foe) == wounds


def test_the_hammer_counts_a_units_numbers_and_kills_one_model():
    for face, wounds in ((4, 0), (6, 1)):
        battle, home, foe = facing("Hammer of Judgement", dummy("6 Foes"), y=11, files=6)
        battle.engage(home, "front", foe, "front")
        cast(battle, "Hammer of Judgement", foe, Morale=face)
        assert lost(foe) == wounds


@pytest.mark.parametrize(("bonus", "wounds"), [(0, 3), (1, 3), (3, 2)])
def test_a_judged_character_tests_on_the_better_of_its_own_morale_and_its_units(bonus, wounds):
    rules = [f"in ranks: +{bonus} morale"] if bonus else []
    foes = dummy("4 Foes", hero(Wounds=5, Morale=9), Morale=7, rules=rules)
    battle, home, foe = facing("Hammer of Judgement", foes, y=11, files=5)
    battle.engage(home, "front", foe, "front")
    cast(battle, "Hammer of Judgement", foe.members[1], Morale=6)
    assert lost(foe) == wounds


def test_a_character_is_out_of_touch_with_a_wizard_at_its_units_rear():
    battle, home, foe = touching("Hammer of Judgement", dummy("4 Foes", hero()))
    assert len(offered(battle, "Hammer of Judgement")) == 2
    foe.foes[home] = "rear"
    assert [each.member.name for each in offered(battle, "Hammer of Judgement")] == ["Foes"]


@proves("embolden")
@pytest.mark.parametrize(("morale", "face", "after"), [(7, 2, 9), (10, 3, 11)])
def test_embolden_adds_d3_morale_up_to_11(morale, face, after):
    a = [(wizard("Embolden"), 30, 10), (dummy("5 Ours", Morale=morale), 35, 10)]
    battle, _, ours, _ = scene(a, [(hero(), 30, 40)])
    cast(battle, "Embolden", ours, bonus=face)
    next_turn(battle)
    assert morale_needed(battle, ours) == after


@proves("devine-blessing", "blessed-attack")
@pytest.mark.parametrize(
    ("dice", "wounds"), [([4, 1, 1, 4], 2), ([4, 4, 1, 4], 1), ([1, 1, 1, 1], 3)]
)
def test_devine_blessing_rolls_one_more_die_for_one_attack_and_drops_the_worst(dice, wounds):
    mage = wizard("Devine Blessing", melee=["2/3 Str(0)", "1/3 Str(0)"])
    battle, home, _ = touching("Devine Blessing", dummy("Foe", Wounds=9), mage)
    cast(battle, "Devine Blessing", home)
    assert melee(battle, hit=dice) == [0, wounds]


@proves("fervour")
def test_fervour_makes_a_unit_berserk_so_it_skirmishes_and_must_charge():
    a = [(wizard("Fervour"), 22, 10), (soldier("10 Ours"), 30, 10)]
    battle, _, ours, foe = scene(a, [(dummy("20 Foes"), 30, 17)])
    cast(battle, "Fervour", ours)
    assert ours.files == 0
    next_turn(battle)
    ArcanaMove(battle, ours).play()
    assert list(ours.foes) == [foe]


@proves("smite")
def test_smite():
    assert [harm("Smite", hits=3, files=files) for files in (5, 0)] == [12, 6]
    assert saves_up_to("Smite", Armour=5, Magic=3) == 3


@proves("rebirth", "whole-models")
@pytest.mark.parametrize(
    ("each", "dead", "face", "raised"), [(1, 5, 3, 3), (1, 2, 3, 2), (2, 2, 3, 1), (2, 2, 1, 0)]
)
def test_rebirth_raises_d3_wounds_of_whole_models_each_morale_phase(each, dead, face, raised):
    a = [(wizard("Rebirth"), 22, 10), (dummy("10 Ours", Wounds=each), 30, 10)]
    battle, _, ours, _ = scene(a, [(hero(), 30, 40)])
    battle.wound(ours.members[0], dead * each, None)
    battle.remove_casualties()
    cast(battle, "Rebirth", ours, wounds=face)
    battle.magic.recur("morale")
    assert (ours.wounds, ours.lost) == ((10 - dead + raised) * each, (dead - raised) * each)


@proves("holy-strength")
def test_holy_strength_adds_a_point_of_magical_strength():
    theirs = dummy("10 Theirs", Armour="3 fixed")
    assert [blessed("Holy Strength", None, theirs, save=face)[1] for face in (2, 3)] == [0, 5]


@proves("litany-of-courage", "friendly-litany")
def test_the_litany_makes_friends_within_six_inches_fearless_while_the_wizard_lives():
    a = [(wizard("Litany of Courage"), 30, 10), (dummy("10 Near"), 38, 10), (hero("Far"), 20, 10)]
    battle, home, near, far, foe = scene(a, [(hero(), 30, 14)])
    cast(battle, "Litany of Courage", Morale=4)
    for unit in (near, far, foe):
        take_test(battle, unit, 7)
    assert [unit.fleeing for unit in (near, far, foe)] == [False, True, True]
    battle.wound(home.members[0], 3, None)
    battle.remove_casualties()
    take_test(battle, near, 7)
    assert near.fleeing


@proves("divine-fury")
def test_divine_fury():
    assert [harm("Divine Fury", hits=3, files=files) for files in (5, 0)] == [18, 9]
    assert saves_up_to("Divine Fury", Armour=5, Magic=3) == 3


@proves("shield-of-the-faithful", "faithful-shield")
@pytest.mark.parametrize(
    ("models", "dead", "own", "fixed"), [(12, 0, 0, 2), (12, 1, 0, 1), (36, 0, 0, 4), (12, 0, 5, 3)]
)
def test_the_shield_is_fixed_armour_equal_to_the_bonus_from_numbers(models, dead, own, fixed):
    def wounds(face):
        ours = dummy(f"{models} Ours", Armour=own)
        a = [(wizard("Shield of the Faithful"), 24, 20), (ours, 30, 21 - models / 12, NORTH, 6)]
        battle, _, friend, foe = scene(a, [(hero(melee="1/3 Str(2)"), 30, 21.5)])
        battle.engage(friend, "front", foe, "front")
        cast(battle, "Shield of the Faithful", friend)
        battle.wound(friend.members[0], dead, None)
        return melee(battle, save=face)[1]

    assert [wounds(fixed), wounds(fixed + 1)] == [0, 1]
