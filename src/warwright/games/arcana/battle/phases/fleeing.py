"""The fleeing phase: broken units run, and their opponents may pursue."""

from __future__ import annotations

from math import inf

from warwright.dice.notation import D6
from warwright.games.arcana.battle.fighters import Stance, state_of
from warwright.games.arcana.battle.moves import arrive, follow
from warwright.games.arcana.battle.phases.melee import bleed, emit_attack
from warwright.games.arcana.battle.phases.morale import cover_retreat
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaUnit
from warwright.tabletop.blocks.fleeing import escape_path as run
from warwright.tabletop.geometry.measure import CONTACT, SLACK, within
from warwright.tabletop.geometry.shapes import Box, Point, Shape
from warwright.tabletop.table.charges import side_of
from warwright.tabletop.table.paths import straight

_SAFE = 12
"""A unit that flees with no enemy this near has no reason to hurry."""
_A_STEP = 0.5
_ASKEW = 0.9
"""A block turns to pursue if the cosine of its angle to the chase is below this."""


def fleeing_phase(battle: ArcanaBattle) -> None:
    battle.phase = "fleeing"
    broken = [unit for unit in battle.units if unit.fleeing and not unit.has("frozen")]
    for unit in sorted(broken, key=lambda unit: bool(unit.foes)):
        if unit.present and unit.wounds:
            _flee(battle, unit)
    battle.remove_casualties()


def _flee(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    battle.notes.use("flee", "flee-details")
    foes, speed = list(unit.foes), battle.speed(unit)
    if not foes:
        chased = any(within(unit.shape, e.shape, _SAFE) for e in battle.own(unit.side.other))
        pace = battle.choose_old(unit.side, "how far to flee", far=lambda: chased, near=lambda: 0.5)
        speed *= pace == "far"
    inches = battle.roller.throw("flight", D6) * _per_inch(unit) + speed
    path, way = run(battle, unit, inches)
    battle.notes.use(*["terrain"] * bool(path.crossed))
    battle.disengage(unit)
    unit.ran = unit.moved = True
    if battle.on_table(path.shape):
        battle.place(unit, path.shape)
        battle.refresh(unit)
        sentence = '{} flees {:.0f}".' if path.inches >= _A_STEP else "{} is hemmed in."
        battle.emit("flee", sentence, unit, path.inches, unit=unit, allowance=inches)
    else:
        for member in unit.members:
            battle.wound(member, member.wounds, unit.broken_by, "fled")
        battle.remove(unit)
        battle.emit("fled", "{} flees off the table.", unit, unit=unit)
    for friend in battle.own(unit.side):
        if friend in path.passed and not friend.fleeing:
            cover_retreat(battle, friend, unit)
    for foe in foes:
        able = foe.wounds and not (foe.foes or foe.fleeing or foe.ran) and battle.speed(foe)
        if unit.present and unit.wounds and able and _wishes_to_pursue(battle, foe, unit):
            _pursue(battle, foe, unit, way, path.inches)


def _per_inch(unit: ArcanaUnit) -> float:
    """A fast swimmer's allowance is in inches of water, and the die is in inches of ground."""
    return 1.0 if unit.flying else unit.open_ground


def _wishes_to_pursue(battle: ArcanaBattle, unit: ArcanaUnit, quarry: ArcanaUnit) -> bool:
    def gain() -> float:
        faster = battle.evaluator.speed(unit) - battle.evaluator.speed(quarry)
        catches = min(1.0, max(0.0, (faster + 3.5) / 6))
        return battle.evaluator.value(quarry) * (0.1 + catches)

    def loss() -> float:
        return 0.15 * battle.evaluator.value(unit)

    return battle.choose_old(unit.side, "pursue or hold", pursue=gain, hold=loss) == "pursue"


def _pursue(
    battle: ArcanaBattle, unit: ArcanaUnit, quarry: ArcanaUnit, way: Point, fled: float
) -> None:
    battle.notes.use("pursuit")
    inches = battle.roller.throw("pursuit", D6) * _per_inch(unit) + battle.speed(unit)
    start = _facing(battle, unit, way)
    # Nothing on the ground stops a flyer, which would otherwise overshoot.
    farthest = fled if unit.flying else inf
    path = straight(battle, unit, start, way, farthest, inches + SLACK, touching=True)
    if path.met is not quarry and path.inches > fled:
        path = straight(battle, unit, start, way, fled, inches, touching=True)
    unit.ran = True
    follow(battle, unit, path, inches, "pursue", '{} pursues {:.0f}".', path.inches)
    met = quarry if within(unit.shape, quarry.shape, CONTACT) else path.met
    if met is quarry or path.inches >= fled - CONTACT:
        bleed(battle, quarry, _attacks(battle, unit, quarry), unit.exposed)
        emit_attack(battle, "caught", "In pursuit, ", unit, quarry)
    if isinstance(met, ArcanaUnit) and met.side is not unit.side and met.wounds:
        arrive(battle, unit, met, side_of(met.shape, unit.shape))


def _facing(battle: ArcanaBattle, unit: ArcanaUnit, way: Point) -> Shape:
    box = unit.shape
    if isinstance(box, Box) and box.ux * way[0] + box.uy * way[1] < _ASKEW:
        turned = box.posed(box.x, box.y, *way)
        if battle.is_free(unit, turned):
            battle.place(unit, turned)
            battle.emit("reform", "{} turns to pursue.", unit, unit=unit)
    return unit.shape


def _attacks(battle: ArcanaBattle, unit: ArcanaUnit, quarry: ArcanaUnit) -> int:
    """The melee attacks that it could make on them."""
    striker = battle.attack_cache.striker(
        Stance(unit.profiles, unit.files), Stance(quarry.profiles), 2
    )
    wounds = [member.pooled for member in unit.members + quarry.members]
    state = state_of((striker.unit, striker.enemy), wounds)
    return striker.attacks(quarry.members.index(quarry.exposed), state)
