"""Dating a list by its prices, since builders write no date, and saying what it was matched to."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from math import log
from typing import NamedTuple

from warwright.core.armies.lists import Army, Pick
from warwright.core.errors import InputError, quoted
from warwright.core.names import fold, listed
from warwright.core.units.designs import Design, Unit
from warwright.library.games import book_of, names_of, rules_of
from warwright.library.lookup.near_names import kinds_of, old_option
from warwright.library.lookup.profiles import FactionProfiles

_YEAR = re.compile(r"\b20\d\d\b")


class _Gap(NamedTuple):
    """How far a list's price for an entry is from its profile's."""

    size: float
    """0 if they agree."""
    sure: bool
    """False if the entry has options whose prices are not known."""


def _gap(pick: Pick) -> _Gap | None:
    if not (pick.unit and pick.listed and pick.points and pick.points > 0):
        return None
    rules, book = rules_of(pick.unit.game), book_of(pick.unit.game)
    try:
        price = rules.price(rules.muster(pick.unit, book), book)
        # Some builders print the price of the smallest unit, whatever its size.
        smallest = rules.price(rules.muster(Unit(pick.unit.design, pick.name), book), book)
    except InputError:
        return None
    if price.total <= 0:
        return None
    size = 0.0 if pick.points == smallest.total else abs(log(pick.points / price.total))
    return _Gap(size, not (pick.unread or price.unpriced))


def nearest_reading(
    game: str, usual: Sequence[Pick], others: Mapping[str, Sequence[Pick]]
) -> Sequence[Pick]:
    """Of the ways to read a list, the one whose profiles have the prices nearest to the list's.

    `others` are by the name of the source that each prefers. `usual` stands if most prices agree.
    """
    best, best_gain = usual, (0, 0.0)
    for source, picks in others.items():
        changed = [(a, b) for a, b in zip(usual, picks, strict=True) if a.unit != b.unit]
        gaps = [(a.size, b.size) for x, y in changed if (a := _gap(x)) and (b := _gap(y))]
        before, after = (sum(not pair[side] for pair in gaps) for side in (0, 1))
        if 2 * before > len(gaps):
            continue
        # Prices wander back and forth, so only agreement shows that a list is of an earlier year.
        year = _YEAR.search(source)
        is_earlier = year and int(year[0]) < names_of(game).get("stats_year", 0)
        if is_earlier and 2 * after <= len(gaps):
            continue
        gain = (after - before, sum(a - b for a, b in gaps))
        if gain > best_gain:
            best, best_gain = picks, gain
    return best


def match_warnings(army: Army, shown: Sequence[Pick], profiles: FactionProfiles) -> list[str]:
    """For some entries of an imported list: their near names, and stats of another year."""
    entries = [(pick, pick.unit.design) for pick in shown if pick.listed and pick.unit]
    warnings = []
    for pick, design in entries:
        own_names = (design.name, *design.aliases) if design.id else (design.name,)
        if pick.played_as:
            warnings.append(f"{pick.name} is played with the profile of {pick.played_as}.")
        elif fold(pick.name) not in map(fold, own_names):
            name = quoted(", ".join([design.name, *_called_for(pick)]))
            warnings.append(f"{quoted(pick.name)} is read as {name}, from {_source(design)}.")
        elif is_imported(design) and not profiles.fits(design.faction):
            warnings.append(f"{quoted(pick.name)} is read as the unit in {_source(design)}.")
        for new in pick.listed.options if pick.listed and pick.unit else ():
            old = (old_option(new, army.game, army.faction) or "").partition(" (")[0]
            if pick.unit and old in pick.unit.options and new not in pick.unread:
                new_name = quoted(new.partition(" (")[0])
                warnings.append(f"The option {new_name} is read as {quoted(old)}.")
    warnings = list(dict.fromkeys(warnings))
    if not entries or "stats_year" not in names_of(army.game):
        return warnings
    misdated = _of_another_year(army)
    by_source: dict[str, dict[str, None]] = {}
    for pick, design in entries:
        if pick in misdated:
            by_source.setdefault("" if design.id else _source(design), {})[pick.name] = None
    for source, names in by_source.items():
        origin = f"from {source}" if source else f"of {names_of(army.game)['stats_year']}"
        sentence = (
            f"The stats of {listed(list(names))} are {origin}, "
            "and the list's prices seem to be of another year."
        )
        if not source and _has_later_catalogues(army) and not profiles.catalogues:
            sentence += f" For later stats, import the BattleScribe catalogue for {army.faction}."
        warnings.append(sentence)
    return warnings


def _called_for(pick: Pick) -> list[str]:
    """The option that an entry has for its name alone, as Cave Trolls have Cave Troll."""
    if not (pick.unit and pick.listed and pick.unit.options):
        return []
    first, design = pick.unit.options[0], pick.unit.design
    is_written = any(each.lower().startswith(first.lower()) for each in pick.listed.options)
    return [kind.option for kind in kinds_of(design) if kind.option == first and not is_written][:1]


def _of_another_year(army: Army) -> list[Pick]:
    by_source: dict[str, list[tuple[Pick, _Gap]]] = {}
    found = []
    for pick in army.picks:
        design = pick.unit.design if pick.unit else None
        if design and (design.id or is_imported(design)) and (gap := _gap(pick)):
            if design.id and not _is_of_one_year(army.game):
                found.append(pick)
            else:
                by_source.setdefault(_source(design), []).append((pick, gap))
    for entries in by_source.values():
        most_differ = 2 * sum(1 for _, gap in entries if gap.size) > len(entries)
        found += [pick for pick, gap in entries if gap.size and (gap.sure or most_differ)]
    return found


def _is_of_one_year(game: str) -> bool:
    """Whether the library's prices are of the same year as its stats."""
    return bool(names_of(game)["stats_year"] == names_of(game)["prices_year"])


def _has_later_catalogues(army: Army) -> bool:
    """A library mixes two years only where no catalogue has stats for the later one."""
    return bool(army.faction) and army.edition is None and _is_of_one_year(army.game)


def is_imported(design: Design) -> bool:
    """Whether a design was made from a catalogue."""
    return design.reference.startswith("community catalogue")


def _source(design: Design) -> str:
    if design.id:
        return "the library"
    return f"the {design.reference.partition(';')[0]}" if is_imported(design) else design.place
