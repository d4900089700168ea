"""A battle in progress: who is near whom, what is in play, and each side's points."""

from __future__ import annotations

from abc import ABC
from math import ceil, inf
from typing import TYPE_CHECKING

from warwright.combat.state import Side
from warwright.core.names import counted
from warwright.dice.notation import D6
from warwright.games.aos3.battle.attacks import Armoury, Meeting
from warwright.games.aos3.battle.battleplans.keys import Plan
from warwright.games.aos3.battle.profiles import Form, Forms
from warwright.games.aos3.battle.surroundings import form_of
from warwright.games.aos3.battle.units import Band, Camp, Mark, Summoned
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.state import Deal, Field
from warwright.tabletop.geometry.measure import gap, in_the_way, span, within
from warwright.tabletop.geometry.ranges import farthest
from warwright.tabletop.geometry.shapes import Shape, circle, towards
from warwright.tabletop.skirmish.coherency import Coherency
from warwright.tabletop.table.objectives import Objective
from warwright.tabletop.table.scenario import Scenario
from warwright.tabletop.table.sight import sees
from warwright.tabletop.table.terrain import Piece

if TYPE_CHECKING:
    from warwright.games.aos3.ai.abilities import Adviser

COHERENCY = Coherency(1.0, 6)

_MIST, _TALL = 3, 10
"""A shroud hides what is behind so many inches of it, but for models of so many Wounds."""


class Battle(Field[Band], ABC):
    adviser: Adviser

    def __init__(self, scenario: Scenario, deal: Deal, forms: Forms, armoury: Armoury) -> None:
        super().__init__(scenario, deal)
        self.plan: Plan = scenario.own
        self.forms, self.armoury, self.notes = forms, armoury, forms.notes
        self.camps: dict[Side, Camp] = {}
        self.objectives: list[Objective] = []
        self.besieged: Band | None = None
        """The Nexus, where the battle is about it."""
        self.summoned: list[Summoned] = []
        self.mists: list[tuple[Piece, Side]] = []
        self.active = self.first = self.sides[0]
        self.changes = 0
        """Counts moves, so that what was worked out from positions can be kept until the next."""

    def slowing(self, body: Band, piece: Piece) -> float:
        return inf if piece.kind.going == "impassable" else 1.0

    def figure(self, rule: str, key: str) -> int:
        return int(self.notes.book.rules[rule].numbers[key])

    def passes(self, name: str, needs: int) -> bool:
        """One die. A roll that nothing asks for, of 0, is not made and fails."""
        return needs > 0 and self.roller.throw(name, D6) >= needs

    # Who is where

    def own(self, side: Side) -> list[Band]:
        return [band for band in self.camps[side].bands if band.present and band.troops.wounds]

    def place(self, body: Band, shape: Shape) -> None:
        """Units are in combat with every enemy within 3", however they came to be there."""
        super().place(body, shape)
        self.changes += 1
        for enemy in self.own(body.side.other):
            if within(shape, enemy.shape, IN_COMBAT):
                self.engage(body, "front", enemy, "front")
            elif enemy in body.foes:
                self.disengage(body, [enemy])

    def around(self, shape: Shape, side: Side, inches: float) -> list[Band]:
        return [band for band in self.own(side) if within(shape, band.shape, inches)]

    def sees(self, band: Band, target: Band | Shape, start: Shape | None = None) -> bool:
        shape, its = start or band.shape, target.shape if isinstance(target, Band) else target
        if target is band:
            return True
        tall = max(band.troops.each, target.troops.each if isinstance(target, Band) else 0)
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
        return not screened or sees(self, band, its, lambda _: True, shape)

    def form(self, band: Band, *, nerve: bool = False) -> Form:
        """Its rules now. Auras of Bravery are only measured for a test of `nerve`."""
        form = form_of(self, band, nerve)
        if not nerve:
            band.form = form
        return form

    def meeting(self, band: Band, target: Band, *, missile: bool = False) -> Meeting:
        """With its numbers no more exact than any rule asks."""
        banded = self.forms.banded
        distance = far = IN_COMBAT
        if missile:
            distance = ceil(gap(band.shape, target.shape))
            far = ceil(farthest(target.bases, band.shape)) if "farthest" in self.forms.asked else 0
        return Meeting(
            missile,
            banded("distance", max(0, distance)),
            banded("farthest", far),
            banded("target models", band.troops.models),
            banded("target models", target.troops.models),
            band.charging,
            target.charging,
            any(mark.chosen is target for mark in band.marks),
            any(mark.chosen is band for mark in target.marks),
        )

    # What is in play

    def mark(self, band: Band, mark: Mark) -> None:
        band.marks.append(mark)
        self._remark(band)

    def unmark(self, band: Band, *marks: Mark) -> None:
        band.marks = [mark for mark in band.marks if mark not in marks]
        self._remark(band)

    def _remark(self, band: Band) -> None:
        auras = (aura for mark in band.marks for aura in mark.power.auras)
        band.auras = (*band.recruit.auras, *auras)
        self.form(band)

    def expire(self, until: str, side: Side | None = None) -> None:
        """End what lasts so long, of one side's making or of either's."""
        for band in self.bodies:
            if band.marks:
                due = [m for m in band.marks if m.power.until == until and side in (None, m.side)]
                if due:
                    self.unmark(band, *due)

    def banish(self, spell: Summoned) -> None:
        """However it goes, it cannot be summoned again in this turn."""
        if spell in self.summoned:
            self.summoned.remove(spell)
            self.camps[spell.caster.side].this_turn.add(spell.power)
            self.lift(spell.piece)
            self.tell("spell", "{} leaves the table.", spell.power.name)

    # Points

    def generals(self, side: Side) -> list[Band]:
        return [b for b in self.own(side) if b.recruit.general or b.form.has("general")]

    def earn(self, side: Side, points: int, why: str) -> None:
        """Discipline points, which only an Ossiarch army has."""
        camp = self.camps[side]
        if points and camp.army.ossiarch:
            camp.points += points
            self._tell_gain(camp, counted(points, "discipline point"), why)

    def grant(self, side: Side, points: int, why: str) -> None:
        """Command points."""
        camp = self.camps[side]
        if camp.army.ossiarch:
            self.notes.use("no-cp-for-ossiarchs")
            return
        self.notes.use("command-points")
        kept = sum([self.keeps_point(side) for _ in range(points)])
        camp.points += kept
        if kept < points:
            why += f" (the enemy cancels {points - kept})"
        self._tell_gain(camp, counted(points, "command point"), why)

    def _tell_gain(self, camp: Camp, gained: str, why: str) -> None:
        sentence = "{} gains {} for {}, and now has {}."
        self.tell("power", sentence, camp.side.name, gained, why, camp.points, points=camp.points)

    def keeps_point(self, side: Side) -> bool:
        """Whether a new command point escapes the enemy's spies and curses."""
        theirs = self.camps[side.other]
        for enemy in self.own(side.other):
            if "spies" in enemy.recruit.words and (enemy, "spied") not in theirs.this_turn:
                theirs.this_turn.add((enemy, "spied"))
                if self.passes("spy", self.form(enemy).lowest("spies")):
                    return False
            if self.passes("curse of oaths", enemy.form.lowest("oathbreaker")):
                return False
        return True
