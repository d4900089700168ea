"""What a charge or a volley does on average, from the same strikes and tests as the battle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf, sqrt
from typing import Any, NamedTuple

from warwright.combat.situation import Facing
from warwright.tabletop.ai.blocks.mean_blows import strike_round
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit, MeleeTables
from warwright.tabletop.ai.figures import Matchup
from warwright.tabletop.blocks.alternating.attacks import Blow, MissileWeapon
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.units import CHARGED, CHARGING

_FORECASTS = 40_000
_LUCK = ((-1.3, 0.3), (0.0, 0.4), (1.3, 0.3))
"""Three results of a round, in standard deviations of its wounds, and the chance of each."""
_VARIANCE = 0.7
"""That of a round's wounds, for each wound. It is below 1 because blows are limited in number."""
_BROKEN = 0.8
"""The share of what is left of a unit that is taken to be lost when it breaks."""
_HELP = 2
"""The combat result that a friend in the same melee is taken to add."""


class UnitSummary(NamedTuple):
    """A unit, with its troops' wounds rounded so that like forecasts are made only once."""

    snapshot: UnitSnapshot
    wounds: tuple[int, ...]


class MeleeTerms(NamedTuple):
    """How a charge would be fought."""

    facing: Facing
    friends: int
    """The charger's, which are already fighting the target."""
    rounds: tuple[float, ...] = (1.0, 1.4)
    """For each round that is played out, how many like it are fought if nobody breaks."""
    edge: int = 0
    """The combat result that the ground adds to the charger's."""
    hindrance: float = 1.0
    """What the charger's wounds are divided by, as across an obstacle."""


class Losses(NamedTuple):
    share: float
    """Of its wounds."""
    breaks: float
    picked_off: tuple[float, ...] = ()
    """For each member, if any is aimed at: the share of it that such blows kill."""


class Shots(NamedTuple):
    """So many models with one weapon."""

    own: UnitSnapshot
    weapon: Any
    """A `MissileWeapon`, or one that the game's own forecaster knows."""
    models: int


@dataclass(frozen=True, slots=True, eq=False)
class Firepower:
    """The shots of the three volleys of a `Matchup`. There is one object for each."""

    volleys: tuple[tuple[Shots, ...], ...]


@dataclass(frozen=True, slots=True, eq=False)
class ValuedSummary:
    """There is one object for each, so that it is quick to look a pair of them up."""

    summary: UnitSummary
    worths: tuple[float, ...]
    """Of one wound of each member."""
    spoils: float = 0.0

    @property
    def members(self) -> list[tuple[int, float]]:
        return list(zip(self.summary.wounds, self.worths, strict=True))

    @property
    def value(self) -> float:
        return max(1.0, cost_of(self.members, inf) + self.spoils)

    def share_lost(self, losses: Losses) -> float:
        return points_lost(self.members, losses, self.spoils) / self.value


def cost_of(members: Sequence[tuple[int, float]], wounds: float) -> float:
    """Each member has so many wounds of such a worth, and they fall on the first members first."""
    cost = 0.0
    for has, worth in members:
        cost += min(has, wounds) * worth
        wounds = max(0.0, wounds - has)
    return cost


def points_lost(members: Sequence[tuple[int, float]], losses: Losses, spoils: float = 0.0) -> float:
    cost = cost_of(members, losses.share * sum([has for has, _ in members]))
    rest = cost_of(members, inf) - cost
    if losses.picked_off:
        each = zip(members, losses.picked_off, strict=True)
        slain = min(rest, sum([has * worth * share for (has, worth), share in each]))
        cost, rest = cost + slain, rest - slain
    # The thinner the troops, the nearer the blows come to their characters.
    falls = losses.breaks * _BROKEN
    cost += (falls + 0.3 * losses.share**2) * rest
    return cost + (falls + (1 - falls) * losses.share**3) * spoils


def rounded(wounds: int) -> int:
    step = 1 if wounds <= 4 else 2 if wounds <= 10 else 5 if wounds <= 30 else 10
    return (wounds + step // 2) // step * step


class Forecaster:
    usual_rounds: tuple[float, ...] = (1.0, 1.4)
    """Those of the melees in a `Matchup`."""

    def __init__(self, tables: MeleeTables) -> None:
        self.tables, self.attack_cache, self.mean = tables, tables.attack_cache, tables.mean
        self.melee = lru_cache(_FORECASTS)(self._melee)
        self.coarse = lru_cache(_FORECASTS // 10)(ValuedSummary)
        self.charges = lru_cache(_FORECASTS)(self._charges)
        self.firepower = lru_cache(_FORECASTS // 10)(Firepower)
        self.volleys = lru_cache(_FORECASTS)(self._volleys)
        self.fire = lru_cache(_FORECASTS)(self._fire)

    def wounds(self, blow: Blow) -> float:
        target = blow.foe.snapshot.profiles[blow.at]
        return self.mean(blow.tree) * self.attack_cache.lasting_share(target, blow.words)

    def _fire(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> float:
        """The wounds of one model's shots."""
        shots = self.attack_cache.shots(ours, weapon, theirs)
        lasting = self.attack_cache.lasting_share(theirs.profiles[0], ours.profiles[0].words)
        return shots.dice.mean * self.mean(shots.at[0]) * lasting

    def wounds_of(self, shots: Shots, target: UnitSummary) -> float:
        """On a unit that faces the shooters, in the open."""
        profiles, seen = target.snapshot.profiles, UnitSnapshot(target.snapshot.profiles)
        if shots.weapon.artillery:
            models = -(-target.wounds[0] // profiles[0].wounds_each) + len(profiles) - 1
            seen = seen._replace(files=target.snapshot.files, models=models)
        return shots.models * self.fire(shots.own, shots.weapon, seen)

    def _volleys(self, ours: Firepower, theirs: ValuedSummary) -> list[float]:
        """The last three figures of a `Matchup`. Weapons that have no name fire together."""
        shares = []
        for volley in ours.volleys:
            by_name: dict[str, float] = {}
            for shots in volley:
                name = shots.weapon.name
                by_name[name] = by_name.get(name, 0.0) + self.wounds_of(shots, theirs.summary)
            wounds = by_name.pop("", 0.0) + max(by_name.values(), default=0.0)
            shares.append(self.share_shot(theirs, wounds))
        return shares

    def share_shot(self, target: ValuedSummary, wounds: float) -> float:
        return cost_of(target.members, wounds) / target.value

    def round_losses(self, units: Sequence[MeleeUnit]) -> dict[MeleeUnit, float]:
        """The wounds that each unit loses to the very blows that it is about to be dealt."""
        means = {unit: ForecastUnit(unit.snapshot, unit.wounds, 0) for unit in units}
        for group in self.attack_cache.blows(units):
            for blow in group:
                means[blow.foe].lose(self.wounds(blow))
                blow.foe.wounds[:] = means[blow.foe].wounds
        return {unit: sum(unit.began) - sum(mean.left) for unit, mean in means.items()}

    def _melee(self, a: UnitSummary, b: UnitSummary, terms: MeleeTerms) -> tuple[Losses, Losses]:
        """What A's charge costs A, and B."""
        ours = ForecastUnit(*a, CHARGING)
        theirs = ForecastUnit(*b, 0 if terms.friends else CHARGED)
        ours.foes[theirs], theirs.foes[ours] = "front", terms.facing
        losses = self.play_out([ours], [theirs], terms)
        return losses[ours], losses[theirs]

    def _charges(self, a: ValuedSummary, b: ValuedSummary) -> Matchup:
        """It has no volleys."""

        def shares(facing: Facing) -> tuple[float, float]:
            paid, taken = self.melee(a.summary, b.summary, MeleeTerms(facing, 0, self.usual_rounds))
            return b.share_lost(taken), a.share_lost(paid)

        front = shares("front")
        return Matchup(*front, *(shares("flank") if b.summary.snapshot.files else front))

    def play_out(
        self, ours: list[ForecastUnit], theirs: list[ForecastUnit], terms: MeleeTerms
    ) -> dict[ForecastUnit, Losses]:
        """What a melee costs each unit in it. The friends of `terms` are not among the units."""
        units = ours + theirs
        began = [sum(unit.left) for unit in units]
        lost, broke = [0.0] * len(units), [0.0] * len(units)
        # Friends who fight the same front draw their share of its blows.
        sharing = dict.fromkeys(ours, 1.0 + terms.friends * (terms.facing == "front"))
        if terms.hindrance != 1:
            sharing |= dict.fromkeys(theirs, terms.hindrance)
        goes_on, before, first = 1.0, began, len(ours)
        for most in terms.rounds:
            lead = self.tables.lead(ours, theirs) + terms.friends * _HELP + terms.edge
            strike_round(self.tables, units, sharing)
            dealt = [had - sum(unit.left) for had, unit in zip(before, units, strict=True)]
            margin = lead + sum(dealt[first:]) - sum(dealt[:first])
            breaks = self._result(ours, theirs, margin, sqrt(_VARIANCE * max(0.0, sum(dealt))))
            after = [sum(unit.left) for unit in units]
            ends = min(1.0, max(breaks[:first]) + max(breaks[first:]))
            weight = most
            if most > 1:
                sides = [
                    (sum(before[s]), sum(after[s])) for s in (slice(first), slice(first, None))
                ]
                weight = _rounds_fought(most, ends, sides)
            for n, unit in enumerate(units):
                lost[n] += goes_on * weight * (before[n] - after[n])
                broke[n] += goes_on * weight * breaks[n]
                unit.role = 0
            goes_on *= 0.85 * (1 - ends)
            if goes_on < 0.1 or not (_stands(ours) and _stands(theirs)):
                break
            before = after
        return {u: Losses(min(1.0, lost[n] / began[n]), broke[n]) for n, u in enumerate(units)}

    def _result(
        self, ours: list[ForecastUnit], theirs: list[ForecastUnit], usual: float, spread: float
    ) -> list[float]:
        """The chance that each breaks. Wounds that are lost in place of a test are taken off."""
        units = ours + theirs
        breaks, crumbled = [0.0] * len(units), [0.0] * len(units)
        if _stands(ours) and _stands(theirs):
            for margin, chance in _margins(usual, spread).items():
                losers = range(len(ours), len(units)) if margin > 0 else range(len(ours))
                for n in losers if margin else ():
                    if any(units[n].wounds):
                        flees, wounds = self.tables.beaten(units[n], abs(margin))
                        breaks[n] += chance * flees
                        crumbled[n] += chance * wounds
            for unit, wounds in zip(units, crumbled, strict=True):
                if wounds:
                    unit.lose(wounds)
        return breaks


def _rounds_fought(most: float, ends: float, sides: list[tuple[float, float]]) -> float:
    """How many like rounds are fought on average, before a side breaks or has nobody left.

    `ends` is the chance that one ends in flight, and `sides` has their wounds before it and after.
    """
    most = min([most, *(before / (before - after) for before, after in sides if after < before)])
    return float((1 - (1 - ends) ** most) / ends) if ends > 1e-6 else most


def _margins(usual: float, spread: float) -> dict[int, float]:
    """The chance of each whole margin. One that falls between two is shared by them."""
    chances: dict[int, float] = {}
    for luck, chance in _LUCK:
        below, part = divmod(usual + luck * spread, 1)
        for margin, share in ((int(below), 1 - part), (int(below) + 1, part)):
            chances[margin] = chances.get(margin, 0.0) + chance * share
    return chances


def _stands(side: list[ForecastUnit]) -> bool:
    return any(any(unit.wounds) for unit in side)
