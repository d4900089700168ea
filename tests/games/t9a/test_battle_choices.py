"""Small choices that The Ninth Age leaves to a player, each answered against the usual pick."""

from tests.battles.regiments import A, B, answer, apart, charge, logged, meet, order, said
from tests.battles.stage import EAST, load_dice, play_phase
from tests.games.t9a.helpers import dummy, soldier
from tests.games.t9a.scenes import scene
from tests.games.t9a.test_agreement import king
from tests.games.t9a.test_battle_magic import SUMMON, conjure
from warwright.tabletop.engine.orders import Advance


def test_a_unit_need_not_stand_and_shoot():
    foes = [(soldier("15 B, handgun, Stand and Shoot"), 20, 24)]
    battle, unit, foe = scene([(dummy("20 A"), 20, 10)], foes)
    apart(battle, unit, foe, 5)
    answer(battle, B, "shoot or hold", "hold")
    charge(battle, unit, foe)
    assert (list(unit.foes), logged(battle, "shoot")) == ([foe], [])


def test_the_player_picks_the_order_of_rallies():
    own = [(dummy("10 First"), 20, 10), (dummy("10 Second"), 40, 10)]
    battle, first, second, _ = scene(own, [(dummy("5 B"), 30, 44)])
    first.fleeing = second.fleeing = True
    answer(battle, A, "next to rally", second)
    load_dice(battle, Discipline=1)
    play_phase(battle, "rally")
    assert [event["unit"] for event in logged(battle, "rally")] == [second.id, first.id]


def test_the_player_picks_the_order_of_vanguard_moves():
    own = [("8 Dire Wolves", 20, 10), ("8 Dire Wolves", 40, 10)]
    battle, first, second, _ = scene(own, [(dummy("5 B"), 30, 44)])
    for unit in (first, second):
        order(battle, unit, Advance((unit.shape.x, 40)))
    answer(battle, A, "next vanguard", second)
    battle.vanguard_moves()
    assert [event["unit"] for event in logged(battle, "move")] == [second.id, first.id]


def test_the_player_picks_which_scoring_unit_takes_the_spoils():
    own = [(soldier("10 Front, standard"), 20, 14), (soldier("10 Left, standard"), 10, 24, EAST)]
    battle, front, left, foe = scene(own, [(dummy("5 B, standard"), 20, 24)])
    meet(battle, front, foe, charging=False)
    meet(battle, left, foe, "flank", charging=False)
    answer(battle, A, "spoils", left)
    load_dice(battle, hit=6, wound=6)
    play_phase(battle, "melee")
    assert (front.trophies, left.trophies, len(said(battle, "takes the spoils"))) == (0, 1, 1)


def test_the_dead_rise_towards_the_enemy_that_the_player_picks():
    foes = [(dummy("5 Near"), 10, 10), (dummy("5 Far"), 65, 10)]
    battle, wizard, _, far = scene([("Necromancer", 30, 10)], foes)
    answer(battle, A, "rise towards", far)
    conjure(battle, SUMMON, casting=[2, 3], Resurrect=3)
    (_, risen) = battle.own(A)
    assert risen.shape.x > wizard.shape.x + 6


def test_the_owner_picks_which_character_takes_the_odd_loss_to_unstable():
    dead = dummy("1 B, Unstable", king(), king(name="Queen"))
    battle, unit, foe = scene([(dummy("4 A, +3 combat score"), 20, 14)], [(dead, 20, 24)])
    meet(battle, unit, foe)
    answer(battle, B, "odd wound", foe.members[2])
    play_phase(battle, "melee")
    # The charge and the bonus make 4 losses: the trooper, one each, and one more.
    assert [(member.name, member.wounds) for member in foe.members] == [("King", 3), ("Queen", 2)]
