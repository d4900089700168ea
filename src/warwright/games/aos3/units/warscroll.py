"""An Age of Sigmar warscroll, as read from its file."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from warwright.combat.ranks import Base, read_base
from warwright.core.errors import quoted
from warwright.core.fields import Fields, as_number
from warwright.core.names import fold, listed, spelling
from warwright.core.pricing.prices import stated_points
from warwright.core.rules.book import Book, Rule
from warwright.core.rules.effects import Kit, Source
from warwright.core.rules.kits import read_kit, rule_in
from warwright.core.units.designs import Design
from warwright.dice.notation import ZERO, Dice
from warwright.games.aos3.units.weapons import Weapon, by_column, is_dash, read_weapons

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
"""Goes before the name of a command model's rule that an import did not understand."""

_USUAL_BASE = Base(32, 32)
_MOST_WOUNDS = 200
_MOST_CASTS = 10
_YES, _NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0", "")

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
    kit: Kit
    command: Mapping[str, Kit]
    """What its champion, standard and musician bring, for those that it can have."""
    options: tuple[Rule, ...]
    one_of: tuple[Rule, ...]
    """Rules of which the unit has exactly one: the first, unless told otherwise."""
    spells: tuple[Rule, ...]
    casts: int
    """The spells that it casts, and that it unbinds, in a phase if it is a wizard."""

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
        others = [w for w in missiles if w.replaces and (w.slays or w.kit.says("jams"))]
        return [w for w in self.weapons if w.name in [other.replaces for other in others]] + others

    @property
    def has_stand_in_stats(self) -> bool:
        design = self.design
        return STATSHAMMER in design.reference and design.record.get("stats") == STAND_IN


def read_warscroll(design: Design, book: Book) -> Warscroll:
    fields = design.fields()
    size = design.models or 1
    table = _damage_table(fields)
    move, wounds, save, bravery = _characteristics(fields, len(table))
    if table[-1] >= wounds:
        cause = f"reaches {table[-1]}, and a model is slain at {wounds}"
        raise fields.refuse("damage_table", cause, "Lower it, or raise Wounds.")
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
        move=move,
        wounds=wounds,
        save=save,
        bravery=bravery,
        table=table,
        weapons=weapons,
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
    )
    fields.close()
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
    fields: Fields, columns: int
) -> tuple[tuple[Dice, ...], int, tuple[int, ...], int]:
    """Move, Wounds, Save and Bravery."""
    moves, saves, fixed = [], [], set()
    for stats in by_column(fields, columns):
        moves.append(ZERO if is_dash(stats, "Move|M") else stats.dice("Move|M"))
        wounds = stats.whole("Wounds|W", 1, _MOST_WOUNDS)
        saves.append(_or_dash(stats, "Save|Sv", NO_SAVE, NO_SAVE))
        fixed.add((wounds, _or_dash(stats, "Bravery", 20, NO_BRAVERY)))
        stats.close()
    if len(fixed) > 1:
        raise fields.refuse("stats", "has Wounds or Bravery that change", "Give one of each.")
    wounds, bravery = fixed.pop()
    return _one_if_alike(moves), wounds, _one_if_alike(saves), bravery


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
    played = [text for text in texts if not text.startswith(NOT_PLAYED)]
    unplayed = (text.removeprefix(NOT_PLAYED) for text in texts if text not in played)
    named = Kit(tuple(Source(name, kind="ignored") for name in unplayed))
    return read_kit(played, book, fields.where(key), weapons) + named


def _rules(fields: Fields, key: str, book: Book) -> tuple[Rule, ...]:
    return tuple(rule_in(fields, key, name, book, "rule") for name in fields.texts(key))
