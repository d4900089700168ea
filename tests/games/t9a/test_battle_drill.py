"""Command tests, Combat Reforms, Stand and Shoot and Weapon Masters on a Ninth Age table."""

import pytest

from tests.battles.regiments import B, answer, apart, charge, logged, meet, melee_phase, order
from tests.battles.stage import EAST, NORTH, SOUTH, evaluator_of, load_dice, play_phase
from tests.games.t9a.helpers import dummy, soldier
from tests.games.t9a.scenes import scene
from tests.support import proves
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.blocks.alternating.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.alternating.fleeing import flee_straight, rout
from warwright.tabletop.engine.orders import Charge

STARTS = {"flank": (10, 24, EAST), "rear": (20, 34, SOUTH)}


@proves("disciplined", "unruly")
@pytest.mark.parametrize(
    ("rules", "faces", "rallies"),
    [
        ("", [6, 3, 3], False),
        ("Disciplined", [6, 3, 3], True),
        ("", [3, 3, 6], True),
        ("Unruly", [3, 3, 6], False),
        ("Disciplined, Unruly", [6, 3, 3], False),
    ],
)
def test_a_command_test_is_minimised_or_maximised(rules, faces, rallies):
    battle, unit, _ = scene([(dummy(f"20 A, {rules}"), 20, 24)], [(dummy("5 B"), 20, 44)])
    rout(unit, None)
    load_dice(battle, Discipline=faces, flight=1)
    play_phase(battle, "rally")
    assert unit.fleeing != rallies


@proves("disciplined")
def test_a_courage_test_is_no_command_test():
    battle, unit, _ = scene([(dummy("20 A, Disciplined"), 20, 24)], [(dummy("5 B"), 20, 44)])
    load_dice(battle, Discipline=[6, 3, 3])
    assert battle.fails_panic_test(unit, None)


@proves("combat-reform")
@pytest.mark.parametrize(
    ("facing", "face", "heading", "blows"),
    [("flank", 3, (-1, 0), 10), ("rear", 3, (0, 1), 10), ("flank", 4, (0, -1), 3)],
)
def test_a_command_test_turns_a_unit_to_face_its_enemy(facing, face, heading, blows):
    # Its flank is 3 models long, and its front of 5 has a rank in support.
    foes = [(soldier("15 B, +16 combat score"), 20, 24)]
    battle, unit, foe = scene([(dummy("30 A, Unstable, +9 combat score"), *STARTS[facing])], foes)
    meet(battle, unit, foe, facing)
    load_dice(battle, hit=1, Break_Test=1, Discipline=face)
    melee_phase(battle)
    assert (foe.shape.ux, foe.shape.uy) == pytest.approx(heading)
    melee_phase(battle)
    assert len(logged(battle, "melee")[-1]["dice"][0]["faces"]) == blows


@proves("combat-reform")
def test_a_unit_engaged_on_two_sides_cannot_reform():
    own = [(dummy("5 Left"), *STARTS["flank"]), (dummy("5 Front"), 20, 14)]
    battle, left, front, foe = scene(own, [(dummy("20 B"), 20, 24)])
    meet(battle, left, foe, "flank")
    meet(battle, front, foe)
    load_dice(battle, Break_Test=1, Discipline=1)
    melee_phase(battle)
    assert foe.foes == {left: "flank", front: "front"}


@proves("stand-and-shoot")
@pytest.mark.parametrize(
    ("rule", "heading", "inches", "lost"),
    [
        ("Stand and Shoot", SOUTH, 5, 10),
        ("", SOUTH, 5, 0),
        ("Stand and Shoot", SOUTH, 3, 0),
        ("Stand and Shoot", NORTH, 5, 0),
    ],
)
def test_stand_and_shoot_meets_a_charge_to_the_front_from_beyond_its_cha(
    rule, heading, inches, lost
):
    foes = [(soldier(f"15 B, handgun, {rule}, 5 wide"), 20, 24, heading)]
    battle, unit, foe = scene([(dummy("20 A"), 20, 10)], foes)
    apart(battle, unit, foe, inches)
    load_dice(battle, hit=4, wound=6)
    charge(battle, unit, foe)
    assert (20 - unit.wounds, foe in unit.foes, unit.fleeing) == (lost, True, False)


@proves("stand-and-shoot")
def test_only_the_first_charger_is_shot():
    own = [(dummy("20 A"), 17, 14), (dummy("20 C"), 23, 14)]
    battle, *units, foe = scene(own, [(soldier("10 B, bow, Stand and Shoot, 10 wide"), 20, 24)])
    load_dice(battle, hit=[6] + [1] * 20, wound=6, charge=6)
    for unit in units:
        order(battle, unit, Charge(foe))
    declare_charges(battle)
    move_chargers(battle)
    assert (len(foe.foes), len(logged(battle, "shoot"))) == (2, 1)


@proves("weapon-master", "hand-weapon")
@pytest.mark.parametrize(("rule", "lost"), [("Weapon Master", [0, 5]), ("", [5, 10])])
def test_a_weapon_master_may_parry_in_one_round_and_not_the_next(rule, lost):
    foes = [(dummy(f"20 B, +20 combat score, shield, spear, {rule}"), 20, 24)]
    battle, unit, foe = scene([(soldier("5 A", Off=5), 20, 14)], foes)
    meet(battle, unit, foe)
    load_dice(battle, hit=3, wound=6, save=1)
    battle.attack_cache.margin = lambda *_: 0
    for weapon, so_far in zip(("Hand Weapon", "Spear"), lost, strict=True):
        answer(battle, B, "weapon", weapon)
        melee_phase(battle)
        assert 20 - foe.wounds == so_far


@pytest.mark.parametrize(
    ("enemy", "weapon"),
    [(dummy("20 A", Res=5), "Great Weapon"), (soldier("20 A", Off=5, Res=1, Agi=1), None)],
)
def test_the_tactician_picks_the_weapon_that_suits_the_enemy(enemy, weapon):
    masters = soldier("20 B, heavy armour, shield, great weapon, Weapon Master")
    battle, unit, foe = scene([(enemy, 20, 14)], [(masters, 20, 24)])
    battle.players[B] = PLAYERS["tactician"](evaluator_of(battle), B)
    meet(battle, unit, foe)
    battle.before_melee_round([unit, foe])
    held = foe.members[0].profile.regiment.weapon
    assert (held and held.label) == weapon


@proves("charge-reactions")
@pytest.mark.parametrize("charging", [True, False])
def test_a_unit_that_flees_into_its_charger_is_destroyed(charging):
    battle, unit, foe = scene([(dummy("20 A"), 20, 14)], [(dummy("20 B"), 20, 20)])
    unit.declared = foe if charging else None
    load_dice(battle, Dangerous_Terrain=1)
    rout(foe, None)
    flee_straight(battle, foe, (0, -1), 12)
    assert foe.present != charging


def test_namesakes_strike_under_their_numbers():
    own = [(soldier("5 Twins"), *STARTS["flank"]), (soldier("5 Twins"), 20, 14)]
    battle, left, front, foe = scene(own, [(dummy("20 B"), 20, 24)])
    meet(battle, left, foe, "flank")
    meet(battle, front, foe)
    melee_phase(battle)
    blows = [event["text"] for event in logged(battle, "melee")]
    assert all(any(text.startswith(f"Twins {n} (A) ") for text in blows) for n in (1, 2))
