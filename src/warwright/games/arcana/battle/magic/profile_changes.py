"""What the ground and the spells in play change in the profile of each member of a unit."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from warwright.games.arcana.battle.profiles import ProfileCache
from warwright.games.arcana.battle.units import ActiveSpell, ArcanaMember, ArcanaUnit, place_of
from warwright.games.arcana.combat.combatant import HAUNTING, within_morale_limits
from warwright.tabletop.geometry.measure import CONTACT, within

_GROUND = {"forest": "In forest", "rocks": "In rocks"}


def area_spells(in_play: Iterable[ActiveSpell]) -> list[ActiveSpell]:
    """The spells that are on no one unit, and affect whichever comes near."""
    return [active for active in in_play if active.ability.target in ("aura", "terrain")]


def on_ground(unit: ArcanaUnit) -> list[str]:
    """The states that the terrain under a unit gives it."""
    changes = []
    for piece in () if unit.high else unit.ground:
        if (change := _GROUND.get(piece.kind.look)) and change not in changes:
            changes.append(change)
    return changes


def profile_changes(
    unit: ArcanaUnit, others: list[ActiveSpell], units: Sequence[ArcanaUnit], profiles: ProfileCache
) -> list[tuple[str, ...]]:
    """Each member's changes, from its unit's own spells and from any of `others` that reach it.

    `units` are all those on the table, among which the caster of an aura is found.
    """
    shared = on_ground(unit) if unit.ground else []
    if unit.disrupted_until:
        shared.append("Disrupted")
    spells = unit.in_play + [active for active in others if _reaches(active, unit, units)]
    if not spells:
        return [tuple(sorted([*shared, *member.lasting_changes])) for member in unit.members]
    spells = [active for active in _not_lifted(unit, spells) if _is_on_all(active, spells)]
    # A spell does not stack with itself.
    spells = list({(active.ability, active.member): active for active in spells}.values())
    return [
        tuple(
            sorted(
                [*shared, *member.lasting_changes, *_from_spells(unit, member, spells, profiles)]
            )
        )
        for member in unit.members
    ]


def single_changes(unit: ArcanaUnit, member: ArcanaMember) -> dict[int, list[str]]:
    """The spells that only some of a member's models have, by the place of each such model."""
    changes: dict[int, list[str]] = {}
    for active in _not_lifted(unit, unit.in_play):
        place = place_of(active) if active.member is member else None
        if place is not None and not _is_on_all(active, unit.in_play):
            changes.setdefault(place, []).append(active.ability.id)
    return changes


def _not_lifted(unit: ArcanaUnit, spells: list[ActiveSpell]) -> list[ActiveSpell]:
    if any(active.ability.insulates for active in spells):
        return [a for a in spells if a.ability.lore != "Ice" or a.use.side is unit.side]
    return spells


def _is_on_all(active: ActiveSpell, spells: list[ActiveSpell]) -> bool:
    """Whether each living model of its member has that spell, by this casting or another."""
    if active.member is None or place_of(active) is None:
        return True
    places = [
        place_of(a) for a in spells if a.ability is active.ability and a.member is active.member
    ]
    return all(place in places for place in range(active.member.models))


def _reaches(active: ActiveSpell, unit: ArcanaUnit, units: Sequence[ArcanaUnit]) -> bool:
    if active.unit:
        return active.unit is unit
    friendly = unit.side is active.use.side
    if active.piece:
        return not friendly and not unit.high and within(unit.shape, active.piece.shape, CONTACT)
    home = next((each for each in units if active.use.caster in each.members), None)
    return friendly and home is not None and within(unit.shape, home.shape, active.ability.range)


def _from_spells(
    unit: ArcanaUnit, member: ArcanaMember, spells: list[ActiveSpell], profiles: ProfileCache
) -> list[str]:
    changes: list[str] = []
    own = morale = member.profile.regiment.model.morale
    haunted = False
    for active in spells:
        spell = active.ability
        if active.member not in (None, member) or not unit.suits(member, spell):
            continue
        if spell.morale:
            morale += -active.strength if spell.morale[0] == "-" else active.strength
        elif spell.shield:
            if armour := min(spell.shield, unit.numbers):
                changes.append(f"fixed armour {armour}")
        elif active.piece:
            haunted = True
        else:
            changes += [spell.id] * (active.strength if spell.recurs == "deepen" else 1)
    morale = within_morale_limits(morale, own)
    if (
        haunted
        and "may stand" not in profiles.with_changes(member.profile, tuple(sorted(changes))).words
    ):
        morale += HAUNTING
    return changes if morale == own else [*changes, f"{morale - own:+} morale"]
