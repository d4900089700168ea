"""Which spells, counterspells and dispels a player considers, and what its power is worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import inf
from typing import ClassVar

from warwright.combat.morale import chance_of_nothing, chase
from warwright.dice.notation import D6
from warwright.games.arcana.ai.forecasts import Forecaster
from warwright.games.arcana.ai.prospects import ProspectEvaluator
from warwright.games.arcana.ai.spell_values import SpellValues
from warwright.games.arcana.battle.magic.damage import ARMOUR, SHED_ARMOUR, armour, save_number
from warwright.games.arcana.battle.magic.phase import (
    CAST,
    CASTING_ORDER,
    COUNTER,
    ArcanaMagic,
    Dispel,
)
from warwright.games.arcana.battle.magic.targets import under
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ActiveSpell, ArcanaMember, ArcanaUnit, Casting
from warwright.games.arcana.units.spells import Spell
from warwright.tabletop.abilities.ability import Use
from warwright.tabletop.ai.evaluator import Valuations
from warwright.tabletop.engine.decisions import Choice, Decision, Option

_POWER = 33.0
"""The points that one point of power usually gains."""
_MOST_EXTRA = 6
"""A player never considers more extra power than this, to keep its choices few."""
_HIGHEST_LEVEL = 3
_TARGETS_WEIGHED = 2
_COUNTERING, _SUMMONING, _ENCHANTING = 0.5, 0.9, 0.7
"""How far a forecast is trusted for each kind of use, where a spell that wounds counts 1."""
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


def _is_a_change(use: Casting) -> bool:
    return use.ability.does == ["enchant"] and not use.ability.hits


def _trust(use: Casting | Dispel) -> float:
    if isinstance(use, Dispel):
        return _COUNTERING
    if use.ability.creature:
        return _SUMMONING
    return 1.0 if use.ability.hits else _ENCHANTING


def _bears_on_the_fight(use: Casting | Dispel) -> bool:
    """Whether it is aimed at an enemy, or at a friend in a melee."""
    target = None if isinstance(use, Dispel) else use.target
    return bool(target and (target.foes or target.side is not use.user.side))


class MagicEvaluator(ProspectEvaluator):
    def __init__(self, battle: ArcanaBattle, forecaster: Forecaster) -> None:
        super().__init__(battle, forecaster)
        self._values = SpellValues(self)
        self._expected: dict[ActiveSpell, float] = {}
        """What each spell in play was expected to gain when it was cast."""

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        decision = super().consider(decision, choose)
        if not isinstance(decision, Choice):
            return decision
        if decision.question is CAST:
            self._start_afresh()
            return decision._replace(options=list(self._worth_considering(decision.options)))
        if decision.question is COUNTER:
            use = decision.about["use"]
            if self._values.known(use) is None:
                self._start_afresh()
            options = [o for o in decision.options if o.cost <= use.cost + _MOST_EXTRA]
            return decision._replace(options=options)
        if decision.question is ARMOUR and not self._armour_risk(decision.about["unit"]):
            # A unit that costs nothing has nothing to weigh up.
            return decision._replace(question=ARMOUR._replace(kind="routine"))
        return decision

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        """What a spell's power is worth has been taken off already, wizard by wizard."""
        if choice.question is CAST:
            return 0.0
        return self._power_value(max([option.cost for option in choice.options])) / _COUNTERING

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
        return _POWER * min(1.0, self.battle.turns_left / 2) * 0.75 ** max(0, power - 3)

    def _net_castings(self, options: Sequence[Option], **_: object) -> list[float]:
        """Each spell's gain, less what its wizard could do by keeping the power."""
        uses = [option.subject for option in options]
        worths: dict[int, float] = {}
        for wizard in dict.fromkeys([use.caster for use in uses]):
            own = [n for n, use in enumerate(uses) if use.caster is wizard]
            worths |= zip(own, self._net_gains(wizard, [uses[n] for n in own]), strict=True)
        return [worths[n] for n in range(len(uses))]

    def _net_gains(self, wizard: ArcanaMember, uses: list[Casting | Dispel]) -> list[float]:
        """With a target at hand he is never idle for two turns, as he may not live much longer."""
        turn, has_target = self.battle.turn, any(map(_bears_on_the_fight, uses))
        gains = self._shortlisted_gains(uses)
        saving = self._power_value(wizard.power)
        must_cast = has_target and wizard.last_cast < turn - 1 and wizard.power > 1
        now = max([gain / use.cost for gain, use in zip(gains, uses, strict=True)])
        # Dearer spells are weighed only if one tempts him now.
        if now > saving and not must_cast:
            assert isinstance(self.battle.magic, ArcanaMagic)
            with self.battle.magic.standing_still():
                saving = max(saving, self._rate_if_kept(wizard, now, 1 if has_target else 2))
        nets = [gain - use.cost * saving for gain, use in zip(gains, uses, strict=True)]
        if max(nets) <= 0 and must_cast:
            harmless = [n for n, gain in enumerate(gains) if gain >= 0]
            if harmless:
                nets[max(harmless, key=lambda n: (gains[n] > 0, nets[n]))] = 1.0
        return nets

    def _shortlisted_gains(self, uses: list[Casting | Dispel]) -> list[float]:
        """A change to a unit takes a forecast to value, so only the likeliest few are weighed."""
        changing = [use for use in uses if not isinstance(use, Dispel) and _is_a_change(use)]
        weighed: dict[Spell, list[ArcanaUnit | None]] = {}
        for use in sorted(changing, key=_promise, reverse=True):
            targets = weighed.setdefault(use.ability, [])
            if len(targets) < _TARGETS_WEIGHED and use.target not in targets:
                targets.append(use.target)
        return [
            self._gain(use) * _trust(use)
            if isinstance(use, Dispel) or use.target in weighed.get(use.ability, [use.target])
            else -inf
            for use in uses
        ]

    def _rate_if_kept(self, wizard: ArcanaMember, enough: float, turns: int) -> float:
        """The points for each point of power of the best spell that he can afford within `turns`.

        It looks no further once one gives `enough`.
        """
        battle, best = self.battle, 0.0
        home, lore = battle.home_of(wizard), battle.profiles.lores.get(wizard.lore, [])
        assert home
        for spell in lore:
            cost = _HIGHEST_LEVEL if spell.grows and spell.creature else spell.cost
            wait = cost - wizard.power
            pays_at_once = not spell.is_persistent and not spell.creature
            if not 0 < wait <= min(turns, battle.turns_left - (not pays_at_once)):
                continue
            use = Use(spell, home, wizard, cost=cost)
            # A change to a unit is taken to gain what power usually does.
            for aimed in () if _is_a_change(use) else battle.magic.aimed(use):
                best = max(best, self._values.gain(aimed) * _trust(aimed) * _PATIENCE**wait / cost)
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

    refined: ClassVar[Valuations] = {
        **ProspectEvaluator.refined,
        CAST: _net_castings,
        # An enemy who has cast first has less power left to counter with.
        CASTING_ORDER: lambda self, _, **about: [0.0, 1.0],
    }
    valuations: ClassVar[Valuations] = {
        **ProspectEvaluator.valuations,
        CAST: _castings,
        COUNTER: _counterspells,
        ARMOUR: _keep_or_shed,
    }
