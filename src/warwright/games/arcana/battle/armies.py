"""An army list's entries as units for the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from warwright.combat.state import Side
from warwright.core.armies.audit import Force
from warwright.core.rules.notes import Notes
from warwright.games.arcana.battle.profiles import Form, Forms
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.combatant import INCH, base_of
from warwright.games.arcana.units.enchantments import spells_on
from warwright.games.arcana.units.muster import Regiment, joining
from warwright.games.arcana.units.profile import LORES
from warwright.tabletop.table.units import Deeds


class Recruit(NamedTuple):
    """One entry of a list, read once for a whole batch."""

    entry: int
    form: Form
    points: float
    lore: str
    joins: int | None


def recruits(force: Force[Regiment], forms: Forms, notes: Notes) -> list[Recruit]:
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
        host = None if joins is None else force.entries[joins].unit
        form = forms.plain(joining(regiment, host) if host else regiment._replace(joined=False))
        found.append(Recruit(index, form, float(entry.points), _lore(regiment, notes), joins))
    return found


def _lore(regiment: Regiment, notes: Notes) -> str:
    if not regiment.kit.says("caster"):
        return ""
    lore = regiment.profile.lore
    if lore is None:
        notes.assume("lore", f"{regiment.name} names none, and takes {LORES[0]}")
    return lore or LORES[0]


def base_in_inches(form: Form, notes: Notes) -> tuple[float, float]:
    base = base_of(form.regiment, notes)
    return base.width / INCH, base.depth / INCH


def troop_of(form: Form, side: Side, models: int, deeds: Deeds, notes: Notes) -> Troop:
    """At full strength, and worth no points."""
    regiment = form.regiment
    wounds = regiment.model.wounds
    return Troop(
        name=regiment.name,
        side=side,
        each=wounds,
        wounds=models * wounds,
        full=models * wounds,
        cost=0.0,
        price=0.0,
        base=base_in_inches(form, notes),
        character=regiment.is_character,
        deeds=deeds,
        form=form,
    )


def hosts_of(
    army: Sequence[Recruit], side: Side, deeds: Sequence[Deeds], notes: Notes
) -> list[Host]:
    hosts: dict[int, Host] = {}
    joins = {recruit.entry: recruit.joins for recruit in army}
    for recruit in sorted(army, key=lambda recruit: recruit.joins is not None):
        models = recruit.form.regiment.models
        troop = troop_of(recruit.form, side, models, deeds[recruit.entry], notes)
        troop.cost = troop.price = recruit.points / models
        troop.lore = recruit.lore
        # A character that joins another character goes wherever that one is.
        home, seen = recruit.entry, set()
        while (above := joins[home]) is not None and home not in seen:
            seen.add(home)
            home = above
        hosts.setdefault(home, Host(side=side, members=[])).members.append(troop)
    if any(len(host.members) > 1 and host.members[0].is_beast for host in hosts.values()):
        notes.use("riding")
    return list(hosts.values())
