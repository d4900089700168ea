"""The `optimise` command."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as replaced
from os import PathLike
from pathlib import Path

from warwright.api.armies.files import check_export, checked, exported
from warwright.api.armies.lists import PricedArmy
from warwright.api.lab.candidates import Opponents, Stores
from warwright.api.lab.collections import Collection, as_list
from warwright.api.lab.rivals import MOST_BATTLES, Rivalry, too_little_fielded
from warwright.api.outputs import check_outputs
from warwright.core.errors import check_number, refuse, too_big
from warwright.formats.saving import write_result
from warwright.lab.duels.duelists import labels
from warwright.lab.optimiser.assemble import marshalled
from warwright.lab.optimiser.constraints import Wishes, answers
from warwright.lab.optimiser.planning import Plan, Planner
from warwright.lab.optimiser.programme import MOST_COPIES
from warwright.lab.optimiser.recruits import mean
from warwright.lab.optimiser.validate import Clerk
from warwright.library.army_files import army_record
from warwright.library.house import House, open_book
from warwright.library.resolve import Library
from warwright.library.shelf import Paths
from warwright.results.armies import Checked
from warwright.results.optimise import ChosenUnit, ConsideredUnit, EnemyRating, Optimised
from warwright.workers.batches import Batch

MOST_UNITS = 200
LARGEST_LIMIT = 10_000


def optimise(
    *units: Collection,
    limit: int | None = None,
    against: Collection | Sequence[Collection] = (),
    include: Collection | Sequence[Collection] = (),
    copies: int | None = None,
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
) -> Optimised:
    """Suggest a legal list of `limit` points, by exact duels `against` an enemy or the library.

    Each of `units` is a faction, a sheet, a catalogue, a folder or a unit line. An army, or a line
    with a count, is models that you own. The list has every unit line in `include`, and at most
    `copies` units of a design. `battles` is the games to play against each kind of rival list.
    `output` writes the list, as `export` does.
    """
    check_number("limit", limit, 1, LARGEST_LIMIT)
    check_number("copies", copies, 1, MOST_COPIES)
    check_number("battles", battles, 1, MOST_BATTLES)
    if not units:
        raise refuse("", "there are no units to choose from", "Name a faction, a file or a folder.")
    if seed is not None and not battles:
        raise refuse("", "a seed is for battles, and the list needs none", "Add --battles N.")
    check_outputs(output=output, checkpoint=checkpoint)
    kind = "" if output is None else check_export(Path(output), replace=replace)
    batch = Batch(jobs, cluster, checkpoint, progress)
    library = Library(game, designs, catalogues)
    stores = Stores(library, units, as_list(include))
    opponents = Opponents(library, as_list(against))
    book = open_book(stores.game, house)
    limit = limit or _usual_limit(stores, opponents)
    wishes = Wishes(stores.holdings(book), stores.insisted, copies)
    if len(wishes.holdings) > MOST_UNITS:
        cause = f"{len(wishes.holdings):,} units are past the limit of {MOST_UNITS}"
        raise too_big("", cause, "Take one faction at a time.")
    clerk = Clerk(stores.army(wishes.holdings, limit, book), book)
    planner = Planner(wishes, opponents.enemies(book), clerk)
    rivalry = Rivalry(battles or 0, opponents.armies, library, house)
    with batch:
        seed = batch.seed(seed) if battles else None
        plan = planner.plan(planner.outfits(batch))
        army = replaced(clerk.army, picks=tuple(marshalled(plan.chosen, clerk)))
        priced = PricedArmy(army, library, house)
        if why := too_little_fielded(priced):
            cause = f"Warwright cannot rate a list with what you insist on, as {why}"
            raise refuse("", cause, "Insist on fewer of those, or raise the limit.")
        trials = () if seed is None else rivalry.play(priced, plan, planner.enemies, batch, seed)
    verdict = checked(priced)
    assert verdict.legal is not False, verdict.problems
    chosen = tuple(_chosen(plan, planner, priced, verdict))
    warnings = (*stores.warnings, *opponents.warnings, *planner.warnings, *rivalry.warnings)
    result = Optimised(
        game=book.game,
        name=army.name,
        faction=army.faction,
        limit=limit,
        total=verdict.total,
        legal=verdict.legal,
        unchecked=verdict.unchecked,
        shares=verdict.shares,
        coverage=priced.coverage,
        worth=sum(unit.worth for unit in chosen),
        units=chosen,
        enemies=tuple(_opposed(plan, planner, verdict.total)),
        considered=tuple(sorted(_considered(plan, planner), key=lambda each: -each.value)),
        army=army_record(army, library),
        seed=seed,
        battles=trials,
        assumptions=(
            *planner.assumptions(plan),
            *rivalry.assumptions,
            *verdict.assumptions,
            *planner.records.assumptions(),
        ),
        rules=planner.records.rules(),
        warnings=tuple(dict.fromkeys(warnings)),
        _army=army,
    )
    if output is not None:
        write_result(Path(output), exported(priced, kind, library), replace=replace)
    return result


def _usual_limit(stores: Stores, opponents: Opponents) -> int:
    """The enemy's, or else that of the army that the user owns."""
    limit = next(filter(None, (army.limit for army in (*opponents.armies, *stores.armies))), None)
    if limit is None:
        raise refuse("", "nothing tells how many points the list has", "Add --limit N.")
    check_number("limit", limit, 1, LARGEST_LIMIT)
    return limit


def _chosen(
    plan: Plan, planner: Planner, priced: PricedArmy, verdict: Checked
) -> Iterator[ChosenUnit]:
    entries = priced.force.entries
    # The most particular lines claim their units first.
    waiting = sorted(planner.wishes.insisted, key=lambda u: (not u.count, -len(u.options)))
    for recruit, entry, entered in zip(plan.chosen, entries, verdict.units, strict=True):
        wanted = next((unit for unit in waiting if answers(recruit.unit, unit)), None)
        if wanted:
            waiting.remove(wanted)
        yield ChosenUnit(
            name=entry.name,
            line=entered.line or entry.name,
            models=recruit.models,
            points=entered.points or 0,
            worth=mean(recruit.worth, planner.enemies),
            insisted=wanted is not None,
            general=recruit.general,
            joins=None if entry.joins is None else entries[entry.joins].name,
        )


def _opposed(plan: Plan, planner: Planner, total: float) -> Iterator[EnemyRating]:
    names = labels([enemy.duelist for enemy in planner.enemies])
    for n, (name, enemy) in enumerate(zip(names, planner.enemies, strict=True)):
        yield EnemyRating(name, enemy.share, sum(r.worth[n] for r in plan.chosen) / (total or 1))


def _considered(plan: Plan, planner: Planner) -> Iterator[ConsideredUnit]:
    """Two units that the user owns may come to the same outfit, which is listed once."""
    found: dict[ConsideredUnit, int] = {}
    for outfit in plan.outfits:
        name = ", ".join((outfit.unit.name, *outfit.unit.options))
        value = mean(outfit.values, planner.enemies)
        each = ConsideredUnit(name, value, 0, outfit.outside, outfit.ignored)
        taken = sum(recruit.models for recruit in plan.chosen if recruit.outfit is outfit)
        found[each] = found.get(each, 0) + taken
    return (replaced(each, taken=taken) for each, taken in found.items())
