"""A catalogue's or roster's entry as a design. Only 2nd edition files carry stats."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from warwright.core.armies.imported import Entry
from warwright.core.errors import InputError
from warwright.core.fields import Record
from warwright.core.names import fold
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.core.units.lines import MOST_MODELS
from warwright.games.t9a.importing.gear import is_suit, kind
from warwright.games.t9a.importing.model import ModelReader
from warwright.games.t9a.importing.options import COMMAND, UnitChoice, held_price, offers, upgrades
from warwright.games.t9a.units.profile import CATEGORIES, RIDER
from warwright.protocol import Origin

SOURCE = "2nd edition stats and prices, converted to 3rd edition rules"

_RELEASE = re.compile(r" (?:\(|20\d\d\b).*")


def design(entry: Entry, origin: Origin, book: Book) -> Record | None:
    troops = _troops(entry)
    profiles = entry.profiles + (troops.profiles if troops else ())
    faction = _RELEASE.sub("", origin.faction)
    if not any(kind(profile) == "Defensive" for profile in profiles):
        if not (troops or (entry.points and entry.categories)):
            return None
        raise InputError(
            "its entry has a price and no stats, as in every 3rd edition catalogue. Import the 2nd"
            f" edition catalogue of December 2022 for {faction or 'its faction'}, which has them."
        )
    model = ModelReader(profiles, book)
    if not model.parts:
        raise InputError("it has no Offensive profile.")
    offered = _offered(entry, troops)
    categories = _categories(entry)
    stats = model.stats(mount=False)
    suited = any(is_suit(p, book) for each in offered if each.held for p in each.entry.profiles)
    trusted = categories.get("category") != "Character"
    model.equip("", {}, suit=not suited, links=trusted)
    parts = model.part_records()
    keys: dict[str, Any] = {"stats": stats, **model.shape(), **model.gear.keys(), "parts": parts}
    names = [RIDER, *(part["name"] for part in parts)]
    more = upgrades(offered, parts[0]["stats"], names, book, free=origin.taken)
    record = {
        "faction": faction,
        "source": SOURCE,
        "edition": 2,
        **categories,
        **(_as_taken(entry, troops) if origin.taken else _sizes(entry, troops)),
        **keys,
        "guards": model.guards,
        **_command(offered, taken=origin.taken),
        "ignored": list({fold(name): name for name in model.ignored}.values()),
        "upgrades": more,
    }
    return {key: value for key, value in record.items() if value not in ([], {}, "")}


def size_and_price(entry: Entry) -> tuple[int, Fraction] | None:
    troops = _troops(entry)
    models = max(troops.least, 1) if troops else 1
    return models, _price(entry, troops) + held_price(_offered(entry, troops), models)


def _troops(entry: Entry) -> Entry | None:
    """The child that counts the unit's models. Some books type it as an upgrade."""
    for child in entry.children:
        if child.kind == "group" or not child.least:
            continue
        defences = [p.cells for p in child.profiles if kind(p) == "Defensive"]
        if any(kind(profile) == "Defensive" for profile in entry.profiles):
            # The stats are the unit's own, so a child that has stats too is a mount.
            if child.kind == "model" and not defences:
                return child
        elif defences or child.kind == "model" or child.name == "Models":
            return child
    return None


def _offered(entry: Entry, troops: Entry | None) -> list[UnitChoice]:
    children = [child for child in entry.children if child is not troops]
    return list(offers([*children, *(troops.children if troops else ())]))


def _price(entry: Entry, troops: Entry | None) -> Fraction:
    """The entry's own cost is an offset, and is often negative."""
    each = entry.points_per_model + (troops.points if troops else 0)
    return entry.points + each * (troops.least if troops else 1)


def _sizes(entry: Entry, troops: Entry | None) -> dict[str, Any]:
    least = troops.least if troops else 1
    keys: dict[str, Any] = {"models": least, "min_models": least}
    keys["max_models"] = min(troops.most or MOST_MODELS, MOST_MODELS) if troops else 1
    keys["points"] = tidy(_price(entry, troops))
    if troops:
        keys["extra_model"] = tidy(troops.points + entry.points_per_model)
    return keys


def _as_taken(entry: Entry, troops: Entry | None) -> dict[str, Any]:
    points = sum((each.points * max(each.least, 1) for each in entry.walk()), Fraction())
    return {"models": troops.least if troops else 1, "points": tidy(points)}


def _categories(entry: Entry) -> dict[str, Any]:
    """A unit that is only in a faction's own category has no limit but that one, as Special."""
    usual = {fold(category): category for category in CATEGORIES}
    main = [usual[fold(name)] for name in entry.categories if fold(name) in usual]
    extra = [name for name in entry.categories if fold(name) not in usual]
    if not entry.categories:
        return {}
    return {"category": main[0] if main else "Special", "counts_as": extra}


def _command(offered: list[UnitChoice], *, taken: bool) -> dict[str, Any]:
    found = [(COMMAND[key], o) for o in offered if (key := fold(o.entry.name)) in COMMAND]
    return {
        "command": list(dict.fromkeys(name for name, offer in found if offer.held and taken)),
        "options": {name: tidy(offer.entry.points) for name, offer in found if not taken},
    }
