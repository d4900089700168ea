"""What Warhammer adds to a forecast: guns, and the blows that are aimed at frail characters."""

from __future__ import annotations

from functools import lru_cache
from math import exp

from warwright.combat.ranks import MM_PER_INCH
from warwright.games.whfb6.ai.gunnery import hits_on_a_block, mean_wounds
from warwright.games.whfb6.battle.attacks import WarhammerAttacks
from warwright.games.whfb6.combat.shooting.artillery import ROLLED_TO_HIT
from warwright.games.whfb6.units.guns import Gun, is_machine
from warwright.tabletop.ai.blocks.forecasts import (
    Forecaster,
    Losses,
    MeleeTerms,
    Shots,
    UnitSummary,
    ValuedSummary,
)
from warwright.tabletop.ai.blocks.melee_tables import ForecastUnit, MeleeTables
from warwright.tabletop.ai.figures import Matchup
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import CACHE_SIZE
from warwright.tabletop.blocks.units import CHARGING, EffectiveProfile

AT_A_CREW = 0.45
"""The share of their worth that shots keep when two hits in three strike a machine."""
FIGHTER = 3
"""A character with so many Attacks is there to fight, even if he is a wizard."""
FLEES = 0.6
"""The chance that a unit flees from a charge, when that would cost it less than the melee."""
_FLIGHT = 0.55
"""The share of its value that such a flight usually costs."""
_AIMING = 2
"""The models that can get at one character in the front rank."""
_ROUNDS_AIMED = 1.6
"""The rounds for which they do so, on average."""


def is_frail(profile: EffectiveProfile) -> bool:
    """Whether it is a character who is worth more blows than he can give back."""
    return profile.character and not profile.carried and profile.regiment.stats.a < FIGHTER


def may_flee(profiles: tuple[EffectiveProfile, ...]) -> bool:
    """From a charge. A crew that does so leaves its machine to the charger."""
    is_free = profiles[0].words.isdisjoint(("holds", "immune"))
    return is_free and not is_machine(profiles[-1].regiment)


class WarhammerForecaster(Forecaster):
    attack_cache: WarhammerAttacks
    usual_rounds = (1.0, 3.0)

    def __init__(self, tables: MeleeTables) -> None:
        super().__init__(tables)
        self.picked_off = lru_cache(CACHE_SIZE)(self._picked_off)
        self.fails = lru_cache(4 * CACHE_SIZE)(self._fails)

    def _fails(self, snapshot: UnitSnapshot, kind: str) -> float:
        """The chance of failing a Leadership test."""
        return self.mean(self.attack_cache.test(snapshot, 0, kind)[0])

    def _charges(self, a: ValuedSummary, b: ValuedSummary) -> Matchup:
        """A unit that would be ridden over may flee, and often gets away."""
        found = super()._charges(a, b)
        if not may_flee(b.summary.snapshot.profiles):
            return found
        front, flank = (min(n, n + FLEES * (_FLIGHT - n)) for n in (found.won, found.flank_won))
        return found._replace(won=front, flank_won=flank)

    def play_out(
        self, ours: list[ForecastUnit], theirs: list[ForecastUnit], terms: MeleeTerms
    ) -> dict[ForecastUnit, Losses]:
        rounds, aimed = min(_ROUNDS_AIMED, sum(terms.rounds)), {}
        for unit in ours + theirs:
            for foe, facing in unit.foes.items() if len(unit.wounds) > 1 else ():
                if facing == "front":
                    strikers = foe.snapshot.profiles, foe.role == CHARGING
                    aimed[unit] = self.picked_off(unit.snapshot.profiles, *strikers, rounds)
        found = super().play_out(ours, theirs, terms)
        return found | {u: found[u]._replace(picked_off=each) for u, each in aimed.items() if each}

    def _picked_off(
        self,
        victims: tuple[EffectiveProfile, ...],
        strikers: tuple[EffectiveProfile, ...],
        charging: bool,
        rounds: float,
    ) -> tuple[float, ...]:
        """For each member. The enemy's last member strikes, or two models if those are troops."""
        striker, shares = strikers[-1], [0.0]
        if is_frail(striker):
            striker = strikers[0]
        files = min(_AIMING, striker.regiment.models)
        for victim in victims[1:]:
            wounds = 0.0
            if is_frail(victim):
                strikes = self.tables.strikes(striker, files, victim, CHARGING if charging else 0)
                wounds = rounds * sum([strike.wounds(1) for strike in strikes])
            shares.append(1 - exp(-((wounds / victim.wounds_each) ** 1.5)))
        return tuple(shares) if any(shares) else ()

    def wounds_of(self, shots: Shots, target: UnitSummary) -> float:
        if not isinstance(gun := shots.weapon, Gun):
            return super().wounds_of(shots, target)
        profiles, conditions = target.snapshot.profiles, shots.own.conditions
        how = "Long range" in conditions, "Moved" in conditions
        hits = self.attack_cache.gun_hits(gun, *shots.own.profiles, UnitSnapshot(profiles), *how)
        each = profiles[0].wounds_each
        files, ranks = block_of(-(-target.wounds[0] // each), target.snapshot.files)
        if gun.manner in ROLLED_TO_HIT:
            wounds = self.mean(hits.rolled_hits) * mean_wounds(hits.each(0, ranks, each), each)
        else:
            base = self.attack_cache.base(profiles[0])
            size = base.width / MM_PER_INCH, base.depth / MM_PER_INCH
            found = hits_on_a_block(hits.firing, size, files, ranks).items()
            wounds = sum([n * mean_wounds(hits.hit(0, centre), each) for centre, n in found])
        return shots.models * wounds

    def share_shot(self, target: ValuedSummary, wounds: float) -> float:
        is_crew = is_machine(target.summary.snapshot.profiles[-1].regiment)
        return super().share_shot(target, wounds * (AT_A_CREW if is_crew else 1.0))


def block_of(models: int, files: int) -> tuple[int, int]:
    """Its files and ranks. Skirmishers lie about as thickly as a block of half their number."""
    models = max(1, models if files else -(-models // 2))
    files = min(files or 3, models)
    return files, max(1, round(models / files))
