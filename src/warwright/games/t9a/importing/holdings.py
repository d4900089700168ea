"""What a unit of a roster holds: its models, and the choices that it has made or is offered."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold
from warwright.games.t9a.importing.gear import STATS, kind

COMMAND = {
    fold("Standard Bearer"): "standard",
    fold("Musician"): "musician",
    fold("Army General"): "general",
    fold("General"): "general",
    fold("Battle Standard Bearer"): "battle standard",
}

_FROM_THE_RIDER = re.compile(r"C ?(\+ ?\d)?")


class Choice(NamedTuple):
    entry: Entry
    groups: tuple[Entry, ...] = ()
    """Those that it is in, from the outermost."""
    parent: Choice | None = None
    """The option that opens it up, if it is not the unit's own."""
    for_each_model: bool = False
    """Whether it lies under the unit's models, so that each of them pays for it."""

    @property
    def group(self) -> Entry | None:
        """The group of which a unit takes one at most, if it is in one."""
        for group in self.groups:
            if group.most == 1:
                return group
        return None

    @property
    def command(self) -> str | None:
        return COMMAND.get(fold(self.entry.name))

    def mentions(self, word: str) -> bool:
        """Whether a word is in its name, or in that of anything that it lies under."""
        here = any(word in each.name.lower() for each in (self.entry, *self.groups))
        return here or (self.parent is not None and self.parent.mentions(word))


class Holdings:
    """One unit, from a catalogue or from a player's roster."""

    def __init__(self, unit: Entry, *, taken: bool) -> None:
        self.unit = unit
        self.taken = taken
        self.troops = _troops(unit)
        """The child that counts its models."""
        self.models = 1
        self.own_profiles = unit.profiles
        if troops := self.troops:
            # A roster has a selection for each model that could be equipped differently.
            alike = (one for one in _members(unit.children) if one.name == troops.name)
            self.models = sum(one.number for one in alike) if taken else troops.number
            self.own_profiles += troops.profiles

    @property
    def is_single(self) -> bool:
        """Whether it can only be one model."""
        return self.troops is None or (self.models == 1 and self.troops.most == 1)

    @cached_property
    def held(self) -> list[Choice]:
        return list(self._choices(self.unit.children, Choice(self.unit), all_offered=False))

    @cached_property
    def offered(self) -> list[Choice]:
        """Every choice, held or not. An option comes before those under it."""
        return list(self._choices(self.unit.children, Choice(self.unit), all_offered=True))

    @cached_property
    def commands(self) -> list[Choice]:
        return [choice for choice in self.offered if choice.command]

    def _choices(
        self, children: Iterable[Entry], place: Choice, *, all_offered: bool
    ) -> Iterator[Choice]:
        for child in children:
            if child.kind == "unit" or not (all_offered or child.number):
                continue
            inner = place
            if child.kind == "group":
                inner = place._replace(groups=(*place.groups, child))
            elif self.troops and child.name == self.troops.name and not place.parent:
                inner = place._replace(groups=(), for_each_model=True)
            elif place.parent and not place.groups and child.least and not self.taken:
                continue  # It is part of its parent: see `with_fixed_parts`.
            elif not self._is_heading(child):
                choice = Choice(child, place.groups, place.parent, place.for_each_model)
                yield choice
                if child.children:
                    inner = place._replace(groups=(), parent=choice)
            if child.children:
                yield from self._choices(child.children, inner, all_offered=all_offered)

    def _is_heading(self, entry: Entry) -> bool:
        """Whether it holds choices and is none itself, as Special Equipment does."""
        if not entry.children or entry.points or entry.points_per_model or entry.profiles:
            return False
        brings = not self.taken and any(child.least for child in entry.children)
        return not brings and fold(entry.name) not in COMMAND

    def with_fixed_parts(self, entry: Entry) -> list[Entry]:
        """An option, and what always comes with it. In a player's roster that cannot be told."""
        fixed = (c for c in entry.children if c.least and c.kind != "group" and not self.taken)
        return [entry, *(part for child in fixed for part in self.with_fixed_parts(child))]

    def price(self, choice: Choice) -> tuple[Fraction, Fraction]:
        """What an option costs once, and for each model."""
        entry = choice.entry
        once, each = entry.points, entry.points_per_model
        if entry.least > 1 or entry.children:
            parts = self.with_fixed_parts(entry)
            once = sum((part.points * max(part.least, 1) for part in parts), Fraction())
            each = sum((part.points_per_model for part in parts), Fraction())
        return (Fraction(), once + each) if choice.for_each_model else (once, each)

    def total(self) -> Fraction:
        """The price of all that it holds."""
        return self._total(self.unit)

    def _total(self, entry: Entry) -> Fraction:
        own = entry.points
        if entry.points_per_model:
            own += entry.points_per_model * self.models
        if entry.number != 1:
            own *= entry.number
        return sum((self._total(child) for child in entry.children if child.number), own)

    def find(self, choice: Choice) -> Choice:
        """The same choice, from the unit with other selections, as it is in this one."""
        entry = self.unit
        for depth in range(1, len(choice.entry.position) + 1):
            wanted = choice.entry.position[:depth]
            found = next((child for child in entry.children if child.position == wanted), None)
            if found is None:
                return choice
            entry = found
        return choice._replace(entry=entry) if choice.entry.position else choice

    def is_mount(self, choice: Choice) -> bool:
        profiles = choice.entry.profiles
        if _takes_a_riders_stat(profiles):
            return True
        both_have_defences = has(profiles, "Defensive") and has(self.own_profiles, "Defensive")
        return both_have_defences and self.is_single and choice.mentions("mount")


def has(profiles: Iterable[Profile], *kinds: str) -> bool:
    return not frozenset(map(kind, profiles)).isdisjoint(kinds)


def _takes_a_riders_stat(profiles: Iterable[Profile]) -> bool:
    rows = (profile.cells for profile in profiles if kind(profile) in ("Global", "Defensive"))
    return any(_FROM_THE_RIDER.fullmatch(cell) for row in rows for cell in row.values())


def _members(children: Iterable[Entry]) -> Iterator[Entry]:
    """The held ones, with each group replaced by its members."""
    for child in children:
        if child.number:
            yield from _members(child.children) if child.kind == "group" else (child,)


def _troops(unit: Entry) -> Entry | None:
    held = [one for one in _members(unit.children) if not _takes_a_riders_stat(one.profiles)]
    if has(unit.profiles, "Defensive"):
        # The stats are the unit's own, so a child that has them too is something else.
        held = [one for one in held if not has(one.profiles, "Defensive")]
    models = [one for one in held if one.kind == "model" or one.name == "Models"]
    # Some books type the models as an upgrade.
    models = models or [
        one
        for one in unit.children
        if any(one is each for each in held) and one.most != 1 and has(one.profiles, *STATS)
    ]
    return max(models, key=lambda one: one.number, default=None)
