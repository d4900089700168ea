"""Progress of a long run, on standard error."""

from __future__ import annotations

import sys
from time import monotonic
from typing import Self

_QUIET_START = 1.0
_WIDTH = 24


class Progress:
    """A bar on a terminal, and a line every so often anywhere else. A short run shows nothing."""

    def __init__(self, things: str) -> None:
        self._things = things
        self._began = monotonic()
        self._live = sys.stderr.isatty()
        self._due = self._began + (_QUIET_START if self._live else 10)
        self._shown = ""
        self._first = 0
        self._last: tuple[int, int] | None = None

    def __call__(self, done: int, total: int) -> None:
        now = monotonic()
        if self._last is None or done < self._last[0] or total != self._last[1]:
            # A new stage. What it starts with came from a checkpoint, and says nothing of its pace.
            self._began, self._first = now, done
        self._last = done, total
        if now < self._due or done in (self._first, total):
            return
        self._due = now + (0.2 if self._live else 10)
        left = (now - self._began) * (total - done) / (done - self._first)
        minutes, seconds = divmod(round(left), 60)
        line = f"{done:,} of {total:,} {self._things}, {minutes}:{seconds:02} left"
        if self._live:
            self._rewrite(f"[{'#' * (_WIDTH * done // total):{_WIDTH}}] {line}")
        else:
            print(line, file=sys.stderr, flush=True)

    def _rewrite(self, line: str) -> None:
        print(f"\r{line:{len(self._shown)}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._shown = line

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            self._rewrite("")
