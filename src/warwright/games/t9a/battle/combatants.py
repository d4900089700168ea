"""The units and strikes of `fight`, on a table: any facing, and several enemies at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from warwright.combat.aiming import OVERKILL
from warwright.combat.counts import Count
from warwright.combat.state import Flag, Formula, Side, State
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.morale import NinthAgeMorale
from warwright.games.t9a.combat.result import UnitScore, unit_score
from warwright.games.t9a.combat.strikes import MeleeAttacks
from warwright.games.t9a.units.abilities import without_the_lost
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MemberStrike, Pairing
from warwright.tabletop.blocks.alternating.melee_units import Aim, Model
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import PLACES
from warwright.tabletop.blocks.units import CHARGING, charge_situation

SURROUNDED = {side: Flag(f"{side.name} surrounded") for side in Side}
"""The Proper Ranks of all the enemies in a unit's flanks and rear."""

_OVER_A_WALL = ("melee: -1 to hit",)


class TableCombatant(Combatant):
    def __init__(
        self, cache: AttackCache, snapshot: UnitSnapshot, side: Side = Side.A, missile: bool = False
    ) -> None:
        if snapshot.across_obstacle and snapshot.charge_role == CHARGING:
            snapshot = snapshot._replace(conditions=snapshot.conditions + _OVER_A_WALL)
        members = cache.with_conditions(snapshot)
        if snapshot.conditions:
            members = [each._replace(kit=without_the_lost(each.kit)) for each in members]
        troops, *characters = members
        files = snapshot.files or troops.files
        regiment = troops._replace(characters=tuple(characters), files=files)
        situation = charge_situation(snapshot.charge_role, side, missile)
        super().__init__(regiment, side, situation, cache.notes)
        self.block = self.block._replace(engaged_in=snapshot.facing)
        self.overkill = OVERKILL

    def touching(self, state: State, models: Count, frontage: Count) -> Count:
        return min(super().touching(state, models, frontage), state[PLACES])

    @cached_property
    def own_ranks(self) -> Formula:
        """Its Proper Ranks, before any enemy takes from them."""
        return super().ranks(1, None)

    def ranks(self, round_number: int, enemy: Combatant | None) -> Formula:
        own = super().ranks(round_number, None)
        if self.effects(self.regiment, round_number).has("never surrounded"):
            return own
        return lambda state: max(0, own(state) - state[SURROUNDED[self.side]])


class NinthAgePairing(Pairing[TableCombatant]):
    def strikes(self) -> Iterator[MemberStrike]:
        notes, members = self.unit.notes, self.unit.members
        notes.use("attack-sequence", "agility-steps", "files-in-contact")
        if len(self.enemy.members) > 1:
            notes.use("troops-first")
        if any(self.unit.facts(member, 1)["hand weapon"] for member in members):
            notes.use("hand-weapon")
        strikes = MeleeAttacks(self.unit, self.enemy, self.number).strikes_by_member()
        return (MemberStrike((step,), by, strike, steed) for step, by, strike, steed in strikes)

    @cached_property
    def aims(self) -> Mapping[int, Sequence[Aim | None]]:
        unit, enemy = self.unit, self.enemy
        if not (targets := [index for index in enemy.in_reach if index]):
            return {}
        unit.notes.use("aimed-blows")

        def aim(by: int, at: int) -> Aim:
            reach = unit.able_to_reach(by, enemy.members[at])
            return Aim(Model(at), reach, usual=by in unit.in_reach)

        return {by: [None, *(aim(by, at) for at in targets)] for by in (0, *unit.in_reach)}

    @cached_property
    def duellists(self) -> Sequence[Model]:
        return [*map(Model, self.unit.duellists)]

    @cached_property
    def unit_score(self) -> Callable[[State], UnitScore]:
        self.unit.notes.use("combat-score")
        return unit_score(self.unit, self.enemy, self.number)

    @cached_property
    def morale(self) -> NinthAgeMorale:
        return NinthAgeMorale(self.unit, self.enemy, self.number)
