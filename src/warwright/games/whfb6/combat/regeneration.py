"""Regeneration: wounds that come back after a phase's attacks."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State, Track
from warwright.combat.steps import Heal, SetFlag, Step
from warwright.core.rules.effects import Effects
from warwright.dice.rolls import NOTHING, Tree, on_d6, repeat, score, total
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant


def regained(own: Effects, wounds: int, overkill: int = 0) -> Tree:
    """How many of some lost wounds come back. The first to do so undoes any overkill as well."""
    needs = own.lowest("regenerates")
    if needs is None:
        return NOTHING
    each = on_d6("regeneration", needs)
    if not overkill:
        return repeat(wounds, each)
    tree: Tree = NOTHING
    for rest in range(wounds):
        tree = on_d6("regeneration", needs, total([score(overkill + 1), repeat(rest, each)]), tree)
    return tree


class Regeneration:
    """That of one unit, in `odds` and `fight`. A member who regenerates has a track of his own."""

    def __init__(self, unit: Combatant, burns: list[bool]) -> None:
        """`burns` says for each kind of attack that the unit faces whether it is flaming."""
        self.unit = unit
        able = [n for n, member in enumerate(unit.members) if member.kit.says("regenerates")]
        self.members = [] if burns and all(burns) else able
        self.lasting = (Flag(f"{unit.name} burnt"),) if self.members and any(burns) else ()
        """Where only some attacks are flaming, the flag that one of those has wounded."""
        self.for_good = {member: Flag("slain outright") for member in self.members}
        """For each member, the wounds of this round that went with models slain outright."""

    def around_flames(self, steps: list[Step]) -> list[Step]:
        """The steps of some flaming attacks, and those that note whether they wounded."""
        if not self.lasting:
            return steps
        (burnt,), before = self.lasting, Flag("wounds before the flames")
        pools = [self.unit.pools[member] for member in self.members]

        def wounds(state: State) -> Count:
            return sum(state.wounds(pool) for pool in pools)

        return [
            SetFlag(before, wounds),
            *steps,
            SetFlag(burnt, lambda s: one_if((s[burnt] > 0) | (wounds(s) < s[before]))),
            SetFlag(before, lambda _: 0),
        ]

    def steps(self, tracks: Sequence[Track]) -> list[Step]:
        pools = self.unit.pools
        return [self._heal(n, t) for n in self.members for t in tracks if pools[n] in t.pools]

    def _heal(self, member: int, track: Track) -> Heal:
        unit, pool = self.unit, self.unit.pools[member]
        own = unit.effects(unit.members[member], FIRST_ROUND)

        def reads(state: State) -> tuple[Count, Count]:
            unburnt = sum(state[flag] for flag in self.lasting) == 0
            return (state.lost(pool) - state[self.for_good[member]]) * unburnt, state.excess(track)

        return Heal("Regeneration", track, reads, lambda *counts: regained(own, *counts))
