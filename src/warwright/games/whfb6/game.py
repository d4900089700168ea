"""What Warhammer 6th edition supplies to the commands."""

from __future__ import annotations

from warwright.games.whfb6 import card, chances, muster, pricing, round, words
from warwright.games.whfb6.regiment import Regiment
from warwright.protocol import Asking, Lists, Rules


def _lists() -> Lists[Regiment]:
    from warwright.games.whfb6.lists import LISTS

    return LISTS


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
    lists=_lists,
)
