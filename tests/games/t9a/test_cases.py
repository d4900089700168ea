"""The worked cases of `tests/cases/`, through the commands."""

from dataclasses import replace
from fractions import Fraction

import pytest

import warwright as ww
from tests.games.t9a.helpers import dummy, soldier
from tests.support import assert_pmf, cases, exactly, proves

CASES = {case["id"]: case for case in cases("t9a-odds")["cases"]}
PEERS = {case["id"]: case for case in cases("t9a-peers")["cases"]}


def attackers(attacks):
    """One lone model for each line of a case, with all that line's attacks."""
    units = []
    for line in attacks:
        options = ["Lethal Strike"] * line.get("lethal_strike", 0)
        if "multiple_wounds" in line:
            options.append(f"Multiple Wounds ({line['multiple_wounds']})")
        stats = {"Att": line["count"], "Off": line["off"], "Str": line["str"], "AP": line["ap"]}
        units.append(soldier(", ".join([line["name"], *options]), **stats))
    return replace(units[0], allies=tuple(units[1:]))


def target(given, *more):
    options = [f"{given.get('hp_already_lost', 0)} wounds lost", *more]
    line = ", ".join([f"{given['models']} Target", *options, *["parry"] * given.get("parry", 0)])
    return dummy(line, HP=given["hp"], Def=given["def"], Res=given["res"], Arm=given["arm"])


@proves("attack-sequence", "multiple-wounds", "lethal-strike")
@pytest.mark.parametrize(
    "name", [n for n, case in CASES.items() if case["kind"] == "attacks" and "handguns" not in n]
)
def test_attacks_from_bare_numbers(name):
    given, expected = CASES[name]["inputs"], CASES[name]["expected"]["hp_lost"]
    found = ww.odds(attackers(given["attacks"]), target(given["target"]))
    assert_pmf(found.lost, expected["distribution"])


@proves("lance", "shield", "supporting-attacks", "second-edition-stats", "barrow-multiple-wounds")
@pytest.mark.parametrize(
    ("name", "attacker", "defender", "how"),
    [
        ("knights-charge-spearmen", "5 Barrow Knights", "20 State Infantry, spear", "charge"),
        ("knights-charge-imperial-guard", "10 Barrow Knights", "15 Imperial Guard", "charge"),
        ("knights-grind-electoral-cavalry", "5 Barrow Knights", "8 Electoral Cavalry", None),
        ("knights-charge-tribesmen", "5 Barrow Knights", "4 Tribesmen", "charge"),
        (
            "riders-charge-marshal",
            "3 Barrow Knights, 2 wide, steed: -1 attack",
            "Marshal",
            "charge",
        ),
        ("marshal-against-parry", "Marshal", "20 Skeletons", None),
        (
            "handguns-at-knights",
            "12 State Marksmen, 6 wide, long range",
            "Barrow Knights",
            "missile",
        ),
    ],
)
def test_attacks_of_library_units(name, attacker, defender, how):
    found = ww.odds(attacker, defender, game="t9a", **({how: True} if how else {}))
    assert_pmf(found.lost, CASES[name]["expected"]["hp_lost"]["distribution"])


@proves("aegis", "regeneration")
@pytest.mark.parametrize("row", CASES["lethal-strike-special-saves"]["expected"])
def test_lethal_strike_against_special_saves(row):
    given = CASES["lethal-strike-special-saves"]["inputs"]
    saves = [f"{name} {roll}+" for name, roll in row["special_saves"].items()]
    found = ww.odds(attackers([given["attack"]]), target(given["target"], *saves))
    assert found.lost.mean == exactly(row["unsaved"])


@proves("agility-steps", "combat-score", "press-of-ranks", "dying-blow", "spear", "standard")
def test_a_whole_round():
    expected = CASES["round-knights-charge-spearmen"]["expected"]
    found = ww.fight(
        "5 Barrow Knights, standard", "20 State Infantry, spear, standard", charge="a", rounds=1
    )
    first = found.rounds[0]
    keys = ("knights_win", "knights_lose", "tie", "infantry_break")
    assert [first.a_wins, first.b_wins, first.tie, first.b_breaks] == exactly(
        [expected[key] for key in keys]
    )
    assert_pmf(found.survivors.a, expected["knights_left_after_unstable"]["distribution"])


def after_losing(row, lost_by, *rules, **stats):
    """A Height 1 unit is Solid in four ranks of five, and Steady if the enemy has fewer."""
    options = [*rules, *["Stubborn"] * row.get("stubborn", 0)]
    options += ["near battle standard"] * row.get("beacon", 0)
    unit = dummy(", ".join([f"{20 if row.get('solid') else 15} Unit", *options]), **stats)
    enemy = dummy("5 Enemy" if row.get("steady") else "25 Enemy")
    return ww.chance("morale", unit, lost=lost_by, against=enemy)


@proves("unstable")
@pytest.mark.parametrize("row", CASES["unstable-losses"]["expected"])
def test_unstable_losses(row):
    margins = CASES["unstable-losses"]["inputs"]["lost_by"]
    assert [after_losing(row, n, "Unstable").losses.mean for n in margins] == row["hp_lost"]


@proves("break-test", "steady", "solid", "stubborn", "near-battle-standard")
@pytest.mark.parametrize("row", CASES["break-tests"]["expected"])
def test_break_tests(row):
    given = CASES["break-tests"]["inputs"]
    assert after_losing(row, given["lost_by"], Dis=given["dis"]).chance == exactly(row["passes"])


@proves("charge-range", "swiftstride")
@pytest.mark.parametrize("row", CASES["charge-chances"]["expected"])
def test_charge_chances(row):
    plain = ww.chance("charge", dummy(Cha=8), distance=row["distance"])
    swift = ww.chance("charge", "Barrow Knights", distance=row["distance"])
    assert [plain.chance, swift.chance] == exactly([row["plain"], row["swiftstride"]])


@proves("pursuit", "horror")
@pytest.mark.parametrize("row", CASES["pursuit"]["expected"])
def test_pursuit(row):
    pursuer = ["Swiftstride"] * row["pursuer_swiftstride"] + ["Horror"] * row["horror"]
    fleeing = ["Swiftstride"] * row["fleeing_swiftstride"]
    found = ww.fight(
        dummy(", ".join(["Pursuer", *pursuer])),
        dummy(", ".join(["Quarry", *fleeing]), Dis=0),
        charge="a",
    )
    assert found.outcome.a == exactly(1)
    assert found.endings.caught == exactly(row["caught"])


def peer_rows(name):
    return list(zip(PEERS[name]["inputs"], PEERS[name]["expected"], strict=True))


@pytest.mark.parametrize(("given", "needs"), peer_rows("to-hit"))
def test_peer_to_hit(given, needs):
    found = ww.odds(soldier("A, auto-wound", Off=given["off"]), dummy(Def=given["def"]))
    assert found.damage.mean == exactly(Fraction(7 - needs, 6))


@pytest.mark.parametrize(("given", "needs"), peer_rows("to-wound"))
def test_peer_to_wound(given, needs):
    found = ww.odds(soldier("A, auto-hit", Str=given["str"]), dummy(Res=given["res"]))
    assert found.damage.mean == exactly(Fraction(7 - needs, 6))


@pytest.mark.parametrize(("given", "needs"), peer_rows("armour-save"))
def test_peer_armour_save(given, needs):
    found = ww.odds(soldier("A, auto-hit, auto-wound", AP=given["ap"]), dummy(Arm=given["arm"]))
    assert found.damage.mean == exactly(Fraction((needs or 7) - 1, 6))


@pytest.mark.parametrize("name", [n for n, case in PEERS.items() if "attacks" in case["inputs"]])
def test_peer_attacks(name):
    given, expected = PEERS[name]["inputs"], PEERS[name]["expected"]
    options = [f"auto-{roll}" for roll in ("hit", "wound") if given[f"{roll}_on"] == "auto"]
    options += [rule for rule in ("poison", "fury") if given.get(rule)]
    options += [f"Multiple Wounds ({given.get('multiple_wounds', 1)})"]
    defender = dummy(
        "10 Target",
        HP=given.get("target_hp", 1),
        Res=4 if given["wound_on"] == 5 else 3,
        Arm=7 - given.get("armour_on", 7),
    )
    damage = ww.odds(soldier(", ".join(["A", *options]), Att=given["attacks"]), defender).damage
    lowest, highest = damage.pmf.nonzero()[0][[0, -1]]
    assert expected.get("mean_above", -1) < damage.mean < expected.get("mean_below", 99)
    assert damage.mean == exactly(expected.get("mean", damage.mean))
    assert expected.get("min_at_least", 0) <= lowest == expected.get("min", lowest)
    assert expected.get("max_at_most", 99) >= highest == expected.get("max", highest)


def test_peer_charge_table():
    case = PEERS["rulebook-charge-table"]
    for key, line in (("plain_percent", "A"), ("maximised_percent", "A, Swiftstride")):
        found = [
            ww.chance("charge", dummy(line, Cha=0), distance=n) for n in case["inputs"]["needed"]
        ]
        assert [round(100 * one.chance) for one in found] == case["expected"][key]


def test_peer_casualties():
    case = PEERS["rulebook-casualties"]
    removed, before = [], 0
    for lost in case["inputs"]["hp_lost_in_turn"]:
        blows = soldier("A, auto-hit, auto-wound", Att=lost)
        removed.append(ww.odds(blows, dummy(f"10 B, {before} wounds lost", HP=3)).slain.mean)
        before += lost
    assert removed == case["expected"]["models_removed_in_turn"]
