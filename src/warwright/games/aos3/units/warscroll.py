"""An Age of Sigmar warscroll, as read from its file."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from warwright.combat.ranks import Base, read_base
from warwright.core.errors import quoted, refuse
from warwright.core.fields import Fields, as_number
from warwright.core.names import did_you_mean, fold, listed, spelling
from warwright.core.pricing.prices import stated_points
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Kit, Source
from warwright.core.rules.kits import read_kit, rule_in
from warwright.core.units.designs import Design
from warwright.dice.notation import ZERO, Dice
from warwright.games.aos3.units.abilities import Declared, read_abilities
from warwright.games.aos3.units.weapons import (
    Loadout,
    Weapon,
    by_column,
    is_dash,
    names_of,
    read_loadout,
    read_weapons,
    swaps_of,
)

ROLES = ("Leader", "Battleline", "Behemoth", "Artillery")
COMMAND_MODELS = ("champion", "standard", "musician")
NO_SAVE = 7
NO_BRAVERY = 10**4
"""The Bravery of a warscroll that shows a dash. No roll reaches it."""
UNREAD_WEAPON = "(weapon not read)"
"""An import puts this after a weapon's name in `ignored`, if it could not read its stats."""
UNPAID = "its price of"
"""An import puts this in a name in `ignored`, for a part whose price is left out."""
STATSHAMMER = "AoS Statshammer unit file"
STAND_IN = {"Move": 5, "Wounds": 1, "Save": "4+", "Bravery": 10}
"""The stats given to a unit from a Statshammer file, which holds only attacks."""
NOT_PLAYED = "not played: "
"""Marks a rule of a command model or a loadout that an import did not understand."""

_USUAL_BASE = Base(32, 32)
_MOST_WOUNDS = 200
_MOST_CASTS = 10
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0", "")

_CHARACTERISTICS: Mapping[str, tuple[str, Callable[[Fields, str], object]]] = {
    "move": ("Move|M", lambda stats, key: ZERO if is_dash(stats, key) else stats.dice(key)),
    "wounds": ("Wounds|W", lambda stats, key: stats.whole(key, 1, _MOST_WOUNDS)),
    "save": ("Save|Sv", lambda stats, key: _or_dash(stats, key, NO_SAVE, NO_SAVE)),
    "bravery": ("Bravery", lambda stats, key: _or_dash(stats, key, 20, NO_BRAVERY)),
}

T = TypeVar("T")


class Warscroll(NamedTuple):
    design: Design
    size: int
    """The models of a unit that is not reinforced."""
    points: Fraction | None
    roles: tuple[str, ...]
    battleline_if: str | None
    """The general under whom it is Battleline."""
    unique: bool
    keywords: tuple[str, ...]
    base: Base
    move: tuple[Dice, ...]
    """One for each column of the damage table, or one for all."""
    wounds: int
    save: tuple[int, ...]
    bravery: int
    table: tuple[int, ...]
    """The wounds suffered at which each column of its damage table starts."""
    weapons: tuple[Weapon, ...]
    loadouts: tuple[tuple[Loadout, ...], ...]
    """In groups, of which a model takes one at most, and in the order of dealing them out."""
    kit: Kit
    command: Mapping[str, Kit]
    """What its champion, standard and musician bring, for those that it can have."""
    options: tuple[Rule, ...]
    one_of: tuple[Rule, ...]
    """Rules of which the unit has exactly one: the first, unless told otherwise."""
    spells: tuple[Rule, ...]
    casts: int
    """The spells that it casts, and that it unbinds, in a phase if it is a wizard."""
    abilities: tuple[Declared, ...]
    """All that it declares, including those that a line has to pick."""

    def column(self, suffered: int) -> int:
        """The column of the damage table for a model that has suffered so many wounds."""
        return bisect(self.table, suffered) - 1

    @property
    def imported(self) -> bool:
        """Whether it comes from another tool. Those do not say when a unit becomes Battleline."""
        return not self.design.id and self.design.fields().has("source")

    @property
    def shots(self) -> list[Weapon]:
        """A war machine's kinds of shot. It has them all, and picks one whenever it shoots."""
        missiles = [weapon for weapon in self.weapons if weapon.missile]
        picked = (w for w in missiles if w.slays or w.kit.says("jams") or w.kit.says("shot"))
        others = [weapon for weapon in picked if weapon.replaces]
        return [w for w in self.weapons if w.name in [other.replaces for other in others]] + others

    @property
    def build(self) -> list[str]:
        """MOUNTED and FLYING, folded, which a rule may ask for as it does for a keyword."""
        flies = any(effect.word == "flies" and not effect.when for effect in self.kit.effects)
        is_mounted = any(weapon.mount for weapon in self.weapons)
        return [fold("Mounted")] * is_mounted + [fold("Flying")] * flies

    @property
    def has_stand_in_stats(self) -> bool:
        design = self.design
        return STATSHAMMER in design.reference and design.record.get("stats") == STAND_IN


def read_warscroll(design: Design, book: Book) -> Warscroll:
    """Reading a list asks for each warscroll once for every option, so the last few are kept."""
    return _read(id(design), design, book)


@lru_cache(maxsize=32)
def _read(identity: int, design: Design, book: Book) -> Warscroll:
    """`identity` keeps apart designs that compare equal, as those with 1 and with true do."""
    fields = design.fields()
    size = design.models or 1
    table = _damage_table(fields)
    stats = _characteristics(fields, table)
    weapons = read_weapons(fields, len(table), size, book)
    names = [weapon.name for weapon in weapons]
    warscroll = Warscroll(
        design=design,
        size=size,
        points=stated_points(fields),
        roles=_roles(fields),
        battleline_if=fields.text("battleline_if", None),
        unique=fields.yes("unique"),
        keywords=fields.texts("keywords"),
        base=read_base(fields, _USUAL_BASE),
        **stats,
        table=table,
        weapons=weapons,
        loadouts=(*_loadouts(fields, weapons, table, book), *swaps_of(weapons)),
        kit=read_kit(fields.texts("rules"), book, fields.where("rules"), names),
        command={
            key: _command_models(fields, key, book, names)
            for key in COMMAND_MODELS
            if _answer(fields, key) not in _NO
        },
        options=_rules(fields, "options", book),
        one_of=_rules(fields, "one_of", book),
        spells=_rules(fields, "spells", book),
        casts=fields.whole("casts", 1, _MOST_CASTS, 1),
        abilities=read_abilities(fields, book, names),
    )
    fields.close()
    declared = [each.rule.name for each in warscroll.abilities]
    for loadout in fields.tables("loadouts"):
        for name in (n for n in loadout.texts("abilities") if fold(n) not in map(fold, declared)):
            fix = did_you_mean(name, declared, "Name one of the design's `abilities`.")
            raise loadout.refuse("abilities", f"names {quoted(name)}, which is not declared", fix)
    for summoned in filter(None, (a.rule.numbers.get("summons") for a in warscroll.abilities)):
        inner = read_warscroll(summoned, book)
        if "Terrain" in inner.keywords:
            raise refuse(fields.where("abilities"), "summons terrain", "Name a unit.")
        if any("summons" in each.rule.numbers for each in inner.abilities):
            raise refuse(summoned.place, "summons a unit in its turn", "Leave that ability out.")
    return warscroll


def _damage_table(fields: Fields) -> tuple[int, ...]:
    written = fields.raw("damage_table", [0])
    items = written.split(";") if isinstance(written, str) else written
    numbers = [as_number(item) for item in items] if isinstance(items, list) else []
    starts = [int(n) for n in numbers if n is not None and n.denominator == 1]
    if starts[:1] != [0] or len(starts) < len(numbers) or starts != sorted(set(starts)):
        fix = "List the wounds suffered at which each column starts, such as [0, 4, 7]."
        raise fields.refuse("damage_table", f"cannot be {quoted(written)}", fix)
    return tuple(starts)


def _characteristics(
    fields: Fields, table: Sequence[int], *, only_changes: bool = False
) -> dict[str, Any]:
    """Move, Wounds, Save and Bravery, by their names in a `Warscroll`."""
    found: dict[str, list[Any]] = {}
    for stats in by_column(fields, len(table)):
        for name, (key, read) in _CHARACTERISTICS.items():
            if stats.has(key) or not only_changes:
                found.setdefault(name, []).append(read(stats, key))
        stats.close()
    read_stats: dict[str, Any] = {name: _one_if_alike(values) for name, values in found.items()}
    for name in read_stats.keys() & {"wounds", "bravery"}:
        if len(read_stats[name]) > 1:
            raise fields.refuse("stats", "has Wounds or Bravery that change", "Give one of each.")
        (read_stats[name],) = read_stats[name]
    if "wounds" in read_stats and table[-1] >= read_stats["wounds"]:
        cause = f"reaches {table[-1]}, and a model is slain at {read_stats['wounds']}"
        raise fields.refuse("damage_table", cause, "Lower it, or raise Wounds.")
    return read_stats


def _loadouts(
    fields: Fields, weapons: Sequence[Weapon], table: Sequence[int], book: Book
) -> list[tuple[Loadout, ...]]:
    tables = fields.tables("loadouts")
    loadouts = [read_loadout(each, weapons) for each in tables]
    if len({fold(loadout.name) for loadout in loadouts}) < len(loadouts):
        raise fields.refuse("loadouts", "has two of one name", "Give each its own.")
    weapon_names = [weapon.name for weapon in weapons]
    in_use = {fold(loadout.name) for loadout in loadouts}
    groups: dict[str, list[Loadout]] = {}
    for each, loadout in zip(tables, loadouts, strict=True):
        # Any other name, or a weapon's, stands for the first loadout that has it.
        names = [loadout.name]
        for name in (*loadout.names, *(n for w in loadout.weapons for n in names_of(w, weapons))):
            if fold(name) not in in_use:
                in_use.add(fold(name))
                names.append(name)
        stats = _characteristics(each, table, only_changes=True) if each.has("stats") else {}
        if stats and (loadout.one_in or loadout.champion):
            fix = "All of a unit's models have the same stats."
            raise each.refuse("stats", "needs a loadout for the whole unit", fix)
        kit = _kit_with_unplayed(each, "rules", each.texts("rules"), book, weapon_names)
        group = groups.setdefault(fold(each.text("group", "")) or f" {loadout.name}", [])
        if group and loadout.champion != group[0].champion:
            raise each.refuse(
                "group", "mixes a champion's loadouts with others", "Make two groups."
            )
        if loadout.default and any(other.default for other in group):
            raise each.refuse("default", "is the second in its group", "Keep one of them.")
        group.append(replace(loadout, names=tuple(names), kit=kit, stats=stats))

    def order(group: list[Loadout]) -> tuple[bool, bool, bool]:
        """A weapon must be dealt out before another can replace it."""
        replaces, shared = any(each.replaces for each in group), any(each.one_in for each in group)
        return group[0].champion, replaces, shared

    return [tuple(group) for group in sorted(groups.values(), key=order)]


def _or_dash(stats: Fields, key: str, high: int, dash: int) -> int:
    return dash if stats.has(key) and is_dash(stats, key) else stats.whole(key, 1, high)


def _one_if_alike(values: list[T]) -> tuple[T, ...]:
    return tuple(values[:1] if len(set(values)) == 1 else values)


def _roles(fields: Fields) -> tuple[str, ...]:
    known = {fold(role): role for role in ROLES}
    written = fields.texts("roles|role")
    for role in written:
        if fold(role) not in known:
            raise fields.refuse("roles", f"cannot be {quoted(role)}", f"Use {listed(ROLES, 'or')}.")
    return tuple(known[fold(role)] for role in written)


def _answer(fields: Fields, key: str) -> str:
    """A sheet gives true and false as text."""
    value = fields.raw(key, False)
    return spelling(str(value)) if isinstance(value, bool | str) else "a list"


def _command_models(fields: Fields, key: str, book: Book, weapons: list[str]) -> Kit:
    """`true` gives the usual rule of that name."""
    texts = [key] if _answer(fields, key) in _YES else fields.texts(key)
    return _kit_with_unplayed(fields, key, texts, book, weapons)


def _kit_with_unplayed(
    fields: Fields, key: str, texts: Sequence[str], book: Book, weapons: list[str]
) -> Kit:
    played = [text for text in texts if not text.startswith(NOT_PLAYED)]
    unplayed = (text.removeprefix(NOT_PLAYED) for text in texts if text not in played)
    named = Kit(tuple(Source(name, kind="ignored") for name in unplayed))
    return read_kit(played, book, fields.where(key), weapons) + named


def _rules(fields: Fields, key: str, book: Book) -> tuple[Rule, ...]:
    return tuple(rule_in(fields, key, name, book, "rule") for name in fields.texts(key))
