"""Two Arcana lists as units for the table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.arcana.battle.attacks import ArcanaAttacks
from warwright.games.arcana.battle.profiles import ArcanaProfile, ProfileCache
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.formation import INCH, base_of
from warwright.games.arcana.units.enchantments import spells_on
from warwright.games.arcana.units.muster import joining
from warwright.games.arcana.units.profile import LORES
from warwright.games.arcana.units.regiment import Regiment
from warwright.tabletop.blocks.armies import BlockArmies
from warwright.tabletop.table.units import UnitStats


class ArcanaArmies(BlockArmies[ArcanaUnit]):
    unit_type, member_type = ArcanaUnit, ArcanaMember

    def __init__(self, forces: Mapping[Side, Force[Regiment]], notes: Notes) -> None:
        self.profiles = ProfileCache(notes.reads_only())
        self.attack_cache = ArcanaAttacks(self.profiles.notes)
        self.unlisted_attacks = ArcanaAttacks(Notes(notes.book).reads_only())
        """For looking at an attack that may never be made, without listing its rules as applied."""
        super().__init__(forces, notes)

    def host_entry(self, force: Force[Regiment], index: int) -> int | None:
        regiment = force.entries[index].unit
        assert regiment
        may_join = regiment.profile.role == "character" or regiment.models == 1
        return super().host_entry(force, index) if may_join else None

    def read_entry(self, force: Force[Regiment], index: int) -> list[ArcanaProfile]:
        regiment, notes = force.entries[index].unit, self.notes
        assert regiment
        host_index = self.host_entry(force, index)
        if host_index != super().host_entry(force, index):
            notes.assume("joining", f"{regiment.name} is no character, and stands on its own")
        for spell in spells_on(regiment).values():
            if not spell.needs_a_caster:
                lasting = f"{spell.name} is on {regiment.name} for good, free and past dispelling"
                notes.assume("spells", lasting)
        for kit in (regiment.kit, *regiment.traits.values()):
            notes.add_unit(regiment.unit.design, kit)
        for name in regiment.dropped:
            notes.idle(regiment.name, f"{name}, lost by mounting")
        if regiment.kit.says("caster") and regiment.profile.lore is None:
            notes.assume("lore", f"{regiment.name} names none, and takes {LORES[0]}")
        host = None if host_index is None else force.entries[host_index].unit
        placed = joining(regiment, host) if host else regiment._replace(joined=False)
        return [self.profiles.plain(placed)]

    def base_size(self, profile: ArcanaProfile) -> tuple[float, float]:
        base = base_of(profile.regiment, self.notes)
        return base.width / INCH, base.depth / INCH

    def new_units(self, side: Side, unit_stats: Sequence[UnitStats]) -> list[ArcanaUnit]:
        units = super().new_units(side, unit_stats)
        for unit in units:
            for member in unit.members:
                if member.profile.regiment.kit.says("caster"):
                    member.lore = member.profile.regiment.profile.lore or LORES[0]
        if any(len(unit.members) > 1 and unit.members[0].is_monster_or_vehicle for unit in units):
            self.notes.use("riding")
        return units
