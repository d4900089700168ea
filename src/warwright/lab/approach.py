"""How two units come to blows from a distance: who charges, and through how many volleys."""

from __future__ import annotations

from warwright.combat.duelling import Bearing

DISTANCE = 24.0
"""Between the deployment zones of all four games."""
FARTHEST = 120
MOST_VOLLEYS = 5.0
"""A battle has about six turns, of which one is left for the melee."""
JUDGEMENT = 4
"""How much a longer charge counts. At 1 nobody would judge distances; at 4 a reach of 14" gets the
charge on one of 8" nine times in ten."""


def first_to_charge(a: Bearing, b: Bearing) -> float:
    """The chance that A charges when both close."""
    own, theirs = a.charge**JUDGEMENT, b.charge**JUDGEMENT
    return own / (own + theirs) if own + theirs > 0 else 0.5


def volleys(shooter: Bearing, closing: Bearing, distance: float) -> list[tuple[float, float]]:
    """For each band, the farthest first: its range, and the mean volleys of a unit that stands."""
    found, so_far = [], 0.0
    for reach in shooter.ranges:
        within = min(MOST_VOLLEYS, _halts(closing, min(reach, distance))) * shooter.rate
        if within > so_far:
            found.append((min(reach, distance), within - so_far))
            so_far = within
    return found[::-1]


def _halts(closing: Bearing, reach: float) -> float:
    """The turns that a unit ends within `reach` of its enemy. It charges from the last halt."""
    if closing.advance <= 0 or closing.charge <= 0:
        return MOST_VOLLEYS
    if reach < closing.charge:
        return reach / closing.charge
    return 1 + (reach - closing.charge) / closing.advance


def settled(closing: float, a_stands: float | None, b_stands: float | None) -> float:
    """A's trade when each side closes or stands to shoot, as suits it best.

    `closing` is the trade if both close. If both stand, a roll-off says who has to go in.
    """
    if a_stands is None or b_stands is None:
        if a_stands is not None:
            return max(closing, a_stands)
        return closing if b_stands is None else min(closing, b_stands)
    both = (a_stands + b_stands) / 2
    a_chooses_first = max(min(closing, b_stands), min(a_stands, both))
    b_chooses_first = min(max(closing, a_stands), max(b_stands, both))
    return (a_chooses_first + b_chooses_first) / 2
