"""The texts among a model's profiles, and keeping what they give from being counted twice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from warwright.core.armies.bonuses import UNSETTLED, is_in_the_stats
from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold, plain
from warwright.core.rules.book import Book
from warwright.games.t9a.importing.gear import STATS, kind
from warwright.games.t9a.importing.prose import Ability, ability
from warwright.games.t9a.importing.rules import is_core, items, reading
from warwright.games.t9a.importing.tidying import Setting, Text, tidied
from warwright.games.t9a.units.abilities import MAGIC_ITEM

ARTEFACT = "Artefact"
"""The kind of profile that every magic item has."""

_STAT_CHANGE = re.compile(r"(?:melee: )?[+-]\d+ (?:to )?(\w+)")
_STATS_OF = {"attack": "Att", "charge": "Cha", "march": "Mob"}
_SHORTEST_NAME = 4
_SWEEP = fold("Sweeping Attack")
_OUTRIGHT = re.compile(
    r"(?:the|this) (?:model |bearer |wearer |wielder )+(?:part )?gains"
    r"(?!.*\b(?:if|when|while|unless|until|against|during|unit|only|for|with|in|gains?)\b).*"
)
_BONUS = re.compile(r"(?:^|(?<=: ))\+(\d)(?= )")
_MOST_COPIES = 3
"""No item bears more runes."""

Keys = dict[str, Any]


def _text(profile: Profile) -> Text | None:
    cells = profile.cells
    if kind(profile) == ARTEFACT:
        return Text(profile.name, cells.get("Effect", ""), cells.get("Type", ""))
    if kind(profile) == "Rule" and not is_core(profile.name):
        return Text(profile.name, cells.get("Description", ""))
    return None


def names_used(profiles: Iterable[Profile], names: Iterable[str]) -> tuple[str, ...]:
    """What these texts call a model of some names, as they may say Vampire for a Vampire Count."""
    texts = (text for text in map(_text, profiles) if text)
    prose = plain(" ".join(text.prose for text in texts if not text.sort)).lower()
    whole = [plain(name).lower() for name in names] if prose else []
    words = [word for name in whole for word in name.split() if len(word) >= _SHORTEST_NAME]
    found = (each.removesuffix("s") for each in (*whole, *words))
    return tuple(dict.fromkeys(each for each in found if each in prose))


class Abilities:
    """The items and army rules of one unit, mount or option."""

    def __init__(
        self, profiles: Sequence[Profile], names: Iterable[str], book: Book, *, machine: bool
    ) -> None:
        self._book, self._machine = book, machine
        self._texts = {reading(text.name).key: text for text in map(_text, profiles) if text}
        stats = [profile for profile in profiles if kind(profile) in STATS]
        self._is_option = not stats
        cells = (profile.cells.get("Rules", "") for profile in stats)
        self._held = frozenset(fold(item) for cell in cells for item in items(cell))
        self._names = names_used(profiles, names)
        self._read = {text: self.named(text.name) for text in self._texts.values()}

    def text_of(self, name: str) -> str:
        text = self._texts.get(reading(name).key)
        return plain(text.prose) if text else ""

    def _setting(self, text: Text) -> Setting:
        """With only what the text mentions, so that all its bearers share one reading."""
        prose = fold(text.prose)
        named = (t for key, t in self._texts.items() if key in prose and key != _SWEEP)
        others = (each for each in named if each.prose != text.prose)
        names = (name for name in self._names if name in plain(text.prose).lower())
        held = frozenset(name for name in self._held if name[:_SHORTEST_NAME] in prose)
        return Setting(tuple(names), tuple(others), held, self._machine)

    def named(self, name: str) -> Ability | None:
        """Its reading. Where there is none, the library may have an item of that name."""
        text = self._texts.get(reading(name).key)
        if text is None:
            return None
        text = text._replace(name=name) if "(" in name else text
        found, rule = ability(text, self._setting(text), self._book), self._book.named(name)
        if rule and rule.kind == MAGIC_ITEM and not (found and found.is_whole):
            return Ability(rule.effects, frozenset(), of_a_part=False)
        return found

    def explains(self, name: str) -> bool:
        """Whether a rule is attached only because an ability that is played names it."""
        found = reading(name)
        if found.key == _SWEEP:
            return True  # Its hits are always in the text of another rule.
        granted = (reading(each) for one in self._read.values() if one for each in one.grants)
        return any(
            each.key == found.key
            and (each.rules == found.rules or not found.rules or "(" not in name or self._is_option)
            for each in granted
        )

    def is_in_doubt(self, name: str) -> bool:
        """Whether an option may give a rule only on terms that are not understood."""
        if not self._is_option or reading(name).is_idle:
            return False
        word = re.escape(plain(name).partition(" (")[0].lower())
        unread = [t for t, found in self._read.items() if not (found and found.is_whole)]
        texts = (tidied(text, Setting(self._names)) for text in unread if text.name != name)
        return any(
            re.search(rf"\bthese {word}", bare)
            or (re.search(rf"\bgains?\b.*{word}", bare) and not _OUTRIGHT.fullmatch(bare))
            for sentences in texts
            for bare in (re.sub(r"\(.*?\)", "", sentence) for sentence in sentences)
        )


def _stat_of(phrase: str) -> str | None:
    """The stat that a phrase always changes, if it does."""
    match = _STAT_CHANGE.fullmatch(phrase)
    return _STATS_OF.get(match[1], match[1]) if match else None


def changes_stats(keys: Keys) -> bool:
    return any(_stat_of(phrase) for each in keys.get("abilities", {}).values() for phrase in each)


def without_repeats(keys: Keys, usual: Mapping[str, Any]) -> Keys:
    """A catalogue may make the change to a stat that a new ability describes. It counts once."""
    pairs = [(keys, usual), *zip(keys.get("parts", ()), usual.get("parts", ()), strict=False)]
    changed = {
        stat
        for after, before in pairs
        for stat, value in after.get("stats", {}).items()
        if value != before.get("stats", {}).get(stat)
    }
    if not changed:
        return keys
    old = {name for _, before in pairs for name in before.get("abilities", ())}

    def pruned(holder: Keys) -> Keys:
        abilities = {
            name: [phrase for phrase in phrases if name in old or _stat_of(phrase) not in changed]
            for name, phrases in holder.get("abilities", {}).items()
        }
        kept = {name: phrases for name, phrases in abilities.items() if phrases}
        return holder | {"abilities": kept} if abilities else holder

    return pruned(keys) | ({"parts": [*map(pruned, keys["parts"])]} if "parts" in keys else {})


def as_in_a_roster(keys: Keys, option: Entry, unit: Entry) -> Keys:
    """A held option's keys, less the changes that the unit's stats have, or may have."""
    ignored = list(keys.get("ignored", ()))
    below = {fold(p.name): each for each in option.walk() for p in each.profiles}

    def is_new(name: str, phrase: str) -> bool:
        if not (stat := _stat_of(phrase)):
            return True
        found = is_in_the_stats(unit, below.get(fold(name), option), partial(_cell, stat))
        if found is None and UNSETTLED.format(name) not in ignored:
            ignored.append(UNSETTLED.format(name))
        return found is False

    def pruned(holder: Keys) -> Keys:
        # The rules of a mount's own parts are no option's.
        own = {n for n, each in below.items() if each is option and holder is not keys}
        abilities = {
            name: [phrase for phrase in phrases if fold(name) in own or is_new(name, phrase)]
            for name, phrases in holder.get("abilities", {}).items()
        }
        if abilities == holder.get("abilities", {}):
            return holder
        rest = {key: value for key, value in holder.items() if key != "copies"}
        return rest | {"abilities": {name: each for name, each in abilities.items() if each}}

    found = pruned(keys) | ({"parts": [*map(pruned, keys["parts"])]} if "parts" in keys else {})
    return found | {"ignored": ignored} if ignored else found


def _cell(stat: str, profile: Profile) -> str | None:
    column = "Adv" if stat in ("Cha", "Mob") else stat
    return profile.cells.get(column) if kind(profile) in STATS else None


def with_copies(keys: Keys, item: Profile, most: int | None) -> Keys:
    """With what two and three of an item give, where its text says so and they may be had."""
    abilities = keys.get("abilities", {})
    phrases = [phrase for each in abilities.values() for phrase in each]
    if not phrases or "ignored" in keys or not all(map(_BONUS.search, phrases)):
        return keys
    copies = [
        {name: [_times(phrase, factor) for phrase in each] for name, each in abilities.items()}
        for factor in _factors(item)[: (most or _MOST_COPIES) - 1]
    ]
    return keys | {"copies": copies} if copies else keys


def _factors(item: Profile) -> list[int]:
    """How many times the bonus of one copy is that of two, and of three."""
    prose = re.sub(r" ?\(.*?\)", "", plain(item.cells.get("Effect", ""))).lower()
    name = "s? ".join(map(re.escape, plain(item.name).lower().split()))
    if re.fullmatch(rf"for each {name}\b[^.]*\.?", prose):
        return list(range(2, _MOST_COPIES + 1))
    two = re.fullmatch(
        rf"[^+]* (?P<verb>\w+) \+1(?P<what>[^.+]*)\.[^+]*\b(?:two|2)(?P<more> or more)? {name}"
        r"[^+]* (?P=verb) \+(?P<bonus>\d)(?P=what)(?: instead)?\.?",
        prose,
    )
    return [int(two["bonus"])] * (_MOST_COPIES - 1 if two["more"] else 1) if two else []


def _times(phrase: str, factor: int) -> str:
    return _BONUS.sub(lambda bonus: f"+{int(bonus[1]) * factor}", phrase)


def renamed(keys: Keys, old: str, new: str) -> Keys:
    """An item goes by its entry's name, which its profile may not have."""
    named = {
        "abilities": dict(zip([new], keys.get("abilities", {}).values(), strict=False)),
        "ignored": [plain(name).replace(old, new) for name in keys.get("ignored", ())],
    }
    return keys | {key: value for key, value in named.items() if value}
