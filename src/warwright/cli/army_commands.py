"""The commands on whole armies and other tools' files."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

import warwright as ww
from warwright.cli import flags
from warwright.cli.flags import ILLEGAL, number, output_file, switch
from warwright.cli.output import Output, tell
from warwright.views.report import Report

_ENDINGS = "Its ending tells the format: .toml, .json, .txt, .md, .csv, .xlsx, .html or .pdf."


@click.command()
@click.argument("army")
@number("--limit", "The points limit, in place of the list's own.")
@flags.unit_sources
@flags.house
@flags.output
def check(output: Output, **given: Any) -> None:
    """Is this list legal, and what does it cost?

    ARMY is a list from any builder, - for standard input, or a sample army's name.
    """
    result = ww.check(**given)
    output.show(result)
    if result.legal is False:
        sys.exit(ILLEGAL)


@click.command("import")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True)
@output_file(f"Also export it. {_ENDINGS}")
@switch("--no-keep", "Do not keep a catalogue's units for later commands.")
@flags.unit_sources
@flags.output
def load(
    output: Output, sources: tuple[str, ...], file: Path | None, no_keep: bool, **given: Any
) -> None:
    """Read a list, a catalogue or a sheet from another tool.

    Catalogues may be several files, a folder, or a repository's zip. - is standard input.
    """
    from warwright.api.armies.files import check_export

    if file:
        output.check_paths(output=file)
        check_export(file, replace=output.force)
    result = ww.load(*sources, keep=not no_keep, **given)
    if file:
        ww.export(result, file, replace=output.force, **given)
        tell(f"Wrote {file}")
    output.show(result)
    if result.kind == "designs" and any(unit.cannot_fight for unit in result.units):
        sys.exit(ILLEGAL)


@click.group(invoke_without_command=True, subcommand_metavar="[remove NAME]")
@flags.output
def catalogues(output: Output) -> None:
    """List the catalogues that import has kept, or remove one."""
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        output.show(ww.catalogues())
    else:
        # Flags mean the same before `remove` as after it.
        context.default_map = {context.invoked_subcommand: context.params}


@catalogues.command()
@click.argument("name")
@flags.output
def remove(output: Output, name: str) -> None:
    """Remove a kept catalogue, and say how to have it back.

    NAME is its name, a part of that which no other has, or its id.
    """
    output.show(ww.remove_catalogue(name))


@click.command()
@click.argument("army")
@output_file(_ENDINGS, required=True)
@flags.unit_sources
@flags.house
@switch("--json", "Print JSON, for programs.")
@switch("--force", "Write over a file that exists.")
def export(file: Path, json: bool, force: bool, **given: Any) -> None:
    """Write an army to share or to print."""
    result = ww.export(output=file, replace=force, **given)
    Output("export", json, None, force).show_report(result, Report(f"Wrote {result.path}", ()))
