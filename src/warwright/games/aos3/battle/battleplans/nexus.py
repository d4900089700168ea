"""The Bone-tithe Nexus on the table, and the battleplan that is fought over it."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.dice.notation import D6
from warwright.games.aos3.battle.profiles import Status
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import unit_of
from warwright.tabletop.engine.state import BattleResult
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import UnitStats

_ROOM = 3
"""It stands farther than this from objectives and other terrain."""
_SIDESTEPS = (0, 8, -8, 12, -12, 16, -16, 20, -20)


def defender(battle: SigmarBattle) -> Side:
    """The Ossiarch side, if these armies may play the battleplan."""
    side_states, place = [battle.side_states[side] for side in Side], battle.scenario.place
    ours = next((side_state.side for side_state in side_states if side_state.army.ossiarch), None)
    if ours is None:
        raise refuse(place, "needs an army of Ossiarch Bonereapers", "Choose another scenario.")
    rebels = battle.side_states[ours.other].units
    if dead := list(dict.fromkeys(unit.name for unit in rebels if unit.prepared.is_a("Death"))):
        cause = f"needs a Rebel army with no Death units, and this has {listed(dead)}"
        raise refuse(place, cause, "Choose another army or scenario.")
    battle.notes.use("nexus-armies")
    return ours


def raise_nexus(battle: SigmarBattle, side: Side) -> None:
    """In the middle of its side's half, or beside that if an objective is in the way."""
    table, plan, side_state = battle.scenario, battle.plan, battle.side_states[side]
    y = table.depth / 2 - battle.forwards(side) * plan.nexus_behind
    prepared, size = side_state.army.nexus, plan.nexus_size
    markers = [objective.piece for objective in battle.objectives]
    for step in _SIDESTEPS:
        box = Box(table.width / 2 + step * battle.forwards(side), y, 0, 1, size, size)
        crowding = [piece for piece in battle.pieces if within(box, piece.shape, _ROOM)]
        fits = len(crowding) < 2 and not any(piece in markers for piece in crowding)
        if plan.siege or (fits and battle.on_table(box)):
            break
    else:
        battle.emit("table", "{} finds no room for its {}.", side.name, prepared.troop.name)
        return
    for piece in crowding:
        battle.lift(piece)
    piece = Piece(Kind(prepared.troop.name, "building", "impassable"), box, holder=side)
    piece.note = prepared.troop.name
    battle.lay(piece)
    side_state.nexus = unit_of(
        prepared, battle.profiles.of(prepared, (), Status(), ()), side, UnitStats()
    )
    side_state.nexus.shape, side_state.nexus.id = box, piece.id
    battle.notes.use("faction-terrain", "nexus-map")
    if plan.siege:
        battle.besieged = side_state.nexus


def has_fallen(battle: SigmarBattle) -> bool:
    return battle.besieged is not None and not battle.besieged.wounds


def verdict(battle: SigmarBattle) -> BattleResult | None:
    """How the battle has ended, if the Nexus has fallen or this round is the last."""
    nexus = battle.besieged
    assert nexus
    ours, rebels = nexus.side, nexus.side.other
    if has_fallen(battle):
        battle.notes.use("nexus-ends-at-once")
        battle.lift(next(piece for piece in battle.pieces if piece.shape is nexus.shape))
        return _ended(battle, rebels, "a major victory, as the Nexus fell")
    if battle.turn < battle.scenario.turns and not _runs_out(battle):
        return None
    if not battle.around(nexus.shape, rebels, battle.figure("glorious-victory", "clear")):
        return _ended(battle, ours, "a major victory, with no Rebel at the Nexus")
    battle.notes.use("nexus-scoring")
    inches, scores = battle.figure("glorious-victory", "scoring"), dict.fromkeys(Side, 0)
    for unit in battle.units:
        near = sum([gap <= inches for gap in gaps(unit.bases, nexus.shape)])
        scores[unit.side] += near * unit.troops.each
    battle.emit(
        "score", "The Wounds near the Nexus add up to {} for A and {} for B.", *scores.values()
    )
    if scores[ours] == scores[rebels]:
        return _ended(battle, None, "equal Wounds near the Nexus")
    winner = max(scores, key=scores.__getitem__)
    return _ended(battle, winner, "a minor victory, on Wounds near the Nexus")


def _runs_out(battle: SigmarBattle) -> bool:
    if battle.turn < battle.figure("nexus-game-length", "from_round"):
        return False
    battle.notes.use("nexus-game-length")
    needs = battle.figure("nexus-game-length", "ends_on") - battle.turn
    ends = battle.roller.throw("game length", D6) >= needs
    outcome = "ends" if ends else "goes on"
    battle.emit("roll", "A roll of {}+ would end the battle, and it {}.", needs, outcome)
    return ends


def _ended(battle: SigmarBattle, winner: Side | None, how: str) -> BattleResult:
    battle.notes.use("glorious-victory")
    return BattleResult(
        winner, how, battle.turn, {side: battle.losses(side) for side in battle.sides}
    )
