"""The two armies of a battle: reading them, and whether enough of each can be played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple

from warwright.api.armies.lists import ArmySource, PricedArmy, army_of
from warwright.combat.state import Side
from warwright.core.armies.audit import Audit, Force
from warwright.core.armies.coverage import LEAST_FIELDED, Missing
from warwright.core.errors import quoted, refuse
from warwright.core.names import did_you_mean, listed
from warwright.core.pricing.prices import tidy
from warwright.lab.matches.match import Match
from warwright.library.designs import Paths
from warwright.library.games import all_games, lists_of, rules_of
from warwright.library.house import House
from warwright.library.library import Library
from warwright.library.scenarios import open_scenario, usual_scenario
from warwright.results.combat import Sides
from warwright.tabletop.ai.players import PLAYERS
from warwright.views.reports.coverage import missing_named, share


class BattleSetup(NamedTuple):
    """The armies as their lists give them, and the match that a worker needs to play them."""

    armies: Sides[PricedArmy]
    match: Match


def read_setup(
    a: ArmySource,
    b: ArmySource,
    *,
    seed: int,
    scenario: str | PathLike[str] | None,
    players: Sequence[str],
    partial: bool = False,
    game: str | None,
    designs: Paths,
    catalogues: Paths,
    house: House,
) -> BattleSetup:
    seats = _player_names(players)
    armies = _armies(a, b, game, designs, catalogues, house)
    if not partial:
        _check_fielded(armies.a)
        _check_fielded(armies.b)
    book, forces = armies.a.book, {Side.A: _with_limit(armies.a), Side.B: _with_limit(armies.b)}
    if scenario is None:
        scenario = usual_scenario(book.game, forces.values())
    return BattleSetup(armies, Match(book, forces, open_scenario(book.game, scenario), seats, seed))


def off_the_table(priced: PricedArmy) -> list[Missing]:
    """The entries that cannot be fielded, largest first."""
    entries = sorted(priced.absent(), key=lambda entry: -entry.points)
    return [Missing(entry.name, tidy(entry.points)) for entry in entries]


def _with_limit(priced: PricedArmy) -> Force[Any]:
    """A list that states no limit gets the one that `check` assumes: 4,000 for 3,998 points."""
    if priced.force.limit:
        return priced.force
    audit = Audit()
    lists_of(priced.book.game).check(priced.force, audit, priced.book)
    return replace(priced.force, limit=audit.battle_size)


def _player_names(players: Sequence[str]) -> dict[Side, str]:
    known = f"The players are {listed(list(PLAYERS))}."
    if not isinstance(players, list | tuple) or len(players) != 2:
        raise refuse("", f"players cannot be {quoted(players)}", f"Give one for each army. {known}")
    names = [str(player).strip().lower() for player in players]
    for name in names:
        if name not in PLAYERS:
            fix = did_you_mean(name, PLAYERS, known)
            raise refuse("--players", f"there is no player {quoted(name)}", fix)
    return dict(zip(Side, names, strict=True))


def _armies(
    a: ArmySource, b: ArmySource, game: str | None, designs: Paths, catalogues: Paths, house: House
) -> Sides[PricedArmy]:
    libraries = [Library(game, designs, catalogues) for _ in Side]
    first = army_of(a, libraries[0])
    second = first if a == b else army_of(b, libraries[1])
    titles = [all_games()[army.game].title for army in (first, second)]
    if first.game != second.game:
        cause = f"{first.name} is an army of {titles[0]}, and {second.name} of {titles[1]}"
        raise refuse("", cause, "Choose two armies of one game.")
    if rules_of(first.game).prepared_armies is None:
        able = [each.title for each in all_games().values() if each.scenario]
        fix = f"It plays them in {listed(able)}. `warwright fight` gives the odds of one melee."
        raise refuse("", f"Warwright does not play whole battles in {titles[0]}", fix)
    armies = []
    for army, library in zip((first, second), libraries, strict=True):
        if army.kind == "catalogue":
            raise refuse(army.place, "is a catalogue, and not an army", "Give a list of its units.")
        priced = PricedArmy(army, library, house)
        if all(entry.unit is None for entry in priced.force.entries):
            raise refuse(army.place, "has no unit that can fight", "`warwright import` says why.")
        armies.append(priced)
    return Sides(*armies)


def _check_fielded(priced: PricedArmy) -> None:
    fielded = priced.coverage.fielded
    if fielded >= LEAST_FIELDED:
        return
    cause = (
        f"only {share(fielded)} of its points can take the table, and a win rate needs "
        f"{share(LEAST_FIELDED)}. It would be without {missing_named(off_the_table(priced))}"
    )
    fix = "`warwright import` says why. Add --partial to play what there is."
    raise refuse(priced.army.place, cause, fix)
