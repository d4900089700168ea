"""Shooting: who can see whom, and the shots of `odds`."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.combat.shooting import is_long_range, troops_that_shoot
from warwright.dice.rolls import repeat, roll, score, total
from warwright.tabletop.blocks.alternating.attacks import AttackCache, MissileWeapon
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.shooting import NEXT_TO_SHOOT, SHOOT, targets_in_sight
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.units import AnyUnit

WHICH_WEAPON = Question("which weapon", "What does {unit} fire at {target}?", "routine")

STAND_AND_SHOOT = "Stand and shoot"
"""The condition of a unit that shoots at its charger."""

_COVER = ((), ("Soft cover",), ("Hard cover",))


def longest_range(attack_cache: AttackCache, unit: AlternatingUnit) -> int:
    weapons = (w for m in unit.members for w in attack_cache.missile_weapons(m.profile, ()))
    return max([weapon.max_range for weapon in weapons], default=0)


def shooters(
    attack_cache: AttackCache, unit: AlternatingUnit, distance: float, conditions: tuple[str, ...]
) -> Iterator[tuple[BlockMember, UnitSnapshot, MissileWeapon, int]]:
    """Each weapon that can shoot so far, with how it is shot and by how many models."""
    for member in unit.members:
        weapons = attack_cache.missile_weapons(member.profile, conditions)
        for weapon in weapons:
            if distance > weapon.max_range or (weapon.move_or_fire and "Moved" in conditions):
                continue
            if weapon.min_range and distance < weapon.min_range:
                continue
            models = member.models
            if unit.files and member is unit.members[0]:
                models = troops_that_shoot(models, unit.files, weapon.ranks, len(unit.members) - 1)
            models = min(models, 1) if weapon.leader else models - any(w.leader for w in weapons)
            if weapon.artillery:
                models -= len(unit.silenced)
            far = ("Long range",) if is_long_range(distance, weapon.max_range) else ()
            if models > 0:
                snapshot = UnitSnapshot((member.profile,), conditions=conditions + far)
                yield member, snapshot, weapon, models


def in_formation(theirs: UnitSnapshot, target: AnyUnit, unit: AnyUnit) -> UnitSnapshot:
    """A target's snapshot, with its ranks and files as a unit's artillery faces them."""
    its = target.shape
    facing = its.arc_of(*unit.shape.front) if isinstance(its, Box) else "front"
    return theirs._replace(files=target.files, facing=facing, models=target.models)


def shooting_phase(battle: AlternatingBattle) -> None:
    side, attacks = battle.active, battle.attack_cache
    before = {unit: (unit.wounds, unit.models) for unit in battle.own(side.other)}
    hit: dict[AlternatingUnit, AlternatingUnit] = {}
    armed = [u for u in battle.own(side) if u.may_shoot() and longest_range(attacks, u)]
    for unit in battle.in_chosen_order(side, NEXT_TO_SHOOT, armed, AlternatingUnit.may_shoot):
        conditions = (*(["Moved"] if unit.moved else []), *_high_ground(battle, unit))
        seen = targets_in_sight(
            battle, unit, before, longest_range(attacks, unit), lambda enemy: not enemy.foes
        )
        options = [each for each in seen if any(shooters(attacks, unit, each.distance, conditions))]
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
    able, chosen = list(shooters(battle.attack_cache, unit, away, conditions)), ""
    if names := list(dict.fromkeys(weapon.name for _, _, weapon, _ in able if weapon.name)):
        about = {"unit": unit, "target": target, "distance": away}
        chosen = battle.choose(unit.side, WHICH_WEAPON, names, **about)
    misfires: list[tuple[BlockMember, int]] = []
    for member, ours, weapon, models in able:
        if weapon.name not in ("", chosen):
            continue
        seen = in_formation(theirs, target, unit) if weapon.artillery else theirs
        shots = battle.attack_cache.shots(ours, weapon, seen)
        count = battle.roller.total(repeat(models, roll("shots", shots.dice)))
        if shots.misfiring is not None:
            blows = battle.roller.blows(repeat(count, shots.misfiring))
            misfires += [(member, result) for result in blows if result < 0]
            battle.hit(target.members[0], total(map(score, blows)), member, spills=shots.spills)
            continue
        strays = battle.roller.total(repeat(count, shots.strays))
        counts = count - strays, strays
        for at, each, times in zip(target.members, shots.at, counts, strict=False):
            battle.hit(at, repeat(times, each), member, spills=shots.spills)
    opening = f"Firing its {chosen}, " if chosen else "Shooting, "
    if STAND_AND_SHOOT in conditions:
        opening = "Standing to shoot, "
    battle.emit_unit_attack("shoot", opening, unit, target)
    for member, result in misfires:
        battle.after_misfire(unit, member, result)
    battle.remove_casualties()
