"""Fear, Panic, Frenzy and Stupidity on a Warhammer table."""

import pytest

from tests.battles.regiments import (
    A,
    B,
    answer,
    charge,
    hurt,
    logged,
    meet,
    melee_phase,
    order,
    said,
    shooting_phase,
    thrown,
)
from tests.battles.stage import EAST, load_dice
from tests.games.whfb6.helpers import beast, dummy, herd, horse, soldier
from tests.games.whfb6.scenes import FAR, scene, takes_a_turn
from tests.support import proves
from warwright.tabletop.engine.orders import Advance, Charge


@proves("fear", "fear-tests", "daemonic")
@pytest.mark.parametrize(
    ("nature", "face", "goes"), [("warm-blooded", 4, 0), ("warm-blooded", 3, 1), ("daemonic", 6, 1)]
)
def test_a_unit_that_fears_its_target_tests_and_may_stay_put(nature, face, goes):
    own = [(soldier("10 Men, bow", nature=nature), 20, 10)]
    battle, unit, foe = scene(own, [(dummy("10 B, Fear"), 20, 17)])
    order(battle, unit, Charge(foe), Advance((20, 12)))
    takes_a_turn(battle, Leadership=face, hit=1)
    assert (unit.shape.y > 10, bool(logged(battle, "shoot"))) == (goes, False)


@proves("fear", "masters-and-psychology", "undead", "daemonic")
@pytest.mark.parametrize(
    ("target", "feared"),
    [
        (dummy("10 B"), False),
        (dummy("10 B", nature="undead"), True),
        (dummy("10 B", nature="daemonic"), True),
        (dummy("5 B", steed=horse(rules=["Fear"])), True),
        (herd(), False),
        (herd(masters={"rules": ["Fear"]}), True),
    ],
)
def test_a_nature_a_steed_or_a_herds_master_causes_fear(target, feared):
    battle, unit, foe = scene([(soldier("10 Men"), 20, 10)], [(target, 20, 17)])
    load_dice(battle, Leadership=6)
    charge(battle, unit, foe)
    assert (foe in unit.foes) != feared


@proves("fear", "fear-tests")
@pytest.mark.parametrize(
    ("models", "face", "flees", "lost"), [(11, 4, 1, 0), (10, 4, 0, 0), (11, 3, 0, 5)]
)
def test_a_unit_that_fears_a_charge_flees_if_outnumbered_and_otherwise_needs_sixes(
    models, face, flees, lost
):
    battle, unit, foe = scene([(dummy(f"{models} A, Fear"), 20, 10)], [(soldier("10 B"), 20, 17)])
    order(battle, unit, Charge(foe))
    takes_a_turn(battle, Leadership=[face, face, 1, 1], hit=5, wound=6, flight=6)
    assert (foe.fleeing, models - unit.wounds) == (flees, lost)


@proves("panic")
@pytest.mark.parametrize(("fleeing", "x", "panics"), [(11, 27, 1), (10, 27, 0), (11, 29, 0)])
def test_panic_at_more_friends_fleeing_within_four_inches(fleeing, x, panics):
    battle, unit, friend, _ = scene(
        [(dummy("10 A"), 20, 20), (dummy(f"{fleeing} B"), x, 20)], [FAR]
    )
    friend.fleeing = True
    load_dice(battle, Leadership=4)
    battle.start_of_turn()
    assert unit.fleeing == panics


@proves("panic", "immune-to-psychology")
@pytest.mark.parametrize(
    ("target", "hits", "panicked"),
    [("20 B", 5, [1, 0]), ("20 B", 4, [0, 0]), ("20 B, ItP", 5, [0, 0]), ("5 B", 5, [0, 1])],
)
def test_panic_at_a_quarter_shot_down_or_at_friends_wiped_out(target, hits, panicked):
    foes = [(dummy(target), 20, 20), (dummy("20 Friends"), 27, 20)]
    battle, _, *units = scene([(soldier("5 Bows, bow"), 20, 10)], foes)
    load_dice(battle, hit=[6] * hits + [1], wound=6, Leadership=4)
    shooting_phase(battle)
    assert [unit.fleeing for unit in units] == panicked


@proves("panic")
@pytest.mark.parametrize(("x", "panics"), [(29, True), (31, False)])
def test_panic_at_friends_who_break_within_six_inches(x, panics):
    foes = [(dummy("5 B"), 20, 20), (dummy("10 Friends"), x, 20)]
    battle, unit, foe, friend = scene([(dummy("20 A"), 20, 10)], foes)
    meet(battle, unit, foe)
    load_dice(battle, Leadership=4)
    melee_phase(battle)
    assert (foe.fleeing, friend.fleeing) == (True, panics)


@proves("panic")
def test_panic_at_a_charge_in_the_flank_while_fighting_after_which_the_pursuers_stay_put():
    own = [(dummy("10 Front"), 20, 10), (dummy("5 Flank"), 12, 20.5, EAST)]
    battle, front, flank, foe = scene(own, [(dummy("30 B"), 20, 20)])
    meet(battle, front, foe)
    order(battle, flank, Charge(foe))
    order(battle, front, Advance((20, 2)))
    takes_a_turn(battle, Leadership=4, flight=6, pursuit=1)
    assert (foe.fleeing, foe.foes) == (True, {})
    assert not [event for event in battle.log.events if event["kind"] == "move"]


@proves("panic")
def test_panic_at_fleeing_friends_cut_down_within_four_inches():
    foes = [(dummy("10 B"), 20, 15), (dummy("10 Friends"), 27, 17)]
    battle, unit, foe, friend = scene([(dummy("10 A"), 20, 10)], foes)
    foe.fleeing = True
    load_dice(battle, Leadership=4, flight=1)
    charge(battle, unit, foe)
    assert (foe.wounds, friend.fleeing) == (0, True)


@proves("frenzy")
@pytest.mark.parametrize("rules", [[], ["Frenzy"]])
def test_the_frenzied_must_charge_and_overrun(rules):
    battle, _, foe = scene([(beast("5 A", rules=rules), 20, 10)], [(dummy("5 B"), 20, 20)])
    answer(battle, A, "overrun or hold", "hold")
    takes_a_turn(battle, hit=6, wound=6, pursuit=2)
    assert (foe.wounds, len(said(battle, "overruns"))) == ((0, 1) if rules else (5, 0))


@proves("frenzy", "restraint")
@pytest.mark.parametrize(("line", "face", "pursues"), [("", 3, 0), ("", 4, 1), (", Frenzy", 1, 1)])
def test_holding_back_takes_a_test_and_the_frenzied_never_do(line, face, pursues):
    battle, unit, foe = scene([(dummy(f"20 A{line}"), 20, 10)], [(dummy("5 B"), 20, 20)])
    answer(battle, A, "pursue or hold", "hold")
    meet(battle, unit, foe)
    load_dice(battle, Leadership=[6, 6, face, face], hit=1, flight=2, pursuit=2)
    melee_phase(battle)
    assert foe.present != pursues


@proves("frenzy")
def test_a_defeat_ends_frenzy_for_good():
    battle, unit, foe = scene([(soldier("5 A, Frenzy"), 20, 10)], [(dummy("10 B"), 20, 20)])
    meet(battle, unit, foe)
    load_dice(battle, hit=1, Leadership=1)
    melee_phase(battle)
    melee_phase(battle)
    assert len(thrown(battle, "hit")) == 10 + 5


@proves("stupidity")
@pytest.mark.parametrize(
    ("keys", "face", "y"),
    [
        ({"rules": ["Stupidity"]}, 3, 7),
        ({"rules": ["Stupidity"]}, 4, 12),
        ({"rules": ["Stupidity"], "habitat": "air"}, 4, 12),
        ({"steed": horse(rules=["Stupidity"])}, 4, 14),
    ],
)
def test_the_stupid_drift_ahead_on_foot_at_half_their_move(keys, face, y):
    battle, unit, _ = scene([(soldier("10 A", **keys), 20, 10)], [FAR])
    order(battle, unit, Advance((20, 4)))
    takes_a_turn(battle, Leadership=face)
    assert unit.shape.y == pytest.approx(y)


@proves("stupidity")
def test_half_of_the_stupid_do_not_fight_until_their_next_turn():
    battle, unit, foe = scene([(soldier("4 A, Stupidity"), 20, 10)], [(dummy("4 B"), 20, 20)])
    meet(battle, unit, foe)
    for side, face in ((A, 6), (B, 6), (A, 1)):
        takes_a_turn(battle, side, Leadership=face, hit=1)
    assert len(thrown(battle, "hit")) == 2 + 2 + 4


@proves("general", "near-general", "unruly", "herd-leadership")
@pytest.mark.parametrize(
    ("unit", "general", "slain", "needs"),
    [
        (beast("10 A"), 30, 0, 8),
        (beast("10 A"), 40, 0, 3),
        (beast("10 A, Unruly"), 30, 0, 3),
        (herd(), 40, 0, 7),
        (herd(), 40, 1, 3),
    ],
)
def test_whose_leadership_beasts_use(unit, general, slain, needs):
    battle, beasts, *_ = scene([(unit, 20, 10), ("Captain, general", general, 10)], [FAR])
    hurt(battle, beasts, slain, member=-1)
    load_dice(battle, Leadership=[4, 4])
    battle.panic(beasts, None)
    assert (said(battle, "Panic")[0]["needs"], beasts.fleeing) == (needs, needs < 8)


@proves("death-of-the-general", "undead", "undead-double-pace")
def test_an_army_books_undead_crumble_without_their_general():
    own = ["20 Skeletons", "10 Grave Guard, with (Wight Lord)", soldier("10 Dead", nature="undead")]
    own = [(unit, 10 + 15 * n, 10) for n, unit in enumerate([*own, "Necromancer, general"])]
    battle, *units, general, _ = scene(own, [FAR])
    hurt(battle, general, 2)
    takes_a_turn(battle, B, Leadership=5)
    assert [unit.wounds for unit in units] == [13, 11, 10]
    takes_a_turn(battle, A, Leadership=5)
    assert [unit.wounds for unit in units] == [6, 10, 10]


def test_undead_of_no_leadership_crumble_by_the_whole_roll():
    dead = dummy("20 Dead, Undead", points=100, Ld=0)
    battle, unit, general, _ = scene([(dead, 10, 10), ("Necromancer, general", 40, 10)], [FAR])
    hurt(battle, general, 2)
    takes_a_turn(battle, B, Leadership=5)
    assert unit.wounds == 20 - 10
