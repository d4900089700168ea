"""Golems and Beastmen "may be added to an existing unit". The other summons name their own kind."""

import pytest

from tests.battles.stage import NORTH, SOUTH, Puppet, events
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import applied, meet, order, scene
from tests.games.arcana.wizards import cast, caster_of, facing, fighting, melee, offered, wizard
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.games.arcana.battle.phases.morale import morale_needed
from warwright.tabletop.engine.orders import Advance

GOLEM, BEASTMEN = "Summon Metal Golem", "Call Beastmen"


@pytest.mark.parametrize(
    ("spell", "joins"),
    [(GOLEM, True), (BEASTMEN, True), ("Summon Winter Wolf", False), ("Call Manticore", False)],
)
def test_which_creatures_may_join_other_troops(spell, joins):
    battle, _, friend, _ = fighting(spell, soldier("10 Ours"), dummy("10 Theirs"))
    assert (friend in [use.target for use in offered(battle, spell)]) == joins


@proves("mixed-units")
def test_golems_fight_from_the_front_rank_and_fall_after_the_troops():
    battle, _, friend, _ = fighting(GOLEM, soldier("10 Ours"), soldier("10 Theirs"))
    cast(battle, GOLEM, friend, power=2)
    # Two golems have two attacks each, and three places are left for the troops.
    assert melee(battle)[1:] == [5, 2 * 2 + 3]
    assert [member.wounds for member in friend.members] == [5, 4]
    assert "Summoned creatures among other troops" in applied(battle)


def test_beastmen_add_to_its_numbers_and_later_ones_join_them():
    battle, _, friend, _ = fighting(BEASTMEN, soldier("10 Ours"), dummy("10 Theirs"))
    needed = [morale_needed(battle, friend)]
    for power in (1, 2):
        cast(battle, BEASTMEN, friend, power=power)
        needed.append(morale_needed(battle, friend))
    # 10, 13 and 19 base units give 1, 2 and 3, and the enemy's ten take 1.
    assert needed == [7, 8, 9]
    assert [member.models for member in friend.members] == [10, 9]
    assert (friend.shape.half_depth, friend.points) == (2, 100)


def test_a_character_keeps_its_place_in_a_front_rank_full_of_beastmen():
    ours = dummy("9 Ours", hero(melee="3/3"))
    battle, _, friend, _ = fighting(BEASTMEN, ours, dummy("10 Theirs"))
    cast(battle, BEASTMEN, friend, power=2)
    assert melee(battle)[2] == 3 + 4


def test_beastmen_fill_the_places_at_the_rear_that_the_troops_cannot():
    a = [(wizard(BEASTMEN), 24, 20), (dummy("5 Ours"), 30, 20, SOUTH, 5)]
    battle, _, friend, foe = scene(a, [(dummy("10 Theirs"), 30, 30, SOUTH, 5)])
    cast(battle, BEASTMEN, friend, power=3)
    meet(battle, foe, friend)
    battle.wound(friend.members[0], 3, None)
    assert (friend.foes[foe], melee(battle)[2]) == ("rear", 5 - 2)


@pytest.mark.parametrize("host", ["10 Ours", "Wyrm"])
def test_a_golem_slows_its_unit_and_cannot_leave_it(host):
    ours = dummy(host, Move=10, role="monster" if host == "Wyrm" else "troop")
    a = [(wizard(GOLEM), 24, 10), (ours, 30, 10, NORTH)]
    battle, _, friend, _ = scene(a, [(dummy("10 Theirs"), 30, 40)])
    cast(battle, GOLEM, friend)
    start = friend.shape.y
    asked = order(battle, friend, Advance((friend.shape.x, 30)))
    assert (friend.shape.y - start, list(asked.leavers)) == (pytest.approx(4), [])
    assert not friend.is_ridden(friend.members[0])


def test_a_lone_wizard_in_a_melee_calls_beastmen_to_take_its_blows():
    battle, home, foe = facing(BEASTMEN, soldier("Brute", melee="2/3"))
    meet(battle, foe, home)
    assert [use.target for use in offered(battle, BEASTMEN)] == [home]
    cast(battle, BEASTMEN, home)
    melee(battle, hit=3)
    assert [(m.name, m.wounds) for m in home.members] == [("Beastman", 1), ("Mage", 3)]


def test_nothing_joins_a_unit_that_flies_high():
    battle, _, friend, _ = fighting(GOLEM, soldier("10 Ours", Fly=12), dummy("10 Theirs"))
    friend.high = True
    assert friend not in [use.target for use in offered(battle, GOLEM)]


def test_the_tactician_sends_beastmen_into_the_last_melee_of_the_battle():
    a = [(wizard(BEASTMEN), 24, 18), (dummy("10 Ours"), 30, 20, NORTH, 5)]
    b = [(dummy("10 Theirs"), 30, 22, SOUTH, 5)]
    battle, _, friend, foe = scene(a, b, players=("tactician", Puppet()), turn=8)
    battle.engage(friend, "front", foe, "front")
    caster_of(battle, Side.A).power = 0
    magic_phase(battle)
    assert [event["text"] for event in events(battle, "summon")] == [
        "Beastman, 3 strong, now stands with Ours (A)."
    ]
