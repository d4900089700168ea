"""What Armies of Arcana supplies to the commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from warwright.games.arcana.combat import chances, round
from warwright.games.arcana.pricing import formula as pricing
from warwright.games.arcana.units import card, muster, unplayed, words
from warwright.protocol import Cast, ChanceAnswer, ChanceKind, ChanceQuery, Rules, later

if TYPE_CHECKING:
    from warwright.combat.steps import Melee
    from warwright.core.rules.notes import Notes
    from warwright.games.arcana.units.regiment import Regiment


def _spell(cast: Cast[Regiment], notes: Notes) -> Melee:
    from warwright.games.arcana.combat.spell_odds import spell_attack

    return spell_attack(cast, notes)


def _cast(question: ChanceQuery[Regiment], notes: Notes) -> ChanceAnswer:
    from warwright.games.arcana.combat.magic import cast

    return cast(question, notes)


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=pricing.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": ChanceKind(chances.charge, ("unit", "distance")),
        "morale": ChanceKind(chances.morale, ("unit|needs",), ("lost", "against", "modifier")),
        "cast": ChanceKind(_cast, ("spell|needs",), ("unit", "power", "enemy_power", "against")),
    },
    spell=_spell,
    lists=later("warwright.games.arcana.importing.lists", "LISTS"),
    forms=later("warwright.games.arcana.form", "FORMS"),
    duels=later("warwright.games.arcana.combat.duels", "DUELS"),
    prepared_armies=later("warwright.games.arcana.battle.turn", "AttritionArmies"),
    evaluator=later("warwright.games.arcana.ai.magic", "MagicEvaluator"),
    unplayed=unplayed.in_battle,
    formula=later("warwright.games.arcana.pricing.designs", "FORMULA"),
)
