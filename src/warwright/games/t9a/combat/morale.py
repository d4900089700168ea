"""Discipline in The Ninth Age, and what a lost round costs: a Break Test, or Unstable."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial

from warwright.combat.counts import Count, everywhere, least, most, one_if, pick, rounded_up, within
from warwright.combat.defeat import (
    HIGHEST_TWO_OF_THREE,
    LOWEST_TWO_OF_THREE,
    RE_ROLL,
    RE_ROLL_A_PASS,
    Loss,
    Morale,
    packed_test,
)
from warwright.combat.state import Formula, State, starting_state
from warwright.core.rules.effects import Effects
from warwright.dice.rolls import Tree, score
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.standing import Standing, Values

_STEADY_PENALTY = 2
_MOST_DIS, _SURE = 10, 12
_WAYS_TO_ROLL = {
    "{} reroll": RE_ROLL,
    "{} doubted": RE_ROLL_A_PASS,
    "minimised {}": LOWEST_TWO_OF_THREE,
    "maximised {}": HIGHEST_TWO_OF_THREE,
}
_OF_BREAK_DICE = ("beacon", *(word.format("break") for word in _WAYS_TO_ROLL))


def any_has(word: str, members: Sequence[Effects]) -> bool:
    return any(each.has(word) for each in members)


def of_the_unit(word: str, members: Sequence[Effects]) -> int:
    """A modifier that counts once for a unit, however many of its members have it."""
    totals = [0, *(each.total(word) for each in members)]
    return max(totals) + min(totals)


def among_survivors(
    unit: Combatant, standing: Standing, round_number: int, value: Callable[[list[Effects]], int]
) -> Formula:
    """A formula for some value of the effects on the members that are left."""
    members = range(len(unit.members))

    @cache
    def formula(values: Values) -> Formula:
        now = [standing.facts(values, index) for index in members]
        return unit.track.for_survivors(
            members, lambda left: value(unit.survivors_effects(tuple(left), round_number, now))
        )

    if not standing:
        return formula(())
    return lambda state: standing.choose(state, state, lambda values: formula(values)(state))


def discipline_test(unit: Combatant, kind: str, modifier: int = 0) -> tuple[Tree, int]:
    """The dice of a "courage", "panic", "command" or "rally" test, and the most they may show."""
    unit.notes.use("discipline-test")
    members, kinds = unit.member_effects(1), (kind, "command") if kind == "rally" else (kind,)
    needs = int(unit.discipline(1)(starting_state(unit.track)))
    needs = min(needs + sum(of_the_unit(f"{each} bonus", members) for each in kinds), _MOST_DIS)
    needs += modifier
    if any(members[0].has(f"passes {each}") for each in kinds):
        needs = _SURE
    test = _test_dice(kinds, members) + min(max(needs, 1), _SURE)
    return packed_test("Discipline", test), needs


class NinthAgeMorale(Morale):
    test_name = "Break Test"

    def __init__(self, unit: Combatant, enemy: Combatant | None, round_number: int) -> None:
        track = self.track = unit.track
        effects = unit.member_effects(round_number)

        standing = Standing(unit, enemy, round_number)

        def of_survivors(value: Callable[[list[Effects]], int], *words: str) -> Formula:
            if words and not any(map(unit.kit.says, words)):
                return lambda _: 0
            return among_survivors(unit, standing, round_number, value)

        def has(*words: str) -> Formula:
            return of_survivors(lambda left: any(any_has(word, left) for word in words), *words)

        def total(word: str) -> Formula:
            return of_survivors(partial(of_the_unit, word), word)

        unstable = [each.has("unstable") for each in effects]
        self.may_break = not all(unstable)
        may_lose = any(track.by_stage(unstable, all))
        self.losses = [Loss("Unstable", self.unstable_losses, score)] if may_lose else []
        self._supernal = track.for_survivors([each.has("supernal") for each in effects], all)
        self._unbreakable = has("unbreakable", "passes break")
        tests_first = may_lose and unit.kit.says("supernal")
        if tests_first:
            self.losses = [Loss("Unstable", self._test_and_losses, self._unless_passed)]
        self._unstable = track.for_survivors(unstable, all)
        self._stubborn, self._beacon = has("stubborn"), has("beacon")
        self._ranks = unit.ranks(round_number, enemy)
        self._spare_ranks, self._spared = total("steady ranks"), total("crumbling")
        self._bonus = total("break bonus")
        self._never_steady, self._always_steady = has("never steady"), has("always steady")
        self._dice = of_survivors(partial(_test_dice, ("break",)), *_OF_BREAK_DICE)
        self._enemy_ranks = enemy.ranks(round_number, unit) if enemy else None
        self._solid_at = unit.solid_at()
        if self.may_break or tests_first:
            unit.notes.use("break-test", "steady", "solid")
            self._discipline = unit.discipline(round_number)
            self._steadfast = of_survivors(lambda left: left[0].has("steadfast"), "steadfast")

    def _formation(self, state: State) -> tuple[Count, Count, Count]:
        """Its Proper Ranks, and whether it is Steady and whether Solid."""
        ranks = self._ranks(state)
        deep = ranks + self._spare_ranks(state)
        steady = deep > self._enemy_ranks(state) if self._enemy_ranks else False
        steady = (steady | (self._always_steady(state) > 0)) & (self._never_steady(state) == 0)
        return ranks, steady, ranks >= self._solid_at

    def test_number(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        return self._test(state, lost_by, modifier) * (1 - self._unstable(state))

    def _test(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        ranks, steady, solid = self._formation(state)
        steadfast = (self._steadfast(state) > 0) & (ranks > 0)
        if_steady = pick(steadfast | solid, 0, _STEADY_PENALTY)
        most_penalty = pick(steady, if_steady, pick(steadfast, 0, 100))
        penalty = _halved_if(self._stubborn(state), least(lost_by, most_penalty))
        discipline = least(self._discipline(state) + self._bonus(state), _MOST_DIS)
        number = within(discipline + modifier - penalty, 1, _SURE)
        return (number + self._dice(state)) * (1 - self._unbreakable(state))

    def _test_and_losses(
        self, state: State, lost_by: Count, modifier: int = 0
    ) -> tuple[Count, Count]:
        (losses,) = self.unstable_losses(state, lost_by)
        test, supernal = self._test(state, lost_by, modifier), self._supernal(state)
        # A Supernal unit that is sure to pass loses nothing.
        losses = losses * (1 - supernal * self._unbreakable(state))
        return test * supernal * one_if(losses > 0), losses

    def _unless_passed(self, test: int, losses: int) -> Tree:
        return packed_test(self.test_name, test, score(losses)) if test else score(losses)

    def crumbling(self, state: State, lost_by: int, modifier: int, most: int) -> Tree:
        """What Unstable takes from a unit that has `most` Health Points."""
        test: Count = 0
        (losses,) = self.unstable_losses(state, lost_by)
        if self._supernal(state):
            test, losses = self._test_and_losses(state, lost_by, modifier)
        return self._unless_passed(int(test), min(int(losses), most))

    def unstable_losses(self, state: State, lost_by: Count) -> tuple[Count]:
        """The Health Points that Unstable takes."""
        losses = _halved_if(self._stubborn(state), lost_by)
        if not everywhere((beacon := self._beacon(state)) == 0):
            _, steady, solid = self._formation(state)
            losses = losses - beacon * (1 + one_if(steady) + one_if(solid))
        return (most(losses + self._spared(state), 0) * self._unstable(state),)


def _test_dice(kinds: Sequence[str], members: list[Effects]) -> int:
    """What is added to a test's number, to tell how it is rolled."""
    dice = 0
    for word, part in _WAYS_TO_ROLL.items():
        dice += part * any(any_has(word.format(kind), members) for kind in kinds)
    is_of_courage = "command" not in kinds
    return dice | RE_ROLL if is_of_courage and any_has("beacon", members) else dice


def _halved_if(stubborn: Count, amount: Count) -> Count:
    return amount if everywhere(stubborn == 0) else pick(stubborn, rounded_up(amount, 2), amount)
