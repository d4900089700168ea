"""Charges: declaring them, the targets' reactions, and then moving the chargers."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import partial
from math import pi
from typing import NamedTuple

from warwright.tabletop.blocks.alternating.fleeing import flee, rout
from warwright.tabletop.blocks.alternating.shooting import stand_and_shoot
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import away_from
from warwright.tabletop.blocks.movement import charge_into, follow_path
from warwright.tabletop.engine.decisions import Move, PossibleCharge, Question
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.paths import advance

NEXT_TO_DECLARE = Question("next to declare", "Which unit may declare a charge next?", "routine")
NEXT_CHARGER = Question("next charger", "Which unit makes its charge move next?", "routine")
CHARGE_REACTION = Question("charge reaction", "How does {unit} meet the charge of {charger}?")


class ChargePath(NamedTuple):
    approach: Approach
    needs: float
    """The inches that the charge must cover."""


def charge_path(
    battle: AlternatingBattle, unit: AlternatingUnit, target: AlternatingUnit, inches: float
) -> ChargePath | None:
    if not target.present or not within(unit.shape, target.shape, inches):
        return None
    return _way_to(battle, unit, target, inches)


def _way_to(
    battle: AlternatingBattle, unit: AlternatingUnit, target: AlternatingUnit, inches: float
) -> ChargePath | None:
    """For a target that is within so many inches."""
    wheel = _free_wheel(battle, unit)
    plan = partial(battle.approach, unit, target, inches + wheel, wheel or inches)
    found = plan()
    if found is None and battle.passes_terrain(unit):
        unit.crossing_terrain = True
        found = plan()
        unit.crossing_terrain = False
        found = found if found and battle.is_free(unit, found.path.shape) else None
    if found is None:
        return None
    if not battle.wheels_freely(unit):
        return ChargePath(found, found.path.spent)
    its = target.shape
    facing = its.arc_of(*unit.shape.front) if isinstance(its, Box) else "front"
    return ChargePath(Approach(found.path, facing), gap(unit.shape, its))


def _free_wheel(battle: AlternatingBattle, unit: AlternatingUnit) -> float:
    """The inches of a wheel that is not measured: a quarter turn."""
    box = unit.shape
    return pi * box.half_width if battle.wheels_freely(unit) and isinstance(box, Box) else 0.0


def declare_charges(battle: AlternatingBattle, barred: Collection[AlternatingUnit] = ()) -> None:
    side = battle.active
    own = [unit for unit in battle.own(side) if not (battle.is_emplaced(unit) or unit in barred)]
    for unit in battle.in_chosen_order(side, NEXT_TO_DECLARE, own, AlternatingUnit.may_move):
        declare(battle, unit)


def possible_charges(
    battle: AlternatingBattle, unit: AlternatingUnit, targets: Iterable[AlternatingUnit]
) -> dict[AlternatingUnit, ChargePath]:
    """The way to each of these that it sees and could reach."""
    most, shape = battle.charge_range(unit).longest, unit.shape
    near = [each for each in targets if within(shape, each.shape, most) and not each.hazard]
    ways = {}
    if near:
        with battle.hazards_aside():
            for target in near:
                if battle.can_see(unit, target) and (way := _way_to(battle, unit, target, most)):
                    ways[target] = way
    return ways


def declare(
    battle: AlternatingBattle, unit: AlternatingUnit, barred: Collection[AlternatingUnit] = ()
) -> None:
    """With `barred`, its target has fled, and it may turn on any enemy but these."""
    enemies = battle.own(unit.side.other)
    enemies = [enemy for enemy in enemies if enemy not in barred] if barred else enemies
    ways = possible_charges(battle, unit, enemies)
    target = _chosen_target(battle, unit, ways) if ways else None
    if target is not None and (not barred or battle.may_redirect(unit)):
        declare_at(battle, unit, target, ways, is_redirected=bool(barred))


def declare_at(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    target: AlternatingUnit,
    ways: dict[AlternatingUnit, ChargePath],
    *,
    is_redirected: bool = False,
) -> None:
    """`ways` are those to each enemy that it could have chosen."""
    unit.move_used = unit.has_acted = True
    unit.declared = None
    if not battle.dares_to_charge(unit, target):
        return
    unit.declared = target
    battle.notes.use("charge-range", "charges")
    battle.emit("declare", "{} declares a charge at {}.", unit, target, unit=unit, target=target)
    if _react(battle, target, unit, ways[target]) and not is_redirected and unit.is_ready:
        declare(battle, unit, list(ways) if battle.redirects_only_to_revealed else [target])


def _chosen_target(
    battle: AlternatingBattle, unit: AlternatingUnit, ways: dict[AlternatingUnit, ChargePath]
) -> AlternatingUnit | None:
    targets = sorted(ways, key=lambda enemy: ways[enemy].needs)
    forced = battle.must_charge(unit, targets)
    charges = [
        PossibleCharge(Charge(enemy), approach.facing, needs, approach.path.shape)
        for enemy in forced or targets
        for approach, needs in [ways[enemy]]
    ]
    allowance, enemy_to_move = battle.move_limits(unit).march, battle.active is battle.first
    offer = unit.side, unit, allowance, charges, bool(forced)
    order = battle.ask(Move(*offer, enemy_to_move=enemy_to_move, declaring=True))
    wanted = order.target if isinstance(order, Charge) else None
    return next((enemy for enemy in forced or targets if enemy is wanted), next(iter(forced), None))


def _react(
    battle: AlternatingBattle, unit: AlternatingUnit, charger: AlternatingUnit, way: ChargePath
) -> bool:
    """Whether the target has fled. One that is fighting, or has fled already, can only wait."""
    if unit.foes or unit.move_used:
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
        unit.fled_by_choice = chosen
        flee(battle, unit, away_from(unit, charger), [charger])
    return reaction == "flee"


def move_chargers(battle: AlternatingBattle) -> None:
    side, own = battle.active, battle.own(battle.active)
    battle.remove_casualties()
    for unit in battle.in_chosen_order(side, NEXT_CHARGER, own, lambda unit: unit.declared):
        if unit.declared and unit.is_ready:
            charge(battle, unit, unit.declared)
        unit.declared = None
        battle.remove_casualties()


def charge(battle: AlternatingBattle, unit: AlternatingUnit, target: AlternatingUnit) -> None:
    """Move one charger, into contact if it can get there."""
    dice, when_failed, rerolls = battle.charge_range(unit)
    inches: float = battle.roller.throw("charge", dice) if dice.sides else dice.plus
    if rerolls and charge_path(battle, unit, target, inches + SLACK) is None:
        inches = battle.roller.throw("charge, re-rolled", dice)
    away = gap(unit.shape, target.shape)
    gone = battle.interrupt_charge(unit, target, inches)
    if gone is None:
        return
    inches, when_failed = inches - gone, max(0.0, when_failed - gone)
    way = charge_path(battle, unit, target, inches + SLACK)
    if way is None:
        plan = partial(advance, battle, unit, (target.shape.x, target.shape.y))
        path = battle.plan_path(unit, plan, when_failed)
        follow_path(battle, unit, path, when_failed, "failed", "{} fails to reach {}.", target)
    elif charge_into(battle, unit, target, way.approach, inches + _free_wheel(battle, unit)):
        battle.after_charge(unit, target, away)
