"""What a place on the table is worth: objectives, tactics, the Nexus, and friends to stay near."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import hypot, pow, prod
from typing import TYPE_CHECKING, NamedTuple

from warwright.games.aos3.battle.scoring import contests, is_wholly_in, weight
from warwright.games.aos3.battle.units import Band, Tactic
from warwright.games.aos3.scene import IN_COMBAT
from warwright.tabletop.measure import within
from warwright.tabletop.objectives import Objective
from warwright.tabletop.shapes import Point, Shape

if TYPE_CHECKING:
    from warwright.games.aos3.battle.odds import Odds

# These weights were fitted by regression, over games against `charger` with each drawn at random.
_VICTORY_POINTS = 10
"""An army is taken to be worth so many."""
_ON_THE_WAY = 0.6
"""What a prize is worth to a unit that is just short of it, and again for each move farther."""
_COMPANY = 0.025
"""The share of a unit's value that a hero near it adds."""
_GROWTH = 0.3
"""How much more ground matters against bloodshed with each round."""
_KEEP, _CROWD = 0.55, 0.5
"""In victory points: guarding an objective that is threatened, and joining friends who win one."""
_NAMED, _INVADE = 2.0, 1.5
"""In victory points: an objective that a tactic names, and a place in enemy territory."""
_SIEGE, _WATCH = 1.6, 0.3
"""What the Nexus is worth to each side's unit, in shares of that unit."""


class Lure(NamedTuple):
    x: float
    y: float
    inches: float
    """From its middle to a unit's."""
    points: float


class Ground:
    def __init__(self, adviser: Odds) -> None:
        self.adviser, self.battle = adviser, adviser.battle
        armies = [camp.army.points for camp in self.battle.camps.values()]
        self.victory_point = max(1.0, sum(armies) / 2 / _VICTORY_POINTS)
        self._known: tuple[object, list[Lure], list[Lure], float] = None, [], [], 0.0

    def _lures(self, band: Band) -> tuple[list[Lure], list[Lure], float]:
        """Those of which only the best counts, those that add up, and its stride."""
        battle = self.battle
        if self._known[0] != (band, battle.changes):
            lures = [self._at_objective(band, each) for each in battle.objectives]
            stride = self.adviser.stride(band) + 2
            lures += self._at_nexus(band) + self._for_tactic(band)
            self._known = (
                (band, battle.changes),
                lures,
                self._company(band),
                stride,
            )
        return self._known[1:]

    def prize(self, band: Band, x: float, y: float) -> float:
        lures, company, stride = self._lures(band)
        best = 0.0
        for lure in lures:
            short = hypot(lure.x - x, lure.y - y) - lure.inches
            share = 1 - 0.01 * short if short <= 0 else _ON_THE_WAY ** (1 + short / stride)
            best = max(best, lure.points * share)
        return best + sum([c.points for c in company if hypot(c.x - x, c.y - y) <= c.inches])

    def goals(self, band: Band) -> Sequence[Point]:
        lures, company, stride = self._lures(band)
        here = band.shape

        def appeal(lure: Lure) -> float:
            return float(
                lure.points * _ON_THE_WAY ** (hypot(lure.x - here.x, lure.y - here.y) / stride)
            )

        found = [
            (lure.x, lure.y) for lure in sorted(lures, key=appeal, reverse=True)[:2] if lure.points
        ]
        if band.recruit.hero and company:
            friend = max(company, key=appeal)
            found.append((friend.x, friend.y))
        return found

    def _presence(self, objective: Objective, bands: list[Band]) -> int:
        inches = self.battle.figure("objectives", "within")
        near = ((band, objective.models_near(band.shape, inches)) for band in bands)
        return sum([count * weight(self.battle, band) for band, count in near if count])

    def _at_objective(self, band: Band, objective: Objective) -> Lure:
        battle, spot = self.battle, objective.piece.shape
        inches, enemies = battle.figure("objectives", "within"), battle.own(band.side.other)
        ours = self._presence(objective, [b for b in battle.own(band.side) if b is not band])
        theirs, mine = self._presence(objective, enemies), band.troops.models * weight(battle, band)
        if objective.holder is band.side and not theirs:
            coming = any(
                _apart(e.shape, spot) < inches + self.adviser.stride(e) + 3 for e in enemies
            )
            share = (_KEEP if coming else 0.1) * (0.3 if ours else 1)
        else:
            share = _CROWD if ours > theirs else 1.4 if ours + mine > theirs else 0.5
        tactic = battle.camps[band.side].tactic
        if tactic and ours <= theirs < ours + mine and objective in tactic.objectives:
            share += _NAMED if objective.holder is not band.side or theirs else 0.0
        if tactic and tactic.terms["aim"] == "bestride" and band in tactic.units:
            share += 2.0 * (ours + mine > theirs)
        share *= pow(1 + _GROWTH, battle.turn - 3)
        reach = inches + band.shape.radius * (0.6 if not theirs else -0.2) - 0.3
        return Lure(spot.x, spot.y, reach, share * self.victory_point)

    def _at_nexus(self, band: Band) -> list[Lure]:
        nexus, value = self.battle.besieged, self.adviser.value(band)
        if nexus is None:
            return []
        spot, half = nexus.shape, self.battle.plan.nexus_size / 2
        if nexus.side is band.side:
            y = spot.y + self.battle.forwards(band.side) * (half + IN_COMBAT)
            return [Lure(spot.x, y, 7, _WATCH * value)]
        share = _SIEGE * min(1.0, 0.15 + self.adviser.threat(band, nexus) / 3)
        reach = half + 0.8 * band.shape.radius + 1
        return [Lure(spot.x, spot.y, reach, share * value)]

    def _for_tactic(self, band: Band) -> list[Lure]:
        battle, tactic = self.battle, self.battle.camps[band.side].tactic
        aim, point = tactic.terms["aim"] if tactic else "", self.victory_point
        if tactic and aim == "run" and band in tactic.units:
            gone = [other.shape for other in tactic.units if other.ran and other is not band]
            if gone:
                x, y = sum(s.x for s in gone) / len(gone), sum(s.y for s in gone) / len(gone)
                return [Lure(x, y, band.shape.radius + gone[0].radius + 1.5, 2 * point)]
        if tactic and aim == "invade" and self._abroad(band) < tactic.terms["count"]:
            y = battle.scenario.depth / 2 + battle.forwards(band.side) * (band.shape.radius + 5)
            return [Lure(band.shape.x, y, 4.5, _INVADE * point)]
        return []

    def _company(self, band: Band) -> list[Lure]:
        """Heroes and troops gain from each other's wards, commands, spells and screens."""
        value, own = self.adviser.value, self.battle.own(band.side)
        if band.recruit.hero:
            troops = (friend for friend in own if not friend.recruit.hero)
            return [
                Lure(b.shape.x, b.shape.y, 11 - b.shape.radius, _COMPANY * value(b)) for b in troops
            ]
        heroes = [friend.shape for friend in own if friend.recruit.hero]
        share = _COMPANY * value(band) / max(1, len(heroes))
        return [Lure(hero.x, hero.y, 11 - band.shape.radius, share) for hero in heroes]

    def promise(self, tactic: Tactic) -> float:
        """Roughly the chance that a tactic is completed."""
        battle, adviser, aim = self.battle, self.adviser, tactic.terms["aim"]
        side = battle.active
        own, units = battle.own(side), tactic.units
        if aim == "destroy":
            wounds = sum(adviser.menace(band, units[0]) for band in own)
            return min(0.85, (wounds / units[0].wounds) ** 2 * 0.5)
        if aim == "run":
            close = all(within(a.shape, b.shape, IN_COMBAT) for a, b in combinations(units, 2))
            busy = sum(adviser.outlook(band).has_work(band.form) for band in units)
            return (0.7 if close else 0.4) * 0.4**busy
        if aim == "invade":
            chances = sorted(map(self._may_invade, own), reverse=True)[: tactic.terms["count"]]
            return prod(chances) if len(chances) == tactic.terms["count"] else 0.0
        if aim == "bestride":
            held = contests(battle, units[0])
            return 0.85 if held and held.holder is side else 0.25
        return prod(self._winnable(objective, own) for objective in tactic.objectives)

    def _abroad(self, band: Band) -> int:
        """Its friends that stand wholly in enemy territory."""
        friends = (other for other in self.battle.own(band.side) if other is not band)
        return sum(is_wholly_in(self.battle, other.shape, band.side.other) for other in friends)

    def _may_invade(self, band: Band) -> float:
        battle, shape = self.battle, band.shape
        if is_wholly_in(battle, shape, band.side.other):
            return 0.95
        short = battle.forwards(band.side) * (battle.scenario.depth / 2 - shape.y) + shape.radius
        return 0.6 if not band.foes and short < self.adviser.stride(band) + 2 else 0.05

    def _winnable(self, objective: Objective, own: list[Band]) -> float:
        battle, spot = self.battle, objective.piece.shape
        inches = battle.figure("objectives", "within")
        theirs = self._presence(objective, battle.own(battle.active.other))
        if objective.holder is battle.active and not theirs:
            return 1.0
        ours = sum(
            band.troops.models * weight(battle, band)
            for band in own
            if _apart(band.shape, spot)
            <= inches + (0 if band.foes else self.adviser.stride(band) + 2)
        )
        return 0.05 if ours <= theirs else 0.85 if not theirs else min(0.75, 0.3 * ours / theirs)


def _apart(a: Shape, b: Shape) -> float:
    return hypot(a.x - b.x, a.y - b.y) - 0.6 * a.radius
