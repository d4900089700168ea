"""A throw at one side, with the ways that then agree in everything added together."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from warwright.combat.counts import Count
from warwright.combat.exact.cases import Change
from warwright.combat.exact.tables import looked_up, numbered
from warwright.dice.distribution import Chances

_AT_A_TIME = 3_000
_MOST_CELLS = 4_000_000
_KEPT_CELLS = 1_000_000

# What work costs, against following one result from one way.
_MULTIPLYING = 0.008
_READING_A_MATRIX = 0.1
_EACH_MATRIX = 1_000
_WORTH_WEIGHING = 20_000


class Thrown(NamedTuple):
    """For each way: its chance, its case, its column of the throw's table, and its row."""

    weights: Chances
    cases: Count
    columns: Count
    rows: Count


def merged(change: Change, table: Chances, widths: Count, ways: Thrown, rows: int) -> Chances:
    """The chance of each row and place after the throw. A row's cases are all of one block.

    `table` has a row for each result, and `widths` says how many of those each way needs.
    """
    cells = np.zeros((rows, change.blocks.after.shape[1]))
    results = int(widths.sum())
    if results < _WORTH_WEIGHING or not _by_matrices(change, table, ways, cells, results):
        for first in range(0, len(widths), _AT_A_TIME):
            part = slice(first, first + _AT_A_TIME)
            width = widths[part].max()
            flow = looked_up(table[:width], ways.columns[part])
            flow *= ways.weights[part]
            index = looked_up(change.blocks.following[:width], ways.cases[part])
            index += ways.rows[part] * cells.shape[1]
            np.add.at(cells.ravel(), index.ravel(), flow.ravel())
    return cells


def _by_matrices(change: Change, table: Chances, ways: Thrown, cells: Chances, limit: int) -> bool:
    """Where many ways share a block and a column, a product of matrices is far quicker.

    Returns whether it is here, given the cost of following each result.
    """
    blocks = change.blocks
    sizes = (blocks.before >= 0).sum(axis=1) * (blocks.after >= 0).sum(axis=1)
    if len(cells) * sizes.min() * _MULTIPLYING > limit:
        return False
    lines, examples = numbered([ways.columns, ways.rows], len(ways.rows))
    columns, like = ways.columns[examples], blocks.like[blocks.block[ways.cases[examples]]]
    firsts = np.flatnonzero(np.diff(columns * len(sizes) + like, prepend=-1))
    reading = sizes[like[firsts]].sum() * _READING_A_MATRIX + len(firsts) * _EACH_MATRIX
    cost, places = sizes[like].sum() * _MULTIPLYING + reading, blocks.before.shape[1]
    if cost > limit or len(examples) * places > _MOST_CELLS:
        return False
    lines *= places
    lines += looked_up(blocks.place, ways.cases)
    before = np.bincount(lines, ways.weights, len(examples) * places).reshape(-1, places)
    rows = ways.rows[examples]
    for first, last in pairwise([*firsts.tolist(), len(rows)]):
        matrix = _matrix(change, table, int(columns[first]), int(like[first]))
        cells[rows[first:last], : matrix.shape[1]] += before[first:last, : len(matrix)] @ matrix
    return True


def _matrix(change: Change, table: Chances, column: int, block: int) -> Count:
    matrix: Count = change.matrices.get((block, column))
    if matrix is None:
        blocks = change.blocks
        cases = blocks.before[block][blocks.before[block] >= 0]
        places = np.count_nonzero(blocks.after[block] >= 0)
        index = blocks.following[: len(table), cases] + np.arange(len(cases)) * places
        matrix = np.bincount(
            index.ravel(), table[:, column].repeat(len(cases)), len(cases) * places
        )
        matrix = matrix.reshape(-1, places)
        if len(change.matrices) * matrix.size < _KEPT_CELLS:
            change.matrices[block, column] = matrix
    return matrix
