"""Each rule of an attack changes an outcome, by the amount worked out from its text."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.arcana.helpers import SURE, dummy, hero, soldier
from tests.support import assert_pmf, exactly, proves

H = F(1, 2)
BOW = '20" 1/3 Str(0)'
NO_LOOSE_SAVE = {"settings": {"skirmish-save": 0}}


def six(faces):
    return F(faces, 6)


def mean(attacker, target, **how):
    return ww.odds(attacker, target, **how).damage.mean


def case(rules, attack, options, target, expected, **stats):
    marks = proves(*rules.split())
    return pytest.param(attack, options, target, stats, expected, marks=marks, id=rules)


def elemental(element):
    attack = f"1/3 Str(1), {element}"
    yield case(f"{element} {element}-immune", attack, "", f"{element} immune", 0)
    rules = f"a3 {element}-sensitive"
    yield case(rules, attack, "", f"{element} sensitive", H * six(4), Armour="4 fixed")


# Each product runs: dice, hit, failed save, wounds.
@pytest.mark.parametrize(
    ("attack", "options", "target", "stats", "expected"),
    [
        case("attack-sequence", "2/4 Str(1)", "", "", 2 * six(4) * six(4), Armour=3),
        case("hit-limits", "1/5 Str(0)", "+1 to hit", "", six(5)),
        case("hit-limits", "1/1 Str(0)", "", "-1 to be hit", six(1)),
        case("a20", "1/3 Str(0)", "", "", H * six(1), Armour=6),
        case("a20", "1/3 Str(1)", "", "", H * six(1), Armour=6),
        case("fixed-armour", "1/3 Str(3)", "", "", H * six(2), Armour="4 fixed"),
        case("magical", "1/3 Str(3), magical", "", "", H * six(5), Armour="4 fixed"),
        case("weak", "1/3 weak", "", "", H * six(3), Armour=2),
        case("weak", "1/3 weak", "", "", H * six(4), Armour="2 fixed"),
        case("eldritch", "1/3 eldritch", "", "", H * six(4), Armour=5, Magic=2),
        case("multi-hit", "1/3 Str(0), 2d3 hits, d3 wounds", "", "", H * 4 * H * 2, Armour=3),
        *(each for element in ("fire", "water", "air", "earth") for each in elemental(element)),
        case("fire", "1/3 Str(0), fire", "", "water immune", H),
        case("evasion-level", "1/4 Str(0)", "", "evasion 2", six(2)),
        case("slow", "1/3 Str(0)", "", "slow", six(4)),
        case("a33 forester in-forest", "1/3 Str(0)", "", "forester, in forest", six(2)),
        case("rock-climber in-rocks", "1/3 Str(0)", "", "rock climber, in rocks", six(2)),
        case("a33", "1/3 Str(0)", "", "forester, ignore terrain, in rocks", H),
        case("a33", "1/5 Str(0)", "", "evasion 2, forester, in forest", H),
        case("obstacle", "1/3 Str(0)", "", "behind an obstacle", six(2)),
        case("a7", "1/3 Str(0), lance", "", "", H * six(4), Armour=4),
        case("a8", "1/3 Str(0), lance", "obstacle", "", H * six(2), Armour=4),
        case("engaged", "1/3 Str(0), lance", "already engaged", "", H * six(2), Armour=4),
        case("charmer", "1/3 Str(0)", "+2 magic", "charmer", six(2) * H + six(4) * six(2)),
        case("one-handed a21", "2/4 one-handed", "", "", 2 * six(4) * H, Armour=3),
        case("heavy-weapon", "heavy weapon", "", "", H * six(4), Armour=3),
        case("two-handed", "1/3 Str(1)", "two-handed", "", H * 2, Armour=3),
        case("dual-weapons", "1/3 dual weapons", "", "", 2 * H),
        case("dull-blade", "1/3 Str(3)", "Dull-blade", "", H * six(3), Armour=2),
        case("dull-blade", "1/3 Str(1), magical", "Dull-blade", "", H * six(5), Armour=2),
        case("quicksilver", "1/3 Str(1)", "Quicksilver", "", H * six(4), Armour="3 fixed"),
        case("holy-strength", "1/3 Str(1)", "Holy Strength", "", H * six(5), Armour="3 fixed"),
        case("wolfs-hunger", "1/3 Str(0)", "Wolf's Hunger", "", H * six(4), Armour=3),
        case("bronze-flesh", "1/3 Str(4)", "", "Bronze Flesh", H * H, Armour=5),
        case("bronze-flesh", "1/3 Str(1)", "", "Bronze Flesh", H * six(2), Armour=5),
        case("corrosion", "1/3 Str(0)", "", "Corrosion", H * six(4), Armour=3),
        case("corrosion", "1/3 Str(0)", "", "Corrosion", H * H, Armour="3 fixed"),
        case("numbing-cold", "1/3 Str(0)", "Numbing Cold", "", six(2)),
        case("numbing-cold", "1/3 Str(0)", "", "Numbing Cold", six(4)),
        case("numbing-cold", "1/3 Str(0)", "", "Numbing Cold, slow", six(4)),
        case("shadow-skin", "1/3 Str(0)", "", "Shadow Skin", six(2)),
        case(
            "frost-blades frost-blades-first",
            "1/3 Str(1); 1/3 Str(1)",
            "Frost Blades",
            "",
            H * 3 + H * six(5),
            Armour="1 fixed",
        ),
        case(
            "blood-lust blood-lust-wounds",
            "1/3 Str(0)",
            "Blood Lust",
            "",
            F(1, 3) + F(1, 9),
            Armour=3,
        ),
        case("cavalry", "1/3 Str(0); 1/2 Str(0)", "cavalry, mount: +1 attack", "", H + 2 * six(2)),
        case("cavalry", "1/3 Str(0); 1/2 Str(0)", "cavalry, +1 attack", "", 2 * H + 2 * six(2)),
        case("dice-by-wounds", "Wounds/3 Str(0)", "+1 attack", "", 2 * H),
    ],
)
def test_one_model_s_melee(attack, options, target, stats, expected):
    found = mean(soldier(f"A, {options}", melee=attack), dummy(f"B, {target}", **stats))
    assert found == exactly(expected)


@pytest.mark.parametrize(
    ("options", "target", "expected"),
    [
        ("+1 to hit", "", six(4) * H),
        ("", "-1 to be hit", six(2) * H),
        ("+1 attack", "", 2 * H * H),
        ("re-roll failed hits", "", F(3, 4) * H),
        ("re-roll hit 6s", "", (H + six(1) * H) * H),
        ("", "ward 5+", H * H * six(4)),
        ("", "+1 to save", H * six(2)),
        ("", "re-roll failed saves", H * F(1, 4)),
        ("on the charge: +1 strength", "", H * six(4)),
        ("when charged: +1 strength", "", H * H),
        ("round 1: rider: +1 attack", "", 2 * H * H),
        ("hit 1: 2 hits", "", six(4) * H),
        ("hit 2-: +3 strength", "", six(2) + six(1) * H),
        ("hit 1: D3 mortal wounds instead", "", six(1) * 2 + six(2) * H),
    ],
)
def test_an_effect_phrase(options, target, expected):
    found = mean(soldier(f"A, {options}"), dummy(f"B, {target}", Armour=3), charge=True)
    assert found == exactly(expected)


@pytest.mark.parametrize(
    ("attack", "options", "target", "stats", "expected"),
    [
        case("shield", BOW, "", "shield", H * H, Armour=2),
        case("missile-armour", '9" 1/3 Str(1)', "", "shield, missile armour 2", H * six(4)),
        case("artillery", f"{BOW}, artillery", "", "missile armour 3", H * six(4), Armour=2),
        case("eldritch", '9" 1/3 eldritch', "", "shield", H * six(5), Magic=1),
        case("fixed-and-shield", '9" 1/3 Str(1)', "", "missile armour 2", H * H, Armour="2 fixed"),
        case("fixed-and-shield", '9" 1/3 Str(3)', "", "shield", H * six(4), Armour="2 fixed"),
        case("bronze-flesh", '9" 1/3 Str(2)', "", "Bronze Flesh", H * six(2)),
        case("moved", BOW, "moved", "", six(2)),
        case("natural", f"{BOW}, natural", "moved", "", H),
        case("close-range", BOW, "close range", "", six(4)),
        case("long-range", BOW, "long range", "", six(2)),
        case("cover", BOW, "", "cover", six(2)),
        case("full-cover", '9" 1/5 Str(0)', "", "cover, full cover", H),
        case("a13", '9" 1/4 Str(0)', "close range, into combat", "", H),
        case("a33", BOW, "", "forester, in forest", H),
    ],
)
def test_one_model_s_shot(attack, options, target, stats, expected):
    archer, mark = soldier(f"A, {options}", missile=attack), dummy(f"B, {target}", **stats)
    assert mean(archer, mark, missile=True, house=NO_LOOSE_SAVE) == exactly(expected)


@pytest.mark.parametrize(
    ("weapon", "reach", "strength", "traits"),
    [
        pytest.param(*row, marks=proves(row[0].replace(" ", "-")))
        for row in [
            ("shortbow", 15, 0, ""),
            ("bow", 21, 0, ""),
            ("longbow", 27, 1, ""),
            ("hand crossbow", 12, 0, ""),
            ("crossbow", 18, 1, ""),
            ("heavy crossbow", 24, 2, "reload"),
            ("arbalest", 30, 3, "reload"),
            ("javelin", 9, 1, "natural"),
            ("sling", 12, -1, ""),
            ("handgun", 21, 3, "artillery, reload"),
        ]
    ],
)
def test_a_missile_weapon_of_the_table(weapon, reach, strength, traits):
    named, target = soldier(missile=[weapon]), dummy("5 B", Armour=4)
    assert mean(named, target, missile=True, distance=reach) == exactly(H * six(2 + strength))
    spelled = soldier(missile=f'{reach}" 1/3 Str({strength}), {traits}')
    assert ww.cost(named).units[0].unrounded == ww.cost(spelled).units[0].unrounded


@proves("range-bands")
def test_range_bands():
    def hits(distance, bands="half"):
        house = {"settings": {"range-bands": bands}}
        return 6 * mean(
            soldier(missile=BOW), dummy("5 B"), missile=True, distance=distance, house=house
        )

    assert [hits(n) for n in (10, 10.5, 20, 21, 30)] == exactly([4, 3, 3, 2, 2])
    assert [hits(10, "third"), hits(40, "double")] == exactly([3, 2])
    with pytest.raises(ww.InputError, match='cannot reach a target 31" away'):
        hits(31)


@proves("skirmish-save")
def test_small_skirmishers_have_a_save_against_shots():
    archer = soldier(missile=BOW)
    assert mean(archer, dummy("5 B, skirmish"), missile=True) == exactly(H * six(5))
    assert mean(archer, dummy("5 B, skirmish", base=4), missile=True) == exactly(H)
    assert mean(archer, dummy("5 B"), missile=True) == exactly(H)


@proves("who-shoots", "a22", "a24")
def test_two_ranks_shoot_and_every_skirmisher():
    def shots(line, **keys):
        return 2 * mean(soldier(line, missile=BOW, **keys), dummy("5 B"), missile=True)

    assert [shots("20 A"), shots("20 A, 7 wide"), shots("20 A, skirmish")] == exactly([10, 14, 20])
    assert shots("20 A, 5 wide, in forest") == exactly(20)
    assert shots("20 A, 5 wide", role="war machine") == exactly(20)


@proves("a25")
def test_shots_spare_a_character_while_troops_remain():
    guns = soldier(f"A, {SURE}", missile='9" 5/3 Str(0)', role="character")
    assert_pmf(ww.odds(guns, dummy("2 B", hero()), missile=True).lost, {2: 1})


@proves("a29")
def test_a_disrupted_flyer_loses_a_point_of_skill():
    assert mean(soldier("A, disrupted", Fly=10), dummy()) == exactly(six(2))
    assert mean(soldier("A, disrupted"), dummy()) == exactly(H)


@proves("tame")
def test_tame_takes_two_points_of_skill_from_a_monster_down_to_one():
    assert mean(soldier("A, Tame", role="monster", melee="1/4 Str(0)"), dummy()) == exactly(six(2))
    assert mean(
        soldier("A, Tame", role="monster", melee="1/2 Str(0)"), dummy("B, slow")
    ) == exactly(six(2))


@proves("evasion")
def test_a_house_file_can_make_evasion_stronger():
    house = {"settings": {"evasion": 2}}
    assert mean(soldier(), dummy("B, evasion 1"), house=house) == exactly(six(1))


@proves("who-fights", "narrow-base", "narrow-front")
def test_who_fights():
    def fighters(a, b, **how):
        return 2 * mean(a, b, **how)

    wide = soldier("20 A, 10 wide")
    assert fighters(wide, dummy("9 B, 3 wide")) == exactly(5)
    assert fighters(wide, dummy("B", base=9)) == exactly(5)
    assert fighters(wide, dummy("6 B, skirmish")) == exactly(8)
    assert fighters(wide, dummy("10 B"), flank=True) == exactly(4)
    assert fighters(wide, dummy("B"), house={"settings": {"who-fights": "whole rank"}}) == exactly(
        10
    )
    assert fighters(soldier("20 A, 10 wide, narrow base"), dummy("4 B")) == exactly(7)
    assert fighters(soldier("20 A, skirmish"), dummy("10 B")) == exactly(7)
    assert fighters(soldier("20 A, skirmish"), dummy("2 B, skirmish", base=4)) == exactly(8)


@proves("a4", "phalanx", "spear", "polearm")
def test_long_weapons_fight_in_more_ranks():
    target = dummy("5 B", Armour=3)
    assert mean(soldier("20 A, spear"), target) == exactly(10 * H * H)
    assert mean(soldier("7 A, polearm"), target) == exactly(7 * H * six(4))
    assert mean(soldier("20 A, pike, phalanx"), target) == exactly(15 * H * H)
    assert mean(soldier("20 A, spear, skirmish"), target) == exactly(7 * H * H)
    mounted = soldier("10 A", melee=["spear", "1/3 Str(0)"])
    assert mean(mounted, target) == exactly(15 * H * H)


def test_long_weapons_stop_lances_only_in_ranks_and_to_their_front():
    lancer = soldier(melee="1/3 Str(0), lance")
    assert mean(lancer, soldier("5 B, spear", Armour=4)) == exactly(H * six(2))
    assert mean(lancer, soldier("5 B, spear", Armour=4), flank=True) == exactly(H * six(4))
    assert mean(lancer, soldier("5 B, spear, skirmish", Armour=4)) == exactly(H * six(4))


@proves("a6")
def test_impetus_needs_ranks_and_an_open_enemy():
    riders = soldier("5 A, impetus")
    assert mean(riders, dummy("25 B, 5 wide")) == exactly(5 * H)
    assert mean(riders, dummy("25 B, 5 wide"), flank=True) == exactly(5 * six(4))
    assert mean(riders, dummy("5 B, skirmish")) == exactly(5 * six(4))
    assert mean(soldier("5 A, impetus, skirmish"), dummy("5 B, skirmish")) == exactly(5 * H)


@proves("ramming", "sweep")
def test_ramming_needs_a_charge_and_sweep_a_smaller_base():
    ram, tail = soldier("A, ramming"), soldier("A, sweep", base=4)
    assert [mean(ram, dummy()), mean(ram, dummy(), charge=True)] == exactly([0, H])
    assert mean(ram, dummy("B, obstacle"), charge=True) == 0
    assert [mean(tail, dummy(base=4)), mean(tail, dummy(base=2))] == exactly([0, H])


def test_multiple_wounds_stop_at_the_model_that_they_kill():
    axe = soldier(f"A, {SURE}", melee="2/3 Str(0), d3 wounds")
    assert_pmf(ww.odds(axe, dummy("5 B")).slain, {2: 1})
    assert_pmf(ww.odds(axe, dummy("5 B", Wounds=2)).lost, {2: F(1, 3), 3: F(2, 9), 4: F(4, 9)})


def test_the_horror_weakens_as_it_is_hurt():
    assert mean("Ravenous Horror, 3 wounds lost", dummy()) == exactly(7 * H)


def test_of_a_choice_it_makes_the_attack_that_does_more_and_says_so():
    drake = soldier(melee="2/3 Str(0) or 1/3 eldritch, d3 wounds")
    assert mean(drake, dummy(Armour=2)) == exactly(2 * H * six(4))
    found = ww.odds(drake, dummy(Armour=2, Wounds=3))
    assert found.damage.mean == exactly(H * 2)
    assert "uses 1/3 eldritch, d3 wounds against Dummy" in " ".join(found.assumptions)


def test_two_units_attack_together():
    found = mean("March Swords & Margrave", dummy("10 B, 5 wide"))
    assert found == exactly(5 * H + 3 * six(4))


def test_nothing_that_a_unit_carries_is_ignored_in_silence():
    rules = ww.odds("Fenland Bows, Fields of Ice, impetus, infiltrate", "March Swords").rules
    assert rules.ignored == ("Fields of Ice (Fenland Bows)",)
    for name in ("Longbow", "Impetus", "Infiltrate", "Shield", "Discipline"):
        assert name in " ".join(rules.idle)
    assert "Ramming" in ww.odds("Tusker Chariot", "March Swords", charge=True).rules.house


@pytest.mark.parametrize(
    ("attacker", "target", "said"),
    [
        ("A, +3 to hit", "B", "6 or less to hit counts as 5 for A"),
        ("A, -3 skill", "B", "skill 0 counts as 1 for A"),
        ("A, -3 strength", "B", "strength -3 counts as Weak for A"),
        ("A", "B, evasion 2, Shadow Skin", "the target's Evasion 3 counts as 2 for A"),
        ("A", "B, +7 armour", "a save of more than 5 counts as 5"),
    ],
)
def test_a_modifier_that_is_cut_short_is_said_to_be(attacker, target, said):
    assert f"cap: {said}" in ww.odds(soldier(attacker), dummy(target)).assumptions
