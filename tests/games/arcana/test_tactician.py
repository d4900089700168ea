"""The tactician's conduct in Arcana, a scene at a time."""

from dataclasses import replace

import pytest

from tests.battles.stage import EAST, SOUTH, Puppet, evaluator_of, events, load_dice
from tests.games.arcana.scenes import next_turn, play_turn, scene
from warwright.combat.state import Side
from warwright.games.arcana.battle.magic.phase import magic_phase
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.morale import take_test
from warwright.games.arcana.battle.phases.movement import ArcanaMove, take_initiative
from warwright.library.library import Library


def led(a, b, **keys):
    battle, *units = scene(a, b, players=("tactician", Puppet()), **keys)
    battle.players[Side.B].aims = lambda _: False
    return battle, *units


def joined(troops, character):
    host, leader = Library("arcana").units([troops, character])
    return replace(host, joined=(leader,))


def test_a_wizard_with_a_target_saves_his_power_for_one_turn_at_most():
    battle, adept, _ = led([("Forge Adept", 30, 10)], [("12 Banneret Lancers", 30, 20)])
    cast = []
    for _ in range(4):
        magic_phase(battle)
        cast.append(len(events(battle, "cast")))
        next_turn(battle)
    assert cast[1] >= 1
    assert cast[3] > cast[1]
    assert adept.members[0].power <= 2


@pytest.mark.parametrize(("y", "inches"), [(10, 6), (30, 11)])
def test_a_broken_unit_runs_far_from_an_enemy_but_not_off_the_table(y, inches):
    ours, theirs = [("5 Fenland Bows", 30, y)], [("6 Banneret Lancers", 30, y + 8)]
    battle, bows, _ = led(ours, theirs)
    bows.fleeing = True
    load_dice(battle, flight=6)
    fleeing_phase(battle)
    assert bows.shape.y == pytest.approx(y - inches, abs=0.1)


@pytest.mark.parametrize(("turn", "flees"), [(3, False), (8, True)])
def test_fearless_troops_give_way_only_when_no_turn_is_left_to_run_in(turn, flees):
    battle, unit, _ = led([("20 Urn Sentinels", 30, 24)], [("Margrave", 30, 40)], turn=turn)
    load_dice(battle, Morale=4)
    take_test(battle, unit, 6)
    assert (unit.fleeing, unit.models) == (flees, 20 if flees else 18)


def test_infantry_run_down_a_lone_wizard_behind_their_flank():
    battle, _, mage = led([("20 Antler Warriors, 5 wide", 30, 24)], [("Mirror Mage", 42, 18)])
    battle.players[Side.B].spend = lambda _: None
    for _ in range(3):
        play_turn(battle)
    assert events(battle, "charge")[0]["target"] == mage.id


def test_a_block_breaks_ranks_rather_than_wheel_for_two_turns():
    battle, swords, _ = led([("20 March Swords, 7 wide", 20, 24)], [("10 Cinder Thralls", 50, 24)])
    ArcanaMove(battle, swords).play()
    assert not swords.files
    assert swords.shape.x > 24


def test_skirmishers_form_ranks_to_meet_a_block():
    ours, theirs = [("20 March Spears", 30, 16, None, 0)], [("20 March Swords", 30, 28)]
    battle, spears, _ = led(ours, theirs)
    ArcanaMove(battle, spears).play()
    assert spears.files >= 5


@pytest.mark.parametrize("has_wizard", [True, False])
def test_a_hero_leaves_his_unit_only_to_strike_down_a_wizard(has_wizard):
    trolls = joined("6 Moss Trolls", "Rime Witch") if has_wizard else "6 Moss Trolls"
    ours = [(joined("10 Fenland Bows", "Margrave"), 30, 16)]
    battle, bows, foe = led(ours, [(trolls, 30, 23.5, SOUTH, 6)])
    ArcanaMove(battle, bows).play()
    assert [unit.name for unit in foe.foes] == ["Margrave"] * has_wizard


def test_a_monster_prefers_the_unit_in_which_a_wizard_stands():
    theirs = [("20 March Swords", 24, 20), (joined("20 March Swords", "Mirror Mage"), 42, 22)]
    battle, wyrm, _, escort = led([("Young Wyrm", 32, 12)], theirs)
    ArcanaMove(battle, wyrm).play()
    assert list(wyrm.foes) == [escort]


def test_flyers_come_on_high_up_where_they_cannot_be_charged():
    theirs = [("6 Banneret Lancers", 30, 30), ("Wall Scorpion", 30, 44)]
    battle, kites, *_ = led([("8 Carrion Kites", 30, 8)], theirs)
    ArcanaMove(battle, kites).play()
    assert kites.high


@pytest.mark.parametrize(("y", "throws"), [(23, False), (17, True)])
def test_javelins_are_kept_until_the_range_is_short(y, throws):
    battle, *_ = led([("4 Briar Runners", 30, 10)], [("10 Antler Warriors", 30, y)])
    missile_phase(battle)
    assert bool(events(battle, "shoot")) == throws


def test_a_second_volley_is_not_wasted_on_what_the_first_will_kill():
    ours = [("20 Fenland Bows", 24, 10), ("20 Fenland Bows", 40, 10)]
    theirs = [("Rime Witch", 32, 20), ("20 Antler Warriors", 50, 26)]
    battle, *_, witch, warriors = led(ours, theirs)
    missile_phase(battle)
    assert [event["target"] for event in events(battle, "shoot")] == [witch.id, warriors.id]


@pytest.mark.parametrize(("y", "first"), [(20, Side.A), (40, Side.B)])
def test_it_moves_first_to_take_a_flank_and_otherwise_second(y, first):
    battle, *_ = led([("6 Banneret Lancers", 30, 10)], [("20 March Spears", 30, y, EAST)])
    load_dice(battle, **{"initiative, A": 6, "initiative, B": 1})
    take_initiative(battle)
    assert battle.first is first


def test_the_score_follows_shares_and_not_points():
    ours, theirs = [("10 March Swords", 30, 10)], [("40 March Swords", 30, 40)]
    battle, few, many = led(ours, theirs)
    evaluator = evaluator_of(battle)
    assert evaluator.score(Side.A) == pytest.approx(0)
    battle.wound(few.members[0], 1, None)
    battle.wound(many.members[0], 2, None)
    assert evaluator.score(Side.A) == -evaluator.score(Side.B) < 0
