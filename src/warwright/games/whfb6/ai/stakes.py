"""What is at stake in Warhammer: victory points, standards, panic, and flights without end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, inf

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.dice.notation import Dice
from warwright.games.whfb6.ai.forecasts import WarhammerForecaster
from warwright.games.whfb6.battle.machines import is_abandoned
from warwright.games.whfb6.battle.state import BONUS_POINTS
from warwright.games.whfb6.battle.turn import PitchedBattle
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.blocks.forecasts import Losses, UnitSummary
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.measure import rough_gap
from warwright.tabletop.geometry.shapes import Box, Point
from warwright.tabletop.table.units import AnyUnit

_LAST_MODEL = 0.25
"""The share of its cost that a unit keeps until its last model falls."""
_MOST_SETTLED = 0.85
"""Even in the last turn, a wound may lead to another that counts."""
_DISORDER = 0.14
"""The share of its worth that a unit loses by a flight from which it rallies."""
_SECOND_RALLY = 0.55
"""The chance that a unit which has failed to rally is still there to try again."""
_PANIC_RANGE = 6.0
_USUAL_FLIGHT = 0.45
"""The share of its worth that a unit loses by panicking."""
_FOLLOWED_UP = 0.35
"""The chance that others finish the quarter's losses that a volley has nearly made."""
_SILENCING = 0.1
"""What a shooter or a wizard is worth besides his points, for each turn that is left."""
_STEADFAST = ("unbreakable", "crumbles", "unstable")
_FULL_RANK, _WIDE, _DEEP, _ON_FOOT = 4, 6, 4, 6
_STRENGTHS = (1, 2, 4, 6, 9, 14, 20, 30, 45, 70, 100)


class StakeEvaluator(AlternatingEvaluator):
    battle: PitchedBattle
    forecaster: WarhammerForecaster
    forecaster_type = WarhammerForecaster

    def __init__(self, battle: PitchedBattle, forecasts: WarhammerForecaster) -> None:
        super().__init__(battle, forecasts)
        self._unhurt: dict[AnyUnit, tuple[int, int]] = {}
        """The phase in which each unit was last a target, and its models as that began."""
        self._as_listed = {
            (id(battle.unit_stats[side][each.entry]), each.profile.regiment.name): each.profile
            for side, army in battle.prepared.armies.items()
            for each in army
        }
        self._led = {
            side: (forecasts.attack_cache.near_general(general.profile),) if general else ()
            for side, general in battle.prepared.generals.items()
        }

    # The plan's rough figures

    def wound_worth(self, member: BlockMember) -> float:
        return super().wound_worth(member) * (1.0 if member.character else 1 - _LAST_MODEL)

    def spoils(self, unit: AlternatingUnit) -> float:
        troops = [member for member in unit.members if member.wounds and not member.character]
        return _LAST_MODEL * sum(map(self.whole_worth, troops[:1])) + self.trophy(unit)

    def coarse_summary(self, unit: AlternatingUnit) -> UnitSummary:
        """Troops as they are listed, at a few strengths. Foot is taken to be near the General."""
        troops, *others = unit.members
        profile = troops.profile.own
        if not (profile.character or profile.is_mount):
            profile = self._as_listed.get((id(troops.unit_stats), profile.regiment.name), profile)
        profiles = (profile, *[member.profile.own for member in others])
        conditions = self._led[unit.side] if profile.move <= _ON_FOOT else ()
        snapshot = UnitSnapshot(profiles, unit.files, conditions=conditions)
        return UnitSummary(snapshot, (_coarse_wounds(unit), *[m.full_wounds for m in others]))

    # Victory points

    def turns_to_come(self, side: Side) -> int:
        """Those of a side that have not begun."""
        battle = self.battle
        return battle.scenario.turns - battle.turn + (battle.active is battle.first is not side)

    def whole_worth(self, member: BlockMember) -> float:
        """At full strength. A machine's points are carried by its crew, who fall with it."""
        worth = self.worth(member) * member.full_wounds / member.wounds_each
        for crew in self.battle.crews.get(member, ()):
            worth += self.stake(crew, crew.wounds)
        return worth

    def trophy(self, unit: AlternatingUnit) -> float:
        """The victory points that a unit gives up by breaking, besides its own."""
        troops = unit.members[0]
        words = troops.profile.words
        if "standard" not in words or troops.character or "serf" in words:
            return 0.0
        return BONUS_POINTS * words.isdisjoint(_STEADFAST)

    def stake(self, member: BlockMember, wounds: int) -> float:
        """What a member is worth with so many wounds. At the end, only half and all count."""
        return self.whole_worth(member) * self._share_kept(wounds / member.full_wounds)

    def _share_kept(self, left: float) -> float:
        if left <= 0:
            return 0.0
        battle = self.battle
        settled = min(_MOST_SETTLED, (battle.turn / battle.scenario.turns) ** 2)
        by_points = 1.0 if 2 * left >= 1 else 0.5
        return settled * by_points + (1 - settled) * (_LAST_MODEL + (1 - _LAST_MODEL) * left)

    def at_stake(self, unit: AlternatingUnit) -> float:
        """What destroying a unit would bring, with the standards that it has captured."""
        members = unit.members if is_abandoned(unit) else self._scoring(unit)
        return sum([self.stake(m, m.wounds) for m in members]) + BONUS_POINTS * unit.trophies

    def _scoring(self, unit: AlternatingUnit) -> list[BlockMember]:
        return [member for member in unit.members if member not in self.battle.crews]

    def _casualties(self, member: BlockMember, wounds: float) -> float:
        """What so many wounds on average cost a member."""
        has, full = member.wounds, member.full_wounds
        kept = sum([p * self._share_kept((has - n) / full) for n, p in _poisson(wounds, has)])
        return self.whole_worth(member) * (self._share_kept(has / full) - kept)

    # Flight

    def fails(self, unit: AlternatingUnit, kind: str) -> float:
        return self.forecaster.fails(self.appraise(unit).summary.snapshot, kind)

    def chance_of_panic(self, unit: AlternatingUnit) -> float:
        words = unit.exposed.profile.words
        if unit.fleeing or "immune" in words or "no panic" in words:
            return 0.0
        return self.fails(unit, "Panic")

    def chance_of_leaving(self, unit: AlternatingUnit, way: Point) -> float:
        """That one flight takes it off the table."""
        shape, table, room = unit.shape, self.battle.scenario, inf
        if isinstance(shape, Box):
            shape = shape.posed(shape.x, shape.y, *way)
        edges = (
            (way[0], shape.west, table.width - shape.east),
            (way[1], shape.south, table.depth - shape.north),
        )
        for step, below, above in edges:
            if abs(step) > 1e-6:
                room = min(room, (above if step > 0 else below) / abs(step))
        return chance_of_reaching(self.battle.flight_dice(unit), room)

    def never_rallies(self, unit: AlternatingUnit) -> float:
        """The share of its worth that is lost, once a unit is fleeing and out of reach."""
        tries = self.turns_to_come(unit.side)
        if not tries or 4 * unit.models < sum(
            [m.full_wounds / m.wounds_each for m in unit.members]
        ):
            return 1.0
        fails = self.fails(unit, "Rally")
        if tries > 1:
            fails *= 1 - _SECOND_RALLY * (1 - fails)
        return fails + (1 - fails) * _DISORDER * min(1.0, tries / 2)

    def lost_in_flight(self, unit: AlternatingUnit, way: Point) -> float:
        leaves = self.chance_of_leaving(unit, way)
        return leaves + (1 - leaves) * self.never_rallies(unit)

    def contagion(self, unit: AlternatingUnit) -> float:
        """What its friends would lose by panic, if it fell in a melee."""
        near = (
            friend
            for friend in self.battle.own(unit.side)
            if friend is not unit and rough_gap(friend.shape, unit.shape) < _PANIC_RANGE
        )
        return _USUAL_FLIGHT * sum([self.chance_of_panic(f) * self.value(f) for f in near])

    # Losses

    def melee_cost(
        self, unit: AlternatingUnit, losses: Losses, foes: Sequence[AlternatingUnit]
    ) -> float:
        """What a forecast melee costs one of those in it."""
        battle, (troops, *others) = self.battle, self._scoring(unit) or unit.members
        cost = self._casualties(troops, losses.share * unit.wounds)
        wiped_out = losses.share**4
        for member, share in zip(
            others, losses.picked_off[1:] or [0.0] * len(others), strict=False
        ):
            cost += max(share, 0.8 * wiped_out) * self.stake(member, member.wounds)
        if losses.breaks:
            flight = battle.flight_dice(unit)
            escapes = 1.0
            for foe in foes:
                escapes *= 1 - chance_of_catching(battle.pursuit_dice(foe), flight)
            lost = 1 - escapes * (1 - self.lost_in_flight(unit, battle.towards_home(unit)))
            cost += losses.breaks * (lost * (self.at_stake(unit) - cost) + self.trophy(unit))
        falls = max(losses.breaks, wiped_out)
        return cost + (falls * self.contagion(unit) if falls > 0.05 else 0.0)

    def toll(self, unit: AnyUnit, wounds: float, member: BlockMember | None = None) -> float:
        assert isinstance(unit, AlternatingUnit)
        member = member or unit.exposed
        if wounds <= 0 or not member.wounds:
            return 0.0
        cost = self._casualties(member, wounds)
        if unit.fleeing:
            return cost * max(0.02, 1 - self.never_rallies(unit))
        if self.appraise(unit).max_range or self.battle.crews.get(unit.members[-1]):
            cost *= 1 + _SILENCING * self.turns_to_come(unit.side)
        return cost + (self._panic(unit, wounds) if member is unit.exposed else 0.0)

    def _panic(self, unit: AlternatingUnit, wounds: float) -> float:
        """What so many more wounds in this phase add to the cost of a Panic test at its end."""
        battle, models, troops = self.battle, unit.models, unit.exposed
        phase, began = self._unhurt.get(unit, (-1, 0))
        if phase != battle.phases_begun:
            self._unhurt[unit] = battle.phases_begun, (began := models)
        quarter = -(-began // 4)
        short = quarter - (began - models)
        if short <= 0 or models <= short or not (fails := self.chance_of_panic(unit)):
            return 0.0
        hurt = -troops.wounds % troops.wounds_each
        needs, full = short * troops.wounds_each - hurt, quarter * troops.wounds_each
        chances = _poisson(wounds, needs)
        tested = sum(
            [
                p * (1.0 if n == needs else _FOLLOWED_UP * (1 - (needs - n) / full) ** 2)
                for n, p in chances
            ]
        )
        tested -= _FOLLOWED_UP * (1 - needs / full) ** 2
        lost = self.lost_in_flight(unit, battle.towards_home(unit))
        return tested * fails * lost * self.at_stake(unit) * (1 - short / models)


def _coarse_wounds(unit: AlternatingUnit) -> int:
    """Those of its troops. A block keeps its rank bonus."""
    troops, files, models = unit.members[0], unit.files, unit.models
    wounds, full = troops.wounds, troops.full_wounds
    if wounds in (0, full):
        return wounds
    if _FULL_RANK <= files <= _WIDE and troops.wounds_each == 1 and models >= files + _FULL_RANK:
        ranks = (models + files - _FULL_RANK) // files
        if ranks > _DEEP + 1 or (ranks >= _DEEP and full - wounds < files):
            return full
        return min(full, min(ranks, _DEEP) * files - (models - wounds))
    return min((*_STRENGTHS, full), key=lambda each: abs(each - wounds) / each)


def _poisson(mean: float, most: int) -> Iterator[tuple[int, float]]:
    """Each number of wounds up to the most that count, and its chance."""
    chance, left, last = exp(-mean), 1.0, min(most, int(2 * mean) + 3)
    for count in range(last):
        yield count, chance
        left -= chance
        chance *= mean / (count + 1)
    yield last, left


@lru_cache(CACHE_SIZE)
def chance_of_catching(pursuit: Dice, flight: Dice) -> float:
    return sum([p * chance_of_reaching(pursuit, inches) for inches, p in flight.chances.items()])
