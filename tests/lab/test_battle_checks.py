"""The check of a price in whole battles."""

import csv
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import pytest

import warwright as ww
from warwright.combat.state import Side
from warwright.lab.duels.duelists import library_field
from warwright.lab.matches.intervals import paired_interval
from warwright.lab.prices.battle_checks import check_in_battles, small_table
from warwright.lab.prices.mirror_armies import MirrorArmies, PriceToCheck
from warwright.library.games import book_of
from warwright.workers.batches import Batch

TROOPS = {
    "arcana": "Banneret Lancers",
    "whfb6": "Knights",
    "t9a": "Bruisers",
    "aos3": "Demigryph Knights",
}
each_game = pytest.mark.parametrize("game", TROOPS)


@cache
def troops(game):
    field = library_field(book_of(game))
    return next(each for each in field if each.name == TROOPS[game]), field


def at(times, unit):
    return unit._replace(price=unit.price * times)


def tried(game, cases, games):
    with Batch(jobs=1) as batch:
        return list(check_in_battles(book_of(game), cases, games, 1, batch))


def test_armies_too_large_for_the_small_table_play_on_the_usual_one(monkeypatch):
    cramped = replace(small_table("whfb6"), width=4, deployment=1)
    monkeypatch.setattr("warwright.lab.prices.battle_checks.small_table", lambda _: cramped)
    unit, _ = troops("whfb6")
    (trial,) = tried("whfb6", [PriceToCheck(unit, [unit])], 2)
    assert (trial.games, trial.share) == (2, 0.5)


def half_and_double(game, games):
    """Its peers are itself at its own price, so the truth is known."""
    unit, _ = troops(game)
    return tried(game, [PriceToCheck(at(times, unit), [unit]) for times in (0.5, 2)], games)


@each_game
@pytest.mark.slow
def test_a_unit_against_itself_comes_out_exactly_even(game):
    unit, _ = troops(game)
    [trial] = tried(game, [PriceToCheck(unit, [unit])], 1)
    assert (trial.games, trial.share, trial.margin, trial.verdict) == (2, 0.5, 0, "fair")


@each_game
@pytest.mark.slow
def test_a_unit_does_better_at_half_its_price_than_at_double(game):
    half, double = half_and_double(game, 4)
    assert half.share > double.share


@pytest.mark.slow
def test_enough_games_give_the_verdicts():
    half, double = half_and_double("aos3", 14)
    assert (half.verdict, double.verdict) == ("underpriced", "overpriced")
    assert half.margin > 0 > double.margin


def test_the_armies_differ_only_in_the_tested_unit_and_rounding_favours_neither():
    unit, field = troops("whfb6")
    armies = MirrorArmies(book_of("whfb6"), PriceToCheck(unit, field), seed=1)
    ours, theirs = (armies.forces(0)[side].entries for side in Side)
    assert [each.name for each in ours] == ["Swordsmen", "Captain", *["Knights"] * armies.copies]
    assert [each.pick for each in ours[:2]] == [each.pick for each in theirs[:2]]
    assert {each.points for each in ours[2:]} == {unit.points}

    drawn = [armies.peers(pair) for pair in range(50 * len(field))]
    spent = fmean(sum(peer.price * models for peer, models in peers) for peers in drawn)
    assert spent == pytest.approx(armies.copies * unit.points, rel=0.005)
    assert {peers[0][0].name for peers in drawn[: len(field)]} == {each.name for each in field}


def test_where_each_pair_is_won_or_lost_whole_the_interval_is_agresti_and_coulls():
    # 81 of 263: the centre is (81 + 1.92) / 266.84, and the half-width 1.96 * sqrt(pq / 266.84).
    assert paired_interval(263, 81, 81) == pytest.approx((0.2552, 0.3663), abs=1e-4)


@pytest.mark.parametrize("pairs", [5, 20, 100])
@pytest.mark.parametrize("results", [(0, 1), (0, 0.5, 0.5, 1), (0, 0.25, 0.5, 0.75, 1)])
def test_an_even_unit_is_seldom_called_uneven(pairs, results):
    luck, wrong = Random(1), 0
    for _ in range(1000):
        shares = luck.choices(results, k=pairs)
        low, high = paired_interval(pairs, sum(shares), sum(share**2 for share in shares))
        wrong += not low <= 0.5 <= high
    assert wrong < 80


def test_a_price_past_all_reason_has_no_trial_and_the_next_has_its_own():
    unit, _ = troops("arcana")
    why, trial = tried("arcana", [PriceToCheck(at(times, unit), [unit]) for times in (100, 1)], 4)
    assert "would buy more than 16 units" in why
    assert (trial.games, trial.share) == (4, 0.5)


def test_balance_reports_its_battles_alike_on_any_jobs_and_after_a_resume(run, tmp_path):
    command = "balance", "March Swords", "--against", "Antler Warriors", "--no-stats"
    command += "--battles", 4, "--checkpoint", tmp_path / "checkpoint"
    first = run(*command, "--jobs", 2, "--json").json
    seed, trial = first["battles"]["seed"], first["units"][0]["trial"]
    how = {"against": "Antler Warriors", "stats": False, "jobs": 1}
    assert first == ww.to_json(ww.balance("March Swords", battles=4, seed=seed, **how))
    assert (trial["games"], trial["price"], trial["verdict"]) == (4, 14, "fair")
    assert "as the computer's tactician handles it" in first["battles"]["assumptions"][0]

    said = " ".join(run(*command, "-o", tmp_path / "prices.csv").out.split())
    assert f"In 4 battles its side took {trial['share']:.0%}" in said
    assert f"seed {seed}" in said
    assert "measures these computer players" in said
    [row] = csv.DictReader((tmp_path / "prices.csv").read_text("utf-8-sig").splitlines())
    assert (row["Battles"], float(row["Share"])) == ("4", trial["share"])


def test_a_unit_without_a_price_is_tried_at_its_fair_one(run, tmp_path):
    design = tmp_path / "mine.toml"
    lines = run("show", "Freeguild Guard", "--toml").out.splitlines()
    design.write_text("\n".join(line for line in lines if not line.startswith("points")))
    [unit] = ww.balance(str(design), against="Mortek Guard", stats=False, battles=2, jobs=1).units
    assert (unit.price, unit.trial.price) == (None, unit.fair_price)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--battles", 0], "battles cannot be"),
        (["--battles", 2, "--seed", -1], "seed cannot be"),
        (["--seed", 1], "Add --battles"),
    ],
)
def test_mistakes_get_one_message(run, flags, words):
    status, out, err = run("balance", "March Swords", *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
