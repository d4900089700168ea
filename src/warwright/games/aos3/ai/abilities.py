"""What each command, spell and ability is expected to gain, in points.

A function that serves one moment takes the keys of its question's `about`.
"""

from __future__ import annotations

from math import hypot

from warwright.combat.morale import chance_of_reaching
from warwright.combat.state import Side
from warwright.dice.notation import D6, TWO_D6
from warwright.games.aos3.ai.estimates import Estimates, apart
from warwright.games.aos3.ai.lasting import lasting_worth
from warwright.games.aos3.battle.abilities.commands import free_command
from warwright.games.aos3.battle.abilities.effects import (
    models_across,
    models_in_range,
    within_trampling,
)
from warwright.games.aos3.battle.abilities.rolls import on_face, roll_needed
from warwright.games.aos3.battle.allegiances.bad_moon import Quarter
from warwright.games.aos3.battle.allegiances.woods import places_to_grow
from warwright.games.aos3.battle.armies.factions import COMMAND_POINT
from warwright.games.aos3.battle.armies.units import WeaponCounts
from warwright.games.aos3.battle.healing import wounds_restorable
from warwright.games.aos3.battle.moves import ways_out
from warwright.games.aos3.battle.surroundings import shapes_of
from warwright.games.aos3.battle.units import SigmarUnit, SigmarUse
from warwright.games.aos3.battle.wounds import exact_facts
from warwright.games.aos3.combat.chances import MISCAST
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.rolls import StatRoll
from warwright.games.aos3.units.words import HARMS, MOVES
from warwright.tabletop.geometry.measure import gap, within
from warwright.tabletop.geometry.ranges import wholly_on
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.terrain import Piece

POINT = 15.0
"""What a command point buys when there are more uses than points."""

_KEEPING = 18.0
"""What an ability that can be used once must gain, while there are rounds to come."""
_NEAR = 16
_FIRST_WOOD = 45.0
_SERVED = 9
"""The inches within which an objective has the good of a wood or a gravesite."""
_PILE_IN = 0.05
"""The share of a unit's blows that one more pile-in is taken to add."""


def point_value(estimates: Estimates, side: Side) -> float:
    """Points lapse with the round, so they are worth keeping only for the fights left in it."""
    battle = estimates.battle
    phases = {"battleshock": 0.0, "combat": 0.5}.get(battle.phase, 1.0)
    phases += battle.active is battle.first
    enemies = battle.own(side.other)
    wanted = sum(
        1.0 if unit.foes else 0.5 if any(apart(unit, enemy) < _NEAR for enemy in enemies) else 0.0
        for unit in battle.own(side)
    )
    return POINT * min(1.3, phases * wanted / max(1, battle.side_states[side].points))


def worth_of_keeping(estimates: Estimates, use: SigmarUse) -> float:
    """What is lost by spending something that can be used only once."""
    battle, ability = estimates.battle, use.ability
    free = free_command(battle, use) if ability.is_command else None
    is_limited = ability.uses == 1 or "token" in ability.rule.numbers or (free and free.once)
    if ability.target == "army" or not is_limited:
        return 0.0
    return _KEEPING * min(1.0, max(0, min(5, battle.scenario.turns) - battle.turn) / 3)


def worth(estimates: Estimates, use: SigmarUse, **_: object) -> float:
    """At any moment that has no function of its own."""
    ability, targets = use.ability, use.targets
    if ability.target == "army":
        return POINT if estimates.battle.turn > 1 else 0.0
    if "smashes" in ability.does and use.piece:
        return demolishing(estimates, use.piece, use.side) * (7 - ability.roll) / 6
    points = 0.0
    if ability.optional_target and ability.for_user:
        points = _outcome(estimates, use._replace(ability=ability.for_user), use.user, False)
    if not targets:
        return points + _mist(estimates, use)
    if min(ability.most_targets, len(targets)) > 1:
        ranked = sorted(targets, key=lambda unit: -worth_on(estimates, unit, use))
        targets = tuple(
            ranked[: 1 if "more_targets" in ability.rule.numbers else ability.most_targets]
        )
    for target in targets:
        outcomes = [use]
        if "one_roll" in ability.rule.numbers:
            single = use._replace(targets=(target,))
            outcomes = [on_face(estimates.battle, single, face) for face in D6.chances]
        is_first = target is targets[0] and not ability.optional_target
        gain = sum([_outcome(estimates, each, target, is_first) for each in outcomes]) / len(
            outcomes
        )
        if test := ability.rule.numbers.get("test"):
            gain *= _chance_to_pass(test, target.prepared.mustered)
        if ability.roll:
            gain *= (7 - roll_needed(estimates.battle, use, target)) / 6
        points += gain
    return points


def _chance_to_pass(test: StatRoll, target: MusteredUnit) -> float:
    needs = test.needs(target.wounds, target.warscroll.save[0], lambda: target.warscroll.bravery)
    return chance_of_reaching(test.dice, needs)


def _outcome(estimates: Estimates, use: SigmarUse, target: SigmarUnit, with_user: bool) -> float:
    ability = use.ability
    gain = sum([_instant(estimates, word, use, target) for word in ability.instant.words])
    if "remain" in ability.does:
        gain += lasting_worth(estimates, ability, use.user, target)
    if with_user and ability.for_user:
        gain += _outcome(estimates, use._replace(ability=ability.for_user), use.user, False)
    return gain


def worth_on(estimates: Estimates, target: SigmarUnit, use: SigmarUse) -> float:
    return worth(estimates, use._replace(targets=(target,)))


def _instant(estimates: Estimates, word: str, use: SigmarUse, target: SigmarUnit) -> float:
    battle, user = estimates.battle, use.user
    amount = next(effect.amount for effect in use.ability.instant.effects if effect.word == word)
    if word == "grows":
        woods = len(battle.side_states[user.side].overgrown)
        return _FIRST_WOOD / (1 + woods) if places_to_grow(battle, use) else 0.0
    if word == "charges":
        near = battle.around(target.shape, target.side.other, _NEAR)
        return max([estimates.charge_gain(target, e, apart(target, e)) for e in near], default=0.0)
    if word == "piles":
        return _PILE_IN * _attacking_now(estimates, target, missile=False)
    if word in MOVES:
        return estimates.repositioning(word, use, target)
    if word in ("fights", "shoots"):
        return _attacking_now(estimates, target, missile=word == "shoots")
    if word in HARMS and use.ability.declared:
        return _harm(estimates, word, use, target) * (-1 if target.side is user.side else 1)
    if word in HARMS:
        near = within_trampling(battle, user) if target is user else [target]
        return _harm(estimates, word, use, max(near, key=estimates.per_wound)) if near else 0.0
    gains, points = (COMMAND_POINT, 0.5) if word == "leads" else (word, amount.mean)
    if gains == battle.side_states[user.side].army.faction.points_word:
        return points * (point_value(estimates, user.side) + 1)
    if word == "roars":
        return POINT * min(1, battle.side_states[target.side].points) * 0.7
    if word == "smashes":
        return POINT * (battle.scenario.turns - battle.turn)
    wounds = {
        "mend": wounds_restorable(target, round(points)),
        "heals": min(points, target.suffered),
        "leech": min(points, target.suffered, user.dealt),
        "reaps": min(points * len(user.victims), target.suffered),
        "revives": min(points, target.missing) * target.troops.wounds_each,
        "recover": 0.7 * min(2, target.suffered),
        "rally": target.missing * target.troops.wounds_each * (7 - points) / 6,
        "returns": min(1, target.missing) * target.troops.wounds_each,
    }
    return wounds.get(word, 0.0) * estimates.per_wound(target)


def _attacking_now(estimates: Estimates, unit: SigmarUnit, *, missile: bool) -> float:
    if missile:
        enemies = list(unit.foes) or estimates.battle.own(unit.side.other)
        shots = (estimates.harm(e, estimates.shots(unit, e, apart(unit, e))) for e in enemies)
        return max(shots, default=0.0)
    return 0.0 if unit.fought else max([estimates.threat(unit, e) for e in unit.foes], default=0.0)


def _harm(estimates: Estimates, word: str, use: SigmarUse, target: SigmarUnit) -> float:
    user, attack_facts = use.user, exact_facts(estimates.battle, use.user, target)
    if word == "storm":
        attack_facts = attack_facts._replace(target_models=models_in_range(use, target))
    if "times" in use.ability.rule.numbers:
        likely = use.ability.casting_value + 1
        attack_facts = attack_facts._replace(charge_roll=user.charge_roll, casting_roll=likely)
    if use.ability.rule.numbers.get("times") == "models that passed across":
        attack_facts = attack_facts._replace(models=models_across(user, target))
    own = estimates.battle.profiles.using(user.prepared, use.ability.instant, user.profile.status)
    wounds = estimates.attack_cache.ability_mean(word, own, target.profile.rules, attack_facts)
    return estimates.harm(target, wounds)


def landmark(estimates: Estimates, place: Shape, owner: Side, kind: str) -> float:
    """The best is by an objective that has none of its kind yet, or else far from the others."""
    battle = estimates.battle
    others = shapes_of(battle, owner, kind)
    goals = shapes_of(battle, owner, "objective")
    goals = [goal for goal in goals if not any(within(goal, o, _SERVED) for o in others)]
    if goals:
        return -min(gap(place, goal) for goal in goals)
    spread = min([2.0 * _SERVED, *(gap(place, other) for other in others)])
    return spread - abs(place.y - battle.scenario.depth / 2) / 2


def boosting(_: Estimates, answer: str, unit: SigmarUnit, roll: int, needs: int) -> float:
    """The chance that the spell is cast. The token is kept unless that gains over a half."""
    if answer == "keep":
        return (roll >= needs) + 0.5
    if answer == "re-roll":
        return chance_of_reaching(TWO_D6, needs)
    return float(roll > MISCAST and roll + 1 >= needs)


def moonrise(estimates: Estimates, quarter: Quarter, owner: Side) -> float:
    """The points that would stand in its light and gain by that, less the enemy's."""
    ground = quarter.ground(estimates.battle)
    return sum(
        estimates.value(unit) * (1 if unit.side is owner else -1)
        for unit in estimates.battle.units
        if "moonlit" in unit.prepared.asks and wholly_on(unit.bases, ground)
    )


def demolishing(estimates: Estimates, piece: Piece, side: Side) -> float:
    """A garrison loses a sixth of its models, and its shelter is worth as much again."""
    inside = [unit for unit in estimates.battle.units if unit.garrison is piece]
    return sum(estimates.value(unit) / (-3 if unit.side is side else 3) for unit in inside)


def _mist(estimates: Estimates, use: SigmarUse) -> float:
    """Mist is worth having between the caster and enemies who shoot."""
    battle, user, piece = estimates.battle, use.user, use.piece
    if piece is None or piece.kind.blocks_sight:
        return 0.0
    if (piece.shape.y - user.shape.y) * battle.forwards(user.side) <= 0:
        return 0.0
    enemies = battle.own(user.side.other)
    return 0.3 * sum(estimates.volley(enemy, user, apart(enemy, user), False) for enemy in enemies)


def attacking(
    estimates: Estimates,
    use: SigmarUse,
    unit: SigmarUnit,
    declared: dict[SigmarUnit, WeaponCounts],
    missile: bool,
) -> float:
    better = estimates.battle.profiles.also(unit.profile, use.ability.lasting)
    return sum(
        estimates.destroyed(unit, target, armed, missile, better, target.profile)
        - estimates.destroyed(unit, target, armed, missile)
        for target, armed in declared.items()
    )


def defending(
    estimates: Estimates,
    use: SigmarUse,
    unit: SigmarUnit,
    attacker: SigmarUnit,
    armed: WeaponCounts,
    missile: bool,
) -> float:
    better = estimates.battle.profiles.also(unit.profile, use.ability.lasting)
    lost = estimates.destroyed(attacker, unit, armed, missile, attacker.profile, better)
    return estimates.destroyed(attacker, unit, armed, missile) - lost


def shooting_at_charger(
    estimates: Estimates, use: SigmarUse, unit: SigmarUnit, cause: SigmarUnit, armed: WeaponCounts
) -> float:
    profile = estimates.battle.profiles.also(unit.profile, use.ability.lasting)
    return estimates.destroyed(unit, cause, armed, True, profile, cause.profile)


def fighting_again(estimates: Estimates, _: SigmarUse, unit: SigmarUnit) -> float:
    """It uses only some of its weapons."""
    if estimates.battle.active is not unit.side:
        return 0.0
    return 0.3 * max(estimates.threat(unit, foe) for foe in unit.foes)


def redeploying(estimates: Estimates, _: SigmarUse, unit: SigmarUnit, cause: SigmarUnit) -> float:
    """It makes the enemy's charge longer, at the cost of some ground and some shots."""
    if cause.ran or cause.retreated:
        return 0.0
    away, charge = apart(unit, cause), estimates.charge_gain
    saved = charge(cause, unit, away) - charge(cause, unit, away + D6.mean)
    ground = estimates.prize(unit, unit.shape)
    gain = saved - 0.3 * ground - estimates.volley(unit, cause, away, False) / 2
    if gain <= 0:
        return gain
    # It goes the first way that is open, and that must be open to the least of rolls.
    here = unit.shape
    ends = (ways_out(estimates.battle, unit, inches, cause)[:1] for inches in (1, 6))
    return gain * all(end and hypot(end[0].x - here.x, end[0].y - here.y) > 0.9 for end in ends)


def rallying_back(estimates: Estimates, _: SigmarUse, unit: SigmarUnit, leaving: bool) -> float:
    """For an ability that lets it retreat and then charge. One that means to leave needs none."""
    gain = 0.0 if leaving else estimates.charging_again(unit)
    return (
        gain if gain > 0 and ways_out(estimates.battle, unit, unit.mean_move, *unit.foes) else 0.0
    )


def rerolling_charge(
    estimates: Estimates, _: SigmarUse, unit: SigmarUnit, target: SigmarUnit, distance: float
) -> float:
    return estimates.charge_gain(unit, target, distance)


def standing_firm(estimates: Estimates, _: SigmarUse, unit: SigmarUnit, fleeing: int) -> float:
    return estimates.harm(unit, fleeing * unit.troops.wounds_each)
