"""What a forecast must know of Warhammer's combat result: ranks, flanks, numbers and fear."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from warwright.combat.state import Side
from warwright.games.whfb6.battle.combatants import has_masters
from warwright.games.whfb6.combat.fear import dread
from warwright.games.whfb6.combat.melee.result import FLANKING_BONUS, FLANKING_STRENGTH, UnitScore
from warwright.tabletop.ai.blocks.melee_tables import Bonuses, ForecastUnit, Formation, MeleeTables
from warwright.tabletop.blocks.alternating.attacks import AttackCache
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import EffectiveProfile

_Profiles = tuple[EffectiveProfile, ...]


class WarhammerTables(MeleeTables):
    steps_up = False

    def __init__(self, attack_cache: AttackCache) -> None:
        super().__init__(attack_cache)
        self.fears = lru_cache(CACHE_SIZE)(self._feels_dread)

    def _formation(self, profiles: _Profiles, files: int) -> Formation:
        formation = super()._formation(profiles, files)
        return formation._replace(post="rear") if has_masters(profiles) else formation

    def _bonuses(self, snapshot: UnitSnapshot, wounds: tuple[int, ...]) -> Bonuses:
        pairing, state = self._alone(snapshot, wounds)
        score: UnitScore = pairing.unit_score(state)
        once = score.standard + score.high_ground
        return Bonuses(int(score.ranks), int(once), int(score.more), int(score.strength))

    def lead(self, ours: Sequence[ForecastUnit], theirs: Sequence[ForecastUnit]) -> int:
        (points, strength), (their_points, their_strength) = self._side(ours), self._side(theirs)
        return points - their_points + (strength > their_strength) - (strength < their_strength)

    def _side(self, units: Sequence[ForecastUnit]) -> tuple[int, int]:
        """Its bonuses and its Unit Strength."""
        ranks = once = added = strength = 0
        sides: dict[str, int] = {}
        for unit in units:
            if not any(unit.wounds):
                continue
            own = self.bonuses(unit.snapshot, unit.wounds)
            once, added, strength = max(once, own.once), added + own.added, strength + own.strength
            is_flanked = False
            for foe, facing in unit.foes.items():
                if facing != "front" and foe.snapshot.files:
                    is_flanked |= self._strength(foe) >= FLANKING_STRENGTH
                if (side := foe.foes[unit]) != "front" and own.strength >= FLANKING_STRENGTH:
                    sides[side] = FLANKING_BONUS[side]
            ranks = ranks if is_flanked else max(ranks, own.ranks)
        return ranks + once + added + sum(sides.values()), strength

    def _strength(self, unit: ForecastUnit) -> int:
        return self.bonuses(unit.snapshot, unit.wounds).strength if any(unit.wounds) else 0

    def beaten(self, unit: ForecastUnit, margin: int) -> tuple[float, float]:
        breaks, wounds = self.defeat(unit.snapshot, _standing(unit), margin, False)
        for foe in unit.foes if breaks else ():
            fears = self.fears(unit.snapshot.profiles, foe.snapshot.profiles)
            if fears and self._strength(foe) > self._strength(unit):
                return 1.0, wounds
        return breaks, wounds

    def _feels_dread(self, ours: _Profiles, theirs: _Profiles) -> bool:
        if not any("fear" in each.words or "terror" in each.words for each in theirs):
            return False
        combatant = self.attack_cache.combatant
        return bool(dread(combatant(UnitSnapshot(ours)), combatant(UnitSnapshot(theirs), Side.B)))


def _standing(unit: ForecastUnit) -> tuple[int, ...]:
    """A test depends on who is left, and not on how many, so like units share one entry."""
    return tuple([min(left, 1) for left in unit.wounds])
