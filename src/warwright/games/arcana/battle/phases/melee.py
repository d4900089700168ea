"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.dice.rolls import NOTHING, Tree, repeat
from warwright.games.arcana.battle.contact import Clash, clashes_of
from warwright.games.arcana.battle.fighters import Stance, state_of
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.melee_phase import DEATH_BLOW
from warwright.tabletop.engine.sentences import attack_sentence


class _Throw(NamedTuple):
    by: Troop
    at: Troop
    blows: Tree
    backlash: bool


def melee_phase(battle: Battle) -> None:
    battle.phase = "melee"
    for host in battle.bodies:
        # Closing up after casualties may have taken a block in among the trees.
        if host.files and any(piece.kind.look == "forest" for piece in host.ground):
            battle.notes.use("a22")
            battle.scatter(host, "in the forest")
    battle.refresh()
    engaged = []
    for host in battle.bodies:
        host.kept_out = [foe for foe in host.kept_out if foe in host.foes]
        host.rounds = host.rounds + 1 if any(foe.wounds for foe in host.foes) else 0
        if host.rounds and host.wounds:
            engaged.append(host)
    began = {member: member.pooled for host in engaged for member in host.members}
    clashes = [clashes_of(battle, host) for host in engaged if not host.fleeing]
    for first in (True, False):
        ready = [throws for own in clashes for throws in _throws(own, first, began)]
        for clash, throws in ready:
            _strike(battle, clash.host, clash.foe, throws, "Striking first, " if first else "")
    # The dying strike together, so those whom they kill do not strike in turn.
    dying = [each for host in engaged for each in _death_blows(battle, host, began)]
    for host, foe, throw in dying:
        _strike(battle, host, foe, [throw], "As they die, ")
    for host in engaged:
        host.disrupted_until = 0
    for host in list(battle.bodies):
        if host.wounds and host.has("confused"):
            _turn_on_itself(battle, host)
    battle.settle()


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
        now = [max(0, troops.pooled - taken), *(c.pooled * here for c in characters)]
        before = [max(0, began[troops] - taken), *(began[c] * here for c in characters)]
        now += [member.pooled for member in foe.members]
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
        if backlash:
            suffered += wounds
    host.fed += dealt
    foe.hurt_in_melee |= dealt > 0
    tell_attack(battle, "melee", how, host, foe)
    if suffered:
        bleed(battle, host, suffered, None)
        tell_loss(battle, "spell", f"The Soul Blade of {host}", host)


def tell_attack(battle: Battle, kind: str, how: str, host: Host, target: Host) -> None:
    """`how` opens the sentence, as "Striking first, " does."""
    if battle.log:
        several = host.members[0].full > host.members[0].each
        battle.tell_attack(kind, f"{how}{host}", host, target, plural=several)


def tell_loss(battle: Battle, kind: str, cause: str, host: Host) -> None:
    """Log the wounds that something other than an enemy's attack has just taken from a unit."""
    if battle.log:
        text = attack_sentence(cause, host, battle.log, battle.bodies, plural=False)
        battle.tell(kind, "{}", text, unit=host)


def wounds_text(wounds: int) -> str:
    return f"{wounds or 'no'} wound{'s' * (wounds != 1)}"


def bleed(battle: Battle, host: Host, wounds: int, by: Troop | None) -> int:
    """Wounds with no save, through the troops and then each character."""
    left = wounds
    for member in host.members:
        left -= battle.wound(member, left, by)
    return wounds - left


def _death_blows(
    battle: Battle, host: Host, began: dict[Troop, int]
) -> Iterator[tuple[Host, Host, _Throw]]:
    foe = next((foe for foe in host.foes if foe.wounds), None)
    for member in host.members:
        slain = -(-began[member] // member.each) - member.models
        if foe and slain > 0 and member.form.has("death blow"):
            enemy = battle.armoury.fighter(Stance((foe.exposed.form,), foe.files))
            die = battle.armoury.bare_blow(DEATH_BLOW, False).die(enemy, enemy.regiment)
            yield host, foe, _Throw(member, foe.exposed, repeat(slain, die), False)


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
            throws.append(_Throw(host.bewitcher("confused") or by, host.exposed, blows, False))
    _strike(battle, host, host, throws, "Turning on itself, ")
    host.fed = 0
