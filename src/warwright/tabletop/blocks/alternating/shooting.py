"""Shooting: who can see whom, and the shots of `odds`."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.dice.rolls import repeat, roll
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MissileWeapon
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, BlockMember, UnitSnapshot
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import gap, within

STAND_AND_SHOOT = "Stand and shoot"
"""The mark of a unit that shoots at its charger."""

NEXT_TO_SHOOT = Question("next to shoot", "Which unit shoots next?", "routine")
SHOOT = Question("shoot", "What does {unit} shoot at?", "target")

_COVER = ((), ("Soft cover",), ("Hard cover",))


def longest_range(attack_cache: AttackCache, unit: AlternatingUnit) -> int:
    return max(
        [g.max_range for m in unit.members for g in attack_cache.missile_weapons(m.profile, ())],
        default=0,
    )


def shooters(
    attack_cache: AttackCache, unit: AlternatingUnit, distance: float, conditions: tuple[str, ...]
) -> Iterator[tuple[BlockMember, UnitSnapshot, MissileWeapon, int]]:
    """Each gun that can shoot so far, with how it is shot and by how many models."""
    for member in unit.members:
        weapons = attack_cache.missile_weapons(member.profile, conditions)
        for weapon in weapons:
            if distance > weapon.max_range or (weapon.move_or_fire and "Moved" in conditions):
                continue
            models = member.models
            if unit.files and member is unit.members[0]:
                models = min(models, unit.files * weapon.ranks - len(unit.members) + 1)
            models = min(models, 1) if weapon.leader else models - any(g.leader for g in weapons)
            far = ("Long range",) * (2 * distance > weapon.max_range)
            if models > 0:
                yield (
                    member,
                    UnitSnapshot((member.profile,), conditions=conditions + far),
                    weapon,
                    models,
                )


def shooting_phase(battle: AlternatingBattle) -> None:
    side = battle.active
    before = {unit: (unit.wounds, unit.models) for unit in battle.own(side.other)}
    hit: dict[AlternatingUnit, AlternatingUnit] = {}
    armed = [unit for unit in battle.own(side) if longest_range(battle.attack_cache, unit)]
    for unit in battle.in_chosen_order(
        side, NEXT_TO_SHOOT, armed, lambda u: u.is_ready and not u.has_acted
    ):
        conditions = (*(["Moved"] if unit.moved else []), *_high_ground(battle, unit))
        max_range = longest_range(battle.attack_cache, unit)
        options = [
            Option(enemy, away)
            for enemy in before
            if enemy.is_ready or (enemy.fleeing and enemy.present and not enemy.foes)
            if within(unit.shape, enemy.shape, max_range)
            if battle.can_see(unit, enemy, all_round=battle.sees_all_round(unit))
            for away in [gap(unit.shape, enemy.shape)]
            if any(shooters(battle.attack_cache, unit, away, conditions))
        ]
        if target := battle.offer(side, SHOOT, options, unit=unit):
            hit[target] = unit
            _shoot(battle, unit, target, gap(unit.shape, target.shape), conditions)
    for enemy, by in hit.items():
        battle.after_shots(enemy, *before[enemy], by)


def stand_and_shoot(
    battle: AlternatingBattle, unit: AlternatingUnit, charger: AlternatingUnit
) -> None:
    """A charger that starts out of range is shot as it comes within it."""
    before = charger.wounds, charger.models
    away = min(gap(unit.shape, charger.shape), longest_range(battle.attack_cache, unit))
    unit.has_acted = True
    _shoot(battle, unit, charger, away, (STAND_AND_SHOOT, *_high_ground(battle, unit)))
    battle.after_shots(charger, *before, unit)


def _high_ground(battle: AlternatingBattle, unit: AlternatingUnit) -> tuple[str, ...]:
    return battle.hill_conditions if unit.is_in("hill") else ()


def _shoot(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    target: AlternatingUnit,
    away: float,
    conditions: tuple[str, ...],
) -> None:
    battle.notes.use("shooting", "attack-sequence", "line-of-sight")
    theirs = UnitSnapshot(target.profiles, conditions=_COVER[battle.cover(target, unit)])
    for member, ours, weapon, models in shooters(battle.attack_cache, unit, away, conditions):
        shots = battle.attack_cache.shots(ours, weapon, theirs)
        count = battle.roller.total(repeat(models, roll("shots", shots.dice)))
        strays = battle.roller.total(repeat(count, shots.strays))
        for at, each, times in zip(
            target.members, shots.at, (count - strays, strays), strict=False
        ):
            battle.hit(at, repeat(times, each), member, spills=shots.spills)
    opening = "Standing to shoot" if STAND_AND_SHOOT in conditions else "Shooting"
    troops = unit.exposed
    battle.emit_attack(
        "shoot", f"{opening}, {unit}", unit, target, plural=troops.full > troops.each
    )
    battle.remove_casualties()
