"""Spells that bring creatures to the table."""

from __future__ import annotations

from warwright.games.arcana.battle.magic.targets import victims
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit, Casting
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Shape, towards
from warwright.tabletop.table.footprints import formation_at, refit, room_for

PLACE = Question("summoning place", "Where do the summoned creatures appear?", "routine")

_SEARCH = 12
"""The inches from a preferred place within which a free one is looked for."""


def summoned_models(use: Casting) -> int:
    spell = use.ability
    return spell.count * (use.cost if spell.grows else 1)


def summon(battle: ArcanaBattle, use: Casting) -> None:
    battle.notes.use("summoning")
    if use.member and use.target:
        found = _mount(battle, use, use.target, use.member)
    elif use.target:
        found = _reinforce(battle, use, use.target)
    else:
        found = _raise_unit(battle, use)
    if not found:
        battle.emit("spell", "{} finds no room, and fails.", use.ability.name, unit=use.user)


def _raise_unit(battle: ArcanaBattle, use: Casting) -> bool:
    home, profile = use.user, battle.profiles.summoned(use.ability.creature)
    troop = battle.prepared.new_member(profile, home.side, use.caster.unit_stats)
    troop.full_wounds = summoned_models(use) * troop.wounds_each
    if victims(use):
        troop.wounds_each = troop.full_wounds = victims(use)
    troop.wounds = troop.began = troop.full_wounds
    unit = ArcanaUnit(side=home.side, members=[troop])
    places = _places(battle, use, unit)
    if not places:
        return False
    place = battle.choose(home.side, PLACE, places)
    battle.place(battle.register(unit), place)
    troop.wounds = 0
    battle.heal(troop, troop.full_wounds, "summoned")
    battle.refresh(unit)
    size = f", {troop.models} strong" if troop.models > 1 else ""
    battle.emit("summon", "{} appears{}.", unit, size, unit=unit)
    return True


def _places(battle: ArcanaBattle, use: Casting, unit: ArcanaUnit) -> list[Shape]:
    """Ahead of the wizard's unit: towards the middle of the table, away from it, or right ahead.

    The first neither blocks that unit nor its view.
    """
    enemy, here = battle.nearest_enemy(use.user), use.user.shape
    to = (enemy.shape.x, enemy.shape.y) if enemy else (here.x, here.y + battle.forwards(use.side))
    dx, dy, _ = towards(here.x, here.y, *to)
    shape, unit.owners = formation_at(unit, 0, (0, 0), (dx, dy))
    inwards = 1 if (battle.scenario.width / 2 - here.x) * dy > 0 else -1
    ahead, places = here.extent(dx, dy), []
    for side in (inwards, -inwards, 0):
        out = side * (here.extent(side * dy, -side * dx) + shape.radius + 0.5)
        wish = shape.moved(here.x + dx * ahead + dy * out, here.y + dy * ahead - dx * out)
        place = room_for(battle, unit, wish, _SEARCH, lambda p: within(p, here, use.ability.range))
        if place is None:
            break
        places.append(place)
    return places


def _reinforce(battle: ArcanaBattle, use: Casting, unit: ArcanaUnit) -> bool:
    profile = battle.profiles.summoned(use.ability.creature)
    kin = next((member for member in unit.members if member.profile.origin is profile), None)
    troops = kin or battle.prepared.new_member(profile, unit.side, use.caster.unit_stats)
    if not kin:
        troops.wounds = troops.full_wounds = 0
        # Members fall in order, so the newcomers go after any troops and before any characters.
        unit.members.insert(sum(not member.character for member in unit.members), troops)
    more = summoned_models(use) * troops.wounds_each
    troops.wounds += more
    fits = refit(battle, unit)
    troops.wounds -= more
    if not fits:
        if not kin:
            unit.members.remove(troops)
        return False
    if not kin:
        battle.enlist(unit)
    troops.full_wounds += more
    troops.began += battle.heal(troops, more, "summoned")
    battle.refresh(unit)
    if troops is not unit.members[0]:
        battle.notes.use("mixed-units")
    if kin is unit.members[0]:
        battle.emit("summon", "{} is reinforced.", unit, unit=unit)
    else:
        size = f", {troops.models} strong," if troops.models > 1 else ""
        host = unit.members[1].name if troops is unit.members[0] else unit
        battle.emit("summon", "{}{} now stands with {}.", troops.name, size, host, unit=unit)
    return True


def _mount(battle: ArcanaBattle, use: Casting, unit: ArcanaUnit, rider: ArcanaMember) -> bool:
    """The mount's base has the same front as its rider's, so nobody has to make room."""
    rider.profile = battle.profiles.remounted(rider.profile.origin, use.ability.creature)
    more = rider.profile.regiment.model.wounds - rider.wounds_each
    rider.wounds_each, rider.full_wounds = rider.wounds_each + more, rider.full_wounds + more
    rider.began += battle.heal(rider, more, "summoned")
    rider.base = rider.base[0], battle.prepared.base_size(rider.profile)[1]
    battle.refresh(unit)
    battle.emit("summon", "{} mounts a {}.", rider.name, use.ability.creature, unit=unit)
    return True
