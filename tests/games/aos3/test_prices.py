"""Prices, broken rules, and what is said to bad input."""

import pytest

import warwright as ww
from tests.games.aos3.helpers import STATS, WEAPON, dummy
from tests.support import EXAMPLES, made, proves
from warwright.library.games import book_of

POINTS = {
    "Nagash": 970, "Arkhan the Black": 360, "Katakros": 470, "Arch-Kavalos Zandtos": 205,
    "Liege-Kavalos": 185, "Vokmortian": 155, "Mortisan Boneshaper": 135, "Mortisan Soulmason": 140,
    "Mortisan Soulreaper": 115, "Mir Kainan": 190, "Kainan's Reapers": 0, "Mortek Guard": 140,
    "Kavalos Deathriders": 190, "Immortis Guard": 190, "Necropolis Stalkers": 180,
    "Morghast Archai": 190, "Morghast Harbingers": 185, "Mortek Crawler": 215,
    "Gothizzar Harvester": 215, "Bone-tithe Nexus": 0, "Freeguild General": 100,
    "Freeguild General on Griffon": 305, "Freeguild Guard": 85, "Freeguild Handgunners": 105,
    "Freeguild Crossbowmen": 105, "Freeguild Greatswords": 150, "Demigryph Knights": 175,
    "Battlemage": 115, "Helblaster Volley Gun": 125,
}  # fmt: skip


def test_the_library_has_every_warscroll_at_its_price():
    assert {unit.name: unit.points for unit in ww.units(game="aos3").units} == POINTS


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("30 Mortek Guard, spear, 3 greatblades, full command, Petrifex Elite, Shieldwall", 420),
        ("11 Mortek Guard", 280),
        ("7 Mortek Guard, round 1: Shieldwall, round 2+: Bludgeon", 140),
        ("30 Greatswords", 450),
        ("6 Immortis Guard & 2 Morghast Archai", 570),
        ("Kainan's Reapers, with (Mir Kainan)", 190),
        ("Soulmason, Petrifex Elite, Mighty Archaeossian, Godbone, Nightmare Predator", 205),
        ("Katakros, Petrifex Elite", 470),
        ("General on Griffon, shield, runesword, Heroic Stature, Roar", 305),
    ],
)
def test_a_legal_unit_s_price(line, total):
    cost = ww.cost(line, game="aos3")
    assert (cost.total, cost.legal, cost.units[0].unpriced) == (total, True, ())


def broken(line, *rules):
    return pytest.param(line, rules, marks=proves(*rules), id=line)


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        broken("2 Liege-Kavalos", "unit-size"),
        broken("31 Mortek Guard", "reinforcement"),
        broken("9 Stalkers", "reinforcement"),
        broken("10 Mortek Guard, 2 greatblades", "unit-options"),
        broken("10 Mortek Guard, blade, spear", "unit-options"),
        broken("Stalkers, Precision, Destroyer", "unit-options"),
        broken("Immortis Guard, musician", "unit-options"),
        broken("Greatswords, Stomp", "unit-options"),
        broken("Boneshaper, Peerless Warrior", "command-traits"),
        broken("Liege-Kavalos, Ivory Host, Peerless Warrior", "command-traits"),
        broken("Katakros, Amulet of Destiny", "artefacts-of-power"),
        broken("Liege-Kavalos, Mindblade, Marrowpact", "artefacts-of-power"),
        broken("Mortek Guard, Ivory Host, Bludgeon", "legions"),
        broken("Greatswords, Petrifex Elite", "legions"),
        broken("Stalkers, Shieldwall", "using-commands"),
        broken("Mortek Guard, All-out Attack", "spending-discipline-points"),
        broken(
            "40 Mortek Guard, Petrifex Elite, Null Myriad, Shieldwall, Bludgeon, Godbone Armour",
            "reinforcement",
            "artefacts-of-power",
            "legions",
            "command-issuer",
        ),
    ],
)
def test_every_broken_rule_is_reported(line, rules):
    assert tuple(p.rule for p in ww.cost(line, game="aos3").units[0].problems) == rules


def test_phrases_are_unpriced_and_a_design_is_priced_by_its_size():
    (price,) = ww.cost(f"20 {EXAMPLES / 'aos3-bone-wardens.toml'}, +1 to hit").units
    assert (price.total, price.legal, price.unpriced) == (280, None, ("+1 to hit",))
    with pytest.raises(ww.InputError, match="has no price"):
        ww.cost(dummy())


def club(**keys):
    return [{"name": "Club", "stats": WEAPON} | keys]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stats": STATS | {"Sav": 4}}, 'unknown key "Sav". Did you mean "Save"'),
        ({"stats": {"Wounds": 1, "Bravery": 5}}, "Save is missing"),
        ({"weapons": club(stats=WEAPON | {"Hit": "7+"})}, r"weapons\[1\].stats: Hit cannot be"),
        ({"weapons": club(stats=WEAPON | {"Rend": "much"})}, "Rend cannot be"),
        ({"weapons": club(stats=WEAPON | {"Attacks": [2, 1]})}, "2 values where 1 would fit"),
        ({"weapons": club(replaces="Axe")}, "which it does not carry"),
        ({"weapons": club(one_in=3)}, "needs replaces"),
        ({"weapons": club(models=2)}, "models cannot be"),
        ({"weapons": club() * 2}, "two weapons of one name"),
        ({"damage_table": [2, 1]}, "damage_table cannot be"),
        ({"damage_table": [0, 5]}, "a model is slain at 1"),
        ({"roles": ["Lord"]}, "Use Leader"),
        ({"one_of": ["Precison"]}, 'Did you mean "Precision Aspect"'),
        ({"rules": ["+1 strength"]}, "means nothing in Age of Sigmar"),
    ],
)
def test_a_bad_file_is_told_what_to_fix(keys, message):
    with pytest.raises(ww.InputError, match=message):
        ww.show(made("aos3", **{"stats": STATS} | keys))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: ww.unit("Mortek Guard, speer"), 'Did you mean .*"Nadirite Spear"'),
        (lambda: ww.unit("Mortek Guard, 10 wounds lost"), "leaves nothing"),
        (lambda: ww.unit("Mortek Guard, Ivory Host, with (Liege-Kavalos, Petrifex)"), "legion"),
        (lambda: ww.odds("Mortek Guard", missile=True), "has no missile weapon"),
        (lambda: ww.odds("Mortek Crawler", missile=True, distance=4), 'from 6" to 36"'),
        (lambda: ww.fight("Mortek Guard", "Mortek Guard", charge="a", flank=True), "no flank"),
        (lambda: ww.chance("morale", "Freeguild Guard", lost=10), "leaves none of 10"),
        (lambda: ww.chance("cast", "Katakros", needs=5), "is not a Wizard"),
        (lambda: ww.chance("cast", "Vokmortian", spell="Hand of Dust"), "does not know"),
        (lambda: ww.chance("cast", "Vokmortian", spell="Arcane Blot"), '"Arcane Bolt"'),
        (lambda: ww.chance("cast", "Vokmortian", needs=5, enemy_power=2), "one unbinding"),
    ],
)
def test_a_bad_question_is_told_what_to_fix(ask, message):
    with pytest.raises(ww.InputError, match=message):
        ask()


def test_every_size_pays_for_whole_units_and_only_kainans_reapers_are_free():
    for design in book_of("aos3").designs:
        size, points = design.record["models"], design.record["points"]
        for models, times in ((1, 1), (size, 1), (size + 1, 2)):
            (price,) = ww.cost(f"{models} {design.id}").units
            assert price.total == points * times
            assert ("no price" in price.details) is (points == 0)
        assert points > 0 or design.name in ("Kainan's Reapers", "Bone-tithe Nexus")
    assert "Mir Kainan" in ww.cost("Kainan's Reapers").units[0].details["no price"]


def test_what_the_rules_make_free_is_named():
    line = "Mortek Guard, spear, standard, Petrifex Elite, Mystic Shield"
    (price,) = ww.cost(line).units
    assert (price.total, price.legal, price.unpriced) == (140, True, ())
    free = "Nadirite Spear, standard, Petrifex Elite and Mystic Shield"
    assert price.details["free in this game"] == free


@pytest.mark.parametrize(
    ("option", "unpriced"),
    [
        ("full command", ("Champion", "Standard", "Musician")),
        ("+1 to hit", ("+1 to hit",)),
        ("Nadirite Weapons", ("Nadirite Weapons",)),
    ],
)
def test_what_is_added_to_a_stated_price_is_unpriced(option, unpriced):
    rules = ["+1 to hit", "round 1: Nadirite Weapons"]
    own = made("aos3", f"Guard, {option}", models=10, points=100, stats=STATS, rules=rules)
    (price,) = ww.cost(own).units
    assert (price.total, price.legal, price.unpriced) == (100, None, unpriced)
