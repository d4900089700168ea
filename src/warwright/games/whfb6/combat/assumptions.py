"""Where the game's limits cut short what a model was given, so that a result can say so."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.games.whfb6.units.regiment import Regiment

_MODIFIERS = ("to hit", "to be hit", "to wound", "to be wounded")
_MOST_LEADERSHIP = 10


def caps(member: Regiment) -> Iterator[str]:
    def amounts(*words: str) -> list[int]:
        return [effect.amount.plus for effect in member.kit.effects if effect.word in words]

    if len(amounts("ward", "aura")) > 1:
        yield "only its best ward is rolled"
    if (leadership := member.stats.ld + sum(amounts("ld"))) > _MOST_LEADERSHIP:
        yield f"Ld {leadership} counts as {_MOST_LEADERSHIP}"
    if any(abs(amount) > 1 for amount in amounts(*_MODIFIERS)):
        yield "whatever the modifiers, a 1 fails, and in combat a 6 hits"
