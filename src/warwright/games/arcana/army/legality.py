"""What an Arcana army may hold: 60/40, allies, and who joins whom."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from warwright.core.armies.audit import Audit, Force, PricedEntry, Share
from warwright.core.names import did_you_mean, fold, listed
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.games.arcana.units.profile import ROLES
from warwright.games.arcana.units.regiment import Regiment

_SUMMONED, _DRAGONS = fold("Summoned"), fold("Dragons")
_TROOP = "troop"
_HEADINGS = {fold(role): role for role in ROLES} | {fold("hero"): "character"}
_LIMIT_STEP = 500


class _ClassifiedEntry(NamedTuple):
    name: str
    points: Fraction
    role: str | None
    ally: str
    """The other army list that it comes from, if it does."""


def check(force: Force[Regiment], audit: Audit, book: Book) -> None:
    _check_total(force, audit)
    faction = _own_faction(force, audit)
    entries = [_classify(entry, faction) for entry in force.entries]
    _check_shares(entries, audit, book)
    _check_allies(entries, audit, book)
    for entry in force.entries:
        _check_entry(entry, force, audit)


def _check_total(force: Force[Regiment], audit: Audit) -> None:
    if not force.entries:
        audit.problem("unit-makeup", "The army has no units, and needs at least 1.")
    audit.total(force, _LIMIT_STEP)


def _faction_of(entry: PricedEntry[Regiment]) -> str:
    """Empty for a unit that belongs to whichever army fields it, as a dragon does."""
    faction = entry.unit.unit.design.faction if entry.unit else ""
    return "" if fold(faction) in (_SUMMONED, _DRAGONS) else faction


def _own_faction(force: Force[Regiment], audit: Audit) -> str:
    troops: dict[str, Fraction] = defaultdict(Fraction)
    for entry in force.entries:
        if entry.unit and (faction := _faction_of(entry)):
            troops[faction] += entry.points if entry.unit.profile.role == _TROOP else 0
    if force.faction:
        if troops and all(map(_faction_of, force.entries)) and not _among(force.faction, troops):
            fix = did_you_mean(force.faction, troops, f"Its units are of {listed(list(troops))}.")
            audit.problem("a26", f"No unit is of the army's own list, {force.faction}. {fix}")
        return force.faction
    if not troops:
        return ""
    faction = max(troops, key=troops.__getitem__)
    audit.assume("faction", f"{faction}, which has the most points of troops")
    return faction


def _among(faction: str, factions: Iterable[str]) -> bool:
    return _key(faction) in map(_key, factions)


def _key(faction: str) -> str:
    return fold(faction.lower().removeprefix("the "))


def _classify(entry: PricedEntry[Regiment], faction: str) -> _ClassifiedEntry:
    role = entry.unit.profile.role if entry.unit else _HEADINGS.get(fold(entry.pick.role))
    home = _faction_of(entry)
    return _ClassifiedEntry(entry.name, entry.points, role, "" if _among(home, [faction]) else home)


def _spent(entries: Iterable[_ClassifiedEntry]) -> Fraction:
    return sum((each.points for each in entries), Fraction())


def _check_shares(entries: Sequence[_ClassifiedEntry], audit: Audit, book: Book) -> None:
    total = _spent(entries)
    troops = _spent(p for p in entries if p.role == _TROOP and not p.ally)
    unsure = _spent(p for p in entries if p.role is None)
    percent = book.figure("army", "troops") or Fraction()
    least = total * percent / 100
    # The two shares are one rule, so only one of them reports it.
    audit.shares.append(Share("Own troops", tidy(troops), tidy(least), None, "point"))
    audit.allow(
        "sixty-forty",
        "Characters, monsters, machines and allies",
        total - troops - unsure,
        most=total - least,
        because=f"{tidy(100 - percent):g}% of the {tidy(total):,g} points spent",
        unsure=unsure,
    )


def _check_allies(entries: Sequence[_ClassifiedEntry], audit: Audit, book: Book) -> None:
    contingents: dict[str, list[_ClassifiedEntry]] = defaultdict(list)
    for each in entries:
        if each.ally:
            contingents[_key(each.ally)].append(each)
    percent = book.figure("army", "allied_troops") or Fraction()
    for members in contingents.values():
        ally, total = members[0].ally, _spent(members)
        for each in members:
            if each.role not in (_TROOP, "character"):
                cause = f"{each.name} is a {each.role} of {ally}, at {tidy(each.points):g} points"
                audit.problem("a26", f"{cause}, and only troops and characters can be allies.")
        audit.allow(
            "a26",
            f"Allied troops of {ally}",
            _spent(each for each in members if each.role == _TROOP),
            least=total * percent / 100,
            because=f"{tidy(percent):g}% of the {tidy(total):,g} points spent on that list",
            unsure=_spent(each for each in entries if each.role is None),
        )


def _check_entry(entry: PricedEntry[Regiment], force: Force[Regiment], audit: Audit) -> None:
    if entry.unit is None:
        return
    faction = fold(entry.unit.unit.design.faction)
    if faction == _SUMMONED:
        cause = f"{entry.name} can only be summoned by a spell"
        audit.problem(
            "summoned-not-bought", f"{cause}: take out its {tidy(entry.points):g} points."
        )
    if faction == _DRAGONS:
        audit.assume("dragons", "any army may field them in its 40% (house rule)")
    if entry.unit.model.level("spellcaster") and not entry.unit.profile.lore:
        audit.assume(f"{entry.name}'s lore", "it names none, so any one is chosen before the game")
    # One that joins by `with (...)` is judged along with its unit's price.
    if entry.pick.joins and entry.joins is not None:
        host = force.entries[entry.joins]
        if entry.unit.profile.role != "character":
            audit.problem(
                "unit-makeup", f"Only characters join units, and {entry.name} is not one."
            )
        elif host.joins is not None:
            cause = f"{entry.name} cannot join {host.name}, who has joined a unit"
            audit.problem("unit-makeup", f"{cause}. Name that unit instead.")
