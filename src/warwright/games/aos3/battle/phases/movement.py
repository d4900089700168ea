"""The movement phase: a normal move, a run or a retreat for each unit, and the enemy's answer."""

from __future__ import annotations

from math import hypot

from warwright.dice.notation import D6
from warwright.games.aos3.battle import garrisons
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.moves import move_to, move_towards, update_flying, ways_out
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.battle.wounds import deal_ability_damage
from warwright.games.aos3.combat.context import IN_COMBAT
from warwright.games.aos3.units.muster import rule_number
from warwright.tabletop.engine.decisions import Move, PossibleCharge, Question
from warwright.tabletop.engine.orders import Advance, Charge, Order, Shuffle
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import towards
from warwright.tabletop.skirmish.moves import slide_unit

NEXT_TO_MOVE = Question("next to move", "Which unit moves next?", "routine")
RUN = Question("run", "Does {unit} run, or make a normal move?")
REROLL_RUN = Question("re-roll run", "Does {unit} re-roll its run of {roll}?", "routine")
RETREAT = Question("retreat", "Does {unit} stay in combat, or retreat?")
REDEPLOY = Question("redeploy", "Where does {unit} redeploy to?", "routine")


def movement_phase(battle: SigmarBattle) -> None:
    side = battle.active
    # It is usual for the foremost to go first, to be out of the way of the rest.
    units = sorted(battle.own(side), key=lambda unit: -battle.forwards(side) * unit.shape.y)
    inside = [unit for unit in units if unit.garrison]
    for unit in battle.in_chosen_order(side, NEXT_TO_MOVE, units, lambda unit: unit.present):
        if not may_move(battle, unit) or (battle.defensible and garrisons.enters(battle, unit)):
            continue
        if _retreats(battle, unit) if unit.foes else _moves(battle, unit):
            _redeploy(battle, unit)
            offer(battle, side, "moved", unit)
            is_watched = "enemy moved" in battle.side_states[side.other].army.moments
            for enemy in battle.own(side.other) if is_watched else ():
                if unit.present:
                    offer(battle, enemy.side, "enemy moved", enemy, about={"cause": unit})
    for unit in inside:
        garrisons.may_leave(battle, unit)


def may_move(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    profile = battle.profile(unit)
    return bool(profile.rules.mean_move) and not (unit.garrison or profile.has("no move"))


def allowance_of(battle: SigmarBattle, unit: SigmarUnit) -> float:
    profile = unit.profile
    if profile.rules.column:
        battle.notes.use("damage-tables")
    dice = profile.rules.move
    profile.has("set move")  # Its Move is set already. Asking lists the rule as applied.
    inches = battle.roller.throw("move", dice) if dice.sides else dice.plus
    return max(0, (inches // 2 if profile.has("half move") else inches) + profile.total("move"))


def _moves(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    offer(battle, unit.side, "move", unit)
    if not unit.present or unit.profile.has("no move"):
        return False
    allowance = allowance_of(battle, unit)
    may_run = not unit.profile.has("no run")
    if may_run and battle.choose(unit.side, RUN, ("run", "walk"), unit=unit) == "run":
        offer(battle, unit.side, "run", unit)
        allowance += _run(battle, unit)
    update_flying(unit)
    battle.notes.use("run" if unit.ran else "normal-move")
    return move_as_ordered(battle, unit, allowance)


def _run(battle: SigmarBattle, unit: SigmarUnit) -> int:
    profile, unit.ran = unit.profile, True
    roll = profile.lowest("sure run") or battle.roller.throw("run", D6)
    if profile.rules.unrecorded.has("re-roll run"):
        answer = battle.choose(unit.side, REROLL_RUN, ("keep", "re-roll"), unit=unit, roll=roll)
        if answer == "re-roll" and profile.has("re-roll run"):
            roll = battle.roller.throw("run, re-rolled", D6)
    inches = max(0, (roll // 2 if profile.has("half run") else roll) + profile.total("run"))
    battle.emit("move", '{} {}, gaining {}" of Move.', unit, unit.verb("run"), inches, unit=unit)
    return inches


def may_charge(unit: SigmarUnit) -> bool:
    if unit.foes or unit.garrison or unit.profile.has("no charge"):
        return False
    if unit.ran and not unit.profile.has("run and charge"):
        return False
    return not unit.retreated or unit.profile.has("retreat and charge")


def may_shoot(unit: SigmarUnit) -> bool:
    profile = unit.profile
    if profile.has("no shooting") or (unit.ran and not profile.has("run and shoot")):
        return False
    return not unit.retreated or profile.has("retreat and shoot")


def ask_for_order(
    battle: SigmarBattle,
    unit: SigmarUnit,
    allowance: float,
    targets: list[SigmarUnit],
    *,
    declaring: bool = False,
) -> Order:
    charges = [PossibleCharge(Charge(enemy)) for enemy in targets]
    move = Move(unit.side, unit, allowance, charges, enemy_to_move=True, declaring=declaring)
    order: Order = battle.ask(move)
    return order


def move_as_ordered(battle: SigmarBattle, unit: SigmarUnit, allowance: float) -> bool:
    """An order to charge is a move straight at the enemy, and the charge in its own phase."""
    here, enemies = unit.shape, battle.own(unit.side.other) if may_charge(unit) else []
    enemies.sort(key=lambda enemy: hypot(enemy.shape.x - here.x, enemy.shape.y - here.y))
    order = ask_for_order(battle, unit, allowance, enemies)
    if isinstance(order, Charge) and isinstance(order.target, SigmarUnit):
        unit.charge_target = order.target
        order = Advance((order.target.shape.x, order.target.shape.y))
    return isinstance(order, Advance | Shuffle) and move_towards(battle, unit, order.to, allowance)


def _retreats(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    side = unit.side
    if unit.profile.has("no retreat"):
        return False
    leaving = battle.choose(side, RETREAT, ("stay", "retreat"), unit=unit) == "retreat"
    keeps_charge = unit.profile.rules.unrecorded.has("retreat and charge")
    if not keeps_charge and offer(battle, side, "retreat", unit, about={"leaving": leaving}):
        leaving = True
        if battle.passes("refund", unit.profile.lowest("refund")):
            battle.allegiances[side].gain(1, "its battalion")
    if not leaving:
        return False
    offer(battle, side, "move", unit)
    return retreat(battle, unit)


def retreat(battle: SigmarBattle, unit: SigmarUnit, inches: float = 0) -> bool:
    """As far as its Move, unless an ability gives the inches."""
    if not (unit.present and unit.foes) or unit.profile.has("no retreat"):
        return False
    over_terrain = update_flying(unit)
    allowance, place = inches or allowance_of(battle, unit), unit.bases
    if isinstance(order := ask_for_order(battle, unit, allowance, []), Advance | Shuffle):
        dx, dy, away = towards(place.x, place.y, *order.to)
        inches = min(away, allowance)
        place = slide_unit(
            battle, unit, (dx, dy), inches, IN_COMBAT, leaving=True, over_terrain=over_terrain
        )
    if place is unit.shape:
        battle.emit("move", "{} {} no room to retreat.", unit, unit.verb("have"), unit=unit)
        return False
    for foe in list(unit.foes) if "parting" in unit.profile.rules.words else ():
        deal_ability_damage(battle, "parting", unit.profile.rules, unit, foe, f"The wake of {unit}")
    if not unit.present:
        return False
    battle.notes.use("retreat")
    unit.retreated = True
    return move_to(battle, unit, place, "retreat", "retreat", allowance)


def _redeploy(battle: SigmarBattle, mover: SigmarUnit) -> None:
    side = mover.side.other
    abilities = battle.side_states[side].army.abilities_at.get("enemy moves", ())
    for unit in battle.around(mover.shape, side, abilities[0].range) if abilities else ():
        is_fixed = unit.garrison or battle.has(unit, "no move")
        if not is_fixed and offer(battle, side, "enemy moves", unit, about={"cause": mover}):
            inches = battle.roller.throw("redeploy", unit.profile.rules.effects.dice("redeploys"))
            unit.redeployed = True
            update_flying(unit)
            if places := ways_out(battle, unit, inches, mover):
                place = battle.choose(side, REDEPLOY, places, unit=unit)
                move_to(battle, unit, place, "redeploy", "redeploy", inches)
            battle.abilities.expire("used")


def head_starts(battle: SigmarBattle) -> None:
    """The moves that some battalions make before the first round."""
    for side in battle.sides:
        for unit in [unit for unit in battle.own(side) if _has_head_start(battle, unit)]:
            dice = battle.profile(unit).rules.effects.dice("head start")
            move_as_ordered(battle, unit, battle.roller.throw("head start", dice))


def _has_head_start(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    book = battle.notes.book
    source = next((e.source for e in unit.prepared.effects if e.word == "head start"), None)
    if source is None or unit.garrison:
        return False
    keyword, inches = rule_number(source, book, "gathered_at"), rule_number(source, book, "range")
    fellows = [
        each for each in battle.own(unit.side) if each.prepared.battalion == unit.prepared.battalion
    ]
    return not keyword or any(
        all(wholly_within(fellow.bases, leader.shape, inches) for fellow in fellows)
        for leader in fellows
        if leader.prepared.is_a(keyword)
    )
