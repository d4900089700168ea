"""What Warhammer 6th edition supplies to the commands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from warwright.games.whfb6.combat import chances, round
from warwright.games.whfb6.pricing import formula as pricing
from warwright.games.whfb6.units import card, muster, unplayed, words
from warwright.games.whfb6.units.regiment import Regiment
from warwright.protocol import Asking, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.core.armies.audit import Force
    from warwright.core.rules.notes import Notes
    from warwright.lab.matches.tally import Arena


def _arena(forces: Mapping[Side, Force[Regiment]], notes: Notes) -> Arena:
    from warwright.games.whfb6.battle.turn import Arena

    return Arena(forces, notes)


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("unit", "distance"), ("against", "modifier")),
        "morale": Asking(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
    },
    lists=later("warwright.games.whfb6.importing.lists", "LISTS"),
    forms=later("warwright.games.whfb6.form", "FORMS"),
    duels=later("warwright.games.whfb6.combat.duels", "DUELS"),
    arena=_arena,
    unplayed=unplayed.unplayed,
    formula=later("warwright.games.whfb6.pricing.designs", "FORMULA"),
)
