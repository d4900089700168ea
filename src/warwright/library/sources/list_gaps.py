"""What a text list leaves out, and its units' profiles tell: its game, and whole prices."""

from __future__ import annotations

from dataclasses import replace

from warwright.core.armies.imported import Roster
from warwright.core.armies.lists import Army, Pick
from warwright.core.names import listed
from warwright.library.lookup.lines import LineResolver

_PRINTS_BLOCK_PRICES = "Age of Sigmar app"


def game_by_names(roster: Roster, library: LineResolver) -> str | None:
    """For a list that names no game: the only one that has most of its units."""
    if roster.system:
        return None
    names = {entry.name for entry in roster.units}
    games = [
        game
        for name in names
        for game in {design.game for design in library.named(name, catalogues=True)}
    ]
    fitting = [game for game in set(games) if games.count(game) > len(names) / 2]
    best = [game for game in fitting if games.count(game) == max(map(games.count, fitting))]
    return best[0] if len(best) == 1 else None


def with_every_block_priced(army: Army) -> Army:
    """Some versions of the app print a reinforced unit at the price of one block.

    The prices are multiplied only if they then add up to the list's own total.
    """
    total = sum((pick.points or 0) * _blocks(pick) for pick in army.picks)
    if army.layout != _PRINTS_BLOCK_PRICES or total != army.stated_total:
        return army
    picks, changes = list(army.picks), []
    for index, pick in enumerate(picks):
        if pick.points and pick.listed and _blocks(pick) > 1:
            points = pick.points * _blocks(pick)
            picks[index] = replace(pick, points=points, listed=pick.listed._replace(points=points))
            changes.append(f"{pick.models} {pick.name} cost {float(points):g}")
    if not changes:
        return army
    warning = (
        "The app printed reinforced units at the price of one block. As the list's total "
        f"confirms, {listed(list(dict.fromkeys(changes)))}."
    )
    return replace(army, picks=tuple(picks), warnings=(*army.warnings, warning))


def _blocks(pick: Pick) -> int:
    if pick.unit is None or pick.inferred:
        return 1
    return max(1, (pick.models or 1) // (pick.unit.design.models or 1))
