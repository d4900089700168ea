"""The tasks behind the Battle page, other than the batch itself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from warwright.api.armies.lists import PricedArmy, army_of
from warwright.core.armies.coverage import LEAST_FIELDED, Coverage, Missing
from warwright.library.resolve import Library
from warwright.web import folder
from warwright.web.reports import told

if TYPE_CHECKING:
    from warwright.api.battles.setup import BattleSetup


@dataclass(frozen=True)
class Readiness:
    """How much of an army a battle would play. With under `least` fielded, it needs `partial`."""

    name: str
    points: float
    coverage: Coverage
    least: float
    absent: list[Missing]


def readiness(given: dict[str, Any]) -> Readiness:
    from warwright.api.battles.setup import off_the_table

    arguments = folder.arguments(given)
    library = Library(arguments["game"], arguments["designs"], arguments["catalogues"])
    priced = PricedArmy(army_of(arguments["army"], library), library, arguments["house"])
    absent = off_the_table(priced)
    return Readiness(priced.army.name, priced.total, priced.coverage, LEAST_FIELDED, absent)


def matchup_of(given: dict[str, Any]) -> BattleSetup:
    from warwright.api.battles.setup import read_setup
    from warwright.workers.batches import Batch

    keys = {key: value for key, value in given.items() if key not in ("games", "number")}
    return read_setup(**folder.arguments({**keys, "seed": Batch().seed(given["seed"])}))


def one_game(given: dict[str, Any], report: bool) -> dict[str, Any]:
    from warwright.api.battles.series import watch_game

    return told("replay", watch_game(matchup_of(given), given["number"]), report)


def versions(given: dict[str, Any]) -> dict[str, str | None]:
    """Of the armies as they are read, so a change to a design that one uses is a change to it."""
    from warwright.workers.fingerprints import fingerprint

    armies, match = matchup_of(given)
    return {
        "army A": fingerprint(armies.a.force),
        "army B": fingerprint(armies.b.force),
        "the house file": fingerprint(match.book),
        "the scenario": fingerprint(match.scenario),
    }
