"""Army lists, against the rulebook's limits."""

import json

import pytest

import warwright as ww
from tests.games.t9a.helpers import PART, STATS
from tests.support import EXAMPLES, proves

VAMPIRES = "Vampire Covenant"


@pytest.fixture
def check(tmp_path):
    def checked(*units, house=None, **keys):
        path = tmp_path / "army.json"
        path.write_text(json.dumps({"game": "t9a", "limit": 2000, "units": units, **keys}))
        return ww.check(path, house=house)

    return checked


@pytest.fixture
def pasted(tmp_path):
    def checked(*lines, **keys):
        path = tmp_path / "list.txt"
        total = sum(int(line.split()[0]) for line in lines)
        path.write_text("\n".join([f"Player (alias) - {VAMPIRES}", *lines, str(total)]))
        return ww.check(path, **keys)

    return checked


def design(name, points, category="Special", **keys):
    return {"name": name, "points": points, "category": category, "stats": STATS | PART, **keys}


def said(result, rule):
    return " ".join(problem.message for problem in result.problems if problem.rule == rule)


def used(result, label):
    return next(share.amount for share in result.shares if share.label == label)


@pytest.mark.parametrize(
    ("army", "total"),
    [
        (EXAMPLES / "t9a-barrow-host.toml", 1995),
        ("Barrow Host", 1995),
        ("Sonnstahl Muster", 1988),
    ],
)
def test_the_sample_armies_are_legal(army, total):
    result = ww.check(army)
    assert (result.legal, result.total) == (True, total)


@proves("army-total")
@pytest.mark.parametrize(
    ("limit", "off"), [(1994, "1 over"), (1995, ""), (2045, ""), (2046, "1 short")]
)
def test_the_total_is_within_50_of_the_limit(limit, off):
    result = ww.check("Barrow Host", limit=limit)
    assert result.legal == (not off)
    assert off in said(result, "army-total")


@pytest.mark.parametrize(("points", "limit"), [(450, "500"), (449, "450"), (501, "550")])
def test_a_missing_limit_is_assumed(check, points, limit):
    result = check("Levy", limit=None, designs=[design("Levy", points, "Core")])
    assert result.legal
    assert result.assumptions[0].startswith(f"limit: {limit} points")


@proves("characters-share", "core-share")
def test_shares_are_of_the_limit_and_not_of_the_points_spent(check):
    def army(hero, levy):
        designs = [design("Hero", hero, "Character"), design("Levy", levy, "Core")]
        rest = design("Guard", 950 - hero - levy)
        return check("Hero", "Levy", "Guard", limit=1000, designs=[*designs, rest])

    assert army(400, 250).legal
    broken = army(401, 249)
    assert "1 over the most allowed, 400 (40% of the 1,000" in said(broken, "characters-share")
    assert "1 short of the least allowed, 250 (25% of the 1,000" in said(broken, "core-share")


@proves("faction-share")
def test_marksmen_count_as_core_and_as_auxiliaries(check):
    result = check(*["20 State Marksmen"] * 3)
    assert used(result, "Core") == 3 * (155 + 8 * 12)
    assert "153 over the most allowed, 600" in said(result, "faction-share")


def test_a_design_counts_towards_its_factions_category(check):
    bats = design("Bats", 301, counts_as=["swift death"])
    assert "2 over" in said(
        check("Bats", "Bats", faction=VAMPIRES, designs=[bats]), "faction-share"
    )


def test_a_faction_whose_categories_are_unknown_is_not_called_legal(check):
    result = check("4 Tribesmen", limit=200)
    assert result.legal is None
    assert "Ogre Khans" in result.unchecked[0]


@proves("unit-cost")
def test_a_unit_costs_600_unless_its_entry_says_otherwise(check):
    assert "105 over" in said(check("40 Barrow Guard, great weapon"), "unit-cost")
    designs = [design("Giant", 600), design("Dragon", 700, max_points=700)]
    assert not said(check("Giant", "Dragon", designs=designs), "unit-cost")


@proves("copies")
@pytest.mark.parametrize(
    ("keys", "limit", "most"),
    [
        ({"category": "Core"}, 2000, 4),
        ({}, 1000, 1),
        ({}, 1500, 2),
        ({"rarity": "Uncommon"}, 1500, 1),
        ({"rarity": "Uncommon"}, 4000, 3),
        ({"rarity": "Rare"}, 1500, 1),
        ({"rarity": "Rare"}, 4000, 2),
        ({"rarity": "Extraordinary"}, 5000, 1),
        ({"rarity": "Legendary"}, 9000, 1),
        ({"one_per": 1000}, 1500, 1),
        ({"one_per": 1000}, 2000, 2),
    ],
)
def test_copies_by_rarity_round_up_and_one_per_thousand_does_not(check, keys, limit, most):
    army = {"limit": limit, "designs": [design("Levy", 100, **keys)]}
    assert not said(check(*["Levy"] * most, **army), "copies")
    assert "1 over" in said(check(*["Levy"] * (most + 1), **army), "copies")


@proves("one-general", "one-battle-standard", "one-faction")
def test_every_problem_is_reported_at_once(check):
    result = check(
        "Necromancer, general",
        "Marshal, general",
        *["Barrow King, battle standard"] * 2,
        "61 Skeletons",
        faction=VAMPIRES,
    )
    rules = {"army-total", "one-general", "one-battle-standard", "one-faction", "unit-size"}
    assert {problem.rule for problem in result.problems} == rules
    assert "1 too many" in said(result, "unit-size")


def test_command_models_are_among_the_models(check):
    result = check("20 Skeletons, standard, musician", "60 Skeletons, standard, musician")
    assert not said(result, "unit-size")
    assert [unit.models for unit in result.units] == [20, 60]


@proves("unstable-joining")
@pytest.mark.parametrize(
    ("units", "legal"),
    [
        (["Necromancer, joins Skeletons", "Skeletons"], True),
        (["Marshal, joins State Infantry", "State Infantry"], True),
        (["Marshal, joins Skeletons", "Skeletons"], False),
        (["State Infantry, with (Necromancer)"], False),
    ],
)
def test_unstable_joins_only_unstable(check, units, legal):
    assert bool(said(check(*units), "unstable-joining")) != legal


@proves("joining")
def test_only_a_character_joins(check):
    assert "only a character" in said(check("Zombies, joins Skeletons", "Skeletons"), "joining")


def test_a_house_file_changes_the_limits(check, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('game = "t9a"\n[shares]\ncore_at_least = 50\n')
    assert "85 short" in said(ww.check("Barrow Host", house=house), "core-share")


def test_a_banners_price_counts_towards_its_units_category(pasted):
    result = pasted("250 - 20 Skeletons, Spear and Shield, Standard Bearer (Grey Flag)", limit=1000)
    assert used(result, "Core") == 250
    assert not said(result, "core-share")
    assert (
        result.units[0].line == "20 Skeletons, Spear, Shield, Standard Bearer, carrying Grey Flag"
    )
    assert "Skeletons: whether it may take Grey Flag." in result.unchecked


def test_an_option_of_another_date_is_unchecked_in_a_priced_list(pasted, check):
    result = pasted("300 - 20 Skeletons, Halberd", "200 - Barrow King, Bone Drake, Lance")
    assert result.legal is None
    assert "Skeletons: whether it may take Halberd." in result.unchecked
    assert said(check("20 Skeletons, halberd"), "unit-options")


def test_what_is_certain_of_placeholders_is_still_checked(pasted):
    result = pasted("450 - Lich Lord, General and The Dead Arise", "50 - Necromancer, General")
    assert "Lich Lord and Necromancer" in said(result, "one-general")
    assert "300 over" in said(result, "characters-share")


@pytest.mark.filterwarnings("ignore:.*Notes")
def test_the_sheet_template_is_legal():
    units = ww.cost(str(EXAMPLES / "t9a-sheet.csv")).units
    assert [(unit.total, unit.legal) for unit in units] == [
        (points, True) for points in (150, 120, 170, 180, 90)
    ]
    assert ww.odds(f"{EXAMPLES / 't9a-sheet.csv'}#Reed Slingers", "Zombies", missile=True)
