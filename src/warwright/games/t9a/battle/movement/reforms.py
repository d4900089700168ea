"""What follows a melee's pursuits: Combat Reforms and Post-Combat Pivots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warwright.games.t9a.battle.movement.headings import COMPASS, Heading, way_to
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.blocks.alternating.movement import is_clear, pivot
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.fleeing import ASKEW
from warwright.tabletop.blocks.melee import models_in_contact
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import CONTACT, overlap, within
from warwright.tabletop.geometry.shapes import Box, Shape
from warwright.tabletop.table.table import around

COMBAT_REFORM = Question("reform or stay", "Does {unit} make a Combat Reform against {foe}?")
PIVOT = Question("pivot or stay", "Does {unit} pivot, and declare no charge next turn?")

STAY = "stay"


class Formation(NamedTuple):
    files: int
    place: Box


def combat_reforms(battle: NinthAgeBattle, units: Sequence[AlternatingUnit]) -> None:
    """An enemy that has only just run in is not yet faced."""
    for unit in units:
        sides = set(unit.foes.values())
        if len(sides) != 1 or unit.fleeing or any(foe not in units for foe in unit.foes):
            continue
        if not (reforms := _legal_reforms(battle, unit)):
            continue
        foe, turns = next(iter(unit.foes)), sides != {"front"}
        options = [*reforms, STAY] if turns else [STAY, *reforms]
        answer = battle.choose(
            unit.side, COMBAT_REFORM, options, unit=unit, foe=foe, reforms=reforms
        )
        if answer == STAY:
            continue
        battle.notes.use("combat-reform")
        tests = turns or unit in battle.losers
        if not tests or battle.passes_discipline(unit, "Combat Reform"):
            unit.foes = dict.fromkeys(unit.foes, "front")
            unit.files, place = reforms[answer]
            battle.place(unit, place)
            sentence = "{0} turns to face {1}, {2} wide." if turns else "{0} reforms {2} wide."
            battle.emit("reform", sentence, unit, foe, unit.files, unit=unit, target=foe)


def _legal_reforms(battle: NinthAgeBattle, unit: AlternatingUnit) -> dict[str, Formation]:
    """By label: "reform" for a turn with the same files, and else as "7 wide"."""
    box = unit.shape
    if not isinstance(box, Box) or battle.is_emplaced(unit):
        return {}
    (foe, facing), before = next(iter(unit.foes.items())), _in_contact(battle, unit)
    its, way = foe.shape, (box.ux, box.uy)
    if facing != "front":
        side = 1 if box.local(its.x, its.y)[0] > 0 else -1
        way = (-box.ux, -box.uy) if facing == "rear" else (side * box.uy, -side * box.ux)
    (dx, dy), found = way, {}
    for files in (*[unit.files] * (facing != "front"), *battle.move_limits(unit).widths):
        if files < before[0]:
            continue  # Its front rank would be too short to keep as many models in contact.
        width, depth = unit.block_size(files)
        ahead = box.extent(dx, dy) - depth / 2
        place = Box(box.x + dx * ahead, box.y + dy * ahead, dx, dy, width, depth)
        for slid in (place,) if facing == "front" else _slides(place, its, box.radius):
            reform = Formation(files, slid)
            if _is_legal(battle, unit, reform, before):
                found["reform" if files == unit.files else f"{files} wide"] = reform
                break
    return found


def _slides(place: Box, foe: Shape, most: float) -> Iterator[Box]:
    """A block that has turned, moved sideways to face its enemy: fully, halfway and not at all."""
    right = min(max(place.local(foe.x, foe.y)[0], -most), most)
    for share in (1.0, 0.5, 0.0):
        yield place.moved(place.uy * right * share, -place.ux * right * share)


def _in_contact(battle: NinthAgeBattle, unit: AlternatingUnit) -> tuple[int, int]:
    """Its own models that touch an enemy, and the enemy's that touch it."""
    foes, ours, theirs = list(unit.foes), 0, 0
    for foe in foes:
        ours += models_in_contact(battle, unit, foe, foes)
        theirs += models_in_contact(battle, foe, unit, list(foe.foes))
    return ours, theirs


def _is_legal(
    battle: NinthAgeBattle, unit: AlternatingUnit, reform: Formation, before: tuple[int, int]
) -> bool:
    """Characters take the places in contact first, so none leaves it while those are no fewer."""
    was = unit.files, unit.shape, unit.foes
    unit.files, unit.shape, unit.foes = *reform, dict.fromkeys(unit.foes, "front")
    ours, theirs = _in_contact(battle, unit)
    unit.files, unit.shape, unit.foes = was
    if ours < before[0] or theirs < before[1]:
        return False
    near = [each for each in around(battle.units, reform.place, 2 * CONTACT) if each is not unit]
    enemies = [each for each in near if each.side is not unit.side and each.wounds]
    touched = {enemy for enemy in enemies if within(reform.place, enemy.shape, CONTACT)}
    if touched != {foe for foe in unit.foes if foe.wounds}:
        return False
    is_crowded = any(overlap(reform.place, other.shape) for other in near)
    return not is_crowded and battle.is_open(unit, reform.place)


def post_combat_pivots(battle: NinthAgeBattle, units: Sequence[AlternatingUnit]) -> None:
    """`units` are those of a melee that did not pursue. One that overran has acted."""
    for unit in units:
        box = unit.shape
        if not (unit.is_ready and isinstance(box, Box)) or unit.has_acted:
            continue
        options: list[str | AlternatingUnit | Heading] = [STAY]
        aims: list[AlternatingUnit | Heading] = [*battle.own(unit.side.other), *COMPASS]
        for aim in aims:
            dx, dy = way_to(unit, aim)
            askew = box.ux * dx + box.uy * dy < ASKEW
            if askew and is_clear(battle, unit, box.posed(box.x, box.y, dx, dy)):
                options.append(aim)
        faced = battle.choose(unit.side, PIVOT, options, unit=unit) if options[1:] else STAY
        if not isinstance(faced, str):
            battle.notes.use("post-combat-pivot")
            pivot(battle, unit, way_to(unit, faced))
            battle.cannot_charge.append(unit)
