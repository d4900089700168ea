"""How the computer places, aims and fires war machines, and what it makes of the enemy's."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from warwright.combat.situation import Facing
from warwright.games.whfb6.ai.gunnery import hits_on, mean_wounds
from warwright.games.whfb6.battle.attacks import WarhammerAttacks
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
from warwright.games.whfb6.battle.machines import MachineRules, is_abandoned, machine_of, may_fire
from warwright.games.whfb6.battle.templates import standing_of
from warwright.games.whfb6.combat.shooting.artillery import (
    BY_TEMPLATE,
    ROLLED_TO_HIT,
    Aim,
    Firing,
    aim_at,
    middle_model,
)
from warwright.games.whfb6.combat.shooting.gun_hits import GunHits
from warwright.games.whfb6.combat.shooting.sharing import is_sheltered, splits
from warwright.games.whfb6.units.guns import GUESSED, Gun
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.blocks.machines import firing_position, machine_order
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Deploy, Move, Option
from warwright.tabletop.engine.orders import Advance, Hold, Order
from warwright.tabletop.geometry.shapes import Box, Point, circle
from warwright.tabletop.table.templates import block_bases, model_bases
from warwright.tabletop.table.units import AnyUnit

_OWN_LOSSES = 1.5
"""What each point of its own army that a shot kills counts against it, with the risk of Panic."""
_SILENCED = 1.5
"""What each point of a machine is worth to a charger, with the shots that it would yet fire."""
_AT_A_CREW = 0.45
"""The share of their worth that bows keep when two hits in three strike a machine."""
_LOOK_OUT_SIR = 5 / 6
_WEIGHED = 2
"""The targets whose shots are followed over the real table. The rest are judged alone."""
_SCATTER = 9
"""The inches round a target within which other units are counted."""
_SAMPLE = 6
"""The hits from which each member's share of any number is judged."""


def _targets(
    evaluator: MachineEvaluator,
    options: Sequence[Option],
    gunner: Gunner,
    guns: Sequence[Gun],
    **_: object,
) -> list[float]:
    """The best few are looked at where they stand, until enough are found that spare friends."""

    def best(worth: Callable[..., float], option: Option) -> float:
        shots = in_range(guns, option.distance)
        return max(worth(gunner, gun, option.subject, option.distance) for gun in shots)

    worths, found = [best(evaluator.shot_alone, option) for option in options], 0
    for index in sorted(range(len(options)), key=lambda index: -worths[index]):
        alone = worths[index]
        worths[index] = best(evaluator.shot_here, options[index]) if found < _WEIGHED else 0.0
        found += worths[index] > alone / 2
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
    battle = evaluator.battle
    near = battle.near(circle(target.shape.x, target.shape.y, _SCATTER))
    is_plain = len(target.members) == 1 and all(
        u.side is target.side or u is gunner.unit for u in near
    )
    if is_plain and gun.manner in ("template", "dive"):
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
        evaluator.attacks, gun, target, evaluator.battle.distance(gunner.unit, target)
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


@lru_cache(CACHE_SIZE)
def _hits_on_a_block(
    firing: Firing, base: Point, files: int, ranks: int
) -> dict[tuple[Any, bool], float]:
    """On troops alone, who face the gun at half its range."""
    box = Box(0, 0, 0, 1, files * base[0], ranks * base[1])
    bases = block_bases(box, base, files, [0] * (files * ranks))
    middle = middle_model(bases)
    firer = circle(middle.shape.x, box.half_depth + max(firing.max_range / 2, firing.min_range), 0)
    return hits_on(firing, aim_at(firing.manner, firer, middle, bases, None), bases, target=True)


class MachineEvaluator(AlternatingEvaluator):
    battle: MachineRules

    @property
    def attacks(self) -> WarhammerAttacks:
        attacks = self.forecaster.attack_cache
        assert isinstance(attacks, WarhammerAttacks)
        return attacks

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
            return self._wound_worth(machine) * machine.full_wounds, 0.0
        won, lost = super().clash(charger, target, facing)
        return won * (_SILENCED if machine else 1), lost

    def flight(self, unit: AlternatingUnit, charger: AlternatingUnit, inches: float) -> float:
        """A crew that flees leaves its machine to the charger."""
        return self.value(unit) if machine_of(unit) else super().flight(unit, charger, inches)

    # Shooting

    def _weapons(self, unit: AnyUnit) -> list[tuple[BlockMember, Sequence[Gun]]]:
        guns = self.attacks.guns
        return [(member, each) for member in unit.members for each in guns(member.profile)]

    def missile_reach(self, unit: AnyUnit) -> float:
        reaches = (gun.reach for _, guns in self._weapons(unit) for gun in guns)
        return max([super().missile_reach(unit), *reaches])

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        worth = super().volley(shooter, target, distance, moved)
        if worth and self.battle.crews and machine_of(target):
            worth *= _AT_A_CREW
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
        hits = gunner.hits(self.attacks, gun, target, inches)
        if gun.manner in ROLLED_TO_HIT:
            count, ranks = (
                self.forecaster.mean(hits.rolled_hits),
                ranks_pierced(gunner.unit, target),
            )
            return self.shared_hits(hits, target, count, ranks)
        troops = target.members[0]
        # Skirmishers lie about as thickly under a template as a block of half their number.
        models = target.models if target.files else -(-target.models // 2)
        files = min(target.files or 3, models)
        found = _hits_on_a_block(hits.firing, troops.base, files, max(1, round(models / files)))
        return self._points(hits, target, {(troops, centre): n for (_, centre), n in found.items()})

    def shot_here(self, gunner: Gunner, gun: Gun, target: AlternatingUnit, inches: float) -> float:
        """The same where the units stand, with the usual aim."""
        if gun.manner not in (*GUESSED, "breath"):
            return self.shot_alone(gunner, gun, target, inches)
        return self.aimed_shot(gunner, gun, target, gunner.aims(gun, target)[0])

    def aimed_shot(self, gunner: Gunner, gun: Gun, target: AlternatingUnit, aim: Aim) -> float:
        """What it would destroy of the enemy's, less what it would of its own side's."""
        battle, worth = self.battle, 0.0
        inches = battle.distance(gunner.unit, target)
        for unit in battle.near(circle(target.shape.x, target.shape.y, _SCATTER)):
            if unit is not gunner.unit and unit.wounds:
                hits = gunner.hits(self.attacks, gun, unit, inches)
                found = hits_on(hits.firing, aim, model_bases(unit), target=unit is target)
                points = self._points(hits, unit, found) if found else 0.0
                worth += points * (-_OWN_LOSSES if unit.side is gunner.unit.side else 1)
        return worth

    def _points(
        self, hits: GunHits, target: AlternatingUnit, found: dict[tuple[Any, bool], float]
    ) -> float:
        if hits.gun.manner not in BY_TEMPLATE:
            return self.shared_hits(hits, target, sum(found.values()))
        standing, points = standing_of(target), 0.0
        for (member, centre), count in found.items():
            index = target.members.index(member)
            passed = _LOOK_OUT_SIR if is_sheltered(standing, index) else 0.0
            for taker, share in ((0, passed), (index, 1 - passed)):
                each = target.members[taker]
                wounds = mean_wounds(hits.hit(taker, centre), each.wounds_each)
                points += min(each.wounds, count * share * wounds) * self._wound_worth(each)
        return points * (0.5 if target.fleeing else 1)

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
            points += min(member.wounds, share * each) * self._wound_worth(member)
        return points * (0.5 if target.fleeing else 1)

    def _wound_worth(self, member: BlockMember) -> float:
        """A machine's points are carried by its crew."""
        crew = self.battle.crews.get(member, ())
        whole = self.worth(member) + sum([self.worth(each) * each.models for each in crew])
        return whole / member.wounds_each
