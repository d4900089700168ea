"""How strong the players are, in mirror games of each sample army, and whether the table is fair.

python benchmarks/players.py GAME [GAMES]
"""

import sys

from timing import print_table

import warwright as ww
from warwright.lab.matches.intervals import wilson

SEED = 2026
"""Not one that the tactician was tuned on."""


def _cell(wins, losses, draws):
    low, high = wilson(wins, wins + losses)
    return f"{wins / (wins + losses):.1%} ({low:.0%} to {high:.0%}), {wins}-{losses}-{draws}"


def run(game, games):
    rivals = ("charger", "random", "tactician")
    counts = {}
    for army in ww.units(game=game).armies:
        played = (
            ww.battle(army, army, games=games, seed=SEED, players=("tactician", rival)).outcome
            for rival in rivals
        )
        counts[army] = [(wins.a, wins.b, wins.draw) for wins in played]
    counts["All"] = [
        tuple(map(sum, zip(*c, strict=True))) for c in zip(*counts.values(), strict=True)
    ]
    print_table(
        f"The tactician's share of the decided games, of {games} for each army and rival",
        ("Army", *(f"Against `{rival}`" for rival in rivals)),
        *((army, *(_cell(*count) for count in row)) for army, row in counts.items()),
    )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    run(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 400)
