"""A bonus counts as often as its text says. All the prose here is made up."""

from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import entry, group, limit, modifier
from tests.games.t9a.catalogues import (
    body,
    chief,
    having,
    option,
    row,
    rule,
    taken,
    total,
    unit,
    wardens,
)
from tests.games.t9a.helpers import dummy, soldier
from tests.support import exactly

H = F(1, 2)
SIZE, GLOBAL, DEFENSIVE, OFFENSIVE = body()
MIGHT = "For each Rune of Oak engraved on a weapon, attacks made with it gain +1 Strength."
PLATE = (
    "The wearer of an armour engraved with\n\u25cf A single Rune of Oak gains +1 Armour.\n"
    "\u25cf Two or more Runes of Oak gains +2 Armour."
)


def wounds(attacker, target, **keys):
    return ww.odds(attacker, target, **keys).damage.mean


@pytest.mark.parametrize("in_the_stats", [(), ("Ox",), ("Bear",), ("Ox", "Bear")])
@pytest.mark.parametrize(("line", "strength"), [((), 4), (("Bear",), 4), (("Hare",), 3)])
def test_a_default_options_change_to_a_stat_counts_once(in_the_stats, line, strength):
    changes = [modifier("set", "Str", 4, having(name)) for name in in_the_stats]
    strong = [
        option(name, rule(f"{name} Blood", text="The model gains +1 Strength."))
        for name in ("Ox", "Bear")
    ]
    limits = limit("min", 1), limit("max", 1)
    kin = group("Kin", *limits, *strong, option("Hare"), defaultSelectionEntryId="Ox")
    written = chief(SIZE, GLOBAL, DEFENSIVE, row(3, "Chief", "1/3/3/0/3/", *changes), kin)
    assert wounds(unit(written, *line), dummy()) == exactly(H * F(strength, 6))


@pytest.mark.parametrize("in_the_stats", [(), ("Ox",), ("Bear",), ("Ox", "Bear")])
@pytest.mark.parametrize(("line", "strength"), [((), 4), (("Bear",), 4), (("Hare",), 3)])
def test_so_does_that_of_a_default_mounts_default_option(in_the_stats, line, strength):
    changes = [modifier("set", "Str", 4, having(name)) for name in in_the_stats]
    strong = [
        option(name, rule(f"{name} Blood", text="The model gains +1 Strength."))
        for name in ("Ox", "Bear")
    ]
    limits = limit("min", 1), limit("max", 1)
    kin = group("Kin", *limits, *strong, option("Hare"), defaultSelectionEntryId="Ox")
    beast = row(3, "Elk", "1/3/3/0/3/Harnessed", *changes)
    elk = option("Elk", row(1, "Elk", '8"/16"/C/'), row(2, "Elk", "C/C/C/C/"), beast, kin)
    mounts = group("Mount", *limits, elk, defaultSelectionEntryId="Elk")
    written = chief(SIZE, GLOBAL, DEFENSIVE, row(3, "Chief", "0/3/3/0/3/Light Troops"), mounts)
    assert wounds(unit(written, *line), dummy()) == exactly(H * F(strength, 6))
    assert wounds(taken(written), dummy()) == exactly(H * F(4, 6))


def runic(text, sort="Artefact"):
    rune = row(7, "Rune of Oak", f"{sort}/{text}")
    return chief(*body(), entry("Rune of Oak", limit("max", 3), rune, pts=10))


@pytest.mark.parametrize(
    ("line", "armour", "copies"),
    [
        (["Rune of Oak"], 1, 1),
        (["Rune of Oak", "Rune of Oak"], 2, 2),
        (["2x Rune of Oak"], 2, 2),
        (["3x Rune of Oak"], 2, 3),
    ],
)
def test_a_bonus_for_two_or_more(line, armour, copies):
    wearer = unit(runic(PLATE), *line)
    result = ww.odds(soldier(), wearer)
    assert (result.damage.mean, result.rules.ignored) == (exactly(H * H * F(6 - armour, 6)), ())
    assert total(wearer) == 100 + 10 * copies


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_a_bonus_for_each_copy_on_a_line_and_in_a_roster(copies):
    written, line = runic(MIGHT, "Hand Weapon Enchantment"), ["Rune of Oak"] * copies
    for bearer in (unit(written, *line), taken(written, *line)):
        # Str 4, 5 and 6 wound Res 4 on 4+, 3+ and 2+.
        result = ww.odds(bearer, dummy(Res=4))
        assert (result.damage.mean, result.rules.ignored) == (exactly(H * F(2 + copies, 6)), ())


@pytest.mark.parametrize("line", [["Rune of Oak"] * 2, ["2x Rune of Oak"]])
def test_a_copy_of_which_the_text_says_nothing_is_not_played(line):
    result = ww.odds(soldier(), unit(runic("The bearer gains +1 Armour."), *line))
    assert result.damage.mean == exactly(H * H * F(5, 6))
    assert result.rules.ignored == ("Rune of Oak (all but one) (Chief)",)


def test_so_is_a_copy_of_one_of_the_librarys_items():
    result = ww.odds(soldier(), dummy("B, 2x Talisman of Shielding"))
    assert result.rules.ignored == ("Talisman of Shielding (all but one) (B)",)


@pytest.mark.parametrize(("bearers", "passes"), [(0, 15), (1, 10), (2, 10)])
def test_two_legion_standards_score_for_two_more_ranks(bearers, passes):
    heroes = [dummy(f"Hero{n}, Legion Standard") for n in range(bearers)]
    ours = dummy("40 A, 5 wide, Legion Standard", *heroes)
    # B is Solid and not Steady, so it tests on 7 less 1, or less 2.
    result = ww.fight(ours, dummy("25 B, 5 wide"), rounds=1)
    assert result.rounds[0].b_breaks == exactly(1 - F(passes, 36))


def test_so_do_two_of_a_catalogues_on_one_bearer():
    text = "Deep ranks count by +1. With two Legion Standards they count by +2 instead."
    banner = entry("Legion Standard", limit("max", 2), row(7, "Legion Standard", f"Banner/{text}"))
    ours = unit(
        wardens(banner, models=(10, 40)), "2x Legion Standard", "5 wide", "-1 attack", count=40
    )
    result = ww.fight(ours, dummy("25 B, 5 wide"), rounds=1)
    assert (result.rounds[0].b_breaks, result.rules.ignored) == (exactly(F(26, 36)), ())


@pytest.mark.parametrize(
    ("attribute", "target", "expected"),
    [
        ("Flaming Attacks", "B, Regeneration (4+)", H * H),
        ("Divine Attacks", "B, Aegis (4+)", H * H),
        ("Toxic Attacks", "B, heavy armour", H * H),
    ],
)
def test_a_models_attribute_holds_for_its_shots(attribute, target, expected):
    darts = row(6, "Darts", '12"/1/3/0/')
    thrower = unit(chief(*body(offence=f"Darts (4+), {attribute}"), darts))
    assert wounds(thrower, dummy(target), missile=True) == exactly(expected)


def test_a_result_says_whom_contact_reaches():
    result = ww.odds(soldier(), dummy("B, enemies in contact: -1 Str"))
    assert any(each.startswith("contact: ") for each in result.assumptions)
    assert "contact" not in str(ww.odds(soldier(), dummy()).assumptions)
