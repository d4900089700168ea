"""The units and strikes of `fight`, on a table: any facing, and several enemies at once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from warwright.combat.aiming import OVERKILL
from warwright.combat.counts import Count
from warwright.combat.state import Flag, Side, State
from warwright.core.caching import cached_method
from warwright.games.whfb6.combat.assumptions import note_rules, weapon_over_shield
from warwright.games.whfb6.combat.combatant import Combatant, Moment
from warwright.games.whfb6.combat.fear import may_dread
from warwright.games.whfb6.combat.melee.result import UnitScore, unit_score
from warwright.games.whfb6.combat.melee.strikes import AttackKind, MeleeAttacks
from warwright.games.whfb6.combat.morale import WarhammerMorale
from warwright.games.whfb6.units.profile import CREW, STEED
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MemberStrike, Pairing
from warwright.tabletop.blocks.alternating.melee_units import ELSEWHERE, Aim, Model
from warwright.tabletop.blocks.alternating.units import UnitSnapshot
from warwright.tabletop.blocks.melee import PLACES
from warwright.tabletop.blocks.units import EffectiveProfile, charge_situation

AFRAID = Flag("afraid")
STUPEFIED = Flag("stupefied")
NETTED = Flag("netted")
LAPPING = Flag("lapping round")
LAPPED = Flag("lapped")
"""How many of the enemy's models are `LAPPING`."""


def has_masters(profiles: tuple[EffectiveProfile, ...]) -> bool:
    """Whether these are the members of a herd whose masters still live."""
    masters = profiles[0].regiment.masters
    return bool(masters and len(profiles) > 1 and profiles[1].regiment.profile is masters.profile)


class TableCombatant(Combatant):
    def __init__(
        self, cache: AttackCache, snapshot: UnitSnapshot, side: Side = Side.A, missile: bool = False
    ) -> None:
        troops, *others = cache.with_conditions(snapshot)
        regiment = troops._replace(
            masters=others.pop(0) if has_masters(snapshot.profiles) else None,
            characters=tuple(others),
            files=snapshot.files or troops.files,
        )
        situation = charge_situation(snapshot.charge_role, side, missile)
        super().__init__(regiment, side, situation, cache.notes)
        self.block = self.block._replace(engaged_in=snapshot.facing)
        self.afraid, self.stupefied, self.netted = AFRAID, STUPEFIED, NETTED
        self.overkill = OVERKILL
        self.across_obstacle = snapshot.across_obstacle
        self._is_noted = False
        self._results: dict[object, WarhammerMorale] = {}

    def note_rules(self) -> None:
        """Those that bear on it in any melee."""
        if not self._is_noted:
            self._is_noted = True
            note_rules(self.notes, self.situation, [self])

    @cached_method
    def fearless_morale(self, number: int) -> WarhammerMorale:
        """Against any enemy that it cannot fear."""
        return WarhammerMorale(self, None, Moment(number))

    def touching(self, state: State, models: Count, frontage: Count) -> Count:
        return min(state[PLACES], super().touching(state, models, frontage))

    def lapping(self, state: State) -> Count:
        return state[LAPPING]

    def turned_to_fight(self, state: State) -> Count:
        return self.lapping(state) + state[LAPPED]


class _TableAttacks(MeleeAttacks):
    def _champion_fights(self, state: State, models: Count) -> Count:
        """A unit's champion strikes only at the first of its enemies."""
        return super()._champion_fights(state, models) and not state[ELSEWHERE]


class WarhammerPairing(Pairing[TableCombatant]):
    def strikes(self) -> Iterator[MemberStrike]:
        unit, moment = self.unit, Moment(self.number)
        unit.note_rules()
        self.enemy.note_rules()
        if unit.kit.says("fireproof") or self.enemy.kit.says("fireproof"):
            note_rules(unit.notes, unit.situation, [unit, self.enemy])
        unit.notes.use("strike-order", "casualties-do-not-strike")
        if unit.across_obstacle:
            unit.notes.use("defended-obstacle")
        if unit.regiment.kit.says("loose"):
            unit.notes.use("skirmishers-in-combat")
        if any(weapon_over_shield(member, unit.notes.book) for member in unit.members):
            unit.notes.use("weapons-as-listed")
        striker = _TableAttacks(unit, self.enemy, moment, across_obstacle=unit.across_obstacle)
        regenerates = self.enemy.kit.says("regenerates")

        def together(kind: AttackKind) -> tuple[tuple[int, int], int, bool]:
            return kind.speed, kind.fighters.member, regenerates and striker.is_flaming(kind)

        for (speed, by, flaming), run in groupby(striker.kinds, together):
            kinds = tuple(run)
            said = {"flaming": flaming, "slays": regenerates and unit.slays_outright}
            words = frozenset(word for word, holds in said.items() if holds)
            # A rider's attacks come before his steed's.
            names = kinds[0].part.names
            part = names[-1] if STEED in names or CREW in names else ""
            impact = kinds[0].is_impact
            step = striker.new_strike(kinds)
            yield MemberStrike(speed, by, step, "impact hits" if impact else part, words, impact)

    @cached_property
    def aims(self) -> Mapping[int, Sequence[Aim | None]]:
        unit, enemy = self.unit, self.enemy
        single = [n for n in enemy.in_reach if enemy.members[n].is_mount or n in enemy.duellists]
        targets = [Model(index) for index in single if index]
        if enemy.champion_in_reach:
            targets.append(Model(0, champion=True))
        if not targets:
            return {}
        unit.notes.use("aimed-blows")
        return {by: [None, *self._aims(by, targets)] for by in unit.in_reach}

    def _aims(self, by: int, targets: Sequence[Model]) -> Iterator[Aim]:
        unit, enemy = self.unit, self.enemy
        for at in targets:
            is_character = not at.champion and enemy.members[at.member].is_character
            models = unit.able_to_reach(by, enemy, at.member)
            if not by and unit.champion_in_reach:
                yield Aim(at, 1, champion=True, usual=is_character)
            yield Aim(at, models, usual=is_character and by in unit.duellists)

    @cached_property
    def duellists(self) -> Sequence[Model]:
        champion = [Model(0, champion=True)] if self.unit.champion_in_reach else []
        return [*map(Model, self.unit.duellists), *champion]

    @cached_property
    def falling_order(self) -> Sequence[int]:
        """A war machine can be struck only once nobody is left to serve it."""
        members = self.enemy.members
        return sorted(range(len(members)), key=lambda n: members[n].profile.kind == "machine")

    @cached_property
    def unit_score(self) -> Callable[[State], UnitScore]:
        self.unit.notes.use("combat-result")
        return unit_score(self.unit, self.enemy, Moment(self.number))

    @cached_property
    def morale(self) -> WarhammerMorale:
        if not may_dread(self.unit, self.enemy):
            return self.unit.fearless_morale(self.number)
        return WarhammerMorale(self.unit, self.enemy, Moment(self.number))
