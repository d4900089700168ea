"""What losing a round does to a Ninth Age unit: a Break Test, or Unstable's losses."""

from __future__ import annotations

from warwright.combat.counts import Count, everywhere, least, most, one_if, pick, rounded_up, within
from warwright.combat.morale import roll_under
from warwright.combat.state import State
from warwright.dice.rolls import Tree
from warwright.games.t9a.combat.combatant import Combatant

_STEADY_PENALTY = 2
WITH_REROLL = 16


class NinthAgeMorale:
    """One unit's formulas for one round. Each takes the margin by which it lost."""

    def __init__(self, unit: Combatant, enemy: Combatant | None, number: int) -> None:
        self.unstable = unit.for_survivors(number, lambda es: all(e.has("unstable") for e in es))
        self._stubborn = unit.for_survivors(number, lambda es: any(e.has("stubborn") for e in es))
        self._beacon = unit.for_survivors(number, lambda es: any(e.has("beacon") for e in es))
        unstable = [unit.effects(member, number).has("unstable") for member in unit.members]
        self.may_crumble = any(all(unstable[n] for n in stage) for stage in unit.track.stages)
        self.may_break = not all(unstable)
        self._ranks = unit.ranks(number, enemy)
        self._enemy_ranks = enemy.ranks(number, unit) if enemy else None
        self._solid_at = unit.solid_at()
        if self.may_break:
            unit.notes.use("break-test", "steady", "solid")
            self._discipline = unit.discipline(number)
            self._steadfast = unit.for_survivors(number, lambda es: es[0].has("steadfast"))

    def _formation(self, state: State) -> tuple[Count, Count, Count]:
        """Its Proper Ranks, and whether it is Steady and whether Solid."""
        ranks = self._ranks(state)
        steady = ranks > self._enemy_ranks(state) if self._enemy_ranks else False
        return ranks, steady, ranks >= self._solid_at

    def test_number(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        """What `break_roll` needs to know of the Break Test, or 0 if none is taken."""
        ranks, steady, solid = self._formation(state)
        steadfast = (steady & solid) | ((self._steadfast(state) > 0) & (ranks > 0))
        most_penalty = pick(steadfast, 0, pick(steady, _STEADY_PENALTY, 100))
        penalty = _halved_if(self._stubborn(state), least(lost_by, most_penalty))
        number = within(self._discipline(state) + modifier - penalty, 1, 12)
        return (number + WITH_REROLL * self._beacon(state)) * (1 - self.unstable(state))

    def losses(self, state: State, lost_by: Count) -> Count:
        """The Health Points that Unstable takes."""
        losses = _halved_if(self._stubborn(state), lost_by)
        if not everywhere((beacon := self._beacon(state)) == 0):
            _, steady, solid = self._formation(state)
            losses = losses - beacon * (1 + one_if(steady) + one_if(solid))
        return most(losses, 0) * self.unstable(state)


def break_roll(number: int, broken: Tree) -> Tree:
    reroll, needs = divmod(number, WITH_REROLL)
    return roll_under("Break Test", needs, broken, reroll=bool(reroll))


def _halved_if(stubborn: Count, amount: Count) -> Count:
    return amount if everywhere(stubborn == 0) else pick(stubborn, rounded_up(amount, 2), amount)
