"""A table with no game on it, for testing the engine alone."""

from math import cos, inf, radians, sin

from tests.battles.stage import NORTH, SOUTH
from warwright.combat.state import Side
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.table.footprints import formation_at
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import Member, TableUnit, UnitStats

COSTS = {"open": 1, "difficult": 2, "very difficult": 4, "impassable": inf}


class Sandbox(BattleState):
    def __init__(self):
        super().__init__(Scenario("Sandbox", "", 72, 48, 12, 6), GameSeed(1, 0))

    def slowing(self, unit, piece):
        return COSTS[piece.kind.going]

    def put(self, side, models, x, y, *, files=0, heading=None, base=(1.0, 1.0)):
        side = Side[side]
        keys = {
            "wounds_each": 1,
            "wounds": models,
            "full_wounds": models,
            "cost": 1,
            "character": False,
        }
        troops = Member(name="Troops", side=side, base=base, unit_stats=UnitStats(), **keys)
        unit = self.register(TableUnit(side=side, members=[troops], files=files))
        angle = radians((NORTH if side is Side.A else SOUTH) if heading is None else heading)
        shape, unit.owners = formation_at(unit, files, (x, y), (cos(angle), sin(angle)))
        self.place(unit, shape)
        return unit

    def terrain(self, shape, going="open", **keys):
        piece = Piece(Kind("test", "rocks", going, **keys), shape)
        self.lay(piece)
        return piece
