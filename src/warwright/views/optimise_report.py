"""The report of `optimise`."""

from __future__ import annotations

from warwright.core.names import counted
from warwright.lab_results.optimise import Chosen, Optimised, Trial
from warwright.views.army_reports import shares_table
from warwright.views.report import (
    Bars,
    Block,
    Remarks,
    Report,
    Sentence,
    Table,
    figure,
    with_notes,
)

_MOST_CONSIDERED = 24
_WORTH = (
    "Worth is the points of the enemy that a unit can be expected to match, going by duels and "
    "the allowances under Assumptions. A value is worth for each point spent, so 1 is even."
)


def optimise_report(best: Optimised) -> Report:
    legal = "legal list" if best.legal else "list that breaks no rule that could be checked"
    answer = (
        f"The best {legal}{f' of {best.faction}' if best.faction and best.legal else ''} has "
        f"{counted(len(best.units), 'unit')}, at {figure(best.total)} of {best.limit:,} points."
    )
    rows = [(figure(u.points), f"{u.worth:,.0f}", _described(u)) for u in best.units]
    blocks: list[Block] = [Table("", ("Points", "Worth", "Unit"), rows, (2,)), Sentence(_WORTH)]
    blocks.append(Remarks([("Unchecked", sentence) for sentence in best.unchecked]))
    if best.battles:
        columns = ("Against", "Won", "Lost", "Drawn", "Of decided games", "95% interval")
        title = f"In whole battles, from seed {best.seed}"
        blocks.append(Table(title, columns, [_trial(each) for each in best.battles]))
    shown = [u for n, u in enumerate(best.considered) if n < _MOST_CONSIDERED or u.taken]
    part = f", {len(shown)} of {len(best.considered)}" * (len(shown) < len(best.considered))
    blocks += [
        Bars(
            "The list's value against each enemy",
            [enemy.name for enemy in best.enemies],
            [enemy.value for enemy in best.enemies],
            [f"{enemy.value:.2f}" for enemy in best.enemies],
        ),
        Bars(
            f"The value of each unit on offer{part} (* taken)",
            [unit.name + " *" * bool(unit.taken) for unit in shown],
            [unit.value for unit in shown],
            [f"{unit.value:.2f}" for unit in shown],
        ),
        shares_table(best.shares),
    ]
    return with_notes(Report(answer, blocks), best.assumptions, best.rules)


def _described(unit: Chosen) -> str:
    return unit.line + f", joins {unit.joins}" * bool(unit.joins) + " (insisted on)" * unit.insisted


def _trial(trial: Trial) -> list[str]:
    low, high = trial.interval
    share = ["", ""] if trial.share is None else [f"{trial.share:.0%}", f"{low:.0%} to {high:.0%}"]
    return [trial.rival, str(trial.won), str(trial.lost), str(trial.drawn), *share]
