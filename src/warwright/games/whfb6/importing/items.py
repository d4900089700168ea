"""What the weapons, armour and rules of one selection come to, when read together."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold, plain
from warwright.core.rules.book import Book
from warwright.games.whfb6.importing.prose.placing import Holder
from warwright.games.whfb6.importing.prose.reading import has_two_figures, read
from warwright.games.whfb6.importing.tree import BANNER, MAGIC_WEAPON
from warwright.games.whfb6.importing.wordings import SHOTS, ItemMeaning, items_named
from warwright.games.whfb6.units.upgrades import SPECIAL_MISSILE_WEAPON, SPECIAL_WEAPON

WIELDED = ("wields a magic weapon", "rider: melee: magical attacks")

_WEAPONS = re.compile(
    r"\b(?:sword|\w*blade|\w*axe|hammer|mace|club|maul|lance|spear|halberd|flail|whip|scimitar|"
    r"cleaver|dagger|knife|rapier|sabre|pike|glaive|scythe|morning star)s?\b",
    re.IGNORECASE,
)
_THIS_WEAPON = re.compile(r"\b[Tt]his (?:weapon|sword|blade|axe|hammer|mace|spear|lance)\b")
_BANNERS = re.compile(r"\b(?:banner|standard|flag|totem|pennant)\b", re.IGNORECASE)
_BONUS = re.compile(r"(?:(?:as? )?user,?)? ?(?:\+ ?(\d) ?s?)?")
_CLAUSE_END = re.compile(r"[;,.\n](?![^()]*\))")
_LONGEST_LIST = 90
"""The characters in a cell of rules, past which it is prose and no list."""
_SAME_ITEM = 0.7


def holder_of(node: Entry, book: Book) -> Holder:
    """What kind of item an option is, by its profiles, its group or its name."""
    cells = [gear_meaning(p, book) for p in node.profiles if p.type == "Weapon"]
    items = [*(items_named(node.name) or ()), *(item for each in cells for item in each.equipment)]
    if any((rule := book.named(item)) and rule.kind == "missile weapon" for item in items):
        return Holder.GUN
    if BANNER in node.categories or _BANNERS.search(node.name):
        return Holder.BANNER
    texts = (p.cells.get("Description", "") for p in node.profiles)
    if cells or MAGIC_WEAPON in node.categories or _WEAPONS.search(node.name):
        return Holder.WEAPON
    return Holder.WEAPON if any(map(_THIS_WEAPON.search, texts)) else Holder.MODEL


def description_of(item: Profile, profiles: Sequence[Profile]) -> Profile | None:
    """The rule that tells in prose what an item's cells tell, though it may spell the name anew."""
    rules = [each for each in profiles if each.type == "Rule"]
    return next((rule for rule in rules if _is_alike(fold(rule.name), fold(item.name))), None)


@lru_cache(maxsize=4096)
def _is_alike(one: str, other: str) -> bool:
    return one == other or SequenceMatcher(None, one, other).ratio() >= _SAME_ITEM


def described(item: Profile, rule: Profile | None, holder: Holder, book: Book) -> ItemMeaning:
    """An item by its prose if all of that is understood, since its cells only sum that up."""
    cells = gear_meaning(item, book)
    if rule is None or items_named(item.name) is not None:
        return cells
    reading = read(rule.cells.get("Description", ""), rule.name.strip(), holder, book)
    if reading.is_whole and holder is not Holder.GUN:
        worn = [each for each in cells.rules if each.startswith("body armour")]
        if has_two_figures([*worn, *reading.phrases]):
            return ItemMeaning(ignored=tuple(dict.fromkeys([item.name, rule.name])))
        equipment = (SPECIAL_WEAPON,) if item.type == "Weapon" else cells.equipment
        return ItemMeaning(equipment, tuple(dict.fromkeys([*worn, *reading.phrases])))
    if not (cells.rules or cells.equipment):
        return ItemMeaning(ignored=tuple(dict.fromkeys([item.name, rule.name])))
    is_in_part = reading.unread or cells.ignored
    return cells._replace(ignored=(f"{rule.name} (in part)",)) if is_in_part else cells


def gear_meaning(profile: Profile, book: Book) -> ItemMeaning:
    """A Weapon or Armour profile: by its name if the library knows it, and else by its cells."""
    items = items_named(profile.name)
    if items is not None:
        return ItemMeaning(items)
    if (rule := book.named(profile.name)) and rule.kind == "magic item":
        return ItemMeaning(rules=(rule.name,))
    return _from_cells(profile.type, profile.name, tuple(profile.cells.items()), book)


@lru_cache(maxsize=4096)
def _from_cells(
    kind: str, name: str, written: tuple[tuple[str, str], ...], book: Book
) -> ItemMeaning:
    cells = {column.lower(): cell.strip() for column, cell in written}
    reach, strength, save = (
        plain(cells.get(key, "")).lower() for key in ("range", "strength", "saving throw modifier")
    )
    inches = re.fullmatch(r"(\d{1,2}) ?(?:\"|'')?", reach)
    holder = Holder.MODEL if kind == "Armour" else Holder.GUN if inches else Holder.WEAPON
    rules = cells.get("special rules", "").strip(" -")
    if kind == "Armour" and "barding" in name.lower() and save in ("+1", "-1", "6+") and not rules:
        return ItemMeaning(rules=("mounted: +1 to save",))
    lines = list(_lines(rules))
    if kind == "Armour" and re.fullmatch(r"[1-6]\+", save):
        lines.insert(0, f"A {save} armour save")
    elif kind == "Armour" and save not in ("", "-"):
        return ItemMeaning(ignored=(name,))
    reading = read("\n".join(lines), name, holder, book, is_a_list=len(rules) <= _LONGEST_LIST)
    found: ItemMeaning | None = ItemMeaning(rules=reading.phrases) if reading.phrases else None
    if holder is Holder.GUN:
        # Each of a gun's listed rules stands by itself.
        each = [read(line, name, holder, book, is_a_list=True) for line in lines]
        found = _gun(inches[1] if inches else "", strength, [p for r in each for p in r.phrases])
    elif holder is Holder.WEAPON:
        # What is not understood may be a condition on the rest, such as "once a game".
        is_known = reach in ("", "-", "cc", "cc only") and not reading.unread
        found = _weapon(strength, reading.phrases) if is_known else None
    if found is None:
        return ItemMeaning(ignored=(name,))
    return found._replace(ignored=(f"{name} (its special rules)",)) if reading.unread else found


def _lines(rules: str) -> Iterator[str]:
    pieces = _CLAUSE_END.split(rules) if len(rules) <= _LONGEST_LIST else [rules]
    return (piece[0].upper() + piece[1:] for piece in map(str.strip, pieces) if piece)


def _strength(cell: str, fixed: str, phrases: Sequence[str]) -> list[str] | None:
    """The phrases of a Strength cell, and those of the rules but for one that repeats it."""
    if re.fullmatch(r"[1-9]|10", cell):
        return [fixed.format(cell), *phrases]
    bonus = _BONUS.fullmatch(cell.strip("-"))
    if not (bonus and bonus[1]):
        return list(phrases) if bonus else None
    own = f"{fixed.rpartition(': ')[0]}: +{bonus[1]} strength"
    return [own, *(each for each in phrases if each != own)]


def _gun(inches: str, strength: str, phrases: Sequence[str]) -> ItemMeaning | None:
    rules = _strength(strength, SHOTS + "shots have strength {}", phrases)
    if rules is None:
        return None
    return ItemMeaning((SPECIAL_MISSILE_WEAPON,), (f"{SHOTS}range {inches}", *rules))


def _weapon(strength: str, phrases: Sequence[str]) -> ItemMeaning | None:
    rules = _strength(strength, "rider: melee: strikes at strength {}", phrases)
    return ItemMeaning((SPECIAL_WEAPON,), tuple(rules)) if rules else None
