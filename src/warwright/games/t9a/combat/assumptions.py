"""Where the game's limits cut short what a model was given, so that a result can say so."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.rules.effects import Effects
from warwright.games.t9a.combat.attacks import BEST_SPECIAL_SAVE, MOST_ARM, worn_armour
from warwright.games.t9a.units.muster import Regiment

_SPECIAL_SAVES = ("ward", "regeneration", "mundane ward", "flaming ward")
_MODIFIERS = ("to hit", "to be hit", "to wound", "to be wounded")
_MOST_STAT = 10


def caps(member: Regiment) -> Iterator[str]:
    effects = member.kit.effects
    usual = Effects(member.kit.in_force({"melee": 1}), lambda _: None)
    saves = {(each.word, each.amount.plus) for each in effects if each.word in _SPECIAL_SAVES}
    if any(needs < BEST_SPECIAL_SAVE for _, needs in saves):
        yield f"a special save is {BEST_SPECIAL_SAVE}+ at best"
    if len(saves) > 1:
        yield "only its best special save is rolled"
    if (arm := member.stats.arm + worn_armour(usual)) > MOST_ARM:
        yield f"Arm {arm} counts as {MOST_ARM}"
    agility = max(part.agi for part in member.parts)
    for stat, value in (
        ("Dis", member.stats.dis + usual.total("dis")),
        ("Agi", agility + usual.total("agi")),
    ):
        if value > _MOST_STAT:
            yield f"{stat} {value} counts as {_MOST_STAT}"
    if any(abs(each.amount.plus) > 1 for each in effects if each.word in _MODIFIERS):
        yield "whatever the modifiers, a 1 fails, and in melee a 6 succeeds"
