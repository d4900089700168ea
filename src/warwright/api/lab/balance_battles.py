"""The `--battles` check of `balance`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from warwright.core.rules.notes import split_owner
from warwright.lab.duels.duelists import Duelist
from warwright.lab.duels.lineup import DuelLineup
from warwright.lab.duels.notes import MergedNotes
from warwright.lab.prices.appraisals import Appraisal
from warwright.lab.prices.battle_checks import check_in_battles, small_table
from warwright.lab.prices.mirror_armies import PriceToCheck, escorted_general
from warwright.results.balance import Balance, BattleCheck, BattleCheckNotes
from warwright.workers.batches import Batch


def with_battles(
    result: Balance,
    lineup: DuelLineup,
    units: Sequence[Appraisal],
    games: int,
    seed: int,
    batch: Batch,
) -> Balance:
    """The result with each price checked. A unit without a price is tried at its fair one."""
    book = lineup.book
    subjects = [each.unit._replace(price=each.unit.price or each.fair) for each in units]
    cases = [PriceToCheck(unit, lineup.field(unit)) for unit in subjects]
    notes = MergedNotes(book, "Trials in small battles")
    checks = list(check_in_battles(book, cases, games, seed, batch, notes))
    table, escort = small_table(book.game), escorted_general(book.game)
    leaders = " and ".join(each.name for each in escort.joined)
    assumptions = (
        "players: this measures the unit as the computer's tactician handles it, on both sides",
        "players: they undervalue slow infantry, which is often shot or avoided as it marches",
        f"armies: each has {leaders} with {escort.size()} {escort.name}, and no traits of its own",
        "armies: one adds copies of the unit, and the other equal points of its opponents, in turn",
        f'table: {table.width:g}" by {table.depth:g}", played from both ends with the same dice',
        *notes.assumptions(lambda each: not each.startswith(("source:", "table:"))),
    )
    others = {peer.name for peer in lineup.peers} - {unit.name for unit in subjects}
    rules = notes.rules(
        lambda entry: others.isdisjoint((split_owner(entry)[1], entry.split(" (")[0]))
    )
    unplayed = [split_owner(entry) for entry in rules.ignored]
    checked, warnings = [], list(result.warnings)
    for unit, subject, check in zip(result.units, subjects, checks, strict=True):
        if isinstance(check, str):
            warnings.append(f"{unit.name} fights no battles. {check}")
            checked.append(unit)
        elif unit.no_verdict or _is_unproven(subject, check, unplayed):
            checked.append(replace(unit, trial=replace(check, verdict="unproven")))
        else:
            checked.append(replace(unit, trial=check))
    battles = BattleCheckNotes(seed, table.name, assumptions, rules)
    return replace(result, units=tuple(checked), warnings=tuple(warnings), battles=battles)


def _is_unproven(unit: Duelist, check: BattleCheck, unplayed: Iterable[tuple[str, str]]) -> bool:
    """An unplayed rule of its own voids any verdict. One of its army's voids only `overpriced`."""
    names = {*unit.ignored, *(rule for rule, owner in unplayed if owner == unit.name)}
    if check.verdict != "overpriced":
        names -= set(unit.bearing.army_rules)
    return bool(names)
