"""The choices of Arcana's design form, and the options of its units."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.fields import Fields
from warwright.core.rules.book import Book
from warwright.core.rules.forms import (
    FieldChoice,
    FieldContext,
    Forms,
    Menu,
    designs_that,
    entries_of,
    fixed,
    names_of_kind,
    rules_of_kind,
    states,
    widths,
)
from warwright.games.arcana.units.mounts import LARGEST_MOUNT
from warwright.games.arcana.units.profile import BASES, LORES, ROLES
from warwright.games.arcana.units.regiment import Regiment

_PRICED_BY = {"Move": "ground", "Fly": "flight", "Armour": "armour", "Morale": "morale"}


def _menus(regiment: Regiment, book: Book) -> Iterator[Menu]:
    yield Menu("Weapon", names_of_kind(book, "weapon"), one=True)
    yield Menu("Missile weapon", names_of_kind(book, "missile weapon"), one=True)
    shielded = regiment.profile.model.level("shield")
    yield Menu("Shield", ["no shield|without shield" if shielded else "Shield"])
    if regiment.models > 1:
        yield Menu("Formation", [*widths(regiment.models), "column", "skirmish"], one=True)
    yield states(book)
    spells = [spell.name for spell in rules_of_kind(book, "spell") if spell.effects]
    yield Menu("Spells in play", spells, purposes=("fight",))


def _stat(place: FieldContext, book: Book) -> list[FieldChoice]:
    return [FieldChoice(int(row)) for row in entries_of(book, _PRICED_BY[place.key])]


def _attack_words(place: FieldContext, book: Book) -> list[str]:
    missile = place.key != "melee"
    traits = rules_of_kind(book, "trait")
    return [
        *names_of_kind(book, "missile weapon" if missile else "weapon"),
        *(trait.name for trait in traits if trait.numbers.get("missile") in (None, missile)),
    ]


def _is_mount(keys: Fields) -> bool:
    if keys.choice("role", ROLES, "") != "monster" or keys.has("mount"):
        return False
    return keys.table("stats").whole("Wounds|Wnds", 1, 100) <= LARGEST_MOUNT


FORMS = Forms(
    menus=_menus,
    choosers={
        "roles": fixed(ROLES),
        "bases": fixed([FieldChoice("1/2", "\u00bd"), *map(FieldChoice, BASES)]),
        "lores": fixed(LORES),
        "stat": _stat,
        "attack words": _attack_words,
        "mounts": designs_that(_is_mount),
    },
)
