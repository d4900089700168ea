"""An army list's entries as units for the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.arcana.battle.profiles import ArcanaProfile, ProfileCache
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.combatant import INCH, base_of
from warwright.games.arcana.units.enchantments import spells_on
from warwright.games.arcana.units.muster import Regiment, joining
from warwright.games.arcana.units.profile import LORES
from warwright.tabletop.table.units import UnitStats


class Recruit(NamedTuple):
    """One entry of a list, read once for a whole batch."""

    entry: int
    profile: ArcanaProfile
    points: float
    lore: str
    joins: int | None


def recruits(force: Force[Regiment], profiles: ProfileCache, notes: Notes) -> list[Recruit]:
    """The entries that can fight. Each is entered in the result, with all that it carries."""
    found = []
    for index, entry in enumerate(force.entries):
        regiment = entry.unit
        if regiment is None:
            continue
        joins = entry.joins
        if joins is not None and force.entries[joins].unit is None:
            joins = None
        if joins is not None and regiment.profile.role != "character" and regiment.models > 1:
            notes.assume("joining", f"{regiment.name} is no character, and stands on its own")
            joins = None
        for spell in spells_on(regiment).values():
            if not spell.needs_a_caster:
                lasting = f"{spell.name} is on {regiment.name} for good, free and past dispelling"
                notes.assume("spells", lasting)
        for kit in (regiment.kit, *regiment.traits.values()):
            notes.field(regiment.unit.design, kit)
        for name in regiment.dropped:
            notes.idle(regiment.name, f"{name}, lost by mounting")
        unit = None if joins is None else force.entries[joins].unit
        profile = profiles.plain(
            joining(regiment, unit) if unit else regiment._replace(joined=False)
        )
        found.append(Recruit(index, profile, float(entry.points), _lore(regiment, notes), joins))
    return found


def _lore(regiment: Regiment, notes: Notes) -> str:
    if not regiment.kit.says("caster"):
        return ""
    lore = regiment.profile.lore
    if lore is None:
        notes.assume("lore", f"{regiment.name} names none, and takes {LORES[0]}")
    return lore or LORES[0]


def base_in_inches(profile: ArcanaProfile, notes: Notes) -> tuple[float, float]:
    base = base_of(profile.regiment, notes)
    return base.width / INCH, base.depth / INCH


def troop_of(
    profile: ArcanaProfile, side: Side, models: int, unit_stats: UnitStats, notes: Notes
) -> ArcanaMember:
    """At full strength, and worth no points."""
    regiment = profile.regiment
    wounds = regiment.model.wounds
    return ArcanaMember(
        name=regiment.name,
        side=side,
        each=wounds,
        wounds=models * wounds,
        full=models * wounds,
        cost=0.0,
        base=base_in_inches(profile, notes),
        character=regiment.is_character,
        unit_stats=unit_stats,
        profile=profile,
    )


def hosts_of(
    army: Sequence[Recruit], side: Side, unit_stats: Sequence[UnitStats], notes: Notes
) -> list[ArcanaUnit]:
    units: dict[int, ArcanaUnit] = {}
    joins = {recruit.entry: recruit.joins for recruit in army}
    for recruit in sorted(army, key=lambda recruit: recruit.joins is not None):
        models = recruit.profile.regiment.models
        troop = troop_of(recruit.profile, side, models, unit_stats[recruit.entry], notes)
        troop.cost = recruit.points / models
        troop.lore = recruit.lore
        # A character that joins another character goes wherever that one is.
        home, seen = recruit.entry, set()
        while (above := joins[home]) is not None and home not in seen:
            seen.add(home)
            home = above
        units.setdefault(home, ArcanaUnit(side=side, members=[])).members.append(troop)
    if any(len(unit.members) > 1 and unit.members[0].is_beast for unit in units.values()):
        notes.use("riding")
    return list(units.values())
