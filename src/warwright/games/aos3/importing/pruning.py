"""Leaving out the weapons that could not be read, and the loadouts that would change nothing."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.errors import InputError
from warwright.games.aos3.importing.arms import PICKED_SHOT, ImportedWeapon
from warwright.games.aos3.importing.loadouts import Equipment, ImportedLoadout
from warwright.games.aos3.units.warscroll import NOT_PLAYED, UNREAD_WEAPON


def prune(
    equipment: Equipment, arms: Sequence[ImportedWeapon], ignored: list[str]
) -> list[ImportedWeapon]:
    """The design's weapons. What the unit has and cannot use is added to `ignored`."""
    for loadout in list(equipment.loadouts):
        if _is_unread(loadout) and _can_do_without(loadout, equipment):
            equipment.loadouts.remove(loadout)
            equipment.not_offered.append(loadout.name)
    in_effect = {each.group or id(each) for each in equipment.loadouts if _has_effect(each)}
    for loadout in list(equipment.loadouts):
        is_choice = any(loadout in group for group in equipment.choices())
        if not (_has_effect(loadout) or (is_choice and loadout.group in in_effect)):
            equipment.loadouts.remove(loadout)
            unplayed = [rule.removeprefix(NOT_PLAYED) for rule in loadout.rules]
            (ignored if loadout.default else equipment.not_offered).extend(unplayed)
    usual = [*equipment.common, *(a for e in equipment.loadouts if e.default for a in e.arms)]
    offered = [*usual, *(arm for each in equipment.loadouts for arm in each.arms)]
    usable = {arm.family for arm in usual if arm.readable and arm.is_mode}
    for arm in (each for each in usual if not each.readable):
        # A unit can do without one of two ways to use a weapon.
        ignored.append(f"{arm.name} {'(not read)' if arm.family in usable else UNREAD_WEAPON}")
    if not any(arm.readable for arm in usual):
        raise InputError("the file gives it no weapon whose stats can be read.")
    equipment.not_offered += [arm.name for arm in arms if arm not in offered]
    kept = [arm for arm in arms if arm in offered and arm.readable]
    _pair_modes(kept, equipment)
    for loadout in equipment.loadouts:
        if not loadout.default:
            unread = (arm for arm in loadout.arms if not arm.readable)
            loadout.rules += [f"{NOT_PLAYED}{arm.name} {UNREAD_WEAPON}" for arm in unread]
        # A design's weapon is either everyone's or a loadout's.
        both = [arm for arm in loadout.arms if arm in equipment.common]
        loadout.arms = [arm for arm in loadout.arms if arm not in both]
        loadout.replaces = [arm for arm in loadout.replaces if arm in kept and arm not in both]
    return kept


def _is_unread(loadout: ImportedLoadout) -> bool:
    return bool(loadout.arms) and not any(arm.readable for arm in loadout.arms)


def _can_do_without(loadout: ImportedLoadout, equipment: Equipment) -> bool:
    """A default gives way to another of its group whose weapons can be read."""
    if not loadout.default:
        return True
    rivals = (e for e in equipment.loadouts if e.group and e.group == loadout.group)
    able = (e for e in rivals if e.who == loadout.who and e.arms and not _is_unread(e))
    if heir := next(able, None):
        heir.default = True
    return heir is not None


def _has_effect(loadout: ImportedLoadout) -> bool:
    is_played = any(not rule.startswith(NOT_PLAYED) for rule in loadout.rules)
    return bool(loadout.arms or loadout.replaces or loadout.stats or loadout.abilities) or is_played


def _pair_modes(arms: Sequence[ImportedWeapon], equipment: Equipment) -> None:
    """Of "Bow: Aimed" and "Bow: Hasty", the second is an option in place of the first."""
    first: dict[tuple[str, bool, tuple[int, ...]], ImportedWeapon] = {}
    for arm in arms:
        # A lone model's two sets of claws may both strike, where nothing else of one name does.
        if arm.is_mode or arm.missile or equipment.models > 1:
            owners = tuple(id(each) for each in equipment.loadouts if arm in each.arms)
            usual = first.setdefault((arm.family, arm.missile, owners), arm)
            if usual is not arm:
                arm.mode_of = usual
                where = "outside battles, " * (PICKED_SHOT in arm.rules)
                equipment.assumed.append(f"{where}it uses {arm.name} only if its line says so")
