"""What a place on the table is worth: objectives, tactics, the Nexus, and friends to stay near."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot, pow
from typing import TYPE_CHECKING, NamedTuple

from warwright.games.aos3.battle.battleplans.scoring import is_wholly_in
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.geometry.shapes import Point, Shape, towards
from warwright.tabletop.table.objectives import Objective

if TYPE_CHECKING:
    from warwright.games.aos3.ai.evaluator import SigmarEvaluator

_ARMY, _EACH_ROUND = 3.5, 2.5
"""The victory points that an army is worth in the last round, and for each round still to come."""
_HORIZON = 4
_ON_THE_WAY = 0.7
"""What a prize is worth to a unit that is just short of it, and again for each move farther."""
_KEPT = 0.7
"""The chance that an objective still matters in the same way a turn later."""
_CONTESTED = 0.25
"""The least share of an objective for a unit that joins a fight over it."""
_SHARE = 0.7
"""The share of a tactic's points for bringing models that it needs, if others must come too."""
_COMPANY = 0.025
"""The share of a unit's value that a hero near it adds."""
_SIEGE, _WATCH = 2.5, 0.3
"""What the Nexus is worth to each side's unit, in shares of that unit."""
_FAR = 1000
"""Half of the table is taken to be a circle this large."""


class Lure(NamedTuple):
    x: float
    y: float
    inches: float
    """From its middle to a unit's."""
    points: float
    later: float = 0.0
    """What it is worth to a unit that cannot get there in this turn."""


class Draw(NamedTuple):
    """All that draws one unit anywhere."""

    lures: list[Lure]
    """Only the best of these counts."""
    extras: list[Lure]
    """These add up."""
    stride: float
    horizon: float
    """How far it can go in the turns after this one."""

    def prize(self, x: float, y: float) -> float:
        best = 0.0
        for its_x, its_y, inches, now, later in self.lures:
            points, short = now, hypot(its_x - x, its_y - y) - inches
            if short > 0:
                if later * _ON_THE_WAY <= best or short > self.horizon:
                    continue
                points = later * _ON_THE_WAY ** (1 + short / self.stride)
            if points > best:
                best = points
        for its_x, its_y, inches, points, _ in self.extras:
            if hypot(its_x - x, its_y - y) <= inches:
                best += points
        return best

    def goals(self, here: Shape) -> list[Point]:
        """The middles of the best few, and the nearest place in each."""

        def appeal(lure: Lure) -> float:
            short = max(0.0, hypot(lure.x - here.x, lure.y - here.y) - lure.inches)
            return lure.points * pow(_ON_THE_WAY, short / self.stride)

        extras = [e for e in self.extras if hypot(e.x - here.x, e.y - here.y) > e.inches]
        found: dict[Point, None] = {}
        for lure in sorted(self.lures + extras, key=appeal, reverse=True)[:3]:
            dx, dy, away = towards(here.x, here.y, lure.x, lure.y)
            if lure.later:
                found[lure.x, lure.y] = None
            short = away - lure.inches + 0.2
            if lure.points and 0 < short < (self.stride + 6 if lure.later else _FAR):
                found[here.x + dx * short, here.y + dy * short] = None
        return list(found)


class Ground:
    def __init__(self, evaluator: SigmarEvaluator) -> None:
        self.evaluator, self.battle = evaluator, evaluator.battle
        armies = [side_state.army.points for side_state in self.battle.side_states.values()]
        self._army = max(1.0, sum(armies) / 2)
        self._known: tuple[object, Draw] = None, Draw([], [], 0, 0)
        self.inches = self.battle.figure("objectives", "within")
        self._near: dict[tuple[SigmarUnit, Objective], tuple[Shape, int]] = {}
        self.new_round()

    def new_round(self) -> None:
        self.rounds_left = max(0, self.battle.scenario.turns - self.battle.turn)
        self.victory_point = self._army / (_ARMY + _EACH_ROUND * min(_HORIZON, self.rounds_left))
        """In points of troops, which are the cheaper the less time they have left to win in."""

    def draw(self, unit: SigmarUnit) -> Draw:
        battle = self.battle
        if self._known[0] != (unit, battle.changes):
            friends = [other for other in battle.own(unit.side) if other is not unit]
            enemies = [(e, self.evaluator.pace(e)) for e in battle.own(unit.side.other)]
            lures = [
                lure
                for objective in battle.objectives
                for lure in self._at_objective(unit, objective, friends, enemies)
            ]
            extras = [*self._company(unit), *self._for_tactic(unit)]
            # The Nexus is all that there is to go for, so it draws from farther away.
            stride = (self.evaluator.pace(unit) + 2) * (1 + battle.plan.siege / 2)
            horizon = stride * (self.rounds_left + battle.plan.siege)
            draw = Draw(lures + self._at_nexus(unit), extras, stride, horizon)
            self._known = (unit, battle.changes), draw
        return self._known[1]

    def presence(self, objective: Objective, unit: SigmarUnit) -> int:
        """What a unit counts for there."""
        shape, count = self._near.get((unit, objective), (None, 0))
        if shape is not unit.shape:
            models = objective.models_near(unit.shape, self.inches)
            count = models and models * unit.prepared.weight
            self._near[unit, objective] = unit.shape, count
        return count

    def _at_objective(
        self,
        unit: SigmarUnit,
        objective: Objective,
        friends: list[SigmarUnit],
        enemies: list[tuple[SigmarUnit, float]],
    ) -> Iterator[Lure]:
        """With all of its models in range, and with only the first."""
        battle, spot, side = self.battle, objective.piece.shape, unit.side
        inches, each = self.inches, unit.prepared.weight
        ours = sum([self.presence(objective, b) for b in friends])
        theirs, coming, safe = 0, 0.0, 1.0
        for enemy, pace in enemies:
            if count := self.presence(objective, enemy):
                theirs, safe = theirs + count, 0.0
            elif not enemy.foes:
                short = apart(enemy.shape, spot) - inches - pace
                if chance := 0.6 if short < 0 else 0.4 if short < 4 else 0.0:
                    coming += chance * enemy.troops.models * enemy.prepared.weight
                    safe *= 1 - chance
        force = theirs + coming / max(0.6, 1 - safe)

        def hold(count: int) -> tuple[float, float]:
            """The chances that it is ours as this turn ends, and as the enemy's does."""
            now = float(objective.holder is side if count == theirs else count > theirs)
            now = (now + _outweighs(count, theirs)) / 2 if count and theirs else now
            return now, now * (safe + (1 - safe) * _outweighs(count, force))

        turns = 2 * self.rounds_left + (battle.first is side)
        lasting, point = (1 - _KEPT**turns) / (1 - _KEPT), self.victory_point
        tactic, before, radius = battle.side_states[side].tactic, hold(ours), unit.shape.radius
        named = tactic is not None and objective in tactic.objectives
        bestrides = (
            tactic is not None and tactic.terms["aim"] == "bestride" and unit in tactic.units
        )
        ranges = {each * unit.troops.models: inches - 0.3 - 0.3 * radius}
        for count, reach in (ranges | {each: inches - 0.3 + 0.6 * radius}).items():
            now, then = (a - b for a, b in zip(hold(ours + count), before, strict=True))
            later = max(
                now + lasting * then, _CONTESTED * (1 + lasting) * (theirs > 0 and count > each)
            )
            # Several units may be needed, so each has the credit for its share.
            part = min(1.0, count / (theirs + 1 - ours)) if theirs and ours <= theirs else 0.0
            share = max(now, _SHARE * part)
            done = named * share + bestrides * (now + before[0])
            points = later * point + done * self.evaluator.reward
            if points > 1:
                yield Lure(spot.x, spot.y, reach, points, later * point)

    def _at_nexus(self, unit: SigmarUnit) -> list[Lure]:
        nexus = self.battle.besieged
        if nexus is None:
            return []
        spot, half, value = nexus.shape, self.battle.plan.nexus_size / 2, self.evaluator.value(unit)
        if nexus.side is unit.side:
            y = spot.y + self.battle.forwards(unit.side) * (half + IN_COMBAT)
            return [Lure(spot.x, y, 7, _WATCH * value, _WATCH * value)]
        points = value * _SIEGE * min(1.0, 0.15 + self.evaluator.threat(unit, nexus) / 3)
        # No unit's middle gets this near, so it presses in until its models touch.
        return [Lure(spot.x, spot.y, half, points, points)]

    def _for_tactic(self, unit: SigmarUnit) -> Iterator[Lure]:
        battle, here, tactic = self.battle, unit.shape, self.battle.side_states[unit.side].tactic
        points, ahead = self.evaluator.reward, battle.forwards(unit.side)
        if tactic and tactic.terms["aim"] == "run" and unit in tactic.units:
            others = [other for other in tactic.units if other is not unit]
            gone = [other for other in others if other.ran]
            near = [other.shape for other in gone or others]
            x, y = sum(s.x for s in near) / len(near), sum(s.y for s in near) / len(near)
            # The first to run only has to leave the others able to catch up.
            slack = 0.8 * (here.radius + min(s.radius for s in near)) + (1.5 if gone else 6)
            yield Lure(x, y, slack, points)
        if tactic and tactic.terms["aim"] == "invade":
            friends = [other for other in battle.own(unit.side) if other is not unit]
            chances = sorted(map(self.may_invade, friends), reverse=True)
            count = tactic.terms["count"]
            nearly, enough = (1.0, *chances, *[0.0] * count)[count - 1 : count + 1]
            y = battle.scenario.depth / 2 + ahead * (here.extent(0, -ahead) + 0.1 + _FAR)
            yield Lure(here.x, y, _FAR, points * nearly * (enough < 1))

    def may_invade(self, unit: SigmarUnit) -> float:
        """The chance that it ends this turn wholly in enemy territory."""
        battle, shape = self.battle, unit.shape
        if is_wholly_in(battle, shape, unit.side.other):
            return 1.0
        short = battle.forwards(unit.side) * (battle.scenario.depth / 2 - shape.y) + shape.radius
        free = not (unit.foes or unit.moved)
        return 0.7 if free and short < self.evaluator.pace(unit) + 2 else 0.05

    def _company(self, unit: SigmarUnit) -> list[Lure]:
        """Heroes and troops gain from each other's wards, commands, spells and screens."""
        value, own = self.evaluator.value, self.battle.own(unit.side)
        if unit.prepared.hero:
            troops = (friend for friend in own if not friend.prepared.hero)
            return [
                Lure(b.shape.x, b.shape.y, 11 - b.shape.radius, _COMPANY * value(b)) for b in troops
            ]
        heroes = [friend.shape for friend in own if friend.prepared.hero]
        share = _COMPANY * value(unit) / max(1, len(heroes))
        return [Lure(hero.x, hero.y, 11 - unit.shape.radius, share) for hero in heroes]


def _outweighs(ours: float, theirs: float) -> float:
    """The chance of still having more there when the fighting is done."""
    return ours * ours / (ours * ours + theirs * theirs) if ours else 0.0


def apart(a: Shape, b: Shape) -> float:
    """Roughly the gap between a unit and a point."""
    return hypot(a.x - b.x, a.y - b.y) - 0.6 * a.radius
