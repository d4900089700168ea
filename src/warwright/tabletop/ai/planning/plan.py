"""An army's plan for one turn, and the order that it gives each unit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import hypot
from statistics import median_low

from warwright.tabletop.ai.figures import Script
from warwright.tabletop.ai.planning.bearings import Array
from warwright.tabletop.ai.planning.model import TurnModel
from warwright.tabletop.ai.planning.position import Position
from warwright.tabletop.ai.planning.roles import assign_tasks
from warwright.tabletop.ai.planning.scripts import ScriptWriter, holding
from warwright.tabletop.ai.planning.search import best_plan
from warwright.tabletop.engine.decisions import Move, PossibleCharge
from warwright.tabletop.engine.orders import Advance, Hold, Order, Shuffle
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.units import AnyUnit

_INSISTED = 1e6
_NEAR_ENOUGH = 1.2
"""A move that ends within so many inches of where it was meant to is taken as planned."""
_MEASURED = 3
"""The most moves of one unit that are measured on the table."""
_ASTRAY = 0.7
"""The share of its worth that a move keeps for each part of the way, if it falls short."""


class ArmyPlan:
    def __init__(
        self,
        position: Position,
        charges: Mapping[AnyUnit, Sequence[PossibleCharge]],
        wishes: Mapping[int, str],
    ) -> None:
        """`charges` has each unit that is still to move. `wishes` names scripts, by units' ids."""
        self.position, ours, evaluator = position, position.ours, position.evaluator
        self.rows = {unit: row for row, unit in enumerate(ours.units)}
        free = [row for unit, row in self.rows.items() if unit in charges]
        self.tasks, goals = assign_tasks(position, free), evaluator.goals(position.side)
        marches = [ours.outlines[row].march for row in free if ours.units[row].files]
        pace, ahead = median_low(marches or [0.0]), (0.0, position.battle.forwards(position.side))
        self.scripts = [[holding(u.shape, ahead, high=u.high)] for u in ours.units]
        kind: type[ScriptWriter] = evaluator.script_writer or ScriptWriter
        self._writers = {row: kind(position, row, self.tasks[row], pace) for row in free}
        for row, writer in self._writers.items():
            unit = writer.unit
            scripts = evaluator.adjust_scripts(unit, writer.write(goals, charges[unit]))
            wish = wishes.get(unit.id)
            self.scripts[row] = [
                each._replace(worth=_INSISTED) if each.name == wish else each for each in scripts
            ]
        starts = accumulate(map(len, self.scripts), initial=0)
        self._spans = [range(*ends) for ends in pairwise(starts)]
        # The dearest choose first, and the cheap fit in round them.
        free.sort(key=lambda row: -ours.outlines[row].value)
        self._search = best_plan(
            TurnModel(position, self.scripts, self.tasks, goals), self._spans, free
        )

    def moves(self, unit: AnyUnit) -> bool:
        """Whether it was still to move when the plan was made, and stands as it did then."""
        writer = self._writers.get(self.rows.get(unit, -1))
        return writer is not None and writer.here is unit.shape

    def writer_of(self, unit: AnyUnit) -> ScriptWriter:
        return self._writers[self.rows[unit]]

    def has_failed_charges(self) -> bool:
        """Whether any unit that was to charge is not now fighting its target."""
        units = (writer.unit for writer in self._writers.values())
        return any((target := self.script_of(u).target) and target not in u.foes for u in units)

    def total(self) -> float:
        """What the model of the turn makes of it."""
        return self._search.total()

    def prey_of(self, unit: AnyUnit) -> AnyUnit:
        return self.position.theirs.units[self.tasks[self.rows[unit]].prey]

    def script_of(self, unit: AnyUnit) -> Script:
        row = self.rows[unit]
        return self.scripts[row][self._search.picks[row] - self._spans[row].start]

    def ranked(self, unit: AnyUnit) -> list[tuple[float, Script]]:
        """Its scripts, the best first, with what each gains over its first: to hold."""
        worths = self._search.worths(self.rows[unit]).tolist()
        found = zip(worths, self.scripts[self.rows[unit]], strict=True)
        return sorted([(n - worths[0], each) for n, each in found], key=lambda each: -each[0])

    def _index(self, row: int, script: Script) -> int:
        """By its name, as a wish or a game may have changed its worth since it was written."""
        return [each.name for each in self.scripts[row]].index(script.name)

    def terms(self, unit: AnyUnit, scripts: Sequence[Script]) -> dict[str, Array]:
        """What the worths of some of its scripts are made of, by the names of the weights."""
        row = self.rows[unit]
        numbers = [self._index(row, script) for script in scripts]
        return {name: term[numbers] for name, term in self._search.terms(row).items()}

    def allowed(self, decision: Move) -> list[tuple[float, Script]]:
        """Those of its `ranked` scripts that answer a decision, and no two with the same answer."""
        offered = [charge.order for charge in decision.charges]
        ranked = self.ranked(decision.unit)
        others = [] if decision.must_charge else [each for each in ranked if not each[1].target]
        others = others[:1] if decision.declaring else others
        charges = [each for each in ranked if each[1].target and each[1].order in offered]
        return sorted(charges + others, key=lambda each: -each[0])

    def adopt(self, unit: AnyUnit, script: Script) -> None:
        """Those that have yet to move will count on it."""
        row = self.rows[unit]
        self._search.pick(row, self._spans[row][self._index(row, script)])

    def favour(self, unit: AnyUnit, script: Script) -> None:
        """Make one of its scripts seem its best, for an experiment."""
        row, worths = self.rows[unit], {each.name: worth for worth, each in self.ranked(unit)}
        number = self._spans[row][self._index(row, script)]
        self._search.favour(number, max(worths.values()) - worths[script.name] + 1)
        self._search.pick(row, number)

    def order(self, decision: Move) -> Order:
        """The best script that the table leaves open, now that others have moved."""
        unit = decision.unit
        plans: list[tuple[float, Script, Order]] = []
        for worth, script in self.allowed(decision):
            order = script.order
            if plans and (worth <= max(each[0] for each in plans) or len(plans) > _MEASURED):
                break
            moves = isinstance(order, Advance | Shuffle) and not decision.declaring
            plans.append(
                self._measured(decision, script, worth) if moves else (worth, script, order)
            )
        if not plans:
            return decision.charges[0].order if decision.must_charge else Hold()
        _, script, order = max(plans, key=lambda each: each[0])
        self.adopt(unit, script)
        return order

    def _measured(
        self, decision: Move, script: Script, worth: float
    ) -> tuple[float, Script, Order]:
        """A move's worth for as far as it really goes, by another route if its own is closed."""
        assert isinstance(script.order, Advance | Shuffle)
        writer = self._writers[self.rows[decision.unit]]
        here, router = writer.here, writer.router
        router.allowance = decision.allowance
        end = writer.measure(script).shape
        way, missed = _apart(here, script), _apart(end, script)
        if missed < min(_NEAR_ENOUGH, way / 2) or script.high != decision.unit.high:
            return worth, script, script.order
        gained, order = way - missed, script.order
        if gained < way / 3 and way > _NEAR_ENOUGH and isinstance(order, Advance):
            step = router.towards(order.to)
            if step.progress > gained:
                gained, order = step.progress, step.order
        if script.worth == _INSISTED and gained < way / 2:
            gained = 0.0
        # An order that gains nothing must lose to holding.
        return min(worth, _ASTRAY * worth * min(1.0, gained / max(way, 0.1)) - 0.01), script, order


def _apart(shape: Shape, script: Script) -> float:
    """How far a unit is from where a script would leave it, with the wheel that it lacks."""
    inches = hypot(script.x - shape.x, script.y - shape.y)
    if isinstance(shape, Box):
        inches += shape.half_width * hypot(script.ux - shape.ux, script.uy - shape.uy)
    return inches


def best_arrival(position: Position, places: Sequence[Shape]) -> int:
    """Where the last unit of a position does best to come on, if its friends stay as they are."""
    ours, ahead = position.ours, (0.0, position.battle.forwards(position.side))
    scripts = [[holding(shape, ahead)] for shape in ours.shapes[:-1]]
    scripts.append([holding(place, ahead) for place in places])
    spans = [range(row, row + len(each)) for row, each in enumerate(scripts)]
    model = TurnModel(position, scripts, {}, position.evaluator.goals(position.side))
    return best_plan(model, spans, [len(spans) - 1]).picks[-1] - spans[-1].start
