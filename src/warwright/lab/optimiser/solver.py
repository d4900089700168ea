"""The mixed integer programme that decides how many of each candidate to take."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import inf, log
from typing import NamedTuple

from warwright.core.errors import too_big
from warwright.lab.optimiser import house_rules
from warwright.lab.optimiser.candidates import Candidate, by_design
from warwright.lab.optimiser.limits import Ban, LinearLimit
from warwright.lab.optimiser.request import ListRequest

MOST_COPIES = 200
GAP = 0.002
"""The answer's score is within this share of the best."""

_TANGENTS = tuple(2 ** (n / 4) for n in range(-12, 9))
_MOST_NODES = 5000


class Solution(NamedTuple):
    taken: list[int]
    """Each candidate's index, once for each copy."""
    proven: bool
    """False if the search stopped before it could show that no list scores more."""


class Solver:
    def __init__(self, candidates: int, rules: Iterable[LinearLimit | Ban]) -> None:
        import highspy

        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        # One thread and a limit in nodes, not seconds, give the same answer on any machine.
        options = {"output_flag": False, "threads": 1, "mip_max_nodes": _MOST_NODES}
        for name, value in (options | {"mip_rel_gap": GAP}).items():
            self._highs.setOptionValue(name, value)
        self._candidates, self._columns = candidates, 0
        for _ in range(candidates):
            self._column(0, MOST_COPIES, whole=True)
        for rule in rules:
            self.add(rule)

    def add(self, rule: LinearLimit | Ban) -> None:
        if isinstance(rule, LinearLimit):
            self._row(rule.terms, rule.least)
            return
        full = []
        for group, count in rule.groups:
            full.append(self._column(0, 1, whole=True))
            self._row({**dict.fromkeys(sorted(group), -1.0), full[-1]: MOST_COPIES}, 1 - count)
        cures = dict.fromkeys(sorted(rule.cures), 1.0)
        self._row(dict.fromkeys(full, -1.0) | cures, 1 - len(full))

    def maximise(self, request: ListRequest, candidates: Sequence[Candidate]) -> None:
        """Score a list by the mean logarithm of its worth against each enemy, less penalties.

        The logarithm makes a second answer to one enemy count for less than a first to another.
        """
        limit = request.validator.limit
        for n, enemy in enumerate(request.enemies):
            worth, score = self._column(0, inf), self._column(-inf, inf, gain=enemy.share)
            self._row({**{m: each.worth[n] for m, each in enumerate(candidates)}, worth: -1}, 0)
            # These lines touch the curve limit * (1 + log(worth / limit)).
            for ratio in _TANGENTS:
                self._row({worth: 1 / ratio, score: -1}, -limit * log(ratio))

        def penalise(numbers: Iterable[int], share: float, loss: float) -> None:
            spent = {n: -candidates[n].points for n in numbers}
            self._row({**spent, self._column(0, inf, gain=-loss): 1}, -share * limit)

        for design in by_design(candidates).values():
            penalise(design, house_rules.DESIGN_SHARE, house_rules.DESIGN_LOSS)
        shooters = (n for n, each in enumerate(candidates) if each.loadout.duelist.bearing.ranges)
        penalise(shooters, house_rules.MISSILE_SHARE, house_rules.MISSILE_LOSS)

    def require(self, candidate: int, copies: int) -> None:
        self._highs.changeColBounds(candidate, copies, MOST_COPIES)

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
        copies = solution.col_value[: self._candidates]
        taken = [n for n, count in enumerate(copies) for _ in range(round(count))]
        return Solution(taken, status == "Optimal")

    def _column(self, low: float, high: float, *, gain: float = 0.0, whole: bool = False) -> int:
        from highspy import HighsVarType

        self._highs.addCol(-gain, low, high, 0, [], [])
        if whole:
            self._highs.changeColIntegrality(self._columns, HighsVarType.kInteger)
        self._columns += 1
        return self._columns - 1

    def _row(self, terms: Mapping[int, float], least: float) -> None:
        self._highs.addRow(least, inf, len(terms), list(terms), list(terms.values()))
