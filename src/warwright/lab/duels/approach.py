"""How two units come to blows from a distance: who charges, and through how many volleys."""

from __future__ import annotations

from typing import NamedTuple

from warwright.combat.duelling import DuelProfile

DISTANCE = 24.0
"""The gap between the deployment zones in all four games."""
FARTHEST = 120
MOST_VOLLEYS = 5.0
"""A battle has about six turns, of which one is left for the melee."""
CHARGE_EXPONENT = 4
"""A unit's chance of charging first goes by its mean charge range to this power. At 4, a range of
14" gets the charge on one of 8" nine times in ten."""


def first_to_charge(a: DuelProfile, b: DuelProfile) -> float:
    """The chance that A charges when both close."""
    own, theirs = a.charge**CHARGE_EXPONENT, b.charge**CHARGE_EXPONENT
    return own / (own + theirs) if own + theirs > 0 else 0.5


def volleys(
    shooter: DuelProfile, closing: DuelProfile, distance: float
) -> list[tuple[float, float]]:
    """Each range band of a unit that stands, the farthest first, with the mean volleys from it."""
    found, so_far = [], 0.0
    for reach in shooter.ranges:
        within = min(MOST_VOLLEYS, _turns_in_range(closing, min(reach, distance))) * shooter.rate
        if within > so_far:
            found.append((min(reach, distance), within - so_far))
            so_far = within
    return found[::-1]


def _turns_in_range(closing: DuelProfile, reach: float) -> float:
    """The turns that a unit ends within `reach` of its enemy. It charges after the last."""
    if closing.advance <= 0 or closing.charge <= 0:
        return MOST_VOLLEYS
    if reach < closing.charge:
        return reach / closing.charge
    return 1 + (reach - closing.charge) / closing.advance


class Tactics(NamedTuple):
    """The chance of each way in which a duel may open."""

    both_close: float = 0.0
    a_stands: float = 0.0
    b_stands: float = 0.0


def tactics(closing: float, a_stands: float | None, b_stands: float | None) -> Tactics:
    """Each side closes or stands to shoot, as suits it best.

    The arguments are A's scores for each way, or None for a side with no missiles. If both would
    stand, a roll-off says who has to go in.
    """
    scores = closing, a_stands or 0.0, b_stands or 0.0

    def score(chances: Tactics) -> float:
        return sum(chance * each for chance, each in zip(chances, scores, strict=True))

    close, a, b = Tactics(both_close=1), Tactics(a_stands=1), Tactics(b_stands=1)
    if b_stands is None:
        return close if a_stands is None else max(close, a, key=score)
    if a_stands is None:
        return min(close, b, key=score)
    both = Tactics(a_stands=0.5, b_stands=0.5)
    a_chooses_first = max(min(close, b, key=score), min(a, both, key=score), key=score)
    b_chooses_first = min(max(close, a, key=score), max(b, both, key=score), key=score)
    return Tactics(*((x + y) / 2 for x, y in zip(a_chooses_first, b_chooses_first, strict=True)))
