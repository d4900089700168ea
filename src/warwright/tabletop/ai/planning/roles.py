"""Who goes for which enemy over the next few turns, and in what role."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from warwright.tabletop.ai.planning.bearings import Array, clearances
from warwright.tabletop.ai.planning.position import DISCOUNT, Position, discs_of

_ANY_PREY = 0.12
"""The share of an enemy's value that makes it worth going for, whatever the odds."""
_CATCH = 0.4
"""The chance of catching an enemy who is quick enough to keep away."""
_CROSSING = 1.2
"""The inches that a block adds to the way to an enemy, for each inch that it is to one side."""
_CLOSING = 0.5
"""The share of its march by which an enemy who is there to fight is expected to come nearer."""
_CHEAP = 0.55
"""A unit may be given up as a screen if it is worth less than this share of its army's average."""
_BUSY = 0.6
"""The chance that an enemy is still in its melee a turn later."""
_DETOUR = 1.5
"""The inches that a block loses for each inch that it must go to one side of something."""
_SHOOTING_TURNS = 2.5
"""The volleys that must outweigh a unit's best charge for it to be there to shoot."""


class Role(Enum):
    ANVIL = auto()
    """The first to go for an enemy, and so the one to meet its front."""
    HAMMER = auto()
    """It joins an anvil, or a friend who is fighting, and looks for the flank."""
    SHOOTER = auto()
    SCREEN = auto()
    """It is cheap and beats nobody, so it gets in the way."""


class Task(NamedTuple):
    role: Role
    prey: int
    """A column of the position."""
    hope: float
    """The points that it expects from its prey, less for each turn that they are put off."""


def assign_tasks(position: Position, free: list[int]) -> dict[int, Task]:
    """For these rows. Those with the most to hope for choose first, and the rest fit in."""
    ours, stakes = position.ours, position.stakes.tolist()
    soon = _nearness(position)
    floor = _ANY_PREY * np.minimum(position.stakes, ours.value[:, None])
    hopes = (np.maximum(position.gains[0], 0.0) + floor) * soon
    fire = _shooting_hopes(position)
    best_hopes, best_fire = hopes.max(axis=1).tolist(), fire.max(axis=1).tolist()
    cheap = _CHEAP * float(ours.value.sum()) / len(ours.units)
    pressures, engaged = position.pressure_so_far.tolist(), position.theirs.is_engaged.tolist()
    tasks = {}
    for row in sorted(free, key=lambda row: -best_hopes[row]):
        if _SHOOTING_TURNS * best_fire[row] > best_hopes[row]:
            tasks[row] = Task(Role.SHOOTER, int(fire[row].argmax()), best_fire[row])
            continue
        own, worths = position.pressure[1, row].tolist(), hopes[row].tolist()
        nearness, losses = soon[row].tolist(), position.attacks.lost[1, row].tolist()
        for column, pressure in enumerate(pressures):
            if pressure:
                joint = pressure + own[column]
                gain = stakes[column] * (1 / (1 + pressure**2) - 1 / (1 + joint**2))
                gain -= losses[column] * own[column] / joint
                worths[column] = (max(gain, 0.0) + floor[row, column] / 2) * nearness[column]
        prey = worths.index(max(worths))
        role = Role.HAMMER if pressures[prey] else Role.ANVIL
        if ours.value[row] < cheap and position.gains[0, row, prey] < 0 and not engaged[prey]:
            role = Role.SCREEN
        tasks[row] = Task(role, prey, worths[prey])
        pressures[prey] += float(position.pressure[0, row, prey])
    return tasks


def _nearness(position: Position) -> Array:
    """The share of a charge's worth that is left, once the wait and the chase are counted."""
    ours, theirs = position.ours, position.theirs
    outlook, march = position.bearings.ours, ours.march[:, None]
    wheel = np.arctan2(np.maximum(outlook.beside, 0.0), outlook.ahead + theirs.size)
    way = position.bearings.gap + 2 * wheel * ours.footprints.half_width[:, None]
    way += (_CROSSING * outlook.aside + _detours(position)) * ours.is_block[:, None]
    comes = _CLOSING * theirs.march * theirs.is_ready * (theirs.reach == 0)
    turns = 1 + np.maximum(way - ours.charge[:, None], 0.0) / np.maximum(march + comes, 1.0)
    # Skirmishers and the fleeing get away from all but the much faster.
    pace = theirs.march * (1 - theirs.is_engaged) * (1 - 0.5 * theirs.is_block * theirs.is_ready)
    catch = np.where(pace > 0.8 * march, _CATCH, 1.0)
    lasts = np.where(theirs.is_engaged, _BUSY, 1.0)
    in_time = np.where(turns > position.turns + 0.5, 0.2, 1.0)
    share = DISCOUNT * (DISCOUNT * lasts) ** (turns - 1) * catch * in_time
    # A unit that never charges still has a nearest enemy.
    nearness: Array = share * (ours.charge > 0)[:, None] + 1e-9 / turns
    return nearness


def _detours(position: Position) -> Array | float:
    """Roughly the inches that terrain adds to each straight way."""
    ours, offsets = position.ours, position.bearings.offset
    pieces = position.battle.pieces
    centres, radii = discs_of(piece for piece in pieces if piece.kind.going != "open")
    if not len(radii):
        return 0.0
    starts = np.repeat(ours.footprints.at, offsets.shape[1])
    room = clearances(starts, offsets.ravel(), centres, radii).reshape(offsets.shape)
    inches: Array = _DETOUR * np.maximum(ours.footprints.half_width[:, None] - room, 0.0)
    return inches


def _shooting_hopes(position: Position) -> Array:
    ours, theirs = position.ours, position.theirs
    reach = np.maximum(ours.reach, ours.spell_reach)[:, None]
    gap = np.maximum(position.bearings.gap, 0.0)
    turns = np.maximum(gap - 0.8 * reach, 0.0) / np.maximum(ours.march, 1.0)[:, None]
    hidden = 0.8 * (1 - position.evaluator.fire_into_melee) * theirs.is_engaged
    shots = position.attacks.shots[1] * (1 - hidden) + ours.spells[:, None]
    hopes: Array = shots * DISCOUNT**turns * (1 - gap / 400)
    return hopes
