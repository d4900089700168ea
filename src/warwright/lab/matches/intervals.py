"""95% confidence intervals for the share of games won."""

from __future__ import annotations

from math import sqrt

_Z = 1.959964


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval, which unlike the usual one holds for few games and for extreme rates."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)


def paired_interval(pairs: int, shares: float, squares: float) -> tuple[float, float]:
    """From the sum of the pairs' shares and the sum of their squares. A pair is one observation.

    As in Agresti and Coull's interval, about two won pairs and two lost ones are added, so that a
    few pairs that happen to agree prove nothing.
    """
    count = pairs + _Z**2
    mean, square = ((total + _Z**2 / 2) / count for total in (shares, squares))
    half = _Z * sqrt((square - mean**2) / count)
    return max(0.0, mean - half), min(1.0, mean + half)
