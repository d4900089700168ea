"""Finding the best list, or why there is none. `check` has the last word on each answer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warwright.core.errors import InputError, refuse, too_big
from warwright.core.names import counted
from warwright.lab.optimiser.constraints import Wishes, a_general, answers, demands, manners
from warwright.lab.optimiser.limits import Ban, Limit, Rulebook
from warwright.lab.optimiser.outfits import Enemy
from warwright.lab.optimiser.programme import Aim, Programme, Solution
from warwright.lab.optimiser.recruits import Outfit, Recruit, recruits_of, sizes
from warwright.lab.optimiser.validate import Clerk

DEAREST = 0.22
"""A unit grows past its usual size only while it costs less than this share of the limit."""

_MOST_BANS = 300


class Search:
    """If it is not `tidy`, units may be of any legal size."""

    def __init__(
        self,
        outfits: Sequence[Outfit],
        wishes: Wishes,
        clerk: Clerk,
        *,
        tidy: bool = True,
        doubts: bool = False,
    ) -> None:
        self.wishes, self.clerk = wishes, clerk
        self.recruits: list[Recruit] = []
        self.refused: dict[int, str] = {}
        """By holding, why it is illegal in some size or outfit."""
        for outfit in outfits:
            self._enrol(outfit, tidy)
        if any(recruit.general and recruit.is_priced for recruit in self.recruits):
            # The others' entries do not offer them the command.
            self.recruits = [r for r in self.recruits if r.is_priced or not self._appointed(r)]
        self._rulebook = Rulebook(self.recruits, clerk, doubts=doubts)
        self._rules: list[Limit | Ban] = [*self._rulebook.limits(), *demands(wishes, self.recruits)]
        if not doubts:
            self._rules += a_general(self.recruits)
        self._bans = 0

    def _enrol(self, outfit: Outfit, tidy: bool) -> None:
        holding = self.wishes.holdings[outfit.holding]
        wanted = (unit for unit in self.wishes.insisted if unit.count)
        fixed = {u.size() for u in wanted if answers(replace(outfit.unit, count=u.count), u)}
        for models in sorted({*sizes(outfit, holding, tidy=tidy), *fixed}):
            insisted = models in fixed or models in holding.owned
            is_large = models > outfit.unit.size() and tidy and not (insisted or holding.owned)
            if is_large and models * outfit.price > DEAREST * self.clerk.limit:
                continue
            try:
                self.recruits += recruits_of(outfit, models, self.clerk, insisted=insisted)
            except InputError as error:
                if models in fixed or outfit.holding not in self.refused:
                    self.refused[outfit.holding] = str(error)

    def _appointed(self, recruit: Recruit) -> bool:
        """Whether it is the general by our choice alone."""
        plain, insisted = recruit.outfit.unit, self.wishes.insisted
        is_asked = any(answers(recruit.unit, u) and not answers(plain, u) for u in insisted)
        return recruit.general and not is_asked

    def best(self, enemies: Sequence[Enemy], *, mannerly: bool = True) -> Solution | None:
        limit = self.clerk.limit
        programme = self.programme(manners(self.wishes, self.recruits, limit) if mannerly else ())
        programme.aim(Aim(self.recruits, enemies, limit))
        return self.legal(programme)

    def programme(self, more: Iterable[Limit] = ()) -> Programme:
        return Programme(len(self.recruits), [*self._rules, *more])

    def legal(self, programme: Programme) -> Solution | None:
        while found := programme.solve():
            if not (problems := self._rulebook.problems(found.taken)):
                return found
            self._bans += 1
            if self._bans > _MOST_BANS:
                cause = (
                    f"{_MOST_BANS} lists in a row were illegal, the last as {problems[0].message}"
                )
                raise too_big("", cause, "Choose from fewer units.")
            self._rules.append(self._rulebook.ban(found.taken, problems[0]))
            programme.add(self._rules[-1])
        return None

    def impossible(self) -> InputError:
        """Names limits that cannot all hold, and none that could be spared."""
        needed = list(dict.fromkeys(rule.why for rule in self._rules))
        for why in needed[::-1]:
            rest = (rule for rule in self._rules if rule.why in needed and rule.why != why)
            if Programme(len(self.recruits), rest).solve() is None:
                needed.remove(why)
        what = "these limits cannot all hold" if len(needed) > 1 else "they cannot meet this limit"
        cause = f"these units make no legal list of {counted(self.clerk.limit, 'point')}, as {what}"
        fix = "Change the limit, choose from more units, or insist on fewer."
        return refuse("", f"{cause}: {'; '.join(needed)}", fix)
