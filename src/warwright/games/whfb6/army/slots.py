"""Which kind of choice each entry of an army is."""

from __future__ import annotations

from typing import NamedTuple

from warwright.core.armies.audit import Force, PricedEntry
from warwright.core.names import fold
from warwright.games.whfb6.army.races import differ
from warwright.games.whfb6.units.profile import SLOTS
from warwright.games.whfb6.units.regiment import Regiment

CHARACTERS = ("hero", "lord")

_HEADINGS = {fold(f"{slot}{after}"): slot for slot in SLOTS for after in ("", " unit", " choice")}


class ArmyChoice(NamedTuple):
    entry: PricedEntry[Regiment]
    slot: str | None
    rarity: int | None
    """None for a character, and for a unit with a stated price."""
    hired: bool
    further: tuple[str, ...] = ()
    """The slots that its options use up besides."""


def slot_named(*headings: str) -> str | None:
    """The slot of the first of an army builder's headings that names one."""
    return next((_HEADINGS[h] for h in map(fold, headings) if h in _HEADINGS), None)


def choice_of(entry: PricedEntry[Regiment], force: Force[Regiment], race: str) -> ArmyChoice:
    # A list's own heading comes first, as some armies move units between slots.
    slot, unit = slot_named(entry.pick.role), entry.unit
    if facts := entry.facts:
        further = filter(None, map(slot_named, facts.of_options))
        return ArmyChoice(entry, slot_named(*facts.categories) or slot, None, False, (*further,))
    if unit is None:
        return ArmyChoice(entry, slot, None, False)
    details = entry.price.details if entry.price else {}
    slot = slot or str(details.get("slot", "")) or unit.profile.slot
    slot = slot or ("hero" if unit.is_character else None)
    design = unit.unit.design
    of_another_book = (
        bool(design.id or design.reference)
        and differ(design.faction, force.faction or race)
        and differ(design.faction, race)
    )
    foreign = differ(unit.profile.race, race) if unit.profile.race else of_another_book
    rarity = int(details["rarity"]) if "rarity" in details else None
    return ArmyChoice(entry, slot, rarity, unit.hired or foreign)
