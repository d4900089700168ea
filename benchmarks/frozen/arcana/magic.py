"""Which spells, counterspells and dispels a player considers, and what its power is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import ClassVar

from benchmarks.frozen.arcana.forecasts import Forecaster
from benchmarks.frozen.arcana.prospects import ProspectEvaluator
from benchmarks.frozen.arcana.spell_values import SpellValues
from benchmarks.frozen.tabletop.evaluator import Valuations
from warwright.combat.morale import chance_of_nothing, chase
from warwright.dice.notation import D6
from warwright.games.arcana.battle.magic.damage import ARMOUR, SHED_ARMOUR, armour, save_number
from warwright.games.arcana.battle.magic.phase import CAST, COUNTER, Dispel
from warwright.games.arcana.battle.magic.targets import under
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ActiveSpell, ArcanaMember, ArcanaUnit, Casting
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.engine.decisions import Choice, Decision, Option

_POWER = 45.0
"""The points that one point of power usually gains."""
_MOST_EXTRA = 6
"""A player never considers more extra power than this, to keep its choices few."""
_HIGHEST_LEVEL = 3
_PATIENCE = 0.9
"""The share of a spell's worth that is counted on for each turn of waiting."""


@cache
def _beats(lead: int) -> float:
    """The chance that a D6 plus this lead equals or beats another D6."""
    return 1 - chance_of_nothing(chase(D6 + max(0, -lead), D6 + max(0, lead)))


def _promise(use: Casting) -> tuple[bool, bool, float]:
    """A rough rank for a target: on the side that the spell is meant for, engaged, and dear."""
    unit = use.target or use.user
    return use.ability.is_blessing == (unit.side is use.side), bool(unit.foes), unit.points


class MagicEvaluator(ProspectEvaluator):
    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        self._values = SpellValues(self)
        self._expected: dict[ActiveSpell, float] = {}
        """What each spell in play was expected to gain when it was cast."""
        self._saving = 0.0

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        decision = super().consider(decision, choose)
        if not isinstance(decision, Choice):
            return decision
        if decision.question is CAST:
            self._start_afresh()
            options = list(self._worth_considering(decision.options))
            # All are valued whoever decides, since its enemy may later have to value a dispel.
            self._saving = self._saving_for_later(options, decision.about["wizards"])
            return decision._replace(options=options)
        if decision.question is COUNTER:
            use = decision.about["use"]
            if self._values.known(use) is None:
                self._start_afresh()
            options = [o for o in decision.options if o.cost <= use.cost + _MOST_EXTRA]
            self._saving = self._power_value(max(option.cost for option in options))
            return decision._replace(options=options)
        if decision.question is ARMOUR and not self._armour_risk(decision.about["unit"]):
            # A unit that costs nothing has nothing to weigh up.
            return decision._replace(question=ARMOUR._replace(kind="routine"))
        return decision

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        return self._saving

    def _start_afresh(self) -> None:
        """Keep what was expected of any spell that has since been cast, and forget the rest."""
        for active in self.battle.magic.in_play:
            if active not in self._expected:
                # One that it never weighed, as after resuming, gained what its power usually does.
                known = self._values.known(active.use)
                self._expected[active] = _POWER * active.use.cost if known is None else known
        self._values = SpellValues(self)

    def _worth_considering(self, options: Sequence[Option]) -> Iterator[Option]:
        """Without extra power that changes nothing. Each target's options come cheapest first."""
        most = 0
        for option in options:
            use = option.subject
            if isinstance(use, Dispel):
                assert use.active
                most = use.active.use.cost + _MOST_EXTRA
            elif use.cost == use.ability.cost:
                most = use.cost + (self._useful_extra(use) if use.caster.power > use.cost else 0)
            if option.cost <= most:
                yield option

    def _useful_extra(self, use: Casting) -> int:
        """The most extra power that enlarges a spell, or lowers a Unit Save against it."""
        if use.ability.grows:
            return _MOST_EXTRA
        if not use.ability.allows_unit_save:
            return 0
        struck = under(self.battle, use.place) if use.place else use.targets
        enemies = [unit for unit in struck if unit.side is not use.side]
        return max([0, *(save_number(self.attack_cache, use, unit) for unit in enemies)])

    def _power_value(self, power: int) -> float:
        """A point in hand is worth less the more there are, and nothing when the battle ends."""
        return _POWER * min(1.0, self.battle.turns_left / 2) * 0.88 ** max(0, power - 3)

    def _saving_for_later(self, options: list[Option], wizards: list[ArcanaMember]) -> float:
        """What a point of power is worth if kept. Dearer spells are weighed only if one tempts."""
        usual = self._power_value(max(wizard.power for wizard in wizards))
        now = max(self._gain(option.subject) / option.cost for option in options)
        if now <= usual:
            return usual
        return max(usual, min(self._rate_if_kept(wizard, now) for wizard in wizards))

    def _rate_if_kept(self, wizard: ArcanaMember, enough: float) -> float:
        """The points for each point of power of the best spell that a wizard cannot yet afford.

        It looks no further once one gives `enough`.
        """
        battle, best = self.battle, 0.0
        home, lore = battle.home_of(wizard), battle.profiles.lores.get(wizard.lore, [])
        assert home
        for spell in sorted(lore, key=lambda spell: "enchant" in spell.does):
            cost = _HIGHEST_LEVEL if spell.grows and spell.creature else spell.cost
            wait = cost - wizard.power
            pays_at_once = not spell.is_persistent and not spell.creature
            if not 0 < wait <= (battle.turns_left if pays_at_once else battle.turns_left - 1):
                continue
            uses = list(battle.magic.aimed(Use(spell, home, wizard, cost=cost)))
            if "enchant" in spell.does:
                # Each of these takes a forecast, so one target has to stand for all.
                uses = sorted(uses, key=_promise)[-1:]
            for use in uses:
                best = max(best, self._values.gain(use) * _PATIENCE**wait / cost)
            if best >= enough:
                break
        return best

    def _gain(self, use: Casting | Dispel) -> float:
        if not isinstance(use, Dispel):
            return self._values.gain(use)
        active = use.active
        assert active
        unit = active.unit
        gain = self._expected[active] * min(1.0, (self.battle.turns_left + 0.5) / 4)
        if unit and unit.high and active.ability.fly and not unit.exposed.profile.origin.air:
            gain = self.value(unit)
        return _beats(use.cost - active.use.cost) * gain

    def _castings(self, options: Sequence[Option], wizards: object) -> list[float]:
        return [self._gain(option.subject) for option in options]

    def _counterspells(self, options: Sequence[Option], use: Casting) -> list[float]:
        effect, lands = self._values.effect(use), self._values.lands(use, use.target)
        return [(1 - _beats(use.cost - option.cost)) * effect * lands for option in options]

    def _armour_risk(self, unit: ArcanaUnit) -> float:
        """The points that Burning Iron takes for each point of armour."""
        armoured = [member for member in unit.standing if armour(self.attack_cache, member)]
        return sum(m.models * self.model_price(m) / m.wounds_each for m in armoured) / 6

    def _keep_or_shed(self, _: object, unit: ArcanaUnit) -> list[float]:
        return [self.prospect(unit) - self.prospect(unit, (SHED_ARMOUR,)), self._armour_risk(unit)]

    valuations: ClassVar[Valuations] = {
        **ProspectEvaluator.valuations,
        CAST: _castings,
        COUNTER: _counterspells,
        ARMOUR: _keep_or_shed,
    }
