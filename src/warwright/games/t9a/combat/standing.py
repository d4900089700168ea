"""The facts about a unit that change as a melee goes on, such as how many ranks it has left."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from warwright.combat.aiming import IN_A_CHALLENGE
from warwright.combat.counts import Count, band, one_if, pick
from warwright.combat.state import Pool, State
from warwright.core.rules.effects import Facts
from warwright.games.t9a.combat.combatant import Combatant
from warwright.games.t9a.units.words.conditions import OF_A_MELEE

OF_A_MEMBER = ("hp lost", "hp left")
"""They are asked only of a single model."""
CHANGING = frozenset(("ranks", "models", *OF_A_MEMBER, *OF_A_MELEE))

Values: TypeAlias = tuple[int, ...]


class _Question(NamedTuple):
    fact: str
    edges: list[int]
    """The values at which some effect starts or stops."""
    member: int | None = None


class Standing:
    """Only the facts that some effect waits for are read, and mostly there are none."""

    def __init__(self, unit: Combatant, enemy: Combatant | None, round_number: int) -> None:
        self._unit, self._enemy = unit, enemy
        self._known = {f"target {enemy.block.engaged_in}": True} if enemy else {}
        self._questions: list[_Question] = []
        wanted = CHANGING & frozenset().union(*map(unit.awaits, unit.members))
        for fact in sorted(wanted if enemy else wanted - OF_A_MELEE.keys()):
            singles = [n for n, member in enumerate(unit.members) if member.models == 1]
            members: Sequence[int | None] = singles if fact in OF_A_MEMBER else [None]
            self._questions += [_Question(fact, unit.kit.bounds(fact), n) for n in members]
        if self._questions:
            self._ranks = unit.ranks(round_number, enemy)
            self._enemy_ranks = enemy.ranks(round_number, unit) if enemy else self._ranks

    def __len__(self) -> int:
        return len(self._questions)

    def read(self, state: State, formed: State) -> tuple[Count, ...]:
        """Health Points are read from `state`, and the unit's formation from `formed`."""
        return tuple([band(self._answer(q, state, formed), q.edges) for q in self._questions])

    def _answer(self, question: _Question, state: State, formed: State) -> Count:
        fact, unit = question.fact, self._unit
        if question.member is not None:
            left = state.wounds(unit.pools[question.member])
            return left if fact == "hp left" else unit.members[question.member].stats.hp - left
        if fact == "duel":
            return state[IN_A_CHALLENGE]
        if fact in ("ranks", "steady", "outranked"):
            ours, theirs = self._ranks(formed), self._enemy_ranks(formed)
        else:
            ours, theirs = (_models(formed, each.pools) for each in (unit, self._enemy or unit))
        if fact in ("ranks", "models"):
            return ours
        return one_if(ours > theirs if fact in ("steady", "outnumbering") else ours < theirs)

    def facts(self, values: Values, member: int) -> Facts:
        """What holds for one member, given what was `read`."""
        answers = zip(self._questions, values, strict=True)
        return self._known | {q.fact: value for q, value in answers if q.member in (None, member)}

    def possible(self) -> list[Values]:
        return list(product(*(dict.fromkeys([0, *each.edges]) for each in self._questions)))

    def choose(self, state: State, formed: State, value: Callable[[Values], Count]) -> Count:
        """In each state, the value for the facts that hold there."""
        found, chosen = self.read(state, formed), 0
        if all(isinstance(each, int) for each in found):
            return value(found)
        for values in self.possible():
            holds: Count = True
            for one, other in zip(found, values, strict=True):
                holds = holds & (one == other)
            chosen = pick(holds, value(values), chosen)
        return chosen


def _models(state: State, pools: Sequence[Pool]) -> Count:
    return sum(state.models(pool) for pool in pools)
