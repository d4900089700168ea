"""Pitched Battle armies. Prices and limits are those of the General's Handbook 2021."""

import json

import pytest

import warwright as ww
from tests.support import EXAMPLES, proves

LIEGE = "Liege-Kavalos, general"  # 185
GUARD = "10 Mortek Guard"  # 140
CORE = (LIEGE, GUARD, GUARD, GUARD)
REBELS = {"faction": "Cities of Sigmar"}
REBEL_CORE = ("Freeguild General, general", *["10 Freeguild Guard"] * 3)  # 100 + 3 x 85
SELLSWORDS = {
    "name": "Sellswords",
    "faction": "Free Companies",
    "models": 5,
    "points": 150,
    "roles": ["Battleline"],
    "keywords": ["Mercenary"],
    "stats": {"Move": 5, "Wounds": 1, "Save": 5, "Bravery": 6},
}


@pytest.fixture
def check(tmp_path):
    def checked(*units, house=None, **keys):
        army = {"game": "aos3", "faction": "Ossiarch Bonereapers", "limit": 2000, "units": units}
        path = tmp_path / "army.json"
        path.write_text(json.dumps({k: v for k, v in (army | keys).items() if v is not None}))
        return ww.check(path, house=house)

    return checked


def broken(result):
    return sorted({problem.rule for problem in result.problems})


def said(result):
    return " ".join(problem.message for problem in result.problems)


def within(battalion, *units):
    return [f"{unit}, battalion {battalion}" for unit in units]


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("Petrifex Phalanx", 1905),
        ("Praetorian Spearhead", 975),
        ("Rebel Host", 1990),
        ("Rebel Militia", 985),
    ],
)
def test_a_sample_army_is_legal_and_survives_a_round_trip(name, total, tmp_path):
    ww.export(name, tmp_path / "army.toml")
    for army in (name, tmp_path / "army.toml"):
        result = ww.check(army)
        assert (result.legal, result.total) == (True, total)


@pytest.mark.filterwarnings("ignore:.*Notes")
def test_the_sheet_template_is_legal_and_reads_its_text():
    sheet = EXAMPLES / "aos3-sheet.csv"
    priced = ww.cost(str(sheet)).units
    assert [(u.legal, u.total) for u in priced] == [(True, n) for n in (110, 150, 300, 140)]
    # Four attacks of the middle column, at 3+ and 3+, for 2 damage.
    hurt = ww.odds(f"{sheet}#Ossuary Titan, 5 wounds lost", "40 Freeguild Crossbowmen")
    assert hurt.damage.mean == pytest.approx(4 * 4 / 9 * 2)


@proves("points-limit")
def test_the_total_is_held_to_the_limit(check):
    army = (LIEGE, "30 Mortek Guard", GUARD, GUARD)
    assert check(*army, limit=885, house={"pitched_battle": {"750": {"reinforcements": 2}}}).legal
    assert "Total: 885 points, which is 5 over" in said(check(*army, limit=880))


def test_a_missing_limit_is_the_smallest_that_holds_the_list(check):
    result = check(*CORE, "Katakros", limit=None)
    assert result.legal
    assert "limit: 1,500 points" in result.assumptions[0]


def test_reinforcing_doubles_the_price_and_command_models_add_nobody(check):
    entry = check(*REBEL_CORE, "20 Freeguild Guard, standard, musician", **REBELS).units[-1]
    assert (entry.models, entry.points) == (20, 170)


@proves("battlefield-roles")
@pytest.mark.parametrize(
    ("limit", "leaders", "battleline", "heavy"),
    [
        (750, 2, 1, 1),
        (1000, 3, 2, 2),
        (1499, 3, 2, 2),
        (1500, 4, 2, 3),
        (2000, 6, 3, 4),
        (3000, 8, 4, 6),
    ],
)
def test_the_pitched_battle_table(check, limit, leaders, battleline, heavy):
    shares = {s.label: (s.least, s.most) for s in check(*CORE, limit=limit).shares}
    assert shares["Leaders"] == (1, leaders)
    assert shares["Battleline"] == (battleline, None)
    assert shares["Behemoths"] == shares["Artillery"] == (None, heavy)


def test_every_problem_comes_at_once_and_a_unit_fills_both_its_roles(check):
    result = check(LIEGE, GUARD, *["Mortek Crawler"] * 3, limit=1000)
    assert [problem.message.partition(" the ")[0] for problem in result.problems] == [
        "Battleline: 1 unit, which is 1 short of",
        "Behemoths: 3 units, which is 1 over",
        "Artillery: 3 units, which is 1 over",
    ]


@proves("conditional-battleline")
def test_greatswords_are_battleline_only_under_their_general(check):
    swords = ["30 Freeguild Greatswords", *["10 Freeguild Greatswords"] * 2]
    assert check("Freeguild General, general", *swords, **REBELS).legal
    result = check("Battlemage, general", "Freeguild General", *swords, **REBELS)
    assert broken(result) == ["battlefield-roles", "conditional-battleline"]


@proves("reinforced-units", "reinforcement")
def test_a_double_reinforcement_counts_twice(check):
    assert check(LIEGE, "30 Mortek Guard", "30 Mortek Guard", GUARD).legal
    result = check(LIEGE, "30 Mortek Guard", "30 Mortek Guard", "11 Mortek Guard")
    assert broken(result) == ["reinforced-units"]
    assert len(check(*CORE, "9 Immortis Guard").problems) == 1


@proves("half-the-limit")
def test_no_unit_costs_over_half_the_limit(check):
    army = ("Nagash, general", GUARD, GUARD)
    assert check(*army, limit=1940).legal
    assert "Nagash: 970 points, which is 220 over" in said(check(*army, limit=1500))


@proves("the-general")
@pytest.mark.parametrize(
    "heroes",
    [["Katakros"], [LIEGE, LIEGE], ["Liege-Kavalos", "Gothizzar Harvester, general"]],
)
def test_one_leader_is_the_general(check, heroes):
    assert broken(check(*heroes, *CORE[1:])) == ["the-general"]


@proves("unique-units")
def test_unique_units_come_once_and_kainan_with_his_reapers(check):
    assert check(*CORE, "Mir Kainan", "Kainan's Reapers").total == 605 + 190
    assert check(*CORE, "Mir Kainan", "Kainan's Reapers").legal
    for extra in (["Mir Kainan"], ["Kainan's Reapers"], ["Vokmortian"] * 2):
        assert broken(check(*CORE, *extra)) == ["unique-units"]


@proves("endless-spells", "endless-spell-per-wizard")
def test_endless_spells_need_a_wizard_each(check):
    spells = ("Bone-tithe Shrieker", "Nightmare Predator")
    assert check(*CORE, "Boneshaper", "Soulreaper", *spells).total == 605 + 135 + 115 + 85 + 65
    assert check(*CORE, "Boneshaper", "Liege-Kavalos, Arcane Tome", *spells).legal
    assert broken(check(*CORE, "Nagash", *spells)) == ["endless-spell-per-wizard"]
    twice = check(*CORE, "Boneshaper, Shrieker", "Soulreaper", spells[0])
    assert broken(twice) == ["endless-spells"]
    assert broken(check(*REBEL_CORE, "Battlemage", spells[0], **REBELS)) == ["endless-spells"]


@proves("faction-terrain")
def test_only_ossiarchs_have_a_nexus_and_only_one(check):
    assert broken(check(*CORE, "Nexus", "Bone-tithe Nexus")) == ["faction-terrain"]
    assert broken(check(*REBEL_CORE, "Nexus", **REBELS)) == ["faction-terrain"]


@proves("allied-points", "allied-units")
def test_allies_are_limited_and_are_no_battleline(check):
    keys = {"designs": [SELLSWORDS], **REBELS}
    one = check(*REBEL_CORE, "Sellswords", **keys)
    assert (one.legal, len(one.unchecked)) == (None, 1)
    assert broken(check(*REBEL_CORE, "15 Sellswords", **keys)) == ["allied-points"]
    assert broken(check(*REBEL_CORE, "Sellswords", "Sellswords", **keys)) == ["allied-units"]
    assert broken(check(*REBEL_CORE[:3], "Sellswords", **keys)) == ["battlefield-roles"]


@proves("no-allies", "lords-of-the-ossiarch-empire")
def test_ossiarchs_take_nagash_and_arkhan_and_no_allies(check):
    assert check(*CORE, "Nagash", "Arkhan").legal
    result = check(*CORE, "10 Freeguild Guard")
    assert (broken(result), result.house) == (["no-allies"], ("No allies",))
    hired = check(*CORE, "Arkhan", "Sellswords", designs=[SELLSWORDS])
    assert broken(hired) == ["lords-of-the-ossiarch-empire", "no-allies"]


def test_nagash_in_another_army_of_death_is_not_judged(check):
    ghouls = SELLSWORDS | {"name": "Ghouls", "faction": "Ghoul Courts", "keywords": ["Death"]}
    result = check("Nagash, general", *["Ghouls"] * 3, faction="Ghoul Courts", designs=[ghouls])
    assert (result.legal, result.unchecked) == (None, ("Whether Ghoul Courts may include Nagash.",))


@proves("nexus-armies")
def test_rebels_have_no_death_units(check):
    army = (*REBEL_CORE, GUARD)
    assert broken(check(*army, **REBELS)) == []
    assert broken(check(*army, battleplan="Destroy the Nexus", **REBELS)) == ["nexus-armies"]


@proves("core-battalions")
@pytest.mark.parametrize(
    ("name", "units", "off"),
    [
        ("Warlord", ["Katakros", "Boneshaper", "Soulmason", GUARD], None),
        ("Warlord", ["Katakros", "Arkhan", "Soulmason", GUARD], "1 sub-commander short"),
        ("Battle Regiment", ["Boneshaper", GUARD, GUARD, "Crawler"], None),
        ("Battle Regiment", ["Boneshaper", GUARD, GUARD, "Crawler", "Harvester"], "1 entry over"),
        ("Grand Battery", ["Boneshaper", "Crawler", "Crawler"], None),
        ("Vanguard", ["Boneshaper"], "1 troop short"),
        ("Linebreaker", ["Katakros", "Harvester", "Crawler"], None),
        ("Command Entourage", ["Soulreaper", "Boneshaper", "Soulmason"], None),
        ("Alpha-Beast Pack", ["Harvester", "Arkhan"], "1 monster short and 1 entry over"),
        ("Hunters of the Heartlands", [GUARD] * 4, "1 entry over"),
    ],
)
def test_core_battalions(check, name, units, off):
    result = check(*CORE, *within(name, *units))
    assert result.legal == (off is None)
    assert off is None or f"{name} is {off}." in said(result)


def test_a_number_tells_two_battalions_of_one_name_apart(check):
    first, second = within("Vanguard", LIEGE, GUARD, GUARD), ("Boneshaper", GUARD)
    assert check(*first, *within("Vanguard 2", *second)).legal
    assert broken(check(*first, *within("Vanguard", *second))) == ["core-battalions"]
    assert 'Did you mean "Vanguard"?' in check(*first, *within("Vangard", *second)).unchecked[0]


@proves("warscroll-battalions")
def test_warscroll_battalions_are_priced_and_refused(check):
    result = check(*CORE, "Kavalos Lance")
    assert (broken(result), result.total) == (["warscroll-battalions"], 605 + 120)
    assert broken(check(*within("Mortek Shield-corps", *CORE))) == ["warscroll-battalions"]


@proves("legions", "foreign-legion")
def test_the_legion_goes_to_every_ossiarch_that_has_none(check, tmp_path):
    result = check("Katakros, general", *CORE[1:], "Arkhan", legion="petrifex")
    assert result.legal
    assert result.assumptions == ("legion: no legion's rules apply to Katakros",)
    for name, bare in ("Mortek Guard", GUARD), ("Arkhan the Black", "Arkhan"), ("Katakros",) * 2:
        inside, outside = (
            ww.odds("6 Immortis Guard", target).damage.mean
            for target in (f"{tmp_path / 'army.json'}#{name}", bare)
        )
        assert (inside < outside) == (name != "Katakros")


def test_legion_rules_need_the_armys_legion(check):
    assert broken(check(*CORE, "Boneshaper, Godbone Armour")) == ["legions"]
    assert broken(check(*REBEL_CORE, legion="Ivory Host", **REBELS)) == ["legions"]
    other = check("Katakros, general", *CORE[1:], f"{GUARD}, Null Myriad", legion="Ivory Host")
    assert broken(other) == ["legions"]


@proves("command-traits", "legion-trait-unique-general")
def test_the_general_alone_has_a_trait_and_in_a_legion_its_own(check):
    legion = {"legion": "Mortis Praetorians"}
    assert "must have Katakros' Chosen" in said(check(*CORE, **legion))
    assert broken(check(f"{LIEGE}, Life-stealer", *CORE[1:], **legion)) == ["command-traits"]
    assert check(f"{LIEGE}, Katakros' Chosen", *CORE[1:], **legion).legal
    assert check("Zandtos, general", *CORE[1:], **legion).legal
    assert broken(check(*CORE, "Boneshaper, Soul Energy")) == ["command-traits"]


@proves("artefacts-of-power")
def test_the_first_artefact_is_the_legions(check):
    army = ("Katakros, general", *CORE[1:])
    key = "Boneshaper, Artisan's Key"
    assert broken(check(*army, key, legion="Crematorians")) == ["artefacts-of-power"]
    # The Stalliarch Lords ask it only of a Liege.
    assert check(*army, key, legion="Stalliarch Lords").legal
    assert not check(*army, "Liege-Kavalos, Mindblade", legion="Stalliarch Lords").legal


@proves("enhancements")
def test_magnificent_pays_for_one_more_enhancement(check):
    heroes = (f"{LIEGE}, Mindblade", "Boneshaper, Arcane Tome", "Soulmason")
    assert broken(check(*heroes, *CORE[1:])) == ["enhancements"]
    army = (*within("Command Entourage", *heroes), *CORE[1:])
    assert check(*army, triumph="Inspired").legal
    assert broken(check(*army, triumph=["Inspired", "Indomitable"])) == ["enhancements"]
    twins = within("Command Entourage", f"{LIEGE}, Arcane Tome", *heroes[1:])
    assert "Arcane Tome is taken 2 times" in said(check(*twins, *CORE[1:]))


@proves("lore-of-the-mortisans", "spell-lores")
@pytest.mark.parametrize(
    ("general", "rules"),
    [
        ("Vokmortian, knows Drain Vitality, knows Mortal Touch, knows Arcane Bolt", []),
        ("Arkhan, knows Drain Vitality, knows Mortal Contract, knows Levitate", []),
        ("Liege-Kavalos, Dark Acolyte, knows Drain Vitality", []),
        ("Soulmason, Grave-sand Bones, knows Drain Vitality, knows Mortal Contract", []),
        ("Soulmason, knows Drain Vitality, knows Mortal Contract", ["enhancements"]),
        ("Liege-Kavalos, Arcane Tome, knows Drain Vitality", ["lore-of-the-mortisans"]),
        ("Liege-Kavalos, knows Levitate", ["spell-lores"]),
        ("Soulmason, knows Hand of Dust", ["spell-lores"]),
    ],
)
def test_who_knows_which_spells(check, general, rules):
    assert broken(check(f"{general}, general", *CORE[1:])) == rules


def test_a_spell_that_is_known_is_not_cast():
    plain, known, cast = (
        ww.odds(f"Soulreaper{option}", GUARD).damage.mean
        for option in ("", ", general, knows Flaming Weapon", ", Flaming Weapon")
    )
    assert plain == known < cast
    with pytest.raises(ww.InputError, match='Did you mean "Levitate"'):
        ww.cost("Soulreaper, knows Levitat Now")


@proves("grand-strategies")
@pytest.mark.parametrize(
    ("key", "hint"),
    [("grand_strategy", "Vendetta"), ("triumph", "Inspired"), ("legion", "Null Myriad")],
)
def test_an_unknown_choice_is_refused_with_the_real_ones(check, key, hint):
    assert check("Katakros, general", *CORE[1:], **{key: hint.lower()}).legal
    with pytest.raises(ww.InputError, match=hint):
        check(*CORE, **{key: "Zzz"})


def test_a_house_file_changes_the_limits(check):
    house = {"core_battalions": {"Vanguard": {"troops": {"most": 2}}}}
    assert check(*within("Vanguard", *CORE)).legal
    assert broken(check(*within("Vanguard", *CORE), house=house)) == ["core-battalions"]
