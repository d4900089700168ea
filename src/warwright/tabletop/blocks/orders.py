"""The ordinary moves of a turn: what each unit may be ordered to do, and doing it."""

from __future__ import annotations

from functools import partial

from warwright.tabletop.blocks import characters
from warwright.tabletop.blocks.movement import march, reform, walk
from warwright.tabletop.blocks.state import Battle
from warwright.tabletop.blocks.units import Gait, Host, Troop
from warwright.tabletop.engine.decisions import Advance, Join, Leave, Move, Order, Reform, Shuffle
from warwright.tabletop.geometry.measure import gap
from warwright.tabletop.table.paths import shuffle


def move_units(battle: Battle) -> None:
    """Lone characters go first, to catch a unit, and then the foremost, to make room."""
    ahead = battle.forwards(battle.active)
    own = battle.own(battle.active)
    for host in sorted(own, key=lambda host: (not host.exposed.character, -ahead * host.shape.y)):
        if host.free and not host.done:
            give_orders(battle, host, battle.gait(host))
    battle.settle()


def give_orders(battle: Battle, host: Host, gait: Gait) -> None:
    host.done = True
    allowance, widths = gait.march - host.used, gait.widths if host.files else ()
    for _ in range(len(host.members) + 1):
        if allowance <= 0:
            return
        decision = _decision(battle, host, allowance)._replace(formations=widths)
        order = battle.players[host.side].move(decision)
        if isinstance(order, Reform) and order.files in widths:
            widths = ()
            if reform(battle, host, order.files, order.face):
                allowance = min(allowance, gait.reformed)
                host.busy |= not gait.reformed
        elif isinstance(order, Leave) and order.character in decision.leavers:
            assert isinstance(order.character, Troop)
            _leave(battle, host, order.character)
        else:
            _obey(battle, host, order, decision, gait)
            return


def _decision(battle: Battle, host: Host, allowance: float) -> Move:
    near = [other for other in characters.hosts(battle, host, allowance) if isinstance(other, Host)]
    return Move(
        side=host.side,
        body=host,
        allowance=allowance,
        charges=(),
        hosts=[other for other in near if other.models > 1 and battle.may_join(host, other)],
        leavers=[m for m in host.members[1:] if m.character and m.models == 1 and not host.used],
        enemy_to_move=battle.active is battle.first,
    )


def _obey(battle: Battle, host: Host, order: Order, decision: Move, gait: Gait) -> None:
    if isinstance(order, Advance):
        march(battle, host, order, gait, decision.allowance)
    elif isinstance(order, Shuffle):
        most = min(decision.allowance, gait.move) if host.files else decision.allowance
        walk(battle, host, partial(shuffle, battle, host, order.to), gait, most)
    elif (
        isinstance(order, Join) and isinstance(unit := order.host, Host) and unit in decision.hosts
    ):
        walked = max(gap(host.shape, unit.shape), 0.01)
        if characters.join(battle, host, unit):
            unit.used = max(unit.used, walked)
            battle.notes.use("joining-and-leaving")
            battle.tell("join", "{} joins {}.", host, unit, unit=unit)


def _leave(battle: Battle, host: Host, character: Troop) -> None:
    alone = Host(side=host.side, members=[character], routed=battle.routed)
    if characters.leave(battle, host, character, alone):
        battle.notes.use("joining-and-leaving")
        battle.tell("leave", "{} leaves {}.", alone, host, unit=alone)
        alone.moved = True
        give_orders(battle, alone, battle.gait(alone))
