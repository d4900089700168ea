"""Quick forecasts from the exact mean of each attack. What they read is not listed as applied."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.ai.means import MeanDamage
from warwright.games.aos3.battle.armies.units import PreparedUnit
from warwright.games.aos3.battle.attacks import AttackFacts
from warwright.games.aos3.battle.profiles import CACHE_SIZE, ProfileCache, Status, UnitRules
from warwright.games.aos3.combat.chances import ChargeRoll, charge_roll
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.tabletop.ai.figures import Matchup

_UNIT_DEPTH = 3
"""How much farther the back of a unit is taken to be than its front."""
_NEXT_ROUND_WEIGHT = 0.6
"""What each later round of a melee counts for, since much may happen before it."""
_STRIKES_FIRST = 0.75
"""The chance that a charger fights before its target, as the players take turns to pick a unit."""
_STEPS = 8
"""A unit's wounds are rounded to so many steps, so that more results are shared."""


class Summary(NamedTuple):
    """A unit without the abilities that come and go, as an army's plan sees it."""

    rules: UnitRules
    charging: UnitRules
    wounds: int


class WeaponForecast(NamedTuple):
    nearest: float
    range: float
    wounds: float
    """For each model of the unit."""


class Forecaster:
    def __init__(self, profiles: ProfileCache) -> None:
        self.profiles = profiles
        self.attack_cache = MeanDamage(Notes(profiles.notes.book).reads_only())
        self.weapons = lru_cache(CACHE_SIZE)(self._weapons)
        self._strikes = lru_cache(CACHE_SIZE)(self._strike)
        self.volley = lru_cache(CACHE_SIZE)(self._volley)
        self.melee = lru_cache(CACHE_SIZE)(self._melee)
        self.charges = lru_cache(CACHE_SIZE)(self._charges)
        self.summary = lru_cache(CACHE_SIZE)(self._summary)
        self.matchup = lru_cache(3 * CACHE_SIZE)(self._matchup)

    def _summary(self, prepared: PreparedUnit, wounds: int, *facts: int) -> Summary:
        """`facts` are those of its status that last: see below."""
        models, suffered, number, battle_round, gained = facts
        status = Status(models, suffered, number, battle_round=battle_round, gained=gained)
        status = status._replace(own_turn=True, led=True, near_hero=True, near_Hekatos=True)
        calm, charging = (
            self.profiles.of(prepared, (), status._replace(charging=has, moved=has), ()).rules
            for has in (False, True)
        )
        whole = prepared.mustered.models * prepared.mustered.wounds
        step = max(1, whole // _STEPS)
        rounded = whole - (whole - wounds + step // 2) // step * step
        return Summary(calm, charging, rounded if wounds > step else wounds)

    def _matchup(self, ours: Summary, theirs: Summary) -> Matchup:
        (own, charging, wounds), (target, _, left) = ours, theirs
        won, lost = self._melee(charging, own, wounds, target, left, 2)
        taken, dealt = self._melee(target, target, left, charging, wounds, 2)
        won = (_STRIKES_FIRST * won + (1 - _STRIKES_FIRST) * dealt) / left
        lost = (_STRIKES_FIRST * lost + (1 - _STRIKES_FIRST) * taken) / wounds
        if not own.prepared.shoots:
            return Matchup(won, lost, won, lost)
        reach, volleys = own.prepared.longest[own.column], []
        for rules, inches in ((own, 0.4 * reach), (own, 0.8 * reach), (charging, 0.8 * reach)):
            fallen = min(left, self.shots(rules, wounds, target, left, inches))
            volleys.append((fallen + fleeing(target, fallen, left - fallen)) / left)
        return Matchup(won, lost, won, lost, *volleys)

    def shots(
        self, own: UnitRules, wounds: int, target: UnitRules, theirs: int, inches: float
    ) -> float:
        """The wounds of a volley by a unit with so many of its own."""
        models = self.profiles.banded("target models", models_of(target, theirs))
        each = self.volley(own.attacker, target.defender, models, int(inches))
        return each * models_of(own, wounds)

    def _charges(self, own: UnitRules) -> list[float]:
        return _chances(charge_roll(own.unrecorded))

    def _weapons(
        self, own: UnitRules, target: UnitRules, facts: AttackFacts
    ) -> list[WeaponForecast]:
        """A forecast for each missile weapon if `facts` are of a shot, and else each melee one."""
        mustered, found = own.prepared.mustered, []
        for (weapon, champion), count in own.prepared.arms.items():
            if weapon.missile == facts.missile:
                mean = self.attack_cache.mean(own, (weapon, champion), target, facts)
                stats = weapon.columns[own.column]
                found.append(
                    WeaponForecast(stats.nearest, stats.range, mean * count / mustered.models)
                )
        return found

    def attack_facts(
        self, own: UnitRules, models: int, target: UnitRules, theirs: int
    ) -> AttackFacts:
        """Only the facts that these two units' rules ask, so that more results are shared."""
        banded, fact = self.profiles.banded, "target models"
        return AttackFacts(
            models=banded(fact, models) if fact in target.asks else 0,
            target_models=banded(fact, theirs) if fact in own.asks else 0,
        )

    def _volley(self, own: UnitRules, target: UnitRules, theirs: int, inches: int) -> float:
        """The wounds of each model's shots."""
        banded, asks = self.profiles.banded, own.asks | target.asks
        facts = self.attack_facts(own, own.prepared.mustered.models, target, theirs)._replace(
            missile=True,
            distance=banded("distance", inches) if "distance" in asks else 0,
            farthest=banded("farthest", inches + _UNIT_DEPTH) if "farthest" in asks else 0,
        )
        weapons = self.weapons(own, target, facts)
        return sum([w.wounds for w in weapons if w.nearest < inches + 1 <= w.range + 0.5])

    def strike(
        self, own: UnitRules, models: int, target: UnitRules, theirs: int, charged: bool
    ) -> float:
        return self._strikes(own.attacker, models, target.defender, theirs, charged)

    def _strike(
        self, own: UnitRules, models: int, target: UnitRules, theirs: int, charged: bool
    ) -> float:
        """The wounds that so many models deal in melee, of whom only some will be in reach."""
        width = own.prepared.width
        facts = self.attack_facts(own, models, target, theirs)._replace(
            charged=charged and "charged" in own.asks
        )
        # About how many models fit round the enemy. Long weapons add ranks behind those.
        front = max(1.5, (3 + 1.6 * target.prepared.width * theirs**0.5) / width)
        return sum(
            weapon.wounds * min(models, front * (1 + 1.1 * weapon.range // width))
            for weapon in self.weapons(own, target, facts)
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
        """The wounds dealt and taken by a unit that strikes first. `first` is it in round 1."""
        ours, left, dealt, taken, share = float(wounds), float(theirs), 0.0, 0.0, 1.0
        for number in range(rounds):
            striker = own if number else first
            out = min(left, self._wounds_dealt(striker, ours, target, left, False))
            back = min(
                ours, self._wounds_dealt(target, left - out, striker, ours, striker is not own)
            )
            out += fleeing(target, out, left - out)
            back += fleeing(own, back, ours - back)
            ours, left = ours - back, left - out
            dealt, taken, share = (
                dealt + share * out,
                taken + share * back,
                share * _NEXT_ROUND_WEIGHT,
            )
        return dealt, taken

    def _wounds_dealt(
        self, own: UnitRules, wounds: float, target: UnitRules, theirs: float, charged: bool
    ) -> float:
        if wounds <= 0 or theirs <= 0:
            return 0.0
        models, whole = models_of(own, wounds), models_of(target, theirs)
        return self.strike(own, models, target, whole, charged) * min(1.0, wounds)


@lru_cache(100)
def _chances(roll: ChargeRoll) -> list[float]:
    """The chance of a charge at each number of half inches, up to the longest allowed."""
    return [roll.chance(max(IN_COMBAT, halves / 2)) for halves in range(2 * roll.longest + 1)]


def chance_across(chances: list[float], inches: float) -> float:
    halves = ceil(2 * inches) if inches > 0 else 0
    return chances[halves] if halves < len(chances) else 0.0


def models_of(rules: UnitRules, wounds: float) -> int:
    return max(1, int(-(-wounds // rules.prepared.mustered.wounds)))


def fleeing(rules: UnitRules, lost: float, left: float) -> float:
    """The mean wounds that flee after `lost`. That is a mean too, so this is an estimate."""
    mustered = rules.prepared.mustered
    if mustered.models == 1 or lost < mustered.wounds or "fearless" in rules.words:
        return 0.0
    over = lost / mustered.wounds - mustered.warscroll.bravery - rules.unrecorded.total("bravery")
    models = sum([max(0.0, face + over) for face in D6.chances]) / 6 if over > -6 else 0.0
    return min(left, models * mustered.wounds)
