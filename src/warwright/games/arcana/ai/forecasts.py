"""A quick forecast of a melee or a volley, from the exact average of each model's dice."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import exp
from typing import NamedTuple

from warwright.combat.situation import Facing
from warwright.games.arcana.ai.mean_damage import MeanAttacks
from warwright.games.arcana.ai.summaries import BROKEN, ArcanaSummary
from warwright.games.arcana.battle.attacks import ArcanaAttacks, Missile
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.combat.attacks import EffectiveAttack
from warwright.games.arcana.combat.shooting import RangeBands, shooters
from warwright.games.arcana.pricing.formula import price
from warwright.tabletop.ai.figures import Matchup

_KEPT = 20_000
RELOADING = 0.6
"""What the shots of a weapon that must reload are worth, as a share of those of any other."""


class _MissileForecast(NamedTuple):
    ranges: RangeBands
    points: Callable[[int], float]
    """By the modifier to hit."""
    natural: bool
    wounds: float
    """At normal range."""


class MeleeSetup(NamedTuple):
    """How A and B meet: the side on which each is fought, and whether it is its first round."""

    a_side: Facing = "front"
    b_side: Facing = "front"
    a_fresh: bool = True
    b_fresh: bool = True
    rounds: int = 3
    help: int = 0
    """The numbers of A's friends who are fighting B too."""
    crowd: int = 0
    """How many of them there are."""
    is_last: bool = False
    """Whether it is the last turn, after which no broken unit runs."""
    a_shot: float = 0.0
    b_shot: float = 0.0
    """The wounds that each suffers from missiles as they meet."""


class Fighter:
    """A unit as an army's plan sees it. Like units share one, which is quick to look up."""

    __slots__ = ("is_last", "is_loaded", "unit")

    def __init__(self, unit: ArcanaSummary, is_loaded: bool, is_last: bool) -> None:
        self.unit, self.is_loaded, self.is_last = unit, is_loaded, is_last


class Forecaster:
    def __init__(self, attack_cache: ArcanaAttacks) -> None:
        self.attack_cache = attack_cache
        self.summary = lru_cache(_KEPT // 4)(ArcanaSummary)
        self.melee = lru_cache(_KEPT)(self._melee)
        self.mean_attacks = MeanAttacks(attack_cache).of
        self.price = lru_cache(_KEPT // 2)(self._price)
        self.mean_shot = lru_cache(_KEPT // 2)(self._mean_shot)
        self.fire = lru_cache(_KEPT // 2)(self._fire)
        self.fighter = lru_cache(_KEPT // 4)(self._fighter)
        self.rough = lru_cache(_KEPT // 4)(self._rough)
        self._shared = lru_cache(_KEPT // 4)(Fighter)
        self.matchup = lru_cache(_KEPT * 2)(self._matchup)

    def _price(self, profile: ArcanaProfile) -> float:
        return price(profile.regiment, profile.regiment.book).per_model

    def _fire(
        self, unit: ArcanaSummary, target: ArcanaSummary, spent: tuple[object, ...]
    ) -> list[_MissileForecast]:
        fires = []
        for index, member in enumerate(unit.members):
            models = -(-member.wounds // member.wounds_each)
            if unit.files and not index:
                models = shooters(models, unit.files)
            choices = self.attack_cache.missiles(member.profile, bool(unit.files))
            for choice in choices if "cannot attack" not in member.profile.words else ():
                for missile in [m for m in choice if m.attack.printed not in spent][:1]:
                    points = cache(partial(self._points, missile, models, target))
                    at = target.troops.profile
                    wounds = models * self.mean_shot(missile.attack, at, not target.files, 0)
                    fires.append(_MissileForecast(missile.ranges, points, missile.natural, wounds))
        return fires

    def _points(self, missile: Missile, models: int, target: ArcanaSummary, modifier: int) -> float:
        mean = self.mean_shot(missile.attack, target.troops.profile, not target.files, modifier)
        return (RELOADING if missile.reloads else 1.0) * target.ranged_loss(models * mean)

    def _mean_shot(
        self, attack: EffectiveAttack, at: ArcanaProfile, skirmishing: bool, modifier: int
    ) -> float:
        """The wounds of one model's dice."""
        enemy = self.attack_cache.ranged_target(at, skirmishing, True)
        return attack.worth(enemy, at.regiment, modifier)

    def _blows(
        self,
        a: ArcanaSummary,
        b: ArcanaSummary,
        sides: tuple[Facing, Facing],
        fresh: bool,
        counts: tuple[float, float],
        duellists: list[int],
    ) -> tuple[float, float, float]:
        """A's wounds by First Strike, its others, and those that it suffers by its own."""
        if a.fleeing:
            return 0.0, 0.0, 0.0
        ours, theirs = counts
        pitch, edge = _pitch(a, sides[0]), _edge(a, ours, sides[0])
        frontage = _edge(b, theirs, sides[1]) * _pitch(b, sides[1])
        touching = min(edge, frontage // pitch + 2 if a.files or b.files else 2 * frontage)
        formed = sides[0] if a.files else None, sides[1] if b.files else None
        first = later = own = 0.0
        characters = len(a.characters)
        summoned = min(a.summoned, max(0.0, touching - characters))
        for index, member in enumerate(a.members):
            if index in duellists:
                continue
            attacks = self.mean_attacks(member.profile, b.troops.profile, formed, fresh)
            for mean, ranks, early, backlash in attacks:
                if not index:
                    places = min(ours - a.summoned, touching * ranks - summoned)
                    models = max(0.0, places - characters)
                else:
                    models = (
                        1.0 if member.profile.character else summoned * member.models / a.summoned
                    )
                if early:
                    first += mean * models
                else:
                    later += mean * models
                if backlash:
                    own += mean * models
        return first, later, own

    def _duellists(
        self, a: ArcanaSummary, b: ArcanaSummary, sides: tuple[Facing, Facing]
    ) -> tuple[list[int], list[float]]:
        """Which of A's members strike B's characters, and each of those's wounds in a round.

        They pair off, and the rest gang up on the dearest.
        """
        # Characters stand in the front rank, which has one model on a flank and none at the rear.
        rivals = b.characters[:1] if sides[1] == "flank" and b.files else b.characters
        if not rivals or "rear" in sides or a.fleeing:
            return [], []
        strikers = [n for n, m in enumerate(a.members) if m.profile.character and n]
        wounds = [0.0] * len(b.characters)
        order = sorted(range(len(rivals)), key=lambda n: -rivals[n].per_wound)
        for number, index in enumerate(strikers):
            at = order[number if number < len(order) else 0]
            wounds[at] += self.mean_wounds(a.members[index].profile, rivals[at].profile)
        if a.hunts:
            hunter, prey, troops = a.troops, rivals[order[0]], b.troops
            on_prey = min(hunter.models, 3) * self.mean_wounds(hunter.profile, prey.profile)
            on_troops = min(hunter.models, 3) * self.mean_wounds(hunter.profile, troops.profile)
            pays = min(on_prey, prey.wounds) * prey.per_wound > on_troops * troops.per_wound
            if pays or hunter.profile.character:
                wounds[order[0]] += on_prey
                strikers.append(0)
        return strikers, wounds

    def mean_wounds(self, by: ArcanaProfile, at: ArcanaProfile) -> float:
        """What one model deals in a round of melee."""
        return sum([attack.mean for attack in self.mean_attacks(by, at)])

    def _melee(self, a: ArcanaSummary, b: ArcanaSummary, setup: MeleeSetup) -> tuple[float, float]:
        """The points that A destroys and those that it loses."""
        a_side, b_side, a_fresh, b_fresh, rounds, help_, crowd, is_last, a_shot, b_shot = setup
        for_a, for_b = (a_side, b_side), (b_side, a_side)
        a_left, b_left, goes_on = float(a.wounds), float(b.wounds), 1.0
        a_busy, on_b = self._duellists(a, b, for_a)
        b_busy, on_a = self._duellists(b, a, for_b)
        gain = loss = a_slain = b_slain = 0.0
        broken = 0.0 if is_last else BROKEN
        for number in range(rounds):
            counts = a.models(a_left - a_shot), b.models(b_left - b_shot)
            ours = self._blows(a, b, for_a, a_fresh and not number, counts, a_busy)
            theirs = self._blows(b, a, for_b, b_fresh and not number, counts[::-1], b_busy)
            shared = 1 / (1 + crowd) if b_side == "front" or not b.files else 1.0
            dealt = ours[0] + ours[1] * _spared(a, a_left, theirs[0] * shared)
            taken = shared * (theirs[0] + theirs[1] * _spared(b, b_left, ours[0]))
            a_lost = _net_loss(a, b, a_left, taken + ours[2] + a_shot, dealt)
            b_lost = _net_loss(b, a, b_left, dealt + theirs[2] + b_shot, taken)
            a_shot = b_shot = 0.0
            a_breaks, a_lost = _morale_phase(a, b, a_left, a_lost, counts[1], for_a, 0)
            b_breaks, b_lost = _morale_phase(b, a, b_left, b_lost, counts[0], for_b, help_)
            if a_busy:
                was, b_slain = b_slain, _slain(b, on_b, number + 1)
                gain += goes_on * (b_slain - was)
            if b_busy:
                was, a_slain = a_slain, _slain(a, on_a, number + 1)
                loss += goes_on * (a_slain - was)
            gain += goes_on * _points_lost(b, b_left, b_lost, b_breaks * broken, b_slain)
            loss += goes_on * _points_lost(a, a_left, a_lost, a_breaks * broken, a_slain)
            a_left, b_left = a_left - a_lost, b_left - b_lost
            goes_on *= (1 - a_breaks) * (1 - b_breaks) * 0.85
            if a_left <= 0 or b_left <= 0 or goes_on < 0.05:
                break
        return min(gain, b.value), min(loss, a.value)

    def _fighter(self, unit: ArcanaSummary, is_loaded: bool, is_last: bool) -> Fighter:
        """Spells on Morale, and ground that no rule waits for, are left out."""
        members = tuple([m._replace(profile=m.profile.for_attacks) for m in unit.rounded()])
        return self._shared(self.summary(members, unit.files, False), is_loaded, is_last)

    def _rough(self, unit: ArcanaSummary) -> ArcanaSummary:
        return self.summary(unit.rounded(), unit.files, unit.fleeing)

    def _matchup(self, ours: Fighter, theirs: Fighter) -> Matchup:
        a, b = ours.unit, theirs.unit
        won, lost = self.charge(ours, theirs, "front")
        flank = self.charge(ours, theirs, "flank") if b.files else (won, lost)
        value, stake = max(1.0, a.value), max(1.0, b.value)
        shares = won / stake, lost / value, flank[0] / stake, flank[1] / value
        if not ours.is_loaded or "hidden" in b.words:
            return Matchup(*shares)
        # The plan has two bands of range where the rules have three, so it shares the middle one.
        short = long = moving = 0.0
        for _, points, natural, _ in self.fire(a, b, ()):
            short += (points(1) + points(0)) / 2
            long += (points(0) + 2 * points(-1)) / 3
            moving += (points(natural - 1) + 2 * points(natural - 2)) / 3
        return Matchup(*shares, short / stake, long / stake, moving / stake)

    def charge(self, ours: Fighter, theirs: Fighter, facing: Facing) -> tuple[float, float]:
        """The points destroyed and lost by a charge, with the shots that come before it."""
        a, b = ours.unit, theirs.unit
        a_shot = b_shot = 0.0
        if ours.is_loaded and "hidden" not in b.words:
            b_shot = sum([fire.wounds for fire in self.fire(a, b, ()) if fire.natural])
        if theirs.is_loaded and facing == "front" and "hidden" not in a.words:
            a_shot = sum([fire.wounds for fire in self.fire(b, a, ())])
        rounds = 1 if ours.is_last else 3
        setup = MeleeSetup("front", facing, True, True, rounds, 0, 0, ours.is_last, a_shot, b_shot)
        if facing == "front" and a.wounds > b.wounds:
            # A meeting of fronts is the same from either side, so one forecast serves both.
            return self.melee(b, a, setup._replace(a_shot=b_shot, b_shot=a_shot))[::-1]
        return self.melee(a, b, setup)


def _slain(unit: ArcanaSummary, wounds: list[float], rounds: int) -> float:
    """The points of its characters who have fallen after so many rounds of these wounds each."""
    return sum(
        [
            each.wounds * each.per_wound * (1 - exp(-((rounds * dealt / each.wounds) ** 1.5)))
            for each, dealt in zip(unit.characters, wounds, strict=True)
        ]
    )


def _pitch(unit: ArcanaSummary, side: Facing) -> float:
    """The inches that each model takes along a side."""
    return unit.troops.depth if unit.files and side == "flank" else unit.troops.width


def _edge(unit: ArcanaSummary, models: float, side: Facing) -> float:
    if not unit.files:
        return models
    return max(1.0, models / unit.files) if side == "flank" else min(models, unit.files)


def _spared(unit: ArcanaSummary, left: float, struck_first: float) -> float:
    """The share of its blows that First Strike leaves it. Rear ranks step up."""
    spare = max(0.0, left - unit.files * unit.troops.wounds_each) if unit.files else 0.0
    return max(0.0, 1 - max(0.0, struck_first - spare) / (left - spare))


def _net_loss(
    unit: ArcanaSummary, enemy: ArcanaSummary, left: float, taken: float, dealt: float
) -> float:
    if "death blow" in enemy.words:
        taken += 0.25 * dealt / enemy.troops.wounds_each
    if "regenerates" in unit.words:
        taken *= 0.45
    if "feeds" in unit.words:
        taken = max(0.0, taken - dealt / 2)
    # The dice may fall short of an average that would just wipe it out.
    return min(left, taken if taken < 0.6 * left else 0.6 * left + (taken - 0.6 * left) * 0.6)


def _morale_phase(
    unit: ArcanaSummary,
    enemy: ArcanaSummary,
    left: float,
    lost: float,
    enemies: float,
    sides: tuple[Facing, Facing],
    help_: int,
) -> tuple[float, float]:
    """The chance that it breaks, and its wounds lost with those of standing firm."""
    if unit.fleeing:
        return 0.6, lost
    if lost >= left:
        return 0.0, left
    pressure = help_ + (enemy.numbers(enemies) if sides[1] == "front" or not enemy.files else 0)
    if unit.afraid:
        pressure += max(enemy.fearsome, unit.dread)
    outweighed = not unit.files and unit.models(left) * unit.size <= enemies * enemy.size
    superior = bool(enemy.files) and (outweighed or (bool(unit.files) and sides[0] != "front"))
    fails, points = unit.test_failure(left, lost, pressure, superior)
    return (0.0, min(left, lost + fails * points)) if unit.stands else (fails, lost)


def _points_lost(unit: ArcanaSummary, left: float, lost: float, runs: float, slain: float) -> float:
    """`runs` is the share of the rest that is lost by breaking, and `slain` what duels took."""
    gone = unit.wounds - left
    before, after = unit.cost_of(gone), unit.cost_of(gone + lost)
    return after - before + runs * max(0.0, unit.value - after - slain)
