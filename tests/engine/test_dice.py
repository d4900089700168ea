"""Dice and trees of rolls, against counting every throw."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import assert_pmf, assert_sampled_mean, exactly
from warwright.dice.exact import ExactCalculator, NoSpillCalculator, TooManyDiceError, distribution
from warwright.dice.notation import D3, D6, TWO_D6, Dice
from warwright.dice.rolled import Roller
from warwright.dice.rolls import HIT, Repeat, Roll, Score, Then, Total, on_d6, repeat, roll, score


@pytest.mark.parametrize(
    ("text", "shown", "mean"),
    [("3", "3", 3), ("d3", "D3", 2), ("2D6 + 1", "2D6+1", 8), ("D6+D3", "D6+D3", F(11, 2))],
)
def test_notation(text, shown, mean):
    assert (str(Dice.parse(text)), Dice.parse(text).mean) == (shown, exactly(mean))


def test_a_total_is_never_below_zero():
    assert Dice.parse("D3-D3").chances == pytest.approx({0: 6 / 9, 1: 2 / 9, 2: 1 / 9})


@pytest.mark.parametrize("text", ["", "d", "2D", "D1", "D100", "3 4", "1+", "99D6", "D6D6"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(ValueError, match=r"dice|die"):
        Dice.parse(text)


def test_keeping_the_lowest_two_of_three():
    counts = Counter(sum(sorted(throw)[:2]) for throw in product(range(1, 7), repeat=3))
    assert TWO_D6.with_spare(-1).chances == pytest.approx({n: c / 216 for n, c in counts.items()})


def test_a_die_is_re_rolled_only_once():
    tree = roll("hit", D6, lambda face: score(face >= 4), reroll=range(1, 4))
    assert_pmf(distribution(tree), {0: F(1, 4), 1: F(3, 4)})


def every_way(tree):
    """Each list of blows that a tree can score, with its chance."""
    if isinstance(tree, Score):
        return [((tree.amount,), 1.0)]
    if isinstance(tree, Roll):
        shown = Counter()
        for first, second in product(tree.dice.chances.items(), repeat=2):
            shown[second[0] if first[0] in tree.reroll else first[0]] += first[1] * second[1]
        return [(b, p * q) for n, p in shown.items() for b, q in every_way(tree.branches[n])]
    if isinstance(tree, Then):
        firsts = every_way(tree.first)
        return [(b, p * q) for first, p in firsts for b, q in every_way(tree.follow(sum(first)))]
    ways = Counter({(): 1.0})
    for part in [tree.each] * tree.times if isinstance(tree, Repeat) else tree.parts:
        before, ways = ways, Counter()
        for (earlier, p), (blows, q) in product(before.items(), every_way(part)):
            ways[earlier + tuple(filter(None, blows))] += p * q
    return list(ways.items())


def grow(trees):
    pair = st.tuples(trees, trees)
    return st.one_of(
        st.builds(
            lambda two, again: Roll("d", D3, {1: two[0], 2: two[1], 3: HIT}, again),
            pair,
            st.sets(st.integers(1, 3)),
        ),
        st.builds(Repeat, st.just(2), trees),
        st.builds(Total, pair),
        st.builds(lambda first, two: Then(first, lambda n: two[n % 2]), trees, pair),
    )


LEAVES = st.one_of(st.integers(0, 3).map(score), st.just(roll("damage", D3)))
TREES = st.recursive(LEAVES, grow, max_leaves=4)


@given(TREES)
def test_the_exact_chances_are_those_of_every_way_to_throw(tree):
    totals = Counter()
    for blows, chance in every_way(tree):
        totals[sum(blows)] += chance
    assert_pmf(distribution(tree), totals)


@given(TREES, st.integers(0, 2))
def test_blows_that_do_not_spill_are_those_of_every_way_to_throw(tree, carried):
    expected = np.zeros(200)
    for blows, chance in every_way(tree):
        lost = carried
        for blow in blows:
            lost += min(blow, 3 - lost % 3)
        expected[lost - carried] += chance
    found = NoSpillCalculator(3).chances(tree)[carried]
    assert list(found) == exactly(list(expected[: len(found)]))


@given(TREES)
def test_throwing_a_tree_agrees_with_reckoning_it(tree):
    roller = Roller(3)
    assert_sampled_mean([roller.total(tree) for _ in range(400)], distribution(tree))


def test_the_log_holds_each_throw():
    log = []
    total = Roller(1, log).total(repeat(3, on_d6("hit", 4)))
    assert [name for name, _ in log] == ["hit"] * 3
    assert total == sum(faces[0] >= 4 for _, faces in log)


def test_a_distribution_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        distribution(HIT).pmf[0] = 1


def test_too_many_dice_are_refused_before_the_work():
    with pytest.raises(TooManyDiceError):
        ExactCalculator().chances(repeat(10**9, on_d6("hit", 4)))
