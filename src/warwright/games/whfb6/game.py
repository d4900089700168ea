"""What Warhammer 6th edition supplies to the commands."""

from __future__ import annotations

from warwright.games.whfb6.army import muster
from warwright.games.whfb6.combat import chances, round
from warwright.games.whfb6.pricing import formula as pricing
from warwright.games.whfb6.units import card, unplayed, words
from warwright.protocol import ChanceKind, Rules, later

RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": ChanceKind(chances.charge, ("unit", "distance"), ("against", "modifier")),
        "morale": ChanceKind(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
    },
    lists=later("warwright.games.whfb6.importing.lists", "LISTS"),
    forms=later("warwright.games.whfb6.form", "FORMS"),
    duels=later("warwright.games.whfb6.combat.duels", "DUELS"),
    prepared_armies=later("warwright.games.whfb6.battle.turn", "WarhammerArmies"),
    evaluator=later("warwright.games.whfb6.ai.evaluator", "WarhammerEvaluator"),
    unplayed=unplayed.unplayed,
    formula=later("warwright.games.whfb6.pricing.designs", "FORMULA"),
)
