"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.combat.aiming import FALLEN
from warwright.combat.state import Side
from warwright.dice.rolls import NOTHING
from warwright.tabletop.blocks.alternating.blows import strike
from warwright.tabletop.blocks.alternating.challenges import challenge, follow_profiles
from warwright.tabletop.blocks.alternating.fleeing import flee_from_melee, overrun, rout
from warwright.tabletop.blocks.alternating.melee_units import MeleeUnit
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, UnitSnapshot
from warwright.tabletop.blocks.melee import melee_of, models_in_contact
from warwright.tabletop.blocks.units import CHARGING
from warwright.tabletop.engine.decisions import Question

NEXT_MELEE = Question("next melee", "Which melee is fought next?", "routine")


def melee_phase(battle: AlternatingBattle) -> None:
    for unit in list(battle.units):
        unit.has_acted = False
        if unit.fleeing and (foe := next((f for f in unit.foes if not f.fleeing), None)):
            battle.destroy(unit, foe.exposed, "caught", "{} is run down by {}.", foe)
        elif not unit.foes:
            unit.rounds, unit.charge_role, unit.across_obstacle = 0, 0, False
            for member in unit.members:
                member.rival = None
    for units in battle.in_chosen_order(battle.active, NEXT_MELEE, _melees(battle), bool):
        if units := [u for u in units if u.present and any(foe in units for foe in u.foes)]:
            _fight(battle, units)


def _melees(battle: AlternatingBattle) -> Iterator[list[AlternatingUnit]]:
    seen: list[AlternatingUnit] = []
    for first in battle.units:
        if first.foes and first not in seen:
            seen += (units := melee_of(first))
            yield units


def melee_units_of(
    battle: AlternatingBattle, units: Sequence[AlternatingUnit]
) -> dict[AlternatingUnit, MeleeUnit]:
    first, found = battle.tie_winner(units), {}
    for unit in units:
        how = unit.charge_role, battle.conditions(unit), unit.across_obstacle
        snapshot = UnitSnapshot(unit.profiles, unit.files, "front", *how)
        wounds = [member.wounds for member in unit.members]
        found[unit] = MeleeUnit(snapshot, wounds, list(wounds), unit.rounds + 1)
    for unit, ours in found.items():
        ours.flags, ours.wins_ties = dict(unit.flags), unit.side is first
        ours.champion_wounds = unit.members[0].wounds_each - unit.members[0].champion_lost
        if not ours.champion_wounds:
            ours.champion_away = FALLEN
        ours.looks = unit.looks
        foes = [foe for foe in unit.foes if foe in found]
        foes = unit.front_first(foes) if len(foes) > 1 else foes
        # No model fights two enemies, and the first enemy is fought by at least one.
        spare = unit.models
        for foe in foes:
            places = max(models_in_contact(battle, unit, foe, foes), 1 if foe is foes[0] else 0)
            ours.foes[found[foe]], ours.places[found[foe]] = unit.foes[foe], min(spare, places)
            spare = max(0, spare - places)
    return found


def exchange_blows(
    battle: AlternatingBattle, units: Sequence[AlternatingUnit], only: AlternatingUnit | None = None
) -> None:
    """Blows between engaged units, or those of `only` one, with no challenge and no result."""
    strike(battle, melee_units_of(battle, units), only)


def _fight(battle: AlternatingBattle, units: Sequence[AlternatingUnit]) -> None:
    if len(units) > 2:
        battle.notes.use("several-units")
    battle.follow_auras()
    battle.before_melee_round(units)
    melee_units = melee_units_of(battle, units)
    challenge(battle, melee_units)
    strike(battle, melee_units)
    battle.after_blows(melee_units)
    if any(m.profile.own.auras and not m.wounds for unit in units for m in unit.members):
        battle.refresh_profiles()
        follow_profiles(melee_units)
    for unit, ours in melee_units.items():
        if ours.champion_away:
            ours.snapshot = ours.snapshot._replace(profiles=unit.profiles)
        # A General or a Battle Standard Bearer who has just fallen helps nobody any longer.
        if (conditions := battle.conditions(unit)) != ours.snapshot.conditions:
            ours.snapshot = ours.snapshot._replace(conditions=conditions)
    chargers = {unit: next(iter(unit.foes)) for unit in units if unit.charge_role == CHARGING}
    _result(battle, melee_units)
    for unit in units:
        unit.rounds, unit.charge_role = unit.rounds + 1, 0
    victors = {u: foe for u, foe in chargers.items() if not any(f.wounds for f in u.foes)}
    battle.after_break_tests(units)
    _end_round(battle, units)
    broken = {unit: list(unit.foes) for unit in units if unit.fleeing}
    battle.remove_casualties()
    pursuers = {u: flee_from_melee(battle, u, foes) for u, foes in broken.items() if u.present}
    for unit, fallen in victors.items():
        if unit.is_ready:
            overrun(battle, unit, fallen)
    battle.after_pursuits(units, pursuers)
    battle.after_melee_round(units)


def _end_round(battle: AlternatingBattle, units: Sequence[AlternatingUnit]) -> None:
    changed = [m for unit in units for m in unit.members if m.is_retired or m.for_the_round]
    for member in changed:
        member.is_retired, member.for_the_round = False, ()
    if changed:
        battle.refresh_profiles()


def _result(battle: AlternatingBattle, melee_units: dict[AlternatingUnit, MeleeUnit]) -> None:
    a = [ours for unit, ours in melee_units.items() if unit.side is Side.A]
    b = [ours for ours in melee_units.values() if ours not in a]
    alive = [any(unit.alive for unit in side) for side in (a, b)]
    margin = battle.attack_cache.margin(a, b) if all(alive) else alive[0] - alive[1]
    winner = Side.A if margin > 0 else Side.B if margin else None
    if winner and all(alive):
        battle.emit("result", "{} wins the round by {}.", winner.name, abs(margin), margin=margin)
    elif all(alive):
        battle.emit("result", "The round is drawn.", margin=0)
    for unit in melee_units:
        unit.won_last_round = unit.side is winner
        unit.across_obstacle &= not unit.won_last_round
    for unit, ours in melee_units.items():
        if winner is unit.side.other and ours.alive and any(foe.alive for foe in ours.foes):
            victor = max(unit.foes, key=lambda foe: foe.wounds)
            defeat = battle.attack_cache.defeat(ours, abs(margin))
            if defeat.test is not NOTHING and not battle.passes_test(unit, "Break", *defeat[:2]):
                rout(unit, victor)
                battle.emit("break", "{} breaks.", unit, unit=unit)
            if defeat.wounds is not NOTHING:
                wounds = battle.roller.total(defeat.wounds)
                lost = battle.wound_members(unit.members, wounds, victor.exposed, "crumbled")
                battle.emit_loss("crumble", unit, lost, "for losing the round")
            battle.after_lost_round(unit)
