"""The steps that decide a unit's statuses in a fight. `Combatant.statuses` lists them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State
from warwright.combat.steps import SetFlag, Step, Test
from warwright.dice.rolls import HIT, NOTHING, Tree, on_d6
from warwright.games.aos3.combat.combatant import MOST_ATTACKS_GAINED, Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.combat.state_reader import StateReader

LASTING = ("marking", "gained")
"""The statuses that carry over from one round to the next."""

_WORDS = frozenset({"marks", "savage", "roars", "bars"})


def hero_phase(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Step]:
    """What is decided in a unit's own hero phase, and lasts at least until its next."""
    steps: list[Step] = []
    if marking := unit.statuses.get("marking"):
        steps += [SetFlag(marking, lambda _: 0), _test(marking, unit, enemy, moment, _marks)]
    if gained := unit.statuses.get("gained"):
        limit = f"{unit.members[-1].name} gains {MOST_ATTACKS_GAINED} attacks at most"
        unit.notes.assume("fury", limit)
        steps.append(_test(gained, unit, enemy, moment, _gains_an_attack))
    return steps


def combat_phase(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Step]:
    """What is decided about a unit as the combat phase starts."""
    steps: list[Step] = []
    if raging := unit.statuses.get("raging"):

        def wounded(state: State) -> Count:
            return one_if(sum(state.wounds(pool) % pool.wounds for pool in unit.pools) > 0)

        steps.append(SetFlag(raging, wounded))
    if (roared := unit.statuses.get("roared")) and enemy.may("roars", moment):
        steps.append(_test(roared, enemy, unit, moment, lambda now: _best_roll("roars", now)))
    if (barred := unit.statuses.get("barred")) and enemy.may("bars", moment):
        steps.append(_test(barred, enemy, unit, moment, _bars))
    return steps


def _marks(context: RuleContext) -> Tree:
    return HIT if any(context.effects(i).has("marks") for i in context.standing) else NOTHING


def _gains_an_attack(context: RuleContext) -> Tree:
    if context.statuses["gained"] >= MOST_ATTACKS_GAINED:
        return NOTHING
    return _best_roll("savage", context, rider=1)


def _bars(context: RuleContext) -> Tree:
    # The rule protects only its bearer, so it does nothing while others take the attacks.
    needs = context.effects().lowest("bars")
    return on_d6("bars", needs) if needs else NOTHING


def _best_roll(word: str, context: RuleContext, **facts: int) -> Tree:
    """One die, against the lowest number that any standing member needs for this word."""
    rolls = [context.effects(index, **facts).lowest(word) for index in context.standing]
    needs = min(filter(None, rolls), default=None)
    return on_d6(word, needs) if needs else NOTHING


def _test(
    flag: Flag,
    unit: Combatant,
    enemy: Combatant,
    moment: Moment,
    result: Callable[[RuleContext], Tree],
) -> Test:
    @cache
    def tree(wounds: int, statuses: int) -> Tree:
        return result(RuleContext(unit, enemy, moment, wounds, statuses)) if wounds else NOTHING

    return Test(flag.name, flag, StateReader(unit, enemy, _WORDS, acting=True), tree)
