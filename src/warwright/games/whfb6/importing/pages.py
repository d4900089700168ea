"""BattleScribe's HTML page prints a selection's profiles with those of its parent."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.armies.imported import Entry, Profile
from warwright.core.names import fold
from warwright.games.whfb6.importing.ranks import is_character, words
from warwright.games.whfb6.importing.stat_lines import line_of, stat_profiles


def is_from_a_page(unit: Entry) -> bool:
    """A page has no ids or types, and no prices for the selections that it only lists."""
    return not (unit.id or unit.taking)


def with_profiles_in_place(unit: Entry) -> Entry:
    """The unit with each table of stats and each item moved to the selection of its name."""
    return _moved_down(unit, is_character(unit))


def _moved_down(node: Entry, has_mounts: bool) -> Entry:
    children = [_moved_down(child, has_mounts) for child in node.children]
    beasts = [p for p in stat_profiles(node) if has_mounts and line_of(p)["BS"] == 0]
    kept = []
    for profile in node.profiles:
        at = None
        if profile.type != "Rule" and fold(profile.name) != fold(node.name):
            at = _owner(profile, children, by_a_word=profile in beasts)
        if at is None:
            kept.append(profile)
        else:
            children[at] = children[at]._replace(profiles=(*children[at].profiles, profile))
    return node._replace(profiles=tuple(kept), children=children)


def _owner(profile: Profile, nodes: Sequence[Entry], *, by_a_word: bool) -> int | None:
    """`by_a_word` finds a Warhorse's stats their "Empire Warhorse"."""
    found = [at for at, node in enumerate(nodes) if fold(node.name) == fold(profile.name)]
    if by_a_word and words(profile.name):
        found += [at for at, node in enumerate(nodes) if words(profile.name) <= words(node.name)]
    return next(iter(found), None)
