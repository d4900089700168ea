"""Fair prices against published points: the tables of docs/validation.md.

python benchmarks/validation.py WHFB6_CATALOGUES AOS3_CATALOGUES [prices] [better] [battles]
"""

import sys
from statistics import median

import numpy as np
from timing import print_table

from warwright.api.collections import Gathering
from warwright.combat.situation import Situation
from warwright.lab.batches import Batch
from warwright.lab.duelists import field_of, library_field
from warwright.lab.duels import Ring
from warwright.lab.surveys import Survey, appraisal, with_stat
from warwright.library.games import all_games, book_of, duels_of
from warwright.library.resolve import Library

TUNED_ON = ("Orcs and Goblins", "Ossiarch", "Stormcast")
"""Chosen before any tuning. Every other faction of the catalogues is reported on."""
DISTANCE = 24.0


def troops(game, folder):
    everyone = Gathering(Library(game), [folder]).duelists(0, book_of(game))
    return field_of(everyone, len(everyone))


def _wounds(unit, ring):
    mustered = ring.muster(unit, unit.models, formed=False)
    return (
        ring.rules.fight(mustered, mustered, Situation(), ring.notes).tracks[0].start / unit.models
    )


def _ranks(values):
    """Ties share the mean of their ranks."""
    values = np.array(values)
    return (values[:, None] > values).sum(axis=1) + (values[:, None] == values).sum(axis=1) / 2


def _scores(found, published):
    error = median(abs(ours / theirs - 1) for ours, theirs in zip(found, published, strict=True))
    rank = f"{np.corrcoef(_ranks(found), _ranks(published))[0, 1]:.2f}" if len(found) > 4 else ""
    return rank, f"{error:.1%}"


def prices(folders):
    rows, planted = [], []
    for game, folder in folders.items():
        units, book = troops(game, folder), book_of(game)
        held_out = [u for u in units if not any(f in u.unit.design.faction for f in TUNED_ON)]
        survey = Survey(book, DISTANCE, tuple(held_out), tuple(units))
        with Batch() as batch:
            found = [each["price"] for each in batch.run(appraisal, survey, range(len(held_out)))]
        ring = Ring(book)
        each_wound = median(unit.price / _wounds(unit, ring) for unit in units)
        naive = [_wounds(unit, ring) * each_wound for unit in held_out]
        ignored = [len(unit.unit.design.ignored) for unit in held_out]
        groups = {"All": range(99), "None": [0], "One": [1], "Two or more": range(2, 99)}
        for label, counts in groups.items():
            chosen = [n for n, count in enumerate(ignored) if count in counts]
            published = [held_out[n].price for n in chosen]
            ours = _scores([found[n][0] for n in chosen], published)
            theirs = _scores([naive[n] for n in chosen], published)
            rows.append((book.title, label, str(len(chosen)), *ours, *theirs))
        ranges = [(unit.price, *each[1:]) for unit, each in zip(held_out, found, strict=True)]
        right = (
            sum(price / 2 < low for price, low, _ in ranges),
            sum(low <= price <= high for price, low, high in ranges),
            sum(price * 2 > high for price, _, high in ranges),
        )
        planted.append((book.title, *(f"{n} of {len(held_out)}" for n in right)))
        worst = sorted(zip(held_out, found, strict=True), key=lambda p: p[1][0] / p[0].price)
        print(book.title, *(f"{u.name} {u.price:.1f}: {f[0]:.1f}" for u, f in worst), sep="\n  ")
    columns = ("Rank correlation", "Median error", "Naive: correlation", "Naive: error")
    print_table("Against published points", ("Game", "Abilities ignored", "Units", *columns), *rows)
    columns = ("At half: underpriced", "As published: fair", "At double: overpriced")
    print_table("Verdicts on the same units", ("Game", *columns), *planted)


def better(_):
    """Each stat of six library units a game is raised by one, against a field of five."""
    rows = []
    for game in all_games():
        book, stats = book_of(game), duels_of(game).stats
        survey = Survey(
            book, DISTANCE, tuple(library_field(book, 6)), tuple(library_field(book, 5))
        )
        errands = [
            (n, stat, unit.price)
            for n, unit in enumerate(survey.units)
            for stat in (None, *range(len(stats)))
        ]
        with Batch() as batch:
            found = dict(zip(errands, batch.run(with_stat, survey, errands), strict=True))
        gains = {
            f"{survey.units[n].name}, {stats[stat].label}": price / found[n, None, near] - 1
            for (n, stat, near), price in found.items()
            if stat is not None and price
        }
        falls = [f"{name} ({gain:.2%})" for name, gain in gains.items() if gain < -1e-5]
        rows.append((book.title, str(len(gains)), "; ".join(falls) or "None"))
    print_table("One stat raised", ("Game", "Improvements", "That lowered the price"), *rows)


def battles(_):
    import agreement

    agreement.run()


PARTS = {"prices": prices, "better": better, "battles": battles}

if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(PARTS):
        sys.exit(__doc__)
    for name in sys.argv[3:] or PARTS:
        PARTS[name]({"whfb6": sys.argv[1], "aos3": sys.argv[2]})
