"""What a catalogue's entry offers, as a design's `options` and `upgrades`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.gear import kind, without_aim
from warwright.games.t9a.importing.model import KINDS_READ, ModelReader
from warwright.games.t9a.importing.roster_options import option_name

COMMAND = {
    fold("Standard Bearer"): "standard",
    fold("Musician"): "musician",
    fold("Army General"): "general",
    fold("General"): "general",
    fold("Battle Standard Bearer"): "battle standard",
}

_ASIDE = re.compile(r" ?\((?:mount|only on foot)\)|^\W+", re.IGNORECASE)


class UnitChoice(NamedTuple):
    entry: Entry
    group: str
    """The name of the group of which a unit takes one at most, if it is in one."""
    held: bool
    """Whether a unit has it unless it chooses another."""
    under: str = ""
    """The option that opens it up, if it is not the unit's own."""


def offers(children: Sequence[Entry], group: str = "", open_: bool = True) -> Iterator[UnitChoice]:
    """Every choice below a unit. Only where it is `open_` does the unit hold what is compulsory."""
    for child in children:
        if child.kind == "group":
            inner = group or (child.name if child.most == 1 else "")
            usual = _usual(child) if open_ else None
            for offer in offers(child.children, inner, open_):
                yield offer._replace(held=True) if offer.entry is usual else offer
        elif child.kind != "unit":
            held = open_ and child.least > 0
            yield UnitChoice(child, group, held)
            if child.children:
                for offer in offers(child.children, "", held):
                    yield offer if offer.under else offer._replace(under=child.name)


def _usual(group: Entry) -> Entry | None:
    """What a group that must be chosen from starts with: its default, or else its cheapest."""
    choices = [child for child in group.children if child.kind != "group"]
    if not group.least or not choices or any(child.least for child in choices):
        return None
    return min(choices, key=lambda child: (not child.default, child.points_per_model, child.points))


def held_price(offered: Sequence[UnitChoice], models: int) -> Fraction:
    held = (offer.entry for offer in offered if offer.held)
    return sum((e.points * max(e.least, 1) + e.points_per_model * models for e in held), Fraction())


@lru_cache(maxsize=4096)
def _name(written: str) -> str:
    return option_name(_ASIDE.sub("", without_aim(written))) or "Option"


def upgrades(
    offered: Sequence[UnitChoice],
    user: dict[str, Any],
    parts: Sequence[str],
    book: Book,
    *,
    free: bool,
) -> list[dict[str, Any]]:
    """`user` is the first part's stats. With `free`, the unit's own price covers them all."""
    records: dict[str, dict[str, Any]] = {}
    prices: dict[str, tuple[Fraction, Fraction]] = {}
    for entry, group, held, under in sorted(offered, key=lambda offer: bool(offer.under)):
        name = _name(entry.name)
        price = entry.points, entry.points_per_model
        if prices.setdefault(fold(name), price) != price:
            name = f"{name} for {_name(under or group)}"
        key = fold(name)
        priced = entry.points or entry.points_per_model
        # A heading, such as Special Equipment, holds choices and is none itself.
        is_heading = entry.children and not any(child.least for child in entry.children)
        if key in COMMAND or key in records or (is_heading and not priced and not entry.profiles):
            continue
        record: dict[str, Any] = {"name": name}
        if group:
            record["group"] = group
        # A free choice with no profile, such as a Path of magic, is not made for the player.
        if held and (free or priced or entry.profiles or book.named(name)):
            record["default"] = True
        if entry.points and not free:
            record["points"] = tidy(entry.points * entry.least if entry.least > 1 else entry.points)
        if entry.points_per_model and not free:
            record["per_model"] = tidy(entry.points_per_model)
        records[key] = record | _gives(entry, name, user, parts, book)
    return list(records.values())


def _gives(
    entry: Entry, name: str, user: dict[str, Any], parts: Sequence[str], book: Book
) -> dict[str, Any]:
    profiles = entry.profiles
    if entry.children:
        profiles += tuple(p for child in entry.children if child.least for p in child.profiles)
    if not any(kind(profile) in KINDS_READ for profile in profiles):
        rule = book.named(name)
        if rule and rule.kind in ("weapon", "equipment"):
            return {"equipment": [rule.name]}
        return {} if name == "Unarmoured" else {"ignored": [name]}
    try:
        model = ModelReader(profiles, book)
        stats = model.stats(mount=True)
    except InputError:
        return {"ignored": [name]}
    model.equip(entry.name, user, suit=True, links=True)
    if model.gear.aim is not None:
        stats["Aim"] = f"{model.gear.aim}+"
    keys = {
        "stats": stats,
        **model.shape(),
        **model.gear.keys(),
        "parts": model.part_records(parts),
        "ignored": list(dict.fromkeys(model.ignored)),
    }
    return {key: value for key, value in keys.items() if value}
