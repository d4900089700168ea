"""The command that starts the workbench."""

from __future__ import annotations

from pathlib import Path

import click

from warwright.cli.flags import PATH, switch
from warwright.cli.output import tell

USUAL_PORT = 8266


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
    import threading
    import webbrowser

    from warwright.web.serving import run

    def ready(address: str) -> None:
        print(address, flush=True)
        tell(f"The workbench is open on {folder.resolve()}. Ctrl-C stops it.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    run(folder, port, ready)
