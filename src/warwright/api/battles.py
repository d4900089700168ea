"""The `battle` command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt
from os import PathLike
from typing import Literal

from warwright.api.lists import Muster, Source, army_of
from warwright.battle_results import Battle, Ending, Ground, Interrupted, Replay, Service, Wins
from warwright.combat.state import Side
from warwright.core.coverage import LEAST_FIELDED, Missing
from warwright.core.errors import check_number, quoted, refuse
from warwright.core.names import did_you_mean, listed
from warwright.core.prices import tidy
from warwright.lab.batches import Batch
from warwright.lab.matches import AT_A_TIME, Match, Progress, Umpire, play_all
from warwright.library.coverage import is_fielded
from warwright.library.games import all_games, rules_of
from warwright.library.house import House
from warwright.library.resolve import Library
from warwright.library.scenarios import open_scenario
from warwright.library.shelf import Paths
from warwright.results import Sides
from warwright.tabletop.batch import Played
from warwright.tabletop.log import LOG_FORMAT
from warwright.tabletop.players import PLAYERS
from warwright.views.coverage import missing_named, share

MOST_GAMES = 1_000_000

_Z = 1.959964
_UNEVEN = 1.1
_LETTERS: dict[Side | None, Literal["a", "b"]] = {Side.A: "a", Side.B: "b"}


def battle(
    a: Source,
    b: Source,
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
    check_number("games", games if games is not None else "", 1, MOST_GAMES)
    check_number("watch", watch, 1, games)

    def report(tasks: int, _: int) -> None:
        if progress:
            progress(min(games, tasks * AT_A_TIME), games)

    batch = Batch(jobs, cluster, checkpoint, report)
    seed = batch.seed(seed)
    seats = _seats(players)
    armies = _armies(a, b, game, designs, catalogues, house)
    if not partial:
        _check_fielded(armies.a)
        _check_fielded(armies.b)
    match = _match(armies, scenario, seats, seed)
    umpire = Umpire(match)
    so_far, replay = umpire.games(range(0)), None
    try:
        if games == 1 and cluster is None and checkpoint is None:
            played = umpire.game(0, logged=True)
            so_far += umpire.progress([played])
            return _result(match, armies, so_far, _replay(match, armies, played, 1))
        if watch := 1 if games == 1 else watch:
            # Another umpire watches, so that a game that is never reached adds no rule to these.
            replay = _replay(match, armies, Umpire(match).game(watch - 1, logged=True), watch)
        with batch:
            for more in play_all(umpire, games, batch):
                so_far += more
    except KeyboardInterrupt:
        replay = replay if watch and watch <= so_far.tally.games else None
        finished = _result(match, armies, so_far, replay) if so_far.tally.games else None
        raise Interrupted(finished) from None
    return _result(match, armies, so_far, replay)


def watch_game(
    a: Source,
    b: Source,
    *,
    seed: int,
    number: int,
    scenario: str | None,
    players: Sequence[str],
    game: str | None,
    designs: Paths,
    catalogues: Paths,
    house: House,
) -> Replay:
    """The game that `battle` would keep with `watch=number`, without playing the others."""
    check_number("number", number, 1, MOST_GAMES)
    armies = _armies(a, b, game, designs, catalogues, house)
    match = _match(armies, scenario, _seats(players), Batch().seed(seed))
    return _replay(match, armies, Umpire(match).game(number - 1, logged=True), number)


def _match(
    armies: Sides[Muster], scenario: str | PathLike[str] | None, seats: Sides[str], seed: int
) -> Match:
    return Match(
        book=armies.a.book,
        forces={Side.A: armies.a.force, Side.B: armies.b.force},
        scenario=open_scenario(armies.a.book.game, scenario),
        players={Side.A: seats.a, Side.B: seats.b},
        seed=seed,
    )


def _seats(players: Sequence[str]) -> Sides[str]:
    known = f"The players are {listed(list(PLAYERS))}."
    if not isinstance(players, list | tuple) or len(players) != 2:
        raise refuse("", f"players cannot be {quoted(players)}", f"Give one for each army. {known}")
    names = [str(player).strip().lower() for player in players]
    for name in names:
        if name not in PLAYERS:
            fix = did_you_mean(name, PLAYERS, known)
            raise refuse("--players", f"there is no player {quoted(name)}", fix)
    return Sides(*names)


def _armies(
    a: Source, b: Source, game: str | None, designs: Paths, catalogues: Paths, house: House
) -> Sides[Muster]:
    libraries = [Library(game, designs, catalogues) for _ in Side]
    first = army_of(a, libraries[0])
    second = first if a == b else army_of(b, libraries[1])
    titles = [all_games()[army.game].title for army in (first, second)]
    if first.game != second.game:
        cause = f"{first.name} is an army of {titles[0]}, and {second.name} of {titles[1]}"
        raise refuse("", cause, "Choose two armies of one game.")
    if rules_of(first.game).arena is None:
        able = [each.title for each in all_games().values() if each.scenario]
        fix = f"It plays them in {listed(able)}. `warwright fight` gives the odds of one melee."
        raise refuse("", f"Warwright does not play whole battles in {titles[0]}", fix)
    musters = []
    for army, library in zip((first, second), libraries, strict=True):
        if army.kind == "catalogue":
            raise refuse(army.place, "is a catalogue, and not an army", "Give a list of its units.")
        muster = Muster(army, library, house)
        if all(entry.unit is None for entry in muster.force.entries):
            raise refuse(army.place, "has no unit that can fight", "`warwright import` says why.")
        musters.append(muster)
    return Sides(*musters)


def _check_fielded(muster: Muster) -> None:
    fielded, force = muster.coverage.fielded, muster.force
    if fielded >= LEAST_FIELDED:
        return
    absent = [
        Missing(entry.name, tidy(entry.points))
        for entry in sorted(force.entries, key=lambda entry: -entry.points)
        if not is_fielded(entry, force, muster.book)
    ]
    cause = (
        f"only {share(fielded)} of its points can take the table, and a win rate needs "
        f"{share(LEAST_FIELDED)}. It would be without {missing_named(absent)}"
    )
    fix = "`warwright import` says why. Add --partial to play what there is."
    raise refuse(muster.army.place, cause, fix)


def _ground(match: Match) -> Ground:
    table = match.scenario
    return Ground(table.name, table.width, table.depth, table.deployment, table.turns)


def _replay(match: Match, armies: Sides[Muster], played: Played, number: int) -> Replay:
    verdict = played.verdict
    return Replay(
        format=LOG_FORMAT,
        game=match.book.game,
        names=Sides(armies.a.army.name, armies.b.army.name),
        players=Sides(*(match.players[side] for side in Side)),
        scenario=_ground(match),
        seed=match.seed,
        number=number,
        south=_LETTERS[played.south],
        winner=_LETTERS.get(verdict.winner),
        how=verdict.how,
        turns=verdict.turns,
        losses=Sides(*(round(verdict.losses[side], 6) for side in Side)),
        events=tuple(played.events),
    )


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Unlike the usual formula, it stays honest for few games and for rates near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)


def _result(match: Match, armies: Sides[Muster], so_far: Progress, replay: Replay | None) -> Battle:
    tally = so_far.tally
    endings = sorted(
        tally.endings.items(), key=lambda item: (item[0][0] or 3, -item[1], item[0][1])
    )
    seats = " and ".join(f"{side.name} by {match.players[side]}" for side in Side)
    return Battle(
        game=match.book.game,
        names=Sides(armies.a.army.name, armies.b.army.name),
        points=Sides(armies.a.total, armies.b.total),
        coverage=Sides(armies.a.coverage, armies.b.coverage),
        players=Sides(*(match.players[side] for side in Side)),
        scenario=_ground(match),
        games=tally.games,
        seed=match.seed,
        outcome=Wins(tally.wins(Side.A), tally.wins(Side.B), tally.wins(None)),
        win_rate=tally.wins(Side.A) / tally.games,
        interval=wilson(tally.wins(Side.A), tally.games),
        endings=tuple(Ending(_LETTERS.get(side), how, n) for (side, how), n in endings),
        mean_turns=tally.turns / tally.games,
        losses=Sides(*(tally.mean_losses(side) for side in Side)),
        units=tuple(
            Service(
                side=_LETTERS[side],
                name=entry.name,
                models=entry.price.models if entry.price else 1,
                points=tidy(entry.points),
                **tally.mean_deeds(side, index),
            )
            for side, force in match.forces.items()
            for index, entry in enumerate(force.entries)
            if entry.unit is not None
        ),
        assumptions=(
            f"players: this measures the armies as the computer handles them, {seats}",
            *so_far.assumptions,
        ),
        rules=so_far.rules,
        warnings=_warnings(armies),
        _replay=replay,
    )


def _warnings(armies: Sides[Muster]) -> tuple[str, ...]:
    both = armies.a, armies.b
    warnings = [f"{each.army.name}: {warning}" for each in both for warning in each.warnings()]
    warnings += [
        f"{each.army.name}: {entry.name} stays off the table. {entry.pick.why}"
        for each in both
        for entry in each.force.entries
        if entry.pick.why
    ]
    low, high = sorted(each.total for each in both)
    if high > _UNEVEN * low:
        warnings.append(
            f"The armies are uneven, at {armies.a.total:g} points and {armies.b.total:g}."
        )
    return tuple(dict.fromkeys(warnings))
