"""A scenario file: the table, its terrain, and how long the battle lasts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, cos, hypot, pi, radians, sin
from random import Random
from typing import Any

from warwright.core.errors import quoted
from warwright.core.fields import Fields, Record, as_number
from warwright.core.names import fold, listed
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Shape, circle
from warwright.tabletop.table.terrain import WIDEST, Kind, Piece, read_kind

MOST_PIECES = 60

_SMALLEST_TABLE, _LARGEST_TABLE = 24, 240
_SHORT_SIDE, _LONG_SIDE = 12, 20
"""A longer piece, such as a river, is cut into lengths, so that a spell can change one."""
_WALL = 0.5
_USUAL_PIECES = 4
_LANE = 7
"""Random pieces leave this much room between them, for a block to pass."""
_APRON = 2
"""And this much before a deployment zone, where the table has the room."""
_TRIES, _TABLES = 30, 12
"""The places that are tried for a random piece, and the tables for the least number of them."""


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    place: str
    width: float
    depth: float
    deployment: float
    """The depth of each side's zone, along a long edge."""
    turns: int
    fixed: tuple[tuple[Kind, Shape], ...] = ()
    random_kinds: tuple[Kind, ...] = ()
    """A kind that is listed twice comes up twice as often."""
    random_pieces: tuple[int, int] = (0, 0)
    own: Any = None
    """The game's reading of its own keys."""

    def terrain(self, random: Random) -> list[Piece]:
        """Its own pieces, and then random ones between the deployment zones."""
        wanted, best = random.randint(*self.random_pieces), list[Piece]()
        for _ in range(_TABLES):
            best = max(best, self._laid(wanted, random), key=len)
            if len(best) >= len(self.fixed) + self.random_pieces[0]:
                break
        return best

    def _laid(self, wanted: int, random: Random) -> list[Piece]:
        pieces = [Piece(kind, shape) for kind, shape in self.fixed]
        for _ in range(wanted):
            kind = random.choice(self.random_kinds)
            for _ in range(_TRIES):
                shape = self._scattered(kind, random)
                if shape and not any(within(shape, piece.shape, _LANE) for piece in pieces):
                    pieces.append(Piece(kind, shape))
                    break
        return pieces

    def _scattered(self, kind: Kind, random: Random) -> Shape | None:
        size = random.uniform(*kind.sizes)
        margin = self.deployment + size / 2
        if 2 * margin > self.depth or size > self.width:
            return None
        margin = min(margin + _APRON, self.depth / 2)
        x = random.uniform(size / 2, self.width - size / 2)
        y = random.uniform(margin, self.depth - margin)
        if not kind.obstacle and kind.look != "building":
            return circle(x, y, size / 2)
        angle = pi / 2 + random.uniform(-0.4, 0.4)
        width, depth = (size, _WALL) if kind.obstacle else (size * 0.8, size * 0.6)
        return Box(x, y, cos(angle), sin(angle), width, depth)


def read_scenario(
    fields: Fields, name: str, game_kinds: Record, read_own: Callable[[Fields], Any] | None = None
) -> Scenario:
    """`name` is for a file that gives none, and `game_kinds` is the game's `terrain.toml`."""
    fields.has("notes")
    kinds = _kinds(fields.table("kinds", {}), _kinds(Fields(game_kinds, "terrain.toml"), {}))
    width, depth = table_size(fields)
    pieces = fields.tables("terrain")
    if len(pieces) > MOST_PIECES:
        raise fields.refuse("terrain", f"has more than {MOST_PIECES} pieces", "Leave some out.")
    random = fields.table("random", {})
    usual = min(_USUAL_PIECES, random.whole("most", 0, MOST_PIECES, _USUAL_PIECES))
    least = random.whole("least", 0, MOST_PIECES, usual if random.record else 0)
    most = random.whole("most", least, MOST_PIECES, least)
    drawn = [_kind(random, "kinds", each, kinds) for each in random.texts("kinds")]
    scenario = Scenario(
        name=fields.text("name", "") or name,
        place=fields.place,
        width=width,
        depth=depth,
        deployment=float(fields.number("deployment", 3, int(depth / 2) - 1, int(depth / 4))),
        turns=fields.whole("turns", 1, 30, 8),
        fixed=tuple(part for piece in pieces for part in _parts(piece, kinds, width, depth)),
        random_kinds=tuple(drawn or kinds.values()),
        random_pieces=(least, most),
        own=read_own(fields) if read_own else None,
    )
    fields.close()
    if (room := len(scenario.terrain(Random(0))) - len(scenario.fixed)) < least:
        cause = f"is {least}, and there is room between the deployment zones for about {room}"
        raise random.refuse("least", cause, "Lower it, or use a larger table or smaller kinds.")
    return scenario


def table_size(fields: Fields) -> tuple[float, float]:
    table = fields.table("table", {})
    return _inches(table, "width", 72), _inches(table, "depth", 48)


def _inches(table: Fields, key: str, usual: int) -> float:
    inches = as_number(table.raw(key, usual))
    if inches is None or not _SMALLEST_TABLE <= inches <= _LARGEST_TABLE:
        fix = f"Write it in inches, from {_SMALLEST_TABLE} to {_LARGEST_TABLE}."
        raise table.refuse(key, f"cannot be {quoted(table.raw(key))}", fix)
    return float(inches)


def _kinds(fields: Fields, known: dict[str, Kind]) -> dict[str, Kind]:
    return known | {
        fold(name): read_kind(name, fields.table(name), known.get(fold(name)))
        for name in fields.record
    }


def _kind(fields: Fields, key: str, name: str, kinds: Mapping[str, Kind]) -> Kind:
    if fold(name) not in kinds:
        known = listed([kind.name for kind in kinds.values()], "or")
        fix = f"Write {known}, or describe it under [kinds]."
        raise fields.refuse(key, f"names {quoted(name)}, which is no kind of terrain", fix)
    return kinds[fold(name)]


def _parts(
    piece: Fields, kinds: Mapping[str, Kind], width: float, depth: float
) -> Iterator[tuple[Kind, Shape]]:
    kind = _kind(piece, "kind", piece.text("kind"), kinds)
    x, y = float(piece.number("x", 0, ceil(width))), float(piece.number("y", 0, ceil(depth)))
    if piece.has("diameter") == piece.has("length"):
        fix = "Give a round piece a diameter, and any other a length and a breadth."
        raise piece.refuse("diameter", "or length is needed, and not both", fix)
    angle = radians(piece.number("angle", -360, 360, 0))
    if piece.has("diameter"):
        yield kind, circle(x, y, float(piece.number("diameter", 1, WIDEST)) / 2)
        return
    length = float(piece.number("length", 1, ceil(hypot(width, depth))))
    if kind.obstacle and not piece.has("breadth"):
        breadth = _WALL
    else:
        breadth = float(piece.number("breadth", 1, _SHORT_SIDE))
    whole = Box(x, y, -sin(angle), cos(angle), length, breadth)
    count = ceil(length / _LONG_SIDE)
    for part in range(count):
        centre = whole.point((part + 0.5) * length / count - length / 2, 0)
        yield kind, Box(*centre, whole.ux, whole.uy, length / count, breadth)
