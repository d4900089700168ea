"""Timing that a busy machine cannot tilt: rivals take turns, and each keeps its best time."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

from warwright.dice import notation
from warwright.library import games

# A child starts with its parent's memory on its account, so a small parent measures it.
_LAUNCHER = """
import json, os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(json.dumps([time.perf_counter() - began, megabytes, os.waitstatus_to_exitcode(status)]))
"""


class Timed(NamedTuple):
    seconds: float
    answer: Any


class Process(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def forget() -> None:
    """Empty every cache that outlives a call. The games' data files stay loaded."""
    for name, module in list(sys.modules.items()):
        if name.startswith("warwright.") and name != games.__name__:
            for cached in vars(module).values():
                if hasattr(cached, "cache_clear") and cached.__module__ == name:
                    cached.cache_clear()
    notation.Dice.parse.cache_clear()
    for dice in (notation.ZERO, notation.ONE, notation.D3, notation.D6, notation.TWO_D6):
        dice._chances.clear()


def race(
    rivals: dict[str, Callable[[], Any]], laps: int, clock: Callable[[], float] = perf_counter
) -> dict[str, Timed]:
    """In each lap a rival runs once, or as often as fits in a twentieth of a second."""
    best: dict[str, Timed] = {}
    for _ in range(laps):
        for name, run in rivals.items():
            lap_began = perf_counter()
            while perf_counter() - lap_began < 0.05:
                forget()
                began = clock()
                answer = run()
                seconds = clock() - began
                if name not in best or seconds < best[name].seconds:
                    best[name] = Timed(seconds, answer)
    return best


def process(*arguments: str, **variables: str) -> Process:
    """One whole Python process, with any further environment `variables`."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *arguments]
    ran = subprocess.run(command, capture_output=True, check=True, env=os.environ | variables)
    return Process(*json.loads(ran.stdout))


def shown(seconds: float) -> str:
    return f"{float(f'{seconds:.3g}'):,g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(title: str, *rows: tuple[str, ...]) -> None:
    """As Markdown, for the manual. The first row is the heading."""
    print(f"\n### {title}\n")
    for row in (rows[0], ("---",) * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(row) + " |", flush=True)
