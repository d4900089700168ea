"""A battle in progress: who is near whom, what is in play, and each side's points."""

from __future__ import annotations

from abc import ABC
from math import ceil, inf
from typing import TYPE_CHECKING

from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.dice.notation import D6
from warwright.games.aos3.battle.attacks import Meeting, SigmarAttacks
from warwright.games.aos3.battle.battleplans.keys import Plan
from warwright.games.aos3.battle.profiles import ProfileCache, SigmarProfile
from warwright.games.aos3.battle.surroundings import profile_of
from warwright.games.aos3.battle.units import Mark, SideState, SigmarUnit, Summoned
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.state import BattleState, GameSeed
from warwright.tabletop.geometry.measure import gap, in_the_way, span, within
from warwright.tabletop.geometry.ranges import farthest
from warwright.tabletop.geometry.shapes import Bases, Shape, circle, towards
from warwright.tabletop.skirmish.coherency import Coherency
from warwright.tabletop.table.objectives import Objective
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.terrain import Piece

if TYPE_CHECKING:
    from warwright.games.aos3.ai.abilities import AbilityEvaluator

COHERENCY = Coherency(1.0, 6)

_MIST, _TALL = 3, 10
"""A shroud hides what is behind so many inches of it, but for models of so many Wounds."""


class SigmarBattle(BattleState[SigmarUnit], ABC):
    evaluator: AbilityEvaluator

    def __init__(
        self,
        scenario: Scenario,
        game_seed: GameSeed,
        profiles: ProfileCache,
        attack_cache: SigmarAttacks,
    ) -> None:
        super().__init__(scenario, game_seed)
        self.plan: Plan = scenario.own
        self.profiles, self.attack_cache, self.notes = profiles, attack_cache, profiles.notes
        self.side_states: dict[Side, SideState] = {}
        self.objectives: list[Objective] = []
        self.besieged: SigmarUnit | None = None
        """The Nexus, where the battle is about it."""
        self.summoned: list[Summoned] = []
        self.mists: list[tuple[Piece, Side]] = []
        self.active = self.first = self.sides[0]
        self.changes = 0
        """Counts moves, so that what was worked out from positions can be kept until the next."""

    def slowing(self, unit: SigmarUnit, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" else 1.0

    def figure(self, rule: str, key: str) -> int:
        return int(self.notes.book.rules[rule].numbers[key])

    def passes(self, name: str, needs: int) -> bool:
        """One die. A roll that nothing asks for, of 0, is not made and fails."""
        return needs > 0 and self.roller.throw(name, D6) >= needs

    # Who is where

    def own(self, side: Side) -> list[SigmarUnit]:
        return [
            unit for unit in self.side_states[side].units if unit.present and unit.troops.wounds
        ]

    def place(self, unit: SigmarUnit, shape: Shape) -> None:
        """Units are in combat with every enemy within 3", however they came to be there."""
        super().place(unit, shape)
        self.changes += 1
        for enemy in self.own(unit.side.other):
            if within(shape, enemy.shape, IN_COMBAT):
                self.engage(unit, "front", enemy, "front")
            elif enemy in unit.foes:
                self.disengage(unit, [enemy])

    def around(self, shape: Shape, side: Side, inches: float) -> list[SigmarUnit]:
        return [unit for unit in self.own(side) if within(shape, unit.shape, inches)]

    def sees(
        self, unit: SigmarUnit, target: SigmarUnit | Shape, start: Shape | None = None
    ) -> bool:
        shape, its = start or unit.shape, target.shape if isinstance(target, SigmarUnit) else target
        if target is unit:
            return True
        tall = max(unit.troops.each, target.troops.each if isinstance(target, SigmarUnit) else 0)
        dx, dy, length = towards(shape.x, shape.y, its.x, its.y)
        for piece, _ in self.mists if tall < _TALL else ():
            enters, leaves = span(circle(shape.x, shape.y, 0.01), dx, dy, piece.shape)
            if min(leaves, length) - max(enters, 0) > _MIST:
                return False
        self.notes.use("sight-lines")
        # Units hide nothing, so with no terrain between them no line has to be drawn.
        lane = circle(shape.x, shape.y, max(shape.radius, its.radius))
        screens = (piece.shape for piece in self.pieces if piece.kind.blocks_sight)
        screened = any(in_the_way(lane, dx, dy, length, screen) for screen in screens)
        return not screened or sees(self, unit, its, lambda _: True, shape)

    def profile(self, unit: SigmarUnit, *, for_bravery: bool = False) -> SigmarProfile:
        """Its rules now. Auras of Bravery are only measured for a test of `for_bravery`."""
        profile = profile_of(self, unit, for_bravery)
        if not for_bravery:
            unit.profile = profile
        return profile

    def meeting(self, unit: SigmarUnit, target: SigmarUnit, *, missile: bool = False) -> Meeting:
        """With its numbers no more exact than any rule asks."""
        banded = self.profiles.banded
        distance = far = IN_COMBAT
        if missile:
            distance = ceil(gap(unit.shape, target.shape))
            far = (
                ceil(farthest(target.bases, unit.shape)) if "farthest" in self.profiles.asked else 0
            )
        return Meeting(
            missile,
            banded("distance", max(0, distance)),
            banded("farthest", far),
            banded("target models", unit.troops.models),
            banded("target models", target.troops.models),
            unit.charging,
            target.charging,
            any(mark.chosen is target for mark in unit.marks),
            any(mark.chosen is unit for mark in target.marks),
        )

    # What is in play

    def mark(self, unit: SigmarUnit, mark: Mark) -> None:
        unit.marks.append(mark)
        self._remark(unit)

    def unmark(self, unit: SigmarUnit, *marks: Mark) -> None:
        unit.marks = [mark for mark in unit.marks if mark not in marks]
        self._remark(unit)

    def _remark(self, unit: SigmarUnit) -> None:
        auras = (aura for mark in unit.marks for aura in mark.power.auras)
        unit.auras = (*unit.prepared.auras, *auras)
        self.profile(unit)

    def expire(self, until: str, side: Side | None = None) -> None:
        """End what lasts so long, of one side's making or of either's."""
        for unit in self.units:
            if unit.marks:
                due = [m for m in unit.marks if m.power.until == until and side in (None, m.side)]
                if due:
                    self.unmark(unit, *due)

    def banish(self, spell: Summoned) -> None:
        """However it goes, it cannot be summoned again in this turn."""
        if spell in self.summoned:
            self.summoned.remove(spell)
            self.side_states[spell.caster.side].this_turn.add(spell.power)
            self.lift(spell.piece)
            self.emit("spell", "{} leaves the table.", spell.power.name)

    def banish_spells_of(self, unit: SigmarUnit) -> None:
        """An endless spell goes with its summoner, and with its prey."""
        for spell in [s for s in self.summoned if unit in (s.caster, s.prey)]:
            self.banish(spell)

    def feed_spells(self, unit: SigmarUnit, fallen: list[Bases]) -> None:
        for spell in self.summoned:
            living = any(map(unit.prepared.is_a, spell.power.only))
            if living and any(within(m, spell.piece.shape, spell.power.inches) for m in fallen):
                spell.fed = True

    # Points

    def generals(self, side: Side) -> list[SigmarUnit]:
        return [b for b in self.own(side) if b.prepared.general or b.profile.has("general")]

    def earn(self, side: Side, points: int, why: str) -> None:
        """Discipline points, which only an Ossiarch army has."""
        side_state = self.side_states[side]
        if points and side_state.army.ossiarch:
            side_state.points += points
            self._tell_gain(side_state, counted(points, "discipline point"), why)

    def grant(self, side: Side, points: int, why: str) -> None:
        """Command points."""
        side_state = self.side_states[side]
        if side_state.army.ossiarch:
            self.notes.use("no-cp-for-ossiarchs")
            return
        self.notes.use("command-points")
        kept = sum([self.keeps_point(side) for _ in range(points)])
        side_state.points += kept
        if kept < points:
            why += f" (the enemy cancels {points - kept})"
        self._tell_gain(side_state, counted(points, "command point"), why)

    def _tell_gain(self, side_state: SideState, gained: str, why: str) -> None:
        sentence = "{} gains {} for {}, and now has {}."
        self.emit(
            "power",
            sentence,
            side_state.side.name,
            gained,
            why,
            side_state.points,
            points=side_state.points,
        )

    def keeps_point(self, side: Side) -> bool:
        """Whether a new command point escapes the enemy's spies and curses."""
        theirs = self.side_states[side.other]
        for enemy in self.own(side.other):
            if "spies" in enemy.prepared.words and (enemy, "spied") not in theirs.this_turn:
                theirs.this_turn.add((enemy, "spied"))
                if self.passes("spy", self.profile(enemy).lowest("spies")):
                    return False
            if self.passes("curse of oaths", enemy.profile.lowest("oathbreaker")):
                return False
        return True
