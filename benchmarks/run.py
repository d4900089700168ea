"""Run the benchmarks, and print the tables of docs/speed.md.

python benchmarks/run.py [peers] [forty] [start-up] [limits] [catalogues] [checks] [sheets]
    [battles] [release [GAMES]] [cloning] [prices] [matrices] [web]

GAMES is the length of each of `release`'s matches. It is 1,000 unless you give it.
"""

import platform
import sys
from functools import partial
from importlib.metadata import version
from itertools import pairwise

import against_peers
import battles
import checks
import cloning
import imports
import lab
import real_fights
import web

PARTS = {
    "peers": against_peers.run,
    "forty": real_fights.forty,
    "start-up": real_fights.start_up,
    "limits": real_fights.limits,
    "catalogues": imports.catalogues,
    "checks": checks.against_a_fight,
    "sheets": imports.sheets,
    "battles": battles.run,
    "release": battles.against_the_release,
    "cloning": cloning.run,
    "prices": lab.prices,
    "matrices": lab.matrices,
    "web": web.run,
}

if __name__ == "__main__":
    wanted = sys.argv[1:] or list(PARTS)
    for before, word in pairwise(wanted[:]):
        if before == "release" and word.isdecimal() and int(word) > 0:
            PARTS["release"] = partial(battles.against_the_release, int(word))
            wanted.remove(word)
    if not set(wanted) <= set(PARTS):
        sys.exit(__doc__)
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "icepool", "dyce"))
    print(f"Python {platform.python_version()} on {platform.machine()}, {packages}.")
    for name in wanted:
        PARTS[name]()
