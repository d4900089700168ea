"""The tests that come before the blows: Fear or Terror of a charge, Stupidity and Animosity."""

from __future__ import annotations

from collections.abc import Mapping

from warwright.combat.counts import Count
from warwright.combat.morale import chance_of_nothing
from warwright.combat.state import Flag, Side, State, starting_state
from warwright.combat.steps import SetFlag, Step, Test
from warwright.combat.turns import PlayerTurns
from warwright.core.rules.effects import Effects
from warwright.dice.notation import D6
from warwright.dice.procedures import Die, plain_die
from warwright.dice.rolls import score
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant, LiveMember, Moment
from warwright.games.whfb6.combat.fear import (
    Dread,
    dread,
    fear_test_name,
    fears,
    must_test,
    outnumbered,
)
from warwright.games.whfb6.combat.morale import leadership_roll, leadership_test, plain_test
from warwright.games.whfb6.combat.nets import entangling_steps
from warwright.games.whfb6.combat.undead import crumbling

ANIMOSITY_TEST = plain_die("Animosity", D6, lambda face: face > 1)
"""True for a pass."""
ANIMOSITY_TABLE = Die(
    "Animosity table", D6, dict.fromkeys(range(2, 6), "squabble") | {1: "attack", 6: "surge"}
)

_SMALLEST_MOB = 5
_ONLY_IN_BATTLES = {
    "fanatics": "Fanatics (only battles release them)",
    "feeds": "Growing on the wounds that it inflicts (only in battles)",
}
"""What would bear on a fight, and needs a table or more states than a fight can keep."""


def has_animosity(models: int, effects: Effects) -> bool:
    """Whether troops test for it, when they are neither fighting nor fleeing."""
    return models >= _SMALLEST_MOB and effects.has("animosity") and not effects.has("quells")


def chance_to_pass(unit: Combatant, kind: str, modifier: int = 0) -> float:
    return chance_of_nothing(plain_test(unit, modifier, kind)[0])


def flees_if_afraid(target: Combatant, charger: Combatant) -> bool:
    """Whether failing its test sends a charged unit running."""
    state = starting_state(target.track, charger.track)
    return dread(target, charger) is Dread.TERROR or bool(outnumbered(target, charger)(state))


def fear_of_the_charge(charger: Combatant, target: Combatant) -> list[Step]:
    """The charge has arrived, so nobody balked or fled. All that Fear can still do is force 6s."""
    notes = charger.notes
    if charger.situation.duel:
        return [*_fear_in_a_duel(charger, target), *_fear_in_a_duel(target, charger)]
    if fears(charger, target):
        notes.use("fear-tests")
        chance = f"{chance_to_pass(charger, fear_test_name(charger, target)):.0%} of the time"
        notes.assume("fear", f"{charger.name} passed the test to charge, as they do {chance}")
    if not fears(target, charger):
        return []
    notes.use("fear-tests")
    if flees_if_afraid(target, charger):
        why = "terrified" if dread(target, charger) is Dread.TERROR else "outnumbered"
        chance = f"{1 - chance_to_pass(target, fear_test_name(target, charger)):.0%} of the time"
        fled = f"{why}, they flee before any blow {chance}"
        notes.assume("fear", f"{target.name} stood; {fled}, which these odds leave out")
        return []
    test = leadership_test(target, kind="Fear")
    return [Test("Fear", target.afraid, lambda state: (test(state),), leadership_roll)]


def _fear_in_a_duel(unit: Combatant, enemy: Combatant) -> list[Step]:
    """Every test is taken, and at the strength that each unit has when the charge is made."""
    felt, notes = dread(unit, enemy), unit.notes
    if not felt:
        return []
    notes.use("fear-tests")
    notes.assume("fear", "a unit that dare not charge fights all the same, and hits on 6s")
    test = leadership_test(unit, kind=fear_test_name(unit, enemy))
    due, fewer = must_test(unit, enemy), outnumbered(unit, enemy)
    terrified = felt is Dread.TERROR

    def fleeing(state: State) -> tuple[Count]:
        return (state[unit.afraid] * (terrified or fewer(state)) * state.wounds(unit.track),)

    fear = Test("Fear", unit.afraid, lambda state: (test(state) * due(state),), leadership_roll)
    if unit.charges and not terrified:
        return [fear]
    return [fear, *unit.track.lose("flight", fleeing, score)]


def stupid_by_stage(unit: Combatant, moment: Moment = FIRST_ROUND) -> list[int]:
    """For each stage of a unit's losses, whether it tests for Stupidity."""

    def tests(left: list[LiveMember]) -> bool:
        return any(s.effects.has("stupid") for s in left) and not left[0].effects.has("immune")

    return unit.by_stage(moment, tests)


def stupidity_test(unit: Combatant, moment: Moment, turn: Flag | None = None) -> list[Step]:
    """Given `turn`, the flag that is 1 in A's turn, the unit tests only in the enemy's turn."""
    stages = stupid_by_stage(unit, moment)
    if not any(stages):
        return []
    test = leadership_test(unit, moment, kind="Stupidity")

    def reads(state: State) -> tuple[Count]:
        due = turn is None or state[turn] == (unit.side is Side.B)
        return (test(state) * state.by_exposed(unit.track, stages) * due,)

    return [Test("Stupidity", unit.stupefied, reads, leadership_roll)]


class WarhammerTurns(PlayerTurns):
    """The rules that depend on whose turn it is: Stupidity, and the undead without a General."""

    def __init__(self, a: Combatant, b: Combatant) -> None:
        for member in (*a.members, *b.members):
            for word, what in _ONLY_IN_BATTLES.items():
                if member.kit.says(word):
                    a.notes.ignore(member.name, what)
        self._units = a, b
        calm = Moment(2, frozenset(Side))
        self._stupid = [
            unit
            for unit in (a, b)
            if unit.kit.says("stupid") and any(stupid_by_stage(unit) + stupid_by_stage(unit, calm))
        ]
        # What starts a unit's turn is no part of that turn's combat result, so it ends the last.
        endings = {unit.side.other: steps for unit in (a, b) if (steps := crumbling(unit))}
        for unit in self._stupid:
            endings.setdefault(unit.side.other, []).append(SetFlag(unit.stupefied, lambda _: 0))
        super().__init__(a.situation.charger, a.notes, endings)
        for unit in self._stupid:
            self.lasting += (unit.stupefied,)
            if unit.charges:
                a.notes.assume("stupidity", f"{unit.name} passed their test, as they charged")
            else:
                # The side whose turn it is not took its test the turn before.
                self.before += stupidity_test(unit, FIRST_ROUND, self.flag)

    def opening(self, moment: Moment, flags: Mapping[Flag, int]) -> list[Step]:
        tests = [
            step
            for unit in self._stupid
            if unit.side is self.whose(flags) and not (unit.charges and moment.number == 1)
            for step in stupidity_test(unit, moment)
        ]
        return [*tests, *entangling_steps(*self._units, moment)]
