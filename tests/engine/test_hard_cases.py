"""The shapes of rule that strain the engine, each as bare steps, worked out by hand or rolled."""

from fractions import Fraction as F

import numpy as np
import pytest

from tests.support import assert_interpreters_agree, assert_pmf, exactly
from warwright import LimitError
from warwright.combat.counts import band, least, most, pick
from warwright.combat.exact import spread, sweep
from warwright.combat.exact.fight import solve
from warwright.combat.exact.volley import solve_volley
from warwright.combat.state import BROKEN, MARGIN, Flag, Pool, Side, Track
from warwright.combat.steps import AtOnce, Heal, Lose, Melee, SetFlag, Strike, always
from warwright.combat.steps import Test as Throw
from warwright.dice.notation import D3
from warwright.dice.rolls import HIT, NOTHING, on_d6, repeat, roll, score, total

HALF = on_d6("blow", 4)


def sides(a_models, b_models, a_wounds=1, b_wounds=1, **keys):
    a, b = Pool("a", a_models, a_wounds), Pool("b", b_models, b_wounds)
    return Track(Side.A, a), Track(Side.B, b, **keys)


def strike(by, at, each=HALF, widest=99, **keys):
    def reads(state):
        return (least(state.models(by), widest),)

    return Strike("blows", at, reads, lambda _, models: repeat(models, each), **keys)


def fight_of(a, b, *steps, **keys):
    return Melee((a, b), lambda *_: steps, **keys)


def test_the_first_striker_of_a_duel_wins_two_times_in_three():
    a, b = sides(1, 1)
    found = solve(fight_of(a, b, strike(a, b), strike(b, a)))
    assert found.beaten == exactly([0, F(1, 3), F(2, 3), 0])
    assert found.mean_rounds == exactly(F(4, 3))


def test_simultaneous_blows_can_kill_both():
    a, b = sides(1, 1)
    found = solve(fight_of(a, b, AtOnce([strike(a, b), strike(b, a)])))
    assert found.beaten == exactly([0, F(1, 3), F(1, 3), F(1, 3)])
    assert found.mean_rounds == exactly(F(4, 3))


def test_the_direct_path_and_the_sweep_give_the_same_fight():
    a, b = sides(23, 17, b_wounds=2)
    blows = strike(a, b, widest=7), strike(b, a, on_d6("blow", 3, roll("damage", D3)), widest=4)
    direct = solve(fight_of(a, b, *blows))
    swept = solve(fight_of(a, b, *(AtOnce([one]) for one in blows)))
    assert np.allclose(direct.ended, swept.ended, rtol=0, atol=1e-13)
    assert np.allclose(direct.rounds[:12], swept.rounds[:12], rtol=0, atol=1e-13)


@pytest.mark.parametrize("swapped", [False, True])
def test_a_test_between_a_strike_and_its_reply_gives_what_the_sweep_gives(swapped, monkeypatch):
    a, b = sides(19, 14, b_wounds=2)[:: -1 if swapped else 1]
    strength = Flag("strength")
    steps = [
        strike(a, b, widest=9),
        SetFlag(strength, lambda state: least(state.models(b), 6)),
        Lose("shock", b, lambda state: (state.slain(b),), lambda n: roll("shock", D3 + (n - 4))),
        Strike("reply", a, lambda state: (state[strength],), lambda _, n: repeat(n, HALF)),
    ]
    monkeypatch.setattr("warwright.combat.exact.reply._AT_A_TIME", 500)
    with monkeypatch.context() as patched:
        patched.delattr(sweep.Sweep, "run")
        direct = solve(fight_of(*sorted((a, b), key=lambda track: track.side), *steps))
    swept = solve(fight_of(*sorted((a, b), key=lambda track: track.side), *steps, AtOnce([])))
    assert np.allclose(direct.ended, swept.ended, rtol=0, atol=1e-13)
    assert np.allclose(direct.rounds[:5], swept.rounds[:5], rtol=0, atol=1e-13)


def test_weapons_that_change_with_wounds():
    """As for Katakros: one attack while whole, and four once hurt."""
    a, b = sides(1, 9, a_wounds=3)
    hurt = Strike("cut", a, always, lambda _: HALF)
    reply = Strike(
        "reply",
        b,
        lambda state: (band(state.wounds(a), [1, 3]),),
        lambda _, left: score({0: 0, 1: 4, 3: 1}[left]),
    )
    melee = fight_of(a, b, hurt, reply)
    assert_pmf(solve(melee, 1).survivors[Side.B], {8: F(1, 2), 5: F(1, 2)})
    assert_interpreters_agree(melee)


def test_a_striker_that_is_hurt_by_its_kills():
    """As for Immolation: each model slain wounds its slayer on a 5+."""
    a, b = sides(2, 4)
    burn = Lose("burn", a, lambda s: (s.slain(b),), lambda n: repeat(n, on_d6("burn", 5)))
    melee = fight_of(a, b, strike(a, b), burn)
    assert_pmf(solve(melee, 1).survivors[Side.A], {0: F(1, 36), 1: F(10, 36), 2: F(25, 36)})
    assert_interpreters_agree(melee)


def test_a_follow_up_that_does_not_chain():
    """As for Blood Lust."""
    a, b = sides(1, 9)
    melee = fight_of(a, b, strike(a, b, on_d6("blow", 4, total([HIT, HALF]))))
    assert_pmf(solve_volley(melee).lost, {0: F(1, 2), 1: F(1, 4), 2: F(1, 4)})
    assert_interpreters_agree(melee)


def test_striking_with_the_strength_of_the_round_s_start():
    """As for Dying Blow."""
    a, b = sides(1, 1)
    dying = Strike("dying", a, lambda s: (s.began.models(b),), lambda _, n: repeat(n, HALF))
    melee = fight_of(a, b, strike(a, b), dying)
    assert solve(melee).beaten == exactly([0, F(1, 3), F(1, 3), F(1, 3)])
    assert_interpreters_agree(melee)


def regenerating(a, b):
    def reads(state):
        return (pick(state.began.wounds(b) > 0, least(b.top - state.wounds(b), 5), 0),)

    return Heal("regenerate", b, reads, lambda dice: repeat(dice, HALF))


def test_regeneration_can_undo_a_death():
    # A round kills for good with chance 1/4, and the reply kills with chance 1/2 of the rest.
    a, b = sides(1, 1, heals=True)
    melee = fight_of(a, b, strike(a, b), regenerating(a, b), strike(b, a))
    assert solve(melee).beaten == exactly([0, F(3, 5), F(2, 5), 0])
    assert_interpreters_agree(melee)


def test_overkill_must_be_healed_before_a_model_stands_again():
    a, b = sides(1, 1, b_wounds=3, heals=True)
    four = Strike("maul", b, always, lambda _: score(4), spills=False, overkill=5)
    heal = Heal("heal", b, lambda s: (s.lost(b) + s.excess(b),), lambda n: repeat(n, HALF))
    melee = fight_of(a, b, four, heal)
    assert solve(melee, 1).beaten[Side.B] == exactly(F(5, 16))
    assert_interpreters_agree(melee)


def test_healing_across_tiles_gives_what_one_tile_gives(monkeypatch):
    a, b = sides(9, 12, heals=True)
    melee = fight_of(a, b, strike(a, b, widest=6), regenerating(a, b), strike(b, a, widest=1))
    whole = solve(melee)
    monkeypatch.setattr(sweep, "_HEALING_TILE", 9)
    assert np.allclose(solve(melee).ended, whole.ended, rtol=0, atol=1e-11)
    assert whole.beaten[0] == exactly(0)


def test_a_fight_that_nobody_can_win_is_undecided():
    a, b = sides(3, 3)
    harmless = strike(a, b, NOTHING), strike(b, a, NOTHING)
    assert solve(fight_of(a, b, *harmless)).beaten == exactly([1, 0, 0, 0])


def test_hits_that_are_shared_out_between_two_pools():
    """As for a herd: a hit strikes a master on a 6."""
    a = Track(Side.A, Pool("archers", 2, 1))
    beasts, masters = Track(Side.B, Pool("beasts", 1, 1)), Track(Side.B, Pool("masters", 1, 1))
    hits, on_masters = Flag("hits"), Flag("on masters")
    steps = [
        Throw("hits", hits, always, lambda: score(2)),
        Throw("share", on_masters, lambda s: (s[hits],), lambda n: repeat(n, on_d6("share", 6))),
        Strike("beasts", beasts, lambda s: (s[hits] - s[on_masters],), lambda _, n: score(n)),
        Strike("masters", masters, lambda s: (s[on_masters],), lambda _, n: score(n)),
    ]
    melee = Melee((a, beasts, masters), lambda *_: steps)
    found = solve_volley(melee)
    assert_pmf(found.damage, {2: 1})
    assert_pmf(found.lost, {1: F(26, 36), 2: F(10, 36)})
    assert_interpreters_agree(melee)


def test_blows_stop_at_the_troops_and_reach_their_character_later():
    a = Track(Side.A, Pool("ogre", 1, 1))
    troops, hero = Pool("troops", 2, 1), Pool("hero", 1, 4)
    b = Track(Side.B, troops, hero)
    blows = Strike("club", b, always, lambda pool: score(3 if pool is troops else 2))
    melee = fight_of(a, b, blows)
    assert [summary[1] for summary in solve(melee).rounds[:3]] == exactly([0, 0, 1])
    assert_pmf(solve_volley(melee).damage, {3: 1})
    assert_pmf(solve_volley(melee).lost, {2: 1})


def test_a_blow_that_does_not_spill_stops_at_the_model_it_kills():
    a = Track(Side.A, Pool("ballistas", 2, 1))
    b = Track(Side.B, Pool("ogres", 3, 3, lost=2))
    melee = fight_of(a, b, strike(a, b, roll("damage", D3), spills=False))
    assert_pmf(solve_volley(melee).lost, {2: F(1, 3), 3: F(1, 3), 4: F(1, 3)})
    assert solve_volley(melee).damage.mean == exactly(4)
    assert_interpreters_agree(melee)


def busy_fight():
    """Two strikes a side, a lasting flag, a result, a test and losses on both sides."""
    a, b = sides(14, 6, b_wounds=2)
    winner = Flag("A won", 2)

    def steps(_, flags):
        blows = [strike(a, b, widest=5), strike(b, a, widest=3)][:: 1 if flags[winner] else -1]
        return [
            *blows,
            *blows,
            SetFlag(MARGIN, lambda s: s.lost(b) - s.lost(a)),
            SetFlag(winner, lambda s: s[MARGIN] > 0),
            Throw("test", BROKEN, lambda s: (s[MARGIN] < -1,), lambda n: on_d6("test", 7 - 2 * n)),
            AtOnce(
                [Lose("shock", t, lambda s, t=t: (most(s.lost(t) - 4, 0),), shock) for t in (a, b)]
            ),
        ]

    def shock(over):
        return repeat(over, roll("shock", D3))

    return Melee(
        (a, b), steps, lasting=(winner,), before=[Throw("off", winner, always, lambda: HALF)]
    )


def test_the_interpreters_agree_on_a_round_with_everything_in_it():
    assert_interpreters_agree(busy_fight(), games=4000)


def test_splitting_a_tile_that_is_too_wide_changes_nothing(monkeypatch):
    whole = solve(busy_fight())
    monkeypatch.setattr(spread, "MOST_ENTRIES", 9_000)
    split = solve(busy_fight())
    assert np.allclose(split.ended, whole.ended, rtol=0, atol=1e-13)
    assert np.allclose(split.rounds, whole.rounds, rtol=0, atol=1e-13)


def test_a_chain_of_too_many_states_is_refused():
    a, b = sides(1000, 1000, a_wounds=2)
    with pytest.raises(LimitError, match="2,003,001 states"):
        solve(fight_of(a, b, strike(a, b)))
