"""What Age of Sigmar supplies to the commands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from warwright.games.aos3.combat import chances, round, spell_odds
from warwright.games.aos3.pricing import published
from warwright.games.aos3.units import card, muster, words
from warwright.protocol import ChanceKind, Rules, later

if TYPE_CHECKING:
    from warwright.core.armies.audit import Force, PricedEntry
    from warwright.core.fields import Fields
    from warwright.core.rules.book import Book
    from warwright.core.rules.unplayed import Unplayed


def _scenario_keys(fields: Fields) -> object:
    from warwright.games.aos3.battle.battleplans.keys import read_keys

    return read_keys(fields)


def _unplayed(
    entry: PricedEntry[muster.MusteredUnit], force: Force[muster.MusteredUnit], book: Book
) -> Iterable[Unplayed]:
    from warwright.games.aos3.battle.armies.unplayed import unplayed

    return unplayed(entry, force, book)


RULES = Rules(
    vocabulary=words.VOCABULARY,
    muster=muster.muster,
    card=card.card,
    price=published.price,
    attacks=round.attacks,
    fight=round.fight,
    chances={
        "charge": ChanceKind(chances.charge, ("distance",), ("unit", "against", "modifier")),
        "morale": ChanceKind(chances.morale, ("unit|needs", "lost"), ("against", "modifier")),
        "cast": ChanceKind(
            chances.cast, ("spell|needs",), ("unit", "against", "enemy_power", "modifier")
        ),
    },
    has_flanks=False,
    spell=spell_odds.spell,
    lists=later("warwright.games.aos3.importing.lists", "LISTS"),
    forms=later("warwright.games.aos3.form", "FORMS"),
    duels=later("warwright.games.aos3.combat.duels", "DUELS"),
    prepared_armies=later("warwright.games.aos3.battle.turn", "SigmarArmies"),
    evaluator=later("warwright.games.aos3.ai.evaluator", "SigmarEvaluator"),
    scenario_keys=_scenario_keys,
    unplayed=_unplayed,
)
