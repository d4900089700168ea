"""What a spell is worth in points if it takes effect, in a game of alternating turns."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar

from warwright.core.rules.effects import Kit
from warwright.tabletop.ai.blocks.alternating import AlternatingEvaluator
from warwright.tabletop.ai.blocks.forecasts import MeleeTerms, UnitSummary
from warwright.tabletop.blocks.alternating.shooting import shooters
from warwright.tabletop.blocks.alternating.spells import BlockUse, dice_of, magic_of, units_around
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.geometry.measure import rough_gap

_MAY_FIGHT = 0.35
"""The chance that two units within a charge of each other fight while a spell lasts."""
_HASTE = 0.15
"""The share of a charge's gain that it is worth to make it a turn sooner."""
_STAYS = 0.5
"""The chance that the units near a marker are still there when it bursts."""
SUMMONED = 4.0
"""The points that one wound of a summoned unit is taken to be worth."""


def hit_worth(evaluator: SpellEvaluator, use: BlockUse) -> float:
    magic, target = magic_of(evaluator.battle), use.targets[0]
    mean, phrases = evaluator.forecaster.mean, magic.hit_phrases(use)
    lost = sum(
        evaluator.toll(target, evaluator.wounds_of_hits(member, mean(count), phrases), member)
        for aimed_at, count in magic.hits(use)
        for member in [aimed_at or target.exposed]
    )
    return -lost if target.side is use.side else lost


def burst_worth(evaluator: SpellEvaluator, use: BlockUse) -> float:
    near = units_around(evaluator.battle, use, dice_of(use.ability.radius).mean)
    return sum([hit_worth(evaluator, use._replace(targets=(u,), member=None)) for u in near])


def _mark(evaluator: SpellEvaluator, use: BlockUse) -> float:
    battle = evaluator.battle
    has_time = evaluator.turns_left or battle.active is battle.first
    return _STAYS * burst_worth(evaluator, use) if has_time else 0.0


def _heal(evaluator: SpellEvaluator, use: BlockUse) -> float:
    unit = use.targets[0]
    member = use.member or unit.exposed
    wounds = min(
        magic_of(evaluator.battle).wound_dice(use).mean, member.full_wounds - member.wounds
    )
    return wounds * evaluator.worth(member) / member.wounds_each * (1.5 if unit.foes else 1)


def _summon(evaluator: SpellEvaluator, use: BlockUse) -> float:
    rolls = magic_of(evaluator.battle).wound_dice(use).chances.items()
    return SUMMONED * sum([n * chance for n, chance in rolls if n >= use.ability.fewest])


def move_worth(evaluator: SpellEvaluator, use: BlockUse) -> float:
    """A move brings troops sooner to an enemy that they would beat, unless they are there."""
    unit, inches = use.targets[0], dice_of(use.ability.inches).mean
    enemy = evaluator.battle.nearest_enemy(unit)
    if enemy is None or not unit.is_ready or not evaluator.turns_left:
        return 0.0
    # A unit that is near the enemy has already stopped where its player wants it.
    if rough_gap(unit.shape, enemy.shape) < evaluator.speed(enemy) + inches / 2:
        return 0.0
    won, lost = evaluator.clash(unit, enemy, "front")
    return max(0.0, won - lost) * _HASTE * min(1.0, inches / max(1.0, evaluator.speed(unit)))


def give_worth(evaluator: SpellEvaluator, use: BlockUse) -> float:
    """Its own effects on its target, and those of its auras on the units round that."""
    target, kit = use.targets[0], use.ability.kit
    given = [(target, kit, use.member)]
    for aura in kit.auras:
        given += [
            (unit, aura.kit, None)
            for unit in evaluator.battle.units
            if aura.covers(
                friend=unit.side is target.side,
                same_unit=unit is target,
                fighting=unit in target.foes,
                inches=rough_gap(unit.shape, target.shape),
            )
        ]
    gains = ((each[0], evaluator.gain_from(*each)) for each in given)
    return sum([gain if unit.side is use.side else -gain for unit, gain in gains])


class SpellEvaluator(AlternatingEvaluator):
    effect_worths: ClassVar[Mapping[str, Callable[..., float]]] = {
        "hit": hit_worth,
        "burst": burst_worth,
        "give": give_worth,
        "heal": _heal,
        "summon": _summon,
        "move": move_worth,
        "mark": _mark,
    }
    """For each word that a spell `does`, a function of the evaluator and a use at one target."""

    @property
    def turns_left(self) -> int:
        return self.battle.scenario.turns - self.battle.turn

    def worth(self, member: BlockMember) -> float:
        return self._worths.get(member, SUMMONED * member.wounds_each)

    def wounds_of_hits(self, member: BlockMember, hits: float, phrases: tuple[str, ...]) -> float:
        each = self.forecaster.attack_cache.automatic_hit(phrases, member.profile)
        return hits * self.forecaster.mean(each)

    def cost_of_hits(self, member: BlockMember, hits: float, phrases: tuple[str, ...]) -> float:
        """The points that a member loses to so many automatic hits."""
        wounds = min(member.wounds, self.wounds_of_hits(member, hits, phrases))
        return wounds * self.worth(member) / member.wounds_each

    def spell_worth(self, use: BlockUse) -> float:
        singles = [use._replace(targets=(unit,)) for unit in use.targets] or [use]
        effects = [self.effect_worths[effect] for effect in use.ability.does]
        return sum([worth(self, single) for single in singles for worth in effects])

    def gain_from(self, unit: AlternatingUnit, kit: Kit, member: BlockMember | None) -> float:
        """Forecast a unit's next fight and volleys with some effects, and without them."""
        now, given = self.appraise(unit).summary, self.forecaster.attack_cache.given
        profiles = tuple(
            given(each.profile, (kit,)) if member in (None, each) else each.profile
            for each in unit.members
        )
        before, after = (
            now._replace(snapshot=now.snapshot._replace(profiles=each))
            for each in (unit.profiles, profiles)
        )
        return self.prospects(unit, after) - self.prospects(unit, before)

    def prospects(self, unit: AlternatingUnit, summary: UnitSummary) -> float:
        """What a unit would destroy, less what it would lose, if it were as in `summary`."""
        if unit.foes:
            return self._melee_balance(unit, summary, next(iter(unit.foes)))
        enemy = self.battle.nearest_enemy(unit)
        if enemy is None or unit.fleeing:
            return 0.0
        apart = rough_gap(unit.shape, enemy.shape)
        balance = self._shooting_balance(unit, summary, enemy, apart)
        if apart <= self.speed(enemy) and not enemy.fleeing:
            balance += _MAY_FIGHT * self._melee_balance(unit, summary, enemy)
        return balance

    def _melee_balance(
        self, unit: AlternatingUnit, summary: UnitSummary, enemy: AlternatingUnit
    ) -> float:
        theirs = self.appraise(enemy).summary
        terms = MeleeTerms("front", 0, rounds=(1.0,))
        if unit.foes and unit.side is self.battle.active:
            lost, dealt = self.forecaster.melee(summary, theirs, terms)
        else:
            dealt, lost = self.forecaster.melee(theirs, summary, terms)
        return self.points_lost(enemy, dealt) - self.points_lost(unit, lost)

    def _shooting_balance(
        self, unit: AlternatingUnit, summary: UnitSummary, enemy: AlternatingUnit, apart: float
    ) -> float:
        forecaster, profiles = self.forecaster, summary.snapshot.profiles
        changed = dict(zip(unit.members, profiles, strict=True))
        ours, theirs = UnitSnapshot(profiles), self.appraise(enemy).as_target
        dealt = sum(
            models * forecaster.fire(own._replace(profiles=(changed[member],)), weapon, theirs)
            for member, own, weapon, models in shooters(forecaster.attack_cache, unit, apart, ())
            if not weapon.artillery
        )
        lost = sum(
            models * forecaster.fire(own, weapon, ours)
            for _, own, weapon, models in shooters(forecaster.attack_cache, enemy, apart, ())
            if not weapon.artillery
        )
        return self.appraise(enemy).cost_of(dealt) - self.appraise(unit).cost_of(lost)
