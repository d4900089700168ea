"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.dice.rolls import NOTHING, Tree, repeat
from warwright.games.arcana.battle.contact import Clash, clashes_of
from warwright.games.arcana.battle.fighters import Stance, state_of
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.melee_phase import DEATH_BLOW
from warwright.tabletop.engine.sentences import attack_sentence


class _Throw(NamedTuple):
    by: ArcanaMember
    at: ArcanaMember
    blows: Tree
    backlash: bool


def melee_phase(battle: ArcanaBattle) -> None:
    battle.phase = "melee"
    for unit in battle.units:
        # Closing up after casualties may have taken a block in among the trees.
        if unit.files and any(piece.kind.look == "forest" for piece in unit.ground):
            battle.notes.use("a22")
            battle.scatter(unit, "in the forest")
    battle.refresh()
    engaged = []
    for unit in battle.units:
        unit.kept_out = [foe for foe in unit.kept_out if foe in unit.foes]
        unit.rounds = unit.rounds + 1 if any(foe.wounds for foe in unit.foes) else 0
        if unit.rounds and unit.wounds:
            engaged.append(unit)
    began = {member: member.pooled for unit in engaged for member in unit.members}
    clashes = [clashes_of(battle, unit) for unit in engaged if not unit.fleeing]
    for first in (True, False):
        ready = [throws for own in clashes for throws in _throws(own, first, began)]
        for clash, throws in ready:
            _strike(battle, clash.unit, clash.foe, throws, "Striking first, " if first else "")
    # The dying strike together, so those whom they kill do not strike in turn.
    dying = [each for unit in engaged for each in _death_blows(battle, unit, began)]
    for unit, foe, throw in dying:
        _strike(battle, unit, foe, [throw], "As they die, ")
    for unit in engaged:
        unit.disrupted_until = 0
    for unit in list(battle.units):
        if unit.wounds and unit.has("confused"):
            _turn_on_itself(battle, unit)
    battle.remove_casualties()


def _throws(
    clashes: list[Clash], first: bool, began: dict[ArcanaMember, int]
) -> Iterator[tuple[Clash, list[_Throw]]]:
    """A model fights one enemy, so those that one clash takes are not there for the next."""
    taken = 0
    for clash in clashes:
        unit, foe, striker = clash.unit, clash.foe, clash.striker
        if not striker.thrusts[first] and len(clashes) == 1:
            continue
        troops, *characters = unit.members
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
                    throws.append(_Throw(unit.members[by], target, blows, backlash))
        if throws:
            yield clash, throws
        if len(clashes) > 1:
            taken += striker.fighting(0, state) * troops.each


def _strike(
    battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit, throws: list[_Throw], how: str
) -> None:
    dealt = suffered = 0
    for by, at, blows, backlash in throws:
        wounds = battle.strike(at, blows, by, battle.overkill(at))
        dealt += wounds
        if backlash:
            suffered += wounds
    unit.fed += dealt
    foe.hurt_in_melee |= dealt > 0
    emit_attack(battle, "melee", how, unit, foe)
    if suffered:
        bleed(battle, unit, suffered, None)
        emit_loss(battle, "spell", f"The Soul Blade of {unit}", unit)


def emit_attack(
    battle: ArcanaBattle, kind: str, how: str, unit: ArcanaUnit, target: ArcanaUnit
) -> None:
    """`how` opens the sentence, as "Striking first, " does."""
    if battle.log:
        several = unit.members[0].full > unit.members[0].each
        battle.emit_attack(kind, f"{how}{unit}", unit, target, plural=several)


def emit_loss(battle: ArcanaBattle, kind: str, cause: str, unit: ArcanaUnit) -> None:
    """Log the wounds that something other than an enemy's attack has just taken from a unit."""
    if battle.log:
        text = attack_sentence(cause, unit, battle.log, battle.units, plural=False)
        battle.emit(kind, "{}", text, unit=unit)


def wounds_text(wounds: int) -> str:
    return f"{wounds or 'no'} wound{'s' * (wounds != 1)}"


def bleed(battle: ArcanaBattle, unit: ArcanaUnit, wounds: int, by: ArcanaMember | None) -> int:
    """Wounds with no save, through the troops and then each character."""
    left = wounds
    for member in unit.members:
        left -= battle.wound(member, left, by)
    return wounds - left


def _death_blows(
    battle: ArcanaBattle, unit: ArcanaUnit, began: dict[ArcanaMember, int]
) -> Iterator[tuple[ArcanaUnit, ArcanaUnit, _Throw]]:
    foe = next((foe for foe in unit.foes if foe.wounds), None)
    for member in unit.members:
        slain = -(-began[member] // member.each) - member.models
        if foe and slain > 0 and member.profile.has("death blow"):
            enemy = battle.attack_cache.fighter(Stance((foe.exposed.profile,), foe.files))
            die = battle.attack_cache.bare_blow(DEATH_BLOW, False).die(enemy, enemy.regiment)
            yield unit, foe, _Throw(member, foe.exposed, repeat(slain, die), False)


def _turn_on_itself(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    """Every model makes all its attacks, and a model cannot strike itself."""
    if unit.models == 1:
        return
    stance = Stance(unit.profiles)
    striker = battle.attack_cache.striker(stance, stance, 2)
    at = unit.members.index(unit.exposed)
    target = striker.enemy.members[at]
    throws = []
    for line in striker.lines:
        by = unit.members[line.who.member]
        if at in line.against and striker.reaches(line.blow, target):
            count = by.wounds if line.who.by_wounds else by.models
            blows = line.blow.thrown(count, line.blow.die(striker.enemy, target))
            throws.append(_Throw(unit.bewitcher("confused") or by, unit.exposed, blows, False))
    _strike(battle, unit, unit, throws, "Turning on itself, ")
    unit.fed = 0
