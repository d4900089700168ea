"""Published prices, by size and options. The Ninth Age has no formula."""

from __future__ import annotations

from warwright.core.book import Book
from warwright.core.names import counted, listed
from warwright.core.prices import Bill, NoPriceError, Price
from warwright.games.t9a.muster import Regiment
from warwright.games.t9a.profile import WEAPON_KINDS

_BY_THE_MODEL = (*WEAPON_KINDS, "equipment")


def price(regiment: Regiment, book: Book) -> Price:
    profile = regiment.profile
    if profile.points is None:
        raise NoPriceError(profile.design, book)
    authority = profile.design.price_authority
    bill = Bill(regiment.name, regiment.models)
    written = profile.design.models or profile.sizes[0]
    if profile.extra_model is None and written != regiment.models:
        bill.fix(profile.points, written, authority)
    else:
        bill.once(counted(written, "model"), profile.points, authority)
    if profile.extra_model is not None and (extra := regiment.models - written):
        label = f"{counted(abs(extra), 'model')} {'more' if extra > 0 else 'fewer'}"
        bill.once(f"{label} at {profile.extra_model}", extra * profile.extra_model, authority)
    if profile.steed and regiment.on_steed:
        bill.each(profile.steed.part.name, profile.steed.points, authority)
    _price_options(regiment, bill, book)
    _check(regiment, bill, book)
    if profile.category:
        bill.details["category"] = profile.category
    return bill.close(by_the_model=False)


def _price_options(regiment: Regiment, bill: Bill, book: Book) -> None:
    profile = regiment.profile
    design = profile.design
    for source in {s.label: s for s in regiment.chosen.sources if s.parent is None}.values():
        if source.kind == "state" or source.label in profile.kit.labels():
            continue
        if source.rule and source.rule in profile.options:
            line = bill.each if source.kind in _BY_THE_MODEL else bill.once
            line(source.label, profile.options[source.rule], design.price_authority)
            continue
        bill.unpriced([source.label])
        if design.id and source.kind in (*_BY_THE_MODEL, "command"):
            offered = listed([book.rules[rule].name for rule in profile.options]) or "none"
            message = f"{design.name} cannot take {source.label}. Its options are: {offered}."
            bill.problem("unit-options", message)


def _check(regiment: Regiment, bill: Bill, book: Book) -> None:
    profile, name = regiment.profile, regiment.name
    smallest, largest = profile.sizes
    if not smallest <= regiment.models <= largest:
        sizes = (
            counted(largest, "model") if smallest == largest else f"{smallest} to {largest} models"
        )
        bill.problem("unit-size", f"A unit of {name} has {sizes}, not {regiment.models}.")
    taken = [book.rules[rule].name for rule in profile.one_of if regiment.kit.holds(rule)]
    if len(taken) > 1:
        bill.problem("unit-options", f"{name} may take only one of {listed(taken)}.")
    for source in regiment.kit.sources:
        if source.rule and not regiment.can_use(source, book):
            who = "on foot" if regiment.mounted else "with a mount"
            bill.problem(source.rule, f"Only a model {who} can use a {source.label}.")
