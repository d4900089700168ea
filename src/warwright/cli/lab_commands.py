"""The commands of the balance lab."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli import flags
from warwright.cli.flags import PATH, combined, number, output_file
from warwright.cli.output import Output, tell_written
from warwright.cli.progress import progress_bar

_against = click.option(
    "--against",
    multiple=True,
    metavar="UNITS",
    help="The opponents, in place of the library's troops. Repeatable.",
)
_duels = combined(
    number("--distance", "The inches between the units as a duel begins; 24 unless given.", float),
    output_file("Also write the figures as a sheet: .csv, .tsv or .xlsx."),
    flags.batch,
    flags.unit_sources,
    flags.house,
    flags.output,
)


def _run(
    function: Callable[..., object],
    output: Output,
    units: tuple[str, ...],
    file: Path | None,
    **given: Any,
) -> None:
    output.check_paths(output=file, checkpoint=given["checkpoint"])
    with progress_bar("steps") as progress:
        result = function(*units, output=file, replace=output.force, progress=progress, **given)
    if file:
        tell_written(file)
    output.show(result)


@click.command()
@click.argument("units", nargs=-1)
@_duels
def matrix(output: Output, **given: Any) -> None:
    """What beats what, at equal points?

    UNITS are unit lines, factions, a game, armies, sheets, catalogues or folders.
    """
    _run(ww.matrix, output, **given)


@click.command()
@click.argument("units", nargs=-1, required=True)
@_against
@click.option(
    "--stats/--no-stats",
    default=None,
    help="What one more point of each stat is worth; given for up to three units.",
)
@number("--battles", "Check each price in so many whole battles.")
@number("--seed", "The same seed gives the same battles. Without it, one is drawn.")
@_duels
def balance(output: Output, **given: Any) -> None:
    """Is this price fair?

    UNITS are unit lines, factions, a game, armies, sheets, catalogues or folders.
    """
    _run(ww.balance, output, **given)


@click.command()
@click.argument("game")
@number("--trials", "The designs to duel; 480 unless given, or two minutes on two cores.")
@number("--seed", "Repeat an earlier search.")
@_against
@click.option("--fix", type=PATH, metavar="FILE", help="Write the proposed house file.")
@click.option("--save", type=PATH, metavar="FOLDER", help="Write the designs found as unit files.")
@output_file("Also write the findings as a sheet: .csv, .tsv or .xlsx.")
@flags.batch
@flags.design_sources
@flags.house
@flags.output
def exploits(output: Output, file: Path | None, **given: Any) -> None:
    """Where does the points formula break?

    GAME is an id. In a game with no formula, the published units and options are ranked.
    """
    files = [path for path in (file, given["fix"], given["save"]) if path]
    output.check_paths(output=file, **{key: given[key] for key in ("fix", "save", "checkpoint")})
    with progress_bar("steps") as progress:
        result = ww.exploits(output=file, replace=output.force, progress=progress, **given)
    for path in files:
        if path is not given["fix"] or result.house:
            tell_written(path)
    output.show(result)


@click.command()
@click.argument("units", nargs=-1, required=True)
@number("--limit", "The points limit; that of an army that is named, unless given.")
@click.option(
    "--against",
    multiple=True,
    metavar="UNITS",
    help="The enemy, in place of the library's troops. Repeatable.",
)
@click.option(
    "--include", multiple=True, metavar="UNIT", help="A unit that the list must have. Repeatable."
)
@number("--copies", "The most units of one design; usually 3.")
@number("--battles", "Play this many games against each kind of rival list.")
@number("--seed", "Play the same battles again.")
@output_file("Also write the list: an army file by .toml, a sheet by .csv, or as `export` does.")
@flags.batch
@flags.unit_sources
@flags.house
@flags.output
def optimise(output: Output, **given: Any) -> None:
    """What should I field?

    UNITS are factions, sheets, catalogues, folders or unit lines. An army, or a line with a count,
    is models that you own.
    """
    _run(ww.optimise, output, **given)
