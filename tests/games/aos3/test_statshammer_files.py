"""Unit files of AoS Statshammer."""

import json
from fractions import Fraction as F

import pytest

import warwright as ww
from tests.games.aos3.helpers import dummy
from tests.support import EXAMPLES, assert_pmf, cases, exactly

# A file has no way to say that a roll always passes.
CASES = [
    case
    for case in cases("aos3-statshammer")["cases"]
    if all(p["to_hit"] and p["to_wound"] for p in case["weapon_profiles"])
]
PLAIN = {"num_models": 1, "attacks": 1, "to_hit": 4, "to_wound": 4, "rend": 0, "damage": 1}


@pytest.fixture
def file(tmp_path):
    def write(*profiles):
        path = tmp_path / "unit.json"
        profiles = [{"active": True, **PLAIN, "modifiers": [], **each} for each in profiles]
        path.write_text(json.dumps({"name": "Peers", "uuid": "u", "weapon_profiles": profiles}))
        return str(path)

    return write


def modifier(kind, characteristic, **options):
    return {"id": kind, "options": {"characteristic": characteristic, **options}}


def mean(path, target="Target", save="-"):
    return ww.odds(path, dummy(target, Save=save)).damage.mean


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_peer_s_cases(case, file):
    profiles, target = case["weapon_profiles"], "Target"
    target += f", {case['target'].get('save_modifier', 0):+} to save"
    target += ", ignores save modifiers" * case["target"].get("ethereal", False)
    for row in case["rows"]:
        found = mean(file(*profiles), target, row["save"] or "-")
        if case["measure"] == "extra_hits":
            tame = [
                p | {"modifiers": [m for m in p["modifiers"] if m["id"] != "EXPLODING"]}
                for p in profiles
            ]
            found -= mean(file(*tame), target, row["save"] or "-")
        assert found == exactly(row["exact_mean"])


def test_the_example_and_its_stand_in_stats():
    path = str(EXAMPLES / "statshammer-unit.json")
    assert mean(path) == exactly(16 * F(1, 2) + 10 * F(1, 2) * F(2, 3))
    assert "stand-in stats" in str(ww.odds(path, dummy()))


def test_every_model_of_the_largest_unit_fights(file):
    assert mean(file({"num_models": 1000})) == exactly(250)


@pytest.mark.parametrize(
    ("modifiers", "expected"),
    [
        ([modifier("REROLL_FAILED", "to_hit")], F(3, 8)),
        ([modifier("REROLL_ONES", "to_hit")], F(7, 24)),
        ([modifier("BONUS", "to_wound", bonus=-1)], F(1, 6)),
        ([modifier("BONUS", "attacks", bonus="D6+1")], F(11, 8)),
        (
            [
                modifier(
                    "CONDITIONAL_BONUS", "to_hit", on=6, bonus=1, bonusToCharacteristic="to_wound"
                )
            ],
            F(2, 6) * F(1, 2) + F(1, 6) * F(2, 3),
        ),
        (
            [
                modifier("BONUS", "to_hit", bonus=1),
                modifier("MORTAL_WOUNDS", "to_hit", on=7, mortalWounds=2, unmodified=False),
            ],
            F(3, 6) * F(1, 2) + F(2, 6),
        ),
    ],
)
def test_modifiers(file, modifiers, expected):
    assert mean(file({"modifiers": modifiers})) == exactly(expected)


def test_a_wound_roll_that_explodes_is_saved_wound_by_wound(file):
    path = file({"modifiers": [modifier("EXPLODING", "to_wound", on=6, extraHits=1)]})
    one = F(1, 2) * (F(2, 6) * F(1, 2) + F(1, 6) * F(1, 2))
    two = F(1, 2) * F(1, 6) * F(1, 4)
    assert_pmf(ww.odds(path, dummy(Save=4)).damage, {0: 1 - one - two, 1: one, 2: two})


def test_less_rend_is_not_more(file):
    path = file({"rend": 2, "modifiers": [modifier("BONUS", "rend", bonus=-1)]})
    assert mean(path, save=3) == exactly(F(1, 8))


def test_leaders_of_two_ranks_and_profiles_of_one_name(file):
    leaders = [modifier("LEADER_BONUS", "attacks", bonus=1, numLeaders=n) for n in (1, 2, 9)]
    path = file({"name": "Axe", "num_models": 3, "modifiers": leaders}, {"name": "Axe"})
    assert mean(path) == exactly(F(4 + 3 + 2 + 1, 4))


def test_what_is_not_applied_is_named(file):
    off = modifier("REROLL", "to_hit") | {"active": False}
    path = file(
        {"name": "Axe", "modifiers": [off, modifier("BONUS", "rend", bonus="D3")]},
        {"name": "Bow", "active": False},
    )
    assert mean(path) == exactly(F(1, 4))
    design = ww.unit(path).design
    assert [name.partition(" (")[0] for name in design.ignored] == ["Axe, BONUS"]
    assert design.reference.endswith("switched off in the file: REROLL on Axe and Bow")


def test_stand_in_stats_are_named_wherever_they_bear_on_the_result(file):
    path, guard = str(file({"name": "Axe"})), "Mortek Guard"
    assert ww.odds(path, guard).rules.ignored == ()
    for result in (ww.odds(guard, path), ww.fight(path, guard, rounds=1)):
        (name,) = result.rules.ignored
        assert name.startswith("Its own stats (Move 5, 1 Wound, a 4+ save")


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ({"modifiers": [modifier("TELEPORT", "to_hit")]}, r"modifiers\[1\].id cannot be"),
        ({"modifiers": [modifier("REROLL", "to_hit", twice=True)]}, "unknown key.*twice"),
        ({"modifiers": [modifier("REROLL", "damage")]}, "characteristic cannot be"),
        ({"modifiers": [modifier("EXPLODING", "to_hit", on=6)]}, "extraHits is missing"),
        ({"attacks": "many"}, "attacks is"),
        ({"to_hit": None}, "to_hit is missing"),
        ({"modifiers": 3}, "not a list"),
        ({"active": False}, "no profile that attacks"),
    ],
)
def test_mistakes(file, profile, message):
    with pytest.raises(ww.InputError, match=message):
        mean(file(profile))
