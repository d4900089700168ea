"""The optimiser's own choices, which no game's rules make, and the sentences that state them."""

from __future__ import annotations

from collections.abc import Iterator

from warwright.core.names import counted
from warwright.lab.optimiser.request import ListRequest

SAMPLED = 3
"""The number of enemies against which an option is tried."""
TOO_DEAR = 1.5
"""A character this many times as dear as any enemy does not duel, as that takes many seconds."""
DESIGN_SHARE, DESIGN_LOSS = 0.3, 0.25
"""Points on one design past the first share of the limit lose the second share of their worth."""
MISSILE_SHARE, MISSILE_LOSS = 0.5, 0.5
"""The same for all units with missiles together, as they need others to screen them."""
USUAL_COPIES, CHARACTER_COPIES = 3, 2
CHARACTER_SHARE = 0.35
"""The share of the limit that characters may have, unless the user insists."""
UNIT_SHARE = 0.22
"""A unit grows past its usual size only while it costs less than this share of the limit."""
POINTS_TO_A_UNIT, FEWEST_UNITS = 125, 6


def most_units(limit: int) -> int:
    return max(FEWEST_UNITS, limit // POINTS_TO_A_UNIT)


def assumptions(request: ListRequest, copies: int | None) -> Iterator[str]:
    """`copies` is our limit on units of one design. It is None if our limits were dropped."""
    limit, habits = request.validator.limit, request.validator.habits
    all_owned = all(source.owned for source in request.available)
    yield "worth: a unit's points, times 1.1 for each +10 that it scores at equal points"
    for factor, when in (
        (habits.shooting, "with missiles"),
        (habits.pace, "at twice the speed without them"),
        (habits.bulk, "at twice the usual size"),
    ):
        if factor != 1:
            yield f"worth: going by battles, {factor - 1:+.0%} {when}"
    yield "leaders: a character or wizard counts mostly as the middling troops of its points do"
    yield f"leaders: one over {TOO_DEAR:g} times as dear as any enemy does not duel at all"
    yield "leaders: a list has a general if it can"
    if habits.joins:
        yield "leaders: each joins the dearest unit of its own pace that has no leader"
    yield "variety: a second answer to one enemy counts for less than a first to another"
    past = f"past {DESIGN_SHARE:.0%} of the limit"
    yield f"variety: a design's points {past} count {DESIGN_LOSS:.0%} less"
    yield f"variety: points on missiles past {MISSILE_SHARE:.0%} count {MISSILE_LOSS:.0%} less"
    if request.copies:
        yield f"variety: at most {counted(request.copies, 'unit')} of a design"
    if copies and not all_owned:
        if not request.copies:
            yield f"variety: at most {copies} units of a design ({CHARACTER_COPIES} if a hero)"
        yield f"variety: at most {most_units(limit)} units besides characters"
        yield f"leaders: those not insisted on have at most {CHARACTER_SHARE:.0%} of the limit"
    yield "unit sizes: from two thirds of the usual size to double, and blocks in fives"
    if not all_owned:
        yield f"unit sizes: none is enlarged past {UNIT_SHARE:.0%} of the limit"
    if habits.menus and not all_owned:
        yield f"options: each is kept if it pays for itself against up to {SAMPLED} enemies"
    if any(source.owned and not source.only_insisted for source in request.available):
        yield "owned: a unit keeps its options, but a character may go without any"
        yield "owned: it may be smaller than it is written, and is at Warwright's price"
    yield f"left to you: {habits.left_to_the_player}"
