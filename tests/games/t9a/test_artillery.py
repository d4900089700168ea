"""Artillery in `odds`, `fight` and `chance`, and its profiles in catalogues."""

from dataclasses import replace
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

import warwright as ww
from tests.battles.regiments import listed_army
from tests.catalogue_xml import category, entry
from tests.games.t9a.catalogues import one_of, option, row, rule, unit
from tests.games.t9a.helpers import PART, STATS, dummy, soldier
from tests.games.t9a.machines import (
    CANNON,
    FLAME,
    GRAPESHOT,
    MISFIRES,
    MORTAR,
    ROCKETS,
    VOLLEY_GUN,
    machine,
)
from tests.support import (
    EXAMPLES,
    assert_sampled,
    assert_sampled_mean,
    exactly,
    made,
    outside,
    proves,
)
from warwright.core.errors import InputError

H = F(1, 2)
SURE = ["range 48", "shots have strength 3", "auto-hit", "auto-wound"]


def mean(gun, target, **how):
    return ww.odds(gun, target, missile=True, **how).damage.mean


@proves("area-attack")
@pytest.mark.parametrize(
    ("target", "wide", "deep", "hits"),
    [
        ("20 B, 5 wide", 3, 3, 9),
        ("7 B, 5 wide", 3, 3, 3 + 2),
        ("1 B", 3, 3, 1),
        ("6 B, 3 wide", 6, 6, 6),
        ("10 B, 5 wide", 1, 4, 2),
        ("20 B, 5 wide, 6 wounds lost", 1, 5, 3),
    ],
)
def test_an_area_hits_so_many_in_so_many_ranks(target, wide, deep, hits):
    gun = machine(Shot=[*SURE, f"area {wide} wide", f"area {deep} deep"])
    assert mean(gun, dummy(target)) == exactly(hits)


@proves("direct-hit", "cannon-weapon")
def test_one_hit_of_a_cannonball_is_direct():
    # Three ranks, which are not Solid. Str 10 wounds on 2+ past armour, and Str 4 on 3+.
    each = F(5, 6) + 2 * F(2, 3) * H
    assert mean(machine(Ball=CANNON), dummy("15 B", Arm=3)) == exactly(H * each)
    # A lone model takes only the Direct Hit, of D3+1 Health Points.
    assert mean(machine(Ball=CANNON), dummy(HP=6, Res=6, Arm=6)) == exactly(H * F(5, 6) * 3)


def test_a_trigger_changes_one_hit_of_an_area():
    gun = machine(Shot=["range 48", "shots have strength 3", "area 3 deep", "hit 6: auto-wound"])
    assert mean(gun, dummy("15 B")) == exactly(F(2, 6) * 3 * H + F(1, 6) * (1 + 2 * H))


@proves("artillery")
@pytest.mark.parametrize(
    ("line", "height", "plain", "artillery"),
    [
        ("15 B", 1, 3, 3),
        ("15 B, hard cover", 1, 1, 3),
        ("20 B", 1, 3, 4),
        ("20 B, Light Troops", 1, 3, 3),
        ("20 B, 1 wounds lost", 1, 3, 3),
        ("1 B", 5, 3, 4),
        ("1 B, Hard Target (1)", 4, 2, 2),
    ],
)
def test_artillery_ignores_cover_and_hits_the_solid_and_the_huge(line, height, plain, artillery):
    shot, target = ["range 48", "shots have strength 3", "auto-wound"], dummy(line, Height=height)
    assert mean(machine(Shot=shot), target) == exactly(F(plain, 6))
    assert mean(machine(Shot=[*shot, "Artillery"]), target) == exactly(F(artillery, 6))


@proves("catapult-weapon")
def test_a_mortar():
    gun, target = machine(Shell=MORTAR), dummy("20 B, soft cover")
    # It hits the Solid on 3+, and then all twenty: one on 2+, and the rest on 4+.
    odds = ww.odds(gun, target, missile=True, distance=20)
    assert odds.damage.mean == exactly(F(2, 3) * (F(5, 6) + 19 * H))
    assert odds.steps.hits == exactly(F(2, 3) * 20)
    assert any(each.startswith("partial-hits = false") for each in odds.assumptions)
    assert "Catapult Artillery Weapon" in odds.rules.house
    with pytest.raises(InputError, match='no nearer than 12"'):
        mean(gun, target, distance=11)


@proves("volley-gun-weapon", "misfires")
def test_a_volley_gun_minds_its_sixes_only_if_misfires_are_played():
    gun, target, wounds = machine(Barrels=VOLLEY_GUN), dummy("40 B"), F(5, 6)
    assert mean(gun, target) == exactly(21 * H * wounds)
    to_hit = {0: H, 1: F(1, 3)}
    throws = product(range(1, 7), repeat=3)
    hits = sum(2 * sum(dice) * to_hit.get(dice.count(6), 0) for dice in throws) / 216
    assert mean(gun, target, house=MISFIRES) == exactly(hits * wounds)


@proves("misfires")
def test_a_misfire_is_not_re_rolled():
    gun, target = machine("Gun, re-roll failed hits, auto-wound", Ball=CANNON), dummy()
    assert mean(gun, target) == exactly(H + H * H)
    assert mean(gun, target, house=MISFIRES) == exactly(H + F(2, 6) * H)


@proves("flamethrower-weapon")
def test_a_flamethrower_hits_more_of_a_deep_unit_and_harder_at_short_range():
    gun = machine(Jet=FLAME)
    assert mean(gun, dummy("15 B, hard cover"), distance=20) == exactly(F(5, 6) * 7.5 * F(2, 3))
    assert mean(gun, dummy("40 B, 5 wide"), distance=20) == exactly(F(5, 6) * 11.5 * F(2, 3))
    assert mean(gun, dummy(HP=3), distance=20) == exactly(F(5, 6) * F(2, 3))
    assert mean(gun, dummy(HP=3), distance=12) == exactly(F(5, 6) * F(5, 6) * 2)


def test_a_mortar_against_ogres_rolled_die_by_die():
    """Seven of 3 HP, Res 4 and Arm 2 stand three wide. They are Solid, and at long range."""
    random = Random(1)

    def wounds(needs, save):
        return random.randint(1, 6) >= needs and random.randint(1, 6) < save

    def shell():
        if random.randint(1, 6) < 4:
            return 0
        return wounds(2, 7) * random.randint(1, 3) + sum(wounds(5, 6) for _ in range(6))

    ogres = dummy("7 B, 3 wide", Height=3, HP=3, Res=4, Arm=2)
    odds = ww.odds(machine(Shell=MORTAR), ogres, missile=True, distance=30)
    rolled = [shell() for _ in range(20_000)]
    assert_sampled_mean(rolled, odds.damage)
    for lost in range(7):
        assert_sampled(rolled.count(lost), len(rolled), odds.damage.pmf[lost])


@proves("war-machine")
def test_a_machine_fires_one_weapon_the_first_that_reaches_unless_told():
    guns, target = {"Grapeshot": GRAPESHOT, "Ball": CANNON}, dummy("10 B, 10 wide")
    grape, ball = 7 * H * F(2, 3), H * F(5, 6)
    odds = ww.odds(machine(**guns), target, missile=True)
    assert odds.damage.mean == exactly(grape)
    assert 'weapon: Gun fires its Grapeshot; its line may say "firing Ball"' in odds.assumptions
    assert mean(machine(**guns), target, distance=30) == exactly(ball)
    assert mean(machine("Gun, firing ball", **guns), target) == exactly(ball)
    with pytest.raises(InputError, match='"firing Grapeshot" or "firing Ball"'):
        mean(machine("Gun, firing rockets", **guns), target)
    with pytest.raises(InputError, match="it has none"):
        mean(soldier("5 A, bow, firing bow"), target)


def test_two_weapons_each_keep_a_rule_that_they_share():
    gun = machine("Gun, firing Second", First=ROCKETS, Second=ROCKETS)
    assert mean(gun, dummy(HP=9, Height=5)) == exactly(3 * F(2, 3) * F(5, 6) * 2)


@proves("war-machine")
def test_nobody_joins_a_machine():
    with pytest.raises(InputError, match="neither joins nor is joined"):
        ww.odds(soldier("A, War Machine", soldier("Hero")), dummy())


def test_a_list_may_not_put_a_character_in_a_machine():
    army = listed_army("Sonnstahl Muster", machine(Ball=CANNON), "Marshal, general")
    gun, marshal = army._army.picks
    joined = replace(army._army, picks=(gun, replace(marshal, joins="Gun")))
    problems = ww.check(replace(army, _army=joined)).problems
    assert any("neither joins nor is joined" in each.message for each in problems)


@proves("move-or-fire", "emplacement")
@pytest.mark.parametrize("rule_name", ["Move or Fire", "Emplacement"])
def test_no_shot_after_a_move(rule_name):
    assert mean(soldier(f"A, bow, {rule_name}"), dummy()) == exactly(H * H)
    with pytest.raises(InputError, match="cannot shoot after moving"):
        mean(soldier(f"A, bow, {rule_name}, moved"), dummy())


@proves("emplacement")
def test_an_emplacement_neither_gets_away_nor_pursues_nor_charges():
    def caught(winner, loser):
        fight = ww.fight(dummy(f"A, +9 combat score, {winner}"), dummy(f"B, {loser}"), rounds=1)
        return fight.endings.caught / fight.outcome.a

    assert caught("Fearless", "Fearless") == exactly("721/1296")
    assert caught("Fearless", "Emplacement") == exactly(1)
    assert caught("Emplacement", "Fearless") == 0
    assert ww.chance("charge", machine(), distance=5).chance == 0


def test_the_example_is_fielded_whole():
    bombard = ww.unit(EXAMPLES / "t9a-bombard.toml")
    assert ww.check(listed_army("Barrow Host", bombard)).coverage.whole == 1


def test_a_flamethrower_needs_no_aim():
    stats = {stat: value for stat, value in (STATS | PART).items() if stat != "Aim"}
    gun = made("t9a", "Gun, War Machine", stats=stats, points=100, weapons={"Jet": FLAME})
    assert is_fielded(gun)


# Catalogues


def engine(*inside, crew="Crew", gear=""):
    profiles = (
        row(0, "Size", "Standard/Construct/60"),
        row(1, "Global", '4"/4"/7/'),
        row(2, "Defensive", "5/1/4/0/"),
        row(3, f"{crew} Offensive", f"3/3/3/0/3/Move or Fire, {gear}"),
    )
    keys = {"pts": 100, "type": "unit"}
    return entry("Engine", category("Special"), *profiles, rule("War Machine"), *inside, **keys)


def armed(*weapons, **keys):
    rows = (row(6, name, cells) for name, cells in weapons)
    return unit(engine(one_of("Weapon", option("Gun (4+)", *rows)), **keys))


def is_fielded(gun):
    return ww.check(listed_army("Barrow Host", gun)).coverage.fielded == 1


BALL = '72"/1/4[10]/0[10]/Cannon, Area Attack (1\u00d75), [Multiple Wounds (D3+1, Clipped Wings)]'
SHELL = '12"-48"/1/3 [6]/1 [4]/Catapult (6). [Multiple Wounds (D3)].'


@pytest.mark.parametrize("crew", ["Crew", "Crew (3)"])
@pytest.mark.parametrize(
    ("cells", "phrases"),
    [
        (BALL, CANNON),
        (SHELL, MORTAR),
        ('15-48"/3/5/3/Catapult (1x1), Multiple Wounds (D3)', ROCKETS),
        ('24"/3D6*2/5/3/Volley Gun Artillery Weapon', VOLLEY_GUN),
        ('24"/1/4 {5}/1 {2}/Flamethrower, {Multiple Wounds (D3)}', FLAME),
    ],
)
def test_a_profile_is_read_as_its_phrases_and_a_crew_fires_it_once(cells, phrases, crew):
    gun = armed(("Gun (4+)", cells), crew=crew)
    assert is_fielded(gun)
    for target in (dummy("30 B, soft cover", Arm=2), dummy("6 B", Height=3, HP=3, Res=5, Arm=5)):
        expected = mean(machine(Shot=phrases), target, house=MISFIRES)
        assert mean(gun, target, house=MISFIRES) == pytest.approx(expected)


def test_two_profiles_of_one_name_are_two_weapons():
    gun = armed(("Gun (4+)", BALL), ("Gun  (4+)", '12"/2D6/4/4/Volley Gun'))
    odds = ww.odds(gun, dummy(), missile=True)
    assert any('"firing Gun (Volley Gun)"' in each for each in odds.assumptions)
    assert odds.rules.ignored == ()


def test_the_aim_may_be_in_the_crews_rules():
    bolt = row(6, "Bolt Artillery Weapon", '48"/1/3 [6]/10/Area Attack (1x5)')
    assert mean(unit(engine(bolt, gear="Bolt (3+)")), dummy()) == exactly(F(2, 3) * F(5, 6))


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ('48"/1/3 [6]/10/[Multiple Wounds (D3)]', "gives no area"),
        ('12-60"/1/5/4/Catapult', "gives no area"),
        ('12-60"/1/4/2/Area Attack (4x4)', "not said to be a Catapult"),
        ('12-60"/1/5/4/Catapult (2). It does D3 hits instead.', "makes exceptions"),
        ('48"/*/5/4/', 'its Shots, "*", cannot be read'),
        ('48"/1/5 [3]/4/Area Attack (1x5)', "is the lower"),
    ],
)
def test_a_machine_with_a_weapon_in_doubt_says_why_and_is_not_fielded(cells, why):
    gun = armed(("Gun (4+)", cells), ("Scraps (4+)", '12"/2D6/4/4/Volley Gun'))
    assert not is_fielded(gun)
    assert any(why in each for each in ww.odds(gun, dummy()).rules.ignored)
    with pytest.raises(InputError, match="whose shot Warwright does not play"):
        mean(gun, dummy())


@pytest.mark.parametrize(("reach", "completed"), [(72, True), (66, False)])
def test_an_omitted_area_is_supplied_only_for_the_books_own_profile(reach, completed):
    gun = armed(("Cannon (4+)", f'{reach}"/1/4[10]/0[10]/Cannon, [Multiple Wounds (D3+1)]'))
    assert is_fielded(gun) == completed
    assert any("2023 book" in each for each in ww.odds(gun, dummy()).assumptions) == completed


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("Cannon", CANNON),
        ("Mortar", MORTAR),
        ("Imperial Rocketeer", ROCKETS),
        ("Volley Gun", VOLLEY_GUN),
    ],
)
def test_the_empires_catalogue_gives_the_army_books_weapons(name, phrases):
    catalogue = outside("t9a/more-catalogues-2e-2022/empireOfSonnstahl.cat")
    gun = ww.unit(f"Artillery, {name}", catalogues=[catalogue])
    target = dummy("12 B, 3 wide", Height=3, HP=3, Res=4, Arm=3)
    assert mean(gun, target) == pytest.approx(mean(machine(Shot=phrases), target))


@pytest.mark.parametrize(
    ("written", "hits"),
    [("Area Attack (1x5)", 4), ("area attack (5 \N{MULTIPLICATION SIGN} 1)", 5)],
)
def test_an_area_may_be_written_as_the_rulebook_has_it(written, hits):
    assert mean(machine(Shot=[*SURE, written]), dummy("20 B, 5 wide")) == exactly(hits)


@pytest.mark.parametrize(
    ("written", "fix"),
    [
        ("Direct Hit (Str 10, AP 4)", "direct hit: shots have strength 10"),
        ("Direct Hit", "direct hit: shots have strength 10"),
        ("Area Attack (5)", "its width and then its depth"),
        ("Area Attack", "its width and then its depth"),
    ],
)
def test_a_direct_hit_or_an_unclear_area_is_told_what_to_write(written, fix):
    with pytest.raises(InputError, match=fix):
        mean(machine(Shot=[*SURE, written]), dummy())
