"""An Age of Sigmar unit in the balance lab's duels."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.combat.duelling import ONLY_AS_WRITTEN, DuelProfile, Stat, beyond_a_duel, minor_rules
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.combat.chances import charge_roll
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.context import RuleContext
from warwright.games.aos3.units.muster import MusteredUnit
from warwright.games.aos3.units.unplayed import of_its_army
from warwright.protocol import Duels

_MOVING = ("move", "run", "charge", "charge dice")
_HELPS = ("wizard", "unbinder", "mend", "heals", "returns", "harvest", "bodyguard", "flies")
_MINOR = ("pile in", "re-roll run", "re-roll charge", "crosses terrain")
_BY_KEYWORD = {"Hero": "leading others", "Wizard": "Casting spells", "Priest": "Prayers"}


def bearing(mustered: MusteredUnit, notes: Notes) -> DuelProfile:
    unit = Combatant([mustered], Side.A, Situation(Side.A), notes, fighting=True)
    own = RuleContext(unit, None, Moment(1, Side.A)).effects()
    move = max(0.0, mustered.warscroll.move[0].mean + own.total("move"))
    run = 0.0 if own.has("no run") else D6.mean + own.total("run")
    roll = charge_roll(own)
    charge = move + roll.dice.mean + roll.bonus
    if move and own.has("run and charge"):
        charge += run
    reaches = {weapon.columns[0].range for weapon in mustered.armament.weapons if weapon.missile}
    # Weapons that only some models carry are dealt out afresh at each size.
    varies = unit.track.heals or any(weapon.models for weapon in mustered.warscroll.weapons)
    hero, roles = mustered.is_a("Hero"), mustered.warscroll.roles
    outside = beyond_a_duel(mustered.kit, notes.book, helps=_HELPS, counted=(*_MOVING, *_MINOR))
    return DuelProfile(
        usual=mustered.warscroll.size,
        advance=move + run if move else 0.0,
        charge=charge if move else 0,
        ranges=tuple(sorted(reaches)),
        formation=() if mustered.files else ("10 wide",),
        shrinks_to=ONLY_AS_WRITTEN if varies else 1,
        troops=not (hero or "Artillery" in roles or mustered.is_a("Terrain") or own.has("wizard")),
        outside=(*_beyond_its_kit(mustered), *outside),
        army_rules=tuple(of_its_army(mustered, notes.book)),
        minor=minor_rules(mustered.kit, _MINOR),
    )


def _beyond_its_kit(mustered: MusteredUnit) -> Iterator[str]:
    """What its keywords and its warscroll's commands give, which a duel never uses."""
    for keyword, name in _BY_KEYWORD.items():
        if mustered.is_a(keyword):
            yield name
    for rule in mustered.warscroll.options:
        if rule.kind == "command" and not mustered.kit.holds(rule.id):
            yield rule.name


_PHRASES = (
    "move",
    "wounds",
    "to save",
    "bravery",
    "attack",
    "to hit",
    "to wound",
    "rend",
    "damage",
)
DUELS = Duels(
    bearing,
    tuple(Stat(f"+1 {stat}") for stat in _PHRASES),
    guard="10 aos3:freeguild-guard, with (aos3:freeguild-general, general)",
    scenario="Border Skirmish",
)
