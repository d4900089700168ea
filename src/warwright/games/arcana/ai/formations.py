"""When a unit stands in ranks and when it skirmishes, and where its characters go."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import Any, ClassVar

from warwright.games.arcana.ai.forecasts import Fighter
from warwright.games.arcana.ai.manoeuvres import ManoeuvreEvaluator
from warwright.games.arcana.battle.turn import FORMATION
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.units.regiment import FULL_RANK
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.ai.routes import FAR_SHOOTER, Router
from warwright.tabletop.blocks.orders import NEXT_TO_MOVE
from warwright.tabletop.engine.decisions import Move, Option
from warwright.tabletop.engine.deployment import NEXT_TO_DEPLOY
from warwright.tabletop.engine.orders import Advance, Charge, Leave, Order, Reform, Shuffle
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import bearing
from warwright.tabletop.table.sight import in_front

WIDTHS = (FULL_RANK, FULL_RANK + 2, FULL_RANK + 4)
"""The files that are weighed. Each reaches one file past both ends of the one before."""
_STIFF, _CLUMSY = 0.02, 0.05
"""The share of its value that a unit gives up by being in ranks, and for each Move of its width."""
_FORMED_EARLY, _RANKS_MATTER = 0.16, 0.14
"""The share of its value that a unit must gain by ranks to deploy in them, and to form up later."""
_WORTH_SCATTERING = 0.1
"""The share of its value that a block must gain by a charge, to break ranks for it."""
_SLOW_WHEEL, _CRAWL = 1.0, 0.5
"""A block is hindered by a wheel of so many Moves, or if it gains less than this share of one."""
_WORTH_LEAVING = 60.0
"""The points that a hero must expect from a charge on his own."""
_STEP_OUT = 0.5
"""The inches that he gains by stepping out in front of his unit."""


class FormationEvaluator(ManoeuvreEvaluator):
    def _drawn_up(self, unit: ArcanaUnit, files: int) -> Fighter:
        members = self.summary(unit).members
        return self.fighter(unit, self.forecaster.summary(members, files, False))

    def _worth_of_files(self, unit: ArcanaUnit, files: int, enemies: Sequence[Fighter]) -> float:
        """Its mean gain from a melee with each, less what so wide a front costs it to steer."""
        ours = self._drawn_up(unit, files)
        weight = sum([enemy.unit.value for enemy in enemies]) or 1.0
        gain = sum([self.gain(ours, enemy) * enemy.unit.value for enemy in enemies]) / weight
        width = files * ours.unit.troops.width / max(1.0, ours.unit.speed)
        return gain - ours.unit.value * (_STIFF + _CLUMSY * width) * bool(files)

    def _best_width(self, unit: ArcanaUnit, enemies: Sequence[Fighter]) -> int:
        widths = dict.fromkeys([0, *(min(files, unit.models) for files in WIDTHS)])
        return max(widths, key=lambda files: self._worth_of_files(unit, files, enemies))

    def _first_formation(self, options: Sequence[Option], unit: ArcanaUnit, **_: Any) -> list[bool]:
        """The enemy's list is known, and is taken to be drawn up in the usual way."""
        files = self.best_files(unit)
        if files:
            enemies = [each for each in self.battle.reserves if each.side is not unit.side]
            theirs = [self._drawn_up(each, self.best_files(each)) for each in enemies]
            files = self._best_width(unit, theirs)
            gain = self._worth_of_files(unit, files, theirs) - self._worth_of_files(unit, 0, theirs)
            files *= gain > _FORMED_EARLY * self.value(unit)
        return [option.subject == files for option in options]

    def widths_to_weigh(self, unit: ArcanaUnit) -> Sequence[int]:
        return (*super().widths_to_weigh(unit), *WIDTHS)

    def change_formation(self, move: Move, order: Order, prey: ArcanaUnit) -> Order:
        unit: Any = move.unit
        if move.leavers and not move.must_charge and (hero := self._lone_charger(move, order)):
            return Leave(hero)
        if not move.formations or move.must_charge:
            return order
        reform = (
            self._scatter(move, order, prey) if unit.files else self._form_up(unit, order, prey)
        )
        return reform if reform and reform.files in move.formations else order

    # Ranks

    def _fights_ahead(self, unit: ArcanaUnit, prey: ArcanaUnit | None) -> list[ArcanaUnit]:
        """The enemies that it may be fighting before it has another chance to form up."""
        here, speed, found = unit.shape, self.speed(unit), []
        for enemy in self.fighters(unit.side.other):
            inches = 1.5 * speed if not enemy.fleeing and enemy is prey else 0.0
            if enemy.is_ready and in_front(enemy.shape, here):
                inches = max(inches, self.summary(enemy).speed + speed)
            if inches and within(here, enemy.shape, inches):
                found.append(enemy)
        return found

    def _gain_by_ranks(self, unit: ArcanaUnit, files: int, enemy: ArcanaUnit) -> float:
        """As a share of its value."""
        theirs = self.fighter(enemy)
        ranks, loose = (self.gain(self._drawn_up(unit, n), theirs) for n in (files, 0))
        return (ranks - loose) / max(1.0, self.value(unit))

    def _form_up(self, unit: ArcanaUnit, order: Order, prey: ArcanaUnit) -> Reform | None:
        """Skirmishers are quicker and harder to hit, so they wait until a fight needs ranks."""
        if unit.flying or self.missile_reach(unit):
            return None
        if isinstance(order, Charge):
            enemies: list[Any] = [order.target]
            if gap(unit.shape, order.target.shape) > self._after_reform(unit) - 1:
                return None
        else:
            enemies = self._fights_ahead(unit, prey)
        files = self._best_width(unit, list(map(self.fighter, enemies))) if enemies else 0
        if not files:
            return None
        enemies = [e for e in enemies if self._gain_by_ranks(unit, files, e) > _RANKS_MATTER]
        enemy = min(enemies, key=lambda enemy: gap(unit.shape, enemy.shape), default=None)
        return enemy and Reform(files, (enemy.shape.x, enemy.shape.y))

    def _scatter(self, move: Move, order: Order, prey: ArcanaUnit) -> Reform | None:
        """For a charge that ranks cannot make, or to get on, while no fight needs the ranks."""
        unit: Any = move.unit
        reform = Reform(0, (prey.shape.x, prey.shape.y))
        if isinstance(order, Charge):
            return None
        if self._has_a_loose_charge(move):
            return reform
        for enemy in self._fights_ahead(unit, None):
            if self._gain_by_ranks(unit, unit.files, enemy) > _RANKS_MATTER:
                return None
        return reform if self.battle.turns_left and self._is_hindered(move, order, prey) else None

    def _has_a_loose_charge(self, move: Move) -> bool:
        unit: Any = move.unit
        inches, offered = self._after_reform(unit), [each.order.target for each in move.charges]
        for enemy in self.fighters(unit.side.other):
            its = enemy.shape
            if enemy not in offered and not enemy.high and within(unit.shape, its, inches - 0.5):
                facing = side_of(its, unit.shape)
                gain = self.gain(self._drawn_up(unit, 0), self.fighter(enemy), facing)
                if enemy.fleeing or gain > _WORTH_SCATTERING * self.value(unit):
                    return True
        return False

    def _after_reform(self, unit: ArcanaUnit) -> float:
        return self.speed(unit) / (1 if "drilled" in unit.exposed.profile.words else 2)

    def _is_hindered(self, move: Move, order: Order, prey: ArcanaUnit) -> bool:
        """By a long wheel, by bad ground, by what is in its way, or by prey that is nimbler."""
        unit: Any = move.unit
        box, its, speed = unit.shape, prey.shape, self.speed(unit)
        wheel = abs(bearing(box, its.x, its.y)) * 2 * box.half_width - its.radius / 2
        if wheel > _SLOW_WHEEL * speed:
            return True
        if within(box, its, 2 * speed) and not prey.files:
            return self._gain_by_ranks(unit, unit.files, prey) < _RANKS_MATTER
        if within(box, its, max(speed, self.reach(unit))):
            return False
        if not isinstance(order, Advance | Shuffle):
            return self.battle.turn > 1
        end = Router(self, unit, move.allowance).plan(order).shape
        return hypot(end.x - box.x, end.y - box.y) < _CRAWL * speed

    # Characters

    def _quarry(self, unit: ArcanaUnit, hero: ArcanaMember) -> ArcanaUnit | None:
        """A unit within a hero's move, whose characters he would do well to take on alone."""
        here, speed = unit.shape, max(hero.profile.move, hero.profile.air)
        for enemy in self.battle.own(unit.side.other):
            its = enemy.shape
            if (
                len(enemy.members) == 1
                or enemy.high
                or its.distance(*here.front) > speed + _STEP_OUT
            ):
                continue
            facing = its.arc_of(here.x, here.y) if isinstance(its, Box) else "front"
            members = [m for m in self.summary(unit).members if m.profile is hero.profile]
            alone = self.forecaster.summary(tuple(members[:1]), 0, False)
            gain = self.gain(self.fighter(unit, alone), self.fighter(enemy), facing)
            if gain > _WORTH_LEAVING and in_front(here, its):
                return enemy
        return None

    def _lone_charger(self, move: Move, order: Order) -> ArcanaMember | None:
        unit: Any = move.unit
        for hero in [member for member in move.leavers if isinstance(member, ArcanaMember)]:
            quarry = None if hero.lore else self._quarry(unit, hero)
            if quarry and not (isinstance(order, Charge) and order.target is quarry):
                return hero
        return None

    def host_worth(self, character: ArcanaUnit, host: ArcanaUnit) -> float:
        """A unit that is joined loses its move, which only a wizard's safety is worth."""
        hero = character.members[0]
        is_free = self.battle.turn and not hero.lore
        if is_free and (not host.moved or self._quarry(character, hero)):
            return 0.0
        if host.members[0].profile.role != "troop":
            return 0.0
        return super().host_worth(character, host)

    def _next_to_move(self, options: Sequence[Option], **_: Any) -> list[bool]:
        """A wizard who has deployed alone joins a unit before it marches out of his reach."""
        if self.battle.turn > 1:
            return [True]
        return [bool(option.subject.members[0].lore) for option in options]

    def _next_to_deploy(self, options: Sequence[Option], **_: Any) -> list[float]:
        """The line grows from the middle, where the slowest are nearest to a fight."""
        worths = []
        for unit in [option.subject[0] for option in options]:
            first = unit.members[0]
            is_in_line = not first.character and self.missile_reach(unit) <= FAR_SHOOTER
            # A monster takes up so little room that it costs the others almost nothing.
            worths.append(is_in_line * (1 + first.profile.is_monster) / max(1.0, self.speed(unit)))
        return worths

    refined: ClassVar[Valuations] = {
        **ManoeuvreEvaluator.refined,
        FORMATION: _first_formation,
        NEXT_TO_DEPLOY: _next_to_deploy,
        NEXT_TO_MOVE: _next_to_move,
    }
