"""A unit as Arcana's forecasts see it: its worth, its numbers, and how likely it is to break."""

from __future__ import annotations

from math import exp, sqrt
from typing import NamedTuple

from warwright.combat.morale import chance_of_nothing
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.formation import numbers_of
from warwright.games.arcana.combat.morale import BEST_TEST, SURE_PASS, morale_test

BROKEN = 0.6
"""The share of what is left of a unit that is written off when it breaks."""
_PANICKED = 0.4
"""The same with no enemy to pursue it. Its characters are half as likely to be lost."""

_FAILS = [1 - chance_of_nothing(morale_test(n)) for n in range(BEST_TEST + 2)]
"""The chance of failing a test, by the number that it needs."""


class MemberSummary(NamedTuple):
    profile: ArcanaProfile
    wounds: int
    wounds_each: int
    per_wound: float
    """In points."""
    width: float
    depth: float

    @property
    def models(self) -> int:
        return -(-self.wounds // self.wounds_each)


class ArcanaSummary:
    """A unit as a forecast sees it. Like units share one, and so share their forecasts."""

    def __init__(self, members: tuple[MemberSummary, ...], files: int, fleeing: bool) -> None:
        self.members, self.fleeing = members, fleeing
        self.troops = troops = members[0]
        self.characters = [member for member in members[1:] if member.profile.character]
        self.hunts = troops.profile.character or troops.profile.is_monster
        """Whether its first member may strike the characters of a unit, and not only the troops."""
        self.summoned = sum(m.models for m in members[1:] if not m.profile.character)
        self.words = words = troops.profile.words
        self.files = 0 if "skirmishes" in words else files
        self.wounds = sum(member.wounds for member in members)
        self.value = sum(member.wounds * member.per_wound for member in members)
        self.armed = any(member.profile.regiment.model.missile for member in members)
        self.size = troops.profile.regiment.model.base
        own, *others = (_morale(member.profile) for member in members)
        leaders = (_level(member.profile, "leadership") for member in members[1:])
        self.morale = max([own, *(min(own + n, m) for n, m in zip(leaders, others, strict=True))])
        self.fearsome = max(_level(member.profile, "fearsome") for member in members)
        self.afraid = words.isdisjoint(("ignores fearsome", "fearsome"))
        self.dread = _level(troops.profile, "dread")
        self.stands = not words.isdisjoint(("may stand", "must stand"))
        ridden = troops.wounds <= troops.wounds_each and troops.profile.role != "troop"
        movers = [m for m in members if m is troops or not (ridden and m.profile.character)]
        ground, air = (min(getattr(p.profile, way) for p in movers) for way in ("move", "air"))
        self.speed = 0.0 if "frozen" in words else max(ground, air)

    def rounded(self) -> tuple[MemberSummary, ...]:
        """Its members at one of a few strengths, so that a small loss needs no new forecasts."""
        troops = self.troops
        if troops.models <= 2:
            return self.members
        step = 1 if troops.models <= 6 else 2 if troops.models <= 12 else 3
        wounds = int(troops.models / step + 0.5) * step * troops.wounds_each
        return troops._replace(wounds=wounds), *self.members[1:]

    def models(self, wounds: float) -> float:
        """How many models it has, when it has so many wounds left."""
        troops = max(0.0, wounds - self.wounds + self.troops.wounds)
        # On average, half of the last model's wounds are gone.
        padded = troops + (self.troops.wounds_each - 1) * 0.5 if troops else 0.0
        return padded / self.troops.wounds_each + len(self.characters) + self.summoned

    def numbers(self, models: float) -> int:
        return int(numbers_of(round(models * self.size), min(self.files, round(models))))

    def cost_of(self, lost: float) -> float:
        """The points that so many wounds take from it."""
        troops = self.troops
        if lost <= troops.wounds:
            return lost * troops.per_wound
        rest = self.value - troops.wounds * troops.per_wound
        share = min(1.0, (lost - troops.wounds) / max(1, self.wounds - troops.wounds))
        return troops.wounds * troops.per_wound + rest * share

    def test_failure(
        self, wounds: float, lost: float, pressure: float, superior: bool
    ) -> tuple[float, float]:
        """The chance that it fails a test after losing so much on average, and by how much."""
        tests = 1 / (1 + exp(min(30.0, (wounds / 4 - lost) * 1.7 / (sqrt(0.7 * lost) + 0.15))))
        if "always tests" in self.words:
            tests = 1.0
        elif superior:
            tests = max(tests, 1 - exp(-lost))
        felt = lost if superior else max(lost, wounds / 4)
        number = self.morale + self.numbers(self.models(wounds - lost)) - pressure - felt / 2 + 0.25
        low = min(max(number, SURE_PASS), BEST_TEST)
        fails = _FAILS[int(low)] + (_FAILS[int(low) + 1] - _FAILS[int(low)]) * (low % 1)
        return tests * fails, max(1.5, 7.7 - number)

    def ranged_loss(self, wounds: float, earlier: int = 0) -> float:
        """The points that missiles or spells cost it, by so many wounds and the test after them.

        The wounds that it lost `earlier` in the turn count towards that test.
        """
        wounds = min(wounds * (0.5 if "regenerates" in self.words else 1), 0.9 * self.wounds)
        cost = self.cost_of(wounds)
        if self.fleeing:
            return cost / 2
        fails, failed_by = self.test_failure(self.wounds + earlier, wounds + earlier, 0, False)
        if self.stands:
            return self.cost_of(min(self.wounds, wounds + fails * failed_by))
        leaders = self.value - self.troops.wounds * self.troops.per_wound
        return cost + fails * _PANICKED * max(0.0, self.value - cost - leaders / 2)


def _morale(profile: ArcanaProfile) -> int:
    effects = (
        e.amount.plus for e in profile.regiment.kit.effects if e.word == "morale" and not e.when
    )
    return profile.regiment.model.morale + sum(effects)


def _level(profile: ArcanaProfile, word: str) -> int:
    if word not in profile.words or (word == "leadership" and "no leadership" in profile.words):
        return 0
    return max(effect.amount.plus for effect in profile.regiment.kit.effects if effect.word == word)
