"""Whose turn a round of a fight is, in games where the players take whole turns."""

from __future__ import annotations

from collections.abc import Mapping

from warwright.combat.counts import Count, one_if
from warwright.combat.state import BROKEN, Flag, Side, State
from warwright.combat.steps import Let, Step, Test, always
from warwright.core.rules.notes import Notes
from warwright.dice.rolls import on_d6


class Turn:
    """Its flag lasts, and so doubles a fight's work. Make one only where the turn matters."""

    def __init__(self, charger: Side | None, notes: Notes) -> None:
        self.flag = Flag("A's turn", start=charger is Side.A)
        self.before: list[Step] = []
        if charger:
            notes.assume("turns", "round 1 is the charger's turn")
        else:
            notes.assume("turns", "round 1 is either side's turn, with even chances")
            self.before.append(Test("turn", self.flag, always, lambda: on_d6("whose turn", 4)))

    def whose(self, flags: Mapping[Flag, int]) -> Side:
        return Side.A if flags[self.flag] else Side.B

    def passing(self, flags: Mapping[Flag, int]) -> Let:
        """The last step of a round."""
        following = 1 - flags[self.flag]
        return Let(self.flag, lambda _: following)


def goes_on(state: State) -> Count:
    """1 if there will be another round. What happens between two turns matters only then."""
    return one_if((state[BROKEN] == 0) & state.standing(Side.A) & state.standing(Side.B))
