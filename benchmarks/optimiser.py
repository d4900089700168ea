"""How the optimiser's lists do in whole battles, for each faction of the library that has a leader.

python benchmarks/optimiser.py [GAMES [GAME...]]
"""

import sys
from time import process_time

from timing import print_table

import warwright as ww
from warwright.lab.matches.intervals import wilson

SEED = 2026
"""Not one that the optimiser was tuned on."""
KINDS = ("random", "greedy", "sample")
FACTIONS = {
    "arcana": (2000, "Highmarch", "Thornwild", "Ashen Court"),
    "whfb6": (1500, "Empire", "Orcs and Goblins", "Vampire Counts"),
    "t9a": (2000, "Vampire Covenant", "Empire of Sonnstahl"),
    "aos3": (1000, "Ossiarch Bonereapers", "Cities of Sigmar"),
}
"""Each at the limit of its game's sample armies."""


def _added(counts):
    return tuple(map(sum, zip(*counts, strict=True)))


def _cell(wins, losses, draws):
    if not wins + losses:
        return f"0-0-{draws}"
    low, high = wilson(wins, wins + losses)
    return f"{wins / (wins + losses):.0%} ({low:.0%} to {high:.0%}), {wins}-{losses}-{draws}"


def _record(best, kind):
    return _added((each.won, each.lost, each.drawn) for each in best.battles if each.kind == kind)


def run(games, wanted):
    for game in wanted:
        (limit, *factions), records, began = FACTIONS[game], {}, process_time()
        for faction in factions:
            best = ww.optimise(faction, game=game, limit=limit, battles=games, seed=SEED, jobs=1)
            assert ww.check(best).legal is not False
            records[faction] = [_record(best, kind) for kind in KINDS]
        records["All"] = [_added(column) for column in zip(*records.values(), strict=True)]
        print_table(
            f"{game} at {limit:,} points: the share of the decided games, of {games} with each "
            f"kind of rival, in {process_time() - began:.0f} CPU seconds",
            ("Faction", "Random lists", "A greedy pick", "The sample armies"),
            *((name, *(_cell(*each) for each in row)) for name, row in records.items()),
        )


if __name__ == "__main__":
    if not set(sys.argv[2:]) <= set(FACTIONS):
        sys.exit(__doc__)
    run(int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2:] or FACTIONS)
