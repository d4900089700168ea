"""Following a fight round by round must give what the sweep gives, whatever the round holds."""

from operator import add, and_, eq, floordiv, ge, gt, le, lt, mod, mul, ne, or_, sub
from random import Random

import numpy as np
import pytest

import warwright as ww
from tests.engine.test_hard_cases import HALF, busy_fight, fight_of, regenerating, sides, strike
from tests.support import exactly, melee_of
from warwright.combat.counts import least, most, pick
from warwright.combat.exact import effort, fight, forward, merging, sweep, ways
from warwright.combat.exact.fight import solve
from warwright.combat.exact.runs import links, matrices
from warwright.combat.exact.runs import round as runs
from warwright.combat.expressions import Expression, Operation, Record, bounds, settled
from warwright.combat.state import Flag, Side
from warwright.combat.steps import AtOnce, Lose, Strike, always
from warwright.combat.steps import Test as Throw
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import NOTHING, on_d6, repeat, roll, score


@pytest.fixture(params=["ways", "links", "matrices", "windows"])
def each_player(request, monkeypatch):
    """Each way of playing a round. Gives a function that says whether it has been used."""
    played = set()
    for player in (ways.Ways, runs.Runs, matrices.LastRun):

        def play(*arguments, player=player, real=player.play):
            played.add(player)
            return real(*arguments)

        monkeypatch.setattr(player, "play", play)
    by_matrices = request.param in ("matrices", "windows")
    monkeypatch.setattr(forward, "suits_runs", lambda *_: request.param != "ways")
    monkeypatch.setattr(runs, "is_worth_matrices", lambda *_: by_matrices)
    if request.param == "windows":
        monkeypatch.setattr(matrices, "_SMALL_MATRIX", 0)
        monkeypatch.setattr(matrices, "_ROWS_AT_A_TIME", 5)
    last = matrices.LastRun if by_matrices else runs.Runs
    return lambda: (ways.Ways if request.param == "ways" else last) in played


def solved(melee, monkeypatch, rounds=None, *, sweeps=False):
    """Round by round. Unless it `sweeps`, nothing may be left to the sweep."""
    with monkeypatch.context() as patched:
        patched.setattr(fight, "_suits_forward", lambda *_: True)
        if not sweeps:
            patched.delattr(sweep.Sweep, "run")
        return solve(melee, rounds)


def assert_as_swept(found, melee, monkeypatch, rounds=None):
    monkeypatch.setattr(fight, "_suits_forward", lambda *_: False)
    swept = solve(melee, rounds)
    assert np.abs(found.ended - swept.ended).sum() < 2 * forward.MOST_PRUNED
    listed = len(found.rounds)
    assert np.allclose(found.rounds, swept.rounds[:listed], rtol=0, atol=1e-10)
    assert all(summary[0] < 1e-12 for summary in swept.rounds[listed:])
    assert found.mean_rounds == exactly(swept.mean_rounds)
    assert [found.caught[side] for side in Side] == exactly([swept.caught[side] for side in Side])


def evaluated(value, variables):
    if not isinstance(value, Operation):
        return value
    if value in variables:
        return variables[value]
    return value.apply(*(evaluated(each, variables) for each in value.inputs))


@pytest.mark.parametrize("seed", range(40))
def test_an_expression_comes_to_what_plain_integers_do(seed):
    random, record = Random(seed), Record()
    variables = [
        record.variable(high, sides, n) for high, sides, n in ((5, 1, 0), (3, 2, 0), (4, 1, 1))
    ]
    columns = np.indices((6, 4, 5), np.int16).reshape(3, -1)
    known = [
        (Expression({v: 1}), list(map(int, n))) for v, n in zip(variables, columns, strict=True)
    ]
    known += [(n, [n] * 120) for n in (0, 1, -2, 7, 20_000)]
    functions = [add, sub, mul, ge, gt, le, lt, eq, ne, least, most]
    functions += [lambda a, b, f=f: f(a, most(b, 1)) for f in (floordiv, mod)]
    functions += [lambda a, b, f=f: f(a > 1, b != 0) for f in (and_, or_)]
    functions += [lambda a, b: most(a, 0) | most(b, 0), lambda a, b: pick(a, b, a - 3)]
    for _ in range(40):
        function = random.choice(functions)
        (a, plain_a), (b, plain_b) = random.choices(known, k=2)
        value, plain = function(a, b), [int(n) for n in map(function, plain_a, plain_b)]
        found = evaluated(settled(value), dict(zip(variables, columns, strict=True)))
        assert np.broadcast_to(found, 120).tolist() == plain
        low, high = bounds(value)
        assert low <= min(plain) <= max(plain) <= high
        if max(-low, high) < 1 << 25:
            known.append((value, plain))


@pytest.mark.parametrize("rounds", [None, 4])
def test_a_round_with_everything_in_it(rounds, monkeypatch, each_player):
    melee = busy_fight()
    assert_as_swept(solved(melee, monkeypatch, rounds), melee, monkeypatch, rounds)
    assert each_player()


def test_products_of_matrices_give_what_single_results_give(monkeypatch):
    melee, by_matrices, used = busy_fight(), merging._by_matrices, []

    def always_by_matrices(*arguments):
        used.append(by_matrices(*arguments[:-1], 1e18))
        return used[-1]

    monkeypatch.setattr(merging, "_WORTH_WEIGHING", 0)
    monkeypatch.setattr(merging, "_by_matrices", always_by_matrices)
    assert_as_swept(solved(melee, monkeypatch), melee, monkeypatch)
    assert used
    assert all(used)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("4 arcana:march-swords, with (Margrave)", "4 arcana:antler-warriors, with (Margrave)"),
        ("5 whfb6:swordsmen, with (Captain)", "4 whfb6:skeletons, with (Captain)"),
        ("4 t9a:state-infantry, with (Marshal)", "4 t9a:skeletons, with (Barrow King)"),
        ("2 aos3:kavalos-deathriders, Crematorians", "7 aos3:freeguild-greatswords"),
    ],
)
def test_the_hard_fights_of_each_game(a, b, monkeypatch, each_player):
    melee = melee_of(a, b, charge="a")
    assert_as_swept(solved(melee, monkeypatch, 6), melee, monkeypatch, 6)
    assert each_player()


def test_healing_and_overkill(monkeypatch, each_player):
    a, b = sides(6, 3, b_wounds=2, heals=True)
    blows = strike(a, b, widest=6, spills=False, overkill=2)
    melee = fight_of(a, b, blows, regenerating(a, b), strike(b, a, widest=2))
    assert_as_swept(solved(melee, monkeypatch), melee, monkeypatch)


def test_a_test_that_comes_to_more_than_tests_usually_do(monkeypatch, each_player):
    a, b = sides(9, 30)
    hits = Flag("hits")
    blows = Strike("blows", b, lambda s: (s[hits],), lambda _, n: repeat(n, HALF))
    melee = fight_of(a, b, Throw("hits", hits, always, lambda: roll("hits", TWO_D6)), blows)
    assert_as_swept(solved(melee, monkeypatch), melee, monkeypatch)


def test_a_round_that_prunes_too_much_is_played_again(monkeypatch, each_player):
    a, b = sides(25, 25)
    melee = fight_of(a, b, AtOnce([strike(a, b, on_d6("blow", 6)), strike(b, a, on_d6("blow", 6))]))
    monkeypatch.setattr(forward, "_CAUTION", 1e-6)
    assert 0 < 1 - solved(melee, monkeypatch).ended.sum() < 1.01 * forward.MOST_PRUNED


def test_a_stalemate_is_left_to_the_sweep(monkeypatch, each_player):
    """Only the first model of B can be hurt, and B hurts nobody."""
    a, b = sides(2, 3)
    blows = Strike("blows", b, lambda s: (s.wounds(b),), lambda _, n: HALF if n == 3 else NOTHING)
    found = solved(fight_of(a, b, AtOnce([blows])), monkeypatch, sweeps=True)
    assert found.beaten == exactly([1, 0, 0, 0])
    assert found.survivors[Side.B].mean == exactly(2)
    assert len(found.rounds) == sweep.LISTED_ROUNDS


@pytest.mark.parametrize("formula", [np.sign, lambda n: (n * 0.5 > 1) * 1, lambda n: n**2 // 9])
def test_a_formula_that_cannot_be_recorded_is_left_to_the_sweep(formula, monkeypatch):
    a, b = sides(5, 5)
    loss = Lose("loss", a, lambda s: (formula(s.wounds(b)),), score)
    melee = fight_of(a, b, strike(a, b), loss)
    assert_as_swept(solved(melee, monkeypatch, sweeps=True), melee, monkeypatch)


def test_a_round_with_too_many_ways_is_left_to_the_sweep(monkeypatch):
    melee = busy_fight()
    monkeypatch.setattr(ways, "MOST_WAYS", 5)
    assert_as_swept(solved(melee, monkeypatch, sweeps=True), melee, monkeypatch)


def even_fight(models):
    a, b = sides(models, models)
    return fight_of(a, b, AtOnce([strike(a, b, widest=6), strike(b, a, widest=6)]))


def test_a_round_with_many_ways_is_played_in_parts(monkeypatch):
    melee, split, splits = even_fight(12), effort.Effort.split, []
    monkeypatch.setattr(ways, "MOST_WAYS", 400)
    monkeypatch.setattr(effort.Effort, "split", lambda self: splits.append(split(self)))
    assert_as_swept(solved(melee, monkeypatch), melee, monkeypatch)
    assert splits


@pytest.mark.parametrize(
    ("module", "limit", "most"), [(links, "MOST_LINKS", 800), (forward, "_MOST_BYTES", 10)]
)
def test_a_fight_that_outgrows_its_tables_goes_on_without_them(module, limit, most, monkeypatch):
    melee = even_fight(12)
    monkeypatch.setattr(forward, "suits_runs", lambda *_: True)
    monkeypatch.setattr(runs, "is_worth_matrices", lambda *_: False)
    monkeypatch.setattr(module, limit, most)
    assert_as_swept(solved(melee, monkeypatch), melee, monkeypatch)


def test_a_fight_that_looks_too_long_is_refused_after_its_trial(monkeypatch):
    """It would last some 20 rounds, and is too big for the sweep."""
    play, rounds = ways.Ways.play, []
    monkeypatch.setattr(ways.Ways, "play", lambda *given: rounds.append(1) or play(*given))
    monkeypatch.setattr(forward, "suits_runs", lambda *_: False)
    monkeypatch.setattr(sweep, "MOST_WORK", 50_000)
    monkeypatch.setattr(effort, "_TRIAL", 1)
    assert solved(even_fight(60), monkeypatch).beaten[0] == exactly(0)
    rounds.clear()
    monkeypatch.setattr(effort, "_MOST_FORESEEN", 10_000)
    with pytest.raises(ww.InputError, match="past the limit of 50,000 in all"):
        solved(even_fight(60), monkeypatch, sweeps=True)
    assert len(rounds) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("40 t9a:state-infantry, spear, standard", "40 t9a:skeletons, spear, standard"),
        ("12 arcana:march-swords, with (Margrave)", "12 arcana:antler-warriors, with (Margrave)"),
        ("12 whfb6:swordsmen, with (Captain)", "12 whfb6:orc-boyz, with (Captain)"),
        ("12 t9a:state-infantry, with (Marshal)", "14 t9a:skeletons, with (Barrow King)"),
    ],
)
def test_an_even_fight_of_many_states_is_played_by_runs(a, b, monkeypatch):
    melee = melee_of(a, b, charge="a")
    with monkeypatch.context() as patched:
        patched.delattr(sweep.Sweep, "run")
        patched.delattr(ways.Ways, "play")
        found = solve(melee)
    assert_as_swept(found, melee, monkeypatch)


def test_a_unit_whose_character_can_be_struck_takes_its_fear_test_on_his_leadership():
    """A Captain has Leadership 8, which two dice pass 26 times in 36."""
    units = (f"5 whfb6:{unit}, with (Captain)" for unit in ("swordsmen", "skeletons"))
    assumed = ww.fight(*units, charge="a", rounds=1).assumptions
    assert any("72% of the time" in sentence for sentence in assumed)
