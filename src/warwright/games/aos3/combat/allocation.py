"""From blows to wounds lost: first wounds that are negated, wards that rebound, and bodyguards.

Where one throw decides two numbers, its tree scores both as the digits of one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State
from warwright.combat.steps import Let, Reads, Rolls, Step, Strike, Test
from warwright.dice.rolls import HIT, NOTHING, Roll, Tree, score, total
from warwright.games.aos3.combat.attacks import Mortal
from warwright.games.aos3.combat.bodyguard import Bodyguard
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.marked import most_mortals, rewritten
from warwright.games.aos3.combat.scene import Scene


class Harm(NamedTuple):
    """Wounds on their way to a side's exposed pool. The trees take the counts that were read."""

    name: str
    reads: Reads
    blows: Rolls
    sure: Rolls | None = None
    """More blows, which nothing can negate."""
    outright: bool = False
    """Whether it slays models without allocating wounds."""
    cases: Callable[[], Iterable[tuple[int, ...]]] | None = None
    """For attacks: the counts at which they could deal the most mortal wounds."""


class Victim:
    """One side as it takes wounds in one round."""

    def __init__(
        self, unit: Combatant, enemy: Combatant, moment: Moment, guard: Bodyguard | None = None
    ) -> None:
        self.unit = unit
        self.guard = guard
        self._scene = Scene(unit, enemy, moment)
        self._spent = Flag("first wound negated")
        self._shrugs = self._each("shrugs", lambda index: self._scene.effects(index).has("shrugs"))

    def _each(self, word: str, value: Callable[[int], int]) -> list[int]:
        says = self.unit.kit.says(word)
        return [value(index) if says else 0 for index in range(len(self.unit.pools))]

    def next_phase(self) -> list[Step]:
        return [Let(self._spent, lambda _: 0)] if any(self._shrugs) else []

    def suffer(self, harm: Harm, rebounds: Flag | None = None) -> tuple[list[Step], bool]:
        """The steps, and whether they add any mortal wounds that rebound to that flag."""
        track = self.unit.track
        base = self._rebound_base(harm) if rebounds else 1
        if harm.outright or not (any(self._shrugs) or self.guard or base > 1):

            def blows(_: object, *counts: int) -> Tree:
                return total([harm.blows(*counts), harm.sure(*counts) if harm.sure else NOTHING])

            return [Strike(harm.name, track, harm.reads, blows)], False
        wounds, sure = Flag("wounds"), Flag("sure wounds")
        steps: list[Step] = []
        if harm.sure:
            steps += self._throw(harm.name, sure, harm.reads, harm.sure)
        if rebounds and base > 1:
            steps += self._rebounding(harm, wounds, rebounds, base)
        else:
            steps += self._throw(harm.name, wounds, harm.reads, harm.blows)

        def negates(state: State) -> Count:
            fresh = (state[wounds] > 0) & (state[self._spent] == 0)
            return one_if(fresh) * state.by_exposed(track, self._shrugs)

        if any(self._shrugs):
            self.unit.notes.use("godbone-after-ward")
            negated = Flag("negated")
            steps += [
                Let(negated, negates),
                Let(wounds, lambda state: state[wounds] - state[negated]),
                Let(self._spent, lambda state: state[self._spent] + state[negated]),
                *forget(negated),
            ]
        taken = Strike(harm.name, track, lambda s: (s[wounds] + s[sure],), lambda _, n: score(n))
        return [*steps, taken, *forget(wounds, sure)], base > 1

    def _throw(self, name: str, flag: Flag, reads: Reads, blows: Rolls) -> list[Step]:
        if self.guard:
            return self.guard.throw(name, flag, reads, blows)
        return [Test(name, flag, reads, blows)]

    def _rebound_base(self, harm: Harm) -> int:
        """One more than the most mortal wounds that could rebound."""
        if harm.cases is None or not self.unit.kit.says("rebounds"):
            return 1
        return 1 + max(most_mortals(harm.blows(*counts)) for counts in harm.cases())

    def _rebounding(self, harm: Harm, wounds: Flag, rebounds: Flag, base: int) -> list[Step]:
        track = self.unit.track
        on = self._each("rebounds", lambda i: self._scene.effects(i).lowest("rebounds") or 0)
        point = score(base)

        @cache
        def rewriter(needs: int) -> Callable[[Tree], Tree]:
            def leaf(tree: Tree) -> Tree | None:
                ward = tree.parts[0] if isinstance(tree, Mortal) else None
                if not (needs and isinstance(ward, Roll)):
                    return point if tree is HIT else None
                branches = {
                    face: point if result is HIT else HIT if face >= needs else NOTHING
                    for face, result in ward.branches.items()
                }
                return Roll(ward.name, ward.dice, branches, ward.reroll)

            return rewritten(leaf)

        def reads(state: State) -> tuple[Count, ...]:
            return state.by_exposed(track, on) * (state.wounds(track) > 0), *harm.reads(state)

        return [
            Test(harm.name, wounds, reads, lambda needs, *n: rewriter(needs)(harm.blows(*n))),
            Let(rebounds, lambda state: state[wounds] % base),
            Let(wounds, lambda state: state[wounds] // base),
        ]


def forget(*flags: Flag) -> list[Step]:
    """Clear flags that have served, so that throws which came to the same can be merged."""
    return [Let(flag, lambda _: 0) for flag in flags]
