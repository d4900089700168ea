"""What a game tells the optimiser about building a list. The limits come from its `check`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Generic, TypeVar

from warwright.core.units.designs import Design

U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Recruiting(Generic[U]):
    is_character: Callable[[U], bool]
    may_lead: Callable[[U], bool]
    is_unit: Callable[[U], bool] = bool
    """Whether it is fielded for itself, unlike a steed or a piece of terrain."""
    general: tuple[str, ...] = ("general",)
    """The options that name a leader as the general."""
    regalia: tuple[str, ...] = ()
    """Options that a general takes if its entry offers them, as the army suffers without."""
    joins: bool = True
    """Whether characters join units."""
    menus: tuple[str, ...] = ()
    """The labels of the `Forms.menus` whose options are worth a duel."""
    never: tuple[str, ...] = ()
    """The options of those menus that are never tried, by their first spelling."""
    sizing: str = ""
    """A pattern for the options that give a unit's size in place of a count."""
    faction: Callable[[Design], str] = attrgetter("faction")
    """The army that a design is at home in."""
    keeps: tuple[str, ...] = ()
    """The keys of an army file that still hold when only some of its units are fielded."""
    # Three corrections to a duel's results. Battles between random lists suggested larger ones.
    shooting: float = 1.5
    """How much more a unit with missiles is worth in a battle, where others screen it."""
    pace: float = 1.15
    """How much more a unit without missiles is worth if it is twice as fast."""
    bulk: float = 1.1
    """How much more a point is worth in a unit of twice the usual size."""
    left_to_the_player: str = ""
    """The choices that the optimiser does not make."""
