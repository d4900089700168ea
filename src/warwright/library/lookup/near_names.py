"""Finding the unit that a list's name means, where its faction's catalogue spells it otherwise.

Likeness alone is no guide: Knights of the Court are not Knights of the Quest. So each test here
allows one known kind of difference, and a name that fits two units finds neither.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from warwright.core.armies.imported import RosterEntry
from warwright.core.errors import InputError
from warwright.core.names import fold, plain, slug
from warwright.core.units.designs import Design
from warwright.library.games import book_of, lists_of, names_of
from warwright.library.lookup.factions import official_names
from warwright.protocol import UnitKind

_Words = tuple[str, ...]

_TAG = re.compile(
    r"[(\[](?:legends?|legacy|core|special|rare|battleline)[)\]]|\b0-\d\b", re.IGNORECASE
)
_SINGLE = re.compile(r" (?:- single|\(single\))$", re.IGNORECASE)
# "On" is not among them: a Loonboss on a Giant Cave Squig is not the one with a Giant Cave Squig.
_SMALL_WORDS = frozenset({"", "a", "an", "and", "of", "the", "with"})
_TITLED = re.compile(r"(.+?)(?:, |(?<! of) the | - (?=.* mercenary$))(.+)", re.IGNORECASE)
_MOUNT_OR_WEAPON = re.compile(r"\b(?:on|with)\b", re.IGNORECASE)
_SHORTEST_MISSPELT = 5
_LONG_WORD = 8
_LONGEST_NAME = 200


def near_name(name: str, names: Iterable[str], game: str, faction: str) -> str | None:
    """The one of `names` that is another way to write `name`."""
    if len(name) > _LONGEST_NAME:
        return None
    known = [each for each in names if len(each) <= _LONGEST_NAME]
    affixes = _affixes(game, faction)
    tests: list[Callable[[str, str], bool]] = [
        _has_same_words,
        _is_titled,
        lambda long, short: _words(short) in _without(affixes, long),
        _is_misspelt,
    ]
    for test in tests:
        if found := [each for each in known if test(name, each) or test(each, name)]:
            # A catalogue may list one unit twice, as Core and as Special.
            return found[0] if len(set(map(_words, found))) == 1 else None
    return None


def all_forms(entry: RosterEntry, game: str, faction: str) -> list[RosterEntry]:
    """The entry under each name that the game knows its unit to have had, with their options.

    A name that one of its options calls for comes before its own, and the others after.
    """
    forms = [(0, entry)]
    if _SINGLE.search(entry.name):
        forms.append((0, entry._replace(name=_SINGLE.sub("", entry.name), models=1)))
    for new, old in _renamed("renamed", game, faction).items():
        (name, *needed), (old_name, *added) = new.split(", "), old.split(", ")
        rest = [option for option in entry.options if fold(option) not in map(fold, needed)]
        if fold(name) == fold(entry.name) and len(entry.options) - len(rest) == len(needed):
            forms.append((len(needed), entry._replace(name=old_name, options=(*added, *rest))))
    return [form for _, form in sorted(forms, key=lambda pair: -pair[0])]


def old_option(option: str, game: str, faction: str) -> str | None:
    """An option as the catalogues have it, if it is known to have been renamed."""
    name, bracket, rest = option.partition(" (")
    table = _renamed("renamed_options", game, faction)
    return next((table[new] + bracket + rest for new in table if fold(new) == fold(name)), None)


def _renamed(key: str, game: str, faction: str) -> dict[str, str]:
    tables = (names_of(game).get(key, {}).get(n, {}) for n in sorted(official_names(game, faction)))
    return {new: old for table in tables for new, old in table.items()}


def kinds_of(design: Design) -> Sequence[UnitKind]:
    try:
        return lists_of(design.game).unit_kinds(design, book_of(design.game)) or ()
    except InputError:
        return ()  # That is reported when the design is used.


def kind_named(name: str, designs: Iterable[Design]) -> tuple[Design, str] | None:
    """The one design that has this name once it takes an option, and that option.

    The name has the words of both, as Cave Trolls does. Failing that, it is the option's own.
    """
    if len(name) > _LONGEST_NAME:
        return None
    words = set(_words(name))
    kinds = [(d, kind) for d in designs for kind in kinds_of(d)]
    found = [
        (design, kind.option)
        for design, kind in kinds
        if words == {*_words(design.name), *_words(kind.option), *(["on"] if kind.is_mount else [])}
    ] or [(d, k.option) for d, k in kinds if k.stands_alone and _has_same_words(name, k.option)]
    is_one = len({(_words(design.name), option) for design, option in found}) == 1
    return found[0] if is_one else None


@lru_cache(maxsize=4096)
def _words(name: str) -> _Words:
    words = (word for word in slug(_TAG.sub("", name)).split("-") if word not in _SMALL_WORDS)
    return tuple(fold(re.sub("z$", "s", word)) for word in words)


def _has_same_words(one: str, other: str) -> bool:
    a, b = _words(one), _words(other)
    if "on" in a or "on" in b:
        return a == b  # The order tells the rider from the mount.
    return bool(a) and (set(a) == set(b) or "".join(a) == "".join(b))


def _is_titled(long: str, short: str) -> bool:
    """Whether one is the other with a title, as Karazai the Scarred is."""
    parts = _TITLED.fullmatch(plain(long))
    if not parts or _MOUNT_OR_WEAPON.search(parts[2]):
        return False
    return _has_same_words(parts[1], short)


def _affixes(game: str, faction: str) -> list[_Words]:
    """The words that say only whose a unit is, such as the Khorne of Flesh Hounds of Khorne."""
    # In a faction of two peoples, such a word tells an Orc Chief from a Goblin Chief.
    names = [name for name in sorted(official_names(game, faction)) if " and " not in name]
    parts = [part for name in names for part in (name, *name.split())]
    return [words for words in map(_words, (*names_of(game).get("prefixes", ()), *parts)) if words]


def _without(affixes: Sequence[_Words], name: str) -> list[_Words]:
    """The name less each of the affixes that it has. One at its end counts only after "of"."""
    words = _words(name)
    shorter = []
    for affix in affixes:
        for at in range(len(words)):
            before, after = words[:at], words[at + len(affix) :]
            if words[at : at + len(affix)] == affix and (after or "-of-" in slug(name)):
                shorter.append(before + after)
    return list(filter(None, shorter))


def _is_misspelt(one: str, other: str) -> bool:
    """Whether a word has a letter too many or two letters swapped, or a long one a wrong vowel.

    Any other changed letter makes another unit too often, as with Bestigors and Pestigors. So does
    a slip in a short last word, as with Riders and Raiders.
    """
    a, b = _words(one), _words(other)
    if len(a) != len(b):
        return False
    differing = [at for at in range(len(a)) if a[at] != b[at]]
    if len(differing) != 1:
        return False
    (at,) = differing
    word, right = a[at], b[at]
    shortest = _LONG_WORD if at == len(a) - 1 else _SHORTEST_MISSPELT
    if len(right) < shortest or not word.isalpha():
        return False
    changed = [x + y for x, y in zip(word, right, strict=False) if x != y]
    if len(word) == len(right) >= _LONG_WORD and len(changed) == 1:
        return set(changed[0]) <= set("aeiouy")
    dropped = (word[:n] + word[n + 1 :] for n in range(1, len(word)))
    swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, len(word) - 1))
    return right in (*dropped, *swapped)
