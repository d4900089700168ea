"""What holds of a battle in every game."""

import json
import os
import pickle
import subprocess
import sys

import pytest

import warwright as ww
from tests.battles import referee
from tests.battles.stage import prepare
from tests.support import GAMES
from warwright.combat.state import Side
from warwright.lab.matches.match import MatchRunner
from warwright.library.library import Library
from warwright.library.scenarios import open_scenario
from warwright.tabletop.ai.players import ComputerSeating
from warwright.tabletop.engine.state import GameSeed

each_game = pytest.mark.parametrize("game", GAMES)


def armies(game):
    names = ww.units(game=game).armies
    return names[0], names[-1]


@each_game
@pytest.mark.slow
def test_a_game_is_the_same_in_another_process_after_others_and_unwatched(
    game, tmp_path, monkeypatch
):
    """One test, as each comparison needs the same long game."""
    matches = []
    monkeypatch.setattr(
        "warwright.api.battles.series.MatchRunner", lambda m: matches.append(m) or MatchRunner(m)
    )
    watched = ww.battle(*armies(game), seed=4).replay
    here = ww.to_json(watched)
    assert referee.check(here)["deploy"] > 4

    log = tmp_path / "log.json"
    command = [sys.executable, "-m", "warwright", "battle", *armies(game), "--seed", "4"]
    hashed = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([*command, "--log", log], check=True, capture_output=True, env=hashed)
    assert json.loads(log.read_text()) == here == ww.to_json(ww.replay(log))

    runner = MatchRunner(pickle.loads(pickle.dumps(matches[0])))
    runner.game(2)
    assert sorted(runner.game(0).result.losses.values()) == pytest.approx(
        sorted([watched.losses.a, watched.losses.b]), abs=1e-6
    )
    assert tuple(runner.game(0, logged=True).events) == watched.events


class OtherEnd(GameSeed):
    """The second game of a batch, with the very dice of the first."""

    def random(self, purpose):
        return GameSeed(self.seed, 0).random(purpose)


@each_game
@pytest.mark.slow
def test_a_mirror_match_owes_nothing_to_which_army_is_called_a(game):
    army = Library(game).army(armies(game)[0])
    prepared, _ = prepare(army, army)
    table, players = open_scenario(game, None), dict.fromkeys(Side, "tactician")
    seating = ComputerSeating(prepared.evaluator, prepared, players)

    def play(game_seed):
        battle = prepared.new_battle(table, game_seed)
        battle.players = seating(battle)
        return battle.play()

    first, second = play(GameSeed(1, 0)), play(OtherEnd(1, 1))
    assert second.winner == (first.winner and first.winner.other)
    assert [second.losses[side.other] for side in Side] == [first.losses[side] for side in Side]
