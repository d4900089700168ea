"""The chances of each whole number from 0 up."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Chances: TypeAlias = "NDArray[np.float64]"


class Distribution:
    """An immutable distribution: `pmf[n]` is the chance of exactly n."""

    __slots__ = ("_pmf",)

    def __init__(self, pmf: ArrayLike) -> None:
        self._pmf: Chances = np.array(pmf, dtype=np.float64)
        self._pmf.setflags(write=False)

    @property
    def pmf(self) -> Chances:
        return self._pmf

    @property
    def mean(self) -> float:
        return float(self._pmf @ np.arange(len(self._pmf)))

    def at_least(self, amount: int) -> float:
        """The chance of `amount` or more."""
        return min(1.0, float(self._pmf[max(0, amount) :].sum()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and np.array_equal(self._pmf, other._pmf)

    def __hash__(self) -> int:
        return hash(self._pmf.tobytes())

    def __reduce__(self) -> tuple[type[Distribution], tuple[Chances]]:
        return Distribution, (self._pmf,)

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean:.4g}, 0 to {len(self._pmf) - 1})"
