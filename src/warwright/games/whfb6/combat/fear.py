"""Who fears whom: Fear, Terror, and the fear of one race."""

from __future__ import annotations

from enum import IntEnum

from warwright.combat.counts import Count
from warwright.combat.state import Formula, State, starting_state
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant, LiveMember, Moment
from warwright.games.whfb6.combat.races import race_facts


class Dread(IntEnum):
    """What one unit feels for another."""

    NONE = 0
    WARY = 1
    """Fear, unless it has twice the enemy's Unit Strength."""
    FEAR = 2
    TERROR = 3


def _dread(unit: Combatant, left: list[LiveMember], enemy: LiveMember, moment: Moment) -> Dread:
    """What the members that still stand feel for one member of the enemy."""
    if left[0].effects.has("immune"):
        return Dread.NONE
    fearsome = any(each.effects.has("fear") for each in left)
    if any(each.effects.has("terror") for each in left):
        return Dread.NONE
    # Immunity to Fear or to Terror turns Terror into Fear, and both together end it.
    fearsome = fearsome or left[0].effects.has("no fear")
    if enemy.effects.has("terror"):
        return (Dread.TERROR, Dread.FEAR, Dread.NONE)[fearsome + left[0].effects.has("no terror")]
    if fearsome:
        return Dread.NONE
    if enemy.effects.has("fear"):
        return Dread.FEAR
    if unit.effects(left[0].member, moment, None, race_facts(enemy.member)).has("wary"):
        unit.notes.use("races")
        return Dread.WARY
    return Dread.NONE


def may_dread(unit: Combatant, enemy: Combatant) -> bool:
    """Whether either has a rule that could make the unit fear the enemy."""
    return enemy.kit.says("fear") or enemy.kit.says("terror") or unit.kit.says("wary")


def _dreads(unit: Combatant, enemy: Combatant, moment: Moment) -> list[list[Dread]]:
    """For each stage of a unit's losses, what it feels for each member of the enemy."""
    if not may_dread(unit, enemy):
        return [[Dread.NONE] for _ in unit.track.stages]
    ours, theirs = unit.live_members(moment), enemy.live_members(moment)
    if any(effect.word == "fear" and effect.when for effect in enemy.kit.effects):
        facts = unit.target_facts(unit.members[0], moment)
        theirs = [LiveMember(m, enemy.effects(m, moment, None, facts)) for m, _ in theirs]
    dreads = [
        [_dread(unit, [ours[index] for index in stage], each, moment) for each in theirs]
        for stage in unit.track.stages
    ]
    if enemy.regiment.masters and any(stage[1] for stage in dreads):
        unit.notes.use("masters-and-psychology")
    return dreads


def fears_by_stage(unit: Combatant, enemy: Combatant, moment: Moment) -> list[int]:
    """For each stage of a unit's losses, whether it fears the enemy if it is outnumbered."""
    return [any(stage) for stage in _dreads(unit, enemy, moment)]


def dread(unit: Combatant, enemy: Combatant) -> Dread:
    """The worst that a unit feels for any of the enemy, whatever their numbers."""
    return max(_dreads(unit, enemy, FIRST_ROUND)[0])


def must_test(unit: Combatant, enemy: Combatant) -> Formula:
    """A formula for whether a charge, by either of them, calls for a test of Fear or Terror."""
    felt = dread(unit, enemy)
    if felt is not Dread.WARY:
        return lambda _: felt is not Dread.NONE
    own, theirs = unit.strength(), enemy.strength()
    return lambda state: own(state) < 2 * theirs(state)


def fears(unit: Combatant, enemy: Combatant) -> bool:
    """Whether it must test as the two units stand. Terror includes Fear."""
    return bool(must_test(unit, enemy)(starting_state(unit.track, enemy.track)))


def fear_test_name(unit: Combatant, enemy: Combatant) -> str:
    return "Terror" if dread(unit, enemy) is Dread.TERROR else "Fear"


def outnumbered(unit: Combatant, enemy: Combatant, moment: Moment = FIRST_ROUND) -> Formula:
    """A formula for whether the models that it fears have the greater Unit Strength."""
    if unit.kit.says("undaunted") and unit.effects(unit.members[0], moment).has("undaunted"):
        return lambda _: False
    dreads = _dreads(unit, enemy, moment)
    feared = [tuple(n for n, felt in enumerate(stage) if felt) for stage in dreads]
    own = unit.strength()
    theirs = {members: enemy.strength(members) for members in feared if members}

    def fewer(state: State) -> Count:
        strength = sum(
            state.by_exposed(unit.track, [each == members for each in feared]) * formula(state)
            for members, formula in theirs.items()
        )
        return strength > own(state)

    return fewer
