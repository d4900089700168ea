"""How a round of The Ninth Age ends: the combat score, what it costs the loser, and pursuit."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from operator import add
from typing import NamedTuple

from warwright.combat.counts import Count, least, most, pick
from warwright.combat.defeat import break_test, final_margin, loss_steps
from warwright.combat.morale import chase
from warwright.combat.state import BROKEN, CAUGHT, MARGIN, Formula, Side, State
from warwright.combat.steps import SetFlag, Step, Test
from warwright.core.rules.effects import Effects
from warwright.dice.notation import TWO_D6, Dice
from warwright.dice.rolls import HIT, NOTHING, Tree
from warwright.games.t9a.combat.characteristics import rolled_for
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.combat.morale import NinthAgeMorale, among_survivors, any_has, of_the_unit
from warwright.games.t9a.combat.standing import Standing

_MOST_RANK_SCORE = 4
FLANK_SCORE = 2


def result(a: Combatant, b: Combatant, round_number: int) -> list[Step]:
    score_a, score_b = unit_score(a, b, round_number), unit_score(b, a, round_number)
    margin = SetFlag(MARGIN, lambda s: final_margin(s, lead([score_a(s)], [score_b(s)])))
    morales = [NinthAgeMorale(a, b, round_number), NinthAgeMorale(b, a, round_number)]
    tests = [break_test(morales)] if any(morale.may_break for morale in morales) else []
    return [margin, *tests, *loss_steps(morales)]


class UnitScore(NamedTuple):
    """What one unit brings to its side's combat score."""

    charging: Count
    ranks: Count
    banners: Count
    flanked: Count
    """How many of its own flanks and rear are engaged, which scores for the enemy."""
    lost: Count
    most_ranks: Count
    concedes: Mapping[str, Count]
    """For "flank" and "rear": 1 if an enemy there scores for it, and else 0."""


def unit_score(
    unit: Combatant, enemy: Combatant, round_number: int
) -> Callable[[State], UnitScore]:
    ranks, standing = unit.ranks(round_number, enemy), Standing(unit, enemy, round_number)
    charging = unit.facts(unit.regiment, round_number)["charging"]
    side = unit.block.engaged_in

    def formula(value: Callable[[list[Effects]], int]) -> Formula:
        return among_survivors(unit, standing, round_number, value)

    banners: Formula = lambda _: 0  # noqa: E731
    if unit.kit.says("combat score") or unit.kit.says("unit score"):
        banners = formula(_bonuses)
    deepest: Formula = lambda _: _MOST_RANK_SCORE  # noqa: E731
    if any(map(unit.kit.says, ("most rank score", "shared rank score", "no rank score"))):
        deepest = formula(_deepest)
    lacking = {
        word: formula(partial(any_has, word))
        for word in ("no charge score", "no flank score", "no rear score")
        if unit.kit.says(word)
    }

    def score(state: State) -> UnitScore:
        lost, began = state.lost(unit.track) + state[unit.overkill], state.began
        counts = {word: 1 - lacks(began) for word, lacks in lacking.items()}
        concedes = {each: counts.get(f"no {each} score", 1) for each in ("flank", "rear")}
        charge, flanked = charging * counts.get("no charge score", 1), concedes.get(side, 0)
        return UnitScore(
            charge, ranks(began), banners(began), flanked, lost, deepest(began), concedes
        )

    return score


def _bonuses(members: list[Effects]) -> int:
    """Each member adds its own, and what the unit as a whole is given counts once."""
    return sum(each.total("combat score") for each in members) + of_the_unit("unit score", members)


def _deepest(members: list[Effects]) -> int:
    if any_has("no rank score", members):
        return 0
    shared = min(sum(each.total("shared rank score") for each in members), 2)
    return _MOST_RANK_SCORE + of_the_unit("most rank score", members) + shared


def lead(ours: Sequence[UnitScore], theirs: Sequence[UnitScore]) -> Count:
    """How far one side has won the round."""
    return _combat_score(ours, theirs) - _combat_score(theirs, ours)


def _combat_score(ours: Sequence[UnitScore], theirs: Sequence[UnitScore]) -> Count:
    points = reduce(most, [unit.charging for unit in ours])
    points = points + sum(FLANK_SCORE * enemy.flanked for enemy in theirs)
    points = points + reduce(most, [least(unit.ranks, unit.most_ranks) for unit in ours])
    return reduce(add, [unit.banners for unit in ours] + [enemy.lost for enemy in theirs], points)


def random_move(own: Sequence[Effects]) -> Dice | None:
    """The dice of a unit with Random Movement, given each member's effects: the lowest."""
    rolls = (dice for each in own for dice in each.each("random"))
    return min(rolls, key=lambda dice: dice.mean, default=None)


def flight_dice(
    own: Sequence[Effects], chasers: Sequence[Effects] = (), roll: str = "flee"
) -> Dice:
    """What a unit rolls to flee from `chasers`, or for another `roll`. Both give each member's."""
    if rolled := random_move(own):
        return rolled_for(roll, rolled, own)
    dice = TWO_D6.with_spare(all(each.has("swiftstride") for each in own))
    if any(e.has("horror") for e in chasers) and not any(e.has("ignores horror") for e in own):
        dice = dice.with_spare(-2)
    return rolled_for(roll, dice, own)


def is_decimated(wounds: Count, full: Count) -> Count:
    return wounds * 4 <= full


def pursuit(a: Combatant, b: Combatant) -> Test:
    def decimated(unit: Combatant, state: State) -> Count:
        # Characters who have lost all their troops count as a new unit.
        full = unit.track.for_survivors([pool.models * pool.wounds for pool in unit.pools], sum)
        return is_decimated(state.wounds(unit.track), full(state))

    def reads(state: State) -> tuple[Count, ...]:
        too_few = pick(state[BROKEN] == Side.A, decimated(a, state), decimated(b, state))
        return state[BROKEN], too_few, state.exposed(a.track), state.exposed(b.track)

    def caught(broken: int, too_few: int, *stages: int) -> Tree:
        a.notes.use("pursuit")
        if too_few:
            a.notes.use("decimated")
            return HIT
        survivors = [
            [unit.effects(unit.members[index], 2) for index in unit.track.stages[stage]]
            for unit, stage in zip((a, b), stages, strict=True)
        ]
        fleeing, pursuing = survivors if broken == Side.A else survivors[::-1]
        if any(each.has("emplacement") for each in fleeing):
            return HIT
        if any(each.has("emplacement") for each in pursuing):
            return NOTHING
        return chase(flight_dice(fleeing, pursuing), flight_dice(pursuing, roll="pursuit"))

    return Test("pursuit", CAUGHT, reads, caught)
