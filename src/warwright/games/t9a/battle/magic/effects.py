"""The targets, conditions and effects that only The Ninth Age's spells have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from warwright.dice.notation import D6
from warwright.games.t9a.battle.magic.spellbook import Casting
from warwright.games.t9a.battle.magic.state import MagicState, SpellBattle
from warwright.games.t9a.battle.movement.ambush import arrive, facing_the_enemy, has_room
from warwright.games.t9a.battle.movement.headings import COMPASS
from warwright.games.t9a.combat.facts import awaited, foe_facts
from warwright.games.t9a.combat.magic.spell_hits import omen
from warwright.tabletop.abilities.system import AnyActive
from warwright.tabletop.blocks.alternating import spells
from warwright.tabletop.blocks.alternating.spells import dice_of, hit, regainable, units_around
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.footprints import places_near
from warwright.tabletop.table.terrain import Kind

LEAP = Question("leap", "To which enemy does the lightning leap?", "routine")
OMEN = Question("omen", "How many dice are rolled for the omen of {use}?", "routine")
PUSH = Question("push marker", "Which way do you move the enemy's marker?", "routine")

_CHARACTER_HEALING = 2
"""The most Health Points that a character is raised by in one phase."""
_WALL = Kind("wall", "wall", cover=2, obstacle=True)
_QUICKSAND = 6
_RETURN_STEP = 4


class Push(NamedTuple):
    way: str
    place: Shape

    def __str__(self) -> str:
        return self.way


# Targets and conditions


def troops(magic: MagicState, use: Casting) -> Iterator[Casting]:
    for unit in magic.battle.own(use.side):
        if not unit.exposed.character and magic.reaches(use, unit):
            yield use._replace(targets=(unit,), member=unit.exposed)


def is_new(_: SpellBattle, use: Casting) -> bool:
    return all(active.ability.name != use.ability.name for active in use.targets[0].in_play)


def is_unhealed(battle: SpellBattle, use: Casting) -> bool:
    return (use.ability.id, use.member) not in battle.magic.healed


def _beyond(battle: SpellBattle, use: Casting) -> int:
    """The Health Points past its starting size to which a caster's Awaken may raise a unit."""
    member, caster = use.member, use.caster.profile.regiment
    if not (member and use.ability.resurrects and caster.kit.says("awakens")) or member.character:
        return 0
    troops = member.profile.regiment
    if not battle.notes.effects(caster.kit, foe_facts(troops, awaited(caster))).has("awakens"):
        return 0
    largest: int = troops.profile.sizes[1] * member.wounds_each
    return max(0, min(member.full_wounds, largest - member.full_wounds))


def most_healed(battle: SpellBattle, use: Casting) -> int:
    """The most that a use could give back to its target."""
    member, spell = use.member, use.ability
    assert member
    most = max(0, member.full_wounds + _beyond(battle, use) - member.wounds)
    if spell.resurrects and member.character:
        most = min(most, _CHARACTER_HEALING - battle.magic.healed.get((spell.id, member), 0))
    return most


def is_raisable(battle: SpellBattle, use: Casting) -> bool:
    assert use.member
    able = use.member.profile.regiment.stats.rsr and most_healed(battle, use)
    return bool(able and regainable(battle, use.targets[0], use.member, 1, _beyond(battle, use)))


# Effects


def give(battle: SpellBattle, use: Casting) -> None:
    """A spell that is cast on a unit again adds to itself."""
    spell, there = use.ability, use.targets[0].in_play
    labels = [active.ability.kit.sources[0].label for active in there]
    numbers = count(2)
    while spell.kit.sources[0].label in labels:
        spell = battle.magic.spellbook.stacked(use.ability, next(numbers))
    spells.give(battle, use._replace(ability=spell))


def heal(battle: SpellBattle, use: Casting) -> None:
    magic, member = battle.magic, use.member
    assert member
    wounds = min(battle.roller.throw("Resurrect", magic.wound_dice(use)), most_healed(battle, use))
    key = use.ability.id, member
    wounds = spells.restore(battle, use.targets[0], member, wounds, _beyond(battle, use))
    magic.healed[key] = magic.healed.get(key, 0) + wounds


def summon(battle: SpellBattle, use: Casting) -> None:
    spells.summon(battle, use, battle.roller.throw("Resurrect", battle.magic.wound_dice(use)))


def with_hits(use: Casting, hits: str, unit: AlternatingUnit) -> Casting:
    return use._replace(ability=replace(use.ability, hits=hits), targets=(unit,))


def leaps(battle: SpellBattle, use: Casting) -> list[AlternatingUnit]:
    """The unengaged enemies that lightning could leap to from a use's target."""
    near = units_around(battle, use, dice_of(use.ability.radius).mean)
    return [unit for unit in near if unit.side is not use.side and not unit.foes]


def chain(battle: SpellBattle, use: Casting) -> None:
    struck = list(use.targets)
    for hits in use.ability.further:
        if near := [unit for unit in leaps(battle, use) if unit not in struck]:
            struck.append(battle.choose(use.side, LEAP, near, use=use))
            use = with_hits(use, hits, struck[-1])
            hit(battle, use)


def splashes(battle: SpellBattle, use: Casting) -> list[Casting]:
    near = units_around(battle, use, dice_of(use.ability.radius).mean)
    return [with_hits(use, hits, unit) for hits in use.ability.further for unit in near]


def splash(battle: SpellBattle, use: Casting) -> None:
    for each in splashes(battle, use):
        if each.targets[0].present:
            hit(battle, each)


def wall(battle: SpellBattle, use: Casting) -> None:
    assert use.place
    spells.lay(battle, use, _WALL, use.place)


def vanish(battle: SpellBattle, use: Casting) -> None:
    unit = use.targets[0]
    battle.remove(unit)
    battle.reserves.append(unit)
    battle.magic.vanished[unit] = dice_of(use.ability.radius).mean
    battle.emit("reserve", "{} vanishes.", unit, unit=unit)


def reappear(battle: SpellBattle, unit: AlternatingUnit, inches: float) -> None:
    """It keeps its formation, and faces the nearest enemy. With no room it stays in ambush."""
    near = places_near(unit.shape, inches - unit.shape.radius, _RETURN_STEP)
    faced = (facing_the_enemy(battle, unit, place) for place in near)
    if places := [place for place in faced if has_room(battle, unit, place)]:
        arrive(battle, unit, places)
        battle.emit("deploy", "{} comes out of the mists.", unit, unit=unit)


def read_omen(battle: SpellBattle, use: Casting) -> int:
    battle.notes.use("omens")
    dice = battle.choose(use.side, OMEN, (1, 2), use=use)
    result = omen([battle.roller.throw("omen", D6) for _ in range(dice)])
    words = ("as usual", "the greater", "the lesser")[result]
    battle.emit("spell", "The omen of {} is {}.", use.ability.name, words, unit=use.user)
    return result


# What spells in play do later


def doom(battle: SpellBattle, active: AnyActive) -> None:
    if active.use.side is battle.active and active.unit and active.unit.present:
        hit(battle, active.use._replace(targets=(active.unit,), member=active.member))


def wrath(battle: SpellBattle, active: AnyActive) -> None:
    use, marker = active.use, active.piece
    assert marker
    result = read_omen(battle, use)
    if result == 1:
        battle.magic.end(active)
        spells.burst(battle, use)
    elif result:
        inches, pushes = dice_of(use.ability.inches).mean, [Push("stay", marker.shape)]
        for name, (dx, dy) in COMPASS:
            place = marker.shape.moved(dx * inches, dy * inches)
            pushes += [Push(name, place)] if battle.on_table(place) else ()
        push = battle.choose(use.side.other, PUSH, pushes, use=use)
        marker.shape, active.use = push.place, use._replace(place=push.place)
        battle.lay(marker)
        battle.emit("spell", "{} moves the marker: {}.", use.side.other.name, push)


def burn(battle: SpellBattle, active: AnyActive) -> None:
    """In the middle of a move, which takes off the dead itself."""
    assert active.unit
    use, unit = active.use.at(active.unit), active.unit
    hits = battle.roller.throw("hits", use.ability.hit_dice)
    lost = battle.take_hits(unit, hits, battle.magic.hit_phrases(use), use.caster, active.member)
    battle.emit_loss("hazard", unit, lost, f"to {use.ability.name}")


def sink(battle: SpellBattle, active: AnyActive) -> None:
    unit, now = active.unit, (battle.turn, battle.active)
    assert unit
    if battle.magic.sunk.get(unit) != now:
        battle.magic.sunk[unit] = now
        for member in unit.standing:
            if active.member in (None, member) and not member.profile.has("ghostly"):
                battle.dangerous_terrain_test(unit, member, _QUICKSAND)
