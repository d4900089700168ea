"""A whole battle: deployment, the phases of a turn, and who wins by Attrition."""

from itertools import groupby

import pytest

from tests.battles.stage import (
    Puppet,
    army,
    dice,
    events,
    load_dice,
    new_battle,
    prepare,
    scenario,
)
from tests.games.arcana.helpers import dummy, hero, killer, soldier
from tests.games.arcana.scenes import meet, play_turn, scene
from tests.support import proves
from warwright.combat.state import Side
from warwright.tabletop.engine.decisions import Choice
from warwright.tabletop.engine.orders import Advance


@proves("turn")
def test_a_turn_has_six_phases_and_both_sides_finish_each_before_the_next():
    def side(y):
        return [
            (dummy("Runner"), 6, y),
            (dummy("Walker"), 16, y),
            (hero("Mage, spellcaster", lore="Beast"), 30, y),
            (dummy("Archer", missile="longbow"), 44, y),
        ]

    players = [Puppet(spends=lambda _: True) for _ in Side]
    battle, *units = scene(
        [*side(14), (killer(5), 62, 20)], [*side(34), (soldier("20 B"), 62, 26)], players=players
    )
    for player, (runner, walker, *_) in zip(players, (units, units[5:]), strict=True):
        runner.fleeing, runner.broke_in = True, battle.turn
        player.orders[walker] = [Advance((16, 24))]
    meet(battle, units[4], units[9])
    load_dice(battle, hit=6, flight=1, Morale=1)
    play_turn(battle)
    told = [event for event in battle.log.events if event["turn"] == 3]
    phases = ["fleeing", "movement", "magic", "missile", "melee", "morale"]
    assert [phase for phase, _ in groupby(event["phase"] for event in told)] == ["start", *phases]
    sides = {unit.id: unit.side for unit in units}
    for phase in phases:
        acting = {sides.get(event.get("unit")) for event in told if event["phase"] == phase}
        assert acting >= set(Side), phase


@proves("a14")
@pytest.mark.parametrize("lore", ["Metal", "Ice", "Illusion", "Beast", "Dark"])
def test_any_wizard_may_take_any_one_lore_to_battle(lore):
    battle, mage, _ = scene([(hero("Mage, spellcaster", lore=lore), 20, 20)], [(dummy(), 20, 26)])
    play_turn(battle)
    (asked,) = [
        each
        for each in battle.players[mage.side].asked
        if isinstance(each, Choice) and each.question.kind == "spend"
    ]
    assert {option.subject.ability.lore for option in asked.options} == {lore}


@proves("initiative", "initiative-die")
@pytest.mark.parametrize(("answer", "movers"), [("first", "BBAA"), ("second", "AABB")])
def test_the_higher_die_chooses_and_each_side_moves_all_its_units(answer, movers):
    players = Puppet(), Puppet(answers={"move first or second": answer})
    battle, *units = scene(*([(dummy(), x, y) for x in (10, 20)] for y in (5, 40)), players=players)
    for unit in units:
        battle.players[unit.side].orders[unit] = [Advance((unit.shape.x, 24))]
    load_dice(battle, **{"initiative, A": [4, 2], "initiative, B": [4, 3]})
    play_turn(battle)
    sides = {unit.id: unit.side.name for unit in units}
    assert "".join(sides[event["unit"]] for event in events(battle, "move")) == movers
    assert dice(*events(battle, "roll"), "initiative, A") == [4, 2]


@proves("table")
def test_units_are_placed_in_turn_in_their_zones_and_the_battle_lasts_eight_turns():
    units = army("arcana", [dummy("10 Small"), dummy("30 Large")])
    battle = new_battle(prepare(units, units)[0], scenario("arcana"), players=(Puppet(), Puppet()))
    load_dice(battle, **{"deployment, A": 1, "deployment, B": 6})
    verdict = battle.play()
    placed = [(unit.side.name, unit.name) for unit in battle.units]
    assert placed == [("B", "Large"), ("A", "Large"), ("B", "Small"), ("A", "Small")]
    for unit in battle.units:
        edge = 0 if unit.side is Side.A else 48
        assert max(abs(y - edge) for _, y in unit.shape.corners()) <= 12 + 1e-9
    assert (verdict.winner, verdict.turns) == (None, 8)


def after_losses(a, b, *, turn=2, faces=1, house=None, unit=None):
    """The verdict with so many of each army's 100 models dead, and what each test needed."""
    unit = unit or dummy("100 Troops, 20 wide")
    battle, *units = scene([(unit, 20, 10)], [(unit, 20, 38)], turn=turn, house=house)
    for host, wounds in zip(units, (a, b), strict=True):
        battle.wound(host.members[0], wounds, None)
    battle.remove_casualties()
    load_dice(battle, Morale=faces)
    return battle.verdict(), [event["needs"] for event in events(battle, "army")]


@proves("attrition")
@pytest.mark.parametrize(("lost", "tests"), [(29, []), (30, [7]), (39, [7]), (40, [6]), (70, [3])])
def test_an_army_tests_from_30_percent_and_each_further_tenth_is_one_harder(lost, tests):
    assert after_losses(lost, 0) == (None, tests)


@proves("break-point")
def test_a_house_file_moves_the_break_point():
    house = {"settings": {"break-point": 50}}
    assert [after_losses(lost, 0, house=house)[1] for lost in (49, 50, 60)] == [[], [7], [6]]


def test_the_test_is_on_the_best_morale_left_on_the_table():
    units = [(dummy(Morale=morale), x, 10) for morale, x in ((11, 10), (9, 20), (6, 30))]
    battle, best, *_ = scene(units, [(dummy(), 20, 38)])
    battle.wound(best.members[0], 1, None)
    battle.remove_casualties()
    battle.verdict()
    assert [event["needs"] for event in events(battle, "army")] == [9]


def test_a_wounded_model_is_no_loss():
    assert after_losses(9, 0, unit=dummy("Giant", Wounds=10)) == (None, [])


@pytest.mark.parametrize(
    ("a", "b", "turn", "faces", "winner", "how"),
    [
        (30, 0, 2, 4, Side.B, "the enemy broke"),
        (30, 60, 2, [6, 6, 1, 1], Side.B, "the enemy broke"),
        (0, 100, 2, 1, Side.A, "the enemy was destroyed"),
        (30, 36, 2, 6, Side.A, "it had lost the smaller share when both armies broke"),
        (30, 35, 2, 6, None, "the losses were about even when both armies broke"),
        (16, 10, 8, 1, Side.B, "it had lost the smaller share when time ran out"),
        (15, 10, 8, 1, None, "the losses were about even when time ran out"),
    ],
)
def test_who_wins(a, b, turn, faces, winner, how):
    verdict, _ = after_losses(a, b, turn=turn, faces=faces)
    assert (verdict.winner, verdict.how) == (winner, how)
