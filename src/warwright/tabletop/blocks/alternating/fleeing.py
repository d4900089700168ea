"""Blocks that flee, are pursued, and rally."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, pi
from typing import NamedTuple

from warwright.combat.morale import catches
from warwright.tabletop.blocks.alternating.movement import is_clear, pivot
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import ASKEW, PURSUE, away_from, flee_to
from warwright.tabletop.blocks.movement import STEP, follow_path, make_contact
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import SLACK, in_the_way, span
from warwright.tabletop.geometry.shapes import Box, Point, Shape, turned
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import Path, straight
from warwright.tabletop.table.terrain import Piece

OVERRUN = Question("overrun or hold", "Does {unit} overrun?")

_MOST_CARRIED = 6
"""A flight that would find no room within so many inches past its roll tries `_SWERVES`."""
_SWERVES = [n * pi / 12 for n in (1, -1, 2, -2, 3, -3)]


def rout(unit: AlternatingUnit, by: AlternatingUnit | None) -> None:
    unit.fleeing, unit.fled_by_choice = True, False
    unit.broken_by = by.exposed if by else unit.broken_by
    for member in unit.members:
        member.unit_stats.broke = 1


def flee(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    way: Point,
    chasers: Sequence[AlternatingUnit] = (),
) -> None:
    battle.before_flight(unit, ())
    if unit.present and not _scatters(battle, unit):
        inches = battle.roller.throw("flight", battle.flight_dice(unit, chasers))
        flee_straight(battle, unit, way, inches)


def flee_on(battle: AlternatingBattle, unit: AlternatingUnit, way: Point) -> None:
    """After a failed rally, when the flight is no longer by choice."""
    unit.fled_by_choice = False
    flee(battle, unit, way)


def _scatters(battle: AlternatingBattle, unit: AlternatingUnit) -> bool:
    if battle.is_emplaced(unit):
        sentence = "{} cannot flee, and is destroyed."
    elif battle.is_too_few_to_flee(unit):
        sentence = "{} is too few to flee, and scatters."
    else:
        return False
    battle.destroy(unit, unit.broken_by, "fled", sentence)
    return True


class Run(NamedTuple):
    end: Shape
    """It may be off the table."""
    inches: float
    through: list[AlternatingUnit]
    ground: list[Piece]


def run_through(
    battle: AlternatingBattle, unit: AlternatingUnit, start: Shape, way: Point, inches: float
) -> Run:
    """A straight move through whatever is in the way, and on until there is room to stand."""
    while battle.on_table(end := start.moved(way[0] * inches, way[1] * inches)):
        if is_clear(battle, unit, end):
            break
        inches += STEP

    def meets(other: Shape) -> bool:
        return in_the_way(start, *way, inches, other) and 0 < span(start, *way, other)[0] < inches

    through = [other for other in battle.units if other is not unit and meets(other.shape)]
    ground = [piece for piece in battle.pieces if piece in unit.ground or meets(piece.shape)]
    return Run(end, inches, through, ground)


def _flight(battle: AlternatingBattle, unit: AlternatingUnit, way: Point, inches: float) -> Run:
    """A unit that runs along its own battle line would otherwise be carried the length of it."""

    def run(way: Point) -> Run:
        shape = unit.shape
        start = shape.posed(shape.x, shape.y, *way) if isinstance(shape, Box) else shape
        return run_through(battle, unit, start, way, inches)

    usual = run(way)
    if usual.inches <= inches + _MOST_CARRIED:
        return usual
    others = (run(turned(*way, angle)) for angle in _SWERVES)
    runs = [usual, *(each for each in others if battle.on_table(each.end))]
    return min(runs, key=lambda each: each.inches)


def flee_straight(
    battle: AlternatingBattle, unit: AlternatingUnit, way: Point, inches: float
) -> None:
    """It turns, and runs through whatever is in its way."""
    battle.notes.use("fleeing")
    unit.has_acted = True
    shape = unit.shape
    end, inches, through, ground = _flight(battle, unit, way, inches)
    # Turning about is free, and takes a front corner no farther than across the block.
    turning = 2 * shape.radius if unit.files else 0.0
    flee_to(battle, unit, end, inches + turning, '{} flees {:.0f}".', inches)
    if unit.present:
        battle.after_fast_move(unit, ground, through)
        battle.remove_casualties()


def flee_from_melee(
    battle: AlternatingBattle, unit: AlternatingUnit, foes: Sequence[AlternatingUnit]
) -> list[AlternatingUnit]:
    """A broken unit flees from the largest of those that it fought. Returns its pursuers."""
    way = away_from(unit, max(foes, key=lambda foe: foe.wounds))
    free = [foe for foe in unit.foes if all(enemy.fleeing for enemy in foe.foes)]
    free = [foe for foe in free if battle.may_pursue(foe)]
    pursuers: list[AlternatingUnit] = []
    for foe in [foe for foe in free if not (foe.fleeing or foe.has_acted)]:
        about = {"unit": foe, "quarry": unit, "way": way, "others": len(pursuers)}
        if (
            battle.must_pursue(foe)
            or battle.choose(foe.side, PURSUE, ("pursue", "hold"), **about) == "pursue"
            or not battle.restrains_pursuit(foe)
        ):
            pursuers.append(foe)
    battle.before_flight(unit, pursuers)
    if not unit.present or _scatters(battle, unit):
        return pursuers
    fled = battle.roller.throw("flight", battle.flight_dice(unit, foes))
    rolls = {foe: battle.roller.throw("pursuit", battle.pursuit_dice(foe)) for foe in pursuers}
    if pursuers:
        battle.notes.use("pursuit")
    if catcher := next((foe for foe, inches in rolls.items() if catches(inches, fled)), None):
        battle.destroy(unit, catcher.exposed, "caught", "{} is run down by {}.", catcher)
    else:
        flee_straight(battle, unit, way, fled)
    for foe, inches in rolls.items():
        if foe.present:
            battle.disengage(foe)
            chase(battle, foe, way, inches, "pursues", unit)
    return pursuers


def overrun(battle: AlternatingBattle, unit: AlternatingUnit, fallen: AlternatingUnit) -> None:
    """A charger whose enemies are all dead may carry straight on."""
    shape = unit.shape
    way = (shape.ux, shape.uy) if isinstance(shape, Box) else away_from(fallen, unit)
    if battle.may_overrun(unit) and (
        battle.is_frenzied(unit)
        or battle.choose(unit.side, OVERRUN, ("overrun", "hold"), unit=unit, way=way) == "overrun"
    ):
        battle.notes.use("overrun")
        inches = battle.roller.throw("pursuit", battle.pursuit_dice(unit))
        chase(battle, unit, way, inches, "overruns", None)


def chase(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    way: Point,
    inches: int,
    verb: str,
    quarry: AlternatingUnit | None,
) -> None:
    """Running into a new enemy is a charge, to which there is no reaction."""
    shape = unit.shape
    if isinstance(shape, Box):
        # With no room to turn it goes straight on, unless that would take it the wrong way.
        along = shape.ux * way[0] + shape.uy * way[1]
        if along < ASKEW and not pivot(battle, unit, way) and along < ASKEW / 2:
            return
        assert isinstance(unit.shape, Box)
        way = unit.shape.ux, unit.shape.uy

    def plan(most: float, touching: bool = True) -> Path:
        return straight(battle, unit, unit.shape, way, most, inf, touching=touching)

    path = battle.plan_path(unit, plan, inches + SLACK)
    # Nor does it run into another that broke with its quarry, and has yet to flee.
    met = path.met
    if isinstance(met, AlternatingUnit) and (met is quarry or (met.fleeing and met.foes)):
        path = plan(inches, touching=False)._replace(met=None)
    unit.has_acted = True
    sentence = "{} {}, but has no room to move." if path.inches < STEP else '{} {} {:.0f}".'
    follow_path(battle, unit, path, inches, "pursue", sentence, verb, path.inches)
    if isinstance(met := path.met, AlternatingUnit) and met.side is not unit.side and unit.wounds:
        if met.hazard:
            battle.after_fast_move(unit, (), [met])
        else:
            battle.emit("charge", "{} runs into {}.", unit, met, unit=unit, target=met)
            make_contact(battle, unit, met, side_of(met.shape, unit.shape))
    battle.remove_casualties()


def rally(battle: AlternatingBattle, unit: AlternatingUnit) -> None:
    """It faces the nearest enemy, if there is room to turn."""
    unit.fleeing = False
    battle.emit("rally", "{} rallies.", unit, unit=unit)
    if enemy := battle.nearest_enemy(unit):
        pivot(battle, unit, away_from(enemy, unit))
