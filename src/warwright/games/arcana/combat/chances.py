"""Single rolls in Armies of Arcana: charges, morale and rally tests."""

from __future__ import annotations

from collections.abc import Callable

from warwright.combat.morale import chance_of_nothing
from warwright.combat.situation import Situation
from warwright.combat.state import Side, starting_state
from warwright.core.errors import refuse
from warwright.core.rules.notes import Notes
from warwright.dice.exact import distribution
from warwright.dice.rolls import NOTHING, Tree, score
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.formation import DIFFICULT_GROUND
from warwright.games.arcana.combat.morale import (
    FLEES,
    LOSES_WOUNDS,
    WOUNDS_PER_POINT,
    ArcanaMorale,
    for_each_roll,
    may_rally,
    morale_test,
)
from warwright.games.arcana.units.regiment import Regiment
from warwright.protocol import ChanceAnswer, ChanceQuery


def charge(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    """A charge is an ordinary move, so it is sure either to arrive or to fall short."""
    assert question.unit is not None
    assert question.distance is not None
    unit = Combatant(question.unit, Side.A, Situation(Side.A), notes, note_formation=False)
    notes.use("charge")
    reach = min(_reach(unit, member) for member in unit.members)
    notes.assume("charge", f'no dice are rolled: it moves {reach:g}" straight ahead')
    outcome = f'{question.unit.name} complete a charge of {question.distance:g}"'
    return ChanceAnswer(float(reach >= question.distance), outcome)


def _reach(unit: Combatant, member: Regiment) -> float:
    ground, air = unit.speeds(member, 1)
    facts = unit.facts(member, 1)
    if (facts["in forest"] or facts["in rocks"]) and not unit.effects(member, 1).has("sure-footed"):
        unit.notes.use("terrain")
        ground /= DIFFICULT_GROUND[0 if unit.skirmishing else 1]
    return max(ground, air)


def morale(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    """A test by a unit as it now stands, after `lost` wounds this turn. A fleeing unit rallies."""
    modifier, lost = question.modifier or 0, question.lost or 0
    if question.unit is None:
        if question.against:
            raise refuse("chance morale", "--against needs a unit to face", "Name the unit.")
        notes.use("morale-test", "morale-limits")
        number = (question.needs or 0) + modifier - lost // WOUNDS_PER_POINT
        return ChanceAnswer(chance_of_nothing(morale_test(number)), "the morale test is passed")
    name = question.unit.name
    rallying = notes.effects(question.unit.kit, {}).has("rallying")
    unit = Combatant(question.unit, Side.A, Situation(), notes, note_formation=not rallying)
    enemies = [Combatant(each, Side.B, Situation(), notes) for each in question.against or ()]
    state = starting_state(*(track for each in (unit, *enemies) for track in each.tracks))
    morale, wounds = ArcanaMorale(unit, enemies, 1), unit.wounds(state)

    def test(failed: Callable[[int], Tree] = score, *, reroll: bool = False) -> Tree:
        def taken_by(each: Combatant) -> Tree:
            number = ArcanaMorale(each, enemies, 1).number(state, lost, rallying=rallying)
            return morale_test(number + modifier, failed, reroll)

        return for_each_roll(unit, taken_by)

    if rallying:
        reroll = unit.effects(unit.regiment, 1).has("re-roll rally")
        able = may_rally(wounds, sum(pool.models * pool.wounds for pool in unit.pools), notes)
        return ChanceAnswer(
            chance_of_nothing(test(reroll=reroll)) if able else 0.0, f"{name} rally"
        )
    if lost and not morale.must_test(state, wounds + lost, lost):
        notes.assume("test", "it is taken, though these losses alone would not force one")
    passes, reaction = chance_of_nothing(test()), morale.on_failure(0)
    if reaction == FLEES:
        return ChanceAnswer(passes, f"{name} pass the morale test")
    cost = test(lambda points: score(min(points, wounds)) if reaction == LOSES_WOUNDS else NOTHING)
    outcome = f"{name} pass the morale test, and they stay if they fail"
    return ChanceAnswer(passes, outcome, losses=distribution(cost))
