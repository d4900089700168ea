"""The commands on whole armies and other tools' files."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import warwright as ww
from warwright.cli.flags import ILLEGAL, Catalogue, From, Game, House, names
from warwright.cli.output import Force, Html, Json, Output, tell
from warwright.views.report import Report

_ARMY = "A list from any builder, - for standard input, or a sample army's name."
_ENDINGS = "Its ending tells the format: .toml, .json, .txt, .md, .csv, .xlsx, .html or .pdf."


def check(
    army: Annotated[str, Argument(help=_ARMY)],
    limit: Annotated[int | None, Option(metavar="N", help="The points limit.")] = None,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Is this list legal, and what does it cost?"""
    from warwright.views.army_reports import check_report

    output = Output(json, html, force)
    result = ww.check(army, limit=limit, house=house, **names(game, designs, catalogues))
    output.show(result, check_report(result))
    if result.legal is False:
        raise typer.Exit(ILLEGAL)


def load(
    file: Annotated[
        str, Argument(help="A list, a sheet, a unit, catalogues or their folder, or - to paste.")
    ] = "-",
    out: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=f"Also export it. {_ENDINGS}")
    ] = None,
    keep: Annotated[bool, Option(help="Keep a catalogue's units for later commands.")] = True,
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    json: Json = False,
    html: Html = None,
    force: Force = False,
) -> None:
    """Read a list, a catalogue or a sheet from another tool."""
    from warwright.views.army_reports import import_report

    output = Output(json, html, force)
    result = ww.load(file, keep=keep, **names(game, designs, catalogues))
    if out:
        ww.export(result, out, replace=force, **names(game, designs, catalogues))
        tell(f"Wrote {out}")
    output.show(result, import_report(result))
    if result.kind == "designs" and any(unit.cannot_fight for unit in result.units):
        raise typer.Exit(ILLEGAL)


def export(
    army: Annotated[str, Argument(help=_ARMY)],
    out: Annotated[Path, Option("--output", "-o", metavar="FILE", help=_ENDINGS)],
    game: Game = None,
    designs: From = None,
    catalogues: Catalogue = None,
    house: House = None,
    json: Json = False,
    force: Force = False,
) -> None:
    """Write an army to share or to print."""
    result = ww.export(army, out, replace=force, house=house, **names(game, designs, catalogues))
    Output(json, None, force).show(result, Report(f"Wrote {result.path}", ()))
