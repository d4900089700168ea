"""The `battle` command."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from typing import Any, Literal

from warwright.api.armies.lists import ArmySource, PricedArmy
from warwright.api.battles.setup import BattleSetup, read_setup
from warwright.api.outputs import check_outputs
from warwright.combat.state import Side
from warwright.core.errors import check_number
from warwright.core.names import listed
from warwright.core.pricing.prices import tidy
from warwright.lab.matches.intervals import wilson
from warwright.lab.matches.match import Match, MatchRunner, PlayedGame, play_for_summary
from warwright.lab.matches.totals import MatchTotals, summary
from warwright.library.designs import Paths
from warwright.library.house import House
from warwright.results.battles import (
    Battle,
    BattleEnding,
    Interrupted,
    Replay,
    ScenarioSummary,
    UnitPerformance,
    Wins,
)
from warwright.results.combat import Sides
from warwright.tabletop.engine.log import LOG_FORMAT
from warwright.workers.batches import Batch

MOST_GAMES = 1_000_000

_UNEVEN = 1.1
_LETTERS: dict[Side | None, Literal["a", "b"]] = {Side.A: "a", Side.B: "b"}


def battle(
    a: ArmySource,
    b: ArmySource,
    *,
    games: int = 1,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    scenario: str | PathLike[str] | None = None,
    players: Sequence[str] = ("tactician", "tactician"),
    watch: int | None = None,
    partial: bool = False,
    progress: Callable[[int, int], object] | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> Battle:
    """Play two armies from deployment to victory, once or many times.

    Without a `seed` one is drawn. `jobs` is the number of processes, by default one a core, and
    `cluster` a Dask scheduler's address: neither changes the result. `checkpoint` is a file to
    resume from. `watch` is the game, from 1, to keep as the result's `replay`.
    An army with under 80% of its points on the table is refused, unless `partial` is true.
    `progress` is called with the games played and the games wanted. Ctrl-C raises `Interrupted`.
    """
    check_outputs(checkpoint=checkpoint)
    batch = Batch(jobs, cluster, checkpoint, progress)
    setup = read_setup(
        a,
        b,
        seed=batch.seed(seed),
        scenario=scenario,
        players=players,
        partial=partial,
        game=game,
        designs=designs,
        catalogues=catalogues,
        house=house,
    )
    return Series(setup, games, watch).play(batch)


class Series:
    """The games between two armies. `so_far` can be asked while they are being played."""

    def __init__(self, setup: BattleSetup, games: int, watch: int | None = None) -> None:
        check_number("games", games if games is not None else "", 1, MOST_GAMES)
        check_number("watch", watch, 1, games)
        self._setup, self._games = setup, games
        self._watch = 1 if games == 1 else watch
        self._runner = MatchRunner(setup.match)
        self._totals = MatchTotals.before_any_game(self._runner.notes)
        self._winners = bytearray()
        self._replay: Replay | None = None

    def play(self, batch: Batch) -> Battle:
        try:
            if self._games == 1 and batch.is_local and not batch.has_checkpoint:
                self._play_lone_game(batch)
            else:
                self._play_batch(batch)
        except KeyboardInterrupt:
            raise Interrupted(self.so_far()) from None
        result = self.so_far()
        assert result
        return result

    def so_far(self) -> Battle | None:
        games = self._totals.games
        if not games:
            return None
        replay = self._replay if self._replay and self._replay.number <= games else None
        # Ctrl-C may come between noting a game's winner and adding up the game.
        return _result(self._setup, self._totals, self._winners[:games].decode(), replay)

    def _play_lone_game(self, batch: Batch) -> None:
        """Play the one game with its log. A batch would play it a second time to get the log."""
        batch.report(0, 1)
        played = self._runner.game(0, logged=True)
        self._replay = _replay(self._setup, played, 1)
        self._add(summary(played.result, played.unit_stats, self._runner.notes))
        batch.report(1, 1)

    def _play_batch(self, batch: Batch) -> None:
        with batch:
            if self._watch:
                self._replay = watch_game(self._setup, self._watch)
            for game in batch.run(play_for_summary, self._runner, range(self._games)):
                self._add(game)

    def _add(self, game: list[Any]) -> None:
        self._winners.append(ord(_LETTERS.get(game[0], "d")))
        self._totals = self._totals.plus(game)


def watch_game(setup: BattleSetup, number: int) -> Replay:
    """The game that `battle` would keep with `watch=number`, without playing the others."""
    check_number("number", number, 1, MOST_GAMES)
    # It has its own runner, so that a game that a batch never reaches adds no rule to its result.
    return _replay(setup, MatchRunner(setup.match).game(number - 1, logged=True), number)


def _scenario(match: Match) -> ScenarioSummary:
    table = match.scenario
    return ScenarioSummary(table.name, table.width, table.depth, table.deployment, table.turns)


def _replay(setup: BattleSetup, played: PlayedGame, number: int) -> Replay:
    armies, match = setup
    result = played.result
    return Replay(
        format=LOG_FORMAT,
        game=match.book.game,
        names=Sides(armies.a.army.name, armies.b.army.name),
        players=Sides(*(match.players[side] for side in Side)),
        scenario=_scenario(match),
        seed=match.seed,
        number=number,
        south=_LETTERS[played.south],
        winner=_LETTERS.get(result.winner),
        how=result.how,
        turns=result.turns,
        losses=Sides(*(round(result.losses[side], 6) for side in Side)),
        events=tuple(played.events),
    )


def _result(setup: BattleSetup, totals: MatchTotals, winners: str, replay: Replay | None) -> Battle:
    armies, match = setup
    # A's wins come first and draws last, each with the commonest ending first.
    endings = sorted(totals.endings.items(), key=lambda e: (e[0][0] or 3, -e[1], e[0][1]))
    seats = " and ".join(f"{side.name} by {match.players[side]}" for side in Side)
    return Battle(
        game=match.book.game,
        names=Sides(armies.a.army.name, armies.b.army.name),
        points=Sides(armies.a.total, armies.b.total),
        coverage=Sides(armies.a.coverage, armies.b.coverage),
        players=Sides(*(match.players[side] for side in Side)),
        scenario=_scenario(match),
        games=totals.games,
        seed=match.seed,
        outcome=Wins(totals.wins(Side.A), totals.wins(Side.B), totals.wins(None)),
        win_rate=totals.wins(Side.A) / totals.games,
        interval=wilson(totals.wins(Side.A), totals.games),
        endings=tuple(BattleEnding(_LETTERS.get(side), how, n) for (side, how), n in endings),
        mean_turns=totals.turns / totals.games,
        losses=Sides(*totals.mean_losses()),
        units=tuple(
            UnitPerformance(
                side=_LETTERS[side],
                name=entry.name,
                models=entry.price.models if entry.price else 1,
                points=tidy(entry.points),
                **totals.mean_stats(side, index),
            )
            for side, force in match.forces.items()
            for index, entry in enumerate(force.entries)
            if entry.unit is not None
        ),
        assumptions=(
            f"players: this measures the armies as the computer handles them, {seats}",
            *totals.assumptions,
        ),
        rules=totals.rules,
        warnings=_warnings(armies),
        winners=winners,
        _replay=replay,
    )


def _absent(priced: PricedArmy) -> Iterator[str]:
    """The entries that stay off the table, with each reason given once."""
    reasons: dict[str, dict[str, None]] = {}
    for entry in priced.force.entries:
        if entry.pick.why:
            why = entry.pick.why.removeprefix(f"{entry.name} cannot fight: ")
            reasons.setdefault(why, {})[entry.name] = None
    for why, names in reasons.items():
        yield f"{listed(list(names))} cannot take the table: {why}"


def _warnings(armies: Sides[PricedArmy]) -> tuple[str, ...]:
    both = armies.a, armies.b
    warnings = [
        f"{each.army.name}: {warning}"
        for each in both
        for warning in (*each.warnings(prices=False), *_absent(each))
    ]
    a, b = (round(each.total * each.coverage.fielded) for each in both)
    if max(a, b) > _UNEVEN * min(a, b):
        warnings.append(f"The armies are uneven, with {a:,} points on the table against {b:,}.")
    return tuple(dict.fromkeys(warnings))
