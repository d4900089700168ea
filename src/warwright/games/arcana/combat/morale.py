"""Morale in Armies of Arcana: when a unit tests, what it needs, and what failure costs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from warwright.combat.counts import Count, most, pick
from warwright.combat.state import State
from warwright.core.rules.effects import Effects
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D3, TWO_D6
from warwright.dice.rolls import NOTHING, Tree, roll, score
from warwright.games.arcana.combat.combatant import Combatant, Standing
from warwright.games.arcana.units.regiment import FULL_RANK

SURE_PASS, BEST_TEST = 2, 11
"""A 2 always passes, and a 12 always fails."""

FLEES, LOSES_WOUNDS, UNHARMED = range(3)
"""What a unit does when it fails."""

WOUNDS_PER_POINT = 2
"""The wounds lost in a turn that take 1 from a test."""
_RALLY_SHARE = 4


class ArcanaMorale:
    """One unit's morale in one round, as formulas that `fight` and battles both use."""

    def __init__(self, unit: Combatant, enemies: Sequence[Combatant], number: int) -> None:
        self.unit = unit
        self.enemies = enemies
        self._number = number
        self._effects = [unit.effects(member, number) for member in unit.members]
        self._morale = unit.as_they_fall(self._led)
        self._fears = [fear for enemy in enemies if (fear := self._fear_of(enemy))]
        unit.notes.use("morale-test", "morale-limits", "numbers")
        for each in (unit, *enemies):
            if not each.skirmishing and each.block.files < FULL_RANK:
                unit.notes.use("a11")

    def _led(self, standing: Standing) -> int:
        """The Morale of the first member left, as the best leader with it raises that."""
        unit, effects = self.unit, self._effects
        own, *others = (unit.morale(unit.members[n], effects[n], self._number) for n in standing)
        leaders = [
            (unit.members[n], level, limit)
            for n, limit in zip(standing[1:], others, strict=True)
            if (level := effects[n].highest("leadership")) and not effects[n].has("no leadership")
        ]
        return unit.raised_by(own, leaders, "Leadership", "Morale")

    def _fear_of(self, enemy: Combatant) -> Callable[[State], Count] | None:
        """A formula for the Fearsome penalty that an enemy imposes, if it ever does."""
        unit, effects = self.unit, self._effects
        levels = [enemy.effects(m, self._number).highest("fearsome") or 0 for m in enemy.members]
        levels = [0 if n in enemy.checked else level for n, level in enumerate(levels)]
        if not any(levels) and not unit.kit.says("dread"):
            return None
        afraid = unit.as_they_fall(lambda left: feels_fear(effects[left[0]]))
        dread = unit.as_they_fall(lambda left: effects[left[0]].highest("dread") or 0)
        duellists = [n for n in enemy.opponents if levels[n]]
        fearless = [n for n in range(1, len(effects)) if duellists and effects[n].has("may stand")]
        duellists = duellists if fearless else []
        of_others = enemy.as_they_fall(
            lambda left: max([levels[n] for n in left if n not in duellists], default=0)
        )

        def fear(state: State) -> Count:
            level = of_others(state)
            for n in duellists:
                # A Fearsome character that fights a Fearless one frightens nobody else.
                feared, at = state.wounds(enemy.pools[n]) > 0, enemy.opponents[n](state.began)
                for index in fearless:
                    feared = feared & (at != index)
                level = most(level, pick(feared, levels[n], 0))
            return most(level, dread(state)) * afraid(state)

        return fear

    def number(
        self, state: State, lost: Count, *, rallying: bool = False, member: int | None = None
    ) -> Count:
        """What 2D6 must not exceed after `lost` wounds this turn, before the dice's limits.

        A `member` that tests alone uses its own Morale, if that is better than its unit's.
        """
        unit, own = self.unit, self._morale(state)
        if member is not None:
            own = most(own, unit.morale(unit.members[member], self._effects[member], self._number))
        own = own - lost // WOUNDS_PER_POINT
        if not rallying:
            own = own + unit.numbers(state)
        fear: Count = 0
        pressure: Count = 0
        for formula in self._fears:
            fear = most(fear, formula(state))
        for enemy in self.enemies:
            imposed = enemy.numbers(state) if enemy.faces_front else 0
            pressure = pressure + (most(imposed, 1) if rallying else imposed)
        return own - (pressure + fear)

    @cached_property
    def must_test(self) -> Callable[[State, Count, Count], Count]:
        """A formula for whether it must test, from the wounds it began with and those it lost."""
        unit = self.unit
        share = unit.notes.setting("morale-triggers")
        always = unit.as_they_fall(lambda left: self._effects[left[0]].has("always tests"))
        formed = [enemy for enemy in self.enemies if not enemy.skirmishing]
        superior = formed if unit.skirmishing or not unit.faces_front else []
        if superior:
            unit.notes.use("a10", "superior")

        def must_test(state: State, began: Count, lost: Count) -> Count:
            tests = (lost * 100 >= began * share) | (always(state) > 0)
            for enemy in superior:
                beaten = not unit.skirmishing or unit.base_units(state) <= enemy.base_units(state)
                tests = tests | ((lost > 0) & beaten)
            return tests

        return must_test

    def on_failure(self, index: int) -> int:
        """What failing does while this member is the first left."""
        effects = self._effects[index]
        must = effects.has("must stand")
        if not must and not effects.has("may stand"):
            return FLEES
        price = self.unit.notes.setting("fearless")
        return (
            FLEES if price == "flee" and not must else UNHARMED if price == "free" else LOSES_WOUNDS
        )


def feels_fear(effects: Effects) -> bool:
    return not (effects.has("ignores fearsome") or effects.has("fearsome"))


def may_rally(wounds: int, at_full_strength: int, notes: Notes) -> bool:
    """A unit with less than a quarter of its wounds left cannot."""
    notes.use("a35", "rally")
    if too_weak := wounds * _RALLY_SHARE < at_full_strength:
        notes.use("a36")
    return not too_weak


def for_each_roll(unit: Combatant, test: Callable[[Combatant], Tree]) -> Tree:
    """A test by a unit, after the roll for any Embolden that is on it."""
    if unit.emboldened not in unit.spell_rolls:
        return test(unit)
    return roll("Embolden", D3, lambda n: test(unit.having_rolled({unit.emboldened: n - 1})))


def morale_test(number: int, failed: Callable[[int], Tree] = score, reroll: bool = False) -> Tree:
    """Nothing on a pass. `failed` takes the points by which the test is failed."""
    number = min(number, BEST_TEST)
    passes = max(number, SURE_PASS)

    def result(shown: int) -> Tree:
        return NOTHING if shown <= passes else failed(shown - number)

    return roll("Morale", TWO_D6, result, range(passes + 1, 13) if reroll else ())
