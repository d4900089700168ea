"""What the ground and the spells in play do to each member of a unit, as marks on its form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.arcana.battle.units import Charm, Host, Troop
from warwright.games.arcana.combat.combatant import HAUNTING, within_morale_limits
from warwright.tabletop.geometry.measure import CONTACT, within

if TYPE_CHECKING:
    from warwright.games.arcana.battle.state import Battle

_PLACES = {"forest": "In forest", "rocks": "In rocks"}


def at_large(battle: Battle) -> list[Charm]:
    """The spells that are on no one unit, and mark whichever comes near."""
    return [charm for charm in battle.charms if charm.spell.target in ("aura", "terrain")]


def marks_of(battle: Battle, host: Host, others: list[Charm]) -> list[tuple[str, ...]]:
    """Each member's, from its unit's own spells and whichever of some others reach it."""
    looks = [] if host.high else [piece.kind.look for piece in host.ground]
    shared = [mark for look, mark in _PLACES.items() if look in looks]
    shared += ["Disrupted"] * bool(host.disrupted_until)
    charms = host.charms + [charm for charm in others if _reaches(battle, charm, host)]
    if any(charm.spell.insulates for charm in charms):
        charms = [c for c in charms if c.spell.lore != "Ice" or c.caster.side is host.side]
    # A spell does not stack with itself.
    charms = list({(charm.spell, charm.member): charm for charm in charms}.values())
    return [
        tuple(sorted([*shared, *member.scars, *_spell_marks(battle, host, member, charms)]))
        for member in host.members
    ]


def _reaches(battle: Battle, charm: Charm, host: Host) -> bool:
    if charm.host:
        return charm.host is host
    if charm.piece:
        enemy = host.side is not charm.caster.side and not host.high
        return enemy and within(host.shape, charm.piece.shape, CONTACT)
    home = battle.home_of(charm.caster)
    friend = host.side is charm.caster.side
    return friend and home is not None and within(host.shape, home.shape, charm.spell.range)


def _spell_marks(battle: Battle, host: Host, member: Troop, charms: list[Charm]) -> list[str]:
    marks: list[str] = []
    own = morale = member.form.regiment.model.morale
    haunted = False
    for charm in charms:
        spell = charm.spell
        if charm.member not in (None, member) or not host.suits(member, spell):
            continue
        if spell.morale:
            morale += charm.depth * (-1 if spell.morale[0] == "-" else 1)
        elif spell.shield:
            marks += [f"fixed armour {n}" for n in [min(spell.shield, host.numbers)] if n]
        elif charm.piece:
            haunted = True
        else:
            marks += [spell.id] * (charm.depth if spell.recurs == "deepen" else 1)
    morale = within_morale_limits(morale, own)
    if haunted and "may stand" not in battle.forms.marked(member.form, tuple(sorted(marks))).words:
        morale += HAUNTING
    return marks + [f"{morale - own:+} morale"] * (morale != own)
