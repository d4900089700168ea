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
from warwright.games.whfb6.combat.combatant import Combatant, Formula, LiveMember, Moment
from warwright.games.whfb6.combat.morale import WarhammerMorale, leadership_roll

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
    nerves = [WarhammerMorale(a, b, moment), WarhammerMorale(b, a, moment)]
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


def _test_number(nerve: WarhammerMorale) -> Formula:
    return lambda state: nerve.test_number(state, lost_by(state, nerve.unit.side))


def _wounds_instead(nerve: WarhammerMorale) -> list[Step]:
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


class UnitScore(NamedTuple):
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


def unit_score(unit: Combatant, enemy: Combatant, moment: Moment) -> Callable[[State], UnitScore]:
    def bonuses(left: list[LiveMember]) -> int:
        # A herd's masters have the same phrases as its beasts, which must not count twice.
        bearers = [s for s in left if s is left[0] or s.member is not unit.regiment.masters]
        return sum(s.effects.total("combat result") for s in bearers)

    carried, ranks = unit.for_survivors(moment, bonuses), _rank_bonus(unit, enemy, moment)
    standard, uphill, plays = (
        unit.any_has(word, moment) for word in ("standard", "high ground", "musician")
    )
    side, strength = enemy.block.engaged_in, unit.strength()

    def shown(state: State) -> UnitScore:
        strong = strength(state)
        flank, rear = (
            points * one_if(strong >= _FLANKING_STRENGTH) if side == facing else 0
            for facing, points in _FLANKING_BONUS.items()
        )
        more = carried(state) - state.lost(unit.track)
        once = ranks(state.began), standard(state), uphill(state), flank, rear
        return UnitScore(*once, more, strong, plays(state))

    return shown


def lead(ours: Sequence[UnitScore], theirs: Sequence[UnitScore]) -> Count:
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
    ours, theirs = unit_score(a, b, moment), unit_score(b, a, moment)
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


def slowest_move(left: list[LiveMember]) -> int:
    """The Move of the slowest model."""
    return max(0, min(s.member.move + s.effects.total("move") for s in left))


def flies(left: list[LiveMember]) -> bool:
    return all(s.effects.has("flies") for s in left)


def is_swift(left: list[LiveMember]) -> bool:
    return flies(left) or slowest_move(left) > 6


def flight_dice(swift: int) -> Dice:
    """What a unit rolls to flee or to pursue."""
    return _THREE_D6 if swift else TWO_D6


def pursuit(a: Combatant, b: Combatant) -> Test:
    moment = Moment(2)
    a_swift, b_swift = (unit.for_survivors(moment, is_swift) for unit in (a, b))

    def reads(state: State) -> tuple[Count, ...]:
        return state[BROKEN], a_swift(state), b_swift(state)

    def caught(broken: int, *swift: int) -> Tree:
        a.notes.use("pursuit", *(["herd-speed"] * any(u.regiment.masters for u in (a, b))))
        a.notes.assume("pursuit", "the winner never holds back")
        dice = [flight_dice(each) for each in swift]
        return chase(*(dice if broken == Side.A else dice[::-1]))

    return Test("pursuit", CAUGHT, reads, caught)
