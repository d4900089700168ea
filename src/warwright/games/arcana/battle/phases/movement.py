"""The movement phase: who goes first, what each unit may be ordered to do, and infiltrators."""

from __future__ import annotations

from functools import partial
from math import hypot

from warwright.combat.state import Side
from warwright.games.arcana.battle.moves import charge, march, reform, reform_cost, walk, way_in
from warwright.games.arcana.battle.overruns import overrun, way_through
from warwright.games.arcana.battle.phases.missiles import mirages
from warwright.games.arcana.battle.state import ArcanaBattle
from warwright.games.arcana.battle.units import ArcanaMember, ArcanaUnit
from warwright.games.arcana.combat.combatant import usual_files
from warwright.games.arcana.units.muster import FULL_RANK
from warwright.tabletop.blocks import characters
from warwright.tabletop.engine.decisions import Arrive, Move, PossibleCharge
from warwright.tabletop.engine.deployment import roll_off
from warwright.tabletop.engine.orders import Advance, Charge, Join, Leave, Reform, Shuffle
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.shapes import Point, Shape
from warwright.tabletop.table.charges import Approach
from warwright.tabletop.table.footprints import drawn_up
from warwright.tabletop.table.paths import advance, shuffle

_UNSEEN = 6
"""Infiltrators appear this far from every enemy."""
_AMBUSH_GRID = 6


def take_initiative(battle: ArcanaBattle) -> None:
    battle.phase = "movement"
    battle.notes.use("initiative", "initiative-die")
    winner = roll_off(battle, "initiative")
    first = partial(battle.evaluator.initiative, winner)
    order = battle.choose_old(winner, "move first or second", first=first, second=float)
    battle.moved_first = winner if order == "first" else winner.other
    battle.emit("roll", "{} wins the initiative, and moves {}.", winner.name, order)


def movement_phase(battle: ArcanaBattle) -> None:
    sides = battle.moved_first, battle.moved_first.other
    for unit in battle.units:
        if not unit.foes:
            unit.rounds = 0
    for side in sides:
        _infiltrate(battle, side, late=False)
    for side in sides:
        # Those nearest the enemy go first, and make room for those behind.
        for unit in sorted(battle.own(side), key=partial(_from_the_enemy, battle)):
            give_orders(battle, unit)
    for side in sides:
        _infiltrate(battle, side, late=True)


def _from_the_enemy(battle: ArcanaBattle, unit: ArcanaUnit) -> float:
    enemy = battle.nearest_enemy(unit)
    return hypot(enemy.shape.x - unit.shape.x, enemy.shape.y - unit.shape.y) if enemy else 0


def give_orders(battle: ArcanaBattle, unit: ArcanaUnit) -> None:
    if not unit.present or not unit.wounds or unit.foes or unit.fleeing or unit.ran:
        return
    if not battle.speed(unit):
        return
    if lures := mirages(battle, unit):
        _lure(battle, unit, lures[0])
        return
    spent, may_reform = 0.0, True
    for _ in range(len(unit.members) + 1):
        allowance = battle.speed(unit) * (1 - spent)
        ways = _ways_in(battle, unit, allowance)
        decision = _decision(battle, unit, allowance, ways, may_reform)
        order = battle.ask(decision)
        if decision.must_charge and not (isinstance(order, Charge) and order.target in ways):
            order = decision.charges[0][0]
        if isinstance(order, Reform) and order.files in decision.formations:
            may_reform = False
            if reform(battle, unit, order.files, order.face) and not unit.has("drilled"):
                spent, unit.moved = 0.5, True
        elif isinstance(order, Leave) and order.character in decision.leavers:
            assert isinstance(order.character, ArcanaMember)
            if alone := _leave(battle, unit, order.character):
                give_orders(battle, alone)
        else:
            _obey(battle, unit, order, decision, ways)
            return


def _ways_in(
    battle: ArcanaBattle, unit: ArcanaUnit, allowance: float
) -> dict[ArcanaUnit, Approach]:
    found = ((e, way_in(battle, unit, e, allowance)) for e in battle.own(unit.side.other))
    return {enemy: way for enemy, way in found if way}


def _decision(
    battle: ArcanaBattle,
    unit: ArcanaUnit,
    allowance: float,
    ways: dict[ArcanaUnit, Approach],
    may_reform: bool,
) -> Move:
    nearest_first = sorted(ways.items(), key=lambda item: item[1].path.spent)
    charges = [PossibleCharge(Charge(e), way.facing) for e, way in nearest_first]
    must = bool(charges) and unit.has("must charge")
    charges += [
        PossibleCharge(Charge(enemy, through=True), way.facing)
        for enemy, way in nearest_first
        if way_through(battle, unit, enemy, way, allowance)
    ]
    formations: list[int] = []
    if may_reform and reform_cost(battle, unit) <= allowance:
        formations = [0]
        if not battle.must_skirmish(unit):
            usual = usual_files(unit.members[0].profile.regiment, unit.members[0].models)
            widths = (battle.evaluator.best_files(unit), FULL_RANK - 1, FULL_RANK, usual, usual + 2)
            formations += [min(files, unit.models) for files in widths]
    return Move(
        side=unit.side,
        unit=unit,
        allowance=allowance,
        charges=charges,
        must_charge=must,
        formations=[files for files in dict.fromkeys(formations) if files != unit.files],
        hosts=[h for h in characters.hosts(battle, unit, allowance) if not h.members[0].is_beast],
        leavers=[member for member in unit.movers[1:] if member.models == 1],
        may_soar=unit.flying,
        enemy_to_move=unit.side is battle.moved_first,
    )


def _obey(
    battle: ArcanaBattle,
    unit: ArcanaUnit,
    order: object,
    decision: Move,
    ways: dict[ArcanaUnit, Approach],
) -> None:
    allowance = decision.allowance
    if (
        isinstance(order, Charge)
        and isinstance(target := order.target, ArcanaUnit)
        and target in ways
    ):
        path = order.through and way_through(battle, unit, target, ways[target], allowance)
        if path:
            overrun(battle, unit, target, path, allowance)
        else:
            charge(battle, unit, target, ways[target], allowance)
    elif isinstance(order, Advance):
        march(battle, unit, order, allowance)
    elif isinstance(order, Shuffle):
        walk(battle, unit, partial(shuffle, battle, unit, order.to, allowance), allowance)
    elif (
        isinstance(order, Join)
        and isinstance(order.host, ArcanaUnit)
        and order.host in decision.hosts
    ):
        _join(battle, unit, order.host)


def _join(battle: ArcanaBattle, alone: ArcanaUnit, unit: ArcanaUnit) -> None:
    if not characters.join(battle, alone, unit):
        return
    # The character has had its move, so the unit cannot carry it on this turn.
    unit.ran = True
    for active in list(alone.in_play):
        active.unit, active.member = unit, alone.members[0]
        unit.in_play.append(active)
    battle.refresh(unit)
    battle.notes.use("joining")
    battle.emit("join", "{} joins {}.", alone, unit, unit=unit)


def _leave(battle: ArcanaBattle, unit: ArcanaUnit, character: ArcanaMember) -> ArcanaUnit | None:
    alone = ArcanaUnit(side=unit.side, members=[character], high=unit.high)
    if not characters.leave(battle, unit, character, alone):
        return None
    for active in [active for active in unit.in_play if active.member is character]:
        unit.in_play.remove(active)
        active.unit = alone
        alone.in_play.append(active)
    battle.refresh(unit, alone)
    alone.high &= character.profile.air > 0
    battle.notes.use("joining")
    battle.emit("leave", "{} leaves {}.", alone, unit, unit=alone)
    return alone


def _lure(battle: ArcanaBattle, unit: ArcanaUnit, point: Point) -> None:
    """A unit under a mirage scatters and makes for it, through any enemy in the way."""
    for wizard in [m for m in unit.movers[1:] if m.lore and m.models == 1]:
        free = battle.choose_old(unit.side, "leave the mirage", stay=float, leave=lambda: 1.0)
        if free == "leave" and (alone := _leave(battle, unit, wizard)):
            give_orders(battle, alone)
    share = 0.5 if unit.files and not unit.has("drilled") else 1.0
    battle.scatter(unit, "at the sight of a mirage")
    allowance = battle.speed(unit) * share
    unit.moved, unit.high = True, False
    blocker = advance(battle, unit, point, allowance).met
    if isinstance(blocker, ArcanaUnit) and blocker.side is not unit.side:
        way = way_in(battle, unit, blocker, allowance)
        if way:
            charge(battle, unit, blocker, way, allowance)
            return
    walk(battle, unit, partial(advance, battle, unit, point, allowance), allowance)


def _infiltrate(battle: ArcanaBattle, side: Side, *, late: bool) -> None:
    for unit in [unit for unit in battle.reserves if unit.side is side]:
        places = _hiding_places(battle, unit)
        chosen = battle.ask(Arrive(side, unit, places)) if places else None
        if chosen is not None:
            battle.notes.use("infiltrating")
            battle.reserves.remove(unit)
            battle.place(unit, places[chosen])
            unit.new_turn()
            unit.late = late
            battle.refresh(unit)
            battle.emit("deploy", "{} infiltrates.", unit, unit=unit)
            if unit.files and battle.must_skirmish(unit):
                battle.scatter(unit, "in the forest")


def _hiding_places(battle: ArcanaBattle, unit: ArcanaUnit) -> list[Shape]:
    table, ahead = battle.scenario, battle.forwards(unit.side)
    shape, unit.owners = drawn_up(unit, unit.files, (0, 0), (0, ahead))
    farthest = table.depth - table.deployment - shape.extent(0, ahead)
    enemies = [enemy.shape for enemy in battle.own(unit.side.other)]
    places = []
    for row in range(0, int(farthest), _AMBUSH_GRID):
        y = farthest - row if ahead > 0 else table.depth - farthest + row
        for x in range(_AMBUSH_GRID, int(table.width), _AMBUSH_GRID):
            place = shape.moved(x, y)
            unseen = not any(within(place, enemy, _UNSEEN) for enemy in enemies)
            if unseen and battle.is_free(unit, place):
                places.append(place)
    return places
