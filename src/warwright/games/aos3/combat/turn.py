"""One round of a fight: a player's turn, from its hero phase to its battleshock."""

from __future__ import annotations

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State
from warwright.combat.steps import SetFlag, Step
from warwright.core.rules.effects import Effects
from warwright.games.aos3.combat import statuses
from warwright.games.aos3.combat.allocation import Allocator, Damage, clear
from warwright.games.aos3.combat.battleshock import battleshock_test, with_battleshock
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.combat.healing import Healer
from warwright.games.aos3.combat.mortal_wounds import (
    CHARGE_PHASE_DAMAGE,
    HERO_PHASE_DAMAGE,
    ability_damage,
    usable,
)
from warwright.games.aos3.combat.state_reader import read_flags, store
from warwright.games.aos3.combat.strikes import attack_damage, dying_blows, shoots_in_melee
from warwright.games.aos3.units.words import AFTER_ATTACKS, AFTER_COMBAT, BEFORE_COMBAT

DRAINING = ("drain", "steal")
"""The effect words whose user heals a wound for each that the target loses."""


def strike_order(effects: Effects) -> int:
    """-1 for a unit that strikes first, 1 for one that strikes last. The two cancel out."""
    return effects.has("strikes last") - effects.has("strikes first")


class PlayerTurn:
    """Builds the steps of a turn. Any that could do nothing is left out, which is much quicker."""

    def __init__(self, active: Combatant, other: Combatant, number: int) -> None:
        self.moment = moment = Moment(number, active.side)
        self.units = active, other
        self._enemy = {active: other, other: active}
        self._allocators = {u: Allocator(u, enemy, moment) for u, enemy in self._enemy.items()}
        self._healers = {u: Healer(u, enemy, moment) for u, enemy in self._enemy.items()}
        self._slew = {unit: Flag("slew") for unit in self.units if unit.may("feast", moment)}
        self._hurt = {unit: Flag("hurt") for unit in self.units if unit.may("contract", moment)}

    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for phase in self._hero_phase, self._shooting_phase, self._charge_phase, self._combat_phase:
            steps += phase()
            steps += [step for unit in self.units for step in self._allocators[unit].next_phase()]
        tests = [
            battleshock_test(unit, index, enemy, self.moment, self._healers[unit].returned)
            for unit, enemy in self._enemy.items()
            for index in range(len(unit.members))
        ]
        return with_battleshock(steps, [test for test in tests if test])

    def _hero_phase(self) -> list[Step]:
        steps: list[Step] = []
        # The units are as the user gave them in round 1, so its healing is taken as already done.
        if self.moment.number > 1:
            steps += [step for unit in self.units for step in self._healers[unit].hero_phase()]
            steps += statuses.hero_phase(*self.units, self.moment)
        return steps + self._abilities(HERO_PHASE_DAMAGE, *self.units)

    def _shooting_phase(self) -> list[Step]:
        active, other = self.units
        if not shoots_in_melee(active):
            return []
        target = RuleContext(other, active, self.moment._replace(missile=True))
        return [] if target.effects().has("melee only") else self._shoot(active)

    def _charge_phase(self) -> list[Step]:
        steps = self._abilities(CHARGE_PHASE_DAMAGE[:-1], *self.units)
        active, other = self.units
        shooting = self.moment._replace(missile=True)
        if other.timing(shooting)["charged"] and other.may("unleashing", shooting):
            context = RuleContext(other, active, shooting)
            if any(context.effects(index).has("unleashing") for index in context.standing):
                steps += self._shoot(other)
        return steps + self._abilities((CHARGE_PHASE_DAMAGE[-1], *BEFORE_COMBAT), *self.units)

    def _combat_phase(self) -> list[Step]:
        steps: list[Step] = []
        for unit, enemy in self._enemy.items():
            steps += statuses.combat_phase(unit, enemy, self.moment)
        for unit in sorted(self.units, key=self._strike_order):
            for damage in attack_damage(unit, self._enemy[unit], self.moment):
                steps += self._deal(damage, unit, "melee")
            steps += self._abilities(tuple(AFTER_ATTACKS), unit)
        for unit in self.units:
            steps += self._abilities(("sear", *AFTER_COMBAT), unit)
            if slew := self._slew.get(unit):
                steps += self._healers[unit].feast(slew) + clear(slew)
        return steps + self._contracts()

    def _shoot(self, unit: Combatant) -> list[Step]:
        shots = attack_damage(unit, self._enemy[unit], self.moment._replace(missile=True))
        steps = [step for damage in shots for step in self._deal(damage, unit, "shooting")]
        return steps + self._contracts()

    def _contracts(self) -> list[Step]:
        """Mortal Contract, against an enemy whose attacks have dealt wounds in this phase."""
        steps: list[Step] = []
        for unit, hurt in self._hurt.items():
            steps += self._ability("contract", unit, hurt) + clear(hurt)
        return steps

    def _strike_order(self, unit: Combatant) -> int:
        if not any(one.kit.says(f"strikes {w}") for one in self.units for w in ("first", "last")):
            return 0
        return strike_order(RuleContext(unit, self._enemy[unit], self.moment).effects())

    def _abilities(self, words: tuple[str, ...], *units: Combatant) -> list[Step]:
        steps: list[Step] = []
        for unit in units:
            for word in usable(words, unit, self._enemy[unit], self.moment):
                steps += self._ability(word, unit)
        return steps

    def _ability(self, word: str, unit: Combatant, *times: Flag) -> list[Step]:
        damage = ability_damage(word, unit, self._enemy[unit], self.moment, read_flags(*times))
        return self._deal(damage, unit, word)

    def _deal(self, damage: Damage, by: Combatant, cause: str) -> list[Step]:
        """Damage to the enemy of `by`, and all that follows from it at once.

        `cause` is "melee", "shooting", or the effect word of an ability.
        """
        victim, is_attack = self._enemy[by], cause in ("melee", "shooting")
        allocator, before = self._allocators[victim], Flag("wounds before")
        rebounds = Flag("rebounds") if is_attack and allocator.can_rebound(damage) else None
        steps = allocator.suffer(damage, rebounds)
        if rebounds:
            steps += self._ability("rebound", victim, rebounds) + clear(rebounds)

        def taken(state: State) -> Count:
            return state[before] - state.wounds(victim.track)

        def slain(state: State) -> tuple[Count, ...]:
            earlier = victim.at(state[before])
            return tuple(earlier.models(pool) - state.models(pool) for pool in victim.pools)

        def lost(state: State) -> tuple[Count, ...]:
            earlier = victim.at(state[before])
            return tuple(earlier.wounds(pool) - state.wounds(pool) for pool in victim.pools)

        after: list[Step] = []
        if cause == "melee" and (slew := self._slew.get(by)):
            after.append(SetFlag(slew, lambda state: one_if(state[slew] + sum(slain(state)) > 0)))
        if is_attack and (hurt := self._hurt.get(victim)):
            after.append(SetFlag(hurt, lambda state: one_if(state[hurt] + taken(state) > 0)))
        if cause == "melee":
            after += self._healers[by].leech(taken)
        if cause in DRAINING:
            after += self._healers[by].drain(cause, taken)
        # The slain are counted into flags, since what follows may bring some of them back.
        counts = [Flag("slain") for _ in victim.pools]
        on_deaths: list[Step] = []
        if cause == "melee" and victim.may("immolates", self.moment):
            victim.notes.use("immolation-melee-only")
            on_deaths += self._ability("immolates", victim, *counts)
        if cause == "melee" and victim.may("blaze", self.moment):
            said = 'only melee attacks set it off, every model is within 1", and it acts at once'
            victim.notes.assume("mortal wounds when slain", said)
            on_deaths += self._ability("blaze", victim, *counts)
        if cause == "melee" and victim.may("dying blows", self.moment):
            victim.notes.use("dying-blows")
            blows = dying_blows(victim, by, self.moment, read_flags(*counts))
            on_deaths += self._deal(blows, victim, "dying blows")
        for unit in self.units:
            on_deaths += self._healers[unit].harvest(victim, read_flags(*counts))
        if on_deaths:
            after += store(slain, counts)
        if cause == "melee" and victim.may("spurts", self.moment):
            wounds = [Flag("wounds taken") for _ in victim.pools]
            after += store(lost, wounds)
            on_deaths += self._ability("spurts", victim, *wounds) + clear(*wounds)
        if not after:
            return steps
        remember = SetFlag(before, lambda state: state.wounds(victim.track))
        return [remember, *steps, *after, *clear(before), *on_deaths, *clear(*counts)]
