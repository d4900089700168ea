"""The profiles that an entry of another builder's list could take, and why there is none."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Protocol

from warwright.core.armies.imported import RosterEntry
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted
from warwright.core.names import did_you_mean, fold
from warwright.core.units.designs import CatalogueEntry, Design
from warwright.library.games import built_in, names_of
from warwright.library.lookup.factions import is_same_name, same_faction
from warwright.library.lookup.near_names import all_forms, kind_named, near_name

LIBRARY = "the library"

_ASKS_FOR_A_CATALOGUE = ". Import "


class Lookup(Protocol):
    """What is needed here of `NameResolver`, which uses this module in turn."""

    def catalogues_by_name(self, game: str) -> dict[str, list[Pick]]: ...
    def designs(self) -> list[Design]: ...
    def imported_named(self, name: str) -> list[Design]: ...


class Match(NamedTuple):
    entry: RosterEntry
    """The list's entry, with any size and options that the unit's other name brings."""
    pick: Pick
    source: str
    """`LIBRARY`, or a catalogue's name."""


class FactionProfiles:
    """The built-in and imported units of one list's faction. Catalogues are read only if needed."""

    def __init__(self, army: Army, library: Lookup) -> None:
        self._game, self._faction, self._library = army.game, army.faction, library

    def fits(self, faction: str) -> bool:
        return same_faction(self._game, faction, self._faction)

    @cached_property
    def _imported(self) -> dict[str, list[Pick]]:
        """The game's catalogues, by name."""
        return self._library.catalogues_by_name(self._game)

    @cached_property
    def catalogues(self) -> dict[str, list[Pick]]:
        """The faction's own. One of its very name comes before one that also holds its units."""
        names = [name for name in self._imported if self.fits(name)]
        names.sort(key=lambda name: not is_same_name(name, self._faction))
        return {name: self._imported[name] for name in names}

    @cached_property
    def _sources(self) -> dict[str, list[Pick]]:
        own = [Pick.of(design) for design in built_in(self._game) if self.fits(design.faction)]
        return {LIBRARY: own, **self.catalogues}

    def matches(self, entry: RosterEntry) -> list[Match]:
        """The entry's unit in each source that has it, whether or not it can fight."""
        forms = all_forms(entry, self._game, self._faction)
        found: dict[str, list[Match]] = {}
        for source, picks in self._sources.items():
            named = ([Match(f, pick, source) for pick in _named(f.name, picks)] for f in forms)
            found[source] = next(filter(None, named), [])
        if not any(match.pick.unit for matches in found.values() for match in matches):
            found = {source: found[source] or self._near(entry, source) for source in found}
        if self._faction and not any(m.pick.unit for matches in found.values() for m in matches):
            found = {source: found[source] or self._with_option(entry, source) for source in found}
        return [match for matches in found.values() for match in matches]

    def _near(self, entry: RosterEntry, source: str) -> list[Match]:
        sources = self._sources
        # Only the faction's whole catalogue can show by itself that a name fits just one unit.
        rivals = [sources[source]] if self._faction and source != LIBRARY else sources.values()
        names = (pick.name for picks in rivals for pick in picks)
        name = near_name(entry.name, names, self._game, self._faction)
        # A catalogue that has both names shows them to be two units.
        if not name or any(_named(name, p) and _named(entry.name, p) for p in sources.values()):
            return []
        return [Match(entry, pick, source) for pick in _named(name, sources[source])]

    def _with_option(self, entry: RosterEntry, source: str) -> list[Match]:
        picks = {pick.unit.design: pick for pick in self._sources[source] if pick.unit}
        found = kind_named(entry.name, picks) if source != LIBRARY else None
        return [Match(as_kind(entry, *found), picks[found[0]], source)] if found else []

    def ally(self, entry: RosterEntry) -> Design | None:
        """The unit in another faction's catalogue, if the name cannot mean a different unit."""
        namesakes = self._namesakes(entry)
        unique = names_of(self._game).get("unique_names") and self.catalogues
        return namesakes[0] if namesakes and (is_ally(entry) or unique) else None

    def _namesakes(self, entry: RosterEntry) -> list[Design]:
        names = (entry.name, entry.name.partition(",")[0])
        designs = (design for name in names for design in self._library.imported_named(name))
        return [design for design in designs if design.game == self._game]

    def why_not(self, entry: RosterEntry) -> str:
        """Why an entry has no profile. Importing a catalogue is advised only if none fits yet."""
        faction = self._faction
        for _, pick, source in self.matches(entry):
            why = self.reason(pick, source)
            if fold(pick.name) == fold(entry.name):
                return why
            return f"it is the catalogue's {quoted(pick.name)}, and {why}"
        if faction and self.catalogues:
            with suppress(InputError):  # XML that is lost is reported where it is needed.
                if entry_that_is_no_unit(entry.name, next(iter(self.catalogues.values()))):
                    return "its catalogue has it, but not as a unit with stats."
            advice = f"The catalogue for {faction} has no unit of that name."
        elif self.catalogues:
            advice = "The list names no faction, and no imported catalogue has a unit of that name."
        else:
            catalogue = f"the BattleScribe catalogue for {faction or 'its faction'}"
            advice = f"Import {catalogue}, or pass it with --catalogue."
            if namesakes := self._namesakes(entry):
                other = quoted(namesakes[0].faction)
                advice += f" If the list is of {other}, which has one, give it that faction."
        names = [design.name for design in self._library.designs() if self.fits(design.faction)]
        return f"no profile is known. {advice} {did_you_mean(entry.name, names)}".strip()

    def is_outdated(self, why: str) -> bool:
        """Whether a reason from elsewhere asks for a catalogue, although the faction has one."""
        return _ASKS_FOR_A_CATALOGUE in why and bool(self.catalogues)

    def reason(self, pick: Pick, source: str) -> str:
        """Why a unit of the catalogue `source` cannot fight."""
        why = pick.why.removeprefix(f"{pick.name} cannot fight: ")
        has_stats = any(each.unit for picks in self.catalogues.values() for each in picks)
        # The reason was written on import, when it was not known what else the user would have.
        if has_stats and self.is_outdated(why):
            return f"its entry in {source} has a price, and no stats that Warwright can read."
        return why


def entry_that_is_no_unit(name: str, picks: list[Pick]) -> CatalogueEntry | None:
    """An entry such as an endless spell, which is only in the XML of these units' catalogue."""
    if not (picks and (first := picks[0].entry)):
        return None
    from warwright.rosters.finding import short_names
    from warwright.rosters.reading.entries import without_groups

    for entry in without_groups(first.catalogue().entries):
        if entry.type == "upgrade" and fold(name) in map(fold, short_names(entry.name)):
            return replace(first, path=entry.path)
    return None


def as_kind(entry: RosterEntry, design: Design, option: str) -> RosterEntry:
    return entry._replace(name=design.name, options=(option, *entry.options))


def is_ally(entry: RosterEntry) -> bool:
    return any(fold(text) in ("ally", "allied") for text in (entry.role, *entry.options))


def _named(name: str, picks: list[Pick]) -> list[Pick]:
    key = fold(name)
    whole = [pick for pick in picks if fold(pick.name) == key]
    return whole or [p for p in picks if p.unit and key in map(fold, p.unit.design.aliases)]
