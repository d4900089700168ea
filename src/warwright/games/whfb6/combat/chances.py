"""Single rolls in Warhammer 6th edition: charges, Leadership tests and Break tests."""

from __future__ import annotations

from math import prod

from warwright.combat.morale import chance_of_nothing, chance_of_reaching, roll_under
from warwright.combat.situation import Situation
from warwright.combat.state import Side, starting_state
from warwright.core.errors import refuse
from warwright.core.names import counted
from warwright.core.rules.notes import Notes
from warwright.dice.exact import distribution
from warwright.dice.procedures import Die
from warwright.dice.rolls import Then, score
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant
from warwright.games.whfb6.combat.fear import fear_test_name, fears
from warwright.games.whfb6.combat.morale import WarhammerMorale, leadership_roll
from warwright.games.whfb6.combat.movement import (
    all_fly,
    charge_bonus,
    flying_move,
    random_move,
    slowest_move,
)
from warwright.games.whfb6.combat.psychology import (
    ANIMOSITY_TABLE,
    ANIMOSITY_TEST,
    chance_to_pass,
    flees_if_afraid,
    has_animosity,
    stupid_by_stage,
)
from warwright.games.whfb6.units.regiment import Regiment
from warwright.protocol import ChanceAnswer, ChanceQuery


def _enemy(question: ChanceQuery[Regiment], situation: Situation, notes: Notes) -> Combatant | None:
    if not question.against:
        return None
    if len(question.against) > 1 or question.unit is None:
        cause = "--against tells whether one unit fears one enemy"
        raise refuse("--against", cause, "Name the unit, and one enemy.")
    enemy = question.against[0].with_auras([question.unit], question.distance or 0)
    return Combatant(enemy, Side.B, situation, notes)


def _own(question: ChanceQuery[Regiment], situation: Situation, notes: Notes) -> Combatant:
    """With no distance, a unit is taken to be fighting the enemy that is named."""
    assert question.unit is not None
    unit = question.unit.with_auras(question.against or (), question.distance or 0)
    return Combatant(unit, Side.A, situation, notes)


def charge(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    assert question.distance is not None
    situation = Situation(Side.A)
    unit = _own(question, situation, notes)
    enemy = _enemy(question, situation, notes)
    outcome = f'{unit.name} complete a charge of {question.distance:g}"'
    if why := _cannot_charge(unit):
        notes.assume("charge", why)
        return ChanceAnswer(0.0, outcome)
    stages = []
    if stupid_by_stage(unit)[0]:
        stages.append(("The Stupidity test is passed", chance_to_pass(unit, "Stupidity")))
    if enemy and fears(unit, enemy):
        notes.use("fear-tests")
        test = fear_test_name(unit, enemy)
        stages.append((f"The {test} test to charge is passed", chance_to_pass(unit, test)))
    modifier, members = question.modifier or 0, unit.live_members(FIRST_ROUND)
    in_reach = _chance_in_reach(unit, question.distance, modifier)
    if has_animosity(unit.regiment.models, members[0].effects):
        passes = _share(ANIMOSITY_TEST, True)
        surges = (1 - passes) * _share(ANIMOSITY_TABLE, "surge")
        nearer = _chance_in_reach(unit, question.distance, modifier + slowest_move(members))
        in_reach = (passes * in_reach + surges * nearer) / (passes + surges)
        stages.insert(0, ("Animosity leaves them free to charge", passes + surges))
    stages.append(("The charge is in reach", in_reach))
    if enemy and fears(enemy, unit) and flees_if_afraid(enemy, unit):
        notes.use("fear-tests")
        test = fear_test_name(enemy, unit)
        stages.append((f"{enemy.name} do not flee in {test}", chance_to_pass(enemy, test)))
        outcome += f", and {enemy.name} stand to meet it"
    if enemy is None:
        notes.assume("fear", "no Fear test is taken by either side")
    notes.assume("reaction", "the target does not choose to flee or shoot")
    return ChanceAnswer(
        prod(chance for _, chance in stages), outcome, stages if len(stages) > 1 else ()
    )


def _cannot_charge(unit: Combatant) -> str:
    if unit.regiment.machine:
        return "a war machine and its crew never charge"
    is_held = any(each.effects.has("held") for each in unit.live_members(FIRST_ROUND))
    return f"{unit.name} cannot move" if is_held else ""


def _share(die: Die, result: object) -> float:
    return float(sum(p for face, p in die.dice.chances.items() if die.faces[face] == result))


def _chance_in_reach(unit: Combatant, distance: float, modifier: int) -> float:
    unit.notes.use("charge-range")
    if unit.regiment.masters:
        unit.notes.use("herd-speed")
    members = unit.live_members(FIRST_ROUND)
    needed = distance - modifier
    if any(each.effects.has("half move") for each in members):
        needed *= 2
    further = charge_bonus(members)
    if all_fly(members):
        return chance_of_reaching(further + flying_move(members), needed)
    effects = members[0].effects
    slowed = effects.has("slowed") and not (effects.has("loose") or effects.has("strides"))
    slowed = slowed and not all(each.effects.has("ethereal") for each in members)
    if slowed and unit.regiment.is_chariot:
        unit.notes.assume("ground", f"{unit.name} survives the D6 hits of S6 that it takes there")
    needed *= 2 if slowed else 1
    chance = 1.0
    for each in members:
        if dice := random_move(each):
            unit.notes.use("random-movement", "random-move")
            chance = min(chance, chance_of_reaching(dice + further, needed))
        else:
            chance = min(chance, chance_of_reaching(further + 2 * slowest_move([each]), needed))
    return chance


def morale(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    """A Break test after losing by `lost`; without it a Leadership test, or of Fear or Terror."""
    modifier, lost = question.modifier or 0, question.lost or 0
    enemy = _enemy(question, Situation(), notes)
    if question.unit is None:
        notes.use("break-test" if lost else "leadership-test")
        test = roll_under("Leadership", (question.needs or 0) + modifier - lost)
        return ChanceAnswer(
            chance_of_nothing(test), f"the {'Break' if lost else 'Leadership'} test is passed"
        )
    unit = _own(question, Situation(), notes)
    if lost:
        return _after_defeat(unit, enemy, lost, modifier)
    if enemy is None:
        return ChanceAnswer(
            chance_to_pass(unit, "Leadership", modifier), f"{unit.name} pass a Leadership test"
        )
    notes.use("fear-tests")
    if fears(unit, enemy):
        name = fear_test_name(unit, enemy)
        return ChanceAnswer(chance_to_pass(unit, name, modifier), f"{unit.name} pass a {name} test")
    return ChanceAnswer(1.0, f"{unit.name} need no Fear test against {enemy.name}")


def _after_defeat(
    unit: Combatant, enemy: Combatant | None, lost: int, modifier: int
) -> ChanceAnswer:
    state = starting_state(unit.track, *([enemy.track] if enemy else []))
    loser, wounds = WarhammerMorale(unit, enemy, FIRST_ROUND), unit.track.start
    if loser.on_defeat[0] == "tests":
        if enemy is None:
            unit.notes.assume("fear", "no feared enemy outnumbers it; --against names the enemy")
        test = leadership_roll(loser.test_number(state, lost, modifier))
        return ChanceAnswer(chance_of_nothing(test), f"{unit.name} pass the Break test")
    if loser.on_defeat[0] == "unstable":
        best, fewer, margin = loser.instability(state, lost)
        taken = loser.instability_roll(best + modifier, fewer, margin)
        losses = distribution(Then(taken, lambda n: score(min(n, wounds))))
        return ChanceAnswer(
            1 - losses.at_least(wounds), f"{unit.name} survive their instability", losses=losses
        )
    if modifier:
        unit.notes.assume("modifier", f"it changes nothing, as {unit.name} take no test")
    if loser.on_defeat[0] == "unbreakable":
        return ChanceAnswer(1.0, f"{unit.name} stay, without a test")
    crumbled = min(*loser.crumbling(state, lost), wounds)
    outcome = f"{unit.name} stay, losing {counted(crumbled, 'wound')} instead of testing"
    return ChanceAnswer(float(crumbled < wounds), outcome, losses=distribution(score(crumbled)))
