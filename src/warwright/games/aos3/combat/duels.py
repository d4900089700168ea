"""An Age of Sigmar unit in the balance lab's duels."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.combat.duelling import ONLY_AS_WRITTEN, Bearing, Stat, beyond_a_duel, minor_rules
from warwright.combat.situation import Situation
from warwright.combat.state import Side
from warwright.core.rules.notes import Notes
from warwright.dice.notation import D6
from warwright.games.aos3.combat.chances import charge_roll
from warwright.games.aos3.combat.combatant import Combatant, Moment
from warwright.games.aos3.combat.scene import RuleContext
from warwright.games.aos3.units.muster import Troop
from warwright.games.aos3.units.unplayed import of_its_army
from warwright.protocol import Duels

_MOVING = ("move", "run", "charge", "charge dice")
_HELPS = ("wizard", "unbinder", "mend", "heals", "returns", "harvest", "bodyguard", "flies")
_MINOR = ("pile in", "re-roll run", "re-roll charge", "crosses terrain")
_BY_KEYWORD = {"Hero": "leading others", "Wizard": "Casting spells", "Priest": "Prayers"}


def bearing(troop: Troop, notes: Notes) -> Bearing:
    unit = Combatant([troop], Side.A, Situation(Side.A), notes, fighting=True)
    own = RuleContext(unit, None, Moment(1, Side.A)).effects()
    move = max(0.0, troop.profile.body.move[0].mean + own.total("move"))
    run = 0.0 if own.has("no run") else D6.mean + own.total("run")
    roll = charge_roll(own)
    charge = move + roll.dice.mean + roll.bonus
    if move and own.has("run and charge"):
        charge += run
    reaches = {weapon.columns[0].range for weapon in troop.roster.weapons if weapon.missile}
    # Weapons that only some models carry are dealt out afresh at each size.
    varies = unit.track.heals or any(weapon.models for weapon in troop.profile.weapons)
    hero, roles = troop.is_a("Hero"), troop.profile.roles
    outside = beyond_a_duel(troop.kit, notes.book, helps=_HELPS, counted=(*_MOVING, *_MINOR))
    return Bearing(
        usual=troop.profile.size,
        advance=move + run if move else 0.0,
        charge=charge if move else 0,
        ranges=tuple(sorted(reaches)),
        formation=() if troop.files else ("10 wide",),
        shrinks_to=ONLY_AS_WRITTEN if varies else 1,
        troops=not (hero or "Artillery" in roles or troop.is_a("Terrain") or own.has("wizard")),
        outside=(*_beyond_its_kit(troop), *outside),
        army_rules=tuple(of_its_army(troop, notes.book)),
        minor=minor_rules(troop.kit, _MINOR),
    )


def _beyond_its_kit(troop: Troop) -> Iterator[str]:
    """What its keywords and its warscroll's commands give, which a duel never uses."""
    for keyword, name in _BY_KEYWORD.items():
        if troop.is_a(keyword):
            yield name
    for rule in troop.profile.options:
        if rule.kind == "command" and not troop.kit.holds(rule.id):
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
