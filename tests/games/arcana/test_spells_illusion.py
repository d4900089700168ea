"""The Illusion lore on the table."""

from math import dist

import pytest

from tests.battles.stage import SOUTH, events, load_dice, stand
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    BOW,
    SPELLS,
    cast,
    dispel,
    facing,
    fighting,
    melee,
    needed_in_tests,
    next_turn,
    offered,
    shooting,
    summoned,
    touching,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.morale import morale_needed, morale_phase
from warwright.games.arcana.battle.phases.movement import ArcanaMove
from warwright.tabletop.abilities.ability import ActiveAbility, Use
from warwright.tabletop.engine.orders import Advance
from warwright.tabletop.geometry.measure import gap

RUIN = {"kind": "hill", "x": 40, "y": 18, "diameter": 6}


def order(battle, unit, *orders):
    battle.players[unit.side].orders[unit] = list(orders)
    ArcanaMove(battle, unit).play()


@proves("summon-shadow")
def test_a_shadow_for_each_point_of_power_always_in_a_new_unit():
    battle, home, shadows = summoned("Summon Shadow", 2)
    assert (shadows.name, shadows.models) == ("Shadow", 2)
    assert gap(home.shape, shadows.shape) <= 6
    assert [each.target for each in offered(battle, "Summon Shadow")] == [None]


@proves("seeds-of-doubt")
def test_seeds_of_doubt_take_a_point_of_morale_now_and_in_each_morale_phase_down_to_2():
    battle, _, foe = facing("Seeds of Doubt", dummy("5 Foes", Morale=6))
    cast(battle, "Seeds of Doubt", foe)
    morale = []
    for _ in range(5):
        morale.append(morale_needed(battle, foe))
        battle.magic.recur("morale")
    assert morale == [5, 4, 3, 2, 2]


def haunted(**keys):
    battle, home, foe = scene(
        [(wizard("Haunt"), 30, 10)], [(dummy("12 Foes", **keys), 40, 25, SOUTH, 6)], terrain=[RUIN]
    )
    cast(battle, "Haunt")
    next_turn(battle)
    return battle, home, foe


@proves("haunt", "haunting")
def test_haunted_terrain_takes_a_test_at_minus_3_to_enter_and_2_morale_inside():
    # Morale 7, and 2 for twelve in ranks.
    for faces, enters in (([3, 3], True), ([3, 4], False)):
        battle, _, foe = haunted()
        load_dice(battle, Morale=faces)
        order(battle, foe, Advance((40, 10)))
        assert foe.shape.y == pytest.approx(20 if enters else 22, abs=0.1)
        assert morale_needed(battle, foe) == 9 - 2


def test_the_fearless_and_the_casters_side_ignore_a_haunting():
    battle, home, foe = haunted(rules=["fearless"])
    load_dice(battle, Morale=6)
    order(battle, foe, Advance((40, 10)))
    assert (round(foe.shape.y), morale_needed(battle, foe)) == (20, 9)
    stand(battle, home, 38, 13)
    order(battle, home, Advance((39, 16)))
    assert (round(home.shape.y), events(battle, "test")) == (16, [])


def test_terrain_that_the_enemy_holds_cannot_be_haunted():
    battle, *_ = scene([(wizard("Haunt"), 30, 10)], [(hero(), 40, 18)], terrain=[RUIN])
    assert not offered(battle, "Haunt")


@proves("shadow-skin")
@pytest.mark.parametrize(("evasion", "best_hit"), [([], 3), (["evasion 1"], 2), (["evasion 2"], 2)])
def test_shadow_skin_adds_a_point_of_evasion_up_to_2(evasion, best_hit):
    mage = wizard("Shadow Skin", rules=["spellcaster", *evasion])
    battle, home, _ = touching("Shadow Skin", hero(melee="1/4 Str(0)"), mage)
    cast(battle, "Shadow Skin", home)
    assert [melee(battle, hit=face)[0] for face in (best_hit, best_hit + 1)] == [1, 0]


@proves("sillians-subreptions")
def test_subreptions_hand_over_a_units_shooting_for_one_turn():
    b = [(dummy("5 Bows", missile=BOW), 30, 30), (dummy("10 Comrades"), 40, 25)]
    battle, _home, bows, comrades = scene([(wizard("Haunt", Wounds=9), 30, 10)], b)
    battle.players[Side.A].aims = lambda target: target is comrades
    cast(battle, "Sillian's Subreptions", bows)
    assert shooting(battle) == [0, 0, 5]
    next_turn(battle)
    assert shooting(battle) == [5, 0, 0]


@proves("veil-of-dread")
@pytest.mark.parametrize(
    ("rules", "penalty"), [([], 3), (["fearless"], 0), (["fearsome 1"], 0), (["berserk"], 0)]
)
def test_veil_of_dread_makes_every_enemy_fearsome_3(rules, penalty):
    battle, _, _, foe = fighting("Veil of Dread", dummy("10 Ours"), dummy("10 Theirs", rules=rules))
    battle.scatter(foe)
    before = morale_needed(battle, foe)
    cast(battle, "Veil of Dread", foe)
    assert before - morale_needed(battle, foe) == penalty


@proves("cloak-of-shadows")
def test_a_cloaked_unit_is_no_target_for_missiles_or_spells():
    b = [(dummy("5 Bows", wizard("Smite"), missile=BOW), 30, 20)]
    battle, ours, _ = scene([(dummy("9 Ours", wizard("Cloak of Shadows")), 30, 10)], b)
    assert offered(battle, "Smite", side=Side.B)
    cast(battle, "Cloak of Shadows", ours)
    assert not offered(battle, "Smite", side=Side.B)
    assert shooting(battle) == [0, 0]
    dispel(battle)
    assert shooting(battle) == [5, 0]


@proves("summon-nightmare")
def test_a_nightmare_comes_alone_or_to_its_herd_or_as_a_mount():
    battle, home, herd = summoned("Summon Nightmare")
    cast(battle, "Summon Nightmare", herd)
    assert (herd.name, herd.models) == ("Nightmare", 2)
    mage = home.members[0]
    cast(battle, "Summon Nightmare", mage)
    assert (mage.wounds, mage.base_units, battle.speed(home)) == (3 + 3, 2, 14)
    assert mage not in [each.member for each in offered(battle, "Summon Nightmare")]


@proves("illusory-chasm")
def test_a_chasm_stops_the_enemy_but_not_friends_or_sight():
    battle, home, foe = facing("Illusory Chasm", dummy("20 Foes"))
    cast(battle, "Illusory Chasm")
    (chasm,) = battle.pieces
    assert 4 * chasm.shape.half_width * chasm.shape.half_depth == 20
    assert gap(chasm.shape, foe.shape) > 0
    assert battle.can_see(foe, home, all_round=True)
    order(battle, foe, Advance((30, 0)))
    assert foe.shape.y > 17.4
    stand(battle, foe, 50, 40)
    order(battle, home, Advance((30, 20)))
    assert home.shape.y == pytest.approx(15)


@proves("unending-nightmare")
def test_unending_nightmare_forces_a_test_in_every_morale_phase():
    battle, _, foe = facing("Unending Nightmare", dummy("5 Foes"))
    cast(battle, "Unending Nightmare", foe)
    for face in (3, 4):
        assert not foe.fleeing
        next_turn(battle, Morale=face)
        morale_phase(battle)
    assert (needed_in_tests(battle), foe.fleeing) == ([7, 7], True)


@proves("friend-to-foe", "self-strikes")
def test_friend_to_foe_scatters_a_unit_which_fights_itself_once():
    battle, _, foe = facing("Friend to Foe", soldier("20 Foes"))
    cast(battle, "Friend to Foe", foe)
    assert foe.files == 0
    assert melee(battle, hit=[3, 4] * 10) == [0, 10]
    next_turn(battle)
    assert melee(battle) == [0, 0]
    engaged, *_ = fighting("Friend to Foe", dummy("10 Ours"), soldier("10 Theirs"))
    assert not offered(engaged, "Friend to Foe")


def test_what_a_unit_does_to_itself_is_credited_to_the_wizard_who_confused_it():
    ours = [(wizard("Friend to Foe", name), x, 10) for name, x in (("One", 28), ("Two", 32))]
    battle, *homes, foe = scene(ours, [(soldier("20 Foes"), 30, 18)])
    casters = [home.members[0] for home in homes]
    for name, caster in zip(("Sillian's Subreptions", "Friend to Foe"), casters, strict=True):
        use = Use(SPELLS[name], battle.home_of(caster), caster, cost=3)
        battle.magic.put_in_play(ActiveAbility(use, foe))
    melee(battle, hit=[3, 4] * 10)
    assert [caster.unit_stats.wounds_dealt for caster in casters] == [0, 10]


def lured(enemy):
    battle, home, foe = facing("Tempting Mirage", enemy, files=5)
    cast(battle, "Tempting Mirage")
    (marker,) = battle.pieces
    next_turn(battle)
    return battle, home, foe, marker.shape


@proves("tempting-mirage", "mirage-march")
def test_a_mirage_draws_a_unit_to_it_and_stops_its_shooting():
    battle, _, foe, marker = lured(dummy("10 Foes", Move=4, missile=BOW))
    before = dist((foe.shape.x, foe.shape.y), (marker.x, marker.y))
    order(battle, foe, Advance((60, 18)))
    # Half its Move goes on breaking ranks.
    assert dist((foe.shape.x, foe.shape.y), (marker.x, marker.y)) == pytest.approx(before - 2, 0.05)
    assert foe.files == 0
    assert shooting(battle) == [0, 0]


def test_a_lured_unit_charges_whoever_stands_in_its_way():
    battle, home, foe, marker = lured(soldier("10 Foes", Move=8))
    stand(battle, home, marker.x, marker.y)
    order(battle, foe)
    assert list(foe.foes) == [home]
    assert melee(battle)[0] > 0


def test_a_wizard_may_leave_a_lured_unit():
    battle, _, foe, _ = lured(dummy("9 Foes", wizard("Smite")))
    battle.players[Side.B].answers = {"leave the mirage": "leave"}
    order(battle, foe)
    assert [unit.name for unit in battle.own(Side.B)] == ["Foes", "Mage"]
