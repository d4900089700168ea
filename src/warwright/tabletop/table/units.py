"""A unit on the table, and the troops and characters in it. A game adds its own state to both."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeAlias, TypeVar

from warwright.combat.situation import Facing
from warwright.combat.state import Side
from warwright.tabletop.geometry.shapes import Point, Shape, circle
from warwright.tabletop.table.terrain import Piece

_FRONT_FIRST = ("front", "flank", "rear")


@dataclass(slots=True)
class UnitStats:
    """What one entry of an army list did, in one battle or summed over many."""

    wounds_dealt: int = 0
    points_destroyed: float = 0.0
    points_lost: float = 0.0
    survived: int = 0
    broke: int = 0
    spells: int = 0


@dataclass(slots=True, eq=False, kw_only=True)
class Member:
    """Models of one profile. Wounds go to the wounded model first."""

    name: str
    side: Side
    wounds_each: int
    """The wounds of one model."""
    wounds: int
    full_wounds: int
    """Its wounds at full strength."""
    cost: float
    """The points of one model."""
    base: tuple[float, float]
    """Its width and depth in a block. A base on its own is round, and as wide."""
    character: bool
    unit_stats: UnitStats
    """Its entry's. What it summons adds to the same."""
    carried: bool = False
    """It rides the member before it in its unit, and has no base of its own."""
    id: int = 0
    excess: int = 0
    """Wounds past its last model's death this turn, for a game in which they matter."""
    credits: list[tuple[UnitStats | None, float]] = field(default_factory=list)
    """Who was credited with each wound that it has lost, to take that back if the wound heals."""

    @property
    def models(self) -> int:
        return -(-self.wounds // self.wounds_each)

    @property
    def bases(self) -> int:
        return 0 if self.carried else self.models

    @property
    def full_cost(self) -> float:
        return -(-self.full_wounds // self.wounds_each) * self.cost


M = TypeVar("M", bound=Member)


@dataclass(slots=True, eq=False, kw_only=True)
class TableUnit(Generic[M]):
    side: Side
    members: list[M]
    """The troops, and then each character."""
    files: int = 0
    """The width of a block. It is 0 for individual bases."""
    shape: Shape = field(default_factory=lambda: circle(0, 0, 0))
    owners: list[M] = field(default_factory=list)
    """Whose each of its individual bases is."""
    foes: dict[Self, Facing] = field(default_factory=dict)
    """The enemies that it is fighting, each with the side of this unit that it is on."""
    ground: tuple[Piece, ...] = ()
    """The terrain that it stands in."""
    fleeing: bool = False
    flying: bool = False
    """It passes over units and terrain."""
    high: bool = False
    """It is out of reach of those on the ground, who pass under it."""
    winding: bool = False
    """A column that wheels is to stop bent, even if it has room to stand straight."""
    open_ground: float = 1.0
    """What an inch of open ground costs it. It is above 1 for a unit that is faster elsewhere."""
    in_play: list[Any] = field(default_factory=list)
    """The `ActiveAbility` of each spell or other ability that is in play on it."""
    present: bool = False
    id: int = 0
    number: int = 0
    """Which of its side's units of this name it is, if there are several."""

    @property
    def name(self) -> str:
        return self.members[0].name

    @property
    def title(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def wounds(self) -> int:
        # This and the next few are read so often that a loop is worth its saving over `sum`.
        wounds = 0
        for member in self.members:
            wounds += member.wounds
        return wounds

    @property
    def models(self) -> int:
        """A rider and his mount are one."""
        models = 0
        for member in self.members:
            if not member.carried:
                models += member.models
        return models

    @property
    def points(self) -> float:
        """What its surviving models cost."""
        return sum([member.models * member.cost for member in self.members])

    @property
    def standing(self) -> list[M]:
        return [member for member in self.members if member.wounds]

    @property
    def exposed(self) -> M:
        """The first member that still stands, on whom blows at the unit fall."""
        for member in self.members:
            if member.wounds:
                return member
        return self.members[0]

    @property
    def snakes(self) -> bool:
        """Whether the ranks of its block follow the first one round corners."""
        return False

    def block_size(self, files: int) -> Point:
        """Its width and depth with so many files. A character takes one place in the ranks."""
        width, depth = self.members[0].base
        models = self.models or 1
        return (files if files < models else models) * width, -(-models // files) * depth

    def front_first(self, foes: Iterable[Self]) -> list[Self]:
        """Some of its foes in the order in which they claim its models."""
        return sorted(foes, key=lambda foe: _FRONT_FIRST.index(self.foes[foe]))

    def share_of(self, edge: int, foe: Self, foes: Iterable[Self]) -> int:
        """One foe's part of the models along a side. Earlier foes there take any odd ones."""
        beside = [other for other in foes if self.foes[other] == self.foes[foe]]
        return (edge + len(beside) - 1 - beside.index(foe)) // len(beside)

    def states(self) -> list[str]:
        """What a replay says of it besides its strength."""
        states = {"fleeing": self.fleeing, "flying high": self.high}
        return [state for state, holds in states.items() if holds]

    def __str__(self) -> str:
        return f"{self.title} ({self.side.name})"


AnyUnit: TypeAlias = TableUnit[Any]
