"""Single rolls in The Ninth Age: charges and Discipline tests."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.defeat import packed_test
from warwright.combat.morale import chance_of_nothing, chance_of_reaching, roll_under
from warwright.combat.situation import Situation
from warwright.combat.state import Side, starting_state
from warwright.core.errors import refuse
from warwright.core.names import counted
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.exact import ExactCalculator, distribution
from warwright.dice.notation import D6, Dice
from warwright.games.t9a.combat.characteristics import charge_speed, rolled_for
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.morale import NinthAgeMorale, discipline_test
from warwright.games.t9a.combat.result import random_move
from warwright.games.t9a.units.muster import Regiment
from warwright.protocol import ChanceAnswer, ChanceQuery

_CHARGE_BONUS = 4


def charge_range(members: Sequence[Regiment], effects: Sequence[Effects]) -> Dice:
    if rolled := random_move(effects):
        return rolled_for("random move", rolled, effects)
    speed = min(charge_speed(m.stats, e) for m, e in zip(members, effects, strict=True))
    die = D6.with_spare(all(each.has("swiftstride") for each in effects))
    return rolled_for("charge", die + speed + _CHARGE_BONUS, effects)


def rerolls_charges(effects: Sequence[Effects]) -> bool:
    return all(each.has("charge reroll") for each in effects) and not random_move(effects)


def charge(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    assert question.unit is not None
    assert question.distance is not None
    regiment = question.unit.with_auras([], 0)
    unit = Combatant(regiment, Side.A, Situation(Side.A), notes, width_matters=False)
    if any(effects.has("emplacement") for effects in unit.member_effects(1)):
        return ChanceAnswer(0.0, f"{question.unit.name}, an Emplacement, charges")
    notes.use("charge-range")
    reach = charge_range(unit.members, unit.member_effects(1)) + (question.modifier or 0)
    outcome = f'{question.unit.name} complete a charge of {question.distance:g}"'
    if (sight := unit.effects(regiment, 1).lowest("sight")) and question.distance > sight:
        notes.assume("sight", f'{regiment.name} see only {sight}", and cannot declare it')
        return ChanceAnswer(0.0, outcome)
    chance = chance_of_reaching(reach, question.distance)
    if rerolls_charges(unit.member_effects(1)):
        chance += (1 - chance) * chance
    return ChanceAnswer(chance, outcome)


def morale(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    """A Break Test after losing by `lost`, or without it a plain Courage test."""
    modifier, lost = question.modifier or 0, question.lost or 0
    if not (lost and question.unit):
        notes.use("discipline-test")
    if question.against and (question.unit is None or not lost or len(question.against) > 1):
        cause = "--against tells whether a unit that lost a round to one enemy is Steady"
        raise refuse("chance morale", cause, "Name the unit and one enemy, and add --lost.")
    if question.unit is None:
        test = roll_under("Discipline", (question.needs or 0) + modifier - lost)
        return ChanceAnswer(chance_of_nothing(test), "the Discipline test is passed")
    regiment = question.unit.with_auras(question.against or [], 0)
    unit = Combatant(regiment, Side.A, Situation(), notes, width_matters=bool(lost))
    name = question.unit.name
    if not lost:
        test, _ = discipline_test(unit, "courage", modifier)
        return ChanceAnswer(chance_of_nothing(test), f"{name} pass a Courage test")
    enemy = Combatant(question.against[0], Side.B, Situation(), notes) if question.against else None
    if enemy is None:
        notes.assume("steady", "the unit is not Steady; --against names the enemy to judge it by")
    state = starting_state(unit.track, *([enemy.track] if enemy else []))
    loser = NinthAgeMorale(unit, enemy, 1)
    if not loser.may_break:
        if modifier and not unit.kit.says("supernal"):
            notes.assume("modifier", f"it changes nothing, as {name} take no test")
        tree = loser.crumbling(state, lost, modifier, unit.track.start)
        chances = ExactCalculator().chances(tree)
        most = counted(len(chances) - 1, "Health Point")
        outcome = f"any of {name} outlast the loss of {most} to Unstable"
        return ChanceAnswer(
            float(sum(chances[: unit.track.start])), outcome, losses=distribution(tree)
        )
    test = packed_test(loser.test_name, loser.test_number(state, lost, modifier))
    return ChanceAnswer(chance_of_nothing(test), f"{name} pass the Break Test")
