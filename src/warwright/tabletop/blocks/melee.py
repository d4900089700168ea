"""The melee phase. The table says who can get at whom, and the strikes are those of `fight`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from warwright.combat.state import Side
from warwright.dice.rolls import NOTHING
from warwright.tabletop.blocks.fleeing import break_off, overrun, rout
from warwright.tabletop.blocks.melee_units import MeleeUnit
from warwright.tabletop.blocks.state import BlockBattle
from warwright.tabletop.blocks.units import CHARGING, BlockUnit
from warwright.tabletop.engine.decisions import Question
from warwright.tabletop.geometry.measure import shared_front
from warwright.tabletop.geometry.shapes import Box

NEXT_MELEE = Question("next melee", "Which melee is fought next?", "routine")

_CORNERS = 2


def melee_phase(battle: BlockBattle) -> None:
    for unit in list(battle.units):
        unit.busy = False
        if unit.fleeing and (foe := next((f for f in unit.foes if not f.fleeing), None)):
            battle.destroy(unit, foe.exposed, "caught", "{} is run down by {}.", foe)
        elif not unit.foes:
            unit.rounds, unit.role, unit.hindered = 0, 0, False
    for units in battle.in_chosen_order(battle.active, NEXT_MELEE, _melees(battle), bool):
        if units := [h for h in units if h.present and any(foe in units for foe in h.foes)]:
            _fight(battle, units)


def _melees(battle: BlockBattle) -> Iterator[list[BlockUnit]]:
    seen: list[BlockUnit] = []
    for first in battle.units:
        if first.foes and first not in seen:
            seen += (units := melee_of(first))
            yield units


def melee_of(first: BlockUnit) -> list[BlockUnit]:
    units = [first]
    for unit in units:
        units += [foe for foe in unit.foes if foe not in units]
    return units


def melee_units_of(battle: BlockBattle, units: Sequence[BlockUnit]) -> dict[BlockUnit, MeleeUnit]:
    first, parties = battle.tie_winner(units), {}
    for unit in units:
        stance = battle.stance(unit)._replace(role=unit.role, hindered=unit.hindered)
        wounds = [member.wounds for member in unit.members]
        parties[unit] = MeleeUnit(stance, wounds, list(wounds), unit.rounds + 1)
    for unit, party in parties.items():
        party.flags, party.wins_ties = dict(unit.flags), unit.side is first
        party.looks = tuple(
            [piece.kind.look for piece in unit.ground if unit.is_in(piece.kind.look)]
        )
        foes = unit.front_first(foe for foe in unit.foes if foe in parties)
        for foe, places in zip(foes, _places(unit, foes), strict=True):
            party.foes[parties[foe]], party.places[parties[foe]] = unit.foes[foe], places
    return parties


def _places(unit: BlockUnit, foes: Sequence[BlockUnit]) -> Iterator[int]:
    """The models that it can put against each enemy. No model fights two."""
    spare, (width, depth) = unit.models, unit.members[0].base
    for index, foe in enumerate(foes):
        flank = unit.foes[foe] == "flank"
        edge = min(unit.models, unit.files or unit.models)
        edge = -(-unit.models // unit.files) if flank and unit.files else edge
        places = unit.share_of(edge, foe, foes)
        if isinstance(unit.shape, Box) and isinstance(foe.shape, Box):
            opposite = shared_front(unit.shape, foe.shape) / (depth if flank else width)
            places = min(places, int(opposite + 0.05) + _CORNERS)
        places = min(spare, max(places, not index))
        spare -= places
        yield places


def _fight(battle: BlockBattle, units: Sequence[BlockUnit]) -> None:
    battle.notes.use(*["several-units"] * (len(units) > 2))
    battle.facing_off(units)
    parties = melee_units_of(battle, units)
    _strike(battle, parties)
    chargers = {unit: next(iter(unit.foes)) for unit in units if unit.role == CHARGING}
    _result(battle, parties)
    for unit in units:
        unit.rounds, unit.role = unit.rounds + 1, 0
    victors = {h: foe for h, foe in chargers.items() if not any(f.wounds for f in h.foes)}
    battle.decided(units)
    broken = {unit: list(unit.foes) for unit in units if unit.fleeing}
    battle.remove_casualties()
    pursuers = {h: break_off(battle, h, foes) for h, foes in broken.items() if h.present}
    for unit, fallen in victors.items():
        if unit.free:
            overrun(battle, unit, fallen)
    battle.fought(units, pursuers)


def _strike(battle: BlockBattle, parties: dict[BlockUnit, MeleeUnit]) -> None:
    owners = {party: unit for unit, party in parties.items()}
    for lot in battle.attack_cache.blows(list(owners)):
        for blow in lot:
            unit, foe = owners[blow.party], owners[blow.foe]
            by, at = unit.members[blow.by], foe.members[blow.at]
            lost = battle.hit(at, blow.tree, by, spills=blow.spills)
            blow.foe.wounds[blow.at] = at.wounds
            blow.foe.taken[blow.party] = blow.foe.taken.get(blow.party, 0) + lost * (not blow.at)
            if battle.log:
                who = by.name if blow.by else unit.title
                name = f"{who}: {blow.part}" if blow.part else who
                attacker = f"{name} ({unit.side.name})"
                battle.emit_attack("melee", attacker, unit, foe, plural=by.full > by.each)


def _result(battle: BlockBattle, parties: dict[BlockUnit, MeleeUnit]) -> None:
    a, b = ([party for unit, party in parties.items() if unit.side is side] for side in Side)
    alive = [any(party.alive for party in side) for side in (a, b)]
    margin = battle.attack_cache.margin(a, b) if all(alive) else alive[0] - alive[1]
    winner = Side.A if margin > 0 else Side.B if margin else None
    if winner and all(alive):
        battle.emit("result", "{} wins the round by {}.", winner.name, abs(margin), margin=margin)
    elif all(alive):
        battle.emit("result", "The round is drawn.", margin=0)
    for unit in parties:
        unit.won = unit.side is winner
        unit.hindered &= not unit.won
    for unit, party in parties.items():
        if winner is unit.side.other and party.alive and any(foe.alive for foe in party.foes):
            victor = max(unit.foes, key=lambda foe: foe.wounds)
            defeat = battle.attack_cache.defeat(party, abs(margin))
            if defeat.test is not NOTHING and not battle.passes(unit, "Break", *defeat[:2]):
                rout(unit, victor)
                battle.emit("break", "{} breaks.", unit, unit=unit)
            if defeat.wounds is not NOTHING:
                wounds = battle.roller.total(defeat.wounds)
                lost = battle.bleed(unit.members, wounds, victor.exposed, "crumbled")
                battle.emit_loss("crumble", unit, lost, "for losing the round")
            battle.beaten(unit)
