"""Running the command line: its exit status, and one message in place of any traceback."""

from __future__ import annotations

import io
import os
import sys

UNUSABLE_INPUT = 2
OUR_FAULT = 3


def main() -> None:
    # The arrays are small: more threads only slow the start, and NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    from warwright.cli.commands import app
    from warwright.core.errors import InputError
    from warwright.views.report import printable

    try:
        app(prog_name="warwright")
    except InputError as error:
        print(f"warwright: {printable(str(error))}", file=sys.stderr)
        sys.exit(UNUSABLE_INPUT)
    except Exception as error:
        if os.environ.get("WARWRIGHT_DEBUG"):
            raise
        fault = printable(f"{type(error).__name__}: {error}")
        fix = "Please report it, with the output of the same command under WARWRIGHT_DEBUG=1."
        print(f"warwright: this is a fault in Warwright ({fault}). {fix}", file=sys.stderr)
        sys.exit(OUR_FAULT)
