"""Published prices, against the specification's two sample armies."""

import pytest

import warwright as ww
from tests.games.t9a.helpers import soldier
from tests.support import EXAMPLES, proves


@proves("general", "gates-of-the-netherworld", "musician", "wizard-master")
@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Necromancer, general, gates", 310),
        ("Necromancer, master, steed", 440),
        ("Barrow King, battle standard, steed, lance", 155),
        ("30 Skeletons, spears, standard, musician", 310),
        ("30 Zombies, standard", 190),
        ("20 Ghouls, full command", 255),
        ("8 Dire Wolves", 160),
        ("10 Barrow Knights, standard, musician", 330),
        ("20 Barrow Guard, shields, standard, musician", 285),
        ("Marshal, general, shield", 105),
        ("Marshal, battle standard, shield", 125),
        ("30 State Infantry, spears, standard, musician", 330),
        ("25 State Infantry, spears, standard", 265),
        ("19 State Marksmen, handguns, standard", 249),
        ("10 Electoral Cavalry, standard, musician", 280),
        ("24 Imperial Guard, shields, standard, musician", 334),
        ("20 Imperial Guard, great weapons, standard", 300),
    ],
)
def test_a_published_price(line, points):
    (price,) = ww.cost(line, game="t9a").units
    assert (price.total, price.legal, price.unpriced) == (points, True, ())


@proves("unit-size", "unit-options")
def test_every_broken_rule_is_reported_at_once():
    (price,) = ww.cost("5 Imperial Guard, shield, great weapon, lance, +1 to hit").units
    assert [problem.rule for problem in price.problems] == [
        "unit-options",
        "unit-size",
        "unit-options",
        "lance",
    ]
    assert price.unpriced == ("Lance", "+1 to hit")


def test_a_stated_price_is_for_the_unit_as_written():
    file = EXAMPLES / "t9a-grave-riders.toml"
    assert ww.cost(file).total == 160
    (price,) = ww.cost(f"10 {file}").units
    assert (price.total, price.items[0].authority) == (320, "house")


def test_a_design_without_points_has_no_price():
    with pytest.raises(ww.InputError, match="no formula"):
        ww.cost(soldier())
