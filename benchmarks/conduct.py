"""Whether the computer's battles look like the game, counted from their logs.

    python benchmarks/conduct.py GAME GAMES [--players NAME] [--examples N] [--seed N]
                                 [--samples FOLDER] [--set-aside] [--keep FOLDER] [--logs FOLDER]

It plays GAMES battles between the armies of armies.py, which explains the options on armies. A
third are mirror games, and at least a third are between melee armies. It adds half as many in which
troops face a lone character or a remnant, and in Age of Sigmar half as many of Destroy the Nexus.

An example names its game's seed. --logs writes each game as GAME-SEED.json, for `warwright replay`.
"""

from __future__ import annotations

import argparse
import gc
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import sqrt
from pathlib import Path
from statistics import stdev
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks import armies
from benchmarks import conduct_findings as findings
from benchmarks.armies import BenchArmy, match_of, role_of
from benchmarks.conduct_findings import Count, GameRecord
from benchmarks.conduct_watching import watched_game
from benchmarks.timing import print_table
from warwright.combat.state import Side
from warwright.core.errors import InputError, LimitError
from warwright.lab.matches.intervals import wilson
from warwright.lab.matches.match import MatchRunner
from warwright.tabletop.ai.players import PLAYERS
from warwright.tabletop.engine.log import LOG_FORMAT

NEXUS = "Destroy the Nexus"
_ODDS = 2.5
"""Troops are added until they have this many times the points of the one unit that they face."""


class Measure(NamedTuple):
    name: str
    count: Callable[[GameRecord], Count]
    games: str = "battle"
    """The kind of game that it is counted in."""
    limit: float | None = None
    per_game: bool = False


MEASURES = (
    Measure("Troop units that never fight, shoot or cast", findings.idle_troops, limit=0.15),
    Measure("Melee armies with no melee by turn 3", findings.late_melee, limit=0.2),
    Measure("Drawn mirror games", findings.drawn_mirror, limit=0.2),
    Measure("A lone character or remnant not beaten", findings.unbeaten_remnant, "remnant", 0.15),
    Measure("Blunders in a game", findings.blunders, limit=0.1, per_game=True),
    Measure("- Flights off the table", findings.flights_off_the_table, per_game=True),
    Measure("- Crews' charges", findings.crew_charges, per_game=True),
    Measure("- Stuck units", findings.stuck_units, per_game=True),
    Measure("- Unused commands", findings.unused_commands, per_game=True),
    Measure("- Idle wizards", findings.idle_wizards, per_game=True),
    Measure("Rebels attack the Nexus", findings.nexus_attacked, "nexus"),
    Measure("Rebels win", findings.rebels_win, "nexus"),
)


class Fixture(NamedTuple):
    kind: str
    a: BenchArmy
    b: BenchArmy


def fixtures(everyone: Sequence[BenchArmy], games: int) -> list[Fixture]:
    level = armies.pairs(everyone)
    fighters = [army for army in everyone if _is_melee_army(army)]
    mirrors = [(army, army) for army in {a.name: a for pair in level for a in pair}.values()]
    kinds = zip(cycle(level), cycle(armies.pairs(fighters) or level), cycle(mirrors))
    battles = islice((pair for three in kinds for pair in three), games)
    hunts = (hunt for number, pair in enumerate(level) if (hunt := _hunt(*pair, number)))
    raids = (pair for pair in level if _may_raid(*pair) or _may_raid(*pair[::-1]))
    return [
        *(Fixture("battle", *pair) for pair in battles),
        *(Fixture("remnant", *pair) for pair in islice(cycle(hunts), games // 2)),
        *(Fixture("nexus", *pair) for pair in islice(cycle(raids), games // 2)),
    ]


def _entries(army: BenchArmy, *roles: str) -> Iterator:
    entries = (entry for entry in army.force.entries if role_of(army.game, entry.unit) in roles)
    return (replace(entry, joins=None) for entry in entries if entry.points)


def _is_melee_army(army: BenchArmy) -> bool:
    shooting = sum(entry.points for entry in _entries(army, "shooters", "machine"))
    return shooting <= findings.MOST_SHOOTING * army.force.total


def _hunt(a: BenchArmy, b: BenchArmy, number: int) -> tuple[BenchArmy, BenchArmy] | None:
    """Some of one army's troops against the other's first character, or its cheapest troops."""
    cheapest = sorted(_entries(b, "troops", "shooters"), key=lambda entry: entry.points)
    quarry = next(iter(cheapest) if number % 2 else _entries(b, "character"), None)
    hunters = []
    for entry in _entries(a, "troops", "shooters") if quarry else ():
        hunters.append(entry)
        if (points := sum(each.points for each in hunters)) >= _ODDS * quarry.points:
            # What counts as a victory may depend on the size of the game.
            return _part(a, hunters, int(points)), _part(b, [quarry], int(points))
    return None


def _part(army: BenchArmy, entries: Sequence, limit: int) -> BenchArmy:
    force = replace(army.force, entries=tuple(entries), limit=limit)
    return BenchArmy(f"{' + '.join(e.name for e in entries)} of {army.name}", army.game, force)


def _may_raid(rebels: BenchArmy, defenders: BenchArmy) -> bool:
    if rebels.game != "aos3" or "Ossiarch" not in defenders.force.faction:
        return False
    return not any(entry.unit and entry.unit.is_a("Death") for entry in rebels.force.entries)


def play(player: str, logs: Path | None, seed: int, fixture: Fixture) -> dict[str, Count] | str:
    """Each measure of one game, or why it could not be played."""
    kind, a, b = fixture
    match = match_of(a, b, seed, dict.fromkeys(Side, player), NEXUS if kind == "nexus" else None)
    try:
        record = watched_game(MatchRunner(match), 0, is_mirror=a.name == b.name)
    except (InputError, LimitError) as error:
        return str(error)
    if logs:
        _write_log(logs / f"{a.game}-{seed}.json", fixture, match, record)
    return {each.name: each.count(record) for each in MEASURES if each.games == kind}


def _write_log(path: Path, fixture: Fixture, match, record: GameRecord) -> None:
    keys = ("name", "width", "depth", "deployment", "turns")
    log = {
        "format": LOG_FORMAT,
        "game": match.book.game,
        "names": {"a": fixture.a.name, "b": fixture.b.name},
        "players": {side.name.lower(): name for side, name in match.players.items()},
        "scenario": {key: getattr(match.scenario, key) for key in keys},
        "seed": match.seed,
        "number": 1,
        "south": "a",
        "winner": record.winner,
        "how": record.events[-1]["text"].partition(": ")[2].removesuffix("."),
        "turns": record.turns,
        "losses": record.losses,
        "events": record.events,
    }
    path.write_text(json.dumps(log), encoding="utf-8")


def interval(counts: Sequence[Count], *, per_game: bool) -> tuple[float, float]:
    """At 95%. What happens in one game is not independent, so the games are the sample."""
    found, chances = sum(len(c.found) for c in counts), sum(c.out_of for c in counts)
    if not per_game and (chances == len(counts) or not found):
        return wilson(found, chances)
    if not found or len(counts) < 2:
        return 0.0, (found + 3) / chances
    rate = found / chances
    error = stdev(len(c.found) - rate * c.out_of for c in counts) * sqrt(len(counts)) / chances
    return max(0.0, rate - 1.96 * error), rate + 1.96 * error


def _row(measure: Measure, counts: Sequence[Count]) -> tuple[str, ...]:
    shown = ("{:.2f}" if measure.per_game else "{:.0%}").format
    limit = "" if measure.limit is None else shown(measure.limit)
    if not counts:
        return measure.name, "no such games", "", limit, ""
    found, chances = sum(len(c.found) for c in counts), sum(c.out_of for c in counts)
    low, high = interval(counts, per_game=measure.per_game)
    verdict = "" if not limit else "met" if found / chances <= measure.limit else "missed"
    rate = f"{shown(found / chances)} ({shown(low)} to {shown(high)})"
    return measure.name, rate, f"{found} in {chances}", limit, verdict


def run(everyone: Sequence[BenchArmy], given: argparse.Namespace) -> None:
    games = dict(enumerate(fixtures(everyone, given.games), given.seed))
    if given.logs:
        given.logs.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        played = pool.map(partial(play, given.players, given.logs), games, games.values())
        results = dict(zip(games, played, strict=True))
    names = {seed: f"seed {seed}, {game.a.name} v {game.b.name}" for seed, game in games.items()}
    for seed in [seed for seed, result in results.items() if isinstance(result, str)]:
        print(f"Not played: {names[seed]}. {results.pop(seed)}")
    measures = [each for each in MEASURES if each.games != "nexus" or given.game == "aos3"]
    counts = {
        measure: {s: c for s, r in results.items() if (c := r.get(measure.name)) and c.out_of}
        for measure in measures
    }
    which = f"{len(everyone)} armies {'set aside' if given.set_aside else 'for tuning'}"
    print_table(
        f"{given.game}: {given.games} battles of `{given.players}` against itself, on {which}",
        ("Measure", "Found (95% interval)", "Count", "At most", "Verdict"),
        *(_row(measure, list(counts[measure].values())) for measure in measures),
    )
    for measure in measures:
        print(f"\n{measure.name.removeprefix('- ')}: {measure.count.__doc__}")
        found = [(seed, each) for seed, count in counts[measure].items() for each in count.found]
        step = max(1, len(found) // max(1, given.examples))
        for seed, each in found[::step][
            : given.examples * (measure.count is not findings.blunders)
        ]:
            print(
                f"  {names[seed]}, turn {each.turn}: {each.unit} {each.what}".replace(":  ", ": ")
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=armies.FACTIONS)
    parser.add_argument("games", type=int)
    parser.add_argument("--players", choices=PLAYERS, default="tactician")
    parser.add_argument("--examples", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first game")
    parser.add_argument("--logs", type=Path, metavar="FOLDER")
    armies.add_arguments(parser)
    given = parser.parse_args()
    if given.games < 1 or min(given.examples, given.seed) < 0:
        parser.error("GAMES must be at least 1, and --examples and --seed at least 0")
    run(armies.chosen_set(parser, given), given)


if __name__ == "__main__":
    main()
