"""The charge phase: rolls, moves, trampling, answering fire, and rampages."""

from __future__ import annotations

from math import hypot

from warwright.games.aos3.battle.abilities.effects import pick_trampled
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.moves import update_flying
from warwright.games.aos3.battle.phases.movement import ask_for_order, may_charge
from warwright.games.aos3.battle.phases.shooting import unleash_hell
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.battle.wounds import deal_ability_damage
from warwright.games.aos3.combat.chances import CHARGE_ENDS_WITHIN, charge_needs, charge_roll
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.engine.orders import Charge
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Bases, towards, turned
from warwright.tabletop.skirmish.moves import pile_in_together, slide_unit
from warwright.tabletop.table.charges import Approach, approach

NEXT_TO_CHARGE = Question("next to charge", "Which unit may try to charge next?", "routine")
CHARGE = Question("charge", "Does {unit} attempt a charge?")
CHARGE_AIM = Question("charge aim", "Which enemy does {unit} hope to reach?", "routine")
REROLL_CHARGE = Question("re-roll charge", "Does {unit} re-roll its charge of {roll}?", "routine")

_STEPS_ASIDE = (0.9, 3.5), (1.3, 5), (0.5, 6)
_DETOURS = [(side * angle, inches) for angle, inches in _STEPS_ASIDE for side in (1, -1)]


def charge_phase(battle: SigmarBattle) -> None:
    side = battle.active
    offer(battle, side, "charges")
    # It is usual for those that have moved up to charge to go first.
    units = sorted(battle.own(side), key=lambda unit: unit.charge_target is None)
    for unit in battle.in_chosen_order(side, NEXT_TO_CHARGE, units, lambda unit: unit.present):
        if not unit.foes:
            attempt_charge(battle, unit)
    for each in battle.active_first:
        for unit in battle.own(each):
            if unit.prepared.monster:
                offer(battle, each, "rampage", unit, once=True)
    offer(battle, side.other, "enemy charges")


def attempt_charge(battle: SigmarBattle, unit: SigmarUnit) -> None:
    if battle.has(unit, "no charge"):
        return
    longest = charge_roll(unit.profile.rules.unrecorded).longest
    near = battle.around(unit.shape, unit.side.other, longest)
    if not near:
        return
    battle.profile(unit)
    crosses = update_flying(unit)
    if not may_charge(unit) or not unit.mean_move:
        return
    gaps = {enemy: gap(unit.shape, enemy.shape) for enemy in near}
    near.sort(key=gaps.__getitem__)
    target = unit.charge_target if unit.charge_target in gaps else None
    about = {"unit": unit, "gaps": gaps}
    if not target and battle.choose(unit.side, CHARGE, ("attempt", "stay"), **about) == "stay":
        return
    aim = target or battle.choose(unit.side, CHARGE_AIM, near, **about)
    inches = _roll(battle, unit, aim, gaps[aim])
    reached = [enemy for enemy in near if inches >= charge_needs(gaps[enemy])]
    if target not in reached:
        order = ask_for_order(battle, unit, 0, reached, declaring=True) if reached else None
        chosen = order.target if isinstance(order, Charge) else None
        target = next((enemy for enemy in reached if enemy is chosen), None)
    place = arrival(battle, unit, target, inches, crosses) if target else None
    if place is None:
        if target:
            why = f"{unit.verb('find')} no way through to {target}"
        elif aim in reached:
            why = f"{unit.verb('stay')} put"
        else:
            why = f'{unit.verb("need")} {charge_needs(gaps[aim])}" to reach {aim}'
        sentence = '{} {} {}" to charge, and {}.'
        battle.emit("failed charge", sentence, unit, unit.verb("roll"), inches, why, unit=unit)
        return
    unit.charging = unit.moved = True
    unit.charge_roll, unit.came_from = inches, unit.bases
    battle.place(unit, place)
    facts = {"unit": unit, "target": target, "allowance": float(inches)}
    battle.emit(
        "charge", '{} {} {}, rolling {}".', unit, unit.verb("charge"), target, inches, **facts
    )
    _trample(battle, unit)
    unleash_hell(battle, unit)
    for enemy in battle.own(unit.side.other):
        if unit.present:
            offer(battle, enemy.side, "enemy charged", enemy, about={"cause": unit})


def _roll(battle: SigmarBattle, unit: SigmarUnit, aim: SigmarUnit, distance: float) -> int:
    """The inches of a charge. One that falls short of its aim may be re-rolled by some rules."""
    roll = charge_roll(unit.profile.rules.effects)
    battle.notes.use("charge-moves")
    unit.charge_dice = battle.roller.throw("charge", roll.dice)
    inches = roll.inches(unit.charge_dice)
    if inches >= charge_needs(distance):
        return inches
    about = {"target": aim, "distance": distance}
    if offer(battle, unit.side, "charge roll", unit, once=True, about=about):
        roll = charge_roll(unit.profile.rules.effects)
        inches = roll.inches(unit.charge_dice)
    if inches >= charge_needs(distance) or not unit.profile.has("re-roll charge"):
        return inches
    answer = battle.choose(unit.side, REROLL_CHARGE, ("re-roll", "keep"), unit=unit, roll=inches)
    if answer == "keep":
        return inches
    unit.charge_dice = battle.roller.throw("charge, re-rolled", roll.dice)
    return roll.inches(unit.charge_dice)


def arrival(
    battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit, inches: int, crosses: bool
) -> Bases | None:
    """Straight at the enemy, or else after a step round whoever is in the way."""
    start = unit.bases
    dx, dy, _ = towards(start.x, start.y, target.shape.x, target.shape.y)
    for angle, aside in [(0.0, 0.0), *(() if unit.flying else _DETOURS)]:
        way, most = turned(dx, dy, angle), min(aside, inches)
        step = slide_unit(battle, unit, way, most, 0, leaving=True) if aside else start
        left = inches - hypot(step.x - start.x, step.y - start.y)
        if (aside and step is start) or not within(step, target.shape, left + CHARGE_ENDS_WITHIN):
            continue
        unit.shape = step
        place = _contact(battle, unit, target, left, crosses, singly=not aside)
        unit.shape = start
        if within(place, target.shape, CHARGE_ENDS_WITHIN + 3 * SLACK):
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
    found = approach(battle, unit, target, inches + CHARGE_ENDS_WITHIN, 0)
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
        place = pile_in_together(battle, unit, [target], inches - spent, unit.coherency)
    return place


def _over_terrain(
    battle: SigmarBattle, unit: SigmarUnit, target: SigmarUnit, inches: float
) -> Approach | None:
    pieces, battle.pieces = battle.pieces, []
    found = approach(battle, unit, target, inches + CHARGE_ENDS_WITHIN, 0)
    battle.pieces = pieces
    return found


def _trample(battle: SigmarBattle, unit: SigmarUnit) -> None:
    own = battle.profile(unit).rules
    if "impact" in own.words and (victim := pick_trampled(battle, unit)):
        cause = f"The impact of {unit}"
        deal_ability_damage(
            battle, "impact", own, unit, victim, cause, charge_roll=unit.charge_roll
        )
    offer(battle, unit.side, "impact", unit)
