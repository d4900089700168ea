"""The shooting phase, and shots at a unit that has just charged."""

from __future__ import annotations

from functools import partial

from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.strikes import declare, strike
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.engine.old import Choice, Option, Target
from warwright.tabletop.geometry.measure import gap


def shooting_phase(battle: SigmarBattle) -> None:
    for unit in battle.own(battle.active):
        if unit.prepared.shoots and unit.present and not (unit.ran or unit.retreated):
            _shoot(battle, unit)


def _shoot(battle: SigmarBattle, unit: SigmarUnit) -> None:
    evaluator = battle.evaluator
    battle.profile(unit)
    enemies = list(unit.foes) or battle.around(unit.shape, unit.side.other, evaluator.longest(unit))
    gaps = {enemy: gap(unit.shape, enemy.shape) for enemy in enemies}
    shots = {e: declare(unit, [e], missile=True) for e in enemies if battle.sees(unit, e)}
    options = [
        Option(enemy, partial(evaluator.toll, unit, enemy, armed[enemy], True), gaps[enemy])
        for enemy, armed in shots.items()
        if armed
    ]
    chosen = battle.ask(Target(unit.side, unit, options)) if options else None
    if chosen is None:
        return
    first = options[chosen].subject
    others = sorted((o.subject for o in options if o.subject is not first), key=gaps.__getitem__)
    declared = declare(unit, [first, *others], missile=True, shot=_load(battle, unit, first))
    offer(battle, unit.side, "shoot", unit, worth=evaluator.offence(unit, declared, True))
    strike(battle, unit, declared, missile=True)


def _load(battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit) -> Weapon | None:
    """The shot that a war machine picks."""
    options = [
        Option(weapon, partial(battle.evaluator.shot, unit, target, weapon))
        for weapon in unit.prepared.shots
        if weapon not in unit.fired
    ]
    if not options:
        return None
    shot: Weapon = options[battle.ask(Choice(unit.side, "shot", options))].subject
    return shot


def unleash(battle: SigmarBattle, charger: SigmarUnit) -> None:
    side = charger.side.other
    for unit in battle.own(side):
        if not charger.present:
            return
        if not unit.prepared.shoots or unit.redeployed or unit.received or not unit.present:
            continue
        if any(foe is not charger for foe in unit.foes) or not battle.sees(unit, charger):
            continue
        battle.profile(unit)
        declared = declare(unit, [charger], missile=True)
        if not declared:
            continue
        worth = partial(battle.evaluator.answering_fire, unit, charger, declared[charger])
        if charger in unit.foes and "unleashing" in unit.profile.rules.words:
            unit.received = True
        elif not offer(battle, side, "charged", unit, worth=worth, cause=charger):
            continue
        shot = _load(battle, unit, charger)
        strike(battle, unit, declare(unit, [charger], missile=True, shot=shot), missile=True)
        battle.expire("used")
