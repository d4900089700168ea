"""The scripts of a game of alternating turns, in which each open charge gets a closer look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from warwright.tabletop.ai.planning.scripts import ScriptWriter
from warwright.tabletop.engine.decisions import PossibleCharge


class BlockScriptWriter(ScriptWriter):
    def _charges(self, charges: Sequence[PossibleCharge]) -> None:
        """A charge's own worth is what `foresee` finds, less what the model will count for it."""
        position, theirs = self.position, self.position.theirs
        evaluator: Any = position.evaluator
        for charge in charges:
            if charge.order.target not in theirs.units:
                continue
            super()._charges([charge])
            if foreseen := evaluator.foresee(self.unit, charge):
                script, column = self.scripts[-1], theirs.units.index(charge.order.target)
                won, lost = foreseen
                gain = position.stakes[column] * won / max(1.0, theirs.value[column]) - lost
                gain -= position.gains[int(script.in_flank), self.row, column]
                worth = float(gain) * script.chance * -position.weights.lost
                self.scripts[-1] = script._replace(worth=worth)
