"""The `serve` command."""

from __future__ import annotations

import sys
from os import PathLike
from pathlib import Path

from warwright.core.errors import check_number
from warwright.views.report import printable

USUAL_PORT = 8266


def serve(
    folder: str | PathLike[str] = ".", *, port: int = USUAL_PORT, browser: bool = True
) -> None:
    """Run the workbench on a folder of designs and armies until Ctrl-C, and print its address.

    Port 0 is any that is free. Only this computer can connect.
    """
    import threading
    import webbrowser

    from warwright.web.serving import run

    def ready(address: str) -> None:
        print(address, flush=True)
        where = printable(str(Path(folder).resolve()))
        print(f"The workbench is open on {where}. Ctrl-C stops it.", file=sys.stderr)
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    check_number("port", port, 0, 65535)
    run(Path(folder), port, ready)
