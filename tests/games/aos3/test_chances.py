"""Charges, battleshock tests and spells."""

from fractions import Fraction as F
from itertools import product

import pytest

import warwright as ww
from tests.support import assert_pmf, exactly, proves


def reaching(number, dice=2):
    return F(sum(sum(throw) >= number for throw in product(range(1, 7), repeat=dice)), 6**dice)


def twice(chance):
    return 1 - (1 - chance) ** 2


def case(rules, *values):
    return pytest.param(*values, marks=proves(*rules.split()), id=rules)


@pytest.mark.parametrize(
    ("line", "distance", "against", "expected"),
    [
        case("charge-moves", "Mortek Guard", 9, None, reaching(9)),
        case("charge-moves", "Mortek Guard", 8.5, None, reaching(8)),
        case("charge-moves", "Mortek Guard, +3 to charge", 12.5, None, 0),
        case("necrophoros", "Mortek Guard, standard", 9, None, reaching(8)),
        case("musician", "Greatswords, full command", 9, None, reaching(8)),
        case("skilled-rider", "General on Griffon", 9, None, reaching(8)),
        case("harbingers-of-death", "Harbingers", 15, None, reaching(15, 3)),
        case("hunt-and-kill", "Stalkers, Hunt and Kill", 9, None, twice(reaching(9))),
        case("forward-to-victory", "Greatswords, Forward to Victory", 9, None, twice(reaching(9))),
        case("bloodthirsty", "Greatswords, Bloodthirsty", 9, None, twice(reaching(9))),
        case("battle-lust", "Battlemage, Battle-lust", 9, None, twice(reaching(9))),
        case("punishment-of-lethargy", "Greatswords", 5, "Nexus, Punishment of Lethargy", F(1, 3)),
    ],
)
def test_a_charge(line, distance, against, expected):
    found = ww.chance("charge", line, distance=distance, against=against, game="aos3")
    assert found.chance == exactly(expected)


def test_a_battleshock_test():
    found = ww.chance("morale", needs=6, lost=3, game="aos3")
    assert_pmf(found.losses, {0: "1/2", 1: "1/6", 2: "1/6", 3: "1/6"})
    assert ww.chance("morale", "Greatswords", lost=3, modifier=1, game="aos3").chance == exactly(
        "2/3"
    )
    assert ww.chance("morale", "20 Mortek Guard", lost=19).chance == 1
    assert ww.chance("morale", needs=2, lost=0, game="aos3").chance == 1


def stands(value, bonus, unbind, tries=1):
    """Cast with `bonus`, and not beaten by 2D6 + `unbind`."""
    throws = [a + b for a, b in product(range(1, 7), repeat=2) if a + b > 2]
    cast = [throw + bonus for throw in throws if throw + bonus >= value]
    return sum((1 - reaching(total + 1 - unbind)) ** tries for total in cast) / F(36)


@pytest.mark.parametrize(
    ("caster", "against", "expected"),
    [
        case("staff-of-power", "Nagash, 7 wounds lost", None, reaching(5)),
        case("staff-of-spirits", "Arkhan, 5 wounds lost", None, reaching(6)),
        case("soul-reservoir", "Soulmason, Soul Reservoir", None, reaching(5)),
        case("luminscythe", "Soulreaper, Luminscythe", None, reaching(6)),
        case("soul-energy", "Soulmason, Soul Energy", None, twice(reaching(7))),
        case("master-of-magic", "Soulmason", "Battlemage, Master of Magic", stands(7, 0, 0, 2)),
        case("dark-acolyte", "Liege-Kavalos, Dark Acolyte", None, reaching(7)),
        case("arcane-tome", "Soulmason", "Freeguild General, Arcane Tome", stands(7, 0, 0)),
        case("heroic-willpower", "Soulmason", "Katakros, Heroic Willpower", stands(7, 0, 0)),
        case("unbind-modified-roll", "Nagash", "Arkhan, 3 wounds lost", stands(7, 3, 1)),
        case("grim-warnings", "Vokmortian", "Battlemage", stands(7, 0, -1)),
        case("punishment-of-ignorance", "Soulmason", "Nexus, Punishment of Ignorance", reaching(8)),
        case("eldritch-nulls-order", "Nagash", "Soulmason, Null Myriad", stands(7, 3, 0) * F(2, 3)),
    ],
)
def test_a_spell_of_the_lore_cast_on_seven(caster, against, expected):
    found = ww.chance("cast", caster, spell="Mortal Contract", against=against, game="aos3")
    assert found.chance == exactly(expected)


@pytest.mark.parametrize(
    ("spell", "value"),
    [
        case(spell, spell, value)
        for spell, value in {"levitate": 8, "ghost-mist": 5, "arcane-command": 5}.items()
    ]
    + [case("soulstealer-carrion", "Soulstealer Carrion", 7)],
)
def test_a_spell_that_changes_no_fight_can_still_be_cast(spell, value):
    assert ww.chance("cast", spell=spell, game="aos3").chance == exactly(reaching(value))


def test_eldritch_nulls_does_not_stop_a_spell_on_somebody_else():
    found = ww.chance("cast", spell="Mystic Shield", against="Mortek Guard, Null Myriad")
    assert found.chance == exactly(reaching(5))
