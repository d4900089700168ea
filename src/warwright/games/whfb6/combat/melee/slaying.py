"""Blows and shots that slay outright, in `odds` and `fight`, at a member who regenerates.

What they take does not come back, so they must be told from other blows. A strike that may hold one
is first thrown into a flag, with `OUTRIGHT` for each of them, and is then dealt from that flag.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from warwright.combat.aiming import OUTRIGHT, aimed, challenge_score, marking_outright
from warwright.combat.counts import Count, least
from warwright.combat.state import Flag, Pool, State
from warwright.combat.steps import AtOnce, SetFlag, Step, Strike, Test
from warwright.dice.exact import ExactCalculator
from warwright.dice.rolls import HIT, NOTHING, Score, Tree, repeat, score, total, with_parts
from warwright.games.whfb6.combat.regeneration import Regeneration


def with_any_slaying(steps: Sequence[Step], regeneration: Regeneration) -> list[Step]:
    """The same for each strike among some steps."""
    found: list[Step] = []
    for step in steps:
        strikes = step.steps if isinstance(step, AtOnce) else [step]
        if regeneration.members and all(isinstance(each, Strike) for each in strikes):
            assert isinstance(step, Strike | AtOnce)
            found += with_slaying_blows(step, regeneration)
        else:
            found.append(step)
    return found


def with_slaying_blows(step: Strike | AtOnce, regeneration: Regeneration) -> list[Step]:
    """Some strikes at a unit, as steps that also count what is lost for good."""
    unit, strikes = regeneration.unit, []
    for each in step.steps if isinstance(step, AtOnce) else [step]:
        assert isinstance(each, Strike)
        strikes += aimed(each, unit.track.axes) if each.target is unit.track else [each]
    before: list[Step] = []
    after: list[Step] = []
    for member in regeneration.members:
        pool, thrown = unit.pools[member], Flag("blows thrown")
        at_him = (each for each in strikes if list(each.target.pools) == [pool])
        marked = {each: _Marked(each, regeneration) for each in at_him}
        if marked:
            before += [each.throw(thrown) for each in marked.values()]
            before.append(_lose_for_good(pool, thrown, regeneration.for_good[member]))
            others = [marked[each].unmarked() if each in marked else each for each in strikes]
            strikes = [_deal(next(iter(marked)), thrown), *others]
            after.append(SetFlag(thrown, lambda _: 0))
    return [*before, AtOnce(strikes), *after]


class _Marked:
    """One strike at a member who has a track of his own."""

    def __init__(self, strike: Strike, regeneration: Regeneration) -> None:
        self.strike, self.notes = strike, regeneration.unit.notes
        (self.pool,) = strike.target.pools
        self._calculator = ExactCalculator()
        self._trees = cache(self._new_trees)
        self._capped = cache(self._new_capped)

    def throw(self, flag: Flag) -> Test:
        strike = self.strike
        return Test(strike.name, flag, strike.reads, lambda *counts: self._trees(*counts)[0])

    def unmarked(self) -> Strike:
        return self.strike._replace(blows=lambda _, *counts: self._trees(*counts)[1])

    def _new_trees(self, *counts: int) -> tuple[Tree, Tree]:
        """The marked blows and the usual ones. One of the two is `NOTHING`."""
        usual = self.strike.blows(self.pool, *counts)
        marked = marking_outright(usual)
        # Marks raise the highest total only if some blow can slay this target.
        if len(self._calculator.chances(marked)) == len(self._calculator.chances(usual)):
            return NOTHING, usual
        return self._capped(marked) if self.pool.models > 1 else marked, NOTHING

    def _new_capped(self, tree: Tree) -> Tree:
        """With no other blow worth more than one model's Wounds."""
        if isinstance(tree, Score):
            if not 1 < tree.amount < OUTRIGHT:
                return tree
            sentence = (
                "beside them, a blow of several wounds counts as single ones, up to a model's"
            )
            self.notes.assume("slaying blows", sentence)
            return score(min(tree.amount, self.pool.wounds))
        return with_parts(tree, self._capped)


def _lose_for_good(pool: Pool, thrown: Flag, for_good: Flag) -> SetFlag:
    def wounds(state: State) -> Count:
        models = state.models(pool)
        slain = least(state[thrown] // OUTRIGHT, models)
        # The first to fall takes with him what he had lost earlier in the round.
        lost = state.began.wounds(pool) - (models - slain) * pool.wounds
        return state[for_good] + least(lost - state[for_good], slain * pool.wounds) * (slain > 0)

    return SetFlag(for_good, wounds)


def _deal(strike: Strike, thrown: Flag) -> Strike:
    """The blows that slay are taken first, as they are on the table."""

    def reads(state: State) -> tuple[Count, Count]:
        return state[thrown], state.wounds(strike.target) if strike.overkill else 0

    def blows(pool: Pool, marked: int, left: int) -> Tree:
        if strike.overkill:
            return score(challenge_score([marked], left))
        slaying, others = divmod(marked, OUTRIGHT)
        return total([repeat(slaying, score(pool.wounds)), repeat(others, HIT)])

    return strike._replace(reads=reads, blows=blows, spills=False)
