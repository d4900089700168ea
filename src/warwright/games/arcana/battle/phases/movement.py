"""The movement phase: who goes first, what each unit may be ordered to do, and infiltrators."""

from __future__ import annotations

from functools import partial
from math import hypot

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.games.arcana.battle.moves import charge, march, reform, reform_cost, walk, way_in
from warwright.games.arcana.battle.overruns import overrun, way_through
from warwright.games.arcana.battle.phases.missiles import mirages
from warwright.games.arcana.battle.state import Battle
from warwright.games.arcana.battle.units import Host, Troop
from warwright.games.arcana.combat.combatant import usual_files
from warwright.games.arcana.units.muster import FULL_RANK
from warwright.tabletop.blocks import characters
from warwright.tabletop.engine.decisions import (
    Advance,
    Arrive,
    Charge,
    Join,
    Leave,
    Move,
    Reform,
    Shuffle,
)
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.footprints import drawn_up
from warwright.tabletop.table.paths import advance, shuffle

_UNSEEN = 6
"""Infiltrators appear this far from every enemy."""
_AMBUSH_GRID = 6


def take_initiative(battle: Battle) -> None:
    battle.phase = "movement"
    battle.notes.use("initiative", "initiative-die")
    winner = roll_off(battle, "initiative")
    first = partial(battle.adviser.initiative, winner)
    order = battle.choose(winner, "move first or second", first=first, second=float)
    battle.moved_first = winner if order == "first" else winner.other
    battle.tell("roll", "{} wins the initiative, and moves {}.", winner.name, order)


def movement_phase(battle: Battle) -> None:
    sides = battle.moved_first, battle.moved_first.other
    for host in battle.bodies:
        if not host.foes:
            host.rounds = 0
    for side in sides:
        _infiltrate(battle, side, late=False)
    for side in sides:
        # Those nearest the enemy go first, and make room for those behind.
        for host in sorted(battle.own(side), key=partial(_from_the_enemy, battle)):
            give_orders(battle, host)
    for side in sides:
        _infiltrate(battle, side, late=True)


def _from_the_enemy(battle: Battle, host: Host) -> float:
    enemy = battle.nearest_enemy(host)
    return hypot(enemy.shape.x - host.shape.x, enemy.shape.y - host.shape.y) if enemy else 0


def give_orders(battle: Battle, host: Host) -> None:
    if not host.present or not host.wounds or host.foes or host.fleeing or host.ran:
        return
    if not battle.speed(host):
        return
    if lures := mirages(battle, host):
        _lure(battle, host, lures[0])
        return
    spent, may_reform = 0.0, True
    for _ in range(len(host.members) + 1):
        allowance = battle.speed(host) * (1 - spent)
        ways = _ways_in(battle, host, allowance)
        decision = _decision(battle, host, allowance, ways, may_reform)
        order = battle.players[host.side].move(decision)
        if decision.must_charge and not (isinstance(order, Charge) and order.target in ways):
            order = decision.charges[0][0]
        if isinstance(order, Reform) and order.files in decision.formations:
            may_reform = False
            if reform(battle, host, order.files, order.face) and not host.has("drilled"):
                spent, host.moved = 0.5, True
        elif isinstance(order, Leave) and order.character in decision.leavers:
            assert isinstance(order.character, Troop)
            if alone := _leave(battle, host, order.character):
                give_orders(battle, alone)
        else:
            _obey(battle, host, order, decision, ways)
            return


def _ways_in(battle: Battle, host: Host, allowance: float) -> dict[Host, Approach]:
    found = ((e, way_in(battle, host, e, allowance)) for e in battle.own(host.side.other))
    return {enemy: way for enemy, way in found if way}


def _decision(
    battle: Battle, host: Host, allowance: float, ways: dict[Host, Approach], may_reform: bool
) -> Move:
    nearest_first = sorted(ways.items(), key=lambda item: item[1].path.spent)
    charges: list[tuple[Charge, Facing]] = [(Charge(e), way.facing) for e, way in nearest_first]
    must = bool(charges) and host.has("must charge")
    charges += [
        (Charge(enemy, through=True), way.facing)
        for enemy, way in nearest_first
        if way_through(battle, host, enemy, way, allowance)
    ]
    formations: list[int] = []
    if may_reform and reform_cost(battle, host) <= allowance:
        formations = [0]
        if not battle.must_skirmish(host):
            usual = usual_files(host.members[0].form.regiment, host.members[0].models)
            widths = (battle.judge.best_files(host), FULL_RANK - 1, FULL_RANK, usual, usual + 2)
            formations += [min(files, host.models) for files in widths]
    return Move(
        side=host.side,
        body=host,
        allowance=allowance,
        charges=charges,
        must_charge=must,
        formations=[files for files in dict.fromkeys(formations) if files != host.files],
        hosts=[h for h in characters.hosts(battle, host, allowance) if not h.members[0].is_beast],
        leavers=[member for member in host.movers[1:] if member.models == 1],
        may_soar=host.flying,
        enemy_to_move=host.side is battle.moved_first,
    )


def _obey(
    battle: Battle, host: Host, order: object, decision: Move, ways: dict[Host, Approach]
) -> None:
    allowance = decision.allowance
    if isinstance(order, Charge) and isinstance(target := order.target, Host) and target in ways:
        path = order.through and way_through(battle, host, target, ways[target], allowance)
        if path:
            overrun(battle, host, target, path, allowance)
        else:
            charge(battle, host, target, ways[target], allowance)
    elif isinstance(order, Advance):
        march(battle, host, order, allowance)
    elif isinstance(order, Shuffle):
        walk(battle, host, partial(shuffle, battle, host, order.to, allowance), allowance)
    elif isinstance(order, Join) and isinstance(order.host, Host) and order.host in decision.hosts:
        _join(battle, host, order.host)


def _join(battle: Battle, alone: Host, host: Host) -> None:
    if not characters.join(battle, alone, host):
        return
    # The character has had its move, so the unit cannot carry it on this turn.
    host.ran = True
    for charm in list(alone.charms):
        charm.host, charm.member = host, alone.members[0]
        host.charms.append(charm)
    battle.refresh(host)
    battle.notes.use("joining")
    battle.tell("join", "{} joins {}.", alone, host, unit=host)


def _leave(battle: Battle, host: Host, character: Troop) -> Host | None:
    alone = Host(side=host.side, members=[character], high=host.high)
    if not characters.leave(battle, host, character, alone):
        return None
    for charm in [charm for charm in host.charms if charm.member is character]:
        host.charms.remove(charm)
        charm.host = alone
        alone.charms.append(charm)
    battle.refresh(host, alone)
    alone.high &= character.form.air > 0
    battle.notes.use("joining")
    battle.tell("leave", "{} leaves {}.", alone, host, unit=alone)
    return alone


def _lure(battle: Battle, host: Host, point: Point) -> None:
    """A unit under a mirage scatters and makes for it, through any enemy in the way."""
    for wizard in [m for m in host.movers[1:] if m.lore and m.models == 1]:
        free = battle.choose(host.side, "leave the mirage", stay=float, leave=lambda: 1.0)
        if free == "leave" and (alone := _leave(battle, host, wizard)):
            give_orders(battle, alone)
    share = 0.5 if host.files and not host.has("drilled") else 1.0
    battle.scatter(host, "at the sight of a mirage")
    allowance = battle.speed(host) * share
    host.moved, host.high = True, False
    blocker = advance(battle, host, point, allowance).met
    if isinstance(blocker, Host) and blocker.side is not host.side:
        way = way_in(battle, host, blocker, allowance)
        if way:
            charge(battle, host, blocker, way, allowance)
            return
    walk(battle, host, partial(advance, battle, host, point, allowance), allowance)


def _infiltrate(battle: Battle, side: Side, *, late: bool) -> None:
    for host in [host for host in battle.reserves if host.side is side]:
        places = _hiding_places(battle, host)
        chosen = battle.players[side].arrive(Arrive(side, host, places)) if places else None
        if chosen is not None:
            battle.notes.use("infiltrating")
            battle.reserves.remove(host)
            battle.place(host, places[chosen])
            host.new_turn()
            host.late = late
            battle.refresh(host)
            battle.tell("deploy", "{} infiltrates.", host, unit=host)
            if host.files and battle.must_skirmish(host):
                battle.scatter(host, "in the forest")


def _hiding_places(battle: Battle, host: Host) -> list[Shape]:
    table, ahead = battle.scenario, battle.forwards(host.side)
    shape, host.owners = drawn_up(host, host.files, (0, 0), (0, ahead))
    farthest = table.depth - table.deployment - shape.extent(0, ahead)
    enemies = [enemy.shape for enemy in battle.own(host.side.other)]
    places = []
    for row in range(0, int(farthest), _AMBUSH_GRID):
        y = farthest - row if ahead > 0 else table.depth - farthest + row
        for x in range(_AMBUSH_GRID, int(table.width), _AMBUSH_GRID):
            place = shape.moved(x, y)
            unseen = not any(within(place, enemy, _UNSEEN) for enemy in enemies)
            if unseen and battle.is_free(host, place):
                places.append(place)
    return places
