"""Stated prices at any size and with any option, and what a card shows of typed stats."""

import pytest

import warwright as ww
from tests.battles.regiments import listed_army
from tests.games.t9a.helpers import PART, STATS
from tests.support import made, proves


def design(line, **keys):
    return made("t9a", line, stats=STATS | PART, **keys)


def price(unit):
    return ww.cost(unit, game="t9a").units[0]


@pytest.mark.parametrize(("models", "points"), [(1, 8), (10, 80), (20, 160), (21, 169)])
def test_a_unit_below_its_smallest_size_is_priced_pro_rata(models, points):
    assert price(f"{models} State Infantry").total == points


@pytest.mark.parametrize(
    ("keys", "models", "points"),
    [({}, 2, 16), ({"min_models": 10}, 10, 70), ({"min_models": 10}, 5, 35)],
)
def test_a_design_is_never_cheapened_to_nothing(keys, models, points):
    unit = design(f"{models} Levy", models=20, points=160, extra_model=9, **keys)
    assert price(unit).total == points


def test_command_on_a_players_design_costs_its_usual_price():
    assert price(design("Levy, full command", models=10, points=100)).total == 120
    own = design("Levy, full command", models=10, points=100, options={"standard": 25})
    assert price(own).total == 135


def test_whatever_has_no_price_is_named_though_the_design_has_it_once_already():
    unit = design("Levy, +1 attack, shield, halberd", points=9, rules=["+1 attack", "Shield"])
    assert price(unit).unpriced == ("+1 attack", "Halberd")


def test_a_card_shows_the_typed_arm_apart_from_that_with_armour():
    assert "As typed" not in dict(ww.show(design("Levy")).lines)
    lines = dict(ww.show(design("Levy", equipment=["Heavy Armour", "Shield"])).lines)
    assert lines["As typed"].startswith("Arm 0.")


@proves("wiped-out")
def test_an_army_of_one_model_is_worth_its_points_and_loses_when_it_is_wiped_out():
    result = ww.battle(listed_army("Barrow Host", "1 State Infantry"), "Barrow Host", seed=1)
    (score,) = (event for event in result.replay.events if event["kind"] == "score")
    assert (score["points"][1], result.outcome.b) == (8, 1)


def test_a_unit_that_costs_less_than_nothing_gives_no_negative_points():
    rebate = [{"name": "Rebate", "points": -50}]
    army = listed_army("Barrow Host", design("Levy, Rebate", points=10, upgrades=rebate))
    result = ww.battle(army, "Barrow Host", seed=1, players=("charger", "charger"))
    (score,) = (event for event in result.replay.events if event["kind"] == "score")
    assert score["points"][1] == 0
