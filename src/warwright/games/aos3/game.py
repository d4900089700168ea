"""What Age of Sigmar supplies to the commands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from warwright.games.aos3.combat import chances, round, spell_odds
from warwright.games.aos3.pricing import published
from warwright.games.aos3.units import card, muster, words
from warwright.protocol import Asking, Rules, later

if TYPE_CHECKING:
    from warwright.combat.state import Side
    from warwright.core.armies.audit import Fielded, Force
    from warwright.core.fields import Fields
    from warwright.core.rules.book import Book
    from warwright.core.rules.notes import Notes
    from warwright.core.rules.unplayed import Unplayed
    from warwright.lab.matches.tally import Arena


def _arena(forces: Mapping[Side, Force[muster.Troop]], notes: Notes) -> Arena:
    from warwright.games.aos3.battle.turn import Arena

    return Arena(forces, notes)


def _scenario_keys(fields: Fields) -> object:
    from warwright.games.aos3.battle.battleplans.keys import read_plan

    return read_plan(fields)


def _unplayed(
    entry: Fielded[muster.Troop], force: Force[muster.Troop], book: Book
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
        "charge": Asking(chances.charge, ("distance",), ("unit", "against", "modifier")),
        "morale": Asking(chances.morale, ("unit|needs", "lost"), ("against", "modifier")),
        "cast": Asking(
            chances.cast, ("spell|needs",), ("unit", "against", "enemy_power", "modifier")
        ),
    },
    has_flanks=False,
    spell=spell_odds.spell,
    lists=later("warwright.games.aos3.importing.lists", "LISTS"),
    forms=later("warwright.games.aos3.form", "FORMS"),
    duels=later("warwright.games.aos3.combat.duels", "DUELS"),
    arena=_arena,
    scenario_keys=_scenario_keys,
    unplayed=_unplayed,
)
