"""What the rules leave to a player, and that the computer's evaluator only reads the battle."""

from tests.battles.stage import EAST, Puppet, evaluator_of, events, load_dice
from tests.games.arcana.helpers import dummy, hero, killer, soldier
from tests.games.arcana.scenes import meet, order, scene, thrown
from warwright.games.arcana.battle.phases.melee import melee_phase
from warwright.games.arcana.battle.phases.missiles import missile_phase
from warwright.games.arcana.battle.phases.movement import movement_phase
from warwright.tabletop.engine.answers import describe
from warwright.tabletop.engine.orders import Charge, Reform


class Contrary(Puppet):
    """It takes the last option of one routine question."""

    def __init__(self, question):
        super().__init__()
        self.question, self.offered = question, []

    def routine(self, decision):
        if decision.question.name != self.question:
            return super().routine(decision)
        self.offered.append([option["label"] for option in describe(decision)["options"]])
        return len(decision.options) - 1


def test_a_unit_may_reform_to_any_width_and_the_computer_weighs_a_few():
    battle, unit, _ = scene([(dummy("12 A, 6 wide"), 20, 10)], [(dummy("B"), 20, 40)])
    decision = order(battle, unit, Reform(9, (20, 40)))
    assert decision.formations == [0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12]
    assert unit.files == 9
    assert set(evaluator_of(battle).consider(decision, None).formations) < {0, *range(4, 10)}


def test_the_owner_picks_a_formation_only_if_the_list_gives_none():
    player = Contrary("formation")
    ours = [(dummy("12 Free"), 10, 10), (dummy("12 Listed, 6 wide"), 30, 10), (hero(), 50, 10)]
    _, *units, _ = scene(ours, [(dummy("B"), 20, 40)], players=(player, Puppet()))
    assert len(player.offered) == 1
    assert [unit.files for unit in units] == [12, 6, 0]


def test_the_owner_picks_which_unit_moves_next():
    player = Contrary("next to move")
    ours = [(dummy("Near"), 20, 20), (dummy("Far"), 20, 5)]
    battle, near, far, _ = scene(ours, [(dummy("B"), 20, 40)], players=(player, Puppet()))
    movement_phase(battle)
    assert [decision.unit for decision in player.asked] == [far, near]


def test_the_owner_picks_between_missile_attacks_and_the_computer_takes_the_better():
    archer = dummy("A", missile='20" 3/3 Str(0) or 20" 1/3 Str(0)')
    for player, dice in ((Puppet(), 3), (Contrary("missile attack"), 1)):
        enemy = [(dummy("10 B"), 20, 20)]
        battle, unit, _ = scene([(archer, 20, 10)], enemy, players=(player, Puppet()))
        missile_phase(battle)
        assert thrown(battle, unit) == dice


def test_the_owner_picks_the_attack_that_is_made_in_passing():
    rider = soldier("10 A", Move=14, melee=["1/5 Str(0)", "1/2 Str(0)"])
    # At -1 skill the first attack hits on a 2, and the second does not.
    for player, left in ((Puppet(), 5), (Contrary("passing attack"), 10)):
        enemy = [(dummy("10 B, skirmish"), 20, 20)]
        battle, unit, foe = scene([(rider, 20, 16, None, 5)], enemy, players=(player, Puppet()))
        load_dice(battle, hit=2, save=6)
        order(battle, unit, Charge(foe, through=True))
        assert foe.models == left


def test_the_owner_picks_whom_the_dying_strike():
    player = Contrary("death blows")
    enemies = [(killer(1, "First"), 20, 28), (killer(1, "Second"), 10, 20, EAST)]
    ours = [(dummy("10 A, death spasm"), 20, 20)]
    battle, unit, first, second = scene(ours, enemies, players=(player, Puppet()))
    meet(battle, first, unit)
    meet(battle, second, unit)
    melee_phase(battle)
    assert player.offered == [["First (B)", "Second (B)"]]
    assert events(battle, "melee")[-1]["target"] == second.id


def test_a_unit_flies_as_soon_as_it_is_out_of_ranks_whoever_asks():
    battle, unit, _ = scene([(dummy("10 A, 5 wide", Fly=15), 20, 10)], [(dummy("B"), 20, 40)])
    assert not unit.flying
    battle.scatter(unit)
    assert unit.flying
    # A spell that drags it grounds it for a moment, and asking its speed must not undo that.
    unit.flying = False
    assert (evaluator_of(battle).speed(unit), unit.flying) == (15, False)
