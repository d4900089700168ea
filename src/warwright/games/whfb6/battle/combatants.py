"""The units and strikes of `fight`, on a table: any facing, and several enemies at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby

from warwright.combat.counts import Count
from warwright.combat.state import Flag, Side, State
from warwright.games.whfb6.combat.combatant import Combatant, Moment
from warwright.games.whfb6.combat.morale import WarhammerMorale
from warwright.games.whfb6.combat.result import UnitScore, unit_score
from warwright.games.whfb6.combat.round import note_rules, weapon_over_shield
from warwright.games.whfb6.combat.strikes import FighterGroup, MeleeAttacks
from warwright.games.whfb6.units.profile import STEED
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MemberStrike, Pairing
from warwright.tabletop.blocks.alternating.melee_units import ELSEWHERE
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import PLACES
from warwright.tabletop.blocks.units import EffectiveProfile, charge_situation

AFRAID = Flag("afraid")
STUPEFIED = Flag("stupefied")


def has_masters(profiles: tuple[EffectiveProfile, ...]) -> bool:
    masters = profiles[0].regiment.masters
    return (
        masters is not None
        and len(profiles) > 1
        and profiles[1].regiment.profile is masters.profile
    )


class TableCombatant(Combatant):
    def __init__(
        self, attack_cache: AttackCache, snapshot: UnitSnapshot, side: Side, missile: bool = False
    ) -> None:
        troops, *others = attack_cache.with_conditions(snapshot)
        regiment = troops._replace(
            masters=others.pop(0) if has_masters(snapshot.profiles) else None,
            characters=tuple(others),
            files=snapshot.files or troops.files,
        )
        super().__init__(
            regiment,
            side,
            charge_situation(snapshot.charge_role, side, missile),
            attack_cache.notes,
        )
        self.block = self.block._replace(engaged_in=snapshot.facing)
        self.afraid, self.stupefied, self.across_obstacle = (
            AFRAID,
            STUPEFIED,
            snapshot.across_obstacle,
        )

    def touching(self, state: State, models: Count, frontage: Count) -> Count:
        return min(state[PLACES], super().touching(state, models, frontage))


class _TableAttacks(MeleeAttacks):
    def _fighters(self, state: State, groups: list[FighterGroup]) -> tuple[Count, list[Count]]:
        """The champion fights one enemy."""
        led, counts = super()._fighters(state, groups)
        return led and not state[ELSEWHERE], counts


class WarhammerPairing(Pairing):
    def __init__(self, unit: TableCombatant, enemy: TableCombatant, number: int) -> None:
        super().__init__(unit, enemy)
        self.unit, self.enemy, self.moment = unit, enemy, Moment(number)

    def strikes(self) -> Iterator[MemberStrike]:
        unit = self.unit
        note_rules(unit.notes, unit.situation, [unit, self.enemy])
        unit.notes.use("strike-order", "casualties-do-not-strike")
        unit.notes.use(*["defended-obstacle"] * unit.across_obstacle)
        unit.notes.use(*["skirmishers-in-combat"] * unit.regiment.kit.says("loose"))
        if any(weapon_over_shield(member, unit.notes.book) for member in unit.members):
            unit.notes.use("weapons-as-listed")
        striker = _TableAttacks(unit, self.enemy, self.moment, across_obstacle=unit.across_obstacle)
        for key, run in groupby(striker.kinds, lambda kind: (kind.speed, kind.fighters.member)):
            kinds = tuple(run)
            # A rider's lines come before his steed's.
            names = kinds[0].part.names
            yield MemberStrike(*key, striker.strike(kinds), names[-1] if STEED in names else "")

    @cached_property
    def unit_score(self) -> Callable[[State], UnitScore]:
        self.unit.notes.use("combat-result")
        return unit_score(self.unit, self.enemy, self.moment)

    @cached_property
    def nerve(self) -> WarhammerMorale:
        return WarhammerMorale(self.unit, self.enemy, self.moment)
