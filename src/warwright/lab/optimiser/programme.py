"""The mixed integer programme: how many of each recruit to take."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from warwright.core.errors import too_big
from warwright.lab.optimiser.limits import Ban, Limit
from warwright.lab.optimiser.outfits import Enemy
from warwright.lab.optimiser.recruits import Recruit

MOST_COPIES = 200
GLUT, GLUT_COST = 0.3, 0.25
"""Points on one design past this share of the limit lose this share of their worth."""
GUNLINE, GUNLINE_COST = 0.5, 0.5
"""The same for all units with missiles together, as they need others to screen them."""
GAP = 0.002
"""The answer's score is within this share of the best."""

_TANGENTS = tuple(2 ** (n / 4) for n in range(-12, 9))
_MOST_NODES = 5000


class Aim(NamedTuple):
    """A list's score is the mean logarithm of its worth against each enemy, less any glut.

    So another answer to an enemy that the list already beats counts for less than a first one.
    """

    recruits: Sequence[Recruit]
    enemies: Sequence[Enemy]
    limit: int


class Solution(NamedTuple):
    taken: list[int]
    """Each recruit's number, once for each copy."""
    proven: bool


class Programme:
    def __init__(self, recruits: int, rules: Iterable[Limit | Ban]) -> None:
        import highspy

        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        # One thread and a limit in nodes, not seconds, give the same answer on any machine.
        options = {"output_flag": False, "threads": 1, "mip_max_nodes": _MOST_NODES}
        for name, value in (options | {"mip_rel_gap": GAP}).items():
            self._highs.setOptionValue(name, value)
        self._recruits, self._columns = recruits, 0
        for _ in range(recruits):
            self._column(0, MOST_COPIES, whole=True)
        for rule in rules:
            self.add(rule)

    def add(self, rule: Limit | Ban) -> None:
        if isinstance(rule, Limit):
            self._row(rule.terms, rule.least)
            return
        full = []
        for group, count in rule.groups:
            full.append(self._column(0, 1, whole=True))
            self._row({**dict.fromkeys(sorted(group), -1.0), full[-1]: MOST_COPIES}, 1 - count)
        cures = dict.fromkeys(sorted(rule.cures), 1.0)
        self._row(dict.fromkeys(full, -1.0) | cures, 1 - len(full))

    def aim(self, aim: Aim) -> None:
        limit = aim.limit
        for n, enemy in enumerate(aim.enemies):
            worth, score = self._column(0, inf), self._column(-inf, inf, gain=enemy.share)
            self._row({**{m: r.worth[n] for m, r in enumerate(aim.recruits)}, worth: -1}, 0)
            # The lines that touch the curve limit * (1 + log(worth / limit)).
            for ratio in _TANGENTS:
                self._row({worth: 1 / ratio, score: -1}, -limit * log(ratio))
        designs: dict[object, dict[int, float]] = defaultdict(dict)
        for m, recruit in enumerate(aim.recruits):
            designs[recruit.kind][m] = -recruit.points
        for spent in designs.values():
            self._row({**spent, self._column(0, inf, gain=-GLUT_COST): 1}, -GLUT * limit)
        shooters = {m: -r.points for m, r in enumerate(aim.recruits) if r.outfit.bearing.ranges}
        self._row({**shooters, self._column(0, inf, gain=-GUNLINE_COST): 1}, -GUNLINE * limit)

    def insist(self, recruit: int, copies: int) -> None:
        self._highs.changeColBounds(recruit, copies, MOST_COPIES)

    def solve(self) -> Solution | None:
        """None only if it is proved that no list keeps to the rules."""
        from highspy import HighsStatus

        highs = self._highs
        # HiGHS shares one pool of threads among its runs, and fails a run that asks for another
        # number. So the caller's pool is dropped first, and ours afterwards.
        highs.resetGlobalScheduler(True)
        ran = highs.run()
        highs.resetGlobalScheduler(True)
        solution = highs.getSolution()
        status = highs.modelStatusToString(highs.getModelStatus())
        if ran != HighsStatus.kError and "nfeasible" in status:
            return None
        if ran == HighsStatus.kError or not solution.value_valid:
            cause = f"the search for a list failed ({status.lower()}), though one may exist"
            raise too_big("", cause, "Try again with fewer units to choose from.")
        copies = solution.col_value[: self._recruits]
        return Solution(
            [n for n, x in enumerate(copies) for _ in range(round(x))], status == "Optimal"
        )

    def _column(self, low: float, high: float, *, gain: float = 0.0, whole: bool = False) -> int:
        from highspy import HighsVarType

        self._highs.addCol(-gain, low, high, 0, [], [])
        if whole:
            self._highs.changeColIntegrality(self._columns, HighsVarType.kInteger)
        self._columns += 1
        return self._columns - 1

    def _row(self, terms: Mapping[int, float], least: float) -> None:
        self._highs.addRow(least, inf, len(terms), list(terms), list(terms.values()))
