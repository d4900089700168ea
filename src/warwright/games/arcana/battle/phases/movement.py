"""The movement phase: who goes first, what each unit may be ordered to do, and infiltrators."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import Any

from warwright.combat.state import Side
from warwright.games.arcana.battle.charges import charge, charge_path, overrun, overrun_path
from warwright.games.arcana.battle.phases.missiles import mirages
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.tabletop.blocks.movement import LEAST_MOVE, move_along, turn_on_the_spot
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE, UnitMove
from warwright.tabletop.blocks.units import MoveLimits, other_widths
from warwright.tabletop.engine.decisions import Arrive, Move, PossibleCharge, Question
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.engine.orders import Advance, Charge, Order, Reform
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box, Point, Shape, towards
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.footprints import formation_at, room_for
from warwright.tabletop.table.paths import BEHIND, advance, bearing
from warwright.tabletop.table.table import around

INITIATIVE = Question("move first or second", "Do you move first or second?")
MIRAGE_ESCAPE = Question("leave the mirage", "Does {wizard} stay with {unit}, or leave it?")

_UNSEEN = 6
"""Infiltrators appear this far from every enemy."""
_AMBUSH_GRID = 6
"""The inches between the places that they are offered."""


def take_initiative(battle: ArcanaBattle) -> None:
    battle.notes.use("initiative", "initiative-die")
    winner = roll_off(battle, "initiative")
    order = battle.choose(winner, INITIATIVE, ("first", "second"))
    battle.first = winner if order == "first" else winner.other
    battle.emit("roll", "{} wins the initiative, and moves {}.", winner.name, order)


def movement_phase(battle: ArcanaBattle) -> None:
    sides = battle.first, battle.first.other
    for unit in battle.units:
        if not unit.foes:
            unit.rounds = 0
    for side in sides:
        _infiltrate(battle, side, late=False)
    for side in sides:
        # Those nearest the enemy usually go first, and make room for those behind.
        enemies = [(enemy.shape.x, enemy.shape.y) for enemy in battle.own(side.other)]
        own = sorted(battle.own(side), key=partial(_from_the_nearest, enemies))
        for unit in battle.in_owners_order(NEXT_TO_MOVE, own, ArcanaUnit.may_move):
            ArcanaMove(battle, unit).play()
    for side in sides:
        _infiltrate(battle, side, late=True)


def _from_the_nearest(points: list[Point], unit: ArcanaUnit) -> float:
    return min(map(partial(dist, (unit.shape.x, unit.shape.y)), points), default=0)


class ArcanaMove(UnitMove[ArcanaUnit]):
    battle: ArcanaBattle
    reform_sentence, joining_rule = "{} forms up {} wide.", "joining"
    _paid_for_reform = _has_asked = False

    def play(self) -> None:
        if not self.unit.may_move() or not self.allowance:
            return
        if lures := mirages(self.battle, self.unit):
            self._follow_mirage(lures[0])
        else:
            super().play()

    def options(self) -> Move:
        battle, unit = self.battle, self.unit
        # Its Move changes with its formation, and when a slow character leaves.
        limits = battle.move_limits(unit) if self._has_asked else self.limits
        self._has_asked = True
        self.allowance = limits.reformed if self._paid_for_reform else limits.move
        widest = unit.models if self.may_reform and not battle.must_skirmish(unit) else 0
        widths = list(other_widths(unit.files, 0, widest))
        self.limits = MoveLimits(limits.move, limits.march, reformed=limits.reformed, widths=widths)
        charges = self._possible_charges()
        must = bool(charges) and unit.has("must charge")
        usual = super().options()
        if not charges and not unit.flying:
            return usual
        return usual._replace(charges=charges, must_charge=must, may_soar=unit.flying)

    def _possible_charges(self) -> list[PossibleCharge]:
        """The nearest first, and then the overruns."""
        battle, unit, allowance = self.battle, self.unit, self.allowance
        self._charges: dict[Any, Approach] = {}
        for enemy in around(battle.units, unit.shape, allowance):
            able = enemy.side is not unit.side and enemy.wounds
            if able and (way := charge_path(battle, unit, enemy, allowance)):
                self._charges[enemy] = way
        if not self._charges:
            return []
        nearest_first = sorted(self._charges.items(), key=lambda item: item[1].path.spent)
        charges = [PossibleCharge(Charge(enemy), way.facing) for enemy, way in nearest_first]
        return charges + [
            PossibleCharge(Charge(enemy, through=True), way.facing)
            for enemy, way in nearest_first
            if overrun_path(battle, unit, enemy, way, allowance)
        ]

    def ask(self, decision: Move) -> Order:
        order = super().ask(decision)
        charges = isinstance(order, Charge) and order.target in self._charges
        return decision.charges[0].order if decision.must_charge and not charges else order

    def obey(self, order: Order, decision: Move) -> None:
        battle, unit, allowance = self.battle, self.unit, self.allowance
        if isinstance(order, Charge) and (way := self._charges.get(order.target)):
            target: Any = order.target
            if path := order.through and overrun_path(battle, unit, target, way, allowance):
                overrun(battle, unit, target, path, allowance)
            else:
                charge(battle, unit, target, way, allowance)
        else:
            super().obey(order, decision)

    def advance(self, order: Advance) -> None:
        battle, unit, box, left = self.battle, self.unit, self.unit.shape, self.allowance
        battle.notes.use("move-raf" if unit.files else "flight" if unit.flying else "move-skirmish")
        if isinstance(box, Box):
            aim = order.to if towards(box.x, box.y, *order.to)[2] > LEAST_MOVE else order.face
            if aim and abs(bearing(box, *aim)) > BEHIND:
                turn_on_the_spot(battle, unit, box.turned_about(), "turns about")
                unit.moved, left = True, left - self.limits.move / 2
        high = order.high and unit.flying
        if high != unit.high:
            unit.high, unit.moved = high, True
            battle.emit("reform", "{} {}.", unit, "flies high" if high else "comes down", unit=unit)
        plan = partial(advance, battle, unit, order.to, face=order.face)
        move_along(battle, unit, plan, self.limits, left)

    def reform(self, order: Reform) -> bool:
        self.battle.notes.use("formations", "reforming")
        if order.files:
            return super().reform(order)
        self.battle.scatter(self.unit)
        return True

    def reformed_place(self, face: Point) -> Shape | None:
        """Ranks keep their facing, and skirmishers form up facing any way, clear of woods."""
        battle, unit, shape = self.battle, self.unit, self.unit.shape
        block = self.block_facing(face)
        if isinstance(shape, Box):
            block, _ = formation_at(unit, unit.files, shape.middle, (shape.ux, shape.uy))
        woods = [piece.shape for piece in battle.pieces if piece.kind.look == "forest"]
        return room_for(
            battle, unit, block, 1, lambda p: not any(within(p, w, 0) for w in woods), 0.5
        )

    def pay_for_reform(self) -> None:
        if not self.unit.has("drilled"):
            self._paid_for_reform = self.unit.moved = True

    def leavers(self) -> list[ArcanaMember]:
        others = self.unit.movers[1:] if len(self.unit.members) > 1 else []
        return others and [member for member in others if member.character and member.models == 1]

    def after_joining(self, host: ArcanaUnit) -> None:
        # The character has had its move, so the unit cannot carry it on this turn.
        host.move_used = True
        for active in self.unit.in_play:
            active.unit, active.member = host, self.unit.members[0]
            host.in_play.append(active)
        self.battle.refresh(host)

    def after_leaving(self, alone: ArcanaUnit) -> None:
        unit, character = self.unit, alone.members[0]
        for active in [active for active in unit.in_play if active.member is character]:
            unit.in_play.remove(active)
            active.unit = alone
            alone.in_play.append(active)
        self.battle.refresh(unit, alone)
        alone.high &= character.profile.air > 0

    def _follow_mirage(self, point: Point) -> None:
        """A unit under a mirage scatters and makes for it, through any enemy in the way."""
        battle, unit = self.battle, self.unit
        for wizard in [member for member in self.leavers() if member.lore]:
            about = {"unit": unit, "wizard": wizard}
            if battle.choose(unit.side, MIRAGE_ESCAPE, ("stay", "leave"), **about) == "leave":
                self.leave(wizard)
        pays = unit.files and not unit.has("drilled")
        battle.scatter(unit, "at the sight of a mirage")
        limits = battle.move_limits(unit)
        allowance = limits.reformed if pays else limits.move
        unit.moved, unit.high = True, False
        met = advance(battle, unit, point, allowance).met
        enemy = met if isinstance(met, ArcanaUnit) and met.side is not unit.side else None
        if enemy and (way := charge_path(battle, unit, enemy, allowance)):
            charge(battle, unit, enemy, way, allowance)
        else:
            move_along(battle, unit, partial(advance, battle, unit, point), limits, allowance)


def _infiltrate(battle: ArcanaBattle, side: Side, *, late: bool) -> None:
    for unit in [unit for unit in battle.reserves if unit.side is side]:
        places = _hiding_places(battle, unit)
        chosen = battle.ask(Arrive(side, unit, places)) if places else None
        if chosen is not None:
            battle.notes.use("infiltrating")
            battle.reserves.remove(unit)
            battle.place(unit, places[chosen])
            unit.new_turn()
            unit.infiltrated_late = late
            battle.refresh(unit)
            battle.emit("deploy", "{} infiltrates.", unit, unit=unit)
            battle.scatter_if_it_must(unit)


def _hiding_places(battle: ArcanaBattle, unit: ArcanaUnit) -> list[Shape]:
    table, ahead = battle.scenario, battle.forwards(unit.side)
    shape, unit.owners = formation_at(unit, unit.files, (0, 0), (0, ahead))
    farthest = table.depth - table.deployment - shape.extent(0, ahead)
    enemies = battle.own(unit.side.other)
    places = []
    for row in range(0, int(farthest), _AMBUSH_GRID):
        y = farthest - row if ahead > 0 else table.depth - farthest + row
        for x in range(_AMBUSH_GRID, int(table.width), _AMBUSH_GRID):
            place = shape.moved(x, y)
            near = around(enemies, place, _UNSEEN)
            seen = near and any(within(place, enemy.shape, _UNSEEN) for enemy in near)
            if not seen and battle.is_free(unit, place):
                places.append(place)
    return places
