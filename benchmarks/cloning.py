"""What it costs to clone a battle between phases, and to resume one from its answers."""

from statistics import median
from time import process_time

from battles import SAMPLES
from timing import print_table, shown

from warwright.api.battles.setup import read_setup
from warwright.lab.matches.match import MatchRunner
from warwright.tabletop.engine.playthrough import Playthrough
from warwright.tabletop.engine.state import GameSeed

_CLONES = 20
_USUAL = {"scenario": None, "game": None, "designs": (), "catalogues": (), "house": None}


def _seconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def _clone_often(battle):
    for number in range(_CLONES):
        battle.clone(GameSeed(2, number))


def _row(title, armies):
    match = read_setup(*armies, seed=1, players=("tactician",) * 2, **_USUAL).match
    runner = MatchRunner(match)
    saved = Playthrough(runner.armies, match.scenario, {"seed": 1}, runner.seating).save()
    game = _seconds(runner.game, 2)
    resuming = _seconds(Playthrough, runner.armies, match.scenario, saved)
    battle, clones = runner.armies.new_battle(match.scenario, GameSeed(1, 0)), []
    battle.players = runner.seating(battle)
    while battle.result is None:
        battle.play_next_phase()
        clones.append(_seconds(_clone_often, battle) / _CLONES)
    usual = median(clones)
    return title, shown(usual), shown(max(clones)), f"{game / usual:,.0f}", f"{resuming / game:.1f}"


def run():
    print_table(
        "Cloning after each phase of a sample battle, and resuming it at its end",
        ("Game", "Median clone", "Slowest clone", "Clones for one game", "Resuming, in games"),
        *(_row(title, armies) for title, armies in SAMPLES.items()),
    )
