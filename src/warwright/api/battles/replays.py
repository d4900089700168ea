"""The `replay` command."""

from __future__ import annotations

from dataclasses import fields
from os import PathLike
from pathlib import Path

from warwright.core.errors import quoted, refuse
from warwright.formats.logs import read_log
from warwright.results.battles import Replay, ScenarioSummary
from warwright.results.combat import Sides


def replay(path: str | PathLike[str]) -> Replay:
    """Open the event log of a battle, as `warwright battle --log` writes it."""
    if not isinstance(path, str | PathLike):
        raise refuse("", f"path cannot be {quoted(path)}", "Give the name of a log's file.")
    log = read_log(Path(path))
    for key in ("names", "players", "losses"):
        log[key] = Sides(log[key]["a"], log[key]["b"])
    log["scenario"] = ScenarioSummary(
        *(log["scenario"][field.name] for field in fields(ScenarioSummary))
    )
    log["events"] = tuple(log["events"])
    return Replay(*(log[field.name] for field in fields(Replay)))
