"""Declared abilities and prefixes with any keyword, in `odds`, `fight` and `chance`."""

import re

import pytest

import warwright as ww
from tests.games.aos3.declaring import HARM, bearer, spell
from tests.games.aos3.helpers import wounds_left

TARGET = bearer("Target", keywords=["Deep Folk", "Hero"])


def mean(attacker, target=TARGET, **how):
    return ww.odds(attacker, target, **how).damage.mean


@pytest.mark.parametrize(
    ("prefix", "holds"),
    [
        ("against DEEP FOLK", True),
        ("against DEEP FOLK HEROES", True),
        ("against DEEP", False),
        ("against DEEP FOLK WIZARD", False),
        ("against WIZARD or DEEP FOLK", True),
        ("unless against DEEP FOLK", False),
        ("as EMBER", True),
        ("as DEEP FOLK", False),
        ("against Wounds 3+", True),
        ("against Wounds 1-2", False),
        ("within 3 of enemy HERO", True),
        ("within 3 of enemy MONSTER", False),
        ("wholly within 12 of friendly EMBER", True),
        ("wholly within 12 of another friendly EMBER", False),
        ("within 6 of an objective", False),
        ("friends within 6", True),
        ("other friends within 6", False),
    ],
)
def test_a_prefix_takes_any_keyword(prefix, holds):
    unit = bearer("Unit", keywords=["Ember"], rules=[f"{prefix}: +1 to hit"], Attacks=12)
    assert mean(unit) == pytest.approx(4 if holds else 3)


def test_a_keyword_in_small_letters_is_taken_for_a_slip():
    with pytest.raises(ww.InputError, match="unknown prefix"):
        mean(bearer("Unit", rules=["against Hreo: +1 to hit"]))


def test_an_aura_reaches_those_with_its_keywords():
    aura = {"target": "all friends", "range": 12, "keywords": "EMBER", "effects": ["+1 to hit"]}
    hero = bearer("Lord", aura, keywords=["Hero"])
    for keywords, wounds in ((["Ember"], 4), ([], 3)):
        troops = bearer("Unit", keywords=keywords, joined=[hero], Attacks=12)
        assert mean(troops) == pytest.approx(wounds)


def test_a_hostile_aura_stops_at_its_range():
    target = bearer("Target", rules=["enemies within 6: -1 to hit"])
    bow = bearer("Bow", Attacks=12, Range=24)
    shots = [mean(bow, target, missile=True, distance=inches) for inches in (6, 7)]
    assert shots == pytest.approx([2, 3])


def test_a_declared_spell_has_odds_of_being_cast_and_of_doing_harm():
    wizard = bearer("Seer", spell(effects=["inflicts D3 mortal wounds"]), keywords=["Wizard"])
    assert ww.chance("cast", wizard, spell="Gift").chance == pytest.approx(26 / 36)
    result = ww.odds(wizard, TARGET, spell="Gift")
    assert (result.damage.mean, "Gift" in result.rules.applied) == (pytest.approx(2), True)
    assert mean(wizard) == 0


def test_a_declared_prayer_has_odds_of_being_answered():
    priest = bearer("Priest", spell(kind="prayer", casting_value=3), keywords=["Priest"])
    assert ww.chance("cast", priest, spell="Gift").chance == pytest.approx(4 / 6)


def test_an_ability_that_a_player_picks_waits_to_be_named():
    curse = {"when": "start of any combat phase", "target": "enemy", "effects": ["-1 to save"]}
    target = bearer("Target", Save=4)
    plain = ww.odds(bearer("Unit", curse, Attacks=12), target)
    assert (plain.damage.mean, plain.rules.ignored) == (pytest.approx(1.5), ("Gift (Unit)",))
    named = ww.odds(bearer("Unit, Gift", curse, Attacks=12), target)
    assert (named.damage.mean, named.rules.ignored) == (pytest.approx(2), ())


@pytest.mark.parametrize(
    ("keys", "wounds"),
    [
        ({"when": "end of any combat phase"}, 3 * 3),
        ({"when": "end of your combat phase", "roll": 4}, 2 * 1.5),
        ({"when": "after it charges"}, 3),
        ({"when": "start of the enemy combat phase"}, 3),
        ({"when": "your hero phase", "keywords": "MONSTER"}, 0),
        ({"when": "your hero phase", "once_per": "battle"}, 0),
    ],
)
def test_a_fight_deals_free_harm_at_its_moment(keys, wounds):
    unit = bearer("Unit", {"target": "enemy", "range": 3, "effects": HARM} | keys)
    assert wounds_left(unit, TARGET, 3)[1] == pytest.approx(100 - wounds)


def test_a_lone_model_heals_in_its_own_turns_of_a_fight():
    troll = bearer(
        "Troll, 10 wounds lost", {"when": "your hero phase", "effects": ["heals 2 wounds"]}
    )
    assert wounds_left(troll, TARGET, 4, charge="b")[0] == pytest.approx(94)


def test_an_enhancement_is_had_only_when_named_and_a_battle_trait_never_by_an_ally():
    for kind, options, wounds in (
        ("artefact", "", 3),
        ("artefact", ", Gift", 4),
        ("battle trait", "", 4),
        ("battle trait", ", ally", 3),
    ):
        gift = {"kind": kind, "effects": ["+1 to hit"]}
        assert mean(bearer(f"Unit{options}", gift, Attacks=12)) == pytest.approx(wounds)


def test_what_an_ability_leaves_out_is_named():
    part = {"effects": ["+1 to hit"], "unplayed": "its omens"}
    unit = bearer("Unit", part, {"name": "Riddle", "unplayed": "all"}, Attacks=12)
    assert ww.odds(unit, TARGET).rules.ignored == ("Gift (its omens) (Unit)", "Riddle (Unit)")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "effects is missing"),
        ({"effects": HARM}, "does not say when"),
        ({"effects": HARM, "when": "teatime"}, 'when cannot be "teatime"'),
        ({"effects": HARM, "kind": "spell"}, "casting_value is missing"),
        ({"effects": ["+1 to hit"], "kind": "command"}, "when is missing"),
        (spell(rnage=3), 'unknown key "abilities[1].rnage"'),
        (spell(effects=["teleports"]), "cannot be moved"),
        (spell(roll=2, effects=["on a roll of 2-3: -1 to hit"]), "roll of its own"),
        (spell(requires=["melee"]), "about its user"),
        ({"when": "your hero phase", "summons": "Mortek Gaurd"}, "Mortek Guard"),
    ],
)
def test_a_faulty_ability_is_refused_with_its_key(keys, message):
    with pytest.raises(ww.InputError, match=re.escape(message)):
        mean(bearer("Unit", keys))


@pytest.mark.parametrize(
    ("when", "melee", "missile"),
    [
        ("your shooting phase", 3, 4),
        ("start of any combat phase", 4, 3),
        ("your charge phase", 3, 3),
    ],
)
def test_what_lasts_for_a_phase_helps_only_in_that_phase(when, melee, missile):
    gift = {"when": when, "effects": ["+1 to hit"]}
    assert mean(bearer("Unit, Gift", gift, Attacks=12)) == pytest.approx(melee)
    bow = bearer("Unit, Gift", gift, Attacks=12, Range=24)
    assert mean(bow, missile=True) == pytest.approx(missile)


def test_an_ability_that_needs_a_table_is_idle_in_a_fight():
    unit = bearer("Unit", {"when": "your hero phase", "effects": ["teleports"]}, Attacks=1)
    rules = ww.odds(unit, TARGET).rules
    assert (rules.ignored, rules.idle) == ((), ("Gift (Unit)",))
