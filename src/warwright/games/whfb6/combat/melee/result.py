"""Who wins a round of Warhammer, what that does to the loser, and the pursuit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from warwright.combat.counts import Count, everywhere, least, most, one_if, pick, rounded_up, within
from warwright.combat.defeat import break_test, final_margin, loss_steps
from warwright.combat.morale import chase
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Flag, Formula, Side, State
from warwright.combat.steps import SetFlag, Step, Test
from warwright.dice.notation import Dice
from warwright.dice.rolls import Tree, on_d6, score
from warwright.games.whfb6.combat.combatant import LANCE_FILES, Combatant, LiveMember, Moment
from warwright.games.whfb6.combat.morale import WarhammerMorale
from warwright.games.whfb6.combat.movement import flight_dice, pursuit_dice

_FULL_RANK = 4
_MOST_RANK_BONUS = 3
FLANKING_STRENGTH = 5
FLANKING_BONUS = {"flank": 1, "rear": 2}
_WON_THE_DICE_OFF = 4

DICE_OFF = Flag("dice-off")
"""Set after a drawn round if A is to win the next one's Initiative ties."""


def result(a: Combatant, b: Combatant, moment: Moment, *, dice_off: bool) -> list[Step]:
    score_a, score_b = unit_score(a, b, moment), unit_score(b, a, moment)
    steps: list[Step] = [
        SetFlag(MARGIN, lambda s: final_margin(s, lead([score_a(s)], [score_b(s)])))
    ]
    morales = [WarhammerMorale(a, b, moment), WarhammerMorale(b, a, moment)]
    if dice_off:
        steps += _or_a_dice_off(break_test(morales))
    elif any(morale.may_break for morale in morales):
        steps.append(break_test(morales))
    return steps + loss_steps(morales)


def _or_a_dice_off(test: Test) -> list[Step]:
    """A round never has both a Break test and a dice-off, and one step for both is quicker."""
    thrown = Flag("break test or dice-off")
    dice_off = on_d6("dice-off", 4, score(_WON_THE_DICE_OFF))
    return [
        Test(
            thrown.name,
            thrown,
            lambda state: (*test.reads(state), state[MARGIN] == 0),
            lambda number, drawn: dice_off if drawn else test.result(number),
        ),
        SetFlag(BROKEN, lambda state: state[thrown] & (Side.A | Side.B)),
        SetFlag(DICE_OFF, lambda state: state[thrown] >= _WON_THE_DICE_OFF),
        SetFlag(thrown, lambda _: 0),
    ]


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
    even_numbers: bool = False
    """Whether the enemy scores nothing for outnumbering it."""


def unit_score(unit: Combatant, enemy: Combatant, moment: Moment) -> Callable[[State], UnitScore]:
    def bonuses(left: list[LiveMember]) -> int:
        # A herd's masters have the same phrases as its beasts, which must not count twice.
        bearers = [s for s in left if s is left[0] or s.member is not unit.regiment.masters]
        return sum(s.effects.total("combat result") for s in bearers)

    carried = unit.for_survivors(moment, bonuses) if unit.kit.says("combat result") else _nothing
    ranks = _rank_bonus(unit, enemy, moment)
    standard, uphill, plays = (
        unit.any_has(word, moment) if unit.kit.says(word) else _nothing
        for word in ("standard", "high ground", "musician")
    )
    side, strength = enemy.block.engaged_in, unit.strength()
    is_guarded = enemy.effects(enemy.regiment, moment).has("unflanked")
    even_numbers = unit.effects(unit.regiment, moment).has("even numbers")

    def shown(state: State) -> UnitScore:
        strong = strength(state)
        sides = () if is_guarded else _sides_lapped(unit, enemy, state) or (side,)
        flank, rear = (
            points * one_if(strong >= FLANKING_STRENGTH) if facing in sides else 0
            for facing, points in FLANKING_BONUS.items()
        )
        more = carried(state) - state.lost(unit.track) - state[unit.overkill]
        once = ranks(state.began), standard(state), uphill(state), flank, rear
        return UnitScore(*once, more, strong, plays(state), even_numbers)

    return shown


def _nothing(_: State) -> Count:
    return 0


def _sides_lapped(unit: Combatant, enemy: Combatant, state: State) -> tuple[str, ...]:
    """Models that lap round go to the rear once both flanks are full."""
    if not (lapping := unit.lapping(state)):
        return ()
    flanks = 2 * rounded_up(enemy.bases(state.began), enemy.block.files)
    return ("flank", "rear") if lapping > flanks else ("flank",)


def lead(ours: Sequence[UnitScore], theirs: Sequence[UnitScore]) -> Count:
    """How far one side has won the round."""
    sides = []
    for units in (ours, theirs):
        *once, more, strength, musician, _ = zip(*units, strict=True)
        points = reduce(add, [reduce(most, each) for each in once] + list(more))
        sides.append((points, reduce(add, strength), reduce(most, musician)))
    points, strength, music = (a - b for a, b in zip(*sides, strict=True))
    ours_even, theirs_even = (any(unit.even_numbers for unit in each) for each in (ours, theirs))
    points = points + within(strength, ours_even - 1, 1 - theirs_even)
    return points if everywhere(music == 0) else pick(points == 0, music, points)


def _rank_bonus(unit: Combatant, enemy: Combatant, moment: Moment) -> Formula:
    effects = unit.effects(unit.regiment, moment)
    raiders = effects.highest("raiders")
    if effects.has("no ranks") or (effects.has("loose") and not raiders):
        return _nothing
    full = LANCE_FILES if unit.is_a_lance and effects.has("lance") else _FULL_RANK
    limit = effects.highest("most ranks") or _MOST_RANK_BONUS

    def bonus(state: State) -> Count:
        ranks = unit.block.ranks(unit.bases(state) - unit.lapping(state), full)
        return least(most(ranks - 1, 0), raiders or limit)

    if unit.block.engaged_in == "front" or effects.has("keeps ranks"):
        return bonus
    unit.notes.use("flank-and-rear")
    if enemy.effects(enemy.regiment, moment).has("loose"):
        unit.notes.use("skirmishers-in-combat")
        return bonus
    strength = enemy.strength()
    return lambda state: bonus(state) * (strength(state) < FLANKING_STRENGTH)


def pursuit(a: Combatant, b: Combatant) -> Test:
    moment = Moment(2)
    paces: list[tuple[Dice, Dice]] = []

    def pace(left: list[LiveMember]) -> int:
        """The place in `paces` of its dice for flight and for pursuit."""
        if (dice := (flight_dice(left), pursuit_dice(left))) not in paces:
            paces.append(dice)
        return paces.index(dice)

    a_pace, b_pace = (unit.for_survivors(moment, pace) for unit in (a, b))

    def reads(state: State) -> tuple[Count, ...]:
        return state[BROKEN], a_pace(state), b_pace(state)

    def caught(broken: int, *places: int) -> Tree:
        a.notes.use("pursuit")
        if a.regiment.masters or b.regiment.masters:
            a.notes.use("herd-speed")
        a.notes.assume("pursuit", "the winner never holds back")
        fleeing, pursuing = places if broken == Side.A else places[::-1]
        return chase(paces[fleeing][0], paces[pursuing][1])

    return Test("pursuit", CAUGHT, reads, caught)
