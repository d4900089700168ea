"""Clearing the dead from the table, with the spells that end with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.arcana.battle.units import CLOSING_UP, ArcanaUnit
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.table.charges import step_up
from warwright.tabletop.table.footprints import is_fitted, refit

if TYPE_CHECKING:
    from warwright.games.arcana.battle.state import ArcanaBattle

_LOST_TOUCH = 1.0


def remove_casualties(battle: ArcanaBattle, for_good: bool) -> None:
    shrunk = False
    for unit in list(battle.units):
        whole = not for_good or all(member.wounds for member in unit.members)
        if unit.wounds and whole and is_fitted(unit):
            continue
        if for_good or not battle.may_rise(unit):
            shrunk = True
            _thin(battle, unit, for_good)
    if shrunk:
        battle.emit("casualties", "Casualties are removed.")
    # A wizard can die, or flee the table, without any footprint changing.
    _lapse(battle)
    for unit in battle.units if shrunk else ():
        _keep_contact(battle, unit)


def _lapse(battle: ArcanaBattle) -> None:
    magic = battle.magic
    for active in list(magic.in_play):
        if active not in magic.in_play:
            continue
        spell, caster = active.ability, active.use.caster
        if active.unit and not active.unit.present:
            magic.end(active)
        elif spell.is_persistent and not caster.wounds:
            home = battle.home_of(caster)
            if home is None or not (caster.began and battle.may_rise(home)):
                magic.end(active)
                on = f" on {active.unit}" if active.unit else ""
                battle.emit("spell", "{}{} ends with its caster.", spell.name, on)
                # Those whom it held in the air have fallen.
                battle.remove_casualties()


def _thin(battle: ArcanaBattle, unit: ArcanaUnit, for_good: bool) -> None:
    battle.fall(unit)
    if not unit.wounds:
        battle.remove(unit)
        battle.emit("destroyed", "{} is destroyed.", unit, unit=unit)
        return
    troops = unit.members[0]
    fallen = [m for m in unit.members if not m.wounds and (for_good or m is not troops)]
    if troops in fallen:
        battle.scatter(unit)
    for member in fallen:
        unit.members.remove(member)
        battle.emit("slain", "{} ({}) is slain.", member.name, unit.side.name, unit=unit)
    # The wounds of the fallen still count against this turn's morale.
    unit.members[0].began += sum([member.began for member in fallen])
    refit(battle, unit)


def _keep_contact(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    for foe in list(unit.foes):
        if foe not in unit.foes or within(unit.shape, foe.shape, CONTACT):
            continue
        for one, other in ((unit, foe), (foe, unit)):
            if not within(one.shape, other.shape, CONTACT) and one.wounds:
                _step_up(battle, one, other)
        if not within(unit.shape, foe.shape, _LOST_TOUCH):
            battle.disengage(unit, [foe])
            battle.emit("part", "{} and {} lose touch.", unit, foe, unit=unit, target=foe)


def _step_up(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> None:
    if not unit.files:
        battle.close_up(unit)
    elif len(unit.foes) == 1 and (place := step_up(battle, unit, foe, CLOSING_UP)):
        battle.place(unit, place)
        battle.emit("close", "{} steps up.", unit, unit=unit, allowance=CLOSING_UP)
