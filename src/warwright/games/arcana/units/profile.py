"""An Armies of Arcana design, as read from its file."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from warwright.core.errors import quoted
from warwright.core.fields import Fields, as_number
from warwright.core.names import plain
from warwright.core.pricing.prices import stated_points
from warwright.core.rules.book import Book
from warwright.core.units.designs import Design
from warwright.games.arcana.units.model import FEARLESS, Model, add_traits, equip
from warwright.games.arcana.units.notation import AttackChoice, read_choice

ROLES = ("troop", "character", "monster", "vehicle", "war machine")
LORES = ("Metal", "Ice", "Illusion", "Beast", "Dark", "Faith", "Air", "Fire", "other")
"""The playtest's six, and then the rulebook's, whose spells are not known."""
BASES = (1, 2, 4, 9)

_FASTEST = 100
_MOST_ATTACKS = 12
_ARMOUR = re.compile(r"(\d{1,2})|(\d{1,2})[ (-]*f(?:ixed)?\)?|fixed[ (-]*(\d{1,2})\)?")
_MORALE = re.compile(r"(\d{1,2})((?:[ ,(-]*(?:fearless|berserk)\)?)*)")


class Profile(NamedTuple):
    design: Design
    role: str
    model: Model
    """Without its mount."""
    mount: Model | None
    mount_name: str
    lore: str | None
    points: Fraction | None


def read_profile(design: Design, book: Book) -> Profile:
    fields = design.fields()
    role = fields.choice("role", ROLES, ROLES[0])
    model = _model(fields, book, [book.rules[FEARLESS].name] if role == "war machine" else [])
    mount, mount_name = None, ""
    if fields.has("mount"):
        table = fields.table("mount")
        mount, mount_name = _model(table, book, []), table.text("name", "its mount")
        # These describe the beast as a unit of its own, which it no longer is.
        for key in ("role", "models", "points|pts|cost", "lore", "faction", "notes"):
            table.has(key)
    lore = fields.choice("lore", LORES, None)
    profile = Profile(design, role, model, mount, mount_name, lore, stated_points(fields))
    fields.close()
    return profile


def _model(fields: Fields, book: Book, implied: list[str]) -> Model:
    stats = fields.table("stats")
    fly = stats.number("Fly|Flight", 0, _FASTEST, Fraction())
    walks = stats.has("Move|Movement") or not fly
    armour, fixed = _armour(stats)
    morale, morale_rules = _morale(stats)
    base, narrow = _base(fields)
    model = Model(
        move=stats.number("Move|Movement", 0, _FASTEST) if walks else Fraction(),
        fly=fly,
        swim=stats.number("Swim", 0, _FASTEST, Fraction()),
        wounds=stats.whole("Wounds|Wnds", 1, 100),
        armour=armour,
        fixed=fixed,
        magic=stats.whole("Magic|Magic Resist", 0, 10),
        morale=morale,
        base=base,
        melee=_attacks(fields, "melee", book),
        missile=_attacks(fields, "missile|missiles", book),
    )
    implied = [*implied, *morale_rules]
    if model.swim:
        implied.append("Swim")
    if narrow:
        implied.append("Narrow base")
    place = fields.where("rules")
    texts = [*implied, *fields.texts("equipment"), *fields.texts("rules")]
    return add_traits(*equip(model, texts, book, place), book, place)


def _attacks(fields: Fields, key: str, book: Book) -> tuple[AttackChoice, ...]:
    place, missile = fields.where(key), key != "melee"
    choices = tuple(read_choice(text, book, place, missile=missile) for text in fields.texts(key))
    if sum(map(len, choices)) > _MOST_ATTACKS:
        raise fields.refuse(key, f"lists more than {_MOST_ATTACKS} attacks", "Join some of them.")
    return choices


def _armour(stats: Fields) -> tuple[int, int | None]:
    """The ordinary armour and the fixed."""
    fixed = stats.whole("Fixed", 0, 10, None)
    written = stats.text("Armour") if fixed is None else stats.text("Armour", "0")
    match = _ARMOUR.fullmatch(plain(written).lower())
    if match is None or (fixed is not None and not match[1]):
        raise stats.refuse("Armour", f"cannot be {quoted(written)}", 'Write 3, or "3 fixed".')
    return (int(match[1]), fixed) if match[1] else (0, int(match[2] or match[3]))


def _morale(stats: Fields) -> tuple[int, list[str]]:
    written = stats.text("Morale")
    match = _MORALE.fullmatch(plain(written).lower())
    if match is None:
        fix = 'Write 8, or "8 fearless", or "8 berserk".'
        raise stats.refuse("Morale", f"cannot be {quoted(written)}", fix)
    return int(match[1]), re.findall("[a-z]+", match[2])


def _base(fields: Fields) -> tuple[int, bool]:
    """The base units of one model, and whether it stands on the old half base."""
    written = fields.text("base", "1")
    number = as_number(written)
    if written in ("1/2", "\u00bd") or number == Fraction(1, 2):
        return 1, True
    if number is None or number not in BASES:
        fix = 'Write 1, 2, 4 or 9, or "1/2" for a 20 mm base.'
        raise fields.refuse("base", f"cannot be {quoted(written)}", fix)
    return int(number), False
