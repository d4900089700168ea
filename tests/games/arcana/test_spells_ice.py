"""The Ice lore on the table."""

import pytest

from tests.battles.stage import NORTH, load_dice, stand
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import scene
from tests.games.arcana.wizards import (
    BOW,
    SPELLS,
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
    shooting,
    spend,
    summoned,
    touching,
    wizard,
)
from tests.support import proves
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.games.arcana.battle.phases.morale import take_test
from warwright.games.arcana.battle.phases.movement import ArcanaMove
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.engine.orders import Advance


def marched(battle, unit, inches=20):
    """How far a unit gets straight ahead."""
    y = unit.shape.y
    ahead = unit.shape.x, y + inches * battle.forwards(unit.side)
    battle.players[unit.side].orders[unit] = [Advance(ahead)]
    ArcanaMove(battle, unit).play()
    return round(abs(unit.shape.y - y), 2)


@proves("freeze-water", "frozen-piece")
@pytest.mark.parametrize(("depth", "wounds"), [("deep", 4), ("shallow", 0)])
def test_frozen_water_is_open_ground_and_deep_water_hurts_those_in_it(depth, wounds):
    lake = {"kind": f"{depth} water", "x": 30, "y": 24, "diameter": 20}
    swimmers = dummy("10 Foes", Armour=5)
    battle, _, foe = facing("Freeze Water", swimmers, y=26, files=0, terrain=[lake])
    cast(battle, "Freeze Water", hits=2, save=1)
    assert lost(foe) == wounds
    next_turn(battle)
    assert marched(battle, foe) == 5
    assert not offered(battle, "Freeze Water")


@proves("numbing-cold")
def test_numbing_cold_takes_a_point_of_skill_and_makes_a_model_slow():
    def fought(face, save=3):
        mage = wizard("Numbing Cold", melee="1/3 Str(0)")
        battle, _, foe = touching("Numbing Cold", hero(Wounds=3, Magic=2), mage)
        cast(battle, "Numbing Cold", foe, Magic_save=save)
        return melee(battle, hit=face)

    assert [fought(face) for face in (2, 3, 4, 5)] == [[1, 1], [0, 1], [0, 1], [0, 0]]
    assert [fought(face, save=2) for face in (3, 4)] == [[1, 1], [0, 0]]
    assert not offered(facing("Numbing Cold", hero(), y=12)[0], "Numbing Cold")


@proves("frost-shards")
def test_frost_shards():
    assert [harm("Frost Shards", hits=3, y=16, files=files) for files in (5, 0)] == [6, 3]
    assert saves_up_to("Frost Shards", Armour=5, Magic=2) == 2
    assert harm("Frost Shards", dummy("20 Foes", rules=["water immune"])) == 0
    assert not offered(facing("Frost Shards", dummy("20 Foes"), y=19)[0], "Frost Shards")


@proves("summon-winter-wolf")
def test_a_wolf_for_each_point_of_power_and_more_join_them():
    battle, _, wolves = summoned("Summon Winter Wolf", 3)
    assert (wolves.name, wolves.models, battle.speed(wolves)) == ("Winter Wolf", 3, 12)
    cast(battle, "Summon Winter Wolf", wolves, power=2)
    assert wolves.models == 5


def their_spell(battle, name, on, **dice):
    def wanted(each):
        return isinstance(each, Use) and each.ability.name == name and each.target is on

    spend(battle, Side.B, SPELLS[name].cost, wanted, **dice)


@proves("insulate")
def test_insulate_lifts_and_stops_ice_spells_and_adds_a_point_of_magic():
    a = [(soldier("19 Ours", wizard("Insulate")), 30, 10)]
    battle, ours, _ = scene(a, [(wizard("Deep Freeze"), 30, 18)])
    cast(battle, "Insulate", ours)
    their_spell(battle, "Ice Bolt", ours, save=6)
    their_spell(battle, "Deep Freeze", ours, Magic_save=6)
    assert (lost(ours), battle.speed(ours)) == (0, 5)
    battle, ours, _ = scene(a, [(wizard("Smite"), 30, 18)])
    cast(battle, "Insulate", ours)
    their_spell(battle, "Smite", ours, hits=1, save=[1, 1, 2, 2])
    assert lost(ours) == 2


def test_insulate_ends_the_harm_of_a_frost_bite_that_is_in_play():
    a = [(wizard("Insulate"), 20, 10), (soldier("20 Ours"), 30, 10)]
    battle, _, ours, _ = scene(a, [(wizard("Frost Bite"), 30, 18)])
    their_spell(battle, "Frost Bite", ours)
    cast(battle, "Insulate", ours, hits=1)
    magic_phase(battle)
    assert lost(ours) == 2


@proves("frost-blades", "frost-blades-wounds")
def test_frost_blades_make_one_attack_magical_with_d3_more_wounds():
    ours = soldier("10 Ours", melee=["1/3 Str(1)", "1/3 Str(1)"])
    theirs = dummy("10 Theirs", Wounds=3, Armour="3 fixed")
    assert blessed("Frost Blades", ours, theirs, save=3, damage=2) == [0, 15]


@proves("fields-of-ice")
def test_fields_of_ice_are_difficult_except_for_the_ice_wizards_unit():
    a = [(dummy("9 Ours", wizard("Fields of Ice")), 30, 12)]
    b = [(dummy("10 Ranks", Move=8), 30, 24), (hero("Lone", Move=8), 36, 24), (hero(), 60, 24)]
    battle, ours, ranks, lone, far = scene(a, b)
    cast(battle, "Fields of Ice")
    (ice,) = battle.pieces
    assert ice.shape.radius == 12
    next_turn(battle)
    assert [marched(battle, unit) for unit in (ranks, lone, far, ours)] == [2, 4, 5, 5]


@proves("avalanche")
def test_avalanche_hits_and_breaks_ranks_unless_the_unit_saves():
    for face, after in ((3, (6, 0)), (2, (0, 5))):
        battle, _, foe = facing("Avalanche", dummy("20 Foes", Magic=2))
        cast(battle, "Avalanche", foe, hits=3, Magic_save=face)
        assert (lost(foe), foe.files) == after
    assert harm("Avalanche", hits=3, files=0) == 3
    assert saves_up_to("Avalanche", Armour=3, rules=["shield"]) == 2


@proves("ice-bolt", "ice-bolt-steps")
def test_ice_bolt_has_d3_more_hits_for_each_full_three_inches():
    # The unit's front is 2.5" nearer than these.
    assert [harm("Ice Bolt", hits=2, y=y) for y in (15.4, 15.6, 30)] == [2, 4, 12]
    assert harm("Ice Bolt", hero(Wounds=9), hits=2, y=15) == 4
    assert saves_up_to("Ice Bolt", Armour=3) == 2


@proves("frost-bite")
def test_frost_bite_numbs_a_whole_unit_and_hurts_it_in_each_later_magic_phase():
    theirs = soldier("10 Theirs", Wounds=3)
    battle, _, _, foe = fighting("Frost Bite", soldier("10 Ours"), theirs)
    cast(battle, "Frost Bite", foe)
    assert lost(foe) == 0
    assert melee(battle, hit=3) == [0, 0, 5]
    assert melee(battle, hit=4) == [0, 0, 5]
    next_turn(battle, hits=2)
    magic_phase(battle)
    assert lost(foe) == 10 + 4


@proves("blizzard")
@pytest.mark.parametrize(
    ("gust", "hits", "move"), [(1, 1, 6), (2, 1, 6), (3, 4, 4), (5, 4, 4), (6, 6, 0)]
)
def test_a_blizzard_hurts_and_slows_by_its_die(gust, hits, move):
    battle, _, foe = facing("Blizzard", dummy("20 Foes", Move=8, Armour=5))
    cast(battle, "Blizzard", Blizzard=gust, hits=2, save=1)
    assert (lost(foe), battle.speed(foe)) == (2 * hits, move)


def test_a_blizzard_blocks_sight_and_allows_a_unit_save_that_can_be_overpowered():
    for power, wounds in ((3, 0), (4, 6)):
        battle, home, foe = facing("Blizzard", dummy("20 Foes", Magic=2))
        cast(battle, "Blizzard", power=power, Blizzard=6, hits=1, Magic_save=2)
        assert lost(foe) == wounds
    (storm,) = battle.pieces
    assert storm.shape.radius == 2.5
    stand(battle, foe, 30, 40)
    assert not battle.can_see(home, foe, all_round=True)
    battle.magic.end(battle.magic.in_play[0])
    assert battle.can_see(home, foe, all_round=True)


@proves("blizzard-drift")
def test_a_blizzard_drifts_2d6_each_turn_onto_friends_too_and_off_the_table():
    a = [(wizard("Blizzard"), 30, 10), (dummy("10 Ours"), 38, 16, NORTH, 0)]
    battle, _, ours, foe = scene(a, [(dummy("20 Foes"), 30, 18)])
    cast(battle, "Blizzard", Blizzard=1, hits=1)
    (storm,) = battle.pieces
    x, y = storm.shape.x, storm.shape.y
    next_turn(battle, inches=4, Blizzard=3, hits=2, **{"o'clock": 3})
    assert (storm.shape.x, storm.shape.y) == pytest.approx((x + 8, y))
    assert (lost(ours), battle.speed(ours), lost(foe), battle.speed(foe)) == (4, 2.5, 1, 5)
    for _ in range(2):
        next_turn(battle, inches=6, **{"o'clock": 6})
    assert (battle.pieces, battle.magic.in_play) == ([], [])


@proves("deep-freeze", "wrong-duration")
def test_deep_freeze_stops_everything_for_this_turn_and_d3_more():
    theirs = dummy("9 Foes", wizard("Smite"), missile=BOW)
    battle, _, foe = facing("Deep Freeze", theirs)
    cast(battle, "Deep Freeze", foe, turns=2)
    power = foe.members[1].power
    for _ in range(2):
        next_turn(battle)
        magic_phase(battle)
        assert (marched(battle, foe), shooting(battle), foe.members[1].power) == (0, [0, 0], power)
    next_turn(battle)
    assert battle.speed(foe) == 5


def test_the_frozen_are_slow_do_not_strike_and_cannot_flee():
    theirs = soldier("10 Theirs", rules=["evasion 2"])
    battle, _, _, foe = fighting("Deep Freeze", soldier("10 Ours"), theirs)
    cast(battle, "Deep Freeze", foe)
    assert melee(battle, hit=[4, 4, 5, 5, 5]) == [0, 0, 2]
    battle.players[Side.B].answers = {"stand or flee": "flee"}
    load_dice(battle, Morale=5)
    take_test(battle, foe, 7)
    assert (foe.fleeing, lost(foe)) == (False, 2 + 3)
