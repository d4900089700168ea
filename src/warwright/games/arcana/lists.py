"""What Armies of Arcana supplies for armies. No other builder writes lists for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from warwright.games.arcana import army
from warwright.protocol import Lists

if TYPE_CHECKING:
    from warwright.core.recruiting import Recruiting


def _recruiting() -> Recruiting[Any]:
    from warwright.games.arcana.recruiting import RECRUITING

    return RECRUITING


LISTS = Lists(check=army.check, recruiting=_recruiting)
