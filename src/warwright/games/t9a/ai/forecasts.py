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
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit, MeleeTables
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile

ROUNDS = (1.0, 1.0, 2.0)
"""Ranks hold a front for long, so four rounds are forecast, the last two as one."""
_STRENGTHS = (1, 2, 3, 4, 6, 9, 12, 15, 20, 25, 30, 40, 50, 65, 80)
"""The Health Points to which troops are rounded, so that few forecasts are made."""
_FILES_AT_HIM = 3
_ROUNDS_AT_HIM = {"front": 2.5, "flank": 1.0, "rear": 0.0}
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

    def play_out(
        self, ours: list[ForecastUnit], theirs: list[ForecastUnit], terms: MeleeTerms
    ) -> dict[ForecastUnit, Losses]:
        """With the blows that troops would aim at the frail characters whom they touch."""
        rounds = sum(terms.rounds)
        slain = {unit: self._picked_off(unit, rounds) for unit in ours + theirs}
        losses = super().play_out(ours, theirs, terms)
        return {unit: each._replace(picked_off=slain[unit]) for unit, each in losses.items()}

    def _picked_off(self, unit: ForecastUnit, rounds: float) -> tuple[float, ...]:
        """The chance that each member of a unit is slain so."""
        profiles = unit.snapshot.profiles
        if not any(map(is_in_harms_way, profiles[1:])):
            return ()
        chances = [0.0]
        for profile, wounds in zip(profiles[1:], unit.wounds[1:], strict=True):
            foes = unit.foes.items() if wounds and is_in_harms_way(profile) else ()
            blows = [
                min(rounds, _ROUNDS_AT_HIM[at]) * self._aimed(foe, profile) for foe, at in foes
            ]
            chances.append(_chance_of_at_least(wounds, max(blows)) if blows else 0.0)
        return tuple(chances)

    def _aimed(self, unit: ForecastUnit, character: EffectiveProfile) -> float:
        """The wounds that a unit's troops deal a character in a round."""
        troops = unit.snapshot.profiles[0].own
        files = self.attack_cache.usual_files((troops,)) or 1
        ranks = -(-unit.wounds[0] // troops.wounds_each) / files
        strikes = self.tables.strikes(troops, files, character.own, 0)
        return sum([each.wounds(ranks) for each in strikes]) * min(1.0, _FILES_AT_HIM / files)
