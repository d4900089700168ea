"""Battles of random legal armies, each held to the laws of the table by the tests' referee.

python benchmarks/soak.py GAME [BATTLES] [FIRST_SEED]
"""

import gc
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.battles import referee


def _judged(game, seed):
    """The kinds of event, the spells that the tactician chose, and any fault."""
    try:
        log = import_module(f"tests.games.{game}.random_armies").random_battle(seed)
        kinds = referee.check(log)
    except Exception:
        return Counter(), Counter(), f"seed {seed}: {traceback.format_exc(limit=-3)}"
    sides = {u["id"]: u["side"] for e in log["events"] for u in e.get("units", ()) if "side" in u}
    casts = (event for event in log["events"] if "spell" in event and "unit" in event)
    chosen = (e["spell"] for e in casts if log["players"][sides[e["unit"]]] == "tactician")
    return kinds, Counter(chosen), None


def run(game, battles=2000, first=0):
    kinds, spells, faults = Counter(), Counter(), 0
    # Every battle builds its attacks anew, which the usual collecting of garbage would slow.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for events, cast, fault in pool.map(partial(_judged, game), range(first, first + battles)):
            kinds, spells, faults = kinds + events, spells + cast, faults + bool(fault)
            if fault:
                print(fault, flush=True)
    print(f"{battles:,} battles and {kinds.total():,} events, with {faults} faults.")
    print(f"Events: {dict(kinds.most_common())}")
    print(f"The tactician cast {len(spells)} different spells: {dict(spells.most_common())}")
    return faults


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3, 4):
        sys.exit(__doc__)
    sys.exit(bool(run(sys.argv[1], *map(int, sys.argv[2:]))))
