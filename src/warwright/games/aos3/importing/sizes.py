"""How many models a unit holds, and what it costs."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from warwright.games.aos3.importing import cells
from warwright.games.aos3.importing.tree import UnitTree, count_in, is_reinforcement

_ALONE = {"hero", "leader", "monster", "behemoth", "artillery", "war machine", "weapon team"}
_PLURAL = re.compile(r"^(?:(?! of | with | on ).)*[^ousi'][sz](?:$| of | with | on | [\[(])")
_FEWEST_WOUNDS_ALONE = 5
_MOST_POINTS_A_WOUND = 35
"""No single model outside `_ALONE` in the catalogues of 2024 is past either of these."""


class UnitSize(NamedTuple):
    models: int | None
    """Of a unit that is not reinforced. None if the entry does not tell."""
    points: Fraction
    blocks: int = 1
    """How many times that size a roster took."""


def size_of(tree: UnitTree, *, taken: bool) -> UnitSize:
    """`taken` is for a unit of a player's file, which may be reinforced."""
    held = [node for node in tree.nodes[1:] if node.kind != "group" and node.number]
    blocks = [node for node in held if tree.is_block(node)]
    selections = sum(block.number for block in blocks)
    paid = blocks if taken else held
    points = tree.root.points + sum(n.points * n.number for n in paid)
    points += selections * sum(node.points_per_model for node in (tree.root, *paid))
    if not taken:
        points += sum(size_of(UnitTree(u), taken=False).points * u.number for u in tree.other_units)
    # A larger size may be an option of its own, which renames the usual child after itself.
    counted = {block.name: block for block in blocks if count_in(block.name)}.values()
    models = sum(count_in(block.name) * block.number for block in counted)
    if not models and (selections > 1 or any(not _is_plural(block.name) for block in blocks)):
        return UnitSize(selections, points)
    if not models:
        return UnitSize(1 if _is_alone(tree, points) else None, points)
    if not taken:
        return UnitSize(models, points)
    # A reinforced unit's child is renamed to its whole count, and keeps the price of one size.
    times = 1 + sum(node.number for node in held if is_reinforcement(node))
    if times > 1 and models % times == 0:
        return UnitSize(models // times, points, times)
    times = next(iter(counted)).number if len(counted) == 1 else 1
    return UnitSize(models // times, points / times, times)


def _is_alone(tree: UnitTree, points: Fraction) -> bool:
    """Single models have no count, but nor do warbands and some units of a fixed size."""
    kinds = set(map(str.lower, tree.root.categories))
    if kinds & _ALONE:
        return True
    body = tree.body()
    wounds = cells.value("Wounds", body.cells.get("Wounds", "")) if body else None
    if "unique" in kinds or not isinstance(wounds, int):
        return False
    is_cheap = 0 < points <= wounds * _MOST_POINTS_A_WOUND
    return wounds >= _FEWEST_WOUNDS_ALONE and (is_cheap or not _is_plural(tree.root.name))


def _is_plural(name: str) -> bool:
    """Of "Knights [LEGENDS]" or "Hounds of the Fen", and not of "Kavalos" or "Colossus"."""
    return bool(_PLURAL.search(name))
