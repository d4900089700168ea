import csv
import json
from pathlib import Path

import pytest

import warwright as ww
from tests.support import EXAMPLES, GAMES, with_options
from warwright.core.errors import InputError
from warwright.lab.duels.duelists import duelist, library_field, with_better_stat
from warwright.lab.duels.exact import DuelContext
from warwright.lab.duels.notes import not_about
from warwright.lab.prices.fair_prices import fair_price
from warwright.library.games import book_of, duels_of

UNITS = {
    "aos3": "5 Freeguild Guard",
    "arcana": "6 March Swords",
    "t9a": "6 State Infantry",
    "whfb6": "6 Swordsmen",
}
MONSTER = Path(__file__).with_name("monster.toml")
PEERS = ["5 Knights", "10 Halberdiers", "10 Crossbowmen"]


def quick(*units, against=PEERS, **more):
    return ww.balance(*units, against=against, **{"stats": False, "jobs": 1} | more)


def copy_at(line, times, folder):
    """A file of the same design, at so many times its price."""
    shown = ww.show(line)
    record = ww.unit(line).design.record
    kept = {k: v for k, v in record.items() if k not in ("points", "extra_model", "models")}
    kept |= {"game": shown.game, "name": f"Copy at {times}", "models": shown.models}
    kept["faction"] = "Mine"
    kept |= {"points": shown.points * times} | ({"min_models": 1} if "min_models" in kept else {})
    path = folder / f"{times}.json"
    path.write_text(json.dumps(kept))
    return path


@pytest.mark.parametrize(
    "line", ["10 Freeguild Greatswords", "10 March Swords", "20 State Infantry", "10 Swordsmen"]
)
def test_a_unit_at_half_its_price_and_one_at_double_are_found(line, tmp_path):
    """Against its own twin, a unit is worth just what the twin costs."""
    result = quick(*(copy_at(line, times, tmp_path) for times in (0.5, 1, 2)), against=line)
    assert [unit.verdict for unit in result.units] == ["underpriced", "fair", "overpriced"]
    each = ww.cost(line).units[0].per_model
    assert [unit.fair_price for unit in result.units] == pytest.approx([each] * 3, rel=1e-5)
    assert [unit.price for unit in result.units] == pytest.approx([each / 2, each, each * 2])


@pytest.mark.parametrize("game", GAMES)
def test_a_strictly_better_unit_never_gets_a_lower_price(game):
    book = book_of(game)
    context, plain = DuelContext(book), duelist(ww.unit(UNITS[game]), book)
    # A second wound is no boon against Multiple Wounds, which then scores twice for each kill.
    peers = [peer for peer in library_field(book, 2) if peer.name != "Barrow Knights"]
    field = [peer._replace(models=min(peer.models, 4)) for peer in peers]
    base = fair_price(plain, field, context, ranged=False).fair
    better = [with_better_stat(plain, stat, book) for stat in duels_of(game).stats]
    prices = [fair_price(each, field, context, ranged=False, near=base).fair for each in better]
    assert min(prices) >= base * (1 - 1e-5)
    assert sum(price > base * 1.01 for price in prices) >= len(prices) / 2


def test_at_the_fair_price_the_trades_are_even_and_the_range_holds_it():
    (unit,) = quick("10 Swordsmen").units
    trades = [matchup.trade for matchup in unit.matchups]
    assert sum(trades) == pytest.approx(0, abs=1e-5)
    assert trades == sorted(trades, reverse=True)
    assert unit.range[0] < unit.fair_price < unit.range[1]


def test_a_stats_worth_is_the_price_with_it_less_the_price_without():
    unit = ww.unit("6 Swordsmen")
    (plain,) = quick(unit, stats=None, against="5 Knights").units
    (strong,) = quick(with_options(unit, "+1 strength"), against="5 Knights").units
    worths = {worth.stat: worth.points for worth in plain.stats}
    assert worths["+1 strength"] == pytest.approx(strong.fair_price - plain.fair_price, abs=1e-3)
    assert worths["+1 BS"] == 0
    assert worths["+1 Wound"] > 1


def test_a_unit_is_left_out_of_its_own_field():
    result = quick("6 Swordsmen, standard", against=["Swordsmen", "5 Knights"])
    assert [matchup.name for matchup in result.units[0].matchups] == ["Knights"]
    with pytest.raises(InputError, match="has no opponents to meet"):
        quick("Swordsmen", against="Swordsmen")


@pytest.mark.parametrize(
    ("example", "peer"), [("t9a-grave-riders", "Bruisers"), ("aos3-bone-wardens", "Mortek Guard")]
)
def test_a_home_made_unit_needs_no_price_to_get_one(example, peer, tmp_path, run):
    lines = (EXAMPLES / f"{example}.toml").read_text().splitlines()
    path = tmp_path / "mine.toml"
    path.write_text("\n".join(line for line in lines if not line.startswith("points")))
    (unit,) = run("balance", path, "--against", peer, "--no-stats", "--json").json["units"]
    assert (unit["price"], unit["verdict"]) == (None, None)
    assert (
        unit["fair_price"] == quick(EXAMPLES / f"{example}.toml", against=peer).units[0].fair_price
    )


def test_a_bow_that_shoots_is_neither_unplayed_nor_idle_but_an_unknown_rule_is_unplayed():
    rules = quick("4 Fenland Bows", against="6 March Swords").rules
    assert not [name for name in (*rules.ignored, *rules.idle) if "Longbow" in name]
    unit = ww.unit("5 t9a:Skeletons, carrying Banner of Dread")
    assert "Banner of Dread" in " ".join(quick(unit, against="Bruisers").rules.ignored)


def test_a_rule_is_not_called_applied_because_a_peer_used_one_of_its_name():
    """A halberd takes both hands, so the shield counts only against missiles."""
    shielded = "6 Halberdiers, shield"
    rules = quick(shielded, against="6 Swordsmen").rules
    assert "Shield" in rules.applied
    assert "Shield (Halberdiers)" in rules.idle
    assert not quick(shielded, against=["6 Swordsmen", "6 Crossbowmen"]).rules.idle


def test_a_peers_notes_are_dropped_but_not_those_of_a_longer_name():
    keep = not_about({"Knights"})
    assert not any(map(keep, ["Lance (Knights)", "weapon: Knights: Lance"]))
    assert all(map(keep, ["Lance (Black Knights)", "weapon: Black Knights: Lance"]))


def test_a_design_of_one_model_duels_as_one(run):
    flags = "--against", "5 Knights", "--no-stats"
    assert "as a unit of 1\n" in run("balance", MONSTER, *flags).out


def test_a_warning_counts_the_opponents_that_are_met():
    (few,) = quick("4 March Swords", against=["March Swords", "4 March Spears"]).warnings
    assert few.startswith("With only 1 opponent,")


def test_the_sheet_and_the_page_keep_a_users_name_as_text(tmp_path, run):
    name = "=1+1 <b>&"
    path = tmp_path / "odd.json"
    path.write_text(
        json.dumps({**ww.unit("Swordsmen").design.record, "game": "whfb6", "name": name})
    )
    sheet, page = tmp_path / "out.csv", tmp_path / "out.html"
    flags = "--against", "5 Knights", "--no-stats", "-o", sheet, "--html", page
    assert run("balance", path, "5 Orc Boyz", *flags).status == 0
    rows = list(csv.DictReader(sheet.open(encoding="utf-8-sig")))
    assert [row["Unit"] for row in rows] == [f"'{name}", "Orc Boyz"]
    assert '"kind":"scatter"' in page.read_text()
    assert "=1+1 <b>" not in page.read_text()
    assert "exists" in run("balance", path, *flags).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Swordsmn"], "Swordsmen"),
        (["10 Swordsmen, with (Captain)"], "a line of its own"),
        (["Swordsmen", "--against", "Captain"], "no opponents"),
        (["Swordsmen", "--against", "Thornwild"], "arcana"),
        (["Swordsmen", "--against", ""], "names no units"),
        (["20 Swordsmen, 15 wounds lost"], "has lost wounds"),
        (["Swordsmen", "--distance", "-1"], "distance cannot be"),
        (["Swordsmen", "-o", "prices.doc"], "no kind of sheet"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, run):
    ran = run("balance", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
