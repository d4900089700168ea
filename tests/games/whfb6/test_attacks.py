"""Each weapon, save and shot changes the odds, by the amount worked out from the rules."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.whfb6.helpers import KILLER, dummy, herd, horse, soldier
from tests.support import assert_pmf, exactly, proves

H = F(1, 2)
CHARGE = {"charge": True}
SHOOT = {"missile": True}
FAR = SHOOT | {"distance": 13}
MOUNTED = {"steed": horse(A=0)}


def sixths(*numbers):
    """The chance of several rolls in a row, each given as the faces that pass."""
    chance = F(1)
    for number in numbers:
        chance *= F(number, 6)
    return chance


def case(rules, options, target, expected, how=None, a=None, **b):
    units = soldier(f"A, {options}", **a or {}), dummy(f"B, {target}", **b)
    marks = proves(*rules.split())
    return pytest.param(*units, how or {}, expected, marks=marks, id=f"{rules} {options} {target}")


# A plain soldier does 3/6 x 3/6. Each product below runs: hit, wound, failed save.
@pytest.mark.parametrize(
    ("attacker", "target", "how", "expected"),
    [
        case("attack-sequence", "", "", sixths(4, 3), WS=2),
        case("attack-sequence", "", "", sixths(3, 1), WS=6, T=6),
        case("attack-sequence", "", "", sixths(2, 5), WS=7, T=1),
        case("attack-sequence", "+1 to wound", "", 0, T=7),
        case("attack-sequence", "-5 to hit", "+9 to save", sixths(1, 3, 1)),
        case("attack-sequence", "", "ward 5+, warpaint", sixths(3, 5, 4), a={"S": 9}),
        case("additional-hand-weapon", "additional hand weapon", "", 2 * sixths(3, 3)),
        case("additional-hand-weapon", "additional hand weapon", "", sixths(3, 3), a=MOUNTED),
        case("halberd heavy-armour", "halberd", "heavy armour", sixths(3, 4, 5)),
        case("great-weapon superheavy-armour", "great weapon", "superheavy", sixths(3, 5, 5)),
        case("flail", "flail", "", sixths(3, 5)),
        case("morning-star", "morning star", "", sixths(3, 4)),
        case("spear", "spear", "", sixths(3, 4), CHARGE, MOUNTED),
        case("spear", "spear", "", sixths(3, 3), CHARGE),
        case("lance", "lance", "", sixths(3, 5), CHARGE, MOUNTED),
        case("lance", "lance", "", sixths(3, 3), a=MOUNTED),
        case("cavalry-hammer", "cavalry hammer", "", sixths(3, 5), CHARGE, MOUNTED),
        case("cavalry-hammer", "cavalry hammer", "", sixths(3, 4), a=MOUNTED),
        case("pistol-in-combat", "pistol", "superheavy", sixths(3, 4, 5)),
        case("pistol-in-combat", "halberd, pistol", "superheavy", sixths(3, 4, 4)),
        case("choppa", "choppa", "", sixths(3, 4), CHARGE),
        case("choppa", "spear, choppa", "", sixths(3, 3), CHARGE),
        case("choppa", "", "choppa, shield", sixths(3, 3, 5)),
        case("shield", "", "shield", sixths(3, 3, 4)),
        case("shield", "", "shield, spear", sixths(3, 3, 5)),
        case("shield", "", "shield, halberd", sixths(3, 3)),
        case("shield", "bow", "shield, halberd", sixths(3, 3, 5), SHOOT),
        case("shield", "", "shield", sixths(3, 3, 4), **MOUNTED),
        case("hand-weapon", "", "halberd, hand weapon and shield", sixths(3, 3, 4)),
        case("light-armour scaly-skin", "", "light armour, scaly skin", sixths(3, 3, 4)),
        case("barding", "", "barding", sixths(3, 3, 4), **MOUNTED),
        case("thick-skinned", "", "", sixths(3, 3, 4), steed=horse(rules=["thick-skinned"], T=4)),
        case("warpaint", "great weapon", "warpaint", sixths(3, 5, 5)),
        case("armour-piercing", "armour piercing", "heavy armour", sixths(3, 3, 5)),
        case("daemonic-aura", "", "daemonic", sixths(3, 3, 4)),
        case("magical-attacks", "magical attacks", "daemonic", sixths(3, 3)),
        case("poison", "poison", "", sixths(1) + sixths(2, 3)),
        case("hatred", "hatred", "", F(3, 4) * H),
        case("killing-blow", "killing blow", "superheavy", H * (sixths(2, 3) + 3 * sixths(1)), W=3),
        case("killing-blow", "killing blow", "ward 4+", H * H * (sixths(2) + 2 * sixths(1)), W=2),
        case("killing-blow", "killing blow", "", sixths(3, 3), W=3, unit_strength=3),
        case("large-target", "killing blow", "large target", sixths(3, 3), W=3),
        case("horns", "horns", "", sixths(3, 4), CHARGE),
        case(
            "great-horns",
            "",
            "",
            sixths(3, 3) + sixths(3, 5),
            CHARGE,
            {"steed": horse(rules=["great horns"])},
        ),
        case("frenzy", "frenzy", "", 3 * sixths(3, 3), a={"steed": horse()}),
        case(
            "raving-mad-nutters",
            "",
            "",
            2 * sixths(3, 3),
            a={"type": "raving mad nutters", "models": 1},
        ),
        case("heroes", "", "", 3 * sixths(4, 4), a={"kind": "hero"}),
        case("champion", "champion", "", 2 * sixths(4, 4), a={"champion": ["+1 WS", "+1 S"]}),
        case("defended-obstacle", "+1 to hit", "defended obstacle", sixths(1, 3)),
        case("defended-obstacle", "", "defended obstacle", sixths(3, 3), {"flank": True}),
        case("shooting", "bow", "", sixths(5, 3), SHOOT, {"BS": 8}),
        case("bs-zero", "bow, +3 to hit", "", 0, SHOOT, {"BS": 0}),
        case("short-bow", "short bow", "", sixths(2, 3), SHOOT | {"distance": 9}),
        case("bow", "bow, halberd", "", sixths(2, 3), FAR),
        case("longbow", "longbow", "", sixths(3, 3), FAR),
        case("crossbow", "crossbow", "heavy armour", sixths(3, 4, 5), FAR),
        case("handgun", "handgun", "heavy armour", sixths(2, 4), FAR),
        case("repeater-crossbow", "repeater crossbow", "", 2 * sixths(2, 3), SHOOT),
        case("single-shot", "repeater crossbow, single shot", "", sixths(3, 3), SHOOT),
        case("pistol", "pistol, moved, long range", "superheavy", sixths(3, 4, 5), SHOOT),
        case("sling", "sling", "", 2 * sixths(2, 3), SHOOT | {"distance": 9}),
        case("sling", "sling", "", sixths(2, 3), FAR),
        case("javelins", "javelins, moved", "", sixths(3, 4), SHOOT, {"S": 4}),
        case("throwing-stars", "throwing knives, long range", "", sixths(3, 3), SHOOT),
        case("throwing-axes", "throwing axes", "", sixths(3, 4), SHOOT),
        case("moved", "bow, moved", "", sixths(2, 3), SHOOT),
        case("long-range", "bow, long range", "", sixths(2, 3), SHOOT),
        case("stand-and-shoot", "bow, stand and shoot", "", sixths(2, 3), SHOOT),
        case("soft-cover", "bow", "soft cover", sixths(2, 3), SHOOT),
        case("hard-cover", "bow", "hard cover", sixths(1, 3), SHOOT),
        case("large-target", "bow", "large target", sixths(4, 3), SHOOT),
        case("skirmish", "bow", "skirmish", sixths(2, 3), SHOOT),
        case("lone-character", "bow", "skirmish", sixths(2, 3), SHOOT, slot="hero"),
        case("lone-character", "bow", "", sixths(2, 3), SHOOT, slot="hero"),
        case("seven-to-hit", "bow, moved", "hard cover", sixths(1, 3, 3), SHOOT),
        case("seven-to-hit", "bow, moved", "hard cover, skirmish", sixths(1, 1, 3), FAR),
        case("seven-to-hit", "bow, moved", "hard cover, skirmish", 0, FAR, {"BS": 2}),
        case("poison-needs-a-six", "bow, poison", "hard cover", sixths(1), SHOOT),
        case("poison-needs-a-six", "bow, poison", "hard cover", sixths(1, 3, 3), FAR),
    ],
)
def test_one_model_s_attacks(attacker, target, how, expected):
    assert ww.odds(attacker, target, **how).damage.mean == exactly(expected)


@pytest.mark.parametrize(
    ("phrase", "target", "expected"),
    [
        ("+1 to hit", "", 2 * sixths(4, 3)),
        ("", "-1 to be hit", 2 * sixths(2, 3)),
        ("re-roll hit 1s", "", 2 * sixths(7, 3, 3)),
        ("re-roll failed wounds", "", 2 * H * F(3, 4)),
        ("+1 attack", "", 4 * sixths(3, 3)),
        ("hit 6: 2 hits", "", 2 * sixths(4, 3)),
        ("hit 6: auto-wound", "", 2 * (sixths(1) + sixths(2, 3))),
        ("wound 6: +1 damage", "", 2 * sixths(3, 4)),
        ("", "ward 5+", 2 * sixths(3, 3, 4)),
        ("", "+1 to save", 2 * sixths(3, 3, 5)),
        ("on the charge: +1 strength", "", 2 * sixths(3, 4)),
        ("round 1: rider: +1 attack", "", 3 * sixths(3, 3)),
        ("steed: hatred", "", sixths(3, 3) + F(3, 4) * H),
    ],
)
def test_phrases_cover_rider_and_steed_unless_narrowed(phrase, target, expected):
    found = ww.odds(soldier(f"A, {phrase}", steed=horse()), dummy(f"B, {target}"), charge=True)
    assert found.damage.mean == exactly(expected)


def blows(line, *joined, target=None, **how):
    """The attacks that a unit makes."""
    attacker = soldier(f"{line}, {KILLER}", *joined) if isinstance(line, str) else line
    return ww.odds(attacker, target or dummy("50 B"), **how).damage.mean


@proves("files-in-contact")
def test_a_wide_unit_fights_with_the_files_opposite_and_two_more():
    assert blows("10 A, 10 wide", target=dummy("3 B")) == 5
    assert blows("10 A, 10 wide", target=dummy("4 B", T=4)) == 7


@proves("fight-in-ranks", "spear", "pike")
def test_extra_ranks_fight_and_one_fewer_after_moving():
    assert [blows("25 A, spear"), blows("25 A, spear", charge=True), blows("7 A, spear")] == [
        10,
        5,
        7,
    ]
    assert [blows("25 A, pike"), blows("25 A, pike, moved")] == [20, 15]


@proves("high-ground")
def test_one_rank_shoots_and_two_from_a_hill():
    assert blows("15 A, bow", missile=True) == 15
    assert blows("15 A, bow, 5 wide", missile=True) == 5
    assert blows("15 A, bow, 5 wide, on a hill", missile=True) == 10


@proves("stupidity")
def test_half_of_the_stupid_fight_and_the_odd_one_on_a_four():
    found = ww.odds(soldier(f"5 A, stupid, {KILLER}"), dummy("50 B"))
    assert_pmf(found.damage, {5: F(21, 36), 3: F(15, 72), 2: F(15, 72)})
    assert blows("5 A, stupid", charge=True) == blows("5 A, stupid, immune to psychology") == 5
    stupid_steeds = soldier(f"4 A, {KILLER}", steed=horse(rules=["stupidity"]))
    assert_pmf(ww.odds(stupid_steeds, dummy("50 B")).damage, {8: F(21, 36), 6: F(15, 36)})


def test_a_wound_that_kills_does_not_spill_to_the_next_model():
    found = ww.odds(soldier(f"A, {KILLER}, +2 damage", A=2), dummy("4 B", W=2))
    assert (found.damage.mean, found.lost.mean, found.slain.mean) == (6, 4, 2)
    found = ww.odds(soldier("A, auto-hit, killing blow"), dummy("2 B, 1 wound lost", W=3))
    assert_pmf(found.lost, {0: H, 1: F(2, 6), 2: F(1, 6)})


@proves("troops-first")
def test_blows_that_kill_the_last_trooper_do_not_reach_the_character():
    found = ww.odds(soldier(f"A, {KILLER}", A=5), dummy("2 B", dummy("Hero", W=3)))
    assert (found.damage.mean, found.lost.mean, found.destroyed) == (5, 2, 0)


def test_a_character_takes_a_place_in_the_front_rank():
    assert blows("10 A", soldier(f"Hero, {KILLER}", A=3)) == 4 + 3


def test_two_units_attack_together():
    found = ww.odds("10 Halberdiers & 5 Knights", "20 Goblins", charge=True, game="whfb6")
    # Goblins save on a 5+ with hand weapon and shield. The horses are WS 3 against 2.
    assert found.damage.mean == exactly(5 * (sixths(4, 4, 5) + sixths(4, 5) + sixths(4, 3, 4)))


@proves("masters-in-the-rear", "characters-in-herds", "whip")
def test_masters_and_characters_stay_behind_the_beasts():
    masters, hero = {"A": 3}, soldier(f"Hero, {KILLER}", A=4)
    assert blows(herd(f"14 A, {KILLER}", hero, masters=masters)) == 5
    assert blows(herd(f"14 A, whip, {KILLER}", masters=masters)) == 5 + 2
    # In one line the master is in contact, and his whip is a second hand weapon.
    assert blows(herd(f"A, 7 wide, whip, {KILLER}", masters=masters)) == 6 + 4
    hounds = {"M": 7}
    assert blows(herd(f"7 A, whip, {KILLER}", beasts=hounds)) == 5 + 1
    assert blows(herd(f"14 A, whip, {KILLER}", beasts=hounds)) == 5


@proves("herd-shooting")
def test_a_hit_on_a_herd_strikes_a_master_on_a_six():
    archers = soldier(f"2 A, bow, {KILLER}")
    assert_pmf(ww.odds(archers, herd(), missile=True).lost, {1: F(1, 36), 2: F(35, 36)})
    found = ww.odds(soldier("6 A, bow"), herd("B, heavy armour"), missile=True)
    assert found.damage.mean == exactly(6 * H * H * (F(5, 6) + sixths(1, 4)))


@pytest.mark.parametrize(
    ("line", "distance", "message"),
    [
        ("A", None, "has no missile weapon"),
        ("A, crossbow, moved", None, "cannot shoot this weapon after moving"),
        ("A, bow", 25, 'shoots 24", and the target is 25" away'),
    ],
)
def test_a_shot_that_cannot_be_taken_is_refused(line, distance, message):
    with pytest.raises(ww.InputError, match=message):
        ww.odds(soldier(line), dummy(), missile=True, distance=distance)
