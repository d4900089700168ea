"""What holds of a battle in every game."""

import json
import os
import pickle
import subprocess
import sys

import pytest

import warwright as ww
from tests.battles import referee
from tests.battles.stage import arena_of
from tests.support import GAMES
from warwright.combat.state import Side
from warwright.lab.matches.match import Umpire
from warwright.lab.matches.tally import play
from warwright.library.resolve import Library
from warwright.library.scenarios import open_scenario
from warwright.tabletop.engine.state import Deal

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
        "warwright.api.battles.series.Umpire", lambda m: matches.append(m) or Umpire(m)
    )
    watched = ww.battle(*armies(game), seed=4).replay
    here = ww.to_json(watched)
    assert referee.check(here)["deploy"] > 4

    log = tmp_path / "log.json"
    command = [sys.executable, "-m", "warwright", "battle", *armies(game), "--seed", "4"]
    hashed = os.environ | {"PYTHONHASHSEED": "7"}
    subprocess.run([*command, "--log", log], check=True, capture_output=True, env=hashed)
    assert json.loads(log.read_text()) == here == ww.to_json(ww.replay(log))

    umpire = Umpire(pickle.loads(pickle.dumps(matches[0])))
    umpire.game(2)
    assert sorted(umpire.game(0).verdict.losses.values()) == pytest.approx(
        sorted([watched.losses.a, watched.losses.b]), abs=1e-6
    )
    assert tuple(umpire.game(0, logged=True).events) == watched.events


class OtherEnd(Deal):
    """The second game of a batch, with the very dice of the first."""

    def random(self, purpose):
        return Deal(self.seed, 0).random(purpose)


@each_game
@pytest.mark.slow
def test_a_mirror_match_owes_nothing_to_which_army_is_called_a(game):
    army = Library(game).army(armies(game)[0])
    arena, _ = arena_of(army, army)
    table, players = open_scenario(game, None), dict.fromkeys(Side, "tactician")
    first, second = (play(arena, table, players, d).verdict for d in (Deal(1, 0), OtherEnd(1, 1)))
    assert second.winner == (first.winner and first.winner.other)
    assert [second.losses[side.other] for side in Side] == [first.losses[side] for side in Side]
