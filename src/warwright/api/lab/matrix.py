"""The `matrix` command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os import PathLike
from statistics import fmean

from warwright.api.lab.unit_groups import UnitGroups, UnitSource
from warwright.api.outputs import SheetFile, check_outputs
from warwright.core.errors import check_number, refuse, too_big
from warwright.lab.duels.approach import DISTANCE, FARTHEST
from warwright.lab.duels.duelists import Duelist, labels
from warwright.lab.duels.lineup import DuelLineup, all_trades
from warwright.lab.duels.notes import DuelNotes
from warwright.library.designs import Paths
from warwright.library.house import House, open_book
from warwright.library.library import Library
from warwright.results.matrix import Matrix, MatrixUnit
from warwright.views.sheets import matrix_sheet
from warwright.workers.batches import Batch

MOST_UNITS = 400


def matrix(
    *units: UnitSource,
    distance: float | None = None,
    output: str | PathLike[str] | None = None,
    replace: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> Matrix:
    """Every unit against every other at equal points, in exact duels from `distance` inches.

    Each of `units` is a unit line, a faction, a game, an army, a sheet, a catalogue or a folder.
    With none, they are the library of `game`. `output` writes the scores as a sheet.
    """
    check_outputs(output=output, checkpoint=checkpoint)
    sheet = None if output is None else SheetFile(output, replace)
    batch = Batch(jobs, cluster, checkpoint, progress)
    lineup, warnings = matrix_lineup(units, distance, Library(game, designs, catalogues), house)
    book, priced = lineup.book, lineup.units
    notes, names = DuelNotes(book, lineup.distance), labels(priced)
    trades: list[list[float | None]] = [[0.0] * len(priced) for _ in priced]
    with batch:
        for row, column, trade in all_trades(lineup, notes, batch):
            if isinstance(trade, str):
                warnings.append(f"{names[row]} against {names[column]} is left out: {trade}")
                trades[row][column] = trades[column][row] = None
            else:
                trades[row][column], trades[column][row] = trade, 0.0 - trade
    means = [_mean(row[:n] + row[n + 1 :]) for n, row in enumerate(trades)]
    order = sorted(range(len(priced)), key=lambda n: (means[n] is None, -(means[n] or 0)))
    result = Matrix(
        game=book.game,
        units=tuple(_unit(names[n], priced[n], means[n]) for n in order),
        trades=tuple(tuple(trades[row][column] for column in order) for row in order),
        assumptions=notes.assumptions(),
        rules=notes.rules(),
        warnings=tuple(warnings),
    )
    if sheet:
        sheet.write("Matrix", *matrix_sheet(result))
    return result


def matrix_lineup(
    units: Sequence[UnitSource], distance: float | None, library: Library, house: House
) -> tuple[DuelLineup, list[str]]:
    """The units that have prices, and a warning for each that is left out."""
    check_number("distance", distance, 0, FARTHEST, whole=False)
    groups = UnitGroups(library, units or [library.game] if library.game else units)
    book = open_book(groups.game, house)
    everyone = groups.duelists(0, book)
    priced = tuple(each for each in everyone if each.points > 0)
    warnings = groups.warnings + [
        f"{each.name} is left out, as it has no price. `warwright balance` can find it one."
        for each in everyone
        if each.points <= 0
    ]
    if len(priced) < 2:
        fix = warnings[0] if warnings else "Name more units, or a faction."
        raise refuse("", "a matrix needs two units with prices", fix)
    if len(priced) > MOST_UNITS:
        cause = f"{len(priced):,} units are past the limit of {MOST_UNITS}"
        raise too_big("", cause, "Take a few factions at a time.")
    return DuelLineup(book, priced, (), DISTANCE if distance is None else distance), warnings


def _unit(name: str, unit: Duelist, mean: float | None) -> MatrixUnit:
    own = tuple(rule for rule in unit.ignored if rule in unit.left_out)
    price, troops = unit.price or 0, unit.bearing.troops
    return MatrixUnit(name, unit.line(), unit.models, price, mean, troops, unit.outside, own)


def _mean(trades: list[float | None]) -> float | None:
    fought = [trade for trade in trades if trade is not None]
    return fmean(fought) if fought else None
