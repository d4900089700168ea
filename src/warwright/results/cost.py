"""What `cost` returns."""

from __future__ import annotations

from dataclasses import dataclass

from warwright.core.pricing.prices import Price


@dataclass(frozen=True, slots=True)
class Cost:
    game: str
    units: tuple[Price, ...]
    total: float
    legal: bool | None
    """False if a design is illegal or a row was skipped. None if a price leaves something out."""
    skipped: tuple[str, ...]
    """The rows of a sheet that could not be priced, each with its place and cause."""
    warnings: tuple[str, ...]
    data: str
