"""Duels against the forward solver, and against sums that can be done by hand."""

import numpy as np
import pytest

import warwright as ww
from tests.games.whfb6.helpers import KILLER, dummy, soldier
from tests.support import GAMES, exactly, made
from warwright.combat.duelling import DuelProfile
from warwright.combat.exact.fight import solve
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.lab.duels.approach import first_to_charge, tactics, volleys
from warwright.lab.duels.duelists import duelist, library_field
from warwright.lab.duels.exact import Duel, DuelContext, _Melee
from warwright.library.games import book_of

NEVER = 1e-13


def entered(unit, price=None):
    found = duelist(unit, book_of(unit.game))
    return found._replace(price=price or found.price)


def forwards(context, a, b, models, charger, rounds=None):
    """The mean wounds that each side keeps, by `fight`'s own solver."""
    units = context.muster(a, a.models, formed=True), context.muster(b, models, formed=True)
    ended = solve(
        context.rules.fight(*units, Situation(charger, duel=True), context.notes), rounds
    ).ended
    own, theirs = np.indices(ended.shape[1:])
    return [(own * (ended[0] + ended[Side.B])).sum(), (theirs * (ended[0] + ended[Side.A])).sum()]


def assert_agrees_with_fight(a, b, end_chance=NEVER, rounds=None):
    context = DuelContext(book_of(a.unit.game), end_chance=end_chance)
    melee = _Melee(context, a, b, b.models)
    for models in {b.models, min(b.models, max(b.bearing.shrinks_to, b.models // 2))}:
        start = melee.start(models)
        for charger in Side:
            backwards = melee.left(charger, 0, slice(None))[start]
            assert backwards == pytest.approx(
                forwards(context, a, b, models, charger, rounds), abs=1e-7
            )


@pytest.mark.parametrize("game", GAMES)
def test_every_size_of_a_library_unit_fights_as_fight_says(game):
    field = [each._replace(models=min(each.models, 5)) for each in library_field(book_of(game))]
    for a, b in zip(field, field[1:] + field[:1], strict=True):
        assert_agrees_with_fight(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("6 whfb6:Skeletons, Frenzy", "7 Swordsmen, Stupidity, standard"),
        ("4 Halberdiers, round 3: +1 attack", "5 Orc Boyz"),
        ("2 Moss Trolls", "22 Cinder Thralls"),
        ("Gothizzar Harvester", "12 Freeguild Handgunners"),
        ("Margrave", "2 Thorn Chieftain"),
    ],
)
def test_lasting_flags_late_rounds_and_healing_fight_as_fight_says(a, b):
    a, b = entered(ww.unit(a)), entered(ww.unit(b))
    assert_agrees_with_fight(a, b)
    assert_agrees_with_fight(a, b, end_chance=1.0, rounds=1)


def test_the_battle_ends_one_round_in_ten():
    """A lone soldier kills one time in four. He wins with 1/4 + (3/4)(9/10)(1/4) + ... = 10/13."""
    a, b = entered(soldier("1 Soldier"), 1), entered(dummy("1 Dummy, Unbreakable"), 1)
    assert DuelContext(book_of("whfb6")).at_equal_points(a, b) == exactly("10/13")


def test_a_trade_is_interpolated_between_whole_numbers_of_models():
    """One kill a round, and the kth comes with chance 0.9 ** (k - 1)."""
    a = entered(soldier(f"1 Soldier, Unbreakable, {KILLER}"))
    duel = Duel(DuelContext(book_of("whfb6")), a, entered(dummy("2 Dummy, Unbreakable"), 1))
    two, three = 1.9 / 2, 2.71 / 3
    assert [duel.trade(2), duel.trade(2.25)] == exactly([two, 0.75 * two + 0.25 * three])


def test_the_cheaper_unit_is_at_most_doubled_and_then_the_dearer_is_cut_down():
    """In the one round that is fought, each of the killers' models removes one."""
    killers = entered(soldier(f"4 Soldier, Unbreakable, {KILLER}"))
    duel = Duel(
        DuelContext(book_of("whfb6"), end_chance=1.0),
        killers,
        entered(dummy("5 Dummy, Unbreakable"), 1),
    )
    assert [duel.trade(price) for price in (2, 2.5, 5, 20)] == exactly(
        ["4/8", "4/10", "2/10", "1/20"]
    )


def test_the_longer_charge_strikes_first_and_counts():
    """Each kills for sure, so the charger wins: 16" against 8" gets it 16 times in 17."""
    fast, slow = (entered(soldier(f"1 Soldier, {KILLER}", M=move), 1) for move in (8, 4))
    context = DuelContext(book_of("whfb6"))
    assert context.at_equal_points(fast, slow) == exactly("15/17")
    assert context.at_equal_points(slow, fast) == exactly("-15/17")


def test_an_outnumbered_unit_may_flee_from_a_fearsome_charge():
    """Nobody strikes a blow. The man fails on 8 or more, if it is the ghosts who charge."""
    ghosts = entered(dummy("2 Ghosts, Fear, Unbreakable"), 1)
    man = entered(dummy("1 Dummy, Stubborn"), 2)
    context = DuelContext(book_of("whfb6"), end_chance=1.0)
    fled = context.at_equal_points(ghosts, man)
    # Outnumbered, a man who stood loses the round and breaks before a feared enemy.
    stood = ww.fight(ghosts.unit, man.unit, charge="a", rounds=1).outcome.a
    assert fled == exactly((15 / 36 + 21 / 36 * stood) / 2 + stood / 2)


def test_a_shooter_gets_a_volley_for_each_halt_of_the_enemy():
    """Men who close 8" a turn halt 3 times within 24", half of them past 12". A shot hits on 5+ or
    4+ and wounds on 4+. If he gets there the man charges, and kills for sure."""
    archer = entered(dummy("1 Archer, bow"), 1)
    man = entered(soldier(f"1 Soldier, {KILLER}"), 1)
    arrives = (5 / 6) * (11 / 12) * (3 / 4) * (7 / 8)
    assert DuelContext(book_of("whfb6")).at_equal_points(archer, man) == exactly(1 - 2 * arrives)
    assert DuelContext(book_of("whfb6"), distance=8).at_equal_points(archer, man) == exactly(
        1 - 2 * 3 / 4
    )


def test_volleys_fall_with_the_enemys_speed_and_stop_at_five():
    bows = DuelProfile(ranges=(12, 24))
    assert volleys(bows, DuelProfile(advance=16, charge=16), 24) == [(24, 0.75), (12, 0.75)]
    assert sum(n for _, n in volleys(bows, DuelProfile(advance=0, charge=0), 24)) == 5
    assert volleys(bows._replace(rate=0.5), DuelProfile(), 12) == [(12, 0.75)]
    assert first_to_charge(DuelProfile(charge=0), DuelProfile(charge=0)) == 0.5


def test_a_unit_stands_only_if_that_pays():
    close, a_stands, b_stands = (1, 0, 0), (0, 1, 0), (0, 0, 1)
    assert [tactics(0.2, 0.5, None), tactics(0.2, -0.5, None)] == [a_stands, close]
    assert [tactics(0.2, None, 0.5), tactics(0.2, None, -0.5)] == [close, b_stands]
    assert tactics(0.0, 0.6, -0.2) == (0, 0.5, 0.5)


def test_age_of_sigmar_units_shoot_in_melee():
    """It has no melee weapon worth the name, and from 0" it gets no volley on the way in."""
    stats = {"Move": 5, "Wounds": 1, "Save": "-", "Bravery": 10}
    shot = {"Range": 12, "Attacks": 1, "Hit": "4+", "Wound": "4+", "Rend": 0, "Damage": 1}
    gunner = made("aos3", "1 Gunner", stats=stats, weapons=[{"name": "Gun", "stats": shot}])
    target = made("aos3", "1 Target", stats=stats, weapons=[])
    context = DuelContext(book_of("aos3"), distance=0)
    # It kills one time in four in its own turns, of which it has the first if it charges.
    charging = (1 / 4) / (1 - (3 / 4) * 0.81)
    trade = context.at_equal_points(entered(gunner, 1), entered(target, 1))
    assert trade == exactly((charging + 0.9 * charging) / 2)
