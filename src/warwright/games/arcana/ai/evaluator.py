"""What Arcana's odds tell any player about moves and shots, in points."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, ClassVar

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.ai.forecasts import Forecaster, MeleeSetup
from warwright.games.arcana.ai.summaries import ArcanaSummary, MemberSummary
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
from warwright.games.arcana.battle.phases.movement import MIRAGE_ESCAPE
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.shots import Shot
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.turn import BEND, DRAW, FORMATION, INFILTRATE
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.formation import usual_files
from warwright.games.arcana.units.regiment import FULL_RANK
from warwright.tabletop.ai.evaluator import Evaluator, Valuations
from warwright.tabletop.ai.weights import tuned_weights
from warwright.tabletop.blocks.fleeing import PURSUE
from warwright.tabletop.blocks.shooting import SHOOT
from warwright.tabletop.engine.decisions import Choice, Decision, Move, Option
from warwright.tabletop.geometry.measure import gap, overlap, within
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.units import AnyUnit

_SUMMONED = 0.4
"""A creature that is worth no victory points is still worth killing, by this share of its price."""
SPELL_RANGE, _SPELL = 12.0, 25.0
"""The usual range of a spell, and the points that a wizard is taken to gain in a turn within it."""
_SILENCING = 0.15
"""How much more a loss counts if it is of those who shoot or cast."""
_FEW_SHOTS, _WORTH_A_THROW = 3, 2 / 3
"""With so few shots, a unit waits until a target is within this share of its longest range."""
_USUAL_ARMY = 2000.0
"""The points that stand for an army whose models cost nothing."""
_VICTORY = 0.15
"""What winning is worth besides the losses, as a share of an army."""
_FAILS_AT_FIRST = 0.2
"""Roughly the chance that an army fails its first break test."""
_LONGEST_ROLL = 6.0
"""The most inches that the die adds to a flight or a pursuit."""
_LOST_BY_FLEEING = (0.45, 0.9)
"""The share of its worth that a unit loses by running: with room, and with foes or an edge near."""


class ArcanaEvaluator(Evaluator):
    shunned = ("forest",)
    weights = tuned_weights("warwright.games.arcana.ai")
    battle: ArcanaBattle

    @classmethod
    def new_forecasts(cls, armies: ArcanaArmies) -> Forecaster:
        return Forecaster(armies.unlisted_attacks)

    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        self.forecaster, self.attack_cache = forecaster, forecaster.attack_cache
        self.price, self.mean_wounds = forecaster.price, forecaster.mean_wounds
        self._summaries: dict[AnyUnit, tuple[object, ArcanaSummary]] = {}

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        """Of all the widths that a unit may reform to, a player weighs only a few."""
        if not isinstance(decision, Move) or not decision.formations:
            return decision
        unit: Any = decision.unit
        few = dict.fromkeys([min(files, unit.models) for files in self.widths_to_weigh(unit)])
        return decision._replace(formations=[n for n in few if n in decision.formations])

    def widths_to_weigh(self, unit: ArcanaUnit) -> Sequence[int]:
        usual = usual_files(unit.members[0].profile.regiment, unit.members[0].models)
        return 0, self.best_files(unit), FULL_RANK - 1, FULL_RANK, usual, usual + 2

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
        if distance <= SPELL_RANGE and any(member.lore for member in shooter.members):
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
        fires = self.forecaster.fire(ours, theirs, _out_of_shots(unit))
        for ranges, by_modifier, natural, _ in fires:
            band = 0 if distance is None else ranges.modifier(distance)
            if band is not None:
                points += by_modifier(band - (moved and not natural))
        return points

    def reach(self, unit: AnyUnit) -> float:
        reach = self.missile_reach(unit)
        for member in unit.members:
            if member.lore:
                return max(reach, SPELL_RANGE)
        return reach

    def missile_reach(self, unit: AnyUnit) -> float:
        for member in unit.members:
            if member.profile.shoots:
                ours = self.summary(unit)
                fires = self.forecaster.fire(ours, ours, _out_of_shots(unit))
                return max([fire.ranges.long for fire in fires], default=0.0)
        return 0.0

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

    def score(self, side: Side) -> float:
        """Attrition compares shares, so each army is scaled to the mean of the two."""
        battle = self.battle
        points = sum([member.full_cost for member in battle.listed_members]) / 2 or _USUAL_ARMY
        if result := battle.result:
            won = 0 if result.winner is None else 1 if result.winner is side else -1
            return points * (result.losses[side.other] - result.losses[side] + won * _VICTORY)
        return points * (self._as_good_as_lost(side.other) - self._as_good_as_lost(side))

    def _as_good_as_lost(self, side: Side) -> float:
        """A share of an army: its dead, some of its hurt and fleeing, and its risk of breaking."""
        battle = self.battle
        share = battle.losses(side)
        whole = sum([m.full_cost for m in battle.listed_members if m.side is side]) or _USUAL_ARMY
        for unit in battle.own(side) if battle.turns_left else ():
            listed = sum([member.models * member.cost for member in unit.members])
            kept = self.value(unit) * (1 - unit.fleeing * _LOST_BY_FLEEING[bool(unit.foes)])
            share += (listed - kept) / whole
        past = share - battle.notes.book.setting("break-point") / 100
        return float(share + _VICTORY * min(1.0, max(0.0, _FAILS_AT_FIRST + 2 * past)))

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

    def _stand(self, _: object, unit: ArcanaUnit, failed_by: int) -> list[float]:
        """Fleeing is worth it to save a unit that standing would kill, or when no turn is left."""
        stands = -self.summary(unit).cost_of(min(failed_by, unit.wounds))
        run = _LONGEST_ROLL + (self.battle.speed(unit) if unit.foes else 0.0)
        room = self._room_to_flee(unit)
        if room < run:
            return [stands, -inf]
        is_at_risk = bool(unit.foes) or room < 2 * run
        share = _LOST_BY_FLEEING[is_at_risk] if self.battle.turns_left else 0.0
        return [stands, -share * self.value(unit)]

    def _room_to_flee(self, unit: ArcanaUnit) -> float:
        """The inches to its own edge, or from a melee to the nearest edge of all."""
        table, its = self.battle.scenario, unit.shape
        south, north = its.south, table.depth - its.north
        if unit.foes:
            return min(south, north, its.west, table.width - its.east)
        return south if self.battle.forwards(unit.side) > 0 else north

    def _flee_far(self, _: object, unit: ArcanaUnit) -> list[float]:
        """Only to get away from a charge, and never so as to risk the edge of the table."""
        battle = self.battle
        if self._room_to_flee(unit) < battle.speed(unit) + _LONGEST_ROLL:
            return [0.0, 1.0]
        enemies = [enemy for enemy in battle.own(unit.side.other) if enemy.is_ready]
        return [any(within(unit.shape, e.shape, self.speed(e) - 1) for e in enemies), 0.5]

    def _pursue(self, _: object, unit: ArcanaUnit, quarry: ArcanaUnit) -> list[float]:
        """The quarry has run already, so the roll that would catch it is known."""
        needs = gap(unit.shape, quarry.shape) - self.speed(unit)
        catches = min(1.0, max(0.0, (_LONGEST_ROLL + 0.5 - needs) / _LONGEST_ROLL))
        gain = self.value(quarry) * (0.05 + 0.7 * catches)
        return [gain, 0.1 * self.value(unit) * bool(self.battle.turns_left)]

    def _dodge(self, _: object, unit: ArcanaUnit, charger: ArcanaUnit, throws: Any) -> list[float]:
        means = [sum(self.attack_cache.mean(tree) for _, tree in blows) for *_, blows in throws]
        dealt = self.harm(charger, means[1]) if len(means) > 1 else 0
        return [dealt - self.harm(unit, means[0]), 0.0]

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

    def _volley_wounds(self, unit: ArcanaUnit, target: ArcanaUnit, away: float | None) -> float:
        """With its best attacks."""
        choices = possible_shots(self.battle, self.attack_cache, unit, target, away)
        return sum([max([self._mean_wounds(shot, target) for shot in each]) for each in choices])

    def _shooting_gain(self, unit: ArcanaUnit, target: ArcanaUnit, away: float | None) -> float:
        """To the shooter's own side."""
        wounds = self._volley_wounds(unit, target, away)
        gain = self.harm(target, wounds)
        if friend := friend_in_the_way(unit, target):
            gain -= self.harm(friend, wounds / 2)
        return gain if target.side is not unit.side else -gain

    def _targets(self, options: Sequence[Option], unit: ArcanaUnit) -> list[float]:
        """The enemy picks the target of a unit that is misled."""
        sign = -1 if "misled" in unit.exposed.profile.words else 1
        return [sign * self._shooting_gain(unit, each.subject, each.distance) for each in options]

    def _focused_targets(
        self, options: Sequence[Option], unit: ArcanaUnit, **_: Any
    ) -> list[float]:
        """A volley counts for what it adds to the turn's others: a quarter lost forces a test."""
        if "misled" in unit.exposed.profile.words:
            return self._targets(options, unit)
        worths, saves_shots = [], self.battle.turns_left > 1 and _has_few_shots(unit)
        for option in options:
            target = option.subject
            if saves_shots and option.distance > _WORTH_A_THROW * self.missile_reach(unit):
                worths.append(0.0)
                continue
            its, wounds = self.summary(target), self._volley_wounds(unit, target, option.distance)
            shots = (s for each in self.battle.aimed if each.target is target for s in each.shots)
            aimed, lost = sum([self._mean_wounds(shot, target) for shot in shots]), target.lost
            gain = its.ranged_loss(aimed + wounds, lost) - its.ranged_loss(aimed, lost)
            if not target.foes and self.reach(target):
                gain *= 1 + _SILENCING * min(1.0, self.battle.turns_left / 3)
            friend = friend_in_the_way(unit, target)
            worths.append(gain - self.harm(friend, wounds / 2) if friend else gain)
        return worths

    refined: ClassVar[Valuations] = {SHOOT: _focused_targets}
    valuations: ClassVar[Valuations] = {
        FORMATION: _formations,
        BEND: _bend,
        INFILTRATE: _infiltrate,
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


def _has_few_shots(unit: ArcanaUnit) -> bool:
    missiles = [each for choice in unit.exposed.profile.regiment.model.missile for each in choice]
    return bool(missiles) and all(0 < (each.shots or 0) <= _FEW_SHOTS for each in missiles)


def _out_of_shots(unit: AnyUnit) -> tuple[object, ...]:
    """The missile attacks that have no shots left."""
    fired = [each for member in unit.members for each in member.fired.items()]
    return tuple([attack for attack, turns in fired if attack.shots and len(turns) >= attack.shots])
