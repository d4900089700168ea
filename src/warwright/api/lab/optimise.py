"""The `optimise` command."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from warwright.api.armies.files import check_export, checked, exported
from warwright.api.armies.lists import PricedArmy
from warwright.api.lab.optimise_battles import play_rivals, too_little_fielded
from warwright.api.lab.optimise_inputs import EnemyPool, UnitPool
from warwright.api.lab.unit_groups import UnitSource, as_list
from warwright.api.outputs import check_outputs
from warwright.core.errors import check_number, refuse, too_big
from warwright.formats.saving import write_result
from warwright.lab.duels.duelists import labels
from warwright.lab.optimiser.assemble import assemble
from warwright.lab.optimiser.planning import ListPlan
from warwright.lab.optimiser.request import ListRequest, satisfies
from warwright.lab.optimiser.solver import MOST_COPIES
from warwright.lab.optimiser.validate import Validator
from warwright.library.designs import Paths
from warwright.library.house import House, open_book
from warwright.library.library import Library
from warwright.results.optimise import (
    ChosenUnit,
    ConsideredUnit,
    EnemyRating,
    Optimised,
    RivalScore,
)
from warwright.workers.batches import Batch

MOST_UNITS = 200
LARGEST_LIMIT = 10_000
MOST_BATTLES = 10_000


def optimise(
    *units: UnitSource,
    limit: int | None = None,
    against: UnitSource | Sequence[UnitSource] = (),
    include: UnitSource | Sequence[UnitSource] = (),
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
    pool = UnitPool(library, units, as_list(include))
    enemy_pool = EnemyPool(library, as_list(against))
    book = open_book(pool.game, house)
    limit = limit or _usual_limit(pool, enemy_pool)
    available = pool.available(book)
    if len(available) > MOST_UNITS:
        cause = f"{len(available):,} units are past the limit of {MOST_UNITS}"
        raise too_big("", cause, "Take one faction at a time.")
    validator = Validator(pool.army(available, limit, book), book)
    request = ListRequest(validator, enemy_pool.enemies(book), available, pool.insisted, copies)
    scores: tuple[RivalScore, ...] = ()
    with batch:
        seed = batch.seed(seed) if battles else None
        plan = ListPlan(request, batch)
        army = dataclasses.replace(validator.army, picks=tuple(assemble(plan.chosen, validator)))
        priced = PricedArmy(army, library, house)
        if why := too_little_fielded(priced):
            cause = f"Warwright cannot rate a list with what you insist on, as {why}"
            raise refuse("", cause, "Insist on fewer of those, or raise the limit.")
        if battles and seed is not None:
            scores = play_rivals(priced, plan, enemy_pool.armies, battles, seed, batch)
    verdict = checked(priced)
    assert verdict.legal is not False, verdict.problems
    chosen = tuple(_chosen(plan, priced))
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
        enemies=tuple(_enemy_ratings(plan, verdict.total)),
        considered=tuple(sorted(_considered(plan), key=lambda each: -each.value)),
        army=priced.record(),
        seed=seed,
        battles=scores,
        assumptions=(*plan.assumptions, *verdict.assumptions, *plan.notes.assumptions()),
        rules=plan.notes.rules(),
        warnings=tuple(dict.fromkeys([*pool.warnings, *enemy_pool.warnings, *plan.warnings])),
        _army=army,
    )
    if output is not None:
        write_result(Path(output), exported(priced, kind), replace=replace)
    return result


def _usual_limit(pool: UnitPool, enemy_pool: EnemyPool) -> int:
    """The limit of the enemy's army, or else that of the army that the user owns."""
    limit = next(filter(None, (army.limit for army in (*enemy_pool.armies, *pool.armies))), None)
    if limit is None:
        raise refuse("", "nothing tells how many points the list has", "Add --limit N.")
    check_number("limit", limit, 1, LARGEST_LIMIT)
    return limit


def _chosen(plan: ListPlan, priced: PricedArmy) -> Iterator[ChosenUnit]:
    entries = priced.force.entries
    # The most particular of the lines that were insisted on claim their units first.
    waiting = sorted(plan.request.insisted, key=lambda u: (not u.count, -len(u.options)))
    for candidate, entry, described in zip(plan.chosen, entries, priced.entries(), strict=True):
        wanted = next((unit for unit in waiting if satisfies(candidate.unit, unit)), None)
        if wanted:
            waiting.remove(wanted)
        yield ChosenUnit(
            name=entry.name,
            line=described.line or entry.name,
            models=candidate.unit.size(),
            points=described.points or 0,
            worth=plan.request.mean(candidate.worth),
            insisted=wanted is not None,
            general=candidate.general,
            joins=None if entry.joins is None else entries[entry.joins].name,
        )


def _enemy_ratings(plan: ListPlan, total: float) -> Iterator[EnemyRating]:
    enemies = plan.request.enemies
    for n, name in enumerate(labels([enemy.duelist for enemy in enemies])):
        worth = sum(each.worth[n] for each in plan.chosen)
        yield EnemyRating(name, enemies[n].share, worth / (total or 1))


def _considered(plan: ListPlan) -> Iterator[ConsideredUnit]:
    """Two units that the user owns may come to the same loadout, which is listed once."""
    taken = Counter[ConsideredUnit]()
    for loadout in plan.loadouts:
        name = ", ".join((loadout.unit.name, *loadout.unit.options))
        value, duelist = plan.request.mean(loadout.values), loadout.duelist
        unit = ConsideredUnit(name, value, 0, duelist.outside, duelist.ignored)
        taken[unit] += sum(each.unit.size() for each in plan.chosen if each.loadout is loadout)
    return (dataclasses.replace(unit, taken=models) for unit, models in taken.items())
