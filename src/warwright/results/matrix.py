"""What `matrix` returns."""

from __future__ import annotations

from dataclasses import dataclass

from warwright.core.rules.notes import RulesUsed


@dataclass(frozen=True, slots=True)
class MatrixUnit:
    name: str
    line: str
    models: int
    price: float
    """Of one model."""
    mean: float | None
    """Its mean trade against the others."""
    troops: bool
    """False for a character or a machine, which always fights at its own size."""
    outside: tuple[str, ...]
    """What its price pays for that a duel cannot value."""
    ignored: tuple[str, ...]
    """Its own rules that Warwright does not play, or plays in part."""


@dataclass(frozen=True, slots=True)
class Matrix:
    game: str
    units: tuple[MatrixUnit, ...]
    """The best first."""
    trades: tuple[tuple[float | None, ...], ...]
    """Each row's unit against each column's, from -1 to 1. None for a duel past the limits."""
    assumptions: tuple[str, ...]
    rules: RulesUsed
    warnings: tuple[str, ...]
