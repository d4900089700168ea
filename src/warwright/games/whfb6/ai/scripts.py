"""The moves that a Warhammer block has besides the usual ones."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from warwright.games.whfb6.ai.table import TableEvaluator
from warwright.games.whfb6.combat.combatant import LANCE_FILES
from warwright.tabletop.ai.blocks.scripts import BlockScriptWriter
from warwright.tabletop.ai.figures import Goal, Script
from warwright.tabletop.ai.planning.position import Position
from warwright.tabletop.ai.planning.roles import Role, Task
from warwright.tabletop.engine.decisions import PossibleCharge
from warwright.tabletop.engine.orders import Reform
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.footprints import formation_at

_ASKEW = 0.35
"""A block looks for a flank if its prey is this angle to one side."""
_SLOW_WHEEL = 0.3
"""It thinks of a reform if a whole move's wheel would still leave this angle."""
_LEVEL, _OUT_OF_LINE = 0.9, 0.18
"""The cosine within which a block faces with the line, and what turning from it costs."""
_FULL_RANK = 4


class WarhammerScriptWriter(BlockScriptWriter):
    def __init__(self, position: Position, row: int, task: Task, pace: float) -> None:
        assert isinstance(position.evaluator, TableEvaluator)
        position.evaluator.shun_for(position.ours.units[row])
        super().__init__(position, row, task, pace)

    def write(self, goals: Sequence[Goal], charges: Sequence[PossibleCharge]) -> list[Script]:
        scripts, block, outline = super().write(goals, charges), self.block, self.outline
        if block and outline.march and not outline.pivot:
            angle = abs(self._angle(*self.facing))
            if angle - outline.march / (2 * block.half_width) > _SLOW_WHEEL:
                self._reform(block)
            is_near = self.gaps[self.task.prey] < outline.march + outline.charge
            if is_near and angle > _ASKEW and self.task.role is not Role.SHOOTER:
                inches = outline.march - (angle + _ASKEW) * 2 * block.half_width
                if inches > 1:
                    self.go("go by and wheel in", (block.ux, block.uy), inches, self.prey.middle)
        is_far = self.gaps[self.task.prey] > outline.march + outline.charge
        if block and (is_far or self.position.battle.turn == 1) and not self.is_detour:
            return [self._in_line(script, block) for script in scripts]
        return scripts

    def _in_line(self, script: Script, block: Box) -> Script:
        """A block that wheels while it is far from its prey crosses the front of its neighbours."""
        if script.target or block.uy * self.position.battle.forwards(self.unit.side) < _LEVEL:
            return script
        across = max(0.0, abs(script.ux) - abs(block.ux))
        return script._replace(worth=script.worth - _OUT_OF_LINE * across * self.outline.value)

    def _reform(self, block: Box) -> None:
        """To face its prey. A reform changes the width, so it takes the nearest that will do."""
        unit = self.unit
        files = unit.files + (1 if unit.files <= _FULL_RANK else -1)
        if unit.files == LANCE_FILES or not _FULL_RANK <= files <= unit.models:
            return
        place, _ = formation_at(unit, files, block.middle, self.facing)
        if self.position.battle.is_free(unit, place):
            pose = *block.middle, *self.facing
            order = Reform(files, self.prey.middle)
            self.scripts.append(Script("reform", order, *pose, inf, self._progress(*pose)))
