"""What Armies of Arcana supplies to the commands."""

from __future__ import annotations

from warwright.games.arcana import card, chances, magic, muster, pricing, round, words
from warwright.protocol import Asking, Lists, Rules


def _lists() -> Lists[muster.Regiment]:
    from warwright.games.arcana.lists import LISTS

    return LISTS


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("unit", "distance")),
        "morale": Asking(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
        "cast": Asking(magic.cast, ("spell|needs",), ("unit", "power", "enemy_power", "against")),
    },
    lists=_lists,
)
