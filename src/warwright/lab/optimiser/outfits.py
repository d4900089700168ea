"""The errand that equips one unit, and duels it against each enemy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from warwright.core.armies.lists import Army
from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.rules.book import Book
from warwright.core.rules.forms import COMMAND, Offer
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist, duelist
from warwright.lab.duels.exact import Ring
from warwright.lab.duels.records import record_of
from warwright.lab.optimiser.validate import Clerk
from warwright.library.fielding import fielded
from warwright.library.games import forms_of

SCOUTS = 3
"""The enemies against which an option is tried."""
MOST_OPTIONS = 10
GREAT = 1.5
"""A character this many times as dear as any enemy does not duel, which takes many seconds."""

_WORTH_BUYING = 0.005


class Holding(NamedTuple):
    """One unit of a collection."""

    unit: Unit
    """Without an army's choices. A count is the size at which it is valued."""
    owned: tuple[int, ...] = ()
    """The models in each such unit that the user owns. With none, there is no end to them."""
    as_written: bool = False
    """Whether it may take no further options."""
    lent: bool = False
    """Whether it is here only because the user insists on it."""


class Enemy(NamedTuple):
    duelist: Duelist
    share: float


class Fitting(NamedTuple):
    book: Book
    army: Army
    distance: float
    holdings: tuple[Holding, ...]
    enemies: tuple[Enemy, ...]


def entrant(unit: Unit, clerk: Clerk) -> Duelist:
    """With what the army's choices give it, such as a legion."""
    return duelist(fielded(clerk.army, clerk.entry(unit).pick, unit), clerk.book)


def outfit(fitting: Fitting, number: int) -> dict[str, Any]:
    """The trades of a unit as it comes and at its best, or why there are none.

    It is empty for what is no unit. A great character's trades are empty, and so are a free unit's.
    """
    holding, clerk = fitting.holdings[number], Clerk(fitting.army, fitting.book)
    ring, enemies = Ring(fitting.book, fitting.distance), fitting.enemies
    try:
        plain = entrant(holding.unit, clerk)
        unit = replace(holding.unit, count=plain.models)
        mustered = clerk.entry(unit).unit
        if not clerk.habits.is_unit(mustered):
            return {}
        is_character = clerk.habits.is_character(mustered)
        is_great = is_character and plain.points > GREAT * max(e.duelist.points for e in enemies)
        enemies = () if is_great or not plain.points else enemies
        known = {unit.options: _trades(ring, plain, enemies)}
        other = unit.options
        if holding.owned and is_character:
            other = ()  # Its artefact or its trait may not be allowed in a smaller army.
        elif enemies and not holding.as_written:
            other = _best_options(unit, known[unit.options], fitting, clerk)
        if other not in known:
            known[other] = _trades(ring, entrant(replace(unit, options=other), clerk), enemies)
    except InputError as error:
        return {"why": str(error)}
    return {"outfits": list(known.items()), "models": plain.models, "record": record_of(ring)}


def _trades(ring: Ring, subject: Duelist, enemies: Sequence[Enemy]) -> list[float]:
    return [ring.at_equal_points(subject, enemy.duelist) for enemy in enemies]


def _best_options(
    unit: Unit, trades: Sequence[float], fitting: Fitting, clerk: Clerk
) -> tuple[str, ...]:
    """Each option in turn is kept if the unit then trades better, at its higher price."""
    some = slice(None, None, -(-len(trades) // SCOUTS))
    scouts, ring = fitting.enemies[some], Ring(fitting.book, fitting.distance)

    def mean(trades: Sequence[float]) -> float:
        total = sum(enemy.share * trade for enemy, trade in zip(scouts, trades, strict=True))
        return total / sum(enemy.share for enemy in scouts)

    best, record, tried = unit.options, mean(trades[some]), 0
    for option, rivals in _offers(unit, clerk):
        trial = replace(unit, options=(*(o for o in best if o not in rivals), option))
        try:
            price = clerk.entry(trial).price
            if not price or price.problems or price.unpriced or tried == MOST_OPTIONS:
                continue
            tried += 1
            found = mean(_trades(ring, entrant(trial, clerk), scouts))
        except InputError:
            continue
        # A banner that costs nothing is carried, though a duel has no use for it.
        if found >= record + (0 if option in COMMAND else _WORTH_BUYING):
            best, record = trial.options, found
    return best


def _offers(unit: Unit, clerk: Clerk) -> Iterator[tuple[str, Sequence[str]]]:
    """Each option that the unit lacks, with those that it would replace."""
    skipped = set(map(fold, (*clerk.habits.never, *unit.options)))
    for menu in forms_of(unit.game).menus(clerk.entry(unit).unit, clerk.book):
        if menu.label in clerk.habits.menus:
            spellings = [(o.names if isinstance(o, Offer) else o).split("|") for o in menu.offers]
            open_to = [names[0] for names in spellings if skipped.isdisjoint(map(fold, names))]
            if menu.one and len(open_to) < len(spellings):
                continue
            for option in open_to[menu.usual :]:
                if "," not in option:
                    yield option, open_to if menu.one else ()
