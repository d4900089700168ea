"""What Age of Sigmar supplies to the commands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from warwright.games.aos3 import card, chances, muster, pricing, round, spell_odds, words
from warwright.protocol import Asking, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.core.audit import Fielded, Force
    from warwright.core.book import Book
    from warwright.core.fields import Fields
    from warwright.core.notes import Notes
    from warwright.core.unplayed import Unplayed
    from warwright.tabletop.batch import Arena


def _arena(forces: Mapping[Side, Force[muster.Troop]], notes: Notes) -> Arena:
    from warwright.games.aos3.battle.turn import Arena

    return Arena(forces, notes)


def _scenario_keys(fields: Fields) -> object:
    from warwright.games.aos3.battle.plans import read_plan

    return read_plan(fields)


def _unplayed(
    entry: Fielded[muster.Troop], force: Force[muster.Troop], book: Book
) -> Iterable[Unplayed]:
    from warwright.games.aos3.battle.unplayed import unplayed

    return unplayed(entry, force, book)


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
    spell=spell_odds.spell,
    lists=later("warwright.games.aos3.lists", "LISTS"),
    forms=later("warwright.games.aos3.form", "FORMS"),
    duels=later("warwright.games.aos3.duels", "DUELS"),
    arena=_arena,
    scenario_keys=_scenario_keys,
    unplayed=_unplayed,
)
