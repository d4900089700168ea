"""The charge phase: rolls, moves, trampling, answering fire, and rampages."""

from __future__ import annotations

from functools import partial
from math import ceil, hypot

from warwright.games.aos3.battle.abilities.commands import offer
from warwright.games.aos3.battle.abilities.effects import victim_of
from warwright.games.aos3.battle.moves import take_off
from warwright.games.aos3.battle.phases.movement import ask, may_charge
from warwright.games.aos3.battle.phases.shooting import unleash
from warwright.games.aos3.battle.state import COHERENCY, Battle
from warwright.games.aos3.battle.units import Band
from warwright.games.aos3.battle.wounds import blast
from warwright.games.aos3.combat.chances import ARRIVES, charge_roll
from warwright.tabletop.engine.decisions import Charge
from warwright.tabletop.geometry.measure import SLACK, gap, within
from warwright.tabletop.geometry.shapes import Bases, towards, turned
from warwright.tabletop.skirmish.crowds import pressed, slid
from warwright.tabletop.table.charges import Approach, approach

_STEPS_ASIDE = (0.9, 3.5), (1.3, 5), (0.5, 6)
_DETOURS = [(side * angle, inches) for angle, inches in _STEPS_ASIDE for side in (1, -1)]


def charge_phase(battle: Battle) -> None:
    side = battle.active
    offer(battle, side, "charges")
    for band in sorted(battle.own(side), key=lambda band: band.quarry is None):
        if band.present and not band.foes:
            _attempt(battle, band)
    for each in (side, side.other):
        for band in battle.own(each):
            if band.recruit.monster:
                offer(battle, each, "rampage", band, once=True)
    offer(battle, side.other, "enemy charges")


def _attempt(battle: Battle, band: Band) -> None:
    longest = charge_roll(band.form.fighter.guess).longest
    near = battle.around(band.shape, band.side.other, longest)
    if not near:
        return
    battle.form(band)
    crosses = take_off(band)
    if not may_charge(band) or not band.form.fighter.stride:
        return
    gaps = {enemy: gap(band.shape, enemy.shape) for enemy in near}
    near.sort(key=gaps.__getitem__)
    quarry = band.quarry if band.quarry in gaps else None
    view = battle.adviser.outlook(band)
    ways = {"attempt": lambda: max(map(view.charge, near)), "stay": lambda: 0.0}
    if quarry is None and battle.choose(band.side, "charge", **ways) == "stay":
        return
    roll = charge_roll(band.form.fighter.effects)
    battle.notes.use("charge-moves")
    inches = battle.roller.throw("charge", roll.dice) + roll.bonus
    wanted = quarry or max(near, key=lambda e: battle.adviser.charge_gain(band, e, gaps[e]))
    if inches + ARRIVES < gaps[wanted]:
        gain = battle.adviser.charge_gain(band, wanted, gaps[wanted])
        if not roll.again:
            offer(battle, band.side, "charge roll", band, worth=lambda _: gain, once=True)
        if band.form.has("re-roll charge"):
            inches = battle.roller.throw("charge, re-rolled", roll.dice) + roll.bonus
    reached = [enemy for enemy in near if gaps[enemy] <= inches + ARRIVES]
    if quarry not in reached:
        order = ask(battle, band, 0, reached, partial(view.onsets, reached)) if reached else None
        chosen = order.target if isinstance(order, Charge) else None
        quarry = next((enemy for enemy in reached if enemy is chosen), None)
    place = _arrival(battle, band, quarry, inches, crosses) if quarry else None
    if quarry is None or place is None:
        if quarry:
            why = f"{band.verb('find')} no way through to {quarry}"
        elif wanted in reached:
            why = f"{band.verb('stay')} put"
        else:
            why = f'{band.verb("need")} {ceil(gaps[wanted] - ARRIVES)}" to reach {wanted}'
        sentence = '{} {} {}" to charge, and {}.'
        battle.tell("failed charge", sentence, band, band.verb("roll"), inches, why, unit=band)
        return
    band.charging = band.moved = True
    band.charge_roll = inches
    battle.place(band, place)
    facts = {"unit": band, "target": quarry, "allowance": float(inches)}
    battle.tell(
        "charge", '{} {} {}, rolling {}".', band, band.verb("charge"), quarry, inches, **facts
    )
    _trample(battle, band)
    unleash(battle, band)


def _arrival(battle: Battle, band: Band, target: Band, inches: int, crosses: bool) -> Bases | None:
    """Straight at the enemy, or else after a step round whoever is in the way."""
    start = band.bases
    dx, dy, _ = towards(start.x, start.y, target.shape.x, target.shape.y)
    for angle, aside in [(0.0, 0.0)] + _DETOURS * (not band.flying):
        step = slid(battle, band, turned(dx, dy, angle), min(aside, inches), 0, leaving=True)
        left = inches - hypot(step.x - start.x, step.y - start.y)
        if (aside and step is start) or not within(step, target.shape, left + ARRIVES):
            continue
        band.shape = step
        place = _contact(battle, band, target, left, crosses, singly=not aside)
        band.shape = start
        if within(place, target.shape, ARRIVES + 3 * SLACK):
            return place
    return None


def _contact(
    battle: Battle, band: Band, target: Band, inches: float, crosses: bool, *, singly: bool
) -> Bases:
    """All together as far as the enemy, and then each by its own way with what is left.

    With `singly` they go their own ways even if they cannot get there together.
    """
    start, place, spent = band.bases, band.bases, 0.0
    found = approach(battle, band, target, inches + ARRIVES, 0)
    if found is None and crosses and not band.flying:
        found = _over_terrain(battle, band, target, inches)
    if found:
        end, spent = found.path.shape, min(found.path.inches, inches)
        share = spent / max(found.path.inches, SLACK)
        place = start.moved((end.x - start.x) * share, (end.y - start.y) * share)
        if not battle.is_free(band, place):
            place, spent = start, 0.0
    if (len(place.discs) > 1 and spent) or (singly and not spent):
        band.shape = place
        place = pressed(battle, band, [target], inches - spent, COHERENCY)
    return place


def _over_terrain(battle: Battle, band: Band, target: Band, inches: float) -> Approach | None:
    pieces, battle.pieces = battle.pieces, []
    found = approach(battle, band, target, inches + ARRIVES, 0)
    battle.pieces = pieces
    return found


def _trample(battle: Battle, band: Band) -> None:
    own = battle.form(band).fighter
    if "impact" in own.words and (victim := victim_of(battle, band)):
        cause = f"The impact of {band}"
        blast(battle, "impact", own, band, victim, cause, charge_roll=band.charge_roll)
    offer(battle, band.side, "impact", band)
