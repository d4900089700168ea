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
from warwright.tabletop.blocks.melee import PLACES, models_in_contact
from warwright.tabletop.engine.decisions import Question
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
        places = max(1, models_in_contact(battle, unit, foe, foes))
        flags = {attacks.unit.charmed: charmed, PLACES: places, FRONTAGE: _frontage(unit, foe)}
        if len(theirs.profiles) > 1:
            battle.notes.use("troops-first")
        duels = ours.duelling or foe.exposed.profile.is_monster
        if duels and foe is challenger and _characters(unit):
            battle.notes.use("duels")
            if len(_characters(unit)) > 1:
                battle.notes.use("duels-together")
        if ours.duelling and len(foes) == 1:
            unit.faced_fearless = "may stand" in _characters(foe)[0].profile.words
        engagements.append(Engagement(unit, foe, attacks, flags, foe is challenger))
    return engagements


def _characters(unit: ArcanaUnit) -> list[ArcanaMember]:
    return [member for member in unit.members if member.character and member.wounds]


def is_duelling(unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether characters can get at each other. At a unit's rear, its own are out of reach."""
    facing = "rear" not in (unit.foes[foe], foe.foes[unit])
    return facing and bool(_characters(unit) and _characters(foe))


def _challenger(battle: ArcanaBattle, unit: ArcanaUnit, foes: list[ArcanaUnit]) -> ArcanaUnit:
    """Its characters must take on a character, or else a monster, before any troops."""

    def rank(foe: ArcanaUnit) -> tuple[bool, ...]:
        return unit.foes[foe] != "rear", is_duelling(unit, foe), foe.exposed.profile.is_monster

    equals = [foe for foe in foes if rank(foe) == max(map(rank, foes))]
    return battle.choose(unit.side, CHALLENGE, equals, unit=unit) if unit.members[1:] else equals[0]


def _hunts(battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit) -> bool:
    """Whether a monster's owner sets it on an enemy's characters, and not on their troops."""
    monster, troops = unit.members[0], foe.members[0]
    if not (monster.wounds and monster.profile.is_monster) or not troops.wounds or troops.character:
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
        profiles = tuple([battle.profiles.with_more(p, "Behind an obstacle") for p in profiles])
    duelling, facing = is_duelling(unit, foe), unit.foes[foe]
    return ArcanaSnapshot(profiles, unit.files, facing, unit.moved, unit.charge_role, duelling)


def _charmed(battle: ArcanaBattle, unit: ArcanaUnit, foes: list[ArcanaUnit]) -> int:
    if not any(member.profile.has("charmer") for foe in foes for member in foe.standing):
        return 0
    magic = battle.attack_cache.unit_magic((unit.exposed.profile,))
    saved = battle.roller.throw("Magic save", D6) in saves_on(magic, battle.notes)
    battle.emit("test", "{} {}.", unit, "resists a Charmer" if saved else "is charmed", unit=unit)
    return int(not saved)


def _frontage(unit: ArcanaUnit, foe: ArcanaUnit) -> int:
    """A unit's part of a side of the enemy that it shares with friends. Two blocks need none."""
    theirs, sharing = foe.shape, sum(side == foe.foes[unit] for side in foe.foes.values())
    if sharing == 1 or (unit.files and foe.files):
        return 0
    if isinstance(theirs, Box):
        inches = 2 * (theirs.half_depth if foe.foes[unit] == "flank" else theirs.half_width)
    else:
        inches = sum(member.models * member.base[0] for member in foe.members)
    return max(1, round(inches * INCH / sharing))
