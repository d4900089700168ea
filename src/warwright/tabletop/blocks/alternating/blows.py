"""Throwing a round's blows, and taking them off the members and champions at whom they fall."""

from __future__ import annotations

from functools import partial

from warwright.combat.aiming import FALLEN, OUTRIGHT, challenge_score, marking_outright
from warwright.combat.blows import wounds_after_blows
from warwright.core.names import counted
from warwright.dice.rolls import Tree, score
from warwright.tabletop.blocks.alternating.aims import choose_aims
from warwright.tabletop.blocks.alternating.attacks import Blow
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember


def strike(
    battle: AlternatingBattle,
    melee_units: dict[AlternatingUnit, MeleeUnit],
    only: AlternatingUnit | None = None,
) -> None:
    """Aim and throw the blows of a round, or with `only` those of one unit."""
    owners = {melee_unit: unit for unit, melee_unit in melee_units.items()}
    aim = partial(choose_aims, battle, melee_units, only)
    if not battle.aims_at_each_step:
        aim()
    for ours in owners:
        ours.marks_outright = True
    for group in battle.attack_cache.blows(list(owners), aim if battle.aims_at_each_step else None):
        for blow in group:
            if only in (None, owners[blow.unit]):
                _land(battle, blow, owners[blow.unit], owners[blow.foe])


def _land(
    battle: AlternatingBattle, blow: Blow, unit: AlternatingUnit, foe: AlternatingUnit
) -> None:
    by, at, theirs = unit.members[blow.by], foe.members[blow.at], blow.foe
    before, outright, hurt = at.wounds, 0, 0
    if blow.at_champion or blow.in_challenge:
        outright, hurt = _at_one_model(battle, blow, by, at)
    elif "slays" in blow.words or (theirs.champion_is_duelling and not blow.at):
        _at_troops(battle, blow, by, foe)
    else:
        battle.hit(at, blow.tree, by, spills=blow.spills)
    if not blow.at:
        theirs.taken[blow.unit] = theirs.taken.get(blow.unit, 0) + before - at.wounds
    if battle.log:
        _log(battle, blow, unit, foe, hurt)
    if hurt or at.wounds < before:
        battle.after_blow(foe, at, blow.words, outright)
    theirs.wounds = [member.wounds for member in foe.members]
    if blow.at_champion and not theirs.champion_wounds and theirs.champion_away != FALLEN:
        theirs.champion_away = FALLEN
        remove_slain_champion(battle, foe)


def _at_troops(
    battle: AlternatingBattle, blow: Blow, by: BlockMember, foe: AlternatingUnit
) -> None:
    """The blows that slay outright are taken first."""
    at = foe.members[blow.at]
    # No blow at the troops reaches a champion who is fighting a challenge.
    lowest = min(at.wounds, at.wounds_each) if blow.foe.champion_is_duelling and not blow.at else 0
    blows, each = battle.throw_blows(at, blow.tree, by), at.wounds_each
    slaying = [each for amount in blows if amount >= OUTRIGHT]
    others = [amount for amount in blows if amount < OUTRIGHT]
    after = wounds_after_blows(at.wounds, slaying, each, lowest, spills=False)
    left = wounds_after_blows(after, others, each, lowest, spills=blow.spills)
    if outright := at.wounds - after:
        battle.hit(at, score(outright), by)
        battle.after_blow(foe, at, blow.words, outright)
    battle.hit(at, score(after - left), by)


def _at_one_model(
    battle: AlternatingBattle, blow: Blow, by: BlockMember, at: BlockMember
) -> tuple[int, int]:
    """Returns the wounds lost outright, and those that a champion lost and lived."""
    theirs, blows = blow.foe, battle.throw_blows(at, blow.tree, by)
    left = theirs.champion_wounds if blow.at_champion else at.wounds
    scored = challenge_score(blows, left)
    lost = min(scored, left)
    if blow.in_challenge:
        theirs.overkill = min(theirs.overkill + scored - lost, battle.attack_cache.most_overkill)
    is_outright = sum(blows) >= OUTRIGHT
    if not blow.at_champion:
        return battle.hit(at, score(lost), by) * is_outright, 0
    before = at.wounds
    lost = battle.wound_champion(at, lost, by, outright=is_outright)
    theirs.champion_wounds -= lost
    theirs.uncounted += lost - (before - at.wounds)
    return 0, lost if theirs.champion_wounds else 0


def hit_champion(
    battle: AlternatingBattle, unit: AlternatingUnit, blows: Tree, by: BlockMember | None
) -> int:
    """Outside a melee. Returns the wounds that he loses. `remove_slain_champion` must follow."""
    troops = unit.members[0]
    left = troops.wounds_each - troops.champion_lost
    thrown = sum(battle.throw_blows(troops, marking_outright(blows), by))
    return battle.wound_champion(troops, min(thrown, left), by, outright=thrown >= OUTRIGHT)


def remove_slain_champion(battle: AlternatingBattle, unit: AlternatingUnit) -> None:
    """If he has no Wounds left. It comes after the attack that slew him has been logged."""
    troops = unit.members[0]
    if troops.champion_lost < troops.wounds_each or battle.champion_may_return(troops):
        return
    troops.champion_lost, troops.rival = 0, None
    battle.change_profile(troops, battle.attack_cache.without_champion(troops.profile.own))
    battle.emit("challenge", "The champion of {} is slain.", unit, unit=unit)


def _log(
    battle: AlternatingBattle, blow: Blow, unit: AlternatingUnit, foe: AlternatingUnit, hurt: int
) -> None:
    by = unit.members[blow.by]
    who = by.name if blow.by else unit.title
    part = blow.part or ("champion" if blow.by_champion else "")
    attacker = f"{who}: {part} ({unit.side.name})" if part else f"{who} ({unit.side.name})"
    if hurt:
        sentence = "{} deals {} to the champion of {}."
        battle.emit("challenge", sentence, attacker, counted(hurt, "wound"), foe, unit=unit)
    else:
        plural = by.full_wounds > by.wounds_each and not blow.by_champion
        battle.emit_attack("melee", attacker, unit, foe, plural=plural)
