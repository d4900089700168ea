"""What Warhammer 6th edition supplies to the commands."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from warwright.games.whfb6 import card, chances, muster, pricing, round, unplayed, words
from warwright.games.whfb6.regiment import Regiment
from warwright.protocol import Asking, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.core.audit import Force
    from warwright.core.notes import Notes
    from warwright.tabletop.batch import Arena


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
    lists=later("warwright.games.whfb6.lists", "LISTS"),
    forms=later("warwright.games.whfb6.form", "FORMS"),
    duels=later("warwright.games.whfb6.duels", "DUELS"),
    arena=_arena,
    unplayed=unplayed.unplayed,
    formula=later("warwright.games.whfb6.designs", "FORMULA"),
)
