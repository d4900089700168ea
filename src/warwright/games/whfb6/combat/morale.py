"""Leadership in Warhammer, and what losing a round does: a Break test, or wounds instead."""

from __future__ import annotations

from collections.abc import Callable

from warwright.combat.counts import Count, everywhere, most, pick, within
from warwright.combat.morale import roll_under
from warwright.combat.state import State
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import HIT, Tree, roll, score
from warwright.games.whfb6.combat.combatant import Combatant, Formula, LiveMember, Moment

# A test is packed into one count: the roll that it needs, plus these.
RE_ROLL = 16
_COLD_BLOOD = 32
_HOPELESS = 1

_FATES = ("crumbles", "unstable", "unbreakable", "tests")


def leadership(unit: Combatant, moment: Moment) -> Formula:
    def best(left: list[LiveMember]) -> int:
        values = [s.member.stats.ld + s.effects.total("ld") for s in left]
        if unit.kit.says("general") and not left[0].effects.has("unruly"):
            values += [s.effects.highest("general") or 0 for s in left]
        return int(within(max(values), 0, 10))

    if unit.regiment.masters:
        unit.notes.use("herd-leadership")
    return unit.for_survivors(moment, best)


def _dice_modifiers(unit: Combatant, moment: Moment, *re_rolls: str) -> Formula:
    def packed(left: list[LiveMember]) -> int:
        again = any(s.effects.has(word) for s in left for word in re_rolls)
        return RE_ROLL * again + _COLD_BLOOD * left[0].effects.has("cold-blooded")

    return unit.for_survivors(moment, packed)


def leadership_test(unit: Combatant, moment: Moment, modifier: int = 0) -> Formula:
    """A formula for what `leadership_roll` needs to know of a plain Leadership test."""
    unit.notes.use("leadership-test")
    best, manner = leadership(unit, moment), _dice_modifiers(unit, moment, "re-roll tests")
    return lambda state: within(best(state) + modifier, _HOPELESS, 12) + manner(state)


def leadership_roll(packed: int, failed: Tree = HIT) -> Tree:
    cold, rest = divmod(packed, _COLD_BLOOD)
    again, number = divmod(rest, RE_ROLL)
    dice = TWO_D6.with_spare(-cold)
    return roll_under("Leadership", number, failed, dice=dice, reroll=bool(again))


def fear_causers(enemy: Combatant, moment: Moment) -> list[int]:
    """The members of a unit that cause Fear."""
    members = enumerate(enemy.members)
    return [n for n, member in members if enemy.effects(member, moment).has("fear")]


def fears(unit: Combatant, enemy: Combatant, moment: Moment) -> list[int]:
    """For each stage of a unit's losses, whether it fears the enemy."""
    if not enemy.kit.says("fear"):
        return [False] * len(unit.track.stages)

    def afraid(left: list[LiveMember]) -> bool:
        return not (left[0].effects.has("immune") or any(s.effects.has("fear") for s in left))

    stages = unit.by_stage(moment, afraid)
    if not any(stages) or not fear_causers(enemy, moment):
        return [False] * len(stages)
    if enemy.regiment.masters and 1 in fear_causers(enemy, moment):
        unit.notes.use("masters-and-psychology")
    return stages


def outnumbered(unit: Combatant, enemy: Combatant, moment: Moment) -> Formula:
    """A formula for whether the enemy's fearsome models have the greater Unit Strength."""
    own, theirs = unit.strength(), enemy.strength(fear_causers(enemy, moment))
    return lambda state: theirs(state) > own(state)


class WarhammerMorale:
    """One unit's formulas for a round that it loses. Each takes the margin."""

    def __init__(self, unit: Combatant, enemy: Combatant | None, moment: Moment) -> None:
        # The defeat has already ended any frenzy.
        moment = moment._replace(lost_frenzy=moment.lost_frenzy | {unit.side})
        self.unit = unit

        def fate(left: list[LiveMember]) -> int:
            return next((n for n, w in enumerate(_FATES[:-1]) if left[0].effects.has(w)), 3)

        self._stages = [_FATES[n] for n in unit.by_stage(moment, fate)]
        self.fate = self._stages[0]
        """What a defeat means to it as it stands: one of `_FATES`."""
        self.fates = set(self._stages)
        """All that one can mean, as its members fall."""
        if self.fates & {"tests", "unstable"}:
            self._leadership = leadership(unit, moment)
        self._breaks_in_fear: Callable[[State], Count] | None = None
        if "tests" not in self.fates:
            return
        unit.notes.use("break-test")
        self._dice_modifiers = _dice_modifiers(unit, moment, "re-roll break", "re-roll tests")
        self._stubborn = unit.for_survivors(moment, lambda left: left[0].effects.has("stubborn"))
        if enemy and any(afraid := fears(unit, enemy, moment)):
            unit.notes.use("fear-breaks", *(["frenzy-then-fear"] * unit.kit.says("frenzy")))
            fewer = outnumbered(unit, enemy, moment)
            self._breaks_in_fear = lambda state: (
                fewer(state) & (state.by_exposed(unit.track, afraid) > 0)
            )

    def _where(self, fate: str, state: State, amount: Count) -> Count:
        applies = state.by_exposed(self.unit.track, [stage == fate for stage in self._stages])
        return amount if everywhere(applies) else amount * applies

    def test_number(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        """What `leadership_roll` needs to know of the Break test, or 0 if none is taken."""
        penalty = pick(self._stubborn(state) > 0, 0, lost_by)
        number = within(self._leadership(state) + modifier - penalty, _HOPELESS, 12)
        if self._breaks_in_fear:
            number = pick(self._breaks_in_fear(state), _HOPELESS, number)
        return self._where("tests", state, number + self._dice_modifiers(state))

    def crumbled(self, state: State, lost_by: Count) -> Count:
        return self._where("crumbles", state, most(lost_by, 0))

    def instability(self, state: State, lost_by: Count) -> tuple[Count, Count]:
        """What `unstable_roll` needs to know."""
        return self._leadership(state), self._where("unstable", state, most(lost_by, 0))

    def unstable_roll(self, best: int, lost_by: int) -> Tree:
        """The wounds that it takes."""

        def wounds(shown: int) -> Tree:
            return score(self.unit.track.start if shown > best else shown + lost_by - best)

        return roll("instability", TWO_D6, wounds) if lost_by else score(0)
