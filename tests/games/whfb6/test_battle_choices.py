"""Small choices that Warhammer leaves to a player, each answered against the usual pick."""

from tests.battles.regiments import A, answer, charge, logged, meet, melee_phase, order
from tests.battles.stage import EAST, evaluator_of, load_dice
from tests.games.whfb6.helpers import beast, dummy
from tests.games.whfb6.scenes import FAR, scene, takes_a_turn
from warwright.tabletop.engine.answers import describe
from warwright.tabletop.engine.orders import Charge, Reform


def test_the_player_picks_the_order_of_rallies():
    own = [(dummy("10 First"), 20, 10), (dummy("10 Second"), 40, 10)]
    battle, first, second, _ = scene(own, [FAR])
    first.fleeing = second.fleeing = True
    answer(battle, A, "next forced", second)
    takes_a_turn(battle, Leadership=1)
    assert [event["unit"] for event in logged(battle, "rally")] == [second.id, first.id]


def test_the_player_picks_which_pursuer_captures_a_standard():
    own = [(dummy("20 Front"), 20, 14), (dummy("10 Left"), 10, 24, EAST)]
    battle, front, left, foe = scene(own, [(dummy("10 B, standard"), 20, 24)])
    meet(battle, front, foe)
    meet(battle, left, foe, "flank")
    answer(battle, A, "captor", left)
    load_dice(battle, Leadership=6, flight=3, pursuit=1)
    melee_phase(battle)
    assert (front.trophies, left.trophies) == (0, 1)


def test_a_unit_may_reform_to_any_width_though_the_computer_tries_only_a_few():
    battle, unit, _ = scene([(dummy("9 A"), 20, 10)], [FAR])
    order(battle, unit, Reform(7, (20, 40)))
    takes_a_turn(battle)
    assert unit.files == 7
    asked = battle.players[A].asked[0]
    assert list(asked.formations) == [1, 2, 3, 4, 6, 7, 8, 9]
    assert evaluator_of(battle).consider(asked, None).formations == [4, 6, 8]


def test_the_player_picks_the_order_of_charge_moves():
    own = [(dummy("10 First"), 20, 20), (dummy("10 Second"), 50, 20)]
    foes = [(dummy("10 Left"), 20, 25), (dummy("10 Right"), 50, 25)]
    battle, first, second, left, right = scene(own, foes)
    order(battle, first, Charge(left))
    answer(battle, A, "next charger", second)
    charge(battle, second, right)
    assert [event["unit"] for event in logged(battle, "charge")] == [second.id, first.id]
    shown = describe(battle.players[A].asked[0])
    assert shown["prompt"] == "Which enemy does First (A) charge, if any?"
    assert "allowance" not in shown


def test_a_flyer_flies_before_any_computer_player_has_asked_for_its_speed():
    _, bats, _ = scene([(beast("5 Bats", habitat="air"), 20, 10)], [FAR])
    assert bats.flying
