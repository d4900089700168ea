"""Catalogues and rosters: small ones written here, and players' real ones."""

import json
import runpy
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.catalogue_xml import group, modifier, when
from tests.games.whfb6.catalogue_parts import (
    HORSE,
    MAN,
    limits,
    lord,
    models,
    node,
    profile,
    regiment,
    rule,
    stats,
    troops,
    unit,
    weapon,
)
from tests.games.whfb6.helpers import dummy, price
from tests.support import ROOT, exactly, outside, proves
from warwright.core.errors import InputError


def save(shown):
    return ww.show(shown).tables[0].rows[0][-2]


def damage(attacker, **how):
    return ww.odds(attacker, dummy("20 Dummy"), **how).damage.mean


def test_models_options_and_command_are_priced():
    banner = node("Standard Bearer", node("War Banner", points=25), points=10)
    entry = troops(node("Shields", each=1), node("Musician", points=5), banner)
    assert price(unit(entry)).total == 60
    full = price(unit(entry, "shield", "musician", "War Banner", count=20))
    assert (full.total, full.models, full.details["slot"]) == (20 * 7 + 5 + 10 + 25, 20, "core")
    assert not price(unit(entry, count=31)).legal


def test_steeds_and_champions_are_told_from_troops_and_saves_come_from_equipment():
    boss = node("Boss", stats("Boss", "4 3 3 4 3 1 3 2 7"), points=12)
    entry = troops(
        stats("Pony", HORSE), node("Heavy Armour", least=1), boss, node("Barding", each=2)
    )
    assert [row[0] for row in ww.show(unit(entry)).tables[0].rows] == ["Troopers", "Pony"]
    assert (save(unit(entry)), save(unit(entry, "barding"))) == ("4+", "3+")
    assert price(unit(entry, "Boss")).total == price(unit(entry, "champion")).total == 72
    assert damage(unit(entry, "champion", count=1)) == exactly(F(2, 3) + F(1, 4))


def test_a_choice_replaces_what_its_group_starts_with():
    choices = node("Hand Weapons and Shields"), node("Short Bows", each=1)
    entry = troops(group("Weapons", *choices, *limits(1, 1)))
    assert (save(unit(entry)), save(unit(entry, "short bow"))) == ("5+ (6+ if shot)", "-")
    assert price(unit(entry, "short bow")).total == 70


def test_a_choice_pays_only_the_difference_from_the_cheapest():
    choices = node("Halberd", points=4), node("Great Weapon", points=6)
    entry = lord(group("Weapon", *choices, *limits(1, 1)))
    assert [price(unit(entry, *taken)).total for taken in ([], ["great weapon"])] == [84, 86]


def test_an_unknown_missile_weapon_is_read_from_its_cells():
    gun = weapon("Long Gun", '36"', "5", "Armour piercing; Smoky")
    shooters = unit(troops(node("Long Gun", gun, least=1)))
    assert damage(shooters, missile=True, distance=18) == exactly(10 * F(1, 2) * F(5, 6))
    assert shooters.design.ignored == ("Long Gun (its special rules)",)


def test_a_marksman_swaps_his_own_weapon():
    guns = (node(n, weapon(n, r, "5"), points=9) for n, r in (("Rifle", "48"), ("Popgun", "8")))
    entry = troops(node("Bow", least=1), node("Marksman", stats("Marksman", MAN), *guns, points=5))
    at_long_range = {"missile": True, "distance": 20}
    assert damage(unit(entry, "Rifle"), **at_long_range) == exactly(F(9, 6) + F(5, 12))
    assert damage(unit(entry, "Popgun"), **at_long_range) == exactly(F(9, 6))
    assert price(unit(entry, "Rifle")).total == 74


def test_a_champion_shoots_though_his_troops_cannot():
    entry = troops(node("Boss", stats("Boss", MAN), node("Pistol", points=4), points=5))
    assert damage(unit(entry, "pistol"), missile=True, distance=8) == exactly(F(1, 2) * F(2, 3))


@proves("special-weapon")
def test_a_special_weapon_is_used_in_place_of_any_other():
    keen = weapon("Keen Sword", "cc", "User +1")
    baron = unit(lord(node("Keen Sword", keen, points=20, least=1), node("Great Weapon", least=1)))
    assert damage(baron) == exactly(F(1, 2) * F(2, 3))
    assert price(baron).total == 100
    with pytest.raises(InputError, match="special weapon"):
        price(unit(troops(node("Keen Sword", keen)), "Keen Sword", "great weapon"))


@proves("special-missile-weapon")
def test_a_model_fires_one_missile_weapon():
    guns = (node(n, weapon(n, "12", s), points=9) for n, s in (("Popgun", "2"), ("Rifle", "5")))
    entry = lord(*guns, node("Handgun", points=5))
    shots = damage(unit(entry, "Popgun", "handgun"), missile=True, distance=6)
    assert shots == exactly(F(1, 2) * F(1, 3))
    with pytest.raises(InputError, match="special missile weapon"):
        price(unit(entry, "Popgun", "Rifle"))


def test_what_is_not_played_is_priced_and_named():
    entry = lord(node("Odd Charm", rule("Odd Charm", "If hit, he has a 4+ ward save."), points=15))
    assert price(unit(entry, "2 x Odd Charm")).total == 110
    assert "Odd Charm" in str(ww.odds(unit(entry, "odd charm"), dummy()).rules.ignored)
    assert "Odd Charm" not in str(ww.odds(unit(entry), dummy()).rules.ignored)


def test_rules_are_known_by_name_or_by_a_plain_wording():
    rules = rule("Fear"), rule("Rush", "+1 S on the charge"), rule("Moody", "Sulks.")
    design = unit(troops(*rules, rule("Warpaint"), rule("Halo", "It has a 5+ ward save."))).design
    assert design.record["rules"] == ["Fear", "Horns", "ward 5+"]
    assert design.ignored == ("Moody", "Warpaint")


def test_the_vampire_counts_are_undead_unless_alive():
    assert unit(troops(), faction="Vampire Counts").design.record["rules"] == ["Undead"]
    assert "rules" not in unit(troops(rule("Alive!")), faction="Vampire Counts").design.record


def test_a_monster_gives_its_rider_no_save():
    drake = node("Drake", stats("Drake", "4 5 0 6 5 5 3 2 6"), rule("Scaly Skin 4+"), points=200)
    entry = lord(node("Pony", stats("Pony", HORSE), points=10), drake)
    assert [save(unit(entry, *mount)) for mount in ([], ["steed"], ["Drake"])] == ["-", "6+", "-"]
    assert price(unit(entry, "Drake")).total == 280


def test_a_machine_of_no_known_kind_fights_as_its_crew():
    parts = stats("Gun", "- - - - 7 3 - - -"), stats("Crew", MAN), node("3 Crew", least=1)
    gun = unit(regiment("Gun", *parts, points=90))
    assert (price(gun).models, price(gun).total, len(gun.design.ignored)) == (3, 90, 1)
    bully = node("Bully", stats("Bully", MAN), node("Halberd", least=1), points=5)
    bullied = unit(regiment("Gun", *parts, bully, points=90), "Bully")
    assert (price(bullied).total, damage(bullied)) == (95, exactly(F(3, 4) + F(1, 3)))
    with pytest.raises(InputError, match='A "Special"'):
        unit(troops(line="6 3 3 6 5 6 3 Special 10"))


def test_an_option_brings_what_it_is_under_and_what_comes_with_it():
    pony = node("Pony", stats("Pony", HORSE), node("Barding", least=1), points=10)
    entry = lord(node("Riding Lessons", pony, points=5))
    assert (price(unit(entry, "Pony")).total, save(unit(entry, "Pony"))) == (95, "5+")


def test_an_option_that_a_modifier_waits_for_changes_the_profile():
    cells = dict(zip(("Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld"), MAN.split(), strict=True))
    section, text = profile("Profile", "Trooper", cells)
    stronger = modifier("set", "S", 4, when("atLeast", 1, "Veterans", scope="Troopers"))[1]
    line = section, text.replace("</profile>", f"<modifiers>{stronger}</modifiers></profile>")
    entry = regiment("Troopers", line, models(), node("Veterans", each=2))
    assert damage(unit(entry, count=1)) == exactly(F(1, 4))
    assert damage(unit(entry, "Veterans", count=1)) == exactly(F(1, 3))
    assert price(unit(entry, "Veterans")).total == 80


@pytest.mark.parametrize("is_default", [False, True])
@pytest.mark.parametrize("is_in_the_stats", [False, True])
def test_a_change_to_a_stat_counts_once(is_default, is_in_the_stats):
    section, text = stats("Trooper", MAN)
    more = modifier("set", "A", 2, when("atLeast", 1, "Zest", scope="Troopers"))[1]
    changes = f"<modifiers>{more}</modifiers>" * is_in_the_stats
    line = section, text.replace("</profile>", f"{changes}</profile>")
    zest = node("Zest", rule("Zest", "The unit gains +1 Attack."), least=int(is_default))
    entry = regiment("Troopers", line, models(), zest)
    assert damage(unit(entry, *["Zest"] * (not is_default), count=1)) == exactly(F(2, 4))


def test_an_option_under_the_models_is_priced_for_each_and_given_to_all():
    armour = group("Armour", node("Light Armour"), node("Heavy Armour", points=2), *limits(1, 1))
    entry = regiment(
        "Troopers", stats("Trooper", MAN), models("Trooper", node("Shield", points=1), armour)
    )
    assert (save(unit(entry)), save(unit(entry, "heavy armour"))) == ("6+", "5+")
    assert price(unit(entry, "shield", "heavy armour", count=12)).total == 12 * 9


def test_two_choices_that_end_in_one_item_keep_their_own_prices():
    choices = node("Spears"), node("Spears and Bows", each=6), node("Bows", each=5)
    entry = troops(group("Weapons", *choices, *limits(1, 1)))
    assert [price(unit(entry, name)).total for name in ("Spears and Bows", "bow")] == [120, 110]


def test_a_champion_s_weapon_does_not_take_the_name_of_everyone_s():
    his = node("Boss", stats("Boss", "4 3 3 3 3 1 3 2 7"), node("Halberd", points=4), points=10)
    entry = troops(his, node("Halberds", each=1))
    assert price(unit(entry, "halberd")).total == 70
    assert price(unit(entry, "Champion's halberd")).total == 74
    assert damage(unit(entry, "Champion's halberd", count=2)) == exactly(F(3, 4))


def test_command_may_come_as_a_set_and_a_champion_in_two_kinds():
    boss = node("Boss", stats("Boss", "4 3 3 4 3 1 3 2 7"), points=10)
    brute = node("Brute", stats("Brute", "4 3 3 3 3 1 3 3 7"), points=15)
    band = node("Band", node("Musician", least=1), node("Standard", points=2, least=1), points=9)
    entry = troops(boss, brute, band)
    assert [damage(unit(entry, who, count=1)) for who in ("Boss", "Brute")] == [
        exactly(F(2, 3)),
        exactly(F(3, 4)),
    ]
    assert [price(unit(entry, taken)).total for taken in ("Brute", "Band")] == [75, 71]


def test_a_unit_tests_on_its_champion_s_leadership():
    entry = troops(node("Warden", stats("Warden", "4 3 3 3 3 1 3 2 8"), points=10))
    chances = [ww.chance("morale", unit(entry, *his)).chance for his in ([], ["Warden"])]
    assert chances == [exactly(F(21, 36)), exactly(F(26, 36))]


def test_a_hero_cannot_lead_only_if_others_are_offered_the_title():
    hero = regiment("Thane", stats("Thane", MAN), node("Battle Standard"), slot="Heroes")
    assert "may_lead" not in unit(hero, beside=[lord()]).design.record
    assert unit(hero, beside=[lord(node("General"))]).design.record["may_lead"] is False


def test_free_armour_is_worn_unasked():
    entry = troops(node("Heavy Armour"))
    assert (save(unit(entry)), save(unit(entry, "heavy armour"))) == ("5+", "5+")
    assert "optional Heavy Armour, at no cost" in unit(entry).design.reference


def test_a_free_option_with_a_drawback_or_a_rival_is_left_to_the_line():
    great = troops(node("Great Weapon"))
    assert damage(unit(great, count=1)) == exactly(F(1, 4))
    assert "great weapon for nothing" in unit(great).design.reference
    assert save(unit(troops(node("Light Armour"), node("Heavy Armour")))) == "-"


@pytest.mark.parametrize(
    ("options", "expected"),
    [(["barding"], ("5+", 94)), (["Charger", "barding"], ("5+", 104)), ([], ("-", 80))],
)
def test_barding_comes_with_a_steed_to_wear_it(options, expected):
    steeds = (
        node(name, stats(name, HORSE), node("Barding", points=4), points=points)
        for name, points in (("Pony", 10), ("Charger", 20))
    )
    baron = unit(lord(group("Mounts", *steeds, *limits(0, 1))), *options)
    assert (save(baron), price(baron).total) == expected


@pytest.mark.parametrize(("faction", "strength"), [("Realm", 3), ("Vampire Counts", 1)])
def test_a_character_of_an_ogres_size_has_its_unit_strength(faction, strength):
    baron = unit(lord(line="6 5 3 5 5 4 3 4 8"), faction=faction)
    assert baron.design.record.get("unit_strength", 1) == strength


def test_a_mount_can_be_given_up():
    steeds = node("Pony", stats("Pony", HORSE), points=10), node("On Foot")
    entry = lord(group("Mounts", *steeds, *limits(1, 1), defaultSelectionEntryId="Pony"))
    walking = unit(entry, "On Foot")
    assert (save(unit(entry)), save(walking), price(walking).total) == ("6+", "-", 80)


def test_a_rule_of_a_group_of_guns_is_for_their_shots():
    darts = group("Darts", node("Javelins"), rule("Poisoned Attacks"), *limits(1, 1))
    skinks = unit(troops(darts), count=1)
    assert damage(skinks) == exactly(F(1, 4))
    assert damage(skinks, missile=True, distance=4) == exactly(F(1, 6) + F(2, 6) * F(1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["catalogues", "more-catalogues"])
def test_every_real_design_costs_what_the_engine_asks_with_each_option(folder):
    compare = runpy.run_path(str(ROOT / "benchmarks" / "prices_whfb6.py"))["compare"]
    found = compare(outside(f"whfb6/{folder}"))
    assert found.prices > 2000
    assert found.differences == []


def expected():
    return json.loads(outside("whfb6/expected.json").read_text(encoding="utf-8"))


def test_the_expected_units_have_their_stats_and_prices():
    for facts in expected()["catalogue_units"]:
        named = ww.unit(f"{outside('whfb6') / facts['catalogue']}#{facts['name']}")
        cost = price(named)
        assert (cost.models, cost.total) == (facts["min_models"], facts["points_at_min_size"])
        cells = facts["profiles"][0]["cells"]
        assert list(ww.show(named).tables[0].rows[0][1:10]) == list(cells.values()), facts["name"]


def test_every_real_unit_fights_and_survives_export(tmp_path):
    loaded = ww.load(outside("whfb6/catalogues"), keep=False)
    ww.export(loaded, tmp_path / "all.toml")
    again = ww.load(tmp_path / "all.toml")
    fighting = [(u.name, u.models, u.points, u.ignored) for u in loaded.units if not u.cannot_fight]
    assert [(u.name, u.models, u.points, u.ignored) for u in again.units] == fighting
    for pick in again._army.picks:
        assert ww.odds(pick.unit, dummy()).damage.mean > 0
        assert price(pick.unit).legal


@pytest.mark.slow
def test_nine_real_units_in_ten_are_wholly_read():
    folder = outside("whfb6/catalogues")
    found = runpy.run_path(str(ROOT / "benchmarks" / "coverage_whfb6.py"))["measure"](folder)
    assert len(found.gaps) <= found.units / 10, found.gaps
    assert list(found.abilities.values()).count("whole") >= len(found.abilities) * 3 / 4


@pytest.mark.parametrize(
    ("name", "problems"),
    # The Orcs' file has six units marked Special, where 2,000 points allow four.
    [("blood-dragons", []), ("aggro-orks", ["Special: 6 units"])],
)
def test_a_real_roster_imports_checks_and_exports(name, problems, tmp_path):
    path = outside(f"whfb6/rosters/{name}.ros")
    result = ww.check(path)
    assert [problem.message.partition(",")[0] for problem in result.problems] == problems
    listed = expected()["rosters"][f"rosters/{name}.ros"]["units"]
    for entered, facts in zip(result.units, listed, strict=True):
        assert entered.points == facts["points"]
        assert facts["models"] in (None, entered.models)
    for ending in ("toml", "txt", "html"):
        ww.export(path, tmp_path / f"army.{ending}")
    again = ww.check(tmp_path / "army.toml")
    assert (again.total, again.problems) == (2000, result.problems)
    assert [u.ignored for u in again.units] == [u.ignored for u in result.units]


def test_a_real_character_has_what_he_took():
    count = f"{outside('whfb6/rosters/blood-dragons.ros')}#Vampire Count"
    # Full plate 4+, and one better for each of a shield, a steed and barding.
    assert save(count) == "1+"
    # The library's Necromancer has no steed, and this one's is barded.
    assert save(count.replace("Vampire Count", "Necromancer")) == "5+"


def test_a_pasted_list_takes_the_library_s_units_and_options(tmp_path):
    lines = [
        "++ Standard (Orcs and Goblins) [263pts] ++",
        "+ Heroes +",
        "Orc Bigboss [65pts]: Choppa, General",
        "+ Core +",
        "Orc Boyz [138pts]: Boss, Choppa, Light Armour, Musician, 20x Orc Boyz, Shield",
        "Goblins [60pts]: 20x Goblin, Spears and Shield",
        "++ Total: [263pts] ++",
    ]
    (tmp_path / "list.txt").write_text("\n\n".join(lines))
    result = ww.check(tmp_path / "list.txt", game="whfb6")
    assert (result.legal, result.warnings) == (True, ())
