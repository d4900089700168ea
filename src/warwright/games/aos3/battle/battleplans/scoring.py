"""A battle for objectives: holding them, battle tactics and grand strategies."""

from __future__ import annotations

from itertools import combinations

from warwright.combat.state import Side
from warwright.core.fields import Record
from warwright.core.names import counted
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band, Tactic
from warwright.games.aos3.combat.scene import IN_COMBAT
from warwright.tabletop.engine.decisions import AnyBody
from warwright.tabletop.engine.state import Verdict
from warwright.tabletop.geometry.measure import within
from warwright.tabletop.geometry.ranges import gaps
from warwright.tabletop.geometry.shapes import Shape
from warwright.tabletop.table.objectives import Objective, contest, contesting


def _weight(band: AnyBody) -> int:
    assert isinstance(band, Band)
    return band.recruit.weight


def is_wholly_in(battle: Battle, shape: Shape, side: Side) -> bool:
    """Each side's territory is its half of the table."""
    ahead = battle.forwards(side)
    return ahead * (shape.y - battle.scenario.depth / 2) + shape.extent(0, ahead) <= 0


def contests(battle: Battle, band: Band) -> Objective | None:
    return contesting(battle.objectives, band, battle.figure("objectives", "within"))


def take_objectives(battle: Battle) -> None:
    inches = battle.figure("objectives", "within")
    for objective in contest(battle.objectives, battle.bodies, inches, _weight):
        assert objective.holder
        battle.notes.use("objectives")
        battle.tell(
            "objective", "{} takes {}.", objective.holder.name, objective, target=objective.piece
        )


def _achieved(battle: Battle, tactic: Tactic) -> tuple[bool, bool]:
    """Whether it is done, and whether by monsters."""
    side, aim, units = battle.active, tactic.terms["aim"], tactic.units
    if aim == "destroy":
        by_monster = (units[0], "slain by a monster") in battle.camps[side].this_turn
        return not units[0].present, by_monster
    if aim == "run":
        ran = all(band.present and band.ran for band in units)
        close = ran and all(within(a.shape, b.shape, IN_COMBAT) for a, b in combinations(units, 2))
        return close, all(band.recruit.monster for band in units)
    if aim == "invade":
        abroad = [b for b in battle.own(side) if is_wholly_in(battle, b.shape, side.other)]
        count = tactic.terms["count"]
        return len(abroad) >= count, sum(band.recruit.monster for band in abroad) >= count
    if aim == "bestride":
        held = contests(battle, units[0]) if units[0].present else None
        rivals = [contests(battle, b) for b in battle.own(side.other) if b.recruit.monster]
        return held is not None and held.holder is side and held not in rivals, False
    return all(objective.holder is side for objective in tactic.objectives), False


def score_turn(battle: Battle) -> None:
    take_objectives(battle)
    camp = battle.camps[battle.active]
    ours, theirs = (
        sum(objective.holder is side for objective in battle.objectives)
        for side in (camp.side, camp.side.other)
    )
    points, how = (ours >= 1) + (ours >= 2) + (ours > theirs), ""
    if tactic := camp.tactic:
        battle.notes.use("battle-tactics")
        done, by_monsters = _achieved(battle, tactic)
        how = f" and {'completes' if done else 'fails'} {tactic.name}"
        if done:
            points += battle.figure("victory-points", "tactic")
            points += by_monsters and tactic.terms.get("monsters", False)
    camp.tactic = None
    held = f"{counted(ours, 'objective')} to {camp.side.other.name}'s {theirs}"
    _score(battle, camp.side, points, f"holds {held}{how}")


def _score(battle: Battle, side: Side, points: int, why: str) -> None:
    camp = battle.camps[side]
    camp.score += points
    battle.notes.use("victory-points")
    words = side.name, why, counted(points, "victory point"), camp.score
    battle.tell("score", "{} {}, scoring {} ({} in all).", *words, score=camp.score)


def _fulfilled(battle: Battle, side: Side, terms: Record) -> bool:
    def left(of: Side) -> list[Band]:
        return [b for b in battle.own(of) if "of" not in terms or b.recruit.is_a(terms["of"])]

    ours, theirs = left(side), left(side.other)
    if terms["aim"] == "hold terrain":
        pieces = [p for p in battle.pieces if p.kind.look not in ("marker", "storm")]
        return sum(_holds(battle, side, piece.shape) for piece in pieces) > 0
    return {
        "keep": bool(ours),
        "wipe out": not theirs,
        "outlive": bool(ours) and not theirs,
        "outnumber": len(ours) > len(theirs),
    }[terms["aim"]]


def _holds(battle: Battle, side: Side, terrain: Shape) -> int:
    """1 if a side has more models within 3" of a piece, and -1 if it has fewer."""
    lead = sum(
        (1 if band.side is side else -1) * band.recruit.weight
        for band in battle.bodies
        for inches in gaps(band.bases, terrain)
        if inches <= IN_COMBAT
    )
    return (lead > 0) - (lead < 0)


def verdict(battle: Battle) -> Verdict:
    aims = battle.notes.book.rules["grand-strategies"].numbers["aims"]
    for side in battle.sides:
        if name := battle.camps[side].army.strategy:
            battle.notes.use("grand-strategies")
            done = _fulfilled(battle, side, aims[name])
            points = done * battle.figure("victory-points", "strategy")
            outcome = "completes" if done else "fails"
            _score(battle, side, points, f"{outcome} the grand strategy {name}")
    lead = battle.camps[Side.A].score - battle.camps[Side.B].score
    winner = Side.A if lead > 0 else Side.B if lead else None
    how = "more victory points" if lead else "equal victory points"
    return Verdict(winner, how, battle.turn, {side: battle.losses(side) for side in battle.sides})
