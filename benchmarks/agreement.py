"""How often duels and whole battles give one verdict on a price.

python benchmarks/agreement.py [TROOPS_A_GAME [BATTLES_A_PRICE]]
"""

import sys

from timing import print_table

from warwright.lab.duels.duelists import MOST_PEERS, fully_played, library_field, spread_by_price
from warwright.lab.duels.lineup import DuelLineup
from warwright.lab.prices.appraisals import Appraisals
from warwright.lab.prices.battle_checks import check_in_battles
from warwright.lab.prices.mirror_armies import PriceToCheck
from warwright.lab.prices.verdicts import verdict_on
from warwright.library.games import all_games, book_of
from warwright.workers.batches import Batch

TIMES = {"Half": 0.5, "Listed": 1, "Double": 2}
SEED = 1


def verdicts(game, troops, battles):
    """For troops spread evenly by price, at each price: the duels' verdict, and the trial."""
    book = book_of(game)
    field = fully_played(library_field(book, MOST_PEERS))
    lineup = DuelLineup(book, spread_by_price(field, troops), field)
    labelled, cases = [], []
    with Batch() as batch:
        for _, _, unit, fair, low, high, _ in Appraisals(lineup, batch).units:
            for label, times in TIMES.items():
                price = unit.price * times
                labelled.append((unit.name, label, price < fair, verdict_on(price, low, high)))
                cases.append(PriceToCheck(unit._replace(price=price), lineup.field(unit)))
        fought = list(check_in_battles(book, cases, battles, SEED, batch))
    found = [(*each, trial) for each, trial in zip(labelled, fought, strict=True)]
    for name, label, _, duels, trial in found:
        told = trial if isinstance(trial, str) else f"{trial.verdict} at {trial.share:.0%}"
        print(f"{name}, {label.lower()}: {duels} in duels; in battles, {told}", flush=True)
    return [each for each in found if not isinstance(each[-1], str)]


def _row(label, found):
    same = sum(duels == trial.verdict for *_, duels, trial in found)
    opposite = sum({duels, t.verdict} == {"underpriced", "overpriced"} for *_, duels, t in found)
    leaning = sum(t.share > 0.5 if cheap else t.share < 0.5 for *_, cheap, _, t in found)
    return label, *map(str, (len(found), same, len(found) - same - opposite, opposite, leaning))


def run(troops=4, battles=50):
    """As it stands, this takes about ten minutes of one core."""
    games = {game.title: verdicts(id, troops, battles) for id, game in all_games().items()}
    every = [each for found in games.values() for each in found]
    print_table(
        f"Duels against {battles} battles",
        ("Of", "Prices", "Same verdict", "Only one says fair", "Opposite", "Lean the same way"),
        *(_row(title, found) for title, found in games.items()),
        *(_row(f"{label} price", [each for each in every if each[1] == label]) for label in TIMES),
        _row("All", every),
    )


if __name__ == "__main__":
    if len(sys.argv) > 3 or not all(word.isdigit() and int(word) for word in sys.argv[1:]):
        sys.exit(__doc__)
    run(*map(int, sys.argv[1:]))
