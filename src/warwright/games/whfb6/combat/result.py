"""Who wins a round of Warhammer, what that does to the loser, and the pursuit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from warwright.combat.counts import Count, everywhere, least, most, one_if, pick, within
from warwright.combat.morale import break_test, chase, lost_by, settled
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Flag, Side, State
from warwright.combat.steps import Let, Step, Test
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import Tree, on_d6, score
from warwright.games.whfb6.combat.combatant import Combatant, Formula, Moment, Standing
from warwright.games.whfb6.combat.morale import Nerve, leadership_roll

_FULL_RANK = 4
_MOST_RANK_BONUS = 3
_FLANKING_STRENGTH = 5
_FLANKING_BONUS = {"flank": 1, "rear": 2}
_THREE_D6 = Dice((6, 6, 6))
_WON_THE_DICE_OFF = 4

DICE_OFF = Flag("dice-off")
"""Set after a drawn round if A is to win the next one's Initiative ties."""


def result(a: Combatant, b: Combatant, moment: Moment, *, dice_off: bool) -> list[Step]:
    steps: list[Step] = [Let(MARGIN, _margin(a, b, moment))]
    nerves = [Nerve(a, b, moment), Nerve(b, a, moment)]
    numbers = {nerve.unit.side: _test_number(nerve) for nerve in nerves if "tests" in nerve.fates}
    test = break_test(numbers, lambda _, packed, broken: leadership_roll(packed, broken))
    steps += _or_a_dice_off(test) if dice_off else [test] if numbers else []
    return steps + [step for nerve in nerves for step in _wounds_instead(nerve)]


def _or_a_dice_off(test: Test) -> list[Step]:
    """A round ends in a Break test or a dice-off, never both: one throw is half the work."""
    thrown = Flag("break test or dice-off")
    dice_off = on_d6("dice-off", 4, score(_WON_THE_DICE_OFF))
    return [
        Test(
            thrown.name,
            thrown,
            lambda state: (*test.reads(state), state[MARGIN] == 0),
            lambda number, drawn: dice_off if drawn else test.result(number),
        ),
        Let(BROKEN, lambda state: state[thrown] & (Side.A | Side.B)),
        Let(DICE_OFF, lambda state: state[thrown] >= _WON_THE_DICE_OFF),
        Let(thrown, lambda _: 0),
    ]


def _test_number(nerve: Nerve) -> Formula:
    return lambda state: nerve.test_number(state, lost_by(state, nerve.unit.side))


def _wounds_instead(nerve: Nerve) -> list[Step]:
    side, track = nerve.unit.side, nerve.unit.track

    def crumbled(state: State) -> tuple[Count]:
        return (nerve.crumbled(state, lost_by(state, side)),)

    def unstable(state: State) -> tuple[Count, ...]:
        return nerve.instability(state, lost_by(state, side))

    steps = {
        "crumbles": track.lose("Crumbling", crumbled, score),
        "unstable": track.lose("Instability", unstable, nerve.unstable_roll),
    }
    return [step for fate in steps if fate in nerve.fates for step in steps[fate]]


class Showing(NamedTuple):
    """What one unit brings to its side's combat result."""

    ranks: Count
    standard: Count
    high_ground: Count
    flank: Count
    rear: Count
    """These five count once for a side, from the unit that has most of each."""
    more: Count
    """Its other bonuses, less its own wounds."""
    strength: Count
    musician: Count


def showing(unit: Combatant, enemy: Combatant, moment: Moment) -> Callable[[State], Showing]:
    def bonuses(left: list[Standing]) -> int:
        # A herd's masters have the same phrases as its beasts, which must not count twice.
        bearers = [s for s in left if s is left[0] or s.member is not unit.regiment.masters]
        return sum(s.effects.total("combat result") for s in bearers)

    carried, ranks = unit.as_they_fall(moment, bonuses), _rank_bonus(unit, enemy, moment)
    standard, uphill, plays = (
        unit.any_has(word, moment) for word in ("standard", "high ground", "musician")
    )
    side, strength = enemy.block.engaged_in, unit.strength()

    def shown(state: State) -> Showing:
        strong = strength(state)
        flank, rear = (
            points * one_if(strong >= _FLANKING_STRENGTH) if side == facing else 0
            for facing, points in _FLANKING_BONUS.items()
        )
        more = carried(state) - state.lost(unit.track)
        once = ranks(state.began), standard(state), uphill(state), flank, rear
        return Showing(*once, more, strong, plays(state))

    return shown


def lead(ours: Sequence[Showing], theirs: Sequence[Showing]) -> Count:
    """How far one side has won the round."""
    sides = []
    for units in (ours, theirs):
        *once, more, strength, musician = zip(*units, strict=True)
        points = reduce(add, [reduce(most, each) for each in once] + list(more))
        sides.append((points, reduce(add, strength), reduce(most, musician)))
    points, strength, music = (a - b for a, b in zip(*sides, strict=True))
    points = points + within(strength, -1, 1)
    return points if everywhere(music == 0) else pick(points == 0, music, points)


def _margin(a: Combatant, b: Combatant, moment: Moment) -> Formula:
    ours, theirs = showing(a, b, moment), showing(b, a, moment)
    return lambda state: settled(state, lead([ours(state)], [theirs(state)]))


def _rank_bonus(unit: Combatant, enemy: Combatant, moment: Moment) -> Formula:
    effects = unit.effects(unit.regiment, moment)
    if effects.has("no ranks") or effects.has("loose"):
        return lambda _: 0

    def bonus(state: State) -> Count:
        ranks = unit.block.ranks(state.models(unit.track), _FULL_RANK)
        return least(most(ranks - 1, 0), _MOST_RANK_BONUS)

    if unit.block.engaged_in == "front":
        return bonus
    unit.notes.use("flank-and-rear")
    if enemy.effects(enemy.regiment, moment).has("loose"):
        unit.notes.use("skirmishers-in-combat")
        return bonus
    strength = enemy.strength()
    return lambda state: bonus(state) * (strength(state) < _FLANKING_STRENGTH)


def pace(left: list[Standing]) -> int:
    """The Move of the slowest model."""
    return max(0, min(s.member.move + s.effects.total("move") for s in left))


def flies(left: list[Standing]) -> bool:
    return all(s.effects.has("flies") for s in left)


def is_swift(left: list[Standing]) -> bool:
    return flies(left) or pace(left) > 6


def running(swift: int) -> Dice:
    """What a unit rolls to flee or to pursue."""
    return _THREE_D6 if swift else TWO_D6


def pursuit(a: Combatant, b: Combatant) -> Test:
    moment = Moment(2)
    a_swift, b_swift = (unit.as_they_fall(moment, is_swift) for unit in (a, b))

    def reads(state: State) -> tuple[Count, ...]:
        return state[BROKEN], a_swift(state), b_swift(state)

    def caught(broken: int, *swift: int) -> Tree:
        a.notes.use("pursuit", *(["herd-speed"] * any(u.regiment.masters for u in (a, b))))
        a.notes.assume("pursuit", "the winner never holds back")
        dice = [running(each) for each in swift]
        return chase(*(dice if broken == Side.A else dice[::-1]))

    return Test("pursuit", CAUGHT, reads, caught)
