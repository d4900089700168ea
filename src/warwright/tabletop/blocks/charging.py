"""Charges: declaring them, the targets' reactions, and then moving the chargers."""

from __future__ import annotations

from functools import partial
from math import pi
from typing import NamedTuple

from warwright.combat.morale import chance_of_reaching
from warwright.tabletop.ai.blocks.evaluator import Adviser
from warwright.tabletop.blocks.fleeing import away_from, flee, rout
from warwright.tabletop.blocks.movement import arrive, follow, traced
from warwright.tabletop.blocks.shooting import stand_and_shoot
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import Host, Reach
from warwright.tabletop.engine.decisions import Charge, Move
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import Approach, approach
from warwright.tabletop.table.paths import advance


class Way(NamedTuple):
    approach: Approach
    needs: float
    """The inches that the charge must cover."""


def way_in(battle: Battle, host: Host, target: Host, reach: Reach, inches: float) -> Way | None:
    if not within(host.shape, target.shape, inches):
        return None
    wheel = _wheel(host, reach)
    plan = partial(
        approach, battle, host, target, inches + wheel, wheel or inches, clipping=reach.free_wheel
    )
    found = plan()
    if found is None and battle.passes_terrain(host):
        host.passing = True
        found = plan()
        host.passing = False
        found = found if found and battle.is_free(host, found.path.shape) else None
    if found is None:
        return None
    if not reach.free_wheel:
        return Way(found, found.path.spent)
    its = target.shape
    facing = its.arc_of(*host.shape.front) if isinstance(its, Box) else "front"
    return Way(found._replace(facing=facing), gap(host.shape, its))


def _wheel(host: Host, reach: Reach) -> float:
    """The inches of a wheel that is not measured: a quarter turn."""
    return pi * host.shape.half_width if reach.free_wheel and isinstance(host.shape, Box) else 0.0


def declare_charges(battle: Battle) -> None:
    for host in battle.own(battle.active):
        if host.free and not host.done:
            _declare(battle, host, None)


def _declare(battle: Battle, host: Host, fled: Host | None) -> None:
    """With `fled`, it may take another target in place of that one."""
    reach = battle.reach(host)
    most, ways = max(reach.dice.chances), {}
    for enemy in battle.own(host.side.other):
        near = enemy is not fled and within(host.shape, enemy.shape, most)
        if (
            near
            and battle.can_see(host, enemy)
            and (way := way_in(battle, host, enemy, reach, most))
        ):
            ways[enemy] = way
    target = _choice(battle, host, reach, ways) if ways else None
    if target is None or (fled and not battle.redirects(host)):
        return
    host.done = host.busy = True
    if not battle.dares(host, target):
        return
    host.declared = target
    battle.notes.use("charge-range", "charges")
    battle.tell("declare", "{} declares a charge at {}.", host, target, unit=host, target=target)
    if _react(battle, target, host, ways[target]) and fled is None and host.free:
        _declare(battle, host, target)


def _choice(battle: Battle, host: Host, reach: Reach, ways: dict[Host, Way]) -> Host | None:
    targets = sorted(ways, key=lambda enemy: ways[enemy].needs)
    forced = battle.must_charge(host, targets)
    charges = [(Charge(enemy), ways[enemy].approach.facing) for enemy in forced or targets]
    decision = Move(host.side, host, battle.gait(host).march, charges, must_charge=bool(forced))
    adviser = battle.judge
    assert isinstance(adviser, Adviser)
    adviser.chances = {
        (host, enemy): chance_of_reaching(reach.dice, way.needs - SLACK)
        for enemy, way in ways.items()
    }
    adviser.landings = {enemy: way.approach.path.shape for enemy, way in ways.items()}
    order = battle.players[host.side].move(
        decision._replace(enemy_to_move=battle.active is battle.first)
    )
    adviser.chances, adviser.landings = {}, {}
    wanted = order.target if isinstance(order, Charge) else None
    return next((enemy for enemy in forced or targets if enemy is wanted), next(iter(forced), None))


def _react(battle: Battle, host: Host, charger: Host, way: Way) -> bool:
    """Whether the target has fled. One that is fighting, or has fled already, can only wait."""
    if host.foes or host.done:
        return False
    judge, reactions = battle.judge, battle.reactions(host, charger)

    def holding() -> float:
        lost, won = judge.clash(charger, host, way.approach.facing)
        return (won - lost) * chance_of_reaching(battle.reach(charger).dice, way.needs - SLACK)

    def fleeing() -> float:
        assert isinstance(judge, Adviser)
        return -judge.flight(host, charger, way.needs)

    worths = {"shoot": lambda: holding() + 1, "hold": holding, "flee": fleeing}
    reaction = reactions[0]
    if len(reactions) > 1:
        battle.notes.use("charge-reactions")
        reaction = battle.choose(host.side, "charge reaction", **{r: worths[r] for r in reactions})
    if reaction == "shoot":
        stand_and_shoot(battle, host, charger)
    elif reaction == "flee":
        chosen = len(reactions) > 1 and not host.fleeing
        if chosen:
            battle.tell("state", "{} chooses to flee.", host, unit=host)
        rout(host, charger)
        host.feinted = chosen
        flee(battle, host, away_from(host, charger), [charger])
    return reaction == "flee"


def move_chargers(battle: Battle) -> None:
    for host in battle.own(battle.active):
        if host.declared and host.free:
            _charge(battle, host, host.declared)
        host.declared = None
        battle.settle()


def _charge(battle: Battle, host: Host, target: Host) -> None:
    reach = battle.reach(host)
    inches = battle.roller.throw("charge", reach.dice) if reach.dice.sides else reach.dice.plus
    way = way_in(battle, host, target, reach, inches + SLACK) if target.present else None
    if way is None:
        plan = partial(advance, battle, host, (target.shape.x, target.shape.y))
        path = traced(battle, host, plan, reach.short)
        follow(battle, host, path, reach.short, "failed", "{} fails to reach {}.", target)
        return
    (path, facing), away = way.approach, gap(host.shape, target.shape)
    where = "" if facing == "front" or not target.files else f" in the {facing}"
    allowance = inches + _wheel(host, reach)
    follow(
        battle, host, path, allowance, "charge", "{} charges {}{}.", target, where, target=target
    )
    if host.wounds:
        arrive(battle, host, target, facing)
        battle.charged(host, target, away)
