"""The weapons of a warscroll, the ways to take them, and the stats of its damage table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from warwright.core.errors import quoted
from warwright.core.fields import Fields, as_number
from warwright.core.names import did_you_mean, fold, plain
from warwright.core.rules.book import Book
from warwright.core.rules.effects import Kit
from warwright.core.rules.kits import read_kit
from warwright.core.units.lines import MOST_MODELS
from warwright.dice.notation import ZERO, Dice
from warwright.games.aos3.units.words import BYPASSES

SLAYING = ("cauldron", "stele")
"""The words of weapons that slay outright, and so have no stats but a range."""

LONGEST_MELEE = 3
_FARTHEST = 300
_SPAN = re.compile(r'(\d{1,3})"? ?- ?(\d{1,3})"?')

_UNNAMED = "Weapon"


class WeaponStats(NamedTuple):
    """A weapon in one column of the damage table."""

    nearest: int
    range: float
    attacks: Dice = ZERO
    hit: int = 0
    wound: int = 0
    rend: int = 0
    """Above 0, though warscrolls write it with a minus."""
    damage: Dice = ZERO

    @property
    def facts(self) -> dict[str, int]:
        """What its target's rules may ask. Rolled Damage counts as its mean, rounded down."""
        return {"weapon damage": int(self.damage.mean), "weapon rend": self.rend}

    def reaches(self, inches: float) -> bool:
        return self.nearest <= inches <= self.range


@dataclass(frozen=True, slots=True, eq=False)
class Weapon:
    name: str
    aliases: tuple[str, ...]
    columns: tuple[WeaponStats, ...]
    kit: Kit
    missile: bool
    mount: bool
    models: int | None
    """How many carry it in a unit of the size written, if not all."""
    replaces: str | None
    """The weapon that it can be taken in place of. Without one it is always carried."""
    along: str | None
    """The weapon that it comes with: the same models carry both."""
    one_in: int | None
    up_to: int
    """How many models in each `one_in` may take it."""
    champion: bool
    """Whether only the champion can take it."""

    def named_by(self, asked: Iterable[str]) -> dict[str, bool]:
        """Whether it is meant, for each of some facts that is like "using:SPEAR or LANCE"."""
        names = {fact: fact[6:].split(" or ") for fact in asked if fact.startswith("using:")}
        return {f: any(fold(n) in fold(self.name) for n in each) for f, each in names.items()}

    @property
    def slays(self) -> bool:
        return any(map(self.kit.says, SLAYING))

    @property
    def counts_enemies(self) -> bool:
        """Whether its attacks depend on how many enemy models are near."""
        return self.kit.says("bypass storm") or self.kit.says("attacks by models")

    @property
    def bypasses(self) -> bool:
        """Whether its attacks deal mortal wounds, with no rolls to hit, wound or save."""
        return any(map(self.kit.says, BYPASSES))


@dataclass(frozen=True, slots=True, eq=False)
class Loadout:
    """Weapons and other gear that some or all of a unit's models can take."""

    names: tuple[str, ...]
    """What a unit line may call it, its own name first."""
    weapons: tuple[Weapon, ...]
    replaces: tuple[Weapon, ...]
    """Only a model that has one of these can take it, and gives up all of them."""
    default: bool = False
    """Whether it goes to all the models that may take it, and take no other of its group."""
    one_in: int | None = None
    up_to: int = 1
    champion: bool = False
    kit: Kit = field(default_factory=Kit)
    stats: Mapping[str, Any] = field(default_factory=dict)
    """The fields of the warscroll that it changes."""
    abilities: tuple[str, ...] = ()
    """The folded names of the declared abilities that a unit has only with it."""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def share(self) -> str:
        """Who may take one that has `one_in`."""
        if self.one_in == 1:
            return "any model"
        return f"{'one model' if self.up_to == 1 else f'{self.up_to} models'} in {self.one_in}"

    def allowed(self, models: int) -> int:
        """How many models may take it in a unit of this size."""
        one_in = self.one_in or 1
        # Rounding down would leave the models of an understrength unit unarmed.
        blocks = -(-models // one_in) if self.default else models // one_in
        return min(models, blocks * self.up_to)


def names_of(weapon: Weapon, weapons: Sequence[Weapon]) -> tuple[str, ...]:
    """Its name and aliases, and its last word unless another weapon ends alike."""
    endings = [fold(other.name.split()[-1]) for other in weapons if other.name]
    last = weapon.name.split()[-1:]
    return (weapon.name, *weapon.aliases, *(w for w in last if endings.count(fold(w)) == 1))


def swaps_of(weapons: Sequence[Weapon]) -> Iterator[tuple[Loadout, ...]]:
    """The groups of loadouts that the weapons' own `replaces` keys stand for."""

    def swap(weapon: Weapon, *old: Weapon) -> Loadout:
        who = weapon.one_in, weapon.up_to, weapon.champion
        return Loadout(names_of(weapon, weapons), (weapon,), old, False, *who)

    for basic in weapons:
        if others := [weapon for weapon in weapons if weapon.replaces == basic.name]:
            whole = [weapon for weapon in others if not (weapon.one_in or weapon.champion)]
            yield replace(swap(basic, basic), default=True), *(swap(w, basic) for w in whole)
            yield from ((swap(w, basic, *whole),) for w in others if w.one_in and not w.champion)
            troops = [weapon for weapon in others if not weapon.champion]
            if champions := [swap(w, basic, *troops) for w in others if w.champion]:
                yield tuple(champions)


def read_loadout(fields: Fields, weapons: Sequence[Weapon]) -> Loadout:
    """All but its `rules`, `stats` and `group`."""
    known = {weapon.name: weapon for weapon in weapons if not (weapon.replaces or weapon.along)}

    def listed_under(key: str) -> tuple[Weapon, ...]:
        names = (_known_weapon(fields, key, name, list(known)) for name in fields.texts(key))
        return tuple(known[name] for name in dict.fromkeys(names))

    loadout = Loadout(
        names=(fields.text("name"), *fields.texts("aliases")),
        weapons=listed_under("weapons"),
        replaces=listed_under("replaces"),
        default=fields.yes("default"),
        one_in=fields.whole("one_in", 1, MOST_MODELS, None),
        up_to=fields.whole("up_to", 1, MOST_MODELS, 1),
        champion=fields.yes("champion"),
        abilities=tuple(map(fold, fields.texts("abilities"))),
    )
    if loadout.up_to > (loadout.one_in or 1):
        raise fields.refuse("up_to", "needs a `one_in` that is no smaller", "Make that 5, say.")
    if loadout.champion and loadout.one_in:
        raise fields.refuse("one_in", "cannot go with champion", "Keep one of them.")
    return loadout


def by_column(fields: Fields, columns: int) -> list[Fields]:
    """The table `stats`, split up by column of the damage table. The caller must close each."""
    stats = fields.table("stats")
    values = {}
    for key, written in stats.record.items():
        stats.has(key)
        value = written.split(";") if isinstance(written, str) and ";" in written else written
        if isinstance(value, list) and len(value) != columns:
            fix = "Give one for each column of the `damage_table`."
            raise stats.refuse(key, f"has {len(value)} values where {columns} would fit", fix)
        values[key] = value if isinstance(value, list) else [value] * columns
    # Without a list the columns are alike, and reading them all would only cost time.
    varies = any(value != value[:1] * columns for value in values.values())
    return [
        Fields({key: value[column] for key, value in values.items()}, fields.where("stats"))
        for column in range(columns if varies else 1)
    ]


def is_dash(fields: Fields, key: str) -> bool:
    """Whether a stat is left out, or written as a warscroll's dash."""
    return plain(str(fields.raw(key, "-"))).lower() in ("-", "", "none")


def read_weapons(fields: Fields, columns: int, size: int, book: Book) -> tuple[Weapon, ...]:
    tables = fields.tables("weapons")
    names = {fold(table.text("name", _UNNAMED)): table.text("name", _UNNAMED) for table in tables}
    if len(names) < len(tables):
        raise fields.refuse("weapons", "has two weapons of one name", "Give each its own.")
    hosts = [table for table in tables if not table.has("with")]
    basic = [table.text("name", _UNNAMED) for table in hosts if not table.has("replaces")]
    nameable = {"replaces": basic, "with": [table.text("name", _UNNAMED) for table in hosts]}
    return tuple(_weapon(table, columns, size, nameable, book) for table in tables)


def _weapon(
    fields: Fields, columns: int, size: int, nameable: dict[str, list[str]], book: Book
) -> Weapon:
    name = fields.text("name", _UNNAMED)
    kit = read_kit(fields.texts("rules"), book, fields.where("rules")).on_part(name)
    stats = [_stats(column, kit) for column in by_column(fields, columns)]
    weapon = Weapon(
        name=name,
        aliases=fields.texts("aliases"),
        columns=tuple(stats * (columns // len(stats))),
        kit=kit,
        missile=fields.yes("missile", stats[0].range > LONGEST_MELEE),
        mount=fields.yes("mount|crew|companion"),
        models=fields.whole("models", 1, size, None),
        replaces=_other_weapon(fields, "replaces", nameable["replaces"]),
        along=_other_weapon(fields, "with", nameable["with"]),
        one_in=fields.whole("one_in", 1, MOST_MODELS, None),
        up_to=fields.whole("up_to", 1, MOST_MODELS, 1),
        champion=fields.yes("champion"),
    )
    if weapon.replaces is None and (weapon.one_in or weapon.champion):
        fix = "Name the weapon that it `replaces`, or give a fixed number of `models`."
        raise fields.refuse("one_in" if weapon.one_in else "champion", "needs replaces", fix)
    if weapon.replaces and weapon.models:
        fix = "Say instead that one model in so many has it, with `one_in`."
        raise fields.refuse("models", "cannot go with replaces", fix)
    if weapon.along and (weapon.replaces or weapon.models):
        other = "replaces" if weapon.replaces else "models"
        raise fields.refuse("with", f"cannot go with {other}", f"Put {other} on {weapon.along}.")
    if weapon.up_to > (weapon.one_in or 1):
        raise fields.refuse("up_to", "needs a `one_in` that is no smaller", "Make that 5, say.")
    return weapon


def _other_weapon(fields: Fields, key: str, names: list[str]) -> str | None:
    written = fields.text(key, None)
    return None if written is None else _known_weapon(fields, key, written, names)


def _known_weapon(fields: Fields, key: str, written: str, names: list[str]) -> str:
    found = next((name for name in names if fold(name) == fold(written)), None)
    if found is None:
        fix = did_you_mean(written, names, "Name a weapon that has no `replaces` or `with`.")
        raise fields.refuse(key, f"names {quoted(written)}, which it does not carry", fix)
    return found


def _stats(fields: Fields, kit: Kit) -> WeaponStats:
    span = _SPAN.fullmatch(plain(str(fields.raw("Range", 1))))
    if span and int(span[1]) <= int(span[2]):
        stats = WeaponStats(int(span[1]), int(span[2]))
    else:
        stats = WeaponStats(0, float(fields.number("Range", 0, _FARTHEST, 1)))
    if any(map(kit.says, BYPASSES)):
        stats = stats._replace(attacks=fields.dice("Attacks|A"))
    elif not any(map(kit.says, SLAYING)):
        stats = stats._replace(
            attacks=fields.dice("Attacks|A"),
            hit=fields.whole("Hit|To Hit", 1, 6),
            wound=fields.whole("Wound|To Wound", 1, 6),
            rend=_rend(fields),
            damage=fields.dice("Damage|Dmg|D"),
        )
    fields.close()
    return stats


def _rend(fields: Fields) -> int:
    if is_dash(fields, "Rend"):
        return 0
    number = as_number(fields.raw("Rend"))
    if number is None or number.denominator != 1 or abs(number) > 6:
        fix = 'Write "-", or a whole number from -1 to -6.'
        raise fields.refuse("Rend", f"cannot be {quoted(fields.raw('Rend'))}", fix)
    return abs(int(number))
