"""The points that a wizard expects a spell to gain, by the exact odds of its dice."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import sqrt
from typing import Any, ClassVar

from warwright.games.arcana.ai.prospects import ProspectEvaluator
from warwright.games.arcana.ai.summaries import MemberSummary
from warwright.games.arcana.battle.magic import damage
from warwright.games.arcana.battle.magic.chasms import DRAWN
from warwright.games.arcana.battle.magic.lasting import caught_in
from warwright.games.arcana.battle.magic.profile_changes import area_spells, profile_changes
from warwright.games.arcana.battle.magic.summoning import summoned_models
from warwright.games.arcana.battle.magic.targets import under, victims
from warwright.games.arcana.battle.phases.missiles import MIRAGE
from warwright.games.arcana.battle.phases.morale import morale_needed
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.units import ActiveSpell, ArcanaMember, ArcanaUnit, Casting
from warwright.games.arcana.combat import spell_dice
from warwright.games.arcana.combat.morale import morale_test
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Box

_USUAL_STRENGTH = 2
"""The strength that is assumed for a spell that deepens, or whose strength is rolled."""
_NEAR = 6
_BERSERK_BLOCK, _BERSERK_SKIRMISHERS = 0.15, 0.03
"""The share of its value that going Berserk costs a unit each turn."""
_FINDS_PREY = 0.3
"""The chance that a summoned monster gets to grips with the character of its choice."""
_VIABLE_UNIT = 110
"""A new unit of fewer points than this breaks or dies before it has done its share."""


def _signed(use: Casting, unit: ArcanaUnit, points: float) -> float:
    """What a loss to a unit is worth to the caster."""
    return points if unit.side is not use.side else -points


def _simplest(use: Casting) -> Casting:
    """Without any extra power that only lowers its target's save."""
    return use if use.ability.grows or use.place else use._replace(cost=use.ability.cost)


def _wounds_left(use: Casting, member: ArcanaMember) -> int:
    """Those of the one model that a spell is aimed at."""
    return member.by_place()[use.detail.place if use.detail else -1]


class SpellValues:
    """The value of each casting as the table now stands. It is out of date once one is cast."""

    def __init__(self, evaluator: ProspectEvaluator) -> None:
        self.evaluator, self.battle = evaluator, evaluator.battle
        self.attack_cache = evaluator.attack_cache
        self.later = min(2.0, 0.7 * self.battle.turns_left)
        """The turns that can be counted on, as the battle may end or a spell be dispelled."""
        self._effects: dict[Casting, float] = {}
        self._prospect = cache(lambda unit, turns: evaluator.prospect(unit, turns=turns))
        self._idle: dict[ArcanaUnit, bool] = {}

    def gain(self, use: Casting) -> float:
        if use.detail == DRAWN:
            # A computer player draws nothing itself, but must still weigh up stopping one who does.
            return 0.0
        effect = self.effect(use)
        return effect and effect * self.lands(use, use.target)

    def effect(self, use: Casting) -> float:
        """The points that a spell gains if it is not resisted."""
        use = _simplest(use)
        if use not in self._effects:
            self._effects[use] = sum([self._BY_EFFECT[e](self, use) for e in use.ability.does])
        return self._effects[use]

    def known(self, use: Casting) -> float | None:
        """Its `effect`, if that has been worked out."""
        return self._effects.get(_simplest(use))

    def lands(self, use: Casting, unit: ArcanaUnit | None) -> float:
        """The chance that a target does not resist."""
        if unit is None or (unit.side is use.side and not use.place):
            return 1.0
        if damage.is_immune(unit, use.ability):
            return 0.0
        return 1 - min(max(damage.save_number(self.attack_cache, use, unit), 0), 5) / 6

    def _wounding(self, use: Casting, member: ArcanaMember, wounds: float) -> float:
        if not use.member:
            return self.evaluator.harm(use.targets[0], wounds)
        left = _wounds_left(use, member)
        return (
            0.8
            * min(wounds, left)
            * self.evaluator.per_wound(member)
            * sqrt(member.wounds_each / left)
        )

    def _hits(self, use: Casting) -> float:
        spell, caster, per_wound = use.ability, use.caster, self.evaluator.per_wound
        member, tree = damage.hits_of(self.attack_cache, use)
        wounds = self.attack_cache.mean(tree)
        gain = self._wounding(use, member, wounds)
        if spell.then == "stun":
            if member.models == 1 or _wounds_left(use, member) > 1:
                gain += min(1.0, wounds) * self._enchant(use)
        elif spell.then:
            healed = min(
                wounds / 2 if spell.then == "leech" else wounds, caster.full_wounds - caster.wounds
            )
            gain += healed * per_wound(caster)
            troops = use.user.members[0]
            if spell.then == "harvest" and troops is not caster:
                gain += min(wounds - healed, troops.full_wounds - troops.wounds) * per_wound(troops)
        return gain

    def _later_hits(self, use: Casting, unit: ArcanaUnit, count: int = 1) -> float:
        profile = unit.exposed.profile
        tree = self.attack_cache.spell_hits(use.ability, profile, not unit.files, count, True)
        return _signed(use, unit, self.evaluator.harm(unit, self.attack_cache.mean(tree)))

    def _enchant(self, use: Casting) -> float:
        battle, spell, target = self.battle, use.ability, use.target
        if target and spell.is_blessing and target.side is not use.side:
            # Forced on an enemy, a blessing can only help by breaking its ranks.
            maddens = (
                "skirmishes" in battle.profiles.with_more(target.exposed.profile, spell.id).words
            )
            if not (maddens and target.files):
                return 0.0
        if spell.one_model and use.member and use.member.models > 1:
            return self._on_one_of_several(use, use.member)
        strength = _USUAL_STRENGTH if spell.morale or spell.recurs == "deepen" else 1
        active = ActiveAbility(use, target, use.member, strength=strength)
        turns = battle.turns_left + 1 if spell.is_persistent else 3 if spell.turns else 1
        near = (u for u in battle.own(use.side) if within(u.shape, use.user.shape, spell.range))
        gain = 0.0
        for unit in use.targets or near:
            if not spell.only_recurs and not self._is_idle(unit):
                gain -= _signed(use, unit, self._change(unit, active, turns))
            troops = unit.members[0]
            if spell.recurs == "hits":
                gain += self.later * self._later_hits(use, unit)
            elif spell.recurs == "raise" and troops.wounds_each <= 3:
                dead = (
                    troops.full_wounds
                    - troops.models * troops.wounds_each
                    + (3 if unit.foes else 0)
                )
                raised = min(dead, (1 + self.later) * 2 / troops.wounds_each**0.5)
                gain += raised * self.evaluator.per_wound(troops)
        return gain

    def _on_one_of_several(self, use: Casting, member: ArcanaMember) -> float:
        """Blows fall on its fellows first, so only its own attacks count, and only in a melee."""
        unit, evaluator = use.targets[0], self.evaluator
        foe = next((foe.exposed for foe in unit.foes if foe.wounds), None)
        if foe is None:
            return 0.0
        place = use.detail.place if use.detail else 0
        before = member.singled_out.get(place, member.profile)
        after = self.battle.profiles.with_more(before, use.ability.id)
        less = evaluator.mean_wounds(before, foe.profile) - evaluator.mean_wounds(
            after, foe.profile
        )
        turns = 1 + self.later if use.ability.is_persistent else 1
        return _signed(use, unit, less * turns * evaluator.per_wound(foe))

    def _is_idle(self, unit: ArcanaUnit) -> bool:
        """Whether no enemy is near enough to fight or shoot it soon, so a spell on it can wait."""
        if unit.foes:
            return False
        if unit not in self._idle:
            speed, reach = self.evaluator.speed, self.evaluator.reach
            own_speed, own_reach = speed(unit), reach(unit)
            self._idle[unit] = not any(
                within(unit.shape, e.shape, max(own_speed + speed(e), own_reach, reach(e)))
                for e in self.battle.own(unit.side.other)
            )
        return self._idle[unit]

    def _change(self, unit: ArcanaUnit, active: ActiveSpell, turns: int) -> float:
        """What a unit's own side gains from a spell on it."""
        battle = self.battle
        spells = [*area_spells(battle.magic.in_play), active]
        changes = profile_changes(unit, spells, battle.units, battle.profiles)
        profiles = tuple(map(battle.profiles.with_changes, unit.profiles, changes))
        if profiles == unit.profiles:
            return 0.0
        after = self.evaluator.prospect(unit, profiles=profiles, turns=turns)
        before = self._prospect(unit, min(turns, 3))
        return after - before - self._discipline_lost(unit, profiles[0])

    def _discipline_lost(self, unit: ArcanaUnit, profile: ArcanaProfile) -> float:
        """What a forecast of one melee misses: ranks never form again, and every charge is made."""
        if "must charge" not in profile.words or "must charge" in unit.members[0].profile.words:
            return 0.0
        share = (_BERSERK_BLOCK if unit.files else _BERSERK_SKIRMISHERS) * self.later
        return share * self.evaluator.value(unit) + self.later * self.evaluator.shooting(unit)

    def _ranks(self, unit: ArcanaUnit) -> float:
        """What a unit gains from being in ranks."""
        return self._prospect(unit, 3) - self.evaluator.prospect(unit, files=0)

    def _scatter(self, use: Casting) -> float:
        unit = use.targets[0]
        return self._ranks(unit) if unit.foes else 0.3 * self._ranks(unit)

    def _sacrifice(self, use: Casting) -> float:
        unit, models = use.detail
        return -self.evaluator.harm(unit, unit.members[0].wounds_of(models))

    def _summon(self, use: Casting) -> float:
        battle, target = self.battle, use.target
        profile = battle.profiles.summoned(use.ability.creature)
        points = self.evaluator.price(profile) * summoned_models(use)
        if victims(use):
            points *= victims(use) / profile.regiment.model.wounds
        if use.member and target:
            # A rider gains the wounds at once, and the speed only when it is on its own.
            share = 0.8 if target.foes or len(target.members) == 1 else 0.3
            return points * share if battle.turns_left or target.foes else 0.0
        if target and target.members[0].profile.origin is not profile:
            return self._among_others(use, target, profile)
        if not battle.turns_left:
            return 0.0
        enemy, speed = battle.nearest_enemy(use.user), max(profile.move, profile.air)
        away = self.evaluator.turns_apart(use.user, enemy, speed) if enemy else 9
        # In three turns of fighting it earns its price, and losing it costs no victory points.
        share = min(1.5, max(0.0, (battle.turns_left + 1 - away) / 3))
        if profile.is_monster and not target:
            return (points + self._hunting(use, profile)) * share
        return points * share * (1.0 if target else sqrt(min(1.0, points / _VIABLE_UNIT)))

    def _hunting(self, use: Casting, profile: ArcanaProfile) -> float:
        """What a monster may gain besides, by picking a character out of his unit."""
        evaluator, each = self.evaluator, profile.wounds_each
        monster = MemberSummary(profile, each, each, 0.0, *self.battle.prepared.base_size(profile))
        ours = evaluator.forecaster.summary((monster,), 0, False)
        hunter = evaluator.fighter(use.user, ours)
        led = [unit for unit in self.battle.own(use.side.other) if len(unit.members) > 1]
        return _FINDS_PREY * max(
            [0.0, *(evaluator.gain(hunter, evaluator.fighter(e)) for e in led)]
        )

    def _among_others(self, use: Casting, unit: ArcanaUnit, profile: ArcanaProfile) -> float:
        """Creatures do more on their own, unless they can add to a melee at once."""
        if not unit.foes:
            return 0.0
        each, base = profile.wounds_each, self.battle.prepared.base_size(profile)
        creatures = MemberSummary(profile, summoned_models(use) * each, each, 0.0, *base)
        return self.evaluator.prospect(unit, joined_by=[creatures]) - self._prospect(unit, 3)

    def _burn(self, use: Casting) -> float:
        unit, evaluator = use.targets[0], self.evaluator
        troops, *characters = unit.standing
        risk = {member: damage.armour(self.attack_cache, member) / 6 for member in unit.standing}
        gain = evaluator.harm(unit, troops.models * min(1, risk[troops]))
        return gain + sum(risk[member] * evaluator.per_wound(member) for member in characters)

    def _judge(self, use: Casting) -> float:
        assert use.member
        test = morale_test(morale_needed(self.battle, use.targets[0], use.member))
        return self._wounding(use, use.member, self.attack_cache.mean(test))

    def _betray(self, use: Casting) -> float:
        unit = use.targets[0]
        rider = next(filter(unit.is_ridden, unit.standing))
        thrown = self.attack_cache.mean(morale_test(damage.betrayal_number(unit)))
        share = 0.2 if rider.character else 1.0
        return (
            share
            * min(thrown, 0.8 * rider.models)
            * rider.wounds_each
            * self.evaluator.per_wound(rider)
        )

    def _pull(self, use: Casting) -> float:
        unit = use.targets[0]
        metal = damage.armour(self.attack_cache, unit.exposed)
        if not metal or not self.battle.turns_left:
            return 0.0
        return self._later_hits(use, unit, metal) + self._ranks(unit)

    def _lay(self, use: Casting) -> float:
        if use.ability.area:
            return self._chasm(use)
        place, spell, delay, gain = use.place, use.ability, self.evaluator.delay, 0.0
        assert place
        for unit in self.battle.units:
            if not unit.wounds or unit.foes or unit.fleeing:
                continue
            enemy = unit.side is not use.side
            if spell.terrain == "marker":
                if enemy and within(unit.shape, place, MIRAGE - spell.radius):
                    gain += delay(unit) + self.evaluator.shooting(unit)
            elif unit.flying:
                continue
            elif within(unit.shape, place, -1) and not any(
                m.lore == "Ice" or "insulated" in m.profile.words for m in unit.standing
            ):
                gain += _signed(use, unit, (0.7 if unit.files else 0.5) * delay(unit))
        return gain * self.later

    def _chasm(self, use: Casting) -> float:
        """The turns that enemies on foot would take to get round it."""
        place, evaluator, gain = use.place, self.evaluator, 0.0
        for unit in self.battle.own(use.side.other):
            if unit.foes or unit.fleeing or unit.flying:
                continue
            its = unit.shape
            if not isinstance(place, Box):
                if within(its, use.user.shape, use.ability.range):
                    gain = max(gain, self.later * evaluator.delay(unit))
            elif within(its, place, 1):
                aside = abs(place.local(its.x, its.y)[0])
                detour = place.half_width + its.extent(place.uy, -place.ux) - aside
                turns = max(0.0, detour) / max(1.0, evaluator.speed(unit))
                gain += min(self.later, turns) * evaluator.delay(unit)
        return 0.7 * gain

    def _storm(self, use: Casting) -> float:
        assert use.place
        caught = under(self.battle, use.place)
        # It is laid between its target and the wizard, and so blinds about half of its shots.
        blinded = sum(_signed(use, unit, self.evaluator.shooting(unit)) for unit in caught) / 2
        return blinded + sum(
            self.lands(use, unit) * self._later_hits(use, unit, gust) / 6
            for unit in caught
            for gust in spell_dice.GUSTS.values()
        )

    def _approaching(self, use: Casting) -> list[ArcanaUnit]:
        """The units on foot that a spell's piece of terrain lies ahead of."""
        piece = use.piece
        assert piece
        return [
            unit
            for unit in self.battle.units
            if unit.wounds and not (unit.foes or unit.fleeing or unit.flying)
            if (piece.shape.y - unit.shape.y) * self.battle.forwards(unit.side) > -1
            and within(unit.shape, piece.shape, _NEAR)
        ]

    def _haunt(self, use: Casting) -> float:
        enemies = [unit for unit in self._approaching(use) if unit.side is not use.side]
        timid = [unit for unit in enemies if "may stand" not in unit.exposed.profile.words]
        return 0.3 * self.later * sum(map(self.evaluator.delay, timid))

    def _freeze(self, use: Casting) -> float:
        assert use.piece
        wading = caught_in(self.battle, use.piece)
        caught = [unit for unit in wading if not damage.is_immune(unit, use.ability)]
        freed = sum(_signed(use, u, self.evaluator.delay(u)) for u in self._approaching(use))
        return sum(self._later_hits(use, unit) for unit in caught) - 0.3 * self.later * freed

    _BY_EFFECT: ClassVar[dict[str, Callable[[Any, Casting], float]]] = {
        "hits": _hits,
        "sacrifice": _sacrifice,
        "burn": _burn,
        "judge": _judge,
        "betray": _betray,
        "summon": _summon,
        "enchant": _enchant,
        "scatter": _scatter,
        "pull": _pull,
        "lay": _lay,
        "storm": _storm,
        "haunt": _haunt,
        "freeze": _freeze,
    }
