"""A catalogue's or a roster's entry as a design."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import fold, spelling
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.games.whfb6.army.slots import CHARACTERS, slot_named
from warwright.games.whfb6.importing.gear import Gear, GearReader
from warwright.games.whfb6.importing.offers import OptionReader
from warwright.games.whfb6.importing.tree import (
    Composition,
    body_of,
    held_below,
    price_of,
    ranks_of,
    split,
)
from warwright.games.whfb6.importing.wordings import UNIT_STRENGTH, items_named
from warwright.games.whfb6.units.profile import CAVALRY_MOVE
from warwright.games.whfb6.units.regiment import CREW_ONLY
from warwright.games.whfb6.units.upgrades import SPECIAL_WEAPON
from warwright.protocol import Origin

AS_TAKEN = "with its options as taken"

_ARMY_WIDE = {
    "vampirecounts": "Undead",
    "tombkings": "Undead",
    "lizardmen": "Cold-blooded",
}
"""Rules that catalogues give to no unit, because the whole army has them."""
_HORNS = ("Horns", "Great horns")
_OGRE_WOUNDS = 3


def design(entry: Entry, origin: Origin, book: Book) -> Record | None:
    held = list(held_below(entry, origin.taken))
    body = body_of(entry, held, origin.taken)
    slot = slot_named(*entry.categories)
    if body is None:
        if slot and not origin.taken and price_of(entry, held, 1):
            raise InputError("the catalogue gives it no stats.")
        return None
    reader, gear = GearReader(body, book), Gear()
    reader.take_profiles(entry, gear, on_unit=True)
    if body.steed:
        reader.take_steed(body.steed, None, gear)
    for child in split(entry)[0]:
        reader.take(child, gear)
    record: dict[str, Any] = {"kind": "humanoid", "slot": slot, "models": body.models}
    record["points"] = tidy(price_of(entry, held, body.models))
    notes = [AS_TAKEN] if origin.taken else []
    if not origin.taken:
        record |= _sizes(body, held) | _offers(entry, reader, gear, slot, book)
    notes += _add_army_wide(entry, origin.faction, gear)
    notes += _add_bulk(body, slot, record, gear)
    _finish(body, held, gear)
    gear.ignored += _items_only_described(entry, gear, record.get("options", {}))
    record |= {"stats": body.troop, **gear.keys(), "source": "; ".join(notes)}
    return {key: value for key, value in record.items() if value not in (None, "", {})}


def size_and_price(entry: Entry) -> tuple[int, Fraction] | None:
    held = list(held_below(entry, False))
    ranks = ranks_of(entry, held)
    groups = [child for child in entry.children if child.kind == "group"]
    # With a herd of "10 or more of these", the smallest unit is a choice.
    if any(group.least > max(1, sum(c.least for c in group.children)) for group in groups):
        return None
    is_troops = len(ranks) == 1 and "crew" not in ranks[0][0].name.lower()
    models = ranks[0][1] if is_troops else 1
    return models, price_of(entry, held, models)


def _sizes(body: Composition, held: list[tuple[Entry, int]]) -> dict[str, Any]:
    sizes: dict[str, Any] = {"min_models": body.models, "max_models": body.most}
    if body.ranks and not body.machines and body.most != 1:
        each = sum((node.points_per_model for node, _ in held), body.ranks[0].points)
        sizes["extra_model"] = tidy(each)
    return sizes


def _offers(
    entry: Entry, reader: GearReader, gear: Gear, slot: str | None, book: Book
) -> dict[str, Any]:
    offers = OptionReader(reader, gear, book)
    offers.read(entry)
    keys: dict[str, Any] = {"options": offers.options, "upgrades": offers.upgrades}
    if slot == "hero" and "battle standard" in offers.options and not offers.may_lead:
        keys["may_lead"] = False
    return keys


def _add_army_wide(entry: Entry, faction: str, gear: Gear) -> list[str]:
    rule = next((r for army, r in _ARMY_WIDE.items() if army in spelling(faction)), None)
    named = {fold(profile.name) for profile in entry.profiles}
    if fold("Daemonic attacks") in named:
        gear.rules.insert(0, "Daemonic")
        return ["taken to be Daemonic, as its attacks are"]
    hired = any(
        fold(name) in map(fold, ("Dogs of War", "Regiments of Renown")) for name in entry.categories
    )
    if rule is None or fold("Alive") in named or hired or rule in gear.rules:
        return []
    gear.rules.insert(0, rule)
    if "tombkings" in spelling(faction):
        gear.ignored.append("Undead (it plays as the Vampire Counts' do)")
    return [f"taken to be {rule}, as its army is"]


def _add_bulk(body: Composition, slot: str | None, record: dict[str, Any], gear: Gear) -> list[str]:
    """Catalogues give no bases and seldom a Unit Strength, so these are told from the profile."""
    troop = body.troop
    stated = next(filter(None, map(UNIT_STRENGTH.fullmatch, gear.ignored)), None)
    if stated and body.most == 1:
        gear.ignored = [name for name in gear.ignored if name != stated[0]]
        gear.tables |= {"base": 40, "unit_strength": int(stated[1])}
        return ["a 40 mm base is assumed"]
    if "steed" in gear.tables or slot in CHARACTERS:
        return []
    if int(troop["W"]) >= _OGRE_WOUNDS:
        flies = {"Flight", "Skirmish"} & set(gear.rules)
        strength = 1 if flies else int(troop["W"]) if "Large target" in gear.rules else 3
        gear.tables |= {"base": 40, "unit_strength": strength}
        return [f"a 40 mm base and Unit Strength {strength} are assumed"]
    if troop["BS"] == 0 and isinstance(troop["M"], int) and troop["M"] >= CAVALRY_MOVE:
        record["kind"] = "beast"
    return []


def _items_only_described(entry: Entry, gear: Gear, options: Record) -> list[str]:
    """A unit may carry the rule of an item, such as Warpaint, that it has not bought."""
    known = {*map(fold, gear.equipment), *map(fold, options)}
    return [
        profile.name
        for profile in entry.profiles
        if profile.type == "Rule"
        if not known.issuperset(map(fold, items_named(profile.name) or ()))
    ]


def _finish(body: Composition, held: list[tuple[Entry, int]], gear: Gear) -> None:
    """Make the last changes, which depend on all of the unit's gear."""
    if steed := gear.tables.get("steed"):
        horns = [rule for rule in gear.rules if rule in _HORNS]
        gear.rules = [rule for rule in gear.rules if rule not in _HORNS]
        steed["rules"] = list(dict.fromkeys(steed["rules"] + horns))
    # A unit fights with the last weapon that it is given.
    gear.equipment.sort(key=lambda item: item == SPECIAL_WEAPON)
    if body.machines:
        gear.ignored.insert(0, CREW_ONLY)
    named = {fold(node.name) for node, _ in held}
    gear.ignored += [p.name for p in body.others if fold(p.name) not in named]
