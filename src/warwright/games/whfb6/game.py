"""What Warhammer 6th edition supplies to the commands."""

from __future__ import annotations

from warwright.games.whfb6 import card, chances, muster, pricing, round, words
from warwright.protocol import Asking, Rules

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
)
