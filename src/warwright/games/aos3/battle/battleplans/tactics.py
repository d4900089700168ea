"""Naming a battle tactic: those that are open to a player, and how likely each is to be done."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import prod

from warwright.core.names import listed
from warwright.games.aos3.ai.ground import apart
from warwright.games.aos3.battle.battleplans.scoring import contests, is_wholly_in
from warwright.games.aos3.battle.state import SigmarBattle
from warwright.games.aos3.battle.units import SigmarUnit, Tactic
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.old import Choice, Option
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.table.objectives import Objective

_COMPANIONS = 4
"""Units that are to run together are picked from so many that stand nearest each other."""
_SURE = 0.18
"""The chance of destroying a unit that the army could just destroy, if it did nothing else."""
_CROWD = 20
_LATER = {"destroy": 0.25, "take": 0.4, "hold": 0.45, "invade": 0.4, "bestride": 0.4, "run": 0.0}
"""What each aim is worth keeping for a later turn, as a chance of doing it."""


def name_tactic(battle: SigmarBattle) -> None:
    side_state, aims = (
        battle.side_states[battle.active],
        battle.notes.book.rules["battle-tactics"].numbers["aims"],
    )
    side_state.tactic = None
    found = [
        (_promise(battle, tactic), tactic)
        for name, terms in aims.items()
        if name not in side_state.tried
        for tactic in _tactics(battle, Tactic(name, terms))
    ]
    # An army that is gone can only keep what it holds.
    found = [each for each in found if battle.own(side_state.side) or each[0] == 1]
    if not found:
        return
    # The bold choice is the likeliest.
    found.sort(key=lambda each: -each[0])
    options = [Option(tactic, partial(_gain, battle, tactic, chance)) for chance, tactic in found]
    tactic = found[battle.ask(Choice(side_state.side, "tactic", options))][1]
    side_state.tactic = tactic
    side_state.tried.append(tactic.name)
    battle.changes += 1
    named = listed([str(each) for each in (*tactic.units, *tactic.objectives)])
    sentence = "{} picks the battle tactic {}{}."
    battle.emit(
        "tactic", sentence, side_state.side.name, tactic.name, named and f", naming {named}"
    )


def _tactics(battle: SigmarBattle, bare: Tactic) -> Iterator[Tactic]:
    """Each way of naming the units and objectives that a tactic asks for."""
    side, terms = battle.active, bare.terms
    aim, own, count = terms["aim"], battle.own(battle.active), terms.get("count", 1)
    if aim in ("destroy", "bestride"):
        units = battle.own(side.other) if aim == "destroy" else own
        yield from (bare._replace(units=(b,)) for b in units if b.prepared.is_a(terms["of"]))
    elif aim == "take":
        theirs = (each for each in battle.objectives if each.holder is side.other)
        yield from (bare._replace(objectives=(each,)) for each in theirs)
    elif aim == "hold":
        abroad = [o for o in battle.objectives if not is_wholly_in(battle, o.piece.shape, side)]
        yield from (bare._replace(objectives=some) for some in combinations(abroad, count))
    elif aim == "run":
        free = [unit for unit in own if not unit.foes]
        for unit in free:
            near = [b for b in free if b is not unit and within(unit.shape, b.shape, 2 * IN_COMBAT)]
            for others in combinations(near[:_COMPANIONS], count - 1):
                if all(free.index(other) > free.index(unit) for other in others):
                    yield bare._replace(units=(unit, *others))
    else:
        yield bare


def _gain(battle: SigmarBattle, tactic: Tactic, chance: float) -> float:
    """A tactic is named only once, so a poor turn is the time for one that is never easy."""
    kept = _LATER[tactic.terms["aim"]] * min(1.0, battle.evaluator.ground.rounds_left / 2)
    return (chance - kept) * battle.evaluator.reward


def _promise(battle: SigmarBattle, tactic: Tactic) -> float:
    """Roughly the chance that a tactic is completed."""
    evaluator, aim, side = battle.evaluator, tactic.terms["aim"], battle.active
    own, units = battle.own(side), tactic.units
    if aim == "destroy":
        wounds = sum(evaluator.menace(unit, units[0]) for unit in own)
        return min(0.8, _SURE * (wounds / units[0].wounds) ** 1.5)
    if aim == "run":
        close = all(within(a.shape, b.shape, IN_COMBAT) for a, b in combinations(units, 2))
        busy = sum(evaluator.has_work(unit) for unit in units)
        return (0.7 if close else 0.4) * 0.4**busy
    if aim == "invade":
        chances = sorted(map(evaluator.ground.may_invade, own), reverse=True)[
            : tactic.terms["count"]
        ]
        return 0.9 * prod(chances) if len(chances) == tactic.terms["count"] else 0.0
    if aim == "bestride":
        held = contests(battle, units[0])
        return 0.85 if held and held.holder is side else 0.25
    return prod(_winnable(battle, objective, own) for objective in tactic.objectives)


def _winnable(battle: SigmarBattle, objective: Objective, own: list[SigmarUnit]) -> float:
    evaluator, spot = battle.evaluator, objective.piece.shape
    inches = battle.figure("objectives", "within")
    theirs = sum(evaluator.ground.presence(objective, b) for b in battle.own(battle.active.other))
    if objective.holder is battle.active and not theirs:
        return 1.0
    ours = sum(
        unit.troops.models * unit.prepared.weight
        for unit in own
        if apart(unit.shape, spot) <= inches + (0 if unit.foes else evaluator.pace(unit) + 2)
    )
    if ours <= theirs:
        return 0.05
    # A crowd keeps others out of range, however many they are.
    return min(0.75, 0.3 * ours / theirs) / (1 + (theirs / _CROWD) ** 2) if theirs else 0.8
