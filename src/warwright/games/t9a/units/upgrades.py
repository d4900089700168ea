"""Options that a design describes for itself, such as a catalogue's mounts and magic items."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from warwright.combat.ranks import read_base
from warwright.core.fields import Fields, Record
from warwright.core.names import fold, name_variants
from warwright.core.pricing.prices import MOST_POINTS
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Effect, Kit, Source
from warwright.core.rules.options import Options
from warwright.games.t9a.units.abilities import (
    declared,
    is_for_others,
    is_of_an_ability,
    is_on_attackers,
)
from warwright.games.t9a.units.parts import (
    CARRIED,
    MODEL_STATS,
    MOST_ARM,
    TYPES,
    WEAPON_KINDS,
    ModelStats,
    Part,
    read_carried,
    read_parts,
)
from warwright.games.t9a.units.variants import check_doubt, keys_with, read_variants
from warwright.games.t9a.units.words.items import OF_A_DEFENCE

COPIES = re.compile(r"([2-9]) ?x ([^()]+)")
"""An option for several of one item."""

_GIGANTIC = 5
_MOST_COPIES = 1000


class Upgrade(NamedTuple):
    name: str
    group: str
    """A unit takes at most one upgrade of a group."""
    points: Fraction
    per_model: Fraction
    changes: Mapping[str, Any]
    """The fields of the `ModelStats` that it replaces."""
    armour_bonus: int
    aim: int | None
    parts: tuple[Part, ...]
    kit: Kit
    """What it gives the model's first part, and then its own parts."""
    assumed: bool
    """Whether the unit has it only because it is its group's default."""


class Upgrades:
    """A design's `upgrades`. A character may have hundreds, so each is read only when wanted."""

    def __init__(self, fields: Fields, stats: ModelStats, book: Book) -> None:
        self._place, self._stats, self._book = fields.place, stats, book
        written = fields.raw("upgrades", [])
        as_imported = fields.has("source") and isinstance(written, list)
        if as_imported and all(isinstance(each, dict) and "name" in each for each in written):
            self.records: Sequence[Record] = written
        else:
            # Those that a player typed are read at once, so that any mistake is reported.
            self.records = [
                _with_usual_keys(table, self._read(table)) for table in fields.tables("upgrades")
            ]

    def names(self) -> list[str]:
        return list(dict.fromkeys(str(record["name"]) for record in self.records))

    def items(self) -> set[str]:
        """The folded names of those of which a unit may name several copies."""
        return {fold(str(record["name"])) for record in self.records if _is_an_item(record)}

    def groups(self) -> dict[str, list[str]]:
        """The names, by their group. Those of none come under an empty name."""
        groups: dict[str, list[str]] = {}
        for record in self.records:
            names = groups.setdefault(Fields(record, self._place).text("group", ""), [])
            if record["name"] not in names:
                names.append(str(record["name"]))
        return groups

    def prices(self) -> list[str]:
        """Each with its price, for a card."""
        prices = []
        for record in self.records:
            under = f" ({record['under']})" if "under" in record else ""
            each = record.get("per_model")
            price = f"{each} a model" if each else record.get("points", 0)
            prices.append(f"{record['name']}{under} {price}")
        return prices

    def taken(self, options: Options, commands: Collection[str] = ()) -> tuple[Upgrade, ...]:
        """Those that the unit line names, after what comes with them and the other defaults.

        `commands` are the folded names of its command options, on which a variant may depend.
        """
        counts = Counter(map(fold, options.left()))
        written = {fold(option): n for n, option in enumerate(options.left())}
        names = [name for name in self.names() if written and options.take(name)]
        chosen = self._named(sorted(names, key=lambda name: written.get(fold(name), 0)))
        usual = self._defaults(chosen)
        held = {*commands, *(fold(str(record["name"])) for record in (*usual, *chosen))}
        kept = (self._read_record(record, held, counts) for record in usual)
        return (
            *(each._replace(assumed=bool(each.group)) for each in kept),
            *(self._read_record(record, held, counts) for record in chosen),
        )

    def _named(self, names: Sequence[str]) -> list[Record]:
        """Their records, each after any that it is `under`. Several may have one name."""
        chosen: list[Record] = []
        wanted = list(names)
        for name in wanted:
            namesakes = [record for record in self.records if record["name"] == name]
            held = [*wanted, *(record["name"] for record in self._defaults(self._first(wanted)))]
            namesakes.sort(key=lambda r: (r.get("under") not in held, "under" in r))
            under = namesakes[0].get("under") if namesakes else None
            chosen = [*chosen, *namesakes[:1]] if name in names else [*namesakes[:1], *chosen]
            if under and under not in held:
                wanted.append(under)
        return chosen

    def _first(self, names: Sequence[str]) -> list[Record]:
        return [r for r in self.records if r["name"] in names and "under" not in r]

    def _defaults(self, chosen: Sequence[Record]) -> list[Record]:
        """What a unit has without asking, given what it has asked for."""
        takes = [name for record in chosen for name in self._texts(record, "takes")]
        drops = [name for record in chosen for name in self._texts(record, "drops")]
        offered = self._first(takes) if takes else []
        offered += [r for r in self.records if r.get("default") and r["name"] not in drops]
        usual: list[Record] = []
        for record in offered:
            held = (*chosen, *usual)
            is_replaced = "group" in record and any(
                each.get("group") == record["group"] for each in held
            )
            is_open = "under" not in record or any(e["name"] == record["under"] for e in held)
            if is_open and not is_replaced and not any(record is each for each in held):
                usual.append(record)
        return usual

    def _texts(self, record: Record, key: str) -> tuple[str, ...]:
        return self._fields(record).texts(key) if key in record else ()

    def _fields(self, record: Record) -> Fields:
        return Fields(record, self._place, f"upgrades[{record['name']}].")

    def _read_record(self, record: Record, held: Collection[str], counts: Counter[str]) -> Upgrade:
        variant = keys_with(read_variants(self._fields(record)), held, self._place)
        fields = self._fields({**record, **variant})
        check_doubt(fields, str(record["name"]), self._place)
        upgrade = self._read(fields, counts[fold(str(record["name"]))] * _is_an_item(record))
        fields.close()
        return upgrade

    def _read(self, fields: Fields, named: int = 0) -> Upgrade:
        """`named` is how many of it the unit line has."""
        number = fields.whole("number", 1, _MOST_COPIES, 1)
        count = max(named, number)
        fields.allow("default", "under", "takes", "drops", "variants", "doubt")
        changes: dict[str, Any] = {}
        aim = None
        if fields.has("stats"):
            stats = fields.table("stats")
            aim = stats.whole("Aim", 0, 6, None)
            changes = {f: stats.whole(*how) for f, how in MODEL_STATS.items() if stats.has(how[0])}
        if fields.has("base"):
            changes["base"] = read_base(fields, self._stats.base)
        if fields.has("type"):
            changes["type"] = fields.choice("type", TYPES)
        parts, theirs = read_parts(fields, self._book)
        kit = read_carried(fields, self._book, (), *CARRIED)
        kit = self._of_copies(fields, kit, count) + theirs
        return Upgrade(
            name=fields.text("name"),
            group=fields.text("group", ""),
            points=fields.number("points", -MOST_POINTS, MOST_POINTS, Fraction()) * count / number,
            per_model=fields.number("per_model", -MOST_POINTS, MOST_POINTS, Fraction()),
            changes=changes,
            armour_bonus=fields.whole("armour_bonus", 0, 6, 0),
            aim=aim,
            parts=parts,
            kit=kit + unplayed_kit(fields.texts("ignored")),
            assumed=False,
        )

    def _of_copies(self, fields: Fields, kit: Kit, count: int) -> Kit:
        """`kit` is that of one. Copies for which it has no abilities are listed as not played."""
        kits = [kit]
        for table in fields.tables("copies"):
            own = (declared(n, table.texts(n), self._book, table.where(n)) for n in table.record)
            kits.append(sum(own, kit.only(lambda source: not source.lineage[-1].declared)))
        if count <= len(kits) or not kit.effects:
            return kits[min(count, len(kits)) - 1]
        return kits[-1] + further_copies(fields.text("name"), len(kits))


def _is_an_item(record: Record) -> bool:
    keys = {key.lower() for key, value in record.items() if value}
    return bool(keys & {"abilities", "ignored"}) and not keys & {"parts", "equipment", "per_model"}


def further_copies(name: str, played: int = 1) -> Kit:
    return unplayed_kit([f"{name} (all but {played if played > 1 else 'one'})"])


def _with_usual_keys(table: Fields, upgrade: Upgrade) -> Record:
    """The record, with the keys that are looked up directly in their usual spelling."""
    direct = {
        "name": upgrade.name,
        "default": table.yes("default"),
        "points": table.raw("points", 0),
        "per_model": table.raw("per_model", 0),
    }
    direct |= {key: table.text(key) for key in ("group", "under") if table.text(key, "")}
    direct |= {key: table.texts(key) for key in ("takes", "drops") if table.has(key)}
    folded = {*map(fold, direct), "group", "under"}
    return {key: value for key, value in table.record.items() if fold(key) not in folded} | direct


def unplayed_kit(names: Sequence[str]) -> Kit:
    """Things that a unit has and Warwright does not apply. Results list them as ignored."""
    return Kit(tuple(Source(name, None, "ignored") for name in names))


def upgraded(
    stats: ModelStats, parts: tuple[Part, ...], kit: Kit, upgrades: Sequence[Upgrade]
) -> tuple[ModelStats, tuple[Part, ...], Kit]:
    """The model with these upgrades. Its first part takes them, and all of a crew their weapons."""
    crew = crew_of(parts)
    for upgrade in upgrades:
        stats = stats._replace(**upgrade.changes)
        stats = stats._replace(arm=min(stats.arm + upgrade.armour_bonus, MOST_ARM))
        if upgrade.aim is not None:
            parts = tuple(p._replace(aim=upgrade.aim) if p.name in crew else p for p in parts)
        parts += upgrade.parts
        kit += upgrade.kit.on_part(crew[0])
        for name in crew[1:]:
            weapons = upgrade.kit.on_part(name, *WEAPON_KINDS).effects
            kit += Kit((), tuple(effect for effect in weapons if effect.part == name))
    return stats, parts, kit


def crew_of(parts: Sequence[Part]) -> list[str]:
    """The first part's name, and those of the same stats that follow it as "NAME 2" and so on."""
    pairs = zip(parts, name_variants(parts[0].name), strict=False)
    return [name for part, name in pairs if part == parts[0]._replace(name=name)]


def without_riders_defences(kit: Kit, upgrades: Sequence[Upgrade]) -> Kit:
    """A mount with its own Arm cancels the rider's armour, and one with its own Def his Parry.

    One of Height 5 also cancels what his items and army rules do to protect him alone.
    """
    mounts = [upgrade for upgrade in upgrades if upgrade.parts]
    own = {field for mount in mounts for field in mount.changes}
    words = {"arm": ("arm", "suit", "fixed arm", "most arm"), "defence": ("parry",)}
    idle = {word for field, each in words.items() if field in own for word in each}
    is_massive = any(mount.changes.get("height") == _GIGANTIC for mount in mounts)
    if not (idle or is_massive):
        return kit
    its = {source for mount in mounts for source in mount.kit.sources}

    def is_kept(effect: Effect) -> bool:
        if not is_of_an_ability(effect):
            return effect.word not in idle
        protects = effect.word in OF_A_DEFENCE or is_on_attackers(effect)
        is_cancelled = effect.word in idle or (is_massive and protects)
        return effect.source in its or is_for_others(effect) or not is_cancelled

    return Kit(kit.sources, tuple(filter(is_kept, kit.effects)))
