"""The words that the lab's reports and sheets share."""

from __future__ import annotations

from warwright.results.balance import Verdict

SCORES = (
    "A score is the percentage of the enemy that a unit destroys, less the percentage of itself "
    "that it loses: +100 is a win without a scratch, and 0 is even."
)


def verdict_words(verdict: Verdict | None) -> str:
    return "no verdict" if verdict == "unproven" else verdict or ""


def battle_verdict_words(verdict: Verdict) -> str:
    """Battles can show that a price is wrong, but never that it is right."""
    return "too close to call" if verdict == "fair" else verdict_words(verdict)
