"""The `balance` command."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace as changed
from os import PathLike
from typing import Any

from warwright.api.lab.collections import Collection, Gathering, as_list, too_few_peers
from warwright.api.outputs import SheetFile, check_outputs
from warwright.core.errors import InputError, check_number, quoted, refuse, too_big
from warwright.lab.duels.approach import DISTANCE, FARTHEST
from warwright.lab.duels.duelists import MOST_PEERS, Duelist, labels, library_field, played_whole
from warwright.lab.duels.records import Records, not_about
from warwright.lab.prices.surveys import PEERS_FOR_STATS, Survey, appraisal, with_stat
from warwright.lab.prices.verdicts import field_notes, verdict_on, why_no_verdict
from warwright.library.games import duels_of
from warwright.library.house import House, open_book
from warwright.library.resolve import Library
from warwright.library.shelf import Paths
from warwright.results.balance import Balance, Matchup, Opponent, StatWorth, UnitAppraisal, Verdict
from warwright.views.lab_sheets import balance_sheet
from warwright.workers.batches import Batch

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
    """The price at which each unit comes out even, in exact duels against other troops.

    Each of `units` and of `against` is a unit line, a faction, a game, an army, a sheet, a
    catalogue or a folder. The opponents are the library's troops unless `against` gives them.
    A unit gets no verdict if the duels leave out a rule that its price pays for. `stats`
    asks what one more point of each is worth: unless given, it is asked for up to three units.
    `battles` checks each price in so many whole battles, from `seed` or from one that is drawn.
    """
    check_number("battles", battles, 1, MOST_BATTLES)
    if stats not in (None, True, False):
        raise refuse("", f"stats cannot be {quoted(stats)}", "Give True or False.")
    check_outputs(output=output, checkpoint=checkpoint)
    sheet = None if output is None else SheetFile(output, replace)
    batch = Batch(jobs, cluster, checkpoint, progress)
    if seed is not None and not battles:
        raise refuse("", "duels are exact, and need no seed", "Add --battles, or leave it out.")
    seed, fought = batch.seed(seed), None
    library = Library(game, designs, catalogues)
    survey, warnings = balance_survey(units, against, distance, library, house)
    if battles and not duels_of(survey.book.game).guard:
        cause = f"Warwright does not try prices in battles of {survey.book.title}"
        raise refuse("--battles", cause, "Leave it out, for the duels alone.")
    records = Records(survey.book, survey.distance)
    appraised: dict[int, UnitAppraisal] = {}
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
            from warwright.api.lab.balance_battles import with_trials

            appraised, fought = with_trials(appraised, survey, battles, seed, batch, warnings)
    result = changed(_result(survey, appraised, records, warnings), battles=fought)
    if sheet:
        sheet.write("Fair prices", *balance_sheet(result))
    return result


def balance_survey(
    named: Sequence[Collection],
    against: Collection | Sequence[Collection] | None,
    distance: float | None,
    library: Library,
    house: House,
) -> tuple[Survey, list[str]]:
    """The units and their opponents, with any warnings about them."""
    check_number("distance", distance, 0, FARTHEST, whole=False)
    if not named:
        raise refuse("", "there is nothing to price", "Name a unit, a faction or a file.")
    gathering = Gathering(library, named, as_list(against))
    book = open_book(gathering.game, house)
    units = gathering.duelists(0, book)
    if not units:
        raise refuse("", "none of these units can fight a duel", gathering.warnings[0])
    if len(units) > MOST_UNITS:
        cause = f"{len(units):,} units are past the limit of {MOST_UNITS:,}"
        raise too_big("", cause, "Take fewer at a time.")
    if against:
        peers = gathering.peers(gathering.troops(1, book))
    else:
        peers = played_whole(library_field(book, MOST_UNITS))
    survey = Survey(book, DISTANCE if distance is None else distance, tuple(units), tuple(peers))
    met = [len(survey.field(n)) for n in range(len(units))]
    for unit, size in zip(units, met, strict=True):
        if not size:
            fix = "Give --against some other troops that have prices."
            raise refuse(unit.unit.place, "has no opponents to meet", fix)
    return survey, [*gathering.warnings, *too_few_peers(min(met))]


def _appraised(
    name: str, unit: Duelist, field: list[Duelist], found: dict[str, Any]
) -> UnitAppraisal:
    fair, low, high = found["price"]
    matchups = map(Matchup, labels(field), [peer.line() for peer in field], found["trades"])
    why = why_no_verdict(unit, field, high)
    verdict: Verdict | None = None
    if unit.price is not None:
        verdict = "unproven" if why else verdict_on(unit.price, low, high)
    return UnitAppraisal(
        name=name,
        line=unit.line(),
        models=unit.models,
        price=unit.price,
        fair_price=fair,
        range=(low, high),
        verdict=verdict,
        no_verdict=why,
        outside=unit.outside,
        ignored=unit.ignored,
        minor=unit.bearing.minor,
        matchups=tuple(sorted(matchups, key=lambda matchup: -matchup.trade)),
        stats=(),
    )


def _with_stats(
    units: dict[int, UnitAppraisal], survey: Survey, batch: Batch
) -> dict[int, UnitAppraisal]:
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
    survey: Survey, units: dict[int, UnitAppraisal], records: Records, warnings: list[str]
) -> Balance:
    met = {id(peer) for n in units for peer in survey.field(n)}
    field = [peer for peer in survey.peers if id(peer) in met]
    subjects = {survey.units[n].name for n in units}
    is_ours = not_about({peer.name for peer in field} - subjects)
    assumptions = field_notes(field)
    if any(len(survey.field(n, len(survey.peers))) > MOST_PEERS for n in units):
        spread = "spread from the cheapest to the dearest"
        assumptions.append(f"opponents: a unit meets {MOST_PEERS} of {len(survey.peers)}, {spread}")
    if any(unit.stats for unit in units.values()):
        assumptions.append(f"stats: each is tried against up to {PEERS_FOR_STATS} opponents")
    return Balance(
        game=survey.book.game,
        units=tuple(units.values()),
        field=tuple(
            Opponent(name, peer.line(), peer.price or 0, peer.ignored, peer.outside)
            for name, peer in zip(labels(field), field, strict=True)
        ),
        assumptions=(*assumptions, *records.assumptions(is_ours)),
        rules=records.rules(is_ours),
        warnings=tuple(warnings),
    )
