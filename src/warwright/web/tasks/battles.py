"""The tasks behind the Battle page, other than the batch itself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from warwright.api.battles.series import watch_game
from warwright.api.battles.setup import BattleSetup, off_the_table, read_setup
from warwright.core.armies.coverage import LEAST_FIELDED, Coverage, Missing
from warwright.web.folder import contents
from warwright.web.tasks.functions import priced_army
from warwright.web.tasks.reports import result_json
from warwright.workers.batches import Batch
from warwright.workers.fingerprints import fingerprint


@dataclass(frozen=True)
class Readiness:
    """How much of an army a battle would play. With under `least` fielded, it needs `partial`."""

    name: str
    points: float
    coverage: Coverage
    least: float
    absent: list[Missing]


def readiness(given: dict[str, Any]) -> Readiness:

    priced = priced_army(given)
    absent = off_the_table(priced)
    return Readiness(priced.army.name, priced.total, priced.coverage, LEAST_FIELDED, absent)


def setup_of(given: dict[str, Any]) -> BattleSetup:

    keys = {key: value for key, value in given.items() if key not in ("games", "number")}
    return read_setup(**contents.arguments({**keys, "seed": Batch().seed(given["seed"])}))


def one_game(given: dict[str, Any], report: bool) -> dict[str, Any]:

    return result_json("replay", watch_game(setup_of(given), given["number"]), report)


def versions(given: dict[str, Any]) -> dict[str, str | None]:
    """An army is fingerprinted after it is read, so a change to one of its designs counts too."""

    armies, match = setup_of(given)
    return {
        "army A": fingerprint(armies.a.force),
        "army B": fingerprint(armies.b.force),
        "the house file": fingerprint(match.book),
        "the scenario": fingerprint(match.scenario),
    }
