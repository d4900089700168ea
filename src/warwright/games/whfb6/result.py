"""Who wins a round of Warhammer, what that does to the loser, and the pursuit."""

from __future__ import annotations

from warwright.combat.counts import Count, everywhere, least, most, one_if, pick, within
from warwright.combat.nerve import break_test, chase, lost_by, settled
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Flag, Side, State
from warwright.combat.steps import Let, Lose, Step, Test
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import Tree, on_d6, score
from warwright.games.whfb6.combatant import Combatant, Formula, Moment, Standing
from warwright.games.whfb6.nerve import Nerve, leadership_roll

_FULL_RANK = 4
_MOST_RANK_BONUS = 3
_FLANKING_STRENGTH = 5
_FLANKING_BONUS = {"front": 0, "flank": 1, "rear": 2}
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
        "crumbles": Lose("Crumbling", track, crumbled, score),
        "unstable": Lose("Instability", track, unstable, nerve.unstable_roll),
    }
    return [step for fate, step in steps.items() if fate in nerve.fates]


def _margin(a: Combatant, b: Combatant, moment: Moment) -> Formula:
    a_score, b_score = _score(a, b, moment), _score(b, a, moment)
    a_strength, b_strength = a.strength(), b.strength()
    a_plays, b_plays = a.any_has("musician", moment), b.any_has("musician", moment)

    def margin(state: State) -> Count:
        more = within(a_strength(state) - b_strength(state), -1, 1)
        lead = a_score(state) - b_score(state) + more
        music = a_plays(state) - b_plays(state)
        return settled(state, lead if everywhere(music == 0) else pick(lead == 0, music, lead))

    return margin


def _score(unit: Combatant, enemy: Combatant, moment: Moment) -> Formula:
    """Its bonuses less its own wounds: all that the margin needs of one side, but outnumbering."""

    def bonuses(left: list[Standing]) -> int:
        # A herd's masters have the same phrases as its beasts, which must not count twice.
        bearers = [s for s in left if s is left[0] or s.member is not unit.regiment.masters]
        once = [any(s.effects.has(word) for s in left) for word in ("standard", "high ground")]
        return sum(once) + sum(s.effects.total("combat result") for s in bearers)

    carried, ranks = unit.as_they_fall(moment, bonuses), _rank_bonus(unit, enemy, moment)
    flanking, strength = _FLANKING_BONUS[enemy.block.engaged_in], unit.strength()

    def total(state: State) -> Count:
        points = ranks(state.began) + carried(state) - state.lost(unit.track)
        if flanking:
            points = points + flanking * one_if(strength(state) >= _FLANKING_STRENGTH)
        return points

    return total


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


def pursuit(a: Combatant, b: Combatant) -> Test:
    moment = Moment(2)
    a_swift, b_swift = (
        unit.as_they_fall(moment, lambda left: flies(left) or pace(left) > 6) for unit in (a, b)
    )

    def reads(state: State) -> tuple[Count, ...]:
        return state[BROKEN], a_swift(state), b_swift(state)

    def caught(broken: int, *swift: int) -> Tree:
        a.notes.use("pursuit", *(["herd-speed"] * any(u.regiment.masters for u in (a, b))))
        a.notes.assume("pursuit", "the winner never holds back")
        dice = [_THREE_D6 if each else TWO_D6 for each in swift]
        return chase(*(dice if broken == Side.A else dice[::-1]))

    return Test("pursuit", CAUGHT, reads, caught)
