"""Who can get at whom in a melee: the models in contact, duels, and several enemies at once."""

from __future__ import annotations

from typing import NamedTuple

from warwright.combat.state import Flag
from warwright.dice.notation import D6
from warwright.games.arcana.battle.combatants import FRONTAGE, ArcanaSnapshot, TableMeleeAttacks
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.attacks import saves_on
from warwright.games.arcana.combat.formation import INCH
from warwright.tabletop.blocks.melee import PLACES
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import CONTACT
from warwright.tabletop.geometry.shapes import Box

HUNT = Question("strike troops or characters", "Does {unit} strike the troops of {foe}?")
CHALLENGE = Question("characters' foe", "Whom do the characters of {unit} fight?", "routine")


class Engagement(NamedTuple):
    """One unit's side of its fight with one enemy."""

    unit: ArcanaUnit
    foe: ArcanaUnit
    attacks: TableMeleeAttacks
    flags: dict[Flag, int]
    with_characters: bool


def engagements_of(battle: ArcanaBattle, unit: ArcanaUnit) -> list[Engagement]:
    """One for each enemy, in the order in which they claim its models."""
    foes = unit.front_first(foe for foe in unit.foes if foe.wounds)
    charmed = _charmed(battle, unit, foes)
    challenger = _challenger(battle, unit, foes)
    battle.notes.use("strike-order", "attack-sequence")
    if len(foes) > 1:
        battle.notes.use("several-enemies")
    engagements = []
    for foe in foes:
        ours, theirs = _snapshot(battle, unit, foe), _snapshot(battle, foe, unit)
        if _hunts(battle, unit, foe):
            ours = ours._replace(hunting=True)
        last = max([profile.last_distinct_round for profile in ours.profiles + theirs.profiles])
        attacks = battle.attack_cache.melee_attacks(ours, theirs, min(unit.rounds, last))
        flags = {attacks.unit.charmed: charmed, **_contact(battle, unit, foe)}
        if sum(unit.foes[other] == unit.foes[foe] for other in foes) > 1:
            edge = int(attacks.unit.block.edge(unit.models))
            share = max(1, unit.share_of(edge, foe, foes))
            flags[PLACES] = min(share, flags.get(PLACES, share))
        if len(theirs.profiles) > 1:
            battle.notes.use("troops-first")
        if foe is challenger and _characters(unit) and (ours.duelling or _is_monster(foe.exposed)):
            battle.notes.use("duels")
            if len(_characters(unit)) > 1:
                battle.notes.use("duels-together")
        if ours.duelling and len(foes) == 1:
            unit.checked = "may stand" in _characters(foe)[0].profile.words
        engagements.append(Engagement(unit, foe, attacks, flags, foe is challenger))
    return engagements


def _characters(unit: ArcanaUnit) -> list[ArcanaMember]:
    return [member for member in unit.members if member.character and member.wounds]


def _is_monster(member: ArcanaMember) -> bool:
    return member.profile.regiment.profile.role == "monster"


def is_duelling(unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether characters can get at each other. At a unit's rear, its own are out of reach."""
    facing = "rear" not in (unit.foes[foe], foe.foes[unit])
    return facing and bool(_characters(unit) and _characters(foe))


def _challenger(battle: ArcanaBattle, unit: ArcanaUnit, foes: list[ArcanaUnit]) -> ArcanaUnit:
    """Its characters must take on a character, or else a monster, before any troops."""
    ranks = {
        foe: (unit.foes[foe] == "rear", not is_duelling(unit, foe), not _is_monster(foe.exposed))
        for foe in foes
    }
    equals = [foe for foe in foes if ranks[foe] == min(ranks.values())]
    return battle.choose(unit.side, CHALLENGE, equals, unit=unit) if unit.members[1:] else equals[0]


def _hunts(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether a monster's owner sets it on an enemy's characters, and not on their troops."""
    monster, troops = unit.members[0], foe.members[0]
    if not (monster.wounds and _is_monster(monster)) or not troops.wounds or troops.character:
        return False
    if not _characters(foe) or foe.foes[unit] == "rear":
        return False
    chosen = battle.choose(unit.side, HUNT, ("troops", "characters"), unit=unit, foe=foe)
    battle.notes.use("duels")
    return chosen == "characters"


def _snapshot(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> ArcanaSnapshot:
    profiles = unit.profiles
    if foe in unit.foes_over_obstacle and not unit.fleeing:
        battle.notes.use("obstacle", "defending")
        profiles = tuple(
            [battle.profiles.with_more(profile, "Behind an obstacle") for profile in profiles]
        )
    duelling = is_duelling(unit, foe)
    return ArcanaSnapshot(
        profiles, unit.files, unit.foes[foe], unit.moved, unit.charge_role, duelling
    )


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
