"""What a lasting effect is worth: a unit's prospects with it, less those without."""

from __future__ import annotations

from warwright.games.aos3.ai.evaluator import Odds
from warwright.games.aos3.ai.forecasts import fleeing
from warwright.games.aos3.battle.abilities.declarations import Grant, Power
from warwright.games.aos3.battle.profiles import Form
from warwright.games.aos3.battle.surroundings import in_range
from warwright.games.aos3.battle.units import Band

_PHASES = {"used": 1.0, "phase": 1.0, "turn": 1.0, "round": 1.7, "battle": 2.5}
"""The combat phases that something of each duration is likely to see."""
_MOBILITY = ("flies", "crosses terrain", "re-roll run")
_STEP, _MAGIC = 0.01, 3.0


def change(odds: Odds, power: Power, user: Band, target: Band) -> float:
    """For the side that uses the power."""
    battle, phases = odds.battle, _PHASES[power.until]
    if power.on == "rival":
        # Picking out one enemy is worth about a point on one roll against it.
        return 0.2 * phases * (odds.threat(user, target) + odds.threat(target, user))
    if "contract" in power.lasting.words:
        return odds.harm(target, phases * 1.3) * (1.0 if target.foes else 0.5)
    gain = _gain(odds, target, power.lasting) if power.lasting.effects else 0.0
    for aura in power.auras:
        near = (band for band in battle.own(user.side) if in_range(band, user.shape, aura))
        gain += sum(_gain(odds, band, aura.grant) for band in near)
    return phases * (gain if target.side is user.side else -gain)


def haunting(odds: Odds, power: Power, enemy: Band) -> float:
    """What an endless spell does to an enemy in a turn."""
    if not enemy.recruit.suited(power):
        return 0.0
    if power.auras:
        return 4 - sum(_gain(odds, enemy, aura.grant) for aura in power.auras)
    hunted = "prey" in power.rule.numbers and enemy.recruit.is_a(power.rule.numbers["prey"])
    return odds.harm(enemy, 2.9 if hunted else 1.7 if power.instant.effects else 0.7)


def _gain(odds: Odds, band: Band, grant: Grant) -> float:
    now = band.form
    then = odds.battle.forms.also(now, grant)
    if then.fighter is now.fighter:
        return 0.0
    if odds.battle.phase == "battleshock":
        lost, left = band.slain * band.troops.each, band.troops.wounds
        saved = fleeing(now.fighter, lost, left) - fleeing(then.fighter, lost, left)
        return saved * odds.per_wound(band)
    if odds.battle.phase == "combat" or band.foes:
        near = [(foe, 0.0) for foe in band.foes]
    else:
        enemies = odds.battle.own(band.side.other)
        near = sorted(((e, odds.apart(band, e)) for e in enemies), key=lambda each: each[1])[:2]
    gain = _prospect(odds, band, then, near) - _prospect(odds, band, now, near)
    return gain + _knacks(odds, band, then) - _knacks(odds, band, now)


def _prospect(odds: Odds, band: Band, form: Form, near: list[tuple[Band, float]]) -> float:
    """What it stands to destroy in a turn, less what it stands to lose."""
    battle, net = odds.battle, 0.0
    volleys = battle.phase == "hero"
    for enemy, away in near:
        ours = theirs = 1.0
        if not band.foes:
            stride = odds.stride(band) if volleys else 0.0
            ours = 0.7 * odds.charge_chance(form, away - stride)
            theirs = 0.5 * volleys * odds.charge_chance(enemy.form, away - odds.stride(enemy))
        if met := max(ours, theirs):
            dealt = odds.harm(enemy, odds.blows(band, form, enemy, enemy.form)) / len(near)
            taken = odds.harm(band, odds.blows(enemy, enemy.form, band, form))
            net += met * (dealt - (taken if band.foes else 0.6 * taken) / max(1, len(enemy.foes)))
        if volleys and band.recruit.shoots:
            net += odds.harm(enemy, odds.shots(band, form, enemy, enemy.form, away)) / len(near)
        if volleys and enemy.recruit.shoots:
            net -= 0.4 * odds.harm(band, odds.shots(enemy, enemy.form, band, form, away))
    return net


def _knacks(odds: Odds, band: Band, form: Form) -> float:
    """Rough prices for what no attack shows: ease of moving, and magic."""
    guess, battle = form.fighter.guess, odds.battle
    steps = sum(map(guess.has, _MOBILITY)) - 2 * guess.has("no run")
    points = 0.0 if band.foes else _STEP * steps * odds.value(band)
    if band.recruit.wizard:
        magic = guess.total("cast") + guess.total("spell range") / 6
        return points + _MAGIC * magic * band.recruit.troop.profile.casts
    if guess.has("unbinder"):
        enemies = battle.own(band.side.other)
        theirs = battle.active is not band.side and any(e.recruit.wizard for e in enemies)
        points += 2 * _MAGIC * (theirs or any(s.caster in enemies for s in battle.summoned))
    return points
