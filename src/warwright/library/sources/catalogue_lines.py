"""An army file's lines that only a catalogue can price, as entries with a stated price."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from warwright.core.armies.audit import Force, PricedEntry
from warwright.core.armies.imported import Entry, RosterEntry
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, refuse
from warwright.core.names import fold
from warwright.core.units.designs import CatalogueEntry, Unit
from warwright.core.units.lines import parse_lines
from warwright.formats.files import is_file
from warwright.library.games import book_of, rules_of
from warwright.library.joining import nth
from warwright.library.lookup.lines import LineResolver
from warwright.library.lookup.profiles import FactionProfiles, entry_that_is_no_unit

if TYPE_CHECKING:
    from warwright.library.selecting import Selected
    from warwright.rosters.roster import Roster

_COUNTED = re.compile(r"(\d{1,4}) ?x (.+)")


def in_its_catalogue(entry: RosterEntry, profiles: FactionProfiles, game: str) -> Entry | None:
    """A list's entry, selected again in the first catalogue of its faction that has it."""
    for form, pick, _ in profiles.matches(entry) if profiles.catalogues else ():
        if pick.entry:
            from warwright.library.selecting import Request, alone
            from warwright.rosters.snapshots import snapshot_of

            design = pick.unit.design if pick.unit else None
            request = Request(form.options, form.models, design, design.models if design else None)
            # The list has its own profiles, so a damaged catalogue must not stop it.
            with suppress(InputError):
                if found := alone(pick.entry, request, game):
                    return snapshot_of(found[0], found[1].node)
    return None


def with_unplayed_options(unit: Unit) -> RosterEntry | None:
    """A catalogue's unit with options that the catalogue has and its design lacks, as a spell."""
    if unit.design.entry is None or unit.joined or _has_its_options(unit):
        return None
    from warwright.library.selecting import Request, alone

    request = Request(unit.options, unit.count, unit.design, unit.design.models, is_line=True)
    found = alone(unit.design.entry, request, unit.game)
    if found and not found[1].unmatched:
        return _listed(unit.name, unit.count, unit.options, *found)
    return None


def catalogues_namesake(unit: Unit, army: Army, library: LineResolver) -> Unit | None:
    """For a built-in unit that lacks one of its options, the catalogue's that has them all."""
    if not (unit.design.id and army.faction) or ":" in unit.line.partition(",")[0]:
        return None
    if _has_its_options(replace(unit, joined=())):
        return None
    picks = (p for each in FactionProfiles(army, library).catalogues.values() for p in each)
    designs = (p.unit.design for p in picks if p.unit and fold(p.name) == fold(unit.name))
    others = (replace(unit, design=design) for design in designs)
    return next((u for u in others if _has_its_options(u) or with_unplayed_options(u)), None)


def _has_its_options(unit: Unit) -> bool:
    try:
        if unit.options:
            rules_of(unit.game).muster(unit, book_of(unit.game))
    except InputError:
        return False
    return True


def with_models_counted(entry: RosterEntry, profiles: FactionProfiles) -> RosterEntry:
    """BattleScribe's text writes a unit's models like an option, as in "11x Fighter"."""
    counts = {text: found for text in entry.options if (found := _COUNTED.fullmatch(text))}
    if entry.models or not counts:
        return entry
    from warwright.library.selecting import Request, alone

    for _, pick, _ in profiles.matches(entry):
        design = pick.unit.design if pick.unit else None
        if not (design and design.entry and (design.models or 1) > 1):
            continue
        usual = alone(design.entry, Request(()), design.game)
        held = usual[1].node.selections if usual else ()
        ranks = {fold(one.entry.name) for one in held if one.number == design.models}
        if text := next((text for text in counts if fold(counts[text][2]) in ranks), None):
            options = tuple(each for each in entry.options if each != text)
            return entry._replace(models=int(counts[text][1]), options=options)
    return entry


def without_a_profile(line: str, army: Army, library: LineResolver) -> RosterEntry | None:
    """An entry of the army's catalogue that cannot fight, such as a unit with no stats."""
    first, *allies = parse_lines(line)
    if allies or first.joined:
        return None
    source, _, name = first.name.rpartition("#")
    if source and is_file(library.folder / source):
        catalogues = {source: list(library.army(source).picks)}
    else:
        catalogues = FactionProfiles(
            replace(army, faction=source or army.faction), library
        ).catalogues
    readings = [(name, first.options)]
    if first.options:
        readings.insert(0, (f"{name}, {first.options[0]}", first.options[1:]))
    for name, options in readings:
        if entry := _entry_named(name, catalogues, may_open=bool(army.faction)):
            from warwright.library.selecting import Request, alone

            if found := alone(entry, Request(options, first.models, is_line=True), army.game):
                return _listed(name, first.models, options, *found)
    return None


def _listed(
    name: str, models: int | None, options: tuple[str, ...], roster: Roster, selected: Selected
) -> RosterEntry:
    if not selected.sized:
        cause = f"has no price for {models} models in its catalogue, where it has {selected.usual}"
        raise refuse(name, cause, "Leave out the count.")
    return RosterEntry(name, Fraction(roster.points(selected.node)), models, options=options)


def _entry_named(
    name: str, catalogues: dict[str, list[Pick]], *, may_open: bool
) -> CatalogueEntry | None:
    picks = [pick for each in catalogues.values() for pick in each if pick.entry]
    if named := [pick for pick in picks if fold(pick.name) == fold(name)]:
        return None if any(pick.unit for pick in named) else named[0].entry
    return entry_that_is_no_unit(name, picks) if may_open else None


def needs_its_price_stated(entry: PricedEntry[Any]) -> bool:
    """Whether a copy of its design, which has no catalogue to run, would give another price."""
    unit = entry.pick.unit
    if entry.pick.listed or not (unit and unit.design.entry and entry.price):
        return False
    return entry.price.total != rules_of(unit.game).price(entry.unit, book_of(unit.game)).total


def separate_picks(force: Force[Any]) -> tuple[Pick, ...]:
    """Each entry by itself, with its count, and with its price if it needs that."""
    picks = []
    for entry in force.entries:
        pick = entry.pick
        if pick.unit and not pick.listed:
            # A unit whose options set its size, as a herd's packs do, takes no count.
            size = pick.unit.size()
            is_plain = size > 1 and entry.price is not None and entry.price.models == size
            unit = replace(pick.unit, count=size if is_plain else pick.unit.count, joined=())
            pick = replace(pick, unit=unit)
            if needs_its_price_stated(entry):
                listed = RosterEntry(unit.name, entry.points, unit.count, options=unit.options)
                pick = replace(pick, listed=listed._replace(battalion=pick.battalion))
        if entry.joins is not None:
            host = force.entries[entry.joins]
            namesakes = [
                e for e in force.entries if e is not entry and fold(e.name) == fold(host.name)
            ]
            number = namesakes.index(host)
            joins = f"{host.name}#{number + 1}" if len(namesakes) > 1 else nth(host.name, 0)
            pick = replace(pick, joins=joins)
        picks.append(pick)
    return tuple(picks)


def with_prices_kept(army: Army, force: Force[Any]) -> Army:
    """The army as it must be written, to have the same total where its catalogue is not to hand."""
    if army.kind != "army" or not any(map(needs_its_price_stated, force.entries)):
        return army
    return replace(army, picks=separate_picks(force))
