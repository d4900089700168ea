"""The fleeing phase: broken units run, and their opponents may pursue."""

from __future__ import annotations

from math import inf

from warwright.dice.notation import D6
from warwright.games.arcana.battle.combatants import ArcanaSnapshot, fight_state
from warwright.games.arcana.battle.phases.morale import cover_retreat
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.tabletop.blocks.fleeing import ASKEW, PURSUE, escape_path, flee_to
from warwright.tabletop.blocks.movement import STEP, follow_path, make_contact, turn_on_the_spot
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import CONTACT, SLACK, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight

NEXT_TO_FLEE = Question("next to flee", "Which unit flees next?", "routine")
FLIGHT = Question("how far to flee", "Does {unit} flee far, or only as far as its die?")


def fleeing_phase(battle: ArcanaBattle) -> None:
    broken = [unit for unit in battle.units if unit.fleeing and not unit.has("frozen")]
    if not broken:
        return
    broken.sort(key=lambda unit: bool(unit.foes))
    for unit in battle.in_owners_order(
        NEXT_TO_FLEE, broken, lambda unit: unit.present and unit.wounds
    ):
        _flee(battle, unit)
    battle.remove_casualties()


def _flee(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    battle.notes.use("flee", "flee-details")
    foes, speed = list(unit.foes), battle.speed(unit)
    if not foes and battle.choose(unit.side, FLIGHT, ("far", "near"), unit=unit) == "near":
        speed = 0.0
    inches = battle.roller.throw("flight", D6) * _per_inch(unit) + speed
    path, way = escape_path(battle, unit, inches)
    if path.crossed:
        battle.notes.use("terrain")
    sentence = '{} flees {:.0f}".' if path.inches >= STEP else "{} is hemmed in."
    flee_to(battle, unit, path.shape, inches, sentence, path.inches)
    if unit.present:
        battle.refresh(unit)
    for friend in battle.own(unit.side):
        if friend in path.passed and not friend.fleeing:
            cover_retreat(battle, friend, unit)
    for foe in foes:
        if unit.present and unit.wounds and foe.may_move() and battle.speed(foe):
            chosen = battle.choose(foe.side, PURSUE, ("pursue", "hold"), unit=foe, quarry=unit)
            if chosen == "pursue":
                _pursue(battle, foe, unit, way, path.inches)


def _per_inch(unit: ArcanaUnit) -> float:
    """A fast swimmer's allowance is in inches of water, and the die is in inches of ground."""
    return 1.0 if unit.flying else unit.open_ground


def _pursue(
    battle: ArcanaBattle, unit: ArcanaUnit, quarry: ArcanaUnit, way: Point, fled: float
) -> None:
    battle.notes.use("pursuit")
    inches = battle.roller.throw("pursuit", D6) * _per_inch(unit) + battle.speed(unit)
    start = _turned_to_pursue(battle, unit, way)
    # Nothing on the ground stops a flyer, which would otherwise overshoot.
    farthest = fled if unit.flying else inf
    path = straight(battle, unit, start, way, farthest, inches + SLACK, touching=True)
    if path.met is not quarry and path.inches > fled:
        path = straight(battle, unit, start, way, fled, inches, touching=True)
    unit.move_used = True
    follow_path(battle, unit, path, inches, "pursue", '{} pursues {:.0f}".', path.inches)
    met = quarry if within(unit.shape, quarry.shape, CONTACT) else path.met
    if met is quarry or path.inches >= fled - CONTACT:
        battle.wound_unit(quarry, _attacks(battle, unit, quarry), unit.exposed)
        battle.emit_unit_attack("caught", "In pursuit, ", unit, quarry)
    if isinstance(met, ArcanaUnit) and met.side is not unit.side and met.wounds:
        make_contact(battle, unit, met, side_of(met.shape, unit.shape))


def _turned_to_pursue(battle: ArcanaBattle, unit: ArcanaUnit, way: Point) -> Shape:
    box = unit.shape
    if isinstance(box, Box) and box.ux * way[0] + box.uy * way[1] < ASKEW:
        turned = box.straightened().posed(*box.middle, *way)
        if battle.is_free(unit, turned):
            turn_on_the_spot(battle, unit, turned, "turns to pursue")
    return unit.shape


def _attacks(battle: ArcanaBattle, unit: ArcanaUnit, quarry: ArcanaUnit) -> int:
    """The melee attacks that it could make on them."""
    attacks = battle.attack_cache.melee_attacks(
        ArcanaSnapshot(unit.profiles, unit.files), ArcanaSnapshot(quarry.profiles), 2
    )
    wounds = [member.pooled for member in unit.members + quarry.members]
    state = fight_state((attacks.unit, attacks.enemy), wounds)
    return attacks.dice_at(quarry.members.index(quarry.exposed), state)
