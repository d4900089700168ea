"""What one unit stands to gain this turn by walking, running or being hurried."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from warwright.dice.notation import D6
from warwright.games.aos3.battle.forms import Form
from warwright.games.aos3.battle.units import Band, Use
from warwright.games.aos3.scene import IN_COMBAT
from warwright.tabletop.measure import gap, within
from warwright.tabletop.shapes import towards

if TYPE_CHECKING:
    from warwright.games.aos3.battle.odds import Odds

_HASTE = 0.004
"""The share of its value that a unit gives for an inch, when it has nothing else to do."""
_RASH = 0.09
"""And the share that it risks by running with the enemy about."""
_SOME_CHANCE = 0.15
_LOOKS = 20


class Outlook:
    def __init__(self, adviser: Odds, band: Band) -> None:
        self.adviser, self.band = adviser, band

    @cached_property
    def gaps(self) -> list[tuple[Band, float]]:
        """The enemies that it could charge or shoot this turn, the nearest first."""
        adviser, band = self.adviser, self.band
        far = adviser.stride(band) + max(_LOOKS, adviser.longest(band))
        enemies = adviser.battle.own(band.side.other)
        found = [(enemy, adviser.apart(band, enemy)) for enemy in enemies]
        return sorted((each for each in found if each[1] <= far), key=lambda each: each[1])

    def charges(self, allowance: float) -> list[tuple[Band, float]]:
        """The chance of a charge at each enemy, after a move straight at it."""
        band, chance = self.band, self.adviser.charge_chance
        near = (
            e
            for e, away in self.gaps
            if away - allowance < 12 and within(band.shape, e.shape, allowance + 12)
        )
        return [(e, chance(band.form, gap(band.shape, e.shape) - allowance)) for e in near]

    def _inches(self, form: Form) -> float:
        return form.fighter.stride + form.fighter.guess.total("move")

    def has_work(self, form: Form) -> bool:
        """Whether it would have a shot or a charge after a normal move."""
        if not self.gaps:
            return False
        away = self.gaps[0][1] - self._inches(form)
        if self.band.recruit.shoots and away <= self.adviser.longest(self.band):
            return True
        keeps = form.fighter.guess.has("run and charge")
        return not keeps and self.adviser.charge_chance(form, away) >= _SOME_CHANCE

    def walking(self, form: Form) -> float:
        return self._best(form, self._inches(form), shoots=True, charges=True)

    def running(self, form: Form, more: float = 0.0) -> float:
        guess = form.fighter.guess
        inches = self._inches(form) + D6.mean + guess.total("run") + more
        tactic = self.adviser.battle.camps[self.band.side].tactic
        named = tactic is not None and tactic.terms["aim"] == "run" and self.band in tactic.units
        best = self._best(form, inches, shoots=False, charges=guess.has("run and charge"))
        exposed = _RASH * self.adviser.value(self.band) * bool(self.gaps)
        return best + named * self.adviser.ground.victory_point - exposed

    def gain(self, use: Use) -> float:
        """From a power that makes it faster."""
        now = self.band.form
        then = self.adviser.battle.forms.also(now, use.power.lasting)
        return max(self.walking(then), self.running(then)) - max(
            self.walking(now), self.running(now)
        )

    def _best(self, form: Form, inches: float, *, shoots: bool, charges: bool) -> float:
        adviser, band, here = self.adviser, self.band, self.band.shape
        prize = adviser.ground.prize
        best = staying = prize(band, here.x, here.y)
        for goal in adviser.goals(band):
            dx, dy, away = towards(here.x, here.y, *goal)
            step = min(away, inches)
            best = max(best, prize(band, here.x + dx * step, here.y + dy * step))
        fire = 0.0
        for enemy, away in self.gaps[:4]:
            if charges:
                gain = adviser.charge_gain(band, enemy, away - inches, form)
                best = max(best, staying + gain) if gain > 0 else best
            if shoots and band.recruit.shoots:
                fire = max(
                    fire, adviser.volley(band, enemy, max(IN_COMBAT + 4, away - inches), False)
                )
        return best + fire + _HASTE * adviser.value(band) * inches

    def fresh_charge(self) -> float:
        """What leaving a melee and charging again would gain over staying in it."""
        adviser, band = self.adviser, self.band
        foes = list(band.foes)
        staying = sum(adviser.exchange(band, foe) for foe in foes)
        inches = IN_COMBAT + 1.0
        again = max(adviser.charge_gain(band, foe, inches) for foe in foes)
        return again - staying
