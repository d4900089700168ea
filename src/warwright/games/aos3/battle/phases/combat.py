"""The combat phase: what opens it, each unit's pile-in and attacks in turn, and what closes it."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.games.aos3.battle.abilities.moments import offer
from warwright.games.aos3.battle.healing import heal
from warwright.games.aos3.battle.moves import update_flying
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.strikes import declare, strike
from warwright.games.aos3.battle.units import SigmarUnit, use_of
from warwright.games.aos3.battle.wounds import deal_ability_damage
from warwright.games.aos3.combat.turn import strike_order
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.skirmish.moves import pile_in_together

ASPECT = Question("aspect", "Which aspect does {unit} take?")
BAR = Question("bar", "Which enemy has a model barred from attacking {unit}?", "routine")
FIGHT = Question("fight", "Which unit fights next?")
MELEE_TARGET = Question("target", "Which enemy does {unit} put its attacks on first?")

PILE_IN = 3
_STRIKE_ORDER = ("strikes first", "strikes last")


def combat_phase(battle: SigmarBattle) -> None:
    sides = battle.active_first
    if not any(_must_fight(battle, unit) for unit in battle.units):
        return
    for side in sides:
        _start_phase(battle, side)
    is_banded = not battle.profiles.words.isdisjoint((*_STRIKE_ORDER, "refights"))
    for strike_band in (-1, 0, 1) if is_banded else (0,):
        passed, side = 0, battle.active
        while passed < len(sides) and not battle.battleplan.is_decided():
            ready = [each for each in battle.own(side) if _may_fight_in(battle, each, strike_band)]
            passed = 0 if ready else passed + 1
            if ready:
                fight(battle, battle.choose(side, FIGHT, ready) if ready[1:] else ready[0])
                _fight_on(battle, side, strike_band)
            side = side.other
    for side in sides:
        for unit in battle.own(side):
            _end_phase(battle, unit)


def _fight_on(battle: SigmarBattle, side: Side, strike_band: int) -> None:
    """Some armies pick several units at a time, of those that strike neither first nor last."""
    if strike_band or "in pairs" not in battle.profiles.words:
        return
    at_a_time = max(each.profile.lowest("in pairs") for each in battle.side_states[side].units)
    for _ in range(1, at_a_time):
        ready = [each for each in battle.own(side) if _may_fight_in(battle, each, strike_band)]
        if ready and not battle.battleplan.is_decided():
            fight(battle, battle.choose(side, FIGHT, ready) if ready[1:] else ready[0])


def _must_fight(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    if _may_pile_in(battle, unit):
        return True
    terrain = battle.battleplan.terrain_to_attack(unit.side)
    if terrain is None or not within(unit.shape, terrain.shape, PILE_IN):
        return False
    return bool(declare(unit, [terrain], missile=False))


def _may_pile_in(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    if unit.foes or unit.charging:
        return True
    inches = battle.has(unit, "long fight") and unit.profile.total("long fight")
    return bool(inches and battle.around(unit.shape, unit.side.other, inches))


def _may_fight_in(battle: SigmarBattle, unit: SigmarUnit, strike_band: int) -> bool:
    if unit.fought or not _must_fight(battle, unit) or battle.has(unit, "no fight"):
        return False
    if not battle.profiles.words.isdisjoint(_STRIKE_ORDER):
        battle.profile(unit)
    effects = unit.profile.rules.effects
    order = strike_order(effects)
    if "refights" in battle.profiles.words and _has_refought(battle, unit):
        order = 1 - effects.has("strikes first")
    return order <= strike_band


def _has_refought(battle: SigmarBattle, unit: SigmarUnit) -> bool:
    """Whether it has been given a second turn to fight."""
    return (unit, "refights") in battle.side_states[unit.side].this_turn


def _start_phase(battle: SigmarBattle, side: Side) -> None:
    own, rage = battle.own(side), battle.figure("simmering-rage", "range")
    hurt = [unit for unit in own if unit.suffered and "raging" in unit.prepared.asks]
    for unit in own:
        if "raging" in unit.prepared.asks:
            unit.raging = any(within(unit.shape, other.shape, rage) for other in hurt)
        if not (unit.foes or unit.charging):
            continue
        profile = battle.profile(unit)
        if unit.prepared.aspects:
            _take_aspect(battle, unit)
        if unit.foes and battle.passes("bars", profile.lowest("bars")):
            _bar(battle, unit)
    offer(battle, side, "combat")


def _take_aspect(battle: SigmarBattle, unit: SigmarUnit) -> None:
    aspect = battle.choose(unit.side, ASPECT, unit.prepared.aspects, unit=unit)
    battle.notes.use(aspect.id)
    battle.abilities.put_in_play(ActiveAbility(use_of(aspect, unit, unit), unit))
    words = unit, unit.verb("take"), aspect.name
    battle.emit("ability", "{} {} the {}.", *words, unit=unit, rule=aspect.rule.id)


def _bar(battle: SigmarBattle, unit: SigmarUnit) -> None:
    """It bars the champion, or else the foremost of the models near it."""
    foe = battle.choose(unit.side, BAR, list(unit.foes), unit=unit)
    near = zip(foe.places, gaps(foe.bases, unit.shape), strict=True)
    foe.barred = min(place for place, inches in near if inches <= PILE_IN + 1e-6), unit
    battle.emit("ability", "A model of {} cannot attack {}.", foe, unit, unit=unit, target=foe)


def fight(battle: SigmarBattle, unit: SigmarUnit) -> None:
    unit.fought = True
    _attack(battle, unit, again=False)
    offer(battle, unit.side, "fought", unit)
    if unit.present and unit.foes and "fights again" in battle.profile(unit).rules.words:
        _attack(battle, unit, again=True)
    if unit.present and battle.has(unit, "refights") and not _has_refought(battle, unit):
        battle.side_states[unit.side].this_turn.add((unit, "refights"))
        unit.fought = False


def _attack(battle: SigmarBattle, unit: SigmarUnit, *, again: bool) -> None:
    if _may_pile_in(battle, unit):
        pile_in(battle, unit)
    battle.profile(unit)
    targets = list(unit.foes)
    if not targets and (terrain := battle.battleplan.terrain_to_attack(unit.side)):
        battle.battleplan.note_terrain_attack()
        targets = [terrain]
    if len(targets) > 1:
        first = battle.choose(unit.side, MELEE_TARGET, targets, unit=unit)
        targets.sort(key=lambda target: target is not first)
    declared = declare(unit, targets, missile=False)
    if declared and not again:
        offer(battle, unit.side, "fight", unit, about={"declared": declared, "missile": False})
    strike(battle, unit, declared, missile=False, again=again)


def pile_in(battle: SigmarBattle, unit: SigmarUnit) -> None:
    if battle.profile(unit).has("no pile in") or unit.garrison:
        return
    update_flying(unit)
    inches = unit.profile.rules.effects.highest("pile in") or PILE_IN
    foes = list(unit.foes) or battle.around(unit.shape, unit.side.other, 2 * PILE_IN + inches)
    shortest = unit.prepared.melee_range
    if not foes or any(max(gaps(unit.bases, foe.shape)) <= shortest for foe in foes):
        return
    place = pile_in_together(battle, unit, foes, inches, unit.coherency)
    if place is not unit.shape:
        battle.notes.use("pile-in")
        battle.place(unit, place)
        battle.emit(
            "close", "{} {} in.", unit, unit.verb("pile"), unit=unit, allowance=float(inches)
        )


def _end_phase(battle: SigmarBattle, unit: SigmarUnit) -> None:
    words = unit.prepared.words
    for foe in list(unit.foes) if "sear" in words else ():
        if foe.present and unit.present:
            deal_ability_damage(
                battle, "sear", battle.profile(unit).rules, unit, foe, f"The aura of {unit}"
            )
    if unit.slew and "feast" in words and unit.present:
        for dice in battle.profile(unit).rules.effects.each("feast"):
            heal(battle, unit, battle.roller.throw("feast", dice), "Slaying a model")
