"""Who can get at whom in a melee: the models in contact, duels, and several enemies at once."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from warwright.combat.situation import settles
from warwright.combat.state import Flag
from warwright.dice.notation import D6
from warwright.games.arcana.battle.fighters import FRONTAGE, PLACES, Stance, TableStriker
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.attacks import saves_on
from warwright.games.arcana.combat.combatant import INCH
from warwright.tabletop.geometry.measure import CONTACT
from warwright.tabletop.geometry.shapes import Box


class Clash(NamedTuple):
    """One unit's side of its fight with one enemy."""

    host: Host
    foe: Host
    striker: TableStriker
    flags: dict[Flag, int]
    with_characters: bool


def clashes_of(battle: Battle, host: Host) -> list[Clash]:
    """One for each enemy, in the order in which they claim its models."""
    foes = host.front_first(foe for foe in host.foes if foe.wounds)
    charmed = _charmed(battle, host, foes)
    challenger = min(foes, key=partial(_challenge, host))
    battle.notes.use("strike-order", "attack-sequence", *["several-enemies"] * (len(foes) > 1))
    clashes = []
    for foe in foes:
        ours, theirs = _stance(battle, host, foe), _stance(battle, foe, host)
        if _hunts(battle, host, foe):
            ours = ours._replace(hunting=True)
        last = settles(*(form.regiment.kit for form in ours.forms + theirs.forms))
        striker = battle.armoury.striker(ours, theirs, min(host.rounds, last))
        flags = {striker.unit.charmed: charmed, **_contact(battle, host, foe)}
        if sum(host.foes[other] == host.foes[foe] for other in foes) > 1:
            edge = int(striker.unit.block.edge(host.models))
            share = max(1, host.share_of(edge, foe, foes))
            flags[PLACES] = min(share, flags.get(PLACES, share))
        battle.notes.use(*["troops-first"] * (len(theirs.forms) > 1))
        if foe is challenger and _characters(host) and (ours.duelling or _is_monster(foe.exposed)):
            battle.notes.use("duels", *["duels-together"] * (len(_characters(host)) > 1))
        if ours.duelling and len(foes) == 1:
            host.checked = "may stand" in _characters(foe)[0].form.words
        clashes.append(Clash(host, foe, striker, flags, foe is challenger))
    return clashes


def _characters(host: Host) -> list[Troop]:
    return [member for member in host.members if member.character and member.wounds]


def _is_monster(member: Troop) -> bool:
    return member.form.regiment.profile.role == "monster"


def is_duelling(host: Host, foe: Host) -> bool:
    """Whether characters can get at each other. At a unit's rear, its own are out of reach."""
    facing = "rear" not in (host.foes[foe], foe.foes[host])
    return facing and bool(_characters(host) and _characters(foe))


def _challenge(host: Host, foe: Host) -> tuple[bool, bool, bool]:
    """A character must take on a character, or else a monster, before any troops."""
    return host.foes[foe] == "rear", not is_duelling(host, foe), not _is_monster(foe.exposed)


def _hunts(battle: Battle, host: Host, foe: Host) -> bool:
    """Whether a monster's owner sets it on an enemy's characters, and not on their troops."""
    monster, troops = host.members[0], foe.members[0]
    if not (monster.wounds and _is_monster(monster)) or not troops.wounds or troops.character:
        return False
    if not (characters := _characters(foe)) or foe.foes[host] == "rear":
        return False
    adviser = battle.adviser

    def wounds(target: Troop) -> float:
        striker = adviser.armoury.striker(Stance((monster.form,)), Stance((target.form,)), 2)
        enemy = striker.enemy
        return monster.models * sum(n.blow.worth(enemy, enemy.regiment) for n in striker.lines)

    prey = characters[0]
    chosen = battle.choose(
        host.side,
        "strike troops or characters",
        troops=lambda: adviser.harm(foe, wounds(troops)),
        characters=lambda: min(wounds(prey), prey.wounds) * adviser.per_wound(prey),
    )
    battle.notes.use("duels")
    return chosen == "characters"


def _stance(battle: Battle, host: Host, foe: Host) -> Stance:
    forms = host.forms
    if foe in host.kept_out and not host.fleeing:
        battle.notes.use("obstacle", "defending")
        forms = tuple([battle.forms.also(form, "Behind an obstacle") for form in forms])
    duelling = is_duelling(host, foe)
    return Stance(forms, host.files, host.foes[foe], host.moved, host.charger, duelling)


def _charmed(battle: Battle, host: Host, foes: list[Host]) -> int:
    if not any(member.form.has("charmer") for foe in foes for member in foe.standing):
        return 0
    magic = battle.armoury.unit_magic((host.exposed.form,))
    saved = battle.roller.throw("Magic save", D6) in saves_on(magic, battle.notes)
    battle.tell("test", "{} {}.", host, "resists a Charmer" if saved else "is charmed", unit=host)
    return int(not saved)


def _contact(battle: Battle, host: Host, foe: Host) -> dict[Flag, int]:
    """How much of an enemy a unit can get at, where the table allows less than all of one side."""
    ours, theirs = host.shape, foe.shape
    if isinstance(ours, Box) and isinstance(theirs, Box):
        if battle.notes.book.setting("who-fights") == "whole rank":
            return {}
        return {PLACES: _opposite(host, ours, theirs, host.foes[foe] == "flank")}
    sharing = sum(side == foe.foes[host] for side in foe.foes.values())
    if sharing == 1:
        return {}
    if isinstance(theirs, Box):
        inches = 2 * (theirs.half_depth if foe.foes[host] == "flank" else theirs.half_width)
    else:
        inches = sum(member.models * member.base[0] for member in foe.members)
    return {FRONTAGE: max(1, round(inches * INCH / sharing))}


def _opposite(host: Host, ours: Box, theirs: Box, flank: bool) -> int:
    """The places along one side that face a block, and one at each end that reaches past it."""
    nx, ny = (ours.ux, ours.uy) if flank else (ours.uy, -ours.ux)
    middle = (theirs.x - ours.x) * nx + (theirs.y - ours.y) * ny
    half, its_half = ours.extent(nx, ny), theirs.extent(nx, ny)
    low, high = max(-half, middle - its_half), min(half, middle + its_half)
    facing = max(0, round((high - low) * INCH)) // round(host.members[0].base[flank] * INCH)
    return max(1, facing + (low > CONTACT - half) + (high < half - CONTACT))
