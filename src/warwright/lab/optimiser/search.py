"""Finding the best list, or why there is none. `check` has the last word on each answer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warwright.core.errors import InputError, refuse, too_big
from warwright.core.names import counted
from warwright.lab.optimiser.candidates import Candidate, candidates_of, sizes
from warwright.lab.optimiser.constraints import house_limits, user_limits
from warwright.lab.optimiser.house_rules import UNIT_SHARE
from warwright.lab.optimiser.limits import Ban, GameLimits, LinearLimit
from warwright.lab.optimiser.loadouts import Loadout
from warwright.lab.optimiser.request import ListRequest, satisfies
from warwright.lab.optimiser.solver import Solution, Solver

_MOST_BANS = 300


class Search:
    """Without `usual_sizes`, units may be of any legal size. A `lenient` list needs no general.

    With `by_catalogue`, every limit is learned from the units' catalogue, which is slow.
    """

    def __init__(
        self,
        request: ListRequest,
        loadouts: Sequence[Loadout],
        *,
        usual_sizes: bool = True,
        lenient: bool = False,
        by_catalogue: bool = False,
    ) -> None:
        self.request = request
        self.candidates: list[Candidate] = []
        self.refused: dict[int, str] = {}
        """For an available unit's index, why it is illegal in some size or loadout."""
        for loadout in loadouts:
            self._add_candidates(loadout, usual_sizes)
        if any(each.general and each.is_priced for each in self.candidates):
            # A general with no price is one whose entry does not offer it the command.
            self.candidates = [c for c in self.candidates if c.is_priced or not self._promoted(c)]
        self._game_limits = GameLimits(self.candidates, request.validator, lenient, by_catalogue)
        self._rules: list[LinearLimit | Ban] = [*self._game_limits.limits()]
        self._rules += user_limits(request, self.candidates)
        generals = {n: 1 for n, each in enumerate(self.candidates) if each.general}
        if generals and not lenient:
            self._rules.append(LinearLimit("the army has a general", generals, 1))
        self._bans, self._knows_shares = 0, False

    def _add_candidates(self, loadout: Loadout, usual_sizes: bool) -> None:
        source, validator = self.request.available[loadout.source], self.request.validator
        wanted = (unit for unit in self.request.insisted if unit.count)
        fixed = {u.size() for u in wanted if satisfies(replace(loadout.unit, count=u.count), u)}
        for models in sorted({*sizes(loadout, source, usual_sizes=usual_sizes), *fixed}):
            insisted = models in fixed or models in source.owned
            is_enlarged = models > loadout.unit.size() and not (insisted or source.owned)
            is_dear = models * (loadout.duelist.price or 0) > UNIT_SHARE * validator.limit
            if usual_sizes and is_enlarged and is_dear:
                continue
            try:
                self.candidates += candidates_of(loadout, models, validator, insisted=insisted)
            except InputError as error:
                if models in fixed or loadout.source not in self.refused:
                    self.refused[loadout.source] = str(error)

    def _promoted(self, candidate: Candidate) -> bool:
        """Whether it is the general by our choice, and not because the user insists."""
        plain, insisted = candidate.loadout.unit, self.request.insisted
        is_asked = any(satisfies(candidate.unit, u) and not satisfies(plain, u) for u in insisted)
        return candidate.general and not is_asked

    def best(self, *, house_rules: bool = True) -> Solution | None:
        solver = self.solver(house_limits(self.request, self.candidates) if house_rules else ())
        solver.maximise(self.request, self.candidates)
        return self.legal(solver)

    def solver(self, more: Iterable[LinearLimit] = ()) -> Solver:
        return Solver(len(self.candidates), [*self._rules, *more])

    def legal(self, solver: Solver) -> Solution | None:
        while found := solver.solve():
            limits = self._game_limits
            if not ((problems := limits.problems(found.taken)) or limits.by_catalogue):
                limits = replace(limits, by_catalogue=True)
                problems = limits.problems(found.taken)
            if not problems:
                return found
            self._bans += 1
            if self._bans > _MOST_BANS:
                last = problems[0].message
                cause = f"{_MOST_BANS} lists in a row were illegal, the last as {last}"
                raise too_big("", cause, "Choose from fewer units.")
            rules: list[LinearLimit | Ban] = []
            if limits.by_catalogue and not self._knows_shares:
                rules += limits.catalogue_shares(found.taken)
                self._knows_shares = bool(rules)
            for rule in rules or [limits.ban(found.taken, problems[0])]:
                self._rules.append(rule)
                solver.add(rule)
        return None

    def impossible(self) -> InputError:
        """The error that names the limits in conflict, and none that plays no part in it."""
        needed = list(dict.fromkeys(rule.why for rule in self._rules))
        for why in needed[::-1]:
            rest = (rule for rule in self._rules if rule.why in needed and rule.why != why)
            if Solver(len(self.candidates), rest).solve() is None:
                needed.remove(why)
        what = "these limits cannot all hold" if len(needed) > 1 else "they cannot meet this limit"
        limit = counted(self.request.validator.limit, "point")
        cause = f"these units make no legal list of {limit}, as {what}"
        fix = "Change the limit, choose from more units, or insist on fewer."
        return refuse("", f"{cause}: {'; '.join(needed)}", fix)
