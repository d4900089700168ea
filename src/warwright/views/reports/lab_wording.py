"""The words that the lab's reports and sheets share."""

from __future__ import annotations

from collections.abc import Sequence

from warwright.core.names import counted
from warwright.core.rules.notes import RulesUsed, split_owner
from warwright.results.balance import Verdict
from warwright.views.report import Block, Remarks, Report, not_played, small_print

SCORES = (
    "A score is the percentage of the enemy that a unit destroys, less the percentage of itself "
    "that it loses: +100 is a win without a scratch, and 0 is even."
)

_MOST_NOT_PLAYED = 12


def rough(points: float) -> str:
    """No finer than the method is."""
    return f"{points:,.0f}" if points >= 100 else f"{points:.1f}"


def verdict_words(verdict: Verdict | None) -> str:
    return "no verdict" if verdict == "unproven" else verdict or ""


def trial_words(verdict: Verdict) -> str:
    """Battles can show that a price is wrong, but never that it is right."""
    return "too close to call" if verdict == "fair" else verdict_words(verdict)


def with_lab_notes(report: Report, assumptions: Sequence[str], rules: RulesUsed) -> Report:
    blocks = [*briefly_not_played(rules), *report.blocks, *method(assumptions, rules)]
    return Report(report.answer, blocks)


def briefly_not_played(rules: RulesUsed) -> list[Block]:
    """The list for a whole catalogue would bury the figures, so it waits for --verbose."""
    if len(rules.ignored) <= _MOST_NOT_PLAYED:
        return [*not_played(rules)]
    units = counted(len({split_owner(entry)[1] for entry in rules.ignored}), "unit")
    count = Remarks([("Not played", f"{len(rules.ignored)} rules of {units}")])
    return [count, *(each._replace(verbose=True) for each in not_played(rules))]


def method(assumptions: Sequence[str], rules: RulesUsed) -> list[Block]:
    """The lab's own assumptions are many and never vary, so only the user's show at once."""
    own = ", ".join(name for name in rules.house if name.endswith("(your house file)"))
    rest = (each._replace(verbose=True) for each in small_print(assumptions, rules))
    return [Remarks([("House rules", own)] if own else []), *rest]
