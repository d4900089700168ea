"""A recorded battle of each game: the players' answers still lead to the same log.

No computer player takes part, so only a change to the rules or the dice shows here. If that was
meant, record them again with `python -m tests.battles.test_recorded`.
"""

import json
from itertools import groupby
from pathlib import Path
from zlib import crc32

import pytest

from tests.battles.test_stopping import match, seating
from tests.support import GAMES
from warwright.library.scenarios import open_scenario
from warwright.tabletop.engine.answers import encode
from warwright.tabletop.engine.playthrough import Playthrough
from warwright.tabletop.engine.state import GameSeed

RECORDED = Path(__file__).parent.parent / "cases" / "recorded-battles"


def set_up(game):
    """The Ninth Age's sample armies are small, and `battle` gives them its small table."""
    return match(game)[0], open_scenario(game, "Border Clash" if game == "t9a" else None)


def checksums(events):
    """One for the sentences of each turn, so that a failure says where the logs part."""
    turns = groupby(events, key=lambda event: event["turn"])
    return [crc32("\n".join(event["text"] for event in turn).encode()) for _, turn in turns]


@pytest.mark.parametrize("game", GAMES)
def test_recorded_answers_give_the_recorded_log(game):
    recorded = json.loads((RECORDED / f"{game}.json").read_text(encoding="utf-8"))
    played = Playthrough(*set_up(game), recorded["saved"])
    assert played.decision is None
    assert checksums(played.battle.log.events) == recorded["turns"]


class Recorder:
    def __init__(self, player, answers):
        self._player, self._answers = player, answers

    def decide(self, decision):
        answer = self._player.decide(decision)
        self._answers.append(encode(answer))
        return answer


def record(game):
    armies, scenario = set_up(game)
    battle, answers = armies.new_battle(scenario, GameSeed(1, 0, logged=True)), []
    players = seating(game, a="tactician", b="tactician")(battle)
    battle.players = {side: Recorder(player, answers) for side, player in players.items()}
    while battle.result is None:
        battle.play_next_phase()
    return {"turns": checksums(battle.log.events), "saved": {"seed": 1, "answers": answers}}


if __name__ == "__main__":
    for each in GAMES:
        text = json.dumps(record(each), separators=(",", ":"))
        (RECORDED / f"{each}.json").write_text(f"{text}\n", encoding="utf-8")
