"""The tests that come before the blows: Fear of a charge, and Stupidity."""

from __future__ import annotations

from collections.abc import Mapping

from warwright.combat.counts import Count
from warwright.combat.nerve import chance_of_nothing
from warwright.combat.state import Flag, Side, State, starting_state
from warwright.combat.steps import Let, Lose, Step, Test, always
from warwright.dice.rolls import NOTHING, Tree, on_d6, score
from warwright.games.whfb6.combatant import OUTSET, Combatant, Moment, Standing
from warwright.games.whfb6.nerve import fears, leadership_roll, leadership_test, outnumbered


def passes(unit: Combatant, modifier: int = 0) -> float:
    """The chance that it passes a Leadership test as it stands."""
    packed = leadership_test(unit, OUTSET, modifier)(starting_state(unit.track))
    return chance_of_nothing(leadership_roll(packed))


def flees_if_afraid(target: Combatant, charger: Combatant) -> bool:
    state = starting_state(target.track, charger.track)
    return bool(outnumbered(target, charger, OUTSET)(state))


def fear_of_the_charge(charger: Combatant, target: Combatant) -> list[Step]:
    """A charge that has arrived was neither balked nor fled from, which leaves hitting on 6s."""
    notes = charger.notes
    if charger.situation.duel:
        return _fear_in_a_duel(charger, target)
    if fears(charger, target, OUTSET)[0]:
        notes.use("fear-tests")
        chance = f"{passes(charger):.0%} of the time"
        notes.assume("fear", f"{charger.name} passed the test to charge, as they do {chance}")
    if not fears(target, charger, OUTSET)[0]:
        return []
    notes.use("fear-tests")
    if flees_if_afraid(target, charger):
        fled = f"outnumbered, they flee before any blow {1 - passes(target):.0%} of the time"
        notes.assume("fear", f"{target.name} stood; {fled}, which these odds leave out")
        return []
    test = leadership_test(target, OUTSET)
    return [Test("Fear", target.afraid, lambda state: (test(state),), leadership_roll)]


def _fear_in_a_duel(charger: Combatant, target: Combatant) -> list[Step]:
    """Every test is taken, and at the strength that each unit has when the charge is made."""
    scared = [pair for pair in ((charger, target), (target, charger)) if fears(*pair, OUTSET)[0]]
    if not scared:
        return []
    (unit, enemy), notes = scared[0], charger.notes
    notes.use("fear-tests")
    notes.assume("fear", "a unit that dare not charge fights all the same, and hits on 6s")
    test, fewer = leadership_test(unit, OUTSET), outnumbered(unit, enemy, OUTSET)

    def fleeing(state: State) -> tuple[Count]:
        return (state[unit.afraid] * fewer(state) * state.wounds(unit.track),)

    fear = Test("Fear", unit.afraid, lambda state: (test(state),), leadership_roll)
    return [fear] if unit is charger else [fear, Lose("flight", unit.track, fleeing, score)]


def dull(unit: Combatant, moment: Moment) -> list[int]:
    """For each stage of a unit's losses, whether it tests for Stupidity."""

    def tests(left: list[Standing]) -> bool:
        return any(s.effects.has("stupid") for s in left) and not left[0].effects.has("immune")

    return unit.by_stage(moment, tests)


def stupidity_test(unit: Combatant, moment: Moment, turn: Flag | None = None) -> list[Step]:
    """With `turn`, which is 1 in A's turn, only if that is the enemy's."""
    stages = dull(unit, moment)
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
    """Whose turn it is, which matters only to the stupid: a failed test lasts for two rounds."""

    def __init__(self, a: Combatant, b: Combatant) -> None:
        calm = Moment(2, frozenset(Side))
        self._stupid = [
            unit
            for unit in (a, b)
            if unit.kit.says("stupid") and any(dull(unit, OUTSET) + dull(unit, calm))
        ]
        self._turn = Flag("A's turn", start=a.charges)
        self.lasting = (self._turn, *(u.stupefied for u in self._stupid)) if self._stupid else ()
        self.before: list[Step] = []
        if not self._stupid:
            return
        if a.charges or b.charges:
            a.notes.assume("turns", "round 1 is the charger's turn, and a charger is not stupefied")
        else:
            a.notes.assume("turns", "round 1 is either side's turn, with even chances")
            self.before.append(Test("turn", self._turn, always, lambda: on_d6("whose turn", 4)))
        for unit in self._stupid:
            # The side whose turn it is not took its test the turn before.
            self.before += [] if unit.charges else stupidity_test(unit, OUTSET, self._turn)

    def _own_turn(self, unit: Combatant, flags: Mapping[Flag, int]) -> bool:
        return flags[self._turn] == (unit.side is Side.A)

    def opening(self, moment: Moment, flags: Mapping[Flag, int]) -> list[Step]:
        return [
            step
            for unit in self._stupid
            if self._own_turn(unit, flags) and not (unit.charges and moment.number == 1)
            for step in stupidity_test(unit, moment)
        ]

    def closing(self, flags: Mapping[Flag, int]) -> list[Step]:
        if not self._stupid:
            return []
        over = [unit for unit in self._stupid if not self._own_turn(unit, flags)]
        turn = 1 - flags[self._turn]
        return [Let(self._turn, lambda _: turn), *(Let(u.stupefied, lambda _: 0) for u in over)]
