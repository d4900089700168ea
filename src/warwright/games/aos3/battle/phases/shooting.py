"""The shooting phase, and shots at a unit that has just charged."""

from __future__ import annotations

from functools import partial

from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.strikes import declare, strike
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.engine.decisions import Choice, Option, Target
from warwright.tabletop.geometry.measure import gap


def shooting_phase(battle: Battle) -> None:
    for band in battle.own(battle.active):
        if band.recruit.shoots and band.present and not (band.ran or band.retreated):
            _shoot(battle, band)


def _shoot(battle: Battle, band: Band) -> None:
    adviser = battle.adviser
    battle.form(band)
    enemies = list(band.foes) or battle.around(band.shape, band.side.other, adviser.longest(band))
    gaps = {enemy: gap(band.shape, enemy.shape) for enemy in enemies}
    shots = {e: declare(band, [e], missile=True) for e in enemies if battle.sees(band, e)}
    options = [
        Option(enemy, partial(adviser.toll, band, enemy, armed[enemy], True), gaps[enemy])
        for enemy, armed in shots.items()
        if armed
    ]
    chosen = battle.players[band.side].target(Target(band.side, band, options)) if options else None
    if chosen is None:
        return
    first = options[chosen].subject
    others = sorted((o.subject for o in options if o.subject is not first), key=gaps.__getitem__)
    declared = declare(band, [first, *others], missile=True, shot=_load(battle, band, first))
    offer(battle, band.side, "shoot", band, worth=adviser.offence(band, declared, True))
    strike(battle, band, declared, missile=True)


def _load(battle: Battle, band: Band, target: Band) -> Weapon | None:
    """The shot that a war machine picks."""
    options = [
        Option(weapon, partial(battle.adviser.shot, band, target, weapon))
        for weapon in band.recruit.shots
        if weapon not in band.fired
    ]
    if not options:
        return None
    shot: Weapon = options[
        battle.players[band.side].choose(Choice(band.side, "shot", options))
    ].subject
    return shot


def unleash(battle: Battle, charger: Band) -> None:
    side = charger.side.other
    for band in battle.own(side):
        if not charger.present:
            return
        if not band.recruit.shoots or band.redeployed or band.received or not band.present:
            continue
        if any(foe is not charger for foe in band.foes) or not battle.sees(band, charger):
            continue
        battle.form(band)
        declared = declare(band, [charger], missile=True)
        if not declared:
            continue
        worth = partial(battle.adviser.answering_fire, band, charger, declared[charger])
        if charger in band.foes and "unleashing" in band.form.fighter.words:
            band.received = True
        elif not offer(battle, side, "charged", band, worth=worth, cause=charger):
            continue
        shot = _load(battle, band, charger)
        strike(battle, band, declare(band, [charger], missile=True, shot=shot), missile=True)
        battle.expire("used")
