"""The command that writes a list."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli.flags import batch, house, names, number, output_file, shown
from warwright.cli.output import Output, tell_written
from warwright.cli.progress import Progress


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
@batch
@names
@house
@shown
def optimise(output: Output, units: tuple[str, ...], file: Path | None, **given: Any) -> None:
    """What should I field?

    UNITS are factions, sheets, catalogues, folders or unit lines. An army, or a line with a count,
    is models that you own.
    """
    from warwright.views.reports.optimise import optimise_report

    output.check_beside(output=file, checkpoint=given["checkpoint"])
    with Progress("steps") as progress:
        result = ww.optimise(*units, output=file, replace=output.force, progress=progress, **given)
    if file:
        tell_written(file)
    output.show(result, optimise_report(result))
