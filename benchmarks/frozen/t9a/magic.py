"""Which spells to pick, cast and dispel in The Ninth Age, and with how many dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import ClassVar, NamedTuple

from benchmarks.frozen.t9a.spells import NinthAgeSpellEvaluator
from benchmarks.frozen.tabletop.blocks.alternating import AlternatingEvaluator
from benchmarks.frozen.tabletop.blocks.spells import burst_worth, hit_worth
from benchmarks.frozen.tabletop.evaluator import Valuations
from warwright.games.t9a.battle.magic.effects import LEAP, OMEN, PUSH
from warwright.games.t9a.battle.magic.phase import CAST, DISPEL, LEARN, VICTIM
from warwright.games.t9a.battle.magic.places import ELSEWHERE
from warwright.games.t9a.battle.magic.spellbook import Casting, Spell
from warwright.games.t9a.combat.magic.casting import (
    CASTING_DICE,
    WITCHFIRE,
    WITCHFIRE_HITS,
    Attempt,
    Miscast,
    chance_to_dispel,
    successes,
)
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Choice, Decision, Option, Question
from warwright.tabletop.geometry.measure import rough_gap

_PLAN = Question("best spell or plan", "")
"""A player's question to itself: whether to share its dice among spells, and which opens."""
_PLANNED = 3
"""The most spells that a plan holds."""
_FORECASTS = 2
"""The most units at which a lasting spell is forecast, of each side."""
_OPPOSED = 0.7
"""The chance that the enemy tries to dispel, with one die more than the caster."""
_SAVING = 0.07
"""The share of the enemy's next spell that a dispel die is taken to stop if it is kept."""
_FEWEST = CASTING_DICE[0]


class _Prospect(NamedTuple):
    """One spell at its best target."""

    use: Casting
    worth: float
    price: float
    attempt: Attempt
    witchfire: float
    """What one hit of it costs the caster's unit."""
    life: float

    def gain(self, dice: int, against: int) -> float:
        works, burns, dies = _chances(self.attempt._replace(dice=dice), against)
        risk = burns * WITCHFIRE_HITS * dice * self.witchfire + dies * self.life
        return works * self.worth - risk - self.price


@cache
def _chances(attempt: Attempt, against: int) -> tuple[float, float, float]:
    """That a spell takes effect, that it brings Witchfire, and that it kills its caster."""
    free, opposed = successes(attempt), successes(attempt, min(against, attempt.dice + 1))
    each = {result: free[result] + _OPPOSED * (opposed[result] - free[result]) for result in free}
    return sum(each.values()), each[Miscast.WITCHFIRE], each[Miscast.BREACH]


class NinthAgeMagicEvaluator(NinthAgeSpellEvaluator):
    _moment: object = None
    _spell_worths: dict[Casting, float]

    def spell_worth(self, use: Casting) -> float:
        """Worths are kept until a phase ends, or a spell changes the table."""
        battle = self.battle
        if use.detail == ELSEWHERE:
            return 0.0
        spells = sum([member.unit_stats.spells for member in battle.magic.known])
        moment = battle.phases_begun, spells, [unit.wounds for unit in battle.units]
        if moment != self._moment:
            self._moment, self._spell_worths = moment, {}
        if (use := use._replace(cost=0)) not in self._spell_worths:
            self._spell_worths[use] = super().spell_worth(use)
        return self._spell_worths[use]

    def _likely(self, uses: list[Casting]) -> list[Casting]:
        """Forecasts are slow, so a lasting spell is weighed only where a fight is nearest."""
        if uses[0].ability.does[0] != "give":
            return uses

        def urgency(use: Casting) -> float:
            unit = use.targets[0]
            enemy = None if unit.foes else self.battle.nearest_enemy(unit)
            apart = 6 + rough_gap(unit.shape, enemy.shape) if enemy else 0
            return self.value(unit) / (2 + apart) * (not unit.fleeing)

        ranked = sorted(uses, key=urgency, reverse=True)
        ours = [use for use in ranked if use.targets[0].side is use.side]
        return ours[:_FORECASTS] + [use for use in ranked if use not in ours][:_FORECASTS]

    def _prospect(self, use: Casting) -> _Prospect:
        return _Prospect(
            use,
            self.spell_worth(use),
            self.price_of(use),
            self.battle.magic.attempt(use),
            self.cost_of_hits(use.user.exposed, 1, WITCHFIRE),
            self.worth(use.caster),
        )

    def _prospects(self, uses: Sequence[Casting]) -> list[_Prospect]:
        """One for each spell of each caster, and the best first."""
        spells: dict[object, dict[Spell, list[Casting]]] = {}
        for use in uses:
            if use.cost == _FEWEST and use.detail != ELSEWHERE:
                versions = spells.setdefault((use.caster, use.ability.id), {})
                versions.setdefault(use.ability, []).append(use)
        best = (
            max(
                (use for aimed in versions.values() for use in self._likely(aimed)),
                key=lambda use: self.spell_worth(use) - self.price_of(use),
            )
            for versions in spells.values()
        )
        return sorted(map(self._prospect, best), key=lambda each: each.price - each.worth)

    def consider(self, decision: Decision, choose: Callable[[Choice], int]) -> Decision:
        """A player weighs each spell at one target. One who plans then weighs only its opening."""
        decision, magic = super().consider(decision, choose), self.battle.magic
        if not isinstance(decision, Choice) or decision.question is not CAST:
            return decision
        prospects = self._prospects([option.subject for option in decision.options])
        kept = [each.use for each in prospects]
        if not kept:
            # Only places that it does not weigh are left, and it declines such an option.
            return decision._replace(options=decision.options[:1])
        options = [o for o in decision.options if o.subject._replace(cost=_FEWEST) in kept]
        useful = [each for each in prospects[:_PLANNED] if each.worth > each.price]
        opening = _opening(useful, magic.casting_dice, magic.dispel_dice) if useful[1:] else None
        if opening and choose(Choice(decision.side, _PLAN, [Option("best"), Option("plan")], {})):
            options = [option for option in options if option.subject == opening]
        return decision._replace(options=options)

    def _castings(self, options: Sequence[Option]) -> list[float]:
        against = self.battle.magic.dispel_dice
        return [self._prospect(option.subject).gain(option.cost, against) for option in options]

    def _dispels(self, options: Sequence[Option], use: Casting, total: int) -> list[float]:
        worth, bonus = self.spell_worth(use), self.battle.magic.dispel_bonus(use.side.other)
        return [worth * chance_to_dispel(option.cost, total - bonus) for option in options]

    def saving(self, choice: Choice, worths: Sequence[float]) -> float:
        if choice.question is not DISPEL:
            return 0.0
        to_come = self._prospects(self.battle.magic.castings())
        return _SAVING * max(0.0, to_come[0].worth) if to_come else 0.0

    def _omens(self, _: object, use: Casting) -> list[float]:
        """One die brings either result more often than two do."""
        if not use.ability.results:
            return [burst_worth(self, use), 0.0]
        usual, (greater, lesser) = self.spell_worth(use), use.ability.results
        gain, loss = (self.spell_worth(use._replace(ability=s)) - usual for s in (greater, lesser))
        return [gain / 3 + loss / 6, gain / 9 + loss / 36]

    def _spells_to_learn(
        self, options: Sequence[Option], wizard: BlockMember, spells: Mapping[str, Sequence[Spell]]
    ) -> list[float]:
        return [max(self.promise(each, wizard) for each in spells[o.subject]) for o in options]

    valuations: ClassVar[Valuations] = {
        **AlternatingEvaluator.valuations,
        LEARN: _spells_to_learn,
        CAST: _castings,
        DISPEL: _dispels,
        _PLAN: lambda *_: [0.0, 1.0],
        OMEN: _omens,
        VICTIM: lambda self, options, use: [self.sacrifice_worth(use, o.subject) for o in options],
        LEAP: lambda self, options, use: [
            hit_worth(self, use._replace(targets=(option.subject,))) for option in options
        ],
        PUSH: lambda self, options, use: [
            -burst_worth(self, use._replace(place=option.subject.place)) for option in options
        ],
    }


def _opening(prospects: Sequence[_Prospect], dice: int, against: int) -> Casting | None:
    """The first cast of the best order and share of dice. A lesser spell may draw the dispels."""

    @cache
    def best(left: tuple[int, ...], dice: int, against: int) -> tuple[float, int, int]:
        plans = [(0.0, -1, 0)]
        for index in left:
            rest = tuple(other for other in left if other != index)
            for cost in CASTING_DICE[: dice - _FEWEST + 1] if dice >= _FEWEST else ():
                if (gain := prospects[index].gain(cost, against)) > 0:
                    later = best(rest, dice - cost, max(0, against - cost - 1))[0]
                    plans.append((gain + later, index, cost))
        return max(plans)

    _, index, cost = best(tuple(range(len(prospects))), dice, against)
    return prospects[index].use._replace(cost=cost) if cost else None
