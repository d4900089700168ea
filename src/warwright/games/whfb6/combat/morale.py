"""Leadership in Warhammer, and what losing a round does: a Break test, or wounds instead."""

from __future__ import annotations

from functools import cache

from warwright.combat.counts import Count, everywhere, most, pick, within
from warwright.combat.defeat import (
    HIGHEST_TWO_OF_THREE,
    LOWEST_TWO_OF_THREE,
    RE_ROLL,
    RE_ROLL_A_PASS,
    Loss,
    Morale,
    packed_test,
)
from warwright.combat.state import Formula, State, starting_state
from warwright.core.rules.effects import Effects
from warwright.dice.notation import TWO_D6
from warwright.dice.rolls import Tree, roll, score
from warwright.games.whfb6.combat.combatant import FIRST_ROUND, Combatant, LiveMember, Moment
from warwright.games.whfb6.combat.fear import fears_by_stage, outnumbered

_HOPELESS = 1
"""What a test needs that no roll can pass."""

_NOT_STUBBORN = -99
_UNLED = ("unruly", "own leadership")
_ON_DEFEAT = ("crumbles", "unstable", "unbreakable", "tests")
"""What a beaten unit does: the first of these words that it has, or else the last."""
_RE_ROLLS = {
    "Fear": ("re-roll psychology", "re-roll fear"),
    "Terror": ("re-roll psychology", "re-roll fear"),
    "Panic": ("re-roll psychology", "re-roll panic"),
    "Stupidity": ("re-roll psychology",),
    "Rally": ("re-roll rally",),
}


def leadership(unit: Combatant, moment: Moment = FIRST_ROUND) -> Formula:
    def best(left: list[LiveMember]) -> int:
        values = [s.member.stats.ld + s.effects.total("ld") for s in left]
        if unit.kit.says("general") and not any(map(left[0].effects.has, _UNLED)):
            values += [s.effects.highest("general") or 0 for s in left]
        return int(within(max(values) + left[0].effects.total("to tests"), 0, 10))

    if unit.regiment.masters:
        unit.notes.use("herd-leadership")
    return unit.for_survivors(moment, best)


def _stubborn_leadership(left: list[LiveMember]) -> int:
    """What a Stubborn unit tests on whatever the margin: the best of its Stubborn models."""

    def is_stubborn(effects: Effects) -> bool:
        guards = left[0].member.kit.says("bodyguard") and any(
            s.effects.has("commands") for s in left
        )
        return effects.has("stubborn") or (guards and effects.has("bodyguard"))

    if not is_stubborn(left[0].effects):
        return _NOT_STUBBORN
    own = (s.member.stats.ld + s.effects.total("ld") for s in left if is_stubborn(s.effects))
    return int(within(max(own) + left[0].effects.total("to tests"), 0, 10))


def _dice_modifiers(unit: Combatant, moment: Moment, *re_rolls: str) -> Formula:
    def packed(left: list[LiveMember]) -> int:
        """A help and the hindrance that is its opposite cancel out."""
        own = left[0].effects
        again = any(s.effects.has(word) for s in left for word in re_rolls)
        dice = (0, LOWEST_TWO_OF_THREE, HIGHEST_TWO_OF_THREE)
        repeats = (0, RE_ROLL, RE_ROLL_A_PASS)
        return (
            dice[own.has("cold-blooded") - own.has("worst two")]
            + repeats[again - own.has("doubts tests")]
        )

    return unit.for_survivors(moment, packed)


def leadership_test(
    unit: Combatant, moment: Moment = FIRST_ROUND, modifier: int = 0, kind: str = ""
) -> Formula:
    """A formula for a Leadership test, such as of Fear, as a number for `leadership_roll`."""
    unit.notes.use("leadership-test")
    moment = unit.testing(moment, kind)
    best = leadership(unit, moment)
    least = _least_needed(unit, moment) if kind else lambda _: _HOPELESS
    dice = _dice_modifiers(unit, moment, "re-roll tests", *_RE_ROLLS.get(kind, ()))
    return lambda state: most(within(best(state) + modifier, 0, 12), least(state)) + dice(state)


def _least_needed(unit: Combatant, moment: Moment) -> Formula:
    """A unit that always passes a test needs no less than any dice may show."""
    if not unit.kit.says("passes"):
        return lambda _: _HOPELESS
    return unit.for_survivors(moment, lambda left: 12 if left[0].effects.has("passes") else 1)


def plain_test(unit: Combatant, modifier: int = 0, kind: str = "") -> tuple[Tree, int]:
    """The dice of a Leadership test of the unit as it stands, and the most that they may show."""
    packed = int(leadership_test(unit, modifier=modifier, kind=kind)(starting_state(unit.track)))
    return leadership_roll(packed), packed % RE_ROLL


def leadership_roll(packed: int) -> Tree:
    return packed_test("Leadership", packed)


def _near_undead_standard(unit: Combatant, moment: Moment) -> Formula | None:
    """A formula that is 1 while a Battle Standard helps an army book's undead, if one can."""
    is_near = unit.kit.holds("near-battle-standard")
    if not (unit.regiment.from_an_army_book and (is_near or unit.kit.says("army standard"))):
        return None
    unit.notes.use("undead-battle-standard")
    if is_near:
        return unit.any_has("re-roll break", moment)
    return unit.any_has("army standard", moment)


class WarhammerMorale(Morale):
    test_name = "Leadership"

    def __init__(self, unit: Combatant, enemy: Combatant | None, moment: Moment) -> None:
        # The defeat has already ended any frenzy.
        moment = moment._replace(lost_frenzy=moment.lost_frenzy | {unit.side})

        def on_defeat(left: list[LiveMember]) -> int:
            return next((n for n, w in enumerate(_ON_DEFEAT[:-1]) if left[0].effects.has(w)), -1)

        self.track = unit.track
        self.on_defeat = [_ON_DEFEAT[index] for index in unit.by_stage(moment, on_defeat)]
        """For each stage of its losses."""
        self.may_break = "tests" in self.on_defeat
        losses = {
            "crumbles": Loss("Crumbling", self.crumbling, score),
            "unstable": Loss("Instability", self.instability, cache(self.instability_roll)),
        }
        self.losses = [loss for word, loss in losses.items() if word in self.on_defeat]
        self._spared = _near_undead_standard(unit, moment) if "crumbles" in self.on_defeat else None
        self._fewer: Formula = lambda _: 0
        if self.losses and unit.kit.says("holds together"):
            self._fewer = unit.for_survivors(
                moment, lambda left: left[0].effects.total("holds together")
            )
        if "unstable" not in self.on_defeat:
            moment = unit.testing(moment, "Break")
        if self.may_break or "unstable" in self.on_defeat:
            self._leadership = leadership(unit, moment)
        self._breaks_in_fear: Formula | None = None
        if not self.may_break:
            return
        unit.notes.use("break-test")
        self._dice = _dice_modifiers(unit, moment, "re-roll break", "re-roll tests")
        self._least = _least_needed(unit, moment) if unit.kit.says("passes") else None
        self._stubborn = unit.for_survivors(moment, _stubborn_leadership)
        if enemy and any(fears_by_stage(unit, enemy, moment)):
            unit.notes.use("fear-breaks")
            if unit.kit.says("frenzy"):
                unit.notes.use("frenzy-then-fear")
            self._breaks_in_fear = outnumbered(unit, enemy, moment)

    def _only_if(self, word: str, state: State, amount: Count) -> Count:
        """`amount` in the states in which a defeat means `word` to the unit, and otherwise 0."""
        applies = state.by_exposed(self.track, [each == word for each in self.on_defeat])
        return amount if everywhere(applies) else amount * applies

    def test_number(self, state: State, lost_by: Count, modifier: int = 0) -> Count:
        number = self._leadership(state) - lost_by
        if not everywhere((stubborn := self._stubborn(state)) == _NOT_STUBBORN):
            number = most(number, stubborn)
        number = within(number + modifier, _HOPELESS, 12)
        if self._breaks_in_fear:
            number = pick(self._breaks_in_fear(state), _HOPELESS, number)
        if self._least:
            number = most(number, self._least(state))
        return self._only_if("tests", state, number + self._dice(state))

    def crumbling(self, state: State, lost_by: Count) -> tuple[Count]:
        wounds = lost_by - self._fewer(state) - (self._spared(state) if self._spared else 0)
        return (self._only_if("crumbles", state, most(wounds, 0)),)

    def instability(self, state: State, lost_by: Count) -> tuple[Count, Count, Count]:
        """The arguments of `instability_roll`."""
        margin = self._only_if("unstable", state, most(lost_by, 0))
        return self._leadership(state), self._fewer(state), margin

    def instability_roll(self, best: int, fewer: int, lost_by: int) -> Tree:
        """The wounds that it takes, which are all that it has if it rolls over its Leadership."""

        def wounds(shown: int) -> Tree:
            return score(self.track.start if shown > best else shown + lost_by - best - fewer)

        return roll("instability", TWO_D6, wounds) if lost_by else score(0)
