"""Times the roster engine beside lxml's parse of the same files.

python benchmarks/rosters.py FOLDER

Each folder under FOLDER that has a .gst file is one set. The engine opens the set, and for each
catalogue selects every top-level entry with its defaults, prices it and removes it again.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from warwright.rosters.catalogues import CatalogueSet
from warwright.rosters.entries import without_groups
from warwright.rosters.roster import Roster

Files = dict[str, bytes]


def parse(files: Files) -> int:
    return len([etree.fromstring(content) for content in files.values()])


def select_all(files: Files) -> int:
    units = 0
    for catalogue in CatalogueSet(files).catalogues:
        roster = Roster(catalogue)
        force = roster.add_force(catalogue.force_entries[0])
        for entry in without_groups(catalogue.entries):
            unit = roster.select(force, entry)
            roster.costs(unit)
            roster.remove(unit)
            units += 1
    return units


def best_time(work: Callable[[Files], int], files: Files) -> float:
    """The least processor time of five runs, in milliseconds."""
    times = []
    for _ in range(5):
        start = time.process_time()
        work(files)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main(samples: Path) -> None:
    print("| Set | Size | Entries | lxml | Engine | Ratio |\n|---|---|---|---|---|---|")
    for folder in sorted({path.parent for path in samples.rglob("*.gst")}):
        files = {p.name: p.read_bytes() for p in folder.iterdir() if p.suffix in (".cat", ".gst")}
        size = sum(map(len, files.values())) / 1e6
        lxml, ours = best_time(parse, files), best_time(select_all, files)
        print(
            f"| {folder.relative_to(samples)} | {size:.1f} MB | {select_all(files)} "
            f"| {lxml:.0f} ms | {ours:.0f} ms | {ours / lxml:.1f} |"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
