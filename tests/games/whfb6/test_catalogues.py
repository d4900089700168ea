"""Catalogues and rosters: small ones written here, and players' real ones."""

import json
import runpy
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.whfb6.helpers import dummy, price
from tests.support import ROOT, exactly, outside, proves
from warwright.core.armies.imported import Entry, Profile
from warwright.core.errors import InputError
from warwright.core.units.designs import Unit
from warwright.library.sources.catalogues import converted
from warwright.protocol import Origin

COLUMNS = ("Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
MAN, HORSE = "4 3 3 3 3 1 3 1 7", "8 3 0 3 3 1 3 1 5"


def stats(name, line):
    return Profile("Profile", name, dict(zip(COLUMNS, line.split(), strict=True)))


def weapon(name, reach, strength, rules=""):
    return Profile("Weapon", name, {"Range": reach, "Strength": strength, "Special Rules": rules})


def rule(name, text=""):
    return Profile("Rule", name, {"Description": text})


def node(name, *parts, kind="upgrade", points=0, each=0, least=0, most=1, categories=()):
    profiles = tuple(part for part in parts if isinstance(part, Profile))
    children = tuple(part for part in parts if isinstance(part, Entry))
    return Entry(name, kind, F(points), F(each), least, most, False, categories, profiles, children)


def troops(*parts, line=MAN):
    models = node("Trooper", kind="model", points=6, least=10, most=30)
    return node(
        "Troopers", stats("Trooper", line), models, *parts, kind="unit", categories=("Core",)
    )


def lord(*parts):
    return node("Baron", stats("Baron", MAN), *parts, kind="unit", points=80, categories=("Lord",))


def unit(entry, *options, count=None, faction="Realm", taken=False):
    design = converted(entry, Origin(faction, "", taken), "whfb6", "test", "a test")
    return Unit(design, design.name, count, options)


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
    entry = troops(node("Weapons", *choices, kind="group", least=1))
    assert (save(unit(entry)), save(unit(entry, "short bow"))) == ("5+ (6+ if shot)", "-")
    assert price(unit(entry, "short bow")).total == 70


def test_a_choice_pays_only_the_difference_from_the_cheapest():
    choices = node("Halberd", points=4), node("Great Weapon", points=6)
    entry = lord(node("Weapon", *choices, kind="group", least=1))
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


@proves("special-weapon")
def test_a_special_weapon_is_used_in_place_of_any_other():
    sword = node("Keen Sword", weapon("Keen Sword", "cc", "User +1"), points=20, least=1)
    baron = unit(lord(sword, node("Great Weapon", least=1)), taken=True)
    assert damage(baron) == exactly(F(1, 2) * F(2, 3))
    assert price(baron).total == 100
    with pytest.raises(InputError, match="special weapon"):
        price(unit(lord(sword._replace(least=0)), "Keen Sword", "great weapon"))


def test_what_is_not_played_is_priced_and_named():
    entry = lord(node("Odd Charm", rule("Odd Charm", "If hit, he has a 4+ ward save."), points=15))
    assert price(unit(entry, "2 x Odd Charm")).total == 110
    assert "Odd Charm" in str(ww.odds(unit(entry, "odd charm"), dummy()).rules.ignored)
    assert "Odd Charm" not in str(ww.odds(unit(entry), dummy()).rules.ignored)


def test_rules_are_known_by_name_or_by_a_plain_wording():
    rules = rule("Fear"), rule("Rush", "+1 S on the charge"), rule("Moody", "Sulks.")
    design = unit(troops(*rules, rule("Warpaint"), rule("Halo", "It has a 5+ ward save."))).design
    assert design.record["rules"] == ["Fear", "Horns", "ward 5+"]
    assert design.ignored == ("Moody", "Halo (all but its ward)", "Warpaint")


def test_the_vampire_counts_are_undead_unless_alive():
    assert unit(troops(), faction="Vampire Counts").design.record["rules"] == ["Undead"]
    assert "rules" not in unit(troops(rule("Alive!")), faction="Vampire Counts").design.record


def test_a_monster_gives_its_rider_no_save():
    drake = node("Drake", stats("Drake", "4 5 0 6 5 5 3 2 6"), rule("Scaly Skin 4+"), points=200)
    entry = lord(node("Pony", stats("Pony", HORSE), points=10), drake)
    assert [save(unit(entry, *mount)) for mount in ([], ["steed"], ["Drake"])] == ["-", "6+", "-"]
    assert price(unit(entry, "Drake")).total == 280


def test_a_machine_fights_as_its_crew_and_a_chariot_not_at_all():
    parts = stats("Gun", "- - - - 7 3 - - -"), stats("Crew", MAN), node("3 Crew", least=1)
    gun = unit(node("Gun", *parts, kind="unit", points=90))
    assert (price(gun).models, price(gun).total, len(gun.design.ignored)) == (3, 90, 1)
    bully = node("Bully", stats("Bully", MAN), node("Halberd", least=1), points=5)
    bullied = unit(node("Gun", *parts, bully, kind="unit", points=90), "Bully")
    assert (price(bullied).total, damage(bullied)) == (95, exactly(F(3, 4) + F(1, 3)))
    with pytest.raises(InputError, match="chariot"):
        unit(troops(line="- - - 5 5 4 - D6 -"))
    with pytest.raises(InputError, match='A "Special"'):
        unit(troops(line="6 3 3 6 5 6 3 Special 10"))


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


def test_nine_real_units_in_ten_are_wholly_read():
    folder = outside("whfb6/catalogues")
    found = runpy.run_path(str(ROOT / "benchmarks" / "coverage_whfb6.py"))["measure"](folder)
    assert len(found.gaps) <= found.units / 10, found.gaps
    assert list(found.abilities.values()).count("whole") >= len(found.abilities) / 3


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
