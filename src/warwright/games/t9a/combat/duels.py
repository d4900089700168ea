"""A Ninth Age unit in the balance lab's duels."""

from __future__ import annotations

from warwright.combat.duelling import DuelProfile, Stat, beyond_a_duel, minor_rules
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.games.t9a.combat.chances import charge_range
from warwright.games.t9a.combat.characteristics import weapon_range
from warwright.games.t9a.combat.combatant import PROPER_RANK, Combatant
from warwright.games.t9a.units.muster import Regiment
from warwright.games.t9a.units.unplayed import is_war_machine
from warwright.protocol import Duels

_USUAL_MODELS = (3, 15, 5, 3, 1, 1)
"""By Height."""
_USUAL_SHOOTERS = 10
_MINOR = (
    *("driven", "ashes", "ghostly", "musician", "construct", "metal", "fearless"),
    *("minimised command", "maximised command"),
)


def duel_profile(regiment: Regiment, notes: Notes) -> DuelProfile:
    unit = Combatant(regiment, Side.A, Situation(Side.A), notes, width_matters=False)
    shooting = Combatant(regiment, Side.A, Situation(missile=True), notes.reads_only())
    parts = [shooting.attack_effects(regiment, part, regiment, 1) for part in regiment.parts]
    reach = min(filter(None, [weapon_range(effects) for effects in parts]), default=0)
    height, (smallest, largest) = regiment.stats.height, regiment.profile.sizes
    leads = regiment.profile.category == "Character"
    usual = min(_USUAL_MODELS[height], _USUAL_SHOOTERS) if reach else _USUAL_MODELS[height]
    single = regiment.profile.design.models == 1 and regiment.profile.extra_model is None
    if leads or single or is_war_machine(regiment):
        usual = 1
    outside = beyond_a_duel(
        regiment.kit, notes.book, helps=("nimble", "army standard"), counted=_MINOR
    )
    return DuelProfile(
        usual=min(max(usual, smallest), largest),
        advance=2.0 * regiment.stats.mob,
        charge=charge_range(unit.members, [unit.effects(regiment, 1)]).mean,
        ranges=(reach / 2, reach) if reach else (),
        formation=() if regiment.files else (f"{max(PROPER_RANK[height], 3)} wide",),
        shrinks_to=1,
        troops=not (leads or regiment.kit.says("channels") or is_war_machine(regiment)),
        outside=("leading others", *outside) if leads else outside,
        minor=minor_rules(regiment.kit, _MINOR),
    )


_PHRASES = ("to charge", "Dis", "Def", "Res", "Arm", "attack", "Off", "strength", "AP", "Agi")
DUELS = Duels(
    duel_profile,
    (*(Stat(f"+1 {stat}") for stat in _PHRASES), Stat("+1 HP", "HP")),
    # Without the Gates, any undead in the army would crumble.
    guard="20 t9a:skeletons, with (t9a:necromancer, general, Gates of the Netherworld)",
)
