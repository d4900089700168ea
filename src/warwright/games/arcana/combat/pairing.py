"""Characters pairing off with the enemy's characters and monsters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TypeAlias, TypeVar

from warwright.combat.counts import Count, pick
from warwright.combat.state import Pool, State
from warwright.games.arcana.combat.combatant import Combatant

T = TypeVar("T")
_Lookup: TypeAlias = "int | tuple[Pool, _Lookup, _Lookup] | None"
"""An answer, or a pool with the lookups for when it stands and when it has fallen."""


def pair_off(
    sides: Sequence[Sequence[T]],
    rivals: Callable[[T], Sequence[T]],
    troops: Callable[[T], Sequence[T]],
    models: Callable[[T], int],
    choose: Callable[[list[tuple[T, T]]], tuple[T, T]],
) -> dict[T, T]:
    """Whom each character strikes. `sides` holds the characters, those who pick first coming first.

    A character's `rivals` are the enemy characters and monsters that it can reach. It must take on
    one that is not yet fighting a character. If there is none, it may gang up or strike `troops`.
    """
    opponents: dict[T, T] = {}
    busy: Counter[T] = Counter()
    for own in sides:
        while pairs := [
            (character, rival)
            for character in own
            if character not in opponents
            for rival in rivals(character)
            if busy[rival] < models(rival)
        ]:
            character, rival = choose(pairs)
            opponents[character] = rival
            busy[rival] += models(character)
            if any(rival in side for side in sides):
                opponents.setdefault(rival, character)
                busy[character] += models(rival)
    for spare in [character for own in sides for character in own if character not in opponents]:
        if pairs := [(spare, target) for target in (*rivals(spare), *troops(spare))]:
            opponents[spare] = choose(pairs)[1]
    return opponents


def pair_in_order(attackers: Sequence[Combatant], target: Combatant, *, one_round: bool) -> None:
    """Give each character its formula in `opponents`, for a fight in which nobody chooses.

    Characters pair off in the order in which they are listed, and any left over gang up.
    """
    units = [*attackers, target]
    members = {p: m for unit in units for p, m in zip(unit.pools, unit.members, strict=True)}
    places = {pool: index for unit in units for index, pool in enumerate(unit.pools)}

    @cache
    def pairs(standing: frozenset[Pool]) -> dict[Pool, Pool]:
        ours = [pool for unit in attackers for pool in _in_reach(unit, standing)]
        theirs = _in_reach(target, standing)

        def rivals(pool: Pool) -> list[Pool]:
            monsters = [
                unit.pools[0]
                for unit in ([target] if pool in ours else attackers)
                if unit.regiment.profile.role == "monster" and unit.pools[0] in standing
            ]
            return [*(theirs if pool in ours else ours), *monsters]

        return pair_off((ours, theirs), rivals, lambda _: (), lambda p: p.models, lambda p: p[0])

    tracks = [track for unit in units for track in unit.tracks]

    def lookup(pool: Pool, standing: frozenset[Pool], left: list[Sequence[Pool]]) -> _Lookup:
        """It is None where the character is dead, so that any answer will do."""
        if not left:
            opponent = pairs(standing).get(pool, target.pools[0])
            return places[opponent] if pool in standing else None
        (first, *behind), *others = left
        # The pools of one track fall in order, so those behind a standing one stand too.
        stands = lookup(pool, standing | {first, *behind}, others)
        fallen = (
            None if one_round else lookup(pool, standing, [behind, *others] if behind else others)
        )
        if stands is None or fallen is None or stands == fallen:
            return fallen if stands is None else stands
        return first, stands, fallen

    for unit in units:
        unit.opponents = {
            places[pool]: partial(_read, lookup(pool, frozenset(), [t.pools for t in tracks]))
            for pool in unit.pools
            if members[pool].is_character
        }


def _in_reach(unit: Combatant, standing: frozenset[Pool]) -> list[Pool]:
    """Its characters. They stand in the front rank, of which one model is on a flank."""
    members = zip(unit.pools, unit.members, strict=True)
    characters = [pool for pool, member in members if member.is_character and pool in standing]
    return characters if unit.faces_front or unit.pools[0] not in standing else characters[:1]


def _read(lookup: _Lookup, state: State) -> Count:
    if not isinstance(lookup, tuple):
        return lookup or 0
    pool, stands, fallen = lookup
    return pick(state.wounds(pool) > 0, _read(stands, state), _read(fallen, state))
