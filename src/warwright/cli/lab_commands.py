"""The commands that compare units in duels."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli.flags import batch, house, names, number, output_file, several, shown
from warwright.cli.output import Output, tell_written
from warwright.cli.progress import Progress

_duels = several(
    number("--distance", "The inches between the units as a duel begins; 24 unless given.", float),
    output_file("Also write the figures as a sheet: .csv, .tsv or .xlsx."),
    batch,
    names,
    house,
    shown,
)


@click.command()
@click.argument("units", nargs=-1)
@_duels
def matrix(output: Output, units: tuple[str, ...], file: Path | None, **given: Any) -> None:
    """What beats what, at equal points?

    UNITS are unit lines, factions, a game, armies, sheets, catalogues or folders.
    """
    from warwright.views.reports.matrix import matrix_report

    output.check_beside(output=file, checkpoint=given["checkpoint"])
    with Progress("steps") as progress:
        result = ww.matrix(*units, output=file, replace=output.force, progress=progress, **given)
    if file:
        tell_written(file)
    output.show(result, matrix_report(result))


@click.command()
@click.argument("units", nargs=-1, required=True)
@click.option(
    "--against",
    multiple=True,
    metavar="UNITS",
    help="The opponents, in place of the library's troops. Repeatable.",
)
@click.option(
    "--stats/--no-stats",
    default=None,
    help="What one more point of each stat is worth; given for up to three units.",
)
@number("--battles", "Check each price in so many whole battles.")
@number("--seed", "The same seed gives the same battles. Without it, one is drawn.")
@_duels
def balance(output: Output, units: tuple[str, ...], file: Path | None, **given: Any) -> None:
    """Is this price fair?

    UNITS are unit lines, factions, a game, armies, sheets, catalogues or folders.
    """
    from warwright.views.reports.balance import balance_report

    output.check_beside(output=file, checkpoint=given["checkpoint"])
    with Progress("steps") as progress:
        result = ww.balance(*units, output=file, replace=output.force, progress=progress, **given)
    if file:
        tell_written(file)
    output.show(result, balance_report(result))
