"""What a charge or a volley does on average, from the same strikes and tests as the battle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil, sqrt
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from warwright.combat.situation import Facing
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit, MeanStrike, MeleeTables
from warwright.tabletop.blocks.alternating.attacks import Blow, MissileWeapon
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.units import CHARGED, CHARGING

_FORECASTS = 40_000
_LUCK = ((-1.3, 0.3), (0.0, 0.4), (1.3, 0.3))
"""Three results of a round, in standard deviations of its wounds, and the chance of each."""
_VARIANCE = 0.7
"""That of a round's wounds, for each wound. It is below 1 because blows are limited in number."""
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


_Striking: TypeAlias = tuple[
    tuple[int, ...], MeanStrike, ForecastUnit, int, ForecastUnit, float, float, float
]
"""A strike's order, the strike, its unit, member and foe, the share of the member's files that
make it, those files, and the most ranks that do."""


class Forecaster:
    def __init__(self, tables: MeleeTables) -> None:
        self.tables, self.attack_cache, self.mean = tables, tables.attack_cache, tables.mean
        self.melee = lru_cache(_FORECASTS)(self._melee)
        self.fire = lru_cache(_FORECASTS)(self._fire)

    def wounds(self, blow: Blow) -> float:
        target = blow.foe.snapshot.profiles[blow.at]
        return self.mean(blow.tree) * self.attack_cache.lasting_share(target, blow.words)

    def _fire(self, ours: UnitSnapshot, weapon: MissileWeapon, theirs: UnitSnapshot) -> float:
        """The wounds of one model's shots."""
        shots = self.attack_cache.shots(ours, weapon, theirs)
        lasting = self.attack_cache.lasting_share(theirs.profiles[0], ours.profiles[0].words)
        return shots.dice.mean * self.mean(shots.at[0]) * lasting

    def round_losses(self, units: Sequence[MeleeUnit]) -> dict[MeleeUnit, float]:
        """The wounds that each unit loses to the very blows that it is about to be dealt."""
        left = {unit: [float(n) for n in unit.wounds] for unit in units}
        for group in self.attack_cache.blows(units):
            for blow in group:
                blow.foe.wounds[:] = _take(left[blow.foe], self.wounds(blow))
        return {unit: sum(unit.began) - sum(wounds) for unit, wounds in left.items()}

    def _melee(self, a: UnitSummary, b: UnitSummary, terms: MeleeTerms) -> tuple[Losses, Losses]:
        """What A's charge costs A, and B."""
        ours = ForecastUnit(*a, CHARGING)
        theirs = ForecastUnit(*b, 0 if terms.friends else CHARGED)
        ours.foes[theirs], theirs.foes[ours] = "front", terms.facing
        losses = self.play_out([ours], [theirs], terms)
        return losses[ours], losses[theirs]

    def play_out(
        self, ours: list[ForecastUnit], theirs: list[ForecastUnit], terms: MeleeTerms
    ) -> dict[ForecastUnit, Losses]:
        """What a melee costs each unit in it. The friends of `terms` are not among the units."""
        units = ours + theirs
        began = [sum(unit.left) for unit in units]
        lost, broke = [0.0] * len(units), [0.0] * len(units)
        # Friends who fight the same front draw their share of its blows.
        sharing = dict.fromkeys(ours, 1 + terms.friends if terms.facing == "front" else 1)
        goes_on, before, first = 1.0, began, len(ours)
        for weight in terms.rounds:
            lead = self.tables.lead(ours, theirs) + terms.friends * _HELP + terms.edge
            self._strike(units, sharing)
            dealt = [had - sum(unit.left) for had, unit in zip(before, units, strict=True)]
            margin = lead + sum(dealt[first:]) - sum(dealt[:first])
            breaks = self._result(ours, theirs, margin, sqrt(_VARIANCE * max(0.0, sum(dealt))))
            after = [sum(unit.left) for unit in units]
            for n, unit in enumerate(units):
                lost[n] += goes_on * weight * (before[n] - after[n])
                broke[n] += goes_on * breaks[n]
                unit.role = 0
            goes_on *= 0.85 * (1 - max(breaks[:first]) - max(breaks[first:]))
            if goes_on < 0.1 or not (_stands(ours) and _stands(theirs)):
                break
            before = after
        return {u: Losses(min(1.0, lost[n] / began[n]), broke[n]) for n, u in enumerate(units)}

    def _strike(self, units: list[ForecastUnit], sharing: dict[ForecastUnit, int]) -> None:
        """Take one round's blows off the units' wounds."""
        queue = [each for unit in units for each in self._strikes(unit)]
        queue.sort(key=itemgetter(0), reverse=True)
        began, steps_up = {unit: unit.wounds for unit in units}, self.tables.steps_up
        for _, at_once in groupby(queue, key=itemgetter(0)):
            dealt = []
            for _, strike, unit, member, foe, share, files, deepest in at_once:
                each = unit.snapshot.profiles[member].wounds_each
                models = -(-unit.wounds[member] // each)
                if steps_up:
                    ranks = min(models / files, deepest)
                else:
                    had = -(-began[unit][member] // each)
                    ranks = min(had / files, deepest, len(strike.by_ranks) - 1)
                    ranks = max(0.0, ranks - (had - models) / (share * files))
                dealt.append((foe, share * strike.wounds(ranks) / sharing.get(foe, 1)))
            for foe, wounds in dealt:
                foe.wounds = _take(foe.left, wounds)

    def _strikes(self, unit: ForecastUnit) -> Iterator[_Striking]:
        """Characters take their places in the front rank, and strike only at the first enemy."""
        if not any(unit.wounds):
            return
        profiles, tables = unit.snapshot.profiles, self.tables
        width, _, _, post = tables.formation(profiles, unit.snapshot.files)
        sides, leads = list(unit.foes.values()), True
        for foe, facing in unit.foes.items():
            if not any(foe.wounds):
                continue
            target = foe.snapshot.profiles[_exposed(foe)]
            edge, pitch = self._edge(unit, facing)
            theirs, their_pitch = self._edge(foe, foe.foes[unit])
            places = min(edge / sides.count(facing), theirs * their_pitch // pitch + 2)
            posts = places if facing == post or not unit.wounds[0] else int(facing == "flank")
            for member in range(1, len(profiles) if leads else 0):
                profile = profiles[member]
                if unit.wounds[member] and (posts >= 1 or profile.carried):
                    files = min(profile.regiment.models, max(1, int(posts)))
                    if not profile.carried:
                        posts, places = posts - files, places - files
                    for strike in tables.strikes(profile, files, target, unit.role):
                        yield strike.order, strike, unit, member, foe, 1.0, files, 1
            leads = False
            if unit.wounds[0]:
                files = min(width, profiles[0].regiment.models)
                models = -(-unit.wounds[0] // profiles[0].wounds_each)
                # The table's ranks are whole ones, of which only some files may touch the enemy.
                share = min(1.0, max(places, 0.5) / min(files, models)) if facing == "front" else 0
                share, deepest = (share, models) if share else (max(places, 0.5) / files, 1)
                for strike in tables.strikes(profiles[0], files, target, unit.role):
                    yield strike.order, strike, unit, 0, foe, share, files, deepest

    def _edge(self, unit: ForecastUnit, facing: Facing) -> tuple[int, int]:
        """The models along one side of a unit, and the length of each."""
        profiles = unit.snapshot.profiles
        files, width, depth, _ = self.tables.formation(profiles, unit.snapshot.files)
        each = zip(unit.wounds, profiles, strict=True)
        models = max(1, sum([-(-left // its.wounds_each) for left, its in each if not its.carried]))
        return (-(-models // files), depth) if facing == "flank" else (min(models, files), width)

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
                    unit.wounds = _take(unit.left, wounds)
        return breaks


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


def _exposed(unit: ForecastUnit) -> int:
    return 0 if unit.wounds[0] else next(n for n, left in enumerate(unit.wounds) if left)


def _take(left: list[float], wounds: float) -> tuple[int, ...]:
    """Take wounds off the first members that have any, and give what is left in whole numbers."""
    for index, has in enumerate(left):
        left[index] = max(0.0, has - wounds)
        wounds -= has - left[index]
    return tuple([ceil(each - 0.5) for each in left])
