"""An Arcana unit in the balance lab's duels."""

from __future__ import annotations

from warwright.combat.duelling import ONLY_AS_WRITTEN, DuelProfile, Stat, beyond_a_duel, minor_rules
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.games.arcana.combat.combatant import Combatant
from warwright.games.arcana.combat.shooting import ranges
from warwright.games.arcana.units.regiment import FULL_RANK, Regiment
from warwright.protocol import Duels

_USUAL_BASE_UNITS = 16
_SCREEN = 10
_MINOR = ("drilled", "re-roll rally", "sure-footed", "swims", "must charge")


def bearing(regiment: Regiment, notes: Notes) -> DuelProfile:
    unit = Combatant(regiment, Side.A, Situation(), notes, note_formation=False)
    own, role = unit.effects(regiment, 1), regiment.profile.role
    speed = max(unit.speeds(regiment, 1))
    reaches = {a.reach for choice in regiment.model.missile for a in choice if a.reach}
    bands = sorted({end for reach in reaches for end in ranges(reach, notes)})
    usual = max(_USUAL_BASE_UNITS // regiment.model.base, 1) if role == "troop" else 1
    chooses = any(len(choice) > 1 for choice in regiment.model.melee)
    heals = any(map(regiment.kit.says, ("regenerates", "feeds", "reborn")))
    in_ranks = role == "troop" and not (
        regiment.files or regiment.formation or own.has("skirmishes") or own.has("in forest")
    )
    helps = ("caster", "leadership", "warding")
    outside = beyond_a_duel(regiment.kit, notes.book, helps=helps, counted=("reloads", *_MINOR))
    if regiment.model.fly:
        outside = ("Flight", *outside)
    return DuelProfile(
        usual=min(usual, _SCREEN) if bands else usual,
        advance=speed,
        charge=speed,
        ranges=tuple(bands),
        rate=0.5 if own.has("reloads") else 1.0,
        formation=(f"{FULL_RANK} wide",) if in_ranks else (),
        # A model that starts alone skirmishes, and one that is left alone does not.
        shrinks_to=ONLY_AS_WRITTEN if heals or chooses else 2,
        troops=role in ("troop", "monster", "vehicle") and not regiment.kit.says("caster"),
        outside=outside,
        minor=minor_rules(regiment.kit, _MINOR),
    )


_PHRASES = ("move", "attack", "skill", "strength", "armour", "magic", "morale")
DUELS = Duels(
    bearing,
    (*(Stat(f"+1 {stat}") for stat in _PHRASES), Stat("+1 Wound", "Wounds|Wnds")),
    guard="10 arcana:march-swords, with (arcana:margrave)",
)
