"""What a forecast must know of The Ninth Age's combat score: charges, ranks and flanks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from warwright.games.t9a.battle.attacks import NO_RANK_SCORE, strides
from warwright.games.t9a.combat.result import FLANK_SCORE, UnitScore
from warwright.tabletop.ai.blocks.melee_tables import Bonuses, ForecastUnit, MeleeTables
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import CHARGING, EffectiveProfile


@lru_cache(CACHE_SIZE)
def _denied(profiles: tuple[EffectiveProfile, ...]) -> list[str]:
    """Those of a unit's own charge, flank and rear that score nothing."""
    words = {word for profile in profiles for word in profile.words}
    return [each for each in ("charge", "flank", "rear") if f"no {each} score" in words]


class NinthAgeTables(MeleeTables):
    steps_up = True

    def _bonuses(self, snapshot: UnitSnapshot, wounds: tuple[int, ...]) -> Bonuses:
        """Its `strength` is its Proper Ranks, of which only some score."""
        pairing, state = self._alone(snapshot, wounds)
        score: UnitScore = pairing.unit_score(state)
        ranks = int(score.ranks)
        return Bonuses(min(ranks, score.most_ranks), 0, int(score.banners), ranks)

    def lead(self, ours: Sequence[ForecastUnit], theirs: Sequence[ForecastUnit]) -> int:
        return self._score(ours) - self._score(theirs)

    def _score(self, units: Sequence[ForecastUnit]) -> int:
        """Less what its own flanks and rear score for the enemy."""
        charging = ranks = points = 0
        for unit in units:
            if not any(unit.wounds):
                continue
            own, troops = self.bonuses(unit.snapshot, unit.wounds), unit.snapshot.profiles[0]
            denied = _denied(unit.snapshot.profiles)
            charging = max(charging, unit.role == CHARGING and "charge" not in denied)
            if all(look not in NO_RANK_SCORE or strides(troops, look) for look in unit.looks):
                ranks = max(ranks, min(own.ranks, self._ranks(unit)))
            sides = [side for side in unit.foes.values() if side not in denied]
            points += own.added - FLANK_SCORE * (min(2, sides.count("flank")) + ("rear" in sides))
        return charging + ranks + points

    def _own_ranks(self, unit: ForecastUnit) -> int:
        return self.bonuses(unit.snapshot, unit.wounds).strength if any(unit.wounds) else 0

    def _ranks(self, unit: ForecastUnit) -> int:
        """Its Proper Ranks, less those of the enemies that surround it."""
        ranks = self._own_ranks(unit)
        for foe, facing in unit.foes.items():
            if facing != "front":
                ranks -= self._own_ranks(foe)
        return max(0, ranks)

    def beaten(self, unit: ForecastUnit, margin: int) -> tuple[float, float]:
        ranks, (troops, *others) = self._ranks(unit), unit.wounds
        outranked = any(self._ranks(foe) >= ranks for foe in unit.foes)
        # A test depends only on whole ranks and on who is left, so like units share one entry.
        each = unit.snapshot.files * unit.snapshot.profiles[0].wounds_each
        wounds = min(troops, 1) * max(1, ranks * each), *[min(left, 1) for left in others]
        return self.defeat(unit.snapshot, wounds, margin, outranked)
