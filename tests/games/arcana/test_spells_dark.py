"""The Dark lore on the table."""

import pytest

from tests.battles.stage import NORTH, SOUTH, load_dice, stand
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    blessed,
    cast,
    facing,
    fighting,
    harm,
    lost,
    melee,
    next_turn,
    offered,
    saves_up_to,
    thrown,
    touching,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.phases.morale import morale_needed, morale_phase
from warwright.tabletop.geometry.measure import gap


@proves("life-leach", "leeching")
def test_life_leach_hits_each_model_in_contact_and_each_wound_is_a_regeneration_roll():
    battle, home, foe = touching("Life Leach", dummy("5 Foes", Armour=5, Magic=1))
    battle.wound(home.members[0], 2, None)
    cast(battle, "Life Leach", foe, save=[1, 2, 2], regeneration=[3, 4])
    assert (lost(foe), home.wounds) == (2, 2)


def test_life_leach_hits_four_at_most():
    battle, home, foe = facing(
        "Life Leach", dummy("8 Foes"), y=12, files=8, mage=wizard("Life Leach", base=9)
    )
    battle.engage(home, "front", foe, "front")
    cast(battle, "Life Leach", foe)
    assert lost(foe) == 4


@proves("touch-of-agony")
def test_touch_of_agony_hits_once_for_each_point_and_a_wound_stops_the_model_for_the_turn():
    for saves, wounds in (([1, 2, 2], 2), ([1, 1, 1], 0)):
        battle, _, foe = touching("Touch of Agony", hero(Wounds=4, Magic=1))
        cast(battle, "Touch of Agony", foe, power=3, save=saves)
        assert (lost(foe), melee(battle)[0]) == (wounds, 0 if wounds else 1)
        next_turn(battle)
        assert melee(battle)[0] == 1


def test_a_leader_in_agony_lends_no_morale():
    leader = hero(Wounds=3, Morale=10, rules=["leadership 3"])
    battle, _, foe = touching("Touch of Agony", dummy("4 Foes", leader))
    assert morale_needed(battle, foe) == 10
    cast(battle, "Touch of Agony", foe.members[1])
    assert morale_needed(battle, foe) == 7


@proves("dark-fire")
def test_dark_fire_does_d3_plus_1_hits_for_each_point_and_is_not_halved():
    assert [harm("Dark Fire", power=power, hits=2, files=0) for power in (1, 3)] == [3, 9]
    assert saves_up_to("Dark Fire", Armour="3 fixed") == 2
    assert saves_up_to("Dark Fire", Armour=3, rules=["shield"]) == 3
    assert harm("Dark Fire", dummy("20 Foes", rules=["fire immune"])) == 0


@proves("death-spasm")
def test_death_spasm_gives_each_of_the_slain_a_plain_attack_at_skill_2_and_strength_1():
    ours, theirs = dummy("10 Ours, +2 to hit, +2 strength"), soldier("10 Theirs", Armour=3)
    dice = {"hit": [1] * 5 + [2, 2, 2, 3, 3], "save": [3, 3, 2]}
    assert blessed("Death Spasm", ours, theirs, **dice) == [5, 2]


@proves("blood-lust")
def test_blood_lust_adds_strength_and_one_more_attack_for_each_wound():
    theirs = dummy("10 Theirs", Wounds=3, Armour=2)
    assert [blessed("Blood Lust", None, theirs, save=face)[1] for face in (1, 2)] == [0, 10]


def with_thralls(spell, thralls, x=36):
    a = [(wizard(spell), 30, 10), (thralls, x, 10, NORTH, 5)]
    return scene(a, [(dummy("20 Foes", Armour="3 fixed"), 30, 29)])


@proves("sacrificial-flame", "sacrifice-ranges")
def test_sacrificial_flame_kills_up_to_three_friends_for_d3_hits_each():
    battle, _, thralls, foe = with_thralls("Sacrificial Flame", dummy("10 Thralls", Wounds=2))
    assert sorted(each.detail.models for each in offered(battle, "Sacrificial Flame")) == [1, 2, 3]
    battle.wound(thralls.members[0], 1, None)
    cast(battle, "Sacrificial Flame", foe, only=lambda c: c.detail.models == 3, hits=2, save=2)
    assert (thralls.wounds, lost(foe), battle.magic.in_play) == (7 * 2, 6, [])
    far, *_ = with_thralls("Sacrificial Flame", dummy("10 Thralls"), x=45.1)
    assert not offered(far, "Sacrificial Flame")


@proves("life-harvester")
@pytest.mark.parametrize(("answers", "after"), [({}, (3, 7)), ({"harvest": 0}, (1, 9))])
def test_life_harvester_heals_the_wizard_or_raises_its_unit(answers, after):
    a = [(dummy("9 Ours", wizard("Life Harvester")), 30, 10)]
    battle, ours, foe = scene(a, [(dummy("20 Foes", Armour=5), 30, 25, SOUTH, 0)])
    troops, mage = ours.members
    battle.wound(troops, 6, None)
    battle.wound(mage, 2, None)
    battle.remove_casualties()
    battle.players[Side.A].answers = answers
    cast(battle, "Life Harvester", foe, hits=2, save=1)
    assert (lost(foe), (mage.wounds, troops.wounds), ours.lost) == (6, after, 2)


@proves("spear-of-darkness")
def test_spear_of_darkness_does_3d3_eldritch_hits_of_d3_wounds():
    ogres = dummy("20 Foes", Wounds=2, Armour=5)
    dice = {"hits": 2, "damage": 3, "save": 1}
    assert [harm("Spear of Darkness", ogres, files=n, **dice) for n in (5, 0)] == [12, 6]


@proves("soul-blade")
def test_soul_blade_adds_an_eldritch_attack_whose_wounds_the_unit_suffers_too():
    theirs = dummy("10 Theirs", Wounds=3, Armour=5)
    battle, _, friend, foe = fighting("Soul Blade", soldier("10 Ours", Wounds=2), theirs)
    before = morale_needed(battle, foe)
    cast(battle, "Soul Blade", friend)
    assert morale_needed(battle, foe) == before - 1
    assert melee(battle, hit=3, save=1, damage=3) == [0, 15, 15]


@proves("soul-eater", "soul-feeding")
def test_soul_eater_gives_a_regeneration_roll_for_each_wound_inflicted():
    battle, _, friend, _ = fighting("Soul Eater", soldier("10 Ours"), soldier("10 Theirs"))
    cast(battle, "Soul Eater", friend)
    assert melee(battle) == [0, 5, 5]
    load_dice(battle, regeneration=[1, 2, 3, 4, 5], Morale=1)
    morale_phase(battle)
    assert (friend.wounds, thrown(battle, "regeneration")) == (8, 5)


@proves("summon-ravenous-horror")
def test_a_ravenous_horror_has_a_wound_and_an_attack_for_each_victim():
    name = "Summon Ravenous Horror"
    battle, home, thralls, foe = with_thralls(name, dummy("20 Thralls"))
    assert max(each.detail.models for each in offered(battle, name)) == 10
    cast(battle, name, only=lambda each: each.detail.models == 7)
    horror = battle.own(Side.A)[2]
    assert (thralls.models, horror.models, horror.wounds, horror.base_units) == (13, 1, 7, 9)
    assert gap(home.shape, horror.shape) <= 6
    assert (battle.speed(horror), horror.has("must charge")) == (12, True)
    battle.wound(horror.members[0], 2, None)
    stand(battle, horror, 30, 25.5)
    battle.engage(horror, "front", foe, "front")
    # Its hits are eldritch, so the fixed armour is no help.
    assert melee(battle, hit=3, save=1)[2] == 5
