"""The Beast lore on the table."""

from dataclasses import replace

import pytest

from tests.battles.stage import NORTH, SOUTH, events
from tests.games.arcana.helpers import STATS, dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    blessed,
    cast,
    dispel,
    facing,
    fighting,
    lost,
    melee,
    next_turn,
    offered,
    saves_up_to,
    summoned,
    touching,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.movement import ArcanaMove
from warwright.tabletop.blocks.units import CHARGING
from warwright.tabletop.engine.orders import Advance, Charge

HORSE = {"name": "Horse", "base": 2, "melee": [], "stats": STATS | {"Move": 10}}


@proves("call-beastmen")
def test_three_beastmen_for_each_point_of_power_and_more_join_them():
    battle, _, herd = summoned("Call Beastmen", 2)
    assert (herd.name, herd.models) == ("Beastman", 6)
    cast(battle, "Call Beastmen", herd)
    assert herd.models == 9


@proves("tame")
@pytest.mark.parametrize(("skill", "left"), [(4, 2), (2, 1)])
def test_tame_takes_two_points_of_a_monsters_skill_down_to_1(skill, left):
    battle, _, foe = touching("Tame", soldier("Brute", role="monster", melee=f"1/{skill} Str(0)"))
    cast(battle, "Tame", foe)
    assert [melee(battle, hit=face)[0] for face in (left, left + 1)] == [1, 0]
    assert not offered(touching("Tame", hero())[0], "Tame")


@proves("scorpion-form")
def test_scorpion_form_adds_a_point_of_armour_and_a_sting():
    def fought(enemy, **dice):
        battle, *_ = touching("Scorpion Form", enemy)
        cast(battle, "Scorpion Form")
        return melee(battle, **dice)

    # It strikes first, and its Magical strength 2 leaves fixed armour 4 at 2.
    knight = hero(Armour="4 fixed")
    assert fought(knight, hit=3, save=3) == [0, 1]
    assert fought(knight, hit=3, save=2) == [1, 0]
    assert fought(knight, hit=3, save=1) == [0, 0]
    assert fought(knight, hit=4) == [0, 0]


@proves("thunderous-charge")
def test_thunderous_charge_gives_mounts_six_inches_and_a_ramming_attack():
    a = [(wizard("Thunderous Charge"), 22, 10), (dummy("5 Riders", mount=HORSE), 30, 10)]
    battle, _home, riders, foe = scene(a, [(dummy("20 Foes", Armour=4), 30, 28)])
    assert [each.target for each in offered(battle, "Thunderous Charge")] == [riders]
    cast(battle, "Thunderous Charge", riders)
    next_turn(battle)
    assert battle.speed(riders) == 16
    battle.players[Side.A].orders[riders] = [Charge(foe)]
    ArcanaMove(battle, riders).play()
    assert melee(battle, hit=[3, 3, 3, 3, 4], save=[3, 3, 3, 2]) == [0, 0, 3]
    next_turn(battle)
    assert melee(battle) == [0, 0, 0]


@proves("wolfs-hunger")
def test_wolfs_hunger_gives_strength_and_speed_and_makes_a_unit_berserk():
    battle, _, friend, _ = fighting("Wolf's Hunger", soldier("10 Ours"), dummy("10 Foes", Armour=2))
    cast(battle, "Wolf's Hunger", friend)
    assert (friend.files, battle.speed(friend), friend.has("must charge")) == (0, 11, True)
    assert melee(battle, save=1)[2] == 0
    assert melee(battle, save=2)[2] >= 5


def test_a_unit_that_goes_berserk_in_a_melee_closes_up():
    a = [(wizard("Wolf's Hunger"), 22, 18), (soldier("10 Ours", base=2), 30, 19, NORTH, 5)]
    battle, _, friend, foe = scene(a, [(dummy("10 Foes"), 30, 22, SOUTH, 5)])
    battle.engage(friend, "front", foe, "front")
    cast(battle, "Wolf's Hunger", friend)
    (closing,) = events(battle, "close")
    assert closing["allowance"] == 3
    # The second rank stood 3" from the enemy, behind bases that are 2" deep.
    assert min(y for _, y, _ in friend.shape.discs) > 19


def test_wolfs_hunger_may_be_forced_on_an_enemy_who_then_gets_a_save():
    for face, files in ((2, 5), (3, 0)):
        battle, _, foe = facing("Wolf's Hunger", dummy("20 Foes", Magic=2))
        cast(battle, "Wolf's Hunger", foe, Magic_save=face)
        assert foe.files == files


@proves("murder-of-crows")
def test_crows_do_3d3_hits_and_then_d3_a_turn_even_to_skirmishers():
    battle, _, foe = facing("Murder of Crows", dummy("20 Foes"), files=0)
    cast(battle, "Murder of Crows", foe, hits=3)
    assert lost(foe) == 9
    next_turn(battle, hits=2)
    assert lost(foe) == 11
    assert saves_up_to("Murder of Crows", Armour="3 fixed") == 2
    assert saves_up_to("Murder of Crows", Armour=3, rules=["shield"]) == 3


@proves("call-manticore")
def test_one_manticore_comes_and_another_may_join_it():
    battle, _, pride = summoned("Call Manticore")
    assert (pride.name, pride.models, battle.speed(pride)) == ("Manticore", 1, 15)
    assert summoned("Call Manticore", 6)[2].models == 1
    cast(battle, "Call Manticore", pride)
    assert pride.models == 2


@proves("griffon-aspect", "claw-choice")
@pytest.mark.parametrize(("own", "wounds"), [("1/3 Str(0)", 15), ("4/3 Str(0)", 20)])
def test_griffon_aspect_offers_a_claw_in_place_of_a_models_attacks(own, wounds):
    ours, theirs = soldier("10 Ours", melee=own), dummy("10 Theirs", Wounds=3)
    assert blessed("Griffon Aspect", ours, theirs, damage=3) == [0, wounds]


@pytest.mark.parametrize(("high", "left"), [(True, 0), (False, 5)])
def test_griffon_aspect_gives_flight_and_high_flyers_die_when_it_is_dispelled(high, left):
    a = [(wizard("Griffon Aspect"), 22, 10), (dummy("5 Ours"), 30, 10, NORTH, 0)]
    battle, _, ours, _ = scene(a, [(wizard("Smite"), 40, 30)])
    cast(battle, "Griffon Aspect", ours)
    next_turn(battle)
    battle.players[Side.A].orders[ours] = [Advance((30, 40), high=high)]
    ArcanaMove(battle, ours).play()
    assert ours.shape.y == pytest.approx(25, abs=0.5)
    dispel(battle)
    assert ours.wounds == left


@proves("betrayal", "thrown-riders")
def test_betrayal_throws_a_rider_for_each_point_of_failure():
    # Morale 9 less 4. Neither the unit's numbers nor its leader's 11 count.
    leader = hero(Morale=11, rules=["leadership 2"])
    battle, _, foe = facing("Betrayal", dummy("10 Riders", leader, mount=HORSE, Morale=9))
    battle.wound(foe.members[0], 1, None)
    cast(battle, "Betrayal", foe, Morale=4)
    assert (foe.members[0].wounds, foe.members[1].wounds, foe.files) == (7 * 2, 1, 0)
    assert not offered(facing("Betrayal", dummy("20 Foes"))[0], "Betrayal")


def test_the_owner_of_the_betrayed_chooses_who_is_thrown_first():
    riders = dummy("10 Riders", hero(mount=HORSE), mount=HORSE, Morale=9)
    battle, _, foe = facing("Betrayal", riders)
    troops, leader = foe.members
    battle.players[Side.B].answers = {"thrown riders": leader}
    cast(battle, "Betrayal", foe, Morale=4)
    assert (troops.models, leader.profile.is_ridden) == (8, False)


def test_fear_and_the_turns_wounds_count_against_betrayal():
    riders = dummy("10 Riders", Morale=9, rules=["cavalry"])
    battle, _, _, foe = fighting("Betrayal", dummy("10 Ours", rules=["fearsome 2"]), riders)
    battle.wound(foe.members[0], 2, None)
    cast(battle, "Betrayal", foe, Morale=2)
    assert lost(foe) == 2 + (4 - (9 - 4 - 2 - 1))


@pytest.mark.parametrize(("high", "left"), [(False, 2), (True, 0)])
def test_a_betrayed_character_goes_on_foot_or_falls_to_his_death(high, left):
    battle, _, foe = facing("Betrayal", hero(Wounds=2, mount=HORSE))
    foe.high = high
    cast(battle, "Betrayal", foe, Morale=6)
    assert (foe.wounds, battle.speed(foe)) == (left, 5 if left else 0)


@pytest.mark.parametrize(("high", "left"), [(False, 2), (True, 0)])
def test_a_great_beast_throws_the_character_who_rides_it_and_leaves(high, left):
    keys = {"role": "monster", "Wounds": 6, "Fly": 15}
    assert not offered(facing("Betrayal", dummy("Wyvern", **keys))[0], "Betrayal")
    battle, _, foe = facing("Betrayal", dummy("Wyvern", hero(Wounds=2), **keys))
    foe.high, (beast, rider) = high, foe.members
    cast(battle, "Betrayal", foe, Morale=6)
    assert (beast.wounds, rider.wounds) == (0, left)


def test_the_betrayed_lose_their_lances_for_the_turn():
    lancers = soldier("10 Riders", Morale=11, melee="1/3 Str(0), lance", rules=["cavalry"])
    for resists, wounded in ((1, True), (6, False)):
        riders = replace(lancers, options=("+1 magic",))
        battle, _, _, foe = fighting("Betrayal", dummy("10 Ours", Armour=2), riders)
        foe.moved, foe.charge_role = True, CHARGING
        cast(battle, "Betrayal", foe, Morale=1, Magic_save=resists)
        assert bool(melee(battle, save=2)[1]) == wounded
