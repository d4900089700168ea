"""The part of `balance`'s report that comes from whole battles."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.results.balance import BattleCheck, BattleCheckNotes, UnitAppraisal
from warwright.views.report import Block, Sentence, Table, figure
from warwright.views.reports.lab_wording import (
    briefly_not_played,
    method,
    trial_words,
    verdict_words,
)

_COLUMNS = ("Unit", "Price", "Games", "Won", "95% interval", "Margin", "Battles", "Duels")
_MEANING = (
    "An army with the unit meets one that spends its price on other troops instead. A draw counts "
    "as half a win, and the margin is the points destroyed less those lost. This measures these "
    "computer players, who undervalue slow infantry."
)


def trial_answer(trial: BattleCheck) -> str:
    took = f"its side took {trial.share:.0%} ({_interval(trial)})"
    return f"In {trial.games:,} battles {took}: {trial_words(trial.verdict)}."


def trial_blocks(units: Sequence[UnitAppraisal], battles: BattleCheckNotes) -> list[Block]:
    rows = [
        [
            unit.name,
            figure(round(trial.price, 2)),
            f"{trial.games:,}",
            f"{trial.share:.0%}",
            _interval(trial),
            f"{round(trial.margin):+,}",
            trial_words(trial.verdict),
            verdict_words(unit.verdict),
        ]
        for unit in units
        if (trial := unit.trial)
    ]
    if not rows:
        return []
    title = f"In whole battles: {battles.scenario}, seed {battles.seed}"
    table = Table(title, _COLUMNS, rows, (0, 6, 7))
    return [
        table,
        Sentence(_MEANING),
        *briefly_not_played(battles.rules),
        *method(battles.assumptions, battles.rules),
    ]


def _interval(trial: BattleCheck) -> str:
    return " to ".join(f"{end:.0%}" for end in trial.interval)
