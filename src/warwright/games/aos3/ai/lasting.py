"""What a lasting effect is worth: a unit's prospects with it, less those without."""

from __future__ import annotations

from warwright.games.aos3.ai.estimates import Estimates, apart
from warwright.games.aos3.ai.forecasts import fleeing
from warwright.games.aos3.battle.abilities.declarations import GrantedEffects, SigmarAbility
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.surroundings import in_range
from warwright.games.aos3.battle.units import SigmarUnit
from warwright.games.aos3.combat.turn import strike_order

_PHASES = {"used": 1.0, "phase": 1.0, "turn": 1.0, "battle round": 1.4, "round": 1.7, "battle": 2.5}
"""The combat phases that something of each duration is likely to see."""
_MOBILITY = ("flies", "crosses terrain", "re-roll run")
_STEP, _MAGIC = 0.01, 3.0
_COMMANDS = 0.03
"""The share of its value that commands add to a unit in a turn."""
_UNFORESEEN = 0.002
"""The share of its target's value that is put on an effect which no forecast shows."""


def lasting_worth(
    estimates: Estimates, ability: SigmarAbility, user: SigmarUnit, target: SigmarUnit
) -> float:
    """For the side that uses the ability."""
    battle, phases = estimates.battle, _PHASES.get(ability.until, _PHASES["round"])
    if ability.target == "chosen enemy":
        # Picking out one enemy is worth about a point on one roll against it.
        return 0.2 * phases * (estimates.threat(user, target) + estimates.threat(target, user))
    if ability.on_attackers:
        friends = battle.own(user.side)
        more = sum(_more_wounds(estimates, friend, target, ability.lasting) for friend in friends)
        return estimates.harm(target, phases * more)
    if "refights" in ability.lasting.words:
        return max((estimates.threat(target, enemy) for enemy in target.foes), default=0.0)
    if "contract" in ability.lasting.words:
        return estimates.harm(target, phases * 1.3) * (1.0 if target.foes else 0.5)
    gain = _gain(estimates, target, ability.lasting) if ability.lasting.effects else 0.0
    for aura in ability.auras:
        side, sign = (user.side.other, -1) if aura.hostile else (user.side, 1)
        near = (unit for unit in battle.own(side) if in_range(unit, user.shape, aura))
        gain += sign * sum(_gain(estimates, unit, aura.granted) for unit in near)
    tolls = (effect.amount.mean for effect in ability.lasting.effects if effect.word == "toll")
    gain -= sum(estimates.harm(target, wounds) for wounds in tolls) / phases
    gain = phases * (gain if target.side is user.side else -gain)
    # Whoever declared it meant it to help, so it is used for what no forecast shows.
    is_idle = battle.phase == "combat" and ability.until == "phase" and not target.foes
    is_trusted = ability.declared and gain >= 0 and not is_idle
    return gain + _UNFORESEEN * estimates.value(target) if is_trusted else gain


def _more_wounds(
    estimates: Estimates, unit: SigmarUnit, enemy: SigmarUnit, granted: GrantedEffects
) -> float:
    """What some effects add to the wounds that a unit could deal to an enemy in this turn."""
    better = estimates.battle.profiles.also(unit.profile, granted)
    wounds = estimates.wounds_this_turn
    return wounds(unit, enemy, better, enemy.profile) - wounds(unit, enemy)


def endless_harm(estimates: Estimates, ability: SigmarAbility, enemy: SigmarUnit) -> float:
    """What an endless spell does to an enemy in a turn."""
    if not enemy.prepared.is_suited_to(ability):
        return 0.0
    if ability.auras:
        return 4 - sum(_gain(estimates, enemy, a.granted) for a in ability.auras if a.hostile)
    hunted = "prey" in ability.rule.numbers and enemy.prepared.is_a(ability.rule.numbers["prey"])
    return estimates.harm(enemy, 2.9 if hunted else 1.7 if ability.instant.effects else 0.7)


def endless_help(estimates: Estimates, ability: SigmarAbility, summoner: SigmarUnit) -> float:
    """What its auras do in a turn for the friends that stand round its summoner."""
    friends = estimates.battle.around(summoner.shape, summoner.side, ability.range)
    auras = [aura for aura in ability.auras if not aura.hostile]
    return sum(_gain(estimates, unit, aura.granted) for aura in auras for unit in friends)


def _gain(estimates: Estimates, unit: SigmarUnit, grant: GrantedEffects) -> float:
    """Every spell is weighed again after each that is cast, and few things have changed by then."""
    known, key = estimates.remembered(), (unit, unit.profile.rules, grant)
    if key not in known:
        known[key] = _new_gain(estimates, unit, grant)
    return known[key]


def _new_gain(estimates: Estimates, unit: SigmarUnit, grant: GrantedEffects) -> float:
    now = unit.profile
    if rounds := [c.low for e in grant.effects for c in e.when if c.fact == "battle round"]:
        # What waits for a later round is weighed as it will be then, with the armies close.
        status = now.status._replace(battle_round=max(min(rounds), estimates.battle.turn))
        now = estimates.battle.profiles.of(unit.prepared, now.granted, status, now.spent)
    then = estimates.battle.profiles.also(now, grant)
    if then.rules is now.rules:
        return 0.0
    if estimates.battle.phase == "battleshock":
        lost, left = unit.slain * unit.troops.wounds_each, unit.troops.wounds
        saved = fleeing(now.rules, lost, left) - fleeing(then.rules, lost, left)
        return saved * estimates.per_wound(unit)
    if estimates.battle.phase == "combat" or unit.foes:
        near = [(foe, 0.0) for foe in unit.foes]
    else:
        enemies = estimates.battle.own(unit.side.other)
        near = sorted(((e, apart(unit, e)) for e in enemies), key=lambda each: each[1])[:2]
    if min(rounds, default=0) > max(1, estimates.battle.turn):
        near = [(enemy, min(away, unit.mean_move)) for enemy, away in near]
    gain = _prospect(estimates, unit, then, near) - _prospect(estimates, unit, now, near)
    return gain + _utility(estimates, unit, then) - _utility(estimates, unit, now)


def _prospect(
    estimates: Estimates,
    unit: SigmarUnit,
    profile: SigmarProfile,
    near: list[tuple[SigmarUnit, float]],
) -> float:
    """What it stands to destroy in a turn, less what it stands to lose."""
    harm, blows, shots, net = estimates.harm, estimates.blows, estimates.shots, 0.0
    # In the hero phase, the turn's moves and shots are still to come.
    is_early = estimates.battle.phase in ("deployment", "start", "hero", "movement")
    has_shots = is_early or estimates.battle.phase == "shooting"
    for enemy, away in near:
        ours = theirs = 1.0
        # The enemy's passing abilities would make many forecasts, and seldom change the gain.
        its = enemy.profile._replace(rules=estimates.summary(enemy).rules)
        if not unit.foes:
            left = away - unit.mean_move if is_early else away
            ours = 0.7 * estimates.charge_chance(profile, left)
            left = away - enemy.mean_move
            theirs = 0.5 * estimates.charge_chance(enemy.profile, left) if is_early else 0.0
        if met := max(ours, theirs):
            dealt = harm(enemy, blows(unit, enemy, profile, its)) / len(near)
            taken = harm(unit, blows(enemy, unit, its, profile))
            net += met * (dealt - (taken if unit.foes else 0.6 * taken) / max(1, len(enemy.foes)))
            if order := strike_order(profile.rules.unrecorded):
                # Whoever strikes first is spared the blows of those whom it slays.
                spared = taken * dealt * (1 / estimates.value(enemy) + 1 / estimates.value(unit))
                net -= met * order * min(spared, taken + dealt) / 2
        if has_shots and unit.prepared.shoots:
            net += harm(enemy, shots(unit, enemy, away, profile, its)) / len(near)
        if has_shots and enemy.prepared.shoots:
            net -= 0.4 * harm(unit, shots(enemy, unit, away, its, profile))
    return net


def _utility(estimates: Estimates, unit: SigmarUnit, profile: SigmarProfile) -> float:
    """Rough prices for what no attack shows: ease of moving, commands, and magic."""
    effects, battle = profile.rules.unrecorded, estimates.battle
    steps: float = sum(map(effects.has, _MOBILITY)) - (2 if effects.has("no run") else 0)
    steps += (effects.total("move") - unit.mean_move * effects.has("no move")) / 2
    points = 0.0 if unit.foes else _STEP * steps * estimates.value(unit)
    if effects.has("no commands") and battle.side_states[unit.side].points:
        points -= _COMMANDS * estimates.value(unit)
    if unit.prepared.wizard:
        magic = effects.total("cast") + effects.total("spell range") / 6
        return points + _MAGIC * magic * unit.prepared.mustered.warscroll.casts
    if effects.has("unbinder"):
        enemies = battle.own(unit.side.other)
        theirs = battle.active is not unit.side and any(e.prepared.wizard for e in enemies)
        if theirs or any(spell.use.user in enemies for spell in battle.endless_spells):
            points += 2 * _MAGIC
    return points
