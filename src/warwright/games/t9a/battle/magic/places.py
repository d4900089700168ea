"""Where a spell that is cast on the ground may go.

Every place, at every cost, would make a long list of castings. So that list has the likely places,
and one entry for anywhere else, which a further question settles before the dice are rolled.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from warwright.games.t9a.battle.magic.spellbook import Casting
from warwright.games.t9a.battle.magic.state import MagicState
from warwright.games.t9a.battle.movement.headings import COMPASS
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import overlap, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape, circle

SPELL_PLACE = Question("place spell", "Where does {spell} go?")
WALL_FACING = Question("wall facing", "Which way does the wall face?")

ELSEWHERE = "at a place to be picked"
"""The `detail` of a use that has no place yet."""
_WALL_SIZE, _WALL_AHEAD = (6, 1), 0.6
_MARKER_RADIUS = 0.5
_NEIGHBOURS = 8
"""The inches between two enemies that one marker is likely to catch together."""


def walls(magic: MagicState, use: Casting) -> Iterator[Casting]:
    """The likely places are just ahead of each friendly block."""
    for unit in magic.battle.own(use.side):
        if isinstance(box := unit.shape, Box) and not unit.foes:
            wall = Box(*box.point(0, box.half_depth + _WALL_AHEAD), box.ux, box.uy, *_WALL_SIZE)
            if _fits(magic, use, wall):
                yield use._replace(place=wall)
    if any(any(_walls_at(magic, use, point)) for point in _grid(magic, use)):
        yield use._replace(detail=ELSEWHERE)


def points(magic: MagicState, use: Casting) -> Iterator[Casting]:
    """The likely places are under each enemy, and midway between two that are near each other."""
    enemies = [enemy.shape for enemy in magic.battle.own(use.side.other)]
    pairs = (pair for pair in combinations(enemies, 2) if within(*pair, _NEIGHBOURS))
    likely = [(its.x, its.y) for its in enemies]
    likely += [((a.x + b.x) / 2, (a.y + b.y) / 2) for a, b in pairs]
    for point in likely:
        if use.user.shape.distance(*point) <= magic.range_of(use):
            yield use._replace(place=circle(*point, _MARKER_RADIUS))
    yield use._replace(detail=ELSEWHERE)


def placed(magic: MagicState, use: Casting) -> Casting:
    """Ask where a use that is cast `ELSEWHERE` goes."""
    battle, is_wall = magic.battle, use.ability.target == "wall"
    spots = [
        circle(*point, _MARKER_RADIUS)
        for point in _grid(magic, use)
        if not is_wall or any(_walls_at(magic, use, point))
    ]
    place: Shape = battle.choose(use.side, SPELL_PLACE, spots, spell=use.ability.name)
    if is_wall:
        turns = dict(_walls_at(magic, use, (place.x, place.y)))
        place = turns[battle.choose(use.side, WALL_FACING, list(turns))]
    return use._replace(place=place, detail=None)


def _grid(magic: MagicState, use: Casting) -> Iterator[Point]:
    """Every whole inch of the table that is in range."""
    table, here, reach = magic.battle.scenario, use.user.shape, magic.range_of(use)
    spots = product(range(1, int(table.width)), range(1, int(table.depth)))
    return (point for point in spots if here.distance(*point) <= reach)


def _walls_at(magic: MagicState, use: Casting, point: Point) -> Iterator[tuple[str, Box]]:
    """A wall is the same from both sides, so half of the compass covers every way."""
    for name, way in COMPASS[: len(COMPASS) // 2]:
        if _fits(magic, use, wall := Box(*point, *way, *_WALL_SIZE)):
            yield name, wall


def _fits(magic: MagicState, use: Casting, wall: Box) -> bool:
    battle = magic.battle
    if not (battle.on_table(wall) and within(use.user.shape, wall, magic.range_of(use))):
        return False
    others = [unit.shape for unit in battle.units] + [piece.shape for piece in battle.pieces]
    return not any(overlap(wall, other) for other in others)
