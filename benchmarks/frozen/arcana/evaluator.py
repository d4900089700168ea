"""What Arcana's odds tell any player about moves and shots, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, ClassVar

from benchmarks.frozen.arcana.forecasts import Forecaster, MeleeSetup
from benchmarks.frozen.arcana.summaries import ArcanaSummary, MemberSummary
from benchmarks.frozen.tabletop.evaluator import Evaluator, Valuations
from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.armies import ArcanaArmies
from warwright.games.arcana.battle.charges import DODGE, PASSING_ATTACK
from warwright.games.arcana.battle.duels import DUEL, HUNT, PREY, in_reach
from warwright.games.arcana.battle.phases.fleeing import FLIGHT
from warwright.games.arcana.battle.phases.missiles import (
    MISSILE,
    SHOOT_AT_CHARGE,
    friend_in_the_way,
    possible_shots,
)
from warwright.games.arcana.battle.phases.morale import STAND
from warwright.games.arcana.battle.phases.movement import INITIATIVE, MIRAGE_ESCAPE
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.shots import Shot
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.turn import BEND, DRAW, FORMATION, INFILTRATE
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.formation import usual_files
from warwright.games.arcana.units.regiment import FULL_RANK
from warwright.tabletop.blocks.fleeing import PURSUE
from warwright.tabletop.blocks.shooting import SHOOT
from warwright.tabletop.engine.decisions import Choice, Decision, Move, Option
from warwright.tabletop.geometry.measure import overlap, rough_gap, within
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.units import AnyUnit

_SUMMONED = 0.4
"""A creature that is worth no victory points is still worth killing, by this share of its price."""
_MOVING_LAST = 10.0
"""What it is worth to move when the enemy can no longer answer."""
_SPELL_RANGE, _SPELL = 12.0, 25.0
"""The usual range of a spell, and the points that a wizard is taken to gain in a turn within it."""
_SAFE = 12
"""A unit that flees with no enemy this near has no reason to hurry."""
_LOST_BY_FLEEING = 0.9
"""The share of its worth that a unit is expected to lose by running."""


class ArcanaEvaluator(Evaluator):
    shunned = ("forest",)
    battle: ArcanaBattle

    @classmethod
    def new_forecasts(cls, armies: ArcanaArmies) -> Forecaster:
        return Forecaster(armies.unlisted_attacks)

    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        self.forecaster, self.attack_cache = forecaster, forecaster.attack_cache
        self.price = forecaster.price
        self._summaries: dict[AnyUnit, tuple[object, ArcanaSummary]] = {}

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        """Of all the widths that a unit may reform to, a player weighs only a few."""
        if not isinstance(decision, Move) or not decision.formations:
            return decision
        unit: Any = decision.unit
        usual = usual_files(unit.members[0].profile.regiment, unit.members[0].models)
        widths = (0, self.best_files(unit), FULL_RANK - 1, FULL_RANK, usual, usual + 2)
        few = dict.fromkeys([min(files, unit.models) for files in widths])
        return decision._replace(formations=[n for n in few if n in decision.formations])

    def per_wound(self, member: ArcanaMember) -> float:
        return (member.cost or _SUMMONED * self.model_price(member)) / member.wounds_each

    def model_price(self, member: ArcanaMember) -> float:
        """What one model costs. A summoned one is priced by the formula, for the wounds it has."""
        if member in self.battle.listed_members:
            return member.cost
        profile = member.profile.origin
        return self.price(profile) * (member.wounds_each / profile.regiment.model.wounds)

    def harm(self, unit: ArcanaUnit, wounds: float) -> float:
        return self.summary(unit).ranged_loss(wounds)

    def summary(self, unit: AnyUnit) -> ArcanaSummary:
        members = unit.members
        first = members[0]
        others = [(m.profile, m.wounds) for m in members[1:]] if len(members) > 1 else None
        now = unit.files, unit.fleeing, first.profile, first.wounds, others
        known = self._summaries.get(unit)
        if known is None or known[0] != now:
            profiles = [member.profile for member in unit.members]
            known = self._summaries[unit] = now, self.summary_with(unit, profiles, unit.files)
        return known[1]

    def summary_with(
        self, unit: AnyUnit, profiles: Sequence[ArcanaProfile], files: int, *more: MemberSummary
    ) -> ArcanaSummary:
        members = [
            MemberSummary(profile, max(1, m.wounds), m.wounds_each, self.per_wound(m), *m.base)
            for m, profile in zip(unit.members, profiles, strict=True)
            if m.wounds or m is unit.exposed
        ]
        return self.forecaster.summary((*members, *more), files, unit.fleeing)

    def speed(self, unit: ArcanaUnit) -> float:
        return self.battle.speed(unit) / (1 if unit.flying else unit.open_ground)

    def value(self, unit: AnyUnit) -> float:
        return self.summary(unit).value

    def clash(self, charger: AnyUnit, target: AnyUnit, facing: Facing) -> tuple[float, float]:
        friends = [foe for foe in target.foes if foe is not charger]
        numbers = sum([friend.numbers + 1 for friend in friends if isinstance(friend, ArcanaUnit)])
        rounds = min(3, self.battle.turns_left + 1)
        setup = MeleeSetup("front", facing, True, not target.foes, rounds, numbers, len(friends))
        ours, theirs = self.summary(charger), self.summary(target)
        gain, loss = self.forecaster.melee(ours, theirs, setup)
        if not target.foes and not target.fleeing and facing == "front":
            loss += self._shots(target, theirs, ours, None, False)
        return gain, loss

    def volley(self, shooter: AnyUnit, target: AnyUnit, distance: float, moved: bool) -> float:
        ours = self.summary(shooter)
        points = self._shots(shooter, ours, self.summary(target), distance, moved)
        if distance <= _SPELL_RANGE and any(member.lore for member in shooter.members):
            points += _SPELL
        return points

    def _shots(
        self,
        unit: AnyUnit,
        ours: ArcanaSummary,
        theirs: ArcanaSummary,
        distance: float | None,
        moved: bool,
    ) -> float:
        if not ours.armed or "hidden" in theirs.words:
            return 0.0
        points = 0.0
        for ranges, by_modifier, natural in self.forecaster.fire(ours, theirs, _out_of_shots(unit)):
            band = 0 if distance is None else ranges.modifier(distance)
            if band is not None:
                points += by_modifier(band - (moved and not natural))
        return points

    def reach(self, unit: AnyUnit) -> float:
        reach = 0.0
        for member in unit.members:
            if member.profile.regiment.model.missile:
                ours = self.summary(unit)
                fires = self.forecaster.fire(ours, ours, _out_of_shots(unit))
                reach = max([reach, *(fire.ranges.long for fire in fires)])
            if member.lore:
                reach = max(reach, _SPELL_RANGE)
        return reach

    def best_files(self, unit: Any) -> int:
        troops = unit.members[0]
        regiment = troops.profile.regiment
        if regiment.formation == "skirmish" or not unit.may_form_ranks():
            return 0
        if regiment.formation is None:
            ours = self.summary(unit)
            shoots = self._shots(unit, ours, ours, None, False) > 0
            if shoots or troops.profile.air or troops.profile.role != "troop" or not troops.cost:
                return 0
        return int(unit.listed_files)

    def lead(self, side: Side) -> float:
        return (self.battle.losses(side.other) - self.battle.losses(side)) / DRAW

    # The worth of each option of a question

    def _formations(self, options: Sequence[Option], unit: ArcanaUnit) -> list[float]:
        best = self.best_files(unit)
        return [option.subject == best for option in options]

    def _bend(self, _: object, unit: ArcanaUnit, straight: Shape, bent: Shape) -> list[float]:
        """It stands straight, unless that swings its rear into a forest and so breaks its ranks."""
        woods = [piece.shape for piece in self.battle.pieces if piece.kind.look in self.shunned]
        return [not any(overlap(place, wood) for wood in woods) for place in (straight, bent)]

    def _infiltrate(self, _: object, unit: ArcanaUnit) -> list[float]:
        """Coming on beside the enemy gains a turn or two, unless it can shoot that far already."""
        table = self.battle.scenario
        return [self.reach(unit) < table.depth - table.deployment, 0.5]

    def _move_first(self, _: object) -> list[float]:
        """Moving first takes or forestalls the good charges that either side has."""
        gain = -_MOVING_LAST
        for unit in self.battle.units:
            if unit.is_ready:
                speed, best = self.speed(unit), 0.0
                for enemy in self.battle.own(unit.side.other):
                    if rough_gap(unit.shape, enemy.shape) <= speed and not enemy.high:
                        won, lost = self.clash(unit, enemy, "front")
                        best = max(best, won - lost)
                gain += best / 2
        return [gain, 0.0]

    def _flee_far(self, _: object, unit: ArcanaUnit) -> list[float]:
        enemies = self.battle.own(unit.side.other)
        return [any(within(unit.shape, enemy.shape, _SAFE) for enemy in enemies), 0.5]

    def _pursue(self, _: object, unit: ArcanaUnit, quarry: ArcanaUnit) -> list[float]:
        catches = min(1.0, max(0.0, (self.speed(unit) - self.speed(quarry) + 3.5) / 6))
        return [self.value(quarry) * (0.1 + catches), 0.15 * self.value(unit)]

    def _stand(self, _: object, unit: ArcanaUnit, failed_by: int) -> list[float]:
        """Fleeing is only worth it to save a unit from a melee that it would die in."""
        flee = (
            -_LOST_BY_FLEEING * self.value(unit) if unit.foes and self.battle.turns_left else -inf
        )
        return [-self.summary(unit).cost_of(min(failed_by, unit.wounds)), flee]

    def _dodge(self, _: object, unit: ArcanaUnit, charger: ArcanaUnit, throws: Any) -> list[float]:
        means = [sum(self.attack_cache.mean(tree) for _, tree in blows) for *_, blows in throws]
        dealt = self.harm(charger, means[1]) if len(means) > 1 else 0
        return [dealt - self.harm(unit, means[0]), 0.0]

    def mean_wounds(self, by: ArcanaProfile, at: ArcanaProfile) -> float:
        """What one model deals in a round of melee."""
        return sum([attack.mean for attack in self.forecaster.mean_attacks(by, at)])

    def _toll(self, by: ArcanaMember, at: ArcanaMember) -> float:
        """The points that one member takes from another in a round. A mere wound counts less."""
        wounds = by.models * self.mean_wounds(by.profile, at.profile)
        kills = min(1.0, wounds / at.wounds_of(1))
        return min(wounds, at.wounds) * self.per_wound(at) * (1 + kills) / 2

    def _duels(self, options: Sequence[Option]) -> list[float]:
        """A character that is taken on strikes back, unless it is being ganged up on."""
        duels = [option.subject for option in options]
        spare = not all(d.opponent.character or d.opponent.profile.is_monster for d in duels)
        return [
            self._toll(ours, theirs)
            - (self._toll(theirs, ours) if theirs.character and not spare else 0)
            for ours, theirs in duels
        ]

    def _hunt(self, _: object, unit: ArcanaUnit, foe: ArcanaUnit) -> list[float]:
        monster = next(member for member in unit.standing if member.profile.is_monster)
        on_troops = monster.models * self.mean_wounds(monster.profile, foe.exposed.profile)
        on_prey = max(self._toll(monster, prey) for prey in in_reach(foe, unit))
        return [self.harm(foe, on_troops), on_prey]

    def _mean_wounds(self, shot: Shot, target: ArcanaUnit) -> float:
        at = target.exposed.profile
        each = self.forecaster.mean_shot(shot.missile.attack, at, not target.files, shot.modifier)
        return shot.models * each

    def _shooting_gain(self, unit: ArcanaUnit, target: ArcanaUnit, away: float | None) -> float:
        """To the shooter's own side, with its best attacks."""
        choices = possible_shots(self.battle, self.attack_cache, unit, target, away)
        wounds = sum(max([self._mean_wounds(shot, target) for shot in each]) for each in choices)
        gain = self.harm(target, wounds)
        if friend := friend_in_the_way(unit, target):
            gain -= self.harm(friend, wounds / 2)
        return gain if target.side is not unit.side else -gain

    def _targets(self, options: Sequence[Option], unit: ArcanaUnit) -> list[float]:
        """The enemy picks the target of a unit that is misled."""
        sign = -1 if "misled" in unit.exposed.profile.words else 1
        return [sign * self._shooting_gain(unit, each.subject, each.distance) for each in options]

    valuations: ClassVar[Valuations] = {
        FORMATION: _formations,
        BEND: _bend,
        INFILTRATE: _infiltrate,
        INITIATIVE: _move_first,
        MIRAGE_ESCAPE: lambda self, _, **about: [0.0, 1.0],
        FLIGHT: _flee_far,
        PURSUE: _pursue,
        STAND: _stand,
        DODGE: _dodge,
        DUEL: _duels,
        HUNT: _hunt,
        PREY: lambda self, options, monster: [self._toll(monster, o.subject) for o in options],
        SHOOT: _targets,
        SHOOT_AT_CHARGE: lambda self, _, **about: [self._shooting_gain(**about, away=None), 0.0],
        MISSILE: lambda self, options, member, target: [
            self._mean_wounds(option.subject, target) for option in options
        ],
        PASSING_ATTACK: lambda self, options, member: [
            self.attack_cache.mean(option.subject.die) for option in options
        ],
    }


def _out_of_shots(unit: AnyUnit) -> tuple[object, ...]:
    """The missile attacks that have no shots left."""
    fired = [each for member in unit.members for each in member.fired.items()]
    return tuple([attack for attack, turns in fired if attack.shots and len(turns) >= attack.shots])
