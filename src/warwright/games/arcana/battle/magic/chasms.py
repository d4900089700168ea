"""Ground of any shape: the rectangles that are offered ready made, and drawing any other."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit, Casting
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, circle, towards
from warwright.tabletop.table.sight import sees

FIRST_SQUARE = Question("first square", "Where does {spell} begin?")
NEXT_SQUARE = Question("next square", "Which square is added to {spell}, if any?", "target")

DRAWN = "drawn square by square"

_DEPTHS = (2, 1, 4)
"""Of the rectangles on offer, in inches."""
_TOUCHING = 0.1
_AHEAD = 0.5


class Square(NamedTuple):
    """One base unit of the table, by its south-west corner."""

    x: int
    y: int

    def __str__(self) -> str:
        return f'{self.x + 0.5}" across and {self.y + 0.5}" from the south edge'

    def box(self, width: int = 1, depth: int = 1) -> Box:
        return Box(self.x + width / 2, self.y + depth / 2, 0, 1, width, depth)


def _touches_an_enemy(battle: ArcanaBattle, use: Casting, box: Box) -> bool:
    return any(within(box, enemy.shape, _TOUCHING) for enemy in battle.own(use.side.other))


def across_path(battle: ArcanaBattle, use: Casting, enemy: ArcanaUnit) -> Iterator[Casting]:
    """Rectangles of the spell's whole area, between an enemy and the unit nearest to it."""
    its, foe = enemy.shape, battle.nearest_enemy(enemy) or use.user
    dx, dy, _ = towards(its.x, its.y, foe.shape.x, foe.shape.y)
    for depth in _DEPTHS:
        out, width = its.extent(dx, dy) + _AHEAD + depth / 2, use.ability.area / depth
        box = Box(its.x + dx * out, its.y + dy * out, dx, dy, width, depth)
        if not _touches_an_enemy(battle, use, box):
            yield use._replace(place=box, detail=f'{width:g}" by {depth}"')


def draw(battle: ArcanaBattle, use: Casting) -> list[Box]:
    """The caster picks a square in range and in sight, and then each next to one so far."""
    spell, home, table = use.ability, use.user, battle.scenario

    def is_clear(square: Square) -> bool:
        return battle.on_table(square.box()) and not _touches_an_enemy(battle, use, square.box())

    starts = [
        square
        for square in map(Square._make, product(range(int(table.width)), range(int(table.depth))))
        if within(home.shape, middle := circle(square.x + 0.5, square.y + 0.5, 0.01), spell.range)
        and is_clear(square)
        and sees(battle, home, middle)
    ]
    if not starts:
        return []
    squares = [battle.choose(use.side, FIRST_SQUARE, starts, spell=spell.name)]
    while len(squares) < spell.area:
        around = {Square(x + i, y + j) for x, y in squares for i in (-1, 0, 1) for j in (-1, 0, 1)}
        options = [Option(each) for each in sorted(around.difference(squares)) if is_clear(each)]
        chosen = battle.offer(use.side, NEXT_SQUARE, options, spell=spell.name)
        if chosen is None:
            break
        squares.append(chosen)
    return list(_rectangles(set(squares)))


def _rectangles(left: set[Square]) -> Iterator[Box]:
    """The same ground in fewer pieces, as each piece slows every move that is planned."""
    while left:
        x, y = corner = min(left)
        width = depth = 1
        while (x + width, y) in left:
            width += 1
        while all((x + across, y + depth) in left for across in range(width)):
            depth += 1
        left -= {Square(x + i, y + j) for i in range(width) for j in range(depth)}
        yield corner.box(width, depth)
