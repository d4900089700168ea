"""Running the command line: its exit status, and one message in place of any traceback."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
import warnings

UNUSABLE_INPUT = 2
OUR_FAULT = 3


def main() -> None:
    # The arrays are small: more threads only slow the start, and NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes thousands of objects that are never garbage, so collect far less often.
    gc.set_threshold(100_000)
    # A last search for garbage among the caches of a long match would delay the exit by a second.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    from warwright.cli.commands import app
    from warwright.cli.output import tell, tell_warning, unwritten, warned
    from warwright.core.errors import InputError
    from warwright.formats.saving import UnwrittenWarning

    unwritten.clear()
    warned.clear()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = tell_warning  # type: ignore[assignment]
            warnings.simplefilter("always", UnwrittenWarning)
            app(prog_name="warwright")
    except SystemExit:
        if unwritten:
            sys.exit(UNUSABLE_INPUT)
        raise
    except InputError as error:
        tell(f"warwright: {error}")
        sys.exit(UNUSABLE_INPUT)
    except Exception as error:
        if os.environ.get("WARWRIGHT_DEBUG"):
            raise
        fault = f"{type(error).__name__}: {error}"
        fix = "Please report it, with the output of the same command under WARWRIGHT_DEBUG=1."
        tell(f"warwright: this is a fault in Warwright ({fault}). {fix}")
        sys.exit(OUR_FAULT)
