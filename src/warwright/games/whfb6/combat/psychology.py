"""The tests that come before the blows: Fear of a charge, and Stupidity."""

from __future__ import annotations

from collections.abc import Mapping

from warwright.combat.counts import Count
from warwright.combat.morale import chance_of_nothing
from warwright.combat.state import Flag, Side, State, starting_state
from warwright.combat.steps import Let, Step, Test
from warwright.combat.turns import Turn
from warwright.dice.rolls import NOTHING, Tree, score
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant, LiveMember, Moment
from warwright.games.whfb6.combat.morale import fears, leadership_roll, leadership_test, outnumbered
from warwright.games.whfb6.combat.undead import crumbling


def passes(unit: Combatant, modifier: int = 0) -> float:
    """The chance that it passes a Leadership test as it stands."""
    packed = leadership_test(unit, FIRST_ROUND, modifier)(starting_state(unit.track))
    return chance_of_nothing(leadership_roll(packed))


def flees_if_afraid(target: Combatant, charger: Combatant) -> bool:
    state = starting_state(target.track, charger.track)
    return bool(outnumbered(target, charger, FIRST_ROUND)(state))


def fear_of_the_charge(charger: Combatant, target: Combatant) -> list[Step]:
    """A charge that has arrived was neither balked nor fled from, which leaves hitting on 6s."""
    notes = charger.notes
    if charger.situation.duel:
        return _fear_in_a_duel(charger, target)
    if fears(charger, target, FIRST_ROUND)[0]:
        notes.use("fear-tests")
        chance = f"{passes(charger):.0%} of the time"
        notes.assume("fear", f"{charger.name} passed the test to charge, as they do {chance}")
    if not fears(target, charger, FIRST_ROUND)[0]:
        return []
    notes.use("fear-tests")
    if flees_if_afraid(target, charger):
        fled = f"outnumbered, they flee before any blow {1 - passes(target):.0%} of the time"
        notes.assume("fear", f"{target.name} stood; {fled}, which these odds leave out")
        return []
    test = leadership_test(target, FIRST_ROUND)
    return [Test("Fear", target.afraid, lambda state: (test(state),), leadership_roll)]


def _fear_in_a_duel(charger: Combatant, target: Combatant) -> list[Step]:
    """Every test is taken, and at the strength that each unit has when the charge is made."""
    scared = [
        pair for pair in ((charger, target), (target, charger)) if fears(*pair, FIRST_ROUND)[0]
    ]
    if not scared:
        return []
    (unit, enemy), notes = scared[0], charger.notes
    notes.use("fear-tests")
    notes.assume("fear", "a unit that dare not charge fights all the same, and hits on 6s")
    test, fewer = leadership_test(unit, FIRST_ROUND), outnumbered(unit, enemy, FIRST_ROUND)

    def fleeing(state: State) -> tuple[Count]:
        return (state[unit.afraid] * fewer(state) * state.wounds(unit.track),)

    fear = Test("Fear", unit.afraid, lambda state: (test(state),), leadership_roll)
    return [fear] if unit is charger else [fear, *unit.track.lose("flight", fleeing, score)]


def is_stupid(unit: Combatant, moment: Moment) -> list[int]:
    """For each stage of a unit's losses, whether it tests for Stupidity."""

    def tests(left: list[LiveMember]) -> bool:
        return any(s.effects.has("stupid") for s in left) and not left[0].effects.has("immune")

    return unit.by_stage(moment, tests)


def stupidity_test(unit: Combatant, moment: Moment, turn: Flag | None = None) -> list[Step]:
    """With `turn`, which is 1 in A's turn, only if that is the enemy's."""
    stages = is_stupid(unit, moment)
    if not any(stages):
        return []
    test = leadership_test(unit, moment)

    def reads(state: State) -> tuple[Count]:
        due = turn is None or state[turn] == (unit.side is Side.B)
        return (test(state) * state.by_exposed(unit.track, stages) * due,)

    def result(packed: int) -> Tree:
        return leadership_roll(packed) if packed else NOTHING

    return [Test("Stupidity", unit.stupefied, reads, result)]


class Turns:
    """What hangs on whose turn it is: Stupidity, and the undead crumbling without their General."""

    def __init__(self, a: Combatant, b: Combatant) -> None:
        calm = Moment(2, frozenset(Side))
        self._stupid = [
            unit
            for unit in (a, b)
            if unit.kit.says("stupid") and any(is_stupid(unit, FIRST_ROUND) + is_stupid(unit, calm))
        ]
        self._crumbling = {unit.side: steps for unit in (a, b) if (steps := crumbling(unit))}
        self._turn: Turn | None = None
        self.lasting: tuple[Flag, ...] = ()
        self.before: list[Step] = []
        if not (self._stupid or self._crumbling):
            return
        self._turn = turn = Turn(a.situation.charger, a.notes)
        self.lasting = (turn.flag, *(unit.stupefied for unit in self._stupid))
        self.before += turn.before
        for unit in self._stupid:
            if unit.charges:
                a.notes.assume("stupidity", f"{unit.name} passed their test, as they charged")
            else:
                # The side whose turn it is not took its test the turn before.
                self.before += stupidity_test(unit, FIRST_ROUND, turn.flag)

    def opening(self, moment: Moment, flags: Mapping[Flag, int]) -> list[Step]:
        active = self._turn.whose(flags) if self._turn else None
        return [
            step
            for unit in self._stupid
            if unit.side is active and not (unit.charges and moment.number == 1)
            for step in stupidity_test(unit, moment)
        ]

    def closing(self, flags: Mapping[Flag, int]) -> list[Step]:
        """With the crumbling that opens the next turn, which is no part of its combat result."""
        if self._turn is None:
            return []
        following = self._turn.whose(flags).other
        over = [Let(unit.stupefied, lambda _: 0) for unit in self._stupid if unit.side is following]
        return [*self._crumbling.get(following, ()), self._turn.passing(flags), *over]
