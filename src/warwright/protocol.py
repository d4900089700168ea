"""What a game supplies. Games are found through the entry point group `warwright.games`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from warwright.combat.situation import Situation
from warwright.combat.steps import Melee
from warwright.core.book import Book
from warwright.core.cards import Card
from warwright.core.notes import Notes
from warwright.core.phrases import Vocabulary
from warwright.core.prices import Price
from warwright.core.units import Unit
from warwright.dice.distribution import Distribution

U = TypeVar("U")
"""A game's own reading of a unit."""


@dataclass(frozen=True, slots=True)
class Question(Generic[U]):
    """What `chance` was asked. Whatever the user left out is None."""

    unit: U | None = None
    against: tuple[U, ...] | None = None
    distance: float | None = None
    lost: int | None = None
    """The margin of a defeat, the wounds suffered or the models slain, by game."""
    needs: int | None = None
    """A Leadership or casting value, given as a bare number."""
    modifier: int | None = None
    spell: str | None = None
    power: int | None = None
    enemy_power: int | None = None


class Answer(NamedTuple):
    chance: float
    outcome: str
    """What has that chance, to follow "There is a 58% chance that": "the charge arrives"."""
    stages: Sequence[tuple[str, float]] = ()
    """Other chances along the way, each with its label."""
    losses: Distribution | None = None
    """The wounds or models that the test costs, where it can cost any."""


class Asking(NamedTuple, Generic[U]):
    """One kind of `chance`. Any field of the `Question` that is not named here is refused."""

    answer: Callable[[Question[U], Notes], Answer]
    needs: tuple[str, ...]
    """Fields that must be given. With bars, as "unit|needs", exactly one of them."""
    takes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rules(Generic[U]):
    """A game's code."""

    vocabulary: Vocabulary
    muster: Callable[[Unit, Book], U]
    """Read a unit's design, options and characters, or raise InputError."""
    card: Callable[[U], Card]
    price: Callable[[U, Book], Price]
    """The price of the unit alone: its characters are priced apart."""
    attacks: Callable[[Sequence[U], U, Situation, Notes], Melee]
    """One round in which only the attackers, side A, strike or shoot."""
    fight: Callable[[U, U, Situation, Notes], Melee]
    chances: Mapping[str, Asking[U]]
    """By kind: charge, morale and cast, as far as the game has them."""
    has_flanks: bool = True


class Game(NamedTuple):
    """A game as it is registered: enough to look up its units without loading its code."""

    id: str
    title: str
    data: Path
    """The folder of `units.toml`, `rules*.toml`, `defences.toml` and any `prices.toml`."""
    load: Callable[[], Rules[Any]]
    links: tuple[str, ...] = ()
    """Keys of a design whose value may be another design's name, such as a mount."""
