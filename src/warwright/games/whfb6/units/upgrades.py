"""A design's own named options, such as a magic item or a second steed."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from warwright.core.errors import quoted, refuse
from warwright.core.fields import Fields
from warwright.core.names import fold, spelling
from warwright.core.pricing.prices import MOST_POINTS
from warwright.core.rules.book import Book
from warwright.core.units.designs import Unit

SPECIAL_WEAPON = "Special weapon"

_ADDED = ("equipment", "rules", "champion", "ignored")
_SET = ("stats", "steed", "leader", "unit_strength", "base")
_COUNTED = re.compile(r"(\d{1,2}) ?x? (.+)", re.IGNORECASE)


class Upgrade(NamedTuple):
    name: str
    points: Fraction
    per_model: Fraction


def upgraded(unit: Unit, book: Book) -> tuple[Unit, tuple[Upgrade, ...]]:
    """The unit with the upgrades that its line names written into its design."""
    fields = unit.design.fields() if unit.options else None
    if fields is None or not fields.has("upgrades"):
        return unit, ()
    offered = fields.table("upgrades")
    names = {fold(name): name for name in offered.record}
    record = {_key(key): value for key, value in unit.design.record.items()}
    taken: dict[str, Upgrade] = {}
    left: list[str] = []
    for option in unit.options:
        name, count = _named(option, names, book)
        if name is None:
            left.append(option)
        elif name not in taken:
            keys = offered.raw(name)
            if not isinstance(keys, Mapping):
                keys = {"points": keys, "ignored": [name]}
            upgrade = Fields(keys, unit.design.place, f"upgrades.{name}.")
            once, each = (
                upgrade.number(key, -MOST_POINTS, MOST_POINTS, Fraction())
                for key in ("points", "per_model")
            )
            taken[name] = Upgrade(f"{count} x {name}" if count > 1 else name, once * count, each)
            left += upgrade.texts("needs")
            _write(upgrade, record)
            upgrade.close()
    if not taken:
        return unit, ()
    _check_one_weapon(unit, record, left, book)
    design = replace(unit.design, record=record)
    return replace(unit, design=design, options=tuple(dict.fromkeys(left))), tuple(taken.values())


def _key(written: str) -> str:
    known = {spelling(key): key for key in (*_ADDED, *_SET, "options")} | {"abilities": "rules"}
    return known.get(spelling(written), written)


def _named(option: str, names: Mapping[str, str], book: Book) -> tuple[str | None, int]:
    rule = book.named(option)
    if name := names.get(fold(option)) or (rule and names.get(fold(rule.name))):
        return name, 1
    counted = _COUNTED.fullmatch(option)
    if counted and int(counted[1]):
        return names.get(fold(counted[2])), int(counted[1])
    return None, 1


def _write(upgrade: Fields, record: dict[str, Any]) -> None:
    own = Fields(dict(record), upgrade.place)
    lists = {key: list(own.texts(key)) for key in _ADDED}
    replaced = set(map(fold, upgrade.texts("replaces")))
    for key in ("equipment", "rules", "ignored"):
        kept = [text for text in lists[key] if fold(text) not in replaced]
        if upgrade.has("champion") and key == "equipment":
            # The rest of the unit keeps what only its champion gives up.
            kept += [f"unless champion: {text}" for text in lists[key] if fold(text) in replaced]
        lists[key] = kept
    record |= {key: [*lists[key], *upgrade.texts(key)] for key in _ADDED}
    record |= {key: upgrade.raw(key) for key in _SET if upgrade.has(key)}
    if upgrade.has("steed"):
        options = own.table("options", {}).record
        record["options"] = {name: n for name, n in options.items() if fold(name) != "steed"}


def _check_one_weapon(unit: Unit, record: Mapping[str, Any], left: list[str], book: Book) -> None:
    """A special weapon's effects are phrases, which would add to those of any other weapon."""
    special = record["equipment"].count(SPECIAL_WEAPON)
    others = [text for text in left if (rule := book.named(text)) and rule.kind == "weapon"]
    if special and special + len(others) > 1:
        second = quoted(others[0]) if others else "another"
        raise refuse(unit.place, f"has a special weapon and {second}", "Keep the one that it uses.")
