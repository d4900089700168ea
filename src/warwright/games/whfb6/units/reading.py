"""Reading a Warhammer design's keys into its profile."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from warwright.combat.ranks import Base, read_base
from warwright.core.errors import quoted
from warwright.core.fields import REQUIRED, Fields, Record
from warwright.core.names import fold, listed
from warwright.core.pricing.prices import MOST_POINTS, stated_points, stated_sizes
from warwright.core.rules.book import Book
from warwright.core.rules.kits import read_kit, rule_in
from warwright.core.units.designs import Design
from warwright.core.units.lines import MOST_MODELS
from warwright.dice.notation import Dice
from warwright.games.whfb6.units.profile import (
    COMMAND,
    FLYING_STEED_LOSS,
    KINDS,
    MOST_UNIT_STRENGTH,
    RIDER,
    SLOTS,
    STEED,
    Creature,
    Stats,
    WarhammerProfile,
    part_names,
)

_RANDOM_MOVES = {Dice((6, 6)): 6, Dice((6, 6, 6)): 9}
_LEADERSHIP = re.compile(r"\+\d ?(?:ld|leadership)", re.IGNORECASE)
_NO_BASE = Base(0, 0)
_MOST_WOUNDS = 30
"""The rulebook's scale ends at 10, but some published monsters have more."""


def read_profile(design: Design, book: Book) -> WarhammerProfile:
    fields = design.fields()
    kind = fields.choice("kind", KINDS, "humanoid")
    race, slot = fields.text("race", None), fields.choice("slot", SLOTS, None)
    if kind == "herd":
        beast, master = fields.table("beast|beasts"), fields.table("master|masters")
        profile = _model_profile(
            design, beast, "beast", beast.text("name", design.name), book
        )._replace(
            kind=kind,
            master=_model_profile(
                design, master, "humanoid", master.text("name", "Beast Masters"), book
            ),
            packs=fields.whole("packs", 1, MOST_MODELS // 10, 1),
        )
    else:
        profile = _model_profile(design, fields, kind, design.name, book)
    if kind == "humanoid":
        types = [key.replace("-", " ") for key in book.entry("types") if key != "authority"]
        chosen = fields.choice("type", types, None)
        profile = profile._replace(type=chosen and chosen.replace(" ", "-"))
    options = fields.table("options", {})
    # A unit takes its tests on its champion's Leadership.
    champion = [
        t if _LEADERSHIP.fullmatch(t) else f"champion: {t}" for t in fields.texts("champion")
    ]
    profile = profile._replace(
        race=race,
        slot=slot,
        champion=read_kit(champion, book, fields.where("champion")).on_part(RIDER),
        points=stated_points(fields),
        extra_model=fields.number("extra_model", 0, MOST_POINTS, None),
        sizes=stated_sizes(fields),
        options={
            _option_id(name, fields, book): options.number(name, 0, MOST_POINTS)
            for name in options.record
        },
        upgrades=_upgrades(fields),
        may_lead=fields.yes("may_lead", True),
        leader=_leader(design, fields),
        cannot_fight=fields.text("cannot_fight", ""),
    )
    fields.close()
    if profile.points is None and profile.leader:
        raise fields.refuse("leader", "belongs to a unit with a stated price", "Add points.")
    priced = profile.options or profile.upgrades or profile.extra_model is not None
    if profile.points is None and priced:
        key = "options" if profile.options else "upgrades" if profile.upgrades else "extra_model"
        raise fields.refuse(key, "belongs to a unit with a stated price", "Add points, or drop it.")
    return profile


def _leader(design: Design, fields: Fields) -> Design | None:
    if not fields.has("leader"):
        return None
    record = fields.raw("leader")
    if not isinstance(record, Mapping):
        raise fields.refuse("leader", "is not a table", "Give it a name and stats.")
    place = fields.where("leader")
    name = Fields(record, place).text("name", "Leader")
    return replace(design, name=name, place=place, record=record, reference="")


def _upgrades(fields: Fields) -> Record:
    upgrades = fields.raw("upgrades", {})
    if not isinstance(upgrades, Mapping):
        raise fields.refuse("upgrades", "is not a table", 'Write it as { "Name" = 10 }.')
    return upgrades


def _model_profile(
    design: Design, fields: Fields, kind: str, name: str, book: Book
) -> WarhammerProfile:
    """One kind of model: the whole of most designs, or the beasts or the masters of a herd."""
    rides = kind in ("humanoid", "hero")
    steed = _steed(fields, book) if rides and fields.has("steed") else None
    if kind == "steed":
        creature = _mount(fields, name, book)
    else:
        creature = _creature(fields, "humanoid" if rides else kind, name, steed, book)
    base = read_base(fields, _NO_BASE)
    return WarhammerProfile(
        design=design,
        kind=kind,
        creature=creature,
        steed=steed,
        base=None if base is _NO_BASE else base,
        unit_strength=fields.whole("unit_strength|US", 1, MOST_UNIT_STRENGTH, None),
    )


def _creature(fields: Fields, kind: str, name: str, steed: Creature | None, book: Book) -> Creature:
    stats, random_move = _stats(fields.table("stats"), kind)
    natures = [key for key in book.entry("natures", kind) if key != "authority"]
    parts = part_names(steed)
    kit = read_kit(_habitat(fields, book), book, fields.place)
    for key in ("equipment", "command", "rules|abilities"):
        kit += read_kit(_in_full(fields.texts(key)), book, fields.where(key), parts)
    return Creature(
        name=name,
        kind=kind,
        stats=stats,
        random_move=random_move,
        nature=fields.choice("nature", natures, "warm-blooded"),
        technology=fields.whole("technology|tech", 1, 4, 3) if kind == "humanoid" else 0,
        kit=kit,
    )


def _in_full(texts: Sequence[str]) -> list[str]:
    whole = fold("full command")
    return [name for text in texts for name in (COMMAND if fold(text) == whole else (text,))]


def _habitat(fields: Fields, book: Book) -> list[str]:
    written = fields.text("habitat", "plains")
    rule = book.named(written)
    if rule is None or rule.kind != "habitat":
        names = [each.aliases[0] for each in book.rules.values() if each.kind == "habitat"]
        fix = f"Write {listed(names, 'or')}."
        raise fields.refuse("habitat", f"cannot be {quoted(written)}", fix)
    return [] if rule.id == "plains" else [rule.name]


def _steed(fields: Fields, book: Book) -> Creature:
    written = fields.raw("steed")
    if isinstance(written, str):
        design = book.design(written)
        if design is None:
            steeds = [each.name for each in book.designs if each.record.get("kind") == "steed"]
            fix = f"Write {listed(steeds, 'or')}, or a table with its stats."
            raise fields.refuse("steed", f"names {quoted(written)}, which is not built in", fix)
        table = Fields(design.record, fields.where("steed"))
    else:
        table = fields.table("steed")
    name = table.text("name", STEED)
    if fold(table.text("kind", "steed")) != "steed" or fold(name) == fold(RIDER):
        fix = "Name a design whose `kind` is steed."
        raise fields.refuse("steed", f"is {quoted(name)}, which is not a steed", fix)
    table.has("models")
    table.has("race")
    return _mount(table, name, book)._replace(points=stated_points(table))


def _mount(fields: Fields, name: str, book: Book) -> Creature:
    stats, random_move = _stats(fields.table("stats"), "steed")
    # A steed's wings have their own price and limits.
    wings = book.rules["fly"]
    key = "rules|abilities"
    texts = ["Flying steed" if book.named(text) is wings else text for text in fields.texts(key)]
    kit = read_kit(texts, book, fields.where(key))
    bought_back = fields.whole("move_bought_back", 0, FLYING_STEED_LOSS, 0)
    if bought_back and not kit.holds("flying-steed"):
        raise fields.refuse("move_bought_back", "is for a steed that flies", "Leave it out.")
    return Creature(name, "steed", stats, random_move, "warm-blooded", 0, kit, bought_back)


def _stats(stats: Fields, kind: str) -> tuple[Stats, Dice | None]:
    key = "M|Move|Movement|Mv"
    move = stats.dice(key, 30)
    if move.sides and move not in _RANDOM_MOVES:
        raise stats.refuse(key, f"cannot be {quoted(move)}", "Write a number, 2D6 or 3D6.")
    found = Stats(
        m=_RANDOM_MOVES.get(move, move.plus),
        ws=stats.whole("WS|Weapon Skill", 0, 10),
        bs=stats.whole("BS|Ballistic Skill", 0, 10, REQUIRED if kind == "humanoid" else 0),
        s=stats.whole("S|Strength", 0, 10),
        t=stats.whole("T|Toughness", 1, 10),
        w=stats.whole("W|Wounds", 1, _MOST_WOUNDS),
        i=stats.whole("I|Initiative", 0, 10),
        a=stats.whole("A|Attacks", 0, 10),
        ld=stats.whole("Ld|Leadership", 0, 10),
    )
    return found, move if move.sides else None


def _option_id(name: str, fields: Fields, book: Book) -> str:
    return "steed" if fold(name) == "steed" else rule_in(fields, "options", name, book).id
