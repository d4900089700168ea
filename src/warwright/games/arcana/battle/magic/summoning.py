"""Spells that bring creatures to the table."""

from __future__ import annotations

from warwright.games.arcana.battle.armies import base_in_inches, troop_of
from warwright.games.arcana.battle.magic.targets import Casting
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import towards
from warwright.tabletop.table.footprints import drawn_up, refit, room_for

_ALL_ROUND = 12


def summoned_models(cast: Casting) -> int:
    spell = cast.spell
    return spell.count * (cast.power if spell.grows else 1)


def summon(battle: ArcanaBattle, cast: Casting) -> None:
    battle.notes.use("summoning")
    if cast.member and cast.target:
        found = _mount(battle, cast, cast.target, cast.member)
    elif cast.target:
        found = _reinforce(battle, cast, cast.target)
    else:
        found = _raise_unit(battle, cast)
    if not found:
        battle.emit("spell", "{} finds no room, and fails.", cast.spell.name, unit=cast.home)


def _raise_unit(battle: ArcanaBattle, cast: Casting) -> bool:
    home, profile = cast.home, battle.profiles.summoned(cast.spell.creature)
    troop = troop_of(
        profile, home.side, summoned_models(cast), cast.caster.unit_stats, battle.notes
    )
    troop.price = battle.evaluator.price(profile)
    if cast.victims:
        troop.price *= cast.victims / troop.each
        troop.each = troop.full = cast.victims
    troop.wounds = troop.began = troop.full
    unit = ArcanaUnit(side=home.side, members=[troop])
    enemy, here = battle.nearest_enemy(home), home.shape
    to = (enemy.shape.x, enemy.shape.y) if enemy else (here.x, here.y + battle.forwards(home.side))
    dx, dy, _ = towards(here.x, here.y, *to)
    shape, unit.owners = drawn_up(unit, 0, (0, 0), (dx, dy))
    # Ahead and to one side, so that it neither blocks the wizard's unit nor its view.
    side = 1 if (battle.scenario.width / 2 - here.x) * dy > 0 else -1
    out = side * (here.extent(side * dy, -side * dx) + shape.radius + 0.5)
    ahead = here.extent(dx, dy)
    wish = shape.moved(here.x + dx * ahead + dy * out, here.y + dy * ahead - dx * out)
    place = room_for(battle, unit, wish, _ALL_ROUND, lambda p: within(p, here, cast.spell.range))
    if place is None:
        return False
    battle.place(battle.enrol(unit), place)
    troop.wounds = 0
    battle.heal(troop, troop.full, "summoned")
    battle.refresh(unit)
    battle.emit(
        "summon", "{} appears{}.", unit, f", {troop.models} strong" * (troop.models > 1), unit=unit
    )
    return True


def _reinforce(battle: ArcanaBattle, cast: Casting, unit: ArcanaUnit) -> bool:
    troops = unit.members[0]
    more = summoned_models(cast) * troops.each
    troops.wounds += more
    fits = refit(battle, unit)
    troops.wounds -= more
    if fits:
        troops.full += more
        troops.began += battle.heal(troops, more, "summoned")
        battle.emit("summon", "{} is reinforced.", unit, unit=unit)
    return fits


def _mount(battle: ArcanaBattle, cast: Casting, unit: ArcanaUnit, rider: ArcanaMember) -> bool:
    """The mount's base has the same front as its rider's, so nobody has to make room."""
    rider.profile = battle.profiles.remounted(rider.profile.origin, cast.spell.creature)
    more = rider.profile.regiment.model.wounds - rider.each
    rider.each, rider.full = rider.each + more, rider.full + more
    rider.began += battle.heal(rider, more, "summoned")
    rider.base = rider.base[0], base_in_inches(rider.profile, battle.notes)[1]
    battle.refresh(unit)
    battle.emit("summon", "{} mounts a {}.", rider.name, cast.spell.creature, unit=unit)
    return True
