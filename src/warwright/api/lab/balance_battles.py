"""The `--battles` check of `balance`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from warwright.core.rules.notes import split_owner
from warwright.lab.duels.duelists import Duelist
from warwright.lab.duels.records import Gathered
from warwright.lab.prices.stakes import Case, guard_of
from warwright.lab.prices.surveys import Survey
from warwright.lab.prices.trials import PLAYER, ground, trials
from warwright.results.balance import BattleCheck, BattleCheckNotes, UnitAppraisal
from warwright.workers.batches import Batch


def with_trials(
    units: dict[int, UnitAppraisal],
    survey: Survey,
    games: int,
    seed: int,
    batch: Batch,
    warnings: list[str],
) -> tuple[dict[int, UnitAppraisal], BattleCheckNotes]:
    """A unit without a price is tried at its fair one."""
    book, found = survey.book, dict(units)
    cases = [
        Case(survey.units[n]._replace(price=unit.price or unit.fair_price), survey.field(n))
        for n, unit in units.items()
    ]
    records = Gathered(book, "Trials in small battles")
    for n, trial in zip(units, trials(book, cases, games, seed, batch, records), strict=True):
        if isinstance(trial, str):
            warnings.append(f"{units[n].name} fights no battles. {trial}")
        else:
            found[n] = replace(units[n], trial=trial)
    table, guard = ground(book.game), guard_of(book.game)
    leaders = " and ".join(each.name for each in guard.joined)
    assumptions = (
        f"players: this measures the unit as the computer's {PLAYER} handles it, on both sides",
        "players: they undervalue slow infantry, which is often shot or avoided as it marches",
        f"armies: each has {leaders} with {guard.size()} {guard.name}, and no traits of its own",
        "armies: one adds copies of the unit, and the other equal points of its opponents, in turn",
        f'table: {table.width:g}" by {table.depth:g}", played from both ends with the same dice',
        *records.assumptions(lambda each: not each.startswith(("source:", "table:"))),
    )
    others = {peer.name for peer in survey.peers} - {case.subject.name for case in cases}
    rules = records.rules(
        lambda entry: others.isdisjoint((split_owner(entry)[1], entry.split(" (")[0]))
    )
    unplayed = [split_owner(entry) for entry in rules.ignored]
    for n, unit in found.items():
        if unit.trial and (unit.no_verdict or _is_unproven(survey.units[n], unit.trial, unplayed)):
            found[n] = replace(unit, trial=replace(unit.trial, verdict="unproven"))
    return found, BattleCheckNotes(seed, table.name, assumptions, rules)


def _is_unproven(unit: Duelist, trial: BattleCheck, unplayed: Iterable[tuple[str, str]]) -> bool:
    """As with duels, its own rules take away any verdict, and its army's one against it."""
    names = {*unit.ignored, *(rule for rule, owner in unplayed if owner == unit.name)}
    if trial.verdict != "overpriced":
        names -= set(unit.bearing.army_rules)
    return bool(names)
