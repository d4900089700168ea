"""The worked cases, and the figures that Avian and the rulebook publish."""

import re
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.whfb6.helpers import dummy, horse, price, soldier
from tests.support import EXAMPLES, ROOT, cases, exactly, made, proves

COSTS = cases("whfb6-costs")


def named(case):
    return case.get("id") or f"{case['group']} {case['name']}"


def unit_of(case):
    design = dict(case["design"])
    if case["kind"] == "unit":
        return made("whfb6", **design.pop("creature"), **design)
    if case["kind"] == "herd":
        design["master"] = design["master"] | {"equipment": design.pop("master_equipment", [])}
    return made("whfb6", kind=case["kind"], **design)


@pytest.mark.parametrize("case", COSTS["cases"], ids=named)
def test_the_price_cases(case):
    found, expected = price(unit_of(case)), dict(case["expected"])
    broken = [expected.pop("rule")] if "rule" in expected else []
    assert [problem.rule for problem in found.problems] == broken
    assert {key: found.details.get(key, getattr(found, key, None)) for key in expected} == expected
    assert set(broken) <= {rule.id for rule in ww.rules("whfb6").rules}


def by_the_formula(row):
    keys = row["creature"] | {key: row[key] for key in ("equipment", "steed") if key in row}
    if row["group"] in ("beast", "hero"):
        keys["kind"] = row["group"]
    surcharge = row.get("unit_type_surcharge", 0)
    if unit_type := {1: "fast cavalry", 2: "raving mad nutters"}.get(surcharge):
        keys["type"], surcharge = unit_type, 0
    # What is left is the allowance for Chaos Knights, whose Strength is off the table.
    return price(made("whfb6", **keys)).per_model + surcharge


@pytest.mark.parametrize("row", COSTS["published"], ids=named)
def test_published_units_by_the_formula(row):
    assert by_the_formula(row) == row["computed"]


def test_the_manual_says_how_far_the_formula_lands_from_published_prices():
    errors = {}
    for row in COSTS["published"]:
        errors.setdefault(row["group"], []).append(
            abs(by_the_formula(row) - row["published_points"])
        )
    expected = [
        (str(len(e)), str(e.count(0)), str(sum(n <= 1 for n in e)), f"{sum(e) / len(e):.2f}")
        for e in errors.values()
    ]
    manual = (ROOT / "docs" / "games" / "whfb6.md").read_text(encoding="utf-8")
    assert re.findall(r"\| (\d+) \| (\d+) \| (\d+) \| (\d+\.\d\d) \|", manual) == expected


def test_the_example_files():
    assert ww.cost(EXAMPLES / "whfb6-boar-riders.toml").total == 146
    assert ww.cost(EXAMPLES / "whfb6-rat-herd.toml").total == 90


@pytest.mark.parametrize("case", cases("whfb6-fights")["cases"], ids=named)
def test_the_fight_cases(case):
    found = ww.fight(case["a"], case["b"], charge=case["charge"], game="whfb6")
    for result, expected in ((found.outcome, "outcome"), (found.rounds[0], "first_round")):
        values = [getattr(result, key) for key in case[expected]]
        assert values == exactly(list(case[expected].values()))


RE_ROLL = "re-roll failed leadership tests"
LEADERSHIP = {
    "": (2.8, 8.3, 16.7, 27.8, 41.7, 58.3, 72.2, 83.3, 91.7),
    RE_ROLL: (5.5, 15.9, 30.6, 47.9, 66.0, 82.6, 92.3, 97.2, 99.3),
    "cold-blooded": (7.4, 19.9, 35.6, 52.3, 68.1, 80.6, 89.4, 94.9, 98.1),
    f"cold-blooded, {RE_ROLL}": (14.2, 35.8, 58.5, 77.3, 89.8, 96.2, 98.9, 99.7, 99.9),
}


@proves("leadership-test", "cold-blooded")
@pytest.mark.parametrize("options", LEADERSHIP)
def test_avian_s_leadership_table(options):
    found = [ww.chance("morale", dummy(f"A, {options}", Ld=n)).chance * 100 for n in range(2, 11)]
    assert found == pytest.approx(LEADERSHIP[options], abs=0.1)


def test_the_exact_leadership_counts():
    plain = [ww.chance("morale", needs=n, game="whfb6").chance * 36 for n in range(2, 11)]
    cold = [ww.chance("morale", dummy(nature="cold-blooded", Ld=n)).chance for n in range(2, 11)]
    assert plain == exactly([1, 3, 6, 10, 15, 21, 26, 30, 33])
    assert cold == exactly([F(n, 216) for n in (16, 43, 77, 113, 147, 174, 193, 205, 212)])


@proves("combat-result", "casualties-do-not-strike")
def test_the_rulebook_s_combat_result_is_a_draw():
    """Six knights kill four of 15 Orcs, and the one left to fight kills a knight."""
    sure = "auto-hit, auto-wound"
    # Three strike, for a narrow front, and the champion makes the fourth kill.
    knights = soldier(f"6 Knights, 3 wide, champion, {sure}", steed=horse(A=0))
    orcs = soldier(f"15 Orcs, {sure}, ignores armour", T=4)
    found = ww.fight(knights, orcs, charge="a", rounds=1)
    assert [found.survivors.a.mean, found.survivors.b.mean] == exactly([5, 11])
    # Two ranks of three give the knights nothing, so it is 4 against 1 + 2 + 1.
    assert found.rounds[0].tie == exactly(1)
