"""The shooting phase, and shots at a unit that has just charged."""

from __future__ import annotations

from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.phases.movement import may_shoot
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.strikes import declare, strike
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.units.weapons import Weapon
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import gap

NEXT_TO_SHOOT = Question("next to shoot", "Which unit shoots next?", "routine")
SHOOT = Question("shoot", "At which enemy does {unit} shoot?", "target")
SHOT = Question("shot", "Which shot does {unit} load for {target}?")

_LEAVE_TO_SHOOT = ("no shooting", "run and shoot", "retreat and shoot")


def shooting_phase(battle: SigmarBattle) -> None:
    def is_able(unit: SigmarUnit) -> bool:
        if not (unit.prepared.shoots and unit.present):
            return False
        if not battle.profiles.words.isdisjoint(_LEAVE_TO_SHOOT):
            battle.profile(unit)
        return may_shoot(unit)

    side = battle.active
    for unit in battle.in_chosen_order(side, NEXT_TO_SHOOT, battle.own(side), is_able):
        shoot(battle, unit)


def shoot(battle: SigmarBattle, unit: SigmarUnit) -> None:
    """The weapons that do not reach the chosen target shoot at the nearest that they do."""
    battle.profile(unit)
    enemies = list(unit.foes) or battle.around(unit.shape, unit.side.other, unit.missile_range)
    seen = [e for e in enemies if battle.sees(unit, e) or unit.profile.has("indirect")]
    armed = {e: declared[e] for e in seen if (declared := declare(unit, [e], missile=True))}
    gaps = {enemy: gap(unit.shape, enemy.shape) for enemy in armed}
    gaps = {e: inches for e, inches in gaps.items() if not _is_out_of_shot(battle, e, inches)}
    nearest = min(gaps.values(), default=0)
    gaps = {e: n for e, n in gaps.items() if n <= nearest or not battle.has(e, "nearest only")}
    options = [Option(enemy, distance) for enemy, distance in gaps.items()]
    if first := battle.offer(unit.side, SHOOT, options, unit=unit, armed=armed):
        targets = sorted(gaps, key=lambda enemy: (enemy is not first, gaps[enemy]))
        declared = declare(unit, targets, missile=True, shot=_load(battle, unit, first))
        offer(battle, unit.side, "shoot", unit, about={"declared": declared, "missile": True})
        unit.has_shot = True
        strike(battle, unit, declared, missile=True)
        offer(battle, unit.side, "shot", unit)


def _is_out_of_shot(battle: SigmarBattle, target: SigmarUnit, inches: float) -> bool:
    return battle.has(target, "out of shot") and inches > target.profile.lowest("out of shot")


def _load(battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit) -> Weapon | None:
    """The shot that a war machine picks."""
    shots = {weapon.name: weapon for weapon in unit.prepared.shots if weapon not in unit.fired}
    if not shots:
        return None
    return shots[battle.choose(unit.side, SHOT, list(shots), unit=unit, target=target)]


def unleash_hell(battle: SigmarBattle, charger: SigmarUnit) -> None:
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
        if not declared or unit.profile.has("no shooting"):
            continue
        about = {"cause": charger, "armed": declared[charger]}
        if charger in unit.foes and "unleashing" in unit.profile.rules.words:
            unit.received = True
        elif not offer(battle, side, "charged", unit, about=about):
            continue
        shot = _load(battle, unit, charger)
        strike(battle, unit, declare(unit, [charger], missile=True, shot=shot), missile=True)
        battle.abilities.expire("used")
