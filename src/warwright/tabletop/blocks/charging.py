"""Charges: declaring them, the targets' reactions, and then moving the chargers."""

from __future__ import annotations

from functools import partial
from math import pi
from typing import NamedTuple

from warwright.tabletop.blocks.fleeing import away_from, flee, rout
from warwright.tabletop.blocks.movement import arrive, follow, traced
from warwright.tabletop.blocks.shooting import stand_and_shoot
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import BlockUnit, ChargeRange
from warwright.tabletop.engine.decisions import Move, PossibleCharge, Question
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import Approach, approach
from warwright.tabletop.table.paths import advance

NEXT_TO_DECLARE = Question("next to declare", "Which unit may declare a charge next?", "routine")
CHARGE_REACTION = Question("charge reaction", "How does {unit} meet the charge of {charger}?")


class ChargePath(NamedTuple):
    approach: Approach
    needs: float
    """The inches that the charge must cover."""


def way_in(
    battle: BlockBattle, unit: BlockUnit, target: BlockUnit, reach: ChargeRange, inches: float
) -> ChargePath | None:
    if not within(unit.shape, target.shape, inches):
        return None
    wheel = _wheel(unit, reach)
    plan = partial(
        approach, battle, unit, target, inches + wheel, wheel or inches, clipping=reach.free_wheel
    )
    found = plan()
    if found is None and battle.passes_terrain(unit):
        unit.passing = True
        found = plan()
        unit.passing = False
        found = found if found and battle.is_free(unit, found.path.shape) else None
    if found is None:
        return None
    if not reach.free_wheel:
        return ChargePath(found, found.path.spent)
    its = target.shape
    facing = its.arc_of(*unit.shape.front) if isinstance(its, Box) else "front"
    return ChargePath(found._replace(facing=facing), gap(unit.shape, its))


def _wheel(unit: BlockUnit, reach: ChargeRange) -> float:
    """The inches of a wheel that is not measured: a quarter turn."""
    return pi * unit.shape.half_width if reach.free_wheel and isinstance(unit.shape, Box) else 0.0


def declare_charges(battle: BlockBattle) -> None:
    side = battle.active
    for unit in battle.in_chosen_order(side, NEXT_TO_DECLARE, battle.own(side), BlockUnit.may_move):
        _declare(battle, unit, None)


def _declare(battle: BlockBattle, unit: BlockUnit, fled: BlockUnit | None) -> None:
    """With `fled`, it may take another target in place of that one."""
    reach = battle.reach(unit)
    most, ways = max(reach.dice.chances), {}
    for enemy in battle.own(unit.side.other):
        near = enemy is not fled and within(unit.shape, enemy.shape, most)
        if (
            near
            and battle.can_see(unit, enemy)
            and (way := way_in(battle, unit, enemy, reach, most))
        ):
            ways[enemy] = way
    target = _chosen_target(battle, unit, ways) if ways else None
    if target is None or (fled and not battle.redirects(unit)):
        return
    unit.done = unit.busy = True
    if not battle.dares(unit, target):
        return
    unit.declared = target
    battle.notes.use("charge-range", "charges")
    battle.emit("declare", "{} declares a charge at {}.", unit, target, unit=unit, target=target)
    if _react(battle, target, unit, ways[target]) and fled is None and unit.free:
        _declare(battle, unit, target)


def _chosen_target(
    battle: BlockBattle, unit: BlockUnit, ways: dict[BlockUnit, ChargePath]
) -> BlockUnit | None:
    targets = sorted(ways, key=lambda enemy: ways[enemy].needs)
    forced = battle.must_charge(unit, targets)
    charges = [
        PossibleCharge(Charge(enemy), approach.facing, needs, approach.path.shape)
        for enemy in forced or targets
        for approach, needs in [ways[enemy]]
    ]
    allowance, enemy_to_move = battle.move_limits(unit).march, battle.active is battle.first
    order = battle.ask(
        Move(unit.side, unit, allowance, charges, bool(forced), enemy_to_move=enemy_to_move)
    )
    wanted = order.target if isinstance(order, Charge) else None
    return next((enemy for enemy in forced or targets if enemy is wanted), next(iter(forced), None))


def _react(battle: BlockBattle, unit: BlockUnit, charger: BlockUnit, way: ChargePath) -> bool:
    """Whether the target has fled. One that is fighting, or has fled already, can only wait."""
    if unit.foes or unit.done:
        return False
    reactions = battle.reactions(unit, charger)
    reaction = reactions[0]
    if len(reactions) > 1:
        battle.notes.use("charge-reactions")
        reaction = battle.choose(
            unit.side, CHARGE_REACTION, reactions, unit=unit, charger=charger, way=way
        )
    if reaction == "shoot":
        stand_and_shoot(battle, unit, charger)
    elif reaction == "flee":
        chosen = len(reactions) > 1 and not unit.fleeing
        if chosen:
            battle.emit("state", "{} chooses to flee.", unit, unit=unit)
        rout(unit, charger)
        unit.feinted = chosen
        flee(battle, unit, away_from(unit, charger), [charger])
    return reaction == "flee"


def move_chargers(battle: BlockBattle) -> None:
    for unit in battle.own(battle.active):
        if unit.declared and unit.free:
            _charge(battle, unit, unit.declared)
        unit.declared = None
        battle.remove_casualties()


def _charge(battle: BlockBattle, unit: BlockUnit, target: BlockUnit) -> None:
    reach = battle.reach(unit)
    inches = battle.roller.throw("charge", reach.dice) if reach.dice.sides else reach.dice.plus
    way = way_in(battle, unit, target, reach, inches + SLACK) if target.present else None
    if way is None:
        plan = partial(advance, battle, unit, (target.shape.x, target.shape.y))
        path = traced(battle, unit, plan, reach.short)
        follow(battle, unit, path, reach.short, "failed", "{} fails to reach {}.", target)
        return
    (path, facing), away = way.approach, gap(unit.shape, target.shape)
    where = "" if facing == "front" or not target.files else f" in the {facing}"
    allowance = inches + _wheel(unit, reach)
    follow(
        battle, unit, path, allowance, "charge", "{} charges {}{}.", target, where, target=target
    )
    if unit.wounds:
        arrive(battle, unit, target, facing)
        battle.charged(unit, target, away)
