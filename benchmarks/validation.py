"""Fair prices against published points: the tables of docs/validation.md.

python benchmarks/validation.py WHFB6_CATALOGUES AOS3_CATALOGUES [prices] [better] [battles]
"""

import sys
from collections import Counter
from statistics import median

import numpy as np
from timing import print_table

from warwright.api.lab.unit_groups import UnitGroups
from warwright.combat.situation import Situation
from warwright.lab.duels.duelists import fully_played, library_field, spread_by_price
from warwright.lab.duels.exact import DuelContext
from warwright.lab.duels.lineup import DuelLineup
from warwright.lab.prices.appraisals import Appraisals
from warwright.lab.prices.verdicts import verdict_on, why_no_verdict
from warwright.library.games import all_games, book_of, duels_of
from warwright.library.library import Library
from warwright.workers.batches import Batch

SEEN = (
    *("Orcs and Goblins", "Ossiarch", "Stormcast"),
    *("Empire", "Vampire Counts", "Orruk", "Sylvaneth"),
)
"""The duel was tuned on the first row, and the range was set on the second. None is reported on."""


def unseen_troops(game, folder):
    """Those of other factions, less any that the library has, as those are the opponents."""
    book = book_of(game)
    everyone = UnitGroups(Library(game), [folder]).duelists(0, book)
    known = {design.name for design in book.designs}
    unseen = {
        unit.name: unit
        for unit in everyone
        if unit.name not in known and not any(name in unit.unit.design.faction for name in SEEN)
    }
    return spread_by_price(unseen.values(), len(unseen))


def _wounds(unit, context):
    mustered = context.muster(unit, unit.models, formed=False)
    return (
        context.rules.fight(mustered, mustered, Situation(), context.notes).tracks[0].start
        / unit.models
    )


def _ranks(values):
    """Ties share the mean of their ranks."""
    values = np.array(values)
    return (values[:, None] > values).sum(axis=1) + (values[:, None] == values).sum(axis=1) / 2


def _scores(found, published):
    error = median(abs(ours / theirs - 1) for ours, theirs in zip(found, published, strict=True))
    rank = f"{np.corrcoef(_ranks(found), _ranks(published))[0, 1]:.2f}" if len(found) > 4 else ""
    return rank, f"{error:.1%}"


def _verdict(unit, times, field, found):
    unit = unit._replace(price=unit.price * times)
    _, low, high = found
    return None if why_no_verdict(unit, field, high) else verdict_on(unit.price, low, high)


def prices(folders):
    """As `balance` prices them by default: against the library's troops."""
    rows, planted = [], []
    for game, folder in folders.items():
        units, book = unseen_troops(game, folder), book_of(game)
        field = fully_played(library_field(book))
        with Batch() as batch:
            appraisals = Appraisals(DuelLineup(book, units, field), batch).units
        priced = [(each.unit, (each.fair, each.low, each.high)) for each in appraisals]
        factions = Counter(unit.unit.design.faction for unit, _ in priced)
        print(book.title, f"{len(units) - len(priced)} have no fair price", dict(factions))
        context = DuelContext(book)
        each_wound = median(peer.price / _wounds(peer, context) for peer in field)
        whole = [pair for pair in priced if not pair[0].left_out]
        partial = [pair for pair in priced if pair[0].left_out]
        for label, group in (
            ("All", priced),
            ("Own rules all played", whole),
            ("The rest", partial),
        ):
            if group:
                published = [unit.price for unit, _ in group]
                ours = _scores([found[0] for _, found in group], published)
                theirs = _scores(
                    [_wounds(unit, context) * each_wound for unit, _ in group], published
                )
                rows.append((book.title, label, str(len(group)), *ours, *theirs))
        for label, times in (("Half", 0.5), ("As published", 1), ("Double", 2)):
            verdicts = Counter(_verdict(unit, times, field, found) for unit, found in priced)
            counts = (verdicts[each] for each in ("underpriced", "fair", "overpriced", None))
            planted.append((book.title, label, *map(str, counts)))
        for unit, found in sorted(priced, key=lambda pair: pair[1][0] / pair[0].price):
            print(f"  {unit.name} {unit.price:.1f}: {found[0]:.1f}", *unit.left_out, sep="; ")
    columns = ("Rank correlation", "Median error", "Wounds: correlation", "Wounds: error")
    print_table("Against published points", ("Game", "Troops", "Units", *columns), *rows)
    columns = ("Price", "Underpriced", "Fair", "Overpriced", "No verdict")
    print_table("Verdicts on the same units", ("Game", *columns), *planted)


def better(_):
    """Each stat of six library units a game is raised by one, against a field of five."""
    rows = []
    for game in all_games():
        book, stats = book_of(game), duels_of(game).stats
        lineup = DuelLineup(book, library_field(book, 6), library_field(book, 5))
        with Batch() as batch:
            appraisals = Appraisals(lineup, batch)
            upgrades = [(each, stat) for each in appraisals.units for stat in stats]
            found = zip(upgrades, appraisals.gains(upgrades), strict=True)
        gains = {f"{u.name}, {stat.label}": gain for (u, stat), gain in found if gain is not None}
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
