"""The table of a battle in progress: who is near whom, and who sees what."""

from __future__ import annotations

from math import inf
from typing import Any

from warwright.combat.state import Side
from warwright.dice.notation import D6
from warwright.games.aos3.battle.battleplans.keys import ScenarioKeys
from warwright.games.aos3.battle.profiles import ProfileCache
from warwright.games.aos3.battle.units import EndlessSpell, SideState, SigmarUnit
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.abilities.system import AbilitySystem
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.geometry.measure import span, within
from warwright.tabletop.geometry.shapes import Shape, circle, towards
from warwright.tabletop.table.objectives import Objective
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import sees_past_terrain
from warwright.tabletop.table.terrain import Piece

TREE_FOLK = "Sylvaneth"
"""The keyword of those whom an Awakened Wyldwood neither harms nor blinds."""

_MIST_INCHES, _TALL_WOUNDS = 3, 10
"""Mist hides what is behind this many inches of it, except for models with this many Wounds."""


class SigmarTable(BattleState[SigmarUnit]):
    """As much of a battle as an `Allegiance` or a `Battleplan` needs."""

    abilities: AbilitySystem[Any]

    def __init__(self, scenario: Scenario, game_seed: GameSeed, profiles: ProfileCache) -> None:
        super().__init__(scenario, game_seed)
        self.scenario_keys: ScenarioKeys = scenario.own
        self.profiles, self.notes = profiles, profiles.notes
        self.side_states: dict[Side, SideState] = {}
        self.objectives: list[Objective] = []
        self.endless_spells: list[EndlessSpell] = []
        self.defensible: list[Piece] = []
        self.woods: list[Piece] = []
        self.moon: list[tuple[str, Shape]] = []
        """The name and the shape of the ground that the Bad Moon lights, and then of its next."""
        self.blazes: list[tuple[SigmarUnit, SigmarUnit, list[int]]] = []
        """Whose death harms whom as this phase ends, and the wounds."""
        self.active = self.first = self.sides[0]
        """The side whose turn it is, and the side that has the first turn of this round."""
        self.changes = 0
        """Counts moves, so that what was worked out from positions can be kept until the next."""

    @property
    def active_first(self) -> tuple[Side, Side]:
        return self.active, self.active.other

    @property
    def terrain_features(self) -> list[Piece]:
        """The pieces that are neither objectives nor endless spells."""
        return [piece for piece in self.pieces if piece.kind.look not in ("marker", "storm")]

    def is_home(self, shape: Shape, side: Side) -> bool:
        """Whether it is wholly in a side's territory, which is its half of the table."""
        ahead = self.forwards(side)
        return ahead * (shape.y - self.scenario.depth / 2) + shape.extent(0, ahead) <= 0

    def slowing(self, unit: SigmarUnit, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" else 1.0

    def figure(self, rule: str, key: str) -> int:
        """One of a rule's `numbers`."""
        return int(self.notes.book.rules[rule].numbers[key])

    def passes(self, name: str, needs: int) -> bool:
        """Whether a D6 reaches `needs`. If that is 0 no rule grants the roll, and it fails."""
        return needs > 0 and self.roller.throw(name, D6) >= needs

    def own(self, side: Side) -> list[SigmarUnit]:
        return [
            unit for unit in self.side_states[side].units if unit.present and unit.troops.wounds
        ]

    def generals(self, side: Side) -> list[SigmarUnit]:
        more = "general" in self.profiles.words
        own = self.own(side)
        return [u for u in own if u.prepared.general or (more and u.profile.has("general"))]

    def around(self, shape: Shape, side: Side, inches: float) -> list[SigmarUnit]:
        return [unit for unit in self.own(side) if within(shape, unit.shape, inches)]

    def place(self, unit: SigmarUnit, shape: Shape) -> None:
        """Units are in combat with every enemy within 3", however they came to be there."""
        super().place(unit, shape)
        self.changes += 1
        for enemy in self.own(unit.side.other):
            if within(shape, enemy.shape, IN_COMBAT):
                self.engage(unit, "front", enemy, "front")
            elif enemy in unit.foes:
                self.disengage(unit, [enemy])

    def sees(
        self, unit: SigmarUnit, target: SigmarUnit | Shape, start: Shape | None = None
    ) -> bool:
        """Whether a unit sees a target from where it is, or from `start`."""
        if target is unit:
            return True
        here, other = start or unit.shape, target if isinstance(target, SigmarUnit) else None
        there = target.shape if isinstance(target, SigmarUnit) else target
        if other and other.side is not unit.side:
            inches = other.profile.lowest("unseen")
            if inches and not within(here, there, inches):
                return False
        for mist in self.abilities.in_play:
            if mist.piece and _is_misted(here, there, mist.piece) and not _is_tall(unit, other):
                return False
        self.notes.use("sight-lines")
        # A garrison sees and is seen by its terrain, which so hides nothing from either.
        clear = [unit.garrison, other and other.garrison]
        if self.woods and unit.prepared.is_a(TREE_FOLK):
            clear += self.woods
        screens = [piece for piece in self.pieces if piece.kind.blocks_sight and piece not in clear]
        return sees_past_terrain(screens, here, there)


def _is_misted(here: Shape, there: Shape, piece: Piece) -> bool:
    dx, dy, length = towards(here.x, here.y, there.x, there.y)
    enters, leaves = span(circle(here.x, here.y, 0.01), dx, dy, piece.shape)
    return min(leaves, length) - max(enters, 0) > _MIST_INCHES


def _is_tall(*units: SigmarUnit | None) -> bool:
    return any(unit and unit.troops.wounds_each >= _TALL_WOUNDS for unit in units)
