"""Shooting: who can see whom, and the shots of `odds`."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.dice.rolls import repeat, roll
from warwright.tabletop.blocks.attacks import AttackCache, Gun
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import BlockMember, BlockUnit, Stance
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import gap, within

STANDING = "Stand and shoot"
"""The mark of a unit that shoots at its charger."""

NEXT_TO_SHOOT = Question("next to shoot", "Which unit shoots next?", "routine")
SHOOT = Question("shoot", "What does {unit} shoot at?", "target")

_COVER = ((), ("Soft cover",), ("Hard cover",))


def farthest(attack_cache: AttackCache, unit: BlockUnit) -> int:
    return max([g.reach for m in unit.members for g in attack_cache.guns(m.profile, ())], default=0)


def shooters(
    attack_cache: AttackCache, unit: BlockUnit, distance: float, marks: tuple[str, ...]
) -> Iterator[tuple[BlockMember, Stance, Gun, int]]:
    """Each gun that can shoot so far, with how it is shot and by how many models."""
    for member in unit.members:
        guns = attack_cache.guns(member.profile, marks)
        for gun in guns:
            if distance > gun.reach or (gun.rooted and "Moved" in marks):
                continue
            models = member.models
            if unit.files and member is unit.members[0]:
                models = min(models, unit.files * gun.ranks - len(unit.members) + 1)
            models = min(models, 1) if gun.leader else models - any(g.leader for g in guns)
            far = ("Long range",) * (2 * distance > gun.reach)
            if models > 0:
                yield member, Stance((member.profile,), marks=marks + far), gun, models


def shooting_phase(battle: BlockBattle) -> None:
    side = battle.active
    before = {unit: (unit.wounds, unit.models) for unit in battle.own(side.other)}
    hit: dict[BlockUnit, BlockUnit] = {}
    armed = [unit for unit in battle.own(side) if farthest(battle.attack_cache, unit)]
    for unit in battle.in_chosen_order(side, NEXT_TO_SHOOT, armed, lambda u: u.free and not u.busy):
        marks = (*(["Moved"] if unit.moved else []), *_high_ground(battle, unit))
        reach = farthest(battle.attack_cache, unit)
        options = [
            Option(enemy, away)
            for enemy in before
            if enemy.free or (enemy.fleeing and enemy.present and not enemy.foes)
            if within(unit.shape, enemy.shape, reach)
            if battle.can_see(unit, enemy, all_round=battle.sees_all_round(unit))
            for away in [gap(unit.shape, enemy.shape)]
            if any(shooters(battle.attack_cache, unit, away, marks))
        ]
        if target := battle.offer(side, SHOOT, options, unit=unit):
            hit[target] = unit
            _shoot(battle, unit, target, gap(unit.shape, target.shape), marks)
    for enemy, by in hit.items():
        battle.shot_at(enemy, *before[enemy], by)


def stand_and_shoot(battle: BlockBattle, unit: BlockUnit, charger: BlockUnit) -> None:
    """A charger that starts out of range is shot as it comes within it."""
    before = charger.wounds, charger.models
    away = min(gap(unit.shape, charger.shape), farthest(battle.attack_cache, unit))
    unit.busy = True
    _shoot(battle, unit, charger, away, (STANDING, *_high_ground(battle, unit)))
    battle.shot_at(charger, *before, unit)


def _high_ground(battle: BlockBattle, unit: BlockUnit) -> tuple[str, ...]:
    return battle.on_a_hill if unit.is_in("hill") else ()


def _shoot(
    battle: BlockBattle, unit: BlockUnit, target: BlockUnit, away: float, marks: tuple[str, ...]
) -> None:
    battle.notes.use("shooting", "attack-sequence", "line-of-sight")
    theirs = Stance(target.profiles, marks=_COVER[battle.cover(target, unit)])
    for member, ours, gun, models in shooters(battle.attack_cache, unit, away, marks):
        shots = battle.attack_cache.shots(ours, gun, theirs)
        count = battle.roller.total(repeat(models, roll("shots", shots.dice)))
        strays = battle.roller.total(repeat(count, shots.strays))
        for at, each, times in zip(
            target.members, shots.at, (count - strays, strays), strict=False
        ):
            battle.hit(at, repeat(times, each), member, spills=shots.spills)
    opening = "Standing to shoot" if STANDING in marks else "Shooting"
    troops = unit.exposed
    battle.emit_attack(
        "shoot", f"{opening}, {unit}", unit, target, plural=troops.full > troops.each
    )
    battle.remove_casualties()
