"""What Warhammer 6th edition supplies for armies and for other tools' files."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from warwright.games.whfb6 import army, catalogue, races, roster_options
from warwright.protocol import Lists

if TYPE_CHECKING:
    from warwright.core.recruiting import Recruiting


def _recruiting() -> Recruiting[Any]:
    from warwright.games.whfb6.recruiting import RECRUITING

    return RECRUITING


LISTS = Lists(
    check=army.check,
    read_choices=races.read_choices,
    army_options=races.army_options,
    roster_choice=roster_options.roster_choice,
    roster_option=roster_options.roster_option,
    design=catalogue.design,
    size_and_price=catalogue.size_and_price,
    prefers_carried=True,
    recruiting=_recruiting,
)
