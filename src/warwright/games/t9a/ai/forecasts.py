"""What one unit's charge does to another over several rounds, for an army's plan."""

from __future__ import annotations

from functools import lru_cache
from math import exp, factorial

from warwright.tabletop.ai.blocks.forecasts import (
    Forecaster,
    Losses,
    MeleeTerms,
    UnitSummary,
    ValuedSummary,
)
from warwright.tabletop.ai.blocks.melee_tables import MeleeTables
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile

ROUNDS = (1.0, 1.0, 2.0)
"""Ranks hold a front for long, so four rounds are forecast, the last two as one."""
_STRENGTHS = (1, 2, 3, 4, 6, 9, 12, 15, 20, 25, 30, 40, 50, 65, 80)
"""The Health Points to which troops are rounded, so that few forecasts are made."""
_FILES_AT_HIM = 3
_ROUNDS_AT_HIM = {"front": 2.5, "flank": 1.0, "rear": 1.0}
"""The rounds of aimed blows that a character is taken to suffer, by the side that is charged."""


@lru_cache(CACHE_SIZE)
def is_frail(profile: EffectiveProfile) -> bool:
    """Whether it is a character who is there for something else than his blows."""
    regiment = profile.own.regiment
    if not profile.character or regiment.stats.height > 2:
        return False
    is_specialist = not profile.own.words.isdisjoint(("level", "engineer"))
    return is_specialist and regiment.parts[0].att.mean <= 2


def is_in_harms_way(profile: EffectiveProfile) -> bool:
    """Whether it is such a character, and has to stand in his unit's front rank."""
    return is_frail(profile) and "stands behind" not in profile.words


def _chance_of_at_least(count: int, mean: float) -> float:
    """Of many blows that each seldom wound, by Poisson's law."""
    return 1 - exp(-mean) * sum([mean**n / factorial(n) for n in range(count)])


class NinthAgeForecaster(Forecaster):
    usual_rounds = ROUNDS

    def __init__(self, tables: MeleeTables) -> None:
        super().__init__(tables)
        self._interned = self.coarse
        self.coarse = lru_cache(CACHE_SIZE)(self._coarse)

    def _coarse(
        self, summary: UnitSummary, worths: tuple[float, ...], spoils: float
    ) -> ValuedSummary:
        """A plan looks past this turn's spells and reforms."""
        snapshot, (troops, *others) = summary
        profiles = tuple([profile.own for profile in snapshot.profiles])
        files = snapshot.files and self.attack_cache.usual_files(profiles[:1])
        wounds = [troops and min(_STRENGTHS, key=lambda strength: abs(strength - troops))]
        wounds += [n and each.wounds_each for n, each in zip(others, profiles[1:], strict=True)]
        plain = UnitSnapshot(profiles, files, conditions=snapshot.conditions)
        return self._interned(UnitSummary(plain, tuple(wounds)), worths, spoils)

    def _melee(self, a: UnitSummary, b: UnitSummary, terms: MeleeTerms) -> tuple[Losses, Losses]:
        """With the blows that each side's troops would aim at the other's frail characters."""
        paid, taken = super()._melee(a, b, terms)
        rounds = min(sum(terms.rounds), _ROUNDS_AT_HIM[terms.facing])
        return (
            paid._replace(picked_off=self._picked_off(a, b, rounds)),
            taken._replace(picked_off=self._picked_off(b, a, rounds)),
        )

    def _picked_off(
        self, unit: UnitSummary, enemy: UnitSummary, rounds: float
    ) -> tuple[float, ...]:
        """The chance that each member of a unit is slain so."""
        profiles, troops = unit.snapshot.profiles, enemy.snapshot.profiles[0]
        if not any(map(is_in_harms_way, profiles[1:])):
            return ()
        files = min(enemy.snapshot.files or 1, troops.regiment.models)
        ranks = -(-enemy.wounds[0] // troops.wounds_each) / files
        rounds *= min(1.0, _FILES_AT_HIM / files)
        chances = [0.0]
        for profile, wounds in zip(profiles[1:], unit.wounds[1:], strict=True):
            is_aimed_at = wounds and is_in_harms_way(profile)
            strikes = self.tables.strikes(troops, files, profile, 0) if is_aimed_at else []
            blows = sum([each.wounds(ranks) for each in strikes])
            chances.append(_chance_of_at_least(wounds, rounds * blows) if blows else 0.0)
        return tuple(chances)
