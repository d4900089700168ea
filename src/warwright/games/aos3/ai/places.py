"""What each place on the table is worth to one unit in this turn.

A place is worth its ground and its shots, less what the enemy could do to the unit there. A charge
is a chance of trading all that for a melee and the ground that it is fought on.
"""

from __future__ import annotations

from functools import cached_property, partial
from math import hypot, inf
from typing import TYPE_CHECKING

from warwright.games.aos3.ai.forecasts import chance_across
from warwright.games.aos3.ai.ground import Draw
from warwright.games.aos3.ai.rivals import GIRTH, Rival
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.tabletop.geometry.shapes import Bases, Point, towards

if TYPE_CHECKING:
    from warwright.games.aos3.ai.evaluator import SigmarEvaluator

PREY = 3
"""A unit thinks of going for so many of the nearest enemies."""

_RIVALS = 5
_DANGER = 0.2
"""How far the enemy's charges are counted on. A unit that shuns them leaves them to a friend."""
_LATER = 0.5
"""What a charge or a volley is worth for each turn that it is put off."""
_CLOSE = 4.0
"""No gap is better than this for a charge in the next turn."""


class Places:
    def __init__(self, evaluator: SigmarEvaluator, unit: SigmarUnit) -> None:
        self.evaluator, self.battle, self.unit = evaluator, evaluator.battle, unit
        self._reach = evaluator.reach(unit) or -inf
        self._spots: dict[Point, tuple[float, list[float]]] = {}
        self._onsets: dict[Rival, float] = {}

    @cached_property
    def _draw(self) -> Draw:
        return self.evaluator.ground.draw(self.unit)

    @cached_property
    def _rivals(self) -> list[Rival]:
        enemies = self.battle.own(self.unit.side.other)
        enemies.sort(key=partial(self.evaluator.apart, self.unit))
        return [Rival(self.evaluator, self.unit, enemy) for enemy in enemies[:_RIVALS]]

    def standing(self, x: float, y: float) -> float:
        """What it is worth to end the turn there, out of any melee."""
        return self._spot(x, y)[0]

    def _spot(self, x: float, y: float) -> tuple[float, list[float]]:
        """That worth, and the gap to each rival."""
        spot = self._spots.get((x, y))
        if spot is None:
            gaps = [hypot(rival.x - x, rival.y - y) - rival.size for rival in self._rivals]
            worth = self._draw.prize(x, y) - self._danger(gaps) + self._prospect(gaps)
            spot = self._spots[x, y] = worth, gaps
        return spot

    def _danger(self, gaps: list[float], but: Rival | None = None) -> float:
        danger = 0.0
        for rival, away in zip(self._rivals, gaps, strict=True):
            if away <= rival.reach and rival is not but:
                if chance := chance_across(rival.charges, away - rival.pace):
                    nearest = min(1.0, max(0.0, 0.5 + (rival.decoy - away) / 6))
                    danger += _DANGER * chance * (0.3 + 0.7 * nearest) * rival.risk
                if away <= rival.range:
                    danger += rival.shots
        return danger

    @cached_property
    def _hopes(self) -> list[tuple[int, float, float]]:
        """For later turns: a rival, the gap from which it is charged or shot, and the gain."""
        reach, hopes = self.evaluator.longest(self.unit), []
        for number, rival in enumerate(self._rivals[:PREY] if self._draw.horizon else ()):
            hopes.append((number, _CLOSE, rival.appeal * _LATER))
            if reach:
                hopes.append((number, 0.8 * reach, rival.volley(0.7 * reach, False) * _LATER))
        return hopes

    def _prospect(self, gaps: list[float]) -> float:
        best, stride = 0.0, self._draw.stride
        for number, inches, gain in self._hopes:
            if gain > best:
                short = gaps[number] - inches
                best = max(best, gain * _LATER ** (short / stride) if short > 0 else gain)
        return best

    def _onset(self, rival: Rival) -> float:
        """What it is worth to end the turn having charged."""
        if rival not in self._onsets:
            x, y = rival.contact
            danger = self._danger([other.away(x, y) for other in self._rivals], rival)
            self._onsets[rival] = rival.gain + self._draw.prize(x, y) - danger
        return self._onsets[rival]

    def _worth(
        self, x: float, y: float, shoots: bool, charges: bool, place: Bases | None = None
    ) -> tuple[float, Rival | None]:
        """Of a move, and whom it then charges. With `place`, what is in the way counts."""
        unit, (standing, gaps) = self.unit, self._spot(x, y)
        best, prey, fire = standing, None, 0.0
        reach = self._reach if shoots else -inf
        chances = self.evaluator.forecaster.charges(unit.profile.rules) if charges else []
        longest = len(chances) / 2 if charges else -inf
        for rival, away in zip(self._rivals, gaps, strict=True):
            if away < longest and (onset := self._onset(rival)) > best:
                chance = chance_across(chances, away + (self._detour(place, rival) if place else 0))
                if (worth := standing + chance * (onset - standing)) > best:
                    best, prey = worth, rival
            if away < reach:
                volley = rival.volley(away, (x, y) != unit.shape.front)
                if volley > fire and (not place or self.battle.sees(unit, rival.enemy, place)):
                    fire = volley
        return best + fire, prey

    def _detour(self, place: Bases, rival: Rival) -> float:
        """The inches that a charge would lose in getting round other units and buildings."""
        battle, inches = self.battle, 0.0
        if self.unit.flying:
            return 0.0
        dx, dy, length = towards(place.x, place.y, rival.x, rival.y)
        bars = [b.shape for b in battle.units if b is not self.unit and b is not rival.enemy]
        for its in bars + [
            piece.shape for piece in battle.pieces if battle.slowing(self.unit, piece) == inf
        ]:
            x, y = its.x - place.x, its.y - place.y
            if 0 < x * dx + y * dy < length:
                inches += max(0.0, GIRTH * its.radius + 0.5 - abs(x * dy - y * dx))
        return 1.5 * inches
