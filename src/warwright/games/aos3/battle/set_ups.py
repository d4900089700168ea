"""Setting a unit up during the battle: from reserve, by a teleport, or by a summons.

A set-up is no move. It ignores the ground between, gives no Redeploy, and the unit may then shoot
and charge.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import hypot, tau

from warwright.games.aos3.battle.abilities.declarations import SigmarAbility
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.battle.moves import drawn_up
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import shapes_of
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse, unit_of
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.units.abilities import SetUp
from warwright.games.aos3.units.keywords import PLACES
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import SLACK, gap
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases, Point, Shape, turned
from warwright.tabletop.skirmish.moves import is_clear

RESERVE = Question("reserve", "Is {unit} deployed, or held in reserve by {ability}?")
SET_UP = Question("set up", "Where is {unit} set up?")

LAST_ROUND_IN_RESERVE = 3
_GRID, _WAYS = 4.0, 12
"""The inches between the places that are offered, and how many are offered round each thing."""


def hold_in_reserve(battle: SigmarBattle) -> list[SigmarUnit]:
    """Before deployment, each unit that has an ability for it may be kept off the table."""
    held: list[SigmarUnit] = []
    for unit in battle.reserves:
        if ability := arrival_of(unit):
            fellows = [each for each in held if each.side is unit.side]
            army = battle.side_states[unit.side].units
            if ability.rule.numbers["set_up"].half and 2 * (len(fellows) + 1) > len(army):
                continue
            about = {"unit": unit, "ability": ability, "held": fellows}
            if battle.choose(unit.side, RESERVE, ("deploy", "reserve"), **about) == "reserve":
                held.append(unit)
                battle.notes.use("reserves")
                battle.emit("reserve", "{} {} in reserve, by {}.", unit, unit.verb("wait"), ability)
    return held


def arrival_of(unit: SigmarUnit) -> SigmarAbility | None:
    return next((each for each in unit.prepared.abilities if "arrives" in each.does), None)


def lose_late_reserves(battle: SigmarBattle) -> None:
    while battle.reserves and battle.turn > LAST_ROUND_IN_RESERVE:
        unit = battle.reserves.pop(0)
        battle.wound(unit.troops, unit.troops.wounds, None, "in reserve")
        battle.emit("reserve", "{} {} destroyed in reserve.", unit, unit.verb("are"))


def places_for(
    battle: SigmarBattle, unit: SigmarUnit, use: SigmarUse, grid: float = _GRID
) -> list[Bases]:
    """Where an ability may set a unit up."""
    terms: SetUp = use.ability.rule.numbers["set_up"]
    return places_on(terms, battle, unit, _anchors(battle, unit, use, terms), grid)


def places_on(
    terms: SetUp, battle: SigmarBattle, unit: SigmarUnit, anchors: list[Shape], grid: float = _GRID
) -> list[Bases]:
    """Those that keep to the terms: of a grid, and of rings round each enemy and each anchor."""
    bases, scenario = drawn_up(battle, unit), battle.scenario
    xs = _across(bases.extent(-1, 0), scenario.width - bases.extent(1, 0), grid)
    ys = _across(bases.extent(0, -1), scenario.depth - bases.extent(0, 1), grid)
    points = [(x, y) for x in xs for y in ys]
    ways = round(_WAYS * _GRID / grid)
    for enemy in battle.own(unit.side.other):
        points += _round(enemy.shape, bases, terms.from_enemies + 2 * SLACK, ways)
    for anchor in anchors:
        points += _round(anchor, bases, 0.1, ways)

    def is_anchored(place: Bases) -> bool:
        if terms.of == "edge":
            return _is_by_an_edge(battle, place, terms.within)
        return not terms.of or any(wholly_within(place, each, terms.within) for each in anchors)

    return [
        place
        for place in (bases.moved(x, y) for x, y in points)
        if is_anchored(place)
        and is_clear(battle, unit, place, terms.from_enemies)
        and battle.is_free(unit, place)
    ]


def _anchors(battle: SigmarBattle, unit: SigmarUnit, use: SigmarUse, terms: SetUp) -> list[Shape]:
    if terms.of in ("", "edge", "user"):
        return [use.user.shape] if terms.of == "user" else []
    if terms.of == "other overgrown terrain":
        return _other_overgrown(battle, unit, terms.within)
    if terms.of in PLACES:
        return shapes_of(battle, unit.side, terms.of)
    return [s for s in shapes_of(battle, unit.side, "friend", terms.of) if s is not unit.shape]


def _other_overgrown(battle: SigmarBattle, unit: SigmarUnit, inches: int) -> list[Shape]:
    """Those that no enemy is in combat range of, less the one that the unit has to leave by."""
    shapes = shapes_of(battle, unit.side, "overgrown terrain")
    near = [each for each in shapes if unit.present and wholly_within(unit.bases, each, inches)]
    left = near or sorted(shapes, key=lambda each: gap(unit.shape, each))[: unit.present]
    others = [shape for shape in shapes if left != [shape]]
    return [shape for shape in others if not battle.around(shape, unit.side.other, IN_COMBAT)]


def _across(low: float, high: float, step: float) -> list[float]:
    count = max(1, round((high - low) / step))
    return [low + (high - low) * n / count for n in range(count + 1)]


def _round(shape: Shape, bases: Bases, inches: float, ways: int) -> Iterator[Point]:
    """Middles for some bases, on every side of a shape and about so far from it."""
    for way in range(ways):
        dx, dy = turned(0, 1, tau * way / ways)
        away = shape.radius + bases.radius + inches
        away -= gap(bases.moved(shape.x + dx * away, shape.y + dy * away), shape) - inches
        yield shape.x + dx * away, shape.y + dy * away


def _is_by_an_edge(battle: SigmarBattle, place: Bases, inches: float) -> bool:
    width, depth = battle.scenario.width, battle.scenario.depth
    return all(min(x, y, width - x, depth - y) + r <= inches for x, y, r in place.discs)


def _place_for(battle: SigmarBattle, unit: SigmarUnit, use: SigmarUse) -> Bases | None:
    if places := places_for(battle, unit, use):
        return battle.choose(unit.side, SET_UP, places, unit=unit)
    battle.emit("ability", "{} finds no room for {}.", use.ability.name, unit.name)
    return None


def _teleport(battle: SigmarBattle, use: SigmarUse) -> None:
    unit = use.targets[0]
    if place := _place_for(battle, unit, use):
        battle.notes.use("set-ups")
        unit.charge_target = unit.garrison = unit.came_from = None
        unit.arrived = True
        battle.place(unit, place)
        battle.profile(unit)
        farthest = hypot(battle.scenario.width, battle.scenario.depth)
        sentence = "{} {} set up again."
        battle.emit("vanish", sentence, unit, unit.verb("are"), unit=unit, allowance=farthest)


def _arrive(battle: SigmarBattle, use: SigmarUse) -> None:
    unit = use.user
    if place := _place_for(battle, unit, use):
        battle.notes.use("reserves", "set-ups")
        battle.reserves.remove(unit)
        battle.place(unit, place)
        unit.arrived = True
        battle.profile(unit)
        battle.emit("deploy", "{} {} from reserve.", unit, unit.verb("arrive"), unit=unit)
        offer(battle, unit.side, "arrived", unit)


def summoned_by(battle: SigmarBattle, use: SigmarUse) -> SigmarUnit:
    """The unit that a use would bring. Its deeds count towards its summoner's entry."""
    prepared: PreparedUnit = battle.side_states[use.side].army.summoned[use.ability]
    unit = unit_of(prepared, battle.profiles, use.side, use.user.troops.unit_stats)
    unit.starting = False
    return unit


def _summon(battle: SigmarBattle, use: SigmarUse) -> None:
    unit = summoned_by(battle, use)
    if place := _place_for(battle, unit, use):
        battle.notes.use("summoning", "set-ups")
        battle.side_states[use.side].units.append(battle.register(unit))
        battle.place(unit, place)
        battle.profile(unit)
        battle.emit("deploy", "{} {} summoned.", unit, unit.verb("are"), unit=unit)


SET_UPS: dict[str, Callable[[SigmarBattle, SigmarUse], None]] = {
    "teleports": _teleport,
    "arrives": _arrive,
    "summons": _summon,
}
