"""The points that a wizard expects a spell to gain, by the exact odds of its dice."""

from __future__ import annotations

from math import sqrt

from warwright.games.arcana.battle.magic import harming
from warwright.games.arcana.battle.magic.lasting import caught_in
from warwright.games.arcana.battle.magic.marks import at_large, marks_of
from warwright.games.arcana.battle.magic.summoning import summoned_models
from warwright.games.arcana.battle.magic.targets import Casting, under
from warwright.games.arcana.battle.phases.missiles import MIRAGE
from warwright.games.arcana.battle.profiles import ArcanaProfile
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit, Charm
from warwright.games.arcana.combat import harm
from warwright.tabletop.geometry.measure import within

_USUAL_DEPTH = 2
"""How deep a spell that deepens, or that is rolled for, is taken to go."""
_NEAR = 6
_RANKS, _RASHNESS = 0.15, 0.03
"""The share of its value that going Berserk costs each turn, for a block and for skirmishers."""
_WARBAND = 110
"""A new unit of fewer points than this breaks or dies before it has done its share."""


def _signed(cast: Casting, unit: ArcanaUnit, points: float) -> float:
    """What a loss to a unit is worth to the caster."""
    return points if unit.side is not cast.home.side else -points


def _later(battle: ArcanaBattle) -> float:
    """The coming turns that can be counted on, as a battle may end or the spell be dispelled."""
    return min(2.0, 0.7 * battle.turns_left)


def lands(battle: ArcanaBattle, cast: Casting, unit: ArcanaUnit | None) -> float:
    """The chance that a target does not resist."""
    if unit is None or (unit.side is cast.home.side and not cast.place):
        return 1.0
    if harming.is_immune(unit, cast.spell):
        return 0.0
    number = harming.save_number(
        battle.evaluator.attack_cache, cast.spell, unit, cast.member, cast.power
    )
    return 1 - min(max(number, 0), 5) / 6


def _wounding(battle: ArcanaBattle, cast: Casting, member: ArcanaMember, wounds: float) -> float:
    assert cast.target
    if not cast.member:
        return battle.evaluator.harm(cast.target, wounds)
    left = (member.wounds - 1) % member.each + 1
    return 0.8 * min(wounds, left) * battle.evaluator.per_wound(member) * sqrt(member.each / left)


def hits(battle: ArcanaBattle, cast: Casting) -> float:
    attack_cache = battle.evaluator.attack_cache
    member, tree = harming.hits_of(attack_cache, cast)
    wounds = attack_cache.mean(tree)
    gain, caster = _wounding(battle, cast, member, wounds), cast.caster
    if cast.spell.then == "stun" and member.models == 1:
        gain += min(1.0, wounds) * enchant(battle, cast)
    elif cast.spell.then:
        healed = min(wounds / (1 + (cast.spell.then == "leech")), caster.full - caster.wounds)
        gain += healed * battle.evaluator.per_wound(caster)
        troops = cast.home.members[0]
        if cast.spell.then == "harvest" and troops is not caster:
            gain += min(wounds - healed, troops.full - troops.wounds) * battle.evaluator.per_wound(
                troops
            )
    return gain


def _recurring(battle: ArcanaBattle, cast: Casting, unit: ArcanaUnit, count: int = 1) -> float:
    attack_cache = battle.evaluator.attack_cache
    tree = attack_cache.spell_hits(cast.spell, unit.exposed.profile, not unit.files, count, True)
    return _signed(cast, unit, battle.evaluator.harm(unit, attack_cache.mean(tree)))


def enchant(battle: ArcanaBattle, cast: Casting) -> float:
    spell, evaluator = cast.spell, battle.evaluator
    target = cast.target
    if target and spell.is_blessing and target.side is not cast.home.side:
        # Forced on an enemy, a blessing can only help by breaking its ranks.
        maddens = "skirmishes" in battle.profiles.also(target.exposed.profile, spell.id).words
        if not (maddens and target.files):
            return 0.0
    depth = _USUAL_DEPTH if spell.morale or spell.recurs == "deepen" else 1
    charm = Charm(spell, cast.caster, cast.power, cast.target, cast.member, depth=depth)
    turns = battle.turns_left + 1 if spell.lasts else 3 if spell.turns else 1
    friends = battle.own(cast.home.side)
    near = (unit for unit in friends if within(unit.shape, cast.home.shape, spell.range))
    gain = 0.0
    for unit in [cast.target] if cast.target else near:
        if not spell.only_recurs and not _is_idle(battle, unit):
            gain -= _signed(cast, unit, _change(battle, unit, charm, turns))
        troops = unit.members[0]
        if spell.recurs == "hits":
            gain += _later(battle) * _recurring(battle, cast, unit)
        elif spell.recurs == "raise" and troops.each <= 3:
            dead = troops.full - troops.models * troops.each + (3 if unit.foes else 0)
            gain += min(dead, (1 + _later(battle)) * 2 / troops.each**0.5) * evaluator.per_wound(
                troops
            )
    return gain


def _prospect(battle: ArcanaBattle, unit: ArcanaUnit, turns: int = 3) -> float:
    key = unit, min(turns, 3)
    if key not in battle.prospects:
        battle.prospects[key] = battle.evaluator.prospect(unit, turns=turns)
    return battle.prospects[key]


def _is_idle(battle: ArcanaBattle, unit: ArcanaUnit) -> bool:
    """Whether no enemy is near enough to fight or shoot it soon, so a spell on it can wait."""
    if unit.foes:
        return False
    if unit not in battle.idle:
        evaluator = battle.evaluator
        speed, reach = evaluator.speed(unit), evaluator.reach(unit)
        battle.idle[unit] = not any(
            within(unit.shape, e.shape, max(speed + evaluator.speed(e), reach, evaluator.reach(e)))
            for e in battle.own(unit.side.other)
        )
    return battle.idle[unit]


def _change(battle: ArcanaBattle, unit: ArcanaUnit, charm: Charm, turns: int) -> float:
    """What a unit's own side gains from a spell on it."""
    marks = marks_of(battle, unit, [*at_large(battle), charm])
    profiles = [
        battle.profiles.marked(m.profile, own) for m, own in zip(unit.members, marks, strict=True)
    ]
    if tuple(profiles) == unit.profiles:
        return 0.0
    after = battle.evaluator.prospect(unit, profiles=profiles, turns=turns)
    return after - _prospect(battle, unit, turns) - _discipline_lost(battle, unit, profiles[0])


def _discipline_lost(battle: ArcanaBattle, unit: ArcanaUnit, profile: ArcanaProfile) -> float:
    """What a forecast of one melee misses: the ranks never form again, and every charge is made."""
    if "must charge" not in profile.words or "must charge" in unit.members[0].profile.words:
        return 0.0
    share = (_RANKS if unit.files else _RASHNESS) * _later(battle)
    return share * battle.evaluator.value(unit) + _later(battle) * battle.evaluator.shooting(unit)


def scatter(battle: ArcanaBattle, cast: Casting) -> float:
    unit = cast.target
    assert unit
    kept = _prospect(battle, unit) - battle.evaluator.prospect(unit, files=0)
    return kept if unit.foes else 0.3 * kept


def sacrifice(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.donor
    return -battle.evaluator.harm(cast.donor, cast.donor.members[0].wounds_of(cast.victims))


def summon(battle: ArcanaBattle, cast: Casting) -> float:
    profile = battle.profiles.summoned(cast.spell.creature)
    points = battle.evaluator.price(profile) * summoned_models(cast)
    if cast.victims:
        points *= cast.victims / profile.regiment.model.wounds
    if cast.member and cast.target:
        # A rider gains the wounds at once, and the speed only when it is on its own.
        gains = cast.target.foes or len(cast.target.members) == 1
        return points * (0.8 if gains else 0.3) * bool(battle.turns_left or cast.target.foes)
    enemy = battle.nearest_enemy(cast.home)
    away = (
        battle.evaluator.turns_apart(cast.home, enemy, max(profile.ground, profile.air))
        if enemy
        else 9
    )
    # In three turns of fighting it earns its price, and losing it costs no victory points.
    share = min(1.5, max(0.0, (battle.turns_left + 1 - away) / 3)) * (battle.turns_left > 0)
    return points * share * (1.0 if cast.target else sqrt(min(1.0, points / _WARBAND)))


def burn(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.target
    troops, *characters = cast.target.standing
    risks = [harming.armour(battle.evaluator.attack_cache, m) / 6 for m in (troops, *characters)]
    gain = battle.evaluator.harm(cast.target, troops.models * min(1, risks[0]))
    return gain + sum(
        r * battle.evaluator.per_wound(m) for r, m in zip(risks[1:], characters, strict=True)
    )


def evaluator(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.member
    number = harming.judgement_number(battle, cast)
    wounds = battle.evaluator.attack_cache.mean(harm.judgement(number))
    return _wounding(battle, cast, cast.member, wounds)


def betray(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.target
    rider = next(filter(cast.target.is_ridden, cast.target.standing))
    thrown = battle.evaluator.attack_cache.mean(harm.betrayal(*harming.betrayal_test(cast.target)))
    share = 0.2 if rider.character else 1.0
    return share * min(thrown, 0.8 * rider.models) * rider.each * battle.evaluator.per_wound(rider)


def pull(battle: ArcanaBattle, cast: Casting) -> float:
    unit = cast.target
    assert unit
    metal = harming.armour(battle.evaluator.attack_cache, unit.exposed)
    if not metal or not battle.turns_left:
        return 0.0
    loose = _prospect(battle, unit) - battle.evaluator.prospect(unit, files=0)
    return _recurring(battle, cast, unit, metal) + loose


def lay(battle: ArcanaBattle, cast: Casting) -> float:
    place, spell, gain = cast.place, cast.spell, 0.0
    assert place
    for unit in battle.units:
        if not unit.wounds or unit.foes or unit.fleeing:
            continue
        enemy, delay = unit.side is not cast.home.side, battle.evaluator.delay
        if spell.terrain == "marker":
            if enemy and within(unit.shape, place, MIRAGE - spell.radius):
                gain += delay(unit) + battle.evaluator.shooting(unit)
        elif unit.flying:
            continue
        elif spell.size:
            gain += 0.7 * delay(unit) * (enemy and within(unit.shape, place, 1))
        elif within(unit.shape, place, -1):
            free = any(m.lore == "Ice" or "insulated" in m.profile.words for m in unit.standing)
            gain += _signed(cast, unit, (0.7 if unit.files else 0.5) * delay(unit) * (not free))
    return gain * _later(battle)


def storm(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.place
    caught = under(battle, cast.place)
    # It is laid between its target and the wizard, and so blinds about half of the target's shots.
    blinded = sum(_signed(cast, unit, battle.evaluator.shooting(unit)) for unit in caught) / 2
    return blinded + sum(
        lands(battle, cast, unit) * _recurring(battle, cast, unit, gust) / 6
        for unit in caught
        for gust in harm.GUSTS.values()
    )


def _about(battle: ArcanaBattle, cast: Casting) -> list[ArcanaUnit]:
    """The units on foot that a piece lies ahead of."""
    piece = cast.piece
    assert piece
    return [
        unit
        for unit in battle.units
        if unit.wounds and not (unit.foes or unit.fleeing or unit.flying)
        if (piece.shape.y - unit.shape.y) * battle.forwards(unit.side) > -1
        and within(unit.shape, piece.shape, _NEAR)
    ]


def haunt(battle: ArcanaBattle, cast: Casting) -> float:
    enemies = [unit for unit in _about(battle, cast) if unit.side is not cast.home.side]
    timid = [unit for unit in enemies if "may stand" not in unit.exposed.profile.words]
    return 0.3 * _later(battle) * sum(map(battle.evaluator.delay, timid))


def freeze(battle: ArcanaBattle, cast: Casting) -> float:
    assert cast.piece
    caught = [h for h in caught_in(battle, cast.piece) if not harming.is_immune(h, cast.spell)]
    freed = sum(_signed(cast, unit, battle.evaluator.delay(unit)) for unit in _about(battle, cast))
    return sum(_recurring(battle, cast, unit) for unit in caught) - 0.3 * _later(battle) * freed
