"""A battle for objectives: holding them, battle tactics and grand strategies."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from warwright.combat.state import Side
from warwright.core.fields import Record
from warwright.core.names import counted
from warwright.games.aos3.battle.state import Battle
from warwright.games.aos3.battle.units import Band, Tactic
from warwright.games.aos3.scene import IN_COMBAT
from warwright.tabletop.decisions import AnyBody, Choice, Option
from warwright.tabletop.field import Verdict
from warwright.tabletop.measure import within
from warwright.tabletop.objectives import Objective, contest, contesting
from warwright.tabletop.ranges import gaps
from warwright.tabletop.shapes import Shape

_COMPANIONS = 4
"""Units that are to run together are picked from so many that stand nearest each other."""


def weight(battle: Battle, band: AnyBody) -> int:
    """What one of its models counts for at an objective."""
    assert isinstance(band, Band)
    if band.recruit.monster:
        return battle.figure("objectives", "monster")
    large = band.troops.each >= battle.figure("objectives", "large_wounds")
    return battle.figure("objectives", "large") if large else 1


def is_wholly_in(battle: Battle, shape: Shape, side: Side) -> bool:
    """Each side's territory is its half of the table."""
    ahead = battle.forwards(side)
    return ahead * (shape.y - battle.scenario.depth / 2) + shape.extent(0, ahead) <= 0


def contests(battle: Battle, band: Band) -> Objective | None:
    return contesting(battle.objectives, band, battle.figure("objectives", "within"))


def take_objectives(battle: Battle) -> None:
    inches = battle.figure("objectives", "within")
    for objective in contest(battle.objectives, battle.bodies, inches, partial(weight, battle)):
        assert objective.holder
        battle.notes.use("objectives")
        battle.tell(
            "objective", "{} takes {}.", objective.holder.name, objective, target=objective.piece
        )


def name_tactic(battle: Battle) -> None:
    camp, aims = (
        battle.camps[battle.active],
        battle.notes.book.rules["battle-tactics"].numbers["aims"],
    )
    camp.tactic = None
    found = [
        (battle.adviser.ground.promise(tactic), tactic)
        for name, terms in aims.items()
        if name not in camp.tried
        for tactic in _tactics(battle, Tactic(name, terms))
    ]
    if not found:
        return
    # The bold choice is the likeliest.
    found.sort(key=lambda each: -each[0])
    options = [Option(tactic, partial(float, promise)) for promise, tactic in found]
    tactic = found[battle.players[camp.side].choose(Choice(camp.side, "tactic", options))][1]
    camp.tactic = tactic
    camp.tried.append(tactic.name)
    battle.changes += 1
    named = ", ".join(map(str, (*tactic.units, *tactic.objectives)))
    battle.tell("tactic", "{} names {}{}.", camp.side.name, tactic.name, named and f": {named}")


def _tactics(battle: Battle, bare: Tactic) -> Iterator[Tactic]:
    """Each way of naming the units and objectives that a tactic asks for."""
    side, terms = battle.active, bare.terms
    aim, own, count = terms["aim"], battle.own(battle.active), terms.get("count", 1)
    if aim in ("destroy", "bestride"):
        bands = battle.own(side.other) if aim == "destroy" else own
        yield from (bare._replace(units=(b,)) for b in bands if b.recruit.is_a(terms["of"]))
    elif aim == "take":
        theirs = (each for each in battle.objectives if each.holder is side.other)
        yield from (bare._replace(objectives=(each,)) for each in theirs)
    elif aim == "hold":
        abroad = [o for o in battle.objectives if not is_wholly_in(battle, o.piece.shape, side)]
        yield from (bare._replace(objectives=some) for some in combinations(abroad, count))
    elif aim == "run":
        free = [band for band in own if not band.foes]
        for band in free:
            near = [b for b in free if b is not band and within(band.shape, b.shape, 2 * IN_COMBAT)]
            for others in combinations(near[:_COMPANIONS], count - 1):
                if all(free.index(other) > free.index(band) for other in others):
                    yield bare._replace(units=(band, *others))
    else:
        yield bare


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
        how = f", and {'completes' if done else 'fails'} {tactic.name}"
        if done:
            points += battle.figure("victory-points", "tactic")
            points += by_monsters and tactic.terms.get("monsters", False)
    camp.tactic = None
    _score(battle, camp.side, points, f"holds {ours} to {theirs}{how}")


def _score(battle: Battle, side: Side, points: int, why: str) -> None:
    camp = battle.camps[side]
    camp.score += points
    battle.notes.use("victory-points")
    words = side.name, why, counted(points, "victory point"), camp.score
    battle.tell("score", "{} {}: {}, making {}.", *words, score=camp.score)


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
        (1 if band.side is side else -1) * weight(battle, band)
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
            _score(battle, side, points, f"{'completes' if done else 'fails'} {name}")
    lead = battle.camps[Side.A].score - battle.camps[Side.B].score
    winner = Side.A if lead > 0 else Side.B if lead else None
    how = "more victory points" if lead else "equal victory points"
    return Verdict(winner, how, battle.turn, {side: battle.losses(side) for side in battle.sides})
