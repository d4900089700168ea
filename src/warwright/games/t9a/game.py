"""What The Ninth Age supplies to the commands."""

from __future__ import annotations

from warwright.games.t9a import card, chances, muster, pricing, round, words
from warwright.protocol import Asking, Lists, Rules


def _lists() -> Lists[muster.Regiment]:
    from warwright.games.t9a.lists import LISTS

    return LISTS


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("unit", "distance"), ("modifier",)),
        "morale": Asking(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
        "cast": Asking(chances.cast, ("spell|needs", "power"), ("enemy_power", "modifier")),
    },
    lists=_lists,
)
