"""What The Ninth Age supplies for armies and for other tools' files."""

from __future__ import annotations

from warwright.games.t9a import army
from warwright.protocol import Lists

LISTS = Lists(check=army.check)
