"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.combat.situation import settles
from warwright.combat.state import Flag
from warwright.dice.notation import D6
from warwright.dice.rolls import NOTHING, Tree, repeat
from warwright.games.arcana.attacks import saves_on
from warwright.games.arcana.battle.fighters import FRONTAGE, PLACES, Stance, TableStriker, state_of
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combatant import INCH
from warwright.tabletop.measure import shared_front
from warwright.tabletop.shapes import Box
from warwright.tabletop.sight import obstacle_before

_FRONT_FIRST = ("front", "flank", "rear")
_DEATH_BLOW = "1/2 Str(1)"


class Clash(NamedTuple):
    """One unit's side of its fight with one enemy."""

    host: Host
    foe: Host
    striker: TableStriker
    flags: dict[Flag, int]
    with_characters: bool


class _Throw(NamedTuple):
    by: Troop
    at: Troop
    blows: Tree
    backlash: bool


def melee_phase(battle: Battle) -> None:
    battle.phase = "melee"
    battle.refresh()
    engaged = []
    for host in battle.bodies:
        host.rounds = host.rounds + 1 if any(foe.wounds for foe in host.foes) else 0
        if host.rounds and host.wounds:
            engaged.append(host)
    began = {member: member.wounds for host in engaged for member in host.members}
    clashes = [_clashes(battle, host) for host in engaged if not host.fleeing]
    for first in (True, False):
        ready = [throws for own in clashes for throws in _throws(own, first, began)]
        for clash, throws in ready:
            _strike(battle, clash.host, clash.foe, throws, " first" * first)
    for host in engaged:
        _death_blows(battle, host, began)
        host.disrupted_until = 0
    for host in list(battle.bodies):
        if host.wounds and host.has("confused"):
            _turn_on_itself(battle, host)
    battle.settle()


def has_character(host: Host) -> bool:
    return any(member.character and member.wounds for member in host.members)


def is_duelling(host: Host, foe: Host) -> bool:
    """Whether characters can get at each other. At a unit's rear, its own are out of reach."""
    facing = "rear" not in (host.foes[foe], foe.foes[host])
    return facing and has_character(host) and has_character(foe)


def _stance(battle: Battle, host: Host, foe: Host) -> Stance:
    forms = host.forms
    if not host.moved and obstacle_before(battle, host, foe):
        forms = tuple([battle.forms.also(form, "Behind an obstacle") for form in forms])
    duelling = is_duelling(host, foe)
    return Stance(forms, host.files, host.foes[foe], host.moved, host.charger, duelling)


def _clashes(battle: Battle, host: Host) -> list[Clash]:
    foes = [foe for foe in host.foes if foe.wounds]
    foes.sort(key=lambda foe: _FRONT_FIRST.index(host.foes[foe]))
    charmed = _charmed(battle, host, foes)
    challenger = min(foes, key=lambda foe: _challenge(host, foe))
    battle.notes.use("strike-order", "attack-sequence", *["several-enemies"] * (len(foes) > 1))
    clashes = []
    for foe in foes:
        ours, theirs = _stance(battle, host, foe), _stance(battle, foe, host)
        last = settles(*(form.regiment.kit for form in ours.forms + theirs.forms))
        striker = battle.armoury.striker(ours, theirs, min(host.rounds, last))
        flags = {striker.unit.charmed: charmed, FRONTAGE: _frontage(host, foe)}
        beside = [other for other in foes if host.foes[other] == host.foes[foe]]
        if len(beside) > 1:
            edge = striker.unit.block.edge(host.models)
            flags[PLACES] = max(1, (edge + len(beside) - 1 - beside.index(foe)) // len(beside))
        battle.notes.use(*["duels"] * ours.duelling, *["troops-first"] * (len(theirs.forms) > 1))
        clashes.append(Clash(host, foe, striker, flags, foe is challenger))
    return clashes


def _challenge(host: Host, foe: Host) -> tuple[bool, bool]:
    """A character must take on a character, or else a monster, before any troops."""
    monster = foe.exposed.form.regiment.profile.role == "monster"
    return not is_duelling(host, foe), not monster


def _charmed(battle: Battle, host: Host, foes: list[Host]) -> int:
    if not any(member.form.has("charmer") for foe in foes for member in foe.standing):
        return 0
    magic = battle.armoury.unit_magic((host.exposed.form,))
    saved = battle.roller.throw("Magic save", D6) in saves_on(magic, battle.notes)
    battle.tell("test", "{} {}.", host, "resists a Charmer" if saved else "is charmed", unit=host)
    return int(not saved)


def _frontage(host: Host, foe: Host) -> int:
    """The part of an enemy's side that a unit faces, in tenths of an inch, or 0 for all of it."""
    if isinstance(host.shape, Box) and isinstance(foe.shape, Box):
        return max(1, round(shared_front(host.shape, foe.shape) * INCH))
    sharing = sum(side == foe.foes[host] for side in foe.foes.values())
    if sharing == 1:
        return 0
    if isinstance(foe.shape, Box):
        half = foe.shape.half_depth if foe.foes[host] == "flank" else foe.shape.half_width
        return max(1, round(2 * half * INCH / sharing))
    return max(1, round(sum(m.models * m.base[0] for m in foe.members) * INCH / sharing))


def _throws(
    clashes: list[Clash], first: bool, began: dict[Troop, int]
) -> Iterator[tuple[Clash, list[_Throw]]]:
    """A model fights one enemy, so those that one clash takes are not there for the next."""
    taken = 0
    for clash in clashes:
        host, foe, striker = clash.host, clash.foe, clash.striker
        if not striker.thrusts[first] and len(clashes) == 1:
            continue
        troops, *characters = host.members
        here = clash.with_characters
        now = [max(0, troops.wounds - taken), *(c.wounds * here for c in characters)]
        before = [max(0, began[troops] - taken), *(began[c] * here for c in characters)]
        now += [member.wounds for member in foe.members]
        before += [began[member] for member in foe.members]
        state = state_of((striker.unit, striker.enemy), now, before, clash.flags)
        throws = []
        for by, at, step, backlash in striker.thrusts[first]:
            target = foe.members[at]
            if target.wounds or (began[target] and not foe.wounds):
                blows = step.blows(step.target.pools[0], *step.reads(state))
                if blows is not NOTHING:
                    throws.append(_Throw(host.members[by], target, blows, backlash))
        if throws:
            yield clash, throws
        if len(clashes) > 1:
            taken += striker.fighting(0, state) * troops.each


def _strike(battle: Battle, host: Host, foe: Host, throws: list[_Throw], how: str) -> None:
    dealt = suffered = 0
    for by, at, blows, backlash in throws:
        wounds = battle.strike(at, blows, by, battle.overkill(at))
        dealt += wounds
        suffered += wounds * backlash
    host.fed += dealt
    foe.hurt_in_melee |= dealt > 0
    sentence = "{} strikes{} at {}: {} lost."
    battle.tell("melee", sentence, host, how, foe, wounds_text(dealt), unit=host, target=foe)
    if suffered:
        bleed(battle, host, suffered, None)
        battle.tell(
            "spell", "{} suffers {} from its own blades.", host, wounds_text(suffered), unit=host
        )


def wounds_text(wounds: int) -> str:
    return f"{wounds or 'no'} wound{'s' * (wounds != 1)}"


def bleed(battle: Battle, host: Host, wounds: int, by: Troop | None) -> int:
    """Wounds with no save, through the troops and then each character."""
    left = wounds
    for member in host.members:
        left -= battle.wound(member, left, by)
    return wounds - left


def _death_blows(battle: Battle, host: Host, began: dict[Troop, int]) -> None:
    foe = next((foe for foe in host.foes if foe.wounds), None)
    for member in host.members:
        slain = -(-began[member] // member.each) - member.models
        if foe and slain > 0 and member.form.has("death blow"):
            enemy = battle.armoury.fighter(Stance((foe.exposed.form,), foe.files))
            die = battle.armoury.bare_blow(_DEATH_BLOW, False).die(enemy, enemy.regiment)
            throw = _Throw(member, foe.exposed, repeat(slain, die), False)
            _strike(battle, host, foe, [throw], " as it dies")


def _turn_on_itself(battle: Battle, host: Host) -> None:
    """Every model makes all its attacks, and a model cannot strike itself."""
    if host.models == 1:
        return
    stance = Stance(host.forms)
    striker = battle.armoury.striker(stance, stance, 2)
    at = host.members.index(host.exposed)
    target = striker.enemy.members[at]
    throws = []
    for line in striker.lines:
        by = host.members[line.who.member]
        if at in line.against and striker.reaches(line.blow, target):
            count = by.wounds if line.who.by_wounds else by.models
            blows = line.blow.thrown(count, line.blow.die(striker.enemy, target))
            throws.append(_Throw(by, host.exposed, blows, False))
    _strike(battle, host, host, throws, "")
    host.fed = 0
