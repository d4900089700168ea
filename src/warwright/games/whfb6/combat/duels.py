"""A Warhammer unit in the balance lab's duels."""

from __future__ import annotations

from warwright.combat.duelling import ONLY_AS_WRITTEN, DuelProfile, Stat, beyond_a_duel, minor_rules
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.names import fold
from warwright.core.rules.notes import Notes
from warwright.games.whfb6.combat.combatant import Combatant, Moment
from warwright.games.whfb6.combat.movement import (
    all_fly,
    charge_bonus,
    flying_move,
    random_move,
    slowest_move,
)
from warwright.games.whfb6.units.guns import farthest_shot, guns
from warwright.games.whfb6.units.regiment import Regiment
from warwright.protocol import Duels

_BLOCK, _SCREEN, _SQUADRON, _MONSTERS = 15, 10, 5, 3
_MONSTROUS = 3
"""The Unit Strength of an ogre."""
_HELPS = ("commands", "army standard", "flies", "nimble")
_MINOR = ("forest", "rocks", "water", "strides", "rallies", "animosity", "scornful")
_MISFIRES = "what a misfire does besides losing the shot"


def duel_profile(regiment: Regiment, notes: Notes) -> DuelProfile:
    unit, now = Combatant(regiment.with_auras((), 0), Side.A, Situation(), notes), Moment()
    members = unit.live_members(now)
    own = members[0].effects
    if all_fly(members):
        advance = charge = float(flying_move(members))
    elif dice := random_move(members[0]):
        advance = charge = max(0.0, dice.mean)
    else:
        charge = 2.0 * slowest_move(members)
        # The undead are taken to be near their general.
        plods = own.has("plods") and not own.has("driven")
        advance = charge / 2 if plods or regiment.is_chariot or regiment.machine else charge
    further = charge_bonus(members)
    shooting = Combatant(regiment, Side.A, Situation(missile=True), notes.reads_only())
    reach = shooting.effects(regiment, now, regiment.parts[0]).highest("range")
    reach = farthest_shot(regiment) or reach
    outside = beyond_a_duel(regiment.kit, notes.book, helps=_HELPS, counted=_MINOR)
    packs = tuple(each for each in regiment.unit.options if fold(each).endswith(fold("packs")))
    ridden = regiment.profile.kind == "steed"
    crew = bool(regiment.machines or regiment.machine)
    firer = regiment.machine or regiment
    return DuelProfile(
        usual=_usual(regiment, shoots=bool(reach)),
        sized_by=packs if regiment.masters else None,
        advance=advance,
        charge=charge + further.plus + sum(sides + 1 for sides in further.sides) / 2,
        ranges=(reach / 2, reach) if reach else (),
        formation=() if regiment.files else ("5 wide",),
        shrinks_to=ONLY_AS_WRITTEN if regiment.masters or regiment.machine else 1,
        troops=not (regiment.is_character or crew or ridden),
        outside=("leading others", *outside) if regiment.is_character else outside,
        minor=(*minor_rules(regiment.kit, _MINOR), *([_MISFIRES] if guns(firer) else ())),
    )


def _usual(regiment: Regiment, *, shoots: bool) -> int:
    smallest, largest = regiment.profile.sizes
    if regiment.is_character:
        return 1
    if regiment.machine:
        return regiment.machine.models
    if regiment.masters:
        return regiment.models + regiment.masters.models
    if regiment.profile.design.models == 1 and regiment.profile.extra_model is None:
        return 1
    if regiment.unit_strength >= _MONSTROUS or regiment.stats.w > 1:
        usual = _MONSTERS
    elif regiment.cavalry:
        usual = _SQUADRON
    else:
        usual = _SCREEN if shoots or regiment.kit.says("loose") else _BLOCK
    return min(max(usual, smallest), largest)


_PHRASES = ("move", "WS", "BS", "strength", "toughness", "initiative", "attack", "Ld", "to save")
DUELS = Duels(
    duel_profile,
    (*(Stat(f"+1 {stat}") for stat in _PHRASES), Stat("+1 Wound", "W|Wounds")),
    guard="15 whfb6:swordsmen, with (whfb6:captain, general)",
)
