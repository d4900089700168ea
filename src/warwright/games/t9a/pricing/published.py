"""Published prices, by size and options. The Ninth Age has no formula."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.names import counted, listed
from warwright.core.pricing.prices import Bill, NoPriceError, Price, Problem
from warwright.core.pricing.sizes import price_by_size
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Source
from warwright.core.rules.unplayed import unplayed_in
from warwright.games.t9a.units.joining import crowding_bar, joining_bar
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.parts import WEAPON_KINDS
from warwright.games.t9a.units.wizards import FREE_KINDS, spell_faults

_BY_THE_MODEL = (*WEAPON_KINDS, "equipment")


def price(regiment: Regiment, book: Book) -> Price:
    profile = regiment.profile
    if profile.points is None:
        raise NoPriceError(profile.design, book)
    authority = profile.design.price_authority
    bill = Bill(regiment.name, regiment.models)
    written = profile.design.models or profile.sizes[0]
    if profile.extra_model is not None:
        smallest = profile.sizes[0]
        price_by_size(bill, profile.points, written, smallest, profile.extra_model, authority)
    elif written != regiment.models:
        bill.fix(profile.points, written, authority)
    else:
        bill.once(counted(written, "model"), profile.points, authority)
    if profile.steed and regiment.on_steed:
        bill.each(profile.steed.part.name, profile.steed.points, authority)
    _price_options(regiment, bill, book)
    for problem in entry_problems(regiment, book):
        if not is_excused(regiment, problem):
            bill.problem(problem.rule, problem.message)
    # A rule that is not played may well be one that adds to a Wizard's spells.
    for fault in () if any(unplayed_in(regiment.kit, book)) else spell_faults(regiment, book):
        bill.problem("spell-selection", fault)
    if profile.category:
        bill.details["category"] = profile.category
    return bill.close(by_the_model=False)


def _added(regiment: Regiment) -> list[Source]:
    """What the unit line adds that the unit does not have already."""
    free = ("state", *FREE_KINDS)
    given = {s.label: s for s in regiment.chosen.sources if s.parent is None and s.kind not in free}
    if not given:
        return []
    kits = (regiment.profile.kit, *(upgrade.kit for upgrade in regiment.upgrades))
    held = {label for kit in kits for label in kit.labels()}
    # A phrase that is given twice counts twice, but a named rule does not.
    return [source for label, source in given.items() if label not in held or not source.rule]


def _price_options(regiment: Regiment, bill: Bill, book: Book) -> None:
    profile = regiment.profile
    authority = profile.design.price_authority
    for upgrade in regiment.upgrades:
        if upgrade.points:
            bill.once(upgrade.name, upgrade.points, authority)
        if upgrade.per_model:
            bill.each(upgrade.name, upgrade.per_model, authority)
    for source in _added(regiment):
        if source.rule and source.rule in profile.options:
            line = bill.each if source.kind in _BY_THE_MODEL else bill.once
            line(source.label, profile.options[source.rule], authority)
        elif profile.is_home_made and (usual := book.figure("command", source.rule or "")):
            label = f"{source.label}, at its usual price"
            bill.once(label, usual, book.authority("command", source.rule or ""))
        else:
            bill.unpriced([source.label])


def not_offered(regiment: Regiment) -> list[Source]:
    return [source for source in _added(regiment) if source.rule not in regiment.profile.options]


def is_excused(regiment: Regiment, problem: Problem) -> bool:
    """Whether to overlook a problem because the unit comes from another builder's list.

    Such a list may be of another date, so only a wrong size counts, and only in this edition.
    """
    dated = problem.rule != "unit-size" or regiment.profile.converted
    return regiment.unit.stated is not None and dated


def entry_problems(regiment: Regiment, book: Book) -> Iterator[Problem]:
    """Where a unit departs from its entry."""
    profile, name = regiment.profile, regiment.name
    # An imported list's extra options are reported by `check` as unchecked.
    if profile.design.id and regiment.unit.stated is None:
        for source in not_offered(regiment):
            if source.kind in (*_BY_THE_MODEL, "command"):
                offered = listed([book.rules[rule].name for rule in profile.options]) or "none"
                message = f"{name} cannot take {source.label}. Its options are: {offered}."
                yield Problem("unit-options", message)
    smallest, largest = profile.sizes
    if not smallest <= regiment.models <= largest:
        sizes = (
            counted(largest, "model") if smallest == largest else f"{smallest} to {largest} models"
        )
        short, over = smallest - regiment.models, regiment.models - largest
        off = f"{short} too few" if short > 0 else f"{over} too many"
        yield Problem("unit-size", f"A unit of {name} has {sizes}, not {regiment.models}: {off}.")
    choices = {"": [book.rules[rule].name for rule in profile.one_of if regiment.kit.holds(rule)]}
    for upgrade in regiment.upgrades:
        if upgrade.group:
            choices.setdefault(upgrade.group, []).append(upgrade.name)
    for taken in choices.values():
        if len(taken) > 1:
            yield Problem("unit-options", f"{name} may take only one of {listed(taken)}.")
    for character in regiment.characters:
        if bar := joining_bar(character, regiment):
            yield Problem(*bar)
    if bar := crowding_bar(regiment.characters, regiment):
        yield Problem(*bar)
    if regiment.kit.says("no leader") and regiment.kit.says("general"):
        yield Problem("not-a-leader", f"{name} is Not a Leader, and cannot be the General.")
    for source in regiment.kit.sources:
        if source.rule and not regiment.can_use(source, book):
            who = "on foot" if regiment.mounted else "with a mount"
            yield Problem(source.rule, f"Only a model {who} can use a {source.label}.")
