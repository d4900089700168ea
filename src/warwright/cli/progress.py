"""Progress of a long run, on standard error. A short run shows nothing, and does not load tqdm."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock
from time import monotonic
from typing import Any

_QUIET_SECONDS = 1.0
_TEXT = "{n:,} of {total:,} {unit}, {remaining} left"


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Gives the function to call with the number done and the number in all."""
    due = monotonic() + _QUIET_SECONDS
    bar = None

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is not None and done >= bar.n and total == bar.total:
            bar.update(done - bar.n)
        elif monotonic() >= due:
            # A new stage. What it starts with may be from a checkpoint, so its pace ignores that.
            shown.close()
            bar = shown.enter_context(_new_bar(unit, done, total))

    with ExitStack() as shown:
        yield report


def _new_bar(unit: str, done: int, total: int) -> Any:
    """A bar on a terminal, and a line every ten seconds anywhere else."""
    from tqdm import tqdm

    # By default it starts a thread and makes a semaphore, which forked workers would inherit.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    style: dict[str, Any] = {"bar_format": "[{bar:24}] " + _TEXT, "ascii": " #"}
    seconds = 0.2
    if not sys.stderr.isatty():
        style, seconds = {"bar_format": _TEXT, "file": _LineByLine()}, 10
    pace: dict[str, Any] = {"delay": seconds, "mininterval": seconds, "miniters": 1, "smoothing": 0}
    return tqdm(total=total, initial=done, unit=unit, leave=False, **style, **pace)


class _LineByLine:
    """tqdm draws over its last line, which in a log file would run them all together."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)
