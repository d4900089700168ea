"""Finding a scenario: a user's file, or one of a game's own."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from warwright.core.armies.audit import Force
from warwright.core.errors import quoted, refuse
from warwright.core.fields import Fields
from warwright.core.names import did_you_mean, fold, listed
from warwright.formats import own
from warwright.formats.files import is_file
from warwright.library.games import all_games, find_game, rules_of, scenarios_of, terrain_of
from warwright.tabletop.table.scenario import Scenario, read_scenario


def usual_scenario(game: str, forces: Iterable[Force[Any]]) -> str:
    """The name of the scenario whose table the rulebook gives to armies of this size."""
    points = max(force.limit or force.total for force in forces)
    registered = all_games()[game]
    smaller = (name for below, name in registered.smaller_scenarios if points < below)
    return next(smaller, registered.scenario)


def open_scenario(game: str, wanted: str | PathLike[str] | None) -> Scenario:
    if not isinstance(wanted, str | PathLike | None):
        raise refuse("", f"scenario cannot be {quoted(wanted)}", "Give a name or a file.")
    name = all_games()[game].scenario if wanted is None else fspath(wanted)
    if wanted is not None and is_file(name):
        fields = Fields(own.read(Path(name)), name)
    else:
        records = {record["name"]: record for record in scenarios_of(game)}
        found = next((each for each in records if fold(each) == fold(name)), None)
        if found is None:
            known = (
                f"Check the path. Those of {all_games()[game].title} are {listed(list(records))}."
            )
            fix = did_you_mean(name, records, known)
            raise refuse("--scenario", f"there is no file or scenario {quoted(name)}", fix)
        fields = Fields(records[found], f"the scenario {found}")
    fields.allow("format")
    meant = find_game(fields.text("game", game), fields.place)
    if meant.id != game:
        cause = f"is for {meant.title}, and these armies play {all_games()[game].title}"
        raise refuse(fields.place, cause, "Choose another scenario.")
    return read_scenario(fields, Path(name).stem, terrain_of(game), rules_of(game).scenario_keys)
