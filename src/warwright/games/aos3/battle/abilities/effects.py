"""What an ability `does` to one target. But for "remain", each key is one of its effect words."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from warwright.core.rules.effects import Effects, Kit
from warwright.games.aos3.battle.allegiances.woods import grow
from warwright.games.aos3.battle.armies.factions import COMMAND_POINT, FACTIONS
from warwright.games.aos3.battle.garrisons import demolish
from warwright.games.aos3.battle.healing import heal, heal_or_return, return_models
from warwright.games.aos3.battle.phases.combat import fight
from warwright.games.aos3.battle.phases.movement import (
    allowance_of,
    may_move,
    move_as_ordered,
    retreat,
)
from warwright.games.aos3.battle.phases.shooting import shoot
from warwright.games.aos3.battle.profiles import Status
from warwright.games.aos3.battle.set_ups import SET_UPS
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.surroundings import status_of
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.battle.wounds import deal_ability_damage
from warwright.games.aos3.combat.turn import DRAINING
from warwright.games.aos3.units.words import HARMS
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import span
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.geometry.shapes import circle, towards

TRAMPLE = Question("trample", "Which enemy does {unit} trample?", "routine")


def within_trampling(battle: SigmarBattle, charger: SigmarUnit) -> list[SigmarUnit]:
    return battle.around(charger.shape, charger.side.other, 1)


def pick_trampled(battle: SigmarBattle, charger: SigmarUnit) -> SigmarUnit | None:
    near = within_trampling(battle, charger)
    return battle.choose(charger.side, TRAMPLE, near, unit=charger) if near else None


def models_in_range(use: SigmarUse, target: SigmarUnit) -> int:
    if use.ability.declared and "in_range_only" not in use.ability.rule.numbers:
        return target.troops.models
    return sum([inches <= use.ability.range for inches in gaps(target.bases, use.user.shape)])


def models_across(mover: SigmarUnit, target: SigmarUnit) -> int:
    """How many of a unit's models crossed another unit in its last move, which was straight."""
    start, here = mover.came_from, mover.shape
    if start is None:
        return 0
    dx, dy, inches = towards(start.x, start.y, here.x, here.y)
    spans = (span(circle(*disc), dx, dy, target.shape) for disc in start.discs)
    return sum(max(enters, 0) < min(leaves, inches) for enters, leaves in spans)


def collect_contracts(battle: SigmarBattle) -> None:
    """As a phase ends, harm each unit under a contract that has wounded those whom it protects."""
    for unit in [unit for unit in battle.units if unit.wounded_units]:
        for active in list(unit.in_play):
            ability, user = active.ability, active.use.user
            if "contract" in ability.lasting.words and unit.present:
                protected = ability.rule.numbers["protects"]
                if any(victim.prepared.is_a(protected) for victim in unit.wounded_units):
                    rules = battle.profiles.using(user.prepared, ability.lasting, Status())
                    deal_ability_damage(battle, "contract", rules, user, unit, ability.name)


def _remain(battle: SigmarBattle, use: SigmarUse) -> None:
    """An ability that chooses an enemy stays with its user."""
    holder = use.user if use.ability.target == "chosen enemy" else use.target
    most = use.ability.rule.numbers.get("stacks")
    if not (most and holder) or holder.times_under(use.ability) < most:
        battle.abilities.put_in_play(ActiveAbility(use, holder))


def _harm(word: str, battle: SigmarBattle, use: SigmarUse) -> None:
    ability, user = use.ability, use.user
    tramples = use.target is user and not ability.declared
    victim = pick_trampled(battle, user) if tramples else use.target
    if victim and victim.present:
        rules = battle.profiles.using(user.prepared, ability.instant, battle.profile(user).status)
        counts = {"target_models": models_in_range(use, victim)} if word == "storm" else {}
        if times := ability.rule.numbers.get("times"):
            cast = user.chanting_roll if times == "casting roll" else user.natural_roll
            counts |= {"charge_roll": user.charge_roll, "casting_roll": cast}
        if times == "models in range":
            counts["models"] = sum(gap <= ability.range for gap in gaps(user.bases, victim.shape))
        elif times == "models that passed across":
            counts["models"] = models_across(user, victim)
        wounds = deal_ability_damage(battle, word, rules, user, victim, ability.name, **counts)
        if word in DRAINING:
            heal(battle, user, wounds, ability.name)


def _arc(battle: SigmarBattle, use: SigmarUse) -> None:
    """Harm the target's friends that are near it, or near where it fell."""
    ability, user, target = use.ability, use.user, use.targets[0]
    rules = battle.profiles.using(user.prepared, ability.instant, battle.profile(user).status)
    for unit in battle.around(target.shape, target.side, ability.rule.numbers["arcs"]):
        if unit is not target and unit.present:
            deal_ability_damage(battle, "arcs", rules, user, unit, ability.name)


def _in_force(battle: SigmarBattle, use: SigmarUse) -> Effects:
    """Those of an ability's instant effects whose conditions hold for its target."""
    instant, unit = use.ability.instant, use.target or use.user
    if use.ability.target == "army":
        return battle.notes.effects(Kit((), instant.effects), {})
    battle.profile(unit)
    status = status_of(battle, unit, instant.nearness) if unit.present else unit.profile.status
    return battle.profiles.using(unit.prepared, instant, status).effects


def _gain_faction_points(word: str, battle: SigmarBattle, use: SigmarUse) -> None:
    points = battle.roller.throw(word, _in_force(battle, use).dice(word))
    battle.allegiances[use.side].gain(points, use.ability.name)


def _gain_command_points(battle: SigmarBattle, use: SigmarUse) -> None:
    points = _in_force(battle, use).total(COMMAND_POINT)
    battle.allegiances[use.side].gain_command_points(points, use.ability.name)


def _shroud(battle: SigmarBattle, use: SigmarUse) -> None:
    if _in_force(battle, use).has("shrouds"):
        battle.abilities.put_in_play(ActiveAbility(use, piece=use.piece))


def _mend(battle: SigmarBattle, use: SigmarUse) -> None:
    amount = battle.roller.throw("mend", _in_force(battle, use).dice("mend"))
    heal_or_return(battle, use.targets[0], amount, use.ability.name)


def _heal(battle: SigmarBattle, use: SigmarUse) -> None:
    heal(battle, use.targets[0], _amount(battle, use, "heals"), use.ability.name)


def _revive(battle: SigmarBattle, use: SigmarUse) -> None:
    return_models(battle, use.targets[0], _amount(battle, use, "revives"), use.ability.name)


def _amount(battle: SigmarBattle, use: SigmarUse, word: str) -> int:
    dice = _in_force(battle, use).dice(word)
    return battle.roller.throw(word, dice) if dice.sides else dice.plus


def _move(word: str, battle: SigmarBattle, use: SigmarUse) -> None:
    unit = use.targets[0]
    if _in_force(battle, use).has(word) and may_move(battle, unit):
        inches = _amount(battle, use, word) if word == "steps" else allowance_of(battle, unit)
        move_as_ordered(battle, unit, inches)


def _withdraw(battle: SigmarBattle, use: SigmarUse) -> None:
    unit = use.targets[0]
    if _in_force(battle, use).has("withdraws") and unit.foes and may_move(battle, unit):
        retreat(battle, unit, _amount(battle, use, "withdraws"))


def _fight(battle: SigmarBattle, use: SigmarUse) -> None:
    """In the combat phase it fights early, and not once more."""
    unit = use.targets[0]
    if _in_force(battle, use).has("fights") and unit.foes and not unit.fought:
        fight(battle, unit)


def _shoot(battle: SigmarBattle, use: SigmarUse) -> None:
    if _in_force(battle, use).has("shoots") and use.targets[0].prepared.shoots:
        shoot(battle, use.targets[0])


def _leech(battle: SigmarBattle, use: SigmarUse) -> None:
    most = _in_force(battle, use).highest("leech") or 0
    heal(battle, use.targets[0], min(use.user.dealt, most), use.ability.name)


def _reap(battle: SigmarBattle, use: SigmarUse) -> None:
    wounds = sum([_amount(battle, use, "reaps") for _ in use.user.victims])
    heal(battle, use.targets[0], wounds, use.ability.name)


def _set_up(word: str, battle: SigmarBattle, use: SigmarUse) -> None:
    if _in_force(battle, use).has(word):
        SET_UPS[word](battle, use)


def _recover(battle: SigmarBattle, use: SigmarUse) -> None:
    hero = use.targets[0]
    battle.profile(hero)
    profile = battle.profiles.also(battle.profile(hero, for_bravery=True), use.ability.instant)
    wounds = battle.roller.total(battle.attack_cache.recovery(profile.rules))
    heal(battle, hero, wounds, use.ability.name)


def _rally(battle: SigmarBattle, use: SigmarUse) -> None:
    unit, needs = use.targets[0], _in_force(battle, use).lowest("rally") or 0
    if battle.has(unit, "rallies"):
        needs = min(needs, unit.profile.lowest("rallies"))
    models = sum([battle.passes("rally", needs) for _ in range(unit.missing)])
    return_models(battle, unit, models, use.ability.name)


def _return_model(battle: SigmarBattle, use: SigmarUse) -> None:
    return_models(battle, use.targets[0], _in_force(battle, use).has("returns"), use.ability.name)


def _lead(battle: SigmarBattle, use: SigmarUse) -> None:
    hero = use.targets[0]
    earned = battle.passes("leadership", _in_force(battle, use).lowest("leads") or 0)
    hero.own_point = earned and battle.allegiances[use.side].keeps_command_point()
    outcome = "earns a" if hero.own_point else "earns no"
    battle.emit("power", "{} {} command point.", hero, outcome, unit=hero)


def _roar(battle: SigmarBattle, use: SigmarUse) -> None:
    unit = use.targets[0]
    unit.roared = battle.passes("roar", _in_force(battle, use).lowest("roars") or 0)
    outcome = "cowed, and can use no commands in this combat" if unit.roared else "not cowed"
    battle.emit("roll", "{} {} {}.", unit, unit.verb("are"), outcome, unit=unit)


def _smash(battle: SigmarBattle, use: SigmarUse) -> None:
    if not _in_force(battle, use).has("smashes"):
        return
    if use.piece:
        demolish(battle, use.piece, use.user)
    else:
        terrain = use.targets[0]
        battle.allegiances[terrain.side].smash_terrain()
        battle.emit("ability", "{} is smashed, and its punishments end.", terrain, target=terrain)


EFFECTS: dict[str, Callable[[SigmarBattle, SigmarUse], None]] = {
    **{word: partial(_harm, word) for word in HARMS},
    **{each.points_word: partial(_gain_faction_points, each.points_word) for each in FACTIONS},
    COMMAND_POINT: _gain_command_points,
    **{word: partial(_move, word) for word in ("steps", "free move")},
    **{word: partial(_set_up, word) for word in SET_UPS},
    "remain": _remain,
    "arcs": _arc,
    "grows": grow,
    "withdraws": _withdraw,
    "fights": _fight,
    "shoots": _shoot,
    "leech": _leech,
    "reaps": _reap,
    "revives": _revive,
    "shrouds": _shroud,
    "mend": _mend,
    "heals": _heal,
    "recover": _recover,
    "rally": _rally,
    "returns": _return_model,
    "leads": _lead,
    "roars": _roar,
    "smashes": _smash,
}
