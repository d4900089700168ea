"""How The Ninth Age's catalogues name what unit lines and lists choose."""

from __future__ import annotations

from warwright.core.armies.terms import CatalogueTerms
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.games.t9a.units.muster import CARRYING

_SAME = {
    fold(name): usual
    for usual, names in {
        "Standard Bearer": ("standard", "banner"),
        "General": ("army general",),
        "Battle Standard Bearer": ("battle standard", "BSB"),
    }.items()
    for name in names
}


def _other_names(name: str) -> tuple[str, ...]:
    return (_SAME[fold(name)],) if fold(name) in _SAME else ()


def _line_option(option: str, design: Design, book: Book) -> list[str]:
    if fold(option) == fold("full command"):
        return ["Standard Bearer", "Musician"]
    return [option.removeprefix(CARRYING)]


TERMS = CatalogueTerms(
    other_names=_other_names,
    line_option=_line_option,
    # Builders also list what a character has anyway.
    needs_no_entry=r"light troops|the dead arise|attached|captain|hand weapons?",
    # A model may buy a weapon that it cannot use, if its catalogue lets it.
    unit_rules=("unit-size", "unit-options", "lance", "spear"),
)
