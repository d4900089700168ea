"""The Charge and Movement phases: charging out of a unit, Random Movement, Ambush and joining."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from warwright.games.t9a.battle.movement.ambush import spring_ambushes
from warwright.games.t9a.battle.movement.headings import COMPASS, Heading, way_to
from warwright.games.t9a.battle.movement.sweeping import sweep
from warwright.games.t9a.battle.state import NinthAgeBattle
from warwright.tabletop.abilities.ability import ActiveAbility
from warwright.tabletop.blocks.alternating.charging import declare_charges, move_chargers
from warwright.tabletop.blocks.alternating.charging_out import characters_charge_out
from warwright.tabletop.blocks.alternating.fleeing import chase
from warwright.tabletop.blocks.alternating.movement import AlternatingMove, move_units, pivot
from warwright.tabletop.blocks.alternating.spells import magic_of
from warwright.tabletop.blocks.alternating.units import AlternatingUnit
from warwright.tabletop.blocks.units import BlockMember
from warwright.tabletop.engine.decisions import Move, Question
from warwright.tabletop.engine.orders import Order
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.units import Member

RANDOM_WAY = Question("random way", "Which way does {unit} turn to move at random?")


class NinthAgeMove(AlternatingMove):
    battle: NinthAgeBattle

    def obey(self, order: Order, decision: Move) -> None:
        start = self.unit.shape
        super().obey(order, decision)
        if self.unit.is_ready and self.unit.shape is not start:
            sweep(self.battle, self.unit, start)

    def after_joining(self, host: AlternatingUnit) -> None:
        if self.unit.in_play:
            self.battle.notes.use("spells-on-characters")
            for active in self.unit.in_play:
                active.member = self.unit.members[0]
            magic_of(self.battle).follow_targets()
        host.move_used = True
        host.flying = host.all_have("flies")

    def leavers(self) -> list[BlockMember]:
        return [member for member in super().leavers() if _may_leave(self.battle, member)]

    def leave(self, character: Member) -> None:
        if self.falls_back(character):
            return
        super().leave(character)
        if self.unit.inches_used:
            # He has come back, and a unit that is joined moves no more.
            self.allowance = 0

    def after_leaving(self, alone: AlternatingUnit) -> None:
        super().after_leaving(alone)
        _take_spells_along(self.battle, self.unit, alone)
        alone.flying = alone.all_have("flies")


def _may_leave(battle: NinthAgeBattle, member: BlockMember) -> bool:
    return not (member.profile.has("attached") or member in battle.just_revealed)


def _take_spells_along(
    battle: NinthAgeBattle, unit: AlternatingUnit, alone: AlternatingUnit
) -> None:
    """A character stays under the spells on the unit that he leaves, unless they deal hits."""
    if unit.in_play:
        battle.notes.use("spells-on-characters")
        magic = magic_of(battle)
        for active in unit.in_play:
            if active.member is None and not active.ability.again:
                magic.put_in_play(ActiveAbility(active.use, alone, alone.members[0]))
        magic.follow_targets()


@contextmanager
def _in_flight(battle: NinthAgeBattle) -> Iterator[None]:
    """Flyers take wing to charge and to move. They flee and pursue on the ground."""
    for unit in battle.own(battle.active):
        unit.flying = unit.is_ready and unit.all_have("flies")
    yield
    for unit in battle.units:
        unit.flying = False


def charge_phase(battle: NinthAgeBattle) -> None:
    own = [unit for unit in battle.own(battle.active) if unit.may_move()]
    barred = [unit for unit in own if unit in battle.cannot_charge or unit.any_has("random")]
    battle.cannot_charge = []
    with _in_flight(battle):
        for unit in [unit for unit in own if unit not in barred]:
            able = [m for m in unit.members[1:] if m.character and _may_leave(battle, m)]
            after_leaving = partial(_take_spells_along, battle, unit)
            if able and characters_charge_out(battle, unit, able, after_leaving):
                barred.append(unit)
        declare_charges(battle, barred)
        move_chargers(battle)


def movement_phase(battle: NinthAgeBattle) -> None:
    for unit in battle.own(battle.active):
        if unit.may_move() and unit.any_has("random"):
            _move_at_random(battle, unit)
    spring_ambushes(battle)
    with _in_flight(battle):
        move_units(battle, NinthAgeMove)
        # Those who left by the rear have the rest of their moves once their units have gone.
        move_units(battle, NinthAgeMove)
    battle.cannot_march = []


def _move_at_random(battle: NinthAgeBattle, unit: AlternatingUnit) -> None:
    """It moves as a pursuer does, and so an Emplacement does not move at all."""
    unit.move_used = True
    if battle.is_emplaced(unit):
        return
    enemies = sorted(battle.own(unit.side.other), key=lambda enemy: gap(unit.shape, enemy.shape))
    aims: list[AlternatingUnit | Heading] = [*enemies, *COMPASS]
    way = way_to(unit, battle.choose(unit.side, RANDOM_WAY, aims, unit=unit))
    pivot(battle, unit, way)
    inches = battle.roller.throw("Random Movement", battle.charge_range(unit).dice)
    chase(battle, unit, way, inches, "moves at random", None)
