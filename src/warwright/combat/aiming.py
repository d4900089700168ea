"""Blows that are aimed at one member of a unit, and what blows score in a challenge.

A game's strikes read how many models strike through `share`. The table and `fight` then play one
strike twice, with `AIMING` set: once for the models that aim, and once for the rest.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from functools import lru_cache

from warwright.combat.counts import Count, least, most, one_if, pick
from warwright.combat.sequence import Slaying
from warwright.combat.state import Flag, Pool, State, Track
from warwright.combat.steps import Reads, Strike
from warwright.core.rules.phrases import Word
from warwright.dice.rolls import NOTHING, Then, Tree, score, with_parts

AIMING = Flag("aiming")
"""If N, only N models strike, the champion among them. If -N, all but those do. If 0, all do."""
CHAMPION_AWAY = Flag("champion away")
"""`BUSY` or `FALLEN`, if the unit's champion does not strike with it."""
BUSY, FALLEN = 1, 2
IN_A_CHALLENGE = Flag("in a challenge")
"""Set for the blows of one duellist at the other."""
OVERKILL = Flag("overkill")
"""On the table, what a unit's enemies score this round besides the wounds that it has lost."""
MARKS_OUTRIGHT = Flag("marks outright")
"""Set where a blow that slays outright must be told from others. Its damage is then `OUTRIGHT`."""
OUTRIGHT = 100

AIMS = (
    Word("aim character", "aims at a character"),
    Word("aim champion", "aims at the champion"),
    Word("aim troops", "aims at the troops"),
)
CHALLENGES = (
    Word("challenges", "issues a challenge", ("fight",)),
    Word("refuses", "refuses challenges", ("fight",)),
    Word("duels", "must issue and accept challenges", ("fight",)),
)


def share(state: State, models: Count, champion: Count) -> tuple[Count, Count]:
    """Of the troops who could strike, how many do so now, and whether their champion is one."""
    if away := state[CHAMPION_AWAY]:
        models, champion = most(models - one_if(champion) * (away == BUSY), 0), False
    aiming = state[AIMING]
    if aiming < 0:
        return most(models + aiming, 0), False
    return least(models, aiming) if aiming else models, champion


def challenge_score(blows: Sequence[int], left: int) -> int:
    """The wounds that blows are worth against a duellist, before any limit on overkill.

    A blow that slays outright is worth all that he has left, and each other one a single wound.
    """
    outright, others = divmod(sum(blows), OUTRIGHT)
    return others + (max(left, 1) + outright - 1 if outright else 0)


@lru_cache(maxsize=1024)
def marking_outright(tree: Tree) -> Tree:
    """The same dice, with `OUTRIGHT` for the damage of each blow that is `Slaying`."""
    if isinstance(tree, Slaying):
        return score(OUTRIGHT)
    if isinstance(tree, Then):
        # A bolt goes on by the damage that it has done, which it then scores.
        tree = Then(marking_outright(tree.first), tree.follow)
    return with_parts(tree, marking_outright)


def with_flags(step: Strike, flags: Mapping[Flag, int]) -> Reads:
    """What a strike reads with these flags set."""

    def reads(state: State) -> tuple[Count, ...]:
        state = copy(state)
        state.flags = state.flags | dict(flags)
        return step.reads(state)

    return reads


def in_challenge(step: Strike, rival: Track, overkill: int, *, marks_outright: bool) -> Strike:
    """A duellist's strike at the track of his rival alone, whom he strikes even when dead."""
    counts = with_flags(step, {IN_A_CHALLENGE: 1} | ({MARKS_OUTRIGHT: 1} if marks_outright else {}))

    def reads(state: State) -> tuple[Count, ...]:
        return state.wounds(rival) if marks_outright else 0, *counts(state)

    def blows(pool: Pool, left: int, *others: int) -> Tree:
        tree = step.blows(pool, *others)
        return Then(tree, lambda n: score(challenge_score([n], left))) if marks_outright else tree

    return Strike(step.name, rival, reads, blows, overkill=overkill)


def aimed(step: Strike, order: Sequence[Track], aiming: int = 0) -> list[Strike]:
    """A strike that falls on the first of some tracks to stand. Play the steps `AtOnce`."""
    reads = with_flags(step, {AIMING: aiming}) if aiming else step.reads
    if len(order) == 1:
        return [step._replace(target=order[0], reads=reads)]

    def blows(pool: Pool, exposed: int, *counts: int) -> Tree:
        return step.blows(pool, *counts) if exposed else NOTHING

    def at(index: int) -> Strike:
        def if_exposed(state: State) -> tuple[Count, ...]:
            exposed = sum(state.wounds(track) for track in order[:index]) == 0
            if index < len(order) - 1:
                exposed = exposed & (state.wounds(order[index]) > 0)
            return one_if(exposed), *(pick(exposed, count, 0) for count in reads(state))

        return step._replace(target=order[index], reads=if_exposed, blows=blows)

    return [at(index) for index in range(len(order))]
