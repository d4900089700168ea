"""The morale and fleeing phases on the table: tests, regeneration, flight, pursuit and rallies."""

import pytest

from tests.battles.stage import EAST, WEST, Puppet, dice, events, load_dice
from tests.games.arcana.helpers import SURE, dummy, hero, killer, soldier
from tests.games.arcana.scenes import applied, meet, next_turn, order, piece, scene
from tests.support import proves
from warwright.games.arcana.battle.phases.fleeing import fleeing_phase
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.morale import morale_needed, morale_phase
from warwright.tabletop.engine.orders import Reform

FRONT, FLANK, REAR = (30, 8), (18, 20, EAST), (30, 32, 270)
FAR = (dummy("5 Far"), 66, 4)


def beset(b, *attackers, **setting):
    """Each attacker has charged B, which stands at (30, 20) and faces south."""
    battle, *units, target = scene(attackers, [(b, 30, 20)], **setting)
    for unit in units:
        meet(battle, unit, target)
    return battle, *units, target


def needs(battle, unit, kind="test", **faces):
    """What a unit needs on each test that it takes in a melee phase and a morale phase."""
    load_dice(battle, **{"Morale": 1} | faces)
    melee_phase(battle)
    morale_phase(battle)
    return [event.get("needs") for event in events(battle, kind) if event["unit"] == unit.id]


def broken(battle, unit):
    """It failed a test last turn."""
    unit.fleeing, unit.broke_in = True, battle.turn - 1
    battle.scatter(unit)


@proves("morale-triggers", "morale-test")
@pytest.mark.parametrize(("wounds", "tests"), [(4, []), (5, [7 + 2 - 2])])
def test_a_unit_tests_on_losing_a_quarter(wounds, tests):
    battle, _, b = beset(dummy("20 B"), (killer(wounds), *FRONT))
    assert needs(battle, b) == tests


@proves("a11", "numbers")
def test_the_goblin_column_of_the_text_has_5_for_its_numbers_and_10_with_another_file():
    goblins = dummy("60 Goblins, 4 wide", Morale=6)
    battle, _, column = scene([FAR], [(goblins, 30, 20)])
    assert morale_needed(battle, column) == 6 + 5
    order(battle, column, Reform(5, (30, 0)))
    assert morale_needed(battle, column) == 6 + 10
    battle, ahead, beside, _ = beset(goblins, (dummy(), *FRONT), (dummy(), *FLANK))
    assert (morale_needed(battle, ahead), morale_needed(battle, beside)) == (7 - 5, 7)


@proves("a10")
@pytest.mark.parametrize(("place", "tests"), [(FRONT, []), (FLANK, [7 + 3 - 10]), (REAR, [0])])
def test_one_wound_forces_a_test_from_the_flank_and_not_from_thrice_the_wounds(place, tests):
    horde = dummy("59 A, 10 wide", hero(f"Hero, {SURE}"))
    battle, _, b = beset(dummy("20 B"), (horde, *place))
    assert needs(battle, b) == [max(2, number) for number in tests]


@proves("a1")
@pytest.mark.parametrize(("leadership", "number"), [(0, 7), (2, 9), (5, 10)])
def test_a_character_raises_morale_by_its_leadership_up_to_its_own(leadership, number):
    lord = hero(f"Lord, leadership {leadership}", Morale=10, melee=[])
    battle, _, b = beset(dummy("3 B", lord), (killer(1), *FRONT))
    assert needs(battle, b) == [number]
    assert ("Leadership and Warding" in applied(battle)) == (leadership > 0)


@proves("a5")
def test_a_slain_characters_wounds_count_but_its_death_forces_no_test():
    for troops, tests in ((20, []), (12, [7 + 2 - 2])):
        led = dummy(f"{troops} B", hero(melee=[], Wounds=4))
        battle, _, b = beset(led, (killer(4, role="character"), *FRONT))
        assert (needs(battle, b), b.models) == (tests, troops)


@proves("a31")
@pytest.mark.parametrize(
    ("line", "number"), [("4 B", 7 - 2), ("4 B, fearsome", 7), ("4 B, fearless", 7)]
)
def test_only_the_highest_fearsome_counts(line, number):
    horrors = (killer(1, "A, fearsome 1"), *FRONT), (dummy("A, fearsome 2"), *REAR)
    battle, *_, b = beset(dummy(line), *horrors)
    assert needs(battle, b) == [number]


@pytest.mark.parametrize(("line", "number"), [("H", 7 - 1 - 3), ("H, fearless", 7 - 1)])
@pytest.mark.parametrize("wounds", [2, 3])
def test_a_fearless_character_shields_its_unit_for_the_turn_even_if_slain(line, number, wounds):
    villain = killer(2, "A, fearsome 3", role="character")
    battle, _, b = beset(dummy("4 B", hero(line, melee=[], Wounds=wounds)), (villain, *FRONT))
    assert needs(battle, b) == [number]


@pytest.mark.parametrize(
    ("answer", "left", "flees"), [("stand", 15 - 3, False), ("flee", 15, True)]
)
def test_the_fearless_choose_between_flight_and_a_wound_for_each_point(answer, left, flees):
    players = Puppet(), Puppet(answers={"stand or flee": answer})
    battle, _, b = beset(dummy("20 B, fearless"), (killer(5), *FRONT), players=players)
    assert needs(battle, b, Morale=5) == [7]
    assert (b.wounds, b.fleeing, bool(b.files)) == (left, flees, not flees)


@proves("a18")
@pytest.mark.parametrize("closed", [True, False])
def test_a_unit_with_no_way_out_stands_as_the_fearless_do(closed):
    walls = [piece("building", x, 20, 4, 12) for x in (25.4, 34.6)][: 1 + closed]
    ends = (dummy("5 A"), *FRONT), (dummy("4 A", killer(5)), *REAR)
    battle, *_, b = beset(dummy("20 B"), *ends, terrain=walls)
    assert needs(battle, b, Morale=4) == [7]
    assert (b.fleeing, b.wounds) == (not closed, 15 - closed)


@proves("a34")
def test_the_hydra_of_the_text_rolls_five_dice_and_not_nine():
    battle, _, hydra = beset(dummy("Hydra, regeneration", Wounds=10), (killer(9), *FRONT))
    needs(battle, hydra, regeneration=3)
    assert (dice(*events(battle, "heal"), "regeneration"), hydra.wounds) == ([3] * 5, 6)


@proves("regen-overkill")
@pytest.mark.parametrize(("faces", "left"), [([1, 4, 5, 6], 0), ([1, 3, 5, 6], 1), ([1] * 4, 3)])
def test_the_troll_of_the_text_needs_two_of_its_four_dice_to_rise(faces, left):
    battle, a, troll = beset(dummy("Troll, regeneration", Wounds=3), (killer(4), *FRONT))
    needs(battle, troll, regeneration=faces)
    assert dice(*events(battle, "heal"), "regeneration") == faces
    assert (troll.wounds, troll.present, troll in a.foes) == (left, left > 0, left > 0)


def chase(a, flight, pursuit, b="20 B", **setting):
    battle, unit, quarry = beset(dummy(b), (a, *FRONT), **setting)
    broken(battle, quarry)
    load_dice(battle, flight=flight, pursuit=pursuit)
    fleeing_phase(battle)
    return battle, unit, quarry


@proves("flee", "pursuit")
@pytest.mark.parametrize("move", [{}, {"Move": 1, "Fly": 5}])
@pytest.mark.parametrize(("pursuit", "caught"), [(2, False), (3, True), (6, True)])
def test_a_pursuer_who_goes_as_far_deals_a_wound_for_each_attack(move, pursuit, caught):
    hunters = soldier("3 A, skirmish", melee="2/1", **move)
    battle, a, b = chase(hunters, 3, pursuit)
    assert events(battle, "flee")[0]["text"].endswith('flees 8".')
    assert (20 - b.wounds, b in a.foes) == (6 * caught, caught)
    assert order(battle, a) is None


def test_only_the_attacks_that_reach_from_the_second_rank_count_twice_in_a_pursuit():
    _, _, b = chase(soldier("10 A", melee=["1/3 spear", "1/3"]), 1, 1)
    assert 20 - b.wounds == 10 + 5


def test_a_winner_may_hold_its_ground():
    players = Puppet(answers={"pursue or hold": "hold"}), Puppet()
    battle, a, b = chase(soldier("10 A"), 1, 6, players=players)
    assert (b.wounds, a.foes, bool(order(battle, a))) == (20, {}, True)


def test_a_pursuit_into_a_forest_breaks_ranks():
    _, a, _ = chase(soldier("10 A, forester"), 6, 1, terrain=[piece("forest", 30, 24, 12, 2)])
    assert a.files == 0


def test_a_unit_with_another_enemy_cannot_pursue():
    battle, runner, holder, b = beset(soldier("20 B"), (dummy("5 A"), *FRONT), (dummy(), *FLANK))
    broken(battle, runner)
    load_dice(battle, flight=1, pursuit=6)
    fleeing_phase(battle)
    assert (runner.wounds, list(b.foes), b.shape.y) == (5, [holder], 20)


def test_a_fast_swimmer_runs_its_die_in_full_on_land():
    battle, a, _ = scene([(dummy("A, swim", Swim=10), 30, 30)], [FAR])
    broken(battle, a)
    load_dice(battle, flight=4)
    fleeing_phase(battle)
    assert a.shape.y == pytest.approx(30 - 4 - 5)


@proves("flee-details")
@pytest.mark.parametrize(("answer", "y"), [("near", 6 - 2), ("far", None)])
def test_a_unit_out_of_melee_runs_for_its_own_edge_and_is_lost_there(answer, y):
    players = Puppet(answers={"how far to flee": answer}), Puppet()
    battle, a, _ = scene([(dummy(), 30, 6)], [FAR], players=players)
    broken(battle, a)
    load_dice(battle, flight=2)
    fleeing_phase(battle)
    assert (a.shape.y if a.present else None) == pytest.approx(y)
    assert battle.losses(a.side) == (y is None)


@proves("a23")
@pytest.mark.parametrize(("face", "breaks"), [(4, False), (5, True)])
def test_friends_who_are_fled_through_set_their_numbers_against_the_fugitives(face, breaks):
    battle, runners, cover, _ = scene(
        [(dummy("24 A, 12 wide"), 30, 24), (dummy("18 A, 9 wide"), 30, 20)], [FAR]
    )
    broken(battle, runners)
    load_dice(battle, flight=6, Morale=face)
    fleeing_phase(battle)
    # 18 in ranks are +3, and 24 who now skirmish are -2 and not -4.
    assert [event["needs"] for event in events(battle, "test")] == [7 + 3 - 2]
    assert (runners.shape.y, cover.fleeing) == (pytest.approx(13), breaks)


def test_a_run_swerves_past_friends_that_it_could_not_clear():
    column = dummy("12 A, 1 wide")
    battle, runner, *_ = scene([(dummy(), 30, 30), (column, 30, 22)], [FAR])
    broken(battle, runner)
    load_dice(battle, flight=3)
    fleeing_phase(battle)
    assert events(battle, "flee")[0]["text"].endswith('flees 8".')
    assert not events(battle, "test")


@proves("a35", "rally")
@pytest.mark.parametrize(("faces", "rallies"), [([2, 2], True), ([2, 3], False)])
def test_the_barbarians_of_the_text_rally_on_4(faces, rallies):
    barbarians = dummy("24 Barbarians", hero("Hero, leadership 3", Morale=10))
    ghouls = dummy("30 Ghouls, skirmish, fearsome 1")
    battle, unit, *_ = scene(
        [(barbarians, 30, 20)],
        [("Elder Dragon", 30, 28), (ghouls, 40, 20, WEST)],
    )
    broken(battle, unit)
    assert needs(battle, unit, "rally", Morale=faces) == [4]
    assert (unit.fleeing, unit.files) == (not rallies, 0)


@pytest.mark.parametrize(("y", "lost", "number"), [(27.1, 0, 7), (26.9, 0, 6), (27.1, 5, 5)])
def test_a_rally_suffers_for_enemies_within_six_inches_and_for_wounds(y, lost, number):
    battle, unit, _ = scene([(dummy("A", Wounds=9), 30, 20)], [(dummy(), 30, y)])
    broken(battle, unit)
    battle.wound(unit.members[0], lost, None)
    assert needs(battle, unit, "rally") == [number]


@proves("a36")
@pytest.mark.parametrize("unit", [dummy("Monster", Wounds=12), dummy("12 A")])
@pytest.mark.parametrize(("left", "rallies"), [(3, True), (2, False)])
def test_a_unit_needs_a_quarter_of_its_wounds_to_rally(unit, left, rallies):
    battle, host, _ = scene([(unit, 30, 20)], [FAR])
    battle.wound(host.members[0], 12 - left, None)
    battle.remove_casualties()
    next_turn(battle)
    broken(battle, host)
    needs(battle, host)
    assert host.fleeing != rallies


def test_a_unit_that_breaks_does_not_rally_or_strike_before_it_has_run():
    battle, a, b = beset(soldier("20 B"), (killer(5), *FRONT))
    assert needs(battle, b, "rally", Morale=6, hit=6) == []
    assert b.fleeing
    load_dice(battle, hit=1)
    melee_phase(battle)
    assert a.wounds == 9


@pytest.mark.parametrize(("troops", "flees"), [(20, False), (8, True)])
def test_the_tactician_flees_with_the_fearless_only_when_standing_would_end_them(troops, flees):
    players = Puppet(), "tactician"
    battle, _, b = beset(dummy(f"{troops} B, fearless"), (killer(5), *FRONT), players=players)
    needs(battle, b, Morale=5)
    assert (b.present, b.fleeing) == (True, flees)


def test_a_unit_with_friends_all_round_is_said_to_be_hemmed_in():
    battle, runner, *_ = scene([(dummy(), 30, 30), (dummy("300 A, 30 wide"), 30, 24.4)], [FAR])
    broken(battle, runner)
    load_dice(battle, flight=1, Morale=1)
    fleeing_phase(battle)
    assert events(battle, "flee")[0]["text"].endswith("is hemmed in.")
    assert runner.shape.y == pytest.approx(30, abs=0.5)


def test_a_unit_that_costs_nothing_is_recorded_as_having_broken():
    battle, _, b = beset(dummy("20 B"), (killer(5), *FRONT))
    b.members[0].cost = 0
    needs(battle, b, Morale=6)
    assert b.members[0].unit_stats.broke == 1
