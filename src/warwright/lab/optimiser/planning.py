"""From a collection to a list: the duels, then the search, and what they assume."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from warwright.core.errors import InputError, refuse
from warwright.core.names import counted, listed
from warwright.lab.duels.approach import DISTANCE
from warwright.lab.duels.records import Records
from warwright.lab.optimiser.assemble import in_order
from warwright.lab.optimiser.constraints import (
    CHARACTER_COPIES,
    CHARACTERS,
    Wishes,
    answers,
    most_units,
    usual_copies,
)
from warwright.lab.optimiser.outfits import GREAT, SCOUTS, Enemy, Fitting, outfit
from warwright.lab.optimiser.programme import GLUT, GLUT_COST, GUNLINE, GUNLINE_COST
from warwright.lab.optimiser.recruits import (
    Outfit,
    Recruit,
    kind_of,
    valued,
    with_leaders_trusted,
)
from warwright.lab.optimiser.search import DEAREST, Search
from warwright.lab.optimiser.validate import Clerk
from warwright.workers.batches import Batch

_WELL_SPENT = 0.9


class Plan(NamedTuple):
    outfits: list[Outfit]
    search: Search
    chosen: list[Recruit]
    mannerly: bool


class Planner:
    def __init__(self, wishes: Wishes, enemies: Sequence[Enemy], clerk: Clerk) -> None:
        self.wishes, self.enemies, self.clerk = wishes, tuple(enemies), clerk
        self.records = Records(clerk.book, DISTANCE)
        self.warnings: list[str] = []

    def outfits(self, batch: Batch) -> list[Outfit]:
        clerk, holdings, found = self.clerk, self.wishes.holdings, []
        fitting = Fitting(clerk.book, clerk.army, DISTANCE, holdings, self.enemies)
        for n, result in enumerate(batch.run(outfit, fitting, range(len(holdings)))):
            unit = holdings[n].unit
            if not result:
                continue
            is_insisted = any(kind_of(wanted) == kind_of(unit) for wanted in self.wishes.insisted)
            if "why" in result:
                if is_insisted:
                    raise InputError(result["why"])
                self.warnings.append(f"{unit.name} is left out. {result['why']}")
            elif not is_insisted and (
                absent := clerk.absent(replace(unit, count=result["models"]))
            ):
                why = f"It cannot take the table without what is not played: {listed(absent)}."
                self.warnings.append(f"{unit.name} is left out. {why}")
            else:
                self.records.add(result["record"])
                for options, trades in result["outfits"]:
                    equipped = replace(unit, count=result["models"], options=tuple(options))
                    found.append(valued(n, equipped, trades, self.enemies, clerk))
        return with_leaders_trusted(found, self.enemies)

    def plan(self, outfits: list[Outfit]) -> Plan:
        """Our own habits give way, one after another, before a request is called impossible."""
        search = Search(outfits, self.wishes, self.clerk)
        self._name_the_illegal(search)
        found, mannerly = search.best(self.enemies), True
        if found is None:
            search = Search(outfits, self.wishes, self.clerk, tidy=False)
            found = search.best(self.enemies)
            self.warnings.append("No legal list has only units of the usual sizes.")
        if found is None:
            search = Search(outfits, self.wishes, self.clerk, tidy=False, doubts=True)
            found, mannerly = search.best(self.enemies, mannerly=False), False
            self.warnings[-1] = "No legal list keeps to the usual sizes, copies and leaders."
        if found is None:
            raise search.impossible()
        chosen = in_order(search.recruits[n] for n in found.taken)
        if not found.proven:
            self.warnings.append("The search was cut short, so a list may exist that scores more.")
        if not any(recruit.general for recruit in chosen):
            self.warnings.append("The list has no general: none of these units fits as one.")
        if (total := sum(recruit.points for recruit in chosen)) < _WELL_SPENT * self.clerk.limit:
            self.warnings.append(f"The list spends only {total:,g} points: nothing more fits.")
        return Plan(outfits, search, chosen, mannerly)

    def _name_the_illegal(self, search: Search) -> None:
        holdings = self.wishes.holdings
        for wanted in self.wishes.insisted:
            if not any(answers(recruit.unit, wanted) for recruit in search.recruits):
                price = self.clerk.entry(wanted).price
                why = price.problems[0].message if price and price.problems else ""
                raise refuse(wanted.place, "is not a legal unit", why)
        usable = {recruit.outfit.holding for recruit in search.recruits}
        self.warnings += [
            f"{holdings[n].unit.name} is left out. {why}"
            for n, why in search.refused.items()
            if n not in usable
        ]
        if not usable:
            fix = self.warnings[0] if self.warnings else ""
            raise refuse("", "none of these units can be in a list", fix)

    def assumptions(self, plan: Plan) -> Iterator[str]:
        wishes, limit, habits = self.wishes, self.clerk.limit, self.clerk.habits
        owned = [bool(holding.owned) for holding in wishes.holdings]
        yield "worth: a unit's points, times 1.1 for each +10 that it scores at equal points"
        for factor, when in (
            (habits.shooting, "with missiles"),
            (habits.pace, "at twice the speed without them"),
            (habits.bulk, "at twice the usual size"),
        ):
            if factor != 1:
                yield f"worth: going by battles, {factor - 1:+.0%} {when}"
        yield "leaders: a character or wizard counts mostly as the middling troops of its points do"
        yield f"leaders: one over {GREAT:g} times as dear as any enemy does not duel at all"
        yield "leaders: a list has a general if it can"
        if habits.joins:
            yield "leaders: each joins the dearest unit of its own pace that has no leader"
        yield "variety: a second answer to one enemy counts for less than a first to another"
        yield f"variety: a design's points past {GLUT:.0%} of the limit count {GLUT_COST:.0%} less"
        yield f"variety: points on missiles past {GUNLINE:.0%} count {GUNLINE_COST:.0%} less"
        if wishes.copies:
            yield f"variety: at most {counted(wishes.copies, 'unit')} of a design"
        if plan.mannerly and not all(owned):
            if not wishes.copies:
                copies = usual_copies(plan.search.recruits, limit)
                yield f"variety: at most {copies} units of a design ({CHARACTER_COPIES} if a hero)"
            yield f"variety: at most {most_units(limit)} units besides characters"
            yield f"leaders: those not insisted on have at most {CHARACTERS:.0%} of the limit"
        yield "unit sizes: from two thirds of the usual size to double, and blocks in fives"
        if not all(owned):
            yield f"unit sizes: none is enlarged past {DEAREST:.0%} of the limit"
        if habits.menus and not all(owned):
            yield f"options: each is kept if it pays for itself against up to {SCOUTS} enemies"
        if any(holding.owned and not holding.lent for holding in wishes.holdings):
            yield "owned: a unit keeps its options, but a character may go without any"
            yield "owned: it may be smaller than it is written, and is at Warwright's price"
        yield f"left to you: {habits.left_to_the_player}"
