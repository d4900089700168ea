"""What Armies of Arcana supplies for armies. No other builder writes lists for it."""

from __future__ import annotations

from warwright.games.arcana.army import legality
from warwright.protocol import Lists, later

LISTS = Lists(
    check=legality.check, recruiting=later("warwright.games.arcana.army.recruiting", "RECRUITING")
)
