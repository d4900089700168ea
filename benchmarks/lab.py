"""The balance lab, against lone fights of the same pairs."""

from __future__ import annotations

from itertools import combinations, islice
from random import Random
from time import process_time

from timing import forget, print_table, process, shown

import warwright as ww
from warwright.lab.duels.duelists import duelist, library_field
from warwright.lab.duels.exact import MOST_GROWTH
from warwright.library.games import all_games, book_of

BOONS = ("+1 to hit", "ward 6+", "+1 attack", "re-roll hits", "-1 to be hit", "+1 move", "ward 5+")
SUBJECTS = {
    "aos3": "Mortek Guard",
    "arcana": "March Spears",
    "t9a": "Barrow Knights",
    "whfb6": "Swordsmen",
}


def _lines(game: str, count: int) -> list[str]:
    """The library's troops, and then the same with one boon after another."""
    plain = [each.line() for each in library_field(book_of(game))]
    boons = [boon for boon in BOONS if game != "t9a" or boon != "+1 move"]
    return list(islice([*plain, *(f"{line}, {boon}" for boon in boons for line in plain)], count))


def _seconds(run) -> float:
    forget()
    began = process_time()
    run()
    return process_time() - began


def _lone_fight(game: str, first: str, second: str) -> float:
    """`fight`, at the equal points at which the two meet in a duel."""
    pair = [duelist(ww.unit(line), book_of(game)) for line in (first, second)]
    low, high = sorted(each.points for each in pair)
    points = min(high, MOST_GROWTH * low)
    lines = [each._replace(models=max(1, round(points / each.price))).line() for each in pair]
    return _seconds(lambda: ww.fight(*lines, charge="a"))


def fair_prices() -> None:
    rows = []
    for game, name in SUBJECTS.items():
        subject = f"{game}:{name.lower().replace(' ', '-')}"
        field = [line for line in _lines(game, 40) if subject not in line][:30]
        fight = sum(_lone_fight(game, subject, peer) for peer in field) / len(field)
        price, report = (
            _seconds(lambda: ww.balance(subject, against=field, stats=stats, jobs=1))  # noqa: B023
            for stats in (False, True)
        )
        ratios = (f"{shown(each)}, {each / fight:.0f} fights" for each in (price, report))
        rows.append((name, shown(fight), *ratios))
    columns = ("Unit", "A lone fight", "Its fair price (120 at most)", "Its full report (600)")
    print_table("A fair price against a field of 30", columns, *rows)


def by_default() -> None:
    """The whole command, as a user types it: the library's opponents, and every core."""
    rows = []
    for game, name in SUBJECTS.items():
        command = "-m", "warwright", "balance", name, "--game", game
        price, report = process(*command, "--no-stats"), process(*command)
        assert price.status == report.status == 0
        ratio = f"{report.seconds / price.seconds:.1f}"
        rows.append((name, shown(price.seconds), shown(report.seconds), ratio))
    print_table("The balance command", ("Unit", "--no-stats", "By default", "Ratio"), *rows)


def matrix_cells() -> None:
    rows = []
    for game, about in all_games().items():
        lines = _lines(game, 12)
        pairs = list(combinations(lines, 2))
        fight = sum(_lone_fight(game, *pair) for pair in pairs) / len(pairs)
        cell = _seconds(lambda: ww.matrix(*lines, jobs=1)) / (2 * len(pairs))  # noqa: B023
        rows.append((about.title, shown(fight), shown(cell), f"{cell / fight:.2f}"))
    print_table(
        "A cell of a matrix", ("Game", "A lone fight", "A cell", "Ratio (1 at most)"), *rows
    )


def hundred(game: str = "whfb6") -> None:
    lines = _lines(game, 100)
    sample = Random(1).sample(list(combinations(lines, 2)), 150)
    fight = sum(_lone_fight(game, *pair) for pair in sample) / len(sample)
    one, two = (process("-m", "warwright", "matrix", *lines, "--jobs", jobs) for jobs in "12")
    assert one.status == two.status == 0
    cell = one.seconds / (len(lines) * (len(lines) - 1))
    print_table(
        f"A matrix of {len(lines)} by {len(lines)}",
        ("One process", "A cell", "A lone fight", "Two processes", "Largest process"),
        (
            shown(one.seconds),
            shown(cell),
            shown(fight),
            f"{shown(two.seconds)}, {one.seconds / two.seconds:.2f} times as fast",
            f"{max(one.megabytes, two.megabytes):.0f} MB",
        ),
    )


def prices() -> None:
    by_default()
    fair_prices()


def matrices() -> None:
    matrix_cells()
    hundred()
