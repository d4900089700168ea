"""The lab claims nothing about a unit, or by an opponent, whose duels leave out a part of it."""

import csv
import json
import re
from functools import partial

import pytest

import warwright as ww
from tests.lab.test_balance import MONSTER, quick
from warwright.views.figures import signed
from warwright.views.reports.balance import balance_report
from warwright.views.reports.exploits import exploit_report
from warwright.views.reports.matrix import matrix_report

FOES = {
    "aos3": "5 Freeguild Guard",
    "arcana": "4 March Spears",
    "t9a": "6 State Infantry",
    "whfb6": "5 Halberdiers",
}


@pytest.fixture
def variant(tmp_path):
    """`variant("Swordsmen", "Mine", points=10)` is the file of a library unit with other keys."""

    def variant(line, name, **keys):
        unit = ww.unit(line)
        record = {**unit.design.record, "game": unit.game, "name": name, "models": 4, **keys}
        record.pop("aliases", None)
        path = tmp_path / f"{name}.json"
        path.write_text(json.dumps(record))
        return path

    return variant


@pytest.mark.parametrize(
    ("points", "plain"), [(4, "underpriced"), (28, "fair"), (140, "overpriced")]
)
def test_a_rule_that_is_not_played_takes_away_any_verdict(points, plain, variant):
    """Four Swordsmen cost 28."""
    whole = variant("Swordsmen", "Whole", points=points)
    howling = variant("Swordsmen", "Howling", points=points, ignored=["Wail", "Howl"])
    first, second = quick(whole, howling, against="4 Swordsmen").units
    assert (first.verdict, first.no_verdict) == (plain, None)
    assert (second.verdict, second.ignored) == ("unproven", ("Wail", "Howl"))
    assert second.no_verdict == "Its duels leave out Wail and Howl."


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Lantern Priest", "Spellcaster"),
        ("Margrave", "Leadership"),
        ("4 Carrion Kites", "Flight"),
        ("4 Glade Stalkers", "Infiltrate"),
        ("4 March Swords, casts spells", "casts spells"),
        ("4 March Swords, ward 2+", "a price for ward 2+"),
        ("Wall Scorpion", "its part in a whole army"),
        ("5 t9a:Dire Wolves", "Vanguard"),
        ("5 t9a:Skeletons, carrying Banner of Dread", "Banner of Dread"),
        ("5 Wolf Riders", "Fast cavalry"),
        ("4 Swordsmen, Flight", "Flight"),
        ("Gothizzar Harvester", "Bone Harvest"),
        ("2 Morghast Archai", "Fly"),
    ],
)
def test_the_first_sentence_gives_no_verdict_and_names_what_the_duels_lack(line, named):
    result = quick(line, against=FOES[ww.unit(line).game])
    assert result.units[0].verdict == "unproven"
    first = balance_report(result).answer.split(". ")[0]
    assert first.startswith("No verdict on")
    assert named in first.partition(": its duels leave out")[2]


@pytest.mark.parametrize(
    ("line", "minor"), [("4 March Swords", "Discipline"), ("20 t9a:Skeletons", "Ashes to Ashes")]
)
def test_a_drawback_or_a_trifle_is_named_and_leaves_the_verdict(line, minor):
    result = quick(line, against=FOES[ww.unit(line).game])
    assert result.units[0].verdict != "unproven"
    assert minor in result.units[0].minor


def test_an_armys_unplayed_traits_take_away_only_a_verdict_against_its_unit(variant):
    """Three cost 175."""
    line = "Demigryph Knights"
    units = [variant(line, f"At {points}", models=3, points=points) for points in (85, 175, 350)]
    result = quick(*units, against=line)
    assert [unit.verdict for unit in result.units] == ["underpriced", "fair", "unproven"]
    assert result.units[2].no_verdict == "Its duels leave out Battle traits of Cities of Sigmar."


def test_troops_that_cannot_move_get_no_verdict(variant):
    stats = ww.unit("March Swords").design.record["stats"] | {"Move": 0}
    (unit,) = quick(variant("March Swords", "Statues", stats=stats), against=FOES["arcana"]).units
    assert (unit.verdict, unit.outside) == ("unproven", ("being unable to move",))


def test_the_terminal_the_sheet_the_page_and_the_battles_agree(run, tmp_path):
    sheet, page = tmp_path / "prices.csv", tmp_path / "prices.html"
    flags = "--against", "5 Knights", "--no-stats", "--battles", 2, "--seed", 1, "--jobs", 1
    said = " ".join(run("balance", MONSTER, *flags, "-o", sheet, "--html", page).out.split())
    assert said.startswith("No verdict on Fen Wyrm: its duels leave out Terror")
    assert re.search(r"In 2 battles its side took [^:]*: no verdict\.", said)
    assert "<h1>No verdict on Fen Wyrm" in page.read_text("utf-8")
    [row] = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    assert row["Verdict"] == row["Verdict of battles"] == "no verdict"
    assert row["Why no verdict"].startswith("Its duels leave out Terror")


def test_an_opponent_that_pays_for_an_unplayed_rule_does_not_raise_a_fair_price(variant):
    """Its opponents are its twins at 7 a model, so 7 is its price."""
    twins = [variant("Swordsmen", f"Twin {n}", points=28) for n in range(6)]
    dear = variant("Swordsmen", "Howlers", points=280, ignored=["Howl"])
    result = quick("4 Swordsmen", against=[*twins, dear])
    assert result.units[0].fair_price == pytest.approx(7)
    assert "Howlers (Howl)" in result.warnings[0]

    few = quick("4 Swordsmen", against=[twins[0], dear])
    assert few.units[0].fair_price > 14
    assert few.units[0].verdict == "unproven"
    assert few.units[0].no_verdict.endswith("too many of its opponents: Howlers (Howl).")


def test_the_librarys_opponents_are_played_whole():
    field = ww.balance("1 March Spears", stats=False, jobs=1).field
    assert {"Glade Stalkers", "Carrion Kites"}.isdisjoint(peer.name for peer in field)
    assert "March Swords" in {peer.name for peer in field}


def test_a_matrix_never_calls_such_a_unit_the_worst(variant, tmp_path):
    prices = {"Cheap": 14, "Dear": 56}
    whole = [variant("Swordsmen", name, points=points) for name, points in prices.items()]
    howlers = variant("Swordsmen", "Howlers", points=112, ignored=["Howl"])
    result = ww.matrix(*whole, howlers, jobs=1, output=tmp_path / "matrix.csv")
    assert [unit.name for unit in result.units] == ["Cheap", "Dear", "Howlers"]
    answer = matrix_report(result).answer
    assert f"the worst Dear ({signed(result.trades[1][0])})" in answer
    assert "leave out rules of 1 of these 3" in answer
    rows = csv.DictReader((tmp_path / "matrix.csv").read_text("utf-8-sig").splitlines())
    assert [row["Left out"] for row in rows] == ["", "", "Howl"]
    assert "none is called" in matrix_report(ww.matrix(whole[0], howlers, jobs=1)).answer


def test_exploits_does_not_rank_such_a_unit(variant):
    line = "Freeguild Guard"
    cities = variant(line, "Citizens", points=100)
    variant = partial(variant, faction="Mine")
    units = [variant(line, name, points=points) for name, points in (("Cheap", 20), ("Dear", 60))]
    units.append(variant(line, "Howlers", points=120, ignored=["Howl"]))
    result = ww.exploits("aos3", against=[*units, cities], jobs=1)
    ranked = {buy.name for buy in (*result.underpriced, *result.overpriced)}
    assert ranked == {"Cheap", "Dear"}
    assert "Not called bad buys without their army's rules: Citizens." in result.left_out
    assert result.underpriced[0].name == "Cheap"
    assert any("Howlers (Howl)" in line for line in result.left_out)

    units = [units[2], variant(line, "Wailers", points=20, ignored=["Wail"])]
    assert exploit_report(ww.exploits("aos3", against=units, jobs=1)).answer.startswith("None")


@pytest.mark.parametrize(
    "command",
    [
        ("matrix", "4 Swordsmen", "Captain", "4 Crossbowmen"),
        (
            "balance",
            "4 Swordsmen",
            "Captain",
            "--against",
            "5 Knights",
            "--no-stats",
            "--battles",
            2,
        ),
        ("exploits", "aos3", "--against", "5 Freeguild Guard", "--against", "5 Mortek Guard"),
        ("optimise", "Crossbowmen", "Captain", "--limit", 300, "--against", "5 Knights"),
    ],
)
def test_no_output_has_the_labs_own_jargon(command, run):
    ran = run(*command, "--verbose", "--jobs", 1)
    assert ran.status == 0
    said = ran.out + ran.err + run(command[0], "--help").out
    assert not re.findall(
        r"(?i)\b(trade\w*|peers?|unproven|HiGHS|solver|best (?:legal )?list)\b", said
    )
