"""Shots and melees on a Ninth Age table. Dice are loaded, so each figure is from the rules."""

import pytest

from tests.battles.regiments import (
    A,
    answer,
    assert_fights_as_fight,
    hurt,
    logged,
    margins,
    meet,
    melee_phase,
    said,
    shooting_phase,
    thrown,
)
from tests.battles.stage import EAST, SOUTH, WEST, load_dice, play_phase
from tests.games.t9a.helpers import dummy, soldier
from tests.games.t9a.scenes import scene
from tests.support import made, proves


def lord(line, **stats):
    """A character who makes no attacks."""
    return made("t9a", line, category="Character", points=50, **dummy(**stats).design.record)


def duel(a, b, *others, charging=True, terrain=(), **faces):
    """One round in which A's first unit meets B's, and `others` of B stand by."""
    battle, ours, theirs, *_ = scene([(a, 20, 14)], [(b, 20, 24), *others], terrain=terrain)
    meet(battle, ours, theirs, charging=charging)
    load_dice(battle, **faces)
    melee_phase(battle)
    return battle, ours, theirs


@proves("attack-sequence", "agility-steps", "combat-score", "break-test", "pursuit")
@pytest.mark.parametrize(
    ("a", "b", "facing"),
    [
        (
            "8 Barrow Knights, standard, with (Barrow King, steed, lance)",
            "20 Imperial Guard",
            "front",
        ),
        ("25 State Infantry, spear, 10 wide", "20 Ghouls", "front"),
        ("8 Electoral Cavalry", "25 State Infantry, standard", "flank"),
        ("4 Tribesmen", "20 Imperial Guard, with (Marshal, battle standard)", "rear"),
        ("3 Ghasts", "12 State Marksmen, 6 wide", "front"),
    ],
)
def test_two_units_in_contact_fight_as_fight_says(a, b, facing):
    assert_fights_as_fight("t9a", a, b, facing)


@proves("shooting", "terrain", "long-range", "soft-cover", "hard-cover", "moved")
@pytest.mark.parametrize(
    ("y", "kind", "moved", "needs"),
    [(20, "", 0, 4), (30, "", 0, 5), (20, "forest", 0, 5), (20, "ruins", 0, 6), (20, "", 1, 6)],
)
def test_two_ranks_shoot_with_each_modifier(y, kind, moved, needs):
    terrain = [{"kind": kind, "x": 20, "y": y, "diameter": 6}] * bool(kind)
    for face, lost in ((needs, 10), (needs - 1, 0)):
        guns = [("15 State Marksmen, 5 wide", 20, 10)]
        battle, unit, foe = scene(guns, [("20 Zombies", 20, y)], terrain=terrain)
        unit.moved = bool(moved)
        load_dice(battle, hit=face, wound=6)
        shooting_phase(battle)
        assert 20 - foe.wounds == lost


@proves("line-of-sight")
@pytest.mark.parametrize(
    ("hill", "screen", "seen"), [(20, 0, 0), (10, 1, 1), (45, 1, 0), (45, 0, 1)]
)
def test_hills_and_units_block_sight_but_not_from_a_hill(hill, screen, seen):
    own = [("12 State Marksmen", 20, 10), ("20 State Infantry, 10 wide", 20 if screen else 50, 16)]
    terrain = [{"kind": "hill", "x": 20, "y": hill, "diameter": 8}]
    battle, *_ = scene(own, [("20 Zombies", 20, 30)], terrain=terrain)
    shooting_phase(battle)
    assert len(logged(battle, "shoot")) == seen


@proves("panic", "fearless")
@pytest.mark.parametrize(
    ("line", "hits", "shaken"),
    [("20 Dummy", 5, 1), ("20 Dummy", 4, 0), ("8 Dummy", 2, 0), ("20 Dummy, Fearless", 5, 0)],
)
def test_a_quarter_lost_to_shots_shakes_a_unit_where_it_stands(line, hits, shaken):
    battle, _, foe = scene([("12 State Marksmen", 20, 10)], [(dummy(line), 20, 20)])
    front = foe.shape.front
    load_dice(battle, hit=[6] * hits + [1] * 12, wound=6, Discipline=4)
    shooting_phase(battle)
    assert (foe.fleeing, foe.shape.front) == (shaken, pytest.approx(front))


@proves("general", "near-general", "battle-standard", "near-battle-standard")
@pytest.mark.parametrize(
    ("leader", "x", "holds"),
    [("general", 32, True), ("general", 40, False), ("BSB", 32, True), ("BSB", 40, False)],
)
def test_leaders_steady_their_friends_within_twelve_inches(leader, x, holds):
    # The charge and two ranks against two ranks: lost by 1, so 8 passes only on the General's 9.
    dice = {"Break Test": 4, "Break Test, re-rolled": 1, "flight": 6, "pursuit": 1}
    _, _, foe = duel(dummy("10 A"), dummy("10 B"), (f"Marshal, {leader}", x, 24), **dice)
    assert foe.fleeing != holds


@proves("unstable", "stubborn", "battle-standard", "bodyguard")
@pytest.mark.parametrize(
    ("line", "bearer", "lost"),
    [
        ("15 Dead, Unstable", 60, 5),
        ("15 Dead, Unstable, Stubborn", 60, 3),
        ("5 Dead, Unstable, +2 combat score", 30, 4),
        ("10 Dead, Unstable, +1 combat score", 30, 3),
        ("20 Dead, Unstable, -1 combat score", 30, 2),
        ("20 Dead, Unstable, Stubborn, -1 combat score", 30, 0),
        ("14 Dead, Unstable, Bodyguard", 60, 3),
    ],
)
def test_unstable_loses_the_margin_less_each_reduction(line, bearer, lost):
    guarded = [lord("Lord, Unstable")] * ("Bodyguard" in line)
    winner, dead = dummy("5 A, +6 combat score"), dummy(line, *guarded)
    battle, _, foe = duel(winner, dead, ("Barrow King, BSB", bearer, 24))
    assert margins(battle) == [5]
    assert foe.full_wounds - foe.wounds == lost
    assert not thrown(battle, "Break Test")


@proves("unstable")
def test_unstable_takes_the_troops_first_and_then_the_characters_evenly():
    lords = [lord(f"{name}, Unstable", HP=4) for name in ("Lord", "Lady")]
    battle, _, foe = duel(dummy("5 A, +5 combat score"), dummy("2 Dead, Unstable", *lords))
    assert margins(battle) == [7]
    assert sorted(member.wounds for member in foe.members) == [1, 2]


@proves("bodyguard")
@pytest.mark.parametrize(("rule", "holds"), [(", Bodyguard", True), ("", False)])
def test_a_bodyguard_is_steadfast_with_its_character(rule, holds):
    guard = dummy(f"9 Guard{rule}", lord("Lord"))
    _, _, foe = duel(dummy("20 A"), guard, Break_Test=3, flight=6, pursuit=1)
    assert foe.fleeing != holds


@proves("dying-blow")
@pytest.mark.parametrize(("rule", "lost"), [(", Dying Blow", 5), ("", 0)])
def test_dying_blow_strikes_from_the_grave(rule, lost):
    _, unit, foe = duel(soldier("10 A"), soldier(f"5 B{rule}"), hit=6, wound=6)
    assert (10 - unit.wounds, foe.wounds) == (lost, 0)


@proves("lance", "lethal-strike", "multiple-wounds", "barrow-multiple-wounds")
@pytest.mark.parametrize(
    ("charging", "wound", "armour", "lost"),
    [(True, 2, 0, 10), (False, 2, 0, 0), (True, 5, 6, 0), (True, 6, 6, 10)],
)
def test_the_weapon_rules_of_the_barrow_knights(charging, wound, armour, lost):
    # Against Res 4 a lance wounds on 2+ and a rider without it on 4+. The steeds' blows are saved.
    foes = dummy("10 B, Unstable, +20 combat score", HP=2, Res=4, Arm=armour)
    _, _, foe = duel("5 Barrow Knights", foes, charging=charging, hit=6, wound=wound, save=6)
    assert 20 - foe.wounds == lost


@proves("lance")
@pytest.mark.parametrize(
    ("kit", "charging", "lost"),
    [("lance", True, (0, 5)), ("", True, (5, 0)), ("lance", False, (5, 0))],
)
def test_a_charging_lance_strikes_sooner_and_harder_and_through_armour(kit, charging, lost):
    # Agi 4, +1 for the charge and +1 for the lance, beats 5. Only Str 5 wounds on a 2.
    riders = soldier(f"5 A, Mount, {kit}", Agi=4)
    _, unit, foe = duel(
        riders, soldier("5 B", Agi=5, Str=5, Arm=2), charging=charging, hit=6, wound=2, save=6
    )
    assert (5 - unit.wounds, 5 - foe.wounds) == lost


@proves("lethal-strike")
@pytest.mark.parametrize(
    ("rule", "save", "lost"),
    [
        ("Lethal Strike", "Regeneration 3+", 5),
        ("", "Regeneration 3+", 0),
        ("Lethal Strike", "Aegis 3+", 0),
    ],
)
def test_a_lethal_strike_denies_regeneration_but_not_aegis(rule, save, lost):
    foes = dummy(f"20 B, +20 combat score, {save}")
    _, _, foe = duel(soldier(f"5 A, {rule}"), foes, hit=6, wound=6, ward=6, flight=6, pursuit=1)
    assert 20 - foe.wounds == lost


@proves("multiple-wounds")
@pytest.mark.parametrize(("rule", "lost"), [("Multiple Wounds (5)", 3), ("", 1)])
def test_multiple_wounds_stop_at_the_full_hp_of_a_troll_that_is_already_hurt(rule, lost):
    trolls = dummy("3 Trolls, +20 combat score", HP=3)
    battle, unit, foe = scene([(soldier(f"1 A, {rule}"), 20, 14)], [(trolls, 20, 24)])
    hurt(battle, foe, 2)
    meet(battle, unit, foe)
    load_dice(battle, hit=6, wound=6, Break_Test=1, flight=6, pursuit=1)
    melee_phase(battle)
    assert 7 - foe.wounds == lost


@proves("shield")
@pytest.mark.parametrize(
    ("kit", "shot", "struck"), [("shield", 0, 0), ("shield, great weapon", 0, 5), ("", 5, 5)]
)
def test_a_shield_saves_except_in_melee_with_both_hands_full(kit, shot, struck):
    foes = [(dummy(f"30 B, +20 combat score, {kit}"), 20, 24)]
    battle, unit, foe = scene([(soldier("5 A, longbow"), 20, 14)], foes)
    load_dice(battle, hit=6, wound=6, save=6, flight=6, pursuit=1)
    shooting_phase(battle)
    assert 30 - foe.wounds == shot
    meet(battle, unit, foe)
    melee_phase(battle)
    assert 30 - foe.wounds == shot + struck


@proves("shield", "hand-weapon")
@pytest.mark.parametrize(("kit", "lost"), [("shield", 0), ("shield, spear", 5), ("", 5)])
def test_a_shield_parries_only_with_a_hand_weapon(kit, lost):
    foes = dummy(f"20 B, +20 combat score, {kit}")
    _, _, foe = duel(soldier("5 A", Off=5), foes, hit=3, wound=6, save=1, flight=6, pursuit=1)
    assert 20 - foe.wounds == lost


@proves("swiftstride", "horror", "fearless", "pursuit")
@pytest.mark.parametrize(
    ("winner", "loser", "fled", "chased"),
    [
        ("", "", 2, 2),
        ("Swiftstride", "Swiftstride", 3, 3),
        ("Horror", "", 4, 2),
        ("Horror", "Fearless", 2, 2),
    ],
)
def test_the_dice_of_a_flight_and_a_pursuit(winner, loser, fled, chased):
    units = dummy(f"10 A, {winner}"), dummy(f"10 B, {loser}")
    battle, _, foe = duel(*units, Break_Test=6, flight=3, pursuit=3)
    assert [len(thrown(battle, name)) for name in ("flight", "pursuit")] == [fled, chased]
    assert not foe.wounds


@proves("several-units", "surrounded")
def test_a_side_adds_up_its_flanks_and_banners_and_takes_its_deepest_ranks():
    own = [
        (dummy("15 Front, standard"), 20, 14),
        (dummy("5 Left, standard"), 10, 24, EAST),
        (dummy("10 Right"), 30, 24, WEST),
    ]
    battle, *units, foe = scene(own, [(dummy("20 B, Unstable"), 20, 24, SOUTH)])
    for unit, facing in zip(units, ("front", "flank", "flank"), strict=True):
        meet(battle, unit, foe, facing)
    melee_phase(battle)
    # The charge 1, ranks 3, banners 2 and two flanks 4, against 4 ranks less the flankers' 3.
    assert margins(battle) == [10 - 1]


@proves("several-units")
def test_no_model_strikes_at_two_enemies():
    own = [(dummy("5 Front"), 20, 14), (dummy("5 Left"), 10, 24, EAST)]
    battle, front, left, foe = scene(own, [(soldier("1 B, Unstable", HP=20), 20, 24)])
    meet(battle, front, foe)
    meet(battle, left, foe, "flank")
    melee_phase(battle)
    assert len(thrown(battle, "hit")) == 1


@proves("terrain")
@pytest.mark.parametrize(("kind", "margin"), [("forest", 3), ("water", 3), ("ruins", -1)])
def test_ranks_score_nothing_in_a_forest_or_water(kind, margin):
    terrain = [{"kind": kind, "x": 20, "y": 24, "diameter": 2}]
    battle, *_ = duel(dummy("10 A"), dummy("20 B"), terrain=terrain)
    assert margins(battle) == [margin]


@proves("terrain")
@pytest.mark.parametrize(("y", "lost"), [(22, 0), (40, 5)])
def test_a_charge_over_a_wall_hits_at_minus_one(y, lost):
    terrain = [{"kind": "wall", "x": 20, "y": y, "length": 8}]
    foes = dummy("20 B, +9 combat score")
    _, _, foe = duel(soldier("5 A"), foes, terrain=terrain, hit=4, wound=6, flight=6, pursuit=1)
    assert 20 - foe.wounds == lost


@proves("spoils-of-war", "standard")
@pytest.mark.parametrize(
    ("ours", "theirs", "tokens"),
    [("standard", "standard", 1), ("standard", "", 0), ("standard, Light Troops", "standard", 0)],
)
def test_a_scoring_unit_takes_a_token_from_another_and_drops_it_when_shaken(ours, theirs, tokens):
    units = [(soldier(f"10 A, {ours}"), 20, 14)], [(dummy(f"5 B, {theirs}"), 20, 24)]
    battle, unit, foe = scene(*units)
    answer(battle, A, "overrun or hold", "hold")
    meet(battle, unit, foe)
    load_dice(battle, hit=6, wound=6, Discipline=1)
    play_phase(battle, "melee")
    assert unit.trophies == tokens
    assert battle.outcome() == (A, ["16 Battle Points to 4", "19 Battle Points to 1"][tokens])
    unit.fleeing = True
    play_phase(battle, "rally")
    assert not unit.trophies


@proves("victory-points")
@pytest.mark.parametrize(
    ("lost", "shaken", "points"),
    [(18, 0, 0), (19, 0, 103), (0, 1, 103 + 33), (19, 1, 205 + 33), (25, 0, 205)],
)
def test_victory_points_for_the_shaken_the_decimated_and_the_dead(lost, shaken, points):
    foes = [("25 State Infantry, with (Marshal)", 20, 30)]
    battle, _, foe = scene([("20 Zombies", 20, 10)], foes)
    hurt(battle, foe, lost)
    foe.fleeing = bool(shaken)
    assert battle.victory_points(A) == points


@proves("several-units", "pursuit")
def test_both_losers_flee_though_their_enemy_can_pursue_only_one():
    foes = [(dummy("5 B"), 17.5, 24), (dummy("5 C"), 22.5, 24)]
    battle, unit, *losers = scene([(dummy("30 A, 10 wide"), 20, 14)], foes)
    meet(battle, unit, losers[0])
    load_dice(battle, Break_Test=6, flight=6, pursuit=1)
    melee_phase(battle)
    assert (len(said(battle, "flees")), len(said(battle, "pursues"))) == (2, 1)


def test_a_rider_whose_troops_fall_stays_in_the_gap_that_they_leave():
    # His base is 0.98" across, and the gap between the two blocks is 1.3" deep.
    own = [
        ("1 Imperial Guard, with (Marshal, steed)", 20, 20),
        (dummy("100 A, 20 wide"), 20, 17.15),
    ]
    battle, unit, behind, ahead = scene(own, [(dummy("100 B, 20 wide"), 20, 22.4)])
    assert ahead.shape.front[1] - behind.shape.front[1] == pytest.approx(1.3, abs=0.02)
    hurt(battle, unit, 1)
    assert (unit.shape.x, unit.shape.y) == pytest.approx((20, 20), abs=0.5)
