"""The ordinary moves of a turn: what each unit may be ordered to do, and doing it."""

from __future__ import annotations

from functools import partial

from warwright.tabletop.blocks import characters
from warwright.tabletop.blocks.alternating.movement import advance_unit, move_along, reform
from warwright.tabletop.blocks.alternating.state import AlternatingBattle
from warwright.tabletop.blocks.alternating.units import AlternatingUnit, BlockMember, MoveLimits
from warwright.tabletop.engine.decisions import Move, Question
from warwright.tabletop.engine.orders import Advance, Join, Leave, Order, Reform, Shuffle
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.paths import shuffle

NEXT_TO_MOVE = Question("next to move", "Which unit moves next?", "routine")


def move_units(battle: AlternatingBattle) -> None:
    """The usual order is lone characters, to catch a unit, and then the foremost, to make room."""
    side, ahead = battle.active, battle.forwards(battle.active)
    own = sorted(battle.own(side), key=lambda u: (not u.exposed.character, -ahead * u.shape.y))
    for unit in battle.in_chosen_order(side, NEXT_TO_MOVE, own, AlternatingUnit.may_move):
        give_orders(battle, unit, battle.move_limits(unit))
    battle.remove_casualties()


def give_orders(battle: AlternatingBattle, unit: AlternatingUnit, move_limits: MoveLimits) -> None:
    unit.move_used = True
    allowance, widths = (
        move_limits.march - unit.inches_used,
        move_limits.widths if unit.files else (),
    )
    for _ in range(len(unit.members) + 1):
        if allowance <= 0:
            return
        decision = _decision(battle, unit, allowance)._replace(formations=widths)
        order = battle.ask(decision)
        if isinstance(order, Reform) and order.files in widths:
            widths = ()
            if reform(battle, unit, order.files, order.face):
                allowance = min(allowance, move_limits.reformed)
                unit.has_acted |= not move_limits.reformed
        elif isinstance(order, Leave) and order.character in decision.leavers:
            assert isinstance(order.character, BlockMember)
            _leave(battle, unit, order.character)
        else:
            _obey(battle, unit, order, decision, move_limits)
            return


def _decision(battle: AlternatingBattle, unit: AlternatingUnit, allowance: float) -> Move:
    near = [
        other
        for other in characters.hosts(battle, unit, allowance)
        if isinstance(other, AlternatingUnit)
    ]
    return Move(
        side=unit.side,
        unit=unit,
        allowance=allowance,
        hosts=[other for other in near if other.models > 1 and battle.may_join(unit, other)],
        leavers=[
            m for m in unit.members[1:] if m.character and m.models == 1 and not unit.inches_used
        ],
        enemy_to_move=battle.active is battle.first,
    )


def _obey(
    battle: AlternatingBattle,
    unit: AlternatingUnit,
    order: Order,
    decision: Move,
    move_limits: MoveLimits,
) -> None:
    if isinstance(order, Advance):
        advance_unit(battle, unit, order, move_limits, decision.allowance)
    elif isinstance(order, Shuffle):
        most = min(decision.allowance, move_limits.move) if unit.files else decision.allowance
        move_along(battle, unit, partial(shuffle, battle, unit, order.to), move_limits, most)
    elif (
        isinstance(order, Join)
        and isinstance(host := order.host, AlternatingUnit)
        and host in decision.hosts
    ):
        walked = max(gap(unit.shape, host.shape), 0.01)
        if characters.join(battle, unit, host):
            host.inches_used = max(host.inches_used, walked)
            battle.notes.use("joining-and-leaving")
            battle.emit("join", "{} joins {}.", unit, host, unit=host)


def _leave(battle: AlternatingBattle, unit: AlternatingUnit, character: BlockMember) -> None:
    alone = AlternatingUnit(side=unit.side, members=[character], fleeing_word=battle.fleeing_word)
    if characters.leave(battle, unit, character, alone):
        battle.notes.use("joining-and-leaving")
        battle.emit("leave", "{} leaves {}.", alone, unit, unit=alone)
        alone.moved = True
        give_orders(battle, alone, battle.move_limits(alone))
