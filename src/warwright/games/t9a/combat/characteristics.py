"""Characteristics and rolls, as rules set, modify and limit them."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice
from warwright.games.t9a.units.parts import ModelStats, Part

_TOXIC = 3, 10


def _lowered(value: int, change: int, floor: int) -> int:
    """A value that is below the floor already stays as it is."""
    return max(value + change, min(value, floor))


def changed(value: int, effects: Effects, word: str, bonus: int = 0) -> int:
    """A characteristic is set first, then modified, and then kept within its limits."""
    base = overridden(value, effects, f"base {word}")
    value = _lowered(base + effects.total(word) + bonus, effects.total(f"{word} to one"), 1)
    if (ceiling := effects.lowest(f"{word} ceiling")) is not None:
        value = min(value, max(base, ceiling))
    return _limited(value, effects, word)


def _limited(value: int, effects: Effects, word: str) -> int:
    most, least = effects.lowest(f"most {word}"), effects.highest(f"least {word}")
    value = value if least is None else max(value, least)
    return value if most is None else min(value, most)


def _speed(own: int, effects: Effects, word: str) -> int:
    given = effects.lowest("set speed")
    speed = (own if given is None else given) + effects.total(word)
    speed = _lowered(speed, effects.total("speed to three"), 3)
    return max(0, _lowered(speed, effects.total("speed to two"), 2))


def charge_speed(stats: ModelStats, effects: Effects) -> int:
    return _speed(stats.cha, effects, "charge")


def mobility(stats: ModelStats, effects: Effects) -> int:
    return _speed(stats.mob, effects, "mob")


def agility(part: Part, own: Effects, bonus: int) -> int:
    return changed(part.agi, own, "agi", bonus)


def offence(part: Part, own: Effects) -> int:
    return max(0, changed(part.off, own, "off"))


def defence(stats: ModelStats, own: Effects) -> int:
    return max(0, changed(stats.defence, own, "def"))


def resilience(stats: ModelStats, own: Effects) -> int:
    return changed(stats.res, own, "res")


def attack_value(rolled: int, own: Effects) -> int:
    """`rolled` has had the usual modifiers."""
    return _limited(_lowered(rolled, own.total("attacks to one"), 1), own, "attacks")


def weapon_range(own: Effects) -> int | None:
    reach = own.highest("range")
    return reach and overridden(reach, own, "base range") + own.total("more range")


def rolled_for(roll: str, dice: Dice, members: Sequence[Effects]) -> Dice:
    """The dice of a distance or a number of hits. A unit gains only what all its members do."""
    higher = all(each.has(f"maximised {roll}") for each in members)
    lower = any(each.has(f"minimised {roll}") for each in members)
    bonus = min([each.total(f"{roll} bonus") for each in members], default=0)
    if higher != lower and dice.sides and members:
        dice = dice.with_spare(higher - lower)
    return dice + bonus if bonus else dice


def overridden(value: int, own: Effects, word: str) -> int:
    given = own.highest(word)
    return value if given is None else given


def strength_and_ap(part: Part | None, own: Effects, *, special: bool = False) -> tuple[int, int]:
    """Of a part's blow or special attack, or with no part of a shot."""
    if own.has("toxic"):
        return _TOXIC
    if part is None:
        strength = changed(own.highest("shot strength") or 0, own, "strength")
        ap = overridden(changed(0, own, "ap"), own, "shot ap")
    else:
        kind = "special" if special else "set"
        strength = overridden(changed(part.strength, own, "strength"), own, f"{kind} strength")
        ap = overridden(changed(part.ap, own, "ap"), own, f"{kind} ap")
    return _limited(strength, own, "strength"), _limited(ap, own, "ap")
