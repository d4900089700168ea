"""One round of a fight: a player's turn, from its hero phase to its battleshock."""

from __future__ import annotations

from functools import cache

from warwright.combat.counts import Count, one_if
from warwright.combat.state import Flag, State
from warwright.combat.steps import Let, Reads, Step
from warwright.core.rules.effects import Effects
from warwright.dice.notation import ONE
from warwright.dice.rolls import Tree, repeat, total
from warwright.games.aos3.combat import states
from warwright.games.aos3.combat.allocation import Harm, Victim, forget
from warwright.games.aos3.combat.battleshock import battleshock
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.exchange import nth, with_battleshock
from warwright.games.aos3.combat.healing import Healer
from warwright.games.aos3.combat.mortal_wounds import CHARGING, OPENING, blast, harm, mortal_wounds
from warwright.games.aos3.combat.scene import Scene
from warwright.games.aos3.combat.strikes import Striker, shoots_in_melee

DRAINING = ("drain", "steal")


def activation(unit: Combatant, enemy: Combatant, moment: Moment) -> list[Harm]:
    """A unit's attacks in one phase."""
    harms = Striker(unit, enemy, moment).harms()
    if not moment.missile and unit.may("fights again", moment):
        harms += Striker(unit, enemy, moment, again=True).harms()
    return harms


def blasting(words: tuple[str, ...], unit: Combatant, enemy: Combatant, now: Moment) -> list[str]:
    """Those of `words` that a unit may use on this enemy."""
    found = [word for word in words if unit.may(word, now)]
    return [] if found and Scene(enemy, unit, now).effects().has("melee only") else found


def strike_order(effects: Effects) -> int:
    """-1 for a unit that strikes first, 1 for one that strikes last. The two cancel out."""
    return effects.has("strikes last") - effects.has("strikes first")


class Turn:
    """Any step that can do nothing is left out, as a round of bare strikes is much the quickest."""

    def __init__(self, active: Combatant, other: Combatant, number: int) -> None:
        self.moment = moment = Moment(number, active.side)
        self.units = active, other
        self._enemy = {active: other, other: active}
        self._victims = {u: Victim(u, enemy, moment) for u, enemy in self._enemy.items()}
        self._healers = {u: Healer(u, enemy, moment) for u, enemy in self._enemy.items()}
        self._slew = {unit: Flag("slew") for unit in self.units if unit.may("feast", moment)}
        self._bled = {unit: Flag("bled") for unit in self.units if unit.may("contract", moment)}

    def steps(self) -> list[Step]:
        steps: list[Step] = []
        phases = self._hero_phase, self._shooting_phase, self._charge_phase, self._combat_phase
        for phase in (each() for each in phases):
            steps += phase
            steps += [step for unit in self.units for step in self._victims[unit].next_phase()]
        shocks = [
            shock
            for unit, enemy in self._enemy.items()
            for shock in battleshock(unit, enemy, self.moment, self._healers[unit].returned)
        ]
        return with_battleshock(steps, shocks)

    def _hero_phase(self) -> list[Step]:
        steps: list[Step] = []
        # The first round finds the units as the user gave them, with that hero phase behind them.
        if self.moment.number > 1:
            steps += [step for unit in self.units for step in self._healers[unit].hero_phase()]
            steps += states.hero_phase(*self.units, self.moment)
        return steps + self._blasts(OPENING)

    def _shooting_phase(self) -> list[Step]:
        active, other = self.units
        shooting = self.moment._replace(missile=True)
        if not shoots_in_melee(active) or Scene(other, active, shooting).effects().has(
            "melee only"
        ):
            return []
        volleys = activation(active, other, shooting)
        steps = [step for volley in volleys for step in self._dealt(volley, active, attack=True)]
        return steps + self._contracts()

    def _charge_phase(self) -> list[Step]:
        steps = self._blasts(CHARGING[:-1])
        active, other = self.units
        shooting = self.moment._replace(missile=True)
        if other.timing(shooting)["charged"] and other.may("unleashing", shooting):
            scene = Scene(other, active, shooting)
            if any(scene.effects(index).has("unleashing") for index in scene.standing):
                for volley in activation(other, active, shooting):
                    steps += self._dealt(volley, other, attack=True)
                steps += self._contracts()
        return steps + self._blasts(CHARGING[-1:])

    def _combat_phase(self) -> list[Step]:
        moment, steps = self.moment, list[Step]()
        for unit, enemy in self._enemy.items():
            steps += states.combat_phase(unit, enemy, moment)
        for unit in sorted(self.units, key=self._lateness):
            for blows in activation(unit, self._enemy[unit], moment):
                steps += self._dealt(blows, unit, attack=True, melee=True)
        steps += self._blasts(("sear",))
        for unit, slew in self._slew.items():
            steps += self._healers[unit].feast(slew) + forget(slew)
        return steps + self._contracts()

    def _contracts(self) -> list[Step]:
        """What an enemy owes for the wounds that its attacks dealt in this phase."""
        steps: list[Step] = []
        for unit, bled in self._bled.items():
            due = blast("contract", unit, self._enemy[unit], self.moment, _flag(bled))
            steps += self._dealt(due, unit) + forget(bled)
        return steps

    def _lateness(self, unit: Combatant) -> int:
        if not any(one.kit.says(f"strikes {w}") for one in self.units for w in ("first", "last")):
            return 0
        return strike_order(Scene(unit, self._enemy[unit], self.moment).effects())

    def _blasts(self, words: tuple[str, ...]) -> list[Step]:
        steps: list[Step] = []
        for unit, enemy in self._enemy.items():
            for word in blasting(words, unit, enemy, self.moment):
                steps += self._dealt(blast(word, unit, enemy, self.moment), unit, word=word)
        return steps

    def _dealt(
        self,
        blows: Harm,
        by: Combatant,
        *,
        attack: bool = False,
        melee: bool = False,
        word: str = "",
    ) -> list[Step]:
        """A harm to the enemy of `by`, and all that follows from it at once."""
        victim = self._enemy[by]
        before, rebounds = Flag("wounds before"), Flag("rebounds")
        steps, rebounding = self._victims[victim].suffer(blows, rebounds if attack else None)
        if rebounding:
            steps += self._dealt(self._rebound(victim, rebounds), victim) + forget(rebounds)

        def taken(state: State) -> Count:
            return state[before] - state.wounds(victim.track)

        def slain(state: State) -> tuple[Count, ...]:
            earlier = victim.at(state[before])
            return tuple(earlier.models(pool) - state.models(pool) for pool in victim.pools)

        after: list[Step] = []
        if melee and (slew := self._slew.get(by)):
            after.append(Let(slew, lambda state: one_if(state[slew] + sum(slain(state)) > 0)))
        if attack and (bled := self._bled.get(victim)):
            after.append(Let(bled, lambda state: one_if(state[bled] + taken(state) > 0)))
        if word in DRAINING:
            after += self._healers[by].drain(word, taken)
        # The slain are counted into flags, since what follows may bring some of them back.
        counts = [Flag("slain") for _ in victim.pools]

        def counted(state: State) -> tuple[Count, ...]:
            return tuple(state[flag] for flag in counts)

        deaths: list[Step] = []
        if melee and victim.may("immolates", self.moment):
            deaths += self._dealt(self._immolation(victim, counted), victim)
        for unit in self.units:
            deaths += self._healers[unit].harvest(victim, counted)
        if deaths:
            after += [Let(flag, nth(slain, index)) for index, flag in enumerate(counts)]
        if not after:
            return steps
        remember = Let(before, lambda state: state.wounds(victim.track))
        return [remember, *steps, *after, *forget(before), *deaths, *forget(*counts)]

    def _rebound(self, unit: Combatant, rebounds: Flag) -> Harm:
        def tree(scene: Scene, count: int) -> Tree:
            return repeat(count, mortal_wounds(ONE, scene.foe))

        return harm(unit, self._enemy[unit], self.moment, _flag(rebounds), tree, "rebound")

    def _immolation(self, unit: Combatant, slain: Reads) -> Harm:
        unit.notes.use("immolation-melee-only")

        @cache
        def one(scene: Scene, index: int) -> Tree:
            found = scene.rolled(
                index, "immolates", lambda amount: mortal_wounds(amount, scene.foe), one_die=True
            )
            return total(tree for _, tree in found)

        def tree(scene: Scene, *counts: int) -> Tree:
            return total(repeat(count, one(scene, index)) for index, count in enumerate(counts))

        return harm(unit, self._enemy[unit], self.moment, slain, tree, "immolation")


def _flag(flag: Flag) -> Reads:
    return lambda state: (state[flag],)
