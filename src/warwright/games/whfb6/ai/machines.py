"""How the computer places, aims and fires war machines, and what it makes of the enemy's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from warwright.combat.shooting import is_long_range
from warwright.combat.situation import Facing
from warwright.games.whfb6.ai.charges import ChargeEvaluator
from warwright.games.whfb6.ai.forecasts import AT_A_CREW, block_of
from warwright.games.whfb6.ai.gunnery import hits_on, hits_on_a_block, mean_wounds
from warwright.games.whfb6.battle.guns import (
    AIM,
    CRANK_AGAIN,
    FIRE,
    REROLL_SCATTER,
    WHICH_SHOT,
    Gunner,
    in_range,
    ranks_pierced,
)
from warwright.games.whfb6.battle.machines import is_abandoned, machine_of, may_fire
from warwright.games.whfb6.battle.templates import standing_of
from warwright.games.whfb6.combat.shooting.artillery import (
    BY_TEMPLATE,
    ROLLED_TO_HIT,
    Aim,
)
from warwright.games.whfb6.combat.shooting.gun_hits import GunHits
from warwright.games.whfb6.combat.shooting.sharing import is_sheltered, splits
from warwright.games.whfb6.units.guns import GUESSED, Gun
from warwright.tabletop.ai.blocks.forecasts import Shots
from warwright.tabletop.ai.blocks.machines import firing_position, machine_order
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Deploy, Move, Option
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point
from warwright.tabletop.table.templates import model_bases
from warwright.tabletop.table.units import AnyUnit

_OWN_LOSSES = 1.3
"""What each point of its own army that a shot kills counts against it."""
_SILENCED = 1.5
"""What each point of a machine is worth to a charger, with the shots that it would yet fire."""
_LOOK_OUT_SIR = 5 / 6
_STRAYS = 4
"""The inches round a target within which a shot may well hit another unit."""
_CROWDED = 0.15
"""What each other enemy within that adds to a shot."""
_SAMPLE = 6
"""The hits from which each member's share of any number is judged."""


def _targets(
    evaluator: MachineEvaluator,
    options: Sequence[Option],
    gunner: Gunner,
    guns: Sequence[Gun],
    **_: object,
) -> list[float]:
    """A shot is followed over the real table only if it is the best, and may hit a friend."""

    def best(worth: Callable[..., float], option: Option) -> float:
        shots = in_range(guns, option.distance)
        return max(worth(gunner, gun, option.subject, option.distance) for gun in shots)

    worths, found = [best(evaluator.shot_alone, option) for option in options], 0.0
    for index in sorted(range(len(options)), key=lambda index: -worths[index]):
        if worths[index] > found / (1 + 2 * _CROWDED):
            worths[index] = best(evaluator.shot_here, options[index])
            found = max(found, worths[index])
    return worths


def _shots(
    evaluator: MachineEvaluator,
    options: Sequence[Option],
    gunner: Gunner,
    target: AlternatingUnit,
    **_: object,
) -> list[float]:
    inches = evaluator.battle.distance(gunner.unit, target)
    return [evaluator.shot_here(gunner, option.subject, target, inches) for option in options]


def _aims(
    evaluator: MachineEvaluator,
    options: Sequence[Option],
    gunner: Gunner,
    gun: Gun,
    target: AlternatingUnit,
    **_: object,
) -> list[float]:
    if not evaluator.needs_care(gunner, gun, target):
        return [1.0] + [0.0] * (len(options) - 1)
    # The count is rough, so another aim must be clearly better than the usual one.
    worths = [evaluator.aimed_shot(gunner, gun, target, option.subject) for option in options]
    return [worths[0] + 0.05 * abs(worths[0]), *worths[1:]]


def _scatter(
    evaluator: MachineEvaluator, _: object, unit: AlternatingUnit, where: list[object], **about: Any
) -> list[float]:
    """It keeps a shot that lands on an enemy."""
    under = (each for each in where if isinstance(each, AlternatingUnit))
    return [float(any(each.side is not unit.side for each in under)), 0.5]


def _cranking(
    evaluator: MachineEvaluator,
    _: object,
    gunner: Gunner,
    gun: Gun,
    target: AlternatingUnit,
    faces: list[int],
    **about: Any,
) -> list[float]:
    hits = gunner.hits(
        evaluator.forecaster.attack_cache,
        gun,
        target,
        evaluator.battle.distance(gunner.unit, target),
    )
    each = evaluator.shared_hits(hits, target, 1)
    fresh = [face for face in range(1, 7) if face not in faces]
    wrecked = sum(face > 4 for face in faces) * gunner.member.cost
    return [(each * sum(sum(faces) + face for face in fresh) - wrecked) / 6, each * sum(faces)]


MACHINE_VALUATIONS: Valuations = {
    FIRE: _targets,
    WHICH_SHOT: _shots,
    AIM: _aims,
    REROLL_SCATTER: _scatter,
    CRANK_AGAIN: _cranking,
}


class MachineEvaluator(ChargeEvaluator):
    # Placing and moving

    def best_place(self, deploy: Deploy) -> Point | None:
        unit = deploy.unit
        assert isinstance(unit, AlternatingUnit)
        if machine_of(unit):
            return firing_position(self, unit, lambda each: machine_of(each) is not None)
        return super().best_place(deploy)

    def routine_order(self, move: Move, choose: Callable[[Choice], int]) -> Order | None:
        unit = move.unit
        assert isinstance(unit, AlternatingUnit)
        if machine_of(unit):
            return Hold() if unit.silenced else machine_order(self, unit, move.allowance)
        if left := self.battle.left_behind(unit):
            return Advance((left.shape.x, left.shape.y))
        return super().routine_order(move, choose)

    def speed(self, unit: AnyUnit) -> float:
        """Nobody fears a machine's charge. At deployment, 0 would make the rest seem fast."""
        is_machine = self.battle.crews and self.battle.turn and machine_of(unit)
        return 0.0 if is_machine else super().speed(unit)

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        machine = machine_of(target) if self.battle.crews else None
        if machine and is_abandoned(target):
            return self.whole_worth(machine), 0.0
        won, lost = super().clash(charger, target, facing)
        return won * (_SILENCED if machine else 1), lost

    # Shooting

    def _weapons(self, unit: AnyUnit) -> list[tuple[BlockMember, Sequence[Gun]]]:
        guns = self.forecaster.attack_cache.guns
        return [(member, each) for member in unit.members for each in guns(member.profile)]

    def missile_reach(self, unit: AnyUnit) -> float:
        reaches = (gun.reach for _, guns in self._weapons(unit) for gun in guns)
        return max([super().missile_reach(unit), *reaches])

    def shots(self, unit: AlternatingUnit, distance: float, moved: bool) -> list[Shots]:
        found = super().shots(unit, distance, moved)
        for member, guns in self._weapons(unit):
            crew = unit.exposed if member is machine_of(unit) else member
            for gun in in_range(guns, distance):
                far = is_long_range(distance, gun.max_range)
                conditions = ("Long range",) * far + ("Moved",) * moved
                if may_fire(Gunner(unit, member), guns, moved=moved):
                    own = UnitSnapshot((crew.profile,), conditions=conditions)
                    found.append(Shots(own, gun, member.models))
        return found

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        worth = super().volley(shooter, target, distance, moved)
        if worth and self.battle.crews and machine_of(target):
            worth *= AT_A_CREW
        for member, guns in self._weapons(shooter):
            assert isinstance(shooter, AlternatingUnit)
            assert isinstance(target, AlternatingUnit)
            gunner = Gunner(shooter, member)
            if may_fire(gunner, guns, moved=moved):
                shots = (
                    self.shot_alone(gunner, g, target, distance) for g in in_range(guns, distance)
                )
                worth += member.models * max(shots, default=0.0)
        return worth

    def shot_alone(self, gunner: Gunner, gun: Gun, target: AlternatingUnit, inches: float) -> float:
        """One shot at a target, were it a plain block with nobody near it."""
        hits = gunner.hits(self.forecaster.attack_cache, gun, target, inches)
        if gun.manner in ROLLED_TO_HIT:
            count, ranks = (
                self.forecaster.mean(hits.rolled_hits),
                ranks_pierced(gunner.unit, target),
            )
            return self.shared_hits(hits, target, count, ranks)
        troops, its = target.members[0], target.shape
        base, (files, ranks) = troops.base, block_of(target.models, target.files)
        if isinstance(its, Box) and its.arc_of(gunner.unit.shape.x, gunner.unit.shape.y) == "flank":
            base, files, ranks = base[::-1], ranks, files
        found = hits_on_a_block(hits.firing, base, files, ranks)
        return self._points(hits, target, {(troops, centre): n for centre, n in found.items()})

    def _beside(self, gunner: Gunner, target: AlternatingUnit) -> list[AlternatingUnit]:
        others = (u for u in self.battle.units if u is not target and u is not gunner.unit)
        return [u for u in others if u.wounds and rough_gap(u.shape, target.shape) < _STRAYS]

    def needs_care(self, gunner: Gunner, gun: Gun, target: AlternatingUnit) -> bool:
        """Whether a shot must be followed over the table: a breath, or one that is near friends."""
        if gun.manner not in GUESSED:
            return gun.manner == "breath"
        return any(unit.side is not target.side for unit in self._beside(gunner, target))

    def shot_here(self, gunner: Gunner, gun: Gun, target: AlternatingUnit, inches: float) -> float:
        """One shot where the units stand, with the usual aim."""
        if self.needs_care(gunner, gun, target):
            return self.aimed_shot(gunner, gun, target, gunner.aims(gun, target)[0])
        others = len(self._beside(gunner, target)) if gun.manner in GUESSED else 0
        return self.shot_alone(gunner, gun, target, inches) * (1 + _CROWDED * min(others, 2))

    def aimed_shot(self, gunner: Gunner, gun: Gun, target: AlternatingUnit, aim: Aim) -> float:
        """What it would destroy of the enemy's, less what it would of its own side's."""
        battle, worth = self.battle, 0.0
        inches = battle.distance(gunner.unit, target)
        for unit in (target, *self._beside(gunner, target)):
            hits = gunner.hits(self.forecaster.attack_cache, gun, unit, inches)
            found = hits_on(hits.firing, aim, model_bases(unit), target=unit is target)
            points = self._points(hits, unit, found) if found else 0.0
            worth += points * (-_OWN_LOSSES if unit.side is gunner.unit.side else 1)
        return worth

    def _points(
        self, hits: GunHits, target: AlternatingUnit, found: dict[tuple[Any, bool], float]
    ) -> float:
        if hits.gun.manner not in BY_TEMPLATE:
            return self.shared_hits(hits, target, sum(found.values()))
        standing, wounds = standing_of(target), dict.fromkeys(target.members, 0.0)
        for (member, centre), count in found.items():
            index = target.members.index(member)
            passed = _LOOK_OUT_SIR if is_sheltered(standing, index) else 0.0
            for taker, share in ((0, passed), (index, 1 - passed)):
                if share:
                    each = target.members[taker]
                    a_hit = mean_wounds(hits.hit(taker, centre), each.wounds_each)
                    wounds[each] += count * share * a_hit
        return sum([self.toll(target, lost, member) for member, lost in wounds.items()])

    def shared_hits(
        self, hits: GunHits, target: AlternatingUnit, count: float, ranks: int = 1
    ) -> float:
        """The points that so many hits destroy, shared out as shooting."""
        shares = {0: count}
        for source, to, takes, _ in splits(standing_of(target)):
            shares[to] = shares.get(source, 0.0) * self.forecaster.mean(takes(_SAMPLE)) / _SAMPLE
            shares[source] = shares.get(source, 0.0) - shares[to]
        points = 0.0
        for index, share in shares.items():
            member = target.members[index]
            each = mean_wounds(hits.each(index, ranks, member.wounds_each), member.wounds_each)
            points += self.toll(target, share * each, member)
        return points
