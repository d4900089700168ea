"""Spells that pick out a model, who may be joined, and shots and casts that cannot be made."""

import pytest

import warwright as ww
from tests.battles.regiments import said
from tests.games.whfb6.helpers import dummy, price, soldier
from tests.games.whfb6.wizards import cast, crowd, facing


@pytest.mark.parametrize("spell", ["Rule of Burning Iron", "'Eadbutt", "Steal Soul"])
@pytest.mark.parametrize("at_him", [True, False])
def test_a_spell_at_one_model_may_pick_the_champion(spell, at_him):
    battle, _, enemy = facing(spell, crowd("champion"))
    cast(battle, aim=lambda use: bool(use.detail) == at_him)
    has_champion = enemy.members[0].profile.regiment.kit.holds("champion")
    assert (enemy.models, has_champion) == (29, not at_him)


def test_a_champion_keeps_the_wound_that_a_spell_deals_him():
    battle, wizard, enemy = facing("Steal Soul", crowd("champion", W=2))
    cast(battle, aim=lambda use: use.detail)
    assert (enemy.members[0].champion_lost, enemy.wounds, wizard.wounds) == (1, 60, 3)
    assert said(battle, "Steal Soul deals 1 wound to the champion")


def test_no_character_joins_a_monster_or_a_unit_that_takes_none():
    (problem,) = price("Griffon, with (Captain)", game="whfb6").problems
    assert "which is a monster" in problem.message
    aloof = dummy("10 Loners, takes no character", soldier("Boss", slot="hero"), points=50)
    assert [problem.rule for problem in price(aloof).problems] == ["joining-units"]
    assert not price("Orc Boar Chariot, with (Orc Big Boss)").problems


def test_check_says_once_that_a_monster_cannot_be_joined(tmp_path):
    army = tmp_path / "army.toml"
    for units in (["Griffon", "Captain, joins Griffon"], ["Griffon, with (Captain)"]):
        army.write_text(f'game = "whfb6"\nunits = {units}')
        assert sum("is a monster" in each.message for each in ww.check(army).problems) == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Great Cannon, stand and shoot", "cannot stand and shoot with its great cannon"),
        ("Griffon, Breath weapon (4), stand and shoot", "cannot stand and shoot"),
        ("Mortar, grapeshot", "has only one way to fire its mortar"),
    ],
)
def test_a_shot_that_cannot_be_made_is_refused(line, message):
    with pytest.raises(ww.InputError, match=message):
        ww.odds(line, "20 Goblins", missile=True, game="whfb6")


def test_the_big_waaagh_needs_a_great_shaman():
    with pytest.raises(ww.InputError, match="needs level 3"):
        ww.chance("cast", "Orc Shaman", spell="Foot of Gork")


def test_a_cast_says_that_no_scroll_is_read():
    scroll = "Battle Wizard, Dispel Scroll"
    answer = ww.chance("cast", "Battle Wizard", spell="Fire Ball", against=scroll)
    assert "none is read" in str(answer.assumptions)
