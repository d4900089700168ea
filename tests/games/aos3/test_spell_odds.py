"""`odds` for one spell, with or without its caster."""

import pytest

import warwright as ww
from tests.games.aos3.helpers import dummy
from tests.support import exactly


@pytest.mark.parametrize(
    ("spell", "target", "distance", "mean"),
    [
        ("Arcane Bolt", "9 B", None, "1"),
        ("Arcane Bolt", "9 B", 3, "2"),
        ("Arcane Bolt", "9 B, ward 5+", 4, "2/3"),
        ("Arcane Bolt", "9 B, ignores spells on 4+", 3, "1"),
        ("Fireball", "10 B", None, "7/2"),
        ("Shard-storm", "12 B", None, "2"),
    ],
)
def test_a_spell_stands_in_place_of_an_attacker(spell, target, distance, mean):
    result = ww.odds(spell, dummy(target), distance=distance)
    assert result.damage.mean == exactly(mean)
    assert any(line.startswith("casting: the spell is cast") for line in result.assumptions)


def test_a_curse_on_a_hero_with_a_bodyguard_is_refused_and_not_given_as_no_damage():
    with pytest.raises(ww.InputError, match="with a bodyguard"):
        ww.odds("Curse of Years", "Liege-Kavalos, with (3 Immortis Guard)")


def test_a_spell_alone_is_tried_on_the_range_of_defences(run):
    assert "Arcane Bolt" in run("odds", "Arcane Bolt").out


def test_a_caster_with_spell_makes_no_attacks_and_one_with_it_as_an_option_does():
    target = dummy("9 B")
    assert ww.odds("Battlemage", target, spell="Fireball").damage.mean == exactly(2)
    staff = 1 / 2 * 2 / 3 * 2
    assert ww.odds("Battlemage, Fireball", target).damage.mean == pytest.approx(2 + staff)


@pytest.mark.parametrize(
    ("attacker", "flags", "message"),
    [
        ("Mystic Shield", {}, "does no harm"),
        ("Arcane Bolt", {"distance": 13}, 'reaches 12"'),
        ("Arcane Bolt", {"power": 2}, "spends no power"),
        ("Liege-Kavalos", {"spell": "Arcane Bolt"}, "is not a Wizard"),
        ("Battlemage", {"spell": "Hand of Dust"}, "does not know"),
        ("Battlemage, Fireball", {"spell": "Arcane Bolt"}, "one spell is cast at a time"),
    ],
)
def test_a_spell_that_cannot_be_cast_so_is_refused(attacker, flags, message):
    with pytest.raises(ww.InputError, match=message):
        ww.odds(attacker, "Mortek Guard", **flags)
