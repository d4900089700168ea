"""The `balance` command."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from os import PathLike

from warwright.api.lab.unit_groups import MOST_UNITS, UnitGroups, UnitSource, as_list, too_few_peers
from warwright.api.outputs import SheetFile, check_outputs
from warwright.core.errors import InputError, check_number, quoted, refuse, too_big
from warwright.lab.duels.approach import DISTANCE, FARTHEST
from warwright.lab.duels.duelists import MOST_PEERS, labels
from warwright.lab.duels.lineup import DuelLineup
from warwright.lab.duels.notes import not_about
from warwright.lab.prices.appraisals import PEERS_FOR_UPGRADES, Appraisal, Appraisals
from warwright.lab.prices.verdicts import field_assumptions, verdict_on, why_no_verdict
from warwright.library.designs import Paths
from warwright.library.games import duels_of
from warwright.library.house import House, open_book
from warwright.library.library import Library
from warwright.results.balance import Balance, JudgedUnit, Matchup, Opponent, StatWorth, Verdict
from warwright.views.sheets import balance_sheet
from warwright.workers.batches import Batch

MOST_BATTLES = 100_000

_MOST_WITH_STATS = 3


def balance(
    *units: UnitSource,
    against: UnitSource | Sequence[UnitSource] | None = None,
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
    seed = batch.seed(seed)
    library = Library(game, designs, catalogues)
    lineup, warnings = balance_lineup(units, against, distance, library, house)
    if battles and not duels_of(lineup.book.game).guard:
        cause = f"Warwright does not try prices in battles of {lineup.book.title}"
        raise refuse("--battles", cause, "Leave it out, for the duels alone.")
    with batch:
        appraisals = Appraisals(lineup, batch)
        if not appraisals.units:
            raise InputError(appraisals.failures[0])
        if stats is None:
            stats = len(appraisals.units) <= _MOST_WITH_STATS
        result = _result(lineup, appraisals, stats, warnings)
        if battles:
            from warwright.api.lab.balance_battles import with_battles

            result = with_battles(result, lineup, appraisals.units, battles, seed, batch)
    if sheet:
        sheet.write("Fair prices", *balance_sheet(result))
    return result


def balance_lineup(
    named: Sequence[UnitSource],
    against: UnitSource | Sequence[UnitSource] | None,
    distance: float | None,
    library: Library,
    house: House,
) -> tuple[DuelLineup, list[str]]:
    """The units to price and their opponents, with any warnings about them."""
    check_number("distance", distance, 0, FARTHEST, whole=False)
    if not named:
        raise refuse("", "there is nothing to price", "Name a unit, a faction or a file.")
    groups = UnitGroups(library, named, as_list(against))
    book = open_book(groups.game, house)
    units = groups.duelists(0, book)
    if not units:
        raise refuse("", "none of these units can fight a duel", groups.warnings[0])
    if len(units) > MOST_UNITS:
        cause = f"{len(units):,} units are past the limit of {MOST_UNITS:,}"
        raise too_big("", cause, "Take fewer at a time.")
    _, peers = groups.opponents(book)
    lineup = DuelLineup(book, units, peers, DISTANCE if distance is None else distance)
    met = [len(lineup.field(unit)) for unit in units]
    for unit, size in zip(units, met, strict=True):
        if not size:
            fix = "Give --against some other troops that have prices."
            raise refuse(unit.unit.place, "has no opponents to meet", fix)
    return lineup, [*groups.warnings, *too_few_peers(min(met))]


def _result(
    lineup: DuelLineup, appraisals: Appraisals, stats: bool, warnings: list[str]
) -> Balance:
    subjects = [each.unit for each in appraisals.units]
    tried = duels_of(lineup.book.game).stats if stats else ()
    upgrades = [(each, stat) for each in appraisals.units for stat in tried]
    worths = defaultdict(list)
    for (each, stat), gain in zip(upgrades, appraisals.gains(upgrades), strict=True):
        if gain is not None:
            worths[each.number].append(StatWorth(stat.label, round(each.fair * gain, 4) + 0.0))
    met = {id(peer) for unit in subjects for peer in lineup.field(unit)}
    field = [peer for peer in lineup.peers if id(peer) in met]
    is_ours = not_about({peer.name for peer in field} - {unit.name for unit in subjects})
    assumptions = field_assumptions(field)
    if any(len(lineup.field(unit, len(lineup.peers))) > MOST_PEERS for unit in subjects):
        spread = "spread from the cheapest to the dearest"
        assumptions.append(f"opponents: a unit meets {MOST_PEERS} of {len(lineup.peers)}, {spread}")
    if worths:
        assumptions.append(f"stats: each is tried against up to {PEERS_FOR_UPGRADES} opponents")
    return Balance(
        game=lineup.book.game,
        units=tuple(_unit(each, lineup, worths[each.number]) for each in appraisals.units),
        field=tuple(
            Opponent(name, peer.line(), peer.price or 0, peer.ignored, peer.outside)
            for name, peer in zip(labels(field), field, strict=True)
        ),
        assumptions=(*assumptions, *appraisals.notes.assumptions(is_ours)),
        rules=appraisals.notes.rules(is_ours),
        warnings=(*warnings, *appraisals.warnings),
    )


def _unit(appraisal: Appraisal, lineup: DuelLineup, stats: list[StatWorth]) -> JudgedUnit:
    unit, field = appraisal.unit, lineup.field(appraisal.unit)
    matchups = map(Matchup, labels(field), [peer.line() for peer in field], appraisal.trades)
    why = why_no_verdict(unit, field, appraisal.high)
    verdict: Verdict | None = None
    if unit.price is not None:
        verdict = "unproven" if why else verdict_on(unit.price, appraisal.low, appraisal.high)
    return JudgedUnit(
        name=appraisal.name,
        line=unit.line(),
        models=unit.models,
        price=unit.price,
        fair_price=appraisal.fair,
        range=(appraisal.low, appraisal.high),
        verdict=verdict,
        no_verdict=why,
        outside=unit.outside,
        ignored=unit.ignored,
        minor=unit.bearing.minor,
        matchups=tuple(sorted(matchups, key=lambda matchup: -matchup.trade)),
        stats=tuple(sorted(stats, key=lambda worth: -worth.points)),
    )
