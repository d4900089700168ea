"""Choosing each unit's options, and valuing the unit by its duels against each enemy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, exp, log2
from statistics import median
from typing import Any, NamedTuple

from warwright.core.errors import InputError
from warwright.core.names import fold
from warwright.core.rules.forms import COMMAND, MenuOption
from warwright.core.units.designs import Unit
from warwright.lab.duels.duelists import Duelist
from warwright.lab.duels.exact import DuelContext
from warwright.lab.duels.notes import duel_notes_data
from warwright.lab.optimiser.house_rules import SAMPLED, TOO_DEAR
from warwright.lab.optimiser.request import Enemy, ListRequest
from warwright.lab.optimiser.validate import Validator
from warwright.library.games import forms_of

_MOST_OPTIONS = 10
_WORTH_BUYING = 0.005
_OWN_DUELS = 0.25
"""How much a character's duels count: enough to tell a good fighter, and good arms, from poor."""
_SLOWEST_ADVANCE, _USUAL_ADVANCE = 3, 8


class Loadout(NamedTuple):
    """A unit with one choice of options, at the size at which it duelled."""

    source: int
    """Its index among the request's available units."""
    unit: Unit
    duelist: Duelist
    values: tuple[float, ...]
    """Its worth for each point that it costs, against each enemy."""
    is_character: bool


def duel_loadouts(request: ListRequest, number: int) -> dict[str, Any]:
    """A worker's task: the trades of one available unit, as it comes and with its best options.

    The result is empty for what is no unit, such as a steed. A unit that is free, or too dear to
    duel, has an empty list of trades.
    """
    source, validator, enemies = request.available[number], request.validator, request.enemies
    context = DuelContext(validator.book)
    try:
        plain = validator.duelist(source.unit)
        unit = replace(source.unit, count=plain.models)
        mustered = validator.entry(unit).unit
        if not validator.habits.is_unit(mustered):
            return {}
        is_character = validator.habits.is_character(mustered)
        dearest = max(enemy.duelist.points for enemy in enemies)
        if not plain.points or (is_character and plain.points > TOO_DEAR * dearest):
            enemies = ()
        trades = {unit.options: _trades(context, plain, enemies)}
        options = unit.options
        if source.owned and is_character:
            options = ()  # Its artefact or its trait may not be allowed in a smaller army.
        elif enemies and not source.as_written:
            options = _best_options(unit, trades[unit.options], request)
        if options not in trades:
            equipped = validator.duelist(replace(unit, options=options))
            trades[options] = _trades(context, equipped, enemies)
    except InputError as error:
        return {"why": str(error)}
    return {"trades": [*trades.items()], "models": plain.models, "notes": duel_notes_data(context)}


def _trades(context: DuelContext, subject: Duelist, enemies: Sequence[Enemy]) -> list[float]:
    return [context.at_equal_points(subject, enemy.duelist) for enemy in enemies]


def _best_options(unit: Unit, trades: Sequence[float], request: ListRequest) -> tuple[str, ...]:
    """Try each option in turn, and keep it if the unit then trades better at its higher price."""
    step, validator = ceil(len(trades) / SAMPLED), request.validator
    sample, context = request.enemies[::step], DuelContext(validator.book)

    def mean(trades: Sequence[float]) -> float:
        total = sum(enemy.share * trade for enemy, trade in zip(sample, trades, strict=True))
        return total / sum(enemy.share for enemy in sample)

    best, best_trade, tried = unit.options, mean(trades[::step]), 0
    for option, replaced in _offers(unit, validator):
        equipped = replace(unit, options=(*(o for o in best if o not in replaced), option))
        try:
            price = validator.entry(equipped).price
            if not price or price.problems or price.unpriced or tried == _MOST_OPTIONS:
                continue
            tried += 1
            trade = mean(_trades(context, validator.duelist(equipped), sample))
        except InputError:
            continue
        # A banner that costs nothing is carried, though a duel has no use for it.
        if trade >= best_trade + (0 if option in COMMAND else _WORTH_BUYING):
            best, best_trade = equipped.options, trade
    return best


def _offers(unit: Unit, validator: Validator) -> Iterator[tuple[str, Sequence[str]]]:
    """Each option that the unit lacks, with those that it would replace."""
    skipped = set(map(fold, (*validator.habits.never, *unit.options)))
    for menu in forms_of(unit.game).menus(validator.entry(unit).unit, validator.book):
        if menu.label in validator.habits.menus:
            spellings = [
                (o.names if isinstance(o, MenuOption) else o).split("|") for o in menu.offers
            ]
            open_to = [names[0] for names in spellings if skipped.isdisjoint(map(fold, names))]
            if menu.one and len(open_to) < len(spellings):
                continue
            for option in open_to[menu.usual :]:
                if "," not in option:
                    yield option, open_to if menu.one else ()


def valued(request: ListRequest, source: int, unit: Unit, trades: Sequence[float]) -> Loadout:
    """A trade falls by about 1 when a price grows e times, so exp(trade) is value for points."""
    validator, habits = request.validator, request.validator.habits

    def in_battle(who: Duelist) -> float:
        """The factor by which missiles and speed do better in a battle than in a duel."""
        advance = max(who.bearing.advance, _SLOWEST_ADVANCE) / _USUAL_ADVANCE
        return habits.shooting if who.bearing.ranges else float(habits.pace ** log2(advance))

    ours = validator.duelist(unit)
    values = tuple(
        exp(trade) * in_battle(ours) / in_battle(enemy.duelist)
        for trade, enemy in zip(trades, request.enemies, strict=False)
    )
    return Loadout(source, unit, ours, values, habits.is_character(validator.entry(unit).unit))


def with_leaders_revalued(loadouts: Sequence[Loadout], enemies: int) -> list[Loadout]:
    """A duel cannot value a character or a wizard, so each counts mostly as the median troops."""
    troops = [each.values for each in loadouts if each.duelist.bearing.troops and each.values]
    middling = tuple(map(median, zip(*troops, strict=True))) or (1.0,) * enemies

    def values(loadout: Loadout) -> tuple[float, ...]:
        bearing = loadout.duelist.bearing
        if not loadout.values or bearing.troops or not (loadout.is_character or bearing.outside):
            return loadout.values or middling
        both = zip(middling, loadout.values, strict=True)
        return tuple(usual ** (1 - _OWN_DUELS) * own**_OWN_DUELS for usual, own in both)

    return [loadout._replace(values=values(loadout)) for loadout in loadouts]
