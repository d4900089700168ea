"""What Age of Sigmar supplies to the commands."""

from __future__ import annotations

from warwright.games.aos3 import card, chances, muster, pricing, round, words
from warwright.protocol import Asking, Lists, Rules


def _lists() -> Lists[muster.Troop]:
    from warwright.games.aos3.lists import LISTS

    return LISTS


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": Asking(chances.charge, ("distance",), ("unit", "against", "modifier")),
        "morale": Asking(chances.morale, ("unit|needs", "lost"), ("against", "modifier")),
        "cast": Asking(
            chances.cast, ("spell|needs",), ("unit", "against", "enemy_power", "modifier")
        ),
    },
    has_flanks=False,
    lists=_lists,
)
