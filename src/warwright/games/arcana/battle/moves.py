"""Charges, and the test that a unit takes before it enters haunted terrain."""

from __future__ import annotations

from warwright.games.arcana.battle.phases.missiles import shoot_at_charge
from warwright.games.arcana.battle.phases.morale import needed, on_dice
from warwright.games.arcana.battle.state import HAUNTED, ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.games.arcana.combat.morale import morale_test
from warwright.tabletop.blocks.movement import charge_into
from warwright.tabletop.table.charges import Approach, approach
from warwright.tabletop.table.paths import Path

_TURNING = 0.25
"""The share of a charge in which a block may wheel."""
_DREAD = -3
"""What haunted terrain does to the morale test of a unit that would enter it."""


def braves_terrain(battle: ArcanaBattle, unit: ArcanaUnit, path: Path) -> bool:
    """Whether a unit goes on into whatever haunted terrain is on its path."""
    for piece in path.crossed:
        if piece.note != HAUNTED or piece in unit.ground or unit.has("may stand"):
            continue
        if any(a.piece is piece and a.use.side is not unit.side for a in battle.magic.in_play):
            number = needed(battle, unit) + _DREAD
            failed = battle.roller.total(morale_test(number))
            verb = "shrinks from" if failed else "braves"
            sentence = "{} {} the haunted {}, needing {}."
            battle.emit("test", sentence, unit, verb, piece.kind.name, on_dice(number), unit=unit)
            if failed:
                unit.feared_terrain += (piece,)
                return False
    return True


def charge_path(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, allowance: float
) -> Approach | None:
    return approach(battle, unit, target, allowance, allowance * _TURNING)


def charge(
    battle: ArcanaBattle, unit: ArcanaUnit, target: ArcanaUnit, found: Approach, allowance: float
) -> None:
    battle.notes.use("charge")
    if unit.files:
        battle.notes.use("charge-line")
    if not braves_terrain(battle, unit, found.path):
        return
    unit.high = False
    shoot_at_charge(battle, target, unit, charging=False)
    unit.moved = True
    # A flyer that this volley has disrupted feels it at once.
    battle.refresh(unit)
    shoot_at_charge(battle, unit, target, charging=True)
    if unit.wounds:
        charge_into(battle, unit, target, found, allowance)
    battle.remove_casualties()
