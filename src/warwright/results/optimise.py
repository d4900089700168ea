"""What `optimise` returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from warwright.core.armies.audit import Share
from warwright.core.armies.coverage import Coverage
from warwright.core.armies.lists import Army
from warwright.core.fields import Record
from warwright.core.rules.notes import RulesUsed


@dataclass(frozen=True, slots=True)
class ChosenUnit:
    name: str
    line: str
    models: int
    points: float
    worth: float
    """In points, against the enemy as a whole."""
    insisted: bool
    general: bool
    joins: str | None


@dataclass(frozen=True, slots=True)
class EnemyRating:
    name: str
    share: float
    """Its weight among the enemies, from 0 to 1."""
    value: float
    """The list's worth against it, for each point spent. 1 is even."""


@dataclass(frozen=True, slots=True)
class ConsideredUnit:
    """An available unit, with one choice of options."""

    name: str
    value: float
    """Its worth for each point that it costs."""
    taken: int
    """The models of it in the list."""
    outside: tuple[str, ...]
    """What its price pays for that a duel cannot value."""
    ignored: tuple[str, ...]
    """Its rules that Warwright does not play. These and those `outside` add no value."""


@dataclass(frozen=True, slots=True)
class RivalScore:
    """The list's whole battles against one rival."""

    rival: str
    kind: str
    """random, greedy, enemy or sample."""
    won: int
    lost: int
    drawn: int
    share: float | None
    """The share of the decided games that the list won, or None if all were drawn."""
    interval: tuple[float, float]
    """The 95% interval of `share`."""


@dataclass(frozen=True, slots=True)
class Optimised:
    """`check`, `export` and `battle` take one in place of a path."""

    game: str
    name: str
    faction: str
    limit: int
    total: float
    legal: bool | None
    """As `check` says: None if something went unchecked, and never False."""
    unchecked: tuple[str, ...]
    shares: tuple[Share, ...]
    coverage: Coverage
    worth: float
    units: tuple[ChosenUnit, ...]
    enemies: tuple[EnemyRating, ...]
    considered: tuple[ConsideredUnit, ...]
    """The best value first."""
    army: Record = field(hash=False, repr=False)
    """The keys of its army file."""
    seed: int | None
    battles: tuple[RivalScore, ...]
    assumptions: tuple[str, ...]
    rules: RulesUsed
    warnings: tuple[str, ...]
    _army: Army = field(repr=False, compare=False)
