"""Regiments on the table, and the profiles that they are made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warwright.combat.situation import Facing
from warwright.combat.state import Flag
from warwright.core.rules.effects import Effects
from warwright.dice.notation import Dice
from warwright.tabletop.table.units import Member, TableUnit

CHARGING, CHARGED = 1, -1


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class EffectiveProfile:
    """One member's profile, worked out once for a whole batch."""

    regiment: Any
    """The game's own reading of it."""
    each: int
    character: bool
    move: int
    effects: Effects
    words: frozenset[str]
    """For a player's guesses, which must not list a rule as applied."""
    last_distinct_round: int
    """The first round of a melee from which its rules tell no round from the next."""

    def has(self, word: str) -> bool:
        return word in self.words and self.effects.has(word)

    def __str__(self) -> str:
        return str(self.regiment.name)


class UnitSnapshot(NamedTuple):
    """How a unit stands to one enemy."""

    profiles: tuple[EffectiveProfile, ...]
    files: int = 0
    facing: Facing = "front"
    charge_role: int = 0
    """`CHARGING` or `CHARGED`, in the first round of a melee."""
    conditions: tuple[str, ...] = ()
    """The states that the table puts it in, as a unit line would write them."""
    across_obstacle: bool = False
    """It is fighting across an obstacle."""


class MoveLimits(NamedTuple):
    """How a unit may move now, in inches."""

    move: float
    march: float
    """The same as `move` for a unit that cannot march."""
    shooting: float
    """The farthest that it may go and still shoot."""
    reformed: float = 0.0
    """What is left to it after a reform."""
    widths: Sequence[int] = ()
    """The files that it may reform to."""
    pivots: bool = False
    """It may turn on the spot for nothing before a move that is no march."""
    nimble: bool = False
    """It may do so before a march too."""


class ChargeRange(NamedTuple):
    """How far a unit charges."""

    dice: Dice
    short: float
    """How far it goes when it fails."""
    free_wheel: bool = False
    """Whether only the gap is measured, not the way round, and where it starts fixes the side."""


@dataclass(slots=True, eq=False, kw_only=True)
class BlockMember(Member):
    """A unit's troops, a herd's masters, or a character."""

    profile: EffectiveProfile
    general: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class AlternatingUnit(TableUnit[BlockMember]):
    """A unit. What is true of it only for one player's turn is cleared by `new_turn`."""

    fleeing_word: str = "fleeing"
    """Its game's word for a unit that has broken."""
    rounds: int = 0
    """The rounds that it has fought since it was last unengaged."""
    charge_role: int = 0
    across_obstacle: bool = False
    won_last_round: bool = False
    """It won the last round of its melee."""
    flags: dict[Flag, int] = field(default_factory=dict)
    """What its game's strikes read of it, such as a failed test."""
    trophies: int = 0
    broken_by: BlockMember | None = None
    fled_by_choice: bool = False
    """It is fleeing by choice."""
    panic_tested_in: int = 0
    """The phase in which it last tested for panic."""
    crossing_terrain: bool = False
    """Its path is being traced through closed terrain."""
    declared: AlternatingUnit | None = None
    rolled_move: int | None = None
    """This turn's Move, for a unit that rolls it."""
    inches_used: float = 0.0
    """The inches of its move that a character spent on joining it."""
    moved: bool = False
    move_used: bool = False
    """It has had its move."""
    has_acted: bool = False
    """It may not shoot."""

    def new_turn(self) -> None:
        self.moved = self.move_used = self.has_acted = False
        self.declared, self.rolled_move, self.inches_used = None, None, 0.0

    @property
    def profiles(self) -> tuple[EffectiveProfile, ...]:
        return tuple([member.profile for member in self.members])

    @property
    def full(self) -> int:
        return sum([member.full for member in self.members])

    @property
    def is_ready(self) -> bool:
        """Whether it is on the table, and neither fighting nor broken."""
        return self.present and not self.foes and not self.fleeing and self.wounds > 0

    def may_move(self) -> bool:
        return self.is_ready and not self.move_used

    def has(self, word: str) -> bool:
        """Whether the first member left has a word, which then goes for the unit."""
        return self.exposed.profile.has(word)

    def any_has(self, word: str) -> bool:
        return any(member.wounds and member.profile.has(word) for member in self.members)

    def all_have(self, word: str) -> bool:
        return all(member.profile.has(word) for member in self.standing or self.members)

    def is_in(self, look: str) -> bool:
        """Whether its middle is in terrain of this look."""
        x, y = self.shape.x, self.shape.y
        return any(p.kind.look == look and p.shape.distance(x, y) == 0 for p in self.ground)

    def states(self) -> list[str]:
        states = [self.fleeing_word] * self.fleeing + [flag.name for flag in self.flags]
        return states + [f"trophies: {self.trophies}"] * bool(self.trophies)
