"""Who can get at whom in a melee: the models in contact, duels, and several enemies at once."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from warwright.combat.situation import settles
from warwright.combat.state import Flag
from warwright.dice.notation import D6
from warwright.games.arcana.battle.fighters import FRONTAGE, PLACES, Stance, TableStriker
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.attacks import saves_on
from warwright.games.arcana.combat.combatant import INCH
from warwright.tabletop.geometry.measure import CONTACT
from warwright.tabletop.geometry.shapes import Box


class Clash(NamedTuple):
    """One unit's side of its fight with one enemy."""

    unit: ArcanaUnit
    foe: ArcanaUnit
    striker: TableStriker
    flags: dict[Flag, int]
    with_characters: bool


def clashes_of(battle: ArcanaBattle, unit: ArcanaUnit) -> list[Clash]:
    """One for each enemy, in the order in which they claim its models."""
    foes = unit.front_first(foe for foe in unit.foes if foe.wounds)
    charmed = _charmed(battle, unit, foes)
    challenger = min(foes, key=partial(_challenge, unit))
    battle.notes.use("strike-order", "attack-sequence", *["several-enemies"] * (len(foes) > 1))
    clashes = []
    for foe in foes:
        ours, theirs = _stance(battle, unit, foe), _stance(battle, foe, unit)
        if _hunts(battle, unit, foe):
            ours = ours._replace(hunting=True)
        last = settles(*(profile.regiment.kit for profile in ours.profiles + theirs.profiles))
        striker = battle.attack_cache.striker(ours, theirs, min(unit.rounds, last))
        flags = {striker.unit.charmed: charmed, **_contact(battle, unit, foe)}
        if sum(unit.foes[other] == unit.foes[foe] for other in foes) > 1:
            edge = int(striker.unit.block.edge(unit.models))
            share = max(1, unit.share_of(edge, foe, foes))
            flags[PLACES] = min(share, flags.get(PLACES, share))
        battle.notes.use(*["troops-first"] * (len(theirs.profiles) > 1))
        if foe is challenger and _characters(unit) and (ours.duelling or _is_monster(foe.exposed)):
            battle.notes.use("duels", *["duels-together"] * (len(_characters(unit)) > 1))
        if ours.duelling and len(foes) == 1:
            unit.checked = "may stand" in _characters(foe)[0].profile.words
        clashes.append(Clash(unit, foe, striker, flags, foe is challenger))
    return clashes


def _characters(unit: ArcanaUnit) -> list[ArcanaMember]:
    return [member for member in unit.members if member.character and member.wounds]


def _is_monster(member: ArcanaMember) -> bool:
    return member.profile.regiment.profile.role == "monster"


def is_duelling(unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether characters can get at each other. At a unit's rear, its own are out of reach."""
    facing = "rear" not in (unit.foes[foe], foe.foes[unit])
    return facing and bool(_characters(unit) and _characters(foe))


def _challenge(unit: ArcanaUnit, foe: ArcanaUnit) -> tuple[bool, bool, bool]:
    """A character must take on a character, or else a monster, before any troops."""
    return unit.foes[foe] == "rear", not is_duelling(unit, foe), not _is_monster(foe.exposed)


def _hunts(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether a monster's owner sets it on an enemy's characters, and not on their troops."""
    monster, troops = unit.members[0], foe.members[0]
    if not (monster.wounds and _is_monster(monster)) or not troops.wounds or troops.character:
        return False
    if not (characters := _characters(foe)) or foe.foes[unit] == "rear":
        return False
    evaluator = battle.evaluator

    def wounds(target: ArcanaMember) -> float:
        striker = evaluator.attack_cache.striker(
            Stance((monster.profile,)), Stance((target.profile,)), 2
        )
        enemy = striker.enemy
        return monster.models * sum(n.blow.worth(enemy, enemy.regiment) for n in striker.lines)

    prey = characters[0]
    chosen = battle.choose_old(
        unit.side,
        "strike troops or characters",
        troops=lambda: evaluator.harm(foe, wounds(troops)),
        characters=lambda: min(wounds(prey), prey.wounds) * evaluator.per_wound(prey),
    )
    battle.notes.use("duels")
    return chosen == "characters"


def _stance(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> Stance:
    profiles = unit.profiles
    if foe in unit.kept_out and not unit.fleeing:
        battle.notes.use("obstacle", "defending")
        profiles = tuple(
            [battle.profiles.also(profile, "Behind an obstacle") for profile in profiles]
        )
    duelling = is_duelling(unit, foe)
    return Stance(profiles, unit.files, unit.foes[foe], unit.moved, unit.charger, duelling)


def _charmed(battle: ArcanaBattle, unit: ArcanaUnit, foes: list[ArcanaUnit]) -> int:
    if not any(member.profile.has("charmer") for foe in foes for member in foe.standing):
        return 0
    magic = battle.attack_cache.unit_magic((unit.exposed.profile,))
    saved = battle.roller.throw("Magic save", D6) in saves_on(magic, battle.notes)
    battle.emit("test", "{} {}.", unit, "resists a Charmer" if saved else "is charmed", unit=unit)
    return int(not saved)


def _contact(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> dict[Flag, int]:
    """How much of an enemy a unit can get at, where the table allows less than all of one side."""
    ours, theirs = unit.shape, foe.shape
    if isinstance(ours, Box) and isinstance(theirs, Box):
        if battle.notes.book.setting("who-fights") == "whole rank":
            return {}
        return {PLACES: _opposite(unit, ours, theirs, unit.foes[foe] == "flank")}
    sharing = sum(side == foe.foes[unit] for side in foe.foes.values())
    if sharing == 1:
        return {}
    if isinstance(theirs, Box):
        inches = 2 * (theirs.half_depth if foe.foes[unit] == "flank" else theirs.half_width)
    else:
        inches = sum(member.models * member.base[0] for member in foe.members)
    return {FRONTAGE: max(1, round(inches * INCH / sharing))}


def _opposite(unit: ArcanaUnit, ours: Box, theirs: Box, flank: bool) -> int:
    """The places along one side that face a block, and one at each end that reaches past it."""
    nx, ny = (ours.ux, ours.uy) if flank else (ours.uy, -ours.ux)
    middle = (theirs.x - ours.x) * nx + (theirs.y - ours.y) * ny
    half, its_half = ours.extent(nx, ny), theirs.extent(nx, ny)
    low, high = max(-half, middle - its_half), min(half, middle + its_half)
    facing = max(0, round((high - low) * INCH)) // round(unit.members[0].base[flank] * INCH)
    return max(1, facing + (low > CONTACT - half) + (high < half - CONTACT))
