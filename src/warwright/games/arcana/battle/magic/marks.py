"""What the ground and the spells in play do to each member of a unit, as marks on its form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit, Charm
from warwright.games.arcana.combat.combatant import HAUNTING, within_morale_limits
from warwright.tabletop.geometry.measure import CONTACT, within

if TYPE_CHECKING:
    from warwright.games.arcana.battle.state import ArcanaBattle

_PLACES = {"forest": "In forest", "rocks": "In rocks"}


def at_large(battle: ArcanaBattle) -> list[Charm]:
    """The spells that are on no one unit, and mark whichever comes near."""
    return [charm for charm in battle.charms if charm.spell.target in ("aura", "terrain")]


def marks_of(battle: ArcanaBattle, unit: ArcanaUnit, others: list[Charm]) -> list[tuple[str, ...]]:
    """Each member's, from its unit's own spells and whichever of some others reach it."""
    looks = [] if unit.high else [piece.kind.look for piece in unit.ground]
    shared = [mark for look, mark in _PLACES.items() if look in looks]
    shared += ["Disrupted"] * bool(unit.disrupted_until)
    charms = unit.charms + [charm for charm in others if _reaches(battle, charm, unit)]
    if any(charm.spell.insulates for charm in charms):
        charms = [c for c in charms if c.spell.lore != "Ice" or c.caster.side is unit.side]
    # A spell does not stack with itself.
    charms = list({(charm.spell, charm.member): charm for charm in charms}.values())
    return [
        tuple(sorted([*shared, *member.scars, *_spell_marks(battle, unit, member, charms)]))
        for member in unit.members
    ]


def _reaches(battle: ArcanaBattle, charm: Charm, unit: ArcanaUnit) -> bool:
    if charm.unit:
        return charm.unit is unit
    if charm.piece:
        enemy = unit.side is not charm.caster.side and not unit.high
        return enemy and within(unit.shape, charm.piece.shape, CONTACT)
    home = battle.home_of(charm.caster)
    friend = unit.side is charm.caster.side
    return friend and home is not None and within(unit.shape, home.shape, charm.spell.range)


def _spell_marks(
    battle: ArcanaBattle, unit: ArcanaUnit, member: ArcanaMember, charms: list[Charm]
) -> list[str]:
    marks: list[str] = []
    own = morale = member.profile.regiment.model.morale
    haunted = False
    for charm in charms:
        spell = charm.spell
        if charm.member not in (None, member) or not unit.suits(member, spell):
            continue
        if spell.morale:
            morale += charm.depth * (-1 if spell.morale[0] == "-" else 1)
        elif spell.shield:
            marks += [f"fixed armour {n}" for n in [min(spell.shield, unit.numbers)] if n]
        elif charm.piece:
            haunted = True
        else:
            marks += [spell.id] * (charm.depth if spell.recurs == "deepen" else 1)
    morale = within_morale_limits(morale, own)
    if (
        haunted
        and "may stand" not in battle.profiles.marked(member.profile, tuple(sorted(marks))).words
    ):
        morale += HAUNTING
    return marks + [f"{morale - own:+} morale"] * (morale != own)
