"""Bravery and the battleshock roll, and the steps that play them in a fight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from warwright.combat.counts import Count, most, pick
from warwright.combat.state import Flag, Pool, State, starting_state
from warwright.combat.steps import Lose, Step, Strike
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.core.units.lines import MOST_MODELS
from warwright.dice.notation import D6, ZERO, Dice
from warwright.dice.rolls import HIT, NOTHING, Then, Tree, on_d6, repeat, roll, score, total
from warwright.games.aos3.combat.caps import floored_bravery
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.combat.state_reader import StateReader, read_flags, store
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.words import MORALE


def bravery_of(mustered: MusteredUnit, effects: Effects, notes: Notes) -> int:
    """Its Bravery characteristic, with the modifiers in force."""
    bravery = effects.highest("set bravery") or mustered.warscroll.bravery
    return floored_bravery(bravery + effects.total("bravery"), mustered.name, notes)


class Nerve(NamedTuple):
    """All that a unit brings to a battleshock test."""

    bravery: int
    again: bool = False
    """Whether it may re-roll the die."""
    most: int = MOST_MODELS
    """The most models that can flee."""
    more: Dice = ZERO
    """How many more flee if any do."""
    halved: bool = False
    stays: int = 0
    """The roll on which each model that would flee does not."""
    holds: int = 0
    """The highest die on which none flee."""

    def fleeing(self, over: int) -> int:
        """How many flee of so many that would."""
        return min(self.most, over // (1 + self.halved))


def nerve_of(mustered: MusteredUnit, effects: Effects, notes: Notes) -> Nerve:
    limit = effects.lowest("most flee") or MOST_MODELS
    bravery = bravery_of(mustered, effects, notes) - effects.total("to battleshock")
    again, more = effects.has("re-roll battleshock"), effects.dice("more flee")
    return Nerve(
        bravery,
        again,
        limit,
        more,
        effects.has("half flee"),
        effects.lowest("stays") or 0,
        effects.highest("holds") or 0,
    )


def battleshock_roll(slain: int, nerve: Nerve, flee: Callable[[int], Tree] = score) -> Tree:
    """One model flees for each point by which a die plus the models slain beats Bravery.

    A die is re-rolled if another would lose fewer models on average.
    """
    if not slain:
        return NOTHING
    over = {die: max(0, die + slain - nerve.bravery) * (die > nerve.holds) for die in D6.chances}
    fleeing = {die: n and nerve.fleeing(n + round(nerve.more.mean)) for die, n in over.items()}

    def leave(over: int) -> Tree:
        if not (nerve.stays and over):
            return flee(nerve.fleeing(over))
        return Then(repeat(nerve.fleeing(over), on_d6("stay", nerve.stays, NOTHING, HIT)), flee)

    def flight(die: int) -> Tree:
        if not over[die] or nerve.more == ZERO:
            return leave(over[die])
        return roll("more flee", nerve.more, lambda more: leave(over[die] + more))

    again = [die for die, n in fleeing.items() if nerve.again and 6 * n > sum(fleeing.values())]
    return roll("battleshock", D6, flight, again)


_plain_roll = lru_cache(maxsize=512)(battleshock_roll)
"""Every turn of a fight then shares one tree, whose chances are reckoned once."""


def wounds_that_flee(models: int, wounds_each: int, suffered: int) -> int:
    """The wounds that leave with so many models. The wounded model is the first to go."""
    return max(0, models * wounds_each - suffered)


def never_tests(mustered: MusteredUnit) -> bool:
    return any(effect.word == "fearless" and not effect.when for effect in mustered.kit.effects)


class BattleshockTest(NamedTuple):
    """One member's test in a fight."""

    step: Lose
    flight: Callable[[int], Tree] | None
    """The models that flee after so many are slain, if nothing else about the fight matters."""


def battleshock_test(
    unit: Combatant, index: int, enemy: Combatant, moment: Moment, returned: Flag
) -> BattleshockTest | None:
    """None if the member could not fail it. `returned` counts slain models that have come back."""
    pool, member = unit.pools[index], unit.members[index]
    if pool.models == 1:
        return None

    @cache
    def nerve_in(*counts: int) -> Nerve | None:
        """None where it takes no test."""
        effects = RuleContext(unit, enemy, moment, *counts).effects(index)
        return None if effects.has("fearless") else nerve_of(member, effects, unit.notes)

    if never_tests(member):
        nerve_in()  # Reading the rule that spares it lists that rule as applied.
        return None
    own = StateReader(unit, enemy, MORALE, frozenset())
    theirs = StateReader(enemy, unit, frozenset(), MORALE)
    enemy_cases = [*theirs.cases(), (0, 0)]
    nerves = {nerve_in(*ours, *other) for ours in own.cases() for other in enemy_cases}
    lowest = min(filter(None, nerves), key=attrgetter("bravery"), default=None)
    if lowest is None or pool.models - 1 + 6 <= lowest.bravery:
        return None
    unit.notes.use("battleshock")

    def reads(state: State) -> tuple[Count, ...]:
        slain, left = state.slain(pool) + state[returned], state.wounds(pool)
        slain = pick((slain > most(lowest.bravery - 6, 0)) & (left > 0), slain, 0)
        suffered = -left % pool.wounds if pool.wounds > 1 else 0
        # Without a limit, the wounds of too many fleeing models would fall on the hero behind them.
        limit = left if len(unit.pools) > 1 else 0
        counts = (*own(state), *theirs(state)) if len(nerves) > 1 else ()
        return slain, suffered, limit, *counts

    def wounds(slain: int, suffered: int = 0, limit: int = 0, *counts: int) -> Tree:
        def flee(models: int) -> Tree:
            lost = wounds_that_flee(models, pool.wounds, suffered)
            return score(min(lost, limit) if limit else lost)

        nerve = nerve_in(*counts) if counts else lowest
        if nerve and pool.wounds == 1 and not limit:
            return _plain_roll(slain, nerve)
        return NOTHING if nerve is None else battleshock_roll(slain, nerve, flee)

    simple = len(nerves) == len(unit.pools) == pool.wounds == 1
    step = Lose(f"{pool.name}, battleshock", unit.track, reads, wounds)
    return BattleshockTest(step, wounds if simple else None)


def with_battleshock(steps: Sequence[Step], tests: Sequence[BattleshockTest]) -> list[Step]:
    """A round's steps, and then its tests.

    The commonest round is one strike by each side. There each side's test is moved to straight
    after its losses. The dice are the same, but the exact interpreter can add the two losses up
    before it goes on, and so has far fewer cases to follow.
    """
    strikes = [step for step in steps if isinstance(step, Strike)]
    flights = {test.step.target: test.flight for test in tests if test.flight}
    simple = len(steps) == len(strikes) == 2 and strikes[0].target is not strikes[1].target
    if not (simple and tests and len(flights) == len(tests)):
        return [*steps, *(test.step for test in tests)]
    first, reply = strikes
    between: list[Step] = [test.step for test in tests if test.step.target is first.target]
    if between:
        # Those who are about to flee strike back all the same, so they are counted beforehand.
        flags = [Flag("strength") for _ in reply.reads(starting_state(first.target, reply.target))]
        between[:0] = store(reply.reads, flags)
        reply = reply._replace(reads=read_flags(*flags))
    if flight := flights.get(reply.target):
        reply = _with_flight(reply, flight)
    return [first, *between, reply]


def _with_flight(strike: Strike, flight: Callable[[int], Tree]) -> Strike:
    @cache
    def gone(slain: int) -> Tree:
        return total([score(slain), flight(slain)])

    def blows(pool: Pool, *counts: int) -> Tree:
        return Then(strike.blows(pool, *counts), gone)

    return strike._replace(blows=blows)
