"""A Ninth Age design, as read from its file."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from warwright.combat.ranks import Base, read_base
from warwright.core.book import Book
from warwright.core.effects import Kit
from warwright.core.errors import quoted
from warwright.core.fields import Fields
from warwright.core.kits import read_kit
from warwright.core.lines import MOST_MODELS
from warwright.core.names import did_you_mean
from warwright.core.prices import MOST_POINTS, stated_points
from warwright.core.units import Design
from warwright.dice.notation import Dice

RIDER = "Rider"
CATEGORIES = ("Character", "Core", "Special")
WEAPON_KINDS = ("weapon", "missile weapon")

_USUAL_BASES = (Base(40, 40), Base(20, 20), Base(25, 50), Base(40, 40), Base(50, 75), Base(50, 100))


class Part(NamedTuple):
    """What attacks: a rider, a mount, or the whole of a model on foot."""

    name: str
    att: Dice
    off: int
    strength: int
    ap: int
    agi: int
    aim: int | None


class Body(NamedTuple):
    """The characteristics of the model as a whole."""

    height: int
    cha: int
    mob: int
    dis: int
    hp: int
    defence: int
    res: int
    arm: int
    rsr: Dice | None
    base: Base


class Steed(NamedTuple):
    """A mount that a character may take."""

    part: Part
    height: int
    cha: int
    mob: int
    arm: int
    base: Base
    kit: Kit
    points: Fraction


class Profile(NamedTuple):
    design: Design
    category: str | None
    body: Body
    parts: tuple[Part, ...]
    kit: Kit
    steed: Steed | None
    guards: tuple[str, ...]
    """The X of Bodyguard (X). With none, any character is guarded."""
    points: Fraction | None
    extra_model: Fraction | None
    sizes: tuple[int, int]
    options: Mapping[str, Fraction]
    """The price of each option, by its rule's id."""
    one_of: tuple[str, ...]
    """Ids of options of which the unit has exactly one: the first, unless told otherwise."""


def read_profile(design: Design, book: Book) -> Profile:
    fields = design.fields()
    stats = fields.table("stats")
    body = _body(stats, fields)
    tables = fields.tables("parts")
    parts = [_part(table.text("name"), table.table("stats")) for table in tables]
    if len({part.name for part in parts}) < len(parts):
        raise fields.refuse("parts", "has two parts of one name", "Give each its own.")
    parts = parts or [_part(RIDER, stats)]
    names = [part.name for part in parts]
    kit = _kit(fields, book, names, ("equipment", "command", "rules"))
    for table, name in zip(tables, names, strict=False):
        kit += _kit(table, book, names, ("equipment", "rules")).on_part(name)
    steed = _steed(fields.table("steed"), book) if fields.has("steed") else None
    options = fields.table("options", {})
    profile = Profile(
        design=design,
        category=fields.choice("category", CATEGORIES, None),
        body=body,
        parts=tuple(parts),
        # What a character on foot can do is not passed on to a steed that he takes.
        kit=kit if tables else kit.on_part(RIDER),
        steed=steed,
        guards=fields.texts("guards"),
        points=stated_points(fields),
        extra_model=fields.number("extra_model", 0, MOST_POINTS, None),
        sizes=(
            fields.whole("min_models", 1, MOST_MODELS, 1),
            fields.whole("max_models", 1, MOST_MODELS, MOST_MODELS),
        ),
        options={
            _rule_id(name, fields, "options", book): options.number(name, 0, MOST_POINTS)
            for name in options.record
        },
        one_of=tuple(_rule_id(name, fields, "one_of", book) for name in fields.texts("one_of")),
    )
    fields.close()
    return profile


def _body(stats: Fields, fields: Fields) -> Body:
    height = stats.whole("Height", 0, 5)
    return Body(
        height=height,
        cha=stats.whole("Cha|Charge", 0, 30),
        mob=stats.whole("Mob|Mobility", 0, 30),
        dis=stats.whole("Dis|Discipline|Cou|Courage", 0, 10),
        hp=stats.whole("HP|Health Points", 1, 50),
        defence=stats.whole("Def", 0, 10),
        res=stats.whole("Res", 0, 10),
        arm=stats.whole("Arm|Armour", 0, 6),
        rsr=stats.dice("Rsr", default=None),
        base=read_base(fields, _USUAL_BASES[height]),
    )


def _part(name: str, stats: Fields) -> Part:
    return Part(
        name=name,
        att=stats.dice("Att|Attacks"),
        off=stats.whole("Off", 0, 10),
        strength=stats.whole("Str|Strength", 0, 10),
        ap=stats.whole("AP", 0, 10),
        agi=stats.whole("Agi|Agility", 0, 10),
        aim=stats.whole("Aim", 1, 6, None),
    )


def _steed(fields: Fields, book: Book) -> Steed:
    stats = fields.table("stats")
    part = _part(fields.text("name", "Steed"), stats)
    if part.name == RIDER:
        raise fields.refuse("name", f"cannot be {RIDER}", "Give the steed a name of its own.")
    return Steed(
        part=part,
        height=stats.whole("Height", 0, 5),
        cha=stats.whole("Cha|Charge", 0, 30),
        mob=stats.whole("Mob|Mobility", 0, 30),
        arm=stats.whole("Arm|Armour", 0, 6, 0),
        base=read_base(fields, _USUAL_BASES[2]),
        kit=_kit(fields, book, (), ("rules",)).on_part(part.name),
        points=fields.number("points", 0, MOST_POINTS, Fraction()),
    )


def _kit(fields: Fields, book: Book, parts: list[str] | tuple[()], keys: tuple[str, ...]) -> Kit:
    return sum((read_kit(fields.texts(key), book, fields.where(key), parts) for key in keys), Kit())


def _rule_id(name: str, fields: Fields, key: str, book: Book) -> str:
    rule = book.named(name)
    if rule is None:
        fix = did_you_mean(name, [known.name for known in book.rules.values()])
        raise fields.refuse(key, f"names {quoted(name)}, which is no rule or equipment", fix)
    return rule.id
