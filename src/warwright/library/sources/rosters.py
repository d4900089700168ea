"""Another builder's list as an army: finding each entry's profile, options and size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any

from warwright.core.armies.imported import OWN_BUILDER, Roster, RosterEntry
from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted
from warwright.core.names import did_you_mean, fold, ordinal
from warwright.core.units.designs import Design, Unit
from warwright.core.units.lines import MOST_MODELS
from warwright.library.games import all_games, book_of, game_of_system, lists_of, names_of, rules_of
from warwright.library.lookup.factions import same_faction
from warwright.library.lookup.lines import LineResolver, in_place_of_library
from warwright.library.lookup.near_names import all_forms, kind_named, kinds_of, old_option
from warwright.library.lookup.profiles import LIBRARY, FactionProfiles, as_kind
from warwright.library.lookup.seasons import nearest_reading
from warwright.library.sources.catalogue_lines import in_its_catalogue, with_models_counted
from warwright.library.sources.catalogues import converted, unknown_system
from warwright.library.sources.held_units import joining_their_holders, with_units_apart
from warwright.library.sources.list_gaps import game_by_names, with_every_block_priced
from warwright.protocol import Origin

_MOST_MULTIPLES = 4
_CARRIED = "the list's own stat tables"


def from_roster(roster: Roster, place: str, name: str, library: LineResolver) -> Army:
    game = game_of_system(roster.system) or library.game or game_by_names(roster, library)
    if game is None:
        cause = (
            f"is a list for {quoted(roster.system)}" if roster.system else "does not name its game"
        )
        raise unknown_system(place, cause)
    played = all_games()[game].edition
    choices: dict[str, Any] = {}
    unread = [(each.place, each.text) for each in roster.unread]
    for label, value in roster.choices:
        found = lists_of(game).roster_choice(label, value, book_of(game))
        if found is None:
            unread.append((place, f"{label}: {value}"))
        for key, chosen in (found or {}).items():
            choices[key] = choices.get(key, []) + chosen if isinstance(chosen, list) else chosen
    army = Army(
        game=game,
        name=roster.name or name,
        place=place,
        picks=(),
        layout=roster.layout,
        faction=roster.faction,
        limit=roster.limit,
        edition=None if roster.edition == played else roster.edition,
        stated_total=roster.stated_total,
        choices=choices,
        unread=tuple(text for _, text in unread),
        forces=roster.forces,
    )
    inner = library.within(game, Path())
    entries = [each for entry in roster.units for each in with_units_apart(entry, game)]
    picks = joining_their_holders(EntryReader(army, inner, roster.system).picks(entries))
    hiding = in_place_of_library(pick.unit for pick in picks if pick.unit)
    lines = (unread_warning(at, text, inner) for at, text in unread)
    warnings = (*hiding, *edition_warnings(army), *roster.warnings, *lines)
    return with_every_block_priced(replace(army, picks=picks, warnings=warnings))


def is_later_edition(army: Army) -> bool:
    return (army.edition or 0) > (all_games()[army.game].edition or army.edition or 0)


def edition_warnings(army: Army) -> list[str]:
    game = all_games()[army.game]
    if army.edition is None or game.edition in (None, army.edition):
        return []
    written = f"This is a {ordinal(army.edition)} edition list"
    if is_later_edition(army):
        return [f"{written}. It is read as a list, but its rules are not played."]
    return [
        f"{written}, and Warwright plays and checks it as {ordinal(game.edition or 0)} edition."
    ]


def unread_warning(place: str, text: str, library: LineResolver) -> str:
    names = [design.name for design in library.designs()]
    names += [rule.name for rule in book_of(library.game or "").rules.values()]
    return f"{place}: {quoted(text)} was not understood. {did_you_mean(text, names)}".strip()


class EntryReader:
    """Looks up the entries of one list."""

    def __init__(self, army: Army, library: LineResolver, system: str = "") -> None:
        self._army = army
        self._library = library
        self._system = system
        self._profiles_read = 0
        self._book = book_of(army.game)
        self._rules = rules_of(army.game)
        self._lists = lists_of(army.game)
        self._profiles = FactionProfiles(army, library)
        self._preferred = LIBRARY
        self._sources_seen: dict[str, None] = {}
        """Those that have a profile for an entry that another source has too."""

    def picks(self, entries: Sequence[RosterEntry]) -> tuple[Pick, ...]:
        """Look up a whole list, preferring the source of profiles that is nearest its date."""
        if self._army.layout == OWN_BUILDER:
            # The player has just chosen these very entries.
            self._preferred = _CARRIED
            return tuple(self.pick(entry) for entry in entries)
        usual = [self.pick(entry) for entry in entries]
        # The library is the nearest that Warwright plays to a list of an earlier edition.
        if self._army.edition or "stats_year" not in names_of(self._army.game):
            return tuple(usual)
        others = {}
        for source in [each for each in self._sources_seen if each != LIBRARY]:
            self._preferred = source
            others[source] = [self.pick(entry) for entry in entries]
        return tuple(nearest_reading(self._army.game, usual, others))

    def pick(self, entry: RosterEntry, design_name: str | None = None, why: str = "") -> Pick:
        """Look up one entry.

        An army file may give `design_name`, one of its own designs, or `why`, the reason that
        the entry could not fight when the file was written.
        """
        entry = with_models_counted(self._fully_reinforced(entry), self._profiles)
        place = entry.place or self._army.place
        pick = Pick(
            entry.name,
            place,
            models=entry.models,
            points=entry.points,
            role=entry.role,
            battalion=entry.battalion,
            listed=entry._replace(entry=None),
        )
        if is_later_edition(self._army):
            edition = ordinal(self._army.edition or 0)
            return replace(
                pick, why=f"{entry.name} cannot fight: {edition} edition rules are not played."
            )
        if other := self._lists.other_entry(entry.name, self._book):
            return replace(pick, role=other[1])
        try:
            return self._with_unit(pick, *self._design(entry, place, design_name))
        except InputError as error:
            if not why or self._profiles.is_outdated(why):
                why = f"{entry.name} cannot fight: {error}"
            return replace(pick, why=why)

    def _fully_reinforced(self, entry: RosterEntry) -> RosterEntry:
        """A roster's size is in a name, which some catalogues forget to change on reinforcing."""
        if not (entry.reinforced and entry.entry and entry.models):
            return entry
        blocks = 1 + entry.reinforced
        for match in self._profiles.matches(entry):
            design = match.pick.unit.design if match.pick.unit else None
            if design and design.entry and design.models:
                is_its_price = design.record.get("points", 0) * blocks == entry.points
                if is_its_price and entry.models in range(0, design.models * blocks, design.models):
                    # The profile that it carries would be read for the wrong size too.
                    return entry._replace(models=design.models * blocks, entry=None)
        return entry

    def _design(
        self, entry: RosterEntry, place: str, design_name: str | None
    ) -> tuple[RosterEntry, Design, bool]:
        """The entry as its design knows it, the design, and whether the file carries that."""
        library, game = self._library, self._army.game
        if design_name:
            design = library.linked(library.in_game(design_name, game).design)
            return self._form_for(entry, design), design, False
        names = (entry.name, entry.name.partition(",")[0])
        known = (design for name in names for design in library.named(name, catalogues=False))
        found = next(
            (d for d in known if d.game == game and (not d.id or self._profiles.fits(d.faction))),
            None,
        )
        if found and not found.id:
            return entry, library.linked(found), False
        unusable = None
        if found is None or self._lists.prefers_carried or self._preferred == _CARRIED:
            try:
                if carried := self._carried(entry, place):
                    return entry, carried, True
            except InputError as error:
                unusable = error
        choices = {LIBRARY: (entry, found)} if found else {}
        for form, pick, source in self._profiles.matches(entry):
            if pick.unit:
                choices.setdefault(source, (form, pick.unit.design))
        if found and entry.entry:
            self._sources_seen[_CARRIED] = None
        elif len(choices) > 1:
            self._sources_seen |= dict.fromkeys(choices)
        if choices:
            best = choices.get(self._preferred) or next(iter(choices.values()))
            fuller = (
                other
                for other in choices.values()
                if self._has_its_mount(other, best[1]) or self._has_its_item(other, best[1])
            )
            form, design = next(fuller, best)
            return form, library.linked(design), False
        if ally := self._profiles.ally(entry):
            return entry, ally, False
        if unusable and not self._profiles.is_outdated(str(unusable)):
            raise unusable
        raise InputError(self._profiles.why_not(entry))

    def _form_for(self, entry: RosterEntry, design: Design) -> RosterEntry:
        """The entry with any options that its name calls for, if it has this design."""
        for form in all_forms(entry, design.game, self._army.faction):
            if fold(form.name) == fold(design.name):
                return form
        found = kind_named(entry.name, [design])
        return as_kind(entry, *found) if found else entry

    def _has_its_mount(self, choice: tuple[RosterEntry, Design], other: Design) -> bool:
        """Whether a design has a mount that the entry rides, and that `other` cannot take."""
        entry, design = choice
        kinds = kinds_of(design) if design is not other else ()
        mounts = {fold(kind.option) for kind in kinds if kind.is_mount}
        ridden = (each for each in entry.options if fold(each.partition(" (")[0]) in mounts)
        return any(not self._with_option(Unit(other, other.name), mount) for mount in ridden)

    def _has_its_item(self, choice: tuple[RosterEntry, Design], other: Design) -> bool:
        """Whether a design plays an item of the entry's that the built-in `other` would not."""
        entry, design = choice
        has_item = self._lists.has_item
        return bool(other.id) and any(has_item(each, design, self._book) for each in entry.options)

    def _carried(self, entry: RosterEntry, place: str) -> Design | None:
        if entry.entry is None:
            return None
        self._profiles_read += 1
        origin = Origin(self._army.faction, self._system, taken=True)
        source = f"profile from the list {quoted(self._army.name)}"
        place = f"{place}, profile {self._profiles_read}"
        twin = cache(partial(in_its_catalogue, entry, self._profiles, self._army.game))
        unit = entry.entry._replace(in_catalogue=twin)
        design = converted(unit, origin, self._army.game, place, source)
        if design:
            design = self._with_catalogue_rules(design)
            self._rules.muster(Unit(design, design.name), self._book)
        return design

    def _with_catalogue_rules(self, design: Design) -> Design:
        if (join := self._lists.with_catalogue_rules) is None:
            return design
        game, faction = self._army.game, self._army.faction
        for namesake in self._library.imported(design.name):
            if namesake.game == game and same_faction(game, namesake.faction, faction):
                return join(design, namesake)
        return design

    def _with_unit(self, pick: Pick, entry: RosterEntry, design: Design, carried: bool) -> Pick:
        if pick.listed and not self._lists.prefers_carried and _is_a_warband(entry, design):
            entry = entry._replace(models=design.models)
            pick = replace(pick, listed=pick.listed._replace(models=design.models))
        models = entry.models or (design.models if carried else self._inferred(entry, design))
        if carried and self._lists.prefers_carried:
            models = design.models
        if (models or 0) > MOST_MODELS:
            raise InputError(f"{models} models is past the limit of {MOST_MODELS} in a unit.")
        unit = Unit(
            design, f"{models} {design.name}" if models and models > 1 else design.name, models
        )
        self._rules.muster(unit, self._book)
        understood, unread = [], []
        for written in entry.options:
            longer = self._with_option(unit, written)
            if not longer and (old := old_option(written, design.game, self._army.faction)):
                longer = self._with_option(unit, old)
            if longer:
                unit = longer
                understood.append(written)
            elif pick.listed and written not in pick.listed.options:
                # Its name called for the option, without which it would be another unit.
                raise InputError(f"it is {design.name} with {written}, which that cannot take.")
            else:
                unread.append(written)
        if carried and pick.listed:
            # What such an entry took is in its design already, or under its `ignored`.
            pick, unread = replace(pick, listed=pick.listed._replace(options=tuple(understood))), []
        inferred = entry.models is None and unit.size() > 1
        return replace(pick, unit=unit, models=unit.size(), inferred=inferred, unread=tuple(unread))

    def _with_option(self, unit: Unit, written: str) -> Unit | None:
        """The unit with one more of a list's options, if it can take that."""
        design = self._lists.army_design(self._army.choices, unit.design) or unit.design
        options = self._lists.roster_option(written, design, self._book)
        wanted = [written] if options is None else options
        added = [option for option in wanted if option not in unit.options]
        # An option that is said again is a further copy, where the game counts such copies.
        if not added and len(wanted) == 1:
            twice = f"2x {wanted[0]}"
            if self._lists.roster_option(twice, design, self._book) == [twice]:
                added = [*wanted]
        longer = replace(unit, line=", ".join([unit.line, *added]), options=(*unit.options, *added))
        try:
            self._rules.muster(replace(longer, design=design), self._book)
        except InputError:
            return None
        return longer

    def _inferred(self, entry: RosterEntry, design: Design) -> int | None:
        """A size that the list leaves out: the multiple of the smallest that fits its price."""
        try:
            smallest = self._rules.price(
                self._rules.muster(Unit(design, design.name), self._book), self._book
            )
        except InputError:
            return design.models
        if entry.reinforced or smallest.models == 1 or not smallest.total:
            return smallest.models * (1 + entry.reinforced)
        times = round(entry.points / Fraction(smallest.total))
        return smallest.models * min(max(times, 1), _MOST_MULTIPLES)


def _is_a_warband(entry: RosterEntry, design: Design) -> bool:
    """A roster has a warband as one selection, like a hero, so only its profile tells its size."""
    if not (entry.entry and entry.models == 1 and (design.models or 1) > 1):
        return False
    return all(each.kind != "model" for child in entry.entry.children for each in child.walk())
