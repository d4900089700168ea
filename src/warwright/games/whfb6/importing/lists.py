"""What Warhammer 6th edition supplies for armies and for other tools' files."""

from __future__ import annotations

from warwright.games.whfb6.army import legality, races
from warwright.games.whfb6.importing import catalogue, roster_options
from warwright.games.whfb6.importing.terms import TERMS
from warwright.protocol import Lists, later

LISTS = Lists(
    check=legality.check,
    read_choices=races.read_choices,
    army_options=races.army_options,
    roster_choice=roster_options.roster_choice,
    roster_option=roster_options.roster_option,
    design=catalogue.design,
    size_and_price=catalogue.size_and_price,
    prefers_carried=True,
    catalogue_terms=TERMS,
    recruiting=later("warwright.games.whfb6.army.recruiting", "RECRUITING"),
)
