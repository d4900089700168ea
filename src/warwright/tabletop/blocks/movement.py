"""Carrying out a move: following a path, turning on the spot, and making contact with an enemy."""

from __future__ import annotations

from collections.abc import Callable

from warwright.combat.situation import Facing
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import CHARGED, CHARGING, MoveLimits, U
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import Approach, aligned, engage_touching
from warwright.tabletop.table.paths import Path

LEAST_MOVE = 0.05
"""A unit that goes no more inches than this has not moved."""
STEP = 0.5
"""The log gives no distance for a move of fewer inches than this."""


def follow_path(
    battle: BlockBattle[U],
    unit: U,
    path: Path,
    allowance: float,
    kind: str,
    sentence: str,
    *words: object,
    target: U | None = None,
    fast: bool = True,
) -> None:
    """Put a unit at the end of a path. The sentence's first blank is the unit."""
    start = unit.ground
    unit.moved |= path.spent > LEAST_MOVE
    battle.place(unit, path.shape)
    facts = {"target": target} if target else {}
    battle.emit(kind, sentence, unit, *words, unit=unit, allowance=allowance, **facts)
    battle.after_move(unit, start, path, fast)


def move_along(
    battle: BlockBattle[U], unit: U, plan: Callable[[float], Path], limits: MoveLimits, most: float
) -> None:
    """An ordinary move or a march, of so many inches at most."""
    path = battle.plan_path(unit, plan, most)
    if path.spent <= LEAST_MOVE:
        return
    marched = path.spent + unit.inches_used > limits.move + LEAST_MOVE and not unit.flying
    unit.has_acted |= path.spent > limits.shooting + LEAST_MOVE
    battle.notes.use(*battle.moving_rules)
    if marched:
        battle.notes.use("marching")
    verb = "flies" if unit.flying else "marches" if marched else "moves"
    sentence = "{} manoeuvres." if path.inches < STEP else '{} {} {:.0f}".'
    follow_path(battle, unit, path, most, "move", sentence, verb, path.inches, fast=marched)


def turn_on_the_spot(battle: BlockBattle[U], unit: U, turned: Box, how: str) -> None:
    battle.place(unit, turned)
    battle.emit("reform", "{} {}.", unit, how, unit=unit)


def charge_into(battle: BlockBattle[U], unit: U, target: U, way: Approach, most: float) -> bool:
    """Move a charger up to its target. Returns whether both lived to make contact."""
    where = "" if way.facing == "front" or not target.files else f" in the {way.facing}"
    sentence = "{} charges {}{}."
    follow_path(battle, unit, way.path, most, "charge", sentence, target, where, target=target)
    if met := bool(unit.wounds and target.wounds):
        make_contact(battle, unit, target, way.facing)
    return met


def make_contact(battle: BlockBattle[U], unit: U, target: U, facing: Facing) -> None:
    """A unit that has run into an enemy aligns with it, and is engaged with all that it touches."""
    facing = facing if target.files else "front"
    unengaged = [enemy for enemy in battle.own(target.side) if not enemy.foes]
    flush = aligned(battle, unit, target, facing)
    battle.engage(unit, battle.first_contact(unit, target, flush), target, facing)
    if flush:
        battle.place(unit, flush)
        battle.emit("align", "{} wheels into line with {}.", unit, target, unit=unit, target=target)
        battle.square_up(unit, flush, target, facing)
    engage_touching(battle, unit)
    unit.enter_melee(CHARGING)
    for enemy in unengaged:
        if enemy.foes:
            charged = enemy is target or battle.bystanders_count_as_charged
            enemy.enter_melee(CHARGED if charged else enemy.charge_role)
    battle.close_in(unit, target, facing)
