"""From a request to a list: first the duels, and then the search."""

from __future__ import annotations

from dataclasses import replace

from warwright.core.errors import InputError, refuse
from warwright.core.names import listed
from warwright.lab.duels.notes import DuelNotes
from warwright.lab.optimiser.assemble import in_order
from warwright.lab.optimiser.constraints import usual_copies
from warwright.lab.optimiser.house_rules import assumptions
from warwright.lab.optimiser.loadouts import Loadout, duel_loadouts, valued, with_leaders_revalued
from warwright.lab.optimiser.request import ListRequest, satisfies
from warwright.lab.optimiser.search import Search
from warwright.workers.batches import Batch

_WELL_SPENT = 0.9


class ListPlan:
    """The best list for a request, with the loadouts and the search that led to it.

    Our own house rules give way, one after another, before a request is called impossible.
    """

    def __init__(self, request: ListRequest, batch: Batch) -> None:
        self.request, limit = request, request.validator.limit
        self.notes = DuelNotes(request.validator.book)
        self.warnings: list[str] = []
        self.loadouts = with_leaders_revalued(self._duel(batch), len(request.enemies))
        self.search = Search(request, self.loadouts)
        self._report_illegal_units()
        found = self.search.best()
        if found is None and any(each.unit.design.entry for each in self.loadouts):
            # Only its catalogue knows that a unit is Core under some generals, as in Chaos.
            self.search = Search(request, self.loadouts, by_catalogue=True)
            found = self.search.best()
        if found is None:
            self.search = Search(request, self.loadouts, usual_sizes=False)
            found = self.search.best()
            self.warnings.append("No legal list has only units of the usual sizes.")
        copies = usual_copies(self.search.candidates, limit) if found else None
        if found is None:
            self.search = Search(request, self.loadouts, usual_sizes=False, lenient=True)
            found = self.search.best(house_rules=False)
            self.warnings[-1] = "No legal list keeps to the usual sizes, copies and leaders."
        if found is None:
            raise self.search.impossible()
        self.chosen = in_order(self.search.candidates[n] for n in found.taken)
        self.assumptions = tuple(assumptions(request, copies))
        if not found.proven:
            self.warnings.append("The search was cut short, so a list may exist that scores more.")
        if not any(each.general for each in self.chosen):
            self.warnings.append("The list has no general: none of these units fits as one.")
        if (total := sum(each.points for each in self.chosen)) < _WELL_SPENT * limit:
            self.warnings.append(f"The list spends only {total:,g} points: nothing more fits.")

    def _duel(self, batch: Batch) -> list[Loadout]:
        request, loadouts = self.request, []
        for n, found in enumerate(batch.run(duel_loadouts, request, range(len(request.available)))):
            if not found:
                continue
            unit = replace(request.available[n].unit, count=found.get("models"))
            why = found.get("why")
            if request.times_insisted(unit):
                if why:
                    raise InputError(why)
            elif not why and (absent := request.validator.absent(unit)):
                why = f"It cannot take the table without what is not played: {listed(absent)}."
            if why:
                self.warnings.append(f"{unit.name} is left out. {why}")
                continue
            self.notes.add(found["notes"])
            for options, trades in found["trades"]:
                loadouts.append(valued(request, n, replace(unit, options=tuple(options)), trades))
        return loadouts

    def _report_illegal_units(self) -> None:
        request, search = self.request, self.search
        for wanted in request.insisted:
            if not any(satisfies(each.unit, wanted) for each in search.candidates):
                price = request.validator.entry(wanted).price
                why = price.problems[0].message if price and price.problems else ""
                raise refuse(wanted.place, "is not a legal unit", why)
        usable = {each.loadout.source for each in search.candidates}
        for n, why in search.refused.items():
            if n not in usable:
                self.warnings.append(f"{request.available[n].unit.name} is left out. {why}")
        if not usable:
            fix = self.warnings[0] if self.warnings else ""
            raise refuse("", "none of these units can be in a list", fix)
