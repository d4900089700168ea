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

    def __call__(self, done: int, total: int) -> None:
        now = monotonic()
        if now < self._due or done == total:
            return
        self._due = now + (0.2 if self._live else 10)
        minutes, seconds = divmod(round((now - self._began) * (total - done) / done), 60)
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
