"""What Armies of Arcana supplies for armies. No other builder writes lists for it."""

from __future__ import annotations

from warwright.games.arcana import army
from warwright.protocol import Lists, later

LISTS = Lists(check=army.check, recruiting=later("warwright.games.arcana.recruiting", "RECRUITING"))
