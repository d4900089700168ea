"""The `balance` command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace as changed
from os import PathLike
from typing import Any

from warwright.api.collections import Collection, Gathering, as_list, rooted, too_few_peers
from warwright.api.places import check_places
from warwright.api.sheets import SheetFile
from warwright.core.errors import InputError, check_number, quoted, refuse, too_big
from warwright.core.names import counted
from warwright.lab.approach import DISTANCE, FARTHEST
from warwright.lab.batches import Batch
from warwright.lab.duelists import MOST_PEERS, Duelist, labels, library_field
from warwright.lab.records import Records, not_about
from warwright.lab.surveys import PEERS_FOR_STATS, Survey, appraisal, with_stat
from warwright.lab_results.balance import Appraised, Balance, Matchup, Peer, StatWorth, Verdict
from warwright.library.games import duels_of
from warwright.library.house import House, open_book
from warwright.library.resolve import Library
from warwright.library.shelf import Paths
from warwright.views.lab_sheets import balance_sheet

MOST_UNITS = 2000
MOST_BATTLES = 100_000

_WITH_STATS = 3


def balance(
    *units: Collection,
    against: Collection | Sequence[Collection] | None = None,
    stats: bool | None = None,
    distance: float | None = None,
    battles: int | None = None,
    seed: int | None = None,
    output: str | PathLike[str] | None = None,
    replace: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    checkpoint: str | PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
    game: str | None = None,
    designs: Paths = (),
    catalogues: Paths = (),
    house: House = None,
) -> Balance:
    """The price at which each unit trades evenly, in exact duels against a field of peers.

    Each of `units` and of `against` is a unit line, a faction, a game, an army, a sheet, a
    catalogue or a folder. The field is the library's troops unless `against` gives it. `stats`
    asks what one more point of each is worth: unless given, it is asked for up to three units.
    `battles` checks each price in so many whole battles, from `seed` or from one that is drawn.
    """
    check_number("distance", distance, 0, FARTHEST, whole=False)
    check_number("battles", battles, 1, MOST_BATTLES)
    if stats not in (None, True, False):
        raise refuse("", f"stats cannot be {quoted(stats)}", "Give True or False.")
    if not units:
        raise refuse("", "there is nothing to price", "Name a unit, a faction or a file.")
    check_places(output=output, checkpoint=checkpoint)
    sheet = None if output is None else SheetFile(output, replace)
    batch = Batch(jobs, cluster, checkpoint, progress)
    if seed is not None and not battles:
        raise refuse("", "duels are exact, and need no seed", "Add --battles, or leave it out.")
    seed, fought = batch.seed(seed), None
    gathering = Gathering(Library(game, designs, catalogues), units, as_list(against))
    survey = _survey(gathering, house, DISTANCE if distance is None else distance, bool(against))
    if battles and not duels_of(survey.book.game).guard:
        cause = f"Warwright does not try prices in battles of {survey.book.title}"
        raise refuse("--battles", cause, "Leave it out, for the duels alone.")
    records, warnings = Records(survey.book, survey.distance), gathering.warnings
    appraised: dict[int, Appraised] = {}
    errands = list(range(len(survey.units)))
    with batch:
        names, failures = labels(survey.units), []
        for n, found in enumerate(batch.run(appraisal, survey, errands)):
            if "why" in found:
                failures.append(found["why"])
                warnings.append(f"{names[n]} is left out. {found['why']}")
            else:
                records.add(found["record"])
                appraised[n] = _appraised(names[n], survey.units[n], survey.field(n), found)
        if not appraised:
            raise InputError(failures[0])
        if stats or (stats is None and len(appraised) <= _WITH_STATS):
            appraised = _with_stats(appraised, survey, batch)
        if battles:
            from warwright.api.balance_battles import with_trials

            appraised, fought = with_trials(appraised, survey, battles, seed, batch, warnings)
    result = changed(_result(survey, appraised, records, warnings), battles=fought)
    if sheet:
        sheet.write("Fair prices", *balance_sheet(result))
    return result


def _survey(gathering: Gathering, house: House, distance: float, chosen: bool) -> Survey:
    book = open_book(gathering.game, house)
    units = gathering.duelists(0, book)
    if not units:
        raise refuse("", "none of these units can fight a duel", gathering.warnings[0])
    if len(units) > MOST_UNITS:
        cause = f"{len(units):,} units are past the limit of {MOST_UNITS:,}"
        raise too_big("", cause, "Take fewer at a time.")
    peers = gathering.peers(1, book) if chosen else library_field(book, MOST_UNITS)
    survey = Survey(book, distance, tuple(units), tuple(peers))
    met = [len(survey.field(n)) for n in range(len(units))]
    for unit, size in zip(units, met, strict=True):
        if not size:
            fix = "Give --against some other troops that have prices."
            raise refuse(unit.unit.place, "has no peers to meet", fix)
    gathering.warnings += [*too_few_peers(min(met)), *rooted(units)]
    return survey


def _appraised(name: str, unit: Duelist, field: list[Duelist], found: dict[str, Any]) -> Appraised:
    fair, low, high = found["price"]
    matchups = map(Matchup, labels(field), [peer.line() for peer in field], found["trades"])
    return Appraised(
        name=name,
        line=unit.line(),
        models=unit.models,
        price=unit.price,
        fair_price=fair,
        range=(low, high),
        verdict=_verdict(unit, low, high),
        outside=unit.outside,
        ignored=unit.unit.design.ignored,
        matchups=tuple(sorted(matchups, key=lambda matchup: -matchup.trade)),
        stats=(),
    )


def _verdict(unit: Duelist, low: float, high: float) -> Verdict | None:
    if unit.price is None:
        return None
    if unit.price > high:
        return "overpriced" if unit.bearing.troops else "unproven"
    return "underpriced" if unit.price < low else "fair"


def _with_stats(units: dict[int, Appraised], survey: Survey, batch: Batch) -> dict[int, Appraised]:
    """A few peers give the ratio of the prices with and without each point."""
    stats = duels_of(survey.book.game).stats
    errands = [
        (n, stat, unit.fair_price)
        for n, unit in units.items()
        for stat in (None, *range(len(stats)))
    ]
    prices = dict(zip(errands, batch.run(with_stat, survey, errands), strict=True))
    found = {}
    for n, unit in units.items():
        fair = unit.fair_price
        plain = prices[n, None, fair]
        worths = (
            StatWorth(stat.label, round(fair * (raised / plain - 1), 4) + 0.0)
            for index, stat in enumerate(stats)
            if plain and (raised := prices[n, index, fair])
        )
        found[n] = changed(unit, stats=tuple(sorted(worths, key=lambda worth: -worth.points)))
    return found


def _result(
    survey: Survey, units: dict[int, Appraised], records: Records, warnings: list[str]
) -> Balance:
    met = {id(peer) for n in units for peer in survey.field(n)}
    field = [peer for peer in survey.peers if id(peer) in met]
    subjects = {survey.units[n].name for n in units}
    is_ours = not_about({peer.name for peer in field} - subjects)
    assumptions = [
        f"field: {counted(len(field), 'unit')} of troops, whose prices are taken as fair"
    ]
    if any(len(survey.field(n, len(survey.peers))) > MOST_PEERS for n in units):
        spread = "spread from the cheapest to the dearest"
        assumptions.append(f"field: a unit meets {MOST_PEERS} of {len(survey.peers)}, {spread}")
    if unknown := sum(bool(peer.unit.design.ignored) for peer in field):
        assumptions.append(f"field: {unknown} of them have rules that Warwright does not know")
    if home_made := sum(peer.unit.design.price_authority == "house" for peer in field):
        assumptions.append(f"field: {home_made} of them have prices that are not a publisher's")
    if any(unit.stats for unit in units.values()):
        assumptions.append(f"stats: each is tried against up to {PEERS_FOR_STATS} of the peers")
    return Balance(
        game=survey.book.game,
        units=tuple(units.values()),
        field=tuple(
            Peer(name, peer.line(), peer.price or 0, peer.unit.design.ignored)
            for name, peer in zip(labels(field), field, strict=True)
        ),
        assumptions=(*assumptions, *records.assumptions(is_ours)),
        rules=records.rules(is_ours),
        warnings=tuple(warnings),
    )
