"""The charge phase: rolls, moves, trampling, answering fire, and rampages."""

from __future__ import annotations

from functools import partial
from math import ceil, hypot

from warwright.games.aos3.battle.abilities.effects import victim_of
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.moves import take_off
from warwright.games.aos3.battle.phases.movement import ask, may_charge
from warwright.games.aos3.battle.phases.shooting import unleash
from warwright.games.aos3.battle.state import COHERENCY, SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.battle.wounds import blast
from warwright.games.aos3.combat.chances import ARRIVES, charge_roll
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Bases, towards, turned
from warwright.tabletop.skirmish.crowds import pressed, slid
from warwright.tabletop.table.charges import Approach, approach

_STEPS_ASIDE = (0.9, 3.5), (1.3, 5), (0.5, 6)
_DETOURS = [(side * angle, inches) for angle, inches in _STEPS_ASIDE for side in (1, -1)]


def charge_phase(battle: SigmarBattle) -> None:
    side = battle.active
    offer(battle, side, "charges")
    for unit in sorted(battle.own(side), key=lambda unit: unit.charge_target is None):
        if unit.present and not unit.foes:
            _attempt(battle, unit)
    for each in (side, side.other):
        for unit in battle.own(each):
            if unit.prepared.monster:
                offer(battle, each, "rampage", unit, once=True)
    offer(battle, side.other, "enemy charges")


def _attempt(battle: SigmarBattle, unit: SigmarUnit) -> None:
    longest = charge_roll(unit.profile.rules.unrecorded).longest
    near = battle.around(unit.shape, unit.side.other, longest)
    if not near:
        return
    battle.profile(unit)
    crosses = take_off(unit)
    if not may_charge(unit) or not unit.profile.rules.stride:
        return
    gaps = {enemy: gap(unit.shape, enemy.shape) for enemy in near}
    near.sort(key=gaps.__getitem__)
    quarry = unit.charge_target if unit.charge_target in gaps else None
    view = battle.evaluator.outlook(unit)
    ways = {"attempt": lambda: max(map(view.charge, near)), "stay": lambda: 0.0}
    if quarry is None and battle.choose_old(unit.side, "charge", **ways) == "stay":
        return
    roll = charge_roll(unit.profile.rules.effects)
    battle.notes.use("charge-moves")
    inches = battle.roller.throw("charge", roll.dice) + roll.bonus
    wanted = quarry or max(near, key=lambda e: battle.evaluator.charge_gain(unit, e, gaps[e]))
    if inches + ARRIVES < gaps[wanted]:
        gain = battle.evaluator.charge_gain(unit, wanted, gaps[wanted])
        if not roll.again:
            offer(battle, unit.side, "charge roll", unit, worth=lambda _: gain, once=True)
        if unit.profile.has("re-roll charge"):
            inches = battle.roller.throw("charge, re-rolled", roll.dice) + roll.bonus
    reached = [enemy for enemy in near if gaps[enemy] <= inches + ARRIVES]
    if quarry not in reached:
        order = ask(battle, unit, 0, reached, partial(view.onsets, reached)) if reached else None
        chosen = order.target if isinstance(order, Charge) else None
        quarry = next((enemy for enemy in reached if enemy is chosen), None)
    place = _arrival(battle, unit, quarry, inches, crosses) if quarry else None
    if quarry is None or place is None:
        if quarry:
            why = f"{unit.verb('find')} no way through to {quarry}"
        elif wanted in reached:
            why = f"{unit.verb('stay')} put"
        else:
            why = f'{unit.verb("need")} {ceil(gaps[wanted] - ARRIVES)}" to reach {wanted}'
        sentence = '{} {} {}" to charge, and {}.'
        battle.emit("failed charge", sentence, unit, unit.verb("roll"), inches, why, unit=unit)
        return
    unit.charging = unit.moved = True
    unit.charge_roll = inches
    battle.place(unit, place)
    facts = {"unit": unit, "target": quarry, "allowance": float(inches)}
    battle.emit(
        "charge", '{} {} {}, rolling {}".', unit, unit.verb("charge"), quarry, inches, **facts
    )
    _trample(battle, unit)
    unleash(battle, unit)


def _arrival(
    battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit, inches: int, crosses: bool
) -> Bases | None:
    """Straight at the enemy, or else after a step round whoever is in the way."""
    start = unit.bases
    dx, dy, _ = towards(start.x, start.y, target.shape.x, target.shape.y)
    for angle, aside in [(0.0, 0.0)] + _DETOURS * (not unit.flying):
        step = slid(battle, unit, turned(dx, dy, angle), min(aside, inches), 0, leaving=True)
        left = inches - hypot(step.x - start.x, step.y - start.y)
        if (aside and step is start) or not within(step, target.shape, left + ARRIVES):
            continue
        unit.shape = step
        place = _contact(battle, unit, target, left, crosses, singly=not aside)
        unit.shape = start
        if within(place, target.shape, ARRIVES + 3 * SLACK):
            return place
    return None


def _contact(
    battle: SigmarBattle,
    unit: SigmarUnit,
    target: SigmarUnit,
    inches: float,
    crosses: bool,
    *,
    singly: bool,
) -> Bases:
    """All together as far as the enemy, and then each by its own way with what is left.

    With `singly` they go their own ways even if they cannot get there together.
    """
    start, place, spent = unit.bases, unit.bases, 0.0
    found = approach(battle, unit, target, inches + ARRIVES, 0)
    if found is None and crosses and not unit.flying:
        found = _over_terrain(battle, unit, target, inches)
    if found:
        end, spent = found.path.shape, min(found.path.inches, inches)
        share = spent / max(found.path.inches, SLACK)
        place = start.moved((end.x - start.x) * share, (end.y - start.y) * share)
        if not battle.is_free(unit, place):
            place, spent = start, 0.0
    if (len(place.discs) > 1 and spent) or (singly and not spent):
        unit.shape = place
        place = pressed(battle, unit, [target], inches - spent, COHERENCY)
    return place


def _over_terrain(
    battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit, inches: float
) -> Approach | None:
    pieces, battle.pieces = battle.pieces, []
    found = approach(battle, unit, target, inches + ARRIVES, 0)
    battle.pieces = pieces
    return found


def _trample(battle: SigmarBattle, unit: SigmarUnit) -> None:
    own = battle.profile(unit).rules
    if "impact" in own.words and (victim := victim_of(battle, unit)):
        cause = f"The impact of {unit}"
        blast(battle, "impact", own, unit, victim, cause, charge_roll=unit.charge_roll)
    offer(battle, unit.side, "impact", unit)
