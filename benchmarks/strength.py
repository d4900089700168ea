"""How one computer player fares against another, on the armies of armies.py.

    python benchmarks/strength.py GAME GAMES PLAYER RIVAL [--seed N] [--jobs N] [--each]
                                  [--samples FOLDER] [--set-aside] [--keep FOLDER]

A player is one of the product's, or `frozen` for the tactician that is kept in frozen/. Games come
in fours: two armies meet on one table, and each player has each army at each end. So neither the
armies nor the ground favour a player. --each prints the result of every four.
"""

from __future__ import annotations

import argparse
import gc
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from math import sqrt
from pathlib import Path
from statistics import stdev
from time import process_time
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks import armies
from benchmarks.armies import BenchArmy, match_of
from benchmarks.frozen import FrozenSeating
from benchmarks.timing import print_table
from warwright.combat.state import Side
from warwright.core.errors import InputError, LimitError
from warwright.lab.matches.intervals import wilson
from warwright.lab.matches.match import MatchRunner
from warwright.library.games import rules_of
from warwright.tabletop.ai.players import PLAYERS, ComputerSeating
from warwright.tabletop.engine.state import GameSeed

FROZEN = "frozen"


class Tally(NamedTuple):
    """From the first player's side."""

    wins: int
    losses: int
    draws: int
    seconds: float
    turns: int


class Opponents:
    """Two armies, read once, and the forecasts that each kind of player keeps about them."""

    def __init__(self, a: BenchArmy, b: BenchArmy, scenario: str | None = None) -> None:
        self.game, self.match = a.game, match_of(a, b, 0, scenario=scenario)
        self.armies = MatchRunner(self.match).armies
        self._seatings: dict[str, Any] = {}

    def seating(self, player: str) -> Any:
        if player not in self._seatings:
            evaluator, names = rules_of(self.game).evaluator(), dict.fromkeys(Side, player)
            self._seatings[player] = (
                FrozenSeating(self.game, self.armies)
                if player == FROZEN
                else ComputerSeating(evaluator, self.armies, names)
            )
        return self._seatings[player]

    def battle(self, players: dict[Side, str], game_seed: GameSeed) -> Any:
        """Seated, and ready to play."""
        battle = self.armies.new_battle(self.match.scenario, game_seed)
        battle.players = {side: self.seating(name)(battle)[side] for side, name in players.items()}
        return battle


def four_games(
    player: str, rival: str, seed: int, pair: tuple[BenchArmy, BenchArmy]
) -> Tally | str:
    """Their result, or why they cannot be played."""
    began, outcomes, turns = process_time(), Counter(), 0
    try:
        opponents = Opponents(*pair)
        for side in Side:
            for number in (0, 1):
                seats = {side: player, side.other: rival}
                result = opponents.battle(seats, GameSeed(seed, number)).play()
                outcomes[result.winner and result.winner is side] += 1
                turns += result.turns
    except (InputError, LimitError) as error:
        return str(error)
    return Tally(outcomes[True], outcomes[False], outcomes[None], process_time() - began, turns)


def interval(tallies: Sequence[Tally]) -> tuple[float, float]:
    """At 95%. The games of a four are not independent, so this is the wider of two reckonings."""
    wins, decided = sum(t.wins for t in tallies), sum(t.wins + t.losses for t in tallies)
    low, high = wilson(wins, decided)
    if len(tallies) < 2:
        return low, high
    rate = wins / decided
    error = stdev(t.wins - rate * (t.wins + t.losses) for t in tallies) * sqrt(len(tallies))
    spread = 1.96 * error / decided
    return max(0.0, min(low, rate - spread)), min(1.0, max(high, rate + spread))


def _row(name: str, tallies: Sequence[Tally]) -> tuple[str, ...]:
    wins, losses, draws, seconds, _ = map(sum, zip(*tallies, strict=True))
    share = "none decided"
    if wins + losses:
        share = "{:.0%} ({:.0%} to {:.0%})".format(wins / (wins + losses), *interval(tallies))
    return name, share, f"{wins}-{losses}-{draws}", f"{seconds / (wins + losses + draws):.2f} s"


def _pairs(everyone: Sequence[BenchArmy]) -> Iterator[tuple[BenchArmy, BenchArmy]]:
    """Every other pair has a real list in it, if any has. One with no equal meets itself."""
    level = armies.pairs(everyone)
    paired = {army.name for pair in level for army in pair}
    level += [(army, army) for army in everyone if army.name not in paired]
    real = [pair for pair in level if any(army.is_real for army in pair)]
    drawn = [pair for pair in level if pair not in real]
    kinds = [cycle(kind) for kind in (drawn, real) if kind]
    return (pair for each in zip(*kinds, strict=True) for pair in each)


def run(everyone: Sequence[BenchArmy], given: argparse.Namespace) -> None:
    pairs = dict(enumerate(islice(_pairs(everyone), -(-given.games // 4)), given.seed))
    play = partial(four_games, given.player, given.rival)
    with ProcessPoolExecutor(given.jobs, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        results = dict(zip(pairs, pool.map(play, pairs, pairs.values()), strict=True))
    tallies: dict[int, Tally] = {}
    for seed, result in results.items():
        title = "seed {}, {.name} v {.name}".format(seed, *pairs[seed])
        if isinstance(result, str):
            print(f"Not played: {title}. {result}")
            continue
        tallies[seed] = result
        if given.each:
            print(f"{title}: {result.wins}-{result.losses}-{result.draws}")
    real = [tallies[seed] for seed in tallies if any(army.is_real for army in pairs[seed])]
    which = f"{len(everyone)} armies {'set aside' if given.set_aside else 'for tuning'}"
    print_table(
        f"{given.game}: `{given.player}` against `{given.rival}`, on {which}",
        ("Games", "Share of those decided (95% interval)", "Won, lost, drawn", "A game takes"),
        _row("All", list(tallies.values())),
        *([_row("With a real list", real)] if real else []),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=armies.FACTIONS)
    parser.add_argument("games", type=int)
    for name in ("player", "rival"):
        parser.add_argument(name, choices=[*PLAYERS, FROZEN])
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first four")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--each", action="store_true")
    armies.add_arguments(parser)
    given = parser.parse_args()
    if min(given.games, given.jobs or 1) < 1 or given.seed < 0:
        parser.error("GAMES and --jobs must be at least 1, and --seed at least 0")
    run(armies.chosen_set(parser, given), given)


if __name__ == "__main__":
    main()
