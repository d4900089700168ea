"""What taking one option does to a catalogue's unit, and to its price."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError, LimitError
from warwright.core.fields import Record
from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.composition import Composition, composition_of, troop_without
from warwright.games.whfb6.importing.found import Gear
from warwright.games.whfb6.importing.gear import GearReader, counted_rule
from warwright.games.whfb6.importing.ranks import machines_in
from warwright.games.whfb6.importing.roles import Owner, Role
from warwright.games.whfb6.importing.stat_lines import line_of, stat_profiles, without_repeats
from warwright.games.whfb6.importing.tree import MOUNT, Offer, added, all_held, cost
from warwright.games.whfb6.importing.wordings import items_named

_NOTHING = Fraction()
_NO_STATS = Profile("Profile", "", {})
_ANY_HERO = Composition(
    Entry("", "unit", id="hero"), (), 1, 1, _NO_STATS, line_of(_NO_STATS), None, {}, (), True, False
)


class Change(NamedTuple):
    gear: Gear
    replaces: Sequence[str]
    once: Fraction
    each: Fraction
    """For each model."""
    reader: GearReader
    """For the options under it."""
    node: Entry
    """The option in that reader's unit."""


def change_by(
    offer: Offer, role: Role, reader: GearReader, owner: Owner, parent: Entry | None
) -> Change:
    """`parent` is the entry above the option, if the reader's unit does not hold it."""
    node, usual = offer
    unit = reader.body.unit
    changes_stats = role is Role.VARIANT or bool(usual and stat_profiles(usual))
    # Most options are one item with one price, and selecting each would be far too slow.
    brings_more = bool(node.children) and _brings_more(node)
    if changes_stats or brings_more or (unit.affects and unit.affects(node, unit)):
        change = _selected(node, reader, owner, parent)
    else:
        gear = Gear()
        reader.take(node, gear, owner, role)
        once, each = node.points, node.points_per_model
        if usual:
            refund = cost([usual])
            once, each = once - refund[0] / usual.number, each - refund[1] / usual.number
        replaces = _given_up([usual], gear, reader, owner) if usual else ()
        change = Change(gear, replaces, once, each, reader, node)
    if change.each and reader.body.alone:
        return change._replace(once=change.once + change.each, each=_NOTHING)
    if owner is Owner.EACH_MODEL and not reader.body.alone:
        change = change._replace(once=_NOTHING, each=change.once + change.each)
    if change.each and reader.body.is_crew:
        # A line counts machines, and not their crew.
        crew = reader.body.models // machines_in(unit)[0]
        return change._replace(each=change.each * crew)
    return change


def plain_item(offer: Offer, reader: GearReader) -> Record:
    """The `rules` and `ignored` of a priced option that has no other keys. Or else nothing.

    Most of a catalogue's options are such magic items, and every hero is offered the same ones.
    """
    node, body = offer.node, reader.body
    if not (body.is_character and node.points and body.unit.affects):
        return {}
    if offer.instead_of or node.children or node.points_per_model or MOUNT in node.categories:
        return {}
    if body.lent or body.steed or node.kind == "model" or body.unit.affects(node, body.unit):
        return {}
    rows = tuple((one.type, one.name, *one.cells.items()) for one in node.profiles)
    keys = _plain_item(node.name, node.categories, rows, reader.book)
    return {key: list(texts) for key, texts in keys.items()}


@lru_cache(maxsize=4096)
def _plain_item(
    name: str, categories: tuple[str, ...], rows: tuple[tuple[Any, ...], ...], book: Book
) -> Record:
    profiles = tuple(Profile(kind, title, dict(cells)) for kind, title, *cells in rows)
    node = Entry(name, "upgrade", Fraction(1), categories=categories, profiles=profiles)
    if stat_profiles(node) or counted_rule(name, book) or items_named(name) is not None:
        return {}
    GearReader(_ANY_HERO, book).take(node, gear := Gear(), Owner.UNIT)
    keys = gear.keys()
    return keys if keys.keys() <= {"rules", "ignored"} else {}


def _brings_more(node: Entry) -> bool:
    return any(
        child.least or (child.kind == "group" and _brings_more(child)) for child in node.children
    )


def _taking(reader: GearReader, node: Entry) -> tuple[Entry, GearReader, str]:
    """The unit with an option selected, a reader for it, and any reason that it cannot fight."""
    assert reader.body.unit.taking
    unit = reader.body.unit.taking(node)
    try:
        body = composition_of(unit)
    except LimitError:
        raise
    except InputError as error:
        body, why = None, str(error)
    else:
        why = "" if body else f"the catalogue gives it no stats with {node.name}."
    return unit, GearReader(body or reader.body._replace(unit=unit), reader.book), why


def _selected(node: Entry, reader: GearReader, owner: Owner, parent: Entry | None) -> Change:
    if parent:
        reader = _taking(reader, parent)[1]
    before = reader.body.unit
    after, new, why = _taking(reader, node)
    gear = Gear()
    for gained in added(before, after):
        new.take(gained, gear, owner if gained.position == node.position else Owner.UNIT)
    # A rule of the unit's own may be shown, or hidden, only with the option.
    shown = tuple(p for p in after.profiles if p not in before.profiles)
    new.take_profiles(after._replace(profiles=shown), gear, on_unit=True)
    hidden = tuple(p for p in before.profiles if p not in after.profiles and p.type == "Rule")
    lost = [*added(after, before), *(Entry(p.name, "upgrade", profiles=(p,)) for p in hidden)]
    replaces = _given_up(lost, gear, reader, owner)
    if new.body.troop != reader.body.troop:
        gear.tables["stats"] = new.body.troop
        before_it = troop_without(node, new.body, reader.body.troop)
        gear.rules = without_repeats(gear.rules, before_it, new.body.troop)
    if why:
        gear.tables["cannot_fight"] = why
    (once, each), (old_once, old_each) = cost([after]), cost([before])
    chosen = next((one for one in all_held(after) if one.position == node.position), node)
    return Change(gear, replaces, once - old_once, each - old_each, new, chosen)


def _given_up(lost: Sequence[Entry], gear: Gear, reader: GearReader, owner: Owner) -> list[str]:
    """The names of what goes with some selections. Items that the unit keeps leave `gear`."""
    old = Gear()
    for node in lost:
        reader.take(node, old, owner)
    gone = [item for item in old.equipment if item not in gear.equipment]
    gear.equipment = [item for item in gear.equipment if item not in old.equipment]
    steed = [old.tables["steed"]["name"]] if "steed" in old.tables else []
    return [*gone, *old.rules, *old.champion, *old.ignored, *steed]
