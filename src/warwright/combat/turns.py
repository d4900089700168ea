"""Whose turn a round of a fight is, in games where the players take whole turns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from warwright.combat.counts import Count, one_if
from warwright.combat.state import BROKEN, Flag, Side, State
from warwright.combat.steps import SetFlag, Step, Test, always
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import on_d6


class PlayerTurns:
    """Keeping track of the turn doubles a fight's work, so it is done only where it matters.

    `endings` has the steps that end a side's turn, for each side whose turn matters.
    """

    def __init__(
        self, charger: Side | None, notes: Notes, endings: Mapping[Side, Sequence[Step]]
    ) -> None:
        self.flag = Flag("A's turn", start=charger is Side.A)
        self.lasting: tuple[Flag, ...] = (self.flag,) if endings else ()
        self.before: list[Step] = []
        self._endings = endings
        if endings and charger:
            notes.assume("turns", "round 1 is the charger's turn")
        elif endings:
            notes.assume("turns", "round 1 is either side's turn, with even chances")
            self.before.append(Test("turn", self.flag, always, lambda: on_d6("whose turn", 4)))

    def whose(self, flags: Mapping[Flag, int]) -> Side:
        return Side.A if flags[self.flag] else Side.B

    def closing(self, flags: Mapping[Flag, int]) -> list[Step]:
        """The last steps of a round, which pass the turn to the other side."""
        if not self._endings:
            return []
        following = 1 - flags[self.flag]
        return [*self._endings.get(self.whose(flags), ()), SetFlag(self.flag, lambda _: following)]


def goes_on(state: State) -> Count:
    """1 if there will be another round. What happens between two turns matters only then."""
    return one_if((state[BROKEN] == 0) & state.standing(Side.A) & state.standing(Side.B))
