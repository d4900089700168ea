"""A quick forecast of a melee or a volley, from the exact average of each model's dice."""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

from warwright.combat.morale import chance_of_nothing
from warwright.combat.situation import Facing
from warwright.games.arcana.ai.mean_damage import Bites
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.combatant import numbers_of
from warwright.games.arcana.combat.morale import BEST_TEST, SURE_PASS, morale_test

BROKEN = 0.75
"""The share of what is left of a unit that is written off when it breaks."""

_FAILS = [1 - chance_of_nothing(morale_test(n)) for n in range(BEST_TEST + 2)]
_KEPT = 20_000


class Part(NamedTuple):
    profile: ArcanaProfile
    wounds: int
    each: int
    per_wound: float
    """In points."""
    width: float
    depth: float


class Sketch:
    """A unit as a forecast sees it. Like units share one, and so share their forecasts."""

    def __init__(self, parts: tuple[Part, ...], files: int, fleeing: bool) -> None:
        self.parts, self.fleeing = parts, fleeing
        self.troops = troops = parts[0]
        self.words = words = troops.profile.words
        self.files = 0 if "skirmishes" in words else files
        self.wounds = sum(part.wounds for part in parts)
        self.value = sum(part.wounds * part.per_wound for part in parts)
        self.armed = any(part.profile.regiment.model.missile for part in parts)
        self.size = troops.profile.regiment.model.base
        own, *others = (_morale(part.profile) for part in parts)
        leaders = (_level(part.profile, "leadership") for part in parts[1:])
        self.morale = max([own, *(min(own + n, m) for n, m in zip(leaders, others, strict=True))])
        self.fearsome = max(_level(part.profile, "fearsome") for part in parts)
        self.afraid = words.isdisjoint(("ignores fearsome", "fearsome"))
        self.dread = _level(troops.profile, "dread")
        self.stands = not words.isdisjoint(("may stand", "must stand"))
        ridden = troops.wounds <= troops.each and troops.profile.regiment.profile.role != "troop"
        movers = parts[:1] if ridden else parts
        ground, air = (min(getattr(p.profile, way) for p in movers) for way in ("ground", "air"))
        self.speed = 0.0 if "frozen" in words else max(ground, air)

    def models(self, wounds: float) -> float:
        """Its troops' and characters' heads, when it has so many wounds left."""
        troops = max(0.0, wounds - self.wounds + self.troops.wounds)
        return (
            (troops + (self.troops.each - 1) * (troops > 0) * 0.5) / self.troops.each
            + len(self.parts)
            - 1
        )

    def numbers(self, models: float) -> int:
        return numbers_of(round(models * self.size), min(self.files, round(models)))

    def cost_of(self, lost: float) -> float:
        """The points that so many wounds take from it."""
        troops = self.troops
        if lost <= troops.wounds:
            return lost * troops.per_wound
        rest = self.value - troops.wounds * troops.per_wound
        share = min(1.0, (lost - troops.wounds) / max(1, self.wounds - troops.wounds))
        return troops.wounds * troops.per_wound + rest * share

    def shaken(
        self, wounds: float, lost: float, pressure: float, superior: bool
    ) -> tuple[float, float]:
        """The chance that it fails a test after losing so much on average, and by how much."""
        tests = 1 / (1 + exp(min(30.0, (wounds / 4 - lost) * 1.7 / (sqrt(0.7 * lost) + 0.15))))
        if "always tests" in self.words:
            tests = 1.0
        elif superior:
            tests = max(tests, 1 - exp(-lost))
        felt = max(lost, wounds / 4 * (not superior))
        number = self.morale + self.numbers(self.models(wounds - lost)) - pressure - felt / 2 + 0.25
        low = min(max(number, SURE_PASS), BEST_TEST)
        fails = _FAILS[int(low)] + (_FAILS[int(low) + 1] - _FAILS[int(low)]) * (low % 1)
        return tests * fails, max(1.5, 7.7 - number)


def _morale(profile: ArcanaProfile) -> int:
    effects = (
        e.amount.plus for e in profile.regiment.kit.effects if e.word == "morale" and not e.when
    )
    return profile.regiment.model.morale + sum(effects)


def _level(profile: ArcanaProfile, word: str) -> int:
    if word not in profile.words or (word == "leadership" and "no leadership" in profile.words):
        return 0
    return max(effect.amount.plus for effect in profile.regiment.kit.effects if effect.word == word)


class Meeting(NamedTuple):
    """How A and B stand."""

    a_side: Facing = "front"
    b_side: Facing = "front"
    a_fresh: bool = True
    b_fresh: bool = True
    rounds: int = 3
    help: int = 0
    """The numbers of A's friends who are fighting B too."""
    crowd: int = 0
    """How many of them there are."""


class Forecaster:
    def __init__(self, attack_cache: ArcanaAttacks) -> None:
        self.sketch = lru_cache(_KEPT // 4)(Sketch)
        self.melee = lru_cache(_KEPT)(self._melee)
        self.bites = Bites(attack_cache).of

    def _blows(
        self,
        a: Sketch,
        b: Sketch,
        sides: tuple[Facing, Facing],
        fresh: bool,
        heads: tuple[float, float],
    ) -> tuple[float, float, float]:
        """A's wounds by First Strike, its others, and those that it suffers by its own."""
        if a.fleeing:
            return 0.0, 0.0, 0.0
        ours, theirs = heads
        pitch = a.troops.depth if a.files and sides[0] == "flank" else a.troops.width
        edge = _edge(a, ours, sides[0])
        frontage = _edge(b, theirs, sides[1]) * (
            b.troops.depth if b.files and sides[1] == "flank" else b.troops.width
        )
        touching = min(edge, frontage // pitch + 2 if a.files or b.files else 2 * frontage)
        formed = sides[0] if a.files else None, sides[1] if b.files else None
        first = later = own = 0.0
        characters = len(a.parts) - 1
        for index, part in enumerate(a.parts[:1] if _duel(a, b, sides) else a.parts):
            for mean, ranks, early, backlash in self.bites(
                part.profile, b.troops.profile, formed, fresh
            ):
                models = 1.0 if index else max(0.0, min(ours, touching * ranks) - characters)
                first, later = first + mean * models * early, later + mean * models * (not early)
                own += mean * models * backlash
        return first, later, own

    def _duelling(self, a: Sketch, b: Sketch, rounds: int) -> float:
        """What A's characters take from the first of B's."""
        rival = b.parts[1]
        bites = (
            self.bites(part.profile, rival.profile, (None, None), False) for part in a.parts[1:]
        )
        wounds = sum([bite.mean for each in bites for bite in each]) * min(rounds, 2)
        return rival.wounds * rival.per_wound * (1 - exp(-((wounds / rival.wounds) ** 1.5)))

    def _melee(self, a: Sketch, b: Sketch, meeting: Meeting) -> tuple[float, float]:
        """The points that A destroys and those that it loses."""
        a_side, b_side, a_fresh, b_fresh, rounds, help_, crowd = meeting
        a_left, b_left, going = float(a.wounds), float(b.wounds), 1.0
        gain = loss = 0.0
        if _duel(a, b, (a_side, b_side)):
            gain, loss = self._duelling(a, b, rounds), self._duelling(b, a, rounds)
        for number in range(rounds):
            heads = a.models(a_left), b.models(b_left)
            ours = self._blows(a, b, (a_side, b_side), a_fresh and not number, heads)
            theirs = self._blows(b, a, (b_side, a_side), b_fresh and not number, heads[::-1])
            shared = 1 / (1 + crowd) if b_side == "front" or not b.files else 1.0
            dealt = ours[0] + ours[1] * _spared(a, a_left, theirs[0] * shared)
            taken = shared * (theirs[0] + theirs[1] * _spared(b, b_left, ours[0]))
            a_lost, b_lost = (
                _net(a, b, a_left, taken + ours[2], dealt),
                _net(b, a, b_left, dealt + theirs[2], taken),
            )
            a_breaks, a_lost = _morale_phase(a, b, a_left, a_lost, heads[1], (a_side, b_side), 0)
            b_breaks, b_lost = _morale_phase(
                b, a, b_left, b_lost, heads[0], (b_side, a_side), help_
            )
            gain += going * _toll(b, b_left, b_lost, b_breaks)
            loss += going * _toll(a, a_left, a_lost, a_breaks)
            a_left, b_left = a_left - a_lost, b_left - b_lost
            going *= (1 - a_breaks) * (1 - b_breaks) * 0.85
            if a_left <= 0 or b_left <= 0 or going < 0.05:
                break
        return gain, loss


def _duel(a: Sketch, b: Sketch, sides: tuple[Facing, Facing]) -> bool:
    return len(a.parts) > 1 < len(b.parts) and "rear" not in sides and not (a.fleeing or b.fleeing)


def _edge(unit: Sketch, models: float, side: Facing) -> float:
    if not unit.files:
        return models
    return max(1.0, models / unit.files) if side == "flank" else min(models, unit.files)


def _spared(unit: Sketch, left: float, struck_first: float) -> float:
    """The share of its blows that First Strike leaves it. Rear ranks step up."""
    spare = max(0.0, left - unit.files * unit.troops.each) if unit.files else 0.0
    return max(0.0, 1 - max(0.0, struck_first - spare) / (left - spare))


def _net(unit: Sketch, enemy: Sketch, left: float, taken: float, dealt: float) -> float:
    if "death blow" in enemy.words:
        taken += 0.25 * dealt / enemy.troops.each
    if "regenerates" in unit.words:
        taken *= 0.45
    if "feeds" in unit.words:
        taken = max(0.0, taken - dealt / 2)
    # The dice may fall short of an average that would just wipe it out.
    return min(left, taken if taken < 0.6 * left else 0.6 * left + (taken - 0.6 * left) * 0.6)


def _morale_phase(
    unit: Sketch,
    enemy: Sketch,
    left: float,
    lost: float,
    heads: float,
    sides: tuple[Facing, Facing],
    help_: int,
) -> tuple[float, float]:
    """The chance that it breaks, and its wounds lost with those of standing firm."""
    if unit.fleeing:
        return 0.6, lost
    if lost >= left:
        return 0.0, left
    pressure = help_ + (enemy.numbers(heads) if sides[1] == "front" or not enemy.files else 0)
    pressure += max(enemy.fearsome, unit.dread) * unit.afraid
    outweighed = not unit.files and unit.models(left) * unit.size <= heads * enemy.size
    superior = bool(enemy.files) and (outweighed or (bool(unit.files) and sides[0] != "front"))
    fails, points = unit.shaken(left, lost, pressure, superior)
    return (0.0, min(left, lost + fails * points)) if unit.stands else (fails, lost)


def _toll(unit: Sketch, left: float, lost: float, breaks: float) -> float:
    gone = unit.wounds - left
    before, after = unit.cost_of(gone), unit.cost_of(gone + lost)
    return after - before + breaks * BROKEN * (unit.value - after)
