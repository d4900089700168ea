"""What a catalogue's entry offers, as a design's `upgrades` and `variants`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from warwright.core.armies.imported import Profile
from warwright.core.errors import InputError, LimitError, quoted
from warwright.core.names import fold, listed, name_variants, plain
from warwright.core.pricing.prices import tidy
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.abilities import (
    ARTEFACT,
    as_in_a_roster,
    changes_stats,
    names_used,
    renamed,
    with_copies,
    without_repeats,
)
from warwright.games.t9a.importing.body import body, is_another_model, split_profiles
from warwright.games.t9a.importing.gear import GEAR, STATS, without_aim
from warwright.games.t9a.importing.holdings import Choice, Holdings, has
from warwright.games.t9a.importing.model import KINDS_READ, ModelReader
from warwright.games.t9a.importing.playable import is_playable
from warwright.games.t9a.importing.roster_options import option_name
from warwright.games.t9a.importing.rules import reading
from warwright.games.t9a.importing.selecting import Keys, Selector, changed, variants, without
from warwright.games.t9a.units.profile import RIDER

_ASIDE = re.compile(r" ?\((?:mount|only on foot)\)|^[^\w+]+", re.IGNORECASE)


@dataclass(eq=False)
class _Option:
    name: str
    choice: Choice
    record: Keys
    """Its upgrade. That of a command model is not used, as `options` has its price."""


@lru_cache(maxsize=4096)
def upgrade_name(written: str) -> str:
    return option_name(_ASIDE.sub("", without_aim(written))) or "Option"


def _rules_in_the_name(name: str, book: Book) -> list[str]:
    """For an option with no text, such as Vanguard or +1 Discipline."""
    if re.fullmatch(r"\+\d \w+", name) and book.vocabulary.word(name, name):
        return [name]
    rules = reading(name).rules
    return list(rules) if all(is_playable(rule, book) for rule in rules) else []


@lru_cache(maxsize=1024)
def _described(
    written: str,
    rows: tuple[tuple[str, str, tuple[tuple[str, str], ...]], ...],
    user: tuple[int, int] | None,
    part_names: tuple[str, ...],
    names: tuple[str, ...],
    book: Book,
    machine: bool,
) -> Keys:
    """What an option's profiles give. `user` is the Str and AP of the part that takes it."""
    profiles = [Profile(sort, name, dict(cells)) for sort, name, cells in rows]
    model = ModelReader(profiles, book, names, machine=machine)
    stats = model.stats(mount=True)
    model.equip(written, dict(zip(("Str", "AP"), user or (), strict=False)))
    if model.gear.aim is not None:
        stats["Aim"] = f"{model.gear.aim}+"
    keys = {
        "stats": model.changed(stats),
        **model.shape(),
        **model.gear.keys(),
        "parts": model.part_records(part_names),
        "ignored": list(dict.fromkeys(model.ignored)),
    }
    return {key: value for key, value in keys.items() if value}


def _alters_a_mount(choice: Choice) -> bool:
    """An option with no text of its own may still take the place of one that has."""
    rivals = choice.group.children if choice.group else ()
    return bool(choice.entry.profiles) or any(each.number and each.profiles for each in rivals)


def _stats(keys: Keys) -> list[Keys]:
    return [each["stats"] for each in (keys, *keys["parts"])]


class OptionReader:
    """Reads the options of one unit, whose models have the keys `usual`."""

    def __init__(self, unit: Holdings, usual: Keys, book: Book) -> None:
        self._unit, self._book = unit, book
        self._selector = Selector(unit)
        defaults = [
            choice
            for choice in unit.held
            if not (choice.command or has(choice.entry.profiles, *STATS))
            and self._selector.affects(choice, unit.unit)
        ]
        self._bare = self._body_without(unit, defaults) or usual
        """Its keys before the options that it starts with have changed them."""
        self._usual = without_repeats(usual, self._bare)
        self._part_names = (RIDER, *(part["name"] for part in usual["parts"]))
        self._options: dict[int, _Option] = {}
        """By the identity of their entries."""
        self._name_all()

    def keys(self) -> Keys:
        options = list(self._options.values())
        upgrades = [option for option in options if not option.choice.command]
        if self._unit.taken:
            self._check_missile_weapons(upgrades)
        causes = [
            option
            for option in options
            if not option.choice.entry.number
            and self._selector.affects(option.choice, self._unit.unit)
        ]
        for option in upgrades:
            self._describe(option, causes)
        for option in upgrades:
            self._link(option, is_cause=option in causes)
        found = self._variants_of_the_unit(causes)
        for option in upgrades:
            self._count_changes_once(option)
        return {**self._usual, "variants": found, "upgrades": [each.record for each in upgrades]}

    def _body_without(self, unit: Holdings, choices: Sequence[Choice]) -> Keys | None:
        """None if there is nothing to leave out, or if the rest is no model."""
        try:
            return body(without(unit, *choices), self._unit, self._book) if choices else None
        except LimitError:
            raise
        except InputError:
            return None

    def _count_changes_once(self, option: _Option) -> None:
        """Drop from an option's text the changes that the catalogue makes to the stats itself."""
        choice, record = option.choice, option.record
        if self._unit.taken or not changes_stats(record):
            return
        has_stats = bool(split_profiles(self._unit, choice)[0])
        if not (has_stats or self._selector.affects(choice, self._unit.unit)):
            return
        unit = self._selector.taking(choice)
        after = changed({}, lambda: body(unit, self._unit, self._book))
        # The usual stats are no measure where a default has already changed them.
        is_raised = _stats(self._bare) != _stats(self._usual)
        before = (is_raised and self._body_without(unit, [choice])) or self._usual
        own = record["abilities"]
        record["abilities"] = without_repeats(after | {"abilities": own}, before)["abilities"]
        if record["abilities"] != own:
            record.pop("copies", None)

    def _name_all(self) -> None:
        """An option that is offered twice is read once, or at another price under another name."""
        seen: dict[tuple[str, int], Choice] = {}
        unit = self._unit
        # The sort is stable, so an option still comes before those under it.
        for choice in sorted(
            unit.offered, key=lambda c: (1, 0) if c.parent else (0, c.entry.hidden)
        ):
            if choice.parent and id(choice.parent.entry) not in self._options:
                continue
            name = upgrade_name(choice.entry.name)
            if choice.command and (rule := self._book.named(choice.command)):
                name = rule.name
            parent = id(self._holder(choice))
            if twin := seen.get((fold(name), parent)):
                if unit.price(twin) == unit.price(choice) and not choice.entry.number:
                    continue
                name += f" for {upgrade_name(choice.groups[-1].name)}" if choice.groups else ""
                name = next(one for one in name_variants(name) if (fold(one), parent) not in seen)
            seen[fold(name), parent] = choice
            self._options[id(choice.entry)] = _Option(name, choice, {"name": name})

    def _holder(self, choice: Choice) -> _Option | None:
        """The upgrade that an option lies under."""
        parent = choice.parent
        return self._options[id(parent.entry)] if parent and not parent.command else None

    def _describe(self, option: _Option, causes: Sequence[_Option]) -> None:
        choice, record = option.choice, option.record
        selector, entry = self._selector, choice.entry
        if group := choice.group:
            record["group"] = group.name
        if holder := self._holder(choice):
            record["under"] = holder.name
        if (entry.number or self._is_free_default(choice)) and self._is_worth_holding(choice):
            record["default"] = True
        own = [cause for cause in causes if selector.affects(cause.choice, entry)]
        if not (own or entry.children):
            record |= self._upgrade(option, self._unit)
            return
        itself = [choice] if option in own else []
        own = [cause for cause in own if cause is not option]
        if entry.children and self._unit.is_mount(choice):
            below = (one for one in self._options.values() if self._holder(one.choice) is option)
            own += [
                one
                for one in below
                if _alters_a_mount(one.choice) and not one.choice.entry.number and one not in own
            ]

        def read(*others: Choice) -> Keys:
            return self._upgrade(option, selector.taking(*itself, *others))

        usual = bare = read()
        if defaults := self._defaults_changing(choice):
            bare = self._upgrade(option, without(self._unit, *defaults))
            usual = without_repeats(usual, bare)
        record |= usual
        if own:
            named = [(cause.name, cause.choice) for cause in own]

            def differences(*others: Choice) -> Keys:
                return changed(usual, lambda: without_repeats(read(*others), bare))

            found = list(variants(named, differences))
            if any(len(variant) > 1 for variant in found):
                record["variants"] = found

    def _defaults_changing(self, mount: Choice) -> list[Choice]:
        """The options that a default mount starts with, and that may have changed its stats."""
        below = (h for h in self._unit.held if h.parent and h.parent.entry is mount.entry)
        found = [each for each in below if self._selector.affects(each, mount.entry)]
        return [each for each in found if not has(each.entry.profiles, *STATS)]

    def _is_free_default(self, choice: Choice) -> bool:
        """Whether its group names it as the default, but has no minimum to select it."""
        entry, group = choice.entry, choice.group
        if not (entry.default and group) or group.number or entry.hidden or choice.parent:
            return False
        return entry.most != 0 and not any(self._unit.price(choice))

    def _is_worth_holding(self, choice: Choice) -> bool:
        """A free choice with no profile, such as a Path of magic, is not made for the player."""
        unit = self._unit
        if (
            unit.taken
            or any(unit.price(choice))
            or self._book.named(upgrade_name(choice.entry.name))
        ):
            return True
        has_profiles = any(part.profiles for part in unit.with_fixed_parts(choice.entry))
        return has_profiles or any(child.least for child in choice.entry.children)

    def _link(self, option: _Option, *, is_cause: bool) -> None:
        """Note the options that come with one, and the usual ones that it does away with."""
        choice, record = option.choice, option.record
        if choice.entry.number or not (is_cause or choice.groups or choice.entry.children):
            return
        # In a group that must have one member or more, the usual one is there for want of another.
        gone = [
            held
            for group in choice.groups[-1:]
            if group.least == 1 and not choice.group
            for held in self._unit.held
            if held.groups and held.groups[-1] is group and not held.entry.least
        ]
        if is_cause or any(c.least and c.kind == "group" for c in choice.entry.children):
            before = {held.entry.position: held for held in self._unit.held}
            after = {held.entry.position for held in self._selector.taking(choice).held}
            gone += [held for at, held in before.items() if at not in after]
            for other in self._options.values():
                is_new = other.choice.entry.position in after and not other.choice.entry.number
                if not is_new or other is option or other is self._holder(choice):
                    continue
                if other.choice.command or not self._is_worth_holding(other.choice):
                    continue
                if self._holder(other.choice) is option:
                    other.record["default"] = True
                else:
                    record.setdefault("takes", []).append(other.name)
        dropped = (self._options.get(id(held.entry)) for held in gone)
        for other in filter(None, dropped):
            if other.record.get("default") and other.record.get("group", "") != record.get("group"):
                record.setdefault("drops", []).append(other.name)

    def _variants_of_the_unit(self, causes: Sequence[_Option]) -> list[Keys]:
        found: dict[tuple[int, ...], Keys] = {}

        def differences(*choices: Choice) -> Keys:
            if (key := tuple(id(choice) for choice in choices)) not in found:
                unit = self._selector.taking(*choices)
                usual, bare = self._usual, self._bare
                keys = changed(
                    usual, lambda: without_repeats(body(unit, self._unit, self._book), bare)
                )
                if set(keys.get("ignored", ())) <= set(self._usual["ignored"]):
                    keys.pop("ignored", None)
                found[key] = keys
            return found[key]

        named = []
        for option in self._options.values():
            choice, entry = option.choice, option.choice.entry
            if entry.number or not (option in causes or has(entry.profiles, *STATS)):
                continue
            has_stats = bool(split_profiles(self._unit, choice)[0])
            if (has_stats or option in causes) and (keys := differences(choice)):
                named.append((option.name, choice))
                # With no text it does no more, unless its name says so or it is a whole army's.
                does_more = entry.profiles or "+" in entry.name or self._unit.is_single
                if keys.keys() & {"stats", "parts"} and not does_more:
                    option.record.pop("ignored", None)
        return list(variants(named, differences))

    def _upgrade(self, option: _Option, unit: Holdings) -> Keys:
        """An option's price and what it gives, in a unit with some other selections."""
        choice = option.choice if unit is self._unit else unit.find(option.choice)
        once, each = unit.price(choice)
        keys: Keys = {}
        if once and not unit.taken:
            keys["points"] = tidy(once)
        if each and not unit.taken:
            keys["per_model"] = tidy(each)
        try:
            return keys | self._gives(option.name, choice, unit)
        except InputError as error:
            if choice.entry.number and unit is self._unit:
                raise
            return keys | {"doubt": str(error)}

    def _gives(self, name: str, choice: Choice, unit: Holdings) -> Keys:
        entry = choice.entry
        if choice.parent and entry.profiles and unit.is_mount(choice.parent):
            return {}  # Its mount is read with it.
        if not entry.children and entry.profiles and not has(entry.profiles, *KINDS_READ):
            return {"ignored": [name]}
        own, profiles = split_profiles(unit, choice)
        if (own and is_another_model(unit, choice)) or self._is_for_one_model(choice, profiles):
            return {"ignored": [name]}
        if entry.children and unit.is_mount(choice):
            below = (h for h in unit.held if h.parent and h.parent.entry is entry)
            profiles += [p for h in below for p in split_profiles(unit, h)[1]]
        rule = self._book.named(name)
        # A few options have no profile, or link to that of another weapon.
        is_described = any(self._book.named(profile.name) is rule for profile in profiles)
        if rule and rule.kind in ("weapon", "equipment") and not is_described:
            return {"equipment": [rule.name]}
        if not has(profiles, *KINDS_READ):
            if not profiles and (rules := _rules_in_the_name(entry.name, self._book)):
                return {"rules": rules}
            return {} if own or name == "Unarmoured" else {"ignored": [name]}
        rows = tuple((each.type, each.name, tuple(each.cells.items())) for each in profiles)
        user = self._usual["parts"][0]["stats"]
        # Most of these are the same for every character, and only a gun or a mount is not.
        strength = (user["Str"], user["AP"]) if has(profiles, "Ranged Weapon") else None
        taken = self._part_names if has(profiles, "Offensive") else ()
        machine = "War Machine" in self._usual.get("rules", ())
        called: tuple[str, ...] = (unit.unit.name, self._usual["parts"][0]["name"])
        if machine and (weapon := self._holder(choice)):
            called += (weapon.name,)
        names = names_used(profiles, called)
        keys = _described(entry.name, rows, strength, taken, names, self._book, machine)
        if len(profiles) == 1 and has(profiles, ARTEFACT):
            keys = renamed(keys, plain(profiles[0].name), name)
            keys = with_copies(keys, profiles[0], entry.most)
        is_units = unit.is_single or (has(profiles, ARTEFACT) and entry.number < unit.models)
        if entry.number > 1 and is_units and "abilities" in keys:
            keys = keys | {"number": entry.number}
        return as_in_a_roster(keys, entry, unit.unit) if unit.taken else keys

    def _is_for_one_model(self, choice: Choice, profiles: Sequence[Profile]) -> bool:
        """Whether it is the Champion's, or else gear or a model that the unit pays for once."""
        unit = self._unit
        if unit.is_single:
            return False
        if choice.mentions("champion"):
            return True
        once, each = unit.price(choice)
        if unit.taken:
            # A roster shows one price for all the models.
            return has(profiles, *GEAR, *STATS) and bool(once % unit.models)
        return has(profiles, *GEAR, *STATS) and bool(once) and not each

    def _check_missile_weapons(self, options: Sequence[_Option]) -> None:
        """A roster does not say which of its weapons are the Champion's alone."""
        names = [
            option.name
            for option in options
            if has(profiles := option.choice.entry.profiles, "Ranged Weapon")
            and not self._is_for_one_model(option.choice, profiles)
        ]
        has_champion = any(fold(option.name) == fold("Champion") for option in options)
        if has_champion and len(names) > 1:
            weapons = listed([quoted(name) for name in names])
            raise InputError(f"it has {weapons}, and the file does not say who carries each.")
