"""What sets artillery apart from other shots: areas, jets of flame, and misfires."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache

from warwright.combat.ranks import Block
from warwright.core.rules.effects import Effects
from warwright.dice.notation import D6, Dice
from warwright.dice.rolls import Score, Tree, roll

MISFIRING = ("misfires", "volley gun", "flamethrower")
"""The words of the weapons that can misfire."""

_MOST_FLAME_RANKS = 4
"""Those behind the first that each add D3 hits."""


class Misfire(IntEnum):
    """The results of the Misfire Table. They are below 0, so that no throw takes one for a blow."""

    MALFUNCTION = -1
    JAMMED = -2
    BREAKDOWN = -3
    EXPLOSION = -4


def is_artillery(own: Effects) -> bool:
    """Whether a weapon can misfire, or its shots depend on the target's formation."""
    return any(own.has(word) for word in ("artillery", "area width", "area depth", *MISFIRING))


def _lines(block: Block, models: int) -> list[int]:
    """The models in each rank, or seen from a flank in each file. The fullest come first."""
    full, spare = divmod(models, block.files)
    if block.engaged_in == "flank":
        lines = [full + 1] * spare + [full] * (block.files - spare)
    else:
        lines = [block.files] * full + [spare]
    return [line for line in lines if line]


def area_hits(block: Block, models: int, width: int, depth: int) -> int:
    return sum(min(width, line) for line in _lines(block, models)[:depth])


def flame_hits(block: Block, models: int) -> Dice:
    """A roll above the unit's models counts as that many."""
    behind = min(len(_lines(block, models)) - 1, _MOST_FLAME_RANKS)
    return D6 + Dice((3,) * behind)


def counting_sixes(shots: Dice, follow: Callable[[int, int], Tree]) -> Tree:
    """Throw for a volley gun's shots, and go on by their total and by the sixes, up to two."""

    @cache
    def rest(thrown: int, so_far: int, sixes: int) -> Tree:
        if thrown == len(shots.sides):
            return follow(max(0, so_far + shots.plus), sixes)
        sides = shots.sides[thrown]

        def after(face: int) -> Tree:
            more = sixes + 1 if face == 6 else sixes
            return rest(thrown + 1, so_far + (face if sides > 0 else -face), min(more, 2))

        return roll("shots", Dice((abs(sides),)), after)

    return rest(0, 0, 0)


def misfire_table(own: Effects) -> Tree:
    """It comes to a `Misfire`, and so only a battle may throw it."""
    if own.has("malfunctions"):
        return Score(Misfire.MALFUNCTION)
    modifier = own.total("misfire roll")

    def result(face: int) -> Tree:
        rolled = face + modifier
        if rolled <= 2:
            return Score(Misfire.EXPLOSION if rolled <= 0 else Misfire.BREAKDOWN)
        return Score(Misfire.JAMMED if rolled <= 4 else Misfire.MALFUNCTION)

    return roll("misfire", D6, result)
