"""The command that starts the workbench."""

from __future__ import annotations

from pathlib import Path

import click

import warwright as ww
from warwright.cli.flags import PATH, switch
from warwright.web.launching import USUAL_PORT


@click.command()
@click.argument("folder", type=PATH, default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    metavar="N",
    help=f"The port: {USUAL_PORT} unless given, and 0 for any that is free.",
)
@switch("--no-browser", "Do not open a browser.")
def serve(folder: Path, port: int, no_browser: bool) -> None:
    """Open the workbench in a browser.

    FOLDER holds your designs and armies, and is this folder unless given. Nothing outside it is
    read or written, and only this computer can connect.
    """
    ww.serve(folder, port=port, browser=not no_browser)
