"""What every command on a whole army starts with: its entries, read and priced."""

from __future__ import annotations

from functools import cached_property
from os import PathLike, fspath
from typing import Any, TypeAlias

from warwright.core.armies.audit import Audit, PricedEntry
from warwright.core.armies.coverage import Coverage
from warwright.core.armies.lists import Army
from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean, fold, listed, spelling
from warwright.core.pricing.prices import tidy
from warwright.core.units.cards import Card
from warwright.library.armies.catalogue_run import CatalogueRun
from warwright.library.armies.coverage import coverage_of, is_fielded, unplayed_of
from warwright.library.armies.forces import force_of
from warwright.library.games import lists_of, rules_of
from warwright.library.house import House, open_book
from warwright.library.library import Library
from warwright.library.lookup.profiles import FactionProfiles, is_ally
from warwright.library.lookup.seasons import is_imported, match_warnings
from warwright.library.sources.army_files import army_record
from warwright.library.sources.catalogue_lines import with_prices_kept
from warwright.library.sources.rosters import is_later_edition
from warwright.results.armies import NOT_PLAYED, ArmyEntry, Imported
from warwright.results.optimise import Optimised

ArmySource: TypeAlias = "Imported | Optimised | str | PathLike[str]"
"""A file or folder, - for standard input, a sample army's name, or a result that holds one."""


def army_of(source: ArmySource | Army, library: Library) -> Army:
    if isinstance(source, Army):
        return source
    if isinstance(source, Imported | Optimised):
        return source._army
    if not isinstance(source, str | PathLike):
        raise refuse("", f"{quoted(source)} is not an army", "Give a path or a sample army's name.")
    return library.army(fspath(source))


class PricedArmy:
    """An army with each entry read and priced under its game's rules."""

    def __init__(self, source: ArmySource | Army, library: Library, house: House = None) -> None:
        self.army = army = army_of(source, library)
        self.library, self.house = library, house
        self.book = open_book(army.game, house)
        self.force = force_of(army, self.book, library)
        self._profiles = FactionProfiles(army, library)
        units = (entry.pick.unit for entry in self.force.entries if not entry.pick.listed)
        if army.kind == "army" and any(unit and unit.design.entry for unit in units):
            # In a catalogue, one unit's price may depend on the others.
            self.force = self.catalogue_run.force

    @cached_property
    def catalogue_run(self) -> CatalogueRun:
        """The army selected in its catalogue, if it has one of its own revision."""
        army, force = self.army, self.force
        designs = (
            pick.unit.design for pick in (entry.pick for entry in force.entries) if pick.unit
        )
        is_imported_at_all = any(map(is_imported, designs)) or any(p.listed for p in army.picks)
        if army.kind != "army" or is_later_edition(army) or not (is_imported_at_all or army.forces):
            return CatalogueRun(force)
        # Only an army that may have a catalogue loads the roster engine.
        from warwright.library.armies.revisions import run_catalogue

        return run_catalogue(army, force, self._limit(), self.book, self.library)

    def _limit(self) -> int:
        """Its points limit, or the one that its game assumes for it."""
        audit = Audit()
        if not self.army.limit:
            lists_of(self.army.game).check(self.force, audit, self.book)
        totals = (each.most for each in audit.allowances if each.label == "Total")
        return int(self.army.limit or next(totals, None) or self.total)

    def record(self) -> dict[str, Any]:
        """The keys of an army file that has the same total wherever it is opened."""
        return army_record(with_prices_kept(self.army, self.force), self.library)

    def entries(self, *, cards: bool = False) -> tuple[ArmyEntry, ...]:
        return tuple(self._entry(entry, cards) for entry in self.force.entries)

    def _entry(self, entry: PricedEntry[Any], with_card: bool) -> ArmyEntry:
        pick = entry.pick
        models = entry.price.models if entry.price and pick.unit else pick.models
        line = None
        head = f"{models} {pick.name}" if models and models > 1 else pick.name
        if pick.unit:
            is_cut_down = pick.unit.size() < (pick.unit.design.models or 1)
            count = f"{models} " if models and (models > 1 or is_cut_down) else ""
            line = ", ".join([count + pick.unit.name, *pick.unit.options])
            head = count + (pick.name if pick.listed else pick.unit.name)
        unplayed = unplayed_of(entry, self.force, self.book)
        lacks = tuple(each.name for each in unplayed if not each.fielded)
        ignored = pick.unread if pick.why else tuple(each.name for each in unplayed)
        return ArmyEntry(
            name=pick.name,
            models=models,
            points=entry.price.total if entry.price else None,
            inferred=pick.inferred,
            line=line,
            cannot_fight=pick.why or None,
            fielded=not lacks,
            ignored=ignored,
            _card=self._card(entry, ignored) if with_card else None,
            _written=(head, *self._details(entry)),
            _row=pick.place.removeprefix(f"{self.army.place}, ") if self.army.rows else "",
            _lacks=lacks,
        )

    def _details(self, entry: PricedEntry[Any]) -> list[str]:
        pick = entry.pick
        # A unit line has only what it adds to its design, and a roster's design has most built in.
        chosen = pick.listed or pick.unit
        pieces = list(chosen.options) if chosen else []
        if entry.joins is not None:
            pieces.append(f"joins {self._host_of(entry)}")
        if pick.battalion:
            pieces.append(f"battalion {pick.battalion}")
        return pieces

    def _host_of(self, character: PricedEntry[Any]) -> str:
        """The unit that it joins, with its number if the army has several of that name."""
        entries = self.force.entries
        assert character.joins is not None
        name = entries[character.joins].name
        namesakes = [
            n for n, e in enumerate(entries) if e is not character and fold(e.name) == fold(name)
        ]
        return f"{name}#{namesakes.index(character.joins) + 1}" if len(namesakes) > 1 else name

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.force, self.book)

    def absent(self) -> list[PricedEntry[Any]]:
        """The entries that cannot take the table."""
        return [each for each in self.force.entries if not is_fielded(each, self.force, self.book)]

    def _card(self, entry: PricedEntry[Any], ignored: tuple[str, ...]) -> Card | None:
        """The card names its source, since a printed one is read away from the manual."""
        if entry.pick.unit is None:
            return None
        design = entry.pick.unit.design
        card = rules_of(self.army.game).card(entry.unit)
        source = f"{design.authority}: {design.reference}" if design.reference else "home-made"
        return card.with_line(NOT_PLAYED, ignored).with_line("Source", [source])

    @property
    def total(self) -> float:
        return tidy(self.force.total)

    def doubts(self) -> list[str]:
        """The reasons why a list cannot be called legal, although it may be."""
        army, entries = self.army, self.force.entries
        doubts = []
        if army.stated_total not in (None, self.force.total):
            stated = f"{float(army.stated_total or 0):g}"
            doubts.append(f"Its total: it states {stated} points, and its entries {self.total:g}.")
        if self.catalogue_run.force.catalogue:
            return doubts
        prices = [entry.price for entry in entries if entry.price]
        if any("library_price" in price.details for price in prices):
            ours = sum(float(price.details.get("library_price", price.total)) for price in prices)
            doubts.append(f"Its own prices. By Warwright's, as far as it has them, it is {ours:g}.")
        designs = [entry.pick.unit.design for entry in entries if entry.pick.unit]
        others = (spelling(name) for name in lists_of(army.game).other_factions)
        if (
            designs
            and all(design.id and not self._profiles.fits(design.faction) for design in designs)
            and not any(name in spelling(army.faction) for name in others)
        ):
            fix = did_you_mean(army.faction, [design.faction for design in designs])
            doubt = f"Its faction, {army.faction}, which none of its units has. {fix}"
            doubts.append(doubt.strip())
        strangers = {
            pick.name: None
            for pick in army.picks
            if pick.listed and pick.unit and not is_ally(pick.listed)
            if is_imported(pick.unit.design) and not self._profiles.fits(pick.unit.design.faction)
        }
        if strangers:
            doubts.append(f"Whether it may take {listed(list(strangers))} from another faction.")
        return doubts

    def warnings(self, *, prices: bool = True) -> tuple[str, ...]:
        """Warnings from reading the file, and about figures that differ from ours and are kept."""
        army, entries = self.army, self.force.entries
        warnings = [*army.warnings, *match_warnings(army, army.picks, self._profiles)]
        warnings += [warning for pick in army.picks if pick.unit for warning in pick.unit.warnings]
        if army.stated_total is not None and army.stated_total != self.force.total:
            stated = f"The list states {tidy(army.stated_total):g} points"
            warnings.append(f"{stated}, but its entries add up to {self.total:g}.")
        differences = [
            f"{entry.name} {entry.price.total:g} (Warwright: {ours})"
            for entry in entries
            if entry.price and (ours := entry.price.details.get("library_price")) is not None
        ]
        if differences and prices:
            differing = listed(list(dict.fromkeys(differences)))
            warnings.append(f"The list's own prices are kept. They differ for {differing}.")
        for entry in entries:
            if unread := [each for each in entry.pick.unread if not self.book.house_ability(each)]:
                options = listed([quoted(option) for option in unread])
                warnings.append(f"{entry.name}: not understood, so not played: {options}.")
        return tuple(dict.fromkeys(warnings))
