"""A table with no game on it, for testing the engine alone."""

from math import cos, inf, radians, sin

from tests.battles.stage import NORTH, SOUTH
from warwright.combat.state import Side
from warwright.tabletop.engine.state import Deal, Field
from warwright.tabletop.table.footprints import drawn_up
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import Body, Deeds, Member

COSTS = {"open": 1, "difficult": 2, "very difficult": 4, "impassable": inf}


class Sandbox(Field):
    def __init__(self):
        super().__init__(Scenario("Sandbox", "", 72, 48, 12, 6), Deal(1, 0))

    def play(self):
        raise NotImplementedError

    def slowing(self, body, piece):
        return COSTS[piece.kind.going]

    def put(self, side, models, x, y, *, files=0, heading=None, base=(1.0, 1.0)):
        side = Side[side]
        keys = {"each": 1, "wounds": models, "full": models, "cost": 1, "character": False}
        troops = Member(name="Troops", side=side, base=base, deeds=Deeds(), **keys)
        body = self.enrol(Body(side=side, members=[troops], files=files))
        angle = radians((NORTH if side is Side.A else SOUTH) if heading is None else heading)
        shape, body.owners = drawn_up(body, files, (x, y), (cos(angle), sin(angle)))
        self.place(body, shape)
        return body

    def terrain(self, shape, going="open", **keys):
        piece = Piece(Kind("test", "rocks", going, **keys), shape)
        self.lay(piece)
        return piece
