"""Shooting: who can see whom, and the shots of `odds`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from warwright.combat.shooting import is_long_range, troops_that_shoot
from warwright.dice.rolls import Tree, repeat, roll, score, total
from warwright.tabletop.blocks.alternating.attacks import TO_BE_SHARED, AttackCache, MissileWeapon
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.shooting import NEXT_TO_SHOOT, SHOOT, targets_in_sight
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Option, Question
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.units import AnyUnit

WHICH_WEAPON = Question("which weapon", "What does {unit} fire at {target}?", "routine")

STAND_AND_SHOOT = "Stand and shoot"
"""The condition of a unit that shoots at its charger."""

COVER = ((), ("Soft cover",), ("Hard cover",))
"""The conditions of a target, by its cover."""


def longest_range(attack_cache: AttackCache, unit: AlternatingUnit) -> int:
    return attack_cache.longest_range(unit.profiles)


def shooters(
    attack_cache: AttackCache,
    unit: AlternatingUnit,
    distance: float,
    conditions: tuple[str, ...],
    ranks: Callable[[int], int] = int,
) -> Iterator[tuple[BlockMember, UnitSnapshot, MissileWeapon, int]]:
    """Each weapon that can shoot so far, with how it is shot and by how many models.

    `ranks` gives the ranks that shoot at this target, from the usual number.
    """
    for member in unit.members:
        weapons = attack_cache.missile_weapons(member.profile, conditions)
        for weapon in weapons:
            if distance > weapon.max_range or (weapon.move_or_fire and "Moved" in conditions):
                continue
            if weapon.min_range and distance < weapon.min_range:
                continue
            models = member.models
            if unit.files and member is unit.members[0]:
                others = sum([not each.carried for each in unit.members[1:]])
                models = troops_that_shoot(models, unit.files, ranks(weapon.ranks), others)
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


def targets_of(battle: AlternatingBattle, unit: AlternatingUnit, reach: float) -> list[Option]:
    """The enemies that a unit may shoot at, each with its distance."""
    enemies = battle.own(unit.side.other)
    seen = targets_in_sight(battle, unit, enemies, reach, lambda enemy: not enemy.foes)
    return [each for each in seen if battle.may_shoot_at(unit, each.subject)]


def shooting_phase(battle: AlternatingBattle) -> None:
    side, attacks = battle.active, battle.attack_cache
    before = {unit: (unit.wounds, unit.models) for unit in battle.units}
    hit: dict[AlternatingUnit, AlternatingUnit] = {}
    for unit in battle.own(side):
        if unit.may_shoot():
            battle.fire_special_weapons(unit, hit)
    armed = [u for u in battle.own(side) if u.may_shoot() and longest_range(attacks, u)]
    for unit in battle.in_chosen_order(side, NEXT_TO_SHOOT, armed, AlternatingUnit.may_shoot):
        conditions = (*(["Moved"] if unit.moved else []), *_high_ground(battle, unit))
        seen = targets_of(battle, unit, longest_range(attacks, unit))
        options = [each for each in seen if any(shooters(attacks, unit, each.distance, conditions))]
        if target := battle.offer(side, SHOOT, options, unit=unit):
            hit[target] = unit
            shoot(battle, unit, target, gap(unit.shape, target.shape), conditions)
    for victim, by in hit.items():
        if victim in before:
            battle.after_shots(victim, *before[victim], by)


def stand_and_shoot(
    battle: AlternatingBattle, unit: AlternatingUnit, charger: AlternatingUnit
) -> None:
    """A charger that starts out of range is shot as it comes within it."""
    before = charger.wounds, charger.models
    away = min(gap(unit.shape, charger.shape), longest_range(battle.attack_cache, unit))
    unit.has_acted = True
    shoot(battle, unit, charger, away, (STAND_AND_SHOOT, *_high_ground(battle, unit)))
    battle.after_shots(charger, *before, unit)


def _high_ground(battle: AlternatingBattle, unit: AlternatingUnit) -> tuple[str, ...]:
    return battle.hill_conditions if unit.is_in("hill") else ()


def shoot(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    target: AlternatingUnit,
    away: float,
    conditions: tuple[str, ...],
) -> None:
    """One volley from so many inches. Its hits are all shared out before any is rolled to wound."""
    battle.notes.use("shooting", "attack-sequence", "line-of-sight")
    theirs = UnitSnapshot(target.profiles, conditions=COVER[battle.cover(target, unit)])
    ranks = partial(battle.shooting_ranks, unit, target)
    able, chosen = list(shooters(battle.attack_cache, unit, away, conditions, ranks)), ""
    if names := list(dict.fromkeys(weapon.name for _, _, weapon, _ in able if weapon.name)):
        about = {"unit": unit, "target": target, "distance": away}
        chosen = battle.choose(unit.side, WHICH_WEAPON, names, **about)
    misfires: list[tuple[BlockMember, int]] = []
    volleys: list[tuple[BlockMember, Tree, BlockMember, bool]] = []
    for member, ours, weapon, models in able:
        if weapon.name not in ("", chosen):
            continue
        seen = in_formation(theirs, target, unit) if weapon.artillery else theirs
        shots = battle.attack_cache.shots(ours, weapon, seen)
        count = battle.roller.total(repeat(models, roll("shots", shots.dice)))
        if shots.marked is not None:
            blows = battle.roller.blows(repeat(count, shots.marked))
            misfires += [(member, result) for result in blows if TO_BE_SHARED < result < 0]
            for victim, times in battle.share_hits(target, blows.count(TO_BE_SHARED)).items():
                if times:
                    each = shots.shared_hits[target.members.index(victim)]
                    volleys.append((victim, repeat(times, each), member, shots.spills))
            wounds = total([score(blow) for blow in blows if blow > 0])
            volleys.append((target.members[0], wounds, member, shots.spills))
            continue
        at: Sequence[Tree] = shots.at
        if shots.at_a_hit:
            count, at = battle.roller.total(repeat(count, shots.at_a_hit[0])), shots.at_a_hit[1]
        for victim, times in battle.share_hits(target, count).items():
            if (index := target.members.index(victim)) < len(at):
                each = at[index]
            else:
                alone = seen._replace(profiles=(victim.profile,))
                each = battle.attack_cache.shots(ours, weapon, alone).at[0]
            volleys.append((victim, repeat(times, each), member, shots.spills))
    for victim, tree, member, spills in volleys:
        battle.hit(victim, tree, member, spills=spills)
    opening = f"Firing its {chosen}, " if chosen else "Shooting, "
    if STAND_AND_SHOOT in conditions:
        opening = "Standing to shoot, "
    battle.emit_unit_attack("shoot", opening, unit, target)
    for member, result in misfires:
        battle.after_misfire(unit, member, result)
    battle.remove_casualties()
