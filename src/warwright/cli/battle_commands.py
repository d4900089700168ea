"""The commands that play and show whole battles."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli import flags
from warwright.cli.flags import INTERRUPTED, PATH, number, switch
from warwright.cli.output import Output, tell, tell_written
from warwright.cli.progress import progress_bar
from warwright.core.errors import refuse
from warwright.formats.files import check_writable
from warwright.formats.saving import write_result


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--games", type=int, default=1, metavar="N", help="How many to play.")
@number("--seed", "The same seed gives the same games. Without it, one is drawn.")
@flags.batch
@click.option("--scenario", metavar="NAME", help="One of the game's own, or a file.")
@click.option(
    "--players",
    nargs=2,
    default=("tactician", "tactician"),
    metavar="P Q",
    help="Who plays A and B: tactician, general, charger or random.",
)
@number("--watch", "The game of a batch to report, log and replay; the first unless given.")
@switch("--partial", "Play even if under 80% of an army's points can take the table.")
@click.option("--log", type=PATH, metavar="FILE", help="Write that game's events as JSON.")
@flags.unit_sources
@flags.house
@flags.output
def battle(output: Output, log: Path | None, watch: int | None, **given: Any) -> None:
    """Who wins the whole battle, and why?

    A and B are army lists from any builder, or sample armies' names. --html writes a replay.
    """
    output.check_paths(log=log, checkpoint=given["checkpoint"])
    if log:
        check_writable(log, replace=output.force)
    if watch is None and (log or output.html):
        watch = 1
    status = 0
    try:
        with progress_bar("games") as progress:
            result = ww.battle(watch=watch, progress=progress, **given)
    except ww.Interrupted as stop:
        if stop.result is None:
            tell("Stopped before any game was finished.")
            sys.exit(INTERRUPTED)
        result, status = stop.result, INTERRUPTED
        tell(f"Stopped after {result.games:,} of {given['games']:,} games.")
        if given["checkpoint"]:
            tell("The same command resumes from there.")
    if result.replay is None and (log or output.html):
        tell(f"Game {watch} was not reached, so there is no log or replay of it.")
    elif log:
        write_result(log, json.dumps(ww.to_json(result.replay)) + "\n", replace=output.force)
        tell_written(log)
    output.show(result)
    sys.exit(status)


@click.command()
@click.argument("log", type=PATH)
@flags.output
def replay(output: Output, log: Path) -> None:
    """Tell a stored battle again, or watch it.

    LOG is a file that `battle --log` wrote. --html writes a replay.
    """
    result = ww.replay(log)
    if output.html and output.html.exists() and output.html.samefile(log):
        raise refuse(str(log), "is the log itself", "Give --html another file.")
    output.show(result)
