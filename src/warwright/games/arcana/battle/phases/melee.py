"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from warwright.combat.state import Flag
from warwright.core.names import counted
from warwright.dice.rolls import NOTHING, Tree, repeat
from warwright.games.arcana.battle.combatants import (
    SINGLE,
    ArcanaSnapshot,
    TableMeleeAttacks,
    fight_state,
    skipped_of,
)
from warwright.games.arcana.battle.contact import Engagement, engagements_of
from warwright.games.arcana.battle.duels import opponents_of
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.melee_phase import DEATH_BLOW
from warwright.tabletop.engine.decisions import Question

DEATH_BLOWS = Question("death blows", "Whom do the dying of {unit} strike?", "routine")


class _Blows(NamedTuple):
    by: ArcanaMember
    at: ArcanaMember
    blows: Tree
    backlash: bool


def melee_phase(battle: ArcanaBattle) -> None:
    for unit in battle.units:
        # Closing up after casualties may have taken a block in among the trees.
        battle.scatter_in_forest(unit)
    battle.refresh()
    engaged = []
    for unit in battle.units:
        if unit.foes_over_obstacle:
            unit.foes_over_obstacle = [foe for foe in unit.foes_over_obstacle if foe in unit.foes]
        unit.rounds = unit.rounds + 1 if unit.foes and any(foe.wounds for foe in unit.foes) else 0
        if unit.rounds and unit.wounds:
            engaged.append(unit)
    if engaged:
        _fight(battle, engaged)
    confused = [unit for unit in battle.units if unit.wounds and unit.has("confused")]
    for unit in confused:
        _turn_on_itself(battle, unit)
    if engaged or confused:
        battle.remove_casualties()


def _fight(battle: ArcanaBattle, engaged: list[ArcanaUnit]) -> None:
    began = {member: member.pooled for unit in engaged for member in unit.members}
    opponents = opponents_of(battle, engaged)
    engagements = [engagements_of(battle, unit, opponents) for unit in engaged if not unit.fleeing]
    for first in (True, False):
        ready = [throws for own in engagements for throws in _throws(own, first, began)]
        for (unit, foe, *_), throws in ready:
            _strike(battle, unit, foe, throws, "Striking first, " if first else "")
    # The dying strike together, so those whom they kill do not strike in turn.
    dying = [each for unit in engaged for each in _death_blows(battle, unit, began)]
    for unit, foe, throw in dying:
        _strike(battle, unit, foe, [throw], "As they die, ")
    for unit in engaged:
        unit.disrupted_until = 0


def _throws(
    engagements: list[Engagement], first: bool, began: dict[ArcanaMember, int]
) -> Iterator[tuple[Engagement, list[_Blows]]]:
    """A model fights one enemy, so those that one engagement takes are not there for the next."""
    taken: dict[ArcanaMember, int] = {}
    for engagement in engagements:
        unit, foe, attacks, flags, absent, singles = engagement
        if not (attacks.aimed_strikes[first] or singles) and len(engagements) == 1:
            continue
        members = unit.members + foe.members
        now, before = [m.pooled for m in members], [began[m] for m in members]
        for index, m in enumerate(unit.members if absent or taken else ()):
            gone = m.full_wounds if m in absent else taken.get(m, 0) * m.wounds_each
            now[index], before[index] = max(0, now[index] - gone), max(0, before[index] - gone)
        throws = []
        for own, only, own_flags in _strikers(engagement, taken):
            state = fight_state((own.unit, own.enemy), now, before, own_flags)
            for by, at, reads, blows_of, backlash in own.aimed_strikes[first]:
                target = foe.members[at]
                if only in (None, by) and (target.wounds or (began[target] and not foe.wounds)):
                    blows = blows_of(*reads(state))
                    if blows is not NOTHING:
                        throws.append(_Blows(unit.members[by], target, blows, backlash))
        if throws:
            yield engagement, throws
        if engagement is not engagements[-1]:
            state = fight_state((attacks.unit, attacks.enemy), now, before, flags)
            for index, member in enumerate(unit.members):
                taken[member] = taken.get(member, 0) + attacks.fighting(index, state)


def _strikers(
    engagement: Engagement, taken: dict[ArcanaMember, int]
) -> Iterator[tuple[TableMeleeAttacks, int | None, dict[Flag, int]]]:
    """Each model that has a spell of its own, with its member's index, and then all the others.

    Such models are the first in contact, so they are also the first that an earlier enemy took.
    """
    flags, busy = dict(engagement.flags), dict(taken)
    for index, place, own in engagement.singles:
        member, skipped = engagement.unit.members[index], skipped_of(index)
        if place >= member.models:
            continue
        if busy.get(member):
            busy[member] -= 1
            continue
        yield (
            own,
            index,
            flags | {SINGLE: 1, own.unit.charmed: flags[engagement.attacks.unit.charmed]},
        )
        flags[skipped] = flags.get(skipped, 0) + 1
    yield engagement.attacks, None, flags


def _strike(
    battle: ArcanaBattle, unit: ArcanaUnit, foe: ArcanaUnit, throws: list[_Blows], how: str
) -> None:
    dealt = suffered = 0
    for by, at, blows, backlash in throws:
        wounds = battle.strike(at, blows, by, battle.overkill(at))
        dealt += wounds
        if backlash:
            suffered += wounds
    unit.melee_wounds += dealt
    foe.hurt_in_melee |= dealt > 0
    battle.emit_unit_attack("melee", how, unit, foe)
    if suffered:
        battle.wound_unit(unit, suffered, None)
        battle.emit_loss("spell", f"The Soul Blade of {unit}", unit)


def wounds_text(wounds: int) -> str:
    return counted(wounds, "wound") if wounds else "no wounds"


def _death_blows(
    battle: ArcanaBattle, unit: ArcanaUnit, began: dict[ArcanaMember, int]
) -> Iterator[tuple[ArcanaUnit, ArcanaUnit, _Blows]]:
    for member in unit.members:
        if "death blow" not in member.profile.words:
            continue
        foes = [foe for foe in unit.foes if foe.wounds]
        slain = -(-began[member] // member.wounds_each) - member.models
        if foes and slain > 0 and member.profile.has("death blow"):
            foe = battle.choose(unit.side, DEATH_BLOWS, foes, unit=unit)
            enemy = battle.attack_cache.combatant(ArcanaSnapshot((foe.exposed.profile,), foe.files))
            die = battle.attack_cache.bare_attack(DEATH_BLOW, False).die(enemy, enemy.regiment)
            yield unit, foe, _Blows(member, foe.exposed, repeat(slain, die), False)


def _turn_on_itself(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    """Every model makes all its attacks, and a model cannot strike itself."""
    if unit.models == 1:
        return
    victim, throws = ArcanaSnapshot((unit.exposed.profile,)), []
    for by in unit.members:
        for profile, models in by.by_profile(by.models):
            attacks = battle.attack_cache.melee_attacks(ArcanaSnapshot((profile,)), victim, 2)
            for attack, group, _, against in attacks.kinds:
                if against:
                    count = by.wounds * models // by.models if group.by_wounds else models
                    blows = attack.thrown(count, attack.die(attacks.enemy, attacks.enemy.regiment))
                    throws.append(
                        _Blows(unit.caster_of("confused") or by, unit.exposed, blows, False)
                    )
    _strike(battle, unit, unit, throws, "Turning on itself, ")
    unit.melee_wounds = 0
