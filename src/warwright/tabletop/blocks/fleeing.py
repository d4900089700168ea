"""Blocks that flee, are pursued, and rally."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import inf

from warwright.tabletop.ai.blocks.evaluator import Adviser
from warwright.tabletop.blocks.movement import arrive, follow, is_clear, pivot, traced
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import Host
from warwright.tabletop.geometry.measure import SLACK, in_the_way, span
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import Path, straight

_STEP = 0.5
_ASKEW = 0.9
"""A block turns to pursue if the cosine of its angle to the chase is below this."""


def away_from(host: Host, enemy: Host) -> Point:
    return towards(enemy.shape.x, enemy.shape.y, host.shape.x, host.shape.y)[:2]


def rout(host: Host, by: Host | None) -> None:
    host.fleeing, host.feinted = True, False
    host.broken_by = by.exposed if by else host.broken_by
    for member in host.members:
        member.deeds.broke = 1


def flee(battle: Battle, host: Host, way: Point, chasers: Sequence[Host] = ()) -> None:
    if not gave_up(battle, host):
        run(battle, host, way, battle.roller.throw("flight", battle.running(host, chasers)))


def flee_on(battle: Battle, host: Host, way: Point) -> None:
    """After a failed rally, when the flight is no longer by choice."""
    host.feinted = False
    flee(battle, host, way)


def gave_up(battle: Battle, host: Host) -> bool:
    if not battle.gives_up(host):
        return False
    battle.destroy(host, host.broken_by, "fled", "{} is too few to flee, and scatters.")
    return True


def run(battle: Battle, host: Host, way: Point, inches: float) -> None:
    """It turns and runs through whatever is in its way, and on until it has room to stand."""
    battle.notes.use("fleeing")
    battle.disengage(host)
    host.done = host.moved = host.busy = True
    shape, (dx, dy) = host.shape, way
    start = shape.posed(shape.x, shape.y, dx, dy) if isinstance(shape, Box) else shape
    while battle.on_table(end := start.moved(dx * inches, dy * inches)):
        if is_clear(battle, host, end):
            break
        inches += _STEP
    else:
        battle.destroy(host, host.broken_by, "fled", "{} flees off the table.")
        return

    def meets(other: Shape) -> bool:
        return (
            in_the_way(start, dx, dy, inches, other) and 0 < span(start, dx, dy, other)[0] < inches
        )

    through = [other for other in battle.bodies if other is not host and meets(other.shape)]
    ground = [piece for piece in battle.pieces if piece in host.ground or meets(piece.shape)]
    battle.place(host, end)
    # Turning about is free, and takes a front corner no farther than across the block.
    allowance = inches + 2 * shape.radius * bool(host.files)
    battle.tell("flee", '{} flees {:.0f}".', host, inches, unit=host, allowance=allowance)
    battle.rushed(host, ground, through)
    battle.settle()


def break_off(battle: Battle, host: Host, foes: Sequence[Host]) -> list[Host]:
    """A broken unit flees from the largest of those that it fought. Returns its pursuers."""
    way = away_from(host, max(foes, key=lambda foe: foe.wounds))
    able = [f for f in host.foes if not (f.fleeing or f.busy) and all(e.fleeing for e in f.foes)]
    pursuers: list[Host] = []
    for foe in able:
        if battle.is_frenzied(foe) or _pursues(battle, foe, host, way, len(pursuers)):
            pursuers.append(foe)
    if gave_up(battle, host):
        return pursuers
    fled = battle.roller.throw("flight", battle.running(host, foes))
    rolls = {foe: battle.roller.throw("pursuit", battle.running(foe)) for foe in pursuers}
    battle.notes.use(*["pursuit"] * bool(pursuers))
    if catcher := next((foe for foe, inches in rolls.items() if inches >= fled), None):
        battle.destroy(host, catcher.exposed, "caught", "{} is run down by {}.", catcher)
    else:
        run(battle, host, way, fled)
    for foe, inches in rolls.items():
        if foe.present:
            battle.disengage(foe)
            _chase(battle, foe, way, inches, "pursues", host)
    return pursuers


def _pursues(battle: Battle, host: Host, quarry: Host, way: Point, others: int) -> bool:
    assert isinstance(battle.judge, Adviser)
    worth = partial(battle.judge.pursuit, host, quarry, way, others)
    chosen = battle.choose(host.side, "pursue or hold", pursue=worth, hold=float)
    return chosen == "pursue" or not battle.holds_back(host)


def overrun(battle: Battle, host: Host, fallen: Host) -> None:
    """A charger whose enemies are all dead may carry straight on."""
    shape = host.shape
    way = (shape.ux, shape.uy) if isinstance(shape, Box) else away_from(fallen, host)
    dice = battle.running(host)

    def onwards() -> float:
        met = straight(battle, host, shape, way, dice.mean, inf, touching=True).met
        if not isinstance(met, Host) or met.side is host.side:
            return -1.0
        won, lost = battle.judge.clash(host, met, side_of(met.shape, shape))
        return won - lost

    ask = partial(battle.choose, host.side, "overrun or hold", overrun=onwards, hold=float)
    if battle.is_frenzied(host) or ask() == "overrun":
        battle.notes.use("overrun")
        _chase(battle, host, way, battle.roller.throw("pursuit", dice), "overruns", None)


def _chase(
    battle: Battle, host: Host, way: Point, inches: int, verb: str, quarry: Host | None
) -> None:
    """Running into a new enemy is a charge, to which there is no reaction."""
    shape = host.shape
    if isinstance(shape, Box):
        # With no room to turn it goes straight on, unless that would take it the wrong way.
        along = shape.ux * way[0] + shape.uy * way[1]
        if along < _ASKEW and not pivot(battle, host, way) and along < _ASKEW / 2:
            return
        assert isinstance(host.shape, Box)
        way = host.shape.ux, host.shape.uy

    def plan(most: float, touching: bool = True) -> Path:
        return straight(battle, host, host.shape, way, most, inf, touching=touching)

    path = traced(battle, host, plan, inches + SLACK)
    # Nor does it run into another that broke with its quarry, and has yet to flee.
    if isinstance(met := path.met, Host) and (met is quarry or (met.fleeing and met.foes)):
        path = plan(inches, touching=False)._replace(met=None)
    host.busy = True
    sentence = "{} {}, but has no room to move." if path.inches < _STEP else '{} {} {:.0f}".'
    follow(battle, host, path, inches, "pursue", sentence, verb, path.inches)
    if isinstance(met := path.met, Host) and met.side is not host.side and host.wounds:
        battle.tell("charge", "{} runs into {}.", host, met, unit=host, target=met)
        arrive(battle, host, met, side_of(met.shape, host.shape))
    battle.settle()


def rally(battle: Battle, host: Host) -> None:
    """It faces the nearest enemy, if there is room to turn."""
    host.fleeing = False
    battle.tell("rally", "{} rallies.", host, unit=host)
    if enemy := battle.nearest_enemy(host):
        pivot(battle, host, away_from(enemy, host))
