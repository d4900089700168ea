"""Telling whether two builders' names mean one faction."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from warwright.core.names import fold, plain, slug
from warwright.library.games import names_of

_RELEASE = re.compile(r"[(\[].*| (?:20\d\d|v?\d\.\d)\b.*| - (?:data|library)$", re.IGNORECASE)
_ALLIANCE = re.compile(r"^(?:order|chaos|death|destruction) ?[-:] ", re.IGNORECASE)
_SMALL_WORDS = frozenset({"the", "of", "and", "grand", "alliance"})


def same_faction(game: str, known: str, written: str) -> bool:
    """Whether a catalogue's or a design's faction is the one that a list names. A blank fits any.

    Names that the game lists are compared whole, as Chaos Dwarfs are neither Chaos nor Dwarfs.
    Any other may be the long or the short form of a name.
    """
    if not known.strip() or not written.strip() or is_same_name(known, written):
        return True
    ours, theirs = official_names(game, known), official_names(game, written)
    if ours and theirs:
        return bool(ours & theirs)
    short, wanted = set(_words(known)), set(_words(written))
    # With its alliance, since an army of a whole alliance draws on each of its factions.
    long = set(map(fold, slug(known).split("-")))
    return bool(short and wanted) and (short <= wanted or wanted <= long)


def is_same_name(one: str, other: str) -> bool:
    """Whether two names differ only in spelling, or by an alliance or a release."""
    return _key(one) == _key(other)


@lru_cache(maxsize=1024)
def official_names(game: str, name: str) -> frozenset[str]:
    """The game's factions that go by this name, or else by the longest name within it."""
    if exact := factions_called(game, name):
        return exact
    spellings = _spellings(game)
    words = set(_words(name))
    within = [(len(_words(each)), faction) for each, faction in spellings if _holds(words, each)]
    longest = max((length for length, _ in within), default=0)
    return frozenset(faction for length, faction in within if length == longest)


def factions_called(game: str, name: str) -> frozenset[str]:
    """The game's factions that go by this whole name."""
    return frozenset(faction for each, faction in _spellings(game) if is_same_name(each, name))


def _holds(words: set[str], name: str) -> bool:
    # Initials such as OK and HE are also words, so they count only as a whole name.
    return len(name) > 3 and words.issuperset(_words(name))


@cache
def _spellings(game: str) -> list[tuple[str, str]]:
    factions = names_of(game).get("factions", {})
    return [(name, faction) for faction, others in factions.items() for name in (faction, *others)]


def _key(name: str) -> str:
    return fold("".join(_words(name))) or name.strip()


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    bare = _ALLIANCE.sub("", _RELEASE.sub("", plain(name)))
    return tuple(fold(word) for word in slug(bare).split("-") if word and word not in _SMALL_WORDS)
