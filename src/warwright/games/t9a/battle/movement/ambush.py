"""Those who start off the table: Ambush, Special Ambush and Hidden."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.dice.notation import D6
from warwright.games.t9a.battle.state import TOO_LATE, NinthAgeBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Arrive, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Shape, towards
from warwright.tabletop.table.footprints import formation_at, refit

REVEAL = Question("reveal", "In which unit is {member} revealed, if now?")
STAY_HIDDEN = "stay hidden"
LAST_TO_REVEAL = 4
"""The game turn after which a model that is still Hidden is lost."""

_FIRST_AMBUSH, _AMBUSH_ROLL, _TOO_LATE = 2, 3, 4
_STEP = 3
"""The inches between the places that ambushers are offered."""
_SPACING = 1
_GROUNDS = ("open", "forest", "rocks", "water")
"""Where a Special Ambush may be sprung: on open ground, or in terrain of these looks."""


def spring_ambushes(battle: NinthAgeBattle) -> None:
    waiting = battle.reserves if battle.turn >= _FIRST_AMBUSH else ()
    for unit in [unit for unit in waiting if unit.side is battle.active]:
        if not unit.all_have("hidden"):
            _spring(battle, unit)


def _spring(battle: NinthAgeBattle, unit: AlternatingUnit) -> None:
    """One that has passed its roll must come on, and takes the first place if it picks none."""
    grounds = [ground for ground in _GROUNDS if unit.has(f"ambushes from {ground}")]
    offered = _places_in(battle, unit, grounds) if grounds else _edge_places(battle, unit)
    passed = battle.roller.throw("Ambush", D6) >= _AMBUSH_ROLL
    if not (passed and (places := [each for each in offered if has_room(battle, unit, each)])):
        battle.emit("state", "{} stays in ambush.", unit)
        return
    arrive(battle, unit, places)
    if battle.turn >= _TOO_LATE:
        unit.flags[TOO_LATE] = 1
    if grounds:
        # For shooting it has marched.
        limits = battle.move_limits(unit)
        unit.has_acted = not (limits.nimble or unit.all_have("march and shoot"))
    how = "springs a Special Ambush" if grounds else "comes out of ambush"
    battle.emit("deploy", "{} {}.", unit, how, unit=unit)


def arrive(battle: NinthAgeBattle, unit: AlternatingUnit, places: list[Shape]) -> None:
    """Bring a unit out of reserve. It counts as having moved, and cannot march."""
    place = places[battle.ask(Arrive(unit.side, unit, places)) or 0]
    battle.reserves.remove(unit)
    battle.cannot_march.append(unit)
    unit.new_turn()
    unit.moved = True
    battle.place(unit, place)


def has_room(battle: NinthAgeBattle, unit: AlternatingUnit, place: Shape) -> bool:
    crowded = any(within(place, other.shape, _SPACING) for other in battle.units)
    return not crowded and battle.is_free(unit, place)


def facing_the_enemy(battle: NinthAgeBattle, unit: AlternatingUnit, place: Shape) -> Shape:
    enemies = (enemy.shape for enemy in battle.own(unit.side.other))
    near = min(enemies, key=lambda its: its.distance(place.x, place.y), default=None)
    if near and isinstance(place, Box) and (near.x, near.y) != (place.x, place.y):
        return place.posed(place.x, place.y, *towards(place.x, place.y, near.x, near.y)[:2])
    return place


def _edge_places(battle: NinthAgeBattle, unit: AlternatingUnit) -> Iterator[Shape]:
    """With its back to an edge, its own edge first."""
    size, ahead = (battle.scenario.width, battle.scenario.depth), battle.forwards(unit.side)
    for dx, dy in ((0.0, ahead), (1.0, 0.0), (-1.0, 0.0), (0.0, -ahead)):
        shape, unit.owners = formation_at(unit, unit.files, (0, 0), (dx, dy))
        length, depth = size if dy else size[::-1]
        out = shape.extent(-dx, -dy)
        out = out if dx + dy > 0 else depth - out
        for along in range(_STEP, int(length), _STEP):
            yield shape.moved(along, out) if dy else shape.moved(out, along)


def _places_in(
    battle: NinthAgeBattle, unit: AlternatingUnit, grounds: list[str]
) -> Iterator[Shape]:
    """With its middle on one of these kinds of ground."""
    shape, unit.owners = formation_at(unit, unit.files, (0, 0), (0, battle.forwards(unit.side)))
    for x in range(_STEP, int(battle.scenario.width), _STEP):
        for y in range(_STEP, int(battle.scenario.depth), _STEP):
            looks = [piece.kind.look for piece in battle.pieces if not piece.shape.distance(x, y)]
            if any(look in grounds for look in looks or ["open"]):
                yield facing_the_enemy(battle, unit, shape.moved(x, y))


def reveal_the_hidden(battle: NinthAgeBattle) -> None:
    """As any player turn begins."""
    for unit in [unit for unit in battle.reserves if unit.all_have("hidden")]:
        member = unit.members[0]
        if battle.turn > LAST_TO_REVEAL:
            battle.wound(member, member.wounds, None, "destroyed")
            battle.reserves.remove(unit)
            battle.emit("state", "{} was never revealed, and is lost.", unit)
        elif hosts := [host for host in battle.own(unit.side) if _can_hide(battle, host, unit)]:
            options: list[AlternatingUnit | str] = [*hosts, STAY_HIDDEN]
            host = battle.choose(unit.side, REVEAL, options, member=member)
            if isinstance(host, AlternatingUnit):
                troops = host.members[0]
                battle.wound(troops, troops.wounds_each, None, "destroyed")
                battle.reserves.remove(unit)
                host.members.append(member)
                refit(battle, host)
                battle.just_revealed.append(member)
                battle.refresh_profiles()
                battle.emit("deploy", "{} is revealed in {}.", unit, host, unit=host)


def _can_hide(battle: NinthAgeBattle, host: AlternatingUnit, hidden: AlternatingUnit) -> bool:
    troops = host.members[0]
    his, theirs = (each.members[0].profile.regiment.stats for each in (hidden, host))
    alike = (his.height, his.base) == (theirs.height, theirs.base)
    able = host.files and troops.models > 1 and troops in battle.listed_members and not host.fleeing
    return bool(alike and able) and battle.may_join(hidden, host)
