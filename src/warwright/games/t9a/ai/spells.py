"""What each of The Ninth Age's spells is worth in points if it takes effect."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar

from warwright.combat.state import Side
from warwright.core.rules.effects import Kit
from warwright.games.t9a.battle.magic.effects import leaps, most_healed, splashes, with_hits
from warwright.games.t9a.battle.magic.phase import SACRIFICE
from warwright.games.t9a.battle.magic.spellbook import Casting, Spell
from warwright.games.t9a.battle.turn import SpoilsOfWar
from warwright.games.t9a.combat.breath import BREATH_HITS, BREATH_RANGE
from warwright.games.t9a.combat.chances import charge_range
from warwright.games.t9a.combat.magic.casting import Attempt, chance_to_stand
from warwright.games.t9a.combat.magic.spell_hits import hit_phrases
from warwright.tabletop.ai.blocks.spells import (
    SUMMONED,
    SpellEvaluator,
    burst_worth,
    give_worth,
    hit_worth,
)
from warwright.tabletop.blocks.alternating.spells import dice_of
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember, EffectiveProfile
from warwright.tabletop.geometry.measure import rough_gap

_MAY_MOVE, _MAY_CHARGE = 0.7, 0.3
"""The chance that a free unit moves, and that it charges, while a spell on it lasts."""
_TWO_ROUNDS = 1.6
"""What a spell on a melee is worth against its first round, as it lasts into the enemy's turn."""
_RANK, _WALL = 0.03, 0.03
"""What one Proper Rank in a melee, and a wall against a charge, are worth of a unit's value."""
_BEAST = 40.0
"""The points that a summoned monster is taken to be worth for each Health Point."""
_IN_A_FIGHT = 0.6
"""The chance that a Magic phase finds a fight for a lasting spell to act on."""
_WEIGHED = 2
"""The dearest units of each army on which a spell is forecast before the battle."""
_UNFORECAST = 0.02
"""What a spell that changes no blow or shot is taken to be worth, of the dearest unit's value."""
_PICKING_DICE = 4
_FAR = 15
"""The inches at which shots are forecast before the battle."""
_AREA_HITS = 4


def _give(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    spell, turns = use.ability, evaluator.turns_left
    if spell.recurs == "doom":
        return 0.5 * turns * hit_worth(evaluator, use)
    worth = give_worth(evaluator, use)
    if use.targets[0].foes and spell.until and evaluator.chance_of_reply(use.side):
        worth *= _TWO_ROUNDS
    if spell.recurs == "burn" and use.targets[0].is_ready:
        worth += _MAY_MOVE * hit_worth(evaluator, use)
    return worth if spell.until else worth * (1 + turns / 2)


def _heal(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    battle, member = evaluator.battle, use.member
    assert member
    wounds = min(battle.magic.wound_dice(use).mean, most_healed(battle, use))
    each = evaluator.worth(member) / member.wounds_each
    return wounds * each * (1.5 if use.targets[0].foes else 1)


def _summon(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    each = SUMMONED if use.ability.resurrects else _BEAST * min(1, evaluator.turns_left / 3)
    return each * evaluator.battle.magic.wound_dice(use).mean


def _chain(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    further = zip(use.ability.further, leaps(evaluator.battle, use), strict=False)
    return sum([hit_worth(evaluator, with_hits(use, hits, unit)) for hits, unit in further])


def _splash(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    return sum([hit_worth(evaluator, each) for each in splashes(evaluator.battle, use)])


def _wall(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    """It shields the friend behind it."""
    wall, friends = use.place, evaluator.battle.own(use.side)
    assert wall
    unit = min(friends, key=lambda friend: friend.shape.distance(wall.x, wall.y))
    return _WALL * evaluator.value(unit) if evaluator.threat(unit) else 0.0


def _vanish(evaluator: NinthAgeSpellEvaluator, use: Casting) -> float:
    """It saves a unit from a charge that it would lose, but costs it a turn of its own."""
    unit = use.targets[0]
    enemy = evaluator.threat(unit)
    if enemy is None or not evaluator.turns_left:
        return 0.0
    lost, dealt = evaluator.clash(enemy, unit, "front")
    return _MAY_CHARGE * (lost - dealt - 0.2 * evaluator.value(unit))


def _reach(profile: EffectiveProfile) -> float:
    return charge_range([profile.regiment], [profile.effects]).mean


class NinthAgeSpellEvaluator(SpellEvaluator):
    battle: SpoilsOfWar
    effect_worths: ClassVar[Mapping[str, Callable[..., float]]] = {
        **SpellEvaluator.effect_worths,
        "give": _give,
        "heal": _heal,
        "summon": _summon,
        "chain": _chain,
        "splash": _splash,
        "wall": _wall,
        "vanish": _vanish,
        "mark": lambda evaluator, use: (
            0.3 * bool(evaluator.turns_left) * burst_worth(evaluator, use)
        ),
    }

    def sacrifice_worth(self, use: Casting, victim: AlternatingUnit) -> float:
        return hit_worth(self, self.battle.magic.sacrifice_of(use, victim))

    def price_of(self, use: Casting) -> float:
        """What a use costs its side, whether or not it is cast."""
        victims = self.battle.magic.victims(use) if use.detail == SACRIFICE else ()
        return -max((self.sacrifice_worth(use, victim) for victim in victims), default=0.0)

    def threat(self, unit: AlternatingUnit) -> AlternatingUnit | None:
        """The nearest enemy, if it could charge a unit."""
        enemy = self.battle.nearest_enemy(unit)
        near = enemy and enemy.is_ready and rough_gap(unit.shape, enemy.shape) <= self.speed(enemy)
        return enemy if near else None

    def gain_from(self, unit: AlternatingUnit, kit: Kit, member: BlockMember | None) -> float:
        """With what no forecast of blows and shots shows: ranks, speed, sight and breath."""
        gain = super().gain_from(unit, kit, member)
        before = (member or unit.exposed).profile
        after = self.forecaster.attack_cache.given(before, (kit,))
        if unit.foes:
            ranks = sum(e.amount.plus for e in kit.effects if e.word == "proper ranks")
            return gain + _RANK * ranks * self.value(unit) * (unit.models > unit.files > 0)
        enemy = self.battle.nearest_enemy(unit)
        if enemy is None or unit.fleeing:
            return gain
        apart = rough_gap(unit.shape, enemy.shape)
        if (was := _reach(before)) != (now := _reach(after)):
            # A D6 decides a charge, so each inch is a sixth of its chance.
            chances = [min(max(0.5 + (reach - apart) / 6, 0), 1) for reach in (was, now)]
            if chances[0] != chances[1]:
                won, lost = self.clash(unit, enemy, "front")
                gain += _MAY_CHARGE * (chances[1] - chances[0]) * max(0.0, won - lost)
        if "sight" in after.words and apart > (after.effects.lowest("sight") or 0):
            gain -= self.volley(unit, enemy, apart, False)
        if kit.says("lone breath") and apart <= BREATH_RANGE and not enemy.foes:
            each = self.forecaster.mean(
                self.battle.attack_cache.breath(after, enemy.exposed.profile)
            )
            gain += self.appraise(enemy).cost_of(BREATH_HITS.mean * each)
        return gain

    def promise(self, spell: Spell, wizard: BlockMember) -> float:
        """What one attempt at a spell may be worth, judged by the two lists before deployment."""
        ours, theirs = (self._dearest(side) for side in (wizard.side, wizard.side.other))
        worth = _UNFORECAST * max(map(self.value, theirs), default=0.0)
        if "hit_with" in spell.rule.numbers:
            worth = self._harm_promised(spell, wizard.side.other)
        elif "give" in spell.does:
            gains = (self._gain_promised(spell, a, b) for a in ours for b in theirs)
            worth = max(worth, _IN_A_FIGHT * max(gains, default=0.0))
        elif "summon" in spell.does and not spell.resurrects:
            worth = _BEAST * dice_of(spell.wounds).mean / 2
        elif spell.resurrects:
            raisable = [unit.exposed for unit in ours if unit.exposed.profile.regiment.stats.rsr]
            worth = max((m.profile.regiment.stats.rsr.mean * m.cost for m in raisable), default=0)
        return worth * chance_to_stand(Attempt(_PICKING_DICE, spell.casting_value))

    def _dearest(self, side: Side) -> list[AlternatingUnit]:
        units = [unit for unit in self.battle.units + self.battle.reserves if unit.side is side]
        troops = [unit for unit in units if not unit.exposed.character] or units
        return sorted(troops, key=self.value, reverse=True)[:_WEIGHED]

    def _harm_promised(self, spell: Spell, enemy: Side) -> float:
        numbers = spell.rule.numbers
        hits = _AREA_HITS if "area" in numbers else spell.hit_dice.mean
        costs = [
            self.cost_of_hits(each, hits, hit_phrases(numbers, each.profile.effects, 3))
            for each in self.battle.listed_members
            if each.side is enemy and not each.character
        ]
        return max(costs, default=0.0)

    def _gain_promised(self, spell: Spell, ours: AlternatingUnit, theirs: AlternatingUnit) -> float:
        """In a round and a volley between two units, on whichever of them it may be cast on."""
        gains = []
        for unit, enemy, sign in ((ours, theirs, 1), (theirs, ours, -1)):
            if spell.target == "any unit" or (spell.target == "enemy") == (unit is theirs):
                now = self.appraise(unit).summary
                given = self.forecaster.attack_cache.given
                profiles = tuple(given(profile, (spell.kit,)) for profile in unit.profiles)
                if spell.target in ("troops", "friend model"):
                    profiles = profiles[:1] + unit.profiles[1:]
                after = now._replace(snapshot=now.snapshot._replace(profiles=profiles))
                before, then = (
                    self._melee_balance(unit, each, enemy)
                    + self._shooting_balance(unit, each, enemy, _FAR)
                    for each in (now, after)
                )
                gains.append(sign * (then - before))
        return max(gains)
