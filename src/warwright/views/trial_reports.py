"""The part of `balance`'s report that comes from whole battles."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.lab_results.balance import Appraised, Battles, Trial
from warwright.views.report import Block, Sentence, Table, figure, not_played, small_print

_COLUMNS = ("Unit", "Price", "Games", "Share", "95% interval", "Margin", "Battles", "Duels")
_MEANING = (
    "An army with the unit meets one with its price in peers instead. Its share counts a draw as "
    "half, and its margin is the points destroyed less those lost. Fair means only that the "
    "interval holds 50%. This measures these computer players, who undervalue slow infantry."
)


def trial_answer(trial: Trial) -> str:
    says = "no proof either way" if trial.verdict == "fair" else trial.verdict
    took = f"its side took {trial.share:.0%} ({_interval(trial)})"
    return f"In {trial.games:,} battles {took}: {says}."


def trial_blocks(units: Sequence[Appraised], battles: Battles) -> list[Block]:
    rows = [
        [
            unit.name,
            figure(round(trial.price, 2)),
            f"{trial.games:,}",
            f"{trial.share:.0%}",
            _interval(trial),
            f"{round(trial.margin):+,}",
            trial.verdict,
            unit.verdict or "",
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
        *not_played(battles.rules),
        *small_print(battles.assumptions, battles.rules),
    ]


def _interval(trial: Trial) -> str:
    return " to ".join(f"{end:.0%}" for end in trial.interval)
