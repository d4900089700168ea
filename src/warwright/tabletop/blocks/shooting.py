"""Choosing what a unit shoots at."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import U
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import within

NEXT_TO_SHOOT = Question("next to shoot", "Which unit shoots next?", "routine")
SHOOT = Question("shoot", "What does {unit} shoot at?", "target")


def targets_in_sight(
    battle: BlockBattle[U],
    unit: U,
    candidates: Iterable[U],
    max_range: float,
    may_be_shot: Callable[[U], bool],
) -> list[Option]:
    """Those that are within range and in sight, each with its distance."""
    return [
        Option(target, inches)
        for target in candidates
        if target.present and target.wounds
        if within(unit.shape, target.shape, max_range) and may_be_shot(target)
        if battle.can_see(unit, target, all_round=battle.sees_all_round(unit))
        if (inches := battle.distance(unit, target)) <= max_range
    ]
