"""The creation formula, against the shared cases and the published prices."""

import pytest

import warwright as ww
from tests.games.arcana.helpers import hero, soldier
from tests.support import EXAMPLES, ROOT, cases, exactly, made, proves

CASES = cases("arcana-costs")
COMPONENTS = {
    "M": "movement factor",
    "D": "defence cost, before movement",
    "ME": "melee cost, before movement",
    "MI": "missile cost",
    "MO": "morale cost",
    "OC": "other abilities cost",
}

PROVED_BY = {
    "Levy slinger": "b2 b3 b4 b5 b7 rounding",
    "Spearman": "shield",
    "Phalangite": "narrow-base missile-armour",
    "Longbow scout": "infiltrate b6",
    "Hill javelineer": "a32",
    "Handgunner": "a15",
    "Knight": "lance-twice",
    "Chariot": "d3-linear",
    "Great turtle": "b1 swim turtle-move magic-resist",
    "Ancient dragon": "morale-scale",
    "Hydra": "morale-extras",
    "Wraith": "element-each",
    "Shadow mage": "spellcaster caster-flat",
    "Trebuchet": "d3-wounds-linear",
    "Stone giant": "range-line many-shots",
    "Storm serpent": "terrain-stacking",
}


def notation(attack):
    strength = attack["strength"]
    pieces = [
        (f'{attack["range"]}" ' if "range" in attack else "")
        + f"{attack['attacks']}/{attack['skill']} "
        + (strength if isinstance(strength, str) else f"Str({strength})"),
        *(trait.replace("_", " ") for trait in attack.get("traits", [])),
        attack.get("element"),
        *(f"{attack[f'{n}_d3']}d3 {n}" for n in ("hits", "wounds") if f"{n}_d3" in attack),
        f"shots({attack['shots']})" if "shots" in attack else None,
    ]
    return ", ".join(filter(None, pieces))


def attack_list(attacks):
    choice = " or ".join(notation(each) for each in attacks if each.get("alternative"))
    return [notation(each) for each in attacks if not each.get("alternative")] + [choice]


def components(found):
    return [found.details[label] for label in COMPONENTS.values()]


def design(case):
    given = case["input"]
    stats = {key: given[key] for key in ("move", "fly", "wounds", "magic") if key in given}
    stats["armour"] = f"{given['armour']} fixed" if given.get("fixed") else given["armour"]
    stats["morale"] = f"{given['morale']} {given.get('temper', '')}"
    if "terrain_move" in given:
        stats["swim"] = given["terrain_move"]
    plain = ("discipline", "narrow_base", "infiltrate", "charmer", "regenerate", "slow")
    levelled = ("missile_armour", "evasion", "fearsome", "leadership", "warding")
    rules = [key for key in (*plain, "spellcaster") if given.get(key)]
    rules += [f"{key} {given[key]}" for key in levelled if key in given]
    rules += [f"{e} {kind}" for kind in ("immune", "sensitive") for e in given.get(kind, [])]
    rules = [rule.replace("_", " ") for rule in rules + given.get("terrain", [])]
    return made(
        "arcana",
        case["name"],
        role="character",
        stats=stats,
        melee=attack_list(given["melee"]),
        missile=attack_list(given.get("missile", [])),
        rules=[{"missile armour 1": "shield"}.get(rule, rule) for rule in rules],
    )


def price(unit, **keys):
    return ww.cost(unit, **keys).units[0]


def broken_rules(unit):
    return [problem.rule for problem in price(unit).problems]


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["name"], marks=proves(*PROVED_BY.get(case["name"], "").split()))
        for group in ("designs", "summons", "published")
        for case in CASES[group]
    ],
)
def test_a_shared_case(case):
    found = price(design(case))
    assert found.legal
    assert found.unrounded == exactly(case["cost"]["total"])
    assert found.per_model == case["rounded"]
    assert components(found) == exactly([case["cost"][c] for c in COMPONENTS])
    assert sum(item.points for item in found.items) == exactly(found.unrounded)


@pytest.mark.parametrize("case", CASES["summons"] + CASES["published"], ids=lambda c: c["name"])
def test_the_library_has_the_same_profile(case):
    found = price(case["name"], game="arcana")
    assert found.total == case.get("published_cost", case["rounded"])
    assert found.details.get("by the formula", found.total) == case["rounded"]
    assert components(found) == exactly([case["cost"][c] for c in COMPONENTS])


def test_the_manual_shows_how_far_the_formula_lands_from_the_published_prices():
    manual = (ROOT / "docs" / "games" / "arcana.md").read_text(encoding="utf-8")
    for case in CASES["published"]:
        found = price(case["name"], game="arcana")
        formula = found.details["by the formula"]
        gap = formula / found.total - 1
        assert f"| {case['name']} | {found.total} | {formula} | {gap:+.1%} |" in manual


def test_a_model_is_rounded_before_the_unit_is_counted():
    found = price(EXAMPLES / "arcana-knights.toml")
    assert (found.unrounded, found.per_model, found.total) == (exactly("40.502"), 41, 410)


def test_a_stated_price_is_by_the_model():
    found = price("2 Adult Dragon, in forest")
    assert (found.per_model, found.total, found.unpriced) == (561, 1122, ())
    assert [item.authority for item in found.items] == ["published"]
    assert price(soldier("6 A", models=3, points=100)).total == 200


def test_options_on_a_stated_price_cost_what_the_formula_asks():
    # The soldier's 2.5 + 3.75 + 2 is 8, and with a spear 2.5 + 9.375 + 2 is 14.
    found = price(soldier("10 A, spear", models=10, points=200))
    assert (found.total, found.unpriced, found.legal) == (260, (), True)
    assert price(soldier("A, spellcaster", points=20)).total == 270


def test_a_stated_price_covers_the_designs_own_phrases_and_not_those_of_a_line():
    found = price(soldier("A, +1 strength, Scorpion Form", points=20, rules=["+1 to hit"]))
    assert (found.total, found.unpriced) == (20, ("+1 strength", "Scorpion Form"))


def test_taking_away_from_a_low_stated_price_takes_its_share():
    # Evasion 2 makes the soldier 8.75 + 3.75 + 2, which is 15, against 8 without it.
    keys = {"rules": ["evasion 2"]}
    assert price(soldier("A, evasion 0", points=30, **keys)).total == 30 - 7
    assert price(soldier("15 A, evasion 0", points=5, **keys)).total == 15 * 5 * 8 / 15


def test_one_model_of_a_cheap_swarm_is_not_free():
    assert price(soldier("1 A", models=20, points=5)).total == 1


def test_a_spell_adds_nothing_to_the_price_and_a_state_in_a_design_is_unpriced():
    assert price(soldier("A, Griffon Aspect")).unrounded == price(soldier()).unrounded
    assert price(soldier(rules=["behind an obstacle"])).unpriced == ("Behind an obstacle",)


def test_what_the_formula_cannot_price_is_listed():
    found = price(soldier("A, +1 to hit, Blood Lust, on the charge: fearsome 2, in cover"))
    assert found.unpriced == ("+1 to hit", "Blood Lust", "Fearsome (2) [on the charge]")
    assert found.unrounded == price(soldier()).unrounded


def test_options_are_priced_as_if_they_were_in_the_design():
    written = soldier(
        melee="1/3 Str(1), first strike", missile='21" 1/3 Str(0)', rules="fearsome 2"
    )
    chosen = soldier("A, heavy weapon, first strike, bow, +1 fearsome", rules="fearsome")
    assert price(chosen).unrounded == price(written).unrounded
    assert "skill 3" in price(chosen).details["assumed"]


def test_a_weapon_option_replaces_the_design_s_and_two_are_a_choice():
    spears = {"melee": "2/4 spear, magical"}
    halberds = price(soldier("A, two-handed", **spears))
    assert halberds.details[COMPONENTS["ME"]] == exactly(4.6 * 2 * 2 * 1.5)
    both = price(soldier("A, two-handed, spear", **spears))
    assert both.details[COMPONENTS["ME"]] == exactly(4.6 * 2 * 2 * 1.5 + 0.3 * 2.5 * 2 * 2 * 2.5)


@proves("a2", "mount-merge")
def test_the_example_mage_merges_with_her_nightmare():
    # Move 14, 2 + 3 wounds, armour 2, Magic 4, Morale 9 and Fearless, Fearsome 1, both attacks.
    defence, melee = 4.1 * 5, 2.5 + 4 * 3 * 1.5
    morale = (0.05 * (defence + melee) * 6 + 2) * 1.36
    expected = 1.36 * (defence + melee) + morale + 4 * 5 + 250 + 15 + 30
    assert price(EXAMPLES / "arcana-ice-mage.toml").unrounded == exactly(expected)


def test_a_merged_model_keeps_only_what_both_have_and_the_best_armour():
    wyvern = {
        "stats": {"Move": 8, "Wounds": 3, "Armour": 5, "Magic": 1, "Morale": "6 berserk"},
        "base": 4,
        "rules": ["fire immune", "water immune", "evasion 1", "missile armour 2", "swim"],
    }
    rules = ["water immune", "evasion 1", "regeneration", "shield", "slow", "leadership 1"]
    card = ww.show(hero(Armour="4 fixed", Magic=2, rules=rules, mount=wyvern))
    assert card.tables[0].rows == (('8"', "4", "5 or 4 fixed", "2", "7", "4"),)
    kept = set(dict(card.lines)["Rules"].split(", "))
    assert kept == {"Water immune", "Shield", "Leadership (1)", "Berserk", "Swim"}
    assert "Fire immune" in dict(card.lines)["Lost by mounting"]


@proves("a24")
def test_a_war_machine_pays_as_fearless():
    assert price(soldier(role="war machine")).details[COMPONENTS["MO"]] == 4
    assert price(soldier()).details[COMPONENTS["MO"]] == 2


@proves("table-limits", "a21", "a14", "unit-makeup")
def test_every_broken_rule_is_reported_at_once_and_the_design_can_still_fight():
    monster = soldier(
        "A, shield, evasion 3, slow, leadership 6, narrow base",
        soldier("B"),
        melee=["1/6 Str(7), d3+1 hits, natural", "1/3 eldritch, magical", "two-handed"],
        missile='2" 1/3 Str(0), impetus',
        lore="Ice",
        base=2,
        Move=26,
        Fly=2.5,
        Armour=7,
        Magic=6,
        Morale=12,
    )
    rules = broken_rules(monster)
    assert rules.count("table-limits") == 11
    others = ["a1", "a1", "a14", "a21", "b3", "b4", "narrow-base", "range-line", "unit-makeup"]
    assert sorted(rule for rule in rules if rule != "table-limits") == others
    assert ww.fight(monster, soldier()).outcome.a > 0.9


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"Armour": "6 fixed"}, "table-limits"),
        ({"Armour": "0 fixed"}, "table-limits"),
        ({"Armour": 2, "Fixed": 3}, "table-limits"),
        ({"Move": 0, "Fly": 10, "rules": "forester"}, "table-limits"),
        ({"rules": "warding 5"}, "a1"),
        ({"mount": "Manticore"}, "a2"),
        ({"rules": "shield; polearm"}, "a21"),
        ({"rules": "shield; dual weapons"}, "a21"),
        ({"rules": "shield; heavy weapon"}, "a21"),
    ],
)
def test_one_broken_rule(keys, rule):
    assert broken_rules(hero(**keys)) == [rule]


def test_a_shield_can_be_put_down_and_an_immobile_model_pays_for_move_1():
    assert ww.cost("March Spears, polearm, no shield").legal
    assert price(soldier(Move=0)).details[COMPONENTS["M"]] == 0.5


def test_a_house_file_changes_a_price_and_its_authority():
    found = price(soldier(), house={"armour": {"0": 3.5}})
    assert found.unrounded == exactly(3.5 + 3.75 + 2)
    assert [item.authority for item in found.items] == ["house", "published", "published"]
