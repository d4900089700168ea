"""Blocks on the table, and the profiles that they are made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from warwright.combat.situation import Situation, last_distinct_round
from warwright.combat.state import Side
from warwright.core.rules.effects import Facts, Kit
from warwright.core.rules.notes import Notes
from warwright.tabletop.table.units import Member, TableUnit

CHARGING, CHARGED = 1, -1

_PROFILE = attrgetter("profile")


class EffectiveProfile:
    """One member's profile with the rules that are in force, worked out once for a whole batch."""

    carried = False
    """It rides the member before it in its unit."""
    is_mount = False
    """It carries the member after it, or did."""

    def __init__(
        self, regiment: Any, notes: Notes, facts: Facts, each: int, move: float, character: bool
    ) -> None:
        self.regiment = regiment
        """The game's own reading of it."""
        self.wounds_each, self.move, self.character = each, move, character
        self.effects = notes.effects(regiment.kit, facts)
        self.words = frozenset([effect.word for effect in regiment.kit.in_force(facts)])
        """Looking a word up here does not list its rule as applied, as `has` does."""
        self.last_distinct_round = last_distinct_round(regiment.kit)
        """From this round of a melee on, its rules treat every round alike."""
        self.auras = regiment.kit.auras
        self.own = self
        """The same profile without what spells and others' auras give it."""

    def has(self, word: str) -> bool:
        return word in self.words and self.effects.has(word)

    def __str__(self) -> str:
        return str(self.regiment.name)


@lru_cache(1024)
def other_widths(files: int, least: int, most: int) -> tuple[int, ...]:
    """The widths in a range to which a block of so many files could change."""
    return tuple([width for width in range(least, most + 1) if width != files])


class MoveLimits(NamedTuple):
    """How a unit may move now, in inches."""

    move: float
    march: float
    """The same as `move` for a unit that cannot march."""
    shooting: float = inf
    """The farthest that it may go and still shoot."""
    reformed: float = 0.0
    """What is left to it after a reform."""
    widths: Sequence[int] = ()
    """The files that it may reform to."""
    pivots: bool = False
    """It may turn on the spot for nothing before a move that is no march."""
    nimble: bool = False
    """It may do so before a march too."""


@dataclass(slots=True, eq=False, kw_only=True)
class BlockMember(Member):
    """A unit's troops, a herd's masters, or a character."""

    profile: EffectiveProfile
    general: bool = False
    rival: BlockMember | None = None
    """The member against whom he, or their champion, is fighting a challenge."""
    has_refused: bool = False
    """He has refused a challenge, in a game in which that outlasts the round."""
    is_retired: bool = False
    """He, or their champion, has retired from a challenge for the round that is being fought."""
    for_the_round: tuple[Kit, ...] = ()
    """What he has only until the end of the round that is being fought."""
    champion_lost: int = 0
    """The wounds that their champion has lost to blows aimed at him. `wounds` leaves them out."""
    wounds_when_whole: int = -1
    """What `wounds` was when its unit was last found to have no casualties to remove."""


M = TypeVar("M", bound=BlockMember)


@dataclass(slots=True, eq=False, kw_only=True)
class BlockUnit(TableUnit[M]):
    """A unit. What is true of it only for one turn is cleared by `new_turn`."""

    rounds: int = 0
    """The rounds that it has fought since it was last unengaged."""
    charge_role: int = 0
    """`CHARGING` or `CHARGED`, in the first round of a melee."""
    broken_by: M | None = None
    moved: bool = False
    move_used: bool = False
    """It has had its move for this turn, even if it stayed where it was."""
    inches_used: float = 0.0
    """The part of its move that a character spent on joining it."""
    has_acted: bool = False
    """It has shot, or done something else that leaves it no time to shoot or pursue."""

    def new_turn(self) -> None:
        self.moved = self.move_used = self.has_acted = False
        self.inches_used = 0.0

    def enter_melee(self, charge_role: int) -> None:
        self.rounds, self.charge_role = 0, charge_role

    @property
    def profiles(self) -> tuple[Any, ...]:
        members = self.members
        return (members[0].profile,) if len(members) == 1 else tuple(map(_PROFILE, members))

    @property
    def standing_profiles(self) -> tuple[Any, ...]:
        return tuple([member.profile for member in self.members if member.wounds])

    @property
    def full_wounds(self) -> int:
        return sum([member.full_wounds for member in self.members])

    @property
    def is_ready(self) -> bool:
        """Whether it is on the table, and neither fighting nor broken."""
        if self.foes or self.fleeing or not self.present:
            return False
        return self.members[0].wounds > 0 or self.wounds > 0

    def may_move(self) -> bool:
        return not self.move_used and self.is_ready

    def may_shoot(self) -> bool:
        return not self.has_acted and self.is_ready

    # A battle asks these thousands of times, and a loop takes a third as long as `any` or `all`.

    def has(self, word: str) -> bool:
        """Whether the first member left has a word, which then goes for the unit."""
        profile = (self.members[0] if self.members[0].wounds else self.exposed).profile
        return word in profile.words and profile.has(word)

    def any_has(self, word: str) -> bool:
        for member in self.members:
            if word in member.profile.words and member.wounds and member.profile.has(word):
                return True
        return False

    def all_have(self, word: str) -> bool:
        for member in self.members:
            if (member.wounds or not self.wounds) and not member.profile.has(word):
                return False
        return True

    @property
    def looks(self) -> tuple[str, ...]:
        """Those of the terrain that its middle is in."""
        if not self.ground:
            return ()
        return tuple([piece.kind.look for piece in self.ground if self.is_in(piece.kind.look)])

    def is_in(self, look: str) -> bool:
        """Whether its middle is in terrain of this look."""
        for piece in self.ground:
            if piece.kind.look == look and piece.shape.distance(self.shape.x, self.shape.y) == 0:
                return True
        return False


U = TypeVar("U", bound=BlockUnit[Any])


def charge_situation(charge_role: int, side: Side, missile: bool) -> Situation:
    """What `fight` is told about a unit that it knows as `side`."""
    charger = {CHARGING: side, CHARGED: side.other}.get(charge_role)
    return Situation(charger, missile=missile)
