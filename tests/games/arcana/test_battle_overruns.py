"""Overruns (A.12): who may, who strikes, and skirmishers who get out of the way."""

import pytest

from tests.battles import referee
from tests.battles.stage import (
    EAST,
    Puppet,
    army,
    evaluator_of,
    events,
    load_dice,
    new_battle,
    prepare,
    scenario,
)
from tests.games.arcana.helpers import dummy, hero, soldier
from tests.games.arcana.scenes import meet, order, piece, scene, thrown
from tests.support import proves
from warwright.combat.state import Side
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine.orders import Charge


def may_overrun(a, b, place=(20, 16), terrain=()):
    battle, unit, _ = scene([(a, *place)], [(b, 20, 20)], terrain=terrain)
    charges = [charge for charge, *_ in order(battle, unit).charges]
    assert charges, "it cannot even charge"
    return any(charge.through for charge in charges)


def riders(line="10 A", *joined, **keys):
    return soldier(line, *joined, **{"Move": 14} | keys)


@proves("a10", "a12", "superior")
def test_only_a_superior_unit_overruns():
    assert may_overrun(riders(), dummy("10 B, skirmish"))
    assert may_overrun(riders("10 A, column"), dummy("10 B, skirmish"))
    assert not may_overrun(riders(), dummy("11 B, skirmish"))
    assert not may_overrun(riders("10 A, skirmish"), dummy("B"))
    assert may_overrun(riders(), dummy("20 B"), (15, 20, EAST))
    # Six times the wounds count for nothing against the front of a block.
    assert not may_overrun(riders(Wounds=3), dummy("5 B"))


@proves("overrun")
def test_it_needs_the_move_to_come_out_on_the_far_side():
    # Its back is at 15, and the far edge of the enemy's base at 20.5.
    assert may_overrun(riders(Move=6), dummy("B"))
    assert not may_overrun(riders(Move=5), dummy("B"))


def test_ranks_cannot_overrun_through_a_forest():
    for kind, may in (("hill", True), ("forest", False)):
        assert may_overrun(riders(), dummy("B"), terrain=[piece(kind, 20, 20, 8, 1)]) == may


@pytest.mark.parametrize(("face", "lost"), [(2, 5), (3, 0)])
def test_the_front_rank_and_as_many_enemies_make_one_attack_each_at_less_skill(face, lost):
    fierce = {"melee": "3/3 Str(0)"}
    battle, a, b = scene(
        [(riders("9 A", hero(Move=14), **fierce), 20, 16)],
        [(soldier("10 B, skirmish", **fierce), 20, 20)],
    )
    load_dice(battle, hit=face)
    order(battle, a, Charge(b, through=True))
    assert (thrown(battle, a), thrown(battle, b)) == (5, 5)
    assert (a.models, b.models, a.foes) == (10 - lost, 10 - lost, {})
    assert a.shape.y > 21


def test_free_skirmishers_may_avoid_it_and_end_out_of_its_lane():
    players = Puppet(), Puppet(answers={"fight or avoid": "avoid"})
    battle, a, b = scene(
        [(riders(), 20, 16)], [(soldier("10 B, skirmish"), 21, 20)], players=players
    )
    order(battle, a, Charge(b, through=True))
    assert not events(battle, "melee")
    assert a.shape.y > 21
    assert min(abs(a.shape.local(x, y)[0]) - r for x, y, r in b.shape.discs) >= 2.5


def test_engaged_skirmishers_cannot_avoid_it():
    players = Puppet(), Puppet(answers={"fight or avoid": "avoid"})
    battle, a, holder, b = scene(
        [(riders("10 A, 2 wide"), 22, 14), (dummy("A"), 26, 20)],
        [(soldier("B", base=9), 22, 20)],
        players=players,
    )
    meet(battle, holder, b)
    load_dice(battle, hit=6)
    order(battle, a, Charge(b, through=True))
    assert (thrown(battle, a), thrown(battle, b), list(b.foes)) == (2, 1, [holder])


class Trampler(PLAYERS["charger"]):
    """Walks up to the enemy, and makes no charge but an overrun."""

    def move(self, decision):
        through = [charge for charge, *_ in decision.charges if charge.through]
        return through[0] if through else super().move(decision._replace(charges=[]))


def test_battles_full_of_overruns_keep_the_laws_of_the_table():
    horse = ["5 Banneret Lancers", "5 Pyre Riders"] * 2
    foot = ["8 Antler Warriors, skirmish", "8 Woad Ravers", "Tusker Chariot", "8 Glade Stalkers"]
    prepared, _ = prepare(army("arcana", horse), army("arcana", foot))
    table, overruns = scenario("arcana", random={"least": 5}), 0
    for seed in range(4):
        battle = new_battle(prepared, table, seed)
        battle.players = {side: Trampler(evaluator_of(battle), side) for side in Side}
        turns = battle.play().turns
        ground = {"width": 72, "depth": 48, "turns": 8}
        log = {"seed": seed, "number": 0, "turns": turns, "scenario": ground}
        overruns += referee.check(log | {"events": battle.log.events})["overrun"]
    assert overruns >= 4
