"""Options as other builders write them: "Spear and Shield", "Standard Bearer (Aether Icon)"."""

from __future__ import annotations

import re

from warwright.core.names import fold, plain
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.core.units.lines import without_marks
from warwright.games.t9a.units.abilities import MAGIC_ITEM
from warwright.games.t9a.units.muster import CARRYING, is_an_item
from warwright.games.t9a.units.profile import NinthAgeProfile, read_profile
from warwright.games.t9a.units.upgrades import COPIES
from warwright.games.t9a.units.wizard_spells import spell_named
from warwright.protocol import UnitKind

KNOWS = "knows: "

_RESTRICTION = re.compile(r" (?:only|not|on foot)\b.*| \w+ only$")
_BRACKETED = re.compile(r"([^()]+?) ?\(((?:[^()]|\([^()]*\))*)\)")


def roster_option(written: str, design: Design, book: Book) -> list[str] | None:
    profile = read_profile(design, book)
    offered = _offered(profile)
    if fold(written) in offered:
        return None if fold(written) == fold(offered[fold(written)]) else [offered[fold(written)]]
    if (spell := spell_named(written, book)) and "known_by" not in spell.numbers:
        return [KNOWS + spell.name]
    if COPIES.fullmatch(written) and CARRYING + written not in (
        copies := _item(written, profile, book)
    ):
        return copies
    match = _BRACKETED.fullmatch(plain(written))
    head, inside = (match[1], match[2]) if match else (plain(written), "")
    if inside and (rule := book.named(head)) and rule.x is not None:
        return None  # The bracket is the rule's own number.
    options: list[str] = []
    pieces = [head] if fold(head) in offered else head.removeprefix("and ").split(" and ")
    found = [[offered[fold(p)]] if fold(p) in offered else _known(p, profile, book) for p in pieces]
    # A scroll's spell is not known, and how a scroll casts it is not sourced.
    items = [] if "scroll" in head.lower() else map(option_name, inside.split(","))
    spells = {name: spell.name for name in items if (spell := spell_named(name, book))}
    if not spells and all(each is None for each in found):
        return None
    for piece, known in zip(pieces, found, strict=True):
        options += [CARRYING + option_name(piece)] if known is None else known
    # An enchantment is not applied, but what it enchants is, and the result names both.
    for item in inside.split(","):
        if (name := option_name(item)) and not re.fullmatch(r"\d\+", name):
            if name in spells:
                options.append(KNOWS + spells[name])
            else:
                options += _item(name, profile, book)
    return options


def _offered(profile: NinthAgeProfile) -> dict[str, str]:
    """Its upgrades by their folded names, with and without any restriction that a name ends in."""
    names = profile.upgrades.names()
    return {fold(_RESTRICTION.sub("", n)): n for n in names} | {fold(n): n for n in names}


def _item(written: str, profile: NinthAgeProfile, book: Book) -> list[str]:
    """The options for a magic item, which the design or the library may have."""
    copies, offered = COPIES.fullmatch(written), _offered(profile)
    name = copies[2] if copies else written
    rule = book.named(name)
    if fold(name) not in offered and not (rule and rule.kind == MAGIC_ITEM):
        return [CARRYING + written]
    name = offered.get(fold(name), name)
    if copies and is_an_item(name, profile, book) and COPIES.fullmatch(f"2x {name}"):
        return [f"{copies[1]}x {name}"]
    return [name, f"{CARRYING}{name} (all but one)"] if copies else [name]


def has_item(written: str, design: Design, book: Book) -> bool:
    """Whether a list's option names an item that this character plays, and the library lacks."""
    profile = read_profile(design, book)
    played = {each["name"] for each in profile.upgrades.records if "abilities" in each}
    offered = _offered(profile)
    names = (name for name in re.split(r"[(),]|\dx ", written) if offered.get(fold(name)) in played)
    return profile.category == "Character" and any(not book.named(name) for name in names)


def unit_kinds(design: Design, book: Book) -> list[UnitKind]:
    """Its mounts, and the options that every model takes. One that adds a model is not of them."""
    profile = read_profile(design, book)
    upgrades, is_character = profile.upgrades.records, profile.category == "Character"
    variants = (needs for needs, keys in profile.variants if keys.keys() & {"stats", "parts"})
    changing = {name for needs in variants for name in needs}
    compulsory = {each.get("group") for each in upgrades if each.get("default")} - {None}
    kinds = []
    for each in upgrades:
        name, is_gear = each["name"], "equipment" in each
        is_for_all = name in changing or "per_model" in each or each.get("group") in compulsory
        if "parts" in each:
            kinds.append(UnitKind(name, is_mount=True))
        elif not is_gear and (is_for_all or ("group" in each and not is_character)):
            kinds.append(UnitKind(name, stands_alone=is_for_all and not is_character))
    return kinds


def option_name(text: str) -> str:
    """Without bars either, at which `Options.take` would split it."""
    return without_marks(text, "|")


def _known(name: str, profile: NinthAgeProfile, book: Book) -> list[str] | None:
    if fold(name) in map(fold, _included(profile)):
        return []
    if fold(name) == fold("Army General"):
        return ["General"]
    if profile.steed and fold(name) == fold(profile.steed.part.name):
        return [name]
    rule = book.named(name)
    if rule is None:
        return None
    # A catalogue may sell it only with something else, as in Longbow & Braziers.
    sold = [
        each["name"] for each in profile.upgrades.records if each.get("equipment") == [rule.name]
    ]
    return sold if len(sold) == 1 and rule.kind == "missile weapon" else [rule.name]


def _included(profile: NinthAgeProfile) -> list[str]:
    """What builders list that is no option here, as it comes with the character or the General."""
    if profile.category != "Character":
        return []
    names = ["Light Troops", "The Dead Arise", "Attached"]
    if profile.design.id:
        names.append("Wizard Adept" if profile.kit.holds("wizard") else "Captain")
    return names
