"""Clearing the dead from the table, with the spells that end with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.arcana.battle.units import CLOSING_UP, Host
from warwright.tabletop.geometry.measure import CONTACT, within
from warwright.tabletop.table.charges import step_up
from warwright.tabletop.table.footprints import is_fitted, refit

if TYPE_CHECKING:
    from warwright.games.arcana.battle.state import Battle

_LOST_TOUCH = 1.0


def settle(battle: Battle, for_good: bool) -> None:
    shrunk = False
    for host in list(battle.bodies):
        whole = not for_good or all(member.wounds for member in host.members)
        if host.wounds and whole and is_fitted(host):
            continue
        if for_good or not battle.may_rise(host):
            shrunk = True
            _thin(battle, host, for_good)
    if shrunk:
        battle.tell("casualties", "Casualties are removed.")
    # A wizard can die, or flee the table, without any footprint changing.
    _lapse(battle)
    for host in battle.bodies if shrunk else ():
        _keep_contact(battle, host)


def _lapse(battle: Battle) -> None:
    for charm in list(battle.charms):
        if charm not in battle.charms:
            continue
        caster = charm.caster
        if charm.host and not charm.host.present:
            battle.end(charm)
        elif charm.spell.lasts and not caster.wounds:
            home = battle.home_of(caster)
            if home is None or not (caster.began and battle.may_rise(home)):
                battle.end(charm)
                on = f" on {charm.host}" if charm.host else ""
                battle.tell("spell", "{}{} ends with its caster.", charm.spell.name, on)
                # Those whom it held in the air have fallen.
                battle.settle()


def _thin(battle: Battle, host: Host, for_good: bool) -> None:
    battle.fall(host)
    if not host.wounds:
        battle.remove(host)
        battle.tell("destroyed", "{} is destroyed.", host, unit=host)
        return
    troops = host.members[0]
    fallen = [m for m in host.members if not m.wounds and (for_good or m is not troops)]
    if troops in fallen:
        battle.scatter(host)
    for member in fallen:
        host.members.remove(member)
        battle.tell("slain", "{} ({}) is slain.", member.name, host.side.name, unit=host)
    # The wounds of the fallen still count against this turn's morale.
    host.members[0].began += sum([member.began for member in fallen])
    refit(battle, host)


def _keep_contact(battle: Battle, host: Host) -> None:
    for foe in list(host.foes):
        if foe not in host.foes or within(host.shape, foe.shape, CONTACT):
            continue
        for unit, other in ((host, foe), (foe, host)):
            if not within(unit.shape, other.shape, CONTACT) and unit.wounds:
                _step_up(battle, unit, other)
        if not within(host.shape, foe.shape, _LOST_TOUCH):
            battle.disengage(host, [foe])
            battle.tell("part", "{} and {} lose touch.", host, foe, unit=host, target=foe)


def _step_up(battle: Battle, host: Host, foe: Host) -> None:
    if not host.files:
        battle.close_up(host)
    elif len(host.foes) == 1 and (place := step_up(battle, host, foe, CLOSING_UP)):
        battle.place(host, place)
        battle.tell("close", "{} steps up.", host, unit=host, allowance=CLOSING_UP)
