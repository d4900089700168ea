"""The movement phase: a normal move, a run or a retreat for each unit, and the enemy's answer."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from warwright.dice.notation import D6
from warwright.games.aos3.ai.outlook import Outlook
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.moves import go, march, take_off, ways_out
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, Use
from warwright.games.aos3.units.muster import about
from warwright.tabletop.engine.decisions import Move, PossibleCharge
from warwright.tabletop.engine.old import Choice, Option
from warwright.tabletop.engine.orders import Advance, Charge, Order, Shuffle
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.ranges import wholly_within
from warwright.tabletop.geometry.shapes import Bases

_LIKELY = 0.55
"""A charge is put to a player in the movement phase if it would then have this chance."""
_LONG_CHARGE = 12
_LOW_RUN = 3
_JUST_CLEAR = (3.5, 5.0, 8.0)


def movement_phase(battle: SigmarBattle) -> None:
    ahead = battle.forwards(battle.active)
    # The foremost go first, to be out of the way of the rest.
    for unit in sorted(battle.own(battle.active), key=lambda unit: -ahead * unit.shape.y):
        if not battle.profile(unit).rules.stride:
            continue
        if _retreats(battle, unit) if unit.foes else _moves(battle, unit):
            _redeploy(battle, unit)


def _allowance(battle: SigmarBattle, unit: SigmarUnit) -> float:
    profile = unit.profile
    if profile.rules.column:
        battle.notes.use("damage-tables")
    dice = profile.rules.move
    return max(
        0, (battle.roller.throw("move", dice) if dice.sides else dice.plus) + profile.total("move")
    )


def _moves(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    view = battle.evaluator.outlook(unit)
    offer(battle, unit.side, "move", unit, worth=view.gain)
    allowance = _allowance(battle, unit)
    if not unit.profile.has("no run"):
        ways = {
            "run": partial(view.running, unit.profile),
            "walk": partial(view.walking, unit.profile),
        }
        # The bold choice is to keep a shot or a charge, and with neither to hurry.
        order = ["walk", "run"] if battle.evaluator.has_work(unit) else ["run", "walk"]
        if battle.choose_old(unit.side, "run", **{word: ways[word] for word in order}) == "run":
            offer(battle, unit.side, "run", unit, worth=view.sprint)
            allowance += _run(battle, unit)
    take_off(unit)
    battle.notes.use("run" if unit.ran else "normal-move")
    return _obey(battle, view, allowance, _likely(battle, unit, allowance))


def _likely(battle: SigmarBattle, unit: SigmarUnit, allowance: float) -> list[SigmarUnit]:
    """The enemies that it could count on charging after a move straight at them, nearest first."""
    evaluator, enemies = battle.evaluator, battle.own(unit.side.other) if may_charge(unit) else []
    near = (
        enemy
        for enemy in sorted(enemies, key=partial(evaluator.apart, unit))
        if evaluator.apart(unit, enemy) - allowance < _LONG_CHARGE
    )
    chance = partial(evaluator.charge_chance, unit.profile)
    return [e for e in near if chance(gap(unit.shape, e.shape) - allowance) >= _LIKELY]


def _run(battle: SigmarBattle, unit: SigmarUnit) -> int:
    profile, unit.ran = unit.profile, True
    face = profile.lowest("sure run") or battle.roller.throw("run", D6)
    if face <= _LOW_RUN and profile.has("re-roll run"):
        face = battle.roller.throw("run, re-rolled", D6)
    inches = face + profile.total("run")
    battle.emit("move", '{} {}, gaining {}" of Move.', unit, unit.verb("run"), inches, unit=unit)
    return inches


def may_charge(unit: SigmarUnit) -> bool:
    if unit.foes or (unit.ran and not unit.profile.has("run and charge")):
        return False
    return not unit.retreated or unit.profile.has("retreat and charge")


def ask(
    battle: SigmarBattle,
    unit: SigmarUnit,
    allowance: float,
    targets: list[SigmarUnit],
    plans: Callable[[], list[Any]],
) -> Order:
    charges = [PossibleCharge(Charge(enemy)) for enemy in targets]
    decision = Move(unit.side, unit, allowance, charges, enemy_to_move=True, plans=plans)
    order: Order = battle.ask(decision)
    return order


def _obey(battle: SigmarBattle, view: Outlook, allowance: float, targets: list[SigmarUnit]) -> bool:
    """An order to charge is a move straight at the enemy, and the charge in its own phase."""
    unit = view.unit
    plans = partial(view.plans, allowance, charges=may_charge(unit))
    if battle.own(unit.side.other):
        order = ask(battle, unit, allowance, targets, plans)
    else:
        order = max(plans(), key=lambda plan: plan.worth()).subject
    if isinstance(order, Charge) and isinstance(order.target, SigmarUnit):
        unit.charge_target = order.target
        order = Advance((order.target.shape.x, order.target.shape.y))
    if isinstance(order, Advance | Shuffle):
        return march(battle, unit, order.to, allowance)
    return False


def _retreats(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    evaluator, foes = battle.evaluator, list(unit.foes)
    view = evaluator.outlook(unit)
    gain, again = cache(view.withdrawal), view.fresh_charge
    may = unit.profile.rules.unrecorded.has("retreat and charge")
    ways = {"stay": lambda: 0.0, "retreat": lambda: max(gain(), again()) if may else gain()}
    leaving = battle.choose_old(unit.side, "retreat", **ways) == "retreat"

    def exits(inches: float) -> list[Bases]:
        return ways_out(battle, unit, inches, *foes)

    def fresh_charge(_: Use) -> float:
        worth = again() - (gain() if leaving else 0.0)
        return worth if worth <= 0 or exits(evaluator.stride(unit)) else 0.0

    if not may and offer(battle, unit.side, "retreat", unit, worth=fresh_charge):
        leaving = may = True
        _refund(battle, unit)
    if not leaving:
        return False
    stuck = not exits(evaluator.stride(unit))
    offer(battle, unit.side, "move", unit, worth=lambda _: gain() * stuck)
    allowance = _allowance(battle, unit)
    # A unit that is to charge again goes no farther than it must.
    steps = [*(inches for inches in _JUST_CLEAR if may and inches < allowance), allowance]
    places = next(filter(None, map(exits, steps)), [])
    places += [] if may else view.refuges(allowance)
    if not places:
        battle.emit("move", "{} {} no room to retreat.", unit, unit.verb("have"), unit=unit)
        return False
    options = [Option(place, partial(view.standing, place.x, place.y)) for place in places]
    place = places[battle.ask(Choice(unit.side, "where to", options))]
    battle.notes.use("retreat")
    unit.retreated = True
    return go(battle, unit, place, "retreat", "retreat", allowance)


def _refund(battle: SigmarBattle, unit: SigmarUnit) -> None:
    if battle.passes("refund", unit.profile.lowest("refund")):
        battle.earn(unit.side, 1, "its battalion")


def _redeploy(battle: SigmarBattle, mover: SigmarUnit) -> None:
    side_state = battle.side_states[mover.side.other]
    powers = side_state.army.powers.get("enemy moves", ())
    for unit in battle.around(mover.shape, side_state.side, powers[0].inches) if powers else ():
        worth = partial(battle.evaluator.sidestep, unit, mover)
        if offer(battle, side_state.side, "enemy moves", unit, worth=worth, cause=mover):
            inches = battle.roller.throw("redeploy", unit.profile.rules.effects.dice("redeploys"))
            unit.redeployed = True
            for place in ways_out(battle, unit, inches, mover)[:1]:
                go(battle, unit, place, "redeploy", "redeploy", inches)
            battle.expire("used")


def head_starts(battle: SigmarBattle) -> None:
    """The moves that some battalions make before the first round."""
    for side in battle.sides:
        for unit in [unit for unit in battle.own(side) if _has_head_start(battle, unit)]:
            dice = battle.profile(unit).rules.effects.dice("head start")
            _obey(
                battle, battle.evaluator.outlook(unit), battle.roller.throw("head start", dice), []
            )


def _has_head_start(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    book = battle.notes.book
    source = next((e.source for e in unit.prepared.effects if e.word == "head start"), None)
    if source is None:
        return False
    keyword, inches = about(source, book, "gathered_at"), about(source, book, "range")
    fellows = [b for b in battle.own(unit.side) if b.prepared.battalion == unit.prepared.battalion]
    return not keyword or any(
        all(wholly_within(fellow.bases, leader.shape, inches) for fellow in fellows)
        for leader in fellows
        if leader.prepared.is_a(keyword)
    )
