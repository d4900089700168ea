"""Options that a design describes for itself, such as a catalogue's mounts and magic items."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from warwright.combat.ranks import read_base
from warwright.core.fields import Fields, Record
from warwright.core.names import fold
from warwright.core.pricing.prices import MOST_POINTS
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit, Source
from warwright.core.rules.options import Options
from warwright.games.t9a.units.parts import (
    MODEL_STATS,
    MOST_ARM,
    ModelStats,
    Part,
    read_carried,
    read_parts,
)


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
            self._records: Sequence[Record] = written
        else:
            # Those that a player typed are read at once, so that any mistake is reported.
            self._records = [
                _with_usual_keys(table, self._read(table)) for table in fields.tables("upgrades")
            ]

    def names(self) -> list[str]:
        return [str(record["name"]) for record in self._records]

    def groups(self) -> dict[str, list[str]]:
        """The names, by their group. Those of none come under an empty name."""
        groups: dict[str, list[str]] = {}
        for record in self._records:
            group = Fields(record, self._place).text("group", "")
            groups.setdefault(group, []).append(str(record["name"]))
        return groups

    def prices(self) -> list[str]:
        """Each with its price, for a card."""
        return [
            f"{record['name']} {record['per_model']} a model"
            if record.get("per_model")
            else f"{record['name']} {record.get('points', 0)}"
            for record in self._records
        ]

    def taken(self, options: Options) -> tuple[Upgrade, ...]:
        """Those that the unit line names, after the defaults of all the other groups."""
        written = {fold(option): n for n, option in enumerate(options.left())}
        named = [r for r in self._records if written and options.take(str(r["name"]))]
        named.sort(key=lambda record: written.get(fold(str(record["name"])), 0))
        chosen = [self._read_record(record) for record in named]
        groups = {upgrade.group for upgrade in chosen} - {""}
        usual = [self._read_record(r) for r in self._records if r.get("default") and r not in named]
        kept = [
            each._replace(assumed=bool(each.group)) for each in usual if each.group not in groups
        ]
        return (*kept, *chosen)

    def _read_record(self, record: Record) -> Upgrade:
        fields = Fields(record, self._place, f"upgrades[{record['name']}].")
        upgrade = self._read(fields)
        fields.close()
        return upgrade

    def _read(self, fields: Fields) -> Upgrade:
        fields.has("default")
        changes: dict[str, Any] = {}
        aim = None
        if fields.has("stats"):
            stats = fields.table("stats")
            aim = stats.whole("Aim", 0, 6, None)
            changes = {f: stats.whole(*how) for f, how in MODEL_STATS.items() if stats.has(how[0])}
        if fields.has("base"):
            changes["base"] = read_base(fields, self._stats.base)
        parts, theirs = read_parts(fields, self._book)
        kit = read_carried(fields, self._book, (), "equipment", "weapons", "rules") + theirs
        return Upgrade(
            name=fields.text("name"),
            group=fields.text("group", ""),
            points=fields.number("points", -MOST_POINTS, MOST_POINTS, Fraction()),
            per_model=fields.number("per_model", -MOST_POINTS, MOST_POINTS, Fraction()),
            changes=changes,
            armour_bonus=fields.whole("armour_bonus", 0, 6, 0),
            aim=aim,
            parts=parts,
            kit=kit + unplayed_kit(fields.texts("ignored")),
            assumed=False,
        )


def _with_usual_keys(table: Fields, upgrade: Upgrade) -> Record:
    """The record, with the keys that are looked up directly in their usual spelling."""
    direct = {
        "name": upgrade.name,
        "default": table.yes("default"),
        "points": table.raw("points", 0),
        "per_model": table.raw("per_model", 0),
    }
    folded = set(map(fold, direct))
    return {key: value for key, value in table.record.items() if fold(key) not in folded} | direct


def unplayed_kit(names: Sequence[str]) -> Kit:
    """Things that a unit has and Warwright does not apply. Results list them as ignored."""
    return Kit(tuple(Source(name, None, "ignored") for name in names))


def upgraded(
    stats: ModelStats, parts: tuple[Part, ...], kit: Kit, upgrades: Sequence[Upgrade], first: str
) -> tuple[ModelStats, tuple[Part, ...], Kit]:
    """The model with these upgrades. `first` names the part that takes their equipment."""
    for upgrade in upgrades:
        stats = stats._replace(**upgrade.changes)
        stats = stats._replace(arm=min(stats.arm + upgrade.armour_bonus, MOST_ARM))
        if upgrade.aim is not None:
            parts = (parts[0]._replace(aim=upgrade.aim), *parts[1:])
        parts += upgrade.parts
        kit += upgrade.kit.on_part(first)
    return stats, parts, kit


def without_riders_defences(kit: Kit, upgrades: Sequence[Upgrade]) -> Kit:
    """A mount with its own Arm cancels the rider's armour, and one with its own Def his Parry."""
    own = {field for upgrade in upgrades if upgrade.parts for field in upgrade.changes}
    words = (("arm", "arm"), ("arm", "suit"), ("defence", "parry"))
    idle = {word for field, word in words if field in own}
    if not idle:
        return kit
    return Kit(kit.sources, tuple(effect for effect in kit.effects if effect.word not in idle))
