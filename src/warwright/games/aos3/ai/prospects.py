"""What a lasting effect is worth: a unit's prospects with it, less those without."""

from __future__ import annotations

from warwright.games.aos3.ai.evaluator import SigmarEvaluator
from warwright.games.aos3.ai.forecasts import fleeing
from warwright.games.aos3.battle.abilities.declarations import GrantedEffects, Power
from warwright.games.aos3.battle.profiles import SigmarProfile
from warwright.games.aos3.battle.surroundings import in_range
from warwright.games.aos3.battle.units import SigmarUnit

_PHASES = {"used": 1.0, "phase": 1.0, "turn": 1.0, "round": 1.7, "battle": 2.5}
"""The combat phases that something of each duration is likely to see."""
_MOBILITY = ("flies", "crosses terrain", "re-roll run")
_STEP, _MAGIC = 0.01, 3.0


def change(odds: SigmarEvaluator, power: Power, user: SigmarUnit, target: SigmarUnit) -> float:
    """For the side that uses the power."""
    battle, phases = odds.battle, _PHASES[power.until]
    if power.on == "rival":
        # Picking out one enemy is worth about a point on one roll against it.
        return 0.2 * phases * (odds.threat(user, target) + odds.threat(target, user))
    if "contract" in power.lasting.words:
        return odds.harm(target, phases * 1.3) * (1.0 if target.foes else 0.5)
    gain = _gain(odds, target, power.lasting) if power.lasting.effects else 0.0
    for aura in power.auras:
        near = (unit for unit in battle.own(user.side) if in_range(unit, user.shape, aura))
        gain += sum(_gain(odds, unit, aura.grant) for unit in near)
    return phases * (gain if target.side is user.side else -gain)


def haunting(odds: SigmarEvaluator, power: Power, enemy: SigmarUnit) -> float:
    """What an endless spell does to an enemy in a turn."""
    if not enemy.prepared.suited(power):
        return 0.0
    if power.auras:
        return 4 - sum(_gain(odds, enemy, aura.grant) for aura in power.auras)
    hunted = "prey" in power.rule.numbers and enemy.prepared.is_a(power.rule.numbers["prey"])
    return odds.harm(enemy, 2.9 if hunted else 1.7 if power.instant.effects else 0.7)


def _gain(odds: SigmarEvaluator, unit: SigmarUnit, grant: GrantedEffects) -> float:
    now = unit.profile
    then = odds.battle.profiles.also(now, grant)
    if then.rules is now.rules:
        return 0.0
    if odds.battle.phase == "battleshock":
        lost, left = unit.slain * unit.troops.each, unit.troops.wounds
        saved = fleeing(now.rules, lost, left) - fleeing(then.rules, lost, left)
        return saved * odds.per_wound(unit)
    if odds.battle.phase == "combat" or unit.foes:
        near = [(foe, 0.0) for foe in unit.foes]
    else:
        enemies = odds.battle.own(unit.side.other)
        near = sorted(((e, odds.apart(unit, e)) for e in enemies), key=lambda each: each[1])[:2]
    gain = _prospect(odds, unit, then, near) - _prospect(odds, unit, now, near)
    return gain + _knacks(odds, unit, then) - _knacks(odds, unit, now)


def _prospect(
    odds: SigmarEvaluator,
    unit: SigmarUnit,
    profile: SigmarProfile,
    near: list[tuple[SigmarUnit, float]],
) -> float:
    """What it stands to destroy in a turn, less what it stands to lose."""
    battle, net = odds.battle, 0.0
    volleys = battle.phase == "hero"
    for enemy, away in near:
        ours = theirs = 1.0
        if not unit.foes:
            stride = odds.stride(unit) if volleys else 0.0
            ours = 0.7 * odds.charge_chance(profile, away - stride)
            theirs = 0.5 * volleys * odds.charge_chance(enemy.profile, away - odds.stride(enemy))
        if met := max(ours, theirs):
            dealt = odds.harm(enemy, odds.blows(unit, profile, enemy, enemy.profile)) / len(near)
            taken = odds.harm(unit, odds.blows(enemy, enemy.profile, unit, profile))
            net += met * (dealt - (taken if unit.foes else 0.6 * taken) / max(1, len(enemy.foes)))
        if volleys and unit.prepared.shoots:
            net += odds.harm(enemy, odds.shots(unit, profile, enemy, enemy.profile, away)) / len(
                near
            )
        if volleys and enemy.prepared.shoots:
            net -= 0.4 * odds.harm(unit, odds.shots(enemy, enemy.profile, unit, profile, away))
    return net


def _knacks(odds: SigmarEvaluator, unit: SigmarUnit, profile: SigmarProfile) -> float:
    """Rough prices for what no attack shows: ease of moving, and magic."""
    guess, battle = profile.rules.unrecorded, odds.battle
    steps = sum(map(guess.has, _MOBILITY)) - 2 * guess.has("no run")
    points = 0.0 if unit.foes else _STEP * steps * odds.value(unit)
    if unit.prepared.wizard:
        magic = guess.total("cast") + guess.total("spell range") / 6
        return points + _MAGIC * magic * unit.prepared.troop.profile.casts
    if guess.has("unbinder"):
        enemies = battle.own(unit.side.other)
        theirs = battle.active is not unit.side and any(e.prepared.wizard for e in enemies)
        points += 2 * _MAGIC * (theirs or any(s.caster in enemies for s in battle.summoned))
    return points
