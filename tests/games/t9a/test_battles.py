"""Whole Ninth Age battles. With -m slow, WARWRIGHT_BATTLES=500 referees that many."""

from itertools import pairwise

import pytest

import warwright as ww
from tests.battles import referee
from tests.battles.regiments import BATTLES, A, B, refereed
from tests.battles.stage import army, new_battle, prepare, scenario
from tests.games.t9a.random_armies import random_battle
from tests.support import outside, proves
from warwright.games.t9a.battle.turn import battle_points

SAMPLES = "Barrow Host", "Sonnstahl Muster"


@pytest.mark.parametrize("seed", range(BATTLES))
@pytest.mark.slow
def test_random_legal_armies_keep_the_laws_of_the_table(seed):
    assert referee.check(random_battle(seed))["move"]


@proves("turn")
def test_each_of_six_game_turns_is_a_turn_for_each_player():
    result, kinds = refereed(*SAMPLES, seed=1, players=("random", "random"))
    assert kinds["turn"] == 12
    order = ["start", "charge", "movement", "magic", "shooting", "rally", "melee", "end"]
    phases = [order.index(e["phase"]) for e in result.replay.events if e["turn"]]
    assert all(b >= a or not b for a, b in pairwise(phases))
    assert {"Evocation", "Spell selection"} <= set(result.rules.applied)


@proves("deployment")
@pytest.mark.parametrize(
    ("units", "player", "first"),
    [((1, 3), "charger", A), ((3, 1), "charger", B), ((1, 3), "tactician", B)],
)
def test_whoever_finishes_deploying_first_picks_who_starts(units, player, first):
    prepared, _ = prepare(*(army("t9a", ["20 Zombies"] * count) for count in units))
    battle = new_battle(prepared, scenario("t9a", turns=1), players=(player, "charger"))
    battle.play()
    assert battle.first is first


@proves("victory-points", "spoils-of-war")
@pytest.mark.parametrize(
    ("lead", "tokens", "points"),
    [
        *((lead, 0, points) for lead, points in ((0, 10), (200, 10), (201, 11), (400, 11))),
        *((lead, 0, points) for lead, points in ((800, 12), (1200, 13), (1600, 14), (2000, 15))),
        *((2001, 0, 16), (-401, 0, 8), (-401, 2, 11), (4000, 1, 19), (0, -1, 7)),
    ],
)
def test_battle_points_at_4000_points(lead, tokens, points):
    assert battle_points(lead, 4000, tokens) == points


@pytest.mark.slow
def test_a_seed_gives_one_result_whatever_the_jobs():
    how = {"games": 8, "seed": 3, "watch": 8, "players": ("charger", "random")}
    one, two = (ww.battle(*SAMPLES, jobs=jobs, **how) for jobs in (1, 2))
    assert one == two
    assert one.replay.events == two.replay.events


def test_imported_armies_play_and_name_what_is_ignored():
    a, b = (outside(f"t9a/rosters/newrecruit-vampire-covenant-{n}.txt") for n in (1, 2))
    result, kinds = refereed(a, b, seed=1, players=("charger", "charger"), partial=True)
    assert kinds["melee"]
    assert any("cannot fight" in name for name in result.rules.ignored)
    assert "Mimic Cloak (Necromancer)" in result.rules.ignored
    assert any(each.startswith("gates: no model that A fields") for each in result.assumptions)


@pytest.mark.parametrize(("limit", "width"), [(3499, 48), (3500, 60), (3999, 60), (4000, 72)])
def test_the_table_is_the_rulebooks_for_the_size_of_the_armies(tmp_path, limit, width):
    army = tmp_path / "army.toml"
    army.write_text(f'game = "t9a"\nlimit = {limit}\nunits = ["20 State Infantry"]\n', "utf-8")
    battle = ww.battle(army, army, seed=1, players=["random", "random"])
    assert battle.scenario.width == width
    assert not any(each.startswith("table:") for each in battle.assumptions)
