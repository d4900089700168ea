"""Army checks."""

import json

import pytest

import warwright as ww
from tests.games.whfb6.helpers import MAN, RAT, price, soldier
from tests.support import EXAMPLES, proves


def stated(name, slot, **keys):
    return {"name": name, "slot": slot, "points": 10, "stats": MAN | keys.pop("stats", {})} | keys


def designed(name, unit_type, **keys):
    return {"name": name, "type": unit_type, "stats": MAN} | keys


DESIGNS = [
    *(stated(slot.capitalize(), slot) for slot in ("core", "special", "rare", "hero")),
    stated("Lord", "lord", stats={"Ld": 9}),
    designed("Foot", "medium infantry", race="Men"),
    designed("Guards", "heavy infantry", race="Men"),
    designed("Wardens", "heavy infantry", race="Men"),
    designed("Zealots", "raving mad nutters", race="Men"),
    designed("Gnome Foot", "medium infantry", race="Gnomes"),
    designed("Gnome Guards", "heavy infantry", race="Gnomes"),
    {"name": "Rats", "kind": "beast", "stats": RAT},
    {"name": "Wild Rats", "kind": "beast", "stats": RAT, "rules": ["unruly"]},
    {"name": "Drove", "kind": "herd", "beast": {"stats": RAT}, "master": {"stats": MAN}},
    {"name": "Bare", "stats": MAN},
]
LEAST = ("Hero", "Core", "Core")


@pytest.fixture
def check(tmp_path):
    def checked(*units, house=None, **keys):
        army = {"game": "whfb6", "faction": "Men", "limit": 1000, "units": units} | keys
        path = tmp_path / "army.json"
        path.write_text(json.dumps({k: v for k, v in army.items() if v} | {"designs": DESIGNS}))
        return ww.check(path, house=house)

    return checked


def broken(result):
    return sorted(problem.rule for problem in result.problems)


@pytest.mark.parametrize("name", ["Empire Levy", "Orc Warband", "Restless Dead", "Marsh Host"])
def test_a_sample_army_is_legal_and_survives_export(name, tmp_path):
    result = ww.check(name)
    assert result.legal is True
    assert result.limit - 25 <= result.total <= result.limit
    ww.export(name, tmp_path / "army.toml")
    assert ww.check(tmp_path / "army.toml").units == result.units


@proves("points-limit", "general")
def test_the_total_counts_command_and_the_models_do_not(check):
    units = ["20 Halberdiers, standard, musician", "Swordsmen", "Captain, general"]
    result = check(*units, faction="Empire", limit=255)
    assert (result.legal, result.total, result.units[0].models) == (True, 135 + 70 + 50, 20)
    (problem,) = check(*units, faction="Empire", limit=250).problems
    assert (problem.rule, "5 over" in problem.message) == ("points-limit", True)
    assert "500 points" in check(*units, faction="Empire", limit=None).assumptions[0]


@proves("troop-choices", "character-choices")
@pytest.mark.parametrize(
    ("limit", "core", "special", "rare", "characters", "lords"),
    [(1999, 2, 3, 1, 3, 0), (2000, 3, 4, 2, 4, 1), (2999, 3, 4, 2, 4, 1), (3500, 4, 5, 3, 6, 2)],
)
def test_the_limit_sets_the_choices(check, limit, core, special, rare, characters, lords):
    def army(more):
        troops = (
            ["Core"] * (core - more) + ["Special"] * (special + more) + ["Rare"] * (rare + more)
        )
        leaders = ["Lord"] * (lords + more) + ["Hero"] * (characters - lords)
        return check(*troops, *leaders, limit=limit)

    assert army(0).legal is True
    assert broken(army(1)) == ["character-choices"] * 2 + ["troop-choices"] * 3
    assert all("which is 1 " in problem.message for problem in army(1).problems)


def test_a_house_file_changes_the_choices(check):
    assert check("Hero", "Core", house={"army": {"small": {"core": 1}}}).legal is True


@proves("the-general")
def test_the_general(check):
    assert broken(check("Core", "Core")) == ["character-choices"]
    for leaders in (
        ["Hero, general, battle standard"],
        ["Hero, battle standard"],
        ["Hero, general", "Hero, general"],
        ["Hero", "Hero, battle standard", "Hero, battle standard"],
        ["Hero", "Core, general"],
        ["Hero, general", "Lord"],
    ):
        assert broken(check(*leaders, *["Core"] * 3, limit=2000)) == ["the-general"], leaders
    assert "general: Lord" in check("Hero", "Lord", *["Core"] * 3, limit=2000).assumptions[0]


def test_a_wight_lord_cannot_lead_though_his_leadership_is_highest(check):
    troops, keys = ["Skeletons", "Dire Wolves"], {"faction": "Vampire Counts"}
    assert check("Necromancer, general", "Wight Lord", *troops, **keys).legal is True
    assert broken(check("Wight Lord", *troops, **keys)) == ["the-general"]


@proves("beasts-and-the-core-minimum")
def test_beasts_and_herds_take_no_slot_and_fill_none(check):
    (problem,) = check("Hero", "Foot", "Rats", "Drove").problems
    assert (problem.rule, "1 short" in problem.message) == ("beasts-and-the-core-minimum", True)
    assert check(*LEAST, *["Rats"] * 5).legal is True


@proves("rarity-limit")
def test_one_uncommon_design_for_each_type(check):
    assert check(*LEAST, "Guards", "Guards", "Zealots").legal is True
    assert broken(check(*LEAST, "Guards", "Wardens")) == ["rarity-limit"]


@proves("hired-races")
def test_another_race_is_rare_and_pays_for_its_rarity(check):
    # A man is 3 points, light armour 1 and heavy armour 2.
    result = check(*LEAST, "Core", "Guards", "12 Gnome Guards", "Gnome Foot", limit=2000)
    assert result.legal is True
    assert [unit.points for unit in result.units[-3:]] == [50, 72, 40]
    assert check(*LEAST, "Core", "Gnome Foot", "Gnome Foot", limit=2000).legal is True
    assert broken(check(*LEAST, "Core", *["Gnome Guards"] * 2, limit=2000)) == ["hired-races"]
    assert broken(check("Hero", "Core", "Gnome Foot", "Rare")) == ["troop-choices"] * 2
    assert check(*LEAST, "Gnome Guards", faction="Host", race="Gnome").units[-1].points == 50
    assert check("Hero", "Foot", "Foot", "Gnome Guards", faction=None).legal is None


@proves("joining-units", "unruly")
@pytest.mark.parametrize(
    ("units", "rules"),
    [
        (["Hero, joins Core"], []),
        (["Special, joins Core"], ["joining-units"]),
        (["Rare, with (Special)"], ["joining-units"]),
        (["Wild Rats", "Hero, joins Wild Rats"], ["unruly"]),
        (["Wild Rats, with (Hero)"], ["unruly"]),
    ],
)
def test_who_joins_whom(check, units, rules):
    assert broken(check(*LEAST, *units)) == rules


def test_what_is_unknown_is_never_a_false_problem(check):
    for unknown in ("Bare", {"name": "Strangers", "points": 50}):
        result = check("Hero", "Core", unknown)
        assert (result.legal, result.problems) == (None, ())
    assert broken(check(*LEAST, "Rare", {"name": "Gun", "points": 50, "role": "Rare"})) == [
        "troop-choices"
    ]


def test_an_imported_option_that_the_library_lacks_is_only_unchecked(check):
    options = ["Battle Standard Bearer", "Nightmare", "Barding", "Heavy Armour"]
    wight = {"name": "Wight Lord", "points": 99, "options": options}
    result = check("Necromancer", wight, "Skeletons", "Skeletons", faction="Vampire Counts")
    assert (result.legal, result.problems) == (None, ())


def test_rarity_says_whose_it_is():
    details = price(soldier(type="heavy infantry")).details
    assert details == {"rarity": 1, "slot": "special", "rarity_and_slot": "by house rules"}


def test_the_sheet_template_is_legal_and_reads_its_tables():
    sheet = EXAMPLES / "whfb6-sheet.csv"
    assert [each.legal for each in ww.cost(sheet).units] == [True] * 5
    for name, second in (("Marsh Outriders", "Fen Pony"), ("Toad Herd", "Beast Masters")):
        assert ww.show(f"{sheet}#{name}").tables[0].rows[1][0] == second
