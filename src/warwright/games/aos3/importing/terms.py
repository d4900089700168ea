"""How Age of Sigmar's catalogues name what unit lines and lists choose."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from warwright.core.armies.audit import Force
from warwright.core.armies.imported import Profile
from warwright.core.armies.terms import CatalogueTerms, Settings
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.games.aos3.army.battalions import is_allies, unnumbered
from warwright.games.aos3.army.choices import is_general, subfactions
from warwright.games.aos3.importing.catalogue import free_options
from warwright.games.aos3.units.warscroll import read_warscroll

_SIZE = re.compile(r"0*(\d{3,4}) Points\b.*", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:\d\. )(.+)|(.+) - (?:Magnificent|Strategists)")
_COUNTED = re.compile(r"(\d+ )?(.*)")
_CATEGORIES = {fold("Reinforced"): "Reinforcements", fold("Malign Sorcery"): "Endless spells"}
_NOT_CHOSEN = re.compile(
    r"all (?:fight|in reach)|charge roll .*|subfaction .*|ally|allied", re.IGNORECASE
)


def _other_names(name: str) -> tuple[str, ...]:
    if size := _SIZE.fullmatch(name):
        return (f"{size[1]} points",)
    if numbered := _NUMBERED.fullmatch(name):
        return (numbered[1] or numbered[2],)
    if is_general(name):
        return ("General",)
    return (_CATEGORIES[fold(name)],) if fold(name) in _CATEGORIES else ()


def _line_option(option: str, design: Design, book: Book) -> list[str]:
    rule = book.named(option)
    if _NOT_CHOSEN.fullmatch(option) or (rule and rule.kind in ("legion", "command")):
        return []
    count, name = _COUNTED.findall(option)[0]
    for group in read_warscroll(design, book).loadouts:
        for loadout in group:
            if fold(name) in map(fold, loadout.names):
                is_compulsory = loadout.default and len(group) == 1
                return [] if is_compulsory else [count + _entry_name(loadout.name, design)]
    return [option.removeprefix("knows ")]


def _entry_name(loadout: str, design: Design) -> str:
    """An import keeps an option's name as the alias, if a unit line could not write it."""
    tables = (each for each in design.fields().tables("loadouts") if each.text("name") == loadout)
    return next((alias for each in tables for alias in each.texts("aliases")), loadout)


def _described(profile: Profile) -> list[str]:
    """Champions, musicians and standard bearers are free, and are only told of in abilities."""
    return [profile.name, *profile.cells.values()]


def _settings(force: Force[Any], limit: int, book: Book) -> Settings:
    choices = force.choices
    sizes = sorted(int(key) for key in book.tables["pitched_battle"] if key.isdecimal())
    size = max((size for size in sizes if size <= limit), default=sizes[0])
    named = (*choices.get("battalions", ()), *(entry.pick.battalion for entry in force.entries))
    battalions = {fold(name): unnumbered(name) for name in named if name and not is_allies(name)}
    known = (
        f"{size} points",
        *(choices[key] for key in ("legion", "grand_strategy") if key in choices),
        *choices.get("triumph", ()),
        *(f"{times} x {name}" for name, times in Counter(battalions.values()).items()),
    )
    return Settings(known, subfactions(choices, force.faction))


TERMS = CatalogueTerms(
    other_names=_other_names,
    line_option=_line_option,
    free_options=free_options,
    needs_no_entry=(
        r"ally|allied|allies|champion|musician|standard(?: bearer)?|banner|full command"
        r"|universal .*"
        r"|.*(?:banner|icon|standard)[ -]bearers?|.*(?:drummer|hornblower|piper|trumpeter)s?"
        r"|arcane bolt|mystic shield|bless|smite|.*damage table"
    ),
    described=_described,
    size_option="Reinforced",
    settings=_settings,
    # A list gives a unit's battalion, and not its place there.
    unstated=r"extra enhancement: .*|.+ - \d[-\d+]* \D+|.*incarnate.*",
    never_assumed=r".*(?:narrative|open play|battalion|points|game type|legends).*",
    unit_rules=(
        "unit-size",
        "unit-options",
        "reinforcement",
        "command-traits",
        "artefacts-of-power",
    ),
)
