"""Converting entries, on a small catalogue of invented units."""

from fractions import Fraction

import pytest

import warwright as ww
from tests.games.t9a.helpers import PART, STATS, dummy, soldier
from tests.support import exactly, made
from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError
from warwright.core.units.designs import Unit
from warwright.games.t9a.importing.catalogue import size_and_price
from warwright.games.t9a.importing.rules import reading
from warwright.games.t9a.units.muster import muster
from warwright.library.games import book_of
from warwright.library.sources.catalogues import converted
from warwright.protocol import Origin

COLUMNS = {
    "0 Size": "Height Type Base",
    "1 Global": "Adv Mar Dis Rules",
    "2 Defensive": "HP Def Res Arm Rules",
    "3 Offensive": "Att Off Str AP Agi Rules",
    "4 Armour": "Type Save Rules",
    "5 Melee Weapon": "Str AP Attributes",
    "6 Ranged Weapon": "Range Shots Str AP Attributes",
}


def row(number, name, cells):
    kind = list(COLUMNS)[number]
    return Profile(kind, name, dict(zip(COLUMNS[kind].split(), cells.split("/"), strict=True)))


def option(name, *profiles, points=0, each=0, **keys):
    return Entry(name, "upgrade", Fraction(points), Fraction(each), profiles=profiles, **keys)


def body(size="Standard/Infantry/20x20", defence="", offence=""):
    return (
        row(0, "Size", size),
        row(1, "Global", '4"/8"/7/'),
        row(2, "Defensive", f"1/3/3/0/{defence}"),
        row(3, "Warden Offensive", f"1/3/3/0/3/{offence}"),
    )


def wardens(*children, profiles=(), models=(10, 30), **keys):
    least, most = models
    troops = Entry("Warden", "model", Fraction(12), least=least, most=most, profiles=body(**keys))
    return Entry(
        "Wardens", "unit", Fraction(-20), categories=("Core",), profiles=profiles
    )._replace(children=(troops, *children))


def unit(entry, *options, count=None, taken=False):
    design = converted(entry, Origin("Fen Folk 2022", "T9A", taken), "t9a", "test", "catalogue")
    return Unit(design, entry.name, count, options)


def total(one):
    return ww.cost(one).units[0].total


def wounds(attacker, target, **keys):
    return ww.odds(attacker, target, **keys).damage.mean


def test_the_price_is_the_offset_and_the_models_and_the_options():
    entry = wardens(option("Halberd", each=2), option("Standard Bearer", points=10))
    assert total(unit(entry)) == -20 + 120
    assert total(unit(entry, "halberds", "standard", count=20)) == -20 + 240 + 40 + 10
    assert not ww.cost(unit(entry, count=31)).units[0].legal


def test_every_result_says_that_the_stats_are_converted_and_what_is_ignored():
    entry = wardens(option("Fen Charm", points=5), offence="Bog Lore")
    result = ww.odds(unit(entry, "Fen Charm"), dummy())
    assert "2nd edition stats and prices" in str(result.assumptions)
    assert "Bog Lore" in str(result.rules.ignored)
    assert "Fen Charm" in str(result.rules.ignored)


@pytest.mark.parametrize(
    ("size", "height", "swift"),
    [
        ("Standard/Infantry", 1, False),
        ("Standard/Beast", 1, True),
        ("Standard/Cavalry", 2, True),
        ("Large/Infantry", 3, False),
        ("Gigantic/Beast", 5, True),
    ],
)
def test_height_comes_from_size_and_type(size, height, swift):
    regiment = muster(unit(wardens(size=f"{size}/40x40")), book_of("t9a"))
    assert (regiment.stats.height, regiment.kit.holds("swiftstride")) == (height, swift)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("Fortitude (5+)", ("Regeneration (5+)",)),
        ("Fear", ("Horror",)),
        ("Impact Hits (D6 +1)", ("Impact Hits (D6+1)",)),
        ("Hatred", ("round 1: Hatred",)),
        ("Hatred (against Fly)", ()),
        ("Aegis (5+, against Shooting)", ()),
        ("Multiple Wounds (2, against Large Beasts)", ()),
        ("Devastating Charge (+1 Att, Fear)", ()),
        ("Impact Hits (X)", ()),
    ],
)
def test_rules_are_mapped_only_when_all_of_the_name_is_understood(name, rules):
    assert reading(name).rules == rules


def test_a_chosen_suit_replaces_the_usual_one():
    suits = (
        option("Light Armour", row(4, "Light Armour", "Suit of Armour/+1/"), default=True),
        option("Fen Mail", row(4, "Fen Mail", "Suit of Armour/+3/"), each=3),
    )
    entry = wardens(
        Entry("Armour", "group", least=1, most=1, children=suits), defence="Light Armour"
    )
    assert wounds(soldier(), unit(entry)) == exactly(Fraction(1, 4) * Fraction(5, 6))
    assert wounds(soldier(), unit(entry, "Fen Mail")) == exactly(Fraction(1, 8))
    assert not ww.cost(unit(entry, "Fen Mail", "Light Armour")).units[0].legal


def test_a_missile_weapon_has_its_aim_and_acts_only_at_range():
    darts = option("Darts (3+)", row(6, "Darts", '12"/2/4/1/Quick to Fire'), each=1)
    one = unit(wardens(darts), "darts", count=1)
    assert wounds(one, dummy(Arm=1), missile=True) == exactly(2 * Fraction(2, 3) ** 2)
    assert wounds(one, dummy(Arm=1)) == exactly(Fraction(1, 4) * Fraction(5, 6))


def test_random_shots():
    gun = row(6, "Hail Gun", '12"/2D6/3/0/')
    one = unit(wardens(profiles=(gun,), offence="Hail Gun (4+)"), count=1)
    assert wounds(one, dummy(), missile=True) == exactly(Fraction(7, 4))


def test_artillery_that_no_phrase_can_say_is_listed_as_ignored():
    gun = row(6, "Lobber", '48"/1/3 [6]/10/')
    assert "Lobber" in unit(wardens(profiles=(gun,), offence="Lobber (4+)")).design.ignored


@pytest.mark.parametrize(("arm", "saved"), [("C+2", Fraction(3, 6)), ("2", Fraction(2, 6))])
def test_a_mount_adds_to_its_riders_armour_unless_it_has_its_own(arm, saved):
    elk = option(
        "Elk",
        row(1, "Elk Global", '9"/18"/C/'),
        row(2, "Elk Defensive", f"C/C/4/{arm}/"),
        row(3, "Elk (2) Offensive", "1/3/3/0/3/Harnessed"),
        points=30,
    )
    rider = unit(wardens(elk, defence="Light Armour", models=(2, 2)), "elk", count=1)
    # One model is half of the smallest unit.
    assert total(rider) == (-20 + 2 * 12) / 2 + 30
    assert wounds(soldier(), rider) == exactly(Fraction(1, 6) * (1 - saved))
    assert wounds(rider, dummy()) == exactly(Fraction(3, 4))


def test_an_aegis_against_mundane_or_flaming_attacks():
    ghost = unit(wardens(defence="Aegis (3+, against non-Magical Attacks), Aegis (5+)"))
    assert wounds(soldier(), ghost) == exactly(Fraction(1, 12))
    assert wounds(soldier("Soldier, counts as magical"), ghost) == exactly(Fraction(1, 6))
    assert wounds(soldier("Soldier, Divine Attacks"), ghost) == exactly(Fraction(1, 4))
    smith = unit(wardens(defence="Aegis (3+, against Flaming Attacks)"))
    assert wounds(soldier(), smith) == exactly(Fraction(1, 4))
    assert wounds(soldier("Soldier, Flaming Attacks"), smith) == exactly(Fraction(1, 12))


def test_a_rosters_entry_has_what_it_took():
    halberd = option("Halberd", row(5, "Halberd", "+1/+1/"), points=24, least=1, most=1)
    flag = option("Standard Bearer", points=10, least=1, most=1)
    one = unit(wardens(halberd, flag, models=(12, 12)), taken=True)
    regiment = muster(one, book_of("t9a"))
    assert (regiment.models, total(one)) == (12, -20 + 144 + 24 + 10)
    assert (regiment.weapon.rule, regiment.kit.holds("standard")) == ("halberd", True)


def test_an_entry_without_stats_is_a_priced_placeholder():
    models = Entry("Models", "model", Fraction(9), least=20, most=60)
    entry = Entry("Levy", "unit", Fraction(-10), children=(models,))
    with pytest.raises(InputError, match=r"2nd edition catalogue .* for Fen Folk,"):
        unit(entry)
    assert size_and_price(entry) == (20, 170)


def test_a_stat_that_is_no_number_is_refused():
    profiles = (*body()[:2], row(2, "Defensive", "*/3/3/0/"), body()[3])
    with pytest.raises(InputError, match="its HP"):
        unit(Entry("Blob", "unit", Fraction(50), profiles=profiles))


def test_a_mistake_in_a_hand_written_upgrade_is_reported_before_it_is_taken():
    keys = {"stats": STATS | PART, "points": 10}
    with pytest.raises(InputError, match="pionts"):
        ww.cost(made("t9a", upgrades=[{"name": "Charm", "pionts": 5}], **keys))
    upgrades = [{"Name": "Charm", "Points": "5", "Default": "no"}]
    assert total(made("t9a", upgrades=upgrades, **keys)) == 10
    assert total(made("t9a", "Test, charm", upgrades=upgrades, **keys)) == 15
