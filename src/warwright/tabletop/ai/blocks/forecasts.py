"""What a charge or a volley does on average, from the same strikes and tests as the battle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from warwright.combat.situation import Facing
from warwright.dice.exact import Reckoner
from warwright.dice.rolls import Repeat, Score, Total, Tree
from warwright.tabletop.blocks.alternating.attacks import CACHE_SIZE, AttackCache, MissileWeapon
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import CHARGED, CHARGING, UnitSnapshot

_FORECASTS = 40_000
_LUCK = ((-1.3, 0.3), (0.0, 0.4), (1.3, 0.3))
"""Three results of a round, in standard deviations of its wounds, and the chance of each."""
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
    """The weight of each round that is played out. The last stands for those after it too."""
    edge: int = 0
    """The combat result that the ground adds to the charger's."""


class Losses(NamedTuple):
    share: float
    """Of its wounds."""
    breaks: float


def rounded(wounds: int) -> int:
    step = 1 if wounds <= 4 else 2 if wounds <= 10 else 5 if wounds <= 30 else 10
    return (wounds + step // 2) // step * step


class Forecaster:
    def __init__(self, attack_cache: AttackCache) -> None:
        self.attack_cache = attack_cache
        self.melee = lru_cache(_FORECASTS)(self._melee)
        self.fire = lru_cache(_FORECASTS)(self._fire)
        self._reckoned = lru_cache(4 * CACHE_SIZE)(lambda tree: Reckoner().mean(tree))

    def mean(self, tree: Tree) -> float:
        """Only single attacks are reckoned, as they are the trees that come up again."""
        if isinstance(tree, Score):
            return tree.amount
        if isinstance(tree, Repeat):
            return tree.times * self.mean(tree.each)
        if isinstance(tree, Total):
            return sum([self.mean(part) for part in tree.parts])
        return self._reckoned(tree)

    def _fire(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> float:
        """The wounds of one model's shots."""
        shots = self.attack_cache.shots(ours, weapon, theirs)
        return shots.dice.mean * self.mean(shots.at[0])

    def round_losses(self, melee_units: Sequence[MeleeUnit]) -> dict[MeleeUnit, float]:
        """The wounds that each unit of a melee loses to one round's blows."""
        left = {melee_unit: [float(n) for n in melee_unit.wounds] for melee_unit in melee_units}
        for lot in self.attack_cache.blows(melee_units):
            for blow in lot:
                _take(blow.foe, left[blow.foe], self.mean(blow.tree))
        return {
            melee_unit: sum(melee_unit.began) - sum(wounds) for melee_unit, wounds in left.items()
        }

    def _melee(self, a: UnitSummary, b: UnitSummary, terms: MeleeTerms) -> tuple[Losses, Losses]:
        """What A's charge costs A, and B."""
        ours = MeleeUnit(a.snapshot._replace(charge_role=CHARGING), list(a.wounds), [])
        theirs = MeleeUnit(
            b.snapshot._replace(charge_role=0 if terms.friends else CHARGED), list(b.wounds), []
        )
        ours.foes[theirs], theirs.foes[ours] = "front", terms.facing
        tolls = self.play_out([ours], [theirs], terms)
        return tolls[ours], tolls[theirs]

    def play_out(
        self, ours: list[MeleeUnit], theirs: list[MeleeUnit], terms: MeleeTerms
    ) -> dict[MeleeUnit, Losses]:
        """What a melee costs each unit in it. The friends of `terms` are not among the parties."""
        left = {melee_unit: [float(n) for n in melee_unit.wounds] for melee_unit in ours + theirs}
        began = {melee_unit: sum(wounds) for melee_unit, wounds in left.items()}
        lost, broke = dict.fromkeys(left, 0.0), dict.fromkeys(left, 0.0)
        going, sharing = 1.0, terms.friends * (terms.facing == "front")
        for weight in terms.rounds:
            before = {melee_unit: sum(wounds) for melee_unit, wounds in left.items()}
            for melee_unit in left:
                melee_unit.began = list(melee_unit.wounds)
            for lot in self.attack_cache.blows(list(left)):
                for blow in lot:
                    shared = 1 + sharing * (blow.foe in ours)
                    _take(blow.foe, left[blow.foe], self.mean(blow.tree) / shared)
            spread = sqrt(sum(before.values()) - sum(map(sum, left.values())))
            breaks = self._result(ours, theirs, left, terms.friends * _HELP + terms.edge, spread)
            for melee_unit, wounds in left.items():
                lost[melee_unit] += going * weight * (before[melee_unit] - sum(wounds))
                broke[melee_unit] += going * breaks[melee_unit]
                melee_unit.snapshot, melee_unit.number = (
                    melee_unit.snapshot._replace(charge_role=0),
                    melee_unit.number + 1,
                )
            going *= 0.85 * (1 - sum([max(map(breaks.__getitem__, s)) for s in (ours, theirs)]))
            if going < 0.1 or not (_stands(ours) and _stands(theirs)):
                break
        return {
            melee_unit: Losses(min(1.0, lost[melee_unit] / began[melee_unit]), broke[melee_unit])
            for melee_unit in left
        }

    def _result(
        self,
        ours: list[MeleeUnit],
        theirs: list[MeleeUnit],
        left: dict[MeleeUnit, list[float]],
        help_: int,
        spread: float,
    ) -> dict[MeleeUnit, float]:
        """The chance that each breaks. Wounds that are lost in place of a test come off `left`."""
        breaks, crumbled = dict.fromkeys(left, 0.0), dict.fromkeys(left, 0.0)
        if _stands(ours) and _stands(theirs):
            usual = self.attack_cache.margin(ours, theirs) + help_
            for luck, chance in _LUCK:
                margin = round(usual + luck * spread)
                for loser in theirs if margin > 0 else ours if margin else ():
                    if loser.alive and _stands(loser.foes):
                        defeat = self.attack_cache.defeat(loser, abs(margin))
                        breaks[loser] += chance * self.mean(defeat.test)
                        crumbled[loser] += chance * self.mean(defeat.wounds)
            for melee_unit, wounds in crumbled.items():
                _take(melee_unit, left[melee_unit], wounds)
        return breaks


def _stands(side: Iterable[MeleeUnit]) -> bool:
    return any(melee_unit.alive for melee_unit in side)


def _take(melee_unit: MeleeUnit, left: list[float], wounds: float) -> None:
    for index, has in enumerate(left):
        left[index] = max(0.0, has - wounds)
        melee_unit.wounds[index] = ceil(left[index] - 0.5)
        wounds -= has - left[index]
