"""The Bone-tithe Nexus on the table, and the battleplan that is fought over it."""

from __future__ import annotations

from warwright.combat.state import Side
from warwright.core.errors import refuse
from warwright.core.names import listed
from warwright.dice.notation import D6
from warwright.games.aos3.battle.profiles import Stand
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import band_of
from warwright.tabletop.engine.state import Verdict
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.geometry.shapes import Box
from warwright.tabletop.table.terrain import Kind, Piece
from warwright.tabletop.table.units import Deeds

_ROOM = 3
"""It stands farther than this from objectives and other terrain."""
_SIDESTEPS = (0, 8, -8, 12, -12, 16, -16, 20, -20)


def defender(battle: Battle) -> Side:
    """The Ossiarch side, if these armies may play the battleplan."""
    camps, place = [battle.camps[side] for side in Side], battle.scenario.place
    ours = next((camp.side for camp in camps if camp.army.ossiarch), None)
    if ours is None:
        raise refuse(place, "needs an army of Ossiarch Bonereapers", "Choose another scenario.")
    rebels = battle.camps[ours.other].bands
    if dead := list(dict.fromkeys(band.name for band in rebels if band.recruit.is_a("Death"))):
        cause = f"needs a Rebel army with no Death units, and this has {listed(dead)}"
        raise refuse(place, cause, "Choose another army or scenario.")
    battle.notes.use("nexus-armies")
    return ours


def raise_nexus(battle: Battle, side: Side) -> None:
    """In the middle of its side's half, or beside that if an objective is in the way."""
    table, plan, camp = battle.scenario, battle.plan, battle.camps[side]
    y = table.depth / 2 - battle.forwards(side) * plan.nexus_behind
    recruit, size = camp.army.nexus, plan.nexus_size
    markers = [objective.piece for objective in battle.objectives]
    for step in _SIDESTEPS:
        box = Box(table.width / 2 + step * battle.forwards(side), y, 0, 1, size, size)
        crowding = [piece for piece in battle.pieces if within(box, piece.shape, _ROOM)]
        fits = len(crowding) < 2 and not any(piece in markers for piece in crowding)
        if plan.siege or (fits and battle.on_table(box)):
            break
    else:
        battle.tell("table", "{} finds no room for its {}.", side.name, recruit.troop.name)
        return
    for piece in crowding:
        battle.lift(piece)
    piece = Piece(Kind(recruit.troop.name, "building", "impassable"), box, holder=side)
    piece.note = recruit.troop.name
    battle.lay(piece)
    camp.nexus = band_of(recruit, battle.forms.of(recruit, (), Stand(), ()), side, Deeds())
    camp.nexus.shape, camp.nexus.id = box, piece.id
    battle.notes.use("faction-terrain", "nexus-map")
    if plan.siege:
        battle.besieged = camp.nexus


def has_fallen(battle: Battle) -> bool:
    return battle.besieged is not None and not battle.besieged.wounds


def verdict(battle: Battle) -> Verdict | None:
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
    for band in battle.bodies:
        near = sum([gap <= inches for gap in gaps(band.bases, nexus.shape)])
        scores[band.side] += near * band.troops.each
    battle.tell(
        "score", "The Wounds near the Nexus add up to {} for A and {} for B.", *scores.values()
    )
    if scores[ours] == scores[rebels]:
        return _ended(battle, None, "equal Wounds near the Nexus")
    winner = max(scores, key=scores.__getitem__)
    return _ended(battle, winner, "a minor victory, on Wounds near the Nexus")


def _runs_out(battle: Battle) -> bool:
    if battle.turn < battle.figure("nexus-game-length", "from_round"):
        return False
    battle.notes.use("nexus-game-length")
    needs = battle.figure("nexus-game-length", "ends_on") - battle.turn
    ends = battle.roller.throw("game length", D6) >= needs
    outcome = "ends" if ends else "goes on"
    battle.tell("roll", "A roll of {}+ would end the battle, and it {}.", needs, outcome)
    return ends


def _ended(battle: Battle, winner: Side | None, how: str) -> Verdict:
    battle.notes.use("glorious-victory")
    return Verdict(winner, how, battle.turn, {side: battle.losses(side) for side in battle.sides})
