"""Quick forecasts from the exact mean of each attack. What they read is not listed as applied."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.ai.means import Means
from warwright.games.aos3.battle.attacks import Meeting
from warwright.games.aos3.battle.profiles import KEPT, ProfileCache, UnitRules
from warwright.games.aos3.combat.chances import ChargeRoll, charge_roll
from warwright.games.aos3.combat.scene import IN_COMBAT

_DEPTH = 3
"""How much farther the back of a unit is taken to be than its front."""
_LATER = 0.6
"""What the second round of a melee counts for, as much may happen first."""


class Fire(NamedTuple):
    nearest: float
    range: float
    wounds: float
    """For each model of the unit."""


class Forecaster:
    def __init__(self, profiles: ProfileCache) -> None:
        self.profiles = profiles
        self.attack_cache = Means(Notes(profiles.notes.book).unprompted())
        self.fire = lru_cache(KEPT)(self._fire)
        self._strikes = lru_cache(KEPT)(self._strike)
        self.volley = lru_cache(KEPT)(self._volley)
        self.melee = lru_cache(KEPT)(self._melee)
        self.charges = lru_cache(KEPT)(self._charges)

    def _charges(self, own: UnitRules) -> list[float]:
        return _chances(charge_roll(own.unrecorded))

    def _fire(self, own: UnitRules, target: UnitRules, meeting: Meeting) -> list[Fire]:
        """Each weapon of the kind that the meeting calls for."""
        troop, found = own.prepared.troop, []
        for (weapon, champion), count in own.prepared.arms.items():
            if weapon.missile == meeting.missile:
                mean = self.attack_cache.mean(own, (weapon, champion), target, meeting)
                stats = weapon.columns[own.column]
                found.append(Fire(stats.nearest, stats.range, mean * count / troop.models))
        return found

    def meeting(self, own: UnitRules, models: int, target: UnitRules, theirs: int) -> Meeting:
        """With no more in it than these two ask, so that few have to be worked out."""
        banded = self.profiles.banded
        return Meeting(
            models=banded("target models", models) * ("target models" in target.asks),
            target_models=banded("target models", theirs) * ("target models" in own.asks),
        )

    def _volley(self, own: UnitRules, target: UnitRules, theirs: int, inches: int) -> float:
        """The wounds of each model's shots."""
        banded, asks = self.profiles.banded, own.asks | target.asks
        meeting = self.meeting(own, own.prepared.troop.models, target, theirs)._replace(
            missile=True,
            distance=banded("distance", inches) * ("distance" in asks),
            farthest=banded("farthest", inches + _DEPTH) * ("farthest" in asks),
        )
        fires = self.fire(own, target, meeting)
        return sum([fire.wounds for fire in fires if fire.nearest < inches + 1 <= fire.range + 0.5])

    def strike(
        self, own: UnitRules, models: int, target: UnitRules, theirs: int, charged: bool
    ) -> float:
        return self._strikes(own.attacker, models, target.defender, theirs, charged)

    def _strike(
        self, own: UnitRules, models: int, target: UnitRules, theirs: int, charged: bool
    ) -> float:
        """The wounds that so many models deal in melee, of whom only some will be in reach."""
        width = own.prepared.width
        meeting = self.meeting(own, models, target, theirs)._replace(
            charged=charged and "charged" in own.asks
        )
        front = max(1.5, (3 + 1.6 * target.prepared.width * theirs**0.5) / width)
        return sum(
            fire.wounds * min(models, front * (1 + 1.1 * fire.range // width))
            for fire in self.fire(own, target, meeting)
        )

    def _melee(
        self,
        first: UnitRules,
        own: UnitRules,
        wounds: int,
        target: UnitRules,
        theirs: int,
        rounds: int,
    ) -> tuple[float, float]:
        """The wounds dealt and taken by a unit that strikes first, and begins as `first`."""
        ours, left, dealt, taken, share = float(wounds), float(theirs), 0.0, 0.0, 1.0
        for number in range(rounds):
            striker = own if number else first
            out = min(left, self._part(striker, ours, target, left, False))
            back = min(ours, self._part(target, left - out, striker, ours, striker is not own))
            out += fleeing(target, out, left - out)
            back += fleeing(own, back, ours - back)
            ours, left = ours - back, left - out
            dealt, taken, share = dealt + share * out, taken + share * back, share * _LATER
        return dealt, taken

    def _part(
        self, own: UnitRules, wounds: float, target: UnitRules, theirs: float, charged: bool
    ) -> float:
        if wounds <= 0 or theirs <= 0:
            return 0.0
        models, whole = models_of(own, wounds), models_of(target, theirs)
        return self.strike(own, models, target, whole, charged) * min(1.0, wounds)


@lru_cache(100)
def _chances(roll: ChargeRoll) -> list[float]:
    """Of a charge across each number of half inches, up to the longest that may be tried."""
    return [roll.chance(max(IN_COMBAT, halves / 2)) for halves in range(2 * roll.longest + 1)]


def chance_across(chances: list[float], inches: float) -> float:
    halves = ceil(2 * inches) if inches > 0 else 0
    return chances[halves] if halves < len(chances) else 0.0


def models_of(rules: UnitRules, wounds: float) -> int:
    return max(1, int(-(-wounds // rules.prepared.troop.wounds)))


def fleeing(rules: UnitRules, lost: float, left: float) -> float:
    """The wounds that battleshock takes, on average, after so many."""
    troop = rules.prepared.troop
    if troop.models == 1 or lost < troop.wounds or "fearless" in rules.words:
        return 0.0
    over = lost / troop.wounds - troop.profile.body.bravery - rules.unrecorded.total("bravery")
    models = sum([max(0.0, face + over) for face in D6.chances]) / 6 if over > -6 else 0.0
    return min(left, models * troop.wounds)
