"""The flags that several commands share."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click

from warwright.cli.output import Output, tell

ILLEGAL = 1
"""The exit status when a design or a list is illegal."""
INTERRUPTED = 130

Command: TypeAlias = Callable[..., None]

PATH = click.Path(path_type=Path, readable=False)


def combined(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def switch(name: str, words: str) -> Callable[[Command], Command]:
    return click.option(name, is_flag=True, help=words)


def number(name: str, words: str, kind: type = int) -> Callable[[Command], Command]:
    return click.option(name, type=kind, metavar="N", help=words)


def _paths(name: str, key: str, words: str) -> Callable[[Command], Command]:
    return click.option(name, key, type=PATH, multiple=True, metavar="PATH", help=words)


def output_file(words: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option(
        "-o", "--output", "file", type=PATH, metavar="FILE", required=required, help=words
    )


design_sources = combined(
    _paths("--from", "designs", "A file or folder of your designs. Repeatable."),
    _paths("--catalogue", "catalogues", "A BattleScribe catalogue, or a folder of them."),
)
unit_sources = combined(
    click.option("--game", metavar="ID", help="The game, if the names do not tell."), design_sources
)
house = click.option("--house", type=PATH, metavar="FILE", help="Your settings and price tables.")
batch = combined(
    number("--jobs", "The processes to use; one a core unless given."),
    click.option("--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's cluster."),
    click.option(
        "--checkpoint",
        type=PATH,
        metavar="FILE",
        help="Keep the work so far in this file, and resume from it.",
    ),
)
engagement = combined(
    switch("--flank", "The charge strikes the flank."),
    switch("--rear", "The charge strikes the rear."),
    click.option(
        "--compare",
        multiple=True,
        metavar="OPTION",
        help="Add a row with this option on the first unit. Repeatable.",
    ),
)


def output(command: Command) -> Command:
    """Add the flags that say where a result goes. The command gets them as its first argument."""

    @combined(
        click.option(
            "-v",
            "--verbose",
            is_flag=True,
            help="Also list the rules applied and idle, and the sources.",
        ),
        switch("--json", "Print JSON, for programs."),
        click.option("--html", type=PATH, metavar="FILE", help="Also write a self-contained page."),
        switch("--force", "Write over a file that exists."),
    )
    @wraps(command)
    def with_output(
        verbose: bool, json: bool, html: Path | None, force: bool, **given: Any
    ) -> None:
        toml = given.get("toml", False)
        try:
            where = Output(command.__name__, json, html, force, toml=toml, verbose=verbose)
            command(where, **given)
        except KeyboardInterrupt:
            # Click would exit with 1, which here means illegal.
            tell("Stopped. The same command resumes." if given.get("checkpoint") else "Stopped.")
            sys.exit(INTERRUPTED)

    return with_output
